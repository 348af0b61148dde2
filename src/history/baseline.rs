//! Finds the edition that a build is compared with: a git revision, or the print record.

use super::compare::{Comparison, Redrawn};
use super::edition::Edition;
use super::record;
use crate::compile::{Build, Request, compile};
use crate::diag::{Code, Diagnostic, Severity};
use crate::game::Selection;
use crate::world::shown;

/// What a build is compared with.
pub enum Baseline {
    /// The game as it was at this git revision.
    Revision(String),
    /// The build that was last marked as printed.
    Record {
        /// If there is no record yet, take it that nothing has been printed.
        may_be_missing: bool,
        /// Count a card as changed if only the way in which deckpress draws it has changed.
        reprints_redrawn: bool,
    },
}

/// Why there is nothing to compare with.
pub enum BaselineError {
    /// git knows no such revision.
    UnknownRevision(Diagnostic),
    /// The game at the revision, or the print record, is missing or damaged.
    Unreadable(Diagnostic),
}

/// Compares a build with an earlier edition of the same game.
pub fn compare(build: &Build, baseline: &Baseline) -> Result<Comparison, BaselineError> {
    match *baseline {
        Baseline::Revision(ref revision) => compare_with_revision(build, revision),
        Baseline::Record { may_be_missing, reprints_redrawn } => {
            let redrawn = if reprints_redrawn { Redrawn::Reprint } else { Redrawn::Keep };
            match record::read(build).map_err(BaselineError::Unreadable)? {
                Some(printed) => Ok(Comparison::new(printed, build, redrawn)),
                None if may_be_missing => {
                    let mut comparison = Comparison::new(Edition::default(), build, redrawn);
                    comparison.is_first_print = true;
                    Ok(comparison)
                }
                None => Err(BaselineError::Unreadable(no_record(build))),
            }
        }
    }
}

fn no_record(build: &Build) -> Diagnostic {
    let path = shown(&record::path(build));
    let message = format!("no build is marked as printed: there is no `{path}`");
    Diagnostic::new(Code::MissingFile, message)
        .at(&build.game().info.span)
        .hint("add --mark-printed to the build that you print")
}

fn compare_with_revision(build: &Build, revision: &str) -> Result<Comparison, BaselineError> {
    let world = build.world().at(revision).map_err(BaselineError::UnknownRevision)?;
    if !world.has_game_file() {
        let mut comparison = Comparison::new(Edition::default(), build, Redrawn::Reprint);
        comparison.warning = Some(no_game_file(build, revision));
        return Ok(comparison);
    }
    let old = match compile(&world, &request_for_revision(&build.request)) {
        Ok(old) if !old.game().is_incomplete() => old,
        Ok(old) => return Err(unreadable(build, revision, &old.diagnostics)),
        Err(report) => return Err(unreadable(build, revision, &report.diagnostics)),
    };
    let mut comparison = Comparison::new(Edition::of(&old), build, Redrawn::Reprint);
    comparison.warning = lost_files(build, revision, &old);
    Ok(comparison)
}

/// The request for the old revision. It drops `--where`, since a card that it picks today may not
/// have matched then.
fn request_for_revision(request: &Request) -> Request {
    Request {
        selection: Selection { only: request.selection.only.clone(), ..Selection::default() },
        skips_rules: true,
        face_cache: None,
        ..request.clone()
    }
}

fn no_game_file(build: &Build, revision: &str) -> Diagnostic {
    let message =
        format!("this game file did not exist at `{revision}`, so every piece counts as added");
    Diagnostic::new(Code::FaultyRevision, message)
        .at(&build.game().info.span)
        .hint("if it has been moved or renamed, name a later revision")
}

/// A diagnostic about a whole revision, which gives one of the revision's own as its cause.
fn faulty_revision(build: &Build, message: String, cause: &Diagnostic) -> Diagnostic {
    let diagnostic =
        Diagnostic::new(Code::FaultyRevision, message).at(&build.game().info.span).hint(
            "name a revision that has all the game's files and passes `check`, committing one \
         if need be; or use --mark-printed, and then --changed",
        );
    match &cause.span {
        Some(span) => diagnostic.see(span, &cause.message),
        None => diagnostic.note(&cause.message),
    }
}

fn unreadable(build: &Build, revision: &str, old_diagnostics: &[Diagnostic]) -> BaselineError {
    let unexplained = Diagnostic::new(Code::FaultyRevision, "it is incomplete");
    let cause = old_diagnostics.iter().find(|cause| cause.is_error()).unwrap_or(&unexplained);
    let message = format!("the game cannot be read as it was at `{revision}`");
    BaselineError::Unreadable(faulty_revision(build, message, cause).severity(Severity::Error))
}

/// Warns of art or fonts that the revision lacks, which is usually because git ignores them.
fn lost_files(build: &Build, revision: &str, old: &Build) -> Option<Diagnostic> {
    const LOSSES: [Code; 5] =
        [Code::MissingFile, Code::MissingFont, Code::BadImage, Code::BadFont, Code::UnknownIcon];
    // A file that the working tree lacks too has been reported already.
    let is_reported = |code: Code| build.diagnostics.iter().any(|current| current.code == code);
    let cause = old
        .diagnostics
        .iter()
        .find(|cause| LOSSES.contains(&cause.code) && !is_reported(cause.code))?;
    let message = format!(
        "some pieces cannot be drawn as they were at `{revision}`, so they count as changed"
    );
    Some(faulty_revision(build, message, cause))
}
