//! What a link brings is a visit. Nothing of it is stored unless the user keeps it, and their own waits meanwhile.

use std::{mem::take, path::Path};

use bevy::prelude::*;

use crate::{
    app::{
        compare::Compare,
        demo::DemoChoice,
        gun::user_setup::last_setup,
        gunsmith::Gunsmith,
        learn::Lessons,
        library::{COPY, Library, Watch},
        state::{
            EndVisit, FilesRestored, GunRequest, InClass, Launch, Modes, Navigate, Notices, OpenLink, Panels, Screen,
            Settings, SetupChange, Tab, UnsavedWork, UserSetup, Visiting,
        },
    },
    lesson::PRACTICE,
    link::Content,
    platform::files,
    store::{
        FileError,
        folders::UserFolder,
        ron,
        text::slug,
        write::{self, Existing},
    },
    weapon::{Build, Catalogue, Item, catalogue::Origin},
};

/// What the user had before the first link of a visit. Their set-up waits in the settings, and Compare keeps its own.
#[derive(Resource)]
pub(super) struct Home {
    screen: Screen,
    tab: Tab,
    gunsmith: Gunsmith,
    demo: DemoChoice,
    /// Only once a link has brought another lesson.
    lessons: Option<Lessons>,
    /// The latest link names its seed, so the address does too.
    pub has_seed: bool,
}

pub(super) fn begin(
    mut commands: Commands,
    mut links: MessageReader<OpenLink>,
    home: Option<ResMut<Home>>,
    mut visiting: ResMut<Visiting>,
    modes: Modes,
    gunsmith: Res<Gunsmith>,
    demo: Res<DemoChoice>,
    mut lessons: ResMut<Lessons>,
    mut in_class: ResMut<InClass>,
) {
    let Some(OpenLink(link)) = links.read().last() else { return };
    in_class.0 = matches!(link.content, Content::Lesson { is_class: true, .. });
    let (screen, tab) = (**modes.screen, **modes.tab);
    let mut first =
        Home { screen, tab, gunsmith: gunsmith.clone(), demo: demo.clone(), lessons: None, has_seed: false };
    let home = home.map_or(&mut first, ResMut::into_inner);
    home.has_seed = link.seed.is_some();
    if matches!(link.content, Content::Lesson { .. }) {
        home.lessons.get_or_insert(take(&mut *lessons));
    }
    if !std::mem::replace(&mut visiting.0, true) {
        commands.insert_resource(first);
    }
}

/// Goes back to what the user had. So does restoring a backup, which is their own too.
pub(super) fn leave(
    mut commands: Commands,
    mut requests: MessageReader<EndVisit>,
    mut restored: MessageReader<FilesRestored>,
    home: Option<ResMut<Home>>,
    mut visiting: ResMut<Visiting>,
    mut compare: ResMut<Compare>,
    mut lessons: ResMut<Lessons>,
    mut panels: ResMut<Panels>,
    settings: Res<Settings>,
    library: Res<Library>,
    mut notices: ResMut<Notices>,
) {
    let is_asked = requests.read().filter(|request| **request == EndVisit::Leave).count() + restored.read().count() > 0;
    let Some(mut home) = home.filter(|_| is_asked) else { return };
    visiting.0 = false;
    commands.insert_resource(InClass(false));
    panels.dialogs.close_all();
    compare.return_to_own();
    if let Some(own) = home.lessons.take() {
        lessons.put_back(own);
    }
    commands.remove_resource::<Home>();
    commands.insert_resource(home.gunsmith.clone());
    commands.insert_resource(home.demo.clone());
    commands.write_message(SetupChange::Whole(last_setup(&settings, &library, &mut notices)));
    commands.write_message(GunRequest::Clear);
    commands.write_message(Navigate::TakeOver);
    commands.write_message(Navigate::Tab(home.tab));
    commands.write_message(Navigate::Screen(home.screen));
}

