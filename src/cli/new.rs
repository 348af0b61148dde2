//! `new`, which writes a project into a folder.

use std::path::Path;

use clap::ValueEnum;

use super::args::NewArgs;
use super::{Outcome, Stop, locate, save, table, terminal, usage};
use crate::compile::{self, Request};
use crate::diag::report::Report;
use crate::diag::{Code, Diagnostic, Fallible, keyword, listed, suggest};
use crate::load;
use crate::scaffold::{Example, ListProject, NewProject};
use crate::world::{full, shown};

/// Writes the project's files, and says what to do next. It never replaces a file: if one of the
/// game's is there already it writes nothing, and it keeps any other.
pub fn new(args: &NewArgs, is_quiet: bool) -> Outcome {
    const IGNORE_CASE: bool = true;
    let folder = &args.folder;
    let example = match args.from.as_deref().map(Path::to_string_lossy) {
        None => None,
        Some(typed) => match Example::from_str(&typed, IGNORE_CASE) {
            Ok(example) => Some(example),
            Err(_) => return from_list(folder, &typed, is_quiet),
        },
    };
    let project = NewProject::new(&folder_name(folder), example);
    let mut lines = write(folder, &project)?;
    lines.extend(next_steps(folder, &project.game_name));
    if is_quiet { Ok(()) } else { terminal::say_lines(&lines) }
}

/// Writes a project around a card list, and shows what a build of it would find.
fn from_list(folder: &Path, typed: &str, is_quiet: bool) -> Outcome {
    let (list, worksheet) = load::split_list_name(typed);
    if !Path::new(list).is_file() {
        let examples: Vec<String> = Example::value_variants().iter().map(keyword).collect();
        let examples = suggest(typed, examples.iter().map(String::as_str));
        let hint = format!("name a card list, or a complete game: {examples}");
        return Err(usage(format!("there is no file `{list}`"), hint));
    }
    let made =
        ListProject::new(&folder_name(folder), Path::new(list), worksheet).map_err(|errors| {
            terminal::show(&Report::new("", Vec::new(), errors).diagnostics);
            Stop::Failed
        })?;
    let mut lines = write(folder, &made.project)?;
    show_findings(folder, &made)?;

    let rows: Vec<Vec<String>> = made.sheets.iter().map(|row| row.to_vec()).collect();
    lines.extend(table::aligned(&rows).lines().map(str::to_owned));
    lines.push(format!("From now on, edit the copy: {}", shown(&full(folder, &made.list_path))));
    lines.extend(next_steps(folder, &made.project.game_name));
    if is_quiet { Ok(()) } else { terminal::say_lines(&lines) }
}

/// Shows what is wrong with the new game, and the doubts that its declared fields now silence.
fn show_findings(folder: &Path, made: &ListProject) -> Outcome {
    let game_folder = full(folder, &format!("data/{}", made.project.game_name));
    let target = locate::one_game(Some(&game_folder), None)?;
    let request =
        Request { name: target.name.clone(), defers_decoding: true, ..Request::default() };
    let build = target.world().and_then(|world| compile::compile(&world, &request));
    let found = build.map_or_else(|report| report, |build| build.report(build.diagnostics.clone()));
    let mut doubts = Report::new("", Vec::new(), made.doubts.clone()).diagnostics;
    doubts.retain(|doubt| found.diagnostics.iter().all(|other| other.message != doubt.message));
    terminal::show(&[doubts, found.diagnostics].concat());
    Ok(())
}

/// Writes the files, and returns a line about each that the folder had already.
fn write(folder: &Path, project: &NewProject) -> Outcome<Vec<String>> {
    let game_folder = format!("data/{}/", project.game_name);
    let copies = project.copied_files.iter().map(|file| file.path.as_str());
    let game_files = project.game_files.iter().map(|file| file.path.as_str());
    check_none_exists(
        folder,
        game_files.chain(copies.filter(|path| path.starts_with(&game_folder))),
    )
    .map_err(terminal::fail)?;

    let mut kept = Vec::new();
    let mut save_or_keep = |path: &str, content: &[u8]| {
        if exists(folder, path) {
            kept.push(format!("Kept your own {}.", quoted_path(folder, path)));
            return Ok(());
        }
        // The usual hint names -o, which this command does not have.
        let hint = "name a folder that you may write to, on a disk that has room";
        let saved = save::save_new(&full(folder, path), content);
        saved.map(drop).map_err(|error| terminal::fail(error.hint(hint)))
    };
    for file in project.game_files.iter().chain(&project.support_files) {
        save_or_keep(&file.path, &file.content)?;
    }
    for file in &project.copied_files {
        let content = std::fs::read(&file.original).map_err(|error| {
            let message = format!("cannot read `{}`: {error}", shown(&file.original));
            terminal::fail(Diagnostic::new(Code::UnreadableFile, message).hint("copy it yourself"))
        })?;
        save_or_keep(&file.path, &content)?;
    }
    Ok(kept)
}

/// The folder's own name, even if it was typed as `.` or does not exist yet.
fn folder_name(folder: &Path) -> String {
    let absolute =
        dunce::canonicalize(folder).or_else(|_| std::path::absolute(folder)).unwrap_or_default();
    absolute.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether anything has this path, even a link that leads nowhere.
fn exists(folder: &Path, path: &str) -> bool {
    full(folder, path).symlink_metadata().is_ok()
}

fn quoted_path(folder: &Path, path: &str) -> String {
    format!("`{}`", shown(&full(folder, path)))
}

fn check_none_exists<'a>(folder: &Path, paths: impl Iterator<Item = &'a str>) -> Fallible<()> {
    const MOST_NAMED: usize = 3;
    let existing = paths.filter(|path| exists(folder, path));
    let paths: Vec<String> = existing.map(|path| quoted_path(folder, path)).collect();
    if paths.is_empty() {
        return Ok(());
    }
    let message = format!("the folder already has {}", listed(paths, MOST_NAMED));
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
