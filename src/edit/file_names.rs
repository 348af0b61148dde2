//! Names for the files that the workbench creates.

use super::refusal::{Planned, Refusal};
use crate::world::{World, is_device_name};

/// Makes a user's words into a file's name, without its ending, that every system allows.
pub fn file_stem(words: &str) -> String {
    const LONGEST: usize = 60;
    let is_separator = |c: char| !c.is_alphanumeric() && c != '_';
    let words: Vec<&str> = words.split(is_separator).filter(|word| !word.is_empty()).collect();
    let stem: String = words.join("-").chars().take(LONGEST).collect();
    if stem.is_empty() || is_device_name(&stem) { format!("{stem}1") } else { stem }
}

/// The first of `NAME`, `NAME-2` and so on that `is_free` accepts.
pub fn free_stem(stem: &str, is_free: impl Fn(&str) -> bool) -> Planned<String> {
    const MOST_TRIES: usize = 1000;
    let numbered = (2..MOST_TRIES).map(|number| format!("{stem}-{number}"));
    let free = std::iter::once(stem.to_owned()).chain(numbered).find(|name| is_free(name));
    free.ok_or_else(|| Refusal::new(format!("No name like `{stem}` is free for a new file.")))
}

/// A name such as `STEM.csv` or `STEM-2.csv`, under which the game finds no file yet.
pub fn free_file_name(stem: &str, ending: &str, world: &World) -> Planned<String> {
    let with_ending = |stem: &str| format!("{stem}.{ending}");
    let is_free = |stem: &str| matches!(world.find_any(&[&with_ending(stem)], &[]), Ok(None));
    Ok(with_ending(&free_stem(stem, is_free)?))
}
