//! The system's own fonts, for the scripts that the range's typeface lacks.

use std::{env, fs, path::PathBuf, process::Command};

use resvg::usvg::fontdb;

/// A font that is likely to have the first of these signs, with a name that tells it from the others.
pub(crate) fn font_for(signs: &[char]) -> Option<(String, Vec<u8>)> {
    let path = path_of_font_for(*signs.first()?)?;
    let bytes = fs::read(&path).ok()?;
    // Some systems still have fonts in formats that are older than TrueType.
    let mut readable = fontdb::Database::new();
    readable.load_font_data(bytes.clone());
    (!readable.is_empty()).then(|| (path.display().to_string(), bytes))
}

fn path_of_font_for(sign: char) -> Option<PathBuf> {
    if cfg!(target_os = "macos") {
        return Some("/System/Library/Fonts/Supplemental/Arial Unicode.ttf".into());
    }
    if cfg!(windows) {
        let file = match sign {
            '\u{3040}'..='\u{30ff}' => "YuGothR.ttc",
            '\u{ac00}'..='\u{d7a3}' => "malgun.ttf",
            '\u{2e80}'.. => "msyh.ttc",
            _ => "segoeui.ttf",
        };
        return Some(PathBuf::from(env::var_os("WINDIR")?).join("Fonts").join(file));
    }
    let pattern = format!("sans:charset={:x}", u32::from(sign));
    let found = Command::new("fc-match").args(["--format=%{file}", &pattern]).output().ok()?;
    String::from_utf8(found.stdout).ok().map(PathBuf::from)
}
