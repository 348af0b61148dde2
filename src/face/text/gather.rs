//! Reads a text element, with the spans and icons in it, into a `TextContent`.

use roxmltree::Node;

use super::content::{ROOT_SPAN, TextContent};
use crate::diag::{Code, Diagnostic};
use crate::face::art_request::ArtRequest;
use crate::face::compose::Composer;
use crate::face::css::{Element, is_svg};
use crate::face::state::DrawState;
use crate::limits;
use crate::text::Inline;

/// The namespace of the attribute with which Inkscape marks a `<tspan>` as a line.
const SODIPODI: &str = "http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd";

impl<'a> Composer<'a> {
    /// Reads a text element. Text that is too long is reported, and comes back with no `words`.
    pub(super) fn gather_text(
        &mut self,
        element: &Element<'a>,
        state: &DrawState<'a>,
        is_boxed: bool,
    ) -> TextContent<'a> {
        let mut content = TextContent::new(state, is_boxed);
        content.needs_usvg = state.is_vertical();
        content.start_chunk(element, ROOT_SPAN);
        self.gather_children(element, ROOT_SPAN, &mut content);
        content.trim_end();
        if content.words.chars().count() > limits::TEXT_CHARS {
            let message = format!("this text is longer than {} characters", limits::TEXT_CHARS);
            self.report_about(&content.words, Diagnostic::limit(message), element.offset());
            content.words.clear();
        }
        content
    }

    /// Reads what is inside `element`, whose span has the index `span`.
    fn gather_children(
        &mut self,
        element: &Element<'a>,
        span: usize,
        content: &mut TextContent<'a>,
    ) {
        content.needs_usvg |= element.name == "textPath"
            || element.get("textLength").is_some()
            || element.get("rotate").is_some();
        let holds_only_paragraphs = matches!(element.name, "flowRoot" | "flowDiv");
        for child in element.node.children() {
            if is_svg(&child) {
                self.gather_child_element(child, span, content);
            } else if child.is_text() && !holds_only_paragraphs {
                content.push_text(span, child.text().unwrap_or_default());
            }
        }
    }

    fn gather_child_element(
        &mut self,
        node: Node<'a, 'a>,
        parent: usize,
        content: &mut TextContent<'a>,
    ) {
        match node.tag_name().name() {
            "tspan" | "a" | "textPath" | "flowPara" | "flowSpan" | "flowDiv" => {
                let element = self.resolve(node);
                if element.get("display") != Some("none") {
                    self.nested(element.offset(), |composer| {
                        composer.gather_span(&element, parent, content)
                    });
                }
            }
            "flowRegion" | "title" | "desc" => {}
            name => {
                let message = format!("<{name}> is not drawn inside text");
                let warning = Diagnostic::new(Code::IgnoredSvg, message)
                    .hint("style words with <tspan>, or with the `rich` filter");
                self.report(warning, node.range().start);
            }
        }
    }

    /// Reads a `<tspan>` or the like. The `rich` filter writes icons and bullets as such elements.
    fn gather_span(&mut self, element: &Element<'a>, parent: usize, content: &mut TextContent<'a>) {
        self.check_properties(element);
        if let Some(name) = element.get("data-icon") {
            return self.gather_icon(name, element.offset(), parent, content);
        }
        if element.get("data-bullet").is_some() {
            return content.push(parent, Inline::Bullet);
        }
        let span = content.add_span(element, parent);
        let has_position = content.start_chunk(element, span);
        // Editors save the lines of a text with no newline between them.
        if element.name == "flowPara" || element.node.attribute((SODIPODI, "role")) == Some("line")
        {
            if content.has_editor_line && !has_position {
                content.push_break(parent);
            }
            content.has_editor_line = true;
        }
        self.gather_children(element, span, content);
    }

    /// Adds the icon `:name:`, in the colour of the text around it.
    fn gather_icon(
        &mut self,
        name: &str,
        offset: usize,
        span: usize,
        content: &mut TextContent<'a>,
    ) {
        let state = &content.spans[span].state;
        let colour = state.flat_fill().unwrap_or(state.current_colour);
        let beside = (self.request.beside)(name);
        let file = self.find_art_file(ArtRequest::Icon { name: name.to_owned(), beside });
        let as_written = format!(":{name}:");
        content.words += &as_written;
        if let Some(art) = self.load_art(file, colour, &as_written, offset) {
            let aspect = art.size.width / art.size.height;
            content.push(span, Inline::Icon(content.icons.len(), aspect));
            content.icons.push(art);
        }
    }
}
