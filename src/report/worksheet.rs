//! A worksheet to print and its answer key, as one page of HTML made from lessons.

use super::words::trimmed;
use crate::{
    lesson::{Lesson, Quantity, Task},
    sim::tan_deg,
    store::text::printable,
    weapon::{Catalogue, catalogue::LookupError},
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
.key { break-before: page; }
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

/// Each step gives a question for each of its tries: 1a and 1b.
pub(crate) fn worksheet(lessons: &[Lesson], catalogue: &Catalogue) -> Result<String, LookupError> {
    let (mut questions, mut key, mut number) = (String::new(), String::new(), 0);
    for lesson in lessons {
        let heading = format!("<h2>{}</h2>\n", escaped(&lesson.title));
        questions += &heading;
        key += &heading;
        for step in &lesson.steps {
            number += 1;
            let tries = Task::tries(lesson, step, catalogue)?;
            for (task, letter) in tries.iter().zip(if tries.len() > 1 { ["a", "b"] } else { [""; 2] }) {
                let name = format!("{number}{letter}");
                questions += &question(&name, task);
                key += &answer(&name, task, Some(step.question.explain.as_str()).filter(|_| letter != "b"));
            }
        }
    }
    let title = match lessons {
        [lesson] => format!("Worksheet: {}", escaped(&lesson.title)),
        _ => "Worksheet".into(),
    };
    Ok(format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{title}</title>\n<style>{STYLE}</style>\n\
         <h1>Worksheet</h1>\n<p>Name {BLANK}{BLANK} Date {BLANK}</p>\n{questions}\
         <section class=\"key\">\n<h1>Answer key</h1>\n{key}</section>\n</html>\n"
    ))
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

fn answer(name: &str, task: &Task, explanation: Option<&str>) -> String {
    let written = |value| task.quantity.written(value);
    let mut lines = format!("<p><b>{}</b></p>", written(task.answer()));
    for line in task.worked_sum().as_deref().into_iter().chain(explanation) {
        lines += &format!("<p>{}</p>", escaped(line));
    }
    for mistake in &task.mistakes {
        lines += &format!("<p class=\"mistake\">If {}: {}</p>", written(mistake.sum.value), escaped(&mistake.hint));
    }
    format!("<div class=\"question\"><b>{name}</b><div>{lines}</div></div>\n")
}

/// The question's triangle with what is known of it, if it has one.
fn triangle(task: &Task) -> Option<String> {
    let (angle_deg, distance_m) = (task.triangle_deg()?.abs(), task.setup.distance_m);
    let (angle, height) = match task.quantity {
        Quantity::Pitch | Quantity::Yaw => ("?".into(), format!("{} m", trimmed(distance_m * tan_deg(angle_deg), 2))),
        _ => (format!("{}°", trimmed(angle_deg, 2)), "?".into()),
    };
    let slope = tan_deg(angle_deg.max(FLATTEST_DEG));
    let ((left, base), width) = (CORNER, SPAN.0.min(SPAN.1 / slope).round());
    let (right, top) = (left + width, (base - width * slope).round());
    let text = |x: f64, y: f64, anchor: &str, words: &str| {
        format!("<text x=\"{x:.0}\" y=\"{y:.0}\" text-anchor=\"{anchor}\">{words}</text>")
    };
    Some(format!(
        "<svg viewBox=\"0 0 230 124\"><path d=\"M{left} {base}H{right}V{top}ZM{right} {base}m-8 0v-8h8\" \
         fill=\"none\" stroke=\"#000\"/>{}{}{}</svg>",
        text(left + 12.0 + 12.0 / slope, base - 3.0, "start", &angle),
        text(left + width / 2.0, base + 15.0, "middle", &format!("{} m", trimmed(distance_m, 2))),
        text(right + 6.0, (base + top) / 2.0 + 4.0, "start", &height),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{lesson, weapon::catalogue};

    fn sheet_of(lesson: Lesson) -> String {
        worksheet(&[lesson], &Catalogue::of(catalogue::built_in())).unwrap()
    }

    #[test]
    fn the_questions_have_their_facts_and_only_the_key_has_the_answers() {
        let page = sheet_of(lesson::built_in().into_iter().find(|lesson| lesson.id.starts_with("01")).unwrap());
        let (questions, key) = page.split_once("Answer key").unwrap();
        assert!(questions.contains("<b>3b</b>") && questions.contains("tan 30° = 0.577"));
        assert_eq!(questions.matches("<svg").count(), 6);
        // 25 tan 20°, 30 tan 25°, 25 tan 30° and 12 tan 35°.
        for answer in ["9.099 m", "13.99 m", "14.43 m", "8.402 m", "25 × 0.364 = 9.1 m", "If 500 m"] {
            assert!(key.contains(answer) && !questions.contains(answer), "{answer}");
        }
    }

    #[test]
    fn a_teachers_words_stay_text() {
        let file = r#"(title: "@", steps: [(text: "@", question: (ask: "@", answer: Height, explain: "@",
            mistakes: [(sum: "1", hint: "@")], again: (ask: "@", facts: ["@"])))])"#;
        let page = sheet_of(Lesson::parse(&file.replace('@', "</title><i>a & b"), "mine.ron".as_ref()).unwrap());
        assert!(!page.contains("<i>"));
        assert_eq!(page.matches("&lt;/title&gt;&lt;i&gt;a &amp; b").count(), 9);
    }
}
