//! `new`, which writes a project into a folder.

use std::path::Path;

use super::args::NewArgs;
use super::{Outcome, save, terminal};
use crate::diag::{Code, Diagnostic, Fallible, listed};
use crate::scaffold::{NewFile, NewProject};
use crate::world::{full, shown};

/// Writes the project's files, and says what to do next. It never replaces a file: if one of the
/// game's is there already it writes nothing, and it keeps any other.
pub fn new(args: &NewArgs, is_quiet: bool) -> Outcome {
    let folder = &args.folder;
    let project = NewProject::new(&folder_name(folder), args.from);
    check_none_exists(folder, &project.game_files).map_err(terminal::fail)?;
    let (kept, missing): (Vec<&NewFile>, Vec<&NewFile>) =
        project.support_files.iter().partition(|file| exists(folder, file));
    for file in project.game_files.iter().chain(missing) {
        // The usual hint names -o, which this command does not have.
        let hint = "name a folder that you may write to, on a disk that has room";
        save::save_new(&full(folder, &file.path), &file.content)
            .map_err(|error| terminal::fail(error.hint(hint)))?;
    }

    if is_quiet {
        return Ok(());
    }
    for file in kept {
        terminal::say_line(&format!("Kept your own {}.", quoted_path(folder, file)))?;
    }
    terminal::say_lines(&next_steps(folder, &project.game_name))
}

/// The folder's own name, even if it was typed as `.` or does not exist yet.
fn folder_name(folder: &Path) -> String {
    let absolute =
        dunce::canonicalize(folder).or_else(|_| std::path::absolute(folder)).unwrap_or_default();
    absolute.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether anything has the file's path, even a link that leads nowhere.
fn exists(folder: &Path, file: &NewFile) -> bool {
    full(folder, &file.path).symlink_metadata().is_ok()
}

fn quoted_path(folder: &Path, file: &NewFile) -> String {
    format!("`{}`", shown(&full(folder, &file.path)))
}

fn check_none_exists(folder: &Path, files: &[NewFile]) -> Fallible<()> {
    const MOST_NAMED: usize = 3;
    let existing = files.iter().filter(|file| exists(folder, file));
    let paths: Vec<String> = existing.map(|file| quoted_path(folder, file)).collect();
    if paths.is_empty() {
        return Ok(());
    }
    let message = format!("there is {} already", listed(paths, MOST_NAMED));
    let error = Diagnostic::new(Code::WriteFailed, message);
    Err(error.hint("nothing was written; name another folder"))
}

fn next_steps(folder: &Path, game_name: &str) -> Vec<String> {
    let game_folder = full(folder, &format!("data/{game_name}"));
    vec![
        format!("Made a game in {}. Next:", shown(&game_folder)),
        format!("  cd {}", shell_word(folder)),
        "  deckpress watch    # see it in a browser while you edit".to_owned(),
        format!("  deckpress build    # write output/{game_name}.pdf"),
    ]
}

/// The path as it was typed, in quotes if a shell might split it.
fn shell_word(path: &Path) -> String {
    let typed = path.display().to_string();
    let is_plain = typed.chars().all(|c| c.is_alphanumeric() || "-_./\\:".contains(c));
    if is_plain { typed } else { format!("\"{typed}\"") }
}
