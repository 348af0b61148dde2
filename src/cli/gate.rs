//! Decides whether a game with errors or warnings is written, and says why if it is not.
//!
//! Where a function takes `verb`, it is the word for what is then not done: "built" or "exported".

use super::args::GateFlags;
use super::task::CompileError;
use super::{Outcome, Stop, terminal};
use crate::diag::report::Report;
use crate::diag::{Code, Diagnostic, printable};

/// Shows the report, and fails unless the game may be written in spite of it.
pub fn admit(report: &Report, flags: &GateFlags, verb: &str) -> Outcome {
    terminal::show(&report.diagnostics);
    if flags.force || report.passes(flags.strict) {
        return Ok(());
    }
    let leaves_nothing_to_write = |diagnostic: &Diagnostic| match diagnostic.code {
        Code::BadLayout | Code::NothingToPrint => true,
        // A limit that one card passes only crosses out that card.
        Code::Limit => diagnostic.card.is_none(),
        _ => false,
    };
    let would_force_help = !report.diagnostics.iter().any(leaves_nothing_to_write);
    let advice = if would_force_help { "; --force writes it anyway" } else { "" };
    Err(refuse(report, verb, advice))
}

/// The `Stop` for a game that could not be compiled, which not even `--force` writes.
pub fn give_up(error: CompileError, verb: &str) -> Stop {
    match error {
        CompileError::Usage(mistake) => Stop::Usage(mistake),
        CompileError::Unreadable(report) => {
            terminal::show(&report.diagnostics);
            refuse(&report, verb, "")
        }
    }
}

/// Fails on an error, and on a warning too if `is_strict`. So a game that was written with
/// `--force` still ends the command in failure.
pub fn verdict(report: &Report, is_strict: bool) -> Outcome {
    if report.passes(is_strict) { Ok(()) } else { Err(Stop::Failed) }
}

/// Prints a line such as "not built: harbour has 2 errors", followed by `advice`.
fn refuse(report: &Report, verb: &str, advice: &str) -> Stop {
    let game = printable(&report.game);
    terminal::remark(&format!("not {verb}: {game} has {}{advice}", report.findings()));
    Stop::Failed
}
