//! What the range is asked to open with, by the command line or by a web page.

use std::path::PathBuf;

use crate::{
    analysis::Setup,
    link::{Link, LinkError},
    sim::PatternMode,
    store::{FileError, folders::UserFolder},
};

#[derive(Clone, Debug, Default)]
pub(crate) struct LaunchOptions {
    pub user_folder: UserFolder,
    /// Folders and single files to load and watch, besides the standard ones.
    pub places: Vec<PathBuf>,
    /// `None` brings the last one back.
    pub setup: Option<Setup>,
    pub overlay: Option<PatternMode>,
    pub seed: Option<u64>,
    /// A place in the course, from 0.
    pub lesson: Option<usize>,
    /// With the command's options already laid over it. After an error the range opens plain and shows the sentence.
    pub link: Option<Result<Link, LinkError>>,
    pub log: Option<PathBuf>,
    pub trace: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub max_fps: Option<u32>,
    /// Width and height in pixels.
    pub window: Option<(u32, u32)>,
    pub benchmark: bool,
}

/// Why the range did not open.
#[derive(Debug, thiserror::Error)]
pub(crate) enum LaunchError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("cannot open the range: {0}; `recoil-range pattern akm` works without a window")]
    NoWindow(String),
}
