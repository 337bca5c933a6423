//! What the user sees: the text on screen, the shots and the gun in hand.

use bevy_egui::{
    EguiContext, PrimaryEguiContext,
    egui::{
        self,
        accesskit::{Action, Role},
    },
};

use super::{
    Driver,
    headless::{LiveShots, Panels, Word},
};
use crate::{
    app::{scene, state::Player},
    plugin::GunState,
    report::words::at_distance,
    sim::{Point, Shot},
    weapon::{Build, Stance},
};

impl Driver {
    /// Whether any text in sight contains this. A line break counts as a space.
    pub fn shows(&self, text: &str) -> bool {
        self.words().iter().any(|word| word.text.contains(text))
    }

    #[track_caller]
    pub fn assert_shows(&self, text: &str) {
        assert!(self.shows(text), "{text:?} is not shown{}", self.screen());
    }

    #[track_caller]
    pub fn assert_hides(&self, text: &str) {
        assert!(!self.shows(text), "{text:?} is shown{}", self.screen());
    }

    /// Every text on the screen, in the order in which they were drawn.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.words().iter().map(|word| word.text.as_str())
    }

    /// The rest of a label's row, from left to right.
    #[track_caller]
    pub fn beside(&self, label: &str) -> Vec<&str> {
        self.words_beside(label).into_iter().map(|word| word.text.as_str()).collect()
    }

    /// Every live shot since the start. Those of a replay are not among them.
    pub fn shots(&self) -> Vec<Shot> {
        self.app.world().resource::<LiveShots>().0.clone()
    }

    /// The time and the impacts of each of them.
    pub fn holes(&self) -> Vec<(f64, Vec<Option<Point>>)> {
        self.shots().iter().map(|shot| (shot.context.time_s, shot.impacts())).collect()
    }

    /// What the live gun would fire.
    pub fn in_hand(&self) -> Build {
        self.component_with::<GunState, Player>().gun.loadout().build.clone()
    }

    pub fn stance(&self) -> Stance {
        self.component_with::<GunState, Player>().gun.conditions().stance
    }

    /// The live gun's loadout, stance and distance: `AKM + Compensator, crouched, 25 m`.
    pub fn set_up(&self) -> String {
        let gun = &self.component_with::<GunState, Player>().gun;
        at_distance(&gun.loadout().build, gun.conditions(), gun.eye().distance_m)
    }

    pub(super) fn egui(&self) -> egui::Context {
        self.component_with::<EguiContext, PrimaryEguiContext>().clone().get_mut().clone()
    }

    /// Whether the control with this label has the keyboard.
    pub fn has_focus(&self, label: &str) -> bool {
        let (egui, at) = (self.egui(), self.place_of(label));
        let focused = egui.memory(|memory| memory.focused()).and_then(|id| egui.read_response(id));
        focused.is_some_and(|control| control.sense.senses_click() && control.rect.contains(egui::pos2(at.x, at.y)))
    }

    pub fn can_draw(&self, sign: char) -> bool {
        self.egui()
            .fonts_mut(|fonts| fonts.fonts.font(&egui::FontFamily::Proportional).characters().contains_key(&sign))
    }

    /// How many things can be clicked or dragged, other than in the row of screens.
    pub fn controls_beside_the_screens(&self) -> usize {
        self.egui().viewport(|viewport| {
            let layers = viewport.prev_pass.widgets.layers().filter(|(layer, _)| layer.id != egui::Id::new("screens"));
            // A floating card takes clicks too, so that they do not reach the view.
            let widgets =
                layers.flat_map(|(layer, widgets)| widgets.iter().filter(|widget| widget.id != layer.id.with("move")));
            widgets.filter(|widget| widget.sense.interactive()).count()
        })
    }

    /// What is read aloud, in order: whether it is a control, and its name or its text.
    pub fn for_screen_reader(&mut self) -> Vec<(bool, String)> {
        self.egui().enable_accesskit();
        self.run(0.02);
        let nodes = self.get::<Panels>().tree.iter().flat_map(|tree| &tree.nodes);
        let read = nodes.filter_map(|(_, node)| match node.role() {
            Role::Label => Some((false, node.value()?.into())),
            Role::Unknown => None,
            _ => node.supports_action(Action::Focus).then(|| (true, node.label().unwrap_or_default().into())),
        });
        read.collect()
    }

    /// From now on the scene's things are made and posed, as for a renderer.
    pub fn draw_the_scene(&mut self) {
        scene::drawing(&mut self.app);
        self.run(0.1);
    }

    pub fn draws_arms_or_people(&mut self) -> bool {
        scene::draws_arms_or_people(self.app.world_mut())
    }

    pub(super) fn words(&self) -> &[Word] {
        &self.app.world().resource::<Panels>().words
    }

    #[track_caller]
    pub(super) fn words_beside(&self, label: &str) -> Vec<&Word> {
        let row_of = |label: &Word| {
            let is_beside = |word: &&Word| {
                word.area.y_range().contains(label.area.center().y)
                    && word.area.left() >= label.area.right()
                    && label.panel.expand(1.0).contains_rect(word.panel)
            };
            let mut row: Vec<&Word> = self.words().iter().filter(is_beside).collect();
            row.sort_by(|a, b| a.area.left().total_cmp(&b.area.left()));
            row
        };
        let row = self.words().iter().filter(|word| word.text == label).map(row_of).find(|row| !row.is_empty());
        let Some(row) = row else { panic!("there is nothing beside {label:?}{}", self.screen()) };
        row
    }

    /// The end of a failure's message.
    pub(super) fn screen(&self) -> String {
        let texts: Vec<&str> = self.texts().collect();
        format!("; the screen has:\n{}", texts.join(" | "))
    }
}
