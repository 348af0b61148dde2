//! Gathers the splices of one operation, and turns them into the bytes of whole files.

use std::path::PathBuf;
use std::sync::Arc;

use indexmap::IndexMap;

use super::refusal::{Planned, Refusal};
use crate::diag::{Diagnostics, Source, Span};
use crate::load::{self, ListFileFormat};
use crate::world::{File, Splice, World};

/// A file's content before and after a step. `None` stands for no file.
#[derive(Clone)]
pub struct FileChange {
    /// The file's path on disk, which lies inside the root.
    pub path: PathBuf,
    pub before: Option<Arc<[u8]>>,
    pub after: Option<Arc<[u8]>>,
}

impl FileChange {
    pub fn reversed(&self) -> FileChange {
        FileChange {
            path: self.path.clone(),
            before: self.after.clone(),
            after: self.before.clone(),
        }
    }
}

/// The splices in one text.
struct Rewrite {
    source: Arc<Source>,
    splices: Vec<Splice>,
    /// The path of a new file that takes the result, if the text's own file is to stay as it is.
    copy_path: Option<String>,
}

/// Everything that one operation has asked to have written so far.
pub struct Changes<'a> {
    world: &'a World,
    /// By the path of the text.
    rewrites: IndexMap<String, Rewrite>,
    new_files: Vec<FileChange>,
}

/// The length in bytes of what two sequences of characters start with alike.
fn common_length(old: impl Iterator<Item = char>, new: impl Iterator<Item = char>) -> usize {
    let alike = old.zip(new).take_while(|(old, new)| old == new);
    alike.map(|(character, _)| character.len_utf8()).sum()
}

/// Refuses to write a TOML file that would no longer parse.
fn check_syntax(source: &Arc<Source>, after: &[u8]) -> Planned<()> {
    if ListFileFormat::of(&source.path) != Some(ListFileFormat::Toml) {
        return Ok(());
    }
    let file = File::new(source.name.clone(), source.path.clone(), after.to_vec().into());
    if load::parse_toml(&file.source()?, &Diagnostics::default()).is_none() {
        let message = format!("This would break {}, so make it in the file.", source.name);
        return Err(Refusal::new(message));
    }
    Ok(())
}

impl<'a> Changes<'a> {
    pub fn new(world: &'a World) -> Changes<'a> {
        Changes { world, rewrites: IndexMap::new(), new_files: Vec::new() }
    }

    fn rewrite_of(&mut self, source: &Arc<Source>) -> &mut Rewrite {
        let unchanged =
            || Rewrite { source: Arc::clone(source), splices: Vec::new(), copy_path: None };
        self.rewrites.entry(source.path.clone()).or_insert_with(unchanged)
    }

    /// Puts `text` in place of a span. What the two have in common at either end is not touched.
    pub fn replace(&mut self, span: &Span, text: &str) {
        let old = span.text();
        let head = common_length(old.chars(), text.chars());
        let tail = common_length(old[head..].chars().rev(), text[head..].chars().rev());
        let range = span.range.start + head..span.range.end - tail;
        let text = text[head..text.len() - tail].to_owned();
        self.rewrite_of(&span.source).splices.push(Splice { range, text });
    }

    pub fn insert(&mut self, source: &Arc<Source>, offset: usize, text: &str) {
        self.replace(&source.span(offset..offset), text);
    }

    /// Sends a text, with all its splices, to a new file. `path` leads from the root.
    pub fn copy(&mut self, source: &Arc<Source>, path: String) {
        self.rewrite_of(source).copy_path = Some(path);
    }

    /// Adds a new file. `path` leads from the root.
    pub fn create(&mut self, path: &str, content: impl Into<Arc<[u8]>>) -> Planned<()> {
        let path = self.world.path_to_edit(path)?;
        self.new_files.push(FileChange { path, before: None, after: Some(content.into()) });
        Ok(())
    }

    /// The content of each file before and after. New files come first, so that no file ever names
    /// one that is not there yet.
    pub fn finish(mut self) -> Planned<Vec<FileChange>> {
        let rewrites = std::mem::take(&mut self.rewrites);
        let mut changed = Vec::new();
        for Rewrite { source, mut splices, copy_path } in rewrites.into_values() {
            splices.sort_by_key(|splice| (splice.range.start, splice.range.end));
            if splices.windows(2).any(|pair| pair[0].range.end > pair[1].range.start) {
                return Err(Refusal::new("These changes overlap. Make them one at a time."));
            }
            let file = self.world.file_at(&source.path)?;
            let after = file.rewritten(&source, &splices)?;
            check_syntax(&source, &after)?;
            if let Some(path) = copy_path {
                self.create(&path, after)?;
            } else if after != *file.bytes {
                let path = self.world.path_to_edit(&source.path)?;
                let before = Some(Arc::from(&*file.bytes));
                changed.push(FileChange { path, before, after: Some(after.into()) });
            }
        }
        Ok([self.new_files, changed].concat())
    }
}
