//! Figures as people read them.

use crate::{
    analysis::{
        change_pct,
        drill::RepScore,
        kill::{Ideal, Opponent},
        label,
        score::Verdict,
    },
    sim::{Conditions, pattern::Summary, tan_deg},
    weapon::Build,
};

/// With a true minus sign, and never `−0`.
pub(crate) fn fixed(value: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", value.abs());
    if value < 0.0 && digits.contains(|c| !"0.".contains(c)) { format!("−{digits}") } else { digits }
}

/// With at most this many decimals.
pub(crate) fn trimmed(value: f64, decimals: usize) -> String {
    let text = fixed(value, decimals);
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').to_owned() }
}

/// With two decimals below 1°. Here and in [`metres`], each limit is the value that would round up to the next form.
pub(crate) fn degrees(value: f64) -> String {
    format!("{}°", fixed(value, if value.abs() < 0.995 { 2 } else { 1 }))
}

pub(crate) fn metres(value: f64) -> String {
    match value.abs() {
        size if size < 0.0995 => format!("{} cm", trimmed(100.0 * value, 1)),
        size if size < 0.995 => format!("{} cm", fixed(100.0 * value, 0)),
        size if size < 99.95 => format!("{} m", fixed(value, 1)),
        _ => format!("{} m", fixed(value, 0)),
    }
}

pub(crate) fn on_wall(value_m: Option<f64>) -> String {
    value_m.map_or_else(|| "off target".to_owned(), metres)
}

/// A time to kill: `312 ms`, or from a second on, `4.71 s`.
pub(crate) fn duration(time_s: f64) -> String {
    if time_s < 0.9995 { format!("{} ms", fixed(1e3 * time_s, 0)) } else { format!("{} s", fixed(time_s, 2)) }
}

/// `−30 %`, or a dash if there was nothing to change from.
pub(crate) fn change(before: f64, after: f64) -> String {
    match change_pct(before, after) {
        Some(pct) => format!("{}{} %", if pct >= 0.05 { "+" } else { "" }, trimmed(pct, 1)),
        None => "–".to_owned(),
    }
}

/// `AKM + Compensator, crouched, 12.5 m`.
pub(crate) fn at_distance(build: &Build, conditions: Conditions, distance_m: f64) -> String {
    format!("{}, {} m", label(build, conditions), trimmed(distance_m, 1))
}

/// `a, b and c`.
pub(crate) fn listed(items: &[String]) -> String {
    match items {
        [all_but_last @ .., last] if !all_but_last.is_empty() => format!("{} and {last}", all_but_last.join(", ")),
        _ => items.concat(),
    }
}

/// What [`holds_m`](crate::analysis::holds::holds_m) comes to.
pub(crate) fn holds(distance_m: Option<u32>) -> String {
    distance_m.map_or("holds no body".into(), |distance_m| format!("holds a body to {distance_m} m"))
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `25 m × tan 1.2° = 0.524 m`. Off to one side the ray is longer, and the formula says so.
pub(crate) fn formula(distance_m: f64, pitch_deg: f64, yaw_deg: f64) -> String {
    let height_m = distance_m * tan_deg(pitch_deg) / yaw_deg.to_radians().cos();
    let stretch = if yaw_deg.abs() < 0.005 { String::new() } else { format!(" / cos {}°", trimmed(yaw_deg.abs(), 2)) };
    format!("{} m × tan {}°{stretch} = {} m", trimmed(distance_m, 2), trimmed(pitch_deg, 3), fixed(height_m, 3))
}

impl Ideal {
    /// `300 ms, 4 shots`.
    pub fn description(self) -> String {
        let plural = if self.shots == 1.0 { "" } else { "s" };
        format!("{}, {} shot{plural}", duration(self.time_s), trimmed(self.shots, 1))
    }
}

impl Summary {
    pub fn sentence(&self) -> String {
        format!(
            "climb {} ({}), side drift {} ({}, at most {}), duration {} s",
            degrees(self.climb_deg),
            on_wall(self.climb_m),
            degrees(self.drift_deg),
            on_wall(self.drift_m),
            degrees(self.reach_deg),
            trimmed(self.duration_s, 2),
        )
    }
}

impl Opponent {
    /// `100 health`, or `100 health, 20 % headshots`.
    pub fn description(self) -> String {
        let headshots = format!(", {} % headshots", trimmed(100.0 * self.head_share, 2));
        format!("{} health{}", self.health, if self.head_share > 0.0 { &headshots } else { "" })
    }
}

impl Verdict {
    pub fn sentence(&self, score: Option<&RepScore>) -> String {
        let score = score.map(|score| format!(", score {:.0}", score.score)).unwrap_or_default();
        format!("{} of {} hit, group {}{score}", self.hits, self.pellets, metres(self.group_m))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_formula_matches_the_worked_numbers() {
        assert_eq!(formula(25.0, 1.2, 0.0), "25 m × tan 1.2° = 0.524 m");
        assert_eq!(formula(100.0, 0.5, 0.0), "100 m × tan 0.5° = 0.873 m");
        assert_eq!(formula(50.0, 15.0, 22.5), "50 m × tan 15° / cos 22.5° = 14.501 m");
    }

    #[test]
    fn nothing_is_minus_zero() {
        assert_eq!((fixed(-0.001, 1), trimmed(-0.0, 3), trimmed(100.0, 2)), ("0.0".into(), "0".into(), "100".into()));
    }
}
