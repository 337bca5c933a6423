//! Files on their way in and out: the system's file dialog, and exports.

use std::{
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    tasks::{IoTaskPool, Task, TaskPool, block_on},
};

use super::pictures;
use crate::platform::{
    Arrival, Inbox,
    files::{self, Existing},
};

/// `rfd` reports a missing dialog as a cancelled one, but no person cancels this soon.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

/// The inbox that waits for the file dialog to be shown.
static WAITS_FOR_DIALOG: Mutex<Option<Inbox>> = Mutex::new(None);

/// Asks the user for files. Each comes to the inbox as an [`Arrival::File`].
pub(crate) fn pick_files(inbox: &Inbox) {
    *WAITS_FOR_DIALOG.lock().unwrap_or_else(PoisonError::into_inner) = Some(inbox.clone());
}

/// macOS shows a dialog only from the main thread. Any other thread would wait for that, which waits for the frame.
pub(super) fn show_file_dialog(_main_thread: NonSendMarker) {
    let Some(inbox) = WAITS_FOR_DIALOG.lock().unwrap_or_else(PoisonError::into_inner).take() else { return };
    let dialog = rfd::AsyncFileDialog::new()
        .set_title("Open a weapon, an attachment, a lesson, a sheet, a screenshot or a recording");
    let asked = Instant::now();
    let picking = dialog.pick_files();
    let task = IoTaskPool::get_or_init(TaskPool::new).spawn(async move {
        let picked = picking.await;
        if picked.is_none() && asked.elapsed() < QUICKEST_CANCEL {
            let advice = "Drop the file on the window, or type its path in Open…";
            inbox.post(Arrival::Problem(format!("This system has no file dialog. {advice}")));
        }
        for file in picked.unwrap_or_default() {
            inbox.post(Arrival::File(file.path().into()));
        }
    });
    task.detach();
}

/// Hands files to the user without holding up a frame. Each ends in an [`Arrival::Exported`] or a problem.
#[derive(Resource, Clone)]
pub(crate) struct Exports {
    folder: PathBuf,
    inbox: Inbox,
    running: Arc<Mutex<Running>>,
}

/// The exports that have begun. Dropping it waits for them, which also covers Cmd+Q: on that, macOS runs no further
/// frame, and the engine only drops its world.
#[derive(Default, Deref, DerefMut)]
struct Running(Vec<Task<()>>);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.drain(..).for_each(block_on);
    }
}

impl Exports {
    pub fn new(inbox: Inbox) -> Self {
        Self::to(super::files::exports_folder(), inbox)
    }

    pub fn to(folder: PathBuf, inbox: Inbox) -> Self {
        Self { folder, inbox, running: default() }
    }

    /// `stem` must be safe as a file's name.
    pub fn save(
        &self,
        stem: String,
        extension: &'static str,
        make: impl FnOnce() -> io::Result<Vec<u8>> + Send + 'static,
    ) {
        let Self { folder, inbox, .. } = self.clone();
        let task = IoTaskPool::get_or_init(TaskPool::new).spawn(async move {
            inbox.post(match make().and_then(|bytes| write_new(&folder, &stem, extension, &bytes)) {
                Ok(path) => Arrival::Exported(path.display().to_string()),
                Err(error) => {
                    Arrival::Problem(format!("Cannot save {stem}.{extension} in {}: {error}", folder.display()))
                }
            });
        });
        let mut running = self.running.lock().unwrap_or_else(PoisonError::into_inner);
        running.retain(|task| !task.is_finished());
        running.push(task);
    }

    /// Saves an SVG picture as a PNG of twice its size.
    pub fn save_as_png(&self, stem: String, svg: String) {
        self.save(stem, "png", move || pictures::png_of(&svg));
    }

    /// Puts an SVG picture on the clipboard, in pixels. It ends in an [`Arrival::Copied`] or a problem.
    pub fn copy_picture(&self, svg: String) {
        let inbox = self.inbox.clone();
        let task = IoTaskPool::get_or_init(TaskPool::new).spawn(async move {
            inbox.post(match pictures::copy(&svg) {
                Ok(()) => Arrival::Copied("picture"),
                Err(error) => Arrival::Problem(format!("Cannot copy the picture, so save it instead: {error}")),
            });
        });
        task.detach();
    }
}

/// Writes under a name that is free, even if another export is after the same one.
fn write_new(folder: &Path, stem: &str, extension: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    loop {
        let path = files::free_path(folder, stem, extension);
        match files::write(&path, bytes, Existing::Keep) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists && files::exists(&path) => {}
            result => return result.map(|()| path),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quitting_waits_for_a_slow_export() {
        let folder = tempfile::tempdir().unwrap();
        let exports = Exports::to(folder.path().into(), Inbox::default());
        exports.save("slow".into(), "txt", || {
            std::thread::sleep(Duration::from_millis(100));
            Ok(b"whole".into())
        });
        let mut world = World::new();
        world.insert_resource(exports);
        // This is all that the engine does when the system ends the program.
        world.clear_all();
        assert_eq!(std::fs::read(folder.path().join("slow.txt")).unwrap(), b"whole");
    }
}
