//! The dialog that shows from the side how far the demo's set-ups hold a body, or else the one in hand.

use bevy::prelude::{Local, Res, ResMut};
use bevy_egui::egui::{self, Rect, vec2};

use crate::{
    analysis::Scenario,
    app::{
        demo::Demo,
        library::{Library, marked},
        state::{Dialog, EditedSetup, Panels, Settings},
        widgets::{
            PanelContext,
            picture::paint,
            theme::{GAP, PADDING},
        },
    },
    report::{
        cones::{self, Lane},
        palette,
        picture::Picture,
        poster::Column,
    },
};

pub(super) fn show(
    mut context: ResMut<PanelContext>,
    panels: Res<Panels>,
    demo: Res<Demo>,
    own: Res<EditedSetup>,
    library: Res<Library>,
    settings: Res<Settings>,
    mut picture: Local<Option<Picture>>,
) {
    if panels.dialogs.top() != Some(&Dialog::Cones) {
        *picture = None;
        return;
    }
    let picture = picture.get_or_insert_with(|| match &demo.run {
        Some(run) => cones::picture(&run.poster.columns.iter().map(Column::lane).collect::<Vec<_>>()),
        None => {
            let scenario = Scenario::new(marked(&own.build, &library.catalogue), own.conditions, own.distance_m);
            let (name, colour) = (scenario.label(), palette::stance(scenario.conditions.stance));
            cones::picture(&[Lane {
                name,
                colour,
                scenario: Scenario { hand_error: settings.hand_error.0, ..scenario },
            }])
        }
    });
    let (room, full_size) = (
        context.egui.viewport_rect().shrink(GAP + PADDING).size(),
        vec2(picture.size[0] as f32, picture.size[1] as f32),
    );
    let size = full_size * (room / full_size).min_elem().clamp(0.1, 1.0);
    context.modal(egui::Modal::new("cones".into()), |ui| {
        let (area, _) = ui.allocate_exact_size(size, egui::Sense::hover());
        paint(&ui.painter_at(area), area, picture);
        let corner = Rect::from_min_size(area.right_top() + vec2(-GAP - 32.0, GAP), vec2(32.0, 28.0));
        if ui.place(corner, egui::Button::new("×")).clicked() {
            ui.close();
        }
    });
}
