//! Splits RON into tokens without judging it, so that even a broken file can be looked into.

/// Each bracket, comma, colon, string and word with its byte offset. Comments and spaces are skipped.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let rest = text[at..].trim_start();
            let start = text.len() - rest.len();
            let length = match rest.chars().next()? {
                '/' if rest.starts_with("//") => rest.find('\n').unwrap_or(rest.len()),
                '/' if rest.starts_with("/*") => rest.find("*/").map_or(rest.len(), |end| end + 2),
                '"' => string_length(rest),
                first if is_punctuation(first) => 1,
                _ => rest.find(|c: char| c.is_whitespace() || is_punctuation(c)).unwrap_or(rest.len()),
            };
            at = start + length;
            if !rest.starts_with("//") && !rest.starts_with("/*") {
                return Some((start, &rest[..length]));
            }
        }
    })
}

fn is_punctuation(c: char) -> bool {
    "()[]{},:\"/".contains(c)
}

fn string_length(text: &str) -> usize {
    let mut escaped = false;
    for (index, c) in text.char_indices().skip(1) {
        if c == '"' && !escaped {
            return index + 1;
        }
        escaped = c == '\\' && !escaped;
    }
    text.len()
}

/// The offset and first token of the value that the outermost block gives to a field.
pub(super) fn outer_field<'a>(text: &'a str, name: &str) -> Option<(usize, &'a str)> {
    let mut depth = 0_i64;
    let mut previous = ["", ""];
    for (offset, token) in tokens(text) {
        if depth == 1 && previous == [name, ":"] {
            return Some((offset, token));
        }
        match token {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
        previous = [previous[1], token];
    }
    None
}
