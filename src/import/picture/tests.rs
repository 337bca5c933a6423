//! Walls are drawn by turning each direction into the camera's frame, which is the reverse of the lens's sum.

use std::sync::Arc;

use proptest::prelude::*;

use super::{
    holes::{self, Holes},
    lens::Lens,
    marked, order,
    screenshot::{Pixel, Screenshot},
    spray::{Pattern, Spray},
};
use crate::{
    analysis::Scenario,
    game::FieldAxis,
    sim::{Angles, Conditions},
    weapon::{
        Build, Named, Stance,
        file::ConeSize,
        testing::{assert_near, seeded},
        units::Rpm,
    },
};

struct Camera {
    size: [usize; 2],
    vertical_field_deg: f64,
    looks: Angles,
}

impl Camera {
    /// 90° across 4:3, which is a focal length of two thirds of the height.
    const USUAL: Self = Self { size: [800, 600], vertical_field_deg: 73.739_795, looks: Angles::new(2.0, 9.0) };

    fn pixel(&self, aim: Angles) -> Pixel {
        let [yaw, pitch, tilt] =
            [aim.yaw_deg - self.looks.yaw_deg, aim.pitch_deg, self.looks.pitch_deg].map(f64::to_radians);
        let (right, up, ahead) = (pitch.cos() * yaw.sin(), pitch.sin(), pitch.cos() * yaw.cos());
        let (up, ahead) = (up * tilt.cos() - ahead * tilt.sin(), up * tilt.sin() + ahead * tilt.cos());
        let [width, height] = self.size.map(|side| side as f64);
        let focal = height / 2.0 / (self.vertical_field_deg / 2.0).to_radians().tan();
        Pixel { x: width / 2.0 + focal * right / ahead, y: height / 2.0 - focal * up / ahead }
    }

    /// A mottled wall with seams, a dark corner of a weapon, and dark holes of this radius.
    fn samples(&self, aims: &[Angles], radius: f64) -> Vec<u8> {
        let [width, height] = self.size;
        let wall = |x: usize, y: usize| {
            let grain = (x.wrapping_mul(2_654_435_761) ^ y.wrapping_mul(40_503)).wrapping_mul(2_246_822_519) >> 13 & 15;
            let mottle = 30.0 * (x as f64 / 47.0).sin() * (y as f64 / 61.0).cos();
            let is_weapon = x > width * 4 / 5 && y > height * 4 / 5;
            if is_weapon { 30.0 } else { 150.0 + mottle + grain as f64 - if x % 190 == 7 { 40.0 } else { 0.0 } }
        };
        let mut levels: Vec<f64> = (0..width * height).map(|index| wall(index % width, index / width)).collect();
        for hole in aims.iter().map(|aim| self.pixel(*aim)) {
            let around = |at: f64, side: usize| (at - radius - 1.0) as usize..side.min((at + radius + 2.0) as usize);
            for (x, y) in around(hole.y, height).flat_map(|y| around(hole.x, width).map(move |x| (x, y))) {
                let cover = radius + 0.5 - hole.distance(Pixel { x: x as f64 + 0.5, y: y as f64 + 0.5 });
                levels[y * width + x] *= 1.0 - 0.8 * cover.clamp(0.0, 1.0);
            }
        }
        levels.into_iter().flat_map(|level| [1.0, 0.92, 0.8].map(|share| (share * level) as u8)).collect()
    }

    fn picture(&self, aims: &[Angles], radius: f64) -> Arc<Screenshot> {
        Arc::new(Screenshot::new(self.size[0], self.size[1], self.samples(aims, radius)).unwrap())
    }

    fn png(&self, aims: &[Angles]) -> Vec<u8> {
        marked::encode(self.size[0], &self.samples(aims, 3.0)).unwrap()
    }
}

/// Each shot is 2° above the last and swings to the side, times these factors.
fn snake(shots: u32, up: f64, aside: f64) -> Vec<Angles> {
    (0..shots).map(f64::from).map(|shot| Angles::new(aside * 3.0 * (0.6 * shot).sin(), up * 2.0 * shot)).collect()
}

fn pattern(sprays: &[Vec<Angles>]) -> Result<Pattern, String> {
    let spray = |(number, aims): (u32, &Vec<Angles>)| Spray { title: format!("picture {number}"), aims: aims.clone() };
    Pattern::of(&(1..).zip(sprays).map(spray).collect::<Vec<_>>())
}

