//! Text elements. All of their text is shaped here, so that boxes and plain lines share fonts,
//! fallback and preflight.

mod boxed;
mod content;
mod draw;
mod plain;

use resvg::tiny_skia::{Point, Rect, Transform};
use roxmltree::Node;

use super::compose::Composer;
use super::css::{Element, is_svg};
use super::state::State;
use crate::diag::{Code, Diagnostic, excerpt, listed, nearest, xml_escaped};
use crate::expr::LINE_BREAK;
use crate::memo::Digest;
use crate::text::{DEFAULT_FAMILY, ShapedText, TextBlock};
use crate::units::{self, Mm, Shape};
use content::Content;

const QUOTED_CHARS: usize = 40;

impl<'a> Composer<'a> {
    pub(super) fn text(&mut self, element: &Element<'a>, state: &State<'a>, id: Option<&str>) {
        let frame = match self.text_box(element, state) {
            Ok(frame) => frame,
            Err(error) => return self.fault(error, element.offset_of("data-box"), ""),
        };
        let content = self.content(element, state, frame.is_some());
        if content.words.trim().is_empty() {
            return;
        }
        let shaped = self.shape(&content, element);
        match frame {
            Some(frame) => self.boxed(element, &content, &shaped[0], frame, id),
            None if content.needs_usvg => self.text_for_usvg(element, &content, &shaped, id),
            None => {
                self.finish_text(element, &content, plain::lay_out(&content, &shaped), None, id)
            }
        }
    }

    /// Shapes each chunk, and reports the fonts and characters that are missing.
    fn shape(&mut self, content: &Content, element: &Element) -> Vec<ShapedText> {
        let fonts = &self.renderer.fonts;
        let styles: Vec<_> =
            content.spans.iter().map(|span| span.state.text_style(fonts)).collect();
        let used = content
            .chunks
            .iter()
            .flat_map(|chunk| &chunk.inlines)
            .filter_map(|(span, _)| styles[*span].fonts.missing.as_ref());
        for family in used.collect::<indexmap::IndexSet<_>>() {
            let hint = match nearest(family, fonts.family_names()) {
                Some(close) => format!("did you mean `{close}`?"),
                None => "put its TTF or OTF file in fonts/, or pass --system-fonts".to_owned(),
            };
            let warning =
                Diagnostic::new(Code::MissingFont, format!("there is no font `{family}`")).note(
                    format!(
                        "a built-in face stands in, {DEFAULT_FAMILY} unless the list names another"
                    ),
                );
            self.fault(warning.hint(hint), element.offset_of("font-family"), family);
        }
        let is_right_to_left = content.spans[0].state.is_right_to_left;
        let shaped: Vec<ShapedText> = content
            .chunks
            .iter()
            .map(|chunk| ShapedText::new(&chunk.inlines, styles.clone(), is_right_to_left, fonts))
            .collect();
        let missing: indexmap::IndexSet<char> =
            shaped.iter().flat_map(|shaped| &shaped.missing).copied().collect();
        if let Some(first) = missing.first() {
            self.fault(missing_glyphs(&missing), element.offset(), &first.to_string());
        }
        shaped
    }

    /// Text on a path, turned letters and the like are left for usvg to lay out.
    fn verbatim(&mut self, node: Node<'a, 'a>, id: Option<&str>) {
        let element = Element::new(node, &self.sheet);
        self.nested(element.offset(), |composer| {
            composer.start(element.name, element.properties.iter().copied(), id);
            composer.body.svg.push('>');
            for child in node.children() {
                match child.text() {
                    Some(text) if child.is_text() => composer.body.svg += &xml_escaped(&text.replace(LINE_BREAK, " ")),
                    _ if child.has_attribute("data-icon") => {
                        let warning = Diagnostic::new(Code::IgnoredSvg, "icons are not drawn in text on a path, or with letters placed one by one");
                        composer.fault(warning.hint("show the icon with <image>"), child.range().start, "");
                    }
                    _ if is_svg(&child) => composer.verbatim(child, None),
                    _ => {}
                }
            }
            composer.body.svg += &format!("</{}>", element.name);
        });
    }

