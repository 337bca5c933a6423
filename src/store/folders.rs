//! What is where in the user's folder.

use std::path::PathBuf;

use crate::platform::files;

/// The folder that holds all that the user has stored.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct UserFolder(pub PathBuf);

impl Default for UserFolder {
    fn default() -> Self {
        Self(files::user_folder())
    }
}

impl UserFolder {
    pub fn weapons(&self) -> PathBuf {
        self.0.join("weapons")
    }

    pub fn lessons(&self) -> PathBuf {
        self.0.join("lessons")
    }

    pub fn drills(&self) -> PathBuf {
        self.0.join("drills")
    }

    pub fn settings(&self) -> PathBuf {
        self.0.join("settings.ron")
    }

    pub fn history(&self) -> PathBuf {
        self.0.join("history.ron")
    }

    /// The Edit panel's unsaved work, in a file for each window.
    pub fn drafts(&self) -> PathBuf {
        self.0.join("drafts")
    }

    pub fn draft(&self, window: &str) -> PathBuf {
        self.drafts().join(format!("{window}.ron"))
    }

    /// Where earlier releases kept one draft for all windows.
    pub fn shared_draft(&self) -> PathBuf {
        self.0.join("unsaved.ron")
    }
}
