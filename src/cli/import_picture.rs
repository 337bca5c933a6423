//! `import picture`: screenshots of a wall into a weapon, an attachment or a stance.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Failure, Outcome,
    options::{Folders, one_of},
    say,
};
use crate::{
    analysis::{DEFAULT_DISTANCE_M, Scenario},
    game::{FieldAxis, Game},
    import::{
        pattern::{DEFAULT_RPM, FieldOfView},
        picture::{
            holes,
            lens::Lens,
            marked,
            screenshot::{Pixel, Screenshot},
            spray::{self, Pattern, Spray},
        },
    },
    report::words::{count, degrees},
    sim::Conditions,
    store::{
        FileError, ron,
        text::has_extension,
        write::{self, Existing},
    },
    weapon::{
        Build, Stance,
        units::{Positive, Rounds, Rpm, Zoom},
    },
};

/// By how many pixels `--first` may miss the hole's rim.
const LEEWAY: f64 = 4.0;

#[derive(clap::Args)]
pub(super) struct Args {
    /// PNG or JPEG screenshots of one set-up; several are averaged
    #[arg(required = true)]
    file: Vec<PathBuf>,
    /// The first hole, in pixels from the top left corner; once for each picture
    #[arg(long, value_name = "X,Y", required = true, value_parser = pixel)]
    first: Vec<Pixel>,
    /// The game's field of view [default: that of --game, where it has one]
    #[arg(long, value_name = "DEG", conflicts_with = "scale")]
    fov: Option<FieldOfView>,
    /// What that is measured across [default: as --game states it, else the picture's own width]
    #[arg(long, conflicts_with = "scale", ignore_case = true, value_parser = one_of(&FieldAxis::ALL, FieldAxis::id))]
    fov_axis: Option<FieldAxis>,
    /// The magnification of the sight through which the picture was taken
    #[arg(long, value_name = "TIMES", conflicts_with = "scale")]
    zoom: Option<Zoom>,
    /// Degrees for each pixel, for a cropped picture
    #[arg(long, value_name = "DEG_PER_UNIT", allow_negative_numbers = true)]
    scale: Option<Positive>,
    /// Rounds a minute [default: 600]
    #[arg(long, value_name = "N", allow_negative_numbers = true, conflicts_with = "against")]
    rpm: Option<Rpm>,
    /// The name of what is made [default: the first file's name]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    name: Option<String>,
    /// The game that it is from
    #[arg(long, value_name = "TEXT")]
    game: Option<String>,
    /// Take only the first N holes of each picture
    #[arg(long, value_name = "N")]
    shots: Option<Rounds>,
    /// Measure the pictures against this weapon, by its id or its file, and make an attachment
    #[arg(long, value_name = "WEAPON")]
    against: Option<String>,
    /// That attachment's slot
    #[arg(long, requires = "against", default_value = "grip")]
    slot: String,
    /// Give that weapon this stance's factor, and make no attachment
    #[arg(long, requires = "against", conflicts_with = "slot", value_parser = one_of(&[Stance::Crouch, Stance::Prone], Stance::id))]
    stance: Option<Stance>,
    #[command(flatten)]
    folders: Folders,
    /// Write the picture to this PNG file with its holes numbered; once for each picture
    #[arg(long, value_name = "FILE")]
    marked: Vec<PathBuf>,
    /// Write the result to this file instead of printing it
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
}

fn pixel(text: &str) -> Result<Pixel, String> {
    let numbers: Option<Vec<f64>> = text.split([',', ';']).map(|number| number.trim().parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[x, y]) => Ok(Pixel { x, y }),
        _ => Err("write it as X,Y, for example 922,680".into()),
    }
}

/// Prints a file's text, or writes it.
pub(super) fn deliver(text: &str, output: Option<&Path>, force: bool) -> Outcome {
    match output {
        Some(path) => write::atomically(path, text.as_bytes(), Existing::replace_if(force))?,
        None => io::stdout().write_all(text.as_bytes())?,
    }
    Ok(())
}

impl Args {
    fn check(&self) -> Outcome {
        let pictures = self.file.len();
        let wrong = if self.first.len() != pictures {
            "give --first once for each picture, in their order"
        } else if ![0, pictures].contains(&self.marked.len())
            || !self.marked.iter().all(|path| has_extension(path, "png"))
        {
            "give --marked a .png file for each picture, in their order"
        } else if self.name.iter().chain([&self.slot]).any(|text| text.trim().is_empty()) {
            "--name and --slot cannot be blank"
        } else {
            return Ok(());
        };
        Err(Failure::Usage(wrong.into()))
    }

