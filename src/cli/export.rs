//! `export`, which writes a game in forms other than a kit.

use std::io::{self, Write};

use indexmap::IndexMap;
use rayon::prelude::*;

use super::args::{Export, ExportFormat};
use super::pipeline::{self, Prepared};
use super::{Outcome, Stop, locate, save, terminal};
use crate::diag::{Fallible, counted};
use crate::kit::Picture;
use crate::paint::{Flattener, Plan, Style};
use crate::world::shown;

fn png(args: &Export, prepared: &Prepared<Vec<Picture>>, name: &str, is_quiet: bool) -> Outcome {
    let (pictures, dpi) = (&prepared.made, prepared.print.dpi);
    let own_folder = || prepared.world.output_folder(&format!("{name}-png"));
    let folder = args.output.clone().map_or_else(own_folder, Ok).map_err(terminal::fail)?;
    let plan = Plan::new(pictures.iter().map(|picture| &picture.placement), dpi, Style::Layered);
    let flattener = Flattener::new(&plan, dpi);
    let mut alike = IndexMap::<_, Vec<&Picture>>::new();
    for picture in pictures {
        alike.entry(picture.placement.digest()).or_default().push(picture);
    }
    let progress = terminal::progress(name, alike.len(), is_quiet);
    let write = |pictures: &Vec<&Picture>| -> Fallible<u64> {
        let png = flattener.png(&pictures[0].placement);
        progress.inc(1);
        let bytes = || png.as_ref().ok_or_else(|| io::Error::other("it is too large to draw"));
        let path = |picture: &Picture| folder.join(format!("{}.png", picture.name));
        pictures.iter().map(|one| save::save(&path(one), |out| out.write_all(bytes()?))).sum()
    };
    let written: Fallible<u64> = alike.values().par_bridge().map(write).sum();
    progress.finish_and_clear();
    let size = save::size_in_words(written.map_err(terminal::fail)?);
    let summary = format!("{}, {size}: {}", counted(pictures.len(), "picture"), shown(&folder));
    if is_quiet { Ok(()) } else { terminal::say_line(&summary) }
}

pub fn export(args: &Export, is_quiet: bool) -> Outcome {
    let preflight = &args.preflight;
    let target = locate::one_game(args.game.as_ref(), preflight.reading.root.as_deref())?;
    let checked = pipeline::pictures(&target, preflight)?;
    terminal::show(&checked.report.diagnostics);
    let Some(prepared) = checked.prepared.as_ref().filter(|_| checked.passes(preflight.strict))
    else {
        terminal::remark(&format!("not exported: {}", checked.verdict()));
        return Err(Stop::Failed);
    };
    match args.kind {
        ExportFormat::Png => png(args, prepared, &target.name, is_quiet),
    }
}
