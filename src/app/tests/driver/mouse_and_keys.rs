//! What the user does: clicks on a label, drags, types and holds keys.

use std::path::Path;

use bevy::{
    input::{mouse::MouseMotion, touch::TouchPhase},
    prelude::*,
    window::WindowEvent,
};
use bevy_egui::egui;

use super::{
    Driver, LONGEST_FRAME_S, PHONE, WINDOW, finger,
    headless::{Copied, Panels},
    key, mouse,
};
use crate::app::{library::Library, widgets::slot_label};

/// The mouse.
impl Driver {
    /// Clicks the widget with exactly this text. Of several, it is the one on top.
    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.click_at(self.place_of(label));
    }

    /// For a text that the view has too, such as a digit. The panels are painted first.
    #[track_caller]
    pub fn click_in_panel(&mut self, label: &str) {
        let at = self.words().iter().find(|word| word.text == label).expect("it is on screen").area.center();
        self.click_at(Vec2::new(at.x, at.y));
    }

    #[track_caller]
    pub fn place_of(&self, label: &str) -> Vec2 {
        let Some(word) = self.words().iter().rfind(|word| word.text == label) else {
            panic!("there is no {label:?} to click{}", self.screen())
        };
        Vec2::new(word.area.center().x, word.area.center().y)
    }

    /// Of the texts that are exactly this and lie to the right of `from_x`.
    #[track_caller]
    pub fn leftmost_place_of(&self, label: &str, from_x: f32) -> Vec2 {
        let places = self.words().iter().filter(|word| word.text == label).map(|word| word.area.center());
        let Some(at) = places.filter(|at| at.x > from_x).min_by(|a, b| a.x.total_cmp(&b.x)) else {
            panic!("there is no {label:?}{}", self.screen())
        };
        Vec2::new(at.x, at.y)
    }

    /// Replaces the text in the field beside a label.
    #[track_caller]
    pub fn set_text(&mut self, label: &str, text: &str) {
        self.click_beside(label);
        self.type_over(text);
    }

    /// Types a number into the field beside a label.
    #[track_caller]
    pub fn set_number(&mut self, label: &str, number: f64) {
        self.click_beside(label);
        self.type_text(&number.to_string());
        self.tap(KeyCode::Enter);
    }

    /// Chooses from the list beside a label, as soon as the list has the choice.
    #[track_caller]
    pub fn pick(&mut self, label: &str, choice: &str) {
        self.click_beside(label);
        // In small letters, so that the search field is not taken for the choice.
        self.type_text(&choice.to_lowercase());
        self.wait_until(|driver| driver.words().iter().any(|word| word.text == choice));
        self.click(choice);
    }

    /// Takes a weapon from the picker in the range's bar, as soon as the picker has it.
    #[track_caller]
    pub fn pick_weapon(&mut self, name: &str) {
        self.click_in_bar(&self.in_hand().weapon.file.name);
        self.type_text(&name.to_lowercase());
        self.wait_until(|driver| driver.words().iter().any(|word| word.text == name));
        self.click(name);
    }

    /// Fits an attachment from the range's bar, or takes it off.
    #[track_caller]
    pub fn toggle_attachment(&mut self, name: &str) {
        let slot_of = |driver: &Self| {
            let mut parts = driver.app.world().resource::<Library>().catalogue.attachments.values();
            parts.find(|part| part.named.file.name == name).map(|part| part.named.file.slot_key())
        };
        self.wait_until(|driver| slot_of(driver).is_some());
        self.click("Attachments");
        let (slot, in_hand) = (slot_of(self).unwrap(), self.in_hand());
        self.click(&in_hand.in_slot(&slot).map_or(slot_label(&slot), |fitted| fitted.file.name.clone()));
        // The cards are painted before the markers, one of which may have the same name.
        self.click_in_panel(name);
        self.tap(KeyCode::Escape);
    }

    /// Clicks a control in the range's drawer, which is opened for it and then left open.
    #[track_caller]
    pub fn click_in_drawer(&mut self, label: &str) {
        self.open_drawer();
        self.click(label);
    }

    pub fn open_drawer(&mut self) {
        if !self.shows("Add to Compare") {
            self.click("More");
        }
    }

    #[track_caller]
    fn click_in_bar(&mut self, label: &str) {
        let lowest = self.words().iter().filter(|word| word.text == label).map(|word| word.area.center());
        let at = lowest.max_by(|a, b| a.y.total_cmp(&b.y)).expect("it is on screen");
        self.click_at(Vec2::new(at.x, at.y));
    }

    /// Clicks on the view.
    pub fn take_mouse(&mut self) {
        self.click_at(self.size / 2.0);
    }

    /// Runs while the mouse moves steadily down by this many counts in all.
    pub fn pull_mouse(&mut self, counts: f64, seconds: f64) {
        let frames = (seconds / LONGEST_FRAME_S).ceil();
        for _ in 0..frames as usize {
            if counts != 0.0 {
                self.send_to_window(MouseMotion { delta: Vec2::new(0.0, (counts / frames) as f32) });
            }
            self.frame(seconds / frames, []);
        }
        self.settle();
    }

    /// Presses at the first of these places, passes the others, and lets go at the last.
    pub fn drag(&mut self, path: &[Vec2]) {
        let button = |at: Vec2, pressed| egui::Event::PointerButton {
            pos: egui::pos2(at.x, at.y),
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: default(),
        };
        for (index, at) in path.iter().enumerate() {
            self.send_to_panels(egui::Event::PointerMoved(egui::pos2(at.x, at.y)));
            if index == 0 {
                self.frame(0.0, []).send_to_panels(button(*at, true));
            }
            self.frame(0.0, []);
        }
        self.send_to_panels(button(path[path.len() - 1], false));
        self.frame(0.0, []).send_to_panels(egui::Event::PointerGone);
        self.settle();
    }

    pub fn drop_file(&mut self, path: &Path) {
        self.send_to_window(FileDragAndDrop::DroppedFile { window: WINDOW, path_buf: path.into() });
        self.frame(0.0, []);
        self.settle();
    }

    #[track_caller]
    fn click_beside(&mut self, label: &str) {
        let at = self.words_beside(label)[0].area.center();
        self.click_at(Vec2::new(at.x, at.y));
    }

    pub fn point_at(&mut self, position: Vec2) {
        self.send_to_window(CursorMoved { window: WINDOW, position, delta: None });
        self.send_to_panels(egui::Event::PointerMoved(egui::pos2(position.x, position.y)));
        self.frame(0.0, []);
    }

    pub fn click_at(&mut self, position: Vec2) {
        self.clicks_at(position, &[egui::PointerButton::Primary]);
    }

    pub fn double_click_at(&mut self, position: Vec2) {
        // Sooner after another click, egui would count a triple one.
        self.frames(1.0, &[1.0 / 40.0]);
        self.clicks_at(position, &[egui::PointerButton::Primary; 2]);
    }

    /// Only the panels hear of it.
    pub fn right_click_at(&mut self, position: Vec2) {
        self.clicks_at(position, &[egui::PointerButton::Secondary]);
    }

    fn clicks_at(&mut self, position: Vec2, buttons: &[egui::PointerButton]) {
        let (pos, modifiers) = (egui::pos2(position.x, position.y), self.modifiers);
        self.point_at(position);
        for &button in buttons {
            for pressed in [true, false] {
                let phase = if pressed { TouchPhase::Started } else { TouchPhase::Ended };
                if button == egui::PointerButton::Primary {
                    self.send_to_window(if self.size == PHONE { finger(0, phase, position) } else { mouse(pressed) });
                }
                self.send_to_panels(egui::Event::PointerButton { pos, button, pressed, modifiers });
                self.frame(0.0, []);
            }
            self.frame(0.0, []);
        }
        // A pointer that stayed would bring up tooltips.
        self.send_to_panels(egui::Event::PointerGone);
        self.settle();
    }

    pub(super) fn scroll_at(&mut self, position: Vec2, points: f32) {
        self.point_at(position);
        let (unit, delta, phase) = (egui::MouseWheelUnit::Point, egui::vec2(0.0, points), egui::TouchPhase::Move);
        self.send_to_panels(egui::Event::MouseWheel { unit, delta, phase, modifiers: self.modifiers });
        self.settle();
    }

    fn send_to_window(&mut self, event: impl Into<WindowEvent>) {
        self.app.world_mut().write_message::<WindowEvent>(event.into());
    }

    fn send_to_panels(&mut self, event: egui::Event) {
        self.app.world_mut().resource_mut::<Panels>().events.push(event);
    }
}

