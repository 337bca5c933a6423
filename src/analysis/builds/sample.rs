//! A simulated figure with its standard error, and whether two such figures differ.

/// The runs are shared out among this many groups, and the error comes from how the groups differ.
pub(super) const GROUPS: usize = 32;
/// A smaller difference is rounding.
const LEAST_DIFFERENCE: f64 = 1e-9;

/// An amount, and what it is divided by: hits and pellets, or seconds and kills.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Ratio {
    pub amount: f64,
    pub per: f64,
}

impl Ratio {
    pub fn add(&mut self, other: Self) {
        self.amount += other.amount;
        self.per += other.per;
    }

    pub fn value(self) -> Option<f64> {
        (self.per > 0.0).then(|| self.amount / self.per)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Sample {
    pub runs: u64,
    total: Ratio,
    groups: [Ratio; GROUPS],
}

impl Sample {
    pub fn add(&mut self, runs: u64, groups: &[Ratio; GROUPS]) {
        self.runs += runs;
        for (sum, group) in self.groups.iter_mut().zip(groups) {
            sum.add(*group);
            self.total.add(*group);
        }
    }

    pub fn value(&self) -> Option<f64> {
        self.total.value()
    }

    /// How far each group pulls the value from where the others would put it.
    fn pulls(&self) -> Option<[f64; GROUPS]> {
        let value = self.value()?;
        Some(self.groups.map(|group| (group.amount - value * group.per) / self.total.per))
    }

    fn error_of(&self, pulls: impl Iterator<Item = f64>) -> Option<f64> {
        let groups = self.runs.min(GROUPS as u64) as f64;
        (groups > 1.0).then(|| (pulls.map(|pull| pull * pull).sum::<f64>() * groups / (groups - 1.0)).sqrt())
    }

    /// The standard error of the value.
    pub fn error(&self) -> Option<f64> {
        self.error_of(self.pulls()?.into_iter())
    }

    /// The standard error of the difference. After the same runs, the luck that both had cancels.
    fn error_against(&self, other: &Self) -> Option<f64> {
        if self.runs != other.runs {
            return Some(self.error()?.hypot(other.error()?));
        }
        self.error_of(self.pulls()?.into_iter().zip(other.pulls()?).map(|(own, other)| own - other))
    }

    /// Whether the two values are more than this many standard errors apart.
    pub fn differs_from(&self, other: &Self, errors: f64) -> bool {
        match (self.value(), other.value()) {
            (Some(a), Some(b)) => {
                self.error_against(other).is_some_and(|error| (a - b).abs() > errors * error + LEAST_DIFFERENCE)
            }
            // One never killed. The other's count of kills has an error of its own square root.
            _ => (self.total.per + other.total.per).sqrt() > errors,
        }
    }
}
