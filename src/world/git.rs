//! The files under a root folder, as they were at a git revision. Only objects are read, so the
//! working tree and the index stay as they are, and no hook or filter runs.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::path::{self, folder_of, joined};
use super::store::{Store, outside_root, too_large, unreadable};
use crate::diag::{Code, Diagnostic, Fallible, excerpt};
use crate::limits;

/// A path that passes through this many symbolic links is taken to go round in a circle.
const MOST_LINKS: usize = 20;
/// The file mode by which git marks a symbolic link.
const LINK_MODE: &str = "120000";
/// The most characters of git's own error message that a diagnostic quotes.
const LONGEST_COMPLAINT: usize = 200;
const SHA_256_DIGITS: usize = 64;

/// A file in git's object database. The content of a link is its target.
struct Blob {
    id: String,
    size: u64,
    is_link: bool,
}

/// The store of one commit's files.
pub struct Revision {
    root: PathBuf,
    /// The revision as it was typed, such as `HEAD~2`.
    name: String,
    /// Every file, by its path from the root.
    blobs: BTreeMap<String, Blob>,
}

/// Runs git in `root`. Returns its output, or else its complaint.
fn git(root: &Path, args: &[&str]) -> Result<Vec<u8>, String> {
    let mut command = Command::new("git");
    // A partial clone would fetch what it lacks, and a hook's GIT_DIR may be a relative path.
    command.env("GIT_NO_LAZY_FETCH", "1").env_remove("GIT_DIR").env_remove("GIT_WORK_TREE");
    command.arg("-C").arg(root).args(args).stdin(Stdio::null());
    let output = command.output().map_err(|error| format!("git could not be run: {error}"))?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    Err(excerpt(complaint.trim_start_matches("fatal:"), LONGEST_COMPLAINT))
}

/// The one line that `git rev-parse` answers with, if it succeeds.
fn rev_parse(root: &Path, args: &[&str]) -> Option<String> {
    let output = git(root, &[&["rev-parse"], args].concat()).ok()?;
    Some(String::from_utf8_lossy(&output).trim_end().to_owned())
}

fn is_hexadecimal(text: &str) -> bool {
    text.bytes().all(|digit| digit.is_ascii_hexdigit())
}

/// The path and blob in one record of `git ls-tree -l`. A submodule has no size, and is left out.
fn parse_tree_record(record: &str) -> Option<(String, Blob)> {
    let (facts, path) = record.split_once('\t')?;
    let [mode, _, id, size] = facts.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    let blob = Blob { id: id.to_owned(), size: size.parse().ok()?, is_link: mode == LINK_MODE };
    Some((path.to_owned(), blob))
}

fn no_history(why: String) -> Diagnostic {
    Diagnostic::new(Code::BadValue, format!("--since needs the game's git history: {why}"))
        .hint("install git and commit the game, or use --mark-printed and then --changed")
}

fn unknown_revision(name: &str) -> Diagnostic {
    Diagnostic::new(Code::BadValue, format!("git knows no revision `{name}`"))
        .hint("name a commit, branch or tag; in CI, fetch the history, as with `fetch-depth: 0`")
}

impl Revision {
    /// Lists the files under `root` at the commit, branch or tag that is called `name`.
    pub fn open(root: &Path, name: &str) -> Fallible<Revision> {
        git(root, &["rev-parse", "--git-dir"]).map_err(no_history)?;
        let as_commit = format!("{name}^{{commit}}");
        let commit = rev_parse(root, &["--verify", "--end-of-options", &as_commit])
            .filter(|id| is_hexadecimal(id))
            .ok_or_else(|| unknown_revision(name))?;
        let listing = git(root, &["ls-tree", "-r", "-l", "-z", &commit]).map_err(no_history)?;
        let listing = String::from_utf8_lossy(&listing);
        let blobs = listing.split('\0').filter_map(parse_tree_record).collect();
        Ok(Revision { root: root.to_owned(), name: name.to_owned(), blobs })
    }

