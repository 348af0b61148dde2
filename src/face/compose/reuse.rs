//! `<use>`, and the viewports that `<symbol>` and an inner `<svg>` open.

use roxmltree::Node;

use super::Composer;
use crate::diag::{Code, Diagnostic, excerpt};
use crate::face::css::{Element, is_svg};
use crate::face::markup::Markup;
use crate::face::state::State;
use crate::face::viewport;
use crate::limits;

impl<'a> Composer<'a> {
    fn target(&self, link: Node) -> Option<Node<'a, 'a>> {
        let href = link
            .attributes()
            .filter(|attribute| attribute.name() == "href")
            .min_by_key(|attribute| attribute.namespace().is_some())?;
        self.ids.get(href.value().trim().strip_prefix('#')?).copied()
    }

    /// Text, pictures and guide lines depend on where they are used, so a link to them is replaced
    /// by a copy. Other links are left to usvg.
    fn needs_expanding(&mut self, node: Node<'a, 'a>, depth: usize) -> bool {
        if let Some(known) = self.needs_expanding.get(&node.id()) {
            return *known;
        }
        // A circle of links is expanded, and so meets the limit on nesting.
        self.needs_expanding.insert(node.id(), true);
        let needs = depth > limits::NESTING
            || node.descendants().filter(is_svg).any(|inner| match inner.tag_name().name() {
                "text" | "flowRoot" | "image" => true,
                "use" => {
                    self.target(inner).is_some_and(|target| self.needs_expanding(target, depth + 1))
                }
                _ => inner.has_attribute("data-line"),
            });
        self.needs_expanding.insert(node.id(), needs);
        needs
    }

    /// `size` is that of the `<use>` that shows it, which wins over its own.
    pub(super) fn inner_svg(
        &mut self,
        element: &Element<'a>,
        state: &State<'a>,
        size: (Option<f32>, Option<f32>),
        id: Option<&str>,
    ) {
        let [x, y] = ["x", "y"].map(|name| state.coordinate(element, name).unwrap_or(0.0));
        let width = size.0.or(state.coordinate(element, "width")).unwrap_or(state.viewport.0);
        let height = size.1.or(state.coordinate(element, "height")).unwrap_or(state.viewport.1);
        let mut inner = *state;
        inner.transform = state.transform.pre_translate(x, y);
        inner.viewport = (width, height);
        match viewport::view_box(element) {
            Ok(Some(view)) => {
                let aspect = element
                    .get("preserveAspectRatio")
                    .and_then(|aspect| aspect.parse().ok())
                    .unwrap_or_default();
                inner.transform =
                    inner.transform.pre_concat(viewport::fitted(view, aspect, (width, height)));
                inner.viewport = (view.width(), view.height());
            }
            Ok(None) => {}
            Err(error) => return self.fault(error, element.offset_of("viewBox"), ""),
        }
        let [width, height] = [width, height].map(|length| length.to_string());
        self.start(
            "svg",
            element
                .properties
                .iter()
                .copied()
                .filter(|(name, _)| !matches!(*name, "width" | "height")),
            id,
        );
        self.body.svg += &format!(" width=\"{width}\" height=\"{height}\">");
        self.isolation += 1;
        self.children(element.node, &inner);
        self.isolation -= 1;
        self.body.svg += "</svg>";
    }

    pub(super) fn reuse(&mut self, element: &Element<'a>, state: &State<'a>, id: Option<&str>) {
        // A bare "#" is what a left-out field makes of `href="#{{ art }}"`.
        let Some(href) = element.get("href").filter(|href| *href != "#") else { return };
        let Some(target) = self.target(element.node) else {
            let (message, hint) = match href.strip_prefix('#') {
                Some(wanted) => {
                    (format!("nothing has the id `{}`", excerpt(wanted, 60)), self.id_hint(wanted))
                }
                None => (
                    "<use> cannot reach into another file".to_owned(),
                    "bring the file in with {% include %}, or show it with <image>".to_owned(),
                ),
            };
            return self.fault(
                Diagnostic::new(Code::BadSvg, message).hint(hint),
                element.offset_of("href"),
                href,
            );
        };
        if !self.needs_expanding(target, 0) {
            return self.whole(element, state, id);
        }
        let [x, y] = ["x", "y"].map(|name| state.coordinate(element, name).unwrap_or(0.0));
        let size = (state.coordinate(element, "width"), state.coordinate(element, "height"));
        let mut moved = *state;
        moved.transform = state.transform.pre_translate(x, y);
        self.group(element, id, |composer| {
            let mut shift = Markup::default();
            shift.svg += &format!("<g transform=\"translate({x} {y})\">");
            composer.body.append(&shift);
            composer.groups.push(shift);
            if matches!(target.tag_name().name(), "symbol" | "svg") {
                let symbol = Element::new(target, &composer.sheet);
                composer.inner_svg(&symbol, &moved.inside(&symbol), size, None);
            } else {
                composer.element(target, &moved, None);
            }
            composer.groups.pop();
            composer.body.svg += "</g>";
        });
    }
}
