//! The Settings dialog.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::Ui;

use crate::{
    app::{
        library::Library,
        state::{
            Action, Form, Launch, Panels, SaveBackup, SetupChange, Shortcut,
            settings::*,
            stick::{DeadZone, Response},
        },
        widgets::{self, PanelContext, note, own_game, row, section, top_bar},
    },
    game::FieldAxis,
    platform::{self, ABILITIES},
    store::Bounded,
};

const COLUMN_WIDTH: f32 = 470.0;
const DEFAULT_LIMIT: Fps = Fps(144);

pub(super) fn show(
    mut context: ResMut<PanelContext>,
    mut panels: Form<Panels>,
    mut settings: Form<Settings>,
    launch: Res<Launch>,
    mut shortcuts: MessageWriter<Shortcut>,
    mut backups: MessageWriter<SaveBackup>,
    mut changes: MessageWriter<SetupChange>,
    library: Res<Library>,
) {
    let columns = if context.is_compact { 1 } else { 2 };
    context.dialog("Settings", COLUMN_WIDTH * columns as f32, |ui| {
        ui.columns(columns, |columns| {
            // A column would stretch its buttons.
            columns[0].vertical(|ui| {
                section(ui, "Your game");
                changes.write_batch(own_game::menu(ui, &mut settings, &library.catalogue));
                settings.edit(|settings| hands(ui, settings));
            });
            columns[columns.len() - 1].vertical(|ui| settings.edit(|settings| eyes_and_ears(ui, settings)));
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
        note(ui, format!("Your settings, weapons, lessons, drills and history are in {place}"));
        ui.collapsing("The typeface is Inter, under the SIL Open Font License", |ui| {
            note(ui, platform::fonts::LICENCE)
        });
    });
}

fn hands(ui: &mut Ui, settings: &mut Settings) {
    section(ui, "Mouse");
    mouse(ui, settings);
    section(ui, "Gamepad");
    gamepad(ui, settings);
    section(ui, "After a magazine");
    ui.checkbox(&mut settings.auto_reload, "Reload by itself");
    ui.checkbox(&mut settings.glide_back, "Glide back, if the weapon has no recovery");
}

fn eyes_and_ears(ui: &mut Ui, settings: &mut Settings) {
    section(ui, "View");
    view(ui, settings);
    section(ui, "Motion");
    motion(ui, settings);
    section(ui, "Sound and graphics");
    sound_and_graphics(ui, settings);
}

fn gamepad(ui: &mut Ui, Settings { stick, rumble, .. }: &mut Settings) {
    for (label, [sideways, upward]) in [("At the hip", &mut stick.hip_deg_s), ("Down sights", &mut stick.aimed_deg_s)] {
        row(ui, label, |ui| {
            widgets::number(ui, sideways, "° sideways");
            widgets::number(ui, upward, "° upward");
            note(ui, "a second");
        });
    }
    row(ui, "Dead zone", |ui| widgets::percent(ui, &mut stick.dead_zone.0, 0.0..=100.0 * DeadZone::MAX));
    let name = |response| match response {
        Response::Linear => "linear",
        Response::Squared => "squared",
        Response::Cubed => "cubed",
    };
    let responses = [Response::Linear, Response::Squared, Response::Cubed];
    row(ui, "Response", |ui| widgets::options(ui, &mut stick.response, &responses, name));
    row(ui, "", |ui| {
        ui.checkbox(rumble, "Rumble");
        note(ui, "There is no aim assist.");
    });
}

fn mouse(ui: &mut Ui, settings: &mut Settings) {
    let (deg_per_count, cm) =
        (settings.sensitivity.deg_per_count(settings.dpi), settings.sensitivity.cm_per_360(settings.dpi));
    let scales = settings.sensitivity.on_every_scale(settings.dpi);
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
        // Apex Legends' number is not quite the angle.
        match settings.game().filter(|game| game.axis == settings.field_axis) {
            Some(game) => {
                let mut number = FieldDeg::clamped(game.field_number(settings.field_deg.0));
                if widgets::number(ui, &mut number, "").changed() {
                    settings.field_deg = FieldDeg::clamped(game.field_deg(number.0));
                }
            }
            None => _ = widgets::number(ui, &mut settings.field_deg, "°"),
        }
        if let Some(axis) = widgets::choice(ui, settings.field_axis, &FieldAxis::ALL, FieldAxis::label) {
            settings.state_field_along(axis);
        }
    });
    let crosshairs = [Crosshair::Cross, Crosshair::Circle, Crosshair::Dot, Crosshair::Hidden];
    let name = |crosshair| match crosshair {
        Crosshair::Cross => "cross",
        Crosshair::Circle => "circle",
        Crosshair::Dot => "dot",
        Crosshair::Hidden => "none",
    };
    row(ui, "Crosshair", |ui| widgets::options(ui, &mut settings.crosshair, &crosshairs, name));
    let colours = CrosshairColour::ALL;
    row(ui, "Its colour", |ui| widgets::options(ui, &mut settings.crosshair_colour, &colours, |it| it.look().0));
    let sizes = 100.0 * CrosshairSize::MIN..=100.0 * CrosshairSize::MAX;
    row(ui, "Its size", |ui| widgets::percent(ui, &mut settings.crosshair_size.0, sizes));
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
