//! One row of a stats table into a weapon or an attachment.

use super::columns::Columns;
use crate::{
    sim::tan_deg,
    store::{
        Bounded, Check, FileError,
        table::{Row, key},
        text::excerpt,
    },
    weapon::{
        AttachmentFile,
        file::*,
        loadout::Pellets,
        units::{Amount, CM_PER_M, PelletCount, Rounds, Rpm, SizeDeg},
    },
};

/// Names of classes. Battlefield 3's table numbers them: 2 is a carbine, and 8 a launcher or a crossbow.
const CLASSES: [(&[&str], Class); 7] = [
    (&["rifle", "assaultrifle", "assault", "ar", "carbine", "1", "2", "8"], Class::Rifle),
    (&["smg", "submachinegun", "pdw", "6"], Class::Smg),
    (&["lmg", "machinegun", "lightmachinegun", "3"], Class::Lmg),
    (&["dmr", "marksman", "marksmanrifle"], Class::Dmr),
    (&["sniper", "sniperrifle", "4"], Class::Sniper),
    (&["shotgun", "shotgunrifle", "7"], Class::Shotgun),
    (&["pistol", "handgun", "sidearm", "5"], Class::Pistol),
];

pub(super) struct Cells<'a> {
    pub row: &'a Row<'a>,
    pub columns: &'a Columns,
    pub source: &'a str,
    /// The spread's shape in the game that the table comes from. A `shape` column overrides it.
    pub shape: Option<Shape>,
}

type Cell<T> = Result<Option<T>, FileError>;

/// `Some` if the block has anything in it.
fn unless_empty<T: Default + PartialEq>(block: T) -> Option<T> {
    (block != T::default()).then_some(block)
}

fn to_three_decimals(value: f64) -> f64 {
    (value * 1e3).round() / 1e3
}

