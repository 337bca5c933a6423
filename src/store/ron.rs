//! Versioned RON, with errors that name the line, the field and what would be right.

use std::path::Path;

use ron::{Error, Options, extensions::Extensions};
use serde::{Serialize, de::DeserializeOwned};
use serde_path_to_error::Segment;

use super::{
    FileError, Format, lexer,
    text::{self, RON_LIMIT, excerpt, nearest},
    tidy,
};

/// A block that would be wider than this is written one field a line.
const LINE_WIDTH: usize = 100;
/// The parser's own messages quote the file, so they are cut off at this length.
const MAX_MESSAGE_CHARS: usize = 160;
const CURLY_QUOTES: [char; 5] = ['“', '”', '„', '‘', '’'];

fn options() -> Options {
    Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

pub(crate) fn read<T: DeserializeOwned>(path: &Path) -> Result<T, FileError> {
    parse(&text::read(path, RON_LIMIT)?, path)
}

pub(crate) fn parse<T: DeserializeOwned>(text: &str, file: &Path) -> Result<T, FileError> {
    if lexer::tokens(text).next().is_none() {
        return Err(FileError::new(file, "the file is empty"));
    }
    let text = &plain_spaces(text);
    let (error, field) = match ron::Deserializer::from_str_with_options(text, &options()) {
        Err(error) => (error, String::new()),
        Ok(mut reader) => match serde_path_to_error::deserialize(&mut reader) {
            Ok(value) => match reader.end() {
                Ok(()) => return Ok(value),
                Err(error) => (reader.span_error(error), String::new()),
            },
            Err(error) => {
                let field = field_name(error.path());
                (reader.span_error(error.into_inner()), field)
            }
        },
    };
    Err(newer_format(text, file).unwrap_or_else(|| describe(&error, field, text, file)))
}

/// Whether the outermost block has this field. It works on a broken file too.
pub(crate) fn has_field(text: &str, name: &str) -> bool {
    lexer::outer_field(text, name).is_some()
}

/// The line on which a field of this name stands for the `nth` time, from 0.
pub(crate) fn line_of_field(text: &str, name: &str, nth: usize) -> Option<usize> {
    let pairs = lexer::tokens(text).zip(lexer::tokens(text).skip(1));
    let ((offset, _), _) = pairs.filter(|((_, first), (_, second))| (*first, *second) == (name, ":")).nth(nth)?;
    Some(1 + text[..offset].matches('\n').count())
}

/// A whole file, laid out for people to edit.
pub(crate) fn to_text<T: Serialize>(value: &T) -> String {
    tidy::layout(&compact(value), LINE_WIDTH)
}

/// One line with its line end.
pub(crate) fn to_line<T: Serialize>(value: &T) -> String {
    tidy::layout(&compact(value), usize::MAX)
}

fn compact<T: Serialize>(value: &T) -> String {
    options().to_string(value).expect("stored types are plain data, which RON can always write")
}

/// Text pasted from a web page is indented with no-break spaces, which `ron` does not skip.
fn plain_spaces(text: &str) -> String {
    let plain = |gap: &str| gap.replace(|c: char| c.is_whitespace() && !c.is_ascii(), " ");
    let mut out = String::with_capacity(text.len());
    let mut end = 0;
    for (start, token) in lexer::tokens(text) {
        out += &plain(&text[end..start]);
        out += token;
        end = start + token.len();
    }
    // `ron` also refuses a comment on a last line that has no line end.
    out + &plain(&text[end..]) + "\n"
}

/// A file of a newer format may fail in any way, so its format number is reported in place of any other error.
fn newer_format(text: &str, file: &Path) -> Option<FileError> {
    let (offset, token) = lexer::outer_field(text, "format")?;
    let message = Format::try_from(Some(token.parse().ok()?)).err()?;
    Some(at_offset(FileError::new(file, message).in_field("format"), text, offset))
}

fn field_name(path: &serde_path_to_error::Path) -> String {
    let mut name = String::new();
    for segment in path {
        match segment {
            Segment::Seq { index } => name += &format!("[{}]", index + 1),
            Segment::Map { key } => name += &format!(".{}", excerpt(key)),
            Segment::Enum { .. } | Segment::Unknown => {}
        }
    }
    name.trim_start_matches('.').to_owned()
}

fn at_offset(error: FileError, text: &str, offset: usize) -> FileError {
    let before = &text[..offset];
    let column = before.rsplit('\n').next().map_or(0, |line| line.chars().count()) + 1;
    FileError { line: Some(before.matches('\n').count() + 1), column: Some(column), ..error }
}

fn offset_of(text: &str, position: ron::error::Position) -> usize {
    let line_start: usize = text.split_inclusive('\n').take(position.line.saturating_sub(1)).map(str::len).sum();
    let column = text[line_start..].char_indices().nth(position.col.saturating_sub(1));
    column.map_or(text.len(), |(index, _)| line_start + index)
}

fn describe(error: &ron::error::SpannedError, mut field: String, text: &str, file: &Path) -> FileError {
    let start = offset_of(text, error.span.start);
    let end = offset_of(text, error.span.end);
    let (offset, message) = match find_typing_mistake(text, end).filter(|_| !has_valid_syntax(&error.code)) {
        Some((offset, owner, message)) => {
            if !owner.is_empty() && !field.contains(owner) {
                field = format!("{field}.{owner}").trim_start_matches('.').to_owned();
            }
            (offset, message)
        }
        None => {
            // A span can begin at the end of the line before the fault.
            let span = text.get(start..end).unwrap_or_default();
            (start + span.len() - span.trim_start().len(), explain(&error.code, text[end..].trim().is_empty()))
        }
    };
    let field = Some(field).filter(|field| !field.is_empty());
    at_offset(FileError { field, ..FileError::new(file, message) }, text, offset.min(text.trim_end().len()))
}

/// Whether the parser could read the text, and objects only to what it says.
fn has_valid_syntax(code: &Error) -> bool {
    matches!(code, Error::Message(_) | Error::NoSuchStructField { .. } | Error::DuplicateStructField { .. })
}

/// Finds a decimal comma, a curly quote or a typographic minus where the parser stopped, and the field that has it.
fn find_typing_mistake(text: &str, stopped_at: usize) -> Option<(usize, &str, String)> {
    let line_start = text[..stopped_at].rfind('\n').map_or(0, |index| index + 1);
    let line_end = text[stopped_at..].find('\n').map_or(text.len(), |index| stopped_at + index);
    let tokens: Vec<(usize, &str)> = lexer::tokens(&text[line_start..line_end]).collect();
    let digits = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    let mut owner = "";
    for (index, &(offset, token)) in tokens.iter().enumerate() {
        let offset = line_start + offset;
        let message = match tokens[index + 1..] {
            [(_, ":"), ..] => {
                owner = token;
                continue;
            }
            [(comma, ","), (after, fraction), ..]
                if digits(token.trim_start_matches('-'))
                    && digits(fraction)
                    && after == comma + 1
                    && (offset..=line_start + after + fraction.len() + 1).contains(&stopped_at) =>
            {
                let whole = excerpt(token);
                let fraction = excerpt(fraction);
                format!("`{whole},{fraction}` has a decimal comma; write {whole}.{fraction}")
            }
            _ if token.contains(CURLY_QUOTES) && (!token.starts_with('"') || !token.ends_with('"')) => {
                "curly quotes are not read; write straight ones, as in \"text\"".to_owned()
            }
            _ if token.starts_with(['−', '–']) => "this is a typographic minus; write a plain `-`".to_owned(),
            _ if token.ends_with(['°', '%']) => format!("write `{}` without its unit", excerpt(token)),
            _ => continue,
        };
        return Some((offset, owner, message));
    }
    None
}

fn explain(code: &Error, at_end: bool) -> String {
    let suggest = |kind: &str, found: &str, expected: &[&'static str]| match nearest(found, expected.iter().copied()) {
        Some(name) => format!("unknown {kind} `{}`; did you mean `{name}`?", excerpt(found)),
        None => format!("unknown {kind} `{}`", excerpt(found)),
    };
    match code {
        Error::Message(message) => message.clone(),
        Error::NoSuchStructField { expected, found, .. } => suggest("field", found, expected),
        Error::NoSuchEnumVariant { expected, found, .. } => {
            format!("{} The choices are {}", suggest("choice", found, expected), expected.join(", "))
        }
        Error::MissingStructField { field, .. } => format!("the field `{field}` is missing"),
        Error::DuplicateStructField { field, .. } => format!("the field `{field}` is repeated; keep one"),
        Error::TrailingCharacters => "there is text after the last `)`".into(),
        Error::ExpectedStringEnd => "a quote is never closed".into(),
        _ if at_end => "the file ends too early; a `)` or `]` is missing".into(),
        Error::ExpectedFloat | Error::ExpectedInteger => "expected a number, such as 0.5".into(),
        Error::ExpectedString => "expected text in straight double quotes".into(),
        Error::ExpectedComma => "expected a comma between this and the value before it".into(),
        Error::ExpectedMapColon => "expected a colon after the field's name".into(),
        Error::ExpectedIdentifier => "expected a name, without quotes".into(),
        Error::ExpectedArray => "expected a list in square brackets".into(),
        Error::ExpectedStructLike | Error::ExpectedNamedStructLike(_) => "expected a block in round brackets".into(),
        other => other.to_string().chars().take(MAX_MESSAGE_CHARS).collect(),
    }
}
