//! `build` and `calibrate`, which draw pages and write them as a PDF.

use std::path::{Path, PathBuf};

use super::args::{BuildArgs, CalibrateArgs};
use super::locate::Target;
use super::task::{CompileTask, Compiled};
use super::{Outcome, Stop, gate, reprint, save, terminal, usage};
use crate::compile::Build;
use crate::diag::report::Report;
use crate::diag::{Diagnostic, Fallible, counted};
use crate::game::{OwnWords, PrintSettings};
use crate::kit::{FileRole, Kit};
use crate::sheet::{Flip, LabelSetter};
use crate::text::FontBook;
use crate::units::paper_name;
use crate::world::shown;
use crate::{paint, pdf};

/// Writes the kit of each game that is named.
pub fn build(args: &BuildArgs, is_quiet: bool) -> Outcome {
    reprint::check_markable(args)?;
    let targets = args.kit.pieces.selection.targets(&args.names.games)?;
    if targets.len() > 1 && args.output.as_deref().is_some_and(is_pdf) {
        return Err(usage(
            format!("{} cannot go into one PDF", counted(targets.len(), "game")),
            "name one game, or give -o a folder",
        ));
    }
    let mut taken_paths = Vec::new();
    let mut outcome = Ok(());
    for target in &targets {
        match build_game(target, args, &mut taken_paths, is_quiet) {
            // One game's errors do not keep the others from being built.
            Err(Stop::Failed) => outcome = Err(Stop::Failed),
            other => other?,
        }
    }
    outcome
}

/// `taken_paths` holds the PDFs of the games before this one, and gains this game's.
fn build_game(
    target: &Target,
    args: &BuildArgs,
    taken_paths: &mut Vec<PathBuf>,
    is_quiet: bool,
) -> Outcome {
    let mut task = CompileTask::new(target, &args.kit.pieces, &args.kit.print)?;
    if args.mark_printed {
        task.baseline = Some(reprint::baseline_for_marking(&args.kit.pieces));
    }
    // A comparison and `--force` both need to know of damaged art before anything is drawn.
    task.request.defers_decoding = task.baseline.is_none() && !args.gate.force;
    let Compiled { build, comparison } =
        task.run().map_err(|error| gate::give_up(error, "built"))?;
    let checked = Kit::assemble(&build);
    let kits = checked.output;
    let mut report = build.report(checked.diagnostics);
    if !report.passes(args.gate.strict) && !build.has_sound_art() {
        report = report_with_damaged_art(&mut task)?;
    }
    gate::admit(&report, &args.gate, "built")?;

    for kit in &kits {
        let path = claim_path(args, &build, kit.role, taken_paths)?;
        if kit.pages.is_empty() {
            terminal::say_line(&format!("Nothing to print: `{}` was not written.", shown(&path)))?;
        } else {
            let print = &build.game().print;
            let saved = save_pdf(kit, print, &path, is_quiet, || build.has_sound_art());
            if saved.is_err() && !build.has_sound_art() {
                let mut errors = report_with_damaged_art(&mut task)?;
                errors.diagnostics.retain(Diagnostic::is_error);
                gate::admit(&errors, &args.gate, "built")?;
            }
            terminal::say_summary(
                &summary(kit, print, saved.map_err(terminal::fail)?, &path),
                is_quiet,
            )?;
        }
    }
    if let Some(comparison) = &comparison {
        reprint::say_what_to_pull(comparison, build.selection())?;
    }
    gate::verdict(&report, args.gate.strict)?;
    if args.mark_printed
        && let Some(comparison) = &comparison
    {
        reprint::mark(&build, comparison, &kits[0], is_quiet)?;
    }
    Ok(())
}

