//! A column's heading: the names that it answers to, and the unit that it states.

use super::unit::{Dimension, Unit};

/// A unit at the end of a heading has at most this many words, as in `rounds per second`.
const MAX_SUFFIX_WORDS: usize = 3;
/// Between the keys that lead to a value in JSON: `stats.fireRate`.
pub(super) const PATH_MARK: char = '.';

/// `Yaw (°)` has the key `yaw` and the unit `°`. `fireRateMs` has the stem `firerate` and the suffix `ms`.
pub(crate) struct Heading {
    pub text: String,
    pub key: String,
    /// From brackets, or from a row of units.
    pub unit: String,
    /// The key without the suffix.
    stem: String,
    /// Last words that could be a unit. Only the column's meaning can tell: `speed_ms` is not in milliseconds.
    suffix: String,
    /// For a path in JSON or a header of several rows, the same without its first part.
    inner: Option<Box<Heading>>,
}

/// Letters and digits in lower case, so that `Rate of fire` and `rate_of_fire` are one name.
pub(crate) fn key(name: &str) -> String {
    name.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
}

/// In lower case, split at punctuation and where `camelCase` has a capital.
pub(crate) fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in name.replace('/', " per ").replace('%', " percent ").chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// The stem and the suffix of a name.
fn split_suffix(name: &str) -> (String, String) {
    let words = words(name);
    // `Recoil X` names an axis, and `Magazine rounds` needs no conversion.
    let is_unit = |text: &str| text != "x" && Unit::named(text).is_some_and(|unit| unit.dimension != Dimension::Count);
    let mut starts = words.len().saturating_sub(MAX_SUFFIX_WORDS)..words.len();
    let (stem, suffix) = words.split_at(starts.find(|&at| is_unit(&words[at..].join(" "))).unwrap_or(words.len()));
    let stem = stem.strip_suffix(&["in".to_owned()]).unwrap_or(stem);
    (stem.concat(), suffix.join(" "))
}

impl Heading {
    pub(super) fn new(text: &str) -> Self {
        let (name, unit) = text.split_once(['(', '[', ',']).unwrap_or((text, ""));
        let unit = unit.trim().trim_end_matches([')', ']']).trim().to_lowercase();
        let unit = unit.strip_prefix("in ").unwrap_or(&unit);
        // The suffix `_ms` is milliseconds only after a time: in `speed_ms` it is metres a second.
        let is_time = ["time", "reload", "delay", "reset", "rise"].iter().any(|word| key(name).contains(word));
        let in_milliseconds = is_time && (name.trim().to_lowercase().ends_with("_ms") || key(name) == "timems");
        let unit = if in_milliseconds { "ms" } else { unit };
        let (stem, suffix) = split_suffix(name);
        Self { text: text.trim().to_owned(), key: key(name), unit: unit.to_owned(), stem, suffix, inner: None }
    }

    pub(super) fn of_path(path: &str) -> Self {
        let inner = path.split_once(PATH_MARK).map(|(_, rest)| Box::new(Self::of_path(rest)));
        Self { inner, ..Self::new(path) }
    }

    /// From the rows of a header, top first: `Damage, Max`.
    pub(super) fn stacked(parts: &[&str]) -> Self {
        let inner = parts.get(1..).filter(|rest| !rest.is_empty()).map(|rest| Box::new(Self::stacked(rest)));
        // A group may state the unit for all below it.
        let unit =
            parts.iter().rev().map(|part| Self::new(part).unit).find(|unit| !unit.is_empty()).unwrap_or_default();
        let names: Vec<&str> = parts.iter().filter_map(|part| part.split(['(', '[']).next()).collect();
        Self { text: parts.join(", "), unit, inner, ..Self::new(&names.join(" ")) }
    }

    /// The name alone, the whole text, and the name with its unit as a suffix.
    fn own_keys(&self) -> [String; 3] {
        let unit = if self.text.contains('°') { "deg".into() } else { key(&self.unit.replace('%', "pct")) };
        [self.key.clone(), key(&self.text), format!("{}{unit}", self.key)]
    }

    /// Whether this is the column `name`, its unit written as a suffix or in brackets.
    pub fn is(&self, name: &str) -> bool {
        let name = key(name);
        !name.is_empty() && self.own_keys().contains(&name)
    }

    /// Every key that it could go by, each with how many keys of a JSON path were dropped to get it. A suffix is
    /// dropped only if the column could be in that unit, so that `Damage per second` is not taken for `Damage`.
    pub fn loose_keys(&self, could_be_in: &impl Fn(Unit) -> bool) -> Vec<(usize, String)> {
        let stem = Unit::named(&self.suffix).filter(|unit| could_be_in(*unit)).map(|_| self.stem.clone());
        let own = self.own_keys().into_iter().chain(stem).filter(|key| !key.is_empty()).map(|key| (0, key));
        // `damage.value` is the damage.
        let holder =
            self.key.strip_suffix("value").filter(|_| self.inner.as_ref().is_some_and(|inner| inner.key == "value"));
        let own = own.chain(holder.map(|key| (0, key.to_owned())));
        let inner = self.inner.iter().flat_map(|inner| inner.loose_keys(could_be_in));
        own.chain(inner.map(|(depth, key)| (depth + 1, key))).collect()
    }

    /// The unit in its brackets, or else at its end.
    pub fn stated_unit(&self) -> Option<&str> {
        let degrees = if self.text.contains('°') { "°" } else { "" };
        [&self.unit, &self.suffix, degrees].into_iter().find(|name| Unit::named(name).is_some())
    }

    /// Whether the whole name is a unit, as `RPS` and `Shots per second` are.
    pub fn is_only_a_unit(&self) -> bool {
        self.stem.is_empty() && !self.suffix.is_empty()
    }

    /// Whether a cell that ends in this word only repeats the heading.
    pub(super) fn has_unit(&self, word: &str) -> bool {
        word == self.unit || self.text.ends_with(&format!("_{}", word.replace('/', "_")))
    }

    /// The JSON path up to its last key, and that key.
    pub fn parent_and_leaf(&self) -> Option<(&str, &str)> {
        self.inner.as_ref().and(self.text.rsplit_once(PATH_MARK))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_unit_is_found_wherever_a_heading_puts_it() {
        for (text, unit) in [
            ("Rate of fire (rounds/sec)", Some("rounds/sec")),
            ("Reload [in seconds]", Some("seconds")),
            ("fireRateMs", Some("ms")),
            ("Shots/sec", Some("shots per sec")),
            ("Fire rate %", Some("percent")),
            ("x_cm", Some("cm")),
            ("Recoil X", None),
            ("ADSStandBaseMin", None),
            ("Reload (empty)", None),
        ] {
            assert_eq!(Heading::new(text).stated_unit(), unit, "{text}");
        }
    }
}
