//! The choice of a weapon: their outlines, grouped by game and class, with a search.

use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Rect, Sense, Ui, vec2};

use super::{
    side_view,
    theme::{self, GAP, PADDING, TIGHT, tone},
};
use crate::{
    app::{
        library::{is_users_version, marked},
        state::Settings,
        widgets,
    },
    game::Game,
    model::Shape,
    report::palette,
    store::text::printable,
    weapon::{
        Build, Catalogue, Class, Named, WeaponFile,
        catalogue::{Entry, Origin},
    },
};

const LEAST_TILE_WIDTH: f32 = 150.0;
const TILE_HEIGHT: f32 = 96.0;
const WIDEST: f32 = 840.0;
/// What the dialog's frame, search and classes take of the window's height.
const SURROUND_HEIGHT: f32 = 130.0;
const BUTTON_OUTLINE: egui::Vec2 = vec2(62.0, 22.0);
/// A longer name wraps, so that the bar stays inside the window.
const WIDEST_NAME: f32 = 130.0;

/// The name under which egui's memory holds the answer of [`take_sought`].
const SOUGHT: &str = "weapon to trace";

/// And that of the game that [`put_first`] was given.
const FIRST_GAME: &str = "first game";

/// What the open picker has been narrowed to.
#[derive(Clone, Default)]
struct Search {
    words: String,
    class: Option<Class>,
}

/// Fits a build's outline into this area, with the muzzle to the right.
pub(crate) fn paint_outline(painter: &Painter, area: Rect, build: &Build, colour: Color32) {
    let file = &build.weapon.file;
    let key = (build.id(), &file.name, file.class().id());
    side_view::paint_outline(painter, area, key, colour, || Shape::of(&build.clone().into()));
}

/// Every picker then begins with this game's weapons.
pub(super) fn put_first(egui: &egui::Context, game: Option<&'static Game>) {
    egui.data_mut(|data| data.insert_temp(FIRST_GAME.into(), game.map_or("", |game| game.name)));
}

pub(super) fn close(egui: &egui::Context) {
    egui.data_mut(|data| data.remove_by_type::<Search>());
}

/// What the user has searched for in vain, if they have just asked to trace it.
pub(super) fn take_sought(egui: &egui::Context) -> Option<String> {
    egui.data_mut(|data| data.remove_temp(SOUGHT.into()))
}

/// Shows the weapon in hand, and opens the picker. With `settings`, that names the keys which pick each class.
pub(crate) fn button(
    ui: &mut Ui,
    build: &Build,
    catalogue: &Catalogue,
    settings: Option<&Settings>,
) -> Option<Named<WeaponFile>> {
    let (name, font) =
        (printable(&marked(build, catalogue).weapon.file.name).into_owned(), theme::strong_font(theme::BODY));
    let name = ui.painter().layout(name, font, tone(ui, palette::TEXT), WIDEST_NAME);
    let height = ui.spacing().interact_size.y.max(name.size().y + TIGHT);
    let (area, response) =
        ui.allocate_exact_size(vec2(BUTTON_OUTLINE.x + name.size().x + 3.0 * GAP, height), Sense::click());
    let look = ui.style().interact(&response);
    ui.painter().rect_filled(area, look.corner_radius, look.weak_bg_fill);
    let picture = Align2::LEFT_CENTER
        .anchor_size(area.left_center() + vec2(GAP, 0.0), BUTTON_OUTLINE.min(area.size() - vec2(0.0, TIGHT)));
    paint_outline(ui.painter(), picture, build, look.text_color());
    ui.painter().galley(picture.right_center() + vec2(GAP, -name.size().y / 2.0), name, look.text_color());

    let id = response.id;
    let opened = widgets::named(response, &format!("Weapon: {}", build.weapon.file.name))
        .on_hover_text("Choose a weapon")
        .clicked()
        .then(Search::default);
    let mut search: Search = opened.or_else(|| ui.data(|data| data.get_temp(id)))?;
    let modal = egui::Modal::new(id.with("picker")).frame(theme::card_frame(ui.ctx(), PADDING));
    let modal = modal.show(ui.ctx(), |ui| dialog(ui, &mut search, &build.weapon, catalogue, settings));
    let stays_open = !modal.should_close() && modal.inner.is_none();
    ui.data_mut(|data| match stays_open {
        true => _ = data.insert_temp(id, search),
        false => data.remove::<Search>(id),
    });
    modal.inner
}

/// The user's own come first, then the project's, then each game's.
fn group(entry: &Entry<WeaponFile>) -> (u8, &str) {
    match (&entry.named.file.game, &entry.origin) {
        (Some(game), _) if !is_users_version(&entry.named) => (2, game),
        (None, Origin::BuiltIn) => (1, "recoil-range"),
        _ => (0, "Your weapons"),
    }
}

