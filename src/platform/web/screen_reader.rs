//! A canvas tells a screen reader nothing, so the panels are mirrored as real elements over it.

use std::cell::RefCell;

use bevy::{
    a11y::ActionRequest,
    prelude::{Entity, MessageWriter},
};
use bevy_egui::egui::accesskit::{self, Action, ActionData, Node, NodeId, Role, Toggled, TreeId, TreeUpdate};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::platform::stir;

#[wasm_bindgen(raw_module = "platform/screen_reader.js")]
extern "C" {
    #[wasm_bindgen(js_name = isMirrorAskedFor)]
    fn is_asked_for() -> bool;
    #[wasm_bindgen(js_name = watchMirror)]
    fn watch_mirror(on_action: JsValue);
    #[wasm_bindgen(js_name = showMirror)]
    fn show_mirror(nodes: &str);
}

thread_local! {
    static REQUESTS: RefCell<Vec<accesskit::ActionRequest>> = const { RefCell::new(Vec::new()) };
    /// What the mirror shows, with its zoom.
    static SHOWN: RefCell<Option<(TreeUpdate, f32)>> = const { RefCell::new(None) };
}

pub(super) fn watch() {
    let on_action = |id: String, kind: String, value: String| {
        let (action, data) = match kind.as_str() {
            "click" => (Action::Click, None),
            "text" => (Action::SetValue, Some(ActionData::Value(value.into()))),
            "number" => (Action::SetValue, value.parse().ok().map(ActionData::NumericValue)),
            _ => (Action::Focus, None),
        };
        let target_node = NodeId(id.parse().unwrap_or_default());
        REQUESTS.with_borrow_mut(|all| {
            all.push(accesskit::ActionRequest { action, target_tree: TreeId::ROOT, target_node, data })
        });
        stir();
    };
    watch_mirror(Closure::<dyn Fn(String, String, String)>::new(on_action).into_js_value());
}

pub(super) fn deliver(mut requests: MessageWriter<ActionRequest>) {
    requests.write_batch(REQUESTS.take().into_iter().map(ActionRequest));
}

/// A page cannot know of a screen reader. So lessons are always mirrored, and the rest once a button asks for it.
pub(crate) fn is_mirrored(is_lesson: bool) -> bool {
    is_lesson || is_asked_for()
}

/// Call it in each frame. `zoom` is the window's logical pixels in a point of the tree.
pub(crate) fn tell_screen_reader(_window: Entity, tree: Option<TreeUpdate>, zoom: f32) {
    let wanted = tree.map(|tree| (tree, zoom));
    if SHOWN.with_borrow(|shown| *shown != wanted) {
        let nodes = wanted.iter().flat_map(|(tree, _)| {
            tree.nodes.iter().filter_map(|(id, node)| describe(*id, node, tree.focus == *id, zoom.into()))
        });
        show_mirror(&Value::Array(nodes.collect()).to_string());
        SHOWN.set(wanted);
    }
}

/// `None` for what is neither a text nor a control.
fn describe(id: NodeId, node: &Node, has_focus: bool, zoom: f64) -> Option<Value> {
    let kind = match node.role() {
        Role::Label if !node.value()?.trim().is_empty() => "label",
        Role::Button | Role::RadioButton | Role::ComboBox | Role::ColorWell => "button",
        Role::CheckBox => "checkbox",
        Role::Slider => "range",
        Role::SpinButton => "number",
        Role::TextInput | Role::MultilineTextInput => "text",
        _ => return None,
    };
    let area = node.bounds()?;
    Some(json!({
        // JavaScript's numbers have too few digits for it.
        "id": id.0.to_string(),
        "kind": kind,
        "name": node.label(),
        "value": node.numeric_value().map_or(json!(node.value()), |number| json!(number)),
        "min": node.min_numeric_value(),
        "max": node.max_numeric_value(),
        "isOn": node.toggled().map(|toggled| toggled == Toggled::True),
        "isDisabled": node.is_disabled(),
        "isLive": node.live().is_some(),
        "hasFocus": has_focus,
        "area": ([area.x0, area.y0, area.width(), area.height()].map(|points| points * zoom)),
    }))
}
