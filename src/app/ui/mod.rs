//! The panels, one file each. They edit resources and send inputs, and never touch the gun.

mod card;
mod chart;
mod compare;
mod diagram;
mod edit;
mod figures;
mod hud;
mod learn;
mod lesson_panel;
mod open;
mod preferences;
mod setup;
mod signals;
mod target;
mod theme;
mod train;
mod transport;
mod wall_labels;
mod widgets;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiContexts, EguiGlobalSettings, EguiInput, EguiPlugin, EguiPreUpdateSet, EguiPrimaryContextPass,
    egui::{self, Panel, Ui},
};
pub(super) use {compare::Compare, learn::Learn};

use super::{
    Phase, RangeSystems,
    bindings::Action,
    camera::{Observer, Sight},
    exports::Exports,
    input::{Controls, Pressed},
    library::{Library, Watch},
    notices::Notices,
    range::{Range, Setup, baseline::Baseline, board::Board, demo::Demo, signals::Signals, training::Training},
    scene::{overlay::OverlayShift, world::Site},
    settings::Settings,
};
use crate::{analysis::lesson::CameraMode as Camera, sim::Input};

/// The panels need this many points. In a smaller window they shrink to fit.
const LEAST_SIZE: egui::Vec2 = egui::vec2(1024.0, 576.0);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Screen {
    #[default]
    Range,
    Compare,
    Learn,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    SetUp,
    Edit,
    Train,
    Signals,
}

/// These would lie on each other, so only one is open at a time.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialog {
    Settings,
    Controls,
}

/// What the panels show and cover, as of their last pass.
#[derive(Resource)]
pub(super) struct Layout {
    pub screen: Screen,
    /// The visible 3D view, in points.
    pub view: egui::Rect,
    pub pixels_per_point: f32,
    /// A text field has the keyboard.
    pub typing: bool,
    pub dragging: bool,
    /// A lesson is waiting for a prediction, which a shot would give away.
    pub holds_fire: bool,
    tab: Tab,
    panels_hidden: bool,
    dialog: Option<Dialog>,
    context: Option<egui::Context>,
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            screen: Screen::Range,
            view: egui::Rect::from_min_max(egui::pos2(292.0, 36.0), egui::pos2(970.0, 720.0)),
            pixels_per_point: 1.0,
            typing: false,
            dragging: false,
            holds_fire: false,
            tab: Tab::SetUp,
            panels_hidden: false,
            dialog: None,
            context: None,
        }
    }
}

impl Layout {
    pub fn is_training(&self) -> bool {
        self.screen == Screen::Range && self.tab == Tab::Train
    }

    fn toggle(&mut self, dialog: Dialog) {
        self.dialog = (self.dialog != Some(dialog)).then_some(dialog);
    }

    /// Whether a click here, in the window's logical pixels, is on the 3D view and not on or beside anything open.
    pub fn is_on_view(&self, cursor: Option<Vec2>) -> bool {
        let Some(cursor) = cursor else { return true };
        let at = egui::pos2(cursor.x, cursor.y) / self.context.as_ref().map_or(1.0, egui::Context::zoom_factor);
        let is_covered = |context: &egui::Context| {
            egui::Popup::is_any_open(context)
                || context.layer_id_at(at).is_some_and(|layer| layer.order != egui::Order::Background)
        };
        self.view.contains(at) && !self.context.as_ref().is_some_and(is_covered)
    }
}

