use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{super::fit::*, *};

/// A second at 120 Hz with Gaussian noise of 0.01°. The curves are written out here, not taken from the gun.
fn noisy(seed: u64, curve: impl Fn(f64) -> f64) -> Series {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut noise = || 0.01 * ((0..12).map(|_| random.random::<f64>()).sum::<f64>() - 6.0);
    Series::new((0..120).map(|index| f64::from(index) / 120.0).map(|t| (t, curve(t) + noise())).collect())
}

fn chosen(series: &Series) -> Model {
    let fits = Fits::of(series).unwrap();
    fits.all[fits.chosen].model
}

#[test]
fn linear_and_exponential_are_named_with_and_without_a_delay() {
    for (seed, delay) in [0.0, 0.1, 0.0, 0.25].into_iter().enumerate() {
        let since = |t: f64| (t - delay).max(0.0);
        let model = chosen(&noisy(seed as u64, |t| (4.0 - 18.0 * since(t)).max(0.0)));
        let Model::Linear { deg_per_s, delay_s } = model else { panic!("{model:?}") };
        assert_near!(deg_per_s, 18.0, 0.9);
        assert_near!(delay_s, delay, 0.005);
        let model = chosen(&noisy(seed as u64, |t| -2.0 * (-8.0 * since(t)).exp()));
        let Model::Exponential { rate_per_s, delay_s } = model else { panic!("{model:?}") };
        assert_near!(rate_per_s, 8.0, 0.4);
        assert_near!(delay_s, delay, 0.005);
    }
}

#[test]
fn a_spring_is_named_at_any_damping() {
    let swing = 300_f64.sqrt();
    let curves: [(f64, &dyn Fn(f64) -> f64); 4] = [
        (20.0, &|t| 3.0 * (-10.0 * t).exp() * (swing * t).sin()),
        (20.0, &|t| 2.0 * (-10.0 * t).exp() * (swing * t).cos()),
        (40.0, &|t| 160.0 * t * (-20.0 * t).exp()),
        (50.0, &|t| 6.0 * ((-10.0 * t).exp() - (-40.0 * t).exp())),
    ];
    for (expected, curve) in curves {
        let model = chosen(&noisy(5, curve));
        let Model::Spring { stiffness, damping, .. } = model else { panic!("{model:?}") };
        assert_near!(stiffness, 400.0, 20.0);
        assert_near!(damping, expected, 0.05 * expected);
    }
}

#[test]
fn a_punch_is_named_with_its_three_rates() {
    // Counter-Strike's steps, from 4.5° and 60°/s. The aim is twice that.
    let (mut pitch, mut speed, step) = (4.5_f64, 60.0_f64, 1.0_f64 / 128.0);
    let mut samples = Vec::new();
    for index in 0..128 {
        samples.push((f64::from(index) * step, 2.0 * pitch));
        let slower = speed * (-4.5 * step).exp();
        pitch = (pitch * (-8.0 * step).exp() - 18.0 * step).max(0.0) + step * (speed + slower) / 2.0;
        speed = slower;
    }
    let fits = Fits::of(&Series::new(samples)).unwrap();
    let Model::Punch { punch, .. } = fits.all[fits.chosen].model else { panic!("{:?}", fits.all) };
    assert_near!(punch.velocity_decay_per_s, 4.5, 0.25);
    assert_near!(punch.rate_per_s, 8.0, 0.4);
    assert_near!(punch.deg_per_s, 18.0, 0.9);
    assert!(
        weapon(&format!("kick: Ranged(up_deg: 1), {}", fits.recovery_line()), "").weapon.file.recoil.recovery.is_some()
    );
}

#[test]
fn the_recovery_line_can_be_pasted_into_a_weapon() {
    let series =
        Series::new((0..50).map(|index| f64::from(index) / 50.0).map(|t| (t, 2.0 * (-8.0 * t).exp())).collect());
    let line = Fits::of(&series).unwrap().recovery_line();
    assert_eq!(line, "recovery: Exponential(rate_per_s: 8, delay_s: 0.000),");
    assert!(weapon(&format!("kick: Ranged(up_deg: 1), {line}"), "").weapon.file.recoil.recovery.is_some());
}

#[test]
fn a_short_or_flat_series_is_refused() {
    let refusal = |series: Series| Fits::of(&series).err().unwrap();
    assert!(refusal(Series::new(vec![(0.0, 2.0), (0.1, 1.0), (0.2, 0.0)])).contains("too short"));
    assert!(refusal(noisy(1, |_| 0.0)).contains("flat"));
    assert!(refusal(noisy(2, |_| 5.0)).contains("flat"));
}

#[test]
fn a_slowly_sampled_spring_is_not_taken_for_a_faster_one() {
    for rate_hz in [30.0, 60.0] {
        let swing = |t: f64| (t, 1.83 * (-10.0 * t).exp() * (300_f64.sqrt() * t).sin());
        let model = chosen(&Series::new((0..40).map(|index| swing(f64::from(index) / rate_hz)).collect()));
        assert!(matches!(model, Model::Spring { stiffness, .. } if (stiffness - 400.0).abs() < 1.0), "{model:?}");
    }
}

#[test]
fn a_rule_is_found_about_any_rest_and_a_series_that_follows_none_is_called_poor() {
    let fits = Fits::of(&noisy(1, |t| 2.0 + 5.0 * (-8.0 * (t - 0.1).max(0.0)).exp())).unwrap();
    let Fit { model: Model::Exponential { rate_per_s, delay_s }, rest_deg, .. } = fits.all[fits.chosen] else {
        panic!("{:?}", fits.all)
    };
    assert_near!(rate_per_s, 8.0, 0.1);
    assert_near!(delay_s, 0.1, 0.005);
    assert_near!(rest_deg, 2.0, 0.01);
    assert!(!fits.is_poor && Fits::of(&noisy(2, |t| (5.0 * t).fract())).unwrap().is_poor);
}
