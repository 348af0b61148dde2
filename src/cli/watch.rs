//! `watch`: `build` in a loop, shown in a browser.

use std::io::IsTerminal;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Instant;

use super::args::Watch;
use super::locate::{self, Target};
use super::pipeline::{self, Form, Purpose};
use super::watcher::Watcher;
use super::{Outcome, Stop, check, terminal};
use crate::diag::report::Report;
use crate::diag::{Code, Diagnostic, printable};
use crate::face::Recall;
use crate::preview::{self, Preview, View};
use crate::world::Inputs;

const USUAL_PORT: u16 = 4141;

fn listen(port: Option<u16>) -> Outcome<(TcpListener, u16)> {
    let on = |port: u16| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = port.map_or_else(|| on(USUAL_PORT).or_else(|_| on(0)), on);
    listener.and_then(|own| own.local_addr().map(|address| (own, address.port()))).map_err(
        |error| {
            let message = format!("cannot serve on port {}: {error}", port.unwrap_or(USUAL_PORT));
            terminal::fail(
                Diagnostic::new(Code::WriteFailed, message)
                    .hint("choose another with --port, or leave it out"),
            )
        },
    )
}

struct Watched<'a> {
    place: usize,
    target: &'a Target,
    inputs: Inputs,
    recall: Recall,
}

impl Watched<'_> {
    fn build(&mut self, args: &Watch, preview: &Preview, is_quiet: bool) -> Outcome {
        let start = Instant::now();
        let form = Form { recall: Some(&self.recall), ..Form::new(Purpose::Kit, &args.preflight) };
        let checked = pipeline::prepare(self.target, &form, View::of)?;
        preview.publish(
            self.place,
            checked.prepared.map(|prepared| prepared.made),
            &checked.report,
        );
        self.recall.end_build();
        if let Some(world) = checked.world {
            self.inputs = world.into_inputs();
        }
        terminal::show(&checked.report.diagnostics);
        if !is_quiet {
            let findings = Some(check::findings(&checked.report)).filter(|own| !own.is_empty());
            let (name, time) = (printable(&self.target.name), start.elapsed().as_millis());
            terminal::remark(&format!(
                "{name}: {} ({time} ms)",
                findings.as_deref().unwrap_or("passed")
            ));
        }
        Ok(())
    }

    /// An edit can make a flag wrong, as by renaming the deck of `--only`. The next may mend it.
    fn rebuild(&mut self, args: &Watch, preview: &Preview, is_quiet: bool) {
        self.inputs.refresh();
        if let Err(Stop::Usage(mistake)) = self.build(args, preview, is_quiet) {
            let report = Report {
                game: self.target.name.clone(),
                rules: Vec::new(),
                diagnostics: vec![mistake],
            };
            terminal::show(&report.diagnostics);
            preview.publish(self.place, None, &report);
        }
    }
}

pub fn watch(args: &Watch, is_quiet: bool) -> Outcome {
    let targets = locate::games(&args.which.games, args.preflight.choice.reading.root.as_deref())?;
    if let Some(missing) = targets.iter().find_map(|target| target.missing.clone()) {
        return Err(terminal::fail(missing));
    }
    let (listener, port) = listen(args.port)?;
    let preview = Arc::new(Preview::new(targets.len()));
    let mut games = Vec::new();
    for (place, target) in targets.iter().enumerate() {
        let mut game =
            Watched { place, target, inputs: Inputs::default(), recall: Recall::default() };
        game.build(args, &preview, is_quiet)?;
        games.push(game);
    }
    preview::serve(listener, Arc::clone(&preview));
    let address = format!("http://127.0.0.1:{port}/");
    terminal::say_line(&format!("The preview is at {address} (Ctrl-C stops it)"))?;
    if std::io::stdout().is_terminal() && !args.no_open {
        // The address has been printed, for when there is no browser to open.
        drop(::open::that_detached(&address));
    }
    let mut watcher = Watcher::new();
    loop {
        for place in watcher.wait(&games.iter().map(|game| &game.inputs).collect::<Vec<_>>()) {
            games[place].rebuild(args, &preview, is_quiet);
        }
    }
}
