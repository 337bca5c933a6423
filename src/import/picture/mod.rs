//! A screenshot of a wall into a weapon.
//!
//! [`holes`] finds the holes from one click, and [`order`] numbers them. A [`lens::Lens`] turns them into angles. A
//! [`spray::Pattern`] is the mean of such sprays, and makes the weapon or measures another against it.

pub(crate) mod holes;
pub(crate) mod lens;
pub(crate) mod marked;
pub(crate) mod order;
mod plane;
pub(crate) mod screenshot;
pub(crate) mod spray;
#[cfg(test)]
mod tests;
