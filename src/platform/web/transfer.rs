//! Files on their way in and out: the browser's file dialog, drops on the page, and downloads.

use std::{io, path::Path};

use bevy::prelude::Resource;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::{files, mailbox};
use crate::platform::{Arrival, Inbox};

/// A larger file is never read. This is the limit for a recording, and no other kind of file may be as large.
const LARGEST_FILE_BYTES: u32 = 250_000_000;

#[wasm_bindgen(raw_module = "platform/transfer.js")]
extern "C" {
    #[wasm_bindgen(js_name = watchFiles)]
    fn watch_files(largest_bytes: u32, on_contents: JsValue, on_arrival: JsValue, on_unreadable: JsValue);
    #[wasm_bindgen(js_name = showFileDialog)]
    fn show_file_dialog();
    fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(catch, js_name = downloadAsPng)]
    async fn download_as_png(name: &str, svg: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_name = copyAsPng)]
    async fn copy_as_png(svg: &str) -> Result<(), JsValue>;
}

/// Takes in whatever is picked or dropped from now on.
pub(super) fn watch() {
    let on_contents = |path: String, length: f64, bytes| files::receive(Path::new(&path), length as u64, bytes);
    let on_arrival = |path: String| mailbox::post(Arrival::File(path.into()));
    let on_unreadable = |path: String| mailbox::post(Arrival::Problem(format!("The browser cannot read {path}")));
    watch_files(
        LARGEST_FILE_BYTES,
        Closure::<dyn Fn(String, f64, Option<Uint8Array>)>::new(on_contents).into_js_value(),
        Closure::<dyn Fn(String)>::new(on_arrival).into_js_value(),
        Closure::<dyn Fn(String)>::new(on_unreadable).into_js_value(),
    );
}

/// Asks the user for files. Each comes to the app's inbox as an [`Arrival::File`], just as a dropped one does.
pub(crate) fn pick_files(_inbox: &Inbox) {
    show_file_dialog();
}

/// Hands files to the user as downloads. Each ends in an [`Arrival::Exported`] or a problem.
#[derive(Resource, Clone)]
pub(crate) struct Exports {
    pub(super) inbox: Inbox,
}

impl Exports {
    pub fn new(inbox: Inbox) -> Self {
        Self { inbox }
    }

    /// `stem` must be safe as a file's name.
    pub fn save(
        &self,
        stem: String,
        extension: &'static str,
        make: impl FnOnce() -> io::Result<Vec<u8>> + Send + 'static,
    ) {
        let name = format!("{stem}.{extension}");
        self.inbox.post(match make() {
            Ok(bytes) => {
                download(&name, &bytes);
                Arrival::Exported(name)
            }
            Err(error) => Arrival::Problem(format!("Cannot save {name}: {error}")),
        });
    }

    /// Saves an SVG picture as a PNG of twice its size.
    pub fn save_as_png(&self, stem: String, svg: String) {
        let inbox = self.inbox.clone();
        let name = format!("{stem}.png");
        wasm_bindgen_futures::spawn_local(async move {
            inbox.post(match download_as_png(&name, &svg).await {
                Ok(()) => Arrival::Exported(name),
                Err(_) => Arrival::Problem(format!("The browser cannot draw {name}. Export it as SVG instead.")),
            });
        });
    }

    /// Puts an SVG picture on the clipboard, in pixels. It ends in an [`Arrival::Copied`] or a problem.
    pub fn copy_picture(&self, svg: String) {
        let inbox = self.inbox.clone();
        wasm_bindgen_futures::spawn_local(async move {
            inbox.post(match copy_as_png(&svg).await {
                Ok(()) => Arrival::Copied("picture"),
                Err(_) => Arrival::Problem("The browser will not copy the picture, so save it instead.".into()),
            });
        });
    }
}
