//! `suggest`, which prints the rules that a game's decks already keep.

use super::args::{SelectionFlags, SuggestArgs};
use super::query::{show_and_stop_at_errors, show_unreadable};
use super::{Outcome, Stop, terminal};
use crate::advice::{Firmness, suggestions};
use crate::compile;
use crate::diag::toml_text::{comment, key, string};

/// Prints TOML to append to the game file. It writes nothing.
pub fn suggest(args: &SuggestArgs) -> Outcome {
    let flags = SelectionFlags {
        only: args.only.clone(),
        root: args.root.clone(),
        ..SelectionFlags::default()
    };
    let target = flags.target(args.game.as_ref())?;
    let mut request = flags.request(&target)?;
    let world = target.world().map_err(show_unreadable)?;
    // A fault in a template or a picture has no bearing on the cards, but one in a list has.
    let loaded = compile::read(&world, &request).map_err(show_unreadable)?;
    show_and_stop_at_errors(loaded.diagnostics)?;
    request.skips_rules = true;
    request.defers_decoding = true;
    let build = compile::compile(&world, &request).map_err(show_unreadable)?;
    build.check_request().map_err(Stop::Usage)?;

    let mut text = suggestions(&build, Firmness::Firm);
    if text.is_empty() {
        text = comment("There is no rule to suggest that the game lacks.");
    } else if let Some(list) = &build.game().info.bare_list
        && let [deck] = build.game().printed_components()
    {
        let source = match &target.worksheet {
            Some(worksheet) => format!("{list}#{worksheet}"),
            None => list.clone(),
        };
        text = note_for_bare_list(&deck.name, &source) + &text;
    }
    let lines: Vec<String> = text.lines().map(str::to_owned).collect();
    terminal::say_lines(&lines)
}

/// Comments that say how to start the game file which a bare list's rules need.
fn note_for_bare_list(deck_name: &str, source: &str) -> String {
    let lines = [
        "A list cannot hold rules. Put them in a game.toml that starts:".to_owned(),
        format!("[decks.{}]", key(deck_name)),
        format!("source = {}", string(source)),
    ];
    lines.map(|line| comment(&line)).concat()
}
