//! The Gunsmith screen: the workbench, and behind it all builds.

mod card;
mod list;
mod one_change;
mod parts;
mod question;
mod scatter;
mod workbench;

use bevy::prelude::{App, IntoScheduleConfigs, Local, MessageWriter, Res, in_state};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Ui, vec2},
};

use super::{Answer, Changes, Gunsmith, GunsmithRequest, GunsmithTab, Progress, Search};
use crate::{
    analysis::{Setup, builds::BuildsError},
    app::{
        frame::InTurn,
        state::{Dialog, Form, Panels, Screen},
        widgets::{
            self, PanelContext, PanelSystems, layout,
            theme::{self, GAP, PADDING, tone},
        },
    },
    platform::Exports,
    report::{
        palette,
        words::{capitalised, count},
    },
};

/// With less height than this the answer scrolls.
const LEAST_HEIGHT: f32 = 470.0;
/// The chart's share of the height that it and the list have between them.
const CHART_SHARE: f32 = 0.6;
const PROGRESS_SIZE: egui::Vec2 = vec2(120.0, 6.0);

pub(super) fn plugin(app: &mut App) {
    app.add_in_turn(
        EguiPrimaryContextPass,
        PanelSystems::Sides,
        (
            workbench::show.run_if(|panels: Res<Panels>| !panels.shows_all_builds),
            (question::show, show).chain().run_if(|panels: Res<Panels>| panels.shows_all_builds),
        )
            .run_if(in_state(Screen::Gunsmith)),
    );
}

fn tab_name(tab: GunsmithTab) -> &'static str {
    match tab {
        GunsmithTab::Builds => "Best builds",
        GunsmithTab::OneChange => "One change at a time",
    }
}

/// What the parts of an answer ask for in one pass.
#[derive(Default)]
struct Clicks {
    requests: Vec<GunsmithRequest>,
    wants_link: bool,
    /// A build was chosen on the chart, so the list goes to its row.
    row_to_show: Option<usize>,
}

fn show(
    context: Res<PanelContext>,
    mut gunsmith: Form<Gunsmith>,
    mut panels: Form<Panels>,
    search: Res<Search>,
    changes: Res<Changes>,
    exports: Res<Exports>,
    mut requests: MessageWriter<GunsmithRequest>,
    mut order: Local<one_change::Order>,
) {
    let (tab, mut clicks) = (gunsmith.tab, Clicks::default());
    let ui = &mut context.ui_in("gunsmith", context.free);
    let frame = egui::Frame::central_panel(ui.style()).inner_margin(vec2(PADDING, GAP));
    egui::CentralPanel::default().frame(frame).show(ui, |ui| {
        gunsmith.edit(|gunsmith| {
            ui.horizontal_wrapped(|ui| {
                if ui.button("← Workbench").clicked() {
                    panels.edit(|panels| panels.shows_all_builds = false);
                }
                ui.add_space(GAP);
                widgets::options(ui, &mut gunsmith.tab, &[GunsmithTab::Builds, GunsmithTab::OneChange], tab_name);
                if let Some(progress) = search.progress.filter(|_| tab == GunsmithTab::Builds) {
                    show_progress(ui, progress);
                }
            });
            ui.separator();
            match (tab, &search.failure, &search.answer) {
                (GunsmithTab::OneChange, ..) => one_change::show(ui, &changes, &mut order),
                (GunsmithTab::Builds, Some(error), _) => show_failure(ui, error, gunsmith),
                (GunsmithTab::Builds, None, Some(answer)) => layout::at_least(ui, LEAST_HEIGHT, |ui| {
                    // Figures for an earlier question are on their way out.
                    if search.progress.is_some() && answer.is_final {
                        ui.multiply_opacity(0.5);
                    }
                    show_answer(ui, answer, gunsmith, &exports, &mut clicks);
                }),
                (GunsmithTab::Builds, None, None) => {}
            }
        });
    });
    requests.write_batch(clicks.requests);
    if clicks.wants_link {
        panels.edit(|panels| panels.dialogs.open(Dialog::Share));
    }
}

fn show_progress(ui: &mut Ui, progress: Progress) {
    let (text, share) = match progress {
        Progress::Searching(share) => ("Finding the builds".into(), share),
        Progress::Firing { builds, share } => (format!("Firing {}", count(builds, "build")), share),
    };
    ui.add_space(GAP);
    let bar = egui::ProgressBar::new(share as f32).fill(tone(ui, palette::COMPUTED));
    ui.add(bar.desired_width(PROGRESS_SIZE.x).desired_height(PROGRESS_SIZE.y));
    widgets::note(ui, text);
}

fn show_failure(ui: &mut Ui, error: &BuildsError, gunsmith: &mut Gunsmith) {
    ui.add_space(GAP);
    ui.label(theme::strong(format!("{}.", capitalised(&error.to_string())), theme::LEAD));
    ui.add_space(GAP);
    if matches!(error, BuildsError::NoBuild(_)) && widgets::main_button(ui, "Lift the limits") {
        gunsmith.lift_limits();
    }
}

fn show_answer(ui: &mut Ui, answer: &Answer, gunsmith: &mut Gunsmith, exports: &Exports, clicks: &mut Clicks) {
    let builds = answer.builds();
    let [headline, outcome] = answer.ranking.advice(&answer.candidates, answer.bare);
    let (headline, which) = match answer.is_final {
        true => (headline, capitalised(&builds.summary())),
        false => (format!("{headline}, so far"), "The others are still being fired".into()),
    };
    ui.label(theme::strong(headline, theme::LEAD));
    ui.label(format!("{outcome} {which}.")).on_hover_text(builds.method().unwrap_or_default());
    ui.add_space(theme::TIGHT);

    let rest = ui.available_rect_before_wrap();
    let (upper, lower) = rest.split_top_bottom_at_fraction(CHART_SHARE);
    let (chart, card) = upper.split_left_right_at_x(upper.right() - card::width(upper.width()));
    let mut part = |area: egui::Rect| ui.new_child(egui::UiBuilder::new().max_rect(area));
    scatter::show(&mut part(chart.with_max_x(chart.right() - PADDING)), answer, &mut gunsmith.axes, exports, clicks);
    let chosen = Setup { build: answer.candidates.build(answer.chosen()), ..gunsmith.setup.clone() };
    card::show(&mut part(card), answer, chosen, clicks);
    list::show(&mut part(lower.shrink2(vec2(0.0, theme::TIGHT))), answer, clicks);
    ui.allocate_space(ui.available_size());
}
