//! Writes the workbench's changes to a designer's files: all of a step, or none of it.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use super::save;
use crate::edit::{FileChange, Planned, Refusal};
use crate::world::shown;

pub fn read(path: &Path) -> Option<Arc<[u8]>> {
    std::fs::read(path).ok().map(Arc::from)
}

fn check_unchanged(change: &FileChange) -> Planned<()> {
    if read(&change.path) != change.before {
        return Err(Refusal::outdated(&shown(&change.path)));
    }
    Ok(())
}

/// A file keeps its permissions. One that is read-only is refused, though a rename could replace it.
fn write_one(change: &FileChange) -> Planned<()> {
    let FileChange { path, before, after } = change;
    let failure = |why: &dyn std::fmt::Display| {
        Refusal::new(format!(
            "Not saved: {why}. If another program has the file open, close it there."
        ))
    };
    let permissions = path.metadata().ok().map(|metadata| metadata.permissions());
    if permissions.as_ref().is_some_and(std::fs::Permissions::readonly) {
        return Err(Refusal::new(format!("Not saved: {} is read-only.", shown(path))));
    }
    let Some(content) = after else {
        check_unchanged(change)?;
        return std::fs::remove_file(path).map_err(|error| failure(&error));
    };
    if before.is_none() {
        return save::save_new(path, content).map(drop).map_err(|error| failure(&error.message));
    }
    let saved = save::save(path, |out| {
        out.write_all(content)?;
        out.flush()?;
        if let Some(permissions) = permissions {
            out.get_ref().set_permissions(permissions)?;
        }
        out.get_ref().sync_data()?;
        // Syncing takes time, so the file is looked at again just before it is replaced.
        check_unchanged(change).map_err(|refusal| std::io::Error::other(refusal.message))
    });
    check_if_failed(saved.map(drop).map_err(|error| failure(&error.message)), change)
}

/// A failure is put down to a change from elsewhere, if there has been one.
fn check_if_failed(outcome: Planned<()>, change: &FileChange) -> Planned<()> {
    outcome.or_else(|failure| check_unchanged(change).and(Err(failure)))
}

/// Nothing is written unless every file is as the changes expect it.
pub fn write(changes: &[FileChange]) -> Planned<()> {
    changes.iter().try_for_each(check_unchanged)?;
    let changes = Vec::from_iter(changes.iter().filter(|change| change.before != change.after));
    for (index, change) in changes.iter().enumerate() {
        if let Err(refusal) = write_one(change) {
            for written in changes[..index].iter().rev() {
                let _ = write_one(&written.reversed());
            }
            return Err(refusal);
        }
    }
    Ok(())
}