    fn lens(&self) -> Result<Lens, Failure> {
        if let Some(scale) = self.scale {
            return Ok(Lens::Scaled(scale.0));
        }
        // An axis of the user's own means that the angle is the true one, and not a game's number for it.
        let game = self.game.as_deref().and_then(Game::named).filter(|_| self.fov_axis.is_none());
        let stated = self.fov.map(|fov| fov.0).or(game.and_then(|game| game.usual_field)).ok_or_else(|| {
            Failure::Usage(
                "give the game's field of view with --fov, or the degrees for each pixel with --scale".into(),
            )
        })?;
        let (field_deg, axis) = game.map_or((stated, self.fov_axis), |game| (game.field_deg(stated), Some(game.axis)));
        Ok(Lens::View { field_deg, axis, zoom: self.zoom.map_or(1.0, |zoom| zoom.0) })
    }

    fn most_shots(&self) -> usize {
        self.shots.map_or(usize::MAX, |shots| shots.0 as usize)
    }

    fn trace(&self, index: usize, lens: Lens) -> Result<Spray, Failure> {
        let (path, first) = (&self.file[index], self.first[index]);
        let (picture, Pixel { x, y }) = (Arc::new(Screenshot::read(path)?), first);
        if !picture.contains(first) {
            return Err(FileError::new(
                path,
                format!("{x},{y} is outside its {}×{} pixels", picture.width, picture.height),
            )
            .into());
        }
        let mut holes = holes::find(picture.clone(), first, LEEWAY)
            .ok_or_else(|| FileError::new(path, format!("there is no hole at {x},{y}")))?;
        say(format_args!("found {} in {}", count(holes.places.len(), "hole"), path.display()));
        holes.places.truncate(self.most_shots());
        if let Some(marked) = self.marked.get(index) {
            write::atomically(marked, &marked::png(&picture, &holes)?, Existing::replace_if(self.force))?;
        }
        Ok(Spray { title: path.display().to_string(), aims: lens.angles(&picture, &holes.places) })
    }

    fn pattern(&self, sprays: &[Spray]) -> Result<Pattern, FileError> {
        self.check_counts(sprays)?;
        Pattern::of(sprays).map_err(|why| FileError::new(&self.file[0], why))
    }

    fn check_counts(&self, sprays: &[Spray]) -> Result<(), FileError> {
        let remedy = "--marked shows them, and --shots N takes the first N of each";
        spray::check_counts(sprays).map_err(|why| FileError::new(&self.file[0], format!("{why}; {remedy}")))
    }

    /// The text of an attachment, or of the weapon with a stance.
    fn measure(&self, sprays: &[Spray], against: &str, name: &str) -> Result<String, Failure> {
        let weapon = self.folders.catalogue()?.weapon(against)?;
        let scenario = Scenario::new(Build::new(weapon.clone()), Conditions::default(), DEFAULT_DISTANCE_M);
        let shots = scenario.nominal().take(self.most_shots().min(scenario.loadout.magazine as usize));
        let bare = Spray { title: weapon.file.name.clone(), aims: shots.map(|shot| shot.carried).collect() };
        self.check_counts(&[std::slice::from_ref(&bare), sprays].concat())?;
        let change = self
            .pattern(sprays)?
            .change_from(&self.pattern(&[bare])?)
            .map_err(|why| FileError::new(&self.file[0], why))?;
        let mut file = (*weapon.file).clone();
        let Some(stance) = self.stance else {
            let part = change.attachment(name, &self.slot, &weapon.id, &file);
            say(format_args!("{name}: {}", part.effects()));
            return Ok(ron::to_text(&part));
        };
        say(format_args!("{}: recoil × {}", stance.id(), change.set_stance(&mut file, stance)));
        Ok(ron::to_text(&file))
    }
}

pub(super) fn run(args: &Args) -> Outcome {
    args.check()?;
    let lens = args.lens()?;
    let sprays = (0..args.file.len()).map(|index| args.trace(index, lens)).collect::<Result<Vec<_>, _>>()?;
    let stem = args.file[0].file_stem().unwrap_or_default().to_string_lossy();
    let name = args.name.as_deref().or(Some(stem.trim()).filter(|stem| !stem.is_empty())).unwrap_or("Traced");
    let text = match &args.against {
        Some(against) => args.measure(&sprays, against, name)?,
        None => {
            let pattern = args.pattern(&sprays)?;
            say(format_args!("it climbs {}", degrees(pattern.climb_deg())));
            if args.rpm.is_none() {
                say(format_args!("note: no rate of fire was given, so it is {} rpm; --rpm sets it", DEFAULT_RPM.0));
            }
            let game = args.game.as_deref().map(str::trim).filter(|game| !game.is_empty());
            let game = game.map(|game| Game::named(game).map_or(game, |game| game.name));
            ron::to_text(&pattern.weapon(name, game, args.rpm.unwrap_or(DEFAULT_RPM)))
        }
    };
    deliver(&text, args.output.as_deref(), args.force)
}
