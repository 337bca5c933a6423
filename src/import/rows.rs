//! One row of a stats table into a weapon or an attachment.

use super::{
    cells::{Cell, Cells},
    notes::Note,
    vocabulary,
};
use crate::{
    sim::tan_deg,
    store::{Bounded, FileError, text::excerpt},
    weapon::{
        AttachmentFile,
        file::*,
        loadout::Pellets,
        slot_key,
        units::{
            Amount, CM_PER_M, Fraction, KickDeg, PelletCount, Positive, Rounds, Rpm, SECONDS_PER_MINUTE, Seconds,
            SizeDeg,
        },
    },
};

/// For a shotgun whose sheet counts its pellets and does not say how they spread.
const USUAL_PELLET_RADIUS: SizeDeg = SizeDeg(2.0);
const LIST_MARKS: [char; 7] = [',', ';', '/', '|', '[', ']', '"'];

/// `Some` if the block has anything in it.
fn unless_empty<T: Default + PartialEq>(block: T) -> Option<T> {
    (block != T::default()).then_some(block)
}

fn to_three_decimals(value: f64) -> f64 {
    (value * 1e3).round() / 1e3
}

impl Cells<'_> {
    fn list(&self, field: &str) -> Option<Vec<String>> {
        let entries = self.text(field)?.split(LIST_MARKS).map(str::trim).filter(|entry| !entry.is_empty());
        Some(entries.map(str::to_lowercase).collect())
    }

    /// With plain spaces. A name pasted from a web page has no-break ones, which a search would not match.
    fn name(&self) -> Result<String, FileError> {
        Ok(self.needed("name", "name", self.text("name"))?.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    pub fn attachment(&self) -> Result<AttachmentFile, FileError> {
        let name = self.name()?;
        let slot = self.needed("slot", "slot", self.text("slot"))?;
        // A slot keeps the sheet's spelling, unless the format has another name for it.
        let slot = Some(slot_key(slot)).filter(|usual| *usual != slot.to_lowercase()).unwrap_or(slot.to_owned());
        let (magazine, is_added) =
            (self.nonzero("magazine")?, self.text("magazine").is_some_and(|text| text.starts_with('+')));
        let both_axes = self.number("recoil_pct")?;
        Ok(AttachmentFile {
            name,
            slot,
            fits: self.list("fits"),
            conflicts: self.list("conflicts"),
            cost: self.number("cost")?,
            vertical_pct: self.number("vertical_pct")?.or(both_axes),
            horizontal_pct: self.number("horizontal_pct")?.or(both_axes),
            first_shot_pct: self.number("first_shot_pct")?,
            damage_pct: self.number("damage_pct")?,
            range_pct: self.number("range_pct")?,
            rpm_pct: self.number("rpm_pct")?,
            buildup_pct: self.number("buildup_pct")?,
            spread_pct: self.number("spread_pct")?,
            hip_spread_pct: self.number("hip_spread_pct")?,
            moving_spread_pct: self.number("moving_spread_pct")?,
            stabilization_pct: self.number("stabilization_pct")?,
            magazine: magazine.filter(|_| !is_added),
            magazine_add: self.nonzero("magazine_add")?.or(magazine.filter(|_| is_added)),
            zoom: self.nonzero("zoom")?,
            ..AttachmentFile::default()
        })
    }

    /// `shape` is that of the spread in the table's game. A `shape` column overrides it.
    pub fn weapon(&self, shape: Option<Shape>) -> Result<WeaponFile, FileError> {
        let name = self.name()?;
        let rpm: Rpm = self.needed("rpm", "rate of fire", self.nonzero("rpm")?)?;
        let magazine: Rounds = self.needed("magazine", "magazine size", self.nonzero("magazine")?)?;
        let stance = |recoil, spread| {
            Ok(unless_empty(StanceFile { recoil: self.number(recoil)?, spread: self.number(spread)? }))
        };
        let bare = WeaponFile::new(&name, rpm, magazine, self.kick()?);
        let fire_modes = self.checked(self.fire_modes()?)?;
        Ok(WeaponFile {
            class: self.class(),
            reload_s: self.number("reload_s")?,
            burst_gap_s: self.burst_gap(fire_modes.as_deref().unwrap_or_default(), rpm)?,
            fire_modes,
            stacking: self.choice(
                "stacking",
                &[("additive", Stacking::Additive), ("multiplicative", Stacking::Multiplicative)],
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
            spread: self.spread(shape)?,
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

    fn class(&self) -> Option<Class> {
        if let (Some(text), None) = (self.text("class"), self.context.class) {
            self.note(
                "class",
                Note::remark(format!("`{}` is not a known class, so it counts as a rifle", excerpt(text))),
            );
        }
        self.context.class
    }

    /// A sheet with no modes tells a burst weapon by the length of its bursts.
    fn fire_modes(&self) -> Cell<Vec<FireMode>> {
        let burst = self.nonzero::<Rounds>("burst_rounds")?.map(|shots| FireMode::Burst(shots.0));
        let Some(text) = self.text("fire_modes") else {
            return Ok(burst.filter(|burst| *burst != FireMode::Burst(1)).map(|burst| vec![burst]));
        };
        let modes = vocabulary::fire_modes(text).map_err(|word| {
            self.error("fire_modes", format!("`{}` is not one of Auto, Burst(3), Single", excerpt(word)))
        })?;
        modes
            .into_iter()
            .map(|mode| self.needed("burst_rounds", "burst's length", mode.or(burst)))
            .collect::<Result<_, _>>()
            .map(Some)
    }

    fn burst_gap(&self, modes: &[FireMode], rpm: Rpm) -> Cell<Seconds> {
        let Some(shots) =
            modes.iter().find_map(|mode| if let FireMode::Burst(shots) = mode { Some(*shots) } else { None })
        else {
            return Ok(None);
        };
        // From one burst's first shot to the next one's, less the burst itself.
        let from_rate = |rate: Positive| SECONDS_PER_MINUTE / rate.0 - f64::from(shots - 1) * rpm.interval_s();
        let from_rate =
            self.nonzero("bursts_per_minute")?.map(from_rate).map(|gap_s| to_three_decimals(gap_s).max(0.0));
        Ok(self.number("burst_gap_s")?.or(self.bounded("bursts_per_minute", from_rate)?))
    }

    fn kick(&self) -> Result<KickFile, FileError> {
        let stated_up = self.number("up_deg")?;
        if stated_up.is_none() && self.columns.get("up_deg").is_some() {
            self.note("no kick", Note::guess("its row gives no recoil, so there is no upward kick"));
        }
        let up_deg = stated_up.unwrap_or(KickDeg(0.0));
        self.checked(match (self.number("left_deg")?, self.number("right_deg")?) {
            (None, None) => KickFile::Ranged {
                up_deg,
                up_max_deg: self.number("up_max_deg")?,
                side_min_deg: self.number("side_min_deg")?,
                side_max_deg: self.number("side_max_deg")?,
                pull: self.choice("pull", &[("both", Pull::Both), ("left", Pull::Left), ("right", Pull::Right)])?,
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

    fn spread(&self, shape: Option<Shape>) -> Cell<SpreadFile> {
        let aimed = self.grip("aimed")?;
        // A table's figure for moving while aimed is the cone itself, so all of it counts.
        let full_speed = aimed.and_then(|aimed| aimed.moving).map(|_| Fraction(1.0));
        Ok(unless_empty(SpreadFile {
            shape: self.choice("shape", &[("disk", Shape::Disk), ("radial", Shape::Radial)])?.or(shape),
            aimed,
            hip: self.grip("hip")?,
            per_shot_deg: self.number("per_shot_deg")?,
            recovery_deg_per_s: self.number("recovery_deg_per_s")?,
            tenfold_s: self.number("tenfold_s")?,
            early_tenfold_s: None,
            first_shot: None,
            aimed_speed: self.number("aimed_speed")?.or(full_speed),
        }))
    }

    fn pellets(&self) -> Cell<PelletsFile> {
        let Some(count) = self.nonzero::<PelletCount>("pellets")? else { return Ok(None) };
        let from_angle = |radius: SizeDeg| {
            let radius_cm = CM_PER_M * Pellets::STATED_AT_M * tan_deg(radius.0);
            Amount::clamped(to_three_decimals(radius_cm))
        };
        let radius = self.number("radius_cm_at_15m")?.or(self.number("radius_deg")?.map(from_angle));
        if radius.is_none() {
            if count.0 == 1 {
                return Ok(None);
            }
            let cause = format!("its pellets have no spread, so they fall within {}°", USUAL_PELLET_RADIUS.0);
            self.note("pellets", Note::guess(cause).with_remedy("--map radius_deg=COLUMN reads one"));
        }
        Ok(Some(PelletsFile { count, radius_cm_at_15m: radius.unwrap_or(from_angle(USUAL_PELLET_RADIUS)) }))
    }

    /// From columns at stated distances, or from a list of damages beside one of distances.
    fn damage_points(&self) -> Result<Vec<(f64, f64)>, FileError> {
        let mut points: Vec<(f64, f64)> = self.several("distances_m").into_iter().zip(self.several("near")).collect();
        if self.several("distances_m").len() > 1 && self.several("distances_m").len() != self.several("near").len() {
            // A weapon with one figure has no falloff, whatever the others have.
            if self.several("near").len() > 1 {
                return Err(self.error("near", "the damages and their distances are not as many"));
            }
            points.clear();
        }
        for band in &self.columns.bands {
            points.extend(band.points(self.row)?);
        }
        points.dedup();
        Ok(points)
    }

    fn damage(&self) -> Cell<DamageFile> {
        let is_per_shell = self.choice("damage_per", &[("pellet", false), ("shell", true)])?.unwrap_or(false);
        let pellets = self.raw("pellets")?.filter(|count| is_per_shell && *count > 1.0).unwrap_or(1.0);
        let amount = |value: f64| Amount::new(value).map_err(|why| self.error("near", why));
        let points = self
            .damage_points()?
            .into_iter()
            .map(|(distance_m, damage)| Ok((amount(distance_m)?, amount(damage / pellets)?)));
        if let Some(points) = unless_empty(points.collect::<Result<Vec<_>, FileError>>()?) {
            return Ok(Some(DamageFile { points: Some(points), ..self.damage_multipliers()? }));
        }
        let Some(near) = self.raw("near")? else { return Ok(None) };
        let far = self.raw("far")?.or(self.raw("far_share")?.map(|share| to_three_decimals(share * near)));
        Ok(Some(DamageFile {
            near: self.bounded("near", Some(near / pellets))?,
            points: None,
            far: self.bounded("far", far.map(|far| far / pellets))?,
            falloff_start_m: self.number("falloff_start_m")?,
            falloff_end_m: self.number("falloff_end_m")?,
            ..self.damage_multipliers()?
        }))
    }

    fn damage_multipliers(&self) -> Result<DamageFile, FileError> {
        let (head, through_armour) = (self.number("head")?, self.number("through_armour")?);
        Ok(DamageFile { head, through_armour, ..DamageFile::default() })
    }
}
