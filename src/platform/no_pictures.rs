//! Stands in where the commands are built without anything that turns SVG into pixels.

use std::io;

fn unsupported() -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, "this build has only the commands, and draws only .svg")
}

pub(crate) fn png_of(_svg: &str) -> io::Result<Vec<u8>> {
    Err(unsupported())
}

pub(crate) fn gif_of(_frames: Vec<(String, f64)>) -> io::Result<Vec<u8>> {
    Err(unsupported())
}