fn read(bytes: &[u8]) -> Result<Screenshot, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), bytes).unwrap();
    Screenshot::read(file.path()).map_err(|error| error.message)
}

fn row(places: &[f64]) -> Vec<Pixel> {
    places.iter().map(|&x| Pixel { x, y: 0.0 }).collect()
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_drawn_wall_gives_its_angles_back(
        vertical_field_deg in 45.0..80.0,
        looks in (-12.0..12.0, 3.0..16.0),
        radius in 2.0..5.0,
        kicks in prop::collection::vec((-1.0..1.0, 1.7..2.3), 4..10),
        miss in (-2.0..2.0, -2.0..2.0),
    ) {
        let camera = Camera { size: [960, 540], vertical_field_deg, looks: Angles::new(looks.0, looks.1) };
        let mut aims = vec![Angles::ZERO];
        for (yaw_deg, pitch_deg) in kicks {
            aims.push(aims[aims.len() - 1] + Angles::new(yaw_deg, pitch_deg));
        }
        let (picture, first) = (camera.picture(&aims, radius), camera.pixel(Angles::ZERO));
        let found = holes::find(picture.clone(), Pixel { x: first.x + miss.0, y: first.y + miss.1 }, 3.0).unwrap();
        let lens = Lens::View { field_deg: vertical_field_deg, axis: Some(FieldAxis::Vertical), zoom: 1.0 };
        let traced = lens.angles(&picture, &found.places);
        prop_assert_eq!(traced.len(), aims.len());
        for (traced, aim) in traced.into_iter().zip(aims) {
            prop_assert!((traced - aim).length() < 0.1, "{traced:?} for {aim:?}");
        }
    }

    #[test]
    fn a_damaged_picture_is_refused_or_searched(place in 0..600_usize, byte: u8, is_jpeg: bool) {
        let mut bytes = match is_jpeg {
            true => std::fs::read(crate::weapon::testing::case_path("pictures/wall.jpg")).unwrap(),
            false => Camera { size: [40, 30], ..Camera::USUAL }.png(&[]),
        };
        bytes[place] = byte;
        if let Ok(picture) = read(&bytes) {
            let found = holes::find(Arc::new(picture), Pixel { x: 1.0, y: 1.0 }, 3.0);
            prop_assert!(found.is_none_or(|holes| holes.places.iter().all(|hole| (hole.x + hole.y).is_finite())));
        }
    }
}

#[test]
fn bare_wall_a_seam_and_an_edge_are_no_holes() {
    let picture = Camera::USUAL.picture(&snake(8, 1.0, 1.0), 3.0);
    for (x, y) in [(100.0, 100.0), (197.5, 300.0), (640.0, 540.0), (0.0, 0.0), (520.0, 200.0)] {
        assert_eq!(holes::find(picture.clone(), Pixel { x, y }, 3.0), None, "{x}, {y}");
    }
}

#[test]
fn a_field_of_view_is_one_lens_however_it_is_stated() {
    // On 1600×900, a focal length of 600 pixels. 600 pixels to the right of a level camera's centre is then 45°.
    let picture = Screenshot::new(1600, 900, vec![0; 1600 * 900]).unwrap();
    let holes = [Pixel { x: 800.0, y: 450.0 }, Pixel { x: 1400.0, y: 450.0 }];
    let view = |field_deg, axis, zoom| Lens::View { field_deg, axis, zoom };
    for lens in [
        view(90.0, Some(FieldAxis::Horizontal4x3), 1.0),
        view(106.260_205, Some(FieldAxis::Horizontal16x9), 1.0),
        view(106.260_205, None, 1.0),
        view(90.0, Some(FieldAxis::Vertical), 4.0 / 3.0),
        Lens::Wall(600.0),
        Lens::Scaled(0.075),
    ] {
        assert_near!((lens.angles(&picture, &holes)[1] - Angles::new(45.0, 0.0)).length(), 0.0, 1e-5);
    }
}

#[test]
fn a_path_is_untangled_redrawn_and_added_to() {
    // Going to the nearest each time would leave −3 for last, and be 16 long where this is 13.
    assert_eq!(order::by_shortest_path(row(&[0.0, 2.0, 4.0, -3.0, 7.0])), row(&[0.0, -3.0, 2.0, 4.0, 7.0]));
    let mut path = row(&[0.0, 10.0, 20.0, 30.0, 40.0]);
    order::by_stroke(&mut path, &row(&[31.0, 9.0]), 2.0);
    assert_eq!(path, row(&[0.0, 30.0, 20.0, 10.0, 40.0]));
    let mut path = row(&[0.0, 10.0, 10.0, 20.0]);
    [15.0, 25.0].into_iter().for_each(|x| order::insert(&mut path, Pixel { x, y: 0.0 }));
    assert_eq!(path, row(&[0.0, 10.0, 10.0, 15.0, 20.0, 25.0]));
}

