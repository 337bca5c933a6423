//! The requests that cross from one folder to another. A feature's own are beside its plugin.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;

use super::{Action, Screen, Tab};
use crate::{
    analysis::{Setup, drill::Drill},
    import::picture::screenshot::Screenshot,
    link::Link,
    recording::Recording,
    sim::Angles,
    weapon::Item,
};

/// A key whose action is neither the gun's nor the set-up's business.
#[derive(Message)]
pub(crate) struct Shortcut(pub Action);

#[derive(Message, Clone)]
pub(crate) enum Navigate {
    Screen(Screen),
    Tab(Tab),
    StartDemo,
    /// Plays a recording under this title.
    Replay(String, Box<Recording>),
    /// Ends the demo or a replay.
    TakeOver,
}

/// For the player's gun and its clock.
#[derive(Message, Clone, Copy)]
pub(crate) enum GunRequest {
    /// Clears the wall, refills and aims at the bullseye.
    Clear,
    /// The gun's seconds for each real one.
    Speed(f64),
    /// Stops the clock, and moves it on by just one shot of a held trigger.
    Step,
    Resume,
    /// Starts again with a fresh gun, whose first spray has this seed's first draws.
    Reseed(u64),
}

#[derive(Message, Clone, Copy)]
pub(crate) enum ReplayRequest {
    PlayOrPause,
    /// Stops at this time on the recording's clock.
    Seek(f64),
    NextShot,
    PreviousShot,
    Speed(f64),
}

/// What the user's hand does during the demo, where it works all the guns at once.
#[derive(Message, Clone, Copy)]
pub(crate) enum DemoHand {
    /// A click or a touch on the views.
    Take,
    Turn(Angles),
    Trigger(bool),
}

/// Starts the demo with these set-ups as its views.
#[derive(Message)]
pub(crate) struct ShowSideBySide(pub Vec<Setup>);

/// Holds the earlier pattern through further changes, or lets it go.
#[derive(Message)]
pub(crate) struct PinBaseline(pub bool);

#[derive(Message)]
pub(crate) struct AddToCompare(pub Setup);

/// Sets the simulated hand's error by the user's scores in Train.
#[derive(Message)]
pub(crate) struct FitHand;

/// Keeps someone's recording in Train under this title, as a score to beat.
#[derive(Message)]
pub(crate) struct Challenge(pub String, pub Box<Recording>);

#[derive(Message, Clone)]
pub(crate) enum DrillRequest {
    Start(Box<Drill>),
    /// Today's ten minutes.
    Routine,
    /// The rep that someone has sent.
    Beat,
    Again,
    /// The routine's next drill.
    Next,
    /// Breaks any drill off, and shows the cards.
    ShowAll,
}

/// A gamepad's button, while it works a dialog or the cards.
#[derive(Message, Clone, Copy)]
pub(crate) enum MenuKey {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
}

#[derive(Message, Clone)]
pub(crate) enum Open {
    File(PathBuf),
    /// A link or a path, as it was typed or pasted.
    Text(String),
    /// Copied from a spreadsheet.
    Cells(String),
}

/// Opens the dialog that traces screenshots.
#[derive(Message, Clone)]
pub(crate) enum BeginTracing {
    AsItWas,
    /// For a weapon of this name, which the user has looked for in vain.
    Named(String),
    With(Arc<Screenshot>),
}

/// Takes a weapon in hand or fits an attachment that has just come from a file, goes to the range, and says how that went.
#[derive(Message)]
pub(crate) struct Load(pub Item);

/// Whoever holds Edit's unsaved work, which was `from`, is to hold `to` in its place, or nothing.
#[derive(Message)]
pub(crate) struct DraftChanged {
    pub from: Item,
    pub to: Option<Item>,
}

#[derive(Message, Clone, Copy, PartialEq)]
pub(crate) enum EndVisit {
    /// All that the link brought becomes the user's own.
    Keep,
    /// Edit has saved a part of the set-up. That keeps the visit, unless the link brought more than a set-up.
    PartSaved,
    Leave,
}

/// Begins a visit. Each feature takes what the link has for it.
#[derive(Message, Clone)]
pub(crate) struct OpenLink(pub Link);

/// What a link is to lead to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShareKind {
    Setup,
    Demo,
    Spray,
    Comparison,
    /// The Gunsmith's chosen build.
    Build,
    /// The Gunsmith's ranking of one change at a time.
    Ranking,
    Lesson,
    Class,
}

/// Makes the link of this kind, where the screen offers several.
#[derive(Message)]
pub(crate) struct ShareAs(pub ShareKind);

/// Exports all that the user has stored, as one file.
#[derive(Message)]
pub(crate) struct SaveBackup;

/// A backup has been restored, so whatever was read from the user's folder is read again.
#[derive(Message)]
pub(crate) struct FilesRestored;

/// Another tab has written this file of the user's folder.
#[derive(Message)]
pub(crate) struct ChangedElsewhere(pub PathBuf);

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Shortcut>()
        .add_message::<Navigate>()
        .add_message::<GunRequest>()
        .add_message::<ReplayRequest>()
        .add_message::<DemoHand>()
        .add_message::<ShowSideBySide>()
        .add_message::<PinBaseline>()
        .add_message::<AddToCompare>()
        .add_message::<FitHand>()
        .add_message::<Challenge>()
        .add_message::<DrillRequest>()
        .add_message::<MenuKey>()
        .add_message::<Open>()
        .add_message::<Load>()
        .add_message::<BeginTracing>()
        .add_message::<DraftChanged>()
        .add_message::<EndVisit>()
        .add_message::<ChangedElsewhere>()
        .add_message::<OpenLink>()
        .add_message::<ShareAs>()
        .add_message::<SaveBackup>()
        .add_message::<FilesRestored>();
}
