//! Compiles a game as the flags say, and narrows it to what has changed if they ask for that.

use super::args::PieceFlags;
use super::locate::Target;
use super::{Outcome, Stop, terminal};
use crate::compile::{Build, Request, compile};
use crate::diag::report::Report;
use crate::diag::{Code, Diagnostic};
use crate::game::PrintOptions;
use crate::history::{self, Baseline, BaselineError, Comparison};
use crate::world::World;

/// A game that is about to be compiled. A command may adjust it between `new` and `run`.
pub struct CompileTask<'a> {
    target: &'a Target,
    pub request: Request,
    /// The earlier edition to compare the build with.
    pub baseline: Option<Baseline>,
    /// `--since` or `--changed` is given. `--mark-printed` alone compares, but keeps every piece.
    keeps_only_changes: bool,
}

/// A build, which may have errors, and how it differs from the task's baseline if there is one.
pub struct Compiled {
    pub build: Build,
    pub comparison: Option<Comparison>,
}

/// Why there is no build. Neither reason has been shown yet.
pub enum CompileError {
    /// A flag names something that is not there, such as a component or a revision.
    Usage(Diagnostic),
    /// The game, or the edition that it is compared with, could not be read.
    Unreadable(Report),
}

impl<'a> CompileTask<'a> {
    /// The task that the flags describe, with `print` over the game's own print settings.
    pub fn new(
        target: &'a Target,
        flags: &PieceFlags,
        print: &PrintOptions,
    ) -> Outcome<CompileTask<'a>> {
        let request = flags.request(target, print)?;
        let baseline = flags.baseline();
        let keeps_only_changes = baseline.is_some();
        Ok(CompileTask { target, request, baseline, keeps_only_changes })
    }

    /// Compiles the game from its files as they are on disk.
    pub fn run(&self) -> Result<Compiled, CompileError> {
        let world = self.target.world().map_err(CompileError::Unreadable)?;
        self.run_on(&world)
    }

    /// Like `run`, for a caller that needs the world afterwards.
    pub fn run_on(&self, world: &World) -> Result<Compiled, CompileError> {
        let mut build = compile(world, &self.request).map_err(CompileError::Unreadable)?;
        build.check_request().map_err(CompileError::Usage)?;
        let Some(baseline) = &self.baseline else {
            return Ok(Compiled { build, comparison: None });
        };

        let comparison = match history::compare(&build, baseline) {
            Ok(comparison) => comparison,
            Err(BaselineError::UnknownRevision(mistake)) => {
                return Err(CompileError::Usage(mistake));
            }
            Err(BaselineError::Unreadable(error)) => {
                build.diagnostics.push(error);
                return Err(CompileError::Unreadable(build.report(build.diagnostics.clone())));
            }
        };
        if let Some(warning) = &comparison.warning {
            build.diagnostics.push(warning.clone());
        }
        // The first build to be marked is the whole kit, with its rulebook.
        if self.keeps_only_changes && !comparison.is_first_print {
            build.keep_for_reprint(&comparison.to_print());
        }
        Ok(Compiled { build, comparison: Some(comparison) })
    }
}

impl Compiled {
    /// Fails if the build has an error. It shows nothing.
    pub fn fail_on_errors(&self) -> Outcome {
        let has_errors = self.build.diagnostics.iter().any(Diagnostic::is_error);
        if has_errors { Err(Stop::Failed) } else { Ok(()) }
    }
}

/// Compiles a game only to say what has changed in it, so its rules are not tested. Its errors are
/// shown, but it fails only if there is no build at all.
pub fn compile_to_compare(
    target: &Target,
    flags: &PieceFlags,
    print: &PrintOptions,
) -> Outcome<Compiled> {
    let mut task = CompileTask::new(target, flags, print)?;
    task.request.skips_rules = true;
    match task.run() {
        Ok(compiled) => {
            show_doubts(compiled.build.report(compiled.build.diagnostics.clone()));
            Ok(compiled)
        }
        Err(CompileError::Unreadable(report)) => {
            show_doubts(report);
            Err(Stop::Failed)
        }
        Err(CompileError::Usage(mistake)) => Err(Stop::Usage(mistake)),
    }
}

/// Shows the diagnostics that cast doubt on a comparison: errors, and the warning about a revision.
fn show_doubts(report: Report) {
    let mut doubts = report.diagnostics;
    doubts.retain(|diagnostic| diagnostic.is_error() || diagnostic.code == Code::FaultyRevision);
    terminal::show(&doubts);
}
