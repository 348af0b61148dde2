//! Every read goes through a `World`, which finds files by name, keeps them within the project's
//! root, and limits their size.
//!
//! The look-up rule: a file is looked for beside the files that name it, then beside the game file,
//! then in `templates/`, and last among the built-in files.

mod builtin;
mod decode;
mod disk;
mod file;
mod git;
mod icon_pack;
mod icons;
mod memory;
mod packed;
mod path;
mod pictures;
mod rewrite;
mod store;
mod tracked;
mod watch_list;
mod writable;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexSet;

pub use builtin::{FONTS as BUILT_IN_FONTS, file as built_in_file, names_in as built_in_names};
pub use file::{File, is_built_in, with_plain_line_ends};
pub use icon_pack::{NamedLink, PackInfo};
pub use icons::PackPaths;
pub use memory::Edits;
pub use path::{
    GAME_FILE, full, implied_root, is_device_name, is_picture_name, shown, split_sprite,
};
pub use rewrite::Splice;
pub use store::is_held_open;
pub use watch_list::WatchList;

use crate::diag::{Code, Diagnostic, Fallible, excerpt, nearest};
use crate::memo::{Memo, locked};
use disk::Disk;
use file::BUILT_IN;
use git::Revision;
use icon_pack::IconPack;
use memory::EditedStore;
use store::{LONGEST_QUOTED_NAME, Store, outside_root};
use tracked::{Presence, TrackedStore};

pub const TEMPLATES_FOLDER: &str = "templates";
pub const FONTS_FOLDER: &str = "fonts";
const OUTPUT_FOLDER: &str = "output";
const FONT_ENDINGS: [&str; 6] = [".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2"];

/// One game's files: on disk, at a git revision, or edited in memory over either.
///
/// Each file is read once, so a world never sees a later save. Clones share what has been read.
#[derive(Clone)]
pub struct World {
    files: Arc<TrackedStore>,
    /// The game file's path from the root.
    game_path: String,
    /// The files that have been read, by their paths from the root.
    cache: Arc<Memo<String, Fallible<Arc<File>>>>,
    /// The icon packs that have been parsed, by their paths.
    packs: Arc<Memo<String, Fallible<Arc<IconPack>>>>,
}

fn real_path(path: &Path) -> Fallible<PathBuf> {
    dunce::canonicalize(path).map_err(|error| {
        Diagnostic::new(Code::MissingFile, format!("cannot open {}: {error}", path.display()))
            .hint("check the path")
    })
}

