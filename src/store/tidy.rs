//! Lays out machine-written RON as a person would: absent fields left out, short blocks on one line.

use super::lexer::tokens;

const INDENT: usize = 4;

/// One element of a block: `head`, then perhaps a bracketed list of further elements.
#[derive(Default)]
struct Item {
    head: String,
    block: Option<(char, Vec<Item>)>,
}

/// Rewrites valid RON, breaking blocks that would pass `width` columns.
pub(super) fn layout(compact: &str, width: usize) -> String {
    let mut out = String::new();
    for item in parse(&mut tokens(compact).map(|(_, token)| token)) {
        item.write(&mut out, 0, width);
    }
    out + "\n"
}

fn parse<'a>(tokens: &mut impl Iterator<Item = &'a str>) -> Vec<Item> {
    let mut items = Vec::new();
    let mut item = Item::default();
    loop {
        match tokens.next() {
            Some(open @ ("(" | "[" | "{")) => item.block = open.chars().next().map(|open| (open, parse(tokens))),
            Some(":") => item.head.push_str(": "),
            end @ (None | Some("," | ")" | "]" | "}")) => {
                let absent = item.head.ends_with(": None") || item.head.ends_with(": r#None");
                if !absent && (item.block.is_some() || !item.head.is_empty()) {
                    items.push(item);
                }
                if end != Some(",") {
                    return items;
                }
                item = Item::default();
            }
            Some(word) => item.head.push_str(word.strip_suffix(".0").unwrap_or(word)),
        }
    }
}

fn closing(open: char) -> char {
    match open {
        '(' => ')',
        '[' => ']',
        _ => '}',
    }
}

impl Item {
    fn inline(&self) -> String {
        let Some((open, items)) = &self.block else { return self.head.clone() };
        let inner: Vec<String> = items.iter().map(Self::inline).collect();
        format!("{}{open}{}{}", self.head, inner.join(", "), closing(*open))
    }

    fn write(&self, out: &mut String, indent: usize, width: usize) {
        let line = self.inline();
        match &self.block {
            Some((open, items)) if width < usize::MAX && (indent == 0 || indent + line.len() > width) => {
                out.push_str(&format!("{}{open}\n", self.head));
                for item in items {
                    out.push_str(&" ".repeat(indent + INDENT));
                    item.write(out, indent + INDENT, width);
                    out.push_str(",\n");
                }
                out.push_str(&format!("{}{}", " ".repeat(indent), closing(*open)));
            }
            _ => out.push_str(&line),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn absent_fields_go_and_text_stays() {
        let tidy = super::layout(r#"(a:"x: None, (1.0",b:None,c:(d:30.0,e:[1.5,2.0]))"#, 100);
        assert_eq!(tidy, "(\n    a: \"x: None, (1.0\",\n    c: (d: 30, e: [1.5, 2]),\n)\n");
    }
}
