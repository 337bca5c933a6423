//! The AKM's 29 kicks of 0.8° climb 23.2°, which is × 0.875 crouched, × 0.75 prone and × 0.7 with a vertical grip.

use std::{collections::HashSet, sync::LazyLock};

use proptest::{prelude::*, sample::select};

use super::*;
use crate::{
    report::picture::Mark,
    weapon::{
        Card, Stance, Value, catalogue,
        file::KickFile,
        testing::{any_build, assert_near, built_in, fitted, seeded, weapon},
    },
};

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| Catalogue::of(catalogue::built_in()));

fn poster_of(build: Build, lineup: impl Into<Lineup>) -> Poster {
    Poster::new(&Setup::new(build), &lineup.into(), &CATALOGUE, 1, 0.2)
}

fn built_in_builds() -> impl Iterator<Item = Build> {
    CATALOGUE.weapons.values().map(|entry| Build::new(entry.named.clone()))
}

/// Each weapon with each subject.
fn every_poster() -> impl Iterator<Item = Poster> {
    built_in_builds().flat_map(|build| Subject::ALL.map(|subject| poster_of(build.clone(), subject)))
}

fn captions(poster: &Poster) -> Vec<String> {
    poster.columns.iter().map(|column| format!("{}: {}, {}", column.name, column.value, column.change)).collect()
}

fn on_the_card(column: &Column, stat: &str) -> f64 {
    let conditions = column.setup.conditions;
    let card = Card::new(&column.trial.scenario.loadout, conditions.stance, conditions.aimed, conditions.moving);
    match card.stats.into_iter().find(|found| found.id == stat).map(|found| found.value) {
        Some(Value::Number(number)) => number,
        other => panic!("{stat} is {other:?}"),
    }
}

#[test]
fn each_column_is_named_for_what_it_is_and_has_its_change() {
    let poster = poster_of(built_in("akm"), Subject::Overview);
    let expected = [
        "Standing: 23.2°, baseline",
        "Crouched: 20.3°, −12.5 %",
        "Prone: 17.4°, −25 %",
        "Vertical Grip, standing: 16.2°, −30 %",
    ];
    assert_eq!(captions(&poster), expected);
    assert_eq!(poster.headline(), "Vertical Grip cuts the AKM's climb by 30 %");
    assert_eq!(poster.set_up(), "AKM · aimed · 25 m");
}

#[test]
fn a_shotgun_shows_its_cloud() {
    let build = built_in("bramble-12");
    let poster = poster_of(build.clone(), Lineup::suited_to(&build));
    // A radius of 32 cm at 15 m is a width of 1.07 m at 25 m, and the choke takes 40 % off.
    assert_near!(poster.measure.values[0], 0.64 * 25.0 / 15.0, 1e-9);
    assert_eq!(captions(&poster)[3], "Full Choke, standing: 64 cm, −40 %");
    assert_eq!(poster.headline(), "Full Choke cuts the Bramble 12's pellet cloud by 40 %");
}

#[test]
fn a_weapon_that_recovers_between_shots_shows_one_kick() {
    // Its kick is 3.52°.
    let poster = poster_of(built_in("l96a1"), Subject::Stances);
    assert_eq!(captions(&poster), ["Standing: 3.5°, baseline", "Crouched: 3.1°, −12.5 %", "Prone: 2.6°, −25 %"]);
    assert_eq!(poster.headline(), "Going prone cuts the L96A1's kick by 25 %");
}

#[test]
fn distances_are_compared_on_the_wall_from_the_nearest() {
    // Two kicks of 5°, and tan 10° = 0.1763.
    let three_shots = fitted(weapon("kick: Ranged(up_deg: 5)", ""), "magazine: 3");
    let poster = poster_of(three_shots, Lineup::Distances(vec![40.0, 10.0]));
    assert_eq!(captions(&poster), ["10 m: 1.8 m, baseline", "40 m: 7.1 m, +300 %"]);
    assert!(poster.headline().ends_with("climb is 4 times what it is at 10 m"));
}

