//! Writes a file whole or not at all: into a temporary file beside it, which is then renamed.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once};
use std::time::Duration;

use tempfile::NamedTempFile;

use crate::diag::{Code, Diagnostic, Fallible};
use crate::memo::locked;
use crate::units::rounded;
use crate::world::{is_held_open, shown};

const TEMPORARY_PREFIX: &str = ".deckpress-";
const TEMPORARY_SUFFIX: &str = ".tmp";

/// The temporary files that exist. Ctrl-C runs no destructors, so its handler removes them.
static TEMPORARY_FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Saves what `write` writes, and returns its size in bytes. A file that is there already is
/// replaced, but survives any failure.
pub fn save(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> Fallible<u64> {
    // On Windows, tempfile's own rename takes no long path, and replaces no file that is being read.
    let rename = |mut temporary: NamedTempFile| {
        std::fs::rename(temporary.path(), path)?;
        temporary.disable_cleanup(true);
        Ok(())
    };
    write_and_rename(path, write, rename).map_err(|error| cannot_write(path, &error))
}

/// Like `save`, but it fails if the file is there already.
pub fn save_new(path: &Path, bytes: &[u8]) -> Fallible<u64> {
    write_new(path, bytes).map_err(|error| cannot_write(path, &error))
}

/// A file's size, such as "12 kB" or "3.4 MB".
pub fn size_in_words(bytes: u64) -> String {
    const KILOBYTE: u64 = 1000;
    const MEGABYTE: u64 = 1_000_000;
    if bytes < MEGABYTE {
        format!("{} kB", bytes.div_ceil(KILOBYTE))
    } else {
        format!("{} MB", rounded(bytes as f64 / MEGABYTE as f64, 1))
    }
}

fn write_new(path: &Path, bytes: &[u8]) -> io::Result<u64> {
    // Only tempfile has a rename that replaces nothing. On Windows, it takes a long path only as
    // `canonicalize` spells it.
    let folder = create_folder_of(path)?.canonicalize()?;
    let path = folder.join(path.file_name().unwrap_or_default());
    let rename = |temporary: NamedTempFile| {
        temporary.persist_noclobber(&path)?;
        Ok(())
    };
    write_and_rename(&path, |out| out.write_all(bytes), rename)
}

fn write_and_rename(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
    rename: impl FnOnce(NamedTempFile) -> io::Result<()>,
) -> io::Result<u64> {
    let temporary = create_temporary_beside(path)?;
    let temporary_path = temporary.path().to_owned();
    let mut out = BufWriter::new(temporary.as_file());
    write(&mut out)?;
    let file = out.into_inner().map_err(io::IntoInnerError::into_error)?;
    let size = file.metadata()?.len();
    rename(temporary)?;
    locked(&TEMPORARY_FILES).retain(|other| *other != temporary_path);
    Ok(size)
}

fn create_folder_of(path: &Path) -> io::Result<&Path> {
    let parent = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = parent.unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    Ok(folder)
}

/// Makes the folder of `path`, and in it a temporary file that Ctrl-C will remove.
fn create_temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = create_folder_of(path)?;
    install_ctrl_c_handler();
    remove_abandoned_files(folder);
    // The lock is taken first, so that the handler cannot miss a file that is not yet listed.
    let mut temporary_files = locked(&TEMPORARY_FILES);
    // `File::create_new` gives the usual permissions, where tempfile would let only the owner read.
    let temporary = tempfile::Builder::new()
        .prefix(TEMPORARY_PREFIX)
        .suffix(TEMPORARY_SUFFIX)
        .make_in(folder, |name| File::create_new(name))?;
    // The lock tells other runs that the file is in use. The system drops it if this run is killed.
    let _ = temporary.as_file().try_lock();
    temporary_files.push(temporary.path().to_owned());
    Ok(temporary)
}

/// Removes the temporary files that runs which were killed have left in a folder.
fn remove_abandoned_files(folder: &Path) {
    /// A younger file may belong to a run that has made it and is about to lock it.
    const LEAST_AGE: Duration = Duration::from_millis(100);
    static SWEPT_FOLDERS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !locked(&SWEPT_FOLDERS).insert(folder.to_owned()) {
        return;
    }
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        if name.starts_with(TEMPORARY_PREFIX)
            && name.ends_with(TEMPORARY_SUFFIX)
            && let Ok(metadata) = entry.metadata()
            && metadata.is_file()
            && metadata.modified().is_ok_and(|time| time.elapsed().is_ok_and(|age| age > LEAST_AGE))
            && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok())
        {
            let _ = std::fs::remove_file(entry.path());
        }
    }
}

fn install_ctrl_c_handler() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        // Without the handler, the worst is a stray file.
        let _ = ctrlc::set_handler(remove_temporary_files_and_exit);
    });
}

fn remove_temporary_files_and_exit() {
    /// The status by which a shell knows that a program was stopped with Ctrl-C.
    const EXIT_INTERRUPTED: i32 = 130;
    // The lock is held until the exit, so that no other thread starts another file.
    let temporary_files = locked(&TEMPORARY_FILES);
    remove_all(&temporary_files);
    std::process::exit(EXIT_INTERRUPTED);
}

/// Makes a panic end the program with Rust's usual status, and leave no temporary file. A release
/// does not unwind, so it would else abort and run no destructors.
pub fn clean_up_after_panics() {
    const EXIT_PANICKED: i32 = 101;
    let print_message = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        print_message(panic);
        // The thread that has panicked may hold the lock.
        if let Ok(temporary_files) = TEMPORARY_FILES.try_lock() {
            remove_all(&temporary_files);
        }
        std::process::exit(EXIT_PANICKED);
    }));
}

fn remove_all(paths: &[PathBuf]) {
    for path in paths {
        let _ = std::fs::remove_file(path);
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> Diagnostic {
    let kind = if is_held_open(error) { ErrorKind::ResourceBusy } else { error.kind() };
    let hint = match kind {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            "free some space on the disk, or choose another with -o"
        }
        ErrorKind::PermissionDenied | ErrorKind::ResourceBusy => {
            "close the file if a viewer has it open, or choose a folder that you may write to with -o"
        }
        ErrorKind::AlreadyExists => "nothing was overwritten; choose another name with -o",
        // The system never gives this kind. It comes from making the content.
        ErrorKind::Other => "run the command again; if it fails again, give a lower --dpi",
        _ => "choose another place with -o",
    };
    let cause = match kind {
        ErrorKind::AlreadyExists if path.exists() => "it exists already".to_owned(),
        _ => error.to_string(),
    };
    Diagnostic::new(Code::WriteFailed, format!("cannot write `{}`: {cause}", shown(path)))
        .hint(hint)
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    #[test]
    fn a_panic_on_another_thread_ends_a_save_and_leaves_no_file() {
        const FOLDER_VARIABLE: &str = "DECKPRESS_TEST_PANIC_IN";
        // The hook ends the process, so the test runs itself in another.
        if let Some(folder) = std::env::var_os(FOLDER_VARIABLE) {
            clean_up_after_panics();
            let _ = save(&Path::new(&folder).join("kit.pdf"), |_| {
                let _ = std::thread::spawn(|| panic!("while drawing")).join();
                Ok(())
            });
            return;
        }
        let folder = tempfile::tempdir().unwrap();
        let run = Command::new(std::env::current_exe().unwrap())
            .args(["--exact", std::thread::current().name().unwrap()])
            .env(FOLDER_VARIABLE, folder.path())
            .output()
            .unwrap();
        assert_eq!(run.status.code(), Some(101));
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}
