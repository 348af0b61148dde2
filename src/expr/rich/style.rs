//! How a stretch of rich text looks.

/// What a stretch of rich text changes in the text around it.
#[derive(Clone, Default, PartialEq)]
pub struct RichStyle {
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_underlined: bool,
    pub has_small_capitals: bool,
    /// A colour.
    pub fill: Option<String>,
    /// A family of fonts.
    pub font: Option<String>,
    /// A multiple of the size of the text around it.
    pub size: Option<f64>,
}

impl RichStyle {
    pub fn bold() -> RichStyle {
        RichStyle { is_bold: true, ..RichStyle::default() }
    }

    /// The style of a stretch in `inner` that lies within a stretch in this one.
    pub fn with(&self, inner: &RichStyle) -> RichStyle {
        RichStyle {
            is_bold: self.is_bold || inner.is_bold,
            is_italic: self.is_italic || inner.is_italic,
            is_underlined: self.is_underlined || inner.is_underlined,
            has_small_capitals: self.has_small_capitals || inner.has_small_capitals,
            fill: inner.fill.as_ref().or(self.fill.as_ref()).cloned(),
            font: inner.font.as_ref().or(self.font.as_ref()).cloned(),
            size: inner.size.or(self.size),
        }
    }

    /// As much of the style as shows on an icon.
    pub fn for_icon(&self) -> RichStyle {
        RichStyle { fill: self.fill.clone(), size: self.size, ..RichStyle::default() }
    }
}
