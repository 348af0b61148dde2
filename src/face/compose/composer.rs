//! The state of a walk through one SVG document, and the limits that the walk keeps to.

use std::collections::HashMap;

use resvg::tiny_skia::{Rect, Transform};
use roxmltree::{Node, NodeId};
use svgtypes::Color;

use super::hidden_text::Covers;
use super::request::{Composition, SvgRequest};
use crate::diag::{Code, Diagnostic, Fallible, xml_escaped};
use crate::face::css::{Cascade, Element, is_svg};
use crate::face::fault::Fault;
use crate::face::geometry::{ChildPlacement, Extent};
use crate::face::markup::{self, OpenTag, SvgMarkup};
use crate::face::renderer::FaceRenderer;
use crate::face::state::{Allowed, DrawState};
use crate::face::viewport::{self, PieceMapping};
use crate::limits;

/// The most faults of one severity that are kept for one document.
pub const MOST_FAULTS: usize = 200;
const SVG_NAMESPACE: &str = "xmlns=\"http://www.w3.org/2000/svg\"";

/// The elements that draw nothing where they stand, and are copied into the layers that link to
/// them.
pub const DEFINITIONS: [&str; 8] = [
    "linearGradient",
    "radialGradient",
    "pattern",
    "clipPath",
    "mask",
    "marker",
    "filter",
    "symbol",
];

/// Whether a document may be split into layers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layering {
    Split,
    OneLayer,
}

/// The `<svg>` tags that enclose the document of each layer.
pub struct RootTags {
    pub start: String,
    pub end: &'static str,
}

/// Walks an SVG document, and writes its elements into layers.
///
/// The methods that draw an element take an `id`. It is given only when the element is being
/// written as a definition that something links to.
pub(in crate::face) struct Composer<'a> {
    pub renderer: &'a FaceRenderer,
    pub request: &'a SvgRequest<'a>,
    pub cascade: Cascade<'a>,
    pub nodes_by_id: HashMap<&'a str, Node<'a, 'a>>,
    pub output: Composition,

    /// The markup of the layer that is being written.
    pub body: SvgMarkup<'a>,
    /// How many elements have painted so far, and how many before the current layer.
    pub(super) painted: usize,
    pub(super) painted_in_earlier_layers: usize,
    /// The warnings that are silenced at the element that is being drawn.
    pub allowed: Allowed,
    pub(super) covers: Covers<'a>,
    /// The estimated cost of drawing the layers so far.
    pub drawing_steps: f32,
    /// Where the element that was drawn last starts, in the template's output.
    pub latest_offset: usize,
    /// The layer that is being written shows one photograph and nothing else.
    pub(super) is_photo: bool,
    /// How many of the open elements must stay in one layer. The layer can end only at zero.
    pub(super) isolation_depth: usize,
    /// The open elements, with which each new layer begins.
    pub(super) open_tags: Vec<OpenTag<'a>>,

    /// The area that the document shows, in user units.
    pub(super) view: Rect,
    /// The state outside the root element.
    pub(super) root_state: DrawState<'a>,
    pub(super) root_tags: RootTags,
    /// The start tag of a `<g>` with the properties of the root element.
    pub(super) root_group: SvgMarkup<'a>,
    /// The definitions that have been written so far, by their ids.
    pub(super) definitions: HashMap<&'a str, SvgMarkup<'a>>,
    /// For the targets of `<use>` that have been looked at, whether they must be copied.
    pub(super) must_copy: HashMap<NodeId, bool>,
    /// For the targets that must be copied, whether they take a paint from the `<use>` with
    /// `context-fill`.
    pub(super) uses_context: HashMap<NodeId, bool>,
    /// Where each child of a column or a row has been put.
    pub placements: HashMap<NodeId, ChildPlacement>,
    /// Whether the shapes round a text are being measured. A text that is one of those shapes avoids
    /// none itself, or two texts that avoid each other would be measured without end.
    pub is_measuring_shapes: bool,
    /// The flows whose shapes are being looked for, outermost first.
    pub flows_in_wait: Vec<NodeId>,
    /// How many elements enclose the one that is being drawn.
    nesting: usize,
    /// How many ids have been made up.
    made_ids: usize,
}

