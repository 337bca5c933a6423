//! Finding the column of each field: by the user's word, by its heading, and by what its cells look like.

use std::collections::HashSet;

use super::{
    choices::{Choices, Column},
    columns::{Authority, Columns, MOST_OFFERED, Reading, SAMPLE_ROWS, Spare},
    falloff::Band,
    fields::{self, Field, Fields},
    notes::Note,
    quantity::Quantity,
    question::Question,
    self_check::OWN_TOTALS,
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
/// What may follow a stat's name in the heading of an attachment's effect.
const CHANGE_WORDS: [&str; 9] = ["mult", "multiplier", "factor", "scale", "mod", "modifier", "bonus", "change", "pct"];
/// A shorter exact name, such as `max`, says too little below another heading or key.
const SHORTEST_TELLING_NAME: usize = 7;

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
        search.find_bare_bands(fields);
        let is_spare =
            |(column, _): &(usize, &Heading)| search.cells(*column).next().is_some() && !search.repeats_damage(*column);
        let spare = search.open_columns().filter(is_spare).map(|(column, heading)| Spare {
            column,
            key: key(&heading.text),
            has_numbers: search.looks_like(&fields::POINTS, column),
        });
        let mut found = Self { spare: spare.collect(), ..search.found };
        // Of two values for one field, the later counts.
        let values = choices.values.iter().rev();
        found.supplied =
            values.filter_map(|(name, value)| Some((fields::named(fields, name)?.id, value.clone()))).collect();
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
                Column::None => self.found.refused.push(field.id),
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

    /// A headshot has one multiplier at all distances, so only its nearest band is read.
    fn find_bands(&mut self, fields: Fields) {
        for field in ["near", "head"].into_iter().filter_map(|id| fields::named(fields, id)) {
            let mut bands = Band::all(self.table, field, &self.sample);
            bands.retain(|band| !self.closed_columns.contains(&band.column));
            let is_plain = |(column, heading): (usize, &Heading)| {
                bands.iter().all(|band| band.column != column) && field.exact_names().any(|name| heading.is(name))
            };
            let (is_open, has_plain) = (!self.closed_fields.contains(field.id), self.open_columns().any(is_plain));
            self.closed_columns.extend(bands.iter().flat_map(|band| band.columns()));
            match bands[..] {
                [_, _, ..] if is_open && field.id == "near" => self.take_bands(bands),
                [nearest, ..] if is_open && !has_plain => self.take(field, nearest.column),
                _ => {}
            }
        }
    }

    /// Columns that are headed by distances alone hold damage if nothing else does, or if the first of them repeats it.
    fn find_bare_bands(&mut self, fields: Fields) {
        let mut bands = Band::bare(self.table);
        bands.retain(|band| !self.closed_columns.contains(&band.column));
        let is_free = |id| fields::named(fields, id).is_some() && !self.closed_fields.contains(id);
        if bands.len() > 1 && (is_free("near") || (is_free("far") && self.repeats_damage(bands[0].column))) {
            let note = Note::guess("the columns that are headed by distances were read as damage");
            self.found.notes.push(note.with_remedy("--map near= leaves them out"));
            self.closed_columns.extend(bands.iter().map(|band| band.column));
            self.take_bands(bands);
        }
    }

    fn repeats_damage(&self, column: usize) -> bool {
        self.found.column("near").is_some_and(|near| self.sample.iter().all(|row| row.text(near) == row.text(column)))
    }

    fn take_bands(&mut self, bands: Vec<Band>) {
        self.closed_fields.extend(["near", "far", "far_share", "falloff_start_m", "falloff_end_m", "distances_m"]);
        self.found.bands = bands;
    }

    /// Takes the first of these columns, unless they differ and the user has to choose.
    fn take_one_of(&mut self, field: &'static Field, columns: &[usize]) {
        let differs = |other: &usize| self.sample.iter().any(|row| row.text(*other) != row.text(columns[0]));
        // A sheet gives a headshot both as a multiplier and as damage, and its totals at several distances.
        let is_one_thing = field.quantity == Quantity::Head || OWN_TOTALS.contains(&field.id);
        match columns {
            [] => {}
            [first, others @ ..] if is_one_thing || !others.iter().any(differs) => self.take(field, *first),
            _ => {
                let offered = &columns[..columns.len().min(MOST_OFFERED)];
                let labels: Vec<String> =
                    offered.iter().map(|column| format!("`{}`", self.found.labels[*column])).collect();
                let cause = self.table.error(format!("the {} could be in {}", field.meaning, labels.join(" or ")));
                let answers = offered.iter().map(|column| self.found.offer(field, *column)).collect();
                self.found.object(Question::new(cause, answers));
                self.closed_fields.insert(field.id);
                self.closed_columns.extend(columns);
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
            self.take_one_of(field, &named.map(|(column, _)| column).collect::<Vec<_>>());
        }
    }

    fn find_usual(&mut self, field: &'static Field) {
        if self.closed_fields.contains(field.id) {
            return;
        }
        let telling = field.exact_names().filter(|name| name.len() >= SHORTEST_TELLING_NAME);
        let names: Vec<String> = field.usual_names().chain(telling).map(key).collect();
        let place_of = |key: &str| {
            let is_change = |rest: &str| field.quantity == Quantity::Change && CHANGE_WORDS.contains(&rest);
            names.iter().position(|name| key.strip_prefix(name).is_some_and(|rest| rest.is_empty() || is_change(rest)))
        };
        // The least deep in JSON first, and then the likeliest name.
        let rank = |heading: &Heading| {
            let keys = heading.loose_keys(&|unit| field.quantity.could_be_in(unit)).into_iter();
            let by_name = keys.filter_map(|(depth, key)| Some((depth, place_of(&key)?)));
            let is_rate = |name| Unit::named(name).is_some_and(|unit| unit.dimension == Dimension::Rate);
            let names_a_rate = heading.is_only_a_unit() && heading.stated_unit().is_some_and(is_rate);
            by_name.chain((field.quantity == Quantity::Rate && names_a_rate).then_some((0, 0))).min()
        };
        let ranked = self.open_columns().filter_map(|(column, heading)| Some((rank(heading)?, column)));
        let mut ranked: Vec<_> =
            ranked.filter(|(_, column)| self.may_hold(field, *column) && self.looks_like(field, *column)).collect();
        ranked.sort();
        let Some(&((least_depth, _), _)) = ranked.first() else { return };
        // Of two names or two classes either will do, and a pattern's axes are in the order of their names.
        let most = if field.quantity.is_numeric() && field.quantity != Quantity::Position { ranked.len() } else { 1 };
        let rivals = ranked.into_iter().take(most).filter(|((depth, _), _)| *depth == least_depth);
        self.take_one_of(field, &rivals.map(|(_, column)| column).collect::<Vec<_>>());
        // A row is not imported without what it kills by.
        self.found.dispensable.extend(Some(field.id).filter(|id| !["near", "far", "pellets"].contains(id)));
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
                _ => reading.figure(row).is_ok(),
            }
        };
        let filled = || self.sample.iter().filter(|row| row.text(column).is_some());
        let right = filled().filter(is_right).count();
        right > 0 && 2 * right >= filled().count()
    }
}
