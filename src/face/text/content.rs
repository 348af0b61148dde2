//! The words, styles and icons of one text element, before they are shaped.

use std::sync::Arc;

use crate::diag::excerpt;
use crate::expr::LINE_BREAK;
use crate::face::css::{Element, Property};
use crate::face::fragment::Art;
use crate::face::state::{DrawState, WhiteSpace};
use crate::text::Inline;

/// The most characters of a text that a message quotes.
pub const QUOTED_CHARS: usize = 40;
/// The index of the span that stands for the text element itself.
pub const ROOT_SPAN: usize = 0;
const POSITION_ATTRIBUTES: [&str; 4] = ["x", "y", "dx", "dy"];

/// The style of the text element, or of a `<tspan>` in it.
pub struct TextSpan<'a> {
    pub state: DrawState<'a>,
    /// The fill and stroke properties that this `<tspan>` and those around it set.
    pub paint: Vec<Property<'a>>,
}

/// Where text starts. Without an `x` or a `y`, it carries on from the text before it.
#[derive(Clone, Copy, Default)]
pub struct TextPosition {
    pub x: Option<f32>,
    pub y: Option<f32>,
    pub dx: f32,
    pub dy: f32,
}

/// Text that starts at a position of its own.
#[derive(Default)]
pub struct TextChunk {
    pub position: TextPosition,
    /// The index of the span that starts the chunk.
    pub span: usize,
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
    /// The text for messages, with icons by name.
    pub words: String,
    /// The text uses a feature of SVG that only usvg can lay out.
    pub needs_usvg: bool,
    /// An element that an editor marked as a line has been read.
    pub has_editor_line: bool,
    is_boxed: bool,
    /// A space that came next would be dropped, if spaces collapse.
    is_after_space: bool,
}

impl<'a> TextContent<'a> {
    /// An empty text, in the state inside its element.
    pub fn new(state: &DrawState<'a>, is_boxed: bool) -> TextContent<'a> {
        TextContent {
            spans: vec![TextSpan { state: *state, paint: Vec::new() }],
            chunks: vec![TextChunk::default()],
            icons: Vec::new(),
            words: String::new(),
            needs_usvg: false,
            has_editor_line: false,
            is_boxed,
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
        longest.map_or(0.0, |(span, _)| span.state.font_size)
    }

    /// Adds the span of an element inside the span `parent`, and returns its index.
    pub fn add_span(&mut self, element: &Element<'a>, parent: usize) -> usize {
        let parent = &self.spans[parent];
        let mut paint = parent.paint.clone();
        for &(name, value) in element.properties.iter().filter(|(name, _)| is_paint(name)) {
            paint.retain(|(inherited, _)| *inherited != name);
            paint.push((name, value));
        }
        let state = parent.state.inside(element);
        self.spans.push(TextSpan { state, paint });
        self.spans.len() - 1
    }

    /// Adds an inline to the last chunk, but not to `words`.
    pub fn push(&mut self, span: usize, inline: Inline) {
        self.is_after_space = matches!(inline, Inline::Break | Inline::Bullet);
        let is_first_chunk = self.chunks.len() == 1;
        let Some(chunk) = self.chunks.last_mut() else { return };
        // The newline that opens a multi-line string is not a blank line.
        let is_opening_break =
            inline == Inline::Break && is_first_chunk && chunk.inlines.is_empty();
        if !is_opening_break {
            chunk.inlines.push((span, inline));
        }
    }

    pub fn push_break(&mut self, span: usize) {
        self.push(span, Inline::Break);
        self.words.push('\n');
    }

    /// Adds text, whose white space is treated as the span's style says.
    pub fn push_text(&mut self, span: usize, text: &str) {
        let white_space = self.spans[span].state.white_space;
        let keeps_newlines = white_space == WhiteSpace::KeepWithNewlines;
        let lines = text.split(|c| c == LINE_BREAK || (c == '\n' && keeps_newlines));
        for (index, line) in lines.enumerate() {
            if index > 0 {
                self.push_break(span);
            }
            self.push_line(span, line, white_space);
        }
    }

    fn push_line(&mut self, span: usize, line: &str, white_space: WhiteSpace) {
        let mut kept = String::new();
        let mut is_after_space = self.is_after_space;
        for character in line.chars() {
            let is_space = matches!(character, ' ' | '\n' | '\t');
            if !is_space {
                kept.push(character);
            } else if !is_after_space || white_space != WhiteSpace::Collapse {
                kept.push(' ');
            }
            is_after_space = is_space;
        }
        if !kept.is_empty() {
            self.words += &kept;
            self.push(span, Inline::Text(kept));
            self.is_after_space = is_after_space;
        }
    }

    /// Starts a chunk if the element gives a position, and tells whether it did. A box ignores the
    /// positions that an editor saved.
    pub fn start_chunk(&mut self, element: &Element, span: usize) -> bool {
        let is_given = |name: &str| element.get(name).is_some();
        if self.is_boxed || !POSITION_ATTRIBUTES.into_iter().any(is_given) {
            return false;
        }
        let state = &self.spans[span].state;
        let coordinates = POSITION_ATTRIBUTES.map(|name| state.coordinate(element, name));
        // A value that is not one length is a list, with a position for each letter.
        let has_list = POSITION_ATTRIBUTES
            .into_iter()
            .zip(coordinates)
            .any(|(name, coordinate)| coordinate.is_none() && is_given(name));
        self.needs_usvg |= has_list && element.node.descendants().any(|node| node.is_text());

        // A chunk that has no text yet hands its position on to this one.
        let empty_chunk = self.chunks.pop_if(|last| last.inlines.is_empty());
        let earlier = empty_chunk.map(|chunk| chunk.position).unwrap_or_default();
        let [x, y, dx, dy] = coordinates;
        let position = TextPosition {
            x: x.or(earlier.x),
            y: y.or(earlier.y),
            dx: dx.unwrap_or(earlier.dx),
            dy: dy.unwrap_or(earlier.dy),
        };
        self.chunks.push(TextChunk { position, span, inlines: Vec::new() });
        true
    }

    /// Drops the breaks and spaces at the end of the text.
    pub fn trim_end(&mut self) {
        let Some(chunk) = self.chunks.last_mut() else { return };
        while chunk.inlines.last().is_some_and(|(_, inline)| is_blank(inline)) {
            chunk.inlines.pop();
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
        _ => *inline == Inline::Break,
    }
}
