//! `new`: a commented weapon file in the user's folder.

use std::io::{self, Write};

use super::{Failure, Outcome, options::Folders};
use crate::{
    store::{
        folders::UserFolder,
        ron,
        text::slug,
        write::{self, Existing},
    },
    weapon::{Item, Named, WeaponFile, catalogue::Origin, file::StancesFile},
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The new weapon's id, such as my-rifle
    id: String,
    /// Start from this weapon's id or file
    #[arg(long, value_name = "WEAPON")]
    from: Option<String>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    folders: Folders,
}

const STARTER: &str = r#"(
    name: "Starter", class: Rifle, rpm: 600, magazine: 30, reload_s: 2.5, fire_modes: [Auto, Single], stacking: Additive,
    recoil: (
        kick: Ranged(up_deg: 0.5, side_min_deg: 0.1, side_max_deg: 0.3), first_shot: 1.5, buildup_pct: 2,
        buildup_start: 5, deviation_deg: 10, yaw_limits_deg: (-22.5, 22.5), recovery: Linear(deg_per_s: 18),
    ),
    spread: (
        shape: Disk, aimed: (still: Deg(0.3), moving: Deg(1), max: Deg(1.5)),
        hip: (still: Deg(2.5), moving: Deg(3)), per_shot_deg: 0.02,
    ),
    damage: (near: 25, far: 18, falloff_start_m: 10, falloff_end_m: 50, head: 2),
    bullet: (speed_m_s: 700),
)"#;

/// The comment that goes above a field, wherever it begins a line.
const COMMENTS: [(&str, &str); 31] = [
    ("class", "Rifle, Smg, Lmg, Dmr, Sniper, Shotgun or Pistol. It picks the model and the sound."),
    ("rpm", "Rounds a minute."),
    ("fire_modes", "Auto, Burst(3) or Single. The first is selected."),
    ("burst_gap_s", "The least time from a burst's last shot to the next one's first."),
    ("has_sights", "Without sights, aimed fire is hip fire."),
    ("allows_prone", "Without prone, a prone shooter crouches."),
    ("stacking", "How attachments' percentages combine: Additive or Multiplicative."),
    ("recoil", "Angles are degrees. Yaw is positive to the right, pitch positive up."),
    ("kick", "One shot's kick: Ranged, LeftRight, Keyframes or Seeded."),
    ("first_shot", "A multiplier for the first shot of a spray."),
    ("buildup_pct", "Each shot after buildup_start kicks up this much harder."),
    ("fallback", "Used only where first_shot, buildup_pct or the pull is not stated."),
    ("deviation_deg", "Turns each kick by up to this angle, and keeps its length."),
    ("pitch_max_deg", "The climb stops here."),
    ("yaw_limits_deg", "The sideways drift stays between these."),
    ("count_tenfold_s", "In a pause, the place in the pattern falls tenfold in this time."),
    ("camera_follow", "The share of the kick that the view shows. Below 1, bullets climb above the crosshair."),
    (
        "recovery",
        "None, Linear(deg_per_s: 18), Exponential(rate_per_s: 8), Spring(stiffness: 400, damping: 20) or Punch().",
    ),
    ("stances", "Multipliers on recoil and on spread."),
    ("spread", "The cone around the aim. Deg(..) is a radius, Moa(..) a diameter in minutes of angle."),
    ("shape", "Disk fills the cone evenly. Radial crowds its middle."),
    ("per_shot_deg", "Each shot widens the cone by this much, up to max."),
    ("tenfold_s", "What shots have added to the cone falls tenfold in this time."),
    ("early_tenfold_s", "The same, in a spray's first shots."),
    ("pellets", "The cloud grows in step with the distance."),
    ("damage", "For each pellet: near up to falloff_start_m, far from falloff_end_m, times head in the head."),
    ("through_armour", "The share of a hit that armour lets through."),
    ("points", "(metres, damage), joined by lines, in place of near and far."),
    ("bullet", "Gives drop. Gravity is 9.81 unless gravity_m_s2 says otherwise."),
    ("animation", "How the weapon model moves. It never moves a bullet."),
    ("shake", "Shakes the view. It never moves a bullet."),
];

fn commented(text: &str) -> String {
    let mut out = "// Save this file and the range reloads it. `recoil-range check FILE` finds mistakes.\n".to_owned();
    for line in text.lines() {
        let field = line.trim_start().split(':').next().unwrap_or_default();
        if let Some((_, comment)) = COMMENTS.iter().find(|(name, _)| *name == field) {
            out += &format!("{}// {comment}\n", &line[..line.len() - line.trim_start().len()]);
        }
        out += &format!("{line}\n");
    }
    out
}

pub(super) fn run(args: &Args) -> Outcome {
    let name = args.id.strip_suffix(".ron").unwrap_or(&args.id);
    let id = name.to_lowercase();
    if slug(&id) != id.replace('_', "-") {
        let hint = slug(&id);
        return Err(Failure::Usage(format!(
            "an id is letters, digits and hyphens, such as `{hint}`; `{name}` is not one"
        )));
    }
    let mut base_file = None;
    let base: WeaponFile = match &args.from {
        Some(from) => {
            let catalogue = args.folders.catalogue()?;
            base_file = match catalogue.weapons.get(&from.trim().to_lowercase()).map(|entry| &entry.origin) {
                Some(Origin::File(path)) => Some(path.clone()),
                Some(Origin::BuiltIn) => None,
                None => Some(from.into()),
            };
            (*catalogue.weapon(from)?.file).clone()
        }
        None => ron::parse(STARTER, "starter".as_ref())?,
    };
    let source =
        args.from.is_some().then(|| format!("Based on {}. {}", base.name, base.source.as_deref().unwrap_or_default()));
    let file =
        WeaponFile { name: name.to_owned(), source, stances: base.stances.or(Some(StancesFile::TYPICAL)), ..base };
    let item = Item::Weapon(Named::new(&id, file));
    let path = item.path_in(&UserFolder::default().weapons());
    if let Some(base_file) = base_file.filter(|_| args.force) {
        super::own_input::check(&base_file, &path)?;
    }
    write::atomically(&path, commented(&item.to_text()).as_bytes(), Existing::replace_if(args.force))?;
    Ok(writeln!(io::stdout(), "{}", path.display())?)
}
