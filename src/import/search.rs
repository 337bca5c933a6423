//! Finding the column of each field: by the user's word, by its heading, and by what its cells look like.

use std::collections::HashSet;

use super::{
    choices::{Choices, Column},
    columns::{Authority, Columns, Reading, SAMPLE_ROWS},
    falloff::Band,
    fields::{self, Field, Fields},
    quantity::Quantity,
    vocabulary,
};
use crate::{
    store::{
        FileError,
        text::{excerpt, nearest},
    },
    table::{
        Row, Table,
        heading::{Heading, key},
        unit::{Dimension, Unit},
    },
};

/// A sheet's one figure for recoil stays the upward kick when `--map` makes it the sideways one too.
const SHARED: [(&str, &str); 2] = [("vertical_pct", "horizontal_pct"), ("up_deg", "side_max_deg")];

impl Columns {
    /// First the user's choices, then exact headings, then usual ones.
    pub fn find(table: &Table, fields: Fields, choices: &Choices) -> Result<Self, FileError> {
        let mut search = Search {
            table,
            sample: table.data_rows().take(SAMPLE_ROWS).collect(),
            found: Self { labels: table.labels(), ..Self::default() },
            closed_columns: choices.unused.iter().copied().collect(),
            closed_fields: HashSet::new(),
        };
        search.follow(fields, choices)?;
        search.find_bands(fields);
        for field in fields {
            search.find_exact(field);
        }
        for field in fields {
            search.find_usual(field);
        }
        let mut found = search.found;
        found.dispensable.extend(found.get("cost").map(|cost| cost.field.id));
        for (name, unit) in &choices.units {
            let Some(field) = fields::named(fields, name) else { continue };
            if !found.set_unit(field.id, unit) && field.quantity != Quantity::Position {
                found.object(table.error(format!("--unit names `{name}`, which no column holds")));
            }
        }
        Ok(found)
    }
}

struct Search<'a> {
    table: &'a Table,
    sample: Vec<Row<'a>>,
    found: Columns,
    /// Those that are spoken for.
    closed_columns: HashSet<usize>,
    closed_fields: HashSet<&'static str>,
}

