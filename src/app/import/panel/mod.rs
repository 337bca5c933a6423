//! The dialog that shows how a table was understood, and lets the user correct that before it is imported.

mod answers;

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, RichText, Ui};

use super::{Import, ImportRequest, PendingImport};
use crate::{
    app::widgets::{self, Choice, PanelContext, theme::tone},
    import::{
        columns::Understood,
        fields::Field,
        kind::Kind,
        pattern::{self, DEFAULT_RPM, FieldOfView, Measure, Pixels, Screen},
        preview::{Options, Outcome, Preview, Subject},
        results,
    },
    report::{
        palette,
        words::{capitalised, count},
    },
    sim::Projection,
    store::text::{excerpt, printable},
    table::Source,
    weapon::units::{Distance, Positive},
};

const WIDEST: f32 = 720.0;
/// Of the screen's width, the dialog leaves this much for its frame.
const MARGIN: f32 = 48.0;
/// In a narrower dialog, a column's sample goes on a line of its own.
const NARROWEST_FOR_ONE_LINE: f32 = 520.0;
const UNIT_WIDTH: f32 = 96.0;
const RESULTS_HEIGHT: f32 = 170.0;
const MOST_RESULTS: usize = 300;
const NOT_USED: &str = "Not used";

/// Each way to measure a pattern, with the figures that it starts from.
const MEASURES: [(&str, Measure); 4] = [
    ("Angles", Measure::Angles),
    ("Scaled", Measure::Scaled(1.0)),
    ("On a wall", Measure::Wall(Distance(10.0), Projection::Ray)),
    ("In a picture", Measure::Screen(Screen { fov_deg: FieldOfView(90.0), width: Pixels(1920) })),
];

pub(super) fn show(
    mut context: ResMut<PanelContext>,
    pending: Res<PendingImport>,
    mut requests: MessageWriter<ImportRequest>,
) {
    let Some(import) = pending.0.front() else { return };
    let mut options = import.options.clone();
    let mut is_confirmed = false;
    let width = WIDEST.min(context.egui.viewport_rect().width() - MARGIN);
    context.dialog("Import a table", width, |ui| {
        // In a scope, so that a note that comes or goes leaves the fields below their ids, and so their focus.
        is_confirmed = ui.scope(|ui| verdict(ui, import, &mut options)).inner;
        ui.separator();
        form(ui, &import.preview, &mut options);
        ui.separator();
        columns(ui, &import.preview.columns, &mut options);
    });
    if options != import.options {
        requests.write(ImportRequest::Options(Box::new(options)));
    }
    if is_confirmed {
        requests.write(ImportRequest::Finish);
    }
}

/// What would be imported, or why nothing can be yet. Tells whether the user has said to go ahead.
fn verdict(ui: &mut Ui, import: &Import, options: &mut Options) -> bool {
    let mut is_confirmed = false;
    ui.horizontal_wrapped(|ui| {
        match &import.preview.outcome {
            Outcome::Unsettled => {}
            Outcome::Weapon(weapon) => {
                is_confirmed = widgets::main_button(ui, &format!("Import {} shots", weapon.magazine.0));
            }
            Outcome::Stats { table, results, occupied } => {
                let text = format!("Import {}", count(results.len(), table.kind.singular()));
                is_confirmed = ui.add_enabled_ui(!results.is_empty(), |ui| widgets::main_button(ui, &text)).inner;
                if *occupied > 0 || options.replace {
                    ui.checkbox(&mut options.replace, format!("Replace {} that you have", count(*occupied, "file")));
                }
            }
        }
        let name = import.path.file_name().unwrap_or_default().to_string_lossy();
        widgets::note(ui, printable(&excerpt(&name)));
    });
    answers::questions(ui, &import.preview, &mut options.choices);
    if let Outcome::Stats { table, results, .. } = &import.preview.outcome {
        show_results(ui, table.kind, results);
    }
    for note in &import.preview.notes {
        ui.label(RichText::new(capitalised(&printable(note))).small());
    }
    is_confirmed
}

