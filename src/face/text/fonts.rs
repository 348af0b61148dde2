//! Shapes a text, and reports the fonts and the characters that it lacks.

use std::sync::Arc;

use indexmap::IndexSet;

use super::content::TextContent;
use crate::diag::{Code, Diagnostic, Severity, listed, nearest};
use crate::face::compose::Composer;
use crate::face::css::Element;
use crate::face::state::DrawState;
use crate::text::{DEFAULT_FAMILY, FontBook, Hyphenation, ShapedText, TextStyle};

/// The most missing characters that one diagnostic lists.
const MOST_LISTED_CHARS: usize = 5;
/// The most of the game's font families that one hint lists.
const MOST_LISTED_FAMILIES: usize = 5;
/// The generic families of CSS for which no font is built in.
const OTHER_GENERICS: [&str; 3] = ["cursive", "fantasy", "system-ui"];

impl Composer<'_> {
    /// Shapes each chunk of a text. There is always one.
    pub(super) fn shape_and_check(
        &mut self,
        content: &TextContent,
        element: &Element,
    ) -> Vec<ShapedText> {
        let fonts = &self.renderer.fonts;
        let styles: Arc<[TextStyle]> =
            content.spans.iter().map(|span| self.style_of(&span.state, content)).collect();
        let missing_families: IndexSet<_> = content
            .inlines()
            .filter_map(|(span, _)| styles[*span].fonts.missing.as_ref())
            .collect();
        for family in missing_families {
            let warning = missing_font(family, fonts);
            self.report_about(family, warning, element.offset_of("font-family"));
        }

        let is_right_to_left = content.state().text.is_right_to_left;
        let mut shaped = Vec::with_capacity(content.chunks.len());
        for chunk in &content.chunks {
            shaped.push(ShapedText::new(
                &chunk.inlines,
                Arc::clone(&styles),
                is_right_to_left,
                fonts,
            ));
        }
        let missing: IndexSet<char> =
            shaped.iter().flat_map(|text| &text.missing).copied().collect();
        if let Some(first) = missing.first() {
            self.report_about(&first.to_string(), missing_glyphs(&missing), element.offset());
        }
        if let Some(span) = shaped.iter().find_map(|text| text.misspelt_icon_styles.first()) {
            let warning = misspelt_icon(content, &styles[*span].fonts.families.join(", "));
            self.report_about(&content.words, warning, element.offset());
        }
        shaped
    }

    /// The style of one span of a text.
    fn style_of(&mut self, state: &DrawState, content: &TextContent) -> TextStyle {
        let mut style = state.text_style(&self.renderer.fonts, content.is_boxed);
        if state.text.is_hyphenated && content.is_boxed {
            self.output.depends_on_language |= state.text.language.is_none();
            let language = state.text.language.unwrap_or(self.request.languages.printed());
            style.hyphenation = Hyphenation::of(language);
        }
        style
    }
}

/// The warning for a family that no font has.
pub fn missing_font(family: &str, fonts: &FontBook) -> Diagnostic {
    let hint = match nearest(family, fonts.family_names()) {
        _ if family == "monospace" => "put a monospaced font in fonts/".to_owned(),
        _ if OTHER_GENERICS.contains(&family) => {
            "put such a font in fonts/, and name its family; only `serif` and `sans-serif` are built in"
                .to_owned()
        }
        Some(intended) => format!("did you mean `{intended}`?"),
        None => match fonts.own_family_names() {
            [] => "put its TTF, OTF or WOFF file in fonts/, or pass --system-fonts".to_owned(),
            families => format!(
                "put its TTF, OTF or WOFF file in fonts/, or name a family that is there: {}",
                listed(families.iter().map(|family| format!("`{family}`")), MOST_LISTED_FAMILIES)
            ),
        },
    };
    Diagnostic::new(Code::MissingFont, format!("there is no font `{family}`"))
        .note(format!("a built-in face stands in, {DEFAULT_FAMILY} unless the list names another"))
        .hint(hint)
}

fn misspelt_icon(content: &TextContent, family: &str) -> Diagnostic {
    let message = format!("`{family}` has no icon for some of \"{}\"", content.excerpt());
    Diagnostic::new(Code::MissingGlyph, message)
        .severity(Severity::Warning)
        .note("the letters print in its place")
        .hint(
            "spell the icon's name as the font does; to mix words and icons, list a second family",
        )
}

/// The diagnostic for characters that no font has.
pub fn missing_glyphs(missing: &IndexSet<char>) -> Diagnostic {
    let names = missing.iter().map(|c| format!("`{c}` (U+{:04X})", u32::from(*c)));
    let message = format!("no font has {}", listed(names, MOST_LISTED_CHARS));
    Diagnostic::new(Code::MissingGlyph, message)
        .hint("put a font that has it in fonts/; Noto covers most scripts, and emoji")
}
