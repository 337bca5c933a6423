//! What the shooter looks through. It is only seen, and moves no bullet.

use super::{AttachmentFile, Class, Loadout};
use crate::store::OptionalNumber;

/// An optic is a prism from the first of these magnifications, and a scope from the second.
const PRISM_ZOOM: f64 = 1.75;
const SCOPE_ZOOM: f64 = 3.5;
/// Of the scope that a sniper rifle has when no other sight is fitted.
const OWN_SCOPE_ZOOM: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sight {
    Irons,
    RedDot,
    Prism,
    Scope,
}

impl AttachmentFile {
    /// Slots are free text, so a sight is known by its zoom or by a word in its slot.
    pub fn sight(&self) -> Option<Sight> {
        let slot = self.slot_key();
        let is_in_sight_slot = ["sight", "optic", "scope"].iter().any(|word| slot.contains(word));
        match self.zoom.number_or(1.0) {
            zoom if zoom >= SCOPE_ZOOM => Some(Sight::Scope),
            zoom if zoom >= PRISM_ZOOM => Some(Sight::Prism),
            _ if is_in_sight_slot && self.name.to_lowercase().contains("iron") => Some(Sight::Irons),
            zoom => (zoom > 1.0 || is_in_sight_slot).then_some(Sight::RedDot),
        }
    }
}

impl Loadout {
    fn fitted_sight(&self) -> Option<Sight> {
        let sights = self.build.attachments.iter().filter_map(|fitted| Some((fitted.file.sight()?, &fitted.file)));
        let zoom = |file: &AttachmentFile| file.zoom.number_or(1.0);
        sights.max_by(|(_, a), (_, b)| zoom(a).total_cmp(&zoom(b))).map(|(sight, _)| sight)
    }

    /// The strongest sight that is fitted, or else the weapon's own.
    pub fn sight(&self) -> Sight {
        self.fitted_sight().unwrap_or(if self.class == Class::Sniper { Sight::Scope } else { Sight::Irons })
    }

    /// How much that sight magnifies.
    pub fn sight_zoom(&self) -> f64 {
        if self.class == Class::Sniper && self.fitted_sight().is_none() { OWN_SCOPE_ZOOM } else { self.zoom }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::weapon::testing::built_in;

    #[test]
    fn a_sight_is_known_by_its_zoom_and_a_sniper_rifle_has_a_scope_of_its_own() {
        for (loadout, sight, zoom) in [
            ("akm+vertical-grip", Sight::Irons, 1.0),
            ("akm+red-dot", Sight::RedDot, 1.25),
            ("akm+prism-2x", Sight::Prism, 2.0),
            ("akm+scope-4x", Sight::Scope, 4.0),
            ("l96a1", Sight::Scope, 4.0),
            ("l96a1+scope-8x", Sight::Scope, 8.0),
            ("l96a1+red-dot", Sight::RedDot, 1.25),
        ] {
            let resolved = Loadout::from(built_in(loadout));
            assert_eq!((resolved.sight(), resolved.sight_zoom()), (sight, zoom), "{loadout}");
        }
    }
}
