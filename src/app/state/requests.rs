//! What keys and panels ask for. Each kind is acted on in one file of `range`.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{Action, Screen, SetupChange, Tab};
use crate::{
    import::preview,
    lesson::{Lesson, LessonSetup},
    link::Link,
    recording::Recording,
    report::chart::Xy,
    weapon::{Class, Item},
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

#[derive(Message, Clone)]
pub(crate) enum LessonRequest {
    /// By its place in the course.
    Open(usize),
    /// A link's lesson, at this step, with the weapons and attachments that came with it.
    Visit(Box<Lesson>, usize, Vec<Item>),
    /// The learner has moved a control.
    Adjust(Box<LessonSetup>),
    /// Holds the trigger until the weapon stops, or lets go of it.
    ToggleFire,
    Ask,
    Predict(String),
    /// To the second try if one is due, and else to the next step.
    Next,
    Back,
    /// Of the open lesson, unless of them all.
    SaveWorksheet {
        whole_course: bool,
    },
    ForgetProgress,
}

#[derive(Message, Clone)]
pub(crate) enum EditRequest {
    /// Begins to edit this.
    Begin(Item),
    NewWeapon(Class),
    NewAttachment,
    /// The form now says this.
    Change(Item),
    /// A stroke, as yaw and pitch in degrees, becomes the weapon's pattern.
    Draw(Vec<Xy>),
    /// For a drawn pattern: a shot's index from 0, and its yaw and pitch.
    MoveShot(usize, Xy),
    AddShot(usize, Xy),
    RemoveShot(usize),
    /// The id to save under.
    Rename(String),
    Undo,
    Redo,
    Save,
    Discard,
    /// Deletes the user's own file of it.
    Delete,
}

#[derive(Message, Clone)]
pub(crate) enum TrainRequest {
    /// Reviews the kept spray with this id.
    Select(u64),
    WhatIf(SetupChange),
    /// Keeps someone's recording under this title, as a score to beat.
    Challenge(String, Box<Recording>),
}

#[derive(Message, Clone, Copy)]
pub(crate) enum DrillRequest {
    Start,
    /// Breaks a drill off, or puts its verdict away.
    End,
}

#[derive(Message, Clone, Copy)]
pub(crate) enum SignalsRequest {
    Pause(bool),
    Reset,
}

#[derive(Message, Clone, Copy)]
pub(crate) enum GunsmithRequest {
    /// A build, by its index in the front.
    Choose(usize),
    /// Takes the chosen build to the range.
    Fire,
    AddToCompare,
    /// Sets the simulated hand's error by the user's scores in Train.
    FitHand,
}

/// Holds the earlier pattern through further changes, or lets it go.
#[derive(Message)]
pub(crate) struct PinBaseline(pub bool);

/// Adds the user's set-up to Compare.
#[derive(Message)]
pub(crate) struct AddToCompare;

#[derive(Message, Clone)]
pub(crate) enum Open {
    File(PathBuf),
    /// A link or a path, as it was typed or pasted.
    Text(String),
}

#[derive(Message, Clone)]
pub(crate) struct OpenLink(pub Link);

/// For the table that waits to be imported.
#[derive(Message, Clone)]
pub(crate) enum ImportRequest {
    Options(Box<preview::Options>),
    Finish,
    Cancel,
}

/// For the poster that is open.
#[derive(Message, Clone, Copy, PartialEq, Eq)]
pub(crate) enum PosterRequest {
    Copy,
    SavePng,
    SaveSvg,
    /// Saves its run, hole by hole.
    SaveGif,
    /// Opens its set-ups in Compare.
    Compare,
}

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

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Shortcut>()
        .add_message::<Navigate>()
        .add_message::<GunRequest>()
        .add_message::<ReplayRequest>()
        .add_message::<LessonRequest>()
        .add_message::<EditRequest>()
        .add_message::<TrainRequest>()
        .add_message::<DrillRequest>()
        .add_message::<SignalsRequest>()
        .add_message::<GunsmithRequest>()
        .add_message::<PinBaseline>()
        .add_message::<AddToCompare>()
        .add_message::<Open>()
        .add_message::<OpenLink>()
        .add_message::<ImportRequest>()
        .add_message::<PosterRequest>()
        .add_message::<ShareAs>()
        .add_message::<SaveBackup>()
        .add_message::<FilesRestored>();
}
