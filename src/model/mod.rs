//! A weapon's shape as plain data, from which the range makes its model and a list its outline.
//!
//! Lengths are centimetres. The bore runs along −z through the origin, y is up, and the trigger is below the origin.

mod attachments;
mod fittings;
mod hands;
mod long_guns;
mod named_guns;
mod other_guns;
mod shooter;
mod side_view;

pub(crate) use side_view::{Bounds, SideView};

use crate::{
    colour::Colour,
    weapon::{Class, Loadout, Sight, Stance, part::PartKind},
};

const BLACK: Colour = Colour(0x1b, 0x1d, 0x21);
const DARK: Colour = Colour(0x34, 0x37, 0x3e);
const GUNMETAL: Colour = Colour(0x4b, 0x51, 0x5b);
const STEEL: Colour = Colour(0x8a, 0x91, 0x9b);
const WOOD: Colour = Colour(0x96, 0x54, 0x28);
const OLIVE: Colour = Colour(0x66, 0x72, 0x4a);
const SAND: Colour = Colour(0xb8, 0x9e, 0x72);
const SLATE: Colour = Colour(0x55, 0x68, 0x7c);
pub(crate) const BRASS: Colour = Colour(0xe6, 0xb4, 0x4a);
pub(crate) const SHELL_RED: Colour = Colour(0xc8, 0x3c, 0x30);

/// A weapon with one of these words in its name is drawn with wooden furniture.
const WOODEN: [&str; 9] = ["ak", "akm", "aks", "aek", "svd", "pkp", "pkm", "ppsh", "rpk"];
/// The length of a rifle's own magazine. Another size scales it, within these limits.
const MAGAZINE_CM: f32 = 15.0;
const MAGAZINE_SCALES: (f32, f32) = (0.6, 1.4);

pub(crate) type Xyz = [f32; 3];
/// A point in the side view: z, then y.
pub(crate) type Zy = (f32, f32);
/// From the front to the back, or from the bottom to the top.
type Extent = (f32, f32);

pub(crate) enum Form {
    /// A convex outline, given a width around `x`.
    Slab { outline: Vec<Zy>, x: f32, width: f32 },
    /// A round body through these stations: each a share of the way from one end to the other, and a radius.
    Turned { ends: [Xyz; 2], stations: Vec<(f32, f32)> },
    /// A hollow tube along the bore, to look through.
    Ring { along: Extent, y: f32, inner: f32, outer: f32 },
}

/// Parts that move together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    Body,
    /// It drops out during a reload.
    Magazine,
    /// The bolt, the slide or the pump, which goes back and forth with each shot.
    Bolt,
    /// It is seen through.
    Glass,
}

pub(crate) struct Part {
    pub form: Form,
    pub paint: Colour,
    pub piece: Piece,
}

/// How the next round is loaded.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cycling {
    /// By the shot itself.
    Automatic,
    /// By hand, a moment after the shot.
    Manual,
}

/// The line along which the shooter looks when aiming. It is parallel to the bore.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SightLine {
    pub y: f32,
    /// The tip of the front post or the middle of the front lens.
    pub front_z: f32,
    /// The notch, the aperture or the eyepiece.
    pub rear_z: f32,
    pub eye_z: f32,
}

/// Where sights, attachments and the supporting hand go.
#[derive(Clone, Copy, Default)]
struct Mounts {
    /// The top of the receiver.
    top_y: f32,
    /// The middle of the handguard, and its radius.
    fore: Zy,
    fore_radius: f32,
    magazine_z: f32,
}

#[derive(Clone, Copy)]
enum Foregrip {
    /// Its top.
    Vertical(Zy),
    Angled,
}

pub(crate) struct Shape {
    pub parts: Vec<Part>,
    pub muzzle_z: f32,
    pub sight_line: SightLine,
    pub cycling: Cycling,
    /// How far back the bolt goes.
    pub stroke: f32,
    class: Class,
    mounts: Mounts,
    /// What the supporting hand holds, if not the handguard.
    foregrip: Option<Foregrip>,
    /// Where its bipod hangs, and the colour of the legs.
    bipod: Option<(Zy, Colour)>,
    /// The piece that new parts are added to.
    piece: Piece,
}

/// What tells one weapon of a class from another.
#[derive(Clone, Copy)]
struct Style {
    /// The colour of the stock, the grip and the handguard.
    furniture: Colour,
    magazine_cm: f32,
    has_irons: bool,
    /// The stock is a bare frame.
    is_skeleton: bool,
}

impl Style {
    fn of(loadout: &Loadout) -> Self {
        let file = &loadout.build.weapon.file;
        let name = file.name.to_lowercase();
        let is_wooden = name.split(|letter: char| !letter.is_alphabetic()).any(|word| WOODEN.contains(&word));
        let finishes = [DARK, OLIVE, SAND, SLATE];
        let finish = finishes[name.bytes().map(usize::from).sum::<usize>() % finishes.len()];
        let scale = loadout.magazine as f32 / file.magazine.0 as f32;
        Self {
            furniture: if is_wooden { WOOD } else { finish },
            magazine_cm: MAGAZINE_CM * scale.clamp(MAGAZINE_SCALES.0, MAGAZINE_SCALES.1),
            has_irons: loadout.sight() == Sight::Irons,
            is_skeleton: name.contains("galil") || loadout.part_kinds().any(|kind| kind == PartKind::LightStock),
        }
    }
}

