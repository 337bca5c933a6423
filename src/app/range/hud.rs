//! What lies over the first person's view, even with every panel hidden: the ammunition, the score and the hint.

use bevy::prelude::{MouseButton, Res};
use bevy_egui::egui::{Align2, Color32, FontId, TextFormat, pos2, text::LayoutJob, vec2};

use crate::{
    app::{
        gun::{ShownGun, baseline::Baseline, wall::Spray},
        library::{Library, marked},
        state::{Action, Button, Controls, Director, Modes, Panels, Settings, Tab},
        train::{
            Training,
            drill::{Drilling, Phase, Run},
        },
        widgets::{
            PanelContext,
            canvas::Canvas,
            layout,
            theme::{self, BODY, FIGURE, GAP, LEAD, SMALL, TIGHT, TITLE, paint, strong_font},
        },
    },
    report::{
        palette,
        words::{at_distance, count, fixed},
    },
    store::text::printable,
    weapon::FireMode,
};

const SCORE_WIDTH: f32 = 230.0;
/// In sizes of the text. Large figures have no tails, and get no more room than [`LEAD`] text does.
const LINE_HEIGHT: f32 = 1.35;
const AMMO_WIDTH: f32 = 190.0;
const AMMO_HEIGHT: f32 = 48.0;
/// The count of rounds turns red at this share of a magazine.
const LOW_AMMO_SHARE: f64 = 0.2;

/// Text in several sizes and colours, on one plate.
#[derive(Default)]
struct Lines(LayoutJob);

impl Lines {
    fn add(&mut self, text: impl AsRef<str>, font: FontId, colour: Color32) -> &mut Self {
        let line_height = Some(LINE_HEIGHT * font.size.min(LEAD) + (font.size - LEAD).max(0.0));
        self.0.append(text.as_ref(), 0.0, TextFormat { line_height, ..TextFormat::simple(font, colour) });
        self
    }

    fn small(&mut self, text: impl AsRef<str>) -> &mut Self {
        self.add(text, FontId::proportional(SMALL), paint(palette::BEFORE))
    }

    fn new_line(&mut self) -> &mut Self {
        if self.0.is_empty() { self } else { self.add("\n", FontId::proportional(SMALL), theme::MUTED) }
    }
}

pub(super) fn ammo(
    mut canvas: Canvas,
    context: Res<PanelContext>,
    shown: ShownGun,
    controls: Res<Controls>,
    settings: Res<Settings>,
) {
    let (pose, mut lines) = (shown.pose, Lines::default());
    let is_low = f64::from(pose.ammo) <= LOW_AMMO_SHARE * f64::from(pose.magazine);
    let state = match (pose.reload, settings.bindings.buttons(Action::Reload).first(), shown.gun().fire_mode()) {
        (Some(progress), ..) => format!("reloading {:.0} %", 100.0 * progress),
        (None, Some(button), _) if pose.ammo == 0 && !controls.uses_touch && shown.gun().rep().is_none() => {
            format!("{} reloads", settings.keyboard.label(button))
        }
        (None, _, FireMode::Burst(shots)) => format!("BURST {shots}"),
        (None, _, mode) => mode.id().to_uppercase(),
    };
    lines.add(pose.ammo.to_string(), strong_font(FIGURE), if is_low { theme::PROBLEM } else { theme::TEXT });
    lines.add(format!(" / {}", pose.magazine), strong_font(LEAD), theme::MUTED).small(format!("   {state}"));
    let (view, clear) = (canvas.view.shrink(GAP), context.clear.shrink(GAP));
    let (corner, anchor) = if controls.has_buttons_in_view() {
        // The buttons for fingers have the right corner.
        (clear.left_bottom(), Align2::LEFT_BOTTOM)
    } else if view.right() - context.bar_right >= AMMO_WIDTH {
        (view.right_bottom(), Align2::RIGHT_BOTTOM)
    } else {
        (pos2(view.right(), clear.bottom()), Align2::RIGHT_BOTTOM)
    };
    canvas.card(corner, anchor, lines.0, f32::INFINITY);
}

