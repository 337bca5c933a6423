//! A worksheet to print and its answer key, as one page of HTML made from lessons.

use super::words::trimmed;
use crate::{
    lesson::{Lesson, Quantity, Task},
    sim::tan_deg,
    store::{bounded, text::printable},
    weapon::Catalogue,
};

const STYLE: &str = "
body { font: 11pt/1.4 system-ui, sans-serif; color: #000; background: #fff; max-width: 180mm; margin: 12mm auto; }
h1 { font-size: 18pt; } h2 { font-size: 13pt; margin: 7mm 0 2mm; break-after: avoid; }
p { margin: 0 0 1.5mm; overflow-wrap: anywhere; white-space: pre-line; }
.question { display: flex; gap: 4mm; padding: 2.5mm 0; border-top: 1px solid #bbb; break-inside: avoid; }
.question > b { min-width: 7mm; } .question > div { flex: 1; }
.fact, .mistake { font-size: 10pt; color: #333; } .fact { border-left: 2px solid #888; padding-left: 2mm; margin: 0; }
.blank { margin-top: 11mm; text-align: right; }
svg { width: 62mm; flex: none; align-self: center; font-size: 12px; }
section + section { break-before: page; }
@page { margin: 15mm; } @media print { body { margin: 0 auto; } }
";
const BLANK: &str = "______________";
/// A triangle's picture: its corner at the angle, and the most that it spans.
const CORNER: (f64, f64) = (8.0, 104.0);
const SPAN: (f64, f64) = (160.0, 96.0);
/// A flatter triangle would leave no room for its angle's label.
const FLATTEST_DEG: f64 = 15.0;

/// Whatever a lesson says stays text.
fn escaped(text: &str) -> String {
    let lines: Vec<String> = text.lines().map(|line| svg::node::Text::new(printable(line)).to_string()).collect();
    lines.join("\n")
}

bounded! {
    /// One for each letter.
    Versions(u32): 1.0, 26.0;
}

/// Each version begins on a new sheet, and the keys come after them all.
pub(crate) fn worksheet(
    lessons: &[Lesson],
    catalogue: &Catalogue,
    versions: Versions,
    seed: u64,
) -> Result<String, String> {
    let (mut sheets, mut keys) = (String::new(), String::new());
    // For each step, the answers on the sheets so far.
    let mut seen = vec![Vec::new(); lessons.iter().map(|lesson| lesson.steps.len()).sum()];
    for letter in ('A'..='Z').take(versions.0 as usize) {
        let (questions, key) = version(lessons, catalogue, seed, &mut seen)?;
        let name = if versions.0 > 1 { format!(", version {letter}") } else { String::new() };
        sheets += &format!(
            "<section>\n<h1>Worksheet{name}</h1>\n<p>Name {BLANK}{BLANK} Date {BLANK}</p>\n{questions}</section>\n"
        );
        keys += &format!("<section>\n<h1>Answer key{name}</h1>\n{key}</section>\n");
    }
    let title = match lessons {
        [lesson] => format!("Worksheet: {}", escaped(&lesson.title)),
        _ => "Worksheet".into(),
    };
    Ok(format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{title}</title>\n<style>{STYLE}</style>\n\
         {sheets}{keys}</html>\n"
    ))
}

/// The questions and their key. A step gives two where it has a second try: 1a and 1b.
fn version(
    lessons: &[Lesson],
    catalogue: &Catalogue,
    seed: u64,
    seen: &mut [Vec<f64>],
) -> Result<(String, String), String> {
    let (mut questions, mut key, mut seen) = (String::new(), String::new(), seen.iter_mut().zip(1_u64..));
    for lesson in lessons {
        let heading = format!("<h2>{}</h2>\n", escaped(&lesson.title));
        questions += &heading;
        key += &heading;
        for (step, (seen, number)) in lesson.steps.iter().zip(&mut seen) {
            for &letter in if step.question.has_second_try() { &["a", "b"][..] } else { &[""] } {
                let task = Task::draw(lesson, step, catalogue, seed.wrapping_add(number << 32), seen)?;
                seen.push(task.answer);
                questions += &question(&format!("{number}{letter}"), &task);
                key += &answer(&format!("{number}{letter}"), &task, letter != "b");
            }
        }
    }
    Ok((questions, key))
}

fn question(name: &str, task: &Task) -> String {
    let facts: String = task.facts.iter().map(|fact| format!("<p class=\"fact\">{}</p>", escaped(fact))).collect();
    format!(
        "<div class=\"question\"><b>{name}</b><div><p>{}</p>{facts}<p class=\"blank\">Answer {BLANK}{}</p></div>{}</div>\n",
        escaped(&task.ask),
        task.quantity.unit(),
        triangle(task).unwrap_or_default(),
    )
}

fn answer(name: &str, task: &Task, explains: bool) -> String {
    let written = |value| task.quantity.written(value);
    let mut lines = format!("<p><b>{}</b> <span class=\"mistake\">{}</span></p>", written(task.answer), task.leeway());
    for line in task.worked_sum().as_deref().into_iter().chain(explains.then_some(task.explain.as_str())) {
        lines += &format!("<p>{}</p>", escaped(line));
    }
    for (value, hint) in task.mistakes() {
        lines += &format!("<p class=\"mistake\">If {}: {}</p>", written(*value), escaped(hint));
    }
    format!("<div class=\"question\"><b>{name}</b><div>{lines}</div></div>\n")
}

/// The question's triangle with what is known of it, if it has one.
fn triangle(task: &Task) -> Option<String> {
    let (angle_deg, distance_m) = (task.triangle_deg()?.abs(), task.setup.distance_m);
    let [mut angle, mut distance, mut height] =
        [(angle_deg, "°"), (distance_m, " m"), (distance_m * tan_deg(angle_deg), " m")]
            .map(|(value, unit)| trimmed(value, 2) + unit);
    *match task.quantity {
        Quantity::Pitch | Quantity::Yaw => &mut angle,
        Quantity::Distance => &mut distance,
        _ => &mut height,
    } = "?".into();
    let slope = tan_deg(angle_deg.max(FLATTEST_DEG));
    let ((left, base), width) = (CORNER, SPAN.0.min(SPAN.1 / slope).round());
    let (right, top) = (left + width, (base - width * slope).round());
    let mark = if task.has_mark { format!("<circle cx=\"{right}\" cy=\"{top}\" r=\"3.5\"/>") } else { String::new() };
    let text = |x: f64, y: f64, anchor: &str, words: &str| {
        format!("<text x=\"{x:.0}\" y=\"{y:.0}\" text-anchor=\"{anchor}\">{words}</text>")
    };
    Some(format!(
        "<svg viewBox=\"0 0 230 124\"><path d=\"M{left} {base}H{right}V{top}ZM{right} {base}m-8 0v-8h8\" \
         fill=\"none\" stroke=\"#000\"/>{mark}{}{}{}</svg>",
        text(left + 12.0 + 12.0 / slope, base - 3.0, "start", &angle),
        text(left + width / 2.0, base + 15.0, "middle", &distance),
        text(right + 6.0, (base + top) / 2.0 + 4.0, "start", &height),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{lesson, weapon::catalogue};

    fn sheet_of(lesson: Lesson, versions: u32) -> String {
        worksheet(&[lesson], &Catalogue::of(catalogue::built_in()), Versions(versions), 1).unwrap()
    }

    #[test]
    fn each_version_has_other_numbers_and_its_own_key_after_all_the_questions() {
        let page = sheet_of(lesson::built_in().remove(0), 3);
        let sections: Vec<&str> = page.split("<section>").skip(1).collect();
        for (index, letter) in ["A", "B", "C"].into_iter().enumerate() {
            let (questions, key) = (sections[index], sections[3 + index]);
            assert!(questions.contains(&format!("Worksheet, version {letter}")) && !questions.contains("is right"));
            assert!(key.contains(&format!("Answer key, version {letter}")));
            assert_eq!((questions.matches("<svg").count(), key.matches("is right").count()), (6, 6));
        }
        let first_question = |sheet: &str| sheet.split("<p>").nth(2).unwrap().to_owned();
        assert_ne!(first_question(sections[0]), first_question(sections[1]));
    }

    #[test]
    fn every_bold_answer_is_the_value_of_the_sum_under_it_and_the_paper_has_no_mark_to_hit() {
        let page = worksheet(&lesson::built_in(), &Catalogue::default(), Versions(2), 7).unwrap();
        let answers: Vec<&str> = page.split("<div><p><b>").skip(1).collect();
        assert_eq!(answers.len(), 2 * 52);
        for answer in answers {
            let (bold, sum) = (answer.split("</b>").next().unwrap(), answer.split("<p>").nth(1).unwrap());
            assert!(sum.split("</p>").next().unwrap().ends_with(&format!(" = {bold}")), "{bold} over {sum}");
        }
        assert!(!page.contains("Hit the mark"));
    }

    #[test]
    fn a_teachers_words_stay_text() {
        let file = r#"(title: "@", steps: [(text: "@", question: (ask: "@", answer: Height, explain: "@",
            mistakes: [(sum: "1", hint: "@")], again: (ask: "@", facts: ["@"])))])"#;
        let page = sheet_of(Lesson::parse(&file.replace('@', "</title><i>a & b"), "mine.ron".as_ref()).unwrap(), 1);
        assert!(!page.contains("<i>"));
        assert_eq!(page.matches("&lt;/title&gt;&lt;i&gt;a &amp; b").count(), 9);
    }
}
