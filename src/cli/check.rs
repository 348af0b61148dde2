//! `check`, which does all that `build` does, short of drawing and writing.

use super::args::{CheckArgs, ReportFormat};
use super::locate::Target;
use super::task::{CompileError, CompileTask};
use super::{Outcome, Stop, reports, terminal};
use crate::diag::report::Report;
use crate::diag::{counted, listed};
use crate::game::{Game, Language};
use crate::kit::Kit;

/// Checks each game that is named. It fails if any of them does.
pub fn check(args: &CheckArgs, is_quiet: bool) -> Outcome {
    let mut reports = Vec::new();
    let targets = args.kit.pieces.selection.targets(&args.names.games)?;
    for target in &targets {
        let CheckedGame { report, contents } = check_game(target, args)?;
        if args.format == ReportFormat::Human {
            terminal::show(&report.diagnostics);
            terminal::say_summary(&summary(&report, &contents, args.strict), is_quiet)?;
        }
        reports.push(report);
    }
    reports::print(reports, &targets, args.format, args.strict)
}

/// What was found in one game, and what was looked at.
struct CheckedGame {
    report: Report,
    /// Such as "54 pieces, 6 pages, 3 rules". It is empty if the game could not be read.
    contents: String,
}

fn check_game(target: &Target, args: &CheckArgs) -> Outcome<CheckedGame> {
    let flags = &args.kit.pieces;
    let mut build = match CompileTask::new(target, flags, &args.kit.print)?.run() {
        Ok(compiled) => compiled.build,
        Err(CompileError::Usage(mistake)) => return Err(Stop::Usage(mistake)),
        Err(CompileError::Unreadable(report)) => {
            return Ok(CheckedGame { report, contents: String::new() });
        }
    };
    build.request.skips_piece_pictures = true;
    let checks_every_language = flags.selection.lang.is_none();
    let kit = if checks_every_language {
        Kit::assemble_in_every_language(&build)
    } else {
        Kit::assemble(&build)
    };
    let contents = contents_in_words(build.game(), &kit.output, checks_every_language);
    Ok(CheckedGame { report: build.report(kit.diagnostics), contents })
}

fn contents_in_words(game: &Game, kits: &[Kit], checks_every_language: bool) -> String {
    let mut contents = vec![
        counted(kits.iter().map(|kit| kit.piece_count).sum(), "piece"),
        counted(kits.iter().map(|kit| kit.pages.len()).sum(), "page"),
        counted(game.rules.len(), "rule"),
    ];
    let languages = &game.info.languages;
    if checks_every_language && languages.len() > 1 {
        let codes = listed(languages.iter().map(Language::to_string), languages.len());
        contents.push(format!("in {codes}"));
    }
    contents.join(", ")
}

/// Such as "harbour: passed, with 1 warning (54 pieces, 6 pages, 3 rules)".
fn summary(report: &Report, contents: &str, is_strict: bool) -> String {
    let verdict = format!("{}: {}", report.game, report.verdict(is_strict));
    if report.passes(is_strict) { format!("{verdict} ({contents})") } else { verdict }
}
