//! Tries game files beside a card list, without writing them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::advice::{Firmness, suggestions};
use crate::compile::{self, Request};
use crate::diag::{Checked, Code, Diagnostic, Fallible};
use crate::game::Game;
use crate::load;
use crate::world::{Edits, File, GAME_FILE, World, full, shown};

/// The name of the game file that is in memory.
const DRAFT_FILE: &str = "new game.toml";

/// The folder of a card list, in which any game file can be tried.
pub struct Draft {
    pub world: World,
    folder: PathBuf,
    pub list_name: String,
}

impl Draft {
    pub fn beside(list: &Path) -> Fallible<Draft> {
        let list = dunce::canonicalize(list).unwrap_or_else(|_| list.to_owned());
        let folder = list.parent().unwrap_or(Path::new(".")).to_owned();
        let list_name = list.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let is_toml = list_name.to_lowercase().ends_with(".toml");
        if list_name == GAME_FILE || (is_toml && load::is_game(&list)) {
            let message = format!("`{}` is a game already", shown(&list));
            return Err(Diagnostic::new(Code::BadValue, message).hint("name a card list"));
        }
        let world = World::new(&folder.join(DRAFT_FILE), Some(&folder))?;
        Ok(Draft { world, folder, list_name })
    }

    fn world_with(&self, game_file: &str) -> World {
        self.world.edited(Edits::default().write(DRAFT_FILE, game_file))
    }

    /// The game that this text describes, unless nothing of it can be read.
    pub fn read(&self, game_file: &str) -> Checked<Option<Arc<Game>>> {
        match compile::read(&self.world_with(game_file), &Request::default()) {
            Ok(Checked { output, diagnostics }) => {
                Checked { output: Some(Arc::clone(&output.plain.game)), diagnostics }
            }
            Err(report) => Checked { output: None, diagnostics: report.diagnostics },
        }
    }

    /// Points a diagnostic at the list, if it points into a game file that nobody can open.
    pub fn about_list(mut diagnostic: Diagnostic, list: &File) -> Diagnostic {
        if diagnostic.span.as_ref().is_some_and(|span| span.source.path == DRAFT_FILE) {
            diagnostic.span = None;
        }
        diagnostic.or_at(&list.start())
    }

    fn compile(world: &World) -> Option<compile::Build> {
        compile::compile(world, &Request { defers_decoding: true, ..Request::default() }).ok()
    }

    /// How many cards of each component would have an error. One that has none is left out.
    pub fn errors_by_component(&self, game_file: &str) -> HashMap<String, usize> {
        let mut errors = HashMap::new();
        let Some(build) = Draft::compile(&self.world_with(game_file)) else { return errors };
        for piece in build.pieces.iter().filter(|piece| piece.is_faulty) {
            *errors.entry(build.scope().component_of(piece.id).name.clone()).or_default() += 1;
        }
        errors
    }

    /// The rules that this game keeps and lacks, as TOML to append to it. Those that a prototype may
    /// outgrow only warn.
    pub fn rules_for(&self, game_file: &str) -> String {
        match Draft::compile(&self.world_with(game_file)) {
            Some(build) if !build.game().is_incomplete() => {
                suggestions(&build, Firmness::ForPrototype)
            }
            _ => String::new(),
        }
    }

    /// The list, and the pictures, icons and fonts beside it that this game reads: the path of each
    /// from the list's folder, and where it is on disk.
    pub fn files_needed_by(&self, game_file: &str) -> Vec<(String, PathBuf)> {
        let world = self.world_with(game_file);
        // Compiling makes the world note each file that is read.
        Draft::compile(&world);
        let mut files = Vec::new();
        for path in world.paths_read() {
            let on_disk = full(&self.folder, &path);
            // A picture that is read out of a workbook is no file of its own.
            if path != DRAFT_FILE && on_disk.is_file() {
                files.push((path, on_disk));
            }
        }
        files
    }
}