/// The keyboard.
impl Driver {
    pub fn hold(&mut self, key: KeyCode) {
        self.key(key, true);
    }

    pub fn release(&mut self, key: KeyCode) {
        self.key(key, false);
    }

    pub fn tap(&mut self, key: KeyCode) {
        self.hold(key);
        self.release(key);
    }

    /// Holds `Space` this long.
    pub fn fire_for(&mut self, seconds: f64) {
        self.hold(KeyCode::Space);
        self.run(seconds);
        self.release(KeyCode::Space);
    }

    /// Types into the field that has the keyboard.
    pub fn type_text(&mut self, text: &str) {
        self.send_to_panels(egui::Event::Text(text.into()));
        self.settle();
    }

    /// Replaces all that the field holds, and presses `Enter`.
    pub(super) fn type_over(&mut self, text: &str) {
        self.tap_with_control(KeyCode::KeyA);
        self.type_text(text);
        self.tap(KeyCode::Enter);
    }

    pub fn tap_with_control(&mut self, key: KeyCode) {
        self.hold(KeyCode::ControlLeft);
        self.tap(key);
        self.release(KeyCode::ControlLeft);
    }

    /// As with Ctrl+V.
    pub fn paste(&mut self, text: &str) {
        self.send_to_panels(egui::Event::Paste(text.into()));
        self.settle();
    }

    /// What was last copied.
    pub fn clipboard(&self) -> String {
        self.app.world().resource::<Copied>().0.lock().unwrap().clone().unwrap_or_default()
    }

    pub fn break_clipboard(&mut self) {
        *self.get::<Copied>().0.lock().unwrap() = None;
    }

    fn key(&mut self, key_code: KeyCode, pressed: bool) {
        self.send_to_window(key(key_code, pressed));
        if key_code == KeyCode::ControlLeft {
            self.modifiers = egui::Modifiers { ctrl: pressed, command: pressed, ..default() };
            self.send_to_panels(egui::Event::ModifiersChanged(self.modifiers));
        } else if let Some(key) = egui::Key::from_name(format!("{key_code:?}").trim_start_matches("Key")) {
            let modifiers = self.modifiers;
            self.send_to_panels(egui::Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
        }
        self.settle();
    }
}
