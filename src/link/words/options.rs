//! The `key=value` pairs of a link, each taken out by whoever knows its meaning.

use std::str::FromStr;

use crate::{
    link::LinkError,
    store::{Bounded, text::excerpt},
};

/// A flag has an empty value.
#[derive(Default)]
pub(super) struct Options<'a>(pub Vec<(&'a str, &'a str)>);

pub(super) fn wrong_value(key: &str, value: &str, allowed: &str) -> LinkError {
    let found = if value.is_empty() { "empty".to_owned() } else { format!("`{}`", excerpt(value)) };
    LinkError::Invalid(format!("`{key}` must be {allowed}, not {found}"))
}

pub(super) fn choose<T: Copy>(key: &str, value: &str, all: &[T], id: fn(T) -> &'static str) -> Result<T, LinkError> {
    all.iter().copied().find(|&choice| id(choice) == value).ok_or_else(|| {
        let ids: Vec<&str> = all.iter().map(|&choice| id(choice)).collect();
        wrong_value(key, value, &format!("one of {}", ids.join(", ")))
    })
}

impl<'a> Options<'a> {
    pub fn text(&mut self, key: &str) -> Result<Option<&'a str>, LinkError> {
        let found: Vec<_> = self.0.extract_if(.., |(found, _)| *found == key).collect();
        match found[..] {
            [] => Ok(None),
            [(_, value)] => Ok(Some(value)),
            _ => Err(LinkError::Invalid(format!("`{key}` is given more than once"))),
        }
    }

    pub fn flag(&mut self, key: &str) -> Result<bool, LinkError> {
        match self.text(key)? {
            None => Ok(false),
            Some("") => Ok(true),
            Some(value) => Err(wrong_value(key, value, "without a value")),
        }
    }

    /// `allowed` says what would be right, for the error.
    pub fn parsed<T: FromStr>(&mut self, key: &str, allowed: &str) -> Result<Option<T>, LinkError> {
        self.text(key)?.map(|value| value.parse().map_err(|_| wrong_value(key, value, allowed))).transpose()
    }

    pub fn number<T: Bounded + FromStr>(&mut self, key: &str) -> Result<Option<T>, LinkError> {
        self.parsed(key, &T::limits())
    }

    pub fn numbers<T: Bounded + FromStr>(&mut self, key: &str) -> Result<Option<Vec<T>>, LinkError> {
        let number = |value: &str| value.parse().map_err(|_| wrong_value(key, value, &T::limits()));
        self.text(key)?.map(|list| list.split('+').map(number).collect()).transpose()
    }

    pub fn choice<T: Copy>(&mut self, key: &str, all: &[T], id: fn(T) -> &'static str) -> Result<Option<T>, LinkError> {
        self.text(key)?.map(|value| choose(key, value, all, id)).transpose()
    }

    pub fn choices<T: Copy>(&mut self, key: &str, all: &[T], id: fn(T) -> &'static str) -> Result<Vec<T>, LinkError> {
        self.list(key)?.into_iter().map(|value| choose(key, value, all, id)).collect()
    }

    /// It is empty if the key is not given.
    pub fn list(&mut self, key: &str) -> Result<Vec<&'a str>, LinkError> {
        Ok(self.text(key)?.into_iter().flat_map(|list| list.split(['+', ','])).collect())
    }

    /// Refuses an option that nobody has taken. `kind` is what the error calls it.
    pub fn finish(self, kind: &'static str) -> Result<(), LinkError> {
        match self.0.first() {
            Some((key, _)) => Err(LinkError::unknown(kind, key)),
            None => Ok(()),
        }
    }
}
