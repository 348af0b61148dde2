//! The workbench's button to build. It runs `deckpress build` as a program of its own, so that
//! editing goes on meanwhile, and the page shows just what the terminal would.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use clap::parser::ValueSource;
use clap::{Arg, Args, CommandFactory};
use indexmap::IndexMap;
use serde_json::{Value, json};

use super::args::{Cli, KitFlags};
use super::watched_game::WatchedGame;
use crate::edit::{Planned, Refusal};
use crate::game::PrintOptions;
use crate::kit::FileRole;
use crate::preview::Preview;
use crate::world::shown;

/// The flags that the page may give, besides the print settings.
const CHOICES: [&str; 4] = ["only", "changed", "mark-printed", "copies"];

fn flags_of<T: Args>() -> Vec<Arg> {
    T::augment_args(clap::Command::default()).get_arguments().cloned().collect()
}

/// The flags that `edit` was started with and `build` takes too, but for those that the page gives.
fn inherited_flags(given: &IndexMap<String, String>) -> Vec<OsString> {
    let matches = Cli::command().get_matches();
    let Some((_, matches)) = matches.subcommand() else { return Vec::new() };
    let mut flags = Vec::new();
    for flag in flags_of::<KitFlags>() {
        let id = flag.get_id().as_str();
        let Some(name) = flag.get_long().filter(|name| !given.contains_key(*name)) else {
            continue;
        };
        if matches.value_source(id) != Some(ValueSource::CommandLine) {
            continue;
        }
        for value in matches.get_raw(id).into_iter().flatten() {
            let mut word = OsString::from(format!("--{name}"));
            if flag.get_action().takes_values() {
                word.extend(["=".as_ref(), value]);
            }
            flags.push(word);
        }
    }
    flags
}

/// The `deckpress build` command for a game, with the flags that the page gives.
fn command(game: &WatchedGame, flags: &IndexMap<String, String>) -> Planned<Command> {
    let program = std::env::current_exe().map_err(|error| Refusal::new(error.to_string()))?;
    let mut command = Command::new(program);
    command.arg("build").args(inherited_flags(flags)).env("NO_COLOR", "1");
    let settings = flags_of::<PrintOptions>();
    for (name, value) in flags {
        let is_setting = settings.iter().any(|setting| setting.get_long() == Some(name));
        if !is_setting && !CHOICES.contains(&name.as_str()) {
            return Err(Refusal::new(format!("--{name} cannot be given here.")));
        }
        let flag = if value.is_empty() { format!("--{name}") } else { format!("--{name}={value}") };
        command.arg(flag);
    }
    let mut file = game.target.file.clone().into_os_string();
    if let Some(worksheet) = &game.target.worksheet {
        file.push(format!("#{worksheet}"));
    }
    command.arg("--").arg(file);
    Ok(command)
}

/// Where the game's PDFs would go.
fn pdf_paths(game: &WatchedGame) -> Vec<PathBuf> {
    let Some(latest) = &game.latest else { return Vec::new() };
    let Ok(folder) = latest.world.output_folder("") else { return Vec::new() };
    let roles = [FileRole::Whole, FileRole::TwoSided, FileRole::OneSided];
    roles.map(|role| folder.join(format!("{}{}.pdf", game.target.name, role.suffix()))).into()
}

/// Runs a build to its end, and offers the page those of `pdf_paths` that it says it has written.
fn run(
    mut command: Command,
    pdf_paths: Vec<PathBuf>,
    preview: &Preview,
    secret: &str,
) -> Planned<Value> {
    let output = command.output().map_err(|error| Refusal::new(error.to_string()))?;
    let stdout = String::from_utf8_lossy(&output.stdout);
    let stderr = String::from_utf8_lossy(&output.stderr);
    let mut files = Vec::new();
    for path in pdf_paths {
        let name = shown(&path);
        if stdout.lines().any(|line| line.ends_with(&format!(": {name}"))) {
            files.push(json!({ "name": name, "address": preview.offer(path, secret) }));
        }
    }
    let text = format!("{stderr}{stdout}");
    Ok(json!({ "has_passed": output.status.success(), "text": text, "files": files }))
}

/// Starts a build, which replies with what it said and with the addresses of what it wrote.
pub fn start(
    game: &WatchedGame,
    flags: &IndexMap<String, String>,
    secret: Arc<str>,
    reply: Sender<Planned<Value>>,
) {
    let command = command(game, flags);
    let paths = pdf_paths(game);
    let preview = Arc::clone(&game.preview);
    std::thread::spawn(move || {
        let answer = command.and_then(|command| run(command, paths, &preview, &secret));
        reply.send(answer)
    });
}
