//! `spray`: simulated bullet holes.

use super::{
    Outcome,
    options::{DefaultHand, Plan, Simulation, check_picture},
    progress::Progress,
};
use crate::{
    analysis::{Scenario, volley::Volley},
    report::{
        answers::{x_m, y_m},
        chart::Marker,
        palette,
        rows::{Column, cells},
        wall::{Unit, WallChart},
    },
    sim::{
        Discharge, PatternMode, Target, Zone,
        pattern::{Pattern, Spot},
    },
};

const COLUMNS: [Column; 9] = [
    Column("run", "run", 0),
    Column("shot", "shot", 0),
    Column("pellet", "pellet", 0),
    Column("time_s", "time s", 3),
    Column("yaw_deg", "yaw °", 3),
    Column("pitch_deg", "pitch °", 3),
    Column("x_m", "x m", 3),
    Column("y_m", "y m", 3),
    Column("zone", "zone", 0),
];

struct Hole {
    run: u64,
    shot: Discharge,
    pellet: u32,
    spot: Spot,
}

fn volley<'a>(plan: &Plan, scenario: &'a Scenario, shots: u32) -> Volley<'a> {
    Volley::new(scenario, shots, plan.compensation)
}

fn holes(volley: &Volley, target: Target, runs: u64) -> impl Iterator<Item = Hole> {
    (1..=runs).flat_map(move |run| {
        volley.run(run).flat_map(move |(shot, hand)| {
            let spot = move |wall| Spot { angles: target.departure(&shot, hand, wall), wall };
            target.impacts(&shot, hand).into_iter().zip(1..).map(move |(wall, pellet)| Hole {
                run,
                shot,
                pellet,
                spot: spot(wall),
            })
        })
    })
}

pub(super) fn run(args: &Simulation) -> Outcome {
    let (plan, output) = (args.plan(1, DefaultHand::Still)?, &args.subjects.output);
    if output.is_picture() {
        let pellets = |(scenario, shots): &(Scenario, u32)| f64::from(shots * scenario.loadout.pellet_count());
        check_picture(plan.jobs.iter().map(|job| pellets(job) * plan.runs as f64))?;
        let mut wall = WallChart::new("Bullet holes", Unit::Metres);
        wall.chart.set_up = format!("{}; the outline is the 1 m × 2 m figure", plan.description());
        wall.add_figure(1.0);
        for (index, (scenario, shots)) in plan.jobs.iter().enumerate() {
            let volley = volley(&plan, scenario, *shots);
            let spots = holes(&volley, scenario.target(), plan.runs).map(|hole| (hole.spot, hole.shot.number));
            wall.add_points(&scenario.description(), palette::series(index), Marker::Cross, spots);
        }
        return output.picture(&wall.chart);
    }
    let progress = Progress::beside(output, plan.total_runs());
    output.scenario_rows(&COLUMNS, |rows| {
        for (scenario, shots) in &plan.jobs {
            rows.scenario(scenario, &format!("; {}", plan.description_of(scenario)))?;
            let (mut body, mut head, mut miss) = (0_u64, 0_u64, 0_u64);
            let volley = volley(&plan, scenario, *shots);
            for Hole { run, shot, pellet, spot: Spot { angles, wall } } in holes(&volley, scenario.target(), plan.runs)
            {
                let zone = Zone::of(wall);
                match zone {
                    Zone::Body => body += 1,
                    Zone::Head => head += 1,
                    Zone::Miss => miss += 1,
                }
                rows.row(&cells![
                    run,
                    shot.number,
                    pellet,
                    shot.time_s,
                    angles.yaw_deg,
                    angles.pitch_deg,
                    x_m(wall),
                    y_m(wall),
                    zone.id()
                ])?;
                let is_last_shot = shot.number == *shots;
                if is_last_shot && pellet == 1 {
                    progress.add(1);
                }
            }
            rows.note(&format!("{body} in the body, {head} in the head, {miss} missed"))?;
            rows.note(&format!(
                "nominal {}",
                Pattern::of(scenario, *shots, PatternMode::Bounds, 0).summary().sentence()
            ))?;
        }
        Ok(())
    })
}
