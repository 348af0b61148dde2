//! A template's output into layers. Each run of shapes, each picture and each text is a layer,
//! except inside a group that must be composited as one.

mod check;
mod guide;
mod layers;
mod reuse;

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexSet;
use resvg::tiny_skia::{Rect, Transform};
use roxmltree::{Document, Node, NodeId, ParsingOptions};
use simplecss::StyleSheet;
use svgtypes::Color;

use super::cache::Need;
use super::css::{self, Element, is_svg};
use super::markup::{self, Markup};
use super::state::State;
use super::{FaceRenderer, Fault, Layer, Lettering, LineStyle, viewport};
use crate::diag::{Code, Diagnostic, Fallible, suggest, xml_escaped};
use crate::limits;
use crate::units::{Shape, Size};

/// These draw nothing where they stand, and are copied into the layers that link to them.
const DEFINITIONS: [&str; 8] = [
    "linearGradient",
    "radialGradient",
    "pattern",
    "clipPath",
    "mask",
    "marker",
    "filter",
    "symbol",
];
const SHAPES: [&str; 7] = ["rect", "circle", "ellipse", "line", "polyline", "polygon", "path"];
const SILENT: [&str; 12] = [
    "defs",
    "style",
    "title",
    "desc",
    "metadata",
    "script",
    "view",
    "font",
    "animate",
    "animateTransform",
    "set",
    "meshgradient",
];

pub struct SvgRequest<'a> {
    /// `None` for art, which keeps its own size and is one layer.
    pub piece: Option<(Size, Shape)>,
    /// The files that a name is looked for beside.
    pub beside: &'a dyn Fn(&str) -> Vec<String>,
    /// The largest font size for each group of `data-same-size` boxes.
    pub size_caps: &'a [(String, f32)],
    pub colour: Option<Color>,
    /// How deep in art this SVG is.
    pub depth: usize,
}

#[derive(Default)]
pub struct Composition {
    pub layers: Vec<Layer>,
    pub words: Vec<Arc<Lettering>>,
    pub faults: Vec<Fault>,
    /// The font size that each `data-same-size` box came to.
    pub fitted_sizes: Vec<(String, f32)>,
    pub own_size: (f32, f32),
    pub weight: usize,
    pub needs: IndexSet<Need>,
}

pub struct Composer<'a> {
    pub(super) renderer: &'a FaceRenderer,
    pub(super) request: &'a SvgRequest<'a>,
    pub(super) sheet: StyleSheet<'a>,
    pub(super) ids: HashMap<&'a str, Node<'a, 'a>>,
    pub(super) out: Composition,
    /// The layer that is being written.
    pub(super) body: Markup<'a>,
    pub(super) has_paint: bool,
    /// The layer shows one photograph and nothing else.
    pub(super) is_photo: bool,
    /// While this is above zero, the layer cannot end.
    pub(super) isolation: usize,
    /// What every layer starts and ends with.
    frame: (String, &'static str),
    view_corner: (f32, f32),
    root_state: State<'a>,
    root_tag: Markup<'a>,
    /// The start tags of the groups that are open.
    groups: Vec<Markup<'a>>,
    definitions: HashMap<&'a str, Markup<'a>>,
    needs_expanding: HashMap<NodeId, bool>,
    nesting: usize,
}

pub fn compose(renderer: &FaceRenderer, svg: &str, request: &SvgRequest) -> Composition {
    // Tera tags above the `<?xml` line leave blank lines, which XML forbids there.
    let trimmed = svg.trim_start();
    let options = ParsingOptions {
        allow_dtd: true,
        nodes_limit: 4 * limits::SVG_ELEMENTS as u32,
        ..ParsingOptions::default()
    };
    let failed = |fault: Fault| Composition { faults: vec![fault], ..Composition::default() };
    let at = |offset: usize| move |diagnostic| Fault { diagnostic, offset, subject: String::new() };
    let mut composition = match Document::parse_with_options(trimmed, options) {
        Ok(document) => Composer::run(renderer, &document, request)
            .map_err(at(document.root_element().range().start))
            .unwrap_or_else(failed),
        Err(roxmltree::Error::NodesLimitReached) => failed(at(0)(too_many_elements())),
        Err(error) => failed(check::malformed(trimmed, &error)),
    };
    composition.faults.iter_mut().for_each(|fault| fault.offset += svg.len() - trimmed.len());
    composition
}

fn too_many_elements() -> Diagnostic {
    Diagnostic::limit(format!(
        "this SVG has more than {} elements, or nests them more than {} deep",
        limits::SVG_ELEMENTS,
        limits::NESTING
    ))
}

