//! The button that starts a drill, and the verdict at its end.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{RichText, Ui};

use crate::{
    analysis::drill::{Drill, MAGAZINES, Outcome, Tally},
    app::{
        train::drill::{DrillRequest, Drilling},
        widgets::{
            self, PanelContext, section,
            theme::{self, tone},
        },
    },
    report::{palette, words::fixed},
};

pub(crate) fn button(ui: &mut Ui, drilling: &Drilling) -> Option<DrillRequest> {
    if matches!(drilling, Drilling::Running { .. }) {
        return widgets::bar_button(ui, "Stop the drill", "It gets no verdict. Its sprays stay in your history")
            .then_some(DrillRequest::End);
    }
    let about = format!("{MAGAZINES} magazines, and a verdict against your last drill");
    widgets::bar_button(ui, "▶ Drill", &about).then_some(DrillRequest::Start)
}

pub(super) fn verdict(
    mut context: ResMut<PanelContext>,
    drilling: Res<Drilling>,
    mut requests: MessageWriter<DrillRequest>,
) {
    let Drilling::Over { drill, last } = &*drilling else { return };
    context.dialog("Drill", 380.0, |ui| {
        figures(ui, drill, *last);
        ui.add_space(theme::GAP);
        if ui.horizontal(|ui| widgets::main_button(ui, "Again")).inner {
            requests.write(DrillRequest::Start);
            ui.close();
        }
    });
}

fn figures(ui: &mut Ui, drill: &Drill, last: Option<Outcome>) {
    let (figure, what) = match drill.outcome() {
        Outcome::Control(score) => (score.0, "control, of 100"),
        Outcome::HitPct(pct) => (pct.0, "% hit"),
    };
    ui.horizontal(|ui| {
        ui.label(theme::strong(fixed(figure, 0), theme::FIGURE).color(tone(ui, palette::COMPUTED)));
        ui.weak(what);
    });
    ui.label(theme::strong(drill.outcome().against(last), theme::LEAD));
    let row = |name: &str, cell: fn(&Tally) -> String| {
        let cells = drill.magazines.iter().chain([&drill.total]).map(cell);
        [name.to_owned()].into_iter().chain(cells).map(RichText::new).collect()
    };
    let control = row("control", |tally| tally.control().map_or("–".into(), |score| fixed(score, 0)));
    let hits = row("hit", |tally| format!("{} %", fixed(tally.hit_pct(), 0)));
    let numbers: Vec<String> = (1..=drill.magazines.len()).map(|number| number.to_string()).collect();
    let headings: Vec<&str> =
        ["magazine"].into_iter().chain(numbers.iter().map(String::as_str)).chain(["all"]).collect();
    ui.add_space(theme::GAP);
    widgets::table(ui, "drill", &headings, [control, hits]);
    section(ui, "To work on");
    ui.label(drill.to_work_on());
}
