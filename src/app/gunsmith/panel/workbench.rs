//! The Gunsmith's front page: the workbench, the purpose, and three suggestions.

use bevy::prelude::{MessageWriter, Res};
use bevy_egui::egui::{self, Align, FontId, Layout, Rect, Response, Sense, TextFormat, Ui, text::LayoutJob, vec2};

use crate::{
    analysis::builds::{
        Goal,
        suggestions::{Merit, Suggestion},
    },
    app::{
        gunsmith::{Gunsmith, GunsmithRequest, Suggestions},
        library::Library,
        state::{Form, Panels},
        widgets::{
            self, PanelContext, bench,
            setup_controls::SetupControls,
            theme::{self, GAP, PADDING, TIGHT, tone},
            weapon_picker,
        },
    },
    report::{palette, words::fixed},
    store::text::printable,
    weapon::{Build, Loadout},
};

const SUGGESTIONS_SHARE: f32 = 0.25;
/// A lower card has no room for a picture of its build under its words.
const ROOMY_CARD_HEIGHT: f32 = 150.0;
const ROOMY_CARD_ROWS: usize = 4;
const WORDS_HEIGHT: f32 = 90.0;

pub(super) fn show(
    context: Res<PanelContext>,
    mut gunsmith: Form<Gunsmith>,
    mut panels: Form<Panels>,
    suggestions: Res<Suggestions>,
    library: Res<Library>,
    mut requests: MessageWriter<GunsmithRequest>,
) {
    let (setup, catalogue) = (gunsmith.setup.clone(), &library.catalogue);
    let ui = &mut context.ui_in("workbench", context.free);
    let frame = egui::Frame::central_panel(ui.style()).inner_margin(vec2(PADDING, GAP));
    egui::CentralPanel::default().frame(frame).show(ui, |ui| {
        let (mut purpose, mut build) = (SetupControls::of(&setup), None);
        ui.horizontal(|ui| {
            ui.spacing_mut().interact_size.y = 28.0;
            if let Some(weapon) = weapon_picker::button(ui, &setup.build, catalogue, None) {
                build.insert(setup.build.clone()).set_weapon(weapon);
            }
            ui.add_space(GAP);
            ui.weak("for");
            widgets::segments(ui, |ui| purpose.stances(ui));
            ui.weak("at");
            purpose.distance_field(ui);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                requests.write_batch(
                    widgets::bar_button(ui, "Fire", "Take it to the range")
                        .then_some(GunsmithRequest::Fire(setup.clone())),
                );
                if ui.button("All builds").on_hover_text("Limits, trade-offs, the chart and the full list").clicked() {
                    panels.edit(|panels| panels.shows_all_builds = true);
                }
            });
        });
        gunsmith.edit(|gunsmith| purpose.changes.into_iter().for_each(|change| change.apply(&mut gunsmith.setup)));

        ui.add_space(TIGHT);
        let area = ui.available_rect_before_wrap();
        let (bench_area, cards) = area.split_left_right_at_fraction(1.0 - SUGGESTIONS_SHARE);
        let (pointed_at, clicked) = if bench::slots(&setup.build, catalogue).is_empty() {
            ui.place(cards, egui::Label::new("No attachment fits this weapon."));
            (None, None)
        } else {
            suggest(ui, cards.with_min_x(cards.left() + PADDING), &suggestions, &setup.build)
        };
        let fitted = bench::show(ui, bench_area, &setup, catalogue, pointed_at);
        requests.write_batch(build.or(clicked).or(fitted).map(GunsmithRequest::Fit));
        ui.allocate_space(area.size());
    });
}