/// Everything that a panel may look at or edit.
#[derive(SystemParam)]
struct Desk<'w> {
    layout: ResMut<'w, Layout>,
    settings: ResMut<'w, Settings>,
    setup: ResMut<'w, Setup>,
    range: ResMut<'w, Range>,
    controls: ResMut<'w, Controls>,
    observer: ResMut<'w, Observer>,
    baseline: ResMut<'w, Baseline>,
    demo: ResMut<'w, Demo>,
    signals: ResMut<'w, Signals>,
    training: ResMut<'w, Training>,
    notices: ResMut<'w, Notices>,
    compare: ResMut<'w, Compare>,
    learn: ResMut<'w, Learn>,
    editor: ResMut<'w, edit::Editor>,
    coach: ResMut<'w, train::Coach>,
    library: Res<'w, Library>,
    watch: Res<'w, Watch>,
    board: Res<'w, Board>,
    sight: Res<'w, Sight>,
    site: Res<'w, Site>,
    shift: Res<'w, OverlayShift>,
    exports: Res<'w, Exports>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default());
    app.world_mut().resource_mut::<EguiGlobalSettings>().auto_create_primary_context = false;
    app.add_plugins(panels_plugin);
}

/// All that needs no renderer.
pub(super) fn panels_plugin(app: &mut App) {
    app.init_resource::<Layout>().init_resource::<train::Coach>();
    app.add_plugins((compare::plugin, learn::plugin, edit::plugin, open::plugin));
    app.add_systems(PreUpdate, filter_input.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass));
    app.add_systems(Update, take_shortcuts.in_set(RangeSystems::Direct));
    app.add_systems(EguiPrimaryContextPass, draw.run_if(in_state(Phase::Running)));
}

/// The panels are inert while the user aims, and `Space` belongs to the gun unless a text field has it.
fn filter_input(mut inputs: Query<&mut EguiInput>, controls: Res<Controls>, layout: Res<Layout>) {
    for mut input in &mut inputs {
        input.events.retain(|event| match event {
            egui::Event::PointerButton { pressed: false, .. } | egui::Event::Key { pressed: false, .. } => true,
            egui::Event::Key { key: egui::Key::Space, .. } => layout.typing || layout.screen == Screen::Compare,
            _ => !controls.aiming && controls.rebinding.is_none(),
        });
        if controls.aiming {
            input.events.push(egui::Event::PointerGone);
        }
    }
}

fn take_shortcuts(mut pressed: MessageReader<Pressed>, mut layout: ResMut<Layout>) {
    for Pressed(action) in pressed.read() {
        if *action == Action::Help {
            layout.toggle(Dialog::Controls);
        }
        layout.panels_hidden ^= *action == Action::HidePanels;
    }
}

fn draw(mut contexts: EguiContexts, mut desk: Desk, mut opener: NonSendMut<open::Opener>) {
    let Ok(context) = contexts.ctx_mut().cloned() else { return };
    if desk.layout.context.replace(context.clone()).is_none() {
        theme::apply(&context);
    }
    // Rescaling under a dragged slider would pull it from under the pointer.
    if !desk.layout.dragging {
        let room = (context.viewport_rect().size() * context.zoom_factor() / LEAST_SIZE).min_elem();
        context.set_zoom_factor((desk.settings.ui_scale.0 as f32).min((room * 20.0).round().max(8.0) / 20.0));
    }
    let whole = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    let ui = &mut Ui::new(context.clone(), "window".into(), whole);
    let shows_panels = !desk.layout.panels_hidden || desk.layout.screen != Screen::Range;
    if shows_panels {
        Panel::top("bar").show(ui, |ui| top_bar(ui, &mut desk, &mut opener));
    }
    match desk.layout.screen {
        Screen::Range if shows_panels => range_panels(ui, &mut desk),
        Screen::Range => {}
        Screen::Learn => {
            widgets::side(Panel::left("lesson"), 340.0, ui, |ui| lesson_panel::show(ui, &mut desk));
            widgets::side(Panel::right("figure"), 290.0, ui, |ui| figures::show(ui, &mut desk));
        }
        Screen::Compare => {
            let own = desk.learn.own_setup().map_or(&*desk.setup, |own| own);
            if let Some(setup) = desk.compare.show(ui, &desk.library.catalogue, own, &desk.exports) {
                (*desk.setup, desk.layout.screen, desk.layout.tab) = (setup, Screen::Range, Tab::SetUp);
                desk.range.send(Input::Clear);
            }
        }
    }
    let free = ui.available_rect_before_wrap();
    if desk.layout.screen != Screen::Compare && free.width() > 40.0 && free.height() > 40.0 {
        desk.layout.view = free;
        hud::show(ui, &mut desk);
    }
    hud::messages(&context, &desk);
    preferences::windows(&context, &mut desk);
    opener.show(&context, &mut desk);
    edit::ask_before_replacing(&context, &mut desk);

    if desk.controls.aiming {
        context.memory_mut(|memory| memory.stop_text_input());
    }
    desk.layout.pixels_per_point = context.pixels_per_point();
    desk.layout.typing = context.text_edit_focused();
    desk.layout.dragging = context.input(|input| input.pointer.primary_down());
}