fn without_ending(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

fn is_in_output_folder(path: &str) -> bool {
    path.split_once('/').is_some_and(|(top, _)| top == OUTPUT_FOLDER)
}

impl World {
    /// The world of the game in `game_file`, rooted as the project layout implies or at `root`.
    pub fn new(game_file: &Path, root: Option<&Path>) -> Fallible<World> {
        let folder = game_file
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        let game_file = real_path(folder)?.join(game_file.file_name().unwrap_or_default());
        let root = match root {
            Some(root) => real_path(root)?,
            None => path::implied_root(&game_file),
        };
        let game_path =
            path::from_root(&root, &game_file).ok_or_else(|| outside_root(&shown(&game_file)))?;
        let files = TrackedStore::new(root.clone(), Arc::new(Disk::new(root)));
        Ok(World {
            files: Arc::new(files),
            game_path,
            cache: Arc::default(),
            packs: Arc::default(),
        })
    }

    /// The same game, read from another store.
    fn with_store(&self, store: impl Store + 'static) -> World {
        let files = TrackedStore::new(self.files.root.clone(), Arc::new(store));
        World {
            files: Arc::new(files),
            game_path: self.game_path.clone(),
            cache: Arc::default(),
            packs: Arc::default(),
        }
    }

    /// The same game as it would be if these edits were saved. Nothing is written.
    pub fn edited(&self, edits: Edits) -> World {
        self.with_store(EditedStore { base: Arc::clone(&self.files.store), edits })
    }

    /// The same game as it was at a git revision.
    pub fn at(&self, revision: &str) -> Fallible<World> {
        let revision = Revision::open(&self.files.root, revision)?;
        if let Some(log) = revision.head_log() {
            locked(&self.files.watch_list).add(log);
        }
        Ok(self.with_store(revision))
    }

    /// Whether the game file exists. It may not, at an early revision.
    pub fn has_game_file(&self) -> bool {
        matches!(self.files.presence(&self.game_path), Presence::Present(_))
    }

    /// The path from the root of each file that has been read, in alphabetical order.
    pub fn paths_read(&self) -> Vec<String> {
        let mut paths = self.cache.keys();
        paths.sort();
        paths
    }

    /// The files that have been read or looked for since the last call.
    pub fn take_watch_list(&self) -> WatchList {
        std::mem::take(&mut locked(&self.files.watch_list))
    }

    /// The game file's path from the root, with another ending in place of its own.
    fn game_path_with_ending(&self, ending: &str) -> String {
        format!("{}.{ending}", without_ending(&self.game_path))
    }

    /// Where the file that `companion` reads is, or would be, on disk.
    pub fn companion_path(&self, ending: &str) -> PathBuf {
        full(&self.files.root, &self.game_path_with_ending(ending))
    }

    /// The file that is named like the game file but has another ending, if there is one.
    pub fn companion(&self, ending: &str) -> Fallible<Option<Arc<File>>> {
        let path = self.game_path_with_ending(ending);
        match self.files.presence(&path) {
            Presence::Present(_) => self.read(&path).map(Some),
            Presence::OtherCase(_) | Presence::Absent => Ok(None),
        }
    }

    /// The project's `output/`, or a subfolder of it. It is an error if either is a link out of
    /// the root: a link in a stranger's pull request must not send files elsewhere.
    pub fn output_folder(&self, subfolder: &str) -> Fallible<PathBuf> {
        let output = self.files.root.join(OUTPUT_FOLDER);
        let folder = if subfolder.is_empty() { output.clone() } else { output.join(subfolder) };
        for path in [&output, &folder] {
            if matches!(path::real_from_root(&self.files.root, path), Ok(None)) {
                let error = outside_root(&shown(path));
                return Err(error.hint("it is a link; name the real folder with -o"));
            }
        }
        Ok(folder)
    }

    /// The game file's path from the root.
    pub fn game_path(&self) -> &str {
        &self.game_path
    }

    /// The file that has this `path`, which may be that of a built-in one.
    pub fn file_at(&self, path: &str) -> Fallible<Arc<File>> {
        match path
            .strip_prefix(BUILT_IN)
            .and_then(|name| builtin::file(name.trim_start_matches('/')))
        {
            Some(file) => Ok(file),
            None => self.read(path),
        }
    }

    pub fn game_file(&self) -> Fallible<Arc<File>> {
        self.read(&self.game_path)
    }

    /// The font files anywhere under the root's `fonts/`.
    pub fn fonts(&self) -> Vec<Fallible<Arc<File>>> {
        let mut fonts = Vec::new();
        for path in self.files.paths_under(FONTS_FOLDER) {
            let lowercase = path.to_lowercase();
            if FONT_ENDINGS.iter().any(|ending| lowercase.ends_with(ending)) {
                fonts.push(self.read(&path));
            }
        }
        fonts
    }

    /// The folders that the look-up rule searches, in order, for a name that is given in the files
    /// whose paths are in `beside`.
    fn searched_folders<'a>(&'a self, beside: &'a [String]) -> IndexSet<&'a str> {
        let mut folders = IndexSet::new();
        for naming_file in beside.iter().filter(|path| !path.starts_with(BUILT_IN)) {
            folders.insert(path::folder_of(naming_file));
        }
        folders.insert(path::folder_of(&self.game_path));
        folders.insert(TEMPLATES_FOLDER);
        folders
    }

    /// Finds a file by the look-up rule. `beside` has the paths of the files that name it.
    pub fn find(&self, name: &str, beside: &[String]) -> Fallible<Arc<File>> {
        self.find_any(&[name], beside)?.ok_or_else(|| self.missing(name, beside))
    }

    /// Like `find`, for a file that may go by any of `names`, or not exist.
    pub fn find_any(&self, names: &[&str], beside: &[String]) -> Fallible<Option<Arc<File>>> {
        let mut name_outside_root = None;
        for folder in self.searched_folders(beside) {
            for name in names {
                let Some(path) = path::resolve(&self.files.root, folder, name) else {
                    name_outside_root = Some(name);
                    continue;
                };
                match self.files.presence(&path) {
                    Presence::Present(actual) => return self.read(&actual).map(Some),
                    Presence::OtherCase(actual) => return Err(self.wrong_case(name, &actual)),
                    Presence::Absent => {}
                }
            }
        }
        match name_outside_root {
            Some(name) => Err(outside_root(name)),
            None => Ok(names.iter().find_map(|name| builtin::file(&name.replace('\\', "/")))),
        }
    }

    /// The names of the files in `subfolder` of every folder that the look-up rule searches.
    pub fn names_in(&self, subfolder: &str, beside: &[String]) -> Vec<String> {
        let mut names = Vec::new();
        for folder in self.searched_folders(beside) {
            if let Some(path) = path::resolve(&self.files.root, folder, subfolder) {
                names.extend_from_slice(&self.files.names_in(&path));
            }
        }
        names.extend(builtin::names_in(subfolder));
        names
    }

    fn read(&self, path: &str) -> Fallible<Arc<File>> {
        if is_in_output_folder(path) && !is_in_output_folder(&self.game_path) {
            let message = format!("`{}` is output, which is never read", self.files.shown(path));
            let error = Diagnostic::new(Code::OutsideRoot, message);
            return Err(error.hint("copy it to another folder"));
        }
        self.cache.get(path.to_owned(), || {
            let bytes = self.files.read(path)?;
            Ok(File::stored(&self.files.store, path, bytes))
        })
    }

    fn wrong_case(&self, name: &str, actual: &str) -> Diagnostic {
        let message =
            format!("`{name}` differs in letter case from the file `{}`", self.files.shown(actual));
        Diagnostic::new(Code::MissingFile, message).hint(
            "match the file's letter case: macOS and Windows forgive this, but Linux and CI do not",
        )
    }

    /// The error for a file that the look-up rule does not find. The hint offers a file with
    /// another ending or a similar name, or else says where the file belongs.
    fn missing(&self, name: &str, beside: &[String]) -> Diagnostic {
        let name = name.replace('\\', "/");
        let (subfolder, file_name) = name.rsplit_once('/').unwrap_or(("", &name));
        let neighbours = self.names_in(subfolder, beside);
        let candidates = || neighbours.iter().map(String::as_str);
        let similar = candidates()
            .find(|candidate| without_ending(candidate) == without_ending(file_name))
            .or_else(|| nearest(file_name, candidates()));
        let hint = match similar {
            Some(similar) if similar != file_name => {
                let folder_prefix = &name[..name.len() - file_name.len()];
                format!("did you mean `{folder_prefix}{similar}`?")
            }
            _ => {
                let folders: Vec<String> = self
                    .searched_folders(beside)
                    .iter()
                    .map(|folder| format!("{}/", self.files.shown(folder)))
                    .collect();
                format!("put it in {}", folders.join(" or "))
            }
        };
        let message = format!("cannot find `{}`", excerpt(&name, LONGEST_QUOTED_NAME));
        Diagnostic::new(Code::MissingFile, message).hint(hint)
    }
}
