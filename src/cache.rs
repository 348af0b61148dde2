//! What is slow to make, kept on disk from one run to the next.
//!
//! An entry is named by a digest of all that it is made from, and of the program that made it, so
//! it is never out of date. The cache only ever saves time: an entry that is missing, damaged or
//! cannot be written is made again, and no failure here is reported.

use std::fs::{self, File};
use std::hash::Hash;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, SystemTime};

use etcetera::BaseStrategy;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::memo::Digest;

/// The cache is cut back to this size, oldest use first.
const MOST_BYTES: u64 = 1 << 30;
/// A long run cuts the cache back each time that it has written this much.
const BYTES_BETWEEN_TRIMS: u64 = MOST_BYTES / 8;
/// The least room that a file takes on a disk.
const DISK_BLOCK: u64 = 4096;
/// The ending of every file that the cache writes. It removes no others.
const ENDING: &str = "deckpress-cache";
/// An entry that is used has its date renewed, but not more often than this.
const RENEW_AFTER: Duration = Duration::from_secs(600);

/// The cache of this process. There is none unless `enable` has been called.
static CACHE: OnceLock<DiskCache> = OnceLock::new();

struct DiskCache {
    folder: PathBuf,
    /// Tells this build of the program from any other.
    program: Digest,
    bytes_since_trim: AtomicU64,
}

/// The folder that `DECKPRESS_CACHE` names, or else one in the user's cache folder.
fn folder() -> Option<PathBuf> {
    match std::env::var_os("DECKPRESS_CACHE").filter(|folder| !folder.is_empty()) {
        Some(folder) => Some(folder.into()),
        None => Some(
            etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir().join("deckpress"),
        ),
    }
}

/// Any rebuild or reinstall of the program gives its file another date.
fn program_digest() -> io::Result<Digest> {
    let path = std::env::current_exe()?;
    let metadata = path.metadata()?;
    Ok(Digest::of(&(env!("CARGO_PKG_VERSION"), path, metadata.len(), metadata.modified()?)))
}

/// Makes `get` and `put` use the disk for the rest of this run.
pub fn enable() {
    if let Some(folder) = folder()
        && let Ok(program) = program_digest()
    {
        CACHE.get_or_init(|| DiskCache { folder, program, bytes_since_trim: AtomicU64::new(0) });
    }
}

/// The value that an earlier run stored under this key. The key starts with a word that says what
/// kind of value it is, and holds everything that the value depends on.
pub fn get<T: DeserializeOwned>(key: &impl Hash) -> Option<T> {
    let cache = CACHE.get()?;
    cache.read(cache.name_of(key))
}

/// Stores a value for later runs.
pub fn put(key: &impl Hash, value: &impl Serialize) {
    if let Some(cache) = CACHE.get() {
        let _ = cache.write(cache.name_of(key), value);
    }
}

/// The stored value, or else the one that `make` gives, which is stored if there is one.
pub fn get_or_make<T: Serialize + DeserializeOwned>(
    key: &impl Hash,
    make: impl FnOnce() -> Option<T>,
) -> Option<T> {
    get(key).or_else(|| make().inspect(|value| put(key, value)))
}

/// Cuts the cache back to its size, if this run has added to it.
pub fn trim() {
    if let Some(cache) = CACHE.get()
        && cache.bytes_since_trim.swap(0, Ordering::Relaxed) > 0
    {
        let _ = trim_folder(&cache.folder, MOST_BYTES);
    }
}

/// Ties an entry's content to its name, so that neither damage nor a mix-up of files goes unseen.
fn checksum(name: Digest, content: &[u8]) -> String {
    Digest::of(&(name, content)).to_string()
}

impl DiskCache {
    fn name_of(&self, key: &impl Hash) -> Digest {
        Digest::of(&(self.program, key))
    }

    fn path(&self, name: Digest) -> PathBuf {
        self.folder.join(format!("{name}.{ENDING}"))
    }

    fn read<T: DeserializeOwned>(&self, name: Digest) -> Option<T> {
        let path = self.path(name);
        let metadata = path.metadata().ok().filter(|metadata| metadata.is_file())?;
        let bytes = fs::read(&path).ok()?;
        let (stored_checksum, content) = bytes.split_at_checked(name.to_string().len())?;
        if stored_checksum != checksum(name, content).as_bytes() {
            return None;
        }
        if metadata.modified().ok()?.elapsed().is_ok_and(|age| age > RENEW_AFTER) {
            let file = File::options().write(true).open(&path);
            let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
        }
        postcard::from_bytes(content).ok()
    }

    /// The entry is written under another name and then renamed, so another run never sees a part.
    fn write(&self, name: Digest, value: &impl Serialize) -> io::Result<()> {
        let content = postcard::to_extend(value, Vec::new())
            .map_err(|error| io::Error::other(error.to_string()))?;
        fs::create_dir_all(&self.folder)?;
        let mut file =
            tempfile::Builder::new().suffix(&format!(".{ENDING}")).tempfile_in(&self.folder)?;
        file.write_all(checksum(name, &content).as_bytes())?;
        file.write_all(&content)?;
        file.persist(self.path(name))?;

        let size = DISK_BLOCK.max(content.len() as u64);
        if self.bytes_since_trim.fetch_add(size, Ordering::Relaxed) > BYTES_BETWEEN_TRIMS {
            trim();
        }
        Ok(())
    }
}

/// Removes the entries that were used longest ago, until the rest take at most `most_bytes`.
fn trim_folder(folder: &Path, most_bytes: u64) -> io::Result<()> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)?.flatten() {
        let path = entry.path();
        // Another run may have removed it since the folder was listed.
        if path.extension().is_some_and(|ending| ending == ENDING)
            && let Ok(metadata) = entry.metadata()
        {
            entries.push((metadata.modified()?, metadata.len().max(DISK_BLOCK), path));
        }
    }
    entries.sort();
    let mut total: u64 = entries.iter().map(|(_, size, _)| size).sum();
    for (_, size, path) in entries {
        if total <= most_bytes {
            break;
        }
        let _ = fs::remove_file(path);
        total -= size;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trimming_removes_the_oldest_entries_and_no_other_files() {
        let folder = tempfile::tempdir().unwrap();
        let names = ["notes.txt", "a.deckpress-cache", "b.deckpress-cache", "c.deckpress-cache"];
        for (age, name) in names.iter().rev().enumerate() {
            let file = File::create(folder.path().join(name)).unwrap();
            file.set_len(10_000).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(age as u64 * 60)).unwrap();
        }
        trim_folder(folder.path(), 25_000).unwrap();
        assert_eq!(names.map(|name| folder.path().join(name).exists()), [true, false, true, true]);
    }
}
