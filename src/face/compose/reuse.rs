//! `<use>`, and the viewports that `<symbol>` and an inner `<svg>` open.

use roxmltree::Node;

use super::composer::{Composer, DEFINITIONS};
use crate::diag::{Code, Diagnostic, Fallible, excerpt};
use crate::face::css::{Element, Property, is_svg};
use crate::face::fault::QUOTED_CHARS;
use crate::face::geometry::Extent;
use crate::face::markup::SvgMarkup;
use crate::face::state::DrawState;
use crate::face::viewport;
use crate::limits;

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
        self.check_blanks(element, state);
        if state.line_style.is_none() && !self.must_be_copied(target, 0) {
            self.copy_element(element, state, id);
        } else if state.is_in_clip || self.has_context_paint(target, state) {
            // A clip path takes no group, and only a <use> gives `context-fill` its meaning.
            let link: Vec<Property> = element.properties_except(|name| name == "href").collect();
            self.through_use(&link, id, |composer, copy_id| {
                composer.draw_target(target, element, &moved_by(element, state), Some(copy_id));
            });
        } else {
            self.in_group(element, id, |composer| {
                let x = state.coordinate_or_zero(element, "x");
                let y = state.coordinate_or_zero(element, "y");
                composer.moved(x, y, state, |composer, state| {
                    composer.draw_target(target, element, state, None);
                });
            });
        }
    }

    /// Writes a `<use>` with these properties. It shows the element that `draw` writes with the id
    /// that it is given.
    pub fn through_use(
        &mut self,
        properties: &[Property<'a>],
        id: Option<&str>,
        draw: impl FnOnce(&mut Self, &str),
    ) {
        let target_id = self.new_id();
        self.body.start_tag("use", properties.iter().copied(), id);
        self.body.attribute("href", format!("#{target_id}"));
        self.body.svg += "/>";
        self.open(SvgMarkup::plain("<defs>".to_owned()), "</defs>");
        self.in_one_layer(|composer| draw(composer, &target_id));
        self.close();
        self.mark_painted();
    }

    /// Whether anything in `target` is painted with `context-fill` or `context-stroke`.
    fn has_context_paint(&mut self, target: Node<'a, 'a>, state: &DrawState<'a>) -> bool {
        if let Some(&answer) = self.uses_context.get(&target.id()) {
            return answer;
        }
        let answer = target.descendants().filter(is_svg).any(|node| {
            let element = self.resolve(node, state);
            let is_context =
                |name| matches!(element.get(name), Some("context-fill" | "context-stroke"));
            is_context("fill") || is_context("stroke")
        });
        self.uses_context.insert(target.id(), answer);
        answer
    }

    /// Draws a copy of `target` for the `<use>` element `link`.
    fn draw_target(
        &mut self,
        target: Node<'a, 'a>,
        link: &Element<'a>,
        state: &DrawState<'a>,
        id: Option<&str>,
    ) {
        let state = &DrawState { reused: Some(target.id()), ..*state };
        if !matches!(target.tag_name().name(), "symbol" | "svg") {
            let is_definition = DEFINITIONS.contains(&target.tag_name().name());
            if !is_definition {
                self.draw_node(target, state, id);
            }
            return;
        }
        let mut symbol = self.resolve(target, state);
        if symbol.name == "symbol" {
            // Inkscape and others hide their symbols, which are never displayed by themselves.
            for name in ["display", "transform"] {
                symbol.remove(name);
            }
        }
        let width = state.coordinate(link, "width");
        let height = state.coordinate(link, "height");
        self.nested(symbol.offset(), |composer| {
            composer.draw_viewport(&symbol, &state.inside(&symbol), width, height, id);
        });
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
        let inner = match inside_viewport(element, state, use_width, use_height) {
            Ok(inner) => inner,
            Err(error) => return self.report(error, element.offset_of("viewBox")),
        };
        let width = use_width.or(state.coordinate(element, "width"));
        let height = use_height.or(state.coordinate(element, "height"));
        let size = viewport_size(element, state, use_width, use_height);

        let mut tag = SvgMarkup::default();
        let properties = element.properties_except(|name| matches!(name, "width" | "height"));
        tag.start_tag("svg", properties, id);
        // usvg does not clip an <svg> that has no size of its own.
        let is_sized = element.name == "symbol" || use_width.or(use_height).is_some();
        let sides = [("width", width, size.width), ("height", height, size.height)];
        for (name, given, length) in sides {
            if is_sized || given.is_some() {
                tag.attribute(name, length);
            }
        }
        tag.svg.push('>');
        self.open(tag, "</svg>");
        self.in_one_layer(|composer| composer.draw_children(element.node, &inner));
        self.close();
    }

    /// Whether a link to `target` must be replaced by a copy of it. Text, art, guide lines and
    /// whatever reads a CSS variable must, since they depend on where they are used.
    /// Other links are left to usvg.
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
            _ => node.has_attribute("data-line") || self.cascade.reads_variables(node),
        }
    }

    fn broken_link(&self, href: &str) -> Diagnostic {
        match href.strip_prefix('#') {
            Some(id) => {
                let message = format!("nothing has the id `{}`", excerpt(id, QUOTED_CHARS));
                Diagnostic::new(Code::BadSvg, message).hint(self.suggest_id(id))
            }
            None => Diagnostic::new(Code::BadSvg, "<use> cannot reach into another file")
                .hint("bring the file in with {% include %}, or show an element of it with <image href=\"FILE#id\">"),
        }
    }
}

/// The size of a `<symbol>` or an inner `<svg>`. That of the `<use>` which shows it wins.
fn viewport_size(
    element: &Element,
    state: &DrawState,
    use_width: Option<f32>,
    use_height: Option<f32>,
) -> Extent {
    Extent {
        width: use_width.or(state.coordinate(element, "width")).unwrap_or(state.viewport.width),
        height: use_height.or(state.coordinate(element, "height")).unwrap_or(state.viewport.height),
    }
}

/// The state that the children of a `<symbol>` or an inner `<svg>` are drawn in.
pub(super) fn inside_viewport<'a>(
    element: &Element,
    state: &DrawState<'a>,
    use_width: Option<f32>,
    use_height: Option<f32>,
) -> Fallible<DrawState<'a>> {
    let mut inner = moved_by(element, state);
    inner.viewport = viewport_size(element, state, use_width, use_height);
    if let Some(view) = viewport::view_box(element)? {
        let aspect = element.get("preserveAspectRatio").and_then(|aspect| aspect.parse().ok());
        let into_viewport = viewport::fit_view(view, aspect.unwrap_or_default(), inner.viewport);
        inner.transform = inner.transform.pre_concat(into_viewport);
        inner.viewport = Extent::of(view);
    }
    Ok(inner)
}

/// The state in which a `<use>` shows its target, which its `x` and `y` have moved.
fn moved_by<'a>(link: &Element, state: &DrawState<'a>) -> DrawState<'a> {
    let x = state.coordinate_or_zero(link, "x");
    let y = state.coordinate_or_zero(link, "y");
    DrawState { transform: state.transform.pre_translate(x, y), ..*state }
}
