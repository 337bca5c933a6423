//! Words into a link.

use super::{
    CARRIED_LESSON, CLASS, RANKING_TAB,
    options::{Options, choose, wrong_value},
    shift_decimal_point,
};
use crate::{
    analysis::{
        DEFAULT_DISTANCE_M, Length, MAX_SHOTS, Setup,
        comparison::{CompareTab, Comparison, MAX_LOADOUTS},
        demo::{Lineup, Subject},
        kill::table::MAX_DISTANCES,
    },
    link::{Content, Link, LinkError, error::at_most, lesson, payload::Payload},
    sim::{Conditions, Layer, Layers, PatternMode, Projection},
    store::{Bounded, OptionalNumber, bounded},
    weapon::{
        Build, Stacking, Stance,
        units::{Distance, Positive, Seconds},
    },
};

/// These belong to the loadout that they follow. All others hold for the whole link, wherever they stand.
const LOADOUT_KEYS: [&str; 4] = ["stance", "vertical-pct", "horizontal-pct", "stacking"];

bounded! {
    ShotCount(u32): 1.0, MAX_SHOTS as f64;
    CompensationPct(f64): 0.0, 10_000.0;
}

/// A loadout's name, and its own options.
type LoadoutWords<'a> = (&'a str, Options<'a>);

pub(in crate::link) fn read(words: &str, payload: Payload) -> Result<Link, LinkError> {
    let words = words.to_lowercase();
    let (loadouts, mut options) = split(&words);
    let seed = options.parsed("seed", "a whole number from 0")?;
    let content = if let Some(recording) = payload.recording {
        options.flag("spray")?;
        options.finish("spray option")?;
        Content::Spray(recording)
    } else if loadouts.is_empty() {
        read_lesson(options, payload)?
    } else {
        read_loadouts(loadouts, options, &payload)?
    };
    Ok(Link { seed, content })
}

/// The first word is a loadout if it has no `=` and is not `class`, and each `vs=` adds one.
fn split(words: &str) -> (Vec<LoadoutWords<'_>>, Options<'_>) {
    let mut loadouts: Vec<LoadoutWords> = Vec::new();
    let mut shared = Options::default();
    for (index, word) in words.split('&').filter(|word| !word.is_empty()).enumerate() {
        let (key, value) = word.split_once('=').unwrap_or((word, ""));
        if index == 0 && !word.contains('=') && word != CLASS {
            loadouts.push((word, Options::default()));
        } else if key == "vs" {
            loadouts.push((value, Options::default()));
        } else if let Some((_, own)) = loadouts.last_mut().filter(|_| LOADOUT_KEYS.contains(&key)) {
            own.0.push((key, value));
        } else {
            shared.0.push((key, value));
        }
    }
    (loadouts, shared)
}

fn read_lesson(mut options: Options, payload: Payload) -> Result<Content, LinkError> {
    let is_class = options.flag(CLASS)?;
    let lesson = match (options.text("lesson")?.or(is_class.then_some("1")), payload.lesson) {
        (Some(CARRIED_LESSON), Some(lesson)) => {
            lesson::check(&lesson, &payload.files)?;
            lesson::check_numbers(&lesson).map(|()| lesson)?
        }
        (Some(name), _) => lesson::built_in(name)?,
        (None, _) => return Err(LinkError::Invalid("a weapon or a lesson must come first, as in `#akm`".into())),
    };
    let number: usize = options.parsed("step", "a whole number from 1")?.unwrap_or(1);
    options.finish("lesson option")?;
    let steps = lesson.steps.len();
    if !(1..=steps).contains(&number) {
        return Err(LinkError::Invalid(format!("`step` must be from 1 to {steps}, not {number}")));
    }
    if is_class && !lesson.needs_no_weapon() {
        return Err(LinkError::Invalid(
            "a class link takes only a lesson that is done with the lamp, such as 1, 2, 3 or 10".into(),
        ));
    }
    Ok(Content::Lesson { lesson, step: number - 1, files: payload.files, is_class })
}

