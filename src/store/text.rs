//! Reading text in the encodings that editors and spreadsheets write, and showing it safely.

use std::{
    borrow::Cow,
    io,
    path::{Path, PathBuf},
};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::FileError;
use crate::platform::files;

/// The most bytes that a kind of file may have.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    pub bytes: u64,
    pub label: &'static str,
}

impl Limit {
    pub fn refusal(self, path: &Path) -> FileError {
        FileError::new(path, format!("the file is too large: the limit is {}", self.label))
    }
}

pub(crate) const RON_LIMIT: Limit = Limit { bytes: 1 << 20, label: "1 MiB" };
pub(crate) const TABLE_LIMIT: Limit = Limit { bytes: 50_000_000, label: "50 MB" };

/// What a file has in place of the bytes that a power cut kept from reaching the disk.
pub(crate) const GAP: char = '\0';
pub(crate) const LOST_END: &str = "the file's end is lost: it has zero bytes in its place, as after a power cut";

/// Ctrl-Z, with which old DOS programs end a file.
const DOS_END_OF_FILE: char = '\u{1a}';
const BYTE_ORDER_MARK: char = '\u{feff}';
const EXCERPT_CHARS: usize = 48;
const SLUG_CHARS: usize = 50;

/// Refuses a file above the limit before reading it whole.
pub(crate) fn read_bytes(path: &Path, limit: Limit) -> Result<Vec<u8>, FileError> {
    files::read(path, limit.bytes).map_err(|error| match error.kind() {
        io::ErrorKind::FileTooLarge => limit.refusal(path),
        _ => FileError::io(path, &error),
    })
}

pub(crate) fn read(path: &Path, limit: Limit) -> Result<String, FileError> {
    whole(read_with_gaps(path, limit)?, path)
}

/// The same, for a file that grows. Part of it may be a [`GAP`].
pub(crate) fn read_with_gaps(path: &Path, limit: Limit) -> Result<String, FileError> {
    Ok(decode(&read_bytes(path, limit)?))
}

/// Fails if a file's text has a [`GAP`].
pub(crate) fn whole(text: String, path: &Path) -> Result<String, FileError> {
    match text.find(GAP) {
        None => Ok(text),
        Some(start) if text[start..].chars().all(|c| c == GAP) => Err(FileError::new(path, LOST_END)),
        Some(_) => Err(FileError::new(path, "this is not a text file: it has zero bytes; save it as UTF-8")),
    }
}

/// Decodes a text in any usual encoding, and turns every kind of line end into `\n`.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let guess = |_| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, false);
        detector.guess(None, Utf8Detection::Allow).decode(bytes).0
    };
    let text = str::from_utf8(bytes).map_or_else(guess, Cow::from);
    let text = text.trim_start_matches(BYTE_ORDER_MARK).trim_end_matches(DOS_END_OF_FILE);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() }
}

/// The text without control characters, which a terminal would obey and XML forbids.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let hidden = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{fffe}' | '\u{ffff}');
    if text.contains(hidden) { text.replace(hidden, "").into() } else { text.into() }
}

/// The start of a text, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(EXCERPT_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The candidate that a misspelt word most likely meant.
pub(crate) fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = excerpt(word).to_lowercase();
    let letters = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "");
    let likeness = |name: &str| {
        let name = name.to_lowercase();
        // `ak47` is more likely `cs-ak-47` than `akm`.
        let is_its_end = word.len() > 2 && letters(&name).ends_with(&letters(&word));
        strsim::jaro_winkler(&word, &name)
            + strsim::normalized_damerau_levenshtein(&word, &name)
            + 2.0 * f64::from(is_its_end)
    };
    candidates.into_iter().map(|name| (likeness(name), name)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}

/// The first of `wanted`, `wanted-2`, `wanted-3` and so on that is not taken.
pub(crate) fn first_free(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{wanted}-{number}"));
    std::iter::once(wanted.to_owned()).chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}

/// A name in lower case with hyphens. It is safe as a file name on every platform.
pub(crate) fn slug(name: &str) -> String {
    let lower: String = name.chars().take(SLUG_CHARS).collect::<String>().to_lowercase();
    // macOS writes an accent as a mark after its letter, which must not split the word.
    let in_word = |c: char| c.is_alphanumeric() || ('\u{300}'..='\u{36f}').contains(&c);
    let words: Vec<&str> = lower.split(|c| !in_word(c)).filter(|word| !word.is_empty()).collect();
    let slug = words.join("-");
    let windows_device = matches!(slug.as_bytes(), b"con" | b"prn" | b"aux" | b"nul")
        || matches!(slug.as_bytes(), [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']);
    match slug.as_str() {
        "" => "unnamed".to_owned(),
        _ if windows_device => format!("{slug}-1"),
        _ => slug,
    }
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// A folder's `.ron` files by name, without the hidden and backup files that editors leave.
pub(crate) fn ron_files(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let mut paths = files::list(folder).map_err(|error| FileError::io(folder, &error))?;
    let is_hidden = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().starts_with(['.', '~']);
    paths.retain(|path| !is_hidden(path) && has_extension(path, "ron") && files::is_file(path));
    paths.sort();
    Ok(paths)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn every_encoding_reads_alike() {
        assert_eq!(decode(b"\xef\xbb\xbf5\xc2\xb0\r\n"), "5°\n");
        assert_eq!(decode(b"5\xb0\r"), "5°\n");
        assert_eq!(decode(b"\xff\xfe5\0\xb0\0"), "5°");
        assert_eq!(decode(b"\xfe\xff\x005\0\xb0"), "5°");
    }

    #[test]
    fn a_table_in_a_code_page_reads_as_written() {
        for (encoding, names) in [
            (WINDOWS_1252, "Größe à côté,Rynnäkkökivääri"),
            (WINDOWS_1251, "Автомат Калашникова,Винторез"),
            (GBK, "突击步枪甲型,冲锋枪乙型,轻机枪丙型"),
            (BIG5, "突擊步槍甲型,衝鋒槍乙型,輕機槍丙型"),
            (SHIFT_JIS, "アサルトライフル,短機関銃"),
            (EUC_KR, "돌격 소총,기관단총,경기관총"),
        ] {
            let text = format!("name,rpm\n{},600\n", names.replace(',', ",600\n"));
            assert_eq!(decode(&encoding.encode(&text).0), text);
        }
    }

    #[test]
    fn a_lost_end_is_told_from_a_file_that_is_not_text() {
        let file = tempfile::NamedTempFile::new().unwrap();
        for (bytes, cause) in [(&b"name,rpm\nHer\0\0\0"[..], "power cut"), (b"PK\x03\x04\x14\0\x06", "not a text file")]
        {
            std::fs::write(file.path(), bytes).unwrap();
            assert!(read(file.path(), RON_LIMIT).unwrap_err().message.contains(cause), "{cause}");
        }
    }

    #[test]
    fn a_slug_never_leaves_its_folder() {
        assert_eq!(slug("PKP Pecheneg"), "pkp-pecheneg");
        assert_eq!(slug("../../etc/passwd"), "etc-passwd");
        assert_eq!(slug("Vz.68 Škorpion"), "vz-68-škorpion");
        assert_eq!(slug("Kra\u{301}nich"), "kra\u{301}nich");
        assert_eq!(slug(".."), "unnamed");
        assert_eq!(slug("NUL"), "nul-1");
    }

    #[test]
    fn control_characters_are_not_printed() {
        assert_eq!(printable("a\x1b[2J\nb"), "a[2Jb");
    }
}
