//! The fields that a table can fill, and the headings that sheets give them.

use super::quantity::Quantity::{self, *};

#[derive(Debug, PartialEq)]
pub(crate) struct Field {
    /// As in the file format, and in `--map`.
    pub id: &'static str,
    /// For people.
    pub meaning: &'static str,
    pub quantity: Quantity,
    /// Other headings that leave no doubt. `--map` takes them in place of the id.
    exact: &'static [&'static str],
    /// Headings that usually mean it, the likeliest first. Such a column is taken only if its cells look right.
    usual: &'static [&'static str],
    /// Pieces of words. A column with one in its heading is never taken, but is offered if the field has no other.
    pub(super) hints: &'static [&'static str],
}

pub(crate) type Fields = &'static [Field];

const fn field(id: &'static str, meaning: &'static str, quantity: Quantity) -> Field {
    Field { id, meaning, quantity, exact: &[], usual: &[], hints: &[] }
}

impl Field {
    const fn exactly(self, exact: &'static [&'static str]) -> Self {
        Self { exact, ..self }
    }

    const fn usually(self, usual: &'static [&'static str]) -> Self {
        Self { usual, ..self }
    }

    const fn hinted(self, hints: &'static [&'static str]) -> Self {
        Self { hints, ..self }
    }

    pub(super) fn exact_names(&self) -> impl Iterator<Item = &'static str> + Clone {
        [self.id].into_iter().chain(self.exact.iter().copied())
    }

    pub(super) fn usual_names(&self) -> impl Iterator<Item = &'static str> + Clone {
        [self.id].into_iter().chain(self.usual.iter().copied())
    }

    pub(super) fn all_names(&self) -> impl Iterator<Item = &'static str> + Clone {
        self.exact_names().chain(self.usual.iter().copied())
    }
}

/// The field that `--map` or `--unit` means by this name.
pub(crate) fn named(fields: Fields, name: &str) -> Option<&'static Field> {
    fields.iter().find(|field| field.exact_names().any(|own| own.eq_ignore_ascii_case(name)))
}

const GAME: Field = field("game", "game", Text).usually(&["game name"]);
const SOURCE: Field = field("source", "source", Text);
#[rustfmt::skip]
const RATE: Field = field("rpm", "rate of fire", Rate).exactly(&["rate_of_fire", "RoF", "fire_rate"]).usually(&[
    "rate of fire", "fire rate", "RoF", "firing rate", "cyclic rate", "rate fire", "shot rate", "rpm 1", "rpm 0",
    "cycle time", "m_flCycleTime", "time between shots", "fire interval", "shot interval", "fire delay", "shot delay",
    "time per shot", "seconds per shot", "ms per shot", "fire time", "interval", "rate",
]).hinted(&["rate", "rpm", "rof", "cycle", "interval", "delay", "fire"]);
/// Stands for all the columns of damage at stated distances, which are found by their form.
pub(super) const POINTS: Field = field("points", "damage at a distance", Number);

