//! The OpenType features that a style switches on or off.

use rustybuzz::Feature;
use rustybuzz::ttf_parser::Tag;

/// The four letters that name a feature or an axis.
pub type FontTag = [u8; 4];

/// The features that differ from the shaper's defaults, each with its value. 0 is off.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Features(Vec<(FontTag, u32)>);

impl Features {
    /// Gives a feature a value, in place of any that it has.
    pub fn set(&mut self, tag: FontTag, value: u32) {
        self.0.retain(|(known, _)| *known != tag);
        self.0.push((tag, value));
    }

    /// Switches a feature off, unless it has been given a value.
    pub(super) fn default_to_off(&mut self, tag: FontTag) {
        if self.0.iter().all(|(known, _)| *known != tag) {
            self.0.push((tag, 0));
        }
    }

    pub(super) fn is_on(&self, tag: FontTag) -> bool {
        self.0.iter().any(|&(known, value)| known == tag && value > 0)
    }

    pub(super) fn for_shaper(&self) -> Vec<Feature> {
        self.0.iter().map(|(tag, value)| Feature::new(Tag::from_bytes(tag), *value, ..)).collect()
    }
}
