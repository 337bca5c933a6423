//! The look of every panel: one typeface in two weights, a scale of sizes and of spaces, and a dark and a light theme.

use std::sync::Arc;

use bevy::prelude::{Added, Query};
use bevy_egui::{
    EguiContext, PrimaryEguiContext,
    egui::{self, Color32, CornerRadius, FontData, FontFamily, FontId, RichText, Stroke, TextStyle, Ui, vec2},
};

use crate::{
    platform::fonts,
    report::palette::{self, Colour},
};

/// Sizes of text, in points.
pub(crate) const SMALL: f32 = 12.0;
pub(crate) const BODY: f32 = 13.5;
pub(crate) const LEAD: f32 = 16.0;
pub(crate) const TITLE: f32 = 20.0;
pub(crate) const FIGURE: f32 = 32.0;

/// Spaces: within a control, between two, around a card's content, and between groups.
pub(crate) const TIGHT: f32 = 4.0;
pub(crate) const GAP: f32 = 8.0;
pub(crate) const PADDING: f32 = 12.0;
pub(crate) const WIDE: f32 = 16.0;
pub(crate) const CORNER: u8 = 6;

/// A click is timed by the frames that see it, and a slow machine can take a second between its press and its release.
const LONGEST_CLICK_S: f64 = 3.0;

const SEMI_BOLD: &str = "semi-bold";

/// For whatever is painted over the range, which looks the same in both themes. A panel uses [`tone`].
pub(crate) const fn paint(Colour(red, green, blue): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub(crate) const TEXT: Color32 = paint(palette::TEXT);
pub(crate) const MUTED: Color32 = paint(palette::MUTED);
pub(crate) const COMPUTED: Color32 = paint(palette::COMPUTED);
pub(crate) const BACKGROUND: Color32 = paint(palette::BACKGROUND);
pub(crate) const PROBLEM: Color32 = paint(palette::PROBLEM);
pub(crate) const GOOD: Color32 = paint(palette::GOOD);
pub(crate) const SELECTED: Color32 = paint(palette::SELECTED);

fn in_theme(colour: Colour, is_light: bool) -> Color32 {
    paint(if is_light { palette::on_light(colour) } else { colour })
}

/// A colour of the palette, as this panel's theme shows it.
pub(crate) fn tone(ui: &Ui, colour: Colour) -> Color32 {
    in_theme(colour, !ui.visuals().dark_mode)
}

pub(crate) fn strong_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(SEMI_BOLD.into()))
}

pub(crate) fn strong(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(strong_font(size))
}

/// The frame of whatever floats over the view.
pub(crate) fn card_frame(egui: &egui::Context, padding: f32) -> egui::Frame {
    let style = egui.global_style();
    egui::Frame::new().fill(style.visuals.panel_fill).corner_radius(CORNER + 2).inner_margin(padding)
}

/// Before the first pass, which could not lay out any text without them.
pub(crate) fn load_fonts(mut contexts: Query<&mut EguiContext, Added<PrimaryEguiContext>>) {
    for mut context in &mut contexts {
        let mut definitions = egui::FontDefinitions::empty();
        for (family, name, bytes) in [
            (FontFamily::Proportional, "regular", fonts::REGULAR),
            (FontFamily::Monospace, "regular", fonts::REGULAR),
            (FontFamily::Name(SEMI_BOLD.into()), SEMI_BOLD, fonts::SEMI_BOLD),
        ] {
            definitions.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
            definitions.families.insert(family, vec![name.into()]);
        }
        context.get_mut().set_fonts(definitions);
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Look {
    pub is_light: bool,
    /// For fingers, rows are taller and a tap may miss by more.
    pub for_touch: bool,
}

pub(crate) fn apply(context: &egui::Context, Look { is_light, for_touch }: Look) {
    let tone = |colour| in_theme(colour, is_light);
    context.set_theme(if is_light { egui::Theme::Light } else { egui::Theme::Dark });
    context.options_mut(|options| {
        options.zoom_with_keyboard = false;
        options.input_options.max_click_duration = LONGEST_CLICK_S;
    });
    context.global_style_mut(|style| {
        style.text_styles = [
            (TextStyle::Small, FontId::proportional(SMALL)),
            (TextStyle::Body, FontId::proportional(BODY)),
            (TextStyle::Button, FontId::proportional(BODY)),
            (TextStyle::Monospace, FontId::proportional(SMALL)),
            (TextStyle::Heading, strong_font(LEAD)),
        ]
        .into();
        style.spacing.item_spacing = vec2(6.0, TIGHT);
        style.spacing.button_padding = vec2(GAP, 2.0);
        style.spacing.window_margin = PADDING.into();
        style.spacing.interact_size.y = if for_touch { 28.0 } else { 22.0 };
        style.spacing.slider_width = 110.0;
        style.spacing.slider_rail_height = TIGHT;
        style.interaction.interact_radius = if for_touch { 12.0 } else { 5.0 };
        style.interaction.selectable_labels = false;

        let visuals = &mut style.visuals;
        // Each glyph is then drawn once, and not again for every fraction of a pixel that a moving label passes.
        visuals.text_options.subpixel_binning = false;
        // A blinking cursor would keep the frames coming while nothing else moves.
        visuals.text_cursor.blink = false;
        visuals.panel_fill = tone(palette::PANEL);
        visuals.window_fill = tone(palette::PANEL);
        visuals.window_stroke = Stroke::new(1.0, tone(palette::GRID));
        visuals.window_corner_radius = CornerRadius::same(CORNER + 2);
        visuals.menu_corner_radius = CornerRadius::same(CORNER);
        visuals.extreme_bg_color = tone(palette::BACKGROUND);
        visuals.weak_text_color = Some(tone(palette::MUTED));
        visuals.selection.bg_fill = tone(palette::SELECTED);
        visuals.selection.stroke = Stroke::new(1.0, tone(palette::TEXT));
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = egui::style::HandleShape::Circle;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = tone(palette::GRID);
        for (state, fill) in [
            (&mut widgets.noninteractive, palette::PANEL),
            (&mut widgets.inactive, palette::GRID),
            (&mut widgets.hovered, palette::HOVERED),
            (&mut widgets.active, palette::HOVERED),
            (&mut widgets.open, palette::GRID),
        ] {
            state.bg_fill = tone(fill);
            state.weak_bg_fill = tone(fill);
            state.fg_stroke.color = tone(palette::TEXT);
            state.corner_radius = CornerRadius::same(CORNER - 2);
        }
        widgets.hovered.bg_stroke = Stroke::new(1.0, tone(palette::HOVERED));
    });
}
