//! Every read goes through a `World`: the look-up rule, root confinement and size limits.

mod builtin;
mod decode;
mod disk;
mod files;
mod git;
mod memory;
mod path;
mod watch_list;

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub use builtin::FONTS as BUILT_IN_FONTS;
pub use memory::Edits;
pub use path::{full, shown};
pub use watch_list::WatchList;

use crate::diag::{Code, Diagnostic, Fallible, Source, Span, excerpt, nearest};
use crate::memo::{Digest, Memo, locked};
use disk::Disk;
use files::{Files, Presence, Store, outside_root};
use git::Revision;
use memory::Edited;

/// Starts the path of a file that is compiled into the program.
const BUILT_IN: &str = "<built-in>";
const TEMPLATES: &str = "templates";
const OUTPUT: &str = "output";

pub struct File {
    /// The path as the user would type it.
    pub name: String,
    /// The path from the root, with `/`.
    pub path: String,
    pub bytes: Cow<'static, [u8]>,
    text: OnceLock<Fallible<Arc<Source>>>,
    digest: OnceLock<Digest>,
}

impl File {
    pub fn new(name: String, path: String, bytes: Cow<'static, [u8]>) -> Arc<File> {
        Arc::new(File { name, path, bytes, text: OnceLock::new(), digest: OnceLock::new() })
    }

    pub fn digest(&self) -> Digest {
        *self.digest.get_or_init(|| Digest::of_bytes(&self.bytes))
    }

    /// What to look beside, and the name to look for, to find this file again.
    pub fn address(&self) -> (Vec<String>, &str) {
        match self.path.strip_prefix(BUILT_IN) {
            Some(name) => (Vec::new(), name.trim_start_matches('/')),
            None => (vec![self.path.clone()], self.path.rsplit('/').next().unwrap_or_default()),
        }
    }

    /// The file as a whole, for a diagnostic that has no line to point at.
    pub fn start(&self) -> Span {
        self.source_of("").start()
    }

    /// The file as this text, which was decoded from it. Every line ending becomes `\n`.
    pub fn source_of(&self, text: &str) -> Arc<Source> {
        Source::new(
            self.name.clone(),
            self.path.clone(),
            text.replace("\r\n", "\n").replace('\r', "\n"),
        )
    }

    /// The file as Unicode text.
    pub fn source(&self) -> Fallible<Arc<Source>> {
        self.text.get_or_init(|| decode::unicode(self)).clone()
    }
}

impl AsRef<[u8]> for File {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// One game's files: on disk, at a git revision, or edited in memory over either.
///
/// Each file is read once, so a world never sees a later save. Clones share what has been read.
#[derive(Clone)]
pub struct World {
    files: Arc<Files>,
    /// The game file's path from the root.
    game_path: String,
    read: Arc<Memo<String, Fallible<Arc<File>>>>,
}

impl World {
    /// The world of the game in `game_file`, rooted as the project layout implies or at `root`.
    pub fn new(game_file: &Path, root: Option<&Path>) -> Fallible<World> {
        let unreadable = |path: &Path, error: std::io::Error| {
            Diagnostic::new(Code::MissingFile, format!("cannot open {}: {error}", path.display()))
                .hint("check the path")
        };
        let folder = game_file
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        let folder = dunce::canonicalize(folder).map_err(|error| unreadable(folder, error))?;
        let game_file = folder.join(game_file.file_name().unwrap_or_default());
        let root = match root {
            Some(root) => dunce::canonicalize(root).map_err(|error| unreadable(root, error))?,
            None => path::implied_root(&game_file),
        };
        let game_path =
            path::from_root(&root, &game_file).ok_or_else(|| outside_root(&shown(&game_file)))?;
        let files = Files::new(root.clone(), Arc::new(Disk { root }));
        Ok(World { files: Arc::new(files), game_path, read: Arc::default() })
    }

    /// The same game, read from another store.
    fn with_store(&self, store: impl Store + 'static) -> World {
        let files = Files::new(self.files.root.clone(), Arc::new(store));
        World { files: Arc::new(files), game_path: self.game_path.clone(), read: Arc::default() }
    }

    /// The same game as it would be if these edits were saved. Nothing is written.
    #[cfg_attr(not(test), expect(dead_code, reason = "no command edits in memory yet"))]
    pub fn edited(&self, edits: Edits) -> World {
        self.with_store(Edited { base: Arc::clone(&self.files.store), edits })
    }

    /// The same game as it was at a git revision.
    pub fn at(&self, revision: &str) -> Fallible<World> {
        let root = &self.files.root;
        let revision = Revision::open(root, revision)?;
        if let Some(log) = revision.log() {
            locked(&self.files.inputs).add(log);
        }
        Ok(self.with_store(revision))
    }

    pub fn has_game_file(&self) -> bool {
        matches!(self.files.presence(&self.game_path), Presence::Present(_))
    }

    /// The files that have been read or looked for.
    pub fn take_watch_list(&self) -> WatchList {
        std::mem::take(&mut locked(&self.files.inputs))
    }

    /// The game file's path from the root, with another ending in place of its own.
    fn with_ending(&self, ending: &str) -> String {
        let stem = self.game_path.rsplit_once('.').map_or(&*self.game_path, |(stem, _)| stem);
        format!("{stem}.{ending}")
    }

    /// Where the file that `companion` reads is, or would be, on disk.
    pub fn companion_path(&self, ending: &str) -> PathBuf {
        full(&self.files.root, &self.with_ending(ending))
    }

