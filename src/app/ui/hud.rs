//! What lies over the first person's view: the ammunition, the hint and the crosshair.

use bevy::prelude::{MouseButton, Res, State};
use bevy_egui::egui::{self, Align2, Color32, Rect, vec2};

use super::{canvas::Canvas, theme};
use crate::{
    analysis::label,
    app::{
        range::guns::ShownGun,
        state::{Action, Bindings, Button, Controls, Director, Presentation, Settings, settings::Crosshair},
    },
    report::words::trimmed,
    sim::{Zone, tan_deg},
    weapon::FireMode,
};

const HIT_MARKER_S: f64 = 0.12;
/// A wider cone would put the crosshair's arms at infinity.
const WIDEST_CONE_DEG: f64 = 80.0;
const ARM_LENGTH: f32 = 8.0;

fn hint(controls: &Controls, bindings: &Bindings) -> String {
    if controls.uses_touch {
        return "Drag to aim · pinch to zoom".into();
    }
    let fire = match bindings.buttons(Action::Fire) {
        buttons if buttons.contains(&Button::Mouse(MouseButton::Left)) => "hold to fire".into(),
        [button, ..] => format!("hold {button} to fire"),
        [] => "no key fires".into(),
    };
    format!("Click to take the mouse · {fire} · Esc for the panels")
}

pub(super) fn status(
    mut canvas: Canvas,
    shown: ShownGun,
    director: Res<State<Director>>,
    controls: Res<Controls>,
    settings: Res<Settings>,
) {
    if matches!(**director, Director::Replay | Director::Lesson) {
        return;
    }
    let (gun, pose, view) = (shown.gun(), shown.pose, canvas.view);
    let mode = match gun.fire_mode() {
        FireMode::Burst(shots) => format!("BURST {}", shots.0),
        mode => mode.id().to_uppercase(),
    };
    let ammo = match (pose.reload, settings.bindings.buttons(Action::Reload).first()) {
        (Some(progress), _) => format!("reloading {:.0} %", 100.0 * progress),
        (None, Some(button)) if pose.ammo == 0 && !controls.uses_touch => format!("empty · {button} reloads"),
        (None, _) => format!("{} / {}   {mode}", pose.ammo, pose.magazine),
    };
    canvas.plate(view.left_bottom() + vec2(12.0, -12.0), Align2::LEFT_BOTTOM, &ammo, 22.0, theme::TEXT);

    let mut setup =
        format!("{} · {} m", label(&gun.loadout().build, gun.conditions()), trimmed(shown.eye().distance_m, 1));
    if let Some(spray) = shown.wall.last_spray_as(gun) {
        setup += &format!(" · {} hit", spray.hits());
    }
    canvas.plate(view.left_bottom() + vec2(12.0, -46.0), Align2::LEFT_BOTTOM, &setup, 13.0, theme::TEXT);

    // A finger never takes the mouse, so for it the hint goes with the first shot.
    let knows_how = if controls.uses_touch { gun.sprays() > 0 } else { controls.aiming };
    if !knows_how && *director == Director::Player {
        let hint = hint(&controls, &settings.bindings);
        canvas.plate(view.center_top() + vec2(0.0, 12.0), Align2::CENTER_TOP, &hint, 15.0, theme::TEXT);
    }
}

/// It opens to the true cone of the next shot.
pub(super) fn crosshair(mut canvas: Canvas, shown: ShownGun, settings: Res<Settings>, presentation: Res<Presentation>) {
    let (painter, view, centre) = (&canvas.painter, canvas.view, canvas.view.center());
    let share = tan_deg(shown.pose.spread_deg.min(WIDEST_CONE_DEG)) / tan_deg(canvas.viewpoint.field_deg / 2.0);
    let gap = share as f32 * view.height() / 2.0;
    // A dark outline under a white line shows on any background.
    for stroke in [egui::Stroke::new(3.0, Color32::from_black_alpha(130)), egui::Stroke::new(1.4, Color32::WHITE)] {
        match settings.crosshair {
            Crosshair::Cross => {
                for way in [vec2(1.0, 0.0), vec2(-1.0, 0.0), vec2(0.0, 1.0), vec2(0.0, -1.0)] {
                    painter.line_segment([centre + way * gap, centre + way * (gap + ARM_LENGTH)], stroke);
                }
            }
            Crosshair::Circle => {
                painter.circle_stroke(centre, gap.max(1.0), stroke);
            }
            Crosshair::Dot => {
                painter.circle_filled(centre, 0.6 * stroke.width + 1.0, stroke.color);
            }
            Crosshair::Hidden => {}
        }
    }
    let last = shown.wall.sprays.back().map(|spray| &spray.last);
    let just_fired = last.filter(|shot| shown.pose.time_s - shot.context.time_s < HIT_MARKER_S);
    if just_fired.is_some_and(|shot| shot.impacts().into_iter().any(|impact| Zone::of(impact) != Zone::Miss)) {
        for way in [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)] {
            painter.line_segment([centre + way * 9.0, centre + way * 14.0], (1.6, theme::TEXT));
        }
    }
    canvas.reserve(Rect::from_center_size(centre, egui::Vec2::splat(2.0 * (gap.min(12.0) + ARM_LENGTH))));
    if presentation.shows_weapon {
        // The weapon covers this corner, and labels of the wall must not show through it.
        canvas.reserve(Rect::from_min_max(centre + vec2(0.07, 0.05) * view.height(), view.max));
    }
}
