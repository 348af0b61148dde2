//! The steps that can be undone and redone, across all files and all tabs.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;

use super::changes::FileChange;
use super::refusal::{Planned, Refusal};
use crate::limits;
use crate::world::shown;

/// Gives a file's present content, or `None` if there is no such file.
pub type ReadFile<'a> = &'a dyn Fn(&Path) -> Option<Arc<[u8]>>;
/// Makes changes on disk: all of them, or none.
pub type WriteFiles<'a> = &'a dyn Fn(&[FileChange]) -> Planned<()>;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum UndoDirection {
    Undo,
    Redo,
}

struct Step {
    label: String,
    changes: Vec<FileChange>,
}

impl Step {
    fn size_in_bytes(&self) -> usize {
        let contents = self.changes.iter().flat_map(|change| [&change.before, &change.after]);
        contents.flatten().map(|content| content.len()).sum()
    }

    /// The changes that take this step back.
    fn reversal(&self) -> impl Iterator<Item = FileChange> {
        self.changes.iter().rev().map(FileChange::reversed)
    }
}

#[derive(Default)]
pub struct UndoHistory {
    /// The oldest comes first.
    done: VecDeque<Step>,
    /// The undoings themselves. To redo a step is to take its undoing back.
    undone: VecDeque<Step>,
}

/// The same change, made to a file that may have been changed elsewhere since and now holds `now`.
/// Both changes are kept. There is no result if they touch the same or neighbouring lines.
fn rebased(change: FileChange, now: Option<Arc<[u8]>>) -> Option<FileChange> {
    if now == change.before {
        return Some(change);
    }
    let before = change.before?;
    let after = change.after?;
    let merged = diffy::merge_bytes(&before, now.as_ref()?, &after).ok()?;
    Some(FileChange { path: change.path, before: now, after: Some(merged.into()) })
}

impl UndoHistory {
    fn steps(&self, direction: UndoDirection) -> &VecDeque<Step> {
        match direction {
            UndoDirection::Undo => &self.done,
            UndoDirection::Redo => &self.undone,
        }
    }

    /// What the next step in a direction is called.
    pub fn label(&self, direction: UndoDirection) -> Option<&str> {
        let mut steps = self.steps(direction).iter().rev();
        steps.find(|step| !step.changes.is_empty()).map(|step| step.label.as_str())
    }

    /// Writes a new step.
    pub fn add(
        &mut self,
        label: String,
        changes: Vec<FileChange>,
        write: WriteFiles,
    ) -> Planned<()> {
        write(&changes)?;
        if !changes.is_empty() {
            self.undone.clear();
        }
        self.done.push_back(Step { label, changes });
        while self.done.len() > 1 && self.is_over_limits() {
            self.done.pop_front();
        }
        Ok(())
    }

    fn is_over_limits(&self) -> bool {
        self.done.len() > limits::UNDO_STEPS
            || self.done.iter().map(Step::size_in_bytes).sum::<usize>() > limits::UNDO_BYTES
    }

    /// Writes `changes` in place of the last step. They start from the files as that step found them.
    pub fn amend(&mut self, changes: Vec<FileChange>, write: WriteFiles) -> Planned<()> {
        let Some(last) = self.done.back_mut() else { return Ok(()) };
        let mut from_now = changes.clone();
        for reversal in last.reversal() {
            match from_now.iter_mut().find(|change| change.path == reversal.path) {
                Some(change) => change.before = reversal.before,
                None => from_now.push(reversal),
            }
        }
        write(&from_now)?;
        if !changes.is_empty() {
            self.undone.clear();
        }
        last.changes = changes;
        Ok(())
    }

    /// Undoes or redoes one step. One that clashes with a change from elsewhere is dropped.
    pub fn travel(
        &mut self,
        direction: UndoDirection,
        read: ReadFile,
        write: WriteFiles,
    ) -> Planned<()> {
        let (from, to) = match direction {
            UndoDirection::Undo => (&mut self.done, &mut self.undone),
            UndoDirection::Redo => (&mut self.undone, &mut self.done),
        };
        while from.back().is_some_and(|step| step.changes.is_empty()) {
            from.pop_back();
        }
        let Some(step) = from.pop_back() else { return Ok(()) };
        let mut changes = Vec::new();
        for change in step.reversal() {
            let name = shown(&change.path);
            let now = read(&change.path);
            let Some(change) = rebased(change, now) else {
                return Err(Refusal::new(format!(
                    "Those lines of {name} have been changed elsewhere since, so \"{}\" is passed over.",
                    step.label
                )));
            };
            changes.push(change);
        }
        if let Err(refusal) = write(&changes) {
            from.push_back(step);
            return Err(refusal);
        }
        to.push_back(Step { label: step.label, changes });
        Ok(())
    }
}
