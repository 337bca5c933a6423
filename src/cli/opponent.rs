//! The options that say whom a kill is timed against.

use super::{Failure, options::comparison_in};
use crate::{
    analysis::kill::{Opponent, table::HeadshotPct},
    link::Link,
    weapon::units::Positive,
};

#[derive(clap::Args)]
pub(super) struct OpponentArgs {
    /// The damage that kills [default: 100]
    #[arg(long, value_name = "H", allow_negative_numbers = true)]
    health: Option<Positive>,
    /// The share of hits in the body that count as headshots [default: 0]
    #[arg(long, value_name = "PCT", allow_negative_numbers = true)]
    headshots: Option<HeadshotPct>,
}

impl OpponentArgs {
    /// What the options say, or else the links to comparisons.
    pub fn resolve(&self, links: &[Link]) -> Result<Opponent, Failure> {
        let with_options = |opponent: Opponent| Opponent {
            health: self.health.map_or(opponent.health, |health| health.0),
            head_share: self.headshots.map_or(opponent.head_share, |pct| pct.0 / 100.0),
        };
        let mut linked = links.iter().filter_map(comparison_in).map(|linked| with_options(linked.kills.opponent()));
        let first = linked.next().unwrap_or(with_options(Opponent::USUAL));
        if linked.any(|other| other != first) {
            return Err(Failure::Usage(
                "the links differ in health or headshots; give --health and --headshots".into(),
            ));
        }
        Ok(first)
    }
}
