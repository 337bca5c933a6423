//! What must be asked before work is lost.

use std::{collections::VecDeque, path::PathBuf};

use bevy::prelude::*;

use crate::store::write::Existing;

pub(crate) struct Question {
    pub text: String,
    /// Each button's label and what it sets off. There is always a Cancel besides.
    pub choices: Vec<(&'static str, Confirmed)>,
}

/// The questions that wait for an answer. The first is on screen.
#[derive(Resource, Default, Deref, DerefMut)]
pub(crate) struct Questions(VecDeque<Question>);

/// The place of the chosen button, or `None` for Cancel.
#[derive(Message)]
pub(crate) struct Answer(pub Option<usize>);

/// What the user has said yes to, or what needed no asking.
#[derive(Message, Clone)]
pub(crate) enum Confirmed {
    SaveDraft(PathBuf),
    DiscardDraft,
    Delete(PathBuf),
    /// Writes this text to a file in the user's folder.
    Store(PathBuf, String),
    RestoreBackup(PathBuf, Existing),
}

pub(super) fn take_answer(
    mut answers: MessageReader<Answer>,
    mut questions: ResMut<Questions>,
    mut confirmed: MessageWriter<Confirmed>,
) {
    // All the answers of one frame are to the one question that was on screen.
    let Some(Answer(choice)) = answers.read().last() else { return };
    if let Some((mut question, choice)) = questions.pop_front().zip(*choice) {
        confirmed.write(question.choices.swap_remove(choice).1);
    }
}
