//! The live preview: what the last builds made, and the page that shows it.
//!
//! A picture is named by the digest of what it shows, and is drawn when the page asks for it. So an
//! edit redraws only the faces that it changed and that are in sight.

mod drawing;
mod server;
mod view;

use std::collections::HashMap;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

pub use server::serve;
pub use view::View;

use crate::diag::report::Report;
use crate::memo::{Digest, locked};
use drawing::Drawing;

#[derive(Default)]
struct Game {
    /// The last that could be read.
    view: View,
    json: String,
    drawings: HashMap<Digest, Drawing>,
}

struct State {
    games: Vec<Game>,
    version: Digest,
    json: Arc<str>,
}

pub struct Preview {
    state: Mutex<State>,
    has_changed: Condvar,
}

impl Preview {
    pub fn new(games: usize) -> Preview {
        let games = (0..games).map(|_| Game::default()).collect();
        let state = State { games, version: Digest::of(""), json: "".into() };
        Preview { state: Mutex::new(state), has_changed: Condvar::new() }
    }

    /// `view` is `None` if the game could not be read.
    pub fn publish(&self, place: usize, view: Option<View>, report: &Report) {
        // A card's id holds only in its own build, so the pieces are found before any are replaced.
        let diagnostics = view.as_ref().unwrap_or(&View::default()).diagnostics(report);
        let mut state = locked(&self.state);
        let game = &mut state.games[place];
        game.view.update(view);
        (game.json, game.drawings) =
            (game.view.json(&report.game, diagnostics), game.view.drawings());
        let games = state.games.iter().map(|game| game.json.as_str()).collect::<Vec<_>>().join(",");
        state.version = Digest::of_bytes(games.as_bytes());
        state.json = format!("{{\"version\":\"{}\",\"games\":[{games}]}}", state.version).into();
        self.has_changed.notify_all();
    }

    /// The state as JSON, as soon as it is not the one that the page has, or else after `patience`.
    fn state_after(&self, known: Option<Digest>, patience: Duration) -> Arc<str> {
        let is_known = |state: &mut State| Some(state.version) == known;
        let waited = self.has_changed.wait_timeout_while(locked(&self.state), patience, is_known);
        Arc::clone(&waited.unwrap_or_else(PoisonError::into_inner).0.json)
    }

    fn drawing(&self, digest: Digest) -> Option<Drawing> {
        locked(&self.state).games.iter().find_map(|game| game.drawings.get(&digest)).cloned()
    }
}