/// Writes the sheet that measures how far a printer's backs miss its fronts.
pub fn calibrate(args: &CalibrateArgs, is_quiet: bool) -> Outcome {
    let print = PrintSettings::from(&[&args.print]);
    let fonts = FontBook::built_in();
    let kit = Kit::calibration(&print, &LabelSetter::new(&fonts, OwnWords::default()));
    let output = args.output.clone().unwrap_or_else(|| "output".into());
    let path = pdf_path(output, "calibration");
    let bytes = save_pdf(&kit, &print, &path, is_quiet, || true).map_err(terminal::fail)?;
    terminal::say_summary(&summary(&kit, &print, bytes, &path), is_quiet)
}

/// Whether the value of `-o` names a PDF file, and not a folder.
fn is_pdf(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pdf")) && !path.is_dir()
}

/// `output` itself if it names a PDF file, or else `NAME.pdf` in that folder.
fn pdf_path(output: PathBuf, name: &str) -> PathBuf {
    if is_pdf(&output) { output } else { output.join(format!("{name}.pdf")) }
}

/// Where one of this game's PDFs goes. It fails if that is among `taken_paths`, and else adds it to them.
fn claim_path(
    args: &BuildArgs,
    build: &Build,
    role: FileRole,
    taken_paths: &mut Vec<PathBuf>,
) -> Outcome<PathBuf> {
    let output = match &args.output {
        Some(output) => output.clone(),
        None => build.world().output_folder("").map_err(terminal::fail)?,
    };
    let mut path = pdf_path(output, &build.request.name);
    if role != FileRole::Whole {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("{}.pdf", role.suffix()));
        path.set_file_name(name);
    }
    if taken_paths.iter().any(|taken| is_same_file(taken, &path)) {
        return Err(usage(
            format!("two games would both be written to `{}`", shown(&path)),
            "rename one, or build them one at a time with -o",
        ));
    }
    taken_paths.push(path.clone());
    Ok(path)
}

/// Whether two paths name one file. On Windows and macOS, they may differ in letter case.
fn is_same_file(first: &Path, second: &Path) -> bool {
    first == second || same_file::is_same_file(first, second).unwrap_or(false)
}

/// Compiles the game again and decodes all its art, to say which cards show the damaged files.
fn report_with_damaged_art(task: &mut CompileTask) -> Outcome<Report> {
    task.request.defers_decoding = false;
    let build = task.run().map_err(|error| gate::give_up(error, "built"))?.build;
    Ok(build.report(Kit::assemble(&build).diagnostics))
}

/// Draws the kit into a PDF file, and returns its size. The file is kept only if `has_sound_art`
/// then says yes.
fn save_pdf(
    kit: &Kit,
    print: &PrintSettings,
    path: &Path,
    is_quiet: bool,
    has_sound_art: impl FnOnce() -> bool,
) -> Fallible<u64> {
    let progress = terminal::progress(&kit.title, is_quiet);
    let saved = save::save(path, |out| {
        pdf::write(kit, print, print.quality.into(), &progress, out)?;
        if has_sound_art() { Ok(()) } else { Err(paint::too_large()) }
    });
    progress.finish_and_clear();
    saved
}

/// Such as "54 pieces on 12 pages (A4, 6 sheets flipped on the long edge), 2 MB: output/a.pdf".
fn summary(kit: &Kit, print: &PrintSettings, bytes: u64, path: &Path) -> String {
    let pieces = match kit.piece_count {
        0 => String::new(),
        count => format!("{} on ", counted(count, "piece")),
    };
    let pages = counted(kit.pages.len(), "page");
    let paper = paper_name(print.paper);
    let sheets = counted(kit.pages.len() / 2, "sheet");
    let sides = match kit.flip {
        Some(Flip::LongEdge) => format!(", {sheets} flipped on the long edge"),
        Some(Flip::ShortEdge) => format!(", {sheets} flipped on the short edge"),
        None => String::new(),
    };
    let size = save::size_in_words(bytes);
    format!("{pieces}{pages} ({paper}{sides}), {size}: {}", shown(path))
}