impl Search<'_> {
    fn take(&mut self, field: &'static Field, column: usize) {
        self.found.add(self.table, field, column);
        self.closed_fields.insert(field.id);
        self.closed_columns.insert(column);
    }

    fn open_columns(&self) -> impl Iterator<Item = (usize, &Heading)> {
        self.table.headings.iter().enumerate().filter(|(column, _)| !self.closed_columns.contains(column))
    }

    fn follow(&mut self, fields: Fields, choices: &Choices) -> Result<(), FileError> {
        // Of two choices for one field, the later counts.
        for (name, column) in choices.columns.iter().rev() {
            let Some(field) = fields::named(fields, name).filter(|field| self.closed_fields.insert(field.id)) else {
                continue;
            };
            match column {
                Column::Named(name) => self.take(field, self.column_named(name)?),
                Column::At(column) => self.take(field, *column),
                Column::None => {}
            }
        }
        let by_name = |id: &str| {
            let is_it = |name: &str| fields::named(fields, name).is_some_and(|field| field.id == id);
            choices.columns.iter().any(|(name, column)| is_it(name) && matches!(column, Column::Named(_)))
        };
        for (upward, sideways) in SHARED {
            let upward = fields::named(fields, upward).filter(|field| !self.closed_fields.contains(field.id));
            let column = self.found.column(sideways).filter(|_| by_name(sideways));
            if let Some((field, column)) = upward.zip(column)
                && self.table.headings.get(column).is_some_and(|heading| field.all_names().any(|name| heading.is(name)))
            {
                self.take(field, column);
            }
        }
        Ok(())
    }

    fn column_named(&self, name: &str) -> Result<usize, FileError> {
        let headings = &self.table.headings;
        let mut to_the_letter = (0..headings.len()).filter(|&column| headings[column].text.eq_ignore_ascii_case(name));
        if let (Some(column), None) = (to_the_letter.next(), to_the_letter.next()) {
            return Ok(column);
        }
        let last_key = |heading: &Heading| heading.parent_and_leaf().is_some_and(|(_, leaf)| key(leaf) == key(name));
        let numbered = name.parse::<usize>().ok().filter(|number| (1..=self.found.labels.len()).contains(number));
        let column = self.table.column(&[name])?.or(numbered.map(|number| number - 1));
        column.or_else(|| headings.iter().position(last_key)).ok_or_else(|| {
            let texts = headings.iter().map(|heading| heading.text.as_str()).filter(|text| !text.is_empty());
            let hint = match nearest(name, texts) {
                Some(nearest) => format!("did you mean `{}`?", excerpt(nearest)),
                None => "the table has no headings, so give the column's number".to_owned(),
            };
            self.table.error(format!("--map names the column `{}`; {hint}", excerpt(name)))
        })
    }

    /// Damage at distances is read unless the table also has one plain column for it. A headshot has one multiplier
    /// at all distances, so only its nearest band is.
    fn find_bands(&mut self, fields: Fields) {
        for field in ["near", "head"].into_iter().filter_map(|id| fields::named(fields, id)) {
            let mut bands = Band::all(self.table, field);
            bands.retain(|band| !self.closed_columns.contains(&band.column));
            let is_plain = |(column, heading): (usize, &Heading)| {
                bands.iter().all(|band| band.column != column) && field.exact_names().any(|name| heading.is(name))
            };
            let is_wanted = !self.closed_fields.contains(field.id) && !self.open_columns().any(is_plain);
            self.closed_columns.extend(bands.iter().map(|band| band.column));
            match bands[..] {
                [_, _, ..] if is_wanted && field.id == "near" => {
                    self.closed_fields.extend(["near", "far", "falloff_start_m", "falloff_end_m"]);
                    self.found.bands = bands;
                    self.found.dispensable.push(fields::POINTS.id);
                }
                [nearest, ..] if is_wanted => self.take(field, nearest.column),
                _ => {}
            }
        }
    }

    fn find_exact(&mut self, field: &'static Field) {
        for name in field.exact_names() {
            if self.closed_fields.contains(field.id) {
                return;
            }
            let named =
                self.open_columns().filter(|(column, heading)| heading.is(name) && self.may_hold(field, *column));
            match named.map(|(column, _)| column).take(2).collect::<Vec<_>>()[..] {
                [column] => self.take(field, column),
                [first, second] => {
                    let options = format!("--map {0}={1} or --map {0}={2}", field.id, first + 1, second + 1);
                    self.found
                        .object(self.table.error(format!("two columns are named `{name}`; choose with {options}")));
                    self.closed_fields.insert(field.id);
                    self.closed_columns.extend([first, second]);
                }
                _ => {}
            }
        }
    }

    fn find_usual(&mut self, field: &'static Field) {
        if self.closed_fields.contains(field.id) {
            return;
        }
        let names: Vec<String> = field.usual_names().map(key).collect();
        // The least deep in JSON first, and then the likeliest name.
        let rank = |heading: &Heading| {
            let keys = heading.loose_keys(&|unit| field.quantity.could_be_in(unit)).into_iter();
            let by_name = keys.filter_map(|(depth, key)| Some((depth, names.iter().position(|name| *name == key)?)));
            let is_rate = |name| Unit::named(name).is_some_and(|unit| unit.dimension == Dimension::Rate);
            let names_a_rate = heading.is_only_a_unit() && heading.stated_unit().is_some_and(is_rate);
            by_name.chain((field.quantity == Quantity::Rate && names_a_rate).then_some((0, 0))).min()
        };
        let ranked = self.open_columns().filter_map(|(column, heading)| Some((rank(heading)?, column)));
        let likeliest =
            ranked.filter(|(_, column)| self.may_hold(field, *column) && self.looks_like(field, *column)).min();
        if let Some((_, column)) = likeliest {
            self.found.dispensable.push(field.id);
            self.take(field, column);
        }
    }

    fn cells(&self, column: usize) -> impl Iterator<Item = &str> {
        self.sample.iter().filter_map(move |row| row.text(column))
    }

    /// Whether nothing rules it out. Some sheets have fire modes under `Category`, and `Magazine %` is no capacity.
    fn may_hold(&self, field: &Field, column: usize) -> bool {
        let is_percentage = || self.table.headings[column].stated_unit().and_then(Unit::named) == Unit::named("%");
        match field.quantity {
            Quantity::Class => {
                self.cells(column).next().is_none() || self.cells(column).any(|cell| vocabulary::class(cell).is_some())
            }
            _ => field.id != "magazine" || !is_percentage(),
        }
    }

    /// Whether at least half its cells are of the field's kind.
    fn looks_like(&self, field: &'static Field, column: usize) -> bool {
        let reading =
            Reading { field, column, label: String::new(), unit: String::new(), authority: Authority::Nobody };
        let is_right = |row: &&Row| {
            let cell = row.text(column).unwrap_or_default();
            match field.quantity {
                Quantity::Text => true,
                Quantity::Class => cell.contains(char::is_alphabetic) && vocabulary::class(cell).is_some(),
                Quantity::FireModes => vocabulary::fire_modes(cell).is_ok(),
                // `Bullets` is the magazine in some sheets. As pellets, it is 1 for most weapons.
                _ if self.table.headings[column].key == "bullets" => cell == "1",
                _ => reading.figure(row).is_ok(),
            }
        };
        let filled = || self.sample.iter().filter(|row| row.text(column).is_some());
        let right = filled().filter(is_right).count();
        right > 0 && 2 * right >= filled().count()
    }
}