    /// The file in which git logs `HEAD`. It changes with every commit and checkout.
    pub fn head_log(&self) -> Option<PathBuf> {
        let path = rev_parse(&self.root, &["--git-path", "logs/HEAD"])?;
        Some(self.root.join(path))
    }

    fn content(&self, blob: &Blob) -> Result<Vec<u8>, String> {
        git(&self.root, &["cat-file", "blob", &blob.id])
    }

    /// The shortest start of `path` that is a link, and that link's blob.
    fn first_link<'a>(&self, path: &'a str) -> Option<(&'a str, &Blob)> {
        let slashes = path.match_indices('/').map(|(offset, _)| offset);
        for end in slashes.chain([path.len()]) {
            if let Some(blob) = self.blobs.get(&path[..end])
                && blob.is_link
            {
                return Some((&path[..end], blob));
            }
        }
        None
    }

    /// The path with its links followed, or `None` if one leads out of the root or in a circle.
    fn real_path(&self, path: &str) -> Option<String> {
        let mut path = path.to_owned();
        for _ in 0..MOST_LINKS {
            let Some((link_path, link)) = self.first_link(&path) else { return Some(path) };
            let target = String::from_utf8(self.content(link).ok()?).ok()?;
            let rest = &path[link_path.len()..];
            path = path::resolve(&self.root, folder_of(link_path), &(target + rest))?;
        }
        None
    }

    /// The paths, from `folder`, of the files at any depth under it.
    fn paths_under(&self, folder: &str) -> impl Iterator<Item = &str> {
        let prefix = joined(folder, "");
        self.blobs.range(prefix.clone()..).map_while(move |(path, _)| path.strip_prefix(&prefix))
    }

    /// The file that `pointer` stands for, if it is a Git LFS pointer and this clone holds the file.
    fn lfs_content(&self, pointer: &[u8]) -> Option<Vec<u8>> {
        let text = std::str::from_utf8(pointer.strip_prefix(super::file::LFS_SIGNATURE)?).ok()?;
        let id = text.lines().find_map(|line| line.strip_prefix("oid sha256:"))?;
        if id.len() != SHA_256_DIGITS || !is_hexadecimal(id) {
            return None;
        }
        let git_folder = self.root.join(rev_parse(&self.root, &["--git-common-dir"])?);
        let file = path::full(&git_folder, &format!("lfs/objects/{}/{}/{id}", &id[..2], &id[2..4]));
        if file.metadata().ok()?.len() > limits::FILE_BYTES {
            return None;
        }
        std::fs::read(file).ok()
    }
}

impl Store for Revision {
    fn names_in(&self, folder: &str) -> Vec<String> {
        let Some(real) = self.real_path(folder) else { return Vec::new() };
        let names = self.paths_under(&real).filter_map(|path| path.split('/').next());
        let mut names: Vec<String> = names.map(str::to_owned).collect();
        names.dedup();
        names
    }

    /// A link that cannot be followed counts as a file, so that reading it gives the error.
    fn is_file(&self, path: &str) -> bool {
        self.real_path(path).is_none_or(|real| self.blobs.contains_key(&real))
    }

    fn is_unlinked_folder(&self, path: &str) -> bool {
        self.paths_under(path).next().is_some()
    }

    fn read(&self, path: &str) -> Fallible<Vec<u8>> {
        let name = self.shown(path);
        let real = self.real_path(path).ok_or_else(|| outside_root(&name))?;
        let blob =
            self.blobs.get(&real).ok_or_else(|| unreadable(&name, "there is no such file"))?;
        if blob.size > limits::FILE_BYTES {
            return Err(too_large(&name));
        }
        let bytes = self.content(blob).map_err(|why| unreadable(&name, why))?;
        Ok(self.lfs_content(&bytes).unwrap_or(bytes))
    }

    fn shown(&self, path: &str) -> String {
        format!("{}:{path}", self.name)
    }
}
