//! Prints the reports of `check` and `audit` in the format that is asked for.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::args::ReportFormat;
use super::locate::Target;
use super::{Outcome, Stop, terminal};
use crate::diag::Source;
use crate::diag::report::{self, Report};

/// Prints a report for each target, unless it is for people, who have been shown each as it came.
/// It fails if any of them does.
pub fn print(
    mut reports: Vec<Report>,
    targets: &[Target],
    format: ReportFormat,
    is_strict: bool,
) -> Outcome {
    if matches!(format, ReportFormat::Github | ReportFormat::Sarif) {
        for (report, target) in reports.iter_mut().zip(targets) {
            place_in_repository(report, &target.file);
        }
    }
    match format {
        ReportFormat::Human => {}
        ReportFormat::Json => terminal::say_json(&report::json(&reports))?,
        ReportFormat::Github => terminal::say(&report::github(&reports))?,
        ReportFormat::Sarif => terminal::say_json(&report::sarif(&reports))?,
        ReportFormat::Junit => terminal::say(&report::junit(&reports, is_strict))?,
        ReportFormat::Markdown => terminal::say(&report::markdown(&reports, is_strict))?,
    }
    if reports.iter().all(|report| report.passes(is_strict)) { Ok(()) } else { Err(Stop::Failed) }
}

/// Points each diagnostic at a file by its path from the repository's root, as GitHub demands. One
/// that is in no file, or in a flag or a built-in template, is put at the top of the game file.
fn place_in_repository(report: &mut Report, game_file: &Path) {
    let game_start = Source::new(repository_path(game_file), String::new(), String::new()).start();
    let mut renamed = HashMap::<String, Arc<Source>>::new();
    for diagnostic in &mut report.diagnostics {
        let span = diagnostic.span.take().filter(|span| Path::new(&span.source.name).is_file());
        diagnostic.span = Some(match span {
            Some(span) => {
                let rename = || span.source.renamed(repository_path(Path::new(&span.source.name)));
                renamed.entry(span.list_name()).or_insert_with(rename).span(span.range.clone())
            }
            None => game_start.clone(),
        });
    }
}

/// A file's path from the root of its git repository, or else from the workspace of a GitHub job.
/// With neither, it is the path as it is given.
fn repository_path(file: &Path) -> String {
    let here = std::env::current_dir().and_then(dunce::canonicalize).unwrap_or_default();
    let real = dunce::canonicalize(file).unwrap_or_else(|_| here.join(file));
    let workspace = || dunce::canonicalize(std::env::var_os("GITHUB_WORKSPACE")?).ok();
    let repository =
        real.ancestors().find(|folder| folder.join(".git").exists()).map(PathBuf::from);
    let from_root = repository
        .or_else(workspace)
        .and_then(|root| Some(real.strip_prefix(root).ok()?.to_owned()));
    from_root.as_deref().unwrap_or(file).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
