//! An import's questions with a button for each answer, and the values that the user supplies.

use bevy_egui::egui::{self, Ui};

use crate::{
    app::widgets::{self, Choice, theme::tone},
    import::{
        choices::Choices,
        fields::{Field, Fields},
        preview::{Outcome, Preview},
        question::Answer,
    },
    report::{palette, words::capitalised},
    store::text::printable,
};

pub(super) fn questions(ui: &mut Ui, preview: &Preview, choices: &mut Choices) {
    let lead = if matches!(preview.outcome, Outcome::Unsettled) { "Not ready" } else { "Left out until you say" };
    for (question, more) in &preview.questions {
        let others = if *more > 0 { format!(" (and {more} more)") } else { String::new() };
        ui.colored_label(tone(ui, palette::PROBLEM), format!("{lead}: {}{others}", printable(&question.in_words())));
        ui.horizontal_wrapped(|ui| {
            for answer in &question.answers {
                match (answer, answer.label()) {
                    (_, Some(label)) if ui.button(printable(&label)).clicked() => answer.give(choices),
                    (Answer::AnyValue(field), _) => {
                        ui.weak(format!("Type the {}", field.meaning));
                        value(ui, "asked", field, choices);
                    }
                    _ => {}
                }
            }
            if question.answers.is_empty()
                || question.answers.iter().any(|answer| matches!(answer, Answer::AnyColumn(_)))
            {
                widgets::note(ui, "Each column's meaning can be chosen below.");
            }
        });
    }
}

/// Each value that stands in for what the sheet lacks, and a way to add one.
pub(super) fn supplied(ui: &mut Ui, fields: Fields, choices: &mut Choices) {
    let id = ui.id().with("field to supply");
    let wanted: Option<&str> = ui.data(|data| data.get_temp(id));
    for field in fields {
        if wanted == Some(field.id) || choices.values.iter().any(|(id, _)| id == field.id) {
            widgets::row(ui, &capitalised(field.meaning), |ui| value(ui, "supplied", field, choices));
        }
    }
    let choice = |field: &Field| Choice {
        value: field.id,
        title: capitalised(field.meaning),
        detail: field.id.into(),
        about: "".into(),
    };
    let all = || fields.iter().map(choice).collect();
    if let Some(picked) = widgets::row(ui, "Where it lacks", |ui| widgets::picker(ui, "Supply a value", all)) {
        ui.data_mut(|data| data.insert_temp(id, picked));
    }
}

/// It counts once the field is left. A blank one takes the value back.
fn value(ui: &mut Ui, place: &str, field: &Field, choices: &mut Choices) {
    let id = egui::Id::new((place, field.id));
    let given = choices.values.iter().find(|(own, _)| own == field.id).map(|(_, value)| value.clone());
    let mut text = ui.data_mut(|data| data.remove_temp(id)).or(given).unwrap_or_default();
    let unit = field.quantity.units().first().copied().unwrap_or("value");
    let response =
        ui.add(egui::TextEdit::singleline(&mut text).id(id.with("text")).hint_text(unit).desired_width(90.0));
    let typed = Some(text.trim().to_owned()).filter(|typed| !typed.is_empty());
    match typed.as_deref().map_or(Ok(()), |typed| field.check_value(typed)) {
        Ok(()) if response.lost_focus() => return choices.supply(field, typed),
        Ok(()) if !response.has_focus() => return,
        Ok(()) => {}
        Err(why) => _ = ui.colored_label(tone(ui, palette::PROBLEM), printable(&why)),
    }
    ui.data_mut(|data| data.insert_temp(id, text));
}
