//! `export`, which writes a game in forms other than a kit.

use std::path::PathBuf;

use clap::ValueEnum;

use super::args::{ExportArgs, ExportFormat};
use super::folder::ExportFolder;
use super::task::CompileTask;
use super::{Outcome, gate, press, terminal, usage};
use crate::compile::Build;
use crate::diag::keyword;
use crate::export::{Background, Catalogue, Export, Shop};

/// Checks one game, and writes its pieces into a folder.
pub fn export(args: &ExportArgs, is_quiet: bool) -> Outcome {
    let export = chosen_export(args)?;
    let flags = &args.kit.pieces;
    let target = flags.selection.target(args.game.as_ref())?;
    let mut task = CompileTask::new(&target, flags, &args.kit.print)?;
    export.adapt_request(&mut task.request);

    let build = task.run().map_err(|error| gate::give_up(error, "exported"))?.build;
    let checked = export.catalogue(&build);
    let catalogue = checked.output;
    let report = build.report(checked.diagnostics);
    gate::admit(&report, &args.gate, "exported")?;

    if catalogue.components.is_empty() {
        terminal::say_line("Nothing to export: no file was written.")?;
    } else {
        write(&export, &catalogue, &build, folder_path(args, &build)?, is_quiet)?;
    }
    gate::verdict(&report, args.gate.strict)
}

/// The form of export that the flags ask for. It fails on a flag that belongs to another form.
fn chosen_export(args: &ExportArgs) -> Outcome<Export> {
    if args.base_url.is_some() && args.format != ExportFormat::Tts {
        return Err(usage("--base-url is only for `export tts`", "leave it out"));
    }
    if !args.shops.is_empty() && args.format != ExportFormat::Shop {
        return Err(usage("--shop is only for `export shop`", "leave it out"));
    }
    if args.transparent && !matches!(args.format, ExportFormat::Png | ExportFormat::Svg) {
        return Err(usage(
            "--transparent is only for `export png` and `export svg`",
            "leave it out",
        ));
    }
    if args.machine.is_some() && args.format != ExportFormat::Cut {
        return Err(usage("--machine is only for `export cut`", "leave it out"));
    }
    let is_cmyk = args.shops.iter().any(|shop| shop.is_cmyk());
    if (args.profile.is_some() || args.ink_limit.is_some()) && !is_cmyk {
        let message = "--profile and --ink-limit are only for CMYK files";
        return Err(usage(message, "use `export shop --shop pdfx`, or leave them out"));
    }
    let background = if args.transparent { Background::Clear } else { Background::White };
    Ok(match args.format {
        ExportFormat::Png => Export::Png(background),
        ExportFormat::Svg => Export::Svg(background),
        ExportFormat::Tts => Export::Tabletop(args.base_url.clone()),
        ExportFormat::Shop => {
            let mut shops = Shop::value_variants().to_vec();
            let wanted = if args.shops.is_empty() { &Shop::USUAL[..] } else { &args.shops };
            shops.retain(|shop| wanted.contains(shop));
            Export::Shops(shops, is_cmyk.then(|| press::settings(args)).transpose()?)
        }
        ExportFormat::Cut => {
            let hint = "add --machine silhouette, cricut or laser";
            Export::Cut(args.machine.ok_or_else(|| usage("`export cut` needs a machine", hint))?)
        }
    })
}

/// The folder of `-o`, or else `output/NAME-FORMAT`.
fn folder_path(args: &ExportArgs, build: &Build) -> Outcome<PathBuf> {
    if let Some(path) = &args.output {
        return Ok(path.clone());
    }
    let folder_name = format!("{}-{}", build.request.name, keyword(&args.format));
    build.world().output_folder(&folder_name).map_err(terminal::fail)
}

/// Writes the files, and prints a summary and whatever the designer must know about them.
fn write(
    export: &Export,
    catalogue: &Catalogue,
    build: &Build,
    path: PathBuf,
    is_quiet: bool,
) -> Outcome {
    let folder = ExportFolder::new(path, terminal::progress(&catalogue.title, is_quiet));
    let written = export.write(catalogue, &build.request.name, &folder);
    folder.clear_progress();
    let notes = written.map_err(terminal::fail)?;

    terminal::say_summary(&folder.summary(), is_quiet)?;
    let is_whole_game = build.selection().is_whole_game();
    for caveat in export.caveats(catalogue, is_whole_game).into_iter().chain(notes) {
        terminal::say_summary(&caveat, is_quiet)?;
    }
    if export.warns_of_leftovers(is_whole_game)
        && let Some(warning) = folder.leftovers_warning(catalogue)
    {
        terminal::say_line(&warning)?;
    }
    Ok(())
}
