//! The panels, a system each. A panel reads what it shows and sends requests, and holds no rule.

pub(super) mod backend;
mod bottom_bar;
mod canvas;
mod card;
mod chart;
mod compare;
mod controls;
mod demo;
mod diagram;
mod drawer;
mod drill;
mod edit;
mod figures;
mod gunsmith;
mod hit_marks;
mod hud;
mod import;
mod keys;
mod layout;
mod lesson;
mod messages;
mod open;
pub(super) mod page;
mod results;
mod settings;
mod setup_controls;
mod share;
mod sights;
mod signals;
mod target;
mod theme;
mod top_bar;
mod touch_buttons;
mod train;
mod transport;
mod triangle;
mod wall_labels;
mod weapon_picker;
mod widgets;

use bevy::prelude::*;
use bevy_egui::{EguiInput, EguiPreUpdateSet, EguiPrimaryContextPass, egui};

use self::layout::PanelContext;
use super::state::{AppState, Controls, Dialog, Director, Focus, Observer, Panels, Rebinding, Screen, Tab};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PanelContext>().init_resource::<canvas::Sheet>().init_resource::<train::GuideStrength>();
    app.init_resource::<signals::Scope>();
    app.add_systems(
        PreUpdate,
        (theme::load_fonts, filter_input)
            .chain()
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    );

    let range_screen = (
        drawer::show.run_if(|context: Res<PanelContext>| context.is_open_range),
        (edit::show, edit::pattern_chart).chain().run_if(in_state(Tab::Edit)),
        (results::show, drill::verdict).chain().run_if(in_state(Tab::Train)),
        (signals::show, signals::plots).chain().run_if(in_state(Tab::Signals)),
        (target::show, target::card_button).chain(),
    );
    let first_person = (
        sights::show,
        touch_buttons::show,
        (hud::ammo, hud::hint).chain().run_if(in_state(Director::Player)),
        hud::score.run_if(in_state(Director::Player).or_else(in_state(Director::Replay))),
        hit_marks::show.run_if(not(in_state(Director::Demo))),
        train::guide.run_if(in_state(Screen::Range).and_then(in_state(Tab::Train))),
        wall_labels::show,
    );
    let is_first_person = |observer: Res<Observer>| observer.is_first_person();
    let over_the_view = (
        canvas::begin,
        (diagram::show, diagram::steer.run_if(not(lesson::drag::is_offered))).chain().run_if(not(is_first_person)),
        (lesson::marks::show, lesson::drag::show.run_if(lesson::drag::is_offered))
            .chain()
            .run_if(in_state(Director::Lesson)),
        first_person.chain().run_if(is_first_person),
        transport::show,
    );
    let is_open = |dialog| move |panels: Res<Panels>| panels.dialog == Some(dialog);
    let dialogs = (
        settings::show.run_if(is_open(Dialog::Settings)),
        controls::show.run_if(is_open(Dialog::Controls)),
        open::show.run_if(is_open(Dialog::Open)),
        share::show.run_if(is_open(Dialog::Share)),
        demo::poster::show.run_if(is_open(Dialog::Poster)),
        open::take_paste,
        import::show,
        messages::ask,
    );
    let pass = (
        layout::begin,
        (top_bar::show, bottom_bar::show, layout::sides).chain().run_if(not(in_state(Director::Demo))),
        demo::captions::show.run_if(in_state(Director::Demo)),
        range_screen.chain().run_if(in_state(Screen::Range)),
        (gunsmith::question::show, gunsmith::show).chain().run_if(in_state(Screen::Gunsmith)),
        (compare::loadouts, compare::show).chain().run_if(in_state(Screen::Compare)),
        (lesson::show, figures::show).chain().run_if(in_state(Screen::Learn)),
        over_the_view.chain().run_if(|screen: Res<State<Screen>>| screen.has_view()),
        messages::show,
        dialogs.chain(),
        (messages::explain_refused_number, layout::end).chain(),
    );
    app.add_systems(EguiPrimaryContextPass, pass.chain().run_if(in_state(AppState::Running)));
}

/// The panels are inert while the user aims, and `Space` belongs to the gun unless a text field has it.
fn filter_input(
    mut inputs: Query<&mut EguiInput>,
    controls: Res<Controls>,
    rebinding: Res<Rebinding>,
    focus: Res<Focus>,
    screen: Res<State<Screen>>,
) {
    for mut input in &mut inputs {
        input.events.retain(|event| match event {
            egui::Event::PointerButton { pressed: false, .. } | egui::Event::Key { pressed: false, .. } => true,
            egui::Event::Key { key: egui::Key::Space, .. } => focus.typing || !screen.has_view(),
            _ => !controls.aiming && rebinding.0.is_none(),
        });
        if controls.aiming {
            input.events.push(egui::Event::PointerGone);
        }
    }
}
