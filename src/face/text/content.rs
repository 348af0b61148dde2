//! The words, styles and icons of one text element, before they are shaped.

use std::sync::Arc;

use super::curve::Curve;
use super::letter_case::transformed;
use super::positions::{LetterPosition, Positions};
use crate::diag::excerpt;
use crate::expr::LINE_BREAK;
use crate::face::css::{Cascade, Element, Property};
use crate::face::fault::QUOTED_CHARS;
use crate::face::fragment::Art;
use crate::face::state::{Decorations, DrawState, WhiteSpace};
use crate::text::Inline;

/// The index of the span that stands for the text element itself.
pub const ROOT_SPAN: usize = 0;

/// The style of the text element, or of a `<tspan>` in it.
pub struct TextSpan<'a> {
    pub state: DrawState<'a>,
    /// The fill and stroke properties that this `<tspan>` and those around it set.
    pub paint: Vec<Property<'a>>,
    /// The index of the span around it. The root's is its own.
    pub parent: usize,
    /// The lines that the span asks for itself, and that so take its paint.
    pub own_decorations: Decorations,
    pub fixed_length: Option<FixedLength>,
}

/// The `textLength` that some letters are to be brought to.
#[derive(Clone, Copy, PartialEq)]
pub struct FixedLength {
    /// The index of the span that gives it.
    pub span: usize,
    pub length: f32,
    /// The letters are stretched too, and not only the gaps between them.
    pub stretches_letters: bool,
}

/// The curve of a `<textPath>`, and where on it the text starts.
pub struct TextPath {
    pub curve: Curve,
    pub start_offset: f32,
}

/// Text that starts at a position of its own, and is anchored as one.
#[derive(Default)]
pub struct TextChunk {
    /// The position of its first character, but for its angle.
    pub position: LetterPosition,
    /// The index of the span that starts the chunk.
    pub span: usize,
    /// The index of the path that the chunk follows.
    pub path: Option<usize>,
    /// The chunk's text, icons and breaks, each with the index of its span.
    pub inlines: Vec<(usize, Inline)>,
}

/// All that a text element holds.
pub(super) struct TextContent<'a> {
    pub spans: Vec<TextSpan<'a>>,
    /// Text in a box has just one chunk.
    pub chunks: Vec<TextChunk>,
    /// The art that each `Inline::Icon` refers to by its index.
    pub icons: Vec<Arc<Art>>,
    /// The shift and the angle that each `Inline::Mark` refers to by its index.
    pub marks: Vec<LetterPosition>,
    pub paths: Vec<TextPath>,
    /// The index of the path that the text being read follows.
    pub current_path: Option<usize>,
    pub positions: Positions,
    /// The text for messages, with icons by name.
    pub words: String,
    /// An element that an editor marked as a line has been read.
    pub has_editor_line: bool,
    pub is_boxed: bool,
    /// The language that is printed.
    language: &'a str,
    /// A space that came next would be dropped, if spaces collapse.
    is_after_space: bool,
}