#[rustfmt::skip]
pub(crate) const WEAPON: Fields = &[
    field("name", "name", Text).exactly(&["WeapShowName", "weapon"])
        .usually(&["weapon name", "display name", "gun name", "gun", "weapons", "guns", "item name", "title", "key"]),
    field("class", "class", Class).exactly(&["category"])
        .usually(&["weapon class", "weapon type", "weapon category", "gun type", "category", "type", "group"]),
    RATE,
    field("magazine", "magazine", Number).exactly(&["clip_size", "MagSize"]).usually(&[
        "magazine size", "mag size", "magazine capacity", "mag capacity", "clip size", "primary clip size", "capacity",
        "ammo capacity", "mag", "clip", "MagazineMax", "max clip", "m_iMaxClip1", "ammo clip size", "base mag",
        "magazine 1", "magazine 0", "mag 0", "rounds", "ammo",
    ]).hinted(&["mag", "clip", "ammo", "capacity"]),
    field("reload_s", "reload time", Time).exactly(&["reload_time", "ReloadEmpty", "reload"]).usually(&[
        "reload time", "reload empty", "empty reload", "empty reload time", "full reload", "full reload time",
        "reload full", "ReloadTimeFromEmpty", "reload duration", "reload",
    ]).hinted(&["reload", "rld"]),
    field("fire_modes", "fire modes", FireModes)
        .usually(&["fire mode", "firing mode", "firing modes", "fire type", "modes", "mode", "category"]),
    field("near", "damage", Number).exactly(&["startDamage", "SDmg", "damage"]).usually(&[
        "damage", "body damage", "damage body", "body", "base damage", "dmg", "body dmg", "body shot", "chest damage",
        "chest", "torso", "BDMG_0", "DamagePerShot", "damage per bullet", "hit damage", "max damage", "damage max",
        "damage near", "damage near value", "m_nDamage",
    ]).hinted(&["damage", "dmg"]),
    field("damage_per", "damage is a pellet's or a shell's", Text),
    field("through_armour", "share through armour", Ratio),
    field("head", "headshot", Head).usually(&[
        "headshot multiplier", "head multiplier", "headshot mult", "head mult", "HS multiplier", "HS mult",
        "headshot damage multiplier", "m_flHeadshotMultiplier", "head damage", "damage head", "headshot damage",
        "head dmg", "headshot", "HDMG_0", "HS",
    ]).hinted(&["head", "crit"]),
    field("far", "damage far away", Number).exactly(&["endDamage", "EDmg"])
        .usually(&["min damage", "damage min", "damage far"])
        .hinted(&["falloff", "dropoff", "damage", "dmg", "range", "dist"]),
    field("far_share", "share of the damage far away", Ratio)
        .hinted(&["falloff", "dropoff", "min", "mult", "modif", "factor"]),
    field("distances_m", "distances of the damages", Length).usually(&["distances", "damage distances", "damage ranges"])
        .hinted(&["dist", "range"]),
    field("falloff_start_m", "falloff starts", Length).exactly(&["damageDecreaseStart", "DOStart"])
        .usually(&["falloff start", "dropoff start"]).hinted(&["dist", "range", "start"]),
    field("falloff_end_m", "falloff ends", Length).exactly(&["damageDecreaseEnd", "DOEnd"])
        .usually(&["falloff end", "dropoff end"]).hinted(&["dist", "range", "end"]),
    field("up_deg", "kick up", Angle).exactly(&["recoil", "ADSRecoilUp", "up"]).usually(&[
        "vertical recoil", "recoil vertical", "recoil up", "v recoil", "recoil v", "vertical kick", "recoil y",
        "MinRecoilUp", "recoil", "kick", "vertical",
    ]).hinted(&["recoil", "kick"]),
    field("up_max_deg", "largest kick up", Angle).usually(&["MaxRecoilUp"]),
    field("side_min_deg", "least kick aside", Angle),
    field("side_max_deg", "largest kick aside", Angle).exactly(&["horizontal_recoil"]).usually(&[
        "horizontal recoil", "recoil horizontal", "h recoil", "recoil h", "horizontal kick", "recoil x", "MaxRecoilHoriz",
    ]),
    field("pull", "side of the kick", Text),
    field("left_deg", "kick left", Angle).exactly(&["ADSRecoilLeft"]).usually(&["recoil left"]),
    field("right_deg", "kick right", Angle).exactly(&["ADSRecoilRight"]).usually(&["recoil right"]),
    field("first_shot", "first shot's kick", Ratio).exactly(&["FirstShotRecoilMul"])
        .usually(&["FirstShotRecoilMult", "first shot recoil multiplier", "first shot multiplier"]),
    field("buildup_pct", "buildup", Change),
    field("buildup_start", "buildup starts", Number),
    field("deviation_deg", "kick's deviation", Angle),
    field("pitch_max_deg", "highest climb", Angle),
    field("reset_s", "spray resets after", Time),
    field("rise_s", "kick's rise time", Time),
    field("camera_follow", "camera follows", Ratio),
    field("burst_gap_s", "gap between bursts", Time).usually(&["burst gap", "burst delay"]).hinted(&["burst"]),
    field("burst_rounds", "burst's length", Number).usually(&["burst length", "burst size", "burst count"]).hinted(&["burst"]),
    field("bursts_per_minute", "bursts a minute", Number).hinted(&["burst"]),
    field("deg_per_s", "linear recovery", Number).exactly(&["ADSRecoilDec"]),
    field("rate_per_s", "exponential recovery", Number),
    field("delay_s", "recovery's delay", Time),
    field("stiffness", "spring's stiffness", Number),
    field("damping", "spring's damping", Number),
    field("crouch_recoil", "recoil factor, crouched", Ratio),
    field("crouch_spread", "spread factor, crouched", Ratio),
    field("prone_recoil", "recoil factor, prone", Ratio),
    field("prone_spread", "spread factor, prone", Ratio),
    field("shape", "spread's shape", Text),
    field("aimed_still", "aimed spread", Angle).exactly(&["spread_deg", "spread", "still", "ADSStandBaseMin"])
        .usually(&["ADS spread", "spread ADS", "aimed spread", "adsStats.firstBulletAccuracy", "spread"]),
    field("aimed_moving", "aimed spread, moving", Angle).exactly(&["moving", "ADSStandMoveMin"]),
    field("aimed_max", "largest aimed spread", Angle).exactly(&["max"]),
    field("aimed_crouch_still", "aimed, crouched", Angle).exactly(&["ADSCrouchBaseMin"]),
    field("aimed_crouch_moving", "aimed, crouched, moving", Angle).exactly(&["ADSCrouchMoveMin"]),
    field("aimed_prone_still", "aimed, prone", Angle).exactly(&["ADSProneBaseMin"]),
    field("aimed_prone_moving", "aimed, prone, moving", Angle).exactly(&["ADSProneMoveMin"]),
    field("hip_still", "hip spread", Angle).exactly(&["hip_spread_deg", "hip_spread", "HIPStandBaseMin"])
        .usually(&["hip spread", "spread hip", "hipfire spread", "firstBulletAccuracy"]),
    field("hip_moving", "hip spread, moving", Angle).exactly(&["HIPStandMoveMin"]),
    field("hip_max", "largest hip spread", Angle),
    field("hip_crouch_still", "hip, crouched", Angle).exactly(&["HIPCrouchBaseMin"]),
    field("hip_crouch_moving", "hip, crouched, moving", Angle).exactly(&["HIPCrouchMoveMin"]),
    field("hip_prone_still", "hip, prone", Angle).exactly(&["HIPProneBaseMin"]),
    field("hip_prone_moving", "hip, prone, moving", Angle).exactly(&["HIPProneMoveMin"]),
    field("per_shot_deg", "spread added by a shot", Angle).exactly(&["SpreadInc"]),
    field("recovery_deg_per_s", "spread's recovery", Number).exactly(&["SpreadDec"]),
    field("tenfold_s", "spread falls tenfold in", Time),
    field("aimed_speed", "walking speed, aimed", Ratio),
    field("pellets", "pellets", Number).exactly(&["count"])
        .usually(&["pellet count", "shotgunPelletCount", "ShotsPerClick", "m_nNumBullets"])
        .hinted(&["pellet", "bullets", "projectiles"]),
    field("radius_cm_at_15m", "pellet cloud, cm at 15 m", Number),
    field("radius_deg", "pellet cloud's angle", Angle).exactly(&["HorDispersion"]).usually(&["pellet spread"]),
    field("speed_m_s", "bullet speed", Speed).exactly(&["InitialSpeed"]).usually(&[
        "bullet speed", "muzzle velocity", "bullet velocity", "initial bullet speed", "projectile speed", "velocity",
    ]),
    field("gravity_m_s2", "gravity", Number).exactly(&["Gravity"]),
    field("stacking", "stacking", Text),
    field("dps", "damage a second to check", Number).usually(&["damage per second", "body dps"]),
    field("shots_to_kill", "shots to kill to check", Number).usually(&["STK", "BTK", "bullets to kill", "hits to kill"]),
    field("ttk_s", "time to kill to check", Time).usually(&["TTK", "time to kill"]),
    field("health", "health that those are for", Number),
    GAME,
    SOURCE,
];

