//! The watch on the user's folders. It polls, since Bevy's own watcher misses renames and files that were broken at first.

use std::{
    iter::once_with,
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use bevy::prelude::*;

use super::{Library, LibraryChanged};
use crate::{
    analysis::drill::{self, Drill},
    lesson::{self, Lesson},
    platform::Job,
    store::folders::UserFolder,
    weapon::search_path::SearchPath,
};

const POLL_S: f64 = 0.3;

struct Scanner {
    search_path: SearchPath,
    built_in_lessons: Vec<Lesson>,
    built_in_drills: Vec<Drill>,
    folder: UserFolder,
}

impl Scanner {
    fn scan(&mut self) -> Library {
        let catalogue = self.search_path.scan();
        let (lessons, lesson_problems) =
            lesson::course(self.built_in_lessons.clone(), &self.folder.lessons(), &catalogue);
        let (drills, drill_problems) = drill::with_users(self.built_in_drills.clone(), &self.folder.drills());
        Library { catalogue, lessons, lesson_problems, drills, drill_problems }
    }
}

#[derive(Clone)]
struct SharedScanner(Arc<Mutex<Scanner>>);

impl SharedScanner {
    fn lock(&self) -> MutexGuard<'_, Scanner> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

enum Scan {
    DueAt(f64),
    /// It gives `None` if nothing has changed.
    Running(Job<Option<Library>>),
    /// The program has written files itself, and the next frame must see them.
    Urgent,
}

#[derive(Resource)]
pub(crate) struct Watch {
    scanner: SharedScanner,
    /// A copy of the library, so that a scan can be compared with it outside the frame.
    known: Arc<Library>,
    scan: Scan,
}

impl Watch {
    pub(super) fn start(search_path: SearchPath, built_in_lessons: Vec<Lesson>, folder: UserFolder) -> (Self, Library) {
        let mut scanner = Scanner { search_path, built_in_lessons, built_in_drills: drill::built_in(), folder };
        let library = scanner.scan();
        let scanner = SharedScanner(Arc::new(Mutex::new(scanner)));
        (Self { scanner, known: Arc::new(library.clone()), scan: Scan::DueAt(0.0) }, library)
    }

    /// Loads a file or a folder from anywhere, and reloads it whenever it is saved.
    pub fn add(&mut self, path: &Path) {
        self.scanner.lock().search_path.add(path.into());
        self.scan_at_once();
    }

    pub fn scan_at_once(&mut self) {
        self.scan = Scan::Urgent;
    }
}

pub(super) fn poll(
    mut watch: ResMut<Watch>,
    mut library: ResMut<Library>,
    time: Res<Time<Real>>,
    mut changes: MessageWriter<LibraryChanged>,
) {
    let (now_s, scanner, known) = (time.elapsed_secs_f64(), watch.scanner.clone(), watch.known.clone());
    let look_for_change = move || Some(scanner.lock().scan()).filter(|scanned| *scanned != *known);
    let outcome = match &mut watch.scan {
        Scan::DueAt(due_s) if now_s < *due_s => None,
        Scan::DueAt(_) => {
            watch.scan = Scan::Running(Job::start(once_with(look_for_change)));
            None
        }
        Scan::Running(job) => job.take_latest(),
        Scan::Urgent => Some(look_for_change()),
    };
    let Some(change) = outcome else { return };
    watch.scan = Scan::DueAt(now_s + POLL_S);
    if let Some(scanned) = change {
        watch.known = Arc::new(scanned.clone());
        let old = std::mem::replace(&mut *library, scanned);
        changes.write(LibraryChanged { old: old.catalogue });
    }
}
