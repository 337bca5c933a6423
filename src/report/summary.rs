//! The answer to a comparison: in two sentences, and as a chart of time to kill.

use super::{
    chart::{Axis, Chart, Drawing, Marker},
    palette,
    words::{change, count, degrees, on_wall, trimmed},
};
use crate::{
    analysis::{
        Scenario,
        kill_table::{Kill, KillTable},
    },
    sim::pattern::{Pattern, Summary},
    weapon::Loadout,
};

/// A curve of time to kill is a staircase. With this many pieces, its risers look upright.
const CURVE_STEPS: u32 = 400;

/// A sentence, and whether it tells the loadouts apart.
pub(crate) struct Finding {
    pub text: String,
    pub differs: bool,
}

/// What to call each loadout. The stance is named only if they differ in it.
pub(crate) fn names(scenarios: &[&Scenario]) -> Vec<String> {
    let stances_differ = scenarios.windows(2).any(|pair| pair[0].conditions.stance != pair[1].conditions.stance);
    let name = |scenario: &&Scenario| {
        let build = scenario.loadout.build.label();
        if stances_differ { format!("{build} ({})", scenario.conditions.stance.label()) } else { build }
    };
    scenarios.iter().map(name).collect()
}

/// `a, b and c`.
fn listed(items: &[String]) -> String {
    match items {
        [all_but_last @ .., last] if !all_but_last.is_empty() => format!("{} and {last}", all_but_last.join(", ")),
        _ => items.concat(),
    }
}

fn at(distances_m: &[f64]) -> String {
    let numbers: Vec<String> = distances_m.iter().map(|distance_m| trimmed(*distance_m, 1)).collect();
    format!("at {} m", listed(&numbers))
}

/// The distances, gathered by what is found at them.
fn grouped<T: PartialEq>(table: &KillTable, find: impl Fn(f64) -> T) -> Vec<(T, Vec<f64>)> {
    let mut groups: Vec<(T, Vec<f64>)> = Vec::new();
    for distance_m in table.sorted_m() {
        let found = find(distance_m);
        match groups.iter_mut().find(|group| group.0 == found) {
            Some(group) => group.1.push(distance_m),
            None => groups.push((found, vec![distance_m])),
        }
    }
    groups
}

/// `300 ms at 10 and 20 m; 400 ms at 50 m`, for the distances at which it kills.
fn kill_times(table: &KillTable, loadout: &Loadout) -> String {
    let words = |(kill, distances_m): (Kill, Vec<f64>)| match kill {
        Kill::After { shots: 1, .. } => Some(format!("one shot {}", at(&distances_m))),
        _ => Some(format!("{} ms {}", kill.ms()?, at(&distances_m))),
    };
    let groups = grouped(table, |distance_m| table.kill(loadout, distance_m));
    groups.into_iter().filter_map(words).collect::<Vec<_>>().join("; ")
}

pub(crate) fn kills(scenarios: &[&Scenario], table: &KillTable) -> Finding {
    let (names, loadouts): (_, Vec<&Loadout>) = (names(scenarios), scenarios.iter().map(|one| &*one.loadout).collect());
    let mut groups = grouped(table, |distance_m| table.fastest(&loadouts, distance_m));
    groups.retain(|(fastest, _)| !fastest.is_empty());
    let (ties, wins): (Vec<_>, Vec<_>) = groups.into_iter().partition(|(fastest, _)| fastest.len() == loadouts.len());
    let text = match (&names[..], &ties[..], &wins[..]) {
        ([name], [], []) => format!("{name} does not kill with one magazine."),
        (_, [], []) => "None of them kills with one magazine.".into(),
        ([name], _, []) => format!("{name} kills in {}.", kill_times(table, loadouts[0])),
        (_, _, []) => format!("They kill equally fast: {}.", kill_times(table, loadouts[0])),
        _ => {
            let win = |(fastest, distances_m): &(Vec<usize>, Vec<f64>)| {
                let winners: Vec<String> = fastest.iter().map(|index| names[*index].clone()).collect();
                let verb = if winners.len() == 1 { "kills" } else { "kill" };
                format!("{} {verb} fastest {}.", listed(&winners), at(distances_m))
            };
            let tie = |(_, distances_m): &(_, Vec<f64>)| format!("They tie {}.", at(distances_m));
            wins.iter().map(win).chain(ties.iter().map(tie)).collect::<Vec<_>>().join(" ")
        }
    };
    Finding { text, differs: !wins.is_empty() }
}

