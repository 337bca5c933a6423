//! What an import asks where it cannot know, with the answers that settle it.

use std::fmt;

use super::{choices::Choices, fields::Field, notes, quantity::as_typed};
use crate::store::FileError;

/// With no answers, it is a fault that only a change to the table can mend.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Question {
    pub cause: Box<FileError>,
    pub answers: Vec<Answer>,
}

/// A column, by its place from 0 and its heading.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Labelled {
    pub column: usize,
    pub label: String,
    /// No other column has its heading.
    pub is_unique: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Answer {
    Column(&'static Field, Labelled),
    /// A column that the user has to name.
    AnyColumn(&'static Field),
    NoColumn(&'static Field),
    /// The unit of this column, and what that is in words.
    Unit(&'static Field, usize, String, String),
    /// A value, and what that is in words.
    Value(&'static Field, &'static str, &'static str),
    /// A value that the user has to type.
    AnyValue(&'static Field),
}

impl From<FileError> for Question {
    fn from(cause: FileError) -> Self {
        Self::new(cause, Vec::new())
    }
}

impl Question {
    pub(super) fn new(cause: FileError, answers: Vec<Answer>) -> Self {
        Self { cause: Box::new(cause), answers }
    }

    /// For the command line, where each answer is an option.
    pub fn into_error(self) -> FileError {
        let options: Vec<String> = self.answers.iter().map(Answer::to_string).collect();
        match options[..] {
            [] => *self.cause,
            _ => FileError {
                message: format!("{}; choose with {}", self.cause.message, options.join(" or ")),
                ..*self.cause
            },
        }
    }

    /// For a window, where each answer is a button.
    pub fn in_words(&self) -> String {
        notes::in_words(&self.cause)
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Column(field, Labelled { column, label, is_unique }) => {
                // A heading that a shell would take apart goes by its number.
                let is_one_word = label.starts_with(char::is_alphabetic)
                    && label.chars().all(|c| c.is_alphanumeric() || "_.".contains(c));
                write!(
                    f,
                    "--map {}={}",
                    field.id,
                    if is_one_word && *is_unique { label.clone() } else { (column + 1).to_string() }
                )
            }
            Self::AnyColumn(field) => write!(f, "--map {}=COLUMN", field.id),
            Self::NoColumn(field) => write!(f, "--map {}= (none)", field.id),
            Self::Unit(field, _, unit, _) => write!(f, "--unit {}={}", field.id, as_typed(unit)),
            Self::Value(field, value, _) => write!(f, "--set {}={value}", field.id),
            Self::AnyValue(field) => write!(f, "--set {}=VALUE", field.id),
        }
    }
}

impl Answer {
    /// Its button. `None` for one that needs more than a click.
    pub fn label(&self) -> Option<String> {
        match self {
            Self::Column(field, column) => Some(format!("{} is the {}", column.label, field.meaning)),
            Self::NoColumn(field) => Some(format!("No {}", field.meaning)),
            Self::Unit(.., words) => Some(words.clone()),
            Self::Value(.., words) => Some((*words).into()),
            Self::AnyColumn(_) | Self::AnyValue(_) => None,
        }
    }

    pub fn give(&self, choices: &mut Choices) {
        match self {
            Self::Column(field, column) => choices.assign(column.column, Some(field)),
            Self::NoColumn(field) => choices.leave_out(field),
            Self::Unit(field, column, unit, _) => choices.set_unit(*column, field, unit),
            Self::Value(field, value, _) => choices.supply(field, Some((*value).into())),
            Self::AnyColumn(_) | Self::AnyValue(_) => {}
        }
    }
}
