//! `diff`, which lists the cards that were added, changed and removed.

use super::args::{DiffArgs, DiffFormat};
use super::{Outcome, Stop, terminal, usage};
use crate::game::PrintOptions;
use crate::history::report;

pub fn diff(args: &DiffArgs) -> Outcome {
    let flags = &args.pieces;
    let target = flags.selection.target(args.game.as_ref())?;
    if flags.copies.is_some() {
        let message = "`diff` compares the real copies, so it takes no --copies";
        return Err(usage(message, "leave it out"));
    }
    let print = PrintOptions { ink: args.ink, ..PrintOptions::default() };
    let (compiled, verdict) = flags.survey(&target, &print)?;
    let comparison = compiled.comparison.ok_or(Stop::Failed)?;
    // A list that could not be read would show as cards removed.
    if compiled.build.game().is_incomplete() {
        return Err(Stop::Failed);
    }

    let baseline = flags.since.as_deref().unwrap_or("the last print");
    match args.format {
        DiffFormat::Human => terminal::say_lines(&report::human(&comparison, baseline))?,
        DiffFormat::Markdown => terminal::say_lines(&report::markdown(&comparison, baseline))?,
        DiffFormat::Json => terminal::say_json(&report::json(&comparison))?,
    }
    verdict
}
