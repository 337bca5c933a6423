//! Weapon and attachment files as assets, read by the same parser as the commands use.

use std::{
    marker::PhantomData,
    path::{Path, PathBuf},
};

use bevy::{
    asset::{
        AssetLoader, AssetPath, LoadContext,
        io::{Reader, embedded::EmbeddedAssetRegistry},
    },
    prelude::*,
    tasks::futures_lite::AsyncReadExt,
};
use include_dir::Dir;
use serde::de::DeserializeOwned;

use crate::{
    api::Error,
    store::{
        FileError, ron,
        text::{self, RON_LIMIT},
    },
    weapon::{
        AttachmentFile, Named, WeaponFile,
        catalogue::{ATTACHMENTS_FOLDER, BUILT_IN, id_of},
    },
};

/// A weapon file. A change to it reaches every gun that holds it.
///
/// Files named `*.weapon.ron` load as this, and a game's other `.ron` files are left alone. A file of any other name
/// loads too, if it is asked for by this type.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct WeaponAsset(pub(crate) Named<WeaponFile>);

/// An attachment file, named `*.attachment.ron`. It loads and reloads as a [`WeaponAsset`] does.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct AttachmentAsset(pub(crate) Named<AttachmentFile>);

impl WeaponAsset {
    /// The path of a weapon that comes with the crate, by the id that `recoil-range list` gives: `"akm"`.
    pub fn built_in(id: &str) -> AssetPath<'static> {
        format!("embedded://{}", embedded_path::<Self>(id)).into()
    }

    /// Reads the text of a weapon file. An attachment's `fits` can name it by `id`.
    ///
    /// ```
    /// # use recoil_range::WeaponAsset;
    /// let text = r#"(name: "Nailer", rpm: 300, magazine: 12, recoil: (kick: Ranged(up_deg: 1.5)))"#;
    /// assert_eq!(WeaponAsset::from_ron("nailer", text)?.name(), "Nailer");
    /// # Ok::<(), recoil_range::Error>(())
    /// ```
    pub fn from_ron(id: &str, text: &str) -> Result<Self, Error> {
        parse(id, text.as_bytes(), id.as_ref()).map_err(|error| Error(error.to_string()))
    }

    /// The `name` in its file.
    pub fn name(&self) -> &str {
        &self.0.file.name
    }
}

impl AttachmentAsset {
    /// The path of an attachment that comes with the crate, by its id: `"vertical-grip"`.
    pub fn built_in(id: &str) -> AssetPath<'static> {
        format!("embedded://{}", embedded_path::<Self>(id)).into()
    }

    /// Reads the text of an attachment file.
    pub fn from_ron(id: &str, text: &str) -> Result<Self, Error> {
        parse(id, text.as_bytes(), id.as_ref()).map_err(|error| Error(error.to_string()))
    }

    /// The `name` in its file.
    pub fn name(&self) -> &str {
        &self.0.file.name
    }
}

/// What differs between the two kinds of asset.
pub(crate) trait RonAsset: Asset {
    type File: DeserializeOwned + Clone + PartialEq;
    /// `weapon` stands for files named `*.weapon.ron`.
    const KIND: &str;
    const EXTENSIONS: &[&str];

    fn new(named: Named<Self::File>) -> Self;
    fn named(&self) -> &Named<Self::File>;
}

impl RonAsset for WeaponAsset {
    type File = WeaponFile;
    const KIND: &str = "weapon";
    const EXTENSIONS: &[&str] = &["weapon.ron"];

    fn new(named: Named<WeaponFile>) -> Self {
        Self(named)
    }

    fn named(&self) -> &Named<WeaponFile> {
        &self.0
    }
}

impl RonAsset for AttachmentAsset {
    type File = AttachmentFile;
    const KIND: &str = "attachment";
    const EXTENSIONS: &[&str] = &["attachment.ron"];

    fn new(named: Named<AttachmentFile>) -> Self {
        Self(named)
    }

    fn named(&self) -> &Named<AttachmentFile> {
        &self.0
    }
}

fn parse<A: RonAsset>(id: &str, bytes: &[u8], path: &Path) -> Result<A, FileError> {
    if bytes.len() as u64 > RON_LIMIT.bytes {
        return Err(RON_LIMIT.refusal(path));
    }
    Ok(A::new(Named::new(id, ron::parse(&text::decode(bytes), path)?)))
}

#[derive(TypePath)]
struct RonLoader<A>(PhantomData<fn() -> A>);

impl<A: RonAsset> AssetLoader for RonLoader<A> {
    type Asset = A;
    type Settings = ();
    type Error = FileError;

    async fn load(&self, reader: &mut dyn Reader, _: &(), context: &mut LoadContext<'_>) -> Result<A, FileError> {
        let (path, mut bytes) = (context.path().path(), Vec::new());
        let read = reader.take(RON_LIMIT.bytes + 1).read_to_end(&mut bytes).await;
        read.map_err(|error| FileError::io(path, &error))?;
        // `akm.weapon.ron` and `akm.ron` both have the id `akm`.
        parse(id_of(path).trim_end_matches(&format!(".{}", A::KIND)), &bytes, path)
    }

    fn extensions(&self) -> &[&str] {
        A::EXTENSIONS
    }
}

fn embedded_path<A: RonAsset>(id: &str) -> String {
    format!("recoil_range/{kind}s/{id}.{kind}.ron", kind = A::KIND)
}

fn register<A: RonAsset>(app: &mut App, built_in: Option<&'static Dir>) {
    app.init_asset::<A>().register_asset_loader(RonLoader::<A>(PhantomData));
    let registry = app.world().resource::<EmbeddedAssetRegistry>();
    for file in built_in.into_iter().flat_map(Dir::files).filter(|file| text::has_extension(file.path(), "ron")) {
        registry.insert_asset(PathBuf::new(), embedded_path::<A>(&id_of(file.path())).as_ref(), file.contents());
    }
}

pub(super) fn plugin(app: &mut App) {
    assert!(app.is_plugin_added::<AssetPlugin>(), "add RecoilPlugin after DefaultPlugins or AssetPlugin");
    register::<WeaponAsset>(app, Some(&BUILT_IN));
    register::<AttachmentAsset>(app, BUILT_IN.get_dir(ATTACHMENTS_FOLDER));
}
