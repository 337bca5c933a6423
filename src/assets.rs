//! The folder `assets`, compiled into the program: the lessons and the drills.

use include_dir::{Dir, include_dir};

pub(crate) static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");
