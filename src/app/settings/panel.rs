//! The Settings dialog.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::Ui;

use crate::{
    app::{
        state::{Action, Form, Launch, Panels, SaveBackup, Shortcut, settings::*},
        widgets::{self, PanelContext, note, row, section, top_bar},
    },
    game::{FieldAxis, GAMES},
    platform::{self, ABILITIES},
    store::Bounded,
};

const DEFAULT_LIMIT: Fps = Fps(144);

pub(super) fn show(
    mut context: ResMut<PanelContext>,
    mut panels: Form<Panels>,
    mut settings: Form<Settings>,
    launch: Res<Launch>,
    mut shortcuts: MessageWriter<Shortcut>,
    mut backups: MessageWriter<SaveBackup>,
) {
    context.dialog("Settings", 500.0, |ui| {
        settings.edit(|settings| {
            section(ui, "Mouse");
            mouse(ui, settings);
            section(ui, "View");
            view(ui, settings);
            section(ui, "Motion");
            motion(ui, settings);
            section(ui, "After a magazine");
            ui.checkbox(&mut settings.auto_reload, "Reload by itself");
            ui.checkbox(&mut settings.glide_back, "Glide back, if the weapon has no recovery");
            section(ui, "Sound and graphics");
            sound_and_graphics(ui, settings);
        });
        ui.separator();
        ui.horizontal(|ui| {
            if ui.button("Save my files").on_hover_text("As one backup, which Open… loads again").clicked() {
                backups.write(SaveBackup);
            }
            if ui.button("Full screen").clicked() {
                shortcuts.write(Shortcut(Action::FullScreen));
            }
            let (dialog, name, about) = top_bar::CONTROLS;
            if ui.button(name).on_hover_text(about).clicked() {
                panels.edit(|panels| panels.dialogs.open(dialog));
            }
        });
        let place =
            if ABILITIES.has_folders { launch.user_folder.0.display().to_string() } else { "this browser".into() };
        note(ui, format!("Your settings, weapons, lessons and history are in {place}"));
        ui.collapsing("The typeface is Inter, under the SIL Open Font License", |ui| {
            note(ui, platform::fonts::LICENCE)
        });
    });
}

fn mouse(ui: &mut Ui, settings: &mut Settings) {
    let (deg_per_count, cm) =
        (settings.sensitivity.deg_per_count(settings.dpi), settings.sensitivity.cm_per_360(settings.dpi));
    // Another scale states the same speed in its own numbers.
    let game = |scale: fn(GameNumber) -> Sensitivity| {
        scale(GameNumber::clamped(deg_per_count / scale(GameNumber(1.0)).deg_per_count(settings.dpi)))
    };
    let scales = [
        ("cm/360", Sensitivity::CmPer360(CmPerTurn::clamped(cm))),
        ("CS, Apex", game(Sensitivity::CounterStrike)),
        ("Valorant", game(Sensitivity::Valorant)),
        ("Overwatch, CoD", game(Sensitivity::Overwatch)),
    ];
    row(ui, "Scale", |ui| {
        for (name, scale) in scales {
            if ui
                .selectable_label(std::mem::discriminant(&scale) == std::mem::discriminant(&settings.sensitivity), name)
                .clicked()
            {
                settings.sensitivity = scale;
            }
        }
    });
    row(ui, "Sensitivity", |ui| {
        match &mut settings.sensitivity {
            Sensitivity::CmPer360(cm) => widgets::number(ui, cm, " cm"),
            Sensitivity::CounterStrike(number) | Sensitivity::Valorant(number) | Sensitivity::Overwatch(number) => {
                widgets::number(ui, number, "")
            }
        };
        widgets::number(ui, &mut settings.dpi, " DPI");
        note(ui, format!("{cm:.2} cm/360, {deg_per_count:.4}° a count"));
    });
    row(ui, "", |ui| {
        ui.checkbox(&mut settings.invert, "Invert");
        ui.checkbox(&mut settings.hold_to_aim, "Hold to aim");
    });
    if !platform::motion_is_raw() {
        note(ui, "cm/360 is approximate here: the system's pointer speed and acceleration apply.");
    }
}

