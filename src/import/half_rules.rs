//! The questions that one row raises: half of a rule is no weapon, and the other half is not guessed.

use super::{
    cells::Cells,
    fields::{self, ATTACHMENT, WEAPON},
    quantity::written,
    question::{Answer, Question},
    vocabulary,
};
use crate::{
    store::text::excerpt,
    weapon::{AttachmentFile, Class, FireMode, WeaponFile},
};

/// No game's pellet does this much, and no game's shell does less.
const LEAST_SHELL_DAMAGE: f64 = 40.0;

/// An answer that needs no column: the field, its value, and that in words.
type Plain = (&'static str, &'static str, &'static str);

impl Cells<'_> {
    pub(super) fn has(&self, field: &str) -> bool {
        self.text(field).is_some()
    }

    /// Its answers are the columns that could hold the `wanted` fields, the plain ones, and a value for the first.
    pub(super) fn ask(&self, cause: &str, wanted: &[&str], plain: &[Plain]) -> Question {
        let field = |id: &str| fields::named(WEAPON, id).or(fields::named(ATTACHMENT, id));
        let wanted: Vec<_> = wanted.iter().filter_map(|id| field(id)).collect();
        let mut answers: Vec<Answer> = wanted.iter().flat_map(|field| self.columns.offers(field)).collect();
        answers.extend(plain.iter().filter_map(|(id, value, words)| Some(Answer::Value(field(id)?, value, words))));
        answers.extend(wanted.first().map(|field| Answer::AnyValue(field)));
        let name = self.text("name").map_or("this row".to_owned(), excerpt);
        Question::new(self.row.error(format!("{name} {cause}")), answers)
    }

    /// Before the row is read.
    pub(super) fn check_rules(&self) -> Result<(), Question> {
        self.check_falloff()?;
        self.check_bursts()?;
        if self.context.class == Some(Class::Shotgun) && !self.has("pellets") {
            return Err(self.ask(
                "is a shotgun with no count of pellets",
                &["pellets"],
                &[("pellets", "1", "It fires slugs")],
            ));
        }
        Ok(())
    }

    fn check_falloff(&self) -> Result<(), Question> {
        let (near, far, share) = (self.raw("near").ok().flatten(), self.raw("far")?, self.raw("far_share")?);
        let has_distance = ["falloff_start_m", "falloff_end_m"]
            .iter()
            .any(|field| matches!(self.raw(field), Ok(Some(at)) if at > 0.0));
        if self.several("near").len() > 1 && !self.has("distances_m") {
            let only_first = ("distances_m", "0", "Take the first alone");
            Err(self.ask(
                "has several figures for its damage, and no distances for them",
                &["distances_m"],
                &[only_first],
            ))
        } else if near.is_some() && has_distance && far.is_none() && share.is_none() {
            let flat = ("far_share", "1", "It does not fall off");
            Err(self.ask("has distances for its falloff, and no damage beyond them", &["far", "far_share"], &[flat]))
        } else if near.is_some()
            && far.is_some()
            && far != near
            && !self.has("falloff_start_m")
            && !self.has("falloff_end_m")
        {
            let mut question =
                self.ask("has a damage far away, and no distance for it", &["falloff_end_m", "falloff_start_m"], &[]);
            question.answers.extend(fields::named(WEAPON, "far").map(Answer::NoColumn));
            Err(question)
        } else {
            Ok(())
        }
    }

    /// Where a weapon can also fire automatically, its bursts need no gap.
    fn check_bursts(&self) -> Result<(), Question> {
        let modes = match self.text("fire_modes") {
            Some(text) => vocabulary::fire_modes(text).unwrap_or_default(),
            // A sheet with no modes tells a burst weapon by the length of its bursts.
            None if self.raw("burst_rounds")? > Some(1.0) => vec![None],
            None => Vec::new(),
        };
        let has_bursts = modes.iter().any(|mode| matches!(mode, None | Some(FireMode::Burst(_))));
        let has_gap = self.has("burst_gap_s") || self.has("bursts_per_minute") || modes.contains(&Some(FireMode::Auto));
        if modes.contains(&None) && !self.has("burst_rounds") {
            Err(self.ask("fires bursts of no stated length", &["burst_rounds"], &[]))
        } else if has_bursts && !has_gap {
            let none = ("burst_gap_s", "0", "There is no gap");
            Err(self.ask("fires bursts with no stated gap", &["burst_gap_s", "bursts_per_minute"], &[none]))
        } else {
            Ok(())
        }
    }

    pub(super) fn check_pellets(&self, weapon: &WeaponFile) -> Result<(), Question> {
        let Some((pellets, damage)) = weapon.pellets.zip(weapon.damage.as_ref()) else { return Ok(()) };
        let (count, each) = (pellets.count.0, damage.as_points()[0].1);
        if count == 1 || each < LEAST_SHELL_DAMAGE || self.has("damage_per") {
            return Ok(());
        }
        let (shot, each) = (written(each * f64::from(count), ""), written(each, ""));
        let cause = format!(
            "does {each} with {count} pellets, which could be a pellet's damage, so {shot} a shot, or the whole shell's"
        );
        Err(self.ask(&cause, &[], &[PER_PELLET, PER_SHELL]))
    }

    pub(super) fn check_effects(&self, part: &AttachmentFile) -> Result<(), Question> {
        if !(AttachmentFile { cost: None, ..part.clone() }).effects().is_empty() || self.has("no_effect") {
            return Ok(());
        }
        let mut question =
            self.ask("has no effect that the range knows", &[], &[("no_effect", "keep", "Import it all the same")]);
        let effects = ATTACHMENT.iter().filter(|field| !field.hints.is_empty() && field.quantity.is_numeric());
        question.answers.splice(..0, effects.flat_map(|field| self.columns.likely_offers(field)));
        Err(question)
    }
}

const PER_PELLET: Plain = ("damage_per", "pellet", "A pellet's");
pub(super) const PER_SHELL: Plain = ("damage_per", "shell", "The shell's");
