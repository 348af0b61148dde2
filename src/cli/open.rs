//! From the flags and a target to a game that is read or compiled.

use std::path::PathBuf;

use super::args::{GateFlags, PieceFlags, SelectionFlags};
use super::locate::{self, Target};
use super::{Outcome, Stop, terminal};
use crate::compile::{self, Build, Request, Scopes};
use crate::diag::report::Report;
use crate::diag::{Code, Diagnostic, Diagnostics, Source, printable};
use crate::expr::Expr;
use crate::game::{ChosenCard, PrintOptions, Selection};
use crate::history::{self, Baseline, BaselineError, Comparison};
use crate::load::Overrides;
use crate::world::World;

/// A build, narrowed to what has changed if the flags ask for that.
pub struct Compiled {
    pub build: Build,
    /// Set if the build was compared with a revision or with its print record.
    pub comparison: Option<Comparison>,
}

/// A compiled game, or else the report on why it, or its baseline, could not be read.
pub type Attempt = Result<Compiled, Report>;

impl SelectionFlags {
    /// The one game that was named, or else the only one there is.
    pub fn target(&self, typed: Option<&PathBuf>) -> Outcome<Target> {
        locate::one_game(typed, self.root.as_deref())
    }

    /// The games that were named, or else all that there are.
    pub fn targets(&self, typed: &[PathBuf]) -> Outcome<Vec<Target>> {
        locate::games(typed, self.root.as_deref())
    }

    pub fn request(&self, target: &Target) -> Outcome<Request> {
        let parse = |text: &String| Expr::parse(text, &Source::flag("--where", text));
        let filter = self.filter.as_ref().map(parse).transpose().map_err(Stop::Usage)?;
        let overrides = Overrides {
            print: PrintOptions::default(),
            players: self.players,
            language: self.lang.clone(),
            sheet: target.sheet.clone(),
        };
        Ok(Request {
            name: target.name.clone(),
            overrides,
            selection: Selection { only: self.only.clone(), filter, ..Selection::default() },
            ..Request::default()
        })
    }
}

impl PieceFlags {
    pub fn request(&self, target: &Target, print: &PrintOptions) -> Outcome<Request> {
        let mut request = self.selection.request(target)?;
        request.overrides.print = print.clone();
        request.selection.copies = self.copies.map(|copies| copies as usize);
        request.uses_system_fonts = self.system_fonts;
        Ok(request)
    }

    /// What `--since` or `--changed` compares with, if either is given.
    pub fn baseline(&self) -> Option<Baseline> {
        let record = Baseline::Record { may_be_missing: false, reprints_redrawn: self.redrawn };
        self.since.clone().map(Baseline::Revision).or(self.changed.then_some(record))
    }

    /// Compiles a game, and keeps only what has changed since the baseline of these flags.
    pub fn compile(&self, target: &Target, request: &Request) -> Outcome<Attempt> {
        self.compile_against(target, request, self.baseline())
    }

    /// Like `compile`, but it compares with `baseline`, which need not be that of the flags.
    pub fn compile_against(
        &self,
        target: &Target,
        request: &Request,
        baseline: Option<Baseline>,
    ) -> Outcome<Attempt> {
        match target.world() {
            Ok(world) => self.compile_world(&world, request, baseline),
            Err(report) => Ok(Err(report)),
        }
    }

    /// Like `compile_against`, for a caller that keeps the world.
    pub fn compile_world(
        &self,
        world: &World,
        request: &Request,
        baseline: Option<Baseline>,
    ) -> Outcome<Attempt> {
        let mut build = match compile::compile(world, request) {
            Ok(build) => build,
            Err(report) => return Ok(Err(report)),
        };
        build.check_request().map_err(Stop::Usage)?;
        let Some(baseline) = baseline else { return Ok(Ok(Compiled { build, comparison: None })) };

        let comparison = match history::compare(&build, &baseline) {
            Ok(comparison) => comparison,
            Err(BaselineError::UnknownRevision(mistake)) => return Err(Stop::Usage(mistake)),
            Err(BaselineError::Unreadable(error)) => {
                build.diagnostics.push(error);
                return Ok(Err(build.report(build.diagnostics.clone())));
            }
        };
        build.diagnostics.extend(comparison.warning.clone());
        // The first build to be marked is the whole kit, with its rulebook.
        if self.baseline().is_some() && !comparison.is_first_print {
            build.keep_for_reprint(&comparison.to_print());
        }
        Ok(Ok(Compiled { build, comparison: Some(comparison) }))
    }

