//! `audit`, which gives advice that never stops a build.

use super::args::{AuditArgs, ReportFormat};
use super::locate::Target;
use super::task::{CompileError, CompileTask};
use super::{Outcome, Stop, reports, terminal};
use crate::advice::{self, LegibilityCache};
use crate::diag::counted;
use crate::diag::report::Report;

/// Audits each game that is named. It fails only if one cannot be read, or with `--strict`.
pub fn audit(args: &AuditArgs, is_quiet: bool) -> Outcome {
    let targets = args.kit.pieces.selection.targets(&args.names.games)?;
    let mut reports = Vec::new();
    for target in &targets {
        let (report, other_errors) = audit_game(target, args)?;
        if args.format == ReportFormat::Human {
            terminal::show(&report.diagnostics);
            let summary = summary(&report, other_errors);
            terminal::say_summary(&format!("{}: {summary}", report.game), is_quiet)?;
        }
        reports.push(report);
    }
    reports::print(reports, &targets, args.format, args.strict)
}

/// The line that ends one game's advice. `other_errors` counts those that are left to `check`.
fn summary(report: &Report, other_errors: usize) -> String {
    if !report.passes(false) {
        return report.verdict(false);
    }
    let mut summary = match report.diagnostics.len() {
        0 => "nothing to remark".to_owned(),
        count => format!("{} to look at", counted(count, "thing")),
    };
    if other_errors > 0 {
        summary += &format!("; `check` finds {}", counted(other_errors, "error"));
    }
    summary
}

/// The advice on one game, and how many errors its faces have. Those are left to `check`, unless
/// the cards cannot be read.
fn audit_game(target: &Target, args: &AuditArgs) -> Outcome<(Report, usize)> {
    let mut task = CompileTask::new(target, &args.kit.pieces, &args.kit.print)?;
    task.request.skips_rules = true;
    let build = match task.run() {
        Ok(compiled) => compiled.build,
        Err(CompileError::Usage(mistake)) => return Err(Stop::Usage(mistake)),
        Err(CompileError::Unreadable(report)) => return Ok((report, 0)),
    };
    let findings = if advice::is_misread(&build) {
        build.diagnostics.clone()
    } else {
        advice::audit(&build, &LegibilityCache::default(), &|| false)
    };
    let errors = build.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    Ok((Report { rules: Vec::new(), ..build.report(findings) }, errors))
}
