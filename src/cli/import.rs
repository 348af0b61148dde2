//! `import`, which writes a card list as a commented TOML game.

use std::path::Path;

use super::args::{ImportArgs, SelectionFlags};
use super::query::Query;
use super::{Outcome, save, terminal, usage};
use crate::diag::counted;
use crate::scaffold;
use crate::world::shown;

/// Reads the list, and writes its game file. It never replaces a file.
pub fn import(args: &ImportArgs, is_quiet: bool) -> Outcome {
    let query = Query::open(&SelectionFlags::default(), Some(&args.list))?;
    let game = query.scopes.game();
    let (Some(list), [deck]) = (&game.info.bare_list, game.components.as_slice()) else {
        let message = format!("`{}` is a game already", args.list.display());
        return Err(usage(message, "name a CSV, TSV, XLSX, ODS, JSON or YAML list"));
    };
    let path = args.output.clone().unwrap_or_else(|| Path::new(list).with_extension("toml"));
    let text = scaffold::game_file(game, deck);
    save::save_new(&path, text.as_bytes()).map_err(terminal::fail)?;

    let entries = counted(deck.entries.len(), "entry");
    let copies = counted(deck.count(None), "copy");
    terminal::say_summary(&format!("{entries}, {copies}: {}", shown(&path)), is_quiet)
}
