//! The latest view of each game, which the builds write and the server's threads read.

use std::collections::HashMap;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use super::drawing::Drawing;
use super::problems;
use super::view::{Findings, View};
use crate::diag::Diagnostic;
use crate::diag::report::Report;
use crate::memo::{Digest, locked};

/// What the web page is shown of one game.
#[derive(Default)]
struct PublishedGame {
    /// The view of the last build that could be read.
    view: View,
    name: String,
    findings: Findings,
    /// The view and the findings, as the web page gets them.
    json: String,
    /// Everything in the view that the web page can ask for a picture of.
    drawings: HashMap<Digest, Drawing>,
}

struct PublishedGames {
    games: Vec<PublishedGame>,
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
}

impl PublishedGames {
    fn update_json(&mut self) {
        let games: Vec<&str> = self.games.iter().map(|game| game.json.as_str()).collect();
        let games = games.join(",");
        self.version = Digest::of_bytes(games.as_bytes());
        self.json = format!("{{\"version\":\"{}\",\"games\":[{games}]}}", self.version).into();
    }
}

impl Preview {
    /// A preview of this many games, none of which is built yet.
    pub fn new(game_count: usize) -> Preview {
        let games = (0..game_count).map(|_| PublishedGame::default()).collect();
        let published = PublishedGames { games, version: Digest::of(""), json: "".into() };
        Preview { published: Mutex::new(published), has_changed: Condvar::new() }
    }

    /// Shows a new build of one game, with its report. `view` is `None` if the game could not be read.
    pub fn publish(&self, game_index: usize, view: Option<View>, report: &Report) {
        // A `CardId` holds only in its own build, so the diagnostics are matched with the new
        // view's pieces, even if an earlier view is what stays in sight.
        let pieces = view.as_ref().map(View::pieces).unwrap_or_default();
        let diagnostics = problems::to_json(&report.diagnostics, pieces);

        let mut published = locked(&self.published);
        let game = &mut published.games[game_index];
        game.view.update(view);
        game.name.clone_from(&report.game);
        game.findings.diagnostics = diagnostics;
        game.json = game.view.to_json(&game.name, &game.findings);
        game.drawings = game.view.drawings();
        published.update_json();
        self.has_changed.notify_all();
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
        game.json = game.view.to_json(&game.name, &game.findings);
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
