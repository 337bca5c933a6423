//! The form for a weapon's presentation. A field that is newly stated starts from its class's default.

use bevy_egui::egui::Ui;

use super::fields::*;
use crate::{
    app::ui::widgets,
    store::Span,
    weapon::{WeaponFile, defaults, looks::*, units::*},
};

/// A key that is added to a curve comes this long after the last one.
const NEW_KEY_GAP: f64 = 0.1;

fn each_axis<T>(
    ui: &mut Ui,
    name: &str,
    axes: &mut Option<Axes<T>>,
    mut edit: impl FnMut(&mut Ui, &str, usize, &mut Option<T>),
) {
    block(ui, name, axes, Axes::default(), |ui, Axes { x, y, z }| {
        edit(ui, "x", 0, x);
        edit(ui, "y", 1, y);
        edit(ui, "z", 2, z);
    });
}

fn animation(ui: &mut Ui, animation: &mut AnimationFile, looks: &Looks) {
    flag(ui, "bullpup", &mut animation.bullpup, defaults::BULLPUP);
    let targets =
        [("translation_cm", " cm", &mut animation.translation_cm), ("rotation_deg", "°", &mut animation.rotation_deg)];
    for ((name, unit, axes), resolved) in targets.into_iter().zip(looks.targets) {
        each_axis(ui, name, axes, |ui, name, axis, span| {
            stated(ui, name, span, Span(Travel(resolved[axis].0), Travel(resolved[axis].1)), |ui, span| {
                ends(ui, span, unit)
            });
        });
    }
    for (name, unit, curves, resolved) in
        [("single", " s", &mut animation.single, &looks.single), ("auto", " shots", &mut animation.auto, &looks.auto)]
    {
        block(ui, name, curves, CurvesFile::default(), |ui, curves| {
            for ((name, axes), resolved) in
                [("translation", &mut curves.translation), ("rotation", &mut curves.rotation)].into_iter().zip(resolved)
            {
                each_axis(ui, name, axes, |ui, name, axis, curve| {
                    block(ui, name, curve, resolved[axis].clone(), |ui, curve| {
                        let new = (Seconds(curve.end() + NEW_KEY_GAP), CurveValue(0.0));
                        list(ui, &mut curve.0, new, |ui, (time, value)| {
                            widgets::number(ui, time, unit);
                            widgets::number(ui, value, "");
                        });
                    });
                });
            }
        });
    }
}

pub(super) fn form(ui: &mut Ui, file: &mut WeaponFile) {
    let looks = Looks::new(file);
    block(ui, "animation", &mut file.animation, AnimationFile::default(), |ui, block| animation(ui, block, &looks));
    block(ui, "shake", &mut file.shake, ShakeFile::default(), |ui, shake| {
        optional(ui, "trauma", "", &mut shake.trauma, looks.trauma);
        optional(ui, "fade_per_s", " /s", &mut shake.fade_per_s, looks.fade_per_s);
        optional(ui, "max_deg", "°", &mut shake.max_deg, looks.shake_deg);
        optional(ui, "frequency_hz", " Hz", &mut shake.frequency_hz, looks.shake_hz);
    });
    block(ui, "sway", &mut file.sway, SwayFile::default(), |ui, sway| {
        optional(ui, "breath_deg", "°", &mut sway.breath_deg, looks.breath_deg);
        optional(ui, "breath_hz", " Hz", &mut sway.breath_hz, looks.breath_hz);
        optional(ui, "lag_s", " s", &mut sway.lag_s, looks.lag_s);
    });
    block(ui, "sound", &mut file.sound, SoundFile::default(), |ui, sound| {
        optional(ui, "pitch", "×", &mut sound.pitch, defaults::SOUND_PITCH);
        optional(ui, "volume", "×", &mut sound.volume, defaults::SOUND_VOLUME);
    });
}
