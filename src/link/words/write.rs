//! A link into words. Whatever is at its default is left out.

use std::fmt::Display;

use super::{CARRIED_LESSON, CLASS, RANKING_TAB, shift_decimal_point};
use crate::{
    analysis::{DEFAULT_DISTANCE_M, Length, Setup, comparison::Comparison, demo::Lineup},
    lesson::Lesson,
    link::{Content, Link, LinkError, lesson, payload::Payload, spray},
    sim::{Conditions, Layer, PatternMode},
    weapon::{Build, Item, Stance},
};

#[derive(Default)]
struct Writer {
    words: Vec<String>,
    payload: Payload,
}

/// The link's words, and the payload that they refer to.
pub(in crate::link) fn write(link: &Link) -> Result<(String, Payload), LinkError> {
    let mut writer = Writer::default();
    match &link.content {
        Content::Setup(setup) => writer.setup(setup),
        Content::Demo(setup, lineup) => {
            match lineup {
                Lineup::Loadouts(setups) if !setups.is_empty() => writer.setups(setups),
                _ => writer.setup(setup),
            }
            writer.demo(lineup);
        }
        Content::Comparison(comparison) => writer.comparison(comparison, comparison.tab.id()),
        Content::Ranking(comparison) => writer.comparison(comparison, RANKING_TAB),
        Content::Lesson { lesson, step, files, is_class } => writer.lesson(lesson, *step, files, *is_class),
        Content::Spray(recording) => {
            writer.flag("spray", true);
            writer.payload.recording = Some(spray::without_idle_frames(recording)?);
        }
    }
    if let Some(seed) = link.seed {
        writer.option("seed", seed);
    }
    Ok((writer.words.join("&"), writer.payload))
}

impl Writer {
    fn flag(&mut self, key: &str, is_set: bool) {
        if is_set {
            self.words.push(key.to_owned());
        }
    }

    fn option(&mut self, key: &str, value: impl Display) {
        self.words.push(format!("{key}={value}"));
    }

    fn unless_default<T: Display + PartialEq>(&mut self, key: &str, value: T, default: T) {
        if value != default {
            self.option(key, value);
        }
    }

    fn setup(&mut self, setup: &Setup) {
        self.setups(std::slice::from_ref(setup));
    }

    /// There is at least one, and all go under the distance and the conditions of the first.
    fn setups(&mut self, setups: &[Setup]) {
        for setup in setups {
            self.loadout(&setup.build, setup.conditions.stance);
        }
        self.shared(setups[0].distance_m, setups[0].conditions, setups[0].overlay);
    }

    fn loadout(&mut self, build: &Build, stance: Stance) {
        let name = self.payload.name_build(build);
        if self.words.is_empty() {
            self.words.push(name);
        } else {
            self.option("vs", name);
        }
        self.unless_default("stance", stance.id(), Stance::default().id());
        self.unless_default("vertical-pct", build.vertical_pct.0, 0.0);
        self.unless_default("horizontal-pct", build.horizontal_pct.0, 0.0);
        if let Some(stacking) = build.stacking {
            self.option("stacking", stacking.id());
        }
    }

    /// The options that hold for every loadout.
    fn shared(&mut self, distance_m: f64, conditions: Conditions, overlay: PatternMode) {
        self.unless_default("distance", distance_m, DEFAULT_DISTANCE_M);
        self.flag("hip", !conditions.aimed);
        self.flag("moving", conditions.moving);
        self.flag("no-armour", conditions.no_armour);
        // Some chat programs end a link at a comma.
        let off: Vec<&str> = conditions.layers.off().map(Layer::id).collect();
        self.unless_default("off", off.join("+").as_str(), "");
        self.unless_default("mode", overlay.id(), PatternMode::default().id());
    }

    fn demo(&mut self, lineup: &Lineup) {
        let names: Vec<String> = match lineup {
            Lineup::Overview => return self.flag("demo", true),
            Lineup::Stances | Lineup::Loadouts(_) => Vec::new(),
            Lineup::Attachments(all) => {
                all.iter().map(|one| self.payload.name(Item::Attachment(one.clone()))).collect()
            }
            Lineup::Weapons(all) => all.iter().map(|one| self.payload.name(Item::Weapon(one.clone()))).collect(),
            Lineup::Distances(distances_m) => distances_m.iter().map(f64::to_string).collect(),
        };
        self.option("demo", lineup.subject().id());
        self.unless_default("with", names.join("+").as_str(), "");
    }

    fn comparison(&mut self, comparison: &Comparison, tab: &str) {
        let default = Comparison::default();
        for (build, stance) in &comparison.loadouts {
            self.loadout(build, *stance);
        }
        self.flag("compare", comparison.loadouts.len() == 1);
        self.shared(comparison.distance_m, comparison.conditions, comparison.overlay);
        match comparison.length {
            Length::Magazine => {}
            Length::Shots(shots) => self.option("shots", shots),
            Length::Seconds(time_s) => self.option("time", time_s),
        }
        self.unless_default("projection", comparison.projection.id(), default.projection.id());
        self.unless_default("tab", tab, default.tab.id());
        let kills = &comparison.kills;
        if kills.distances != default.kills.distances {
            let distances: Vec<String> = kills.distances.iter().map(|distance| distance.0.to_string()).collect();
            self.option("at", distances.join("+"));
        }
        self.unless_default("health", kills.health.0, default.kills.health.0);
        self.unless_default("headshots", kills.headshots.0, default.kills.headshots.0);
        if comparison.compensation != default.compensation {
            self.option("compensate", shift_decimal_point(comparison.compensation, 2));
        }
        self.unless_default("pause", comparison.pause_s, default.pause_s);
    }

    fn lesson(&mut self, lesson: &Lesson, step: usize, files: &[Item], is_class: bool) {
        self.flag(CLASS, is_class);
        match lesson::built_in_name(lesson) {
            Some(name) if is_class && name == "1" && step == 0 => {}
            Some(name) => self.option("lesson", name),
            None => {
                self.option("lesson", CARRIED_LESSON);
                self.payload.lesson = Some(lesson.clone());
            }
        }
        self.unless_default("step", step.saturating_add(1), 1);
        self.payload.files = files.to_vec();
    }
}
