//! `build` and `calibrate`, which draw pages and write them.

use std::path::{Path, PathBuf};

use super::args::{Build, Calibrate, Preflight};
use super::locate::{self, Target};
use super::pipeline::{self, Form, Purpose};
use super::{Outcome, Stop, baseline, save, terminal, usage};
use crate::diag::counted;
use crate::game::{Print, Sides};
use crate::kit::Kit;
use crate::pdf;
use crate::sheet::{Flip, Labels};
use crate::text::FontBook;
use crate::units::paper_name;
use crate::world::shown;

fn is_pdf(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("pdf")) && !path.is_dir()
}

/// `place` is a PDF file or a folder.
fn destination(place: PathBuf, name: &str) -> PathBuf {
    if is_pdf(&place) { place } else { place.join(format!("{name}.pdf")) }
}

fn summary(kit: &Kit, print: &Print, bytes: u64, path: &Path) -> String {
    let sheets = |edge: &str| {
        format!(", {} flipped on the {edge} edge", counted(kit.pages.len() / 2, "sheet"))
    };
    let sides = kit.flip.map_or(String::new(), |flip| {
        sheets(if flip == Flip::LongEdge { "long" } else { "short" })
    });
    let size = save::size_in_words(bytes);
    let pieces = if kit.pieces > 0 {
        format!("{} on ", counted(kit.pieces, "piece"))
    } else {
        String::new()
    };
    format!(
        "{pieces}{} ({}{sides}), {size}: {}",
        counted(kit.pages.len(), "page"),
        paper_name(print.paper),
        shown(path)
    )
}

fn write(kit: &Kit, print: &Print, path: &Path, is_quiet: bool) -> Outcome {
    let progress = terminal::progress(&kit.title, is_quiet);
    let saved = save::save(path, |out| pdf::write(kit, print, &progress, out));
    progress.finish_and_clear();
    let bytes = saved.map_err(terminal::fail)?;
    terminal::say_summary(&summary(kit, print, bytes, path), is_quiet)
}

/// `written` holds the files of the games before this one.
fn build_game(
    target: &Target,
    args: &Build,
    written: &mut Vec<PathBuf>,
    is_quiet: bool,
) -> Outcome {
    let form = Form::new(
        if args.mark_printed { Purpose::MarkedKit } else { Purpose::Kit },
        &args.preflight,
    );
    let checked = pipeline::prepare(target, &form, Kit::assemble)?;
    terminal::show(&checked.report.diagnostics);
    let (world, prepared) = checked.to_write("built", &args.gate).ok_or(Stop::Failed)?;
    let place = args.output.clone().map_or_else(|| world.output_folder(""), Ok);
    let path = destination(place.map_err(terminal::fail)?, &target.name);
    if written.contains(&path) {
        return Err(usage(
            format!("two games would both be written to `{}`", shown(&path)),
            "rename one, or build them one at a time with -o",
        ));
    }
    written.push(path.clone());
    if prepared.made.pages.is_empty() {
        terminal::say_line(&format!("Nothing to print: `{}` was not written.", shown(&path)))?;
    } else {
        write(&prepared.made, &prepared.print, &path, is_quiet)?;
    }
    baseline::say_pulls(prepared)?;
    if !checked.passes(args.gate.strict) {
        return Err(Stop::Failed);
    }
    match prepared.comparison.as_ref().filter(|_| args.mark_printed) {
        Some(comparison) => {
            let record = baseline::mark(world, prepared, comparison)?;
            let advice = if prepared.made.pages.is_empty() {
                ""
            } else {
                ": print this PDF before you build again"
            };
            terminal::say_summary(&format!("Marked as printed in {record}{advice}"), is_quiet)
        }
        None => Ok(()),
    }
}

/// The record must say what the designer holds, so a build that is less than that is not marked.
fn check_markable(args: &Build) -> Outcome {
    let Preflight { choice, print } = &args.preflight;
    let (flag, hint) = match print.sides {
        _ if !args.mark_printed => return Ok(()),
        _ if choice.since.is_some() => {
            ("--since", "use --changed, which compares with what was marked")
        }
        _ if choice.copies.is_some() => {
            ("--copies", "a proof is not the deck: mark the build that has every copy")
        }
        _ if args.gate.force => ("--force", "mend the errors first"),
        Some(Sides::Front | Sides::Back) => {
            ("--sides front or back", "print both sides first, then run this again without --sides")
        }
        _ => return Ok(()),
    };
    Err(usage(format!("--mark-printed cannot be used with {flag}"), hint))
}

pub fn build(args: &Build, is_quiet: bool) -> Outcome {
    check_markable(args)?;
    let targets = locate::games(&args.which.games, args.preflight.choice.reading.root.as_deref())?;
    if targets.len() > 1 && args.output.as_deref().is_some_and(is_pdf) {
        return Err(usage(
            format!("{} cannot go into one PDF", counted(targets.len(), "game")),
            "name one game, or give -o a folder",
        ));
    }
    let (mut written, mut outcome) = (Vec::new(), Ok(()));
    for target in &targets {
        match build_game(target, args, &mut written, is_quiet) {
            Err(Stop::Failed) => outcome = Err(Stop::Failed),
            other => other?,
        }
    }
    outcome
}

pub fn calibrate(args: &Calibrate, is_quiet: bool) -> Outcome {
    let print = Print::from(&[&args.print]);
    let fonts = FontBook::built_in();
    let path = destination(args.output.clone().unwrap_or_else(|| "output".into()), "calibration");
    write(&Kit::calibration(&print, &Labels::new(&fonts)), &print, &path, is_quiet)
}