#[test]
fn the_traced_weapon_fires_the_mean_of_its_sprays_and_spreads_by_their_scatter() {
    let spray = |off: f64| vec![Angles::ZERO, Angles::new(off, 1.0), Angles::new(-off, 3.0)];
    let weapon = pattern(&[spray(0.1), spray(-0.1)]).unwrap().weapon("Tern", None, Rpm(700.0));
    // Four misses of 0.1° over two degrees of freedom are a scatter of 0.1° × √2, which is a cone of 0.2°.
    assert_eq!(weapon.spread.as_ref().unwrap().aimed.unwrap().still, ConeSize::Deg(crate::weapon::units::SizeDeg(0.2)));
    let scenario = Scenario::new(Build::new(Named::new("tern", weapon)), Conditions::default(), 25.0);
    let fired: Vec<Angles> = scenario.nominal().take(3).map(|shot| shot.carried).collect();
    assert_eq!(fired, [Angles::ZERO, Angles::new(0.0, 1.0), Angles::new(0.0, 3.0)]);

    let alone = pattern(&[spray(0.1)]).unwrap().weapon("Tern", None, Rpm(700.0));
    assert!(alone.spread.is_none() && alone.source.unwrap().contains("includes that spray's spread"));
}

#[test]
fn a_second_picture_gives_a_parts_percentages_or_a_stances_factor() {
    let bare = pattern(&[snake(12, 1.0, 1.0)]).unwrap();
    let mut weapon = bare.weapon("Tern", None, Rpm(700.0));
    let change = |up, aside| pattern(&[snake(12, up, aside)]).unwrap().change_from(&bare).unwrap();
    assert_eq!(
        change(0.75, 0.9).attachment("Grip", "grip", "tern", &weapon).effects(),
        "vertical −25 %, horizontal −10 %"
    );
    change(0.8, 0.8).set_stance(&mut weapon, Stance::Crouch);
    assert_eq!(weapon.stances.unwrap().crouch.unwrap().recoil.unwrap().0, 0.8);

    // A pattern that goes straight up says nothing about the sides.
    let straight = |up| pattern(&[snake(12, up, 0.001)]).unwrap();
    assert_eq!(straight(0.5).change_from(&straight(1.0)).unwrap().horizontal, None);
}

#[test]
fn different_numbers_of_holes_are_neither_averaged_nor_compared() {
    let [long, short] = [12, 11].map(|shots| snake(shots, 1.0, 1.0));
    assert!(pattern(&[long.clone(), short.clone()]).err().unwrap().ends_with("picture 1 has 12, picture 2 has 11"));
    let [long, short] = [long, short].map(|aims| pattern(&[aims]).unwrap());
    assert!(short.change_from(&long).unwrap_err().contains("numbers of holes differ"));
}

#[test]
fn a_picture_that_is_too_large_cut_short_or_none_is_refused() {
    let mut huge = Vec::new();
    drop(png::Encoder::new(&mut huge, 10_000, 5_001).write_header().unwrap());
    let whole = Camera::USUAL.png(&[]);
    let jpeg = std::fs::read(crate::weapon::testing::case_path("pictures/wall.jpg")).unwrap();
    for (bytes, cause) in [
        (&huge[..], "limit of 50 megapixels"),
        (&whole[..whole.len() / 2], "cut short"),
        (&jpeg[..jpeg.len() / 2], "cut short"),
        (b"GIF89a", "neither a PNG nor a JPEG"),
    ] {
        assert!(read(bytes).err().is_some_and(|why| why.contains(cause)), "{cause}");
    }
}

#[test]
fn the_marked_picture_rings_each_hole() {
    let picture = Screenshot::new(60, 40, vec![100; 60 * 40]).unwrap();
    let holes = Holes { places: vec![Pixel { x: 20.0, y: 20.0 }, Pixel { x: 59.0, y: 1.0 }], radius: 5.0 };
    let marked = read(&marked::png(&picture, &holes).unwrap()).unwrap();
    assert_eq!([marked.colour(20, 20), marked.colour(20, 28)], [[100; 3], [255, 235, 60]]);
}
