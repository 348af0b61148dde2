//! `watch`: `build` in a loop, shown in a browser.

use std::io::IsTerminal;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Instant;

use super::args::WatchArgs;
use super::locate::Target;
use super::watcher::Watcher;
use super::{Outcome, Stop, terminal};
use crate::diag::report::Report;
use crate::diag::{Code, Diagnostic, printable};
use crate::face::FaceCache;
use crate::preview::{self, Preview, View};
use crate::world::WatchList;

const USUAL_PORT: u16 = 4141;

pub fn watch(args: &WatchArgs, is_quiet: bool) -> Outcome {
    let targets = args.kit.pieces.selection.targets(&args.which.games)?;
    if let Some(missing) = targets.iter().find_map(|target| target.missing.clone()) {
        return Err(terminal::fail(missing));
    }
    let (listener, port) = listen(args.port)?;
    let preview = Arc::new(Preview::new(targets.len()));
    let mut games = Vec::new();
    for (index, target) in targets.iter().enumerate() {
        let mut game =
            WatchedGame { index, target, files: WatchList::default(), face_cache: Arc::default() };
        game.build(args, &preview, is_quiet)?;
        games.push(game);
    }

    preview::serve(listener, Arc::clone(&preview));
    let address = format!("http://127.0.0.1:{port}/");
    terminal::say_line(&format!("The preview is at {address} (Ctrl-C stops it)"))?;
    if std::io::stdout().is_terminal() && !args.no_open {
        // If there is no browser to open, the address has been printed.
        let _ = ::open::that_detached(&address);
    }

    let mut watcher = Watcher::new();
    loop {
        let files: Vec<&WatchList> = games.iter().map(|game| &game.files).collect();
        for index in watcher.wait(&files) {
            games[index].rebuild(args, &preview, is_quiet);
        }
    }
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
        None => bind(USUAL_PORT).or_else(|_| bind(0)),
    };
    bound.map_err(|error| {
        let message = format!("cannot serve on port {}: {error}", port.unwrap_or(USUAL_PORT));
        let error = Diagnostic::new(Code::WriteFailed, message);
        terminal::fail(error.hint("choose another with --port, or leave it out"))
    })
}

/// One of the games in the preview, and what is kept from its last build.
struct WatchedGame<'a> {
    /// Its position among the preview's games.
    index: usize,
    target: &'a Target,
    /// The files that the last build read or missed.
    files: WatchList,
    face_cache: Arc<FaceCache>,
}

impl WatchedGame<'_> {
    /// The view is `None` if the game could not be read.
    fn compile(&mut self, args: &WatchArgs) -> Outcome<(Option<View>, Report)> {
        let flags = &args.kit.pieces;
        let mut request = flags.request(self.target, &args.kit.print)?;
        request.face_cache = Some(Arc::clone(&self.face_cache));
        let world = match self.target.world() {
            Ok(world) => world,
            Err(report) => return Ok((None, report)),
        };
        let made = match flags.compile_world(&world, &request, flags.baseline())? {
            Ok(compiled) => {
                let view = View::of(&compiled.build);
                (Some(view.output), compiled.build.report(view.diagnostics))
            }
            Err(report) => (None, report),
        };
        self.files = world.take_watch_list();
        Ok(made)
    }

    fn build(&mut self, args: &WatchArgs, preview: &Preview, is_quiet: bool) -> Outcome {
        let start = Instant::now();
        let (view, report) = self.compile(args)?;
        preview.publish(self.index, view, &report);
        self.face_cache.end_build();

        terminal::show(&report.diagnostics);
        if !is_quiet {
            let name = printable(&self.target.name);
            let findings = report.findings();
            let result = if findings.is_empty() { "passed" } else { &findings };
            terminal::remark(&format!("{name}: {result} ({} ms)", start.elapsed().as_millis()));
        }
        Ok(())
    }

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