impl<'a> Composer<'a> {
    /// Prepares to draw the document whose root element is `root`.
    pub fn new(
        renderer: &'a FaceRenderer,
        request: &'a SvgRequest<'a>,
        root: &Element<'a>,
        cascade: Cascade<'a>,
        layering: Layering,
    ) -> Fallible<Composer<'a>> {
        if root.name != "svg" {
            let message = format!("this starts with <{}>, not <svg>", root.name);
            return Err(
                Diagnostic::new(Code::BadSvg, message).hint("wrap it in <svg viewBox=\"…\">")
            );
        }
        let PieceMapping { view, transform, mismatch } = match request.trim {
            Some(trim) => viewport::onto_piece(root, trim.size)?,
            None => mapping_of_art(root, request)?,
        };
        let natural_size = viewport::stated_size(root).map_or(Extent::of(view), |size| size.pixels);
        let mut output =
            Composition { natural_size, root_transform: transform, ..Composition::default() };
        let allowed = Allowed::parse(root.get("data-allow").unwrap_or_default());
        if let Some(warning) = mismatch {
            output.faults.push(Fault::new(warning, root.offset_of("viewBox")));
        }
        output.faults.extend(cascade.faults().iter().take(MOST_FAULTS).cloned());
        output.faults.retain(|fault| !allowed.silences(&fault.diagnostic));
        let root_tags = match request.art_colour {
            Some(colour) => RootTags::of_art(root, view, natural_size, colour),
            None => RootTags::of_face(view),
        };
        let colour = request.art_colour.unwrap_or(Color::black());
        Ok(Composer {
            renderer,
            request,
            cascade,
            nodes_by_id: nodes_by_id(root.node),
            output,
            body: SvgMarkup::default(),
            // Art comes out as a layer even if it is empty.
            painted: usize::from(request.is_art()),
            painted_in_earlier_layers: 0,
            allowed,
            covers: Covers::default(),
            drawing_steps: 0.0,
            latest_offset: 0,
            is_photo: false,
            isolation_depth: usize::from(layering == Layering::OneLayer),
            open_tags: Vec::new(),
            view,
            root_state: DrawState::new(transform, Extent::of(view), !request.is_art(), colour),
            root_tags,
            root_group: SvgMarkup::default(),
            definitions: HashMap::new(),
            must_copy: HashMap::new(),
            uses_context: HashMap::new(),
            placements: HashMap::new(),
            is_measuring_shapes: false,
            flows_in_wait: Vec::new(),
            nesting: 0,
            made_ids: 0,
        })
    }

    /// A node of the document with its CSS resolved, where `outer` is the state outside it.
    pub fn resolve(&self, node: Node<'a, 'a>, outer: &DrawState<'a>) -> Element<'a> {
        self.cascade.resolve(node, outer.variables)
    }

    /// Notes that the element that was just written draws something.
    pub fn mark_painted(&mut self) {
        self.painted += 1;
    }

    /// An id for an element that the document does not have.
    pub fn new_id(&mut self) -> String {
        self.made_ids += 1;
        format!("deckpress-{}", self.made_ids)
    }

    /// Records a fault at a byte offset in the document.
    pub fn report(&mut self, diagnostic: Diagnostic, offset: usize) {
        self.report_about("", diagnostic, offset);
    }

    /// Records a fault in `subject`, which is a text or a name that may come from a card's field.
    pub fn report_about(&mut self, subject: &str, diagnostic: Diagnostic, offset: usize) {
        if self.allowed.silences(&diagnostic) {
            return;
        }
        let faults = &mut self.output.faults;
        let is_repeat =
            faults.iter().any(|fault| fault.offset == offset && fault.diagnostic == diagnostic);
        let equally_severe =
            faults.iter().filter(|fault| fault.diagnostic.severity == diagnostic.severity).count();
        if !is_repeat && equally_severe < MOST_FAULTS {
            faults.push(Fault { diagnostic, offset, subject: subject.to_owned() });
        }
    }

    /// Counts elements that are about to be drawn, and tells whether the document is still within
    /// its limits. Once it is not, it never is again.
    pub fn count_elements(&mut self, count: usize, offset: usize) -> bool {
        let was_within = self.output.element_count <= limits::SVG_ELEMENTS;
        self.output.element_count = if self.nesting > limits::NESTING {
            usize::MAX
        } else {
            self.output.element_count.saturating_add(count)
        };
        let is_within = self.output.element_count <= limits::SVG_ELEMENTS;
        if was_within && !is_within {
            self.report(too_many_elements(), offset);
        }
        is_within
    }

    /// Counts the element at `offset` and calls `draw` one level deeper, unless that is past the
    /// limits.
    pub fn nested(&mut self, offset: usize, draw: impl FnOnce(&mut Self)) {
        self.nesting += 1;
        if self.count_elements(1, offset) {
            draw(self);
        }
        self.nesting -= 1;
    }

    /// Calls `draw`, and keeps all that it draws in the current layer.
    pub fn in_one_layer(&mut self, draw: impl FnOnce(&mut Self)) {
        self.isolation_depth += 1;
        draw(self);
        self.isolation_depth -= 1;
    }

    /// Whether what is drawn next can be a layer of its own.
    pub fn can_end_layer(&self) -> bool {
        self.isolation_depth == 0
    }
}