impl Shape {
    fn empty(class: Class) -> Self {
        Self {
            parts: Vec::new(),
            muzzle_z: 0.0,
            sight_line: SightLine::default(),
            cycling: Cycling::Automatic,
            stroke: 6.0,
            class,
            mounts: Mounts::default(),
            foregrip: None,
            bipod: None,
            piece: Piece::Body,
        }
    }

    /// The weapon with its attachments, on its bipod if it has one.
    pub fn of(loadout: &Loadout) -> Self {
        let mut shape = Self::assembled(loadout);
        shape.bipod_legs(true);
        shape
    }

    /// The weapon as its shooter sees it. Every long gun has a bipod down when prone.
    pub fn in_hands(loadout: &Loadout, stance: Stance) -> Self {
        let mut shape = Self::assembled(loadout);
        if stance == Stance::Prone && shape.class != Class::Pistol {
            shape.bipod.get_or_insert((shape.mounts.for_bipod(), STEEL));
        }
        shape.bipod_legs(stance == Stance::Prone);
        shape.hands();
        shape
    }

    /// A file says nothing of looks, so they follow from the weapon's class and its name.
    fn assembled(loadout: &Loadout) -> Self {
        let (mut shape, style) = (Self::empty(loadout.class), Style::of(loadout));
        let name: String = loadout.build.weapon.file.name.to_lowercase().matches(char::is_alphanumeric).collect();
        let extra_cm = if loadout.class == Class::Dmr { 11.0 } else { 0.0 };
        match loadout.class {
            Class::Pistol => shape.pistol(style),
            _ if name.contains("famas") => shape.famas(style),
            _ if name.contains("p90") => shape.p90(style),
            _ if name.contains("mac10") => shape.mac_10(style),
            _ if name.contains("mp9") => shape.mp9(style),
            _ if name.contains("galil") => {
                shape.kalashnikov(Style { magazine_cm: 1.3 * style.magazine_cm, ..style }, 0.0)
            }
            _ if loadout.looks.bullpup => shape.bullpup(style),
            Class::Rifle | Class::Dmr if style.furniture == WOOD => shape.kalashnikov(style, extra_cm),
            Class::Rifle | Class::Dmr => shape.carbine(style, extra_cm),
            Class::Smg => shape.submachine_gun(style),
            Class::Lmg => shape.machine_gun(style),
            Class::Sniper => shape.sniper_rifle(style),
            Class::Shotgun => shape.shotgun(style),
        }
        shape.optic(loadout.sight());
        // A muzzle goes on last, at the end of whichever barrel is fitted.
        let (muzzles, others): (Vec<_>, Vec<_>) =
            loadout.part_kinds().partition(|kind| matches!(kind, PartKind::Muzzle(_)));
        for kind in others.into_iter().chain(muzzles) {
            shape.fit(kind);
        }
        if loadout.has_own_suppressor() {
            shape.suppressor(19.0, DARK);
        }
        shape
    }
}

fn rectangle((front, back): Extent, (low, high): Extent) -> [Zy; 4] {
    [(front, low), (back, low), (back, high), (front, high)]
}

/// The plain solids that all parts are made of.
impl Shape {
    fn add(&mut self, form: Form, paint: Colour) {
        self.parts.push(Part { form, paint, piece: self.piece });
    }

    /// Whatever `build` adds belongs to this piece.
    fn moving(&mut self, piece: Piece, build: impl FnOnce(&mut Self)) {
        self.piece = piece;
        build(self);
        self.piece = Piece::Body;
    }

    fn slab(&mut self, outline: &[Zy], width: f32, paint: Colour) {
        self.add(Form::Slab { outline: outline.into(), x: 0.0, width }, paint);
    }

    fn bar(&mut self, along: Extent, heights: Extent, width: f32, paint: Colour) {
        self.slab(&rectangle(along, heights), width, paint);
    }

    /// A bar that is off to one side.
    fn plate(&mut self, x: f32, along: Extent, heights: Extent, width: f32, paint: Colour) {
        self.add(Form::Slab { outline: rectangle(along, heights).into(), x, width }, paint);
    }

    fn turned(&mut self, ends: [Xyz; 2], stations: &[(f32, f32)], paint: Colour) {
        self.add(Form::Turned { ends, stations: stations.into() }, paint);
    }

    fn rod(&mut self, ends: [Xyz; 2], radius: f32, paint: Colour) {
        self.turned(ends, &[(0.0, radius), (1.0, radius)], paint);
    }

    /// A rod along the bore.
    fn tube(&mut self, (front, back): Extent, y: f32, radius: f32, paint: Colour) {
        self.rod([[0.0, y, front], [0.0, y, back]], radius, paint);
    }

    /// A rod with rounded ends.
    fn capsule(&mut self, ends: [Xyz; 2], radius: f32, paint: Colour) {
        let length = (0..3).map(|axis| (ends[1][axis] - ends[0][axis]).powi(2)).sum::<f32>().sqrt();
        let cap = 0.7 * radius / length;
        let stations = [(-cap, 0.55 * radius), (0.0, radius), (1.0, 0.94 * radius), (1.0 + cap, 0.5 * radius)];
        self.turned(ends, &stations, paint);
    }

    fn ring(&mut self, along: Extent, y: f32, (inner, outer): Extent, paint: Colour) {
        self.add(Form::Ring { along, y, inner, outer }, paint);
    }
}