impl<'a> TextContent<'a> {
    /// An empty text, in the state inside its element.
    pub fn new(state: &DrawState<'a>, is_boxed: bool, language: &'a str) -> TextContent<'a> {
        let root = TextSpan {
            state: *state,
            paint: Vec::new(),
            parent: ROOT_SPAN,
            own_decorations: state.text.decorations,
            fixed_length: None,
        };
        TextContent {
            spans: vec![root],
            chunks: vec![TextChunk::default()],
            icons: Vec::new(),
            marks: Vec::new(),
            paths: Vec::new(),
            current_path: None,
            positions: Positions::default(),
            words: String::new(),
            has_editor_line: false,
            is_boxed,
            language,
            is_after_space: true,
        }
    }

    /// The state inside the text element itself.
    pub fn state(&self) -> &DrawState<'a> {
        &self.spans[ROOT_SPAN].state
    }

    /// The inlines of all the chunks, each with the index of its span.
    pub fn inlines(&self) -> impl Iterator<Item = &(usize, Inline)> {
        self.chunks.iter().flat_map(|chunk| &chunk.inlines)
    }

    /// The start of the text, for a message to quote.
    pub fn excerpt(&self) -> String {
        excerpt(&self.words, QUOTED_CHARS)
    }

    /// The font size of most of the text.
    pub fn main_font_size(&self) -> f32 {
        let mut lengths = vec![0; self.spans.len()];
        for (span, inline) in self.inlines() {
            lengths[*span] += if let Inline::Text(text) = inline { text.len() } else { 1 };
        }
        let longest = self.spans.iter().zip(lengths).max_by_key(|(_, length)| *length);
        longest.map_or(0.0, |(span, _)| span.state.font.size)
    }

    /// Adds the span of an element inside the span `parent`, and returns its index.
    pub fn add_span(
        &mut self,
        element: &Element<'a>,
        parent: usize,
        cascade: &Cascade<'a>,
    ) -> usize {
        let outer = &self.spans[parent];
        let state = outer.state.inside(element);
        let mut paint = outer.paint.clone();
        for &(name, value) in &element.properties {
            if is_paint(name) && value != "inherit" {
                paint.retain(|(inherited, _)| *inherited != name);
                // The opacities of nested spans multiply.
                let product = || cascade.keep(&state.paint.span_opacity.to_string());
                paint.push((name, if name == "opacity" { product() } else { value }));
            }
        }
        self.spans.push(TextSpan {
            state,
            paint,
            parent,
            own_decorations: Decorations::of(element),
            fixed_length: outer.fixed_length,
        });
        self.spans.len() - 1
    }

    /// Takes on the positions and the length that a span's element gives its letters, until
    /// `close_element`. A box ignores those that an editor saved.
    pub fn open_element(&mut self, element: &Element, span: usize) {
        if self.is_boxed {
            return;
        }
        let TextSpan { state, fixed_length, .. } = &mut self.spans[span];
        self.positions.open(element, state);
        if let Some(length) = state.coordinate(element, "textLength")
            && length >= 0.0
        {
            let stretches_letters = element.get("lengthAdjust") == Some("spacingAndGlyphs");
            *fixed_length = Some(FixedLength { span, length, stretches_letters });
        }
    }

    pub fn close_element(&mut self) {
        self.positions.close();
    }

    /// Adds an icon or a bullet, but not to `words`.
    pub fn push_symbol(&mut self, span: usize, inline: Inline) {
        self.is_after_space = inline == Inline::Bullet;
        self.position_next(span);
        self.last_chunk().inlines.push((span, inline));
    }

    pub fn push_break(&mut self, span: usize) {
        // A path has only one line.
        if self.current_path.is_some() {
            return self.push_line(span, " ", WhiteSpace::Collapse);
        }
        self.is_after_space = true;
        // The newline that opens a multi-line string is not a blank line.
        if self.inlines().next().is_some() {
            self.last_chunk().inlines.push((span, Inline::Break));
        }
        self.words.push('\n');
    }

    /// Adds text, whose white space and letter case are treated as the span's style says.
    pub fn push_text(&mut self, span: usize, text: &str) {
        let style = self.spans[span].state.text;
        let language = style.language.unwrap_or(self.language);
        let text = transformed(text, style.letter_case, &self.words, language);
        let keeps_newlines = style.white_space == WhiteSpace::KeepWithNewlines;
        let lines = text.split(|c| c == LINE_BREAK || (c == '\n' && keeps_newlines));
        for (index, line) in lines.enumerate() {
            if index > 0 {
                self.push_break(span);
            }
            self.push_line(span, line, style.white_space);
        }
    }

    fn push_line(&mut self, span: usize, line: &str, white_space: WhiteSpace) {
        for character in line.chars() {
            let is_space = matches!(character, ' ' | '\n' | '\r' | '\t');
            if !is_space {
                self.push_character(span, character);
            } else if !self.is_after_space || white_space != WhiteSpace::Collapse {
                self.push_character(span, ' ');
            }
            self.is_after_space = is_space;
        }
    }

    fn push_character(&mut self, span: usize, character: char) {
        self.words.push(character);
        self.position_next(span);
        let inlines = &mut self.last_chunk().inlines;
        match inlines.last_mut() {
            Some((last_span, Inline::Text(text))) if *last_span == span => text.push(character),
            _ => inlines.push((span, Inline::Text(character.to_string()))),
        }
    }

    /// Starts a chunk or leaves a mark, if the next character has a position of its own.
    fn position_next(&mut self, span: usize) {
        let mut position = self.positions.next();
        let path = self.current_path;
        let last = self.last_chunk();
        let is_first = last.inlines.is_empty();
        // Along a path there is only one coordinate.
        let is_placed = position.x.is_some() || (position.y.is_some() && path.is_none());
        if is_first || is_placed || last.path != path {
            let start = LetterPosition { angle: 0.0, ..position };
            if is_first {
                self.chunks.pop();
            }
            self.chunks.push(TextChunk { position: start, span, path, inlines: Vec::new() });
            position = LetterPosition { angle: position.angle, ..LetterPosition::default() };
        }
        if position != LetterPosition::default() {
            let mark = Inline::Mark(self.marks.len());
            self.marks.push(position);
            self.last_chunk().inlines.push((span, mark));
        }
    }

    fn last_chunk(&mut self) -> &mut TextChunk {
        let last = self.chunks.len() - 1;
        &mut self.chunks[last]
    }

    /// Drops the breaks and spaces at the end of the text.
    pub fn trim_end(&mut self) {
        let inlines = &mut self.last_chunk().inlines;
        while inlines.last().is_some_and(|(_, inline)| is_blank(inline)) {
            inlines.pop();
        }
    }
}

fn is_paint(property: &str) -> bool {
    property.starts_with("fill")
        || property.starts_with("stroke")
        || matches!(property, "paint-order" | "color" | "opacity")
}

fn is_blank(inline: &Inline) -> bool {
    match inline {
        Inline::Text(text) => text.trim_matches(' ').is_empty(),
        Inline::Break | Inline::Mark(_) => true,
        Inline::Icon(..) | Inline::Bullet => false,
    }
}