fn show_results(ui: &mut Ui, kind: Kind, rows: &[Vec<String>]) {
    let text = |cell: &String| RichText::new(printable(cell));
    egui::ScrollArea::both().id_salt("results").max_height(RESULTS_HEIGHT).show(ui, |ui| {
        if !rows.is_empty() {
            widgets::table(
                ui,
                "results",
                results::headings(kind),
                rows.iter().take(MOST_RESULTS).map(|row| row.iter().map(text).collect()),
            );
        }
        if let Some(more) = rows.len().checked_sub(MOST_RESULTS).filter(|more| *more > 0) {
            widgets::note(ui, format!("and {more} more"));
        }
    });
}

fn form(ui: &mut Ui, preview: &Preview, options: &mut Options) {
    let name = |subject| match subject {
        Subject::Stats(Kind::Weapons) => "Weapons",
        Subject::Stats(Kind::Attachments) => "Attachments",
        Subject::Shots => "Shots",
    };
    if let Some(subject) = widgets::row(ui, "Rows are", |ui| widgets::choice(ui, options.subject, &Subject::ALL, name))
    {
        *options = Options { game: options.game.take(), ..Options::new(subject, options.choices.source.clone()) };
    }
    if let [read, _, ..] = &preview.sheets[..] {
        let choice =
            |name: &String| Choice { value: name.clone(), title: name.clone(), detail: "".into(), about: "".into() };
        let choices = || preview.sheets.iter().map(choice).collect();
        if let Some(sheet) = widgets::row(ui, "Sheet", |ui| widgets::picker(ui, read, choices)) {
            *options = Options { game: options.game.take(), ..Options::new(options.subject, Source::Sheet(sheet)) };
        }
    }
    let mut game = options.game.clone().or(preview.game.clone()).unwrap_or_default();
    let field = egui::TextEdit::singleline(&mut game).hint_text("none").desired_width(180.0);
    if widgets::row(ui, "Game", |ui| ui.add(field)).changed() {
        options.game = Some(game);
    }
    if options.subject == Subject::Shots {
        pattern_form(ui, preview, &mut options.pattern);
    } else {
        answers::supplied(ui, options.subject.fields(), &mut options.choices);
    }
}

fn pattern_form(ui: &mut Ui, preview: &Preview, options: &mut pattern::Options) {
    if preview.pattern_names.len() > 1 {
        let choice =
            |name: &String| Choice { value: name.clone(), title: name.clone(), detail: "".into(), about: "".into() };
        let choices = || preview.pattern_names.iter().map(choice).collect();
        let current = options.name.as_deref().unwrap_or("Choose one");
        if let Some(name) = widgets::row(ui, "Pattern", |ui| widgets::picker(ui, current, choices)) {
            options.name = Some(name);
        }
    }
    let mut rpm = match &preview.outcome {
        Outcome::Weapon(weapon) => options.rpm.unwrap_or(weapon.rpm),
        _ => options.rpm.unwrap_or(DEFAULT_RPM),
    };
    let shown = rpm;
    widgets::row(ui, "Rate", |ui| widgets::number(ui, &mut rpm, " rpm"));
    if rpm != shown {
        options.rpm = Some(rpm);
    }
    measure(ui, &mut options.measure);
    ui.horizontal_wrapped(|ui| {
        ui.checkbox(&mut options.per_shot, "Kicks, not positions");
        ui.checkbox(&mut options.invert_yaw, "Invert yaw");
        ui.checkbox(&mut options.invert_pitch, "Invert pitch");
        ui.checkbox(&mut options.average, "Average the captures");
    });
}

