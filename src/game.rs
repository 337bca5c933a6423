//! The games whose settings players know, and what their numbers mean.

use serde::{Deserialize, Serialize};

/// Which extent of the view a field of view is given for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum FieldAxis {
    Vertical,
    Horizontal4x3,
    Horizontal16x9,
}

impl FieldAxis {
    pub const ALL: [Self; 3] = [Self::Vertical, Self::Horizontal4x3, Self::Horizontal16x9];

    pub fn id(self) -> &'static str {
        match self {
            Self::Vertical => "vertical",
            Self::Horizontal4x3 => "4:3",
            Self::Horizontal16x9 => "16:9",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Vertical => "vertical",
            Self::Horizontal4x3 => "across 4:3",
            Self::Horizontal16x9 => "across 16:9",
        }
    }

    /// That extent over the view's height.
    pub fn aspect(self) -> f64 {
        match self {
            Self::Vertical => 1.0,
            Self::Horizontal4x3 => 4.0 / 3.0,
            Self::Horizontal16x9 => 16.0 / 9.0,
        }
    }
}

#[derive(Debug, PartialEq)]
pub(crate) struct Game {
    pub name: &'static str,
    pub axis: FieldAxis,
    /// Where it is the same for nearly every player.
    pub usual_field: Option<f64>,
    /// By how much the true angle grows for each step of the game's number beyond [`TRUE_AT_DEG`].
    deg_per_step: f64,
    /// The turn for one count of the mouse, at a sensitivity of 1.
    pub deg_per_count: Option<f64>,
    /// For someone who says that they play it: a number for the field of view that is common there, and a weapon's id.
    pub first_field: Option<f64>,
    pub first_weapon: Option<&'static str>,
}

/// Every game's number for its field of view is true at this angle.
const TRUE_AT_DEG: f64 = 70.0;

const fn game(name: &'static str, axis: FieldAxis, usual_field: Option<f64>, deg_per_count: Option<f64>) -> Game {
    Game { name, axis, usual_field, deg_per_step: 1.0, deg_per_count, first_field: usual_field, first_weapon: None }
}

pub(crate) const COUNTER_STRIKE: Game = Game {
    first_weapon: Some("cs-ak-47"),
    ..game("Counter-Strike 2", FieldAxis::Horizontal4x3, Some(90.0), Some(0.022))
};
pub(crate) const VALORANT: Game = game("Valorant", FieldAxis::Horizontal16x9, Some(103.0), Some(0.07));
pub(crate) const OVERWATCH: Game =
    Game { first_field: Some(103.0), ..game("Overwatch", FieldAxis::Horizontal16x9, None, Some(0.0066)) };

pub(crate) static GAMES: [Game; 7] = [
    COUNTER_STRIKE,
    VALORANT,
    Game {
        deg_per_step: TRUE_AT_DEG * 0.01375,
        first_field: Some(90.0),
        first_weapon: Some("apex-r-301"),
        ..game("Apex Legends", FieldAxis::Horizontal4x3, None, Some(0.022))
    },
    OVERWATCH,
    game("PUBG", FieldAxis::Horizontal16x9, None, None),
    game("Rainbow Six Siege", FieldAxis::Vertical, None, None),
    game("The Finals", FieldAxis::Vertical, None, None),
];

impl Game {
    /// By its name, a part of it or its initials, as in `apex` or `CS2`.
    pub fn named(name: &str) -> Option<&'static Self> {
        let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
        let wanted = letters(name);
        GAMES.iter().find(|game| {
            let words = || game.name.split([' ', '-']);
            let initials = letters(&words().filter_map(|word| word.chars().next()).collect::<String>());
            let is_word = |word: &str| word.len() > 3 && letters(word) == wanted;
            letters(game.name) == wanted || (wanted.len() > 1 && initials == wanted) || words().any(is_word)
        })
    }

    /// The angle along its axis, for the number in its settings.
    pub fn field_deg(&self, number: f64) -> f64 {
        TRUE_AT_DEG + self.deg_per_step * (number - TRUE_AT_DEG)
    }

    /// The other way round.
    pub fn field_number(&self, field_deg: f64) -> f64 {
        TRUE_AT_DEG + (field_deg - TRUE_AT_DEG) / self.deg_per_step
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_is_known_by_what_players_call_it() {
        let found = ["CS2", "counter strike", "Apex", "overwatch 2", "siege", "the", "Quake"].map(Game::named);
        let names = found.map(|game| game.map_or("", |game| game.name));
        assert_eq!(
            names,
            ["Counter-Strike 2", "Counter-Strike 2", "Apex Legends", "Overwatch", "Rainbow Six Siege", "", ""]
        );
    }

    #[test]
    fn apex_legends_110_is_108_and_a_half_degrees() {
        assert!((Game::named("apex").unwrap().field_deg(110.0) - 108.5).abs() < 1e-9);
        assert_eq!(VALORANT.field_deg(103.0), 103.0);
    }
}