fn top_bar(ui: &mut Ui, desk: &mut Desk, opener: &mut open::Opener) {
    ui.add_space(3.0);
    ui.horizontal(|ui| {
        ui.label(egui::RichText::new("recoil-range").size(17.0).color(theme::COMPUTED));
        ui.add_space(10.0);
        for (screen, name) in [(Screen::Range, "Range"), (Screen::Compare, "Compare"), (Screen::Learn, "Learn")] {
            if ui.selectable_value(&mut desk.layout.screen, screen, egui::RichText::new(name).size(15.0)).changed() {
                desk.stop_everything();
            }
        }
        if desk.layout.screen != Screen::Compare {
            ui.add_space(38.0);
            ui.weak("Camera");
            let mut camera = desk.observer.camera;
            if widgets::options(ui, &mut camera, &Camera::ALL, Camera::label) {
                desk.observer.switch(camera);
            }
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            for (dialog, name) in [(Dialog::Settings, "Settings"), (Dialog::Controls, "Controls")] {
                if ui.selectable_label(desk.layout.dialog == Some(dialog), name).clicked() {
                    desk.layout.toggle(dialog);
                }
            }
            if ui.button("Open…").on_hover_text("A weapon, an attachment, a CSV to import or a recording").clicked() {
                opener.browse();
            }
            let is_comparing = desk.layout.screen == Screen::Compare;
            ui.weak(format!("seed {}", if is_comparing { desk.compare.seed() } else { desk.range.shown().gun.seed() }));
        });
    });
    ui.add_space(1.0);
}

fn range_panels(ui: &mut Ui, desk: &mut Desk) {
    widgets::side(Panel::left("set-up"), 296.0, ui, |ui| {
        let edit = if desk.editor.has_unsaved_work() { "Edit •" } else { "Edit" };
        let name = |tab| ["Set-up", edit, "Train", "Signals"][tab as usize];
        let tabs = [Tab::SetUp, Tab::Edit, Tab::Train, Tab::Signals];
        if ui.horizontal(|ui| widgets::options(ui, &mut desk.layout.tab, &tabs, name)).inner {
            desk.range.speed = 1.0;
            desk.demo.stop(&mut desk.setup, &mut desk.range);
        }
        ui.separator();
        match desk.layout.tab {
            Tab::SetUp => setup::show(ui, desk),
            Tab::Edit => edit::show(ui, desk),
            Tab::Train => widgets::scrolled(ui, "train", |ui| train::show(ui, desk)),
            Tab::Signals => signals::show(ui, desk),
        }
    });
    widgets::side(Panel::right("target"), 312.0, ui, |ui| match desk.layout.tab {
        Tab::Signals => signals::plots(ui, desk),
        Tab::Train => widgets::scrolled(ui, "results", |ui| train::results(ui, desk)),
        Tab::Edit if desk.editor.has_keyframes() => edit::keyframes::show(ui, &mut desk.editor),
        Tab::SetUp | Tab::Edit => target::show(ui, desk),
    });
}

impl Desk<'_> {
    /// Ends the demo, a replay and slow motion.
    fn stop_everything(&mut self) {
        self.demo.stop(&mut self.setup, &mut self.range);
        self.range.resume();
        (self.range.playback, self.range.speed) = (None, 1.0);
    }
}