fn found<'a>(catalogue: &'a Catalogue, search: &Search, first_game: Option<&str>) -> Vec<&'a Entry<WeaponFile>> {
    let words = search.words.to_lowercase();
    let is_wanted = |entry: &&Entry<WeaponFile>| {
        let (file, class) = (&entry.named.file, entry.named.file.class());
        let text = format!("{} {} {} {} {}", file.name, entry.named.id, class.id(), class.label(), group(entry).1)
            .to_lowercase();
        search.class.is_none_or(|wanted| wanted == class) && words.split_whitespace().all(|word| text.contains(word))
    };
    let mut found: Vec<_> = catalogue.weapons.values().filter(is_wanted).collect();
    found.sort_by_key(|entry| (Some(group(entry).1) != first_game, group(entry), entry.named.file.class() as u8));
    found
}

fn dialog(
    ui: &mut Ui,
    search: &mut Search,
    current: &Named<WeaponFile>,
    catalogue: &Catalogue,
    settings: Option<&Settings>,
) -> Option<Named<WeaponFile>> {
    let window = ui.ctx().viewport_rect().size();
    ui.set_width(WIDEST.min(window.x - 4.0 * PADDING));
    let (field, _) = egui::Sides::new().shrink_left().show(
        ui,
        |ui| widgets::search_field(ui, &mut search.words, "Search by name, class or game"),
        |ui| ui.button("Close").clicked().then(|| ui.close()),
    );
    ui.horizontal_wrapped(|ui| {
        ui.selectable_value(&mut search.class, None, "All");
        for class in Class::ALL {
            let key = settings.and_then(|settings| settings.class_key_label(class));
            let button = egui::Button::selectable(search.class == Some(class), class.label());
            if ui.add(button.shortcut_text(key.unwrap_or_default())).clicked() {
                search.class = Some(class);
            }
        }
    });
    let found = found(catalogue, search, ui.data(|data| data.get_temp::<&'static str>(FIRST_GAME.into())));
    let is_named = |entry: &&&Entry<WeaponFile>| entry.named.file.name.eq_ignore_ascii_case(search.words.trim());
    let mut picked = found.iter().find(is_named).or(found.first()).filter(|_| field.is_entered).copied();

    let height = (window.y - SURROUND_HEIGHT).min(720.0);
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(ui, |ui| {
        let columns = (ui.available_width() / (LEAST_TILE_WIDTH + GAP)).max(1.0).floor();
        let size = vec2((ui.available_width() + GAP) / columns - GAP, TILE_HEIGHT);
        ui.spacing_mut().item_spacing = egui::Vec2::splat(GAP);
        for of_game in found.chunk_by(|a, b| group(a) == group(b)) {
            widgets::section(ui, &printable(group(of_game[0]).1));
            for row in of_game.chunks(columns as usize) {
                ui.horizontal(|ui| {
                    for &entry in row {
                        if tile(ui, entry, size, entry.named.id == current.id) {
                            picked = Some(entry);
                        }
                    }
                });
            }
        }
        if found.is_empty() {
            ui.weak("Nothing matches. Any gun from any game can be traced from the holes that it leaves in a wall.");
            if widgets::main_button(ui, "Make it from a screenshot") {
                ui.data_mut(|data| data.insert_temp(SOUGHT.into(), search.words.trim().to_owned()));
                ui.close();
            }
        }
    });
    picked.map(|entry| entry.named.clone())
}

/// Tells whether it was clicked. One that is out of sight costs next to nothing, so the list can be long.
fn tile(ui: &mut Ui, entry: &Entry<WeaponFile>, size: egui::Vec2, is_current: bool) -> bool {
    let (area, response) = ui.allocate_exact_size(size, Sense::click());
    if !ui.is_rect_visible(area) {
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        return false;
    }
    let (file, painter, inside) = (&entry.named.file, ui.painter_at(area), area.shrink(GAP));
    let look = ui.style().interact_selectable(&response, is_current);
    painter.rect_filled(area, theme::CORNER, look.weak_bg_fill);
    let detail = format!("{} · {} rpm", file.class().label(), file.rpm.0.round());
    let detail_colour = tone(ui, if is_current { palette::TEXT } else { palette::MUTED });
    let detail = painter.text(
        inside.left_bottom(),
        Align2::LEFT_BOTTOM,
        detail,
        FontId::proportional(theme::SMALL),
        detail_colour,
    );
    let name = printable(&file.name).into_owned();
    let name = painter.layout(name, theme::strong_font(theme::BODY), look.text_color(), inside.width());
    let name_y = (detail.top() - name.size().y).max(inside.top());
    let picture = inside.with_max_y((name_y - TIGHT).max(inside.top()));
    paint_outline(&painter, picture, &Build::new(entry.named.clone()), tone(ui, palette::BEFORE));
    painter.galley(egui::pos2(inside.left(), name_y), name, look.text_color());
    let about = format!("{}\n{} ({})", source(file), entry.named.id, entry.origin);
    widgets::named(response, &file.name).on_hover_text(about).clicked()
}

/// Where the weapon's numbers come from.
pub(crate) fn source(file: &WeaponFile) -> &str {
    file.source.as_deref().unwrap_or("No source is stated.")
}