#[test]
fn where_the_climb_is_the_same_another_figure_is_found_or_it_says_that_none_is() {
    let with = |id| poster_of(built_in("akm"), Lineup::Attachments(vec![CATALOGUE.attachment(id).unwrap()]));
    assert_eq!(with("red-dot").headline(), "Red Dot cuts the AKM's spread by 5 %");

    let unmoved = poster_of(weapon("kick: Ranged(up_deg: 1)", ""), Subject::Stances);
    assert!(unmoved.headline().starts_with("None of these changes"));
    assert_eq!([&unmoved.columns[1].change, &unmoved.columns[2].change], ["same"; 2]);
}

#[test]
fn every_built_in_demo_shows_a_figure_that_differs_or_says_truly_that_none_does() {
    for poster in every_poster() {
        let (headline, captions) = (poster.headline(), captions(&poster));
        assert!(poster.measure.values.iter().any(|value| *value >= 0.005), "{headline}: {captions:?}");
        let has_change = poster.columns.iter().any(|column| column.change.ends_with('%'));
        assert_eq!(headline.contains(" %") || headline.contains(" times "), has_change, "{headline}: {captions:?}");
        if has_change {
            continue;
        }
        for stat in ["up_deg", "side_deg", "first_shot", "spread_deg"] {
            let first = on_the_card(poster.first(), stat);
            assert!(poster.columns.iter().all(|column| on_the_card(column, stat) == first), "{headline}: {stat}");
        }
    }
}

#[test]
fn the_posters_percentages_equal_the_cards() {
    let mut seen = HashSet::new();
    for poster in every_poster().filter(|poster| poster.subject != Subject::Distances) {
        let figure = poster.measure.metric;
        let on_card = |column: &Column| match figure {
            Metric::Cloud => Some(on_the_card(column, "radius_cm_at_15m")),
            // The card has the mean of a drawn pattern's kicks, and the poster the first of them.
            Metric::Kick if matches!(column.setup.build.weapon.file.recoil.kick, KickFile::Keyframes { .. }) => None,
            Metric::Kick => Some(on_the_card(column, "up_deg") * on_the_card(column, "first_shot")),
            Metric::Spread => Some(on_the_card(column, "spread_deg")),
            // The chart's card is for a whole magazine.
            _ if column.trial.scenario.loadout.magazine != poster.shots => None,
            Metric::Climb => Some(column.trial.scenario.summary().climb_deg),
            Metric::Reach => Some(column.trial.scenario.summary().reach_deg),
        };
        let Some(values) = poster.columns.iter().map(on_card).collect::<Option<Vec<_>>>() else { continue };
        for (column, value) in poster.columns.iter().zip(&values).skip(1) {
            let expected = words::change(values[0], *value);
            assert_eq!(column.change, if expected == "0 %" { "same" } else { &expected }, "{}", poster.headline());
        }
        seen.insert(figure.id());
    }
    assert!(["cloud", "kick", "climb"].iter().all(|figure| seen.contains(figure)), "{seen:?}");
}

#[test]
fn a_stance_has_one_colour_in_every_demo_and_nothing_else_has_it() {
    let colours = [palette::ORANGE, palette::GREEN, palette::PINK];
    for poster in every_poster() {
        for (index, column) in poster.columns.iter().enumerate() {
            let meant = Stance::ALL.into_iter().zip(colours).find(|(_, colour)| *colour == column.colour);
            let is_of_a_stance = index == 0 || column.feature == Feature::Stance;
            assert_eq!(meant.map(|(stance, _)| stance), is_of_a_stance.then_some(column.setup.conditions.stance));
            assert!(poster.columns[..index].iter().all(|earlier| earlier.colour != column.colour));
        }
    }
}

#[test]
fn the_run_ends_on_the_poster_and_gives_no_figure_before_its_spray() {
    let poster = poster_of(built_in("akm"), Subject::Stances);
    let frames: Vec<_> = poster.frames().collect();
    assert_eq!(frames.last().unwrap().0, poster.picture().to_svg());
    // A dot is drawn as two half turns.
    let half_turn = format!("a{0:.2},{0:.2} ", super::plot::HOLE_RADIUS);
    let holes: Vec<_> = frames.iter().map(|(svg, _)| svg.matches(&half_turn).count() / 2).collect();
    assert!(holes.is_sorted() && holes.last() == Some(&90), "{holes:?}");
    assert!(!frames[0].0.contains("23.2°"));
}

