//! The form for a weapon's presentation. A field that is newly stated starts from its class's default.

use bevy_egui::egui::Ui;

use super::fields::*;
use crate::{
    app::widgets,
    store::Span,
    weapon::{WeaponFile, defaults, looks::*, units::*},
};

/// A key that is added to a curve comes this long after the last one.
const NEW_KEY_GAP: f64 = 0.1;

fn each_axis<T>(
    ui: &mut Ui,
    field: Field,
    axes: &mut Option<Axes<T>>,
    mut edit: impl FnMut(&mut Ui, Field, usize, &mut Option<T>),
) {
    block(ui, field, axes, Axes::default(), |ui, Axes { x, y, z }| {
        edit(ui, ("Sideways axis", "x"), 0, x);
        edit(ui, ("Upright axis", "y"), 1, y);
        edit(ui, ("Barrel axis", "z"), 2, z);
    });
}

fn animation(ui: &mut Ui, animation: &mut AnimationFile, looks: &Looks) {
    flag(ui, ("Magazine behind the grip", "bullpup"), &mut animation.bullpup, defaults::BULLPUP);
    let targets = [
        (("Push", "translation_cm"), " cm", &mut animation.translation_cm),
        (("Turn", "rotation_deg"), "°", &mut animation.rotation_deg),
    ];
    for ((field, unit, axes), resolved) in targets.into_iter().zip(looks.targets) {
        each_axis(ui, field, axes, |ui, field, axis, span| {
            stated(ui, field, span, Span(Travel(resolved[axis].0), Travel(resolved[axis].1)), |ui, span| {
                ends(ui, span, unit)
            });
        });
    }
    for (field, unit, curves, resolved) in [
        (("First shot's curves", "single"), " s", &mut animation.single, &looks.single),
        (("Later shots' curves", "auto"), " shots", &mut animation.auto, &looks.auto),
    ] {
        block(ui, field, curves, CurvesFile::default(), |ui, curves| {
            for ((field, axes), resolved) in
                [(("Push", "translation"), &mut curves.translation), (("Turn", "rotation"), &mut curves.rotation)]
                    .into_iter()
                    .zip(resolved)
            {
                each_axis(ui, field, axes, |ui, field, axis, curve| {
                    block(ui, field, curve, resolved[axis].clone(), |ui, curve| {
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
    block(ui, ("Weapon motion", "animation"), &mut file.animation, AnimationFile::default(), |ui, block| {
        animation(ui, block, &looks)
    });
    block(ui, ("View shake", "shake"), &mut file.shake, ShakeFile::default(), |ui, shake| {
        optional(ui, ("Added by a shot", "trauma"), "", &mut shake.trauma, looks.trauma);
        optional(ui, ("Fades at", "fade_per_s"), " /s", &mut shake.fade_per_s, looks.fade_per_s);
        optional(ui, ("At most", "max_deg"), "°", &mut shake.max_deg, looks.shake_deg);
        optional(ui, ("Speed", "frequency_hz"), " Hz", &mut shake.frequency_hz, looks.shake_hz);
    });
    block(ui, ("Sway", "sway"), &mut file.sway, SwayFile::default(), |ui, sway| {
        optional(ui, ("Breathing", "breath_deg"), "°", &mut sway.breath_deg, looks.breath_deg);
        optional(ui, ("Breathing rate", "breath_hz"), " Hz", &mut sway.breath_hz, looks.breath_hz);
        optional(ui, ("Trails the mouse by", "lag_s"), " s", &mut sway.lag_s, looks.lag_s);
    });
    block(ui, ("Sound", "sound"), &mut file.sound, SoundFile::default(), |ui, sound| {
        optional(ui, ("Pitch", "pitch"), "×", &mut sound.pitch, defaults::SOUND_PITCH);
        optional(ui, ("Volume", "volume"), "×", &mut sound.volume, defaults::SOUND_VOLUME);
    });
}
