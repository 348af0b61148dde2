//! A font's vertical measures.

use rustybuzz::Face;

/// A font's vertical measures, in ems above the baseline.
pub struct FontMetrics {
    /// The top of the em, which lines in a box are spaced by.
    pub ascent: f32,
    /// The top and the bottom of a line, as the font declares them. SVG's baselines and the bounds
    /// of a text follow these.
    pub line_top: f32,
    pub line_bottom: f32,
    pub cap_height: f32,
    pub x_height: f32,
    /// The middle of a line under the text, and of one through it.
    pub underline: f32,
    pub strikeout: f32,
    /// The thickness of such lines.
    pub rule_thickness: f32,
    /// Where the baselines of superscripts and subscripts lie.
    pub superscript: f32,
    pub subscript: f32,
}

impl FontMetrics {
    /// What is assumed of a font that does not give a measure.
    const TYPICAL: FontMetrics = FontMetrics {
        ascent: 0.8,
        line_top: 0.8,
        line_bottom: -0.2,
        cap_height: 0.7,
        x_height: 0.5,
        underline: -0.11,
        strikeout: 0.25,
        rule_thickness: 0.06,
        superscript: 0.35,
        subscript: -0.14,
    };

    pub(super) fn of(face: &Face) -> FontMetrics {
        let typical = FontMetrics::TYPICAL;
        let in_ems = |units: i16| f32::from(units) / face.units_per_em() as f32;
        // Careless fonts give 0 for what they do not care about.
        let measure = |units: Option<i16>, typical: f32| {
            units.filter(|units| *units != 0).map_or(typical, in_ems)
        };
        let letter_height =
            |letter: char| Some(face.glyph_bounding_box(face.glyph_index(letter)?)?.y_max);
        let underline = face.underline_metrics();
        let strikeout = face.strikeout_metrics();
        let superscript_rise = face.superscript_metrics().map(|script| script.y_offset);
        let subscript_drop = face.subscript_metrics().map(|script| script.y_offset);
        FontMetrics {
            ascent: em_ascent(face).unwrap_or(typical.ascent),
            line_top: measure(Some(face.ascender()), typical.line_top),
            line_bottom: in_ems(face.descender()),
            cap_height: letter_height('H').map_or(typical.cap_height, in_ems),
            x_height: letter_height('x').map_or(typical.x_height, in_ems),
            underline: measure(underline.map(|line| line.position), typical.underline),
            strikeout: measure(strikeout.map(|line| line.position), typical.strikeout),
            rule_thickness: measure(underline.map(|line| line.thickness), typical.rule_thickness),
            superscript: measure(superscript_rise, typical.superscript),
            subscript: -measure(subscript_drop, typical.subscript).abs(),
        }
    }

    /// The middle of a line, on which vertical text is centred.
    pub fn central(&self) -> f32 {
        f32::midpoint(self.line_top, self.line_bottom)
    }
}

/// The part of the em that lies above the baseline.
fn em_ascent(face: &Face) -> Option<f32> {
    let (ascender, descender) = match (face.typographic_ascender(), face.typographic_descender()) {
        (Some(ascender), Some(descender)) if ascender > 0 => (ascender, descender),
        _ => (face.ascender(), face.descender()),
    };
    let ascent = f32::from(ascender) / (f32::from(ascender) + f32::from(descender).abs());
    ascent.is_finite().then_some(ascent)
}
