//! `build` and `calibrate`, which draw pages and write them.

use std::path::{Path, PathBuf};

use super::args::{Build, Calibrate};
use super::{Outcome, Stop, locate, pipeline, save, terminal, usage};
use crate::diag::{Diagnostics, counted};
use crate::game::Print;
use crate::kit::Kit;
use crate::paint::{self, Plan, Style};
use crate::pdf;
use crate::sheet::{Flip, Labels, Page};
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
    let style = match print {
        Print { flatten: true, .. } => Style::Flat,
        Print { vector: true, .. } => Style::Vector,
        _ => Style::Layered,
    };
    let plan = Plan::new(kit.pages.iter().flat_map(Page::pictures), print.dpi, style);
    let progress = terminal::progress(&kit.title, plan.plates.len(), is_quiet);
    let on_done = || progress.inc(1);
    let saved = if style == Style::Vector {
        let shapes = paint::shapes(&plan, &on_done);
        save::save(path, |out| pdf::vector::write(kit, &plan, shapes, out))
    } else {
        let bitmaps = paint::bitmaps(&plan, &on_done);
        save::save(path, |out| pdf::write(kit, &plan, bitmaps, out))
    };
    progress.finish_and_clear();
    let bytes = saved.map_err(terminal::fail)?;
    if is_quiet { Ok(()) } else { terminal::say_line(&summary(kit, print, bytes, path)) }
}

pub fn build(args: &Build, is_quiet: bool) -> Outcome {
    let preflight = &args.preflight;
    let targets = locate::games(&args.which.games, preflight.reading.root.as_deref())?;
    if targets.len() > 1 && args.output.as_deref().is_some_and(is_pdf) {
        return Err(usage(
            format!("{} cannot go into one PDF", counted(targets.len(), "game")),
            "name one game, or give -o a folder",
        ));
    }
    let (mut written, mut passes) = (Vec::new(), true);
    for target in &targets {
        let checked = pipeline::check(target, preflight)?;
        terminal::show(&checked.report.diagnostics);
        let is_sound = checked.passes(preflight.strict);
        passes &= is_sound;
        let Some(prepared) = checked
            .prepared
            .as_ref()
            .filter(|prepared| (is_sound || args.force) && !prepared.made.pages.is_empty())
        else {
            let way_out = if checked.prepared.is_some() && !args.force {
                "; --force prints it anyway"
            } else {
                ""
            };
            terminal::remark(&format!("not built: {}{way_out}", checked.verdict()));
            continue;
        };
        let place = args
            .output
            .clone()
            .map_or_else(|| prepared.world.output_folder(""), Ok)
            .map_err(terminal::fail)?;
        let path = destination(place, &target.name);
        if written.contains(&path) {
            return Err(usage(
                format!("two games would both be written to `{}`", shown(&path)),
                "rename one, or build them one at a time with -o",
            ));
        }
        passes &= write(&prepared.made, &prepared.print, &path, is_quiet).is_ok();
        written.push(path);
    }
    if passes { Ok(()) } else { Err(Stop::Failed) }
}

pub fn calibrate(args: &Calibrate, is_quiet: bool) -> Outcome {
    let print = Print::from(&[&args.print]);
    let fonts = FontBook::new(None, false, &Diagnostics::default());
    let path = destination(args.output.clone().unwrap_or_else(|| "output".into()), "calibration");
    write(&Kit::calibration(&print, &Labels::new(&fonts)), &print, &path, is_quiet)
}
