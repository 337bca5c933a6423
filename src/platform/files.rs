//! The user's files, by path. In a browser they are a small file system of the page's own.

use std::path::{Path, PathBuf};

pub(crate) use super::current::files::{
    append, create_folder, info, list, read, remove, rename, user_folder, why_not_stored, write,
};

/// What to do when a file is already there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Existing {
    /// The write fails with [`std::io::ErrorKind::AlreadyExists`].
    Keep,
    Replace,
}

impl Existing {
    pub fn replace_if(force: bool) -> Self {
        if force { Self::Replace } else { Self::Keep }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    File,
    Folder,
    /// A pipe or a device.
    #[allow(dead_code, reason = "a browser has neither")]
    Other,
}

/// What is known of a path without reading it. It differs whenever the file has been written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Info {
    pub kind: Kind,
    pub bytes: u64,
    /// When it was last written, in any unit, if the platform keeps that.
    pub modified: Option<u128>,
}

pub(crate) fn exists(path: &Path) -> bool {
    info(path).is_ok()
}

pub(crate) fn is_file(path: &Path) -> bool {
    info(path).is_ok_and(|info| info.kind == Kind::File)
}

pub(crate) fn is_folder(path: &Path) -> bool {
    info(path).is_ok_and(|info| info.kind == Kind::Folder)
}

/// `folder/stem.extension`, numbered if that name is taken.
pub(crate) fn free_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut path = folder.join(format!("{stem}.{extension}"));
    let mut number = 1;
    while exists(&path) {
        number += 1;
        path = folder.join(format!("{stem}-{number}.{extension}"));
    }
    path
}
