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
    platform::{Job, stir},
    store::{UserFiles, folders::UserFolder},
    weapon::search_path::SearchPath,
};

const POLL_S: f64 = 0.3;

struct Scanner {
    search_path: SearchPath,
    built_in_lessons: Vec<Lesson>,
    lessons: UserFiles<Lesson>,
    built_in_drills: Vec<Drill>,
    drills: UserFiles<Drill>,
    folder: UserFolder,
}

impl Scanner {
    fn scan(&mut self) -> Library {
        let catalogue = self.search_path.scan();
        let (lessons, lesson_problems) =
            lesson::with_users(self.built_in_lessons.clone(), &mut self.lessons, &self.folder.lessons(), &catalogue);
        let (drills, drill_problems) =
            self.drills.scan(self.built_in_drills.clone(), &self.folder.drills(), |drill, _| Ok(drill));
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
    Waiting,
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
    due_s: f64,
}

impl Watch {
    pub(super) fn start(search_path: SearchPath, built_in_lessons: Vec<Lesson>, folder: UserFolder) -> (Self, Library) {
        let mut scanner = Scanner {
            search_path,
            built_in_lessons,
            lessons: default(),
            built_in_drills: drill::built_in(),
            drills: default(),
            folder,
        };
        let library = scanner.scan();
        let scanner = SharedScanner(Arc::new(Mutex::new(scanner)));
        (Self { scanner, known: Arc::new(library.clone()), scan: Scan::Waiting, due_s: 0.0 }, library)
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
    let look_for_change = |watch: &Watch| {
        let (scanner, known) = (watch.scanner.clone(), watch.known.clone());
        move || Some(scanner.lock().scan()).filter(|scanned| *scanned != *known).inspect(|_| stir())
    };
    let outcome = match &mut watch.scan {
        Scan::Waiting => Some(None),
        Scan::Running(job) => job.take_latest(),
        Scan::Urgent => Some(look_for_change(&watch)()),
    };
    let Some(change) = outcome else { return };
    if let Some(scanned) = change {
        watch.known = Arc::new(scanned.clone());
        let old = std::mem::replace(&mut *library, scanned);
        changes.write(LibraryChanged { old: old.catalogue });
    }
    watch.scan = Scan::Waiting;
    if time.elapsed_secs_f64() >= watch.due_s {
        watch.due_s = time.elapsed_secs_f64() + POLL_S;
        watch.scan = Scan::Running(Job::start_quietly(once_with(look_for_change(&watch))));
    }
}