impl Cells<'_> {
    fn text(&self, field: &str) -> Option<&str> {
        self.row.text(self.columns.get(field)?)
    }

    fn error(&self, field: &str, message: impl Into<String>) -> FileError {
        match self.columns.get(field) {
            Some(column) => self.row.error_in(column, message),
            None => self.row.error(message).in_field(field),
        }
    }

    fn raw(&self, field: &str) -> Cell<f64> {
        // A spreadsheet shows 1.5 as `150%`, so the sign cannot just be dropped.
        if !field.ends_with("_pct") && self.text(field).is_some_and(|text| text.ends_with('%')) {
            return Err(self.error(field, "this is not a percentage; write it as a plain number, 1.5 for 150 %"));
        }
        self.columns.get(field).map_or(Ok(None), |column| self.row.number(column))
    }

    fn bounded<T: Bounded>(&self, field: &str, value: Option<f64>) -> Cell<T> {
        value.map(|value| T::new(value).map_err(|why| self.error(field, why))).transpose()
    }

    fn number<T: Bounded>(&self, field: &str) -> Cell<T> {
        self.bounded(field, self.raw(field)?)
    }

    /// For columns in which 0 stands for "none".
    fn nonzero<T: Bounded>(&self, field: &str) -> Cell<T> {
        self.bounded(field, self.raw(field)?.filter(|value| *value != 0.0))
    }

    fn needed<T>(&self, field: &str, what: &str, value: Option<T>) -> Result<T, FileError> {
        let name = self.text("name").map_or("this row".to_owned(), excerpt);
        value.ok_or_else(|| self.error(field, format!("{name} has no {what}")))
    }

    fn choice<T: Copy>(&self, field: &str, choices: &[(&[&str], T)]) -> Cell<T> {
        let Some(text) = self.text(field) else { return Ok(None) };
        let found = choices.iter().find(|(names, _)| names.contains(&key(text).as_str()));
        found.map(|(_, choice)| Some(*choice)).ok_or_else(|| {
            let names: Vec<&str> = choices.iter().map(|(names, _)| names[0]).collect();
            self.error(field, format!("`{}` is not one of {}", excerpt(text), names.join(", ")))
        })
    }

    fn list(&self, field: &str) -> Option<impl Iterator<Item = &str>> {
        Some(self.text(field)?.split([',', ';', '/', '|', ' ', '[', ']', '"']).filter(|word| !word.is_empty()))
    }

    fn checked<T: Check>(&self, value: T) -> Result<T, FileError> {
        value.check().map_err(|why| self.row.error(why))?;
        Ok(value)
    }

    /// With plain spaces. A name pasted from a web page has no-break ones, which a search would not match.
    fn name(&self) -> Result<String, FileError> {
        Ok(self.needed("name", "name", self.text("name"))?.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    fn source(&self) -> Option<String> {
        Some(self.text("source").unwrap_or(self.source).to_owned())
    }

    pub fn attachment(&self) -> Result<AttachmentFile, FileError> {
        Ok(AttachmentFile {
            name: self.name()?,
            slot: self.needed("slot", "slot", self.text("slot"))?.to_owned(),
            source: self.source(),
            fits: self.list("fits").map(|words| words.map(str::to_lowercase).collect()),
            vertical_pct: self.number("vertical_pct")?,
            horizontal_pct: self.number("horizontal_pct")?,
            buildup_pct: self.number("buildup_pct")?,
            spread_pct: self.number("spread_pct")?,
            hip_spread_pct: self.number("hip_spread_pct")?,
            moving_spread_pct: self.number("moving_spread_pct")?,
            stabilization_pct: self.number("stabilization_pct")?,
            magazine: self.nonzero("magazine")?,
            zoom: self.nonzero("zoom")?,
            ..AttachmentFile::default()
        })
    }

    pub fn weapon(&self) -> Result<WeaponFile, FileError> {
        let name = self.name()?;
        let rpm: Rpm = self.needed("rpm", "rate of fire", self.nonzero("rpm")?)?;
        let magazine: Rounds = self.needed("magazine", "magazine size", self.nonzero("magazine")?)?;
        let stance = |recoil, spread| {
            Ok(unless_empty(StanceFile { recoil: self.number(recoil)?, spread: self.number(spread)? }))
        };
        let bare = WeaponFile::new(&name, rpm, magazine, self.kick()?);
        Ok(WeaponFile {
            class: self.choice("class", &CLASSES)?,
            source: self.source(),
            reload_s: self.number("reload_s")?,
            fire_modes: self.checked(self.fire_modes()?)?,
            stacking: self.choice(
                "stacking",
                &[(&["additive"], Stacking::Additive), (&["multiplicative"], Stacking::Multiplicative)],
            )?,
            recoil: RecoilFile {
                first_shot: self.number("first_shot")?,
                buildup_pct: self.number("buildup_pct")?,
                buildup_start: self.number("buildup_start")?,
                deviation_deg: self.number("deviation_deg")?,
                pitch_max_deg: self.number("pitch_max_deg")?,
                reset_s: self.number("reset_s")?,
                rise_s: self.number("rise_s")?,
                camera_follow: self.number("camera_follow")?,
                recovery: self.recovery()?,
                ..bare.recoil.clone()
            },
            stances: unless_empty(StancesFile {
                crouch: stance("crouch_recoil", "crouch_spread")?,
                prone: stance("prone_recoil", "prone_spread")?,
            }),
            spread: self.spread()?,
            pellets: self.pellets()?,
            damage: self.checked(self.damage()?)?,
            bullet: match self.nonzero("speed_m_s")? {
                // Some tables give gravity as a downward, negative number.
                Some(speed_m_s) => {
                    let gravity_m_s2 = self.bounded("gravity_m_s2", self.raw("gravity_m_s2")?.map(f64::abs))?;
                    Some(BulletFile { speed_m_s, gravity_m_s2 })
                }
                None => None,
            },
            ..bare
        })
    }

    fn fire_modes(&self) -> Cell<Vec<FireMode>> {
        let mode = |word: &str| match key(word).as_str() {
            "auto" => Ok(FireMode::Auto),
            "single" | "semi" => Ok(FireMode::Single),
            other => {
                other.strip_prefix("burst").and_then(|shots| shots.parse().ok()).map(FireMode::Burst).ok_or_else(|| {
                    self.error("fire_modes", format!("`{}` is not one of Auto, Burst(3), Single", excerpt(word)))
                })
            }
        };
        self.list("fire_modes").map(|words| words.map(mode).collect()).transpose()
    }

    fn kick(&self) -> Result<KickFile, FileError> {
        let up_deg = self.needed("up_deg", "upward kick", self.number("up_deg")?)?;
        self.checked(match (self.number("left_deg")?, self.number("right_deg")?) {
            (None, None) => KickFile::Ranged {
                up_deg,
                up_max_deg: None,
                side_min_deg: self.number("side_min_deg")?,
                side_max_deg: self.number("side_max_deg")?,
                pull: self
                    .choice("pull", &[(&["both"], Pull::Both), (&["left"], Pull::Left), (&["right"], Pull::Right)])?,
            },
            (left, right) => {
                let none = Bounded::clamped(0.0);
                KickFile::LeftRight { up_deg, left_deg: left.unwrap_or(none), right_deg: right.unwrap_or(none) }
            }
        })
    }

    fn recovery(&self) -> Cell<RecoveryFile> {
        let delay_s = self.number("delay_s")?;
        Ok(match (self.number("deg_per_s")?, self.number("rate_per_s")?, self.number("stiffness")?) {
            (None, None, None) => None,
            (Some(deg_per_s), None, None) => Some(RecoveryFile::Linear { deg_per_s, delay_s, credit: None }),
            (None, Some(rate_per_s), None) => Some(RecoveryFile::Exponential { rate_per_s, delay_s, credit: None }),
            (None, None, Some(stiffness)) => Some(RecoveryFile::Spring {
                stiffness,
                damping: self.needed("damping", "damping", self.number("damping")?)?,
            }),
            _ => {
                return Err(self
                    .row
                    .error("a weapon has one recovery: fill in one of deg_per_s, rate_per_s and stiffness"));
            }
        })
    }

    fn grip(&self, grip: &str) -> Cell<GripFile> {
        let cone = |field: &str| Ok(self.number(&format!("{grip}_{field}"))?.map(ConeSize::Deg));
        let stance = |stance: &str| -> Cell<StanceSpreadFile> {
            let still = cone(&format!("{stance}_still"))?;
            let moving = cone(&format!("{stance}_moving"))?;
            Ok(unless_empty(StanceSpreadFile { still, moving, ..StanceSpreadFile::default() }))
        };
        let Some(still) = cone("still")? else { return Ok(None) };
        let moving = cone("moving")?;
        let max = cone("max")?;
        Ok(Some(GripFile { moving, max, crouch: stance("crouch")?, prone: stance("prone")?, ..GripFile::new(still) }))
    }

    fn spread(&self) -> Cell<SpreadFile> {
        Ok(unless_empty(SpreadFile {
            shape: self.choice("shape", &[(&["disk"], Shape::Disk), (&["radial"], Shape::Radial)])?.or(self.shape),
            aimed: self.grip("aimed")?,
            hip: self.grip("hip")?,
            per_shot_deg: self.number("per_shot_deg")?,
            recovery_deg_per_s: self.number("recovery_deg_per_s")?,
            tenfold_s: None,
            first_shot: None,
            aimed_speed: self.number("aimed_speed")?,
        }))
    }

    fn pellets(&self) -> Cell<PelletsFile> {
        let Some(count) = self.nonzero::<PelletCount>("pellets")? else { return Ok(None) };
        let from_angle = |radius: SizeDeg| {
            let radius_cm = CM_PER_M * Pellets::STATED_AT_M * tan_deg(radius.0);
            Amount::clamped(to_three_decimals(radius_cm))
        };
        let radius = self.number("radius_cm_at_15m")?.or(self.number("radius_deg")?.map(from_angle));
        if count.0 == 1 && radius.is_none() {
            return Ok(None);
        }
        Ok(Some(PelletsFile { count, radius_cm_at_15m: self.needed("radius_cm_at_15m", "pellet radius", radius)? }))
    }

    fn damage(&self) -> Cell<DamageFile> {
        let Some(near) = self.number("near")? else { return Ok(None) };
        Ok(Some(DamageFile {
            near: Some(near),
            points: None,
            far: self.number("far")?,
            falloff_start_m: self.number("falloff_start_m")?,
            falloff_end_m: self.number("falloff_end_m")?,
            head: self.number("head")?,
        }))
    }
}
