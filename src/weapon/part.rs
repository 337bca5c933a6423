//! What kind of part an attachment is, and what that does to a shot's flash and sound. None of it moves a bullet.

use serde::{Deserialize, Serialize};

use super::{AttachmentFile, Class, Loadout, Sight, units::SoundRatio};
use crate::store::{Bounded, OptionalNumber};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PartKind {
    Sight(Sight),
    Muzzle(Muzzle),
    LongBarrel,
    HeavyBarrel,
    ShortBarrel,
    VerticalGrip,
    AngledGrip,
    Bipod,
    HeavyStock,
    LightStock,
    Drum,
    Magazine,
    Bolt,
    Ammunition,
    Other,
}

/// What the gas leaves through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Muzzle {
    /// The weapon's own, or a part that only guides the shot, such as a choke.
    Plain,
    Brake,
    Compensator,
    Suppressor,
}

fn has_any(text: &str, words: &[&str]) -> bool {
    let text = text.to_lowercase();
    words.iter().any(|word| text.contains(word))
}

const SUPPRESSED: [&str; 2] = ["suppress", "silenc"];

impl AttachmentFile {
    /// Slots are free text, so the kind is judged by the words in the slot and in the name.
    pub fn kind(&self) -> PartKind {
        let named = |words: &[&str]| has_any(&self.name, words);
        let in_slot = |words: &[&str]| has_any(&self.slot, words);
        match self.sight() {
            Some(sight) => PartKind::Sight(sight),
            None if named(&SUPPRESSED) => PartKind::Muzzle(Muzzle::Suppressor),
            None if named(&["brake"]) => PartKind::Muzzle(Muzzle::Brake),
            None if named(&["compensat"]) => PartKind::Muzzle(Muzzle::Compensator),
            None if in_slot(&["muzzle", "choke"]) => PartKind::Muzzle(Muzzle::Plain),
            None if named(&["bipod"]) => PartKind::Bipod,
            None if in_slot(&["rear", "pistol"]) => PartKind::Other,
            None if in_slot(&["grip", "under"]) && named(&["angle", "stop"]) => PartKind::AngledGrip,
            None if in_slot(&["grip", "under"]) => PartKind::VerticalGrip,
            None if in_slot(&["barrel"]) && named(&["short", "cqb", "snub", "sawn"]) => PartKind::ShortBarrel,
            None if in_slot(&["barrel"]) && named(&["heavy", "bull", "match"]) => PartKind::HeavyBarrel,
            None if in_slot(&["barrel"]) => PartKind::LongBarrel,
            None if in_slot(&["stock"]) && named(&["skeleton", "light", "fold", "wire"]) => PartKind::LightStock,
            None if in_slot(&["stock"]) => PartKind::HeavyStock,
            None if in_slot(&["mag"]) && named(&["drum"]) => PartKind::Drum,
            None if in_slot(&["mag"]) => PartKind::Magazine,
            None if in_slot(&["bolt"]) => PartKind::Bolt,
            None if in_slot(&["ammo", "ammunition", "round"]) => PartKind::Ammunition,
            None => PartKind::Other,
        }
    }

    /// Each ratio that the file states, and the others by its kind.
    fn tone(&self) -> Tone {
        let (stated, usual) = (self.sound.unwrap_or_default(), Tone::of(self.kind()));
        Tone {
            pitch: stated.pitch.number_or(usual.pitch),
            volume: stated.volume.number_or(usual.volume),
            crack: stated.crack.number_or(usual.crack),
            tail: stated.tail.number_or(usual.tail),
        }
    }
}

/// An attachment's `sound` block. Its fields are those of a [`Tone`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Sound", deny_unknown_fields)]
pub(crate) struct ToneFile {
    pub pitch: Option<SoundRatio>,
    pub volume: Option<SoundRatio>,
    pub crack: Option<SoundRatio>,
    pub tail: Option<SoundRatio>,
}

/// How a shot sounds, as ratios to the usual shot of its class.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tone {
    pub pitch: f64,
    pub volume: f64,
    /// How high the crack is. Below 1 the shot is duller.
    pub crack: f64,
    /// How long the echo lasts.
    pub tail: f64,
}

impl Tone {
    const USUAL: Self = Self { pitch: 1.0, volume: 1.0, crack: 1.0, tail: 1.0 };