pub(super) fn keep(
    mut commands: Commands,
    mut requests: MessageReader<EndVisit>,
    home: Option<Res<Home>>,
    mut visiting: ResMut<Visiting>,
    mut setup: ResMut<UserSetup>,
    unsaved: Res<UnsavedWork>,
    mut compare: ResMut<Compare>,
    lessons: Res<Lessons>,
    library: Res<Library>,
    launch: Res<Launch>,
    mut watch: ResMut<Watch>,
    mut notices: ResMut<Notices>,
) {
    let (Some(&request), Some(home)) = (requests.read().last(), home) else { return };
    let brought_only_a_setup = compare.own.is_none() && home.lessons.is_none();
    if request == EndVisit::Leave || (request == EndVisit::PartSaved && !brought_only_a_setup) {
        return;
    }
    let mut shelf = Shelf { catalogue: library.catalogue.clone(), folder: &launch.user_folder };
    let has_links_loadouts = compare.own.is_some();
    let loadouts = compare.comparison.loadouts.iter_mut().filter(|_| has_links_loadouts).map(|(build, _)| build);
    let mut kept =
        loadouts.chain([&mut setup.build]).try_for_each(|build| shelf.keep_build(build, unsaved.item.as_ref()));
    if kept.is_ok() && home.lessons.is_some() {
        kept = shelf.keep_lesson(&lessons, &library);
    }
    watch.scan_at_once();
    if notices.check(kept).is_none() {
        return;
    }
    compare.keep_visit();
    visiting.0 = false;
    commands.remove_resource::<Home>();
    if request == EndVisit::Keep {
        notices.tell_stored(&launch.user_folder.0, "It is yours now.");
    }
}

/// The user's folder, and all that is in it so far.
struct Shelf<'a> {
    catalogue: Catalogue,
    folder: &'a UserFolder,
}

impl Shelf<'_> {
    /// Saves an item that is in no file. It never replaces or hides another, so it may come back under a new id.
    fn keep(&mut self, item: Item) -> Result<Item, FileError> {
        let id = item.id();
        let ids =
            [id.to_owned(), format!("{COPY}{id}")].into_iter().chain((2..).map(|number| format!("{id}-{number}")));
        for candidate in ids.map(|id| item.clone().with_id(&id)) {
            if self.catalogue.holds_item(&candidate) {
                return Ok(candidate);
            }
            let path = candidate.path_in(&self.folder.weapons());
            if self.catalogue.counterpart(&candidate).is_none() && !files::exists(&path) {
                write::atomically(&path, candidate.to_text().as_bytes(), Existing::Keep)?;
                self.catalogue.insert(candidate.clone(), Origin::File(path));
                return Ok(candidate);
            }
        }
        Ok(item)
    }

    /// Edit's `draft` stays unsaved, wherever it has been taken.
    fn keep_build(&mut self, build: &mut Build, draft: Option<&Item>) -> Result<(), FileError> {
        for part in build.parts().filter(|part| Some(part) != draft) {
            build.swap_part(&part, Some(&self.keep(part.clone())?));
        }
        Ok(())
    }

    /// A lesson names its weapons by id, so those cannot take another.
    fn keep_lesson(&mut self, lessons: &Lessons, library: &Library) -> Result<(), FileError> {
        let (Some(run), Some(carried)) = (&lessons.run, &lessons.visitor_catalogue) else { return Ok(()) };
        let Content::Lesson { lesson, files, .. } = Content::lesson(&run.lesson, 0, carried) else { return Ok(()) };
        let clashes = |file: &&Item| self.catalogue.counterpart(file).is_some() && !self.catalogue.holds_item(file);
        if let Some(file) = files.iter().find(clashes) {
            let why = format!("this lesson needs another {} of this id than yours; rename yours first", file.kind());
            return Err(FileError::new(Path::new(file.id()), why));
        }
        for file in files {
            self.keep(file)?;
        }
        if !library.lessons.contains(&lesson) && lesson != *PRACTICE {
            let is_taken = library.lessons.iter().any(|other| other.id == lesson.id);
            let stem = slug(&if is_taken { format!("{COPY}{}", lesson.id) } else { lesson.id.clone() });
            let path = write::free_path(&self.folder.lessons(), &stem, "ron");
            write::atomically(&path, ron::to_text(&lesson).as_bytes(), Existing::Keep)?;
        }
        Ok(())
    }
}
