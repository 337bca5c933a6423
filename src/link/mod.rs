//! Links: a set-up, a demo, a comparison, a lesson step or a spray, as the fragment of a web address.
//!
//! Every link is a line of [`words`]. One that needs more than the built-in files is [`packed`] together with its
//! [`payload`]. `docs/links.md` describes the format, which is a stored one: what has been written must open for good.

mod error;
mod lesson;
mod packed;
mod pasted;
mod payload;
mod spray;
#[cfg(test)]
mod tests;
mod words;

use std::{path::Path, sync::LazyLock};

pub(crate) use error::LinkError;
pub(crate) use lesson::lesson_catalogue;
pub(crate) use pasted::is_address;

use crate::{
    analysis::{Setup, comparison::Comparison, demo::Lineup},
    lesson::Lesson,
    platform::files,
    recording::Recording,
    weapon::{Catalogue, Item, catalogue},
};

/// The longest fragment. It still fits in one argument of a command on Linux, and in every browser.
const MAX_CHARACTERS: usize = 100_000;

/// In front of a packed class link, so that the page knows it for one before the range has loaded.
const CLASS_PREFIX: &str = "class&";

/// What a link's ids mean. The user's own files never change that.
static BUILT_IN: LazyLock<Catalogue> = LazyLock::new(|| Catalogue::of(catalogue::built_in()));

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Link {
    pub seed: Option<u64>,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Content {
    Setup(Setup),
    Demo(Setup, Lineup),
    Comparison(Comparison),
    /// The Gunsmith's ranking of one change at a time to the first loadout. Its words are a comparison's.
    Ranking(Comparison),
    Lesson {
        lesson: Lesson,
        /// Counts from 0, and is within the lesson.
        step: usize,
        /// Copies of the weapons and attachments that its scenes name and that are not built in. Run the lesson on
        /// their [`lesson_catalogue`].
        files: Vec<Item>,
        /// It opens the lessons about geometry and nothing else, in a sports field.
        is_class: bool,
    },
    /// On its way it loses the frames in which nothing happened, which changes no shot.
    Spray(Recording),
}

impl Content {
    /// The set-ups in it: one for each loadout of a comparison or of a demo of loadouts, and otherwise one.
    pub fn setups(&self) -> Vec<Setup> {
        match self {
            Self::Demo(_, Lineup::Loadouts(setups)) if !setups.is_empty() => setups.clone(),
            Self::Setup(setup) | Self::Demo(setup, _) => vec![setup.clone()],
            Self::Comparison(comparison) | Self::Ranking(comparison) => comparison.setups(),
            Self::Lesson { lesson, step, files, .. } => {
                lesson::setup_of_step(lesson, *step, files).into_iter().collect()
            }
            Self::Spray(recording) => vec![Setup::recorded(&recording.header.start, recording.header.overlay)],
        }
    }
}

impl Link {
    /// Whether the text is meant as a link, be it a good one or not. The path of a file that exists never is.
    pub fn is_link(text: &str) -> bool {
        let weapon_of_loadout = text.split('+').next().unwrap_or(text);
        pasted::looks_like_a_link(text)
            && !files::exists(Path::new(text))
            && !files::is_file(Path::new(weapon_of_loadout))
    }

    /// Reads a whole address, or a fragment with or without its `#`.
    pub fn read(text: &str) -> Result<Self, LinkError> {
        let fragment = pasted::fragment(text)?;
        let packed = fragment.strip_prefix(CLASS_PREFIX).unwrap_or(&fragment);
        if packed::is_packed(packed) {
            let (words, payload) = packed::unpack(packed)?;
            words::read(&words, payload)
        } else {
            words::read(&fragment, payload::Payload::default())
        }
    }

    /// The link on the page at `base`, or its fragment alone. It refuses whatever [`Self::read`] would refuse.
    pub fn write(&self, base: Option<&str>) -> Result<String, LinkError> {
        let (words, payload) = words::write(self)?;
        let prefix = if matches!(self.content, Content::Lesson { is_class: true, .. }) { CLASS_PREFIX } else { "" };
        let fragment = if payload.is_empty() { words } else { prefix.to_owned() + &packed::pack(words, payload)? };
        let page = base.unwrap_or_default().split('#').next().unwrap_or_default();
        let link = format!("{}#{fragment}", page.trim().replace(' ', "%20"));
        Self::read(&link)?;
        Ok(link)
    }
}