    /// The file that is named like the game file but has another ending, if there is one.
    pub fn companion(&self, ending: &str) -> Fallible<Option<Arc<File>>> {
        let path = self.with_ending(ending);
        match self.files.presence(&path) {
            Presence::Present(_) => self.read(&path).map(Some),
            Presence::OtherCase(_) | Presence::Absent => Ok(None),
        }
    }

    /// A link there, in a stranger's pull request, must not send files elsewhere.
    pub fn output_folder(&self, inside: &str) -> Fallible<PathBuf> {
        let output = self.files.root.join(OUTPUT);
        let folder = if inside.is_empty() { output.clone() } else { output.join(inside) };
        let leads_out = |path: &&PathBuf| {
            dunce::canonicalize(path).is_ok_and(|real| !real.starts_with(&self.files.root))
        };
        let link = [&output, &folder].into_iter().find(leads_out).map(|link| shown(link));
        match link {
            Some(link) => {
                Err(outside_root(&link).hint("it is a link; name the real folder with -o"))
            }
            None => Ok(folder),
        }
    }

    pub fn game_file(&self) -> Fallible<Arc<File>> {
        self.read(&self.game_path)
    }

    /// The font files anywhere under the root's `fonts/`.
    pub fn fonts(&self) -> Vec<Fallible<Arc<File>>> {
        let is_font = |path: &String| {
            [".ttf", ".otf", ".ttc"].iter().any(|end| path.to_lowercase().ends_with(end))
        };
        self.files
            .under("fonts")
            .iter()
            .filter(|path| is_font(path))
            .map(|path| self.read(path))
            .collect()
    }

    /// The folders that the look-up rule searches, for a name given in the files at `beside`.
    fn folders<'a>(&'a self, beside: &'a [String]) -> Vec<&'a str> {
        let named_in = beside.iter().map(String::as_str).filter(|path| !path.starts_with(BUILT_IN));
        let all = named_in.chain([self.game_path.as_str()]).map(path::folder_of).chain([TEMPLATES]);
        all.collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }

    /// Finds a file beside those that name it, beside the game file, in `templates/`, or built in.
    pub fn find(&self, name: &str, beside: &[String]) -> Fallible<Arc<File>> {
        self.find_any(&[name], beside)?.ok_or_else(|| self.missing(name, beside))
    }

    /// Like `find`, for a file that may go by any of `names`, or not exist.
    pub fn find_any(&self, names: &[&str], beside: &[String]) -> Fallible<Option<Arc<File>>> {
        let mut escaped = None;
        for folder in self.folders(beside) {
            for name in names {
                let Some(path) = path::resolve(&self.files.root, folder, name) else {
                    escaped = Some(name);
                    continue;
                };
                match self.files.presence(&path) {
                    Presence::Present(actual) => return self.read(&actual).map(Some),
                    Presence::OtherCase(actual) => return Err(self.wrong_case(name, &actual)),
                    Presence::Absent => {}
                }
            }
        }
        match escaped {
            Some(name) => Err(outside_root(name)),
            None => Ok(names.iter().find_map(|name| builtin::file(&name.replace('\\', "/")))),
        }
    }

    /// The names of the files in `subfolder` of every place that the look-up rule searches.
    pub fn names_in(&self, subfolder: &str, beside: &[String]) -> Vec<String> {
        let folders = self
            .folders(beside)
            .into_iter()
            .filter_map(|folder| path::resolve(&self.files.root, folder, subfolder));
        let mut names: Vec<String> =
            folders.flat_map(|folder| self.files.names_in(&folder).to_vec()).collect();
        names.extend(builtin::names_in(subfolder));
        names
    }

    fn read(&self, path: &str) -> Fallible<Arc<File>> {
        let is_output = |path: &str| path.split_once('/').is_some_and(|(top, _)| top == OUTPUT);
        if is_output(path) && !is_output(&self.game_path) {
            let message = format!("`{}` is output, which is never read", self.files.shown(path));
            return Err(
                Diagnostic::new(Code::OutsideRoot, message).hint("copy it to another folder")
            );
        }
        let read = || {
            Ok(File::new(self.files.shown(path), path.to_owned(), self.files.read(path)?.into()))
        };
        self.read.get(path.to_owned(), read)
    }

    fn wrong_case(&self, name: &str, actual: &str) -> Diagnostic {
        let message =
            format!("`{name}` differs in letter case from the file `{}`", self.files.shown(actual));
        Diagnostic::new(Code::MissingFile, message).hint(
            "match the file's letter case: macOS and Windows forgive this, but Linux and CI do not",
        )
    }

    fn missing(&self, name: &str, beside: &[String]) -> Diagnostic {
        let name = name.replace('\\', "/");
        let (subfolder, file_name) = name.rsplit_once('/').unwrap_or(("", &name));
        let neighbours = self.names_in(subfolder, beside);
        let stem = |name: &str| name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_owned();
        let names = || neighbours.iter().map(String::as_str);
        let close = names()
            .find(|other| stem(other) == stem(file_name))
            .or_else(|| nearest(file_name, names()));
        let hint = match close {
            Some(close) if close != file_name => {
                format!("did you mean `{}{close}`?", &name[..name.len() - file_name.len()])
            }
            _ => {
                let folders: Vec<String> = self
                    .folders(beside)
                    .iter()
                    .map(|folder| format!("{}/", self.files.shown(folder)))
                    .collect();
                format!("put it in {}", folders.join(" or "))
            }
        };
        Diagnostic::new(Code::MissingFile, format!("cannot find `{}`", excerpt(&name, 120)))
            .hint(hint)
    }
}
