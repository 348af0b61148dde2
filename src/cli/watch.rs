//! `watch`: `build` in a loop, shown in a browser. `edit` is the same loop with a workbench.

use std::io::IsTerminal;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use super::args::WatchArgs;
use super::edit::Editor;
use super::locate::Target;
use super::watched_game::WatchedGame;
use super::watcher::Watcher;
use super::{Outcome, Stop, fetch, terminal};
use crate::diag::{Code, Diagnostic};
use crate::preview::{self, Preview};
use crate::world::{GAME_FILE, WatchList};

const USUAL_PORT: u16 = 4141;
/// Asks the system to choose a free port.
const ANY_PORT: u16 = 0;

pub fn watch(args: &WatchArgs, is_quiet: bool) -> Outcome {
    let targets = args.kit.pieces.selection.targets(&args.names.games)?;
    serve(&targets, args, Watcher::new(), None, is_quiet)
}

/// In a folder that has no game, the workbench starts one.
pub fn edit(args: &WatchArgs, is_quiet: bool) -> Outcome {
    let selection = &args.kit.pieces.selection;
    let targets = match selection.targets(&args.names.games) {
        Err(_) if args.names.games.is_empty() && selection.root.is_none() => {
            vec![Target::new(GAME_FILE.into())]
        }
        targets => targets?,
    };
    let watcher = Watcher::new();
    let editor = Editor::new(watcher.waker())?;
    serve(&targets, args, watcher, Some(editor), is_quiet)
}

/// Serves the preview, and builds a game again whenever one of its files changes. It returns only
/// if it cannot start.
fn serve(
    targets: &[Target],
    args: &WatchArgs,
    mut watcher: Watcher,
    mut editor: Option<Editor>,
    is_quiet: bool,
) -> Outcome {
    if let Some(missing) = targets.iter().find_map(|target| target.missing.clone()) {
        return Err(terminal::fail(missing));
    }
    let (listener, port) = listen(args.port)?;
    if args.fetch {
        fetch::keep_fetching(targets.to_vec(), args.allow_http, is_quiet);
    }
    let preview = Arc::new(Preview::new(targets.len()));
    let mut games = Vec::new();
    for (index, target) in targets.iter().enumerate() {
        let mut game = WatchedGame::new(index, target, args, &preview, is_quiet);
        game.start(editor.as_ref().map(Editor::status))?;
        games.push(game);
    }

    let workbench = editor.as_ref().map(|editor| editor.workbench.clone());
    // A browser keeps what follows the `#` to itself, so the secret is in no request for the page.
    let fragment = match &workbench {
        Some(workbench) => format!("#secret={}", workbench.secret),
        None => String::new(),
    };
    preview::serve(listener, preview, workbench).map_err(|error| cannot_serve(port, &error))?;
    announce(&format!("http://127.0.0.1:{port}/{fragment}"), editor.is_some(), args)?;

    loop {
        let files: Vec<&WatchList> = games.iter().map(|game| &game.files).collect();
        for index in watcher.wait(&files) {
            games[index].rebuild();
        }
        if let Some(editor) = &mut editor {
            editor.work(&mut games);
        }
    }
}

/// Prints the page's address, and opens it in a browser if someone is at the terminal.
fn announce(address: &str, can_edit: bool, args: &WatchArgs) -> Outcome {
    let name = if can_edit { "workbench" } else { "preview" };
    terminal::say_line(&format!("The {name} is at {address} (Ctrl-C stops it)"))?;
    if std::io::stdout().is_terminal() && !args.no_open {
        // If there is no browser to open, the address has been printed.
        let _ = ::open::that_detached(address);
    }
    Ok(())
}

/// Listens on this computer alone. Returns the port too, since the system may have chosen it.
fn listen(port: Option<u16>) -> Outcome<(TcpListener, u16)> {
    let bind = |port: u16| -> std::io::Result<_> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let port = listener.local_addr()?.port();
        Ok((listener, port))
    };
    let bound = match port {
        Some(port) => bind(port),
        None => bind(USUAL_PORT).or_else(|_| bind(ANY_PORT)),
    };
    bound.map_err(|error| cannot_serve(port.unwrap_or(USUAL_PORT), &error))
}

fn cannot_serve(port: u16, error: &std::io::Error) -> Stop {
    let error = Diagnostic::new(Code::WriteFailed, format!("cannot serve on port {port}: {error}"));
    terminal::fail(error.hint("choose another with --port, or leave it out"))
}
