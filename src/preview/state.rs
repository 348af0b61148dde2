//! The latest view of each game, which the builds write and the server's threads read.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use serde::Serialize;
use serde_json::json;

use super::drawing::Drawing;
use super::problems;
use super::view::{Findings, View};
use crate::compile::Build;
use crate::diag::report::Report;
use crate::diag::{Checked, Diagnostic, Span};
use crate::edit::CardListView;
use crate::memo::{Digest, locked};

/// What the web page is shown of one game.
#[derive(Default)]
struct PublishedGame {
    /// The view of the last build that could be read.
    view: View,
    name: String,
    findings: Findings,
    /// What the last laying out of its pages found.
    layout_diagnostics: Vec<Diagnostic>,
    /// Its cards as the workbench can change them. `watch` has none.
    lists: Vec<CardListView>,
    /// The view and the findings, as the web page gets them.
    json: String,
    /// Everything in the view that the web page can ask for a picture of.
    drawings: HashMap<Digest, Drawing>,
}

impl PublishedGame {
    fn update_json(&mut self) {
        self.json = self.view.to_json(&self.name, &self.findings, &self.lists);
    }
}

/// Where the workbench stands.
#[derive(Serialize)]
pub struct EditStatus {
    /// How many changes the workbench has been asked for.
    pub serial: usize,
    /// What the next step back, and the next forward, are called.
    pub undo: Option<String>,
    pub redo: Option<String>,
}

/// News of one game. What is `None` stays as it was.
pub struct Update {
    /// The new view, unless the game could not be read.
    pub view: Option<View>,
    pub report: Report,
    /// Those of the report's diagnostics that laying out the pages has found.
    pub layout_diagnostics: Option<Vec<Diagnostic>>,
    pub lists: Option<Vec<CardListView>>,
    pub status: Option<EditStatus>,
}

impl Update {
    /// The news that a game could not be read, and why.
    pub fn unreadable(report: Report) -> Update {
        Update {
            view: None,
            report,
            layout_diagnostics: Some(Vec::new()),
            lists: None,
            status: None,
        }
    }

    /// A build's pieces, without the wait for its pages.
    pub fn of_pieces(build: &Build) -> Update {
        Update {
            view: Some(View::of_pieces(build)),
            report: build.report(build.diagnostics.clone()),
            layout_diagnostics: None,
            lists: None,
            status: None,
        }
    }

    /// A build's pieces and its pages.
    pub fn of(build: &Build) -> Update {
        let Checked { output: view, diagnostics } = View::of(build);
        let report = build.report(diagnostics);
        let build_spans: HashSet<&Span> =
            build.diagnostics.iter().filter_map(|diagnostic| diagnostic.span.as_ref()).collect();
        let mut layout_diagnostics = Vec::new();
        for diagnostic in &report.diagnostics {
            if diagnostic.span.as_ref().is_some_and(|span| !build_spans.contains(span)) {
                layout_diagnostics.push(diagnostic.clone());
            }
        }
        Update {
            view: Some(view),
            report,
            layout_diagnostics: Some(layout_diagnostics),
            lists: None,
            status: None,
        }
    }
}

struct PublishedGames {
    games: Vec<PublishedGame>,
    status: Option<EditStatus>,
    /// The digest of the games' JSON. The web page sends it back, to say what it already has.
    version: Digest,
    /// The version and all the games, ready to send.
    json: Arc<str>,
}

/// The state of the preview, shared between threads.
pub struct Preview {
    published: Mutex<PublishedGames>,
    /// Wakes the requests that are waiting for a new version.
    has_changed: Condvar,
    /// The files that the page may fetch, by the digests in their addresses.
    offered: Mutex<HashMap<Digest, PathBuf>>,
}

impl PublishedGames {
    fn update_json(&mut self) {
        let games: Vec<&str> = self.games.iter().map(|game| game.json.as_str()).collect();
        let content = format!("\"edit\":{},\"games\":[{}]", json!(self.status), games.join(","));
        self.version = Digest::of_bytes(content.as_bytes());
        self.json = format!("{{\"version\":\"{}\",{content}}}", self.version).into();
    }
}

impl Preview {
    /// A preview of this many games, none of which is built yet.
    pub fn new(game_count: usize) -> Preview {
        let games = (0..game_count).map(|_| PublishedGame::default()).collect();
        let published =
            PublishedGames { games, status: None, version: Digest::of(""), json: "".into() };
        Preview {
            published: Mutex::new(published),
            has_changed: Condvar::new(),
            offered: Mutex::default(),
        }
    }

    /// Shows a new build of one game, unless a newer one has begun.
    pub fn publish(&self, game_index: usize, update: Update, is_outdated: impl Fn() -> bool) {
        let Update { view, mut report, layout_diagnostics, lists, status } = update;
        let mut published = locked(&self.published);
        if is_outdated() {
            return;
        }
        let game = &mut published.games[game_index];
        match layout_diagnostics {
            Some(diagnostics) => game.layout_diagnostics = diagnostics,
            None => report.diagnostics.extend(game.layout_diagnostics.iter().cloned()),
        }
        // A `CardId` holds only in its own build, so the diagnostics are matched with the new
        // view's pieces, even if an earlier view is what stays in sight.
        let pieces = view.as_ref().map(View::pieces).unwrap_or_default();
        game.findings.diagnostics = problems::to_json(&report.diagnostics, pieces);
        game.view.update(view);
        game.name = report.game;
        if let Some(lists) = lists {
            game.lists = lists;
        }
        game.update_json();
        game.drawings = game.view.drawings();
        if status.is_some() {
            published.status = status;
        }
        published.update_json();
        self.has_changed.notify_all();
    }

    /// Lets the page fetch a file, and returns its address. That cannot be guessed without `secret`.
    pub fn offer(&self, path: PathBuf, secret: &str) -> String {
        let digest = Digest::of(&(secret, &path));
        locked(&self.offered).insert(digest, path);
        format!("files/{digest}")
    }

    pub(super) fn offered(&self, digest: Digest) -> Option<PathBuf> {
        locked(&self.offered).get(&digest).cloned()
    }

    /// Shows the advice on a game's latest build, unless a newer build has begun. The advice on an
    /// earlier build stays until then, so that it does not blink with each edit.
    pub(super) fn publish_advice(
        &self,
        game_index: usize,
        advice: &[Diagnostic],
        is_outdated: impl Fn() -> bool,
    ) {
        let mut published = locked(&self.published);
        if is_outdated() {
            return;
        }
        let game = &mut published.games[game_index];
        game.findings.advice = problems::to_json(advice, game.view.pieces());
        for finding in &mut game.findings.advice {
            finding["severity"] = "advice".into();
        }
        game.update_json();
        published.update_json();
        self.has_changed.notify_all();
    }

    /// Every game as JSON. If the web page already has this version, it waits for a new one, but
    /// no longer than `timeout`.
    pub(super) fn json_after(&self, known_version: Option<Digest>, timeout: Duration) -> Arc<str> {
        let is_known = |published: &mut PublishedGames| Some(published.version) == known_version;
        let waited =
            self.has_changed.wait_timeout_while(locked(&self.published), timeout, is_known);
        let (published, _) = waited.unwrap_or_else(PoisonError::into_inner);
        Arc::clone(&published.json)
    }

    /// The face or page with this digest, if any game still has it.
    pub(super) fn drawing(&self, digest: Digest) -> Option<Drawing> {
        let published = locked(&self.published);
        published.games.iter().find_map(|game| game.drawings.get(&digest)).cloned()
    }
}
