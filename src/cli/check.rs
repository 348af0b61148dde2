//! `check`.

use super::args::{Check, ReportFormat};
use super::pipeline::{self, Checked, Form, Purpose};
use super::{Outcome, Stop, locate, terminal};
use crate::diag::report::{self, Report};
use crate::diag::{counted, listed};
use crate::game::Language;
use crate::kit::Kit;

/// "2 errors and 1 warning".
pub fn findings(report: &Report) -> String {
    let (errors, warnings) = report::totals(std::slice::from_ref(report));
    let parts =
        [(errors, "error"), (warnings, "warning")].into_iter().filter(|(count, _)| *count > 0);
    parts.map(|(count, noun)| counted(count, noun)).collect::<Vec<_>>().join(" and ")
}

fn summary(checked: &Checked<Kit>, is_strict: bool) -> String {
    let Report { game, rules, diagnostics } = &checked.report;
    match checked.prepared.as_ref().filter(|_| checked.passes(is_strict)) {
        Some(prepared) => {
            let warnings = if diagnostics.is_empty() {
                String::new()
            } else {
                format!(", with {}", findings(&checked.report))
            };
            let (pieces, pages) = (
                counted(prepared.made.pieces, "piece"),
                counted(prepared.made.pages.len(), "page"),
            );
            let languages = match prepared.languages.len() {
                0 | 1 => String::new(),
                all => format!(
                    ", in {}",
                    listed(prepared.languages.iter().map(Language::to_string), all)
                ),
            };
            format!(
                "{game}: passed{warnings} ({pieces}, {pages}, {}{languages})",
                counted(rules.len(), "rule")
            )
        }
        None => format!("{game}: failed, with {}", findings(&checked.report)),
    }
}

pub fn check(args: &Check, is_quiet: bool) -> Outcome {
    let preflight = &args.preflight;
    let (mut reports, mut passes) = (Vec::new(), true);
    for target in locate::games(&args.which.games, preflight.choice.reading.root.as_deref())? {
        let checked =
            pipeline::prepare(&target, &Form::new(Purpose::Check, preflight), Kit::assemble)?;
        passes &= checked.passes(args.strict);
        if args.format == ReportFormat::Human {
            terminal::show(&checked.report.diagnostics);
            terminal::say_summary(&summary(&checked, args.strict), is_quiet)?;
        }
        reports.push(checked.report);
    }
    match args.format {
        ReportFormat::Human => {}
        ReportFormat::Json => terminal::say_json(&report::json(&reports))?,
        ReportFormat::Github => terminal::say(&report::github(&reports))?,
        ReportFormat::Sarif => terminal::say_json(&report::sarif(&reports))?,
        ReportFormat::Junit => terminal::say(&report::junit(&reports, args.strict))?,
    }
    if passes { Ok(()) } else { Err(Stop::Failed) }
}