    /// Compiles a game only to compare it, so its rules need not hold. It shows what makes the
    /// comparison doubtful, and says whether that is free of errors.
    pub fn survey(&self, target: &Target, print: &PrintOptions) -> Outcome<(Compiled, Outcome)> {
        let request = Request { skips_rules: true, ..self.request(target, print)? };
        let show_doubts = |mut report: Report| {
            report
                .diagnostics
                .retain(|found| found.is_error() || found.code == Code::FaultyRevision);
            terminal::show(&report.diagnostics);
            verdict(&report, false)
        };
        match self.compile(target, &request)? {
            Ok(compiled) => {
                let build = &compiled.build;
                let outcome = show_doubts(build.report(build.diagnostics.clone()));
                Ok((compiled, outcome))
            }
            Err(report) => show_doubts(report).and(Err(Stop::Failed)),
        }
    }
}

/// Fails on an error, and on a warning too if `is_strict`.
pub fn verdict(report: &Report, is_strict: bool) -> Outcome {
    if report.passes(is_strict) { Ok(()) } else { Err(Stop::Failed) }
}

/// Shows why nothing is written. `verb` is "built" or "exported".
fn refuse(report: &Report, verb: &str, way_out: &str) -> Stop {
    let game = printable(&report.game);
    terminal::remark(&format!("not {verb}: {game} has {}{way_out}", report.findings()));
    Stop::Failed
}

/// Shows the report on a game that could not be read, and that it is not built or exported.
pub fn give_up(report: &Report, verb: &str) -> Stop {
    terminal::show(&report.diagnostics);
    refuse(report, verb, "")
}

impl GateFlags {
    /// Shows the report, and fails unless the game may be written in spite of it.
    pub fn admit(&self, report: &Report, verb: &str) -> Outcome {
        terminal::show(&report.diagnostics);
        if self.force || report.passes(self.strict) {
            return Ok(());
        }
        let leaves_nothing =
            |found: &Diagnostic| matches!(found.code, Code::BadLayout | Code::NothingToPrint);
        if report.diagnostics.iter().any(leaves_nothing) {
            Err(refuse(report, verb, ""))
        } else {
            Err(refuse(report, verb, "; --force writes it anyway"))
        }
    }
}

/// A game that was read without errors, for a command that only asks about its cards.
pub struct Query {
    pub scopes: Scopes,
    pub selection: Selection,
}

/// Shows the diagnostics, and stops if any of them is an error.
fn show_and_stop_at_errors(diagnostics: Vec<Diagnostic>) -> Outcome {
    let report = Report::new("", Vec::new(), diagnostics);
    terminal::show(&report.diagnostics);
    verdict(&report, false)
}

impl Query {
    /// Reads the game. Its rules need not hold, and no face is made.
    pub fn open(flags: &SelectionFlags, typed: Option<&PathBuf>) -> Outcome<Query> {
        let target = flags.target(typed)?;
        let request = flags.request(&target)?;
        let loaded = target.world().and_then(|world| compile::read(&world, &request));
        let loaded = loaded.map_err(|report| {
            terminal::show(&report.diagnostics);
            Stop::Failed
        })?;
        loaded.output.check_overrides().map_err(Stop::Usage)?;
        show_and_stop_at_errors(loaded.diagnostics)?;
        Ok(Query { scopes: loaded.output, selection: request.selection })
    }

    /// The selected cards, those with no copies too.
    pub fn choose(&self) -> Outcome<Vec<ChosenCard>> {
        let plain = &self.scopes.plain;
        self.selection.check(plain).map_err(Stop::Usage)?;
        let diagnostics = Diagnostics::default();
        let chosen = self.selection.choose(plain, &diagnostics);
        show_and_stop_at_errors(diagnostics.into_vec())?;
        Ok(chosen)
    }
}
