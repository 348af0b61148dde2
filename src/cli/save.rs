//! Writes a file whole or not at all.

use std::io::{self, BufWriter, ErrorKind};
use std::path::Path;

use crate::diag::{Code, Diagnostic, Fallible};
use crate::world::shown;

fn replace(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&std::fs::File>) -> io::Result<()>,
) -> io::Result<u64> {
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    // Made as any new file is, where tempfile would make it readable by its owner alone.
    let temporary = tempfile::Builder::new()
        .prefix(".deckpress-")
        .suffix(".tmp")
        .make_in(folder, |name| std::fs::File::create_new(name))?;
    let mut out = BufWriter::new(temporary.as_file());
    write(&mut out)?;
    let size = out.into_inner().map_err(io::IntoInnerError::into_error)?.metadata()?.len();
    temporary.persist(path)?;
    Ok(size)
}

/// Writes beside `path` and then renames, so the previous file survives any failure. Returns the size.
pub fn save(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&std::fs::File>) -> io::Result<()>,
) -> Fallible<u64> {
    replace(path, write).map_err(|error| {
        let hint = match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => "free some space on the disk, or choose another with -o",
            ErrorKind::PermissionDenied | ErrorKind::ResourceBusy => "close the file if a viewer has it open, or choose a folder that you may write to with -o",
            _ => "choose another place with -o",
        };
        Diagnostic::new(Code::WriteFailed, format!("cannot write `{}`: {error}", shown(path))).hint(hint)
    })
}
