//! A gun at any instant, exactly, in a form that can be kept or sent.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::Gun;
use crate::{
    sim::{Conditions, Layers},
    store::ron,
    weapon::{Build, Stance},
};

const FORMAT: u32 = 1;

/// All that decides a gun's coming shots: its clock, seed, aim, kick, cone, trigger, ammunition and buffs.
///
/// Put it back into a gun of the same weapon and attachments, and the same inputs give the same shots, to the last bit
/// and on any machine. Two that are equal have the same future. It names its weapon by a hash, and does not hold it.
///
/// It works with any `serde` format that keeps an `f64` exact. Deserializing one that is damaged is an error. The
/// checksum behind that is no signature, so a server should never take a saved gun from a client.
///
/// ```
/// use recoil_range::{Gun, SavedGun, Weapon};
///
/// let akm = Weapon::load("akm")?;
/// let mut gun = Gun::new(&akm, 7);
/// gun.set_trigger(0.0, true);
/// gun.advance(0.45);
/// let text = serde_json::to_string(&gun.save())?;
///
/// let saved: SavedGun = serde_json::from_str(&text)?;
/// let mut copy = Gun::new(&akm, 0);
/// copy.restore(&saved)?;
/// assert_eq!(copy.advance(0.5)[0].direction(), gun.advance(0.5)[0].direction());
/// assert!(Gun::new(&Weapon::load("m4a1")?, 7).restore(&saved).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct SavedGun {
    gun: Gun<u64>,
    /// The pulls and releases of the trigger that the plugin has planned, with their times.
    pub(crate) clicks: Vec<(f64, bool)>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "SavedGun")]
struct Stored {
    format: u32,
    gun: Gun<u64>,
    clicks: Vec<(f64, bool)>,
    checksum: u64,
}

/// Writes every field whatever its value, as a binary format needs.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Conditions")]
pub(super) struct EveryCondition {
    stance: Stance,
    aimed: bool,
    moving: bool,
    layers: Layers,
    no_armour: bool,
}

/// FNV-1a, which is the same on every platform and in every version of Rust.
fn hash(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3))
}

impl SavedGun {
    fn checksum(&self) -> u64 {
        hash(&serde_json::to_vec(&(&self.gun, &self.clicks)).expect("a gun is plain data, which JSON can always write"))
    }
}

impl From<SavedGun> for Stored {
    fn from(saved: SavedGun) -> Self {
        Self { format: FORMAT, checksum: saved.checksum(), gun: saved.gun, clicks: saved.clicks }
    }
}

impl TryFrom<Stored> for SavedGun {
    type Error = String;

    fn try_from(Stored { format, gun, clicks, checksum }: Stored) -> Result<Self, String> {
        if format != FORMAT {
            return Err(format!("this saved gun is in format {format}, and this version reads format {FORMAT}"));
        }
        let saved = Self { gun, clicks };
        if saved.checksum() == checksum { Ok(saved) } else { Err("this saved gun is damaged".into()) }
    }
}

impl Gun {
    /// It leaves out the ids, which depend on where the files were found.
    fn loadout_hash(&self) -> u64 {
        *self.loadout_hash.get_or_init(|| {
            let Build { weapon, attachments, vertical_pct, horizontal_pct, stacking, .. } = &self.loadout.build;
            let attachments: Vec<_> = attachments.iter().map(|attachment| &attachment.file).collect();
            hash(ron::to_line(&(&weapon.file, attachments, vertical_pct, horizontal_pct, stacking)).as_bytes())
        })
    }

    pub fn save(&self) -> SavedGun {
        SavedGun { gun: self.with_loadout(self.loadout_hash()), clicks: Vec::new() }
    }

    /// An error changes nothing.
    pub fn restore(&mut self, saved: &SavedGun) -> Result<(), String> {
        if saved.gun.loadout != self.loadout_hash() {
            let id = self.loadout.build.id();
            return Err(format!(
                "this gun was saved with another weapon, other attachments or other files than `{id}`"
            ));
        }
        *self = Self { loadout_hash: saved.gun.loadout.into(), ..saved.gun.with_loadout(self.loadout.clone()) };
        Ok(())
    }
}

impl<L> Gun<L> {
    fn with_loadout<M>(&self, loadout: M) -> Gun<M> {
        Gun {
            loadout,
            loadout_hash: OnceLock::new(),
            chosen: self.chosen,
            scales: self.scales,
            seed: self.seed,
            now_s: self.now_s,
            hand: self.hand,
            feet: self.feet,
            trigger: self.trigger,
            spray_state: self.spray_state.clone(),
            ammo: self.ammo,
            reserve: self.reserve,
            fire_mode: self.fire_mode,
            sprays: self.sprays,
            borrowed_draws: self.borrowed_draws,
            at_mean: self.at_mean,
            has_wall: self.has_wall,
            reload_ends_s: self.reload_ends_s,
            last_shot_s: self.last_shot_s,
            rise_from: self.rise_from,
            nominal: self.nominal,
            spray_origin: self.spray_origin,
            credit_from: self.credit_from,
            credit_due_s: self.credit_due_s,
            rep: None,
        }
    }
}
