//! A user who does anything at all.

use bevy::prelude::{KeyCode, KeyCode::*, Vec2, Window};
use bevy_egui::egui;
use rand::{RngExt, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::Driver;

#[rustfmt::skip]
const KEYS: [KeyCode; 30] = [
    Escape, Escape, Escape, Enter, Enter, Delete, Backspace, PageUp, ArrowUp, ArrowDown, ArrowLeft, ArrowRight, KeyR, KeyB,
    KeyC, KeyZ, KeyW, KeyX, KeyO, KeyP, KeyV, KeyG, KeyH, KeyM, Digit1, Digit2, Digit5, BracketLeft, BracketRight, F1,
];
const TEXTS: [&str; 14] =
    ["", "0", "1", "-1", "2", "0.001", "0,5", "45", "90", "999", "100000", "1e308", "NaN", "<é日>\""];
/// Some are too small for any panel, and some only just large enough.
const SIZES: [[u16; 2]; 8] =
    [[1, 1], [1000, 60], [97, 97], [97, 700], [1000, 97], [241, 241], [390, 844], [3840, 2160]];
/// The controls above this leave the screen, so they are seldom used.
const TOP_ROW: f32 = 50.0;
/// The acts with lower numbers than this.
const GESTURES: u32 = 7;

impl Driver {
    /// Does one thing, mostly to a control that is in sight, and says what.
    pub fn act_at_random(&mut self, rng: &mut Xoshiro256PlusPlus) -> String {
        let place_in = |area: egui::Rect, rng: &mut Xoshiro256PlusPlus| {
            <[f32; 2]>::from(area.lerp_inside(egui::vec2(rng.random(), rng.random()))).into()
        };
        let (window, act) = (self.egui().viewport_rect(), rng.random_range(0..24));
        // Charts and pictures are few, and most gestures other than a click are for them.
        let weight = |control: &egui::Rect| if act < GESTURES { control.area() } else { 1.0 };
        let controls = self.controls(rng.random_ratio(1, 8));
        let control = controls.choose_weighted(rng, weight).copied().unwrap_or(window);
        let (at, elsewhere): (Vec2, Vec2) = (place_in(control, rng), place_in(window, rng));
        let label = self.label_in(control).to_owned();
        // A picture would go to the clipboard of whoever runs the tests. A place in a card may be on its button.
        let mut under_pointer = controls.iter().filter(|control| control.contains(egui::pos2(at.x, at.y)));
        if label.starts_with("Copy") || under_pointer.any(|control| self.label_in(*control).starts_with("Copy")) {
            return "nothing".into();
        }
        let (key, text) = (*KEYS.choose(rng).unwrap(), *TEXTS.choose(rng).unwrap());
        match act {
            0..=2 => self.double_click_at(at),
            3 => self.right_click_at(at),
            4 | 5 => self.drag(&[at, at.lerp(elsewhere, 0.1), at.midpoint(elsewhere)]),
            6 => self.scroll_at(at, rng.random_range(-400.0..200.0)),
            7 => self.fire_for(rng.random_range(0.0..1.5)),
            8 => self.run(1.0),
            9 | 10 => self.tap(key),
            11 => self.tap_with_control(*[KeyZ, KeyZ, KeyY, KeyS].choose(rng).unwrap()),
            12 => self.pass_through_size(SIZES.choose(rng).unwrap().map(f32::from).into()),
            _ => self.click_at(at),
        }
        if self.egui().text_edit_focused() {
            self.type_over(text);
        }
        format!("act {act} on {label:?} at {at}, {key:?}, {text:?}")
    }

    /// Gives the window this size for a moment.
    pub fn pass_through_size(&mut self, size: Vec2) {
        for size in [size, self.size] {
            let world = self.app.world_mut();
            world.query::<&mut Window>().single_mut(world).unwrap().resolution.set(size.x, size.y);
            self.run(0.2);
        }
    }

    fn label_in(&self, control: egui::Rect) -> &str {
        self.words().iter().rfind(|word| control.contains(word.area.center())).map_or("", |word| &word.text)
    }

    /// Those of the top dialog, if one is open.
    fn controls(&self, with_top_row: bool) -> Vec<egui::Rect> {
        let egui = self.egui();
        let dialog = egui.memory(|memory| memory.top_modal_layer());
        let counts = |layer: &egui::LayerId| dialog.is_none_or(|dialog| layer.order >= dialog.order);
        let mut areas: Vec<egui::Rect> = egui.viewport(|viewport| {
            let widgets = viewport.prev_pass.widgets.layers().filter(|(layer, _)| counts(layer)).flat_map(|it| it.1);
            widgets.filter(|widget| widget.sense.interactive()).map(|widget| widget.interact_rect).collect()
        });
        areas.retain(|area| area.is_positive() && area.is_finite() && (with_top_row || area.bottom() > TOP_ROW));
        // The layers come in any order, and a seed is to give the same run each time.
        areas.sort_by_key(|area| [area.min.x, area.min.y, area.max.x, area.max.y].map(f32::to_bits));
        areas
    }
}
