//! Files in general: encodings, size limits, versioned RON, and atomic writes.

pub(crate) mod backup;
mod error;
pub(crate) mod file_name;
pub(crate) mod folders;
mod lexer;
pub(crate) mod lines;
mod number;
pub(crate) mod numeral;
pub(crate) mod ron;
pub(crate) mod text;
mod tidy;
mod user_files;
pub(crate) mod write;

pub(crate) use error::{Cause, FileError};
pub(crate) use number::{Bounded, Check, Format, OptionalNumber, Span, bounded, checked, quoted};
pub(crate) use user_files::{UserFile, UserFiles};
