//! Gathers a text element's words, styles and icons.

use std::sync::Arc;

use crate::diag::{Code, Diagnostic};
use crate::expr::LINE_BREAK;
use crate::face::art::{Art, Request};
use crate::face::compose::Composer;
use crate::face::css::{Element, is_svg};
use crate::face::state::{Spaces, State};
use crate::limits;
use crate::text::Inline;

const SODIPODI: &str = "http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd";

/// The text element, or a `<tspan>` in it.
pub struct Span<'a> {
    pub state: State<'a>,
    /// The paint that it and the spans around it set.
    pub paint: Vec<(&'a str, &'a str)>,
}

/// Text that starts at a position of its own.
pub struct Chunk {
    pub x: Option<f32>,
    pub y: Option<f32>,
    pub dx: f32,
    pub dy: f32,
    /// The span that starts it.
    pub span: usize,
    pub inlines: Vec<(usize, Inline)>,
}

pub struct Content<'a> {
    pub spans: Vec<Span<'a>>,
    /// A box has just one.
    pub chunks: Vec<Chunk>,
    pub icons: Vec<Arc<Art>>,
    /// For messages, with icons by name.
    pub words: String,
    pub needs_usvg: bool,
    is_boxed: bool,
    /// Whether a space here would be dropped.
    is_after_space: bool,
    has_line: bool,
}

impl<'a> Content<'a> {
    pub fn new(state: &State<'a>, is_boxed: bool) -> Content<'a> {
        let (spans, chunks) = (
            vec![Span { state: *state, paint: Vec::new() }],
            vec![Chunk { x: None, y: None, dx: 0.0, dy: 0.0, span: 0, inlines: Vec::new() }],
        );
        Content {
            spans,
            chunks,
            icons: Vec::new(),
            words: String::new(),
            needs_usvg: false,
            is_boxed,
            is_after_space: true,
            has_line: false,
        }
    }

    fn push(&mut self, span: usize, inline: Inline) {
        self.is_after_space = matches!(inline, Inline::Break | Inline::Bullet);
        let is_first = self.chunks.len() == 1;
        let Some(chunk) = self.chunks.last_mut() else { return };
        // The newline that opens a multi-line string is not a blank line.
        if !(inline == Inline::Break && is_first && chunk.inlines.is_empty()) {
            chunk.inlines.push((span, inline));
        }
    }

    pub fn push_text(&mut self, span: usize, text: &str) {
        let spaces = self.spans[span].state.spaces;
        for (number, line) in text
            .split(|c| c == LINE_BREAK || (c == '\n' && spaces == Spaces::KeepWithNewlines))
            .enumerate()
        {
            if number > 0 {
                self.push(span, Inline::Break);
                self.words.push('\n');
            }
            let mut is_after_space = self.is_after_space;
            let kept =
                line.chars().map(|c| if matches!(c, '\n' | '\t') { ' ' } else { c }).filter(|c| {
                    let is_repeat = std::mem::replace(&mut is_after_space, *c == ' ') && *c == ' ';
                    !is_repeat || spaces != Spaces::Collapse
                });
            let kept: String = kept.collect();
            if !kept.is_empty() {
                self.words += &kept;
                self.push(span, Inline::Text(kept));
                self.is_after_space = is_after_space;
            }
        }
    }

    /// Starts a chunk, if the element gives a position. A box ignores those that an editor saved.
    fn position(&mut self, element: &Element, span: usize) -> bool {
        let names = ["x", "y", "dx", "dy"];
        if self.is_boxed || names.iter().all(|name| element.get(name).is_none()) {
            return false;
        }
        let given = names.map(|name| self.spans[span].state.coordinate(element, name));
        let has_letters = element.node.descendants().any(|node| node.is_text());
        self.needs_usvg |= has_letters
            && names
                .iter()
                .zip(given)
                .any(|(name, number)| number.is_none() && element.get(name).is_some());
        let [x, y, dx, dy] = given;
        let mut chunk =
            Chunk { x, y, dx: dx.unwrap_or(0.0), dy: dy.unwrap_or(0.0), span, inlines: Vec::new() };
        if let Some(empty) = self.chunks.pop_if(|last| last.inlines.is_empty()) {
            chunk = Chunk {
                x: x.or(empty.x),
                y: y.or(empty.y),
                dx: dx.unwrap_or(empty.dx),
                dy: dy.unwrap_or(empty.dy),
                ..chunk
            };
        }
        self.chunks.push(chunk);
        true
    }

    fn drop_trailing_breaks(&mut self) {
        let is_blank = |(_, inline): &mut (usize, Inline)| {
            matches!(inline, Inline::Text(text) if text.trim_matches(' ').is_empty())
                || *inline == Inline::Break
        };
        if let Some(chunk) = self.chunks.last_mut() {
            while chunk.inlines.pop_if(is_blank).is_some() {}
        }
    }

    /// The font size of most of the text.
    pub fn usual_size(&self) -> f32 {
        let mut lengths = vec![0; self.spans.len()];
        for (span, inline) in self.chunks.iter().flat_map(|chunk| &chunk.inlines) {
            lengths[*span] += if let Inline::Text(text) = inline { text.len() } else { 1 };
        }
        self.spans
            .iter()
            .zip(lengths)
            .max_by_key(|(_, length)| *length)
            .map_or(0.0, |(span, _)| span.state.font_size)
    }
}

impl<'a> Composer<'a> {
    fn icon(&mut self, name: &str, offset: usize, span: usize, content: &mut Content<'a>) {
        let state = &content.spans[span].state;
        let file = self.fetch(Request::Icon(name.to_owned(), (self.request.beside)(name)));
        content.words += &format!(":{name}:");
        if let Some(art) =
            self.load(file, state.flat_fill().unwrap_or(state.colour), offset, &format!(":{name}:"))
        {
            content.push(span, Inline::Icon(content.icons.len(), art.width / art.height));
            content.icons.push(art);
        }
    }