#[test]
fn a_poster_says_which_figures_are_invented_or_chosen() {
    let provenance = |id| poster_of(built_in(id), Subject::Overview).provenance();
    assert_eq!(provenance("akm"), "Invented figures: Vertical Grip. Partly chosen, not published: AKM.");
    assert_eq!(provenance("heron-5+compensator"), "Invented figures: Heron 5 and Compensator.");
    let mut build = weapon("kick: Ranged(up_deg: 1)", "");
    assert!(poster_of(build.clone(), Subject::Stances).picture().to_svg().contains("No source stated: "));
    std::sync::Arc::make_mut(&mut build.weapon.file).source = Some("Published in the game's own files.".into());
    assert_eq!(poster_of(build, Subject::Stances).provenance(), "");
}

fn loadouts(all: &[(&str, Stance)]) -> Poster {
    let setup = |&(id, stance): &(&str, Stance)| {
        let mut setup = Setup::new(built_in(id));
        setup.conditions.stance = stance;
        setup
    };
    poster_of(built_in("m9"), Lineup::Loadouts(all.iter().map(setup).collect()))
}

#[test]
fn any_set_ups_can_stand_side_by_side_and_the_headline_names_all_that_differs() {
    use Stance::*;
    let mixed =
        loadouts(&[("akm", Stand), ("akm+vertical-grip", Stand), ("akm", Crouch), ("akm+vertical-grip", Prone)]);
    let expected = [
        "No attachments, standing: 23.2°, baseline",
        "Vertical Grip, standing: 16.2°, −30 %",
        "Crouched: 20.3°, −12.5 %",
        "Vertical Grip, prone: 12.2°, −47.5 %",
    ];
    assert_eq!(captions(&mixed), expected);
    assert_eq!(mixed.headline(), "Vertical Grip, prone: 47.5 % less climb than No attachments, standing");
    assert_eq!(mixed.set_up(), "AKM · aimed · 25 m");
}

#[test]
fn what_cannot_be_fired_is_left_out_by_name() {
    use Stance::*;
    let all = [
        ("akm", Stand),
        ("cs-ak-47", Prone),
        ("akm", Stand),
        ("mp5", Stand),
        ("m9", Stand),
        ("svd", Stand),
        ("ppsh", Stand),
    ];
    let poster = loadouts(&all);
    assert_eq!(
        poster.columns.iter().map(|column| column.setup.build.id()).collect::<Vec<_>>(),
        ["akm", "mp5", "m9", "svd"]
    );
    assert!(
        poster.omissions().starts_with("Left out: AK-47, prone (it cannot be fired so); PPSh"),
        "{}",
        poster.omissions()
    );
    assert!(poster_of(built_in("cs-ak-47"), Subject::Stances).picture().to_svg().contains("Left out: AK-47, prone"));
    let choke = Lineup::Attachments(vec![CATALOGUE.attachment("full-choke").unwrap()]);
    assert_eq!(poster_of(built_in("akm"), choke).left_out, ["Full Choke (it does not fit the AKM)"]);
}

#[test]
fn a_name_stays_text() {
    let mut build = built_in("akm");
    std::sync::Arc::make_mut(&mut build.weapon.file).name = "<b>&".into();
    let svg = poster_of(build, Subject::Stances).picture().to_svg();
    assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains("<b>"));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_weapons_holes_stay_on_its_poster(build in any_build(), subject in select(&Subject::ALL[..])) {
        let picture = poster_of(build, subject).picture();
        let svg = picture.to_svg();
        prop_assert!(!svg.contains("NaN") && !svg.contains("inf"));
        for ((mark, _), _) in &picture.marks {
            let Mark::Markers { centres, .. } = mark else { continue };
            for [x, y] in centres {
                prop_assert!((0.0..picture.size[0]).contains(x) && (0.0..picture.size[1]).contains(y));
            }
        }
    }
}
