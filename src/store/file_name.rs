//! Whether a name from someone else may become the name of a file.

use super::text::printable;

/// File systems allow 255 bytes, and an extension or a number may be added.
const MAX_BYTES: usize = 200;
const FORBIDDEN: [char; 9] = ['/', '\\', ':', '*', '?', '"', '<', '>', '|'];

/// Whether `stem.ron` is an ordinary, visible file inside its folder on every platform.
pub(crate) fn is_safe_stem(stem: &str) -> bool {
    !stem.trim().is_empty()
        && stem.len() <= MAX_BYTES
        && !stem.starts_with(['.', '~'])
        && !stem.contains(FORBIDDEN)
        && printable(stem) == stem
        && !is_windows_device(stem)
}

/// Windows looks only at what comes before the first dot.
fn is_windows_device(stem: &str) -> bool {
    let name = stem.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let port = name.strip_prefix("com").or_else(|| name.strip_prefix("lpt"));
    matches!(name.as_str(), "con" | "prn" | "aux" | "nul" | "conin$" | "conout$")
        || port.is_some_and(|number| number.chars().count() == 1 && number.chars().all(char::is_numeric))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_safe_stem_stays_in_its_folder_and_in_sight() {
        for stem in ["heron", "vz.68 škorpion (2)", "ak+", "compensator"] {
            assert!(is_safe_stem(stem), "{stem}");
        }
        for stem in
            ["", " ", "..", "../x", "a/b", "a\\b", "c:x", ".hidden", "a\nb", "NUL", "com1.old", &"x".repeat(201)]
        {
            assert!(!is_safe_stem(stem), "{stem}");
        }
    }
}
