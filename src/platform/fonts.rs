//! The typeface of the panels and of exported pictures: Inter, cut down by `scripts/fonts.sh`.

pub(crate) const REGULAR: &[u8] = include_bytes!("../../fonts/Inter-Regular.ttf");
pub(crate) const SEMI_BOLD: &[u8] = include_bytes!("../../fonts/Inter-SemiBold.ttf");
/// It must go wherever the font does, so the program itself carries it, and Settings shows it.
pub(crate) const LICENCE: &str = include_str!("../../fonts/OFL.txt");
