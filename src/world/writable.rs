//! Where a game's own inputs may be written: inside the root, outside `output/` and hidden folders.

use std::collections::HashSet;
use std::path::PathBuf;

use super::store::outside_root;
use super::{OUTPUT_FOLDER, World, is_in_output_folder, path};
use crate::diag::{Code, Diagnostic, Fallible};

/// The endings of the text files that the workbench changes, besides SVG.
const EDITED_ENDINGS: [&str; 5] = [".toml", ".csv", ".tsv", ".tab", ".txt"];

/// A new file gets no name that would keep the project from being opened on Windows.
fn check_portable(path: &str) -> Fallible<()> {
    let Some(name) = path.split('/').find(|name| !path::is_portable_name(name)) else {
        return Ok(());
    };
    let message = format!("Windows cannot name a file or a folder `{name}`");
    Err(Diagnostic::new(Code::WriteFailed, message)
        .hint("leave out < > : \" | ? * and a last dot, and avoid names such as con, aux and nul"))
}

impl World {
    /// Where on disk to write an input that the game file names.
    pub fn path_to_write(&self, name: &str) -> Fallible<PathBuf> {
        self.checked_path(path::folder_of(&self.game_path), name)
    }

    /// It is an error if the place is outside the root, also by way of a link, or in `output/`.
    fn checked_path(&self, folder: &str, name: &str) -> Fallible<PathBuf> {
        let root = &self.files.root;
        let path = path::resolve(root, folder, name).ok_or_else(|| outside_root(name))?;
        let on_disk = path::full(root, &path);
        // The file and the folders nearest to it may not exist yet.
        let existing = on_disk.ancestors().find(|ancestor| ancestor.symlink_metadata().is_ok());
        let Some(Ok(Some(real))) = existing.map(|existing| path::real_from_root(root, existing))
        else {
            return Err(outside_root(name).note("it is reached through a link"));
        };
        let is_hidden =
            real.split('/').chain(path.split('/')).any(|segment| segment.starts_with('.'));
        // The real path also finds `output/` behind a link, or under another letter case.
        let is_output = is_in_output_folder(&path) || is_in_output_folder(&format!("{real}/"));
        if is_output || is_hidden {
            let message = format!("`{name}` would lie among the output or in a hidden folder");
            return Err(
                Diagnostic::new(Code::OutsideRoot, message).hint("put it beside the game file")
            );
        }
        if existing != Some(&on_disk) {
            check_portable(&path)?;
        }
        Ok(on_disk)
    }

    /// The real file that the workbench writes for a path from the root. A link is followed, so that
    /// it stays a link, and must lead to a game file, a list, a template or a picture.
    pub fn path_to_edit(&self, path: &str) -> Fallible<PathBuf> {
        let on_disk = self.checked_path("", path)?;
        let real = dunce::canonicalize(&on_disk).unwrap_or(on_disk);
        let name = real.to_string_lossy().to_lowercase();
        if path::is_picture_name(&name)
            || EDITED_ENDINGS.iter().any(|ending| name.ends_with(ending))
        {
            return Ok(real);
        }
        let message = format!("`{path}` is no game file, list, template or picture");
        Err(Diagnostic::new(Code::WriteFailed, message).hint("change it in another program"))
    }

    /// The path from the root of a file beside the game file.
    pub fn beside_game(&self, name: &str) -> String {
        path::joined(path::folder_of(&self.game_path), name)
    }

    /// The game's own kinds of file in the folders that the look-up rule searches: the name by which
    /// it finds each, and where that is on disk.
    pub fn findable_files(&self) -> Vec<(String, PathBuf)> {
        let mut files: Vec<(String, PathBuf)> = Vec::new();
        for folder in self.searched_folders(&[]) {
            let prefix = path::joined(folder, "");
            let tops = self.files.names_in(folder);
            for top in tops.iter().filter(|name| !name.starts_with('.') && *name != OUTPUT_FOLDER) {
                let top = path::joined(folder, top);
                for path in self.files.paths_under(&top).into_iter().chain([top]) {
                    files.extend(
                        self.path_to_edit(&path)
                            .ok()
                            .map(|real| (path[prefix.len()..].to_owned(), real)),
                    );
                }
            }
        }
        let mut seen = HashSet::new();
        files.retain(|(_, real)| seen.insert(real.clone()));
        files
    }
}
