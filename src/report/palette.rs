//! The one set of colours for the range, the charts and exported pictures.
//!
//! The hues are Okabe and Ito's colour-blind-safe set, with the darker ones lightened for a dark ground.

pub(crate) use crate::colour::Colour;
use crate::weapon::Stance;

pub(crate) const BACKGROUND: Colour = Colour(0x12, 0x16, 0x1c);
pub(crate) const PANEL: Colour = Colour(0x1b, 0x20, 0x28);
pub(crate) const GRID: Colour = Colour(0x2e, 0x36, 0x42);
/// A control under the pointer, and one that is switched on.
pub(crate) const HOVERED: Colour = Colour(0x41, 0x4c, 0x5c);
pub(crate) const SELECTED: Colour = Colour(0x1f, 0x62, 0x8f);
pub(crate) const TEXT: Colour = Colour(0xe8, 0xec, 0xf1);
/// Secondary text, the figure's outline and holes from older sprays.
pub(crate) const MUTED: Colour = Colour(0x9a, 0xa5, 0xb3);
/// The pattern before the last change.
pub(crate) const BEFORE: Colour = Colour(0xd5, 0xd9, 0xe0);

pub(crate) const BLUE: Colour = Colour(0x56, 0xb4, 0xe9);
pub(crate) const ORANGE: Colour = Colour(0xff, 0xb0, 0x20);
pub(crate) const GREEN: Colour = Colour(0x2f, 0xd0, 0xa0);
pub(crate) const PINK: Colour = Colour(0xe8, 0x8f, 0xc0);
pub(crate) const YELLOW: Colour = Colour(0xf0, 0xe4, 0x42);
pub(crate) const RED: Colour = Colour(0xff, 0x74, 0x3d);

/// The ground, in the side view.
pub(crate) const GROUND: Colour = Colour(0x2b, 0x38, 0x28);
/// Train's guide, and nothing else.
pub(crate) const GUIDE: Colour = Colour(0xc0, 0x5c, 0xff);
pub(crate) const MEDALS: [Colour; 3] = [Colour(0xcd, 0x85, 0x4a), Colour(0xc6, 0xcd, 0xd6), Colour(0xf5, 0xc5, 0x32)];

/// Whatever the model has computed.
pub(crate) const COMPUTED: Colour = BLUE;
pub(crate) const GOOD: Colour = GREEN;
pub(crate) const PROBLEM: Colour = RED;

const SPRAY_COLOURS: [Colour; 4] = [YELLOW, ORANGE, GREEN, PINK];
const SERIES_COLOURS: [Colour; 6] = [BLUE, ORANGE, GREEN, PINK, YELLOW, RED];

/// The colour of a live spray, by its number from 1.
pub(crate) fn spray(number: u64) -> Colour {
    SPRAY_COLOURS[number as usize % SPRAY_COLOURS.len()]
}

/// The colour of a stance, in every demo and on every poster.
pub(crate) fn stance(stance: Stance) -> Colour {
    match stance {
        Stance::Stand => ORANGE,
        Stance::Crouch => GREEN,
        Stance::Prone => PINK,
    }
}

/// The colour of the loadout in this place of a comparison.
pub(crate) fn series(index: usize) -> Colour {
    SERIES_COLOURS[index % SERIES_COLOURS.len()]
}

/// What stands for a colour in the light theme: the same hue, dark enough to read on white.
pub(crate) fn on_light(colour: Colour) -> Colour {
    match colour {
        BACKGROUND => Colour(0xff, 0xff, 0xff),
        PANEL => Colour(0xf4, 0xf5, 0xf7),
        GRID => Colour(0xdc, 0xe0, 0xe6),
        HOVERED => Colour(0xc9, 0xcf, 0xd8),
        SELECTED => Colour(0xb5, 0xdb, 0xf5),
        TEXT => Colour(0x16, 0x1b, 0x22),
        MUTED => Colour(0x56, 0x60, 0x6d),
        BEFORE => Colour(0x3c, 0x44, 0x4f),
        BLUE => Colour(0x00, 0x68, 0xa5),
        ORANGE => Colour(0xa0, 0x5c, 0x00),
        GREEN => Colour(0x00, 0x78, 0x58),
        PINK => Colour(0xa8, 0x41, 0x7e),
        YELLOW => Colour(0x72, 0x6c, 0x00),
        RED => Colour(0xb8, 0x3c, 0x00),
        GROUND => Colour(0xd3, 0xe6, 0xc6),
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As WCAG 2 defines it.
    fn contrast(a: Colour, b: Colour) -> f64 {
        let linear = |channel: u8| match f64::from(channel) / 255.0 {
            dark if dark <= 0.04045 => dark / 12.92,
            light => ((light + 0.055) / 1.055).powf(2.4),
        };
        let luminance = |Colour(r, g, b)| 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
        (luminance(a) / luminance(b)).max(luminance(b) / luminance(a))
    }

    #[test]
    fn text_of_every_colour_can_be_read_in_both_themes() {
        let on_panels = [TEXT, MUTED, BEFORE].into_iter().chain(SERIES_COLOURS).map(|ink| (ink, PANEL));
        for (ink, ground) in on_panels.chain([GRID, HOVERED, SELECTED].map(|fill| (TEXT, fill))) {
            assert!(contrast(ink, ground) >= 4.5, "{ink} on {ground}");
            assert!(contrast(on_light(ink), on_light(ground)) >= 4.5, "{ink} on {ground}, in the light theme");
        }
    }
}
