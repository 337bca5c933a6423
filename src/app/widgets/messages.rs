//! Broken files and passing notices.

use bevy::prelude::{Res, ResMut, State};
use bevy_egui::egui::{self, Align2, FontId, vec2};

use super::{PanelContext, theme};
use crate::{
    app::{
        library::Library,
        state::{InClass, Notices, Posing, Screen},
        widgets,
    },
    store::text::printable,
};

const MOST_BROKEN_FILES: usize = 3;
const PADDING: egui::Vec2 = vec2(10.0, 6.0);

/// A broken file is shown for as long as it is broken.
pub(crate) fn show(
    context: Res<PanelContext>,
    library: Res<Library>,
    notices: Res<Notices>,
    screen: Res<State<Screen>>,
    posing: Res<Posing>,
    in_class: Res<InClass>,
) {
    if posing.0 {
        return;
    }
    let lessons = library.lesson_problems.iter().filter(|_| *screen == Screen::Learn);
    let broken: Vec<_> = library.catalogue.problems.iter().chain(lessons).filter(|_| !in_class.0).collect();
    let mut lines: Vec<_> =
        broken.iter().take(MOST_BROKEN_FILES).map(|file| (file.to_string(), theme::PROBLEM)).collect();
    if broken.len() > MOST_BROKEN_FILES {
        let more = broken.len() - MOST_BROKEN_FILES;
        lines.push((format!("and {more} more; `recoil-range list` names them all"), theme::PROBLEM));
    }
    for notice in notices.current() {
        if !lines.iter().any(|(text, _)| *text == notice.text) {
            lines.push((
                printable(&notice.text).into_owned(),
                if notice.is_problem { theme::PROBLEM } else { theme::GOOD },
            ));
        }
    }

    let painter = context.egui.layer_painter(egui::LayerId::new(egui::Order::Tooltip, "messages".into()));
    let view = context.free;
    // Below the rows of controls of a screen that has no view.
    let mut top = context.clear.top() + if screen.has_view() { theme::GAP } else { 90.0 };
    let ui = context.ui_in("messages", view);
    for (text, colour) in lines {
        widgets::say(&ui, &text);
        let galley = painter.layout(
            text,
            FontId::proportional(theme::BODY),
            theme::TEXT,
            (view.width() - 60.0).clamp(120.0, 640.0),
        );
        let area = Align2::CENTER_TOP.anchor_size(egui::pos2(view.center().x, top), galley.size() + 2.0 * PADDING);
        painter.rect(area, 4.0, theme::BACKGROUND, (1.0, colour), egui::StrokeKind::Inside);
        painter.galley(area.min + PADDING, galley, theme::TEXT);
        top = area.bottom() + 5.0;
    }
}

pub(crate) fn explain_refused_number(context: Res<PanelContext>, mut notices: ResMut<Notices>) {
    if let Some(reason) = widgets::take_refusal(&context.egui) {
        notices.warn(reason);
    }
}