/// The climb, or the sideways reach where the climbs are alike.
pub(crate) fn recoil(scenarios: &[&Scenario], patterns: &[Pattern]) -> Finding {
    let (names, summaries): (_, Vec<Summary>) = (names(scenarios), patterns.iter().map(Pattern::summary).collect());
    let shots = |index: usize| count(patterns[index].marks.len(), "shot");
    let contrast = |verb: &str, figure: fn(&Summary) -> f64| {
        let order = |a: &usize, b: &usize| figure(&summaries[*a]).total_cmp(&figure(&summaries[*b]));
        let (least, most) = ((0..summaries.len()).min_by(order)?, (0..summaries.len()).max_by(order)?);
        let (small, large) = (figure(&summaries[least]), figure(&summaries[most]));
        let their_shots = if shots(least) == shots(most) { String::new() } else { format!(" in {}", shots(most)) };
        (degrees(small) != degrees(large)).then(|| {
            let own = format!("{} {verb} least: {} in {}", names[least], degrees(small), shots(least));
            format!("{own}, against {}{their_shots} for {} ({}).", degrees(large), names[most], change(large, small))
        })
    };
    let difference = contrast("climbs", |summary| summary.climb_deg);
    if let Some(text) = difference.or_else(|| contrast("strays sideways", |summary| summary.reach_deg)) {
        return Finding { text, differs: true };
    }
    let alike = summaries.first().map(|Summary { climb_deg, climb_m, .. }| {
        let subject = if summaries.len() == 1 { "It climbs" } else { "Each climbs" };
        let wall = format!("{} {}", on_wall(*climb_m), at(&[scenarios[0].distance_m]));
        format!("{subject} {} in {}, which is {wall}.", degrees(*climb_deg), shots(0))
    });
    Finding { text: alike.unwrap_or_default(), differs: false }
}

/// Over the table's distances and no further, with a dot at each of them.
pub(crate) fn kill_chart(scenarios: &[&Scenario], table: &KillTable) -> Chart {
    let mut chart =
        Chart::new("Time to kill", Axis("distance_m", "distance (m)"), Axis("time_ms", "time to kill (ms)"));
    chart.set_up = format!("Every shot hits; {} health, {} % headshots", table.health.0, table.headshots.0);
    let (near_m, far_m) = table.span_m();
    for (index, (scenario, name)) in scenarios.iter().zip(names(scenarios)).enumerate() {
        let point = |distance_m| Some([distance_m, table.kill(&scenario.loadout, distance_m).ms()?]);
        let steps = (0..=CURVE_STEPS).map(|step| near_m + (far_m - near_m) * f64::from(step) / f64::from(CURVE_STEPS));
        let dots = table.sorted_m().into_iter().filter_map(point).map(|at| (at, None));
        chart.add(&name, palette::series(index), Drawing::Line(steps.filter_map(point).collect()));
        chart.add(&name, palette::series(index), Drawing::Points(Marker::Dot, dots.collect()));
    }
    chart
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        analysis::kill_table::Health,
        sim::Conditions,
        weapon::{testing::parsed, units::Distance},
    };

    fn scenario(name: &str, rpm: u32, damage: &str) -> Scenario {
        let text = format!("(name: \"{name}\", rpm: {rpm}, magazine: 10, recoil: (kick: Ranged(up_deg: 1)), {damage})");
        Scenario::new(parsed(&text), Conditions::default(), 25.0)
    }

    #[test]
    fn the_words_name_who_is_fastest_where() {
        // Four shots take 300 ms. The other needs 2, 4, 4 and 10 shots at the table's distances.
        let steady = scenario("Steady", 600, "damage: (near: 25)");
        let close = scenario("Close", 600, "damage: (points: [(10, 50), (20, 25), (30, 25), (50, 10)])");
        let blank = scenario("Blank", 600, "");
        let table = KillTable::default();
        for (scenarios, text) in [
            (
                &[&steady, &close][..],
                "Close kills fastest at 10 m. Steady kills fastest at 50 m. They tie at 20 and 30 m.",
            ),
            (&[&steady, &steady], "They kill equally fast: 300 ms at 10, 20, 30 and 50 m."),
            (&[&close], "Close kills in 100 ms at 10 m; 300 ms at 20 and 30 m; 900 ms at 50 m."),
            (&[&blank, &steady], "Steady kills fastest at 10, 20, 30 and 50 m."),
            (&[&blank], "Blank does not kill with one magazine."),
        ] {
            assert_eq!(kills(scenarios, &table).text, text);
        }
        let tough = KillTable { health: Health(251.0), ..table };
        assert_eq!(tough.kill(&steady.loadout, 10.0), Kill::NeedsReload);
    }

    #[test]
    fn the_axes_fit_the_chosen_distances() {
        let table = KillTable { distances: vec![Distance(30.0), Distance(10.0)], ..KillTable::default() };
        let falling = scenario("Falling", 600, "damage: (points: [(10, 25), (30, 20), (160, 10)])");
        let [low, high] = kill_chart(&[&falling], &table).bounds();
        assert!(low[0] > 8.0 && high[0] < 32.0 && low[1] > 280.0 && high[1] < 420.0, "{low:?} to {high:?}");
    }
}
