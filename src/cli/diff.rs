//! `diff`, which lists the cards that were added, changed and removed.

use super::args::{DiffArgs, DiffFormat};
use super::{Outcome, Stop, task, terminal, usage};
use crate::game::PrintOptions;
use crate::history::report;

/// Prints how a game differs from a revision or from its last print. It fails if the game has
/// errors, but prints the changes first if they can be trusted.
pub fn diff(args: &DiffArgs) -> Outcome {
    let flags = &args.pieces;
    let target = flags.selection.target(args.game.as_ref())?;
    if flags.copies.is_some() {
        let message = "`diff` compares the real copies, so it takes no --copies";
        return Err(usage(message, "leave it out"));
    }
    let print = PrintOptions { ink: args.ink, ..PrintOptions::default() };
    let compiled = task::compile_to_compare(&target, flags, &print)?;
    let Some(comparison) = &compiled.comparison else { return Err(Stop::Failed) };
    // A list that could not be read would show as cards removed.
    if compiled.build.game().is_incomplete() {
        return Err(Stop::Failed);
    }

    let baseline = flags.since.as_deref().unwrap_or("the last print");
    match args.format {
        DiffFormat::Human => terminal::say_lines(&report::human(comparison, baseline))?,
        DiffFormat::Markdown => terminal::say_lines(&report::markdown(comparison, baseline))?,
        DiffFormat::Json => terminal::say_json(&report::json(comparison))?,
    }
    compiled.fail_on_errors()
}
