//! `export`, which writes a game in forms other than a kit.

use clap::ValueEnum;

use super::args::{ExportArgs, ExportFormat};
use super::folder::Folder;
use super::{Outcome, open, terminal, usage};
use crate::compile::Build;
use crate::diag::keyword;
use crate::export::{Catalogue, Export, Shop};

pub fn export(args: &ExportArgs, is_quiet: bool) -> Outcome {
    let export = chosen_export(args)?;
    let flags = &args.kit.pieces;
    let target = flags.selection.target(args.game.as_ref())?;
    let mut request = flags.request(&target, &args.kit.print)?;
    export.adapt(&mut request);

    let attempt = flags.compile(&target, &request)?;
    let build = attempt.map_err(|report| open::give_up(&report, "exported"))?.build;
    let checked = export.catalogue(&build);
    let report = build.report(checked.diagnostics);
    args.gate.admit(&report, "exported")?;

    if checked.output.components.is_empty() {
        terminal::say_line("Nothing to export: no file was written.")?;
    } else {
        write(&export, &checked.output, &build, args, is_quiet)?;
    }
    open::verdict(&report, args.gate.strict)
}

fn chosen_export(args: &ExportArgs) -> Outcome<Export> {
    if args.base_url.is_some() && args.format != ExportFormat::Tts {
        return Err(usage("--base-url is only for `export tts`", "leave it out"));
    }
    if !args.shops.is_empty() && args.format != ExportFormat::Shop {
        return Err(usage("--shop is only for `export shop`", "leave it out"));
    }
    Ok(match args.format {
        ExportFormat::Png => Export::Png,
        ExportFormat::Svg => Export::Svg,
        ExportFormat::Tts => Export::Tabletop(args.base_url.clone()),
        ExportFormat::Shop => {
            let mut shops = Shop::value_variants().to_vec();
            shops.retain(|shop| args.shops.is_empty() || args.shops.contains(shop));
            Export::Shops(shops)
        }
    })
}

fn write(
    export: &Export,
    catalogue: &Catalogue,
    build: &Build,
    args: &ExportArgs,
    is_quiet: bool,
) -> Outcome {
    let name = &build.request.name;
    let path = match &args.output {
        Some(path) => path.clone(),
        None => {
            let folder_name = format!("{name}-{}", keyword(&args.format));
            build.world().output_folder(&folder_name).map_err(terminal::fail)?
        }
    };
    let folder = Folder::new(path, terminal::progress(&catalogue.title, is_quiet));
    let written = export.write(catalogue, name, &folder);
    let summary = folder.finish();
    written.map_err(terminal::fail)?;

    terminal::say_summary(&summary, is_quiet)?;
    let is_whole_game = build.selection().is_whole_game();
    for caveat in export.caveats(catalogue, is_whole_game) {
        terminal::say_summary(&caveat, is_quiet)?;
    }
    if export.minds_leftovers(is_whole_game) {
        let prefixes: Vec<&str> =
            catalogue.components.iter().map(|group| group.file_name.as_str()).collect();
        if let Some(leftovers) = folder.leftovers(&prefixes) {
            terminal::say_line(&leftovers)?;
        }
    }
    Ok(())
}