fn view(ui: &mut Ui, settings: &mut Settings) {
    row(ui, "Field of view", |ui| {
        widgets::number(ui, &mut settings.field_deg, "°");
        if let Some(axis) = widgets::choice(ui, settings.field_axis, &FieldAxis::ALL, FieldAxis::label) {
            settings.state_field_along(axis);
        }
    });
    row(ui, "", |ui| {
        ui.menu_button("State it as a game does", |ui| {
            for game in &GAMES {
                if ui.button(game.name).clicked() {
                    settings.state_field_along(game.axis);
                    settings.field_deg = game.usual_field.map_or(settings.field_deg, FieldDeg);
                }
            }
        });
    });
    let crosshairs = [Crosshair::Cross, Crosshair::Circle, Crosshair::Dot, Crosshair::Hidden];
    let name = |crosshair| match crosshair {
        Crosshair::Cross => "cross",
        Crosshair::Circle => "circle",
        Crosshair::Dot => "dot",
        Crosshair::Hidden => "none",
    };
    row(ui, "Crosshair", |ui| widgets::options(ui, &mut settings.crosshair, &crosshairs, name));
    row(ui, "Aimed", |ui| {
        widgets::options(ui, &mut settings.low_hold, &[false, true], |is_low| {
            if is_low { "held low" } else { "down the sights" }
        });
    });
    row(ui, "Theme", |ui| {
        widgets::options(
            ui,
            &mut settings.light_theme,
            &[false, true],
            |is_light| if is_light { "light" } else { "dark" },
        );
    });
    row(ui, "UI scale", |ui| {
        widgets::percent(ui, &mut settings.ui_scale.0, 100.0 * UiScale::MIN..=100.0 * UiScale::MAX);
        let in_use = ui.ctx().zoom_factor();
        if f64::from(in_use) < settings.ui_scale.0 - 0.01 && !ui.input(|input| input.pointer.primary_down()) {
            note(ui, format!("this window fits {:.0} %", 100.0 * in_use));
        }
    });
}

fn motion(ui: &mut Ui, settings: &mut Settings) {
    ui.checkbox(&mut settings.reduce_motion, "Reduce motion: no shake, sway, weapon motion or flash");
    ui.add_enabled_ui(!settings.reduce_motion, |ui| {
        for (label, strength) in
            [("Shake", &mut settings.shake), ("Sway", &mut settings.sway), ("Weapon", &mut settings.weapon_motion)]
        {
            row(ui, label, |ui| widgets::percent(ui, &mut strength.0, 0.0..=100.0 * Strength::MAX));
        }
    });
}

fn sound_and_graphics(ui: &mut Ui, settings: &mut Settings) {
    row(ui, "Volume", |ui| widgets::percent(ui, &mut settings.volume.0, 0.0..=100.0));
    let qualities = [Quality::Auto, Quality::Low, Quality::Medium, Quality::High];
    let name = |quality| match quality {
        Quality::Auto => "auto",
        Quality::Low => "low",
        Quality::Medium => "medium",
        Quality::High => "high",
    };
    row(ui, "Quality", |ui| widgets::options(ui, &mut settings.quality, &qualities, name));
    if ABILITIES.paces_frames {
        row(ui, "Frames", |ui| {
            ui.checkbox(&mut settings.vsync, "vsync");
            if let Some(is_limited) = widgets::tick(ui, settings.max_fps.is_some(), "limit") {
                settings.max_fps = is_limited.then_some(DEFAULT_LIMIT);
            }
            if let Some(fps) = &mut settings.max_fps {
                widgets::number(ui, fps, " a second");
            }
        });
    }
}