    fn of(kind: PartKind) -> Self {
        let (pitch, volume, crack, tail) = match kind {
            PartKind::Muzzle(Muzzle::Suppressor) => (1.0, 0.5, 0.37, 0.33),
            PartKind::Muzzle(Muzzle::Brake) => (1.0, 1.3, 1.3, 1.4),
            PartKind::Muzzle(Muzzle::Compensator) => (1.0, 1.1, 1.2, 1.0),
            PartKind::LongBarrel => (0.92, 0.9, 0.85, 1.0),
            PartKind::HeavyBarrel => (0.85, 1.0, 0.9, 1.1),
            PartKind::ShortBarrel => (1.12, 1.2, 1.2, 1.15),
            _ => return Self::USUAL,
        };
        Self { pitch, volume, crack, tail }
    }

    /// Each ratio stays within what one file could state.
    fn times(self, other: Self) -> Self {
        let product = |a: f64, b: f64| SoundRatio::clamped(a * b).0;
        Self {
            pitch: product(self.pitch, other.pitch),
            volume: product(self.volume, other.volume),
            crack: product(self.crack, other.crack),
            tail: product(self.tail, other.tail),
        }
    }
}

/// All that a shot's sound depends on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Voice {
    pub class: Class,
    pub tone: Tone,
}

impl Loadout {
    pub fn part_kinds(&self) -> impl Iterator<Item = PartKind> {
        self.build.attachments.iter().map(|fitted| fitted.file.kind())
    }

    /// The weapon's own name says so, and no other muzzle has taken its place.
    pub fn has_own_suppressor(&self) -> bool {
        has_any(&self.build.weapon.file.name, &SUPPRESSED) && self.fitted_muzzle().is_none()
    }

    fn fitted_muzzle(&self) -> Option<Muzzle> {
        self.part_kinds().find_map(|kind| if let PartKind::Muzzle(muzzle) = kind { Some(muzzle) } else { None })
    }

    pub fn muzzle(&self) -> Muzzle {
        self.fitted_muzzle().unwrap_or(if self.has_own_suppressor() { Muzzle::Suppressor } else { Muzzle::Plain })
    }

    pub fn voice(&self) -> Voice {
        let built_in =
            if self.has_own_suppressor() { Tone::of(PartKind::Muzzle(Muzzle::Suppressor)) } else { Tone::USUAL };
        let stated = self.build.weapon.file.sound.unwrap_or_default();
        let own = Tone { pitch: self.looks.pitch, volume: stated.volume.number_or(built_in.volume), ..built_in };
        let tone = self.build.attachments.iter().map(|fitted| fitted.file.tone()).fold(own, Tone::times);
        Voice { class: self.class, tone }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::weapon::testing::{built_in, fitted};

    #[test]
    fn a_part_is_judged_by_its_slot_and_its_name() {
        for (slot, name, kind) in [
            ("Barrel", "Monolithic Silencer", PartKind::Muzzle(Muzzle::Suppressor)),
            ("muzzle", "Flash Hider", PartKind::Muzzle(Muzzle::Plain)),
            ("underbarrel", "Commando Foregrip", PartKind::VerticalGrip),
            ("rear_grip", "Grip Tape", PartKind::Other),
            ("BARREL", "11.5\" CQB", PartKind::ShortBarrel),
            ("mag", "60 Round Drum", PartKind::Drum),
        ] {
            assert_eq!(AttachmentFile { slot: slot.into(), name: name.into(), ..Default::default() }.kind(), kind);
        }
    }

    #[test]
    fn an_attachments_file_has_the_last_word_on_its_sound() {
        let tone = |build| Loadout::from(build).voice().tone;
        assert_eq!(tone(built_in("akm+vertical-grip")), Tone::USUAL);
        assert_eq!(tone(built_in("akm+suppressor")).volume, 0.5);
        let stated = fitted(built_in("akm+suppressor"), "sound: (volume: 0.8, tail: 2)");
        assert_eq!(tone(stated), Tone { pitch: 1.0, volume: 0.4, crack: 0.37, tail: 0.66 });
        // Its file already says that it is half as loud.
        assert_eq!(tone(built_in("cs-m4a1-s")), Tone { pitch: 1.25, volume: 0.5, crack: 0.37, tail: 0.33 });
    }
}
