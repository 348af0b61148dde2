//! The font that a text asks for, and what that comes to in one font file.

use resvg::usvg::fontdb::{Stretch, Weight};
use rustybuzz::ttf_parser::VariationAxis;

use super::database::DEFAULT_FAMILY;
use super::features::FontTag;

/// The lightest CSS weight that counts as bold.
pub(super) const LIGHTEST_BOLD: u16 = 600;
pub(super) const WEIGHT_AXIS: FontTag = *b"wght";
pub(super) const ITALIC_AXIS: FontTag = *b"ital";
pub(super) const SLANT_AXIS: FontTag = *b"slnt";
const WIDTH_AXIS: FontTag = *b"wdth";
const OPTICAL_SIZE_AXIS: FontTag = *b"opsz";
/// Where the slant axis stands for italics, in degrees.
const ITALIC_SLANT: f32 = -12.0;

/// Each width that a font file can declare, as a percentage of the normal one.
const STRETCHES: [(Stretch, f32); 9] = [
    (Stretch::UltraCondensed, 50.0),
    (Stretch::ExtraCondensed, 62.5),
    (Stretch::Condensed, 75.0),
    (Stretch::SemiCondensed, 87.5),
    (Stretch::Normal, 100.0),
    (Stretch::SemiExpanded, 112.5),
    (Stretch::Expanded, 125.0),
    (Stretch::ExtraExpanded, 150.0),
    (Stretch::UltraExpanded, 200.0),
];

/// A position on an axis of a variable font. It is kept in thousandths, so that it can be hashed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct AxisValue(i32);

impl AxisValue {
    const STEPS_PER_UNIT: f32 = 1000.0;
    /// A width of 100%.
    pub const NORMAL_WIDTH: AxisValue = AxisValue(100_000);

    pub fn new(value: f32) -> AxisValue {
        AxisValue((value * AxisValue::STEPS_PER_UNIT).round() as i32)
    }

    pub fn get(self) -> f32 {
        self.0 as f32 / AxisValue::STEPS_PER_UNIT
    }
}

/// Everything about the font that a text asks for, but its family.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct FontStyle {
    /// A CSS weight, where 400 is regular and 700 is bold.
    pub weight: u16,
    pub is_italic: bool,
    /// A percentage of the normal width.
    pub width: AxisValue,
    /// The size that a variable font is to adapt its letters to.
    pub optical_size: Option<AxisValue>,
    /// Positions on axes. They win over all of the above, and a later one wins over an earlier.
    pub variations: Vec<(FontTag, AxisValue)>,
    /// Whatever draws the text can draw a font's colour glyphs, and not only its outlines.
    pub takes_colour: bool,
}

/// The font that a text asks for.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct FontQuery {
    /// A CSS `font-family` list.
    pub families: String,
    pub style: FontStyle,
}

impl FontQuery {
    /// Asks for the default family, in outlines only.
    pub fn standard(is_bold: bool, is_italic: bool) -> FontQuery {
        let style = FontStyle {
            weight: if is_bold { Weight::BOLD.0 } else { Weight::NORMAL.0 },
            is_italic,
            width: AxisValue::NORMAL_WIDTH,
            optical_size: None,
            variations: Vec::new(),
            takes_colour: false,
        };
        FontQuery { families: DEFAULT_FAMILY.to_owned(), style }
    }
}

/// How one font file is to be drawn. Styles that come to the same in a file share an instance.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct FontInstance {
    /// The axes that are moved from their defaults.
    pub axes: Vec<(FontTag, AxisValue)>,
    pub wants_bold: bool,
    pub wants_italic: bool,
    pub takes_colour: bool,
}

impl FontStyle {
    /// The declared width that is nearest to this style's.
    pub(super) fn stretch(&self) -> Stretch {
        let distance = |percent: f32| (percent - self.width.get()).abs();
        let nearest = STRETCHES
            .iter()
            .min_by(|(_, left), (_, right)| distance(*left).total_cmp(&distance(*right)));
        nearest.map_or(Stretch::Normal, |(stretch, _)| *stretch)
    }

    pub(super) fn with_stretch(self, stretch: Stretch) -> FontStyle {
        match STRETCHES.iter().find(|(known, _)| *known == stretch) {
            Some((_, percent)) => FontStyle { width: AxisValue::new(*percent), ..self },
            None => self,
        }
    }

    /// This style in a font file that has these axes.
    pub(super) fn instance(&self, axes: &[VariationAxis]) -> FontInstance {
        let has_italic_axis = axes.iter().any(|axis| axis.tag.to_bytes() == ITALIC_AXIS);
        let position = |axis: &VariationAxis| {
            let tag = axis.tag.to_bytes();
            let value = self.position_on(tag, has_italic_axis)?;
            Some((tag, AxisValue::new(value.min(axis.max_value).max(axis.min_value))))
        };
        FontInstance {
            axes: axes.iter().filter_map(position).collect(),
            wants_bold: self.weight >= LIGHTEST_BOLD,
            wants_italic: self.is_italic,
            takes_colour: self.takes_colour,
        }
    }

    fn position_on(&self, axis: FontTag, has_italic_axis: bool) -> Option<f32> {
        if let Some((_, value)) = self.variations.iter().rfind(|(tag, _)| *tag == axis) {
            return Some(value.get());
        }
        match axis {
            WEIGHT_AXIS => Some(self.weight.into()),
            WIDTH_AXIS if self.width != AxisValue::NORMAL_WIDTH => Some(self.width.get()),
            OPTICAL_SIZE_AXIS => self.optical_size.map(AxisValue::get),
            ITALIC_AXIS if self.is_italic => Some(1.0),
            SLANT_AXIS if self.is_italic && !has_italic_axis => Some(ITALIC_SLANT),
            _ => None,
        }
    }
}
