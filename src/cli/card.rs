//! `card`: each stat before and after the set-up, and its source.

use super::{
    Outcome,
    options::{LOADOUT_HELP, SetupArgs},
    output::{Output, Table},
};
use crate::{
    report::rows::{Cell, Column, cells},
    weapon::{Card, Value},
};

#[derive(clap::Args)]
pub(super) struct Args {
    #[arg(help = LOADOUT_HELP)]
    loadout: String,
    #[command(flatten)]
    setup: SetupArgs,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(args: &Args) -> Outcome {
    let links = args.setup.read(std::slice::from_ref(&args.loadout))?;
    let scenarios = args.setup.scenarios(&links[0])?;
    let for_people = args.output.is_table();
    // Only the table has the last column, which shows the arithmetic.
    let width = if for_people { 5 } else { 4 };
    let columns = ["stat", "base", "value", "source", "note"].map(|key| Column(key, key, 0));
    let cell = |value: &Value| match value {
        Value::Number(number) if !for_people => Cell::from(*number),
        Value::Count(count) if !for_people => Cell::from(*count),
        _ => Cell::from(value.to_string()),
    };
    // Several cards need the leading columns to tell them apart.
    let several = scenarios.len() > 1;
    let fill = |rows: &mut Table| {
        for scenario in &scenarios {
            if several {
                rows.scenario(scenario, "")?;
            } else {
                rows.title(&scenario.description())?;
            }
            let conditions = scenario.conditions;
            for stat in Card::new(&scenario.loadout, conditions.stance, conditions.aimed, conditions.moving).stats {
                rows.row(&cells![stat.id, cell(&stat.base), cell(&stat.value), stat.source.id(), stat.note][..width])?;
            }
            rows.note(&scenario.summary().sentence())?;
            if let Some(source) = &scenario.loadout.build.weapon.file.source {
                rows.note(&format!("source: {source}"))?;
            }
        }
        Ok(())
    };
    if several { args.output.scenario_rows(&columns[..width], fill) } else { args.output.rows(&columns[..width], fill) }
}
