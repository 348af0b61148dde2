//! Finds the game files that the user's words stand for.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::{Outcome, usage};
use crate::diag::report::Report;
use crate::diag::{Code, Diagnostic, suggest};
use crate::load;
use crate::world::{GAME_FILE, World};

/// A game that a command is to work on, which has not been read yet.
#[derive(Clone)]
pub struct Target {
    /// The game file, or a bare card list.
    pub file: PathBuf,
    /// What reports and output files call the game.
    pub name: String,
    /// The worksheet that is named after the `#` in `book.xlsx#Ships`.
    pub worksheet: Option<String>,
    /// The error to report, if there is no such game.
    pub missing: Option<Diagnostic>,
    /// The folder of `--root`, if that is given.
    root: Option<PathBuf>,
}

impl Target {
    pub fn new(file: PathBuf) -> Target {
        Target { name: game_name(&file), file, worksheet: None, missing: None, root: None }
    }

    /// One worksheet of a workbook, which is named after both so that each has its own output.
    fn of_worksheet(workbook: PathBuf, worksheet: &str) -> Target {
        let mut target = Target::new(workbook);
        if worksheet != load::EVERY_LIST {
            target.name += "-";
            target.name += &worksheet.trim().replace(|c: char| !c.is_alphanumeric(), "-");
        }
        target.worksheet = Some(worksheet.to_owned());
        target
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

/// A target for each name that was typed, even one that names no game. If none was typed, it is
/// `game.toml`, or else every game in `data/`.
pub fn games(typed: &[PathBuf], root: Option<&Path>) -> Outcome<Vec<Target>> {
    let project = root.unwrap_or(Path::new(""));
    let data = project.join("data");
    let mut targets = if typed.is_empty() {
        default_games(project, &data)
    } else {
        typed.iter().map(|typed| find(typed, &data)).collect()
    };
    if targets.is_empty() {
        return Err(usage(
            "there is no game.toml here, and no game in ./data",
            "name a game file, or run this in a project's folder",
        ));
    }
    for target in &mut targets {
        target.root = root.map(Path::to_owned);
    }
    Ok(targets)
}

/// Like `games`, for a command that takes only one. It fails if there are several to choose from.
pub fn one_game(typed: Option<&PathBuf>, root: Option<&Path>) -> Outcome<Target> {
    let mut targets = games(typed.map_or(&[], std::slice::from_ref), root)?;
    if targets.len() > 1 {
        let choice = suggest("", targets.iter().map(|target| target.name.as_str()));
        return Err(usage("there are several games here", format!("name one: {choice}")));
    }
    Ok(targets.remove(0))
}

/// The `game.toml` of the current folder or of the project's, or else every game in `data`.
fn default_games(project: &Path, data: &Path) -> Vec<Target> {
    let candidates = [PathBuf::from(GAME_FILE), project.join(GAME_FILE)];
    match candidates.into_iter().find(|file| file.is_file()) {
        Some(file) => vec![Target::new(file)],
        None => games_in(data),
    }
}

/// Each `NAME.toml` and `NAME/game.toml` in a folder, sorted, but for hidden ones and card lists.
fn games_in(data: &Path) -> Vec<Target> {
    let Ok(entries) = std::fs::read_dir(data) else { return Vec::new() };
    let mut files = Vec::new();
    for entry in entries.flatten() {
        if entry.file_name().to_string_lossy().starts_with('.') {
            continue;
        }
        let path = entry.path();
        let file = if path.is_dir() { path.join(GAME_FILE) } else { path };
        let is_toml = file.extension().is_some_and(|extension| extension == "toml");
        if file.is_file() && is_toml && !load::is_card_list(&file) {
            files.push(file);
        }
    }
    files.sort();
    files.into_iter().map(Target::new).collect()
}

/// The game that one word stands for: a worksheet, a file, a folder, or a name under `data`.
fn find(typed: &Path, data: &Path) -> Target {
    if let Some(text) = typed.to_str()
        && let (workbook, Some(worksheet)) = load::split_list_name(text)
        && Path::new(workbook).is_file()
    {
        return Target::of_worksheet(workbook.into(), worksheet);
    }
    let mut file_in_data = data.join(typed).into_os_string();
    file_in_data.push(".toml");
    let candidates = [
        typed.to_owned(),
        typed.join(GAME_FILE),
        data.join(typed).join(GAME_FILE),
        file_in_data.into(),
    ];
    match candidates.into_iter().find(|file| file.is_file()) {
        Some(file) => Target::new(file),
        None => Target { missing: Some(no_such_game(typed, data)), ..Target::new(typed.into()) },
    }
}

fn no_such_game(typed: &Path, data: &Path) -> Diagnostic {
    let name = typed.display().to_string();
    let known = games_in(data);
    let hint = if known.is_empty() {
        "name a game file, or a folder that holds game.toml".to_owned()
    } else {
        suggest(&name, known.iter().map(|target| target.name.as_str()))
    };
    Diagnostic::new(Code::MissingFile, format!("there is no game `{name}`")).hint(hint)
}

/// A game is named after its file, or after its folder if the file is `game.toml`.
fn game_name(file: &Path) -> String {
    let name = if file.ends_with(GAME_FILE) {
        folder_name(file)
    } else {
        file.file_stem().map(OsString::from)
    };
    name.map_or("game".to_owned(), |name| name.to_string_lossy().into_owned())
}

/// The real name of the folder that holds a file, even if the path gives it as `.` or by a link.
fn folder_name(file: &Path) -> Option<OsString> {
    let file = std::path::absolute(file).ok()?;
    let folder = dunce::canonicalize(file.parent()?).ok()?;
    folder.file_name().map(OsString::from)
}
