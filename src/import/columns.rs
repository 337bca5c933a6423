//! Which column of a stats table holds which field.

use std::collections::HashMap;

use crate::store::{
    FileError,
    table::{Heading, Table},
    text::nearest,
};

/// Each field's own name, then the names that the STALCRAFT and Battlefield 3 tables give it.
pub(super) type Fields = &'static [&'static [&'static str]];

pub(super) const WEAPON: Fields = &[
    &["name", "WeapShowName", "weapon"],
    &["class", "category"],
    &["source"],
    &["rpm", "rate_of_fire", "RoF", "fire_rate"],
    &["magazine", "clip_size", "MagSize"],
    &["reload_s", "reload_time", "ReloadEmpty", "reload"],
    &["fire_modes"],
    &["stacking"],
    &["up_deg", "recoil", "ADSRecoilUp", "up"],
    &["side_min_deg"],
    &["side_max_deg", "horizontal_recoil"],
    &["pull"],
    &["left_deg", "ADSRecoilLeft"],
    &["right_deg", "ADSRecoilRight"],
    &["first_shot", "FirstShotRecoilMul"],
    &["buildup_pct"],
    &["buildup_start"],
    &["deviation_deg"],
    &["pitch_max_deg"],
    &["reset_s"],
    &["rise_s"],
    &["camera_follow"],
    &["deg_per_s", "ADSRecoilDec"],
    &["rate_per_s"],
    &["delay_s"],
    &["stiffness"],
    &["damping"],
    &["crouch_recoil"],
    &["crouch_spread"],
    &["prone_recoil"],
    &["prone_spread"],
    &["shape"],
    &["aimed_still", "spread_deg", "spread", "still", "ADSStandBaseMin"],
    &["aimed_moving", "moving", "ADSStandMoveMin"],
    &["aimed_max", "max"],
    &["aimed_crouch_still", "ADSCrouchBaseMin"],
    &["aimed_crouch_moving", "ADSCrouchMoveMin"],
    &["aimed_prone_still", "ADSProneBaseMin"],
    &["aimed_prone_moving", "ADSProneMoveMin"],
    &["hip_still", "hip_spread_deg", "hip_spread", "HIPStandBaseMin"],
    &["hip_moving", "HIPStandMoveMin"],
    &["hip_max"],
    &["hip_crouch_still", "HIPCrouchBaseMin"],
    &["hip_crouch_moving", "HIPCrouchMoveMin"],
    &["hip_prone_still", "HIPProneBaseMin"],
    &["hip_prone_moving", "HIPProneMoveMin"],
    &["per_shot_deg", "SpreadInc"],
    &["recovery_deg_per_s", "SpreadDec"],
    &["aimed_speed"],
    &["pellets", "count"],
    &["radius_cm_at_15m"],
    &["radius_deg", "HorDispersion"],
    &["near", "startDamage", "SDmg", "damage"],
    &["far", "endDamage", "EDmg"],
    &["falloff_start_m", "damageDecreaseStart", "DOStart"],
    &["falloff_end_m", "damageDecreaseEnd", "DOEnd"],
    &["head"],
    &["speed_m_s", "InitialSpeed"],
    &["gravity_m_s2", "Gravity"],
];

pub(super) const ATTACHMENT: Fields = &[
    &["name", "attachment"],
    &["slot", "category"],
    &["source"],
    &["fits"],
    &["vertical_pct", "recoil"],
    &["horizontal_pct", "horizontal_recoil"],
    &["buildup_pct", "recoil_gain"],
    &["spread_pct", "spread"],
    &["hip_spread_pct", "hip_spread"],
    &["moving_spread_pct"],
    &["stabilization_pct", "shoot_factor_decrement"],
    &["magazine", "clip_size"],
    &["zoom"],
];

/// `--map field=column`.
pub(crate) type Mapping = [(String, String)];

pub(super) fn is_known(heading: &Heading, mapping: &Mapping) -> bool {
    let names = WEAPON.iter().chain(ATTACHMENT).flat_map(|names| names.iter().copied());
    names.chain(mapping.iter().map(|(_, column)| column.as_str())).any(|name| heading.is(name))
}

pub(super) struct Columns(HashMap<&'static str, usize>);

impl Columns {
    /// Mapped fields that are not among `fields` are passed over: see [`check_mapping`].
    pub fn find(table: &Table, fields: Fields, mapping: &Mapping) -> Result<Self, FileError> {
        let mut mapped = HashMap::new();
        for (field, column) in mapping {
            let Some(names) = fields.iter().find(|names| names.iter().any(|name| name.eq_ignore_ascii_case(field)))
            else {
                continue;
            };
            let index = table.column(&[column])?.ok_or_else(|| {
                let nearest = nearest(column, table.headings.iter().map(|heading| heading.text.as_str()));
                table.error(format!(
                    "--map names the column `{column}`; did you mean `{}`?",
                    nearest.unwrap_or_default()
                ))
            })?;
            mapped.insert(names[0], index);
        }
        let mut columns = mapped.clone();
        for names in fields.iter().filter(|names| !mapped.contains_key(names[0])) {
            let free = table.column(names)?.filter(|index| !mapped.values().any(|taken| taken == index));
            columns.extend(free.map(|index| (names[0], index)));
        }
        Ok(Self(columns))
    }

    pub fn get(&self, field: &str) -> Option<usize> {
        self.0.get(field).copied()
    }

    pub fn unused<'a>(&self, table: &'a Table) -> Vec<&'a str> {
        let unused = table.headings.iter().enumerate().filter(|(index, _)| !self.0.values().any(|used| used == index));
        unused.map(|(_, heading)| heading.text.as_str()).filter(|text| !text.is_empty()).collect()
    }
}

/// Reads one `--map field=column`.
pub(crate) fn check_mapping(text: &str) -> Result<(String, String), String> {
    let (field, column) = text.split_once('=').ok_or("write it as FIELD=COLUMN, for example rpm=Cadence")?;
    let fields = || WEAPON.iter().chain(ATTACHMENT).flat_map(|names| names.iter().copied());
    if fields().any(|name| name.eq_ignore_ascii_case(field.trim())) {
        return Ok((field.trim().to_owned(), column.trim().to_owned()));
    }
    Err(format!("no field is called `{field}`; did you mean `{}`?", nearest(field, fields()).unwrap_or_default()))
}
