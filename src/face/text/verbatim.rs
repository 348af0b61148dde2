//! Text that is left for usvg to lay out: on a path, with letters turned or placed one by one,
//! stretched to a length, or vertical with no box.

use roxmltree::Node;

use super::content::TextContent;
use crate::diag::{Code, Diagnostic, xml_escaped};
use crate::expr::LINE_BREAK;
use crate::face::compose::Composer;
use crate::face::css::{Element, is_svg};
use crate::units::Shape;

impl<'a> Composer<'a> {
    /// Writes a text element as it is. usvg tells only the bounds of a whole layer, so the text is
    /// checked against the cut only if it can be a layer of its own.
    pub(super) fn leave_text_to_usvg(
        &mut self,
        element: &Element<'a>,
        content: &TextContent,
        id: Option<&str>,
    ) {
        self.end_layer();
        let layer_index = self.output.layers.len();
        self.copy_text_element(element.node, id);
        self.has_paint = true;
        self.end_layer();

        if let Some(layer) = self.output.layers.get(layer_index)
            && let Some(bounds) = layer.bounds
            && let Some(trim) = self.request.trim
        {
            let corners = bounds.corners().into_iter();
            let depths = corners.map(|corner| Shape::Square.depth(trim.size, corner));
            self.check_depths(element, content, depths);
        }
    }

    fn copy_text_element(&mut self, node: Node<'a, 'a>, id: Option<&str>) {
        let element = self.resolve(node);
        self.nested(element.offset(), |composer| {
            composer.body.start_tag(element.name, element.properties.iter().copied(), id);
            composer.body.svg.push('>');
            for child in node.children() {
                composer.copy_text_child(child);
            }
            composer.body.end_tag(element.name);
        });
    }

    fn copy_text_child(&mut self, child: Node<'a, 'a>) {
        if child.is_text() {
            let text = child.text().unwrap_or_default().replace(LINE_BREAK, " ");
            self.body.svg += &xml_escaped(&text);
        } else if child.has_attribute("data-icon") {
            let message =
                "icons are not drawn in text on a path, or with letters placed one by one";
            let warning =
                Diagnostic::new(Code::IgnoredSvg, message).hint("show the icon with <image>");
            self.report(warning, child.range().start);
        } else if is_svg(&child) {
            self.copy_text_element(child, None);
        }
    }
}