/// Returns the build that is pointed at, and the one that was clicked.
fn suggest(ui: &mut Ui, area: Rect, suggestions: &Suggestions, fitted: &Build) -> (Option<Build>, Option<Build>) {
    let (mut pointed_at, mut clicked) = (None, None);
    let height = (area.height() + GAP) / Merit::ALL.len() as f32;
    for (index, merit) in Merit::ALL.into_iter().enumerate() {
        let place = Rect::from_min_size(area.min + vec2(0.0, index as f32 * height), vec2(area.width(), height - GAP));
        let found = suggestions.of(merit, fitted);
        let response = card(ui, place, merit, found, suggestions.is_over(), fitted);
        let build = || found.map(|suggestion| suggestion.build.clone());
        pointed_at = pointed_at.or_else(|| build().filter(|_| response.hovered()));
        clicked = clicked.or_else(|| build().filter(|_| response.clicked()));
    }
    (pointed_at, clicked)
}

fn title(merit: Merit) -> [&'static str; 2] {
    match merit {
        Merit::FastestKill => ["Fastest kill", "The least mean time to kill, with misses and reloads"],
        Merit::Steadiest => ["Steadiest", "The most hits in a magazine"],
        Merit::MostForLeast => ["Most for the least", "The best of one or two parts, for the price of the dearest one"],
    }
}

fn amount(goal: Goal, figure: f64) -> String {
    match goal {
        Goal::Ttk => format!("{} s", fixed(figure, 2)),
        Goal::Hits => format!("{} % hit", fixed(100.0 * figure, 0)),
    }
}

fn card(ui: &mut Ui, area: Rect, merit: Merit, found: Option<&Suggestion>, is_over: bool, fitted: &Build) -> Response {
    let [name, about] = title(merit);
    let response = widgets::named(ui.interact(area, ui.id().with(name), Sense::click()), name);
    let (painter, inside, is_roomy) =
        (ui.painter_at(area), area.shrink2(vec2(PADDING, GAP)), area.height() >= ROOMY_CARD_HEIGHT);
    let picture = inside.with_min_y(inside.top() + WORDS_HEIGHT);
    let is_fitted = found.is_some_and(|it| {
        it.build.attachments.len() == fitted.attachments.len()
            && it.build.attachments.iter().all(|part| fitted.attachments.contains(part))
    });
    widgets::card_ground(ui, &response, is_fitted);

    let (small, muted) = (FontId::proportional(theme::SMALL), tone(ui, palette::MUTED));
    let (below, mut job) = (widgets::card_heading(ui, inside, name), LayoutJob::default());
    job.wrap.max_width = inside.width();
    let mut add = |text: &str, font: &FontId, colour| {
        job.append(text, 0.0, TextFormat { valign: Align::BOTTOM, ..TextFormat::simple(font.clone(), colour) })
    };
    match found {
        None if is_over => add("No build kills from here.", &small, muted),
        None => add("Firing the builds…", &small, muted),
        Some(Suggestion { build, goal, figure, bare, is_final, .. }) => {
            let large = theme::strong_font(if is_roomy { theme::TITLE } else { theme::LEAD });
            add(&amount(*goal, *figure), &large, tone(ui, if *is_final { palette::COMPUTED } else { palette::MUTED }));
            let bare = bare.map_or("no kill".into(), |bare| amount(*goal, bare));
            add(&if *is_final { format!("  {bare} bare\n") } else { "  so far\n".into() }, &small, muted);
            let names: Vec<_> = build.attachments.iter().map(|part| printable(&part.file.name)).collect();
            let cost = Loadout::from(build.clone()).cost;
            let parts =
                if names.is_empty() { "Nothing does better than the bare weapon.".into() } else { names.join(", ") };
            add(&if cost > 0.0 { format!("{parts} · costs {cost}") } else { parts }, &small, tone(ui, palette::BEFORE));
            if is_roomy {
                bench::picture(ui, picture, build);
            }
        }
    }
    job.wrap.max_rows =
        if is_roomy { ROOMY_CARD_ROWS } else { ((inside.bottom() - below.y) / (1.35 * theme::SMALL)) as usize };
    painter.galley(below, painter.layout_job(job), muted);
    response.on_hover_text(about)
}
