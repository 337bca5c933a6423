//! The poster's finding, in one sentence.

use super::{Column, Poster, fittings, weapon_name};
use crate::{
    analysis::demo::{Feature, Subject},
    report::words::trimmed,
    weapon::Stance,
};

impl Poster {
    /// It tells of the column that differs most from the first.
    pub fn headline(&self) -> String {
        let first = self.first();
        let weapon = weapon_name(&first.setup.build);
        let Some(index) = self.measure.most_different() else { return self.no_difference(&weapon) };
        let column = &self.columns[index];
        let metric = self.measure.metric.label();
        let Some(pct) = self.measure.change_pct(index) else {
            return format!("{}: {} of {metric}. {}: none", column.name, column.value, first.name);
        };
        let amount = format!("{} %", trimmed(pct.abs(), 1));
        match column.feature {
            Feature::Stance | Feature::Attachments => {
                let verb = if pct < 0.0 { "cuts" } else { "raises" };
                format!("{} {verb} the {weapon}'s {metric} by {amount}", cause(column))
            }
            Feature::Weapon => {
                let (rival, way) = (weapon_name(&column.setup.build), if pct < 0.0 { "smaller" } else { "larger" });
                format!("The {rival}'s {metric} is {amount} {way} than the {weapon}'s")
            }
            Feature::Several => {
                format!(
                    "{}: {amount} {} {metric} than {}",
                    column.name,
                    if pct < 0.0 { "less" } else { "more" },
                    first.name
                )
            }
            Feature::Distance => {
                let times = trimmed(1.0 + pct / 100.0, 2);
                format!("At {} the {weapon}'s {metric} is {times} times what it is at {}", column.name, first.name)
            }
        }
    }

    fn no_difference(&self, weapon: &str) -> String {
        let figures = "climb, kick, drift or spread";
        match (self.subject, self.columns.len()) {
            (Subject::Attachments, 1) => format!("No attachment fits the {weapon}"),
            (_, 1) => format!("There is nothing to compare the {weapon} with"),
            _ if !self.has_one_weapon() => format!("These weapons do not differ in {figures}"),
            _ => format!("None of these changes the {weapon}'s {figures}"),
        }
    }
}

fn cause(Column { setup, feature, .. }: &Column) -> String {
    match (feature, setup.conditions.stance) {
        (Feature::Stance, Stance::Stand) => "Standing".into(),
        (Feature::Stance, Stance::Crouch) => "Crouching".into(),
        (Feature::Stance, Stance::Prone) => "Going prone".into(),
        _ if setup.build.attachments.len() > 2 => format!("A set of {} attachments", setup.build.attachments.len()),
        _ => fittings(&setup.build),
    }
}
