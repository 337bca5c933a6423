//! Reflection, for an inspector. The gun's plain types get theirs here, since their own modules know nothing of Bevy.

use bevy::{prelude::*, reflect::impl_reflect};

use super::{Firearm, GunPose, RecoilCamera};
use crate::{
    sim::Angles,
    weapon::{FireMode, Stance},
};

impl_reflect!(
    #[reflect(Clone, Debug, Default, PartialEq)]
    #[type_path = "recoil_range"]
    struct Angles {
        yaw_deg: f64,
        pitch_deg: f64,
    }
);

impl_reflect!(
    #[reflect(Clone, Debug, Default, PartialEq)]
    #[type_path = "recoil_range"]
    enum Stance {
        Stand,
        Crouch,
        Prone,
    }
);

impl_reflect!(
    #[reflect(Clone, Debug, PartialEq)]
    #[type_path = "recoil_range"]
    enum FireMode {
        Auto,
        Burst(u32),
        Single,
    }
);

pub(super) fn plugin(app: &mut App) {
    app.register_type::<Firearm>().register_type::<GunPose>().register_type::<RecoilCamera>();
}
