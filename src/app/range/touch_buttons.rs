//! Buttons for fingers. They are only painted here: egui follows one finger, and another must be free to aim.

use bevy::prelude::{Res, ResMut, State};
use bevy_egui::egui::{Align2, Color32, FontId, Rect, Vec2, vec2};

use crate::{
    app::{
        demo::{CAPTION_SHARE, Demo},
        gun::ShownGun,
        state::{Action, Controls, Director, ViewArea},
        widgets::{PanelContext, canvas::Canvas, theme},
    },
    weapon::Stance,
};

const FIRE_RADIUS: f32 = 44.0;
const RADIUS: f32 = 24.0;
const MARGIN: f32 = 12.0;
/// From one small button to the next.
const PITCH: f32 = 2.0 * RADIUS + 6.0;

pub(super) fn show(
    mut canvas: Canvas,
    context: Res<PanelContext>,
    controls: Res<Controls>,
    director: Res<State<Director>>,
    shown: ShownGun,
    demo: Res<Demo>,
    mut view: ResMut<ViewArea>,
) {
    let is_in_demo = demo.run.as_ref().is_some_and(|run| run.is_users());
    if !controls.has_buttons_in_view() || !(*director == Director::Player || is_in_demo) {
        return;
    }
    let conditions = shown.gun().conditions();
    // The demo has only its trigger, which keeps off the captions.
    let captions = vec2(0.0, if is_in_demo { CAPTION_SHARE * canvas.view.height() } else { 0.0 });
    let fire = canvas.view.right_bottom() - captions - Vec2::splat(FIRE_RADIUS + MARGIN);
    // The small ones stand in two columns above it, along the view's right edge.
    let corner = fire + vec2(FIRE_RADIUS - RADIUS, -FIRE_RADIUS - RADIUS - MARGIN);
    let small = |column: f32, row: f32| corner - vec2(column, row) * PITCH;
    for (action, name, centre, radius, is_on) in [
        (Action::Fire, "FIRE", fire, FIRE_RADIUS, shown.gun().is_trigger_held()),
        (Action::Reload, "reload", small(0.0, 0.0), RADIUS, shown.pose.reload.is_some()),
        (Action::Aim, "sights", small(1.0, 0.0), RADIUS, conditions.aimed),
        (Action::Crouch, "crouch", small(0.0, 1.0), RADIUS, conditions.stance == Stance::Crouch),
        (Action::Prone, "prone", small(1.0, 1.0), RADIUS, conditions.stance == Stance::Prone),
        (Action::Clear, "clear", small(0.0, 2.0), RADIUS, false),
    ]
    .into_iter()
    .take(if is_in_demo { 1 } else { usize::MAX })
    {
        let fill = if is_on { theme::SELECTED } else { theme::BACKGROUND };
        let (rim, size) = if action == Action::Fire { (theme::COMPUTED, 19.0) } else { (theme::MUTED, 12.0) };
        canvas.painter.circle(centre, radius, fill.gamma_multiply(0.75), (1.5, rim));
        canvas.painter.text(centre, Align2::CENTER_CENTER, name, FontId::proportional(size), Color32::WHITE);
        let area = Rect::from_center_size(centre, Vec2::splat(2.0 * radius));
        canvas.reserve(area);
        view.buttons.push((action, context.to_window(area)));
    }
}
