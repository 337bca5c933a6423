//! The dialog for importing a pattern from a table.

use bevy::prelude::{MessageWriter, Res};
use bevy_egui::egui::Ui;

use super::{PanelContext, theme, widgets};
use crate::{
    app::{range::import::PendingImport, state::ImportRequest},
    import::pattern::{DEFAULT_RPM, Options},
    weapon::units::{Positive, Rpm},
};

pub(super) fn show(
    context: Res<PanelContext>,
    pending: Res<PendingImport>,
    mut requests: MessageWriter<ImportRequest>,
) {
    let Some(import) = &pending.0 else { return };
    let mut options = import.options.clone();
    let stays_open = context.dialog("Import a pattern", 340.0, |ui| {
        form(ui, &mut options, import.preview.as_ref().map_or(DEFAULT_RPM, |imported| imported.weapon.rpm));
        match &import.preview {
            Err(error) => {
                ui.colored_label(theme::PROBLEM, error.to_string());
            }
            Ok(imported) => {
                if ui.button(format!("Import {} shots", imported.weapon.magazine.0)).clicked() {
                    requests.write(ImportRequest::Finish);
                }
            }
        }
    });
    if !stays_open {
        requests.write(ImportRequest::Cancel);
    } else if options != import.options {
        requests.write(ImportRequest::Options(options));
    }
}

/// `found_rpm` is the rate that the table would get if none were given.
fn form(ui: &mut Ui, options: &mut Options, found_rpm: Rpm) {
    let mut rpm = options.rpm.unwrap_or(found_rpm);
    if widgets::row(ui, "Rate", |ui| widgets::number(ui, &mut rpm, " rpm")).changed() {
        options.rpm = Some(rpm);
    }
    let mut scale = Positive(options.scale.unwrap_or(1.0));
    if widgets::row(ui, "Scale", |ui| widgets::number(ui, &mut scale, "° a unit")).changed() {
        options.scale = Some(scale.0);
    }
    widgets::row(ui, "Columns", |ui| {
        ui.selectable_value(&mut options.columns, Vec::new(), "by header");
        for order in [["yaw", "pitch"], ["pitch", "yaw"]] {
            ui.selectable_value(&mut options.columns, order.map(String::from).into(), order.join(", "));
        }
    });
    ui.checkbox(&mut options.per_shot, "Rows are kicks, not positions");
    ui.checkbox(&mut options.invert_yaw, "Invert yaw");
    ui.checkbox(&mut options.invert_pitch, "Invert pitch");
}
