//! Shows one element of an SVG file, as `href="sheet.svg#wolf"` asks for.

use resvg::tiny_skia::{Rect, Transform};
use roxmltree::Node;

use super::composer::{Composer, RootTags};
use super::position::Located;
use super::reuse::inside_viewport;
use crate::diag::{Code, Diagnostic, Fallible, excerpt};
use crate::face::css::Element;
use crate::face::fault::QUOTED_CHARS;
use crate::face::geometry::Extent;
use crate::face::state::DrawState;
use crate::face::{outline, viewport};

/// What of a file is drawn for a sprite.
pub enum Sprite<'a> {
    /// The whole file, of which a `<view>` shows a part.
    Everything,
    /// The children of a `<symbol>` or an inner `<svg>`, in its own coordinates.
    Viewport(Node<'a, 'a>),
    /// One element, where it lies.
    Element(Node<'a, 'a>),
}

impl<'a> Composer<'a> {
    /// Finds the element with this id, and narrows the document's view to it.
    pub(super) fn frame_sprite(&mut self, id: &str, root: &Element<'a>) -> Fallible<Sprite<'a>> {
        let quoted = excerpt(id, QUOTED_CHARS);
        let Some(&node) = self.nodes_by_id.get(id) else {
            let message = format!("nothing in this picture has the id `{quoted}`");
            return Err(Diagnostic::new(Code::BadImage, message).hint(self.suggest_id(id)));
        };
        if node == root.node {
            return Ok(Sprite::Everything);
        }
        let (sprite, view) = self.sprite_and_view(node)?;
        let has_area = |view: &Rect| view.width() > 0.0 && view.height() > 0.0;
        let Some(view) = view.filter(has_area) else {
            let error = Diagnostic::new(Code::BadImage, format!("`#{quoted}` draws nothing"));
            return Err(error.hint("name a <symbol>, a group or a shape"));
        };
        self.view = view;
        self.output.natural_size = Extent::of(view);
        self.root_tags =
            RootTags::of_art(root, view, Extent::of(view), self.root_state.paint.current_colour);
        Ok(sprite)
    }

    /// What is drawn to show an element as a sprite, and the area that it takes.
    fn sprite_and_view(&mut self, node: Node<'a, 'a>) -> Fallible<(Sprite<'a>, Option<Rect>)> {
        let Located { element, state, outer, .. } = self.locate(node);
        match element.name {
            "view" => Ok((Sprite::Everything, viewport::view_box(&element)?)),
            "symbol" | "svg" => {
                let stated = viewport::stated_view(&element)?;
                let mut as_group = element;
                as_group.name = "g";
                as_group.remove("transform");
                let view = stated.or_else(|| self.bounds_of(&as_group, &state));
                Ok((Sprite::Viewport(node), view))
            }
            _ => {
                let mut areas = self.areas_of(&element, &state);
                outline::transform_all(&mut areas, outline::affine(outer));
                Ok((Sprite::Element(node), outline::bounds(&areas)))
            }
        }
    }

    /// Draws a sprite inside the root element, whose state is `state`.
    pub(super) fn draw_sprite(
        &mut self,
        sprite: &Sprite<'a>,
        root: Node<'a, 'a>,
        state: &DrawState<'a>,
    ) {
        let (Sprite::Viewport(node) | Sprite::Element(node)) = sprite else {
            return self.draw_children(root, state);
        };
        let mut path: Vec<Node> =
            node.ancestors().take_while(|ancestor| *ancestor != root).collect();
        path.reverse();
        self.draw_along(&path, matches!(sprite, Sprite::Viewport(_)), state);
    }

    /// Draws the last of these elements, each of which holds the next, with all that it inherits.
    /// A sheet often hides its sprites, so `display` does not count.
    fn draw_along(&mut self, path: &[Node<'a, 'a>], is_viewport: bool, outer: &DrawState<'a>) {
        let Some((node, inner_path)) = path.split_first() else { return };
        let mut element = self.resolve(*node, outer);
        element.remove("display");
        if is_viewport {
            for name in ["transform", "clip-path", "mask", "viewBox", "width", "height"] {
                element.remove(name);
            }
        }
        let mut state = outer.inside(&element);
        let opens_viewport = element.name == "svg" && !is_viewport && !inner_path.is_empty();
        if opens_viewport && let Ok(inner) = inside_viewport(&element, &state, None, None) {
            let Transform { sx, ky, kx, sy, tx, ty } =
                outer.transform.invert().unwrap_or_default().pre_concat(inner.transform);
            let matrix = format!("matrix({sx} {ky} {kx} {sy} {tx} {ty})");
            element.set("transform", self.cascade.keep(&matrix));
            state = inner;
        }
        self.nested(element.offset(), |composer| {
            composer.check_element(&mut element, &state);
            if !inner_path.is_empty() {
                composer.in_group(&element, None, |composer| {
                    composer.draw_along(inner_path, is_viewport, &state);
                });
            } else if is_viewport {
                state.viewport = Extent::of(composer.view);
                composer.in_group(&element, None, |composer| composer.draw_children(*node, &state));
            } else {
                composer.draw_element(&element, &state, None);
            }
        });
    }
}
