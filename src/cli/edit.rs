//! The workbench's side of `edit`: takes the page's requests one at a time, and writes its changes.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use serde_json::{Value, json};

use super::watched_game::{Snapshot, WatchedGame};
use super::{Outcome, edit_build, terminal, write_back};
use crate::compile::Build;
use crate::diag::{Code, Diagnostic};
use crate::edit::{
    self, Completions, FileChange, Layout, Operation, Planned, Refusal, UndoDirection, UndoHistory,
};
use crate::preview::{Ask, EditStatus, PendingRequest, Workbench, WorkbenchRequest};

/// Operations that replace each other, such as the keys typed into one field. Each is planned on the
/// game as the first found it, so a half-typed value leaves no trace, and they are undone as one.
struct Gesture {
    name: String,
    start: Snapshot,
}

/// Answers the requests of the workbench's page, and keeps the steps to undo.
pub struct Editor {
    pub workbench: Workbench,
    requests: Receiver<PendingRequest>,
    history: UndoHistory,
    /// The gesture that made the last step.
    gesture: Option<Gesture>,
    /// How many changes have been asked for.
    serial: usize,
}

fn new_secret() -> Outcome<Arc<str>> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| {
        let error = Diagnostic::new(Code::WriteFailed, format!("cannot make a secret: {error}"));
        terminal::fail(error.hint("use `watch`, which needs none"))
    })?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)).into())
}

fn latest_build(game: &WatchedGame) -> Planned<Arc<Build>> {
    game.latest_build().ok_or_else(Refusal::unreadable_game)
}

fn plan(operation: &Operation, start: &Snapshot) -> Planned<Vec<FileChange>> {
    edit::plan(operation, &start.world, start.build.as_deref())
}

impl Editor {
    /// `wake` is called whenever there is a request for `work`.
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Outcome<Editor> {
        let (sender, requests) = mpsc::channel();
        let submit = Arc::new(move |request| {
            let _ = sender.send(request);
            wake();
        });
        let workbench = Workbench { secret: new_secret()?, submit };
        Ok(Editor {
            workbench,
            requests,
            history: UndoHistory::default(),
            gesture: None,
            serial: 0,
        })
    }

    pub fn status(&self) -> EditStatus {
        let label = |direction| self.history.label(direction).map(str::to_owned);
        EditStatus {
            serial: self.serial,
            undo: label(UndoDirection::Undo),
            redo: label(UndoDirection::Redo),
        }
    }

    /// Answers the requests that are waiting.
    pub fn work(&mut self, games: &mut [WatchedGame]) {
        while let Ok(PendingRequest { request, reply }) = self.requests.try_recv() {
            let WorkbenchRequest { game: game_index, ask } = request;
            let Some(game) = games.get_mut(game_index) else { continue };
            let answer = match ask {
                Ask::Change { operation, gesture } => {
                    let outcome = self.change(&operation, gesture, game);
                    self.show_outcome(outcome, game)
                }
                Ask::Amend { operation, gesture } => {
                    let outcome = self.amend(&operation, &gesture);
                    self.show_outcome(outcome, game)
                }
                Ask::Travel { direction } => {
                    self.gesture = None;
                    let outcome =
                        self.history.travel(direction, &write_back::read, &write_back::write);
                    self.show_outcome(outcome, game)
                }
                Ask::Layout { face } => {
                    let layout = latest_build(game).and_then(|build| Layout::of(&build, &face));
                    layout.map(|layout| json!(layout))
                }
                Ask::Words => latest_build(game).map(|build| json!(Completions::of(&build))),
                Ask::Pictures => latest_build(game).map(|build| self.pictures(&build, game)),
                Ask::Build { flags } => {
                    edit_build::start(game, &flags, Arc::clone(&self.workbench.secret), reply);
                    continue;
                }
            };
            // A page that has gone away needs no answer.
            let _ = reply.send(answer);
        }
    }

    /// Builds the game as its files now are. The page waits for the state that has the serial number.
    fn show_outcome(&mut self, outcome: Planned<()>, game: &mut WatchedGame) -> Planned<Value> {
        self.serial += 1;
        game.rebuild_pieces(self.status());
        outcome.map(|()| json!({ "serial": self.serial }))
    }

    /// Replaces the last step, if the gesture with this name made it.
    fn amend(&mut self, operation: &Operation, name: &str) -> Planned<()> {
        let gesture = self.gesture.as_ref().filter(|gesture| gesture.name == name);
        let gesture = gesture.ok_or_else(|| Refusal::outdated("The game"))?;
        self.history.amend(plan(operation, &gesture.start)?, &write_back::write)
    }

    /// Makes a new step, which starts a gesture if it has a `name`.
    fn change(
        &mut self,
        operation: &Operation,
        name: Option<String>,
        game: &mut WatchedGame,
    ) -> Planned<()> {
        if game.files.have_changed() {
            game.rebuild();
        }
        let start = game.latest.clone().ok_or_else(Refusal::unreadable_game)?;
        self.history.add(operation.label(), plan(operation, &start)?, &write_back::write)?;
        self.gesture = name.map(|name| Gesture { name, start });
        Ok(())
    }

    /// Offers the project's pictures to the page, and lists their names and addresses.
    fn pictures(&self, build: &Build, game: &WatchedGame) -> Value {
        let mut pictures = Vec::new();
        for (name, path) in edit::pictures(build) {
            let address = game.preview.offer(path, &self.workbench.secret);
            pictures.push(json!({ "name": name, "address": address }));
        }
        Value::Array(pictures)
    }
}
