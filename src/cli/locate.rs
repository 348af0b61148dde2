//! From what the user typed to game files.

use std::path::{Path, PathBuf};

use super::{Outcome, usage};
use crate::diag::report::Report;
use crate::diag::{Code, Diagnostic, suggest};
use crate::load;
use crate::world::World;

pub const GAME_FILE: &str = "game.toml";

pub struct Target {
    pub file: PathBuf,
    /// Names the output.
    pub name: String,
    /// What follows the `#` of a workbook.
    pub sheet: Option<String>,
    /// Set if there is no such game.
    pub missing: Option<Diagnostic>,
    /// The folder of `--root`, if that is given.
    root: Option<PathBuf>,
}

impl Target {
    fn new(file: PathBuf) -> Target {
        let folder = || {
            let folder = dunce::canonicalize(std::path::absolute(&file).ok()?.parent()?).ok()?;
            folder.file_name().map(ToOwned::to_owned)
        };
        let name = if file.ends_with(GAME_FILE) {
            folder()
        } else {
            file.file_stem().map(ToOwned::to_owned)
        };
        Target {
            name: name.map_or("game".to_owned(), |name| name.to_string_lossy().into_owned()),
            file,
            sheet: None,
            missing: None,
            root: None,
        }
    }

    /// The game's files as they are on disk now.
    pub fn world(&self) -> Result<World, Report> {
        let world = match &self.missing {
            Some(error) => Err(error.clone()),
            None => World::new(&self.file, self.root.as_deref()),
        };
        world.map_err(|error| Report::of_error(&self.name, error))
    }
}

fn games_in(data: &Path) -> Vec<Target> {
    let entries = std::fs::read_dir(data)
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let files = entries
        .map(|entry| entry.path())
        .map(|path| if path.is_dir() { path.join(GAME_FILE) } else { path });
    let mut files: Vec<PathBuf> = files
        .filter(|file| {
            file.is_file()
                && file.extension().is_some_and(|end| end == "toml")
                && !load::is_card_list(file)
        })
        .collect();
    files.sort();
    files.into_iter().map(Target::new).collect()
}

fn find(typed: &Path, data: &Path) -> Target {
    if let Some((file, Some(sheet))) =
        typed.to_str().map(load::split_part).filter(|(file, _)| Path::new(file).is_file())
    {
        return Target { sheet: Some(sheet.to_owned()), ..Target::new(file.into()) };
    }
    let mut named = data.join(typed).into_os_string();
    named.push(".toml");
    let candidates =
        [typed.to_owned(), typed.join(GAME_FILE), data.join(typed).join(GAME_FILE), named.into()];
    candidates.into_iter().find(|file| file.is_file()).map(Target::new).unwrap_or_else(|| {
        let (typed_name, known) = (typed.display().to_string(), games_in(data));
        let hint = if known.is_empty() {
            "name a game file, or a folder that holds game.toml".to_owned()
        } else {
            suggest(&typed_name, known.iter().map(|game| game.name.as_str()))
        };
        Target {
            missing: Some(
                Diagnostic::new(Code::MissingFile, format!("there is no game `{typed_name}`"))
                    .hint(hint),
            ),
            ..Target::new(typed.to_owned())
        }
    })
}

pub fn games(typed: &[PathBuf], root: Option<&Path>) -> Outcome<Vec<Target>> {
    let data = root.unwrap_or(Path::new("")).join("data");
    let own = [Path::new(""), root.unwrap_or(Path::new(""))]
        .map(|folder| folder.join(GAME_FILE))
        .into_iter()
        .find(|file| file.is_file());
    let mut targets = match (typed, own) {
        ([], Some(file)) => vec![Target::new(file)],
        ([], None) => games_in(&data),
        _ => typed.iter().map(|typed| find(typed, &data)).collect(),
    };
    for target in &mut targets {
        target.root = root.map(Path::to_owned);
    }
    if targets.is_empty() {
        Err(usage(
            "there is no game.toml here, and no game in ./data",
            "name a game file, or run this in a project's folder",
        ))
    } else {
        Ok(targets)
    }
}

pub fn one_game(typed: Option<&PathBuf>, root: Option<&Path>) -> Outcome<Target> {
    let mut targets = games(typed.map_or(&[], std::slice::from_ref), root)?;
    match targets.len() {
        1 => Ok(targets.swap_remove(0)),
        _ => Err(usage(
            "there are several games here",
            format!("name one: {}", suggest("", targets.iter().map(|game| game.name.as_str()))),
        )),
    }
}
