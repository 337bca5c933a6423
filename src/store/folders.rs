//! Where the user's files live.

use std::path::PathBuf;

/// Replaces the platform's folders, for a portable installation or a test.
const HOME_VARIABLE: &str = "RECOIL_RANGE_HOME";

fn portable_home() -> Option<PathBuf> {
    std::env::var_os(HOME_VARIABLE).filter(|home| !home.is_empty()).map(PathBuf::from)
}

/// Holds the settings, the history, `weapons/` and `lessons/`.
pub(crate) fn user() -> PathBuf {
    portable_home()
        .or_else(|| Some(directories::BaseDirs::new()?.config_dir().join("recoil-range")))
        .unwrap_or_else(|| PathBuf::from(".recoil-range"))
}

pub(crate) fn user_weapons() -> PathBuf {
    user().join("weapons")
}

pub(crate) fn user_lessons() -> PathBuf {
    user().join("lessons")
}

/// Receives screenshots, exported charts and saved recordings.
pub(crate) fn exports() -> PathBuf {
    let documents = || Some(directories::UserDirs::new()?.document_dir()?.join("recoil-range"));
    portable_home().is_none().then(documents).flatten().unwrap_or_else(|| user().join("exports"))
}
