//! How a lesson sets up the range.

use serde::{Deserialize, Serialize};

use super::{Lesson, Step};
use crate::{
    analysis::{DEFAULT_DISTANCE_M, Scenario, Setup},
    sim::{Angles, Conditions, Layer, Layers, PatternMode},
    store::{OptionalNumber, bounded, text::slug},
    view::CameraMode,
    weapon::{
        Build, Catalogue, FireMode, Named, Stacking, Stance, WeaponFile,
        catalogue::LookupError,
        file::KickFile,
        units::{Distance, KickDeg, Rounds, Rpm, Seconds, Zoom},
    },
};

const POINTER_ID: &str = "pointer";

bounded! {
    /// An angle that still meets the wall.
    AimDeg(f64): -80.0, 80.0;
}

/// A set-up as a lesson writes it. Whatever is left out stays as it was.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Scene {
    pub weapon: Option<String>,
    pub attachments: Option<Vec<String>>,
    stacking: Option<Stacking>,
    stance: Option<Stance>,
    hip: Option<bool>,
    off: Option<Vec<Layer>>,
    pub(super) distance_m: Option<Distance>,
    pub(super) pitch_deg: Option<AimDeg>,
    pub(super) yaw_deg: Option<AimDeg>,
    pub(super) zoom: Option<Zoom>,
    camera: Option<CameraMode>,
    pub walls_m: Option<Vec<Distance>>,
    overlay: Option<PatternMode>,
}

/// A set-up with nothing left out.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LessonSetup {
    pub build: Build,
    pub conditions: Conditions,
    pub distance_m: f64,
    /// The aim, from the bullseye.
    pub angle: Angles,
    pub zoom: f64,
    pub camera: CameraMode,
    pub walls_m: Vec<f64>,
    /// `None` shows no computed pattern.
    pub overlay: Option<PatternMode>,
}

/// A weapon without kick or spread, for lessons about the angle alone.
pub(super) fn pointer() -> Named<WeaponFile> {
    let kick = KickFile::LeftRight { up_deg: KickDeg(0.0), left_deg: KickDeg(0.0), right_deg: KickDeg(0.0) };
    let file = WeaponFile::new("Pointer", Rpm(600.0), Rounds(30), kick);
    Named::new(
        POINTER_ID,
        WeaponFile { fire_modes: Some(vec![FireMode::Single]), reload_s: Some(Seconds(0.3)), ..file },
    )
}

impl Lesson {
    pub fn own_weapons(&self) -> impl Iterator<Item = Named<WeaponFile>> {
        self.weapons.iter().map(|file| Named::new(&slug(&file.name), file.clone()))
    }

    /// Whether it is all done with the pointer, so that it shows no weapon.
    pub fn needs_no_weapon(&self) -> bool {
        let is_plain = |scene: &Scene| {
            scene.weapon.as_ref().is_none_or(|name| slug(name) == POINTER_ID) && scene.overlay.is_none()
        };
        self.weapons.is_empty() && self.attachments.is_empty() && self.steps.iter().flat_map(Step::scenes).all(is_plain)
    }

    pub fn own_attachments(&self) -> impl Iterator<Item = Named<crate::weapon::AttachmentFile>> {
        self.attachments.iter().map(|file| Named::new(&slug(&file.name), file.clone()))
    }
}

impl LessonSetup {
    /// Applies these scenes, in order, to the default set-up. A name is looked for in the lesson, then in the catalogue.
    pub fn set(lesson: &Lesson, catalogue: &Catalogue, scenes: &[&Scene]) -> Result<Self, LookupError> {
        let mut setup = Self {
            build: Build::new(lesson.own_weapons().next().unwrap_or_else(pointer)),
            conditions: Conditions { layers: Layers::without(&[Layer::Shake, Layer::Sway]), ..Conditions::default() },
            distance_m: DEFAULT_DISTANCE_M,
            angle: Angles::ZERO,
            zoom: 1.0,
            camera: CameraMode::FirstPerson,
            walls_m: Vec::new(),
            overlay: None,
        };
        for scene in scenes {
            if let Some(name) = &scene.weapon {
                let own = lesson.own_weapons().chain([pointer()]).find(|weapon| weapon.id == slug(name));
                setup.build.set_weapon(own.map_or_else(|| catalogue.weapon(name), Ok)?);
            }
            if let Some(names) = &scene.attachments {
                setup.build.attachments.clear();
                for name in names {
                    let own = lesson.own_attachments().find(|attachment| attachment.id == slug(name));
                    setup
                        .build
                        .attach(own.map_or_else(|| catalogue.attachment(name), Ok)?)
                        .map_err(LookupError::Other)?;
                }
            }
            setup.adjust(scene);
        }
        Ok(setup)
    }

    fn adjust(&mut self, scene: &Scene) {
        self.build.stacking = scene.stacking.or(self.build.stacking);
        self.conditions.stance = scene.stance.unwrap_or(self.conditions.stance);
        self.conditions.aimed = scene.hip.map_or(self.conditions.aimed, |hip| !hip);
        self.conditions.layers = scene.off.as_deref().map_or(self.conditions.layers, Layers::without);
        self.distance_m = scene.distance_m.number_or(self.distance_m);
        self.angle =
            Angles::new(scene.yaw_deg.number_or(self.angle.yaw_deg), scene.pitch_deg.number_or(self.angle.pitch_deg));
        self.zoom = scene.zoom.number_or(self.zoom);
        self.camera = scene.camera.unwrap_or(self.camera);
        self.overlay = scene.overlay.or(self.overlay);
        if let Some(walls) = &scene.walls_m {
            self.walls_m = walls.iter().map(|wall| wall.0).collect();
        }
    }

    pub fn has_pointer(&self) -> bool {
        self.build.weapon.id == POINTER_ID
    }

    /// The part of it that the gun is given.
    pub fn to_fire(&self) -> Setup {
        let (build, overlay) = (self.build.clone(), self.overlay.unwrap_or_default());
        Setup { build, conditions: self.conditions, distance_m: self.distance_m, overlay }
    }

    pub fn scenario(&self) -> Scenario {
        Scenario::new(self.build.clone(), self.conditions, self.distance_m)
    }
}
