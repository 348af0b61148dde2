//! Names for files that are safe on every system, and distinct even where letter case is ignored.

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use crate::game::Component;
use crate::world::is_device_name;

/// The text as lower-case letters, figures and `-`: "Low Tide!" gives `low-tide`.
pub fn slug(text: &str) -> String {
    const LONGEST_BYTES: usize = 80;
    // Going through upper case unites the letters that a file system takes for one, like ς and σ.
    let lower: String =
        text.nfc().flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect();
    let words = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let mut slug = words.collect::<Vec<_>>().join("-");
    slug.truncate(slug.floor_char_boundary(LONGEST_BYTES));
    if slug.is_empty() { "unnamed".to_owned() } else { slug }
}

/// A distinct name for each component: `ships`, then `ships-2`. None holds a `_`, so none can be
/// the name of an entry.
pub fn of_components(components: &[Component]) -> Vec<String> {
    let mut taken = HashSet::new();
    let mut names = Vec::new();
    for component in components {
        let stem = slug(&component.name);
        let mut name = stem.clone();
        let mut number = 1;
        while is_device_name(&name) || taken.contains(&name) {
            number += 1;
            name = format!("{stem}-{number}");
        }
        taken.insert(name.clone());
        names.push(name);
    }
    names
}

/// A distinct name for each entry of a component: `PREFIX_galley`, then `PREFIX_galley_2`.
///
/// Every entry is counted, in its plain language, so a name does not depend on what is selected.
pub fn of_entries(component: &Component, prefix: &str) -> Vec<String> {
    let mut counts = HashMap::<String, usize>::new();
    let mut names = Vec::new();
    for entry in &component.entries {
        let name = format!("{prefix}_{}", slug(&entry.label));
        let count = counts.entry(name.clone()).or_default();
        *count += 1;
        names.push(if *count == 1 { name } else { format!("{name}_{count}") });
    }
    names
}
