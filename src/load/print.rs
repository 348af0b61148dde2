//! Reads the `[print]` table, and a component's own `print`.

use std::ops::RangeInclusive;

use clap::ValueEnum;

use super::keys::Keys;
use super::node::{Node, TableReader};
use crate::diag::{Diagnostics, Fallible};
use crate::game::{PrintOptions, Quality, SettingsTable};
use crate::units::{Mm, Point, Size, parse_paper};

/// The settings under the key `print` of `parent`, which may give only those of `keys`.
pub fn read(parent: &TableReader, keys: Keys, diagnostics: &Diagnostics) -> PrintOptions {
    match parent.node("print").and_then(|node| TableReader::new(node, keys, diagnostics)) {
        Some(table) => PrintOptions::read(&PrintTable(table)),
        None => PrintOptions::default(),
    }
}

struct PrintTable<'a>(TableReader<'a>);

impl PrintTable<'_> {
    /// Leaves out a setting that this table may not give, which has been reported as unknown.
    fn setting<T>(&self, key: &str, read: impl FnOnce(&Node) -> Fallible<T>) -> Option<T> {
        if self.0.takes(key) { self.0.optional(key, read) } else { None }
    }
}

impl SettingsTable for PrintTable<'_> {
    fn paper(&self, key: &str) -> Option<Size> {
        self.setting(key, |node| node.size_by(parse_paper))
    }

    fn distance(&self, key: &str) -> Option<Mm> {
        self.setting(key, Node::distance)
    }

    fn offset(&self, key: &str) -> Option<Point> {
        self.setting(key, Node::point)
    }

    fn word<T: ValueEnum>(&self, key: &str) -> Option<T> {
        self.setting(key, Node::keyword)
    }

    fn whole(&self, key: &str, range: RangeInclusive<u32>) -> Option<u32> {
        self.setting(key, |node| node.whole(range))
    }

    fn switch(&self, key: &str) -> Option<bool> {
        self.setting(key, Node::boolean)
    }

    fn quality(&self, key: &str) -> Option<Quality> {
        self.setting(key, |node| node.parsed("a quality", "92 or \"lossless\"", str::parse))
    }
}
