//! What each imported file will do, as a row of text, so that a wrong one is seen at once.

use super::{kind::Kind, quantity::written, self_check::point_blank};
use crate::{
    analysis::kill::{Ideal, Opponent},
    weapon::{FireMode, Item, file::KickFile},
};

const NONE: &str = "–";

pub(crate) fn headings(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::Weapons => &["id", "rpm", "magazine", "reload", "kick", "damage near", "far", "time to kill"],
        Kind::Attachments => &["id", "slot", "fits", "effects"],
    }
}

pub(super) fn row(item: &Item) -> Vec<String> {
    let figure =
        |value: Option<f64>, unit| value.map_or(NONE.into(), |value| written((value * 1e3).round() / 1e3, unit));
    match item {
        Item::Weapon(weapon) => {
            let scenario = point_blank(&weapon.file);
            let loadout = &scenario.loadout;
            let up_deg = match weapon.file.recoil.kick {
                KickFile::Ranged { up_deg, .. } | KickFile::LeftRight { up_deg, .. } => {
                    Some(up_deg.0).filter(|up| *up != 0.0)
                }
                _ => None,
            };
            let times =
                if loadout.pellet_count() > 1 { format!("{} × ", loadout.pellet_count()) } else { String::new() };
            let damage =
                |value: Option<f64>| value.map_or(NONE.into(), |value| format!("{times}{}", figure(Some(value), "")));
            let bursts = if let FireMode::Burst(shots) = loadout.fire_modes[0] {
                format!(" in {shots}s")
            } else {
                String::new()
            };
            vec![
                weapon.id.clone(),
                format!("{}{bursts}", figure(Some(loadout.rpm), "")),
                loadout.magazine.to_string(),
                figure(weapon.file.reload_s.map(|reload| reload.0), "s"),
                figure(up_deg, "deg"),
                damage(loadout.damage.as_ref().map(|damage| damage.near())),
                damage(loadout.damage.as_ref().map(|damage| damage.far())),
                figure(Ideal::of(&scenario, Opponent::USUAL).map(|kill| kill.time_s), "s"),
            ]
        }
        Item::Attachment(part) => {
            let fits = part.file.fits.as_ref().map_or("all".into(), |names| super::notes::listed(names));
            vec![part.id.clone(), part.file.slot.clone(), fits, part.file.effects()]
        }
    }
}
