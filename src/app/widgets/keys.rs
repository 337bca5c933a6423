//! Gives each key to the panels with the modifiers that were down when it was pressed.
//!
//! `bevy_egui` reads all of a frame's modifier keys first, and only then its other keys. At a low frame rate, Ctrl is up
//! again by then and Ctrl+Z arrives as a plain Z. So its two systems are run here in turn, for one key at a time.

use bevy::{ecs::message::MessageCursor, input::keyboard::KeyboardInput, prelude::*};
use bevy_egui::{
    EguiGlobalSettings, EguiInputSet, EguiPreUpdateSet,
    input::{write_keyboard_input_messages_system, write_modifiers_keys_state_system},
};

pub(crate) fn plugin(app: &mut App) {
    let systems = &mut app.world_mut().resource_mut::<EguiGlobalSettings>().into_inner().input_system_settings;
    systems.run_write_modifiers_keys_state_system = false;
    systems.run_write_keyboard_input_messages_system = false;
    // After the clicks, as a click may choose the field that the keys go to.
    let in_place = pass_on_keys.after(EguiInputSet::FocusContext).before(EguiInputSet::ReadBevyMessages);
    app.add_systems(PreUpdate, in_place.in_set(EguiPreUpdateSet::ProcessInput));
}

fn pass_on_keys(
    world: &mut World,
    mut cursor: Local<MessageCursor<KeyboardInput>>,
    mut own_queue: Local<Messages<KeyboardInput>>,
) -> Result {
    let keys: Vec<KeyboardInput> = cursor.read(world.resource::<Messages<KeyboardInput>>()).cloned().collect();
    // The two systems only ever see this queue, which stands in for the real one while they run.
    std::mem::swap(world.resource_mut::<Messages<KeyboardInput>>().into_inner(), &mut own_queue);
    for key in keys {
        world.write_message(key);
        world.run_system_cached(write_modifiers_keys_state_system)?;
        world.run_system_cached(write_keyboard_input_messages_system)?;
    }
    // Even with no keys, it lets go of the modifiers when the window loses the keyboard.
    world.run_system_cached(write_modifiers_keys_state_system)?;
    std::mem::swap(world.resource_mut::<Messages<KeyboardInput>>().into_inner(), &mut own_queue);
    own_queue.clear();
    Ok(())
}

#[cfg(test)]
mod tests {
    use bevy::input::{
        ButtonState::{Pressed, Released},
        keyboard::{Key, KeyboardFocusLost},
    };
    use bevy_egui::{
        EguiClipboard, EguiContext, egui,
        input::{EguiInputEvent, ModifierKeysState, WindowToEguiContextMap},
    };

    use super::*;

    #[test]
    fn a_shortcut_that_begins_and_ends_within_a_frame_keeps_its_modifier() {
        let (mut app, window) = (App::new(), Entity::PLACEHOLDER);
        app.add_message::<KeyboardInput>().add_message::<KeyboardFocusLost>().add_message::<EguiInputEvent>();
        app.init_resource::<EguiGlobalSettings>().init_resource::<ModifierKeysState>().init_resource::<EguiClipboard>();
        let mut contexts = WindowToEguiContextMap::default();
        contexts
            .window_to_contexts
            .entry(window)
            .or_default()
            .insert(app.world_mut().spawn(EguiContext::default()).id());
        app.insert_resource(contexts).add_plugins(plugin);

        let (ctrl, z) = ((KeyCode::ControlLeft, Key::Control), (KeyCode::KeyZ, Key::Character("z".into())));
        for _frame in 0..3 {
            for (key, state) in [(&ctrl, Pressed), (&z, Pressed), (&z, Released), (&ctrl, Released), (&z, Pressed)] {
                let (key_code, logical_key) = key.clone();
                app.world_mut().write_message(KeyboardInput {
                    key_code,
                    logical_key,
                    state,
                    text: None,
                    repeat: false,
                    window,
                });
            }
            app.update();
            let mut events = app.world_mut().resource_mut::<Messages<EguiInputEvent>>();
            let heard = events.drain().filter_map(|input| match input.event {
                egui::Event::Key { key: egui::Key::Z, pressed: true, modifiers, .. } if modifiers.ctrl => {
                    Some("Ctrl+Z".into())
                }
                egui::Event::Text(text) => Some(text),
                _ => None,
            });
            assert_eq!(heard.collect::<Vec<String>>(), ["Ctrl+Z", "z"]);
        }
    }
}
