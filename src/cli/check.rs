//! `check`, which does all that `build` does, short of drawing and writing.

use super::args::{CheckArgs, ReportFormat};
use super::locate::Target;
use super::{Outcome, Stop, terminal};
use crate::diag::report::{self, Report};
use crate::diag::{counted, listed};
use crate::game::Language;
use crate::kit::Kit;

pub fn check(args: &CheckArgs, is_quiet: bool) -> Outcome {
    let mut reports = Vec::new();
    for target in args.kit.pieces.selection.targets(&args.which.games)? {
        let (report, contents) = check_game(&target, args)?;
        if args.format == ReportFormat::Human {
            terminal::show(&report.diagnostics);
            terminal::say_summary(&summary(&report, &contents, args.strict), is_quiet)?;
        }
        reports.push(report);
    }
    match args.format {
        ReportFormat::Human => {}
        ReportFormat::Json => terminal::say_json(&report::json(&reports))?,
        ReportFormat::Github => terminal::say(&report::github(&reports))?,
        ReportFormat::Sarif => terminal::say_json(&report::sarif(&reports))?,
        ReportFormat::Junit => terminal::say(&report::junit(&reports, args.strict))?,
    }
    if reports.iter().all(|report| report.passes(args.strict)) { Ok(()) } else { Err(Stop::Failed) }
}

/// Returns the report, and what was checked in words: "54 pieces, 6 pages, 3 rules".
fn check_game(target: &Target, args: &CheckArgs) -> Outcome<(Report, String)> {
    let flags = &args.kit.pieces;
    let request = flags.request(target, &args.kit.print)?;
    let build = match flags.compile(target, &request)? {
        Ok(compiled) => compiled.build,
        Err(report) => return Ok((report, String::new())),
    };
    let game = build.game();
    let checks_every_language = flags.selection.lang.is_none();
    let kit = if checks_every_language {
        Kit::assemble_in_every_language(&build)
    } else {
        Kit::assemble(&build)
    };

    let mut contents = vec![
        counted(kit.output.pieces, "piece"),
        counted(kit.output.pages.len(), "page"),
        counted(game.rules.len(), "rule"),
    ];
    let languages = &game.about.languages;
    if checks_every_language && languages.len() > 1 {
        let codes = listed(languages.iter().map(Language::to_string), languages.len());
        contents.push(format!("in {codes}"));
    }
    Ok((build.report(kit.diagnostics), contents.join(", ")))
}

fn summary(report: &Report, contents: &str, is_strict: bool) -> String {
    let game = &report.game;
    let findings = report.findings();
    if !report.passes(is_strict) {
        format!("{game}: failed, with {findings}")
    } else if findings.is_empty() {
        format!("{game}: passed ({contents})")
    } else {
        format!("{game}: passed, with {findings} ({contents})")
    }
}
