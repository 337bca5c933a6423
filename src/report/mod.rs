//! Answers as tables, CSV, JSON and charts. A chart is plain data that both egui and SVG draw.

pub(crate) mod advice;
pub(crate) mod answers;
pub(crate) mod builds;
pub(crate) mod chart;
mod chart_picture;
pub(crate) mod cones;
pub(crate) mod log;
pub(crate) mod palette;
pub(crate) mod panes;
pub(crate) mod picture;
pub(crate) mod plots;
pub(crate) mod poster;
pub(crate) mod readout;
pub(crate) mod rows;
pub(crate) mod summary;
pub(crate) mod wall;
pub(crate) mod words;
pub(crate) mod worksheet;
