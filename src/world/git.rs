//! The files under a root folder, as they were at a git revision. Only objects are read, so the
//! working tree and the index stay as they are, and no hook or filter runs.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::files::{Store, outside_root, too_large, unreadable};
use super::path::{self, folder_of, joined};
use crate::diag::{Code, Diagnostic, Fallible, excerpt};
use crate::limits;

const MOST_LINKS: usize = 20;

struct Blob {
    id: String,
    size: u64,
    is_link: bool,
}

pub struct Revision {
    root: PathBuf,
    /// As it was typed.
    name: String,
    blobs: BTreeMap<String, Blob>,
}

/// The output, or else git's complaint.
fn git(root: &Path, args: &[&str]) -> Result<Vec<u8>, String> {
    let mut command = Command::new("git");
    // A partial clone would fetch what it lacks, and a hook's GIT_DIR may be a relative path.
    command.env("GIT_NO_LAZY_FETCH", "1").env_remove("GIT_DIR").env_remove("GIT_WORK_TREE");
    let output = command.arg("-C").arg(root).args(args).stdin(Stdio::null()).output();
    let output = output.map_err(|error| format!("git could not be run: {error}"))?;
    let complaint =
        || excerpt(String::from_utf8_lossy(&output.stderr).trim_start_matches("fatal:"), 200);
    if output.status.success() { Ok(output.stdout) } else { Err(complaint()) }
}

fn git_line(root: &Path, args: &[&str]) -> Result<String, String> {
    git(root, args).map(|out| String::from_utf8_lossy(&out).trim_end().to_owned())
}

/// One record of `git ls-tree -l`. A submodule has no size, and is left out.
fn blob(record: &str) -> Option<(String, Blob)> {
    let (facts, path) = record.split_once('\t')?;
    let [mode, _, id, size] = facts.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    Some((
        path.to_owned(),
        Blob { id: id.to_owned(), size: size.parse().ok()?, is_link: mode == "120000" },
    ))
}

impl Revision {
    pub fn open(root: &Path, name: &str) -> Fallible<Revision> {
        let no_history = |why: String| {
            Diagnostic::new(Code::BadValue, format!("--since needs the game's git history: {why}"))
                .hint("commit the game to git, or use --mark-printed and then --changed")
        };
        let unknown = || {
            Diagnostic::new(Code::BadValue, format!("git knows no revision `{name}`")).hint(
                "name a commit, branch or tag; in CI, fetch the history, as with `fetch-depth: 0`",
            )
        };
        git(root, &["rev-parse", "--git-dir"]).map_err(no_history)?;
        let commit = format!("{name}^{{commit}}");
        let commit = git_line(root, &["rev-parse", "--verify", "--end-of-options", &commit])
            .ok()
            .filter(|id| id.bytes().all(|digit| digit.is_ascii_hexdigit()))
            .ok_or_else(unknown)?;
        let listing = git(root, &["ls-tree", "-r", "-l", "-z", &commit]).map_err(no_history)?;
        let blobs = String::from_utf8_lossy(&listing).split('\0').filter_map(blob).collect();
        Ok(Revision { root: root.to_owned(), name: name.to_owned(), blobs })
    }

    /// A file that changes with every commit and checkout.
    pub fn log(&self) -> Option<PathBuf> {
        Some(self.root.join(git_line(&self.root, &["rev-parse", "--git-path", "logs/HEAD"]).ok()?))
    }

    fn content(&self, blob: &Blob) -> Result<Vec<u8>, String> {
        git(&self.root, &["cat-file", "blob", &blob.id])
    }

    /// The path with its links followed, or `None` if one leads out of the root or in a circle.
    fn real(&self, path: &str) -> Option<String> {
        let mut path = path.to_owned();
        for _ in 0..MOST_LINKS {
            let mut ends = path.match_indices('/').map(|(at, _)| at).chain([path.len()]);
            let link = ends.find_map(|end| {
                Some((end, self.blobs.get(&path[..end]).filter(|blob| blob.is_link)?))
            });
            let Some((end, link)) = link else { return Some(path) };
            let target = String::from_utf8(self.content(link).ok()?).ok()?;
            path = path::resolve(&self.root, folder_of(&path[..end]), &(target + &path[end..]))?;
        }
        None
    }

    /// What follows the folder's own path, for each file anywhere under it.
    fn under(&self, folder: &str) -> impl Iterator<Item = &str> {
        let start = joined(folder, "");
        self.blobs.range(start.clone()..).map_while(move |(path, _)| path.strip_prefix(&start))
    }

    /// The file that a Git LFS pointer stands for, if this clone holds it.
    fn large_file(&self, pointer: &[u8]) -> Option<Vec<u8>> {
        let text = std::str::from_utf8(pointer.strip_prefix(b"version https://git-lfs")?).ok()?;
        let id = text.lines().find_map(|line| line.strip_prefix("oid sha256:"));
        let id = id.filter(|id| id.len() == 64 && id.bytes().all(|own| own.is_ascii_hexdigit()))?;
        let store = self.root.join(git_line(&self.root, &["rev-parse", "--git-common-dir"]).ok()?);
        let file = path::full(&store, &format!("lfs/objects/{}/{}/{id}", &id[..2], &id[2..4]));
        (file.metadata().ok()?.len() <= limits::FILE_BYTES).then(|| std::fs::read(file).ok())?
    }
}

impl Store for Revision {
    fn names_in(&self, folder: &str) -> Vec<String> {
        let Some(real) = self.real(folder) else { return Vec::new() };
        let names = self.under(&real).filter_map(|rest| rest.split('/').next());
        let mut names: Vec<String> = names.map(str::to_owned).collect();
        names.dedup();
        names
    }

    fn is_file(&self, path: &str) -> bool {
        self.real(path).is_none_or(|real| self.blobs.contains_key(&real))
    }

    fn is_unlinked_folder(&self, path: &str) -> bool {
        self.under(path).next().is_some()
    }

    fn read(&self, path: &str) -> Fallible<Vec<u8>> {
        let name = self.shown(path);
        let real = self.real(path).ok_or_else(|| outside_root(&name))?;
        let blob =
            self.blobs.get(&real).ok_or_else(|| unreadable(&name, "there is no such file"))?;
        if blob.size > limits::FILE_BYTES {
            return Err(too_large(&name));
        }
        let bytes = self.content(blob).map_err(|why| unreadable(&name, why))?;
        Ok(self.large_file(&bytes).unwrap_or(bytes))
    }

    fn shown(&self, path: &str) -> String {
        format!("{}:{path}", self.name)
    }
}