fn measure(ui: &mut Ui, measure: &mut Measure) {
    ui.horizontal_wrapped(|ui| {
        for (name, start) in MEASURES {
            let is_current = std::mem::discriminant(&start) == std::mem::discriminant(&*measure);
            if ui.selectable_label(is_current, name).clicked() && !is_current {
                *measure = start;
            }
        }
    });
    match measure {
        Measure::Angles => {}
        Measure::Scaled(deg_per_unit) => {
            let mut scale = Positive(*deg_per_unit);
            widgets::row(ui, "Scale", |ui| widgets::number(ui, &mut scale, "° a unit"));
            *deg_per_unit = scale.0;
        }
        Measure::Wall(distance, _) => {
            widgets::row(ui, "Wall at", |ui| widgets::number(ui, distance, " m"));
        }
        Measure::Screen(screen) => widgets::row(ui, "Width", |ui| {
            widgets::number(ui, &mut screen.width, " px");
            widgets::number(ui, &mut screen.fov_deg, "°");
        }),
    }
}

fn columns(ui: &mut Ui, columns: &[Understood], options: &mut Options) {
    let has_one_line = ui.available_width() >= NARROWEST_FOR_ONE_LINE;
    // The name, the meaning and the sample share what the unit and the gaps leave.
    let rest = ui.available_width() - UNIT_WIDTH - 4.0 * ui.spacing().item_spacing.x;
    let (name_width, meaning_width) = if has_one_line { (0.3 * rest, 0.35 * rest) } else { (0.4 * rest, 0.6 * rest) };
    let muted = |text: &str| RichText::new(printable(text)).weak();
    ui.horizontal(|ui| {
        for (width, heading) in [(name_width, "Column"), (meaning_width, "Meaning"), (UNIT_WIDTH, "Unit")] {
            cell(ui, width, |ui| ui.label(muted(heading)));
        }
        if has_one_line {
            ui.label(muted("Sample"));
        }
    });
    for (index, column) in columns.iter().enumerate() {
        let sample = || egui::Label::new(muted(&column.sample)).truncate();
        ui.horizontal(|ui| {
            cell(ui, name_width, |ui| ui.add(egui::Label::new(printable(&column.label).into_owned()).truncate()));
            if let Some(field) = cell(ui, meaning_width, |ui| meaning(ui, column, options.subject)) {
                options.choices.assign(index, field);
            }
            if let Some((field, unit)) = cell(ui, UNIT_WIDTH, |ui| unit(ui, index, column)) {
                options.choices.set_unit(index, field, unit);
            }
            if has_one_line {
                ui.add(sample());
            }
        });
        if !has_one_line {
            ui.add(sample());
        }
    }
}

fn cell<R>(ui: &mut Ui, width: f32, body: impl FnOnce(&mut Ui) -> R) -> R {
    let fixed = |ui: &mut Ui| {
        ui.set_width(width);
        body(ui)
    };
    ui.allocate_ui(egui::vec2(width, ui.spacing().interact_size.y), fixed).inner
}

/// The meaning that was just picked for the column, which may be none.
fn meaning(ui: &mut Ui, column: &Understood, subject: Subject) -> Option<Option<&'static Field>> {
    let title = |field: Option<&Field>| field.map_or(NOT_USED.to_owned(), |field| capitalised(field.meaning));
    let choice = |field: Option<&'static Field>| Choice {
        value: field,
        title: title(field),
        detail: field.map_or("", |field| field.id).to_owned(),
        about: title(field),
    };
    let choices = || [None].into_iter().chain(subject.fields().iter().map(Some)).map(choice).collect();
    widgets::picker(ui, &title(column.field), choices)
}

/// The unit that was just picked for the column.
fn unit(ui: &mut Ui, index: usize, column: &Understood) -> Option<(&'static Field, &'static str)> {
    let field = column.field.filter(|field| !field.quantity.units().is_empty())?;
    let current = match column.unit.as_str() {
        "" => RichText::new("Choose").color(tone(ui, palette::PROBLEM)),
        unit => RichText::new(printable(unit)),
    };
    let mut picked = None;
    egui::ComboBox::from_id_salt(("unit", index)).width(UNIT_WIDTH).truncate().selected_text(current).show_ui(
        ui,
        |ui| {
            for &unit in field.quantity.units() {
                if ui.selectable_label(unit == column.unit, unit).clicked() {
                    picked = Some((field, unit));
                }
            }
        },
    );
    picked
}
