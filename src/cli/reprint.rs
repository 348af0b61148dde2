//! The part of `build` that keeps a printed copy up to date: the pull list, and `--mark-printed`.

use std::io::Write;

use super::args::{BuildArgs, PieceFlags};
use super::{Outcome, save, table, terminal, usage};
use crate::compile::Build;
use crate::diag::counted;
use crate::game::{Selection, Sides};
use crate::history::{Baseline, Comparison, record, report};
use crate::kit::Kit;
use crate::world::shown;

/// Refuses `--mark-printed` together with a flag that makes the PDF something other than the
/// finished cards, since the print record must say what the designer holds.
pub fn check_markable(args: &BuildArgs) -> Outcome {
    let refuse = |flag: &str, hint: &str| {
        Err(usage(format!("--mark-printed cannot be used with {flag}"), hint))
    };
    let flags = &args.kit.pieces;
    if !args.mark_printed {
        Ok(())
    } else if flags.since.is_some() {
        refuse("--since", "use --changed, which compares with what was marked")
    } else if flags.copies.is_some() {
        refuse("--copies", "a proof is not the deck: mark the build that has every copy")
    } else if args.gate.force {
        refuse("--force", "mend the errors first")
    } else if matches!(args.kit.print.sides, Some(Sides::Front | Sides::Back)) {
        let hint = "print both sides first, then run this again without --sides";
        refuse("--sides front or back", hint)
    } else {
        Ok(())
    }
}

/// What a build that is to be marked is compared with. That is the print record even without
/// `--changed`, since the cards that the build does not select stay in the record as they are.
pub fn baseline_for_marking(flags: &PieceFlags) -> Baseline {
    // Without --changed, every selected card is printed as it is drawn today.
    let reprints_redrawn = flags.redrawn || !flags.changed;
    Baseline::Record { may_be_missing: true, reprints_redrawn }
}

/// Lists the copies to take out of the sleeves, and whatever else the reprint leaves undone.
pub fn say_what_to_pull(comparison: &Comparison, selection: &Selection) -> Outcome {
    let pulls = report::pull_list(comparison);
    if !pulls.rows.is_empty() {
        let copies = counted(pulls.copies, "copy");
        let list = table::indented(&table::aligned(&pulls.rows));
        terminal::say(&format!("Pull {copies} from the sleeves:\n{list}"))?;
    }
    terminal::say_lines(&report::reminders(comparison, selection))
}

/// Writes the print record, which takes this build's cards as printed.
pub fn mark(build: &Build, comparison: &Comparison, kit: &Kit, is_quiet: bool) -> Outcome {
    let path = record::path(build);
    // The usual hint names -o, which does not move the record.
    let hint = "the record stays beside the game file: make sure that it can be written there";
    save::save(&path, |out| out.write_all(record::text(build, comparison)?.as_bytes()))
        .map_err(|error| terminal::fail(error.hint(hint)))?;
    let advice = if kit.pages.is_empty() { "" } else { ": print this PDF before you build again" };
    terminal::say_summary(&format!("Marked as printed in {}{advice}", shown(&path)), is_quiet)
}