#[rustfmt::skip]
pub(crate) const ATTACHMENT: Fields = &[
    field("name", "name", Text).exactly(&["attachment"])
        .usually(&["attachment name", "display name", "item name", "item", "title", "key"]),
    field("slot", "slot", Text).exactly(&["category"]).usually(&["attachment type", "category", "type", "group"]),
    field("vertical_pct", "vertical recoil", Change).exactly(&["recoil"])
        .usually(&["vertical recoil", "recoil vertical", "v recoil", "vertical", "recoil"]).hinted(&["recoil", "kick"]),
    field("horizontal_pct", "horizontal recoil", Change).exactly(&["horizontal_recoil"])
        .usually(&["horizontal recoil", "recoil horizontal", "h recoil", "horizontal"]),
    field("recoil_pct", "recoil on both axes", Change),
    field("first_shot_pct", "first shot's kick", Change).usually(&["first shot", "first shot recoil"]),
    field("buildup_pct", "buildup", Change).exactly(&["recoil_gain"]).usually(&["buildup"]),
    field("spread_pct", "spread", Change).exactly(&["spread"]).usually(&["spread"]).hinted(&["spread", "accura"]),
    field("hip_spread_pct", "hip spread", Change).exactly(&["hip_spread"]).usually(&["hip spread", "hipfire spread"]),
    field("moving_spread_pct", "moving spread", Change).usually(&["moving spread"]),
    field("stabilization_pct", "stabilization", Change).exactly(&["shoot_factor_decrement"]).usually(&["stabilization"]),
    field("damage_pct", "damage", Change).usually(&["damage", "dmg"]).hinted(&["damage", "dmg"]),
    field("rpm_pct", "rate of fire", Change).usually(&["fire rate", "rate of fire", "rpm", "RoF"]).hinted(&["rate", "rpm"]),
    field("range_pct", "range", Change).usually(&["range", "damage range", "effective range"]).hinted(&["range"]),
    field("magazine", "magazine", Number).exactly(&["clip_size"])
        .usually(&["magazine size", "mag size", "magazine capacity", "capacity"]).hinted(&["mag", "clip", "ammo"]),
    field("magazine_add", "rounds added", Number).usually(&["mag add", "extra rounds", "added rounds", "extra ammo"])
        .hinted(&["mag", "clip", "ammo", "rounds"]),
    field("zoom", "zoom", Ratio).usually(&["magnification"]),
    field("cost", "cost", Number).usually(&["price", "weight"]),
    field("fits", "list of what it fits", Text).usually(&["compatible", "compatible with", "compatible weapons"])
        .hinted(&["compat", "fits", "weapon", "gun"]),
    field("no_effect", "keep a part with no effect", Text),
    field("conflicts", "conflicts with", Text).usually(&["conflicts with", "incompatible with", "incompatible", "blocks"]),
    GAME,
    SOURCE,
];

#[rustfmt::skip]
pub(super) const YAW: Field = field("yaw_deg", "yaw, to the right", Position).exactly(&["yaw", "x", "horizontal"])
    .usually(&["yaw", "x", "horizontal", "recoil x", "x offset", "offset x", "pos x", "dx", "delta x"]);
#[rustfmt::skip]
pub(super) const PITCH: Field = field("pitch_deg", "pitch, upward", Position).exactly(&["pitch", "y", "vertical"])
    .usually(&["pitch", "y", "vertical", "recoil y", "y offset", "offset y", "pos y", "dy", "delta y"]);

pub(crate) const PATTERN: Fields = &[
    YAW,
    PITCH,
    field("shot", "shot number", Number).usually(&["shot number", "shot no", "bullet", "bullet number"]),
    field("time_s", "time", Time).exactly(&["time", "time_ms"]).usually(&["time", "t", "timestamp", "time points"]),
    RATE,
    field("name", "weapon's name", Text).usually(&["weapon", "weapon name", "gun", "key"]),
    field("capture", "capture", Text).usually(&["run", "trial", "attempt", "take", "spray", "path", "list"]),
];