impl<'a> Composer<'a> {
    fn run(
        renderer: &'a FaceRenderer,
        document: &'a Document<'a>,
        request: &'a SvgRequest<'a>,
    ) -> Fallible<Composition> {
        let sheet = css::style_sheet(document);
        let root = Element::new(document.root_element(), &sheet);
        if root.name != "svg" {
            return Err(Diagnostic::new(
                Code::BadSvg,
                format!("this starts with <{}>, not <svg>", root.name),
            )
            .hint("wrap it in <svg viewBox=\"…\">"));
        }
        let mut out = Composition::default();
        let (view, transform) = match request.piece {
            Some((size, _)) => {
                let mapping = viewport::onto_piece(&root, size)?;
                out.faults.extend(mapping.mismatch.map(|diagnostic| Fault {
                    diagnostic,
                    offset: root.offset_of("viewBox"),
                    subject: String::new(),
                }));
                (mapping.view, mapping.transform)
            }
            None => {
                let no_size = || {
                    Diagnostic::new(Code::BadImage, "this SVG has no size")
                        .hint("give its <svg> a viewBox")
                };
                (viewport::own_view(&root)?.ok_or_else(no_size)?, Transform::identity())
            }
        };
        out.own_size =
            viewport::stated_size(&root).map_or((view.width(), view.height()), |(size, _)| size);
        let root_state = State::new(
            transform,
            (view.width(), view.height()),
            request.piece.is_some(),
            request.colour.unwrap_or(Color::black()),
        );
        let elements = || document.descendants().filter(is_svg);
        let blends = |text: &str| {
            text.split("mix-blend-mode:")
                .skip(1)
                .any(|mode| !mode.trim_start().starts_with("normal"))
        };
        let mut composer = Composer {
            renderer,
            request,
            ids: elements().rev().filter_map(|node| Some((node.attribute("id")?, node))).collect(),
            sheet,
            frame: frame(&root, view, out.own_size, request),
            out,
            body: Markup::default(),
            has_paint: request.piece.is_none(),
            is_photo: false,
            // A blend mode mixes with whatever lies below it.
            isolation: usize::from(request.piece.is_none() || blends(document.input_text())),
            view_corner: (view.x(), view.y()),
            root_state,
            root_tag: Markup::default(),
            groups: Vec::new(),
            definitions: HashMap::new(),
            needs_expanding: HashMap::new(),
            nesting: 0,
        };
        composer.root(&root, view);
        Ok(composer.out)
    }

    fn root(&mut self, root: &Element<'a>, view: Rect) {
        self.check(root);
        if let Some(colour) = root
            .get("background-color")
            .or(root.get("background"))
            .and_then(|colour| colour.parse().ok())
        {
            let (x, y, width, height) = (view.x(), view.y(), view.width(), view.height());
            self.body.svg += &format!(
                "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"{}\"/>",
                markup::hex(colour)
            );
            self.has_paint = true;
        }
        let state = self.root_state.inside(root);
        let is_own =
            |name: &str| matches!(name, "x" | "y" | "width" | "height" | "viewBox" | "version");
        let properties =
            root.properties.iter().copied().filter(|(name, _)| !is_own(name)).collect();
        self.group(&Element { properties, ..*root }, None, |composer| {
            composer.root_tag = composer.groups[0].clone();
            composer.children(root.node, &state);
        });
        self.isolation = 0;
        self.end_layer();
    }

    pub(super) fn fault(&mut self, diagnostic: Diagnostic, offset: usize, subject: &str) {
        const MOST_FAULTS: usize = 200;
        let is_new = !self
            .out
            .faults
            .iter()
            .any(|fault| fault.offset == offset && fault.diagnostic == diagnostic);
        let has_room = self
            .out
            .faults
            .iter()
            .filter(|fault| fault.diagnostic.severity == diagnostic.severity)
            .count()
            < MOST_FAULTS;
        if is_new && has_room {
            self.out.faults.push(Fault { diagnostic, offset, subject: subject.to_owned() });
        }
    }

    /// Counts elements, and tells whether the face is still within its limits.
    pub(super) fn weigh(&mut self, elements: usize, offset: usize) -> bool {
        let was_within = self.out.weight <= limits::SVG_ELEMENTS;
        self.out.weight = self.out.weight.saturating_add(if self.nesting > limits::NESTING {
            usize::MAX
        } else {
            elements
        });
        let is_within = self.out.weight <= limits::SVG_ELEMENTS;
        if was_within && !is_within {
            self.fault(too_many_elements(), offset, "");
        }
        is_within
    }

    /// Runs `inner` one level deeper, unless that is past the limits.
    pub(super) fn nested(&mut self, offset: usize, inner: impl FnOnce(&mut Self)) {
        self.nesting += 1;
        if self.weigh(1, offset) {
            inner(self);
        }
        self.nesting -= 1;
    }

