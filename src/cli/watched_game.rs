//! One of the games in the preview, and what is kept from its last build.

use std::sync::Arc;
use std::time::Instant;

use super::args::WatchArgs;
use super::locate::Target;
use super::task::{CompileError, CompileTask};
use super::{Outcome, Stop, terminal};
use crate::compile::Build;
use crate::diag::printable;
use crate::diag::report::Report;
use crate::edit::CardListView;
use crate::face::FaceCache;
use crate::preview::{Adviser, EditStatus, Preview, Update};
use crate::world::{WatchList, World};

/// A game's files as one compile read them, and what it made of them.
#[derive(Clone)]
pub struct Snapshot {
    pub world: World,
    /// The build, unless the game could not be read.
    pub build: Option<Arc<Build>>,
}

pub struct WatchedGame<'a> {
    /// The game's index among the preview's games.
    index: usize,
    pub target: &'a Target,
    args: &'a WatchArgs,
    pub preview: Arc<Preview>,
    is_quiet: bool,
    is_editable: bool,
    /// The files that the last build read or missed.
    pub files: WatchList,
    pub latest: Option<Snapshot>,
    face_cache: Arc<FaceCache>,
    adviser: Adviser,
}

impl<'a> WatchedGame<'a> {
    pub fn new(
        index: usize,
        target: &'a Target,
        args: &'a WatchArgs,
        preview: &Arc<Preview>,
        is_quiet: bool,
    ) -> WatchedGame<'a> {
        WatchedGame {
            index,
            target,
            args,
            preview: Arc::clone(preview),
            is_quiet,
            is_editable: false,
            files: WatchList::default(),
            latest: None,
            face_cache: Arc::default(),
            adviser: Adviser::start(Arc::clone(preview), index),
        }
    }

    /// The last build, unless the game could not be read then.
    pub fn latest_build(&self) -> Option<Arc<Build>> {
        self.latest.as_ref()?.build.clone()
    }

    /// Compiles the game into `latest`. `view` says how much of it the page is to get.
    fn compile(&mut self, view: fn(&Build) -> Update) -> Outcome<Update> {
        self.adviser.interrupt();
        self.latest = None;
        let mut task = CompileTask::new(self.target, &self.args.kit.pieces, &self.args.kit.print)?;
        task.request.face_cache = Some(Arc::clone(&self.face_cache));
        let world = match self.target.world() {
            Ok(world) => world,
            Err(report) => return Ok(Update::unreadable(report)),
        };
        let (mut update, build) = match task.run_on(&world) {
            Ok(compiled) => (view(&compiled.build), Some(Arc::new(compiled.build))),
            Err(CompileError::Unreadable(mut report)) => {
                // The workbench can start a game, so there it is no error to have none.
                if !world.has_game_file() && self.is_editable {
                    report.diagnostics.clear();
                }
                (Update::unreadable(report), None)
            }
            Err(CompileError::Usage(mistake)) => return Err(Stop::Usage(mistake)),
        };
        if self.is_editable {
            update.lists = build.as_deref().map(CardListView::all_of);
        }
        self.files = world.take_watch_list();
        self.latest = Some(Snapshot { world, build });
        Ok(update)
    }

    /// Like `compile`, but never fails. An edit can make a flag wrong, as by renaming the deck of
    /// `--only`. The next edit may mend that, so it is shown like any error, and the watch goes on.
    fn compile_again(&mut self, view: fn(&Build) -> Update) -> Update {
        self.files.refresh();
        self.compile(view).unwrap_or_else(|stop| {
            let mistakes = if let Stop::Usage(mistake) = stop { vec![mistake] } else { Vec::new() };
            Update::unreadable(Report::new(&self.target.name, Vec::new(), mistakes))
        })
    }

    fn publish(&self, update: Update) {
        let lacks_pages = update.layout_diagnostics.is_none();
        self.preview.publish(self.index, update, || false);
        self.face_cache.end_build();
        if let Some(build) = self.latest_build() {
            self.adviser.consider(build, lacks_pages);
        }
    }

    /// Shows a build in the preview and on the terminal.
    fn show(&self, update: Update, start: Instant) {
        let report = update.report.clone();
        self.publish(update);
        terminal::show(&report.diagnostics);
        if !self.is_quiet {
            let name = printable(&self.target.name);
            let findings = report.findings();
            let result = if findings.is_empty() { "passed" } else { &findings };
            terminal::remark(&format!("{name}: {result} ({} ms)", start.elapsed().as_millis()));
        }
    }

    /// Makes the first build. It fails only on a flag that is wrong. Only a workbench has a status.
    pub fn start(&mut self, status: Option<EditStatus>) -> Outcome {
        let start = Instant::now();
        self.is_editable = status.is_some();
        let update = self.compile(Update::of)?;
        self.show(Update { status, ..update }, start);
        Ok(())
    }

    /// Builds the game after a save in another program.
    pub fn rebuild(&mut self) {
        let start = Instant::now();
        let update = self.compile_again(Update::of);
        self.show(update, start);
    }

    /// Builds the game after a change in the workbench. Its pages follow once the designer pauses.
    pub fn rebuild_pieces(&mut self, status: EditStatus) {
        let earlier_files = std::mem::take(&mut self.files);
        let update = self.compile_again(Update::of_pieces);
        // The rulebook and its pictures have not been read this time, and are still to be watched.
        self.files.add_all(earlier_files);
        self.publish(Update { status: Some(status), ..update });
    }
}
