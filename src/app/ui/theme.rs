//! The dark theme, from the palette that the range and exported pictures use too.

use bevy_egui::egui::{self, Color32, FontFamily, FontId, Stroke, TextStyle};

use crate::report::palette::{self, Colour};

pub(super) const fn paint(Colour(red, green, blue): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub(super) const TEXT: Color32 = paint(palette::TEXT);
pub(super) const MUTED: Color32 = paint(palette::MUTED);
pub(super) const COMPUTED: Color32 = paint(palette::COMPUTED);
pub(super) const BACKGROUND: Color32 = paint(palette::BACKGROUND);
pub(super) const PROBLEM: Color32 = paint(palette::RED);
pub(super) const GOOD: Color32 = paint(palette::GREEN);
pub(super) const SELECTED: Color32 = Color32::from_rgb(0x25, 0x5a, 0x7c);

/// For fingers, rows are taller and a tap may miss by more.
pub(super) fn apply(context: &egui::Context, for_touch: bool) {
    // The monospace font has the arrows and symbols that the proportional one lacks.
    let mut fonts = egui::FontDefinitions::default();
    fonts.families.entry(FontFamily::Proportional).or_default().push("Hack".into());
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        for (kind, size) in
            [(TextStyle::Body, 13.5), (TextStyle::Button, 13.5), (TextStyle::Small, 11.5), (TextStyle::Heading, 17.0)]
        {
            style.text_styles.insert(kind, FontId::proportional(size));
        }
        style.spacing.item_spacing = egui::vec2(6.0, 4.0);
        style.spacing.button_padding = egui::vec2(6.0, 2.0);
        style.spacing.interact_size.y = if for_touch { 26.0 } else { 20.0 };
        style.interaction.interact_radius = if for_touch { 12.0 } else { 5.0 };
        style.spacing.slider_width = 118.0;
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        visuals.panel_fill = paint(palette::PANEL);
        visuals.window_fill = paint(palette::PANEL);
        visuals.extreme_bg_color = BACKGROUND;
        visuals.weak_text_color = Some(MUTED);
        visuals.selection.bg_fill = SELECTED;
        visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
        visuals.slider_trailing_fill = true;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = paint(palette::GRID);
        widgets.noninteractive.fg_stroke.color = TEXT;
        widgets.inactive.fg_stroke.color = TEXT;
        for (state, fill) in
            [(&mut widgets.inactive, paint(palette::GRID)), (&mut widgets.hovered, Color32::from_rgb(0x41, 0x4c, 0x5c))]
        {
            state.bg_fill = fill;
            state.weak_bg_fill = fill;
        }
    });
}