    /// Starts a tag. Only a definition keeps its id, so that equal shapes make equal layers.
    pub(super) fn start(
        &mut self,
        name: &str,
        properties: impl IntoIterator<Item = (&'a str, &'a str)>,
        id: Option<&str>,
    ) {
        self.body.start(name, properties);
        if let Some(id) = id {
            self.body.attribute("id", xml_escaped(id));
        }
    }

    fn children(&mut self, parent: Node<'a, 'a>, state: &State<'a>) {
        parent.children().filter(is_svg).for_each(|child| self.element(child, state, None));
    }

    /// Writes an element as it is, with all that it holds, into the current layer.
    fn whole(&mut self, element: &Element<'a>, state: &State<'a>, id: Option<&str>) {
        self.start(element.name, element.properties.iter().copied(), id);
        self.body.svg.push('>');
        self.isolation += 1;
        self.children(element.node, state);
        self.isolation -= 1;
        self.body.svg += &format!("</{}>", element.name);
        self.has_paint = true;
    }

    /// `id` is given for the root of a definition.
    fn element(&mut self, node: Node<'a, 'a>, parent: &State<'a>, id: Option<&str>) {
        let name = node.tag_name().name();
        if SILENT.contains(&name) || (DEFINITIONS.contains(&name) && id.is_none()) {
            return;
        }
        let element = Element::new(node, &self.sheet);
        if element.get("display") == Some("none") && !DEFINITIONS.contains(&name) {
            return;
        }
        self.nested(element.offset(), |composer| {
            composer.check(&element);
            composer.draw(&element, &parent.inside(&element), id);
        });
    }

    fn draw(&mut self, element: &Element<'a>, state: &State<'a>, id: Option<&str>) {
        let line =
            || element.node.ancestors().find_map(|node| node.attribute("data-line")).map(str::trim);
        match element.name {
            "g" | "a" => self.group(element, id, |composer| composer.children(element.node, state)),
            "switch" => {
                let speaks_english = |child: &Node| {
                    child
                        .attribute("systemLanguage")
                        .is_none_or(|languages| languages.contains("en"))
                };
                let chosen = element.node.children().filter(is_svg).find(|child| {
                    !child.has_attribute("requiredExtensions")
                        && child.tag_name().name() != "foreignObject"
                        && speaks_english(child)
                });
                self.group(element, id, |composer| {
                    chosen.into_iter().for_each(|child| composer.element(child, state, None))
                });
            }
            "svg" => self.inner_svg(element, state, (None, None), id),
            "use" => self.reuse(element, state, id),
            "text" | "flowRoot" => self.text(element, state, id),
            "feImage" if element.get("href").is_some_and(|href| href.starts_with('#')) => {
                self.whole(element, state, id)
            }
            "image" | "feImage" => self.image(element, state, id),
            name if SHAPES.contains(&name) => match line() {
                Some("cut") => self.guide(element, state, LineStyle::Cut, id),
                Some("fold") => self.guide(element, state, LineStyle::Fold, id),
                _ => self.whole(element, state, id),
            },
            name if DEFINITIONS.contains(&name) || name == "stop" || name.starts_with("fe") => {
                self.whole(element, state, id)
            }
            name => {
                let hint = if name == "foreignObject" {
                    "for text that wraps, use <text data-box=\"x y width height\">".to_owned()
                } else {
                    suggest(name, SHAPES.into_iter().chain(["g", "text", "image", "use"]))
                };
                self.fault(
                    Diagnostic::new(Code::IgnoredSvg, format!("<{name}> is not drawn here"))
                        .hint(hint),
                    element.offset(),
                    "",
                );
            }
        }
    }
}

/// The start and end of each layer's document.
fn frame(
    root: &Element,
    view: Rect,
    own_size: (f32, f32),
    request: &SvgRequest,
) -> (String, &'static str) {
    let (x, y, width, height) = (view.x(), view.y(), view.width(), view.height());
    let (namespace, view_box) =
        ("xmlns=\"http://www.w3.org/2000/svg\"", format!("viewBox=\"{x} {y} {width} {height}\""));
    let Some(colour) = request.colour else {
        return (
            format!("<svg {namespace} width=\"{width}\" height=\"{height}\" {view_box}>"),
            "</svg>",
        );
    };
    // The inner <svg> clips art to its own edges, as a browser does.
    let size = format!("width=\"{}\" height=\"{}\"", own_size.0, own_size.1);
    let aspect = xml_escaped(root.get("preserveAspectRatio").unwrap_or("xMidYMid"));
    (
        format!(
            "<svg {namespace} {size} color=\"{}\"><svg {size} {view_box} preserveAspectRatio=\"{aspect}\">",
            markup::hex(colour)
        ),
        "</svg></svg>",
    )
}
