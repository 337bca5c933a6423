//! Numbers as people and spreadsheets type them: `−0,15`, `3.05°`, `1 080`.

/// How far the full-width forms lie above their ASCII characters in Unicode.
const FULL_WIDTH_OFFSET: u32 = 0xfee0;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NumberError {
    #[error("`{text}` could be {whole} or {decimal}; write one of those")]
    Ambiguous { text: String, whole: String, decimal: String },
    #[error("`{0}` is not a number")]
    NotANumber(String),
}

/// What a table's unambiguous numbers show about its decimal mark.
#[derive(Clone, Copy, Default)]
pub(crate) struct Notation {
    decimal_comma: bool,
    decimal_point: bool,
}

/// The cell without its spaces, the `="…"` of a spreadsheet and the signs `$`, `°` and `%`.
fn bare(cell: &str) -> String {
    let cell = cell.trim().trim_start_matches('=').trim_matches('"').trim_end_matches(['°', 'º', '%']);
    let cell = cell.trim_start_matches('$');
    let ascii = |c| match c {
        '−' | '–' => '-',
        // The full-width forms that East Asian keyboards type.
        '！'..='～' => char::from((c as u32 - FULL_WIDTH_OFFSET) as u8),
        _ => c,
    };
    cell.chars().filter(|&c| !c.is_whitespace() && !matches!(c, '\'' | '’')).map(ascii).collect()
}

/// `25 ms` as `25` and `ms`, and `×2` as `2` and `×`. The unit is empty if the cell does not end in words.
pub(crate) fn split_unit(cell: &str) -> (&str, &str) {
    let cell = cell.trim();
    if let Some(number) = cell.strip_prefix(['x', '×']).filter(|rest| rest.ends_with(|c: char| c.is_ascii_digit())) {
        return (number, "×");
    }
    let in_unit = |c: char| c.is_ascii_alphabetic() || c.is_whitespace() || matches!(c, '/' | '×');
    let (number, unit) = cell.split_at(cell.trim_end_matches(in_unit).len());
    (number, unit.trim_start())
}

/// Whether `mark` could be separating thousands here.
fn is_grouped(number: &str, mark: char) -> bool {
    let mut groups = number.trim_start_matches(['-', '+']).split(mark);
    let first = groups.next().unwrap_or_default();
    number.contains(mark) && (1..=3).contains(&first.len()) && !first.starts_with('0') && groups.all(|g| g.len() == 3)
}

/// A number typed by hand, read as a table's only cell would be: `0,5` is a half, and `2,000` is ambiguous.
pub(crate) fn typed(text: &str) -> Result<f64, NumberError> {
    Notation::default().parse(text)
}

/// Rounded to this many significant digits, at least one.
pub(crate) fn significant(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

impl Notation {
    pub fn learn(&mut self, cell: &str) {
        let number = bare(split_unit(cell).0);
        let decimal = |mark| {
            number.contains(mark) && !is_grouped(&number, mark) && number.replace(mark, ".").parse::<f64>().is_ok()
        };
        self.decimal_comma |= decimal(',');
        self.decimal_point |= decimal('.');
    }

    pub fn parse(self, cell: &str) -> Result<f64, NumberError> {
        let number = bare(cell);
        let quoted = super::text::excerpt(cell.trim());
        let plain = match (number.rfind(','), number.rfind('.')) {
            (Some(comma), Some(point)) if comma < point && is_grouped(&number[..point], ',') => number.replace(',', ""),
            (Some(comma), Some(point)) if point < comma && is_grouped(&number[..comma], '.') => {
                number.replace('.', "").replace(',', ".")
            }
            // No number has two decimal marks.
            (Some(_), None) if is_grouped(&number, ',') && number.matches(',').count() > 1 => number.replace(',', ""),
            (Some(_), None) if is_grouped(&number, ',') && self.decimal_comma == self.decimal_point => {
                let whole = number.replace(',', "");
                let decimal = number.replace(',', ".");
                return Err(NumberError::Ambiguous { text: quoted, whole, decimal });
            }
            (Some(_), None) if is_grouped(&number, ',') && self.decimal_point => number.replace(',', ""),
            (Some(_), None) => number.replace(',', "."),
            (None, Some(_)) if is_grouped(&number, '.') && self.decimal_comma && !self.decimal_point => {
                number.replace('.', "")
            }
            _ => number,
        };
        plain.parse().ok().filter(|value: &f64| value.is_finite()).ok_or(NumberError::NotANumber(quoted))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn beside(neighbour: &str, cell: &str) -> Result<f64, String> {
        let mut notation = Notation::default();
        notation.learn(neighbour);
        notation.parse(cell).map_err(|error| error.to_string())
    }

    #[test]
    fn typed_numbers_read_as_meant() {
        for (cell, value) in [
            ("−0,15", -0.15),
            (" 3.05° ", 3.05),
            ("1 080", 1080.0),
            ("1.234,5", 1234.5),
            ("+2", 2.0),
            ("－２．５", -2.5),
        ] {
            assert_eq!(beside("", cell), Ok(value));
        }
    }

    #[test]
    fn a_typed_comma_that_could_mark_thousands_is_never_taken_for_a_decimal_one() {
        for text in ["2,000", "1,080", "-12,500"] {
            assert!(matches!(typed(text), Err(NumberError::Ambiguous { .. })), "{text}");
        }
        for (text, value) in [("0,125", 0.125), ("2,5", 2.5), ("1.080", 1.08), ("1,080.5", 1080.5), ("1,000,000", 1e6)]
        {
            assert_eq!(typed(text), Ok(value));
        }
    }

    #[test]
    fn the_other_cells_settle_a_thousands_mark() {
        assert_eq!(beside("0,5", "1,080"), Ok(1.08));
        assert_eq!(beside("0.5", "1,080"), Ok(1080.0));
        assert_eq!(beside("0,5", "1.080"), Ok(1080.0));
        assert_eq!(beside("7", "1,080").unwrap_err(), "`1,080` could be 1080 or 1.080; write one of those");
    }

    #[test]
    fn rounding_counts_digits_from_the_first_that_is_not_zero() {
        assert_eq!(
            [(1.484, 2), (-0.001_234_56, 4), (12_346.0, 4)].map(|(x, n)| significant(x, n)),
            [1.5, -0.001_235, 12_350.0]
        );
    }

    #[test]
    fn words_are_not_numbers() {
        for cell in ["NaN", "inf", "fast", "1,2,3"] {
            assert!(beside("", cell).is_err(), "{cell}");
        }
    }
}
