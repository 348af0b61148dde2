//! `export`, which writes a game in forms other than a kit.

use clap::ValueEnum;

use super::args::{Export, ExportFormat};
use super::folder::Folder;
use super::pipeline::{self, Form, Purpose};
use super::{Outcome, Stop, locate, terminal, usage};
use crate::diag::{Fallible, keyword, listed};
use crate::export::{self, Address, Catalogue, Shop};
use crate::face::Destination;
use crate::game::{Ink, PrintOptions};
use crate::units::Mm;

/// A game's settings are for its own printer, so a shop or a tabletop takes only flags in their place.
fn form(args: &Export) -> Form<'_> {
    let flags = &args.preflight.print;
    let in_colour = PrintOptions { ink: flags.ink.or(Some(Ink::Full)), ..flags.clone() };
    let (destination, print) = match args.kind {
        ExportFormat::Png | ExportFormat::Svg => (Destination::Paper, flags.clone()),
        ExportFormat::Tts => {
            (Destination::Tabletop, PrintOptions { bleed: Some(Mm::ZERO), ..in_colour })
        }
        ExportFormat::Shop => (
            Destination::Shop,
            PrintOptions {
                bleed: flags.bleed.or(Some(Mm::INCH / 8.0)),
                dpi: flags.dpi.or(Some(Shop::STATED_DPI)),
                // Shops refuse transparency, or flatten it their own way.
                flatten: flags.flatten.or(Some(flags.vector != Some(true))),
                vector: flags.vector.or(Some(false)),
                ..in_colour
            },
        ),
    };
    Form { print, ..Form::new(Purpose::Export(destination), &args.preflight) }
}

fn check_flags(args: &Export) -> Outcome {
    let misplaced = [
        (args.base_url.is_some() && args.kind != ExportFormat::Tts, "--base-url", "tts"),
        (!args.shops.is_empty() && args.kind != ExportFormat::Shop, "--shop", "shop"),
    ];
    match misplaced.into_iter().find(|(is_misplaced, ..)| *is_misplaced) {
        Some((_, flag, kind)) => {
            Err(usage(format!("{flag} is only for `export {kind}`"), "leave it out"))
        }
        None => Ok(()),
    }
}

fn shops(args: &Export) -> Vec<Shop> {
    let is_wanted = |shop: &&Shop| args.shops.is_empty() || args.shops.contains(shop);
    Shop::value_variants().iter().filter(is_wanted).copied().collect()
}

fn write(args: &Export, catalogue: &Catalogue, name: &str, folder: &Folder) -> Fallible<()> {
    match args.kind {
        ExportFormat::Png => export::png(catalogue, folder),
        ExportFormat::Svg => export::svg(catalogue, folder),
        ExportFormat::Shop => export::shop(catalogue, &shops(args), folder),
        ExportFormat::Tts => {
            let address =
                args.base_url.clone().unwrap_or_else(|| Address::Folder(folder.absolute()));
            export::tabletop(catalogue, name, &address, folder)
        }
    }
}

/// What the user must know before handing the files on.
fn caveats(args: &Export, catalogue: &Catalogue, is_whole_game: bool) -> Vec<String> {
    let left_out = listed(catalogue.left_out.iter().cloned(), 12);
    let is_local = args.kind == ExportFormat::Tts && args.base_url.is_none();
    let local =
        "Other players cannot see pictures on this computer: host them, and give --base-url.";
    let lines = [
        (!left_out.is_empty())
            .then(|| format!("Left out: {left_out}. `export png` writes every piece.")),
        (args.kind == ExportFormat::Tts && !is_whole_game)
            .then(|| "The saved object holds only the chosen pieces.".to_owned()),
        is_local.then(|| local.to_owned()),
    ];
    lines.into_iter().flatten().collect()
}

pub fn export(args: &Export, is_quiet: bool) -> Outcome {
    check_flags(args)?;
    let target =
        locate::one_game(args.game.as_ref(), args.preflight.choice.reading.root.as_deref())?;
    let checked = pipeline::prepare(&target, &form(args), |makings| {
        let catalogue = Catalogue::of(makings);
        match args.kind {
            ExportFormat::Png | ExportFormat::Svg => export::check_pictures(&catalogue, makings),
            ExportFormat::Shop => export::check_for_shops(&catalogue, &shops(args), makings),
            ExportFormat::Tts => {}
        }
        catalogue
    })?;
    terminal::show(&checked.report.diagnostics);
    let (world, prepared) = checked.to_write("exported", &args.gate).ok_or(Stop::Failed)?;
    let catalogue = &prepared.made;
    if catalogue.groups.is_empty() {
        terminal::say_line("Nothing to export: no file was written.")?;
    } else {
        let kind = keyword(&args.kind);
        let path = args
            .output
            .clone()
            .map_or_else(|| world.output_folder(&format!("{}-{kind}", target.name)), Ok);
        let folder = Folder::new(
            path.map_err(terminal::fail)?,
            terminal::progress(&catalogue.title, is_quiet),
        );
        let written = write(args, catalogue, &target.name, &folder);
        let summary = folder.finish();
        written.map_err(terminal::fail)?;
        terminal::say_summary(&summary, is_quiet)?;
        caveats(args, catalogue, prepared.selection.is_whole_game())
            .iter()
            .try_for_each(|line| terminal::say_summary(line, is_quiet))?;
        // Part of a set of pictures may be refreshed, but a shop's list and files must agree.
        if prepared.selection.is_whole_game() || args.kind == ExportFormat::Shop {
            let prefixes: Vec<&str> =
                catalogue.groups.iter().map(|group| group.file_name.as_str()).collect();
            folder.leftovers(&prefixes).iter().try_for_each(|line| terminal::say_line(line))?;
        }
    }
    if checked.passes(args.gate.strict) { Ok(()) } else { Err(Stop::Failed) }
}
