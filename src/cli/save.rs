//! Writes a file whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once};

use tempfile::NamedTempFile;

use crate::diag::{Code, Diagnostic, Fallible};
use crate::memo::locked;
use crate::units::rounded;
use crate::world::shown;

/// The temporary files that exist. Ctrl-C runs no destructors, so its handler removes them.
fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    static HANDLER: Once = Once::new();
    const INTERRUPTED: i32 = 130;
    HANDLER.call_once(|| {
        let tidy = || {
            let paths = unfinished();
            paths.iter().for_each(|path| drop(std::fs::remove_file(path)));
            std::process::exit(INTERRUPTED);
        };
        // Without the handler, the worst is a stray file.
        let _ = ctrlc::set_handler(tidy);
    });
    locked(&UNFINISHED)
}

fn write_beside(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
    rename: impl FnOnce(NamedTempFile) -> Result<File, tempfile::PersistError>,
) -> io::Result<u64> {
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    let mut known = unfinished();
    // Made as any new file is, where tempfile would make it readable by its owner alone.
    let temporary = tempfile::Builder::new()
        .prefix(".deckpress-")
        .suffix(".tmp")
        .make_in(folder, |name| File::create_new(name))?;
    let name = temporary.path().to_owned();
    known.push(name.clone());
    drop(known);
    let mut out = BufWriter::new(temporary.as_file());
    write(&mut out)?;
    let size = out.into_inner().map_err(io::IntoInnerError::into_error)?.metadata()?.len();
    rename(temporary)?;
    unfinished().retain(|other| *other != name);
    Ok(size)
}

fn failure(path: &Path, error: &io::Error) -> Diagnostic {
    let hint = match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            "free some space on the disk, or choose another with -o"
        }
        ErrorKind::PermissionDenied | ErrorKind::ResourceBusy => {
            "close the file if a viewer has it open, or choose a folder that you may write to with -o"
        }
        ErrorKind::AlreadyExists => "nothing was overwritten; choose another name with -o",
        _ => "choose another place with -o",
    };
    Diagnostic::new(Code::WriteFailed, format!("cannot write `{}`: {error}", shown(path)))
        .hint(hint)
}

/// Writes beside `path` and then renames, so the previous file survives any failure. Returns the size.
pub fn save(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> Fallible<u64> {
    write_beside(path, write, |temporary| temporary.persist(path))
        .map_err(|error| failure(path, &error))
}

pub fn size_in_words(bytes: u64) -> String {
    if bytes < 1_000_000 {
        format!("{} kB", bytes.div_ceil(1000))
    } else {
        format!("{} MB", rounded(bytes as f64 / 1e6, 1))
    }
}

/// Like `save`, but it never replaces a file.
pub fn save_new(path: &Path, bytes: &[u8]) -> Fallible<u64> {
    write_beside(path, |out| out.write_all(bytes), |temporary| temporary.persist_noclobber(path))
        .map_err(|error| failure(path, &error))
}
