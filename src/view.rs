//! From where the range is seen. Lessons and the window both choose it.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum CameraMode {
    #[default]
    FirstPerson,
    Side,
    Orbit,
    Free,
}

impl CameraMode {
    pub const ALL: [Self; 4] = [Self::FirstPerson, Self::Side, Self::Orbit, Self::Free];

    pub fn label(self) -> &'static str {
        match self {
            Self::FirstPerson => "first person",
            Self::Side => "side",
            Self::Orbit => "orbit",
            Self::Free => "free",
        }
    }
}
