//! What is printed on the user's keys.
//!
//! A key is bound by its place, so that the four that walk stay together on every keyboard. The system names a key's
//! sign only when it is pressed, so the signs are learnt as the user types.

use std::collections::BTreeMap;

use bevy::{prelude::KeyCode, reflect::enums::Enum};
use serde::{Deserialize, Serialize};

use super::Button;

type Layout = &'static [(KeyCode, char)];

const US_SIGNS: Layout = {
    use KeyCode::*;
    &[
        (Backquote, '`'),
        (Minus, '-'),
        (Equal, '='),
        (BracketLeft, '['),
        (BracketRight, ']'),
        (Backslash, '\\'),
        (Semicolon, ';'),
        (Quote, '\''),
        (Comma, ','),
        (Period, '.'),
        (Slash, '/'),
    ]
};

/// Where AZERTY and QWERTZ differ from a US keyboard. One moved letter is enough to tell them.
const KNOWN_LAYOUTS: [Layout; 2] = {
    use KeyCode::*;
    [
        &[
            (KeyQ, 'A'),
            (KeyW, 'Z'),
            (KeyA, 'Q'),
            (KeyZ, 'W'),
            (KeyM, ','),
            (Semicolon, 'M'),
            (BracketLeft, '^'),
            (BracketRight, '$'),
            (Slash, '!'),
        ],
        &[(KeyY, 'Z'), (KeyZ, 'Y'), (BracketLeft, 'Ü'), (BracketRight, '+'), (Slash, '-')],
    ]
};

/// A keyboard for a later script, such as Cyrillic, has the US letters printed on it as well.
const LAST_LATIN_LETTER: char = '\u{24f}';

/// The signs that differ from a US keyboard's, by the name of the key.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Keyboard(BTreeMap<String, String>);

fn us_letter(key: KeyCode) -> Option<char> {
    key.variant_name().strip_prefix("Key")?.parse().ok()
}

fn us_sign(key: KeyCode) -> Option<char> {
    us_letter(key).or_else(|| US_SIGNS.iter().find(|(other, _)| *other == key).map(|(_, sign)| *sign))
}

impl Keyboard {
    /// As it is printed: `R`, `[`, `Space`, `left button`.
    pub fn label(&self, button: &Button) -> String {
        match button {
            Button::Key(key) => match self.sign(*key) {
                Some(sign) => sign.into(),
                None => key.variant_name().trim_start_matches("Digit").into(),
            },
            Button::Mouse(button) => format!("{} button", button.variant_name().to_lowercase()),
            Button::Numbered(name) => name.clone(),
        }
    }

    fn sign(&self, key: KeyCode) -> Option<char> {
        self.0.get(key.variant_name()).and_then(|sign| sign.parse().ok()).or_else(|| us_sign(key))
    }

    /// The keyboard on which this key types this sign with no Shift or Alt, if that is news.
    pub fn having_typed(&self, key: KeyCode, typed: char) -> Option<Self> {
        // The capital of ß is two letters.
        let sign = typed.to_uppercase().to_string().parse().unwrap_or(typed);
        if sign > LAST_LATIN_LETTER || sign == self.sign(key)? {
            return None;
        }
        let is_letter = us_letter(key).is_some();
        if is_letter && us_sign(key) == Some(sign) {
            return Some(Self::default());
        }
        // Punctuation tells no layout, as many share it.
        if let Some(layout) = KNOWN_LAYOUTS.into_iter().find(|layout| is_letter && layout.contains(&(key, sign))) {
            return Some(Self(
                layout.iter().map(|(key, sign)| (key.variant_name().into(), sign.to_string())).collect(),
            ));
        }
        let mut signs = self.0.clone();
        signs.insert(key.variant_name().into(), sign.into());
        Some(Self(signs))
    }
}

#[cfg(test)]
mod tests {
    use KeyCode::*;

    use super::*;

    fn labels_after(typed: &[(KeyCode, char)]) -> String {
        let learn = |keyboard: Keyboard, &(key, sign)| keyboard.having_typed(key, sign).unwrap_or(keyboard);
        let keyboard = typed.iter().fold(Keyboard::default(), learn);
        [KeyW, KeyA, KeyS, KeyD, KeyZ, BracketLeft, Digit1].map(|key| keyboard.label(&key.into())).concat()
    }

    #[test]
    fn keys_are_labelled_as_they_are_printed() {
        assert_eq!(labels_after(&[]), "WASDZ[1");
        assert_eq!(labels_after(&[(KeyW, 'z'), (Digit1, '&')]), "ZQSDW^1", "French");
        assert_eq!(labels_after(&[(KeyZ, 'y')]), "WASDYÜ1", "German");
        assert_eq!(labels_after(&[(KeyZ, 'y'), (BracketLeft, 'è')]), "WASDYÈ1", "Swiss");
        assert_eq!(labels_after(&[(Slash, '-'), (BracketLeft, 'å')]), "WASDZÅ1", "Swedish");
        assert_eq!(labels_after(&[(KeyS, 'r'), (KeyD, 's')]), "WARSZ[1", "Colemak");
        assert_eq!(labels_after(&[(KeyW, 'ц')]), "WASDZ[1", "Russian");
        assert_eq!(labels_after(&[(KeyW, 'z'), (KeyA, 'a')]), "WASDZ[1", "French, and then a US keyboard again");
    }
}
