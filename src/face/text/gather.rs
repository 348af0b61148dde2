//! Reads a text element, with the spans and icons in it, into a `TextContent`.

use resvg::tiny_skia::Transform;
use roxmltree::Node;

use super::content::{ROOT_SPAN, TextContent, TextPath};
use super::curve::Curve;
use crate::diag::{Code, Diagnostic};
use crate::expr::IconCall;
use crate::face::art_request::ArtRequest;
use crate::face::compose::Composer;
use crate::face::css::{Element, is_svg};
use crate::face::figure::icons_folder;
use crate::face::outline;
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
        let mut content = TextContent::new(state, is_boxed, self.request.languages.printed());
        self.gather_children(element, ROOT_SPAN, &mut content);
        content.trim_end();
        if content.words.chars().count() > limits::TEXT_CHARS {
            let message = format!("this text is longer than {} characters", limits::TEXT_CHARS);
            let error = Diagnostic::limit(message)
                .hint("look for a quote that the card list leaves open, or a runaway loop");
            self.report_about(&content.words, error, element.offset());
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
        let length_before = content.words.trim_end().len();
        content.open_element(element, span);
        if element.name == "tref" {
            self.gather_reference(element, span, content);
        }
        let holds_no_text = matches!(element.name, "flowRoot" | "flowDiv" | "tref");
        for child in element.node.children() {
            if is_svg(&child) && element.name != "tref" {
                self.gather_child_element(child, span, content);
            } else if child.is_text() && !holds_no_text {
                push_within_limit(child.text().unwrap_or_default(), span, content);
            }
        }
        content.close_element();
        if !content.is_boxed && content.words.trim_end().len() > length_before {
            self.check_blanks(element, &content.spans[span].state);
        }
    }

    fn gather_child_element(
        &mut self,
        node: Node<'a, 'a>,
        parent: usize,
        content: &mut TextContent<'a>,
    ) {
        match node.tag_name().name() {
            "tspan" | "a" | "textPath" | "tref" | "altGlyph" | "flowPara" | "flowSpan"
            | "flowDiv" => {
                let mut element = self.resolve(node, &content.spans[parent].state);
                if element.name == "a" {
                    element.name = "tspan";
                }
                if element.get("display") != Some("none") && self.meets_conditions(node) {
                    self.nested(element.offset(), |composer| {
                        composer.gather_span(&mut element, parent, content)
                    });
                }
            }
            "flowRegion" | "flowRegionExclude" | "title" | "desc" | "metadata" | "animate"
            | "set" => {}
            name => {
                let message = format!("<{name}> is not drawn inside text");
                let warning = Diagnostic::new(Code::IgnoredSvg, message)
                    .hint("style words with <tspan>, or with the `rich` filter");
                self.report(warning, node.range().start);
            }
        }
    }

    /// Reads a `<tspan>` or the like. The `rich` filter writes icons and bullets as such elements.
    fn gather_span(
        &mut self,
        element: &mut Element<'a>,
        parent: usize,
        content: &mut TextContent<'a>,
    ) {
        if let Some(name) = element.get("data-icon") {
            let figure = element.get("data-figure").map(str::to_owned);
            let icon = IconCall { name: name.to_owned(), figure };
            return self.gather_icon(&icon, element.offset(), parent, content);
        }
        if element.get("data-bullet").is_some() {
            return content.push_symbol(parent, Inline::Bullet);
        }
        let span = content.add_span(element, parent, &self.cascade);
        // A text is checked as a whole, so what one span allows holds for all of it.
        self.allowed = self.allowed.and(content.spans[span].state.allowed);
        self.check_element(element, &content.spans[span].state);
        // Editors save the lines of a text with no newline between them.
        let is_inkscape_line = element.node.attribute((SODIPODI, "role")) == Some("line");
        if element.name == "flowPara" || is_inkscape_line {
            let has_position =
                ["x", "y", "dx", "dy"].iter().any(|name| element.get(name).is_some());
            if content.has_editor_line && (content.is_boxed || !has_position) {
                content.push_break(parent);
            }
            content.has_editor_line = true;
        }
        if element.name == "textPath" && !content.is_boxed {
            self.gather_along_path(element, span, content);
        } else {
            self.gather_children(element, span, content);
        }
    }

    /// Reads what is inside a `<textPath>`, whose span has the index `span`.
    fn gather_along_path(
        &mut self,
        element: &Element<'a>,
        span: usize,
        content: &mut TextContent<'a>,
    ) {
        if let Some(path) = self.text_path(element, &content.spans[span].state) {
            let outer_path = content.current_path.replace(content.paths.len());
            content.paths.push(path);
            self.gather_children(element, span, content);
            content.current_path = outer_path;
        } else if element.node.descendants().any(|node| has_words(&node)) {
            self.report(self.no_path(element), element.offset_of("href"));
        }
    }

    /// The curve of a `<textPath>`: its own `path`, or else the shape that it links to.
    fn text_path(&self, element: &Element<'a>, state: &DrawState<'a>) -> Option<TextPath> {
        let is_reversed = element.get("side") == Some("right");
        let given_outline = element.get("path").and_then(outline::of_path_data);
        let given_curve =
            given_outline.and_then(|path| Curve::new(path, Transform::identity(), is_reversed));
        let (curve, stated_length) = match given_curve {
            Some(curve) => (curve, None),
            None => self.linked_curve(element, state, is_reversed)?,
        };
        // A path may state a length of its own, in which distances along it are then counted.
        let whole = stated_length.filter(|length| length.is_normal()).unwrap_or(curve.length);
        let offset = element.get("startOffset").and_then(|offset| state.length(offset, whole));
        let start_offset = offset.unwrap_or(0.0) * (curve.length / whole);
        Some(TextPath { start_offset, curve })
    }

    /// The curve of the shape that a `<textPath>` links to, and that shape's `pathLength`.
    fn linked_curve(
        &self,
        element: &Element<'a>,
        state: &DrawState<'a>,
        is_reversed: bool,
    ) -> Option<(Curve, Option<f32>)> {
        let target = self.linked_node(element.get("href")?)?;
        let shape = self.resolve(target, state);
        let transform = state.transform_of(&shape).unwrap_or_default();
        let curve = Curve::new(outline::of_shape(&shape, state)?, transform, is_reversed)?;
        let stated_length = shape.get("pathLength").and_then(|length| length.parse().ok());
        Some((curve, stated_length))
    }

    fn no_path(&self, element: &Element) -> Diagnostic {
        let hint = match element.get("href").and_then(|href| href.strip_prefix('#')) {
            Some(id) if !self.nodes_by_id.contains_key(id) => self.suggest_id(id),
            _ => "give it href=\"#id\", with the id of a path or a shape that has a length".into(),
        };
        let message = "this <textPath> has no path to follow, so its words are not drawn";
        Diagnostic::new(Code::IgnoredSvg, message).hint(hint)
    }

    /// Adds the words of the element that a `<tref>` links to.
    fn gather_reference(&mut self, link: &Element<'a>, span: usize, content: &mut TextContent<'a>) {
        let href = link.get("href").unwrap_or_default();
        let Some(target) = self.linked_node(href) else {
            let warning =
                Diagnostic::new(Code::IgnoredSvg, "this <tref> links to nothing in this file")
                    .hint("write the words in a <tspan>");
            return self.report(warning, link.offset());
        };
        for node in target.descendants().filter(Node::is_text) {
            push_within_limit(node.text().unwrap_or_default(), span, content);
        }
    }

    /// Adds an icon, in the colour of the text around it.
    fn gather_icon(
        &mut self,
        icon: &IconCall,
        offset: usize,
        span: usize,
        content: &mut TextContent<'a>,
    ) {
        let colour = self.icon_colour(&content.spans[span].state);
        let name = &icon.name;
        let beside = (self.request.beside)(name);
        let mut file = self.find_art_file(ArtRequest::Icon { name: name.clone(), beside });
        if let Some(figure) = &icon.figure {
            file = file.and_then(|plain| {
                let drawing = self.renderer.icon_drawing(name, &plain, Some(figure), colour)?;
                Ok(drawing.file_beside(&icons_folder(name, &plain)))
            });
        }
        let as_written = icon.to_string();
        content.words += &as_written;
        if let Some(art) = self.load_art(file, None, colour, &as_written, offset) {
            let aspect = art.size.width / art.size.height;
            content.push_symbol(span, Inline::Icon(content.icons.len(), aspect));
            content.icons.push(art);
        }
    }
}

/// Adds text, unless there is so much already that it will be refused.
fn push_within_limit(text: &str, span: usize, content: &mut TextContent) {
    if content.words.len() <= limits::TEXT_CHARS * char::MAX.len_utf8() {
        content.push_text(span, text);
    }
}

fn has_words(node: &Node) -> bool {
    node.is_text() && node.text().is_some_and(|text| !text.trim().is_empty())
}
