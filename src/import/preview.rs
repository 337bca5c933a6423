//! What importing a table would do, worked out without writing anything.

use std::path::Path;

use super::{
    choices::Choices,
    columns::Understood,
    fields::{Fields, PATTERN},
    kind::Kind,
    notes::without_options,
    pattern::{self, PatternTable},
    question::Question,
    table::{self, StatsTable},
};
use crate::{
    store::{Cause, FileError, write::Existing},
    table::Source,
    weapon::WeaponFile,
};

/// More of a table's bad rows than this are counted, and not named. The same goes for kinds of question.
const NAMED_BAD_ROWS: usize = 3;

/// What a table's rows are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Subject {
    Stats(Kind),
    Shots,
}

impl Subject {
    pub const ALL: [Self; 3] = [Self::Stats(Kind::Weapons), Self::Stats(Kind::Attachments), Self::Shots];

    pub fn fields(self) -> Fields {
        match self {
            Self::Stats(kind) => kind.fields(),
            Self::Shots => PATTERN,
        }
    }

    /// A table of stats has names. A pattern may too, but then it has axes and lacks some of a weapon's stats.
    fn of(path: &Path, choices: &Choices) -> Result<Self, FileError> {
        let stats = StatsTable::open(path, &table::Options { choices: choices.clone(), ..Default::default() });
        let as_pattern =
            || PatternTable::open(path, &pattern::Options { choices: choices.clone(), ..Default::default() });
        match stats {
            Ok(stats) if stats.questions().is_empty() => Ok(Self::Stats(stats.kind)),
            Ok(stats) if stats.has_names() && !as_pattern().is_ok_and(|pattern| pattern.has_axes()) => {
                Ok(Self::Stats(stats.kind))
            }
            Ok(_) => Ok(Self::Shots),
            Err(error) => as_pattern().map(|_| Self::Shots).map_err(|_| error),
        }
    }
}

/// All that the user can say about an import.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Options {
    pub subject: Subject,
    pub choices: Choices,
    pub game: Option<String>,
    /// For stats: rows take the place of the files that have their ids.
    pub replace: bool,
    /// For shots. Its choices and its game are those above.
    pub pattern: pattern::Options,
}

impl Options {
    pub fn new(subject: Subject, source: Source) -> Self {
        Self {
            subject,
            choices: Choices { source, ..Choices::default() },
            game: None,
            replace: false,
            pattern: pattern::Options::default(),
        }
    }

    /// Fails only if the file is no table at all.
    pub fn guess(path: &Path, source: Source) -> Result<Self, FileError> {
        let options = Self::new(Subject::Shots, source);
        Ok(Self { subject: Subject::of(path, &options.choices)?, ..options })
    }
}

pub(crate) enum Outcome {
    /// The user has to answer the questions first.
    Unsettled,
    Stats {
        table: Box<StatsTable>,
        /// What each file will do.
        results: Vec<Vec<String>>,
        /// How many rows have a file of their id in the folder already.
        occupied: usize,
    },
    Weapon(Box<WeaponFile>),
}

pub(crate) struct Preview {
    pub outcome: Outcome,
    /// Each with how many more rows raise the same.
    pub questions: Vec<(Question, usize)>,
    pub columns: Vec<Understood>,
    /// Of a workbook, with the one that is read first.
    pub sheets: Vec<String>,
    /// What is guessed, doubted or left out.
    pub notes: Vec<String>,
    /// The game that the table is taken to be from.
    pub game: Option<String>,
    /// The weapons that it has patterns for, if it names them.
    pub pattern_names: Vec<String>,
}

impl Preview {
    /// `folder` is the weapons folder that the files would go to.
    pub fn new(path: &Path, options: &Options, folder: &Path) -> Self {
        let mut preview = Self {
            outcome: Outcome::Unsettled,
            questions: Vec::new(),
            sheets: Vec::new(),
            columns: Vec::new(),
            notes: Vec::new(),
            game: options.game.clone(),
            pattern_names: Vec::new(),
        };
        let outcome = match options.subject {
            Subject::Stats(kind) => preview.stats(path, kind, options, folder),
            Subject::Shots => preview.pattern(path, options),
        };
        match outcome {
            Ok(outcome) => Self { outcome, ..preview },
            Err(error) => Self { questions: vec![(error.into(), 0)], ..preview },
        }
    }

    fn stats(&mut self, path: &Path, kind: Kind, options: &Options, folder: &Path) -> Result<Outcome, FileError> {
        let Options { choices, game, .. } = options.clone();
        let table = StatsTable::open(path, &table::Options { kind: Some(kind), choices, game })?;
        self.columns = table.understood();
        self.game = table.game();
        self.sheets = table.sheets().into();
        if !table.questions().is_empty() {
            self.questions = table.questions().iter().map(|question| (question.clone(), 0)).collect();
            return Ok(Outcome::Unsettled);
        }
        let mut bad_rows = 0;
        let on_problem = |problem: Question| {
            if let Some((_, more)) = self.questions.iter_mut().find(|(asked, _)| asked.answers == problem.answers) {
                *more += 1;
            } else if !problem.answers.is_empty() && self.questions.len() < NAMED_BAD_ROWS {
                self.questions.push((problem, 0));
            } else if problem.cause.cause != Cause::FileExists {
                bad_rows += 1;
                self.notes.extend((bad_rows <= NAMED_BAD_ROWS).then(|| format!("Left out: {}", problem.in_words())));
            }
        };
        let summary = table.run(folder, Existing::replace_if(options.replace), |_, _| Ok(()), on_problem)?;
        if bad_rows > NAMED_BAD_ROWS {
            self.notes.push(format!("Left out: {} more", bad_rows - NAMED_BAD_ROWS));
        }
        self.notes.extend(summary.notes.iter().chain(&table.gaps()).map(|note| without_options(&note.to_string())));
        Ok(Outcome::Stats { table: Box::new(table), results: summary.written, occupied: summary.occupied })
    }

    fn pattern(&mut self, path: &Path, options: &Options) -> Result<Outcome, FileError> {
        let Options { choices, game, pattern, .. } = options.clone();
        let table = PatternTable::open(path, &pattern::Options { choices, game, ..pattern })?;
        self.columns = table.understood();
        self.sheets = table.sheets().into();
        self.pattern_names.clone_from(&table.names);
        let imported = table.convert()?;
        self.notes.extend(imported.notes.iter().map(|note| without_options(&note.to_string())));
        Ok(Outcome::Weapon(Box::new(imported.weapon)))
    }
}
