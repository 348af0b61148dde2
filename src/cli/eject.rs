//! `eject`, which copies a built-in template into the project for its designer to change.

use std::path::{Path, PathBuf};

use super::args::EjectArgs;
use super::{Outcome, save, terminal, usage};
use crate::diag::{Code, Diagnostic, suggest};
use crate::world::{self, GAME_FILE, TEMPLATES_FOLDER, full, shown};

const FOLDER: &str = "builtin/";

/// Writes the template into `templates/`, and says how to use it. It never replaces a file.
pub fn eject(args: &EjectArgs, is_quiet: bool) -> Outcome {
    let typed = args.template.replace('\\', "/");
    let stem = typed.trim_start_matches(FOLDER).trim_end_matches(".svg");
    let name = format!("{stem}.svg");
    let Some(file) = world::built_in_file(&format!("{FOLDER}{name}")) else {
        let known: Vec<String> =
            world::built_in_names("builtin").iter().map(|name| format!("{FOLDER}{name}")).collect();
        let hint = suggest(&format!("{FOLDER}{name}"), known.iter().map(String::as_str));
        return Err(usage(format!("there is no built-in template `{}`", args.template), hint));
    };

    let path = full(&root(args), &format!("{TEMPLATES_FOLDER}/{name}"));
    if path.symlink_metadata().is_ok() {
        let error =
            Diagnostic::new(Code::WriteFailed, format!("there is `{}` already", shown(&path)));
        return Err(terminal::fail(error.hint("nothing was overwritten; rename that file first")));
    }
    // The usual hint names -o, which this command does not have.
    let hint = "run this in a project's folder that you may write to";
    save::save_new(&path, &file.bytes).map_err(|error| terminal::fail(error.hint(hint)))?;
    let advice = format!("In the game file, name \"{name}\" in place of \"{FOLDER}{name}\".");
    terminal::say_summary(&format!("Wrote {}. {advice}", shown(&path)), is_quiet)
}

/// The root of the project that the current folder belongs to.
fn root(args: &EjectArgs) -> PathBuf {
    match (&args.root, dunce::canonicalize(GAME_FILE)) {
        (Some(root), _) => root.clone(),
        (None, Ok(game_file)) => world::implied_root(&game_file),
        (None, Err(_)) => Path::new("").to_owned(),
    }
}