    fn span(&mut self, element: &Element<'a>, parent: usize, content: &mut Content<'a>) {
        self.check(element);
        if let Some(name) = element.get("data-icon") {
            return self.icon(name, element.offset(), parent, content);
        }
        if element.get("data-bullet").is_some() {
            return content.push(parent, Inline::Bullet);
        }
        let mut paint = content.spans[parent].paint.clone();
        for &(name, value) in element.properties.iter().filter(|(name, _)| {
            name.starts_with("fill")
                || name.starts_with("stroke")
                || matches!(*name, "paint-order" | "color" | "opacity")
        }) {
            paint.retain(|(own, _)| *own != name);
            paint.push((name, value));
        }
        let span = content.spans.len();
        content.spans.push(Span { state: content.spans[parent].state.inside(element), paint });
        let is_positioned = content.position(element, span);
        // Editors save the lines of a text with no newline between them.
        let is_line = element.name == "flowPara"
            || element.node.attribute((SODIPODI, "role")) == Some("line");
        if is_line && std::mem::replace(&mut content.has_line, true) && !is_positioned {
            content.push(parent, Inline::Break);
            content.words.push('\n');
        }
        self.gather(element, span, content);
    }

    fn gather(&mut self, element: &Element<'a>, span: usize, content: &mut Content<'a>) {
        content.needs_usvg |= element.name == "textPath"
            || element.get("textLength").is_some()
            || element.get("rotate").is_some();
        for child in element.node.children() {
            if child.is_text() && !matches!(element.name, "flowRoot" | "flowDiv") {
                content.push_text(span, child.text().unwrap_or_default());
            } else if is_svg(&child)
                && matches!(
                    child.tag_name().name(),
                    "tspan" | "a" | "textPath" | "flowPara" | "flowSpan" | "flowDiv"
                )
            {
                let inner = Element::new(child, &self.sheet);
                if inner.get("display") != Some("none") {
                    self.nested(inner.offset(), |composer| composer.span(&inner, span, content));
                }
            } else if is_svg(&child)
                && !matches!(child.tag_name().name(), "flowRegion" | "title" | "desc")
            {
                let warning = Diagnostic::new(
                    Code::IgnoredSvg,
                    format!("<{}> is not drawn inside text", child.tag_name().name()),
                );
                self.fault(
                    warning.hint("style words with <tspan>, or with the `rich` filter"),
                    child.range().start,
                    "",
                );
            }
        }
    }

    pub(super) fn content(
        &mut self,
        element: &Element<'a>,
        state: &State<'a>,
        is_boxed: bool,
    ) -> Content<'a> {
        let mut content = Content::new(state, is_boxed);
        content.needs_usvg = super::boxed::is_vertical(state);
        content.position(element, 0);
        self.gather(element, 0, &mut content);
        content.drop_trailing_breaks();
        if content.words.chars().count() > limits::TEXT_CHARS {
            self.fault(
                Diagnostic::limit(format!(
                    "this text is longer than {} characters",
                    limits::TEXT_CHARS
                )),
                element.offset(),
                &content.words,
            );
            content.words.clear();
        }
        content
    }
}