pub(super) fn hint(
    mut canvas: Canvas,
    context: Res<PanelContext>,
    shown: ShownGun,
    controls: Res<Controls>,
    settings: Res<Settings>,
    panels: Res<Panels>,
    modes: Modes,
    library: Res<Library>,
) {
    let (gun, foot, above_ammo) = (shown.gun(), context.clear.shrink(GAP), vec2(0.0, -GAP - AMMO_HEIGHT));
    // Otherwise the bar tells the set-up.
    if panels.hidden || !context.is_open_range {
        let setup =
            at_distance(&marked(&gun.loadout().build, &library.catalogue), gun.conditions(), gun.eye().distance_m);
        let corner = if controls.has_buttons_in_view() { foot.left_bottom() + above_ammo } else { foot.left_bottom() };
        canvas.plate(corner, Align2::LEFT_BOTTOM, &setup, BODY, theme::TEXT);
    }
    let hint = match (controls.uses_touch, controls.aiming, gun.sprays()) {
        // Beside a panel on a small screen, it would find room only over the target.
        _ if !canvas.shows_hints || (context.is_compact && layout::drawer(&panels, &modes).is_some()) => return,
        (.., 0) if controls.stick.is_some() => "The triggers fire and aim · Start shows the drills".into(),
        _ if controls.stick.is_some() => return,
        (true, _, 0) => "Drag to aim · pinch to zoom".into(),
        (false, false, _) if controls.drags_to_aim => "This pointer cannot be held, so drag to aim".into(),
        (false, false, _) => format!("Click to take the mouse · {}", keys(&settings)),
        (false, true, 0) => format!("{} · Esc for the panels", keys(&settings)),
        _ => return,
    };
    let middle = if context.is_open_range { foot.center_bottom() } else { foot.center_bottom() + above_ammo };
    canvas.plate(middle, Align2::CENTER_BOTTOM, &hint, BODY, theme::TEXT);
}

fn keys(Settings { bindings, keyboard, .. }: &Settings) -> String {
    let fire = match bindings.buttons(Action::Fire) {
        buttons if buttons.contains(&Button::Mouse(MouseButton::Left)) => "hold to fire".into(),
        [button, ..] => format!("hold {} to fire", keyboard.label(button)),
        [] => "no key fires".into(),
    };
    let aim = bindings.buttons(Action::Aim).first().map(|button| format!(" · {} aims", keyboard.label(button)));
    fire + &aim.unwrap_or_default()
}

pub(super) fn score(
    mut canvas: Canvas,
    context: Res<PanelContext>,
    shown: ShownGun,
    training: Res<Training>,
    drilling: Res<Drilling>,
    baseline: Res<Baseline>,
    modes: Modes,
) {
    let (mut lines, is_live) = (Lines::default(), *modes.director == Director::Player);
    if let Some(run) = &drilling.0 {
        drill_score(&mut lines, run);
        return canvas.card(context.clear.left_top() + vec2(GAP, GAP), Align2::LEFT_TOP, lines.0, SCORE_WIDTH + TIGHT);
    }
    if let Some(spray) = shown.wall.last_spray_as(shown.gun()) {
        spray_score(lines.new_line(), spray, Some(&*training).filter(|_| is_live && modes.shows(Tab::Train)));
        if let Some(kill) = shown.wall.figure.last_kill.filter(|kill| kill.time_s >= spray.first.context.time_s) {
            let text = format!("Time to kill {} s, {}", fixed(kill.took_s, 2), count(kill.shots as usize, "shot"));
            lines.new_line().add(text, FontId::proportional(BODY), theme::TEXT);
        }
    }
    if is_live
        && let Some((now, before)) = baseline.now.as_ref().zip(baseline.before.as_ref())
        && let Some(against) = now.against(before)
    {
        lines.new_line().add(now.figure(), FontId::proportional(BODY), theme::COMPUTED).new_line().small(against);
    }
    if !lines.0.is_empty() {
        canvas.card(context.clear.left_top() + vec2(GAP, GAP), Align2::LEFT_TOP, lines.0, SCORE_WIDTH + TIGHT);
    }
}

/// The control score comes a moment after the spray, and only for the player's own in Train.
fn spray_score(lines: &mut Lines, spray: &Spray, training: Option<&Training>) {
    lines.add(spray.hits().to_string(), strong_font(FIGURE), paint(spray.colour));
    lines.add(format!(" of {}", spray.hits() + spray.misses), strong_font(TITLE), theme::TEXT).small(" hit");
    let Some(score) =
        training.and_then(|training| training.last_score.as_ref()).filter(|score| score.spray == spray.number)
    else {
        return;
    };
    if let Some(control) = score.control {
        lines.add(format!("  {}", fixed(control, 0)), strong_font(FIGURE), theme::TEXT).small(" control");
    }
    lines.new_line().small(score.remark);
}

/// The drill, its aim, and the score of each rep so far.
fn drill_score(lines: &mut Lines, run: &Run) {
    let (drill, done) = (run.drill(), &run.tally.0);
    let rep = done.len() + usize::from(matches!(run.phase, Phase::Firing(_)));
    lines
        .add(printable(&drill.title), strong_font(LEAD), theme::TEXT)
        .small(format!("   {rep} of {}", drill.reps.len()));
    lines.new_line().add(printable(&drill.aim), FontId::proportional(BODY), theme::TEXT);
    if let Some(((last, _), earlier)) = done.split_last() {
        lines.new_line().add(fixed(last.score, 0), strong_font(FIGURE), theme::COMPUTED);
        for (rep, _) in earlier.iter().rev().take(6) {
            lines.small(format!("   {}", fixed(rep.score, 0)));
        }
    }
}
