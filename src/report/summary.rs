//! The answer to a comparison: in two sentences, and as a chart of time to kill.

use super::{
    chart::Chart,
    plots,
    words::{change, count, degrees, duration, listed, on_wall, trimmed},
};
use crate::{
    analysis::{
        Scenario,
        kill::table::{KillTable, KillTimes},
    },
    sim::pattern::{Pattern, Summary},
};

/// A sentence, and whether it tells the loadouts apart.
pub(crate) struct Finding {
    pub text: String,
    pub differs: bool,
}

/// What to call each loadout. The stance is named only if they differ in it.
pub(crate) fn names(scenarios: &[Scenario]) -> Vec<String> {
    let stances_differ = scenarios.windows(2).any(|pair| pair[0].conditions.stance != pair[1].conditions.stance);
    let name = |scenario: &Scenario| {
        let build = scenario.loadout.build.label();
        if stances_differ { format!("{build} ({})", scenario.conditions.stance.label()) } else { build }
    };
    scenarios.iter().map(name).collect()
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

/// `300 ms at 10 and 20 m; 400 ms at 50 m`, for the distances at which the first loadout kills.
fn first_times(times: &KillTimes) -> String {
    let words = |distance_m| {
        let time_s = times.at(0, distance_m)?.expected?.time_s;
        Some(if time_s == 0.0 { "one shot".into() } else { duration(time_s) })
    };
    let groups = grouped(&times.table, words).into_iter();
    let phrases = groups.filter_map(|(time, distances_m)| Some(format!("{} {}", time?, at(&distances_m))));
    phrases.collect::<Vec<_>>().join("; ")
}

pub(crate) fn kills(times: &KillTimes) -> Finding {
    let names = names(&times.scenarios);
    let mut groups = grouped(&times.table, |distance_m| times.fastest(distance_m));
    groups.retain(|(fastest, _)| !fastest.is_empty());
    let (ties, wins): (Vec<_>, Vec<_>) = groups.into_iter().partition(|(fastest, _)| fastest.len() == names.len());
    let text = match (&names[..], &ties[..], &wins[..]) {
        ([name], [], []) => format!("{name} does not kill {}.", at(&times.table.sorted_m())),
        (_, [], []) => format!("None of them kills {}.", at(&times.table.sorted_m())),
        ([name], _, []) => format!("{name} kills in {}.", first_times(times)),
        (_, _, []) => format!("They kill equally fast: {}.", first_times(times)),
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
pub(crate) fn recoil(scenarios: &[Scenario], patterns: &[Pattern]) -> Finding {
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
pub(crate) fn kill_chart(times: &KillTimes) -> Chart {
    let hand = times
        .scenarios
        .first()
        .map(|first| format!("; {}{}", plots::hand(times.compensation, first), first.left_out()));
    let set_up = format!("{}{}", times.table.opponent().description(), hand.unwrap_or_default());
    let (loadouts, chosen_m) = (names(&times.scenarios).into_iter(), times.table.sorted_m());
    let curves = loadouts.zip(times.curves.iter().map(Vec::as_slice));
    plots::time_to_kill(&set_up, curves, |distance_m| chosen_m.contains(&distance_m))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        sim::Conditions,
        weapon::{testing::parsed, units::Distance},
    };

    /// It has no spread, so a perfect hand never misses.
    fn scenario(name: &str, rest: &str) -> Scenario {
        let text = format!("(name: \"{name}\", rpm: 600, magazine: 10, recoil: (kick: Ranged(up_deg: 1)), {rest})");
        Scenario::new(parsed(&text), Conditions::default(), 25.0)
    }

    fn times(scenarios: &[&Scenario], table: KillTable) -> KillTimes {
        KillTimes::refining(scenarios.iter().copied().cloned().collect(), 1.0, table).next().unwrap()
    }

    #[test]
    fn the_words_name_who_is_fastest_where() {
        // Four shots take 300 ms. The other needs 2, 4, 4 and 10 shots at the table's distances.
        let steady = scenario("Steady", "damage: (near: 25)");
        let close = scenario("Close", "damage: (points: [(10, 50), (20, 25), (30, 25), (50, 10)])");
        // Twenty shots: two magazines of 0.9 s, and a reload.
        let weak = scenario("Weak", "damage: (near: 5), reload_s: 2");
        let blank = scenario("Blank", "");
        for (scenarios, text) in [
            (
                &[&steady, &close][..],
                "Close kills fastest at 10 m. Steady kills fastest at 50 m. They tie at 20 and 30 m.",
            ),
            (&[&steady, &steady], "They kill equally fast: 300 ms at 10, 20, 30 and 50 m."),
            (&[&close], "Close kills in 100 ms at 10 m; 300 ms at 20 and 30 m; 900 ms at 50 m."),
            (&[&weak], "Weak kills in 3.80 s at 10, 20, 30 and 50 m."),
            (&[&blank, &steady], "Steady kills fastest at 10, 20, 30 and 50 m."),
            (&[&blank], "Blank does not kill at 10, 20, 30 and 50 m."),
        ] {
            assert_eq!(kills(&times(scenarios, KillTable::default())).text, text);
        }
    }

    #[test]
    fn every_answer_but_the_last_is_called_rough() {
        let steady = vec![scenario("Steady", "damage: (near: 25)"); 2];
        let mut rough: Vec<_> = KillTimes::refining(steady, 1.0, KillTable::default()).map(|it| it.is_rough).collect();
        assert_eq!(rough.pop(), Some(false));
        assert!(!rough.is_empty() && !rough.contains(&false));
    }

    #[test]
    fn the_axes_fit_the_chosen_distances() {
        let table = KillTable { distances: vec![Distance(30.0), Distance(10.0)], ..KillTable::default() };
        let falling = scenario("Falling", "damage: (points: [(10, 25), (30, 20), (160, 10)])");
        let [low, high] = kill_chart(&times(&[&falling], table)).bounds();
        assert!(low[0] > 8.0 && high[0] < 32.0 && high[1] < 0.45, "{low:?} to {high:?}");
    }
}