    /// usvg tells only the bounds of such text, and only if it is a layer of its own.
    fn text_for_usvg(
        &mut self,
        element: &Element<'a>,
        content: &Content,
        shaped: &[ShapedText],
        id: Option<&str>,
    ) {
        self.end_layer();
        let below = self.out.layers.len();
        // The markup only names its fonts, and the layer's digest must change when their files do.
        let fonts = shaped.iter().flat_map(|own| &own.styles).map(|style| style.font().digest);
        self.body.svg += &format!("<!--{}-->", Digest::of(&fonts.collect::<Vec<_>>()));
        self.verbatim(element.node, id);
        self.has_paint = true;
        self.end_layer();
        if let Some((bounds, (size, _))) =
            self.out.layers.get(below).and_then(|layer| layer.bounds).zip(self.request.piece)
        {
            self.check_depths(
                element,
                content,
                bounds.corners().into_iter().map(|corner| Shape::Square.depth(size, corner)),
            );
        }
    }

    fn check_cut(
        &mut self,
        element: &Element,
        content: &Content,
        transform: Transform,
        block: &TextBlock,
    ) {
        let Some((size, shape)) = self.request.piece else { return };
        let corners = |ink: Rect| {
            let mut corners = [
                (ink.left(), ink.top()),
                (ink.right(), ink.top()),
                (ink.left(), ink.bottom()),
                (ink.right(), ink.bottom()),
            ]
            .map(|(x, y)| Point::from_xy(x, y));
            transform.map_points(&mut corners);
            corners.map(|point| units::Point::new(Mm(point.x.into()), Mm(point.y.into())))
        };
        let inks = block
            .runs
            .iter()
            .flat_map(|run| run.inks())
            .chain(block.icons.iter().map(|icon| icon.bounds));
        self.check_depths(
            element,
            content,
            inks.flat_map(corners).map(|corner| shape.depth(size, corner)),
        );
    }

    /// Warns of ink near the cut. Ink beyond it is an error. `depths` are how far inside it lies.
    fn check_depths(
        &mut self,
        element: &Element,
        content: &Content,
        depths: impl Iterator<Item = Mm>,
    ) {
        let state = &content.spans[0].state;
        if !state.is_placed
            || state.may_bleed
            || !content.spans.iter().any(|span| span.state.is_visible)
        {
            return;
        }
        let (least, most) = depths
            .fold((Mm(f64::INFINITY), Mm(f64::NEG_INFINITY)), |(least, most), depth| {
                (least.min(depth), most.max(depth))
            });
        let (safe, rounding) = (self.renderer.destination.safe_distance(), Mm(0.02));
        let quoted = excerpt(&content.words, QUOTED_CHARS);
        let diagnostic = if least >= safe - rounding {
            return;
        } else if most < Mm::ZERO {
            Diagnostic::new(
                Code::IgnoredSvg,
                format!("\"{quoted}\" lies outside the piece, and does not print"),
            )
            .hint("move it onto the piece, or delete it")
        } else if least < -rounding {
            Diagnostic::new(Code::TextOverflow, format!("\"{quoted}\" runs off the piece"))
                .note(format!("it reaches {} past the cut", -least))
                .hint("shorten it, or give it a `data-box` so that it wraps and shrinks; if it is meant to, add data-bleed=\"true\"")
        } else {
            Diagnostic::new(Code::NearCut, format!("text lies within {safe} of the cut"))
                .note(format!("\"{quoted}\" is {} from it", least.max(Mm::ZERO)))
                .hint("move it inward, since cuts stray; if it is meant to be there, add data-bleed=\"true\"")
        };
        self.fault(diagnostic, element.offset(), &content.words);
    }
}

pub fn missing_glyphs(missing: &indexmap::IndexSet<char>) -> Diagnostic {
    let named = listed(missing.iter().map(|c| format!("`{c}` (U+{:04X})", u32::from(*c))), 5);
    Diagnostic::new(Code::MissingGlyph, format!("no font has {named}")).hint("put a TTF or OTF font that has it in fonts/ (Noto covers most scripts), or pass --system-fonts")
}
