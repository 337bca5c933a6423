//! The one set of colours for the range, the charts and exported pictures.
//!
//! The hues are Okabe and Ito's colour-blind-safe set, with the darker ones lightened for a dark ground.

/// Red, green and blue in sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Colour(pub u8, pub u8, pub u8);

pub(crate) const BACKGROUND: Colour = Colour(0x12, 0x16, 0x1c);
pub(crate) const PANEL: Colour = Colour(0x1b, 0x20, 0x28);
pub(crate) const GRID: Colour = Colour(0x2e, 0x36, 0x42);
pub(crate) const TEXT: Colour = Colour(0xe8, 0xec, 0xf1);
/// Secondary text, the dummy's outline and holes from older sprays.
pub(crate) const MUTED: Colour = Colour(0x9a, 0xa5, 0xb3);
/// The pattern before the last change.
pub(crate) const BEFORE: Colour = Colour(0xd5, 0xd9, 0xe0);

pub(crate) const BLUE: Colour = Colour(0x56, 0xb4, 0xe9);
pub(crate) const ORANGE: Colour = Colour(0xff, 0xb0, 0x20);
pub(crate) const GREEN: Colour = Colour(0x2f, 0xd0, 0xa0);
pub(crate) const PINK: Colour = Colour(0xe8, 0x8f, 0xc0);
pub(crate) const YELLOW: Colour = Colour(0xf0, 0xe4, 0x42);
pub(crate) const RED: Colour = Colour(0xff, 0x74, 0x3d);

/// Whatever the model has computed.
pub(crate) const COMPUTED: Colour = BLUE;

const SPRAY_COLOURS: [Colour; 4] = [YELLOW, ORANGE, GREEN, PINK];
const SERIES_COLOURS: [Colour; 6] = [BLUE, ORANGE, GREEN, PINK, YELLOW, RED];

/// The colour of a live spray, by its number from 1.
pub(crate) fn spray(number: u64) -> Colour {
    SPRAY_COLOURS[number as usize % SPRAY_COLOURS.len()]
}

/// The colour of the loadout in this place of a comparison.
pub(crate) fn series(index: usize) -> Colour {
    SERIES_COLOURS[index % SERIES_COLOURS.len()]
}

impl std::fmt::Display for Colour {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }
}
