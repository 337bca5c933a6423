//! The packed form: `v1=`, then words and payload as zlib in base64url, then `z`.
//!
//! Unpacked, it is one line of RON. For a spray, the bytes of its frames follow that line.

use std::path::Path;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use miniz_oxide::{
    deflate::compress_to_vec_zlib,
    inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit},
};
use serde::{Deserialize, Serialize};

use super::{
    LinkError,
    error::at_most,
    payload::{MAX_FILES, Payload, check_id},
    spray::PackedSpray,
};
use crate::{
    lesson::Lesson,
    store::{FileError, ron, text::RON_LIMIT},
    weapon::Item,
};

const VERSION: u32 = 1;
/// Base64url may end in `-` or `_`, which chat programs take for punctuation and leave out of a link.
const LAST_LETTER: char = 'z';
const BEST_COMPRESSION: u8 = 10;
const MAX_UNPACKED_BYTES: usize = RON_LIMIT.bytes as usize;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct FirstLine {
    words: String,
    files: Vec<Item>,
    /// With its id, which a lesson's own text does not have.
    lesson: Option<(String, Lesson)>,
    spray: Option<PackedSpray>,
}

/// The version, and what follows it.
fn split_version(fragment: &str) -> Option<(u32, &str)> {
    let (head, rest) = fragment.split_once('=').unwrap_or((fragment, ""));
    Some((head.strip_prefix(['v', 'V'])?.parse().ok()?, rest))
}

pub(super) fn is_packed(fragment: &str) -> bool {
    split_version(fragment).is_some()
}

fn too_large() -> LinkError {
    LinkError::TooLarge(format!("{} when unpacked", RON_LIMIT.label))
}

pub(super) fn pack(words: String, payload: Payload) -> Result<String, LinkError> {
    let (spray, frame_bytes) = payload.recording.as_ref().map(PackedSpray::pack).unzip();
    let lesson = payload.lesson.map(|lesson| (lesson.id.clone(), lesson));
    let mut bytes = ron::to_line(&FirstLine { words, files: payload.files, lesson, spray }).into_bytes();
    bytes.extend(frame_bytes.unwrap_or_default());
    if bytes.len() > MAX_UNPACKED_BYTES {
        return Err(too_large());
    }
    Ok(compress(&bytes))
}

pub(super) fn compress(bytes: &[u8]) -> String {
    format!("v{VERSION}={}{LAST_LETTER}", URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(bytes, BEST_COMPRESSION)))
}

pub(super) fn decompress(fragment: &str) -> Result<Vec<u8>, LinkError> {
    let base64 = match split_version(fragment) {
        Some((VERSION, rest)) => rest.strip_suffix(LAST_LETTER).ok_or(LinkError::Damaged)?,
        Some((version, _)) if version > VERSION => return Err(LinkError::Newer(version)),
        _ => return Err(LinkError::Damaged),
    };
    let compressed = URL_SAFE_NO_PAD.decode(base64).map_err(|_| LinkError::Damaged)?;
    decompress_to_vec_zlib_with_limit(&compressed, MAX_UNPACKED_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => too_large(),
        _ => LinkError::Damaged,
    })
}

pub(super) fn unpack(fragment: &str) -> Result<(String, Payload), LinkError> {
    let bytes = decompress(fragment)?;
    let line_end = bytes.iter().position(|byte| *byte == b'\n').ok_or(LinkError::Damaged)?;
    let (line, frame_bytes) = (&bytes[..line_end], &bytes[line_end + 1..]);
    let line = str::from_utf8(line).map_err(|_| LinkError::Damaged)?;
    let line: FirstLine = ron::parse(line, Path::new("link")).map_err(invalid)?;

    at_most(MAX_FILES, "weapons and attachments", line.files.len())?;
    for file in &line.files {
        check_id(file.id())?;
    }
    let payload = Payload {
        files: line.files,
        lesson: line.lesson.map(|(id, lesson)| lesson.with_id(id)),
        recording: line.spray.map(|spray| spray.unpack(frame_bytes)).transpose()?,
    };
    Ok((line.words, payload))
}

/// Leaves out the line and the column, which nobody can look up in a link.
fn invalid(error: FileError) -> LinkError {
    LinkError::Invalid(match error.field {
        Some(field) => format!("`{field}` cannot be read: {}", error.message),
        None => error.message,
    })
}
