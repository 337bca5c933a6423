//! The dialogs. They are one stack, of which only the top is drawn and takes input.

use std::path::PathBuf;

use super::Action;
use crate::store::write::Existing;

#[derive(Clone, PartialEq)]
pub(crate) enum Dialog {
    Settings,
    Controls,
    /// Waits for the key to bind to an action, in its first or second place.
    Rebind(Action, usize),
    Open,
    Share,
    Attachments,
    Poster,
    /// How far the demo's set-ups, or else the one in hand, hold a body.
    Cones,
    Clip,
    /// There is one for each table that waits.
    Import,
    Trace,
    DrillVerdict,
    Question(Question),
}

/// What must be asked before work is lost.
#[derive(Clone, PartialEq)]
pub(crate) struct Question {
    pub text: String,
    /// Each button's label and what it sets off.
    pub choices: Vec<(&'static str, Confirmed)>,
    /// The label of the button that sets off nothing.
    pub refusal: &'static str,
}

impl Question {
    pub fn new(text: String, label: &'static str, yes: Confirmed) -> Self {
        Self { text, choices: vec![(label, yes)], refusal: "Cancel" }
    }
}

/// What the user has said yes to, or what needed no asking.
#[derive(bevy::prelude::Message, Clone, PartialEq)]
pub(crate) enum Confirmed {
    SaveDraft(PathBuf),
    DiscardDraft,
    Delete(PathBuf),
    /// Writes this text to a file in the user's folder, and opens that.
    Store(PathBuf, String),
    RestoreBackup(PathBuf, Existing),
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Dialogs(Vec<Dialog>);

impl Dialogs {
    pub fn top(&self) -> Option<&Dialog> {
        self.0.last()
    }

    pub fn count(&self, dialog: &Dialog) -> usize {
        self.0.iter().filter(|open| *open == dialog).count()
    }

    pub fn has(&self, dialog: &Dialog) -> bool {
        self.0.contains(dialog)
    }

    /// One that is open already comes to the top.
    pub fn open(&mut self, dialog: Dialog) {
        if dialog != Dialog::Import {
            self.close(&dialog);
        }
        self.0.push(dialog);
    }

    pub fn ask(&mut self, question: Question) {
        self.open(Dialog::Question(question));
    }

    pub fn close(&mut self, dialog: &Dialog) {
        if let Some(place) = self.0.iter().rposition(|open| open == dialog) {
            self.0.remove(place);
        }
    }

    pub fn close_top(&mut self) {
        self.0.pop();
    }

    pub fn close_all(&mut self) {
        self.0.clear();
    }
}
