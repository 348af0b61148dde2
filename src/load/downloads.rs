//! Reads `[downloads]`, which says where some of a game's files come from.

use super::list::ListFileFormat;
use super::node::{Member, Node, TableReader};
use crate::diag::{Code, Diagnostic, Fallible, Spanned};
use crate::game::Download;
use crate::world::{GAME_FILE, is_picture_name};

/// The endings of the files that deckpress keeps for itself, although they look like card lists.
const OWN_ENDINGS: [&str; 2] = [".printed.json", ".schema.json"];

/// Files that look like card lists, and from which common tools take commands to run.
#[rustfmt::skip]
const TOOL_FILES: [&str; 14] = [
    "package.json", "package-lock.json", "deno.json", "composer.json", "cargo.toml", "pyproject.toml",
    "mise.toml", "pixi.toml", "action.yml", "compose.yaml", "docker-compose.yml", "lefthook.yml",
    "mkdocs.yml", "taskfile.yml",
];

/// The downloads that can be read. The errors of the others are recorded.
pub fn read(root: &TableReader) -> Vec<Download> {
    let mut downloads = Vec::new();
    for (name, member) in root.optional("downloads", Node::members).into_iter().flatten() {
        match download(name, member) {
            Ok(download) => downloads.push(download),
            Err(error) => root.fail(error),
        }
    }
    downloads
}

fn download(name: &str, member: &Member) -> Fallible<Download> {
    if member.node.is_table() {
        let error = member.node.bad_value(format!("`{name}` is given a table, not an address"));
        let hint = "put the file's name in quotes, as in \"cards.csv\" = \"https://…\"";
        return Err(error.hint(hint));
    }
    let address = member.node.spanned_text()?;
    let scheme = address.value.trim().split_once("://").map(|(scheme, _)| scheme.to_lowercase());
    if !matches!(scheme.as_deref(), Some("https" | "http")) {
        return Err(member.node.expected("a web address", "\"https://…\""));
    }
    if let Some(reason) = refusal(name) {
        let message = format!("`{name}` cannot be downloaded: {reason}");
        let hint = "name a file like \"cards.xlsx\" or \"art/map.png\"";
        return Err(Diagnostic::new(Code::BadValue, message).at(&member.key).hint(hint));
    }
    Ok(Download { file: Spanned { value: name.to_owned(), span: member.key.clone() }, address })
}

/// Why a download may not have this name. A game file from a stranger must not be able to replace
/// a program, a workflow or the game itself.
fn refusal(name: &str) -> Option<&'static str> {
    let lowercase = name.to_lowercase();
    let segments = || lowercase.split(['/', '\\']);
    let file_name = segments().next_back().unwrap_or_default();
    let is_hidden = |segment: &str| segment.starts_with('.') && !matches!(segment, "." | "..");
    if ListFileFormat::of(name).is_none() && !is_picture_name(name) {
        Some("only card lists and pictures can")
    } else if segments().any(is_hidden) {
        Some("it would be a hidden file")
    } else if file_name == GAME_FILE || OWN_ENDINGS.iter().any(|ending| lowercase.ends_with(ending))
    {
        Some("that name is one of the project's own")
    } else if TOOL_FILES.contains(&file_name) {
        Some("another program takes its settings from that file")
    } else {
        None
    }
}
