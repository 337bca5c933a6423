//! The panels as a screen reader finds them: a tree of AccessKit's, in reading order and with a name on every control.
//!
//! The tree is made only while something listens. `bevy_egui`'s own bridge would make it in every frame, and passes no
//! action back.

use std::collections::HashMap;

use bevy::{
    a11y::{AccessibilityRequested, ActionRequest, ManageAccessibilityUpdates},
    ecs::system::NonSendMarker,
    prelude::*,
};
use bevy_egui::{
    EguiContext, EguiInput, EguiOutput, EguiPostUpdateSet, EguiPreUpdateSet, PrimaryEguiContext,
    egui::{
        self, Response, Ui, WidgetInfo, WidgetType,
        accesskit::{self, Action, ActionData, Live, Node, NodeId, Role, TreeUpdate},
    },
};

use crate::{app::state::Screen, platform};

pub(super) fn plugin(app: &mut App) {
    app.world_mut().resource_mut::<ManageAccessibilityUpdates>().set(false);
    app.add_systems(PreUpdate, listen.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass));
    app.add_systems(PostUpdate, tell.after(EguiPostUpdateSet::ProcessOutput));
}

fn listen(
    panels: Single<(&mut EguiContext, &mut EguiInput), With<PrimaryEguiContext>>,
    mut requests: MessageReader<ActionRequest>,
    requested: Res<AccessibilityRequested>,
    screen: Res<State<Screen>>,
) {
    let (mut context, mut input) = panels.into_inner();
    if requested.get() || platform::is_mirrored(*screen == Screen::Learn) {
        context.get_mut().enable_accesskit();
    } else {
        context.get_mut().disable_accesskit();
    }
    input.events.extend(requests.read().flat_map(|request| events_for(request.0.clone())));
}

/// egui's text fields take no value from outside, so it is typed over what they hold.
pub(crate) fn events_for(request: accesskit::ActionRequest) -> Vec<egui::Event> {
    let Some(ActionData::Value(text)) = request.data.clone() else {
        return vec![egui::Event::AccessKitActionRequest(request)];
    };
    let press = |key, modifiers| {
        [true, false].map(|pressed| egui::Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
    };
    let focus = accesskit::ActionRequest { action: Action::Focus, data: None, ..request };
    let clear = [press(egui::Key::A, egui::Modifiers::COMMAND), press(egui::Key::Backspace, egui::Modifiers::NONE)];
    [vec![egui::Event::AccessKitActionRequest(focus)], clear.concat(), vec![egui::Event::Text(text.into())]].concat()
}

fn tell(
    mut output: Single<&mut EguiOutput, With<PrimaryEguiContext>>,
    window: Single<(Entity, &Window)>,
    _on_main_thread: NonSendMarker,
) {
    let tree = output.platform_output.accesskit_update.take().map(in_order_with_names);
    platform::tell_screen_reader(window.0, tree, output.pixels_per_point / window.1.scale_factor());
}

/// A field or a slider with no name of its own takes that of the label before it.
pub(crate) fn in_order_with_names(mut tree: TreeUpdate) -> TreeUpdate {
    let mut nodes: HashMap<NodeId, Node> = tree.nodes.drain(..).collect();
    let (mut waiting, mut last_label) = (Vec::from_iter(tree.tree.as_ref().map(|tree| tree.root)), String::new());
    while let Some(id) = waiting.pop() {
        let Some(mut node) = nodes.remove(&id) else { continue };
        waiting.extend(node.children().iter().rev());
        let is_field =
            matches!(node.role(), Role::Slider | Role::SpinButton | Role::TextInput | Role::MultilineTextInput);
        match (node.label().unwrap_or_default(), node.value().unwrap_or_default()) {
            (_, text) if node.role() == Role::Label && !text.is_empty() => last_label = text.into(),
            (name, _) if node.role() == Role::GenericContainer && !name.is_empty() => last_label = name.into(),
            ("", _) if is_field => {
                node.set_label(node.placeholder().filter(|hint| !hint.is_empty()).unwrap_or(&last_label).to_owned())
            }
            ("" | "–", _) if node.role() != Role::Unknown && node.supports_action(Action::Click) => {
                node.set_label(last_label.clone());
            }
            (chosen, _) if chosen.ends_with(" ▼") => {
                node.set_label(format!("{last_label}: {}", chosen.trim_end_matches(" ▼")))
            }
            ("×", _) => node.set_label("Close"),
            _ => {}
        }
        tree.nodes.push((id, node));
    }
    tree
}

/// Makes a button of something that paints itself, or gives a button a name in place of its sign.
pub(crate) fn named(response: Response, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, response.enabled(), name));
    response
}

/// The same for a field, which stays one.
pub(crate) fn name_field(field: &Response, name: &str) {
    field.ctx.accesskit_node_builder(field.id, |node| node.set_label(name));
}

/// Stands in for a label before the fields in `ui`, where their own label is added after them.
pub(crate) fn name_fields(ui: &Ui, name: &str) {
    ui.ctx().accesskit_node_builder(ui.unique_id(), |node| node.set_label(name));
}

/// For a button that only has the look of one that is switched on.
pub(super) fn not_a_switch(button: Response) -> Response {
    button.ctx.accesskit_node_builder(button.id, Node::clear_toggled);
    button
}

/// This label is read aloud when it appears or changes.
pub(crate) fn read_aloud(label: Response) {
    label.ctx.accesskit_node_builder(label.id, |node| node.set_live(Live::Polite));
}

/// Is read aloud at this place among the controls, and shows nothing.
pub(crate) fn say(ui: &Ui, text: &str) {
    let nowhere = egui::Rect::from_pos(ui.cursor().min);
    let label = ui.interact(nowhere, ui.id().with(text), egui::Sense::hover());
    label.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, text));
    read_aloud(label);
}
