//! `<use>`, and the viewports that `<symbol>` and an inner `<svg>` open.

use roxmltree::Node;

use super::composer::Composer;
use crate::diag::{Code, Diagnostic, excerpt};
use crate::face::css::{Element, is_svg};
use crate::face::geometry::Extent;
use crate::face::markup::Markup;
use crate::face::state::DrawState;
use crate::face::viewport;
use crate::limits;

/// The most characters of an id that a message quotes.
const QUOTED_ID_CHARS: usize = 60;

impl<'a> Composer<'a> {
    pub(super) fn draw_use(
        &mut self,
        element: &Element<'a>,
        state: &DrawState<'a>,
        id: Option<&str>,
    ) {
        // A bare "#" is what a left-out field makes of `href="#{{ art }}"`.
        let Some(href) = element.get("href").filter(|href| *href != "#") else { return };
        let Some(target) = self.target_of(element.node) else {
            return self.report_about(href, self.broken_link(href), element.offset_of("href"));
        };
        if self.must_be_copied(target, 0) {
            self.in_group(element, id, |composer| composer.draw_target(target, element, state));
        } else {
            self.copy_element(element, state, id);
        }
    }

    /// Draws a copy of `target` at the position that the `<use>` element `link` gives.
    fn draw_target(&mut self, target: Node<'a, 'a>, link: &Element<'a>, state: &DrawState<'a>) {
        let x = state.coordinate_or_zero(link, "x");
        let y = state.coordinate_or_zero(link, "y");
        let mut moved = *state;
        moved.transform = state.transform.pre_translate(x, y);
        self.open_group(Markup::plain(format!("<g transform=\"translate({x} {y})\">")));
        if matches!(target.tag_name().name(), "symbol" | "svg") {
            let symbol = self.resolve(target);
            let width = state.coordinate(link, "width");
            let height = state.coordinate(link, "height");
            self.draw_viewport(&symbol, &moved.inside(&symbol), width, height, None);
        } else {
            self.draw_node(target, &moved, None);
        }
        self.close_group();
    }

    /// Draws a `<symbol>` or an inner `<svg>`. The width and height of the `<use>` that shows it,
    /// if there are any, win over its own.
    pub(super) fn draw_viewport(
        &mut self,
        element: &Element<'a>,
        state: &DrawState<'a>,
        use_width: Option<f32>,
        use_height: Option<f32>,
        id: Option<&str>,
    ) {
        let view = match viewport::view_box(element) {
            Ok(view) => view,
            Err(error) => return self.report(error, element.offset_of("viewBox")),
        };
        let x = state.coordinate_or_zero(element, "x");
        let y = state.coordinate_or_zero(element, "y");
        let width = use_width.or(state.coordinate(element, "width"));
        let height = use_height.or(state.coordinate(element, "height"));
        let size = Extent {
            width: width.unwrap_or(state.viewport.width),
            height: height.unwrap_or(state.viewport.height),
        };

        let mut inner = *state;
        inner.transform = state.transform.pre_translate(x, y);
        inner.viewport = size;
        if let Some(view) = view {
            let aspect = element.get("preserveAspectRatio").and_then(|aspect| aspect.parse().ok());
            let into_viewport = viewport::fit_view(view, aspect.unwrap_or_default(), size);
            inner.transform = inner.transform.pre_concat(into_viewport);
            inner.viewport = Extent::of(view);
        }

        let properties = element.properties_except(|name| matches!(name, "width" | "height"));
        self.body.start_tag("svg", properties, id);
        self.body.attribute("width", size.width);
        self.body.attribute("height", size.height);
        self.body.svg.push('>');
        self.in_one_layer(|composer| composer.draw_children(element.node, &inner));
        self.body.end_tag("svg");
    }

    /// The element that a `<use>` links to. A plain `href` wins over `xlink:href`.
    fn target_of(&self, link: Node) -> Option<Node<'a, 'a>> {
        let href = link
            .attributes()
            .filter(|attribute| attribute.name() == "href")
            .min_by_key(|attribute| attribute.namespace().is_some())?;
        let id = href.value().trim().strip_prefix('#')?;
        self.nodes_by_id.get(id).copied()
    }

    /// Whether a link to `target` must be replaced by a copy of it. Text, art and guide lines must,
    /// since they depend on where they are used. Other links are left to usvg.
    fn must_be_copied(&mut self, target: Node<'a, 'a>, depth: usize) -> bool {
        if let Some(&answer) = self.must_copy.get(&target.id()) {
            return answer;
        }
        // A circle of links finds this answer, so it is copied and meets the limit on nesting.
        self.must_copy.insert(target.id(), true);
        let answer = depth > limits::NESTING
            || target.descendants().filter(is_svg).any(|node| self.depends_on_use(node, depth));
        self.must_copy.insert(target.id(), answer);
        answer
    }

    fn depends_on_use(&mut self, node: Node<'a, 'a>, depth: usize) -> bool {
        match node.tag_name().name() {
            "text" | "flowRoot" | "image" => true,
            "use" => self.target_of(node).is_some_and(|next| self.must_be_copied(next, depth + 1)),
            _ => node.has_attribute("data-line"),
        }
    }

    fn broken_link(&self, href: &str) -> Diagnostic {
        match href.strip_prefix('#') {
            Some(id) => {
                let message = format!("nothing has the id `{}`", excerpt(id, QUOTED_ID_CHARS));
                Diagnostic::new(Code::BadSvg, message).hint(self.suggest_id(id))
            }
            None => Diagnostic::new(Code::BadSvg, "<use> cannot reach into another file")
                .hint("bring the file in with {% include %}, or show it with <image>"),
        }
    }
}
