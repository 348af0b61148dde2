//! `watch`: `build` in a loop, shown in a browser.

use std::io::IsTerminal;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Instant;

use super::args::WatchArgs;
use super::locate::Target;
use super::task::{CompileError, CompileTask};
use super::watcher::Watcher;
use super::{Outcome, Stop, fetch, terminal};
use crate::compile::Build;
use crate::diag::report::Report;
use crate::diag::{Code, Diagnostic, printable};
use crate::face::FaceCache;
use crate::preview::{self, Adviser, Preview, View};
use crate::world::WatchList;

const USUAL_PORT: u16 = 4141;
/// Asks the system to choose a free port.
const ANY_PORT: u16 = 0;

/// Serves the preview, and builds a game again whenever one of its files changes. It returns only
/// if it cannot start.
pub fn watch(args: &WatchArgs, is_quiet: bool) -> Outcome {
    let targets = args.kit.pieces.selection.targets(&args.names.games)?;
    if let Some(missing) = targets.iter().find_map(|target| target.missing.clone()) {
        return Err(terminal::fail(missing));
    }
    let (listener, port) = listen(args.port)?;
    if args.fetch {
        fetch::keep_fetching(targets.clone(), args.allow_http, is_quiet);
    }
    let preview = Arc::new(Preview::new(targets.len()));
    let mut games = Vec::new();
    for (index, target) in targets.iter().enumerate() {
        let mut game = WatchedGame {
            index,
            target,
            files: WatchList::default(),
            face_cache: Arc::default(),
            adviser: Adviser::start(Arc::clone(&preview), index),
        };
        game.build(args, &preview, is_quiet)?;
        games.push(game);
    }

    preview::serve(listener, Arc::clone(&preview));
    announce(port, args)?;

    let mut watcher = Watcher::new();
    loop {
        let files: Vec<&WatchList> = games.iter().map(|game| &game.files).collect();
        for index in watcher.wait(&files) {
            games[index].rebuild(args, &preview, is_quiet);
        }
    }
}

/// Prints the preview's address, and opens it in a browser if someone is at the terminal.
fn announce(port: u16, args: &WatchArgs) -> Outcome {
    let address = format!("http://127.0.0.1:{port}/");
    terminal::say_line(&format!("The preview is at {address} (Ctrl-C stops it)"))?;
    if std::io::stdout().is_terminal() && !args.no_open {
        // If there is no browser to open, the address has been printed.
        let _ = ::open::that_detached(&address);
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
    bound.map_err(|error| {
        let message = format!("cannot serve on port {}: {error}", port.unwrap_or(USUAL_PORT));
        let error = Diagnostic::new(Code::WriteFailed, message);
        terminal::fail(error.hint("choose another with --port, or leave it out"))
    })
}

/// One of the games in the preview, and what is kept from its last build.
struct WatchedGame<'a> {
    /// The game's index among the preview's games.
    index: usize,
    target: &'a Target,
    /// The files that the last build read or missed.
    files: WatchList,
    face_cache: Arc<FaceCache>,
    adviser: Adviser,
}

impl WatchedGame<'_> {
    /// Compiles the game, and notes which files that read or missed. There is no view of a game
    /// that could not be read.
    fn compile(&mut self, args: &WatchArgs) -> Outcome<(Option<(View, Build)>, Report)> {
        let mut task = CompileTask::new(self.target, &args.kit.pieces, &args.kit.print)?;
        task.request.face_cache = Some(Arc::clone(&self.face_cache));
        let world = match self.target.world() {
            Ok(world) => world,
            Err(report) => return Ok((None, report)),
        };
        let view_and_report = match task.run_on(&world) {
            Ok(compiled) => {
                let view = View::of(&compiled.build);
                let report = compiled.build.report(view.diagnostics);
                (Some((view.output, compiled.build)), report)
            }
            Err(CompileError::Unreadable(report)) => (None, report),
            Err(CompileError::Usage(mistake)) => return Err(Stop::Usage(mistake)),
        };
        self.files = world.take_watch_list();
        Ok(view_and_report)
    }

    /// Compiles the game, and shows the result in the preview and on the terminal. It fails only
    /// on a flag that is wrong.
    fn build(&mut self, args: &WatchArgs, preview: &Preview, is_quiet: bool) -> Outcome {
        let start = Instant::now();
        self.adviser.interrupt();
        let (made, report) = self.compile(args)?;
        let (view, build) = made.unzip();
        preview.publish(self.index, view, &report);
        self.face_cache.end_build();
        if let Some(build) = build {
            self.adviser.consider(build);
        }

        terminal::show(&report.diagnostics);
        if !is_quiet {
            let name = printable(&self.target.name);
            let findings = report.findings();
            let result = if findings.is_empty() { "passed" } else { &findings };
            terminal::remark(&format!("{name}: {result} ({} ms)", start.elapsed().as_millis()));
        }
        Ok(())
    }

    /// Builds the game after an edit.
    ///
    /// An edit can make a flag wrong, as by renaming the deck of `--only`. The next edit may mend
    /// that, so it is shown like any error, and the watch goes on.
    fn rebuild(&mut self, args: &WatchArgs, preview: &Preview, is_quiet: bool) {
        self.files.refresh();
        if let Err(Stop::Usage(mistake)) = self.build(args, preview, is_quiet) {
            let report = Report::of_error(&self.target.name, mistake);
            terminal::show(&report.diagnostics);
            preview.publish(self.index, None, &report);
        }
    }
}
