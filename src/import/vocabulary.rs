//! The words that sheets have for classes and fire modes.

use crate::{
    store::Bounded,
    table::heading::key,
    weapon::{Class, FireMode, units::Rounds},
};

/// Battlefield 3's table numbers its classes: 2 is a carbine, and 8 a launcher or a crossbow.
const CLASSES: [(&[&str], Class); 7] = [
    (&["rifle", "assaultrifle", "assault", "ar", "carbine", "battlerifle", "1", "2", "8"], Class::Rifle),
    (&["smg", "submachinegun", "submachine", "pdw", "6"], Class::Smg),
    (&["lmg", "machinegun", "lightmachinegun", "mg", "heavy", "heavyweapon", "3"], Class::Lmg),
    (&["dmr", "marksman", "marksmanrifle", "designatedmarksmanrifle", "designedmarksmanrifle"], Class::Dmr),
    (&["sniper", "sniperrifle", "sr", "boltactionrifle", "4"], Class::Sniper),
    (&["shotgun", "shotgunrifle", "slugshotgun", "sg", "7"], Class::Shotgun),
    (&["pistol", "handgun", "sidearm", "machinepistol", "revolver", "handcannon", "5"], Class::Pistol),
];

const AUTO: [&str; 5] = ["auto", "automatic", "fullauto", "fullyauto", "fullautomatic"];
#[rustfmt::skip]
const SINGLE: [&str; 11] = [
    "single", "semi", "semiauto", "semiautomatic", "semiautonoprehold", "bolt", "boltaction", "pump", "pumpaction",
    "lever", "leveraction",
];
/// As in `3-round burst`, `single shot` and `fully automatic`.
const FILLER: [(&str, &str); 6] =
    [("rounds", ""), ("round", ""), ("shots", ""), ("shot", ""), ("fire", ""), ("fullyautomatic", "auto")];

/// Without the type that a game's own files put first, as in `EEquippableCategory::Rifle`.
fn bare_key(text: &str) -> String {
    key(text.rsplit("::").next().unwrap_or(text))
}

pub(super) fn class(text: &str) -> Option<Class> {
    let word = bare_key(text);
    let word = word.strip_prefix("weapontype").unwrap_or(&word);
    let singular = word.strip_suffix('s').unwrap_or(word);
    CLASSES.iter().find(|(names, _)| names.contains(&singular)).map(|(_, class)| *class)
}

/// Reads a list such as `Single, Full-Auto` or `Auto Burst(3)`. `None` is a burst of no stated length. The error is the
/// word that is no mode.
pub(super) fn fire_modes(text: &str) -> Result<Vec<Option<FireMode>>, &str> {
    let mut modes = Vec::new();
    for phrase in text.split([',', ';', '/', '|', '&', '+', '[', ']', '"']) {
        if let Ok(mode) = fire_mode(phrase) {
            modes.push(mode);
            continue;
        }
        for word in phrase.split_whitespace().filter(|word| !matches!(*word, "and" | "or")) {
            modes.push(fire_mode(word)?);
        }
    }
    Ok(modes)
}

fn fire_mode(phrase: &str) -> Result<Option<FireMode>, &str> {
    let word = FILLER.iter().fold(bare_key(phrase), |word, (filler, plain)| word.replace(filler, plain));
    let mode = match word.strip_prefix("burst").or(word.strip_suffix("burst")) {
        Some("") => return Ok(None),
        Some(shots) => {
            shots.parse().ok().and_then(|shots| Rounds::new(shots).ok()).map(|shots| FireMode::Burst(shots.0))
        }
        None if AUTO.contains(&word.as_str()) => Some(FireMode::Auto),
        None => SINGLE.contains(&word.as_str()).then_some(FireMode::Single),
    };
    mode.map(Some).ok_or(phrase)
}
