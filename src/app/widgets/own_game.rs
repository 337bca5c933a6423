//! "I play…", which Train offers once and Settings keeps.

use bevy_egui::egui::Ui;

use crate::{
    app::state::{Form, Settings, SetupChange},
    game::GAMES,
    weapon::Catalogue,
};

/// A choice also asks for that game's first weapon, where it has one.
pub(crate) fn menu(ui: &mut Ui, settings: &mut Form<Settings>, catalogue: &Catalogue) -> Option<SetupChange> {
    let title = settings.game().map_or("I play…".into(), |game| format!("I play {}", game.name));
    let chosen = ui.menu_button(title, |ui| {
        let mut games = GAMES.iter().map(Some).chain([None]);
        games.find(|game| ui.button(game.map_or("Something else", |game| game.name)).clicked())
    });
    let game = chosen.inner??;
    settings.edit(|settings| settings.play(game));
    Some(SetupChange::Weapon(catalogue.weapons.get(game?.first_weapon?)?.named.clone()))
}