pub fn too_many_elements() -> Diagnostic {
    Diagnostic::limit(format!(
        "this SVG has more than {} elements, or nests them more than {} deep",
        limits::SVG_ELEMENTS,
        limits::NESTING
    ))
}

/// Art is not fitted onto a piece, so it stays in its own units.
fn mapping_of_art(root: &Element, request: &SvgRequest) -> Fallible<PieceMapping> {
    // A sheet of sprites needs no size, since each of them has its own.
    let any_view = request.sprite.and(Rect::from_xywh(0.0, 0.0, 100.0, 100.0));
    match viewport::stated_view(root)?.or(any_view) {
        Some(view) => Ok(PieceMapping { view, transform: Transform::identity(), mismatch: None }),
        None => Err(Diagnostic::new(Code::BadImage, "this SVG has no size")
            .hint("give its <svg> a viewBox")),
    }
}

/// The elements that have ids. They are read backwards, so that the first with each id wins.
fn nodes_by_id<'a>(root: Node<'a, 'a>) -> HashMap<&'a str, Node<'a, 'a>> {
    let elements = root.descendants().filter(is_svg).rev();
    elements.filter_map(|node| Some((node.attribute("id")?, node))).collect()
}

impl RootTags {
    fn of_face(view: Rect) -> RootTags {
        let size = size_attributes(Extent::of(view));
        let view_box = view_box_attribute(view);
        RootTags { start: format!("<svg {SVG_NAMESPACE} {size} {view_box}>"), end: "</svg>" }
    }

    /// Art has a second `<svg>` inside the first, which clips it to its edges as a browser does.
    pub fn of_art(root: &Element, view: Rect, size: Extent, colour: Color) -> RootTags {
        let size = size_attributes(size);
        let view_box = view_box_attribute(view);
        let colour = markup::hex(colour);
        let aspect = xml_escaped(root.get("preserveAspectRatio").unwrap_or("xMidYMid"));
        let start = format!(
            "<svg {SVG_NAMESPACE} {size} color=\"{colour}\">\
             <svg {size} {view_box} preserveAspectRatio=\"{aspect}\">"
        );
        RootTags { start, end: "</svg></svg>" }
    }
}

fn size_attributes(size: Extent) -> String {
    format!("width=\"{}\" height=\"{}\"", size.width, size.height)
}

fn view_box_attribute(view: Rect) -> String {
    format!("viewBox=\"{} {} {} {}\"", view.x(), view.y(), view.width(), view.height())
}