/// A set-up, a demo or a comparison.
fn read_loadouts(loadouts: Vec<LoadoutWords>, mut options: Options, payload: &Payload) -> Result<Content, LinkError> {
    at_most(MAX_LOADOUTS, "loadouts", loadouts.len())?;
    let distance_m = options.number::<Distance>("distance")?.number_or(DEFAULT_DISTANCE_M);
    let overlay = options.choice("mode", &PatternMode::ALL, PatternMode::id)?.unwrap_or_default();
    let aimed = !options.flag("hip")?;
    let moving = options.flag("moving")?;
    let no_armour = options.flag("no-armour")?;
    let layers = Layers::without(&options.choices("off", &Layer::ALL, Layer::id)?);
    if options.flag("aimed")? && !aimed {
        return Err(LinkError::Invalid("`hip` and `aimed` cannot both be given".into()));
    }

    let mut setups = Vec::new();
    for (name, mut own) in loadouts {
        let build = Build {
            vertical_pct: own.number("vertical-pct")?.unwrap_or_default(),
            horizontal_pct: own.number("horizontal-pct")?.unwrap_or_default(),
            stacking: own.choice("stacking", &Stacking::ALL, Stacking::id)?,
            ..payload.build(name)?
        };
        let stance = own.choice("stance", &Stance::ALL, Stance::id)?.unwrap_or_default();
        let conditions = Conditions { stance, aimed, moving, layers, no_armour };
        setups.push(Setup { build, conditions, distance_m, overlay });
    }

    let lineup = read_demo(&mut options, &setups, payload)?;
    if lineup.is_none() && (options.flag("compare")? || setups.len() > 1) {
        return read_comparison(Comparison::of(&setups), options);
    }
    let setup = setups.remove(0);
    options.finish("set-up option")?;
    let Some(lineup) = lineup else { return Ok(Content::Setup(setup)) };
    lineup.check(&setup.build.weapon).map_err(LinkError::Invalid)?;
    Ok(Content::Demo(setup, lineup))
}

/// What the demo compares, if the link is to a demo.
fn read_demo(options: &mut Options, setups: &[Setup], payload: &Payload) -> Result<Option<Lineup>, LinkError> {
    let subject = match options.text("demo")? {
        None => return Ok(None),
        Some("") if setups.len() > 1 => Subject::Loadouts,
        Some("") => Subject::Overview,
        Some(word) => choose("demo", word, &Subject::ALL, Subject::id)?,
    };
    if setups.len() > 1 && subject != Subject::Loadouts {
        return Err(LinkError::Invalid(format!("`vs` goes with a demo of loadouts, not of {}", subject.id())));
    }
    let names = options.list("with")?.into_iter();
    let metres = |text: &str| match text.parse() {
        Ok(Distance(distance_m)) => Ok(distance_m),
        Err(_) => Err(wrong_value("with", text, &Distance::limits())),
    };
    Ok(Some(match subject {
        Subject::Attachments => {
            Lineup::Attachments(names.map(|name| payload.attachment(name)).collect::<Result<_, _>>()?)
        }
        Subject::Weapons => Lineup::Weapons(names.map(|name| payload.weapon(name)).collect::<Result<_, _>>()?),
        Subject::Distances => Lineup::Distances(names.map(metres).collect::<Result<_, _>>()?),
        Subject::Overview | Subject::Stances if names.len() == 0 => subject.into(),
        Subject::Loadouts if names.len() == 0 => Lineup::Loadouts(setups.into()),
        Subject::Overview | Subject::Stances | Subject::Loadouts => {
            return Err(LinkError::Invalid("`with` needs a demo of attachments, weapons or distances".into()));
        }
    }))
}

fn read_comparison(mut comparison: Comparison, mut options: Options) -> Result<Content, LinkError> {
    comparison.length = match (options.number::<ShotCount>("shots")?, options.number::<Positive>("time")?) {
        (None, None) => Length::Magazine,
        (Some(shots), None) => Length::Shots(shots.0),
        (None, Some(time)) => Length::Seconds(time.0),
        (Some(_), Some(_)) => return Err(LinkError::Invalid("`shots` and `time` cannot both be given".into())),
    };
    comparison.projection = options.choice("projection", &Projection::ALL, Projection::id)?.unwrap_or_default();
    let tabs: Vec<_> = CompareTab::ALL.map(Some).into_iter().chain([None]).collect();
    let tab = options.choice("tab", &tabs, |tab| tab.map_or(RANKING_TAB, CompareTab::id))?;
    comparison.tab = tab.flatten().unwrap_or_default();
    let kills = &mut comparison.kills;
    if let Some(distances) = options.numbers("at")? {
        at_most(MAX_DISTANCES, "distances", distances.len())?;
        kills.distances = distances;
    }
    kills.health = options.number("health")?.unwrap_or(kills.health);
    kills.headshots = options.number("headshots")?.unwrap_or(kills.headshots);
    if let Some(CompensationPct(pct)) = options.number("compensate")? {
        comparison.compensation = shift_decimal_point(pct, -2);
    }
    if let Some(Seconds(pause_s)) = options.number("pause")? {
        comparison.pause_s = pause_s;
    }
    options.finish("comparison option")?;
    Ok(if tab == Some(None) { Content::Ranking(comparison) } else { Content::Comparison(comparison) })
}
