//! Estimates what it will cost resvg to draw a layer, so that a runaway is refused by `check`
//! and does not hang or abort a build.
//!
//! A step is about a nanosecond. Only what can cost far more than its size in the SVG suggests is
//! counted: see-through groups, clips, masks, patterns and filters.

use resvg::tiny_skia::{Rect, Transform};
use resvg::usvg::filter::{Filter, Kind};
use resvg::usvg::{self, Group, ImageKind, Node, Paint, Pattern, Tree};

/// Effort is estimated for this resolution, whatever the game prints at.
pub const PIXELS_PER_MM: f32 = 300.0 / 25.4;

/// Steps for each pixel of a group that is drawn apart, and then laid over the rest.
const GROUP_STEPS: f32 = 10.0;
const PATTERN_STEPS: f32 = 2.0;
const FILTER_STEPS: f32 = 40.0;
const OCTAVE_STEPS: f32 = 25.0;
const KERNEL_CELL_STEPS: f32 = 3.0;
/// A blur is too faint to see beyond this many standard deviations.
const BLUR_REACH: f32 = 3.5;
/// Pixels beyond any filter's reach that may still matter, for rounding and for lighting's slopes.
const SPARE_PIXELS: f32 = 4.0;
/// A filter on a board is computed for one tile at a time, which is about this long at most.
const TILE_PIXELS: f32 = 420.0 * PIXELS_PER_MM;

/// The kinds of thing whose cost is counted.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum CostKind {
    /// A see-through, clipped or masked group.
    #[default]
    Group,
    Pattern,
    Filter,
}

/// The costliest thing in a layer, by its steps or by its pixels.
#[derive(Clone, Default)]
pub struct Culprit {
    /// The id of its definition. It is empty if the cost is not that of a definition.
    pub id: String,
    pub kind: CostKind,
    /// How many steps or pixels it takes.
    pub amount: f32,
}

/// What drawing one layer takes.
#[derive(Clone, Default)]
pub struct Effort {
    pub steps: f32,
    /// Whatever takes the most steps at once.
    pub slowest: Culprit,
    /// The pattern's tile or the filter's region that has the most pixels.
    pub largest: Culprit,
}

/// How far from a pixel a filter looks to compute it, in its own units. `None` if what it draws
/// depends on its whole region.
pub fn filter_reach(filter: &Filter, units_per_pixel: f32) -> Option<f32> {
    let mut reach = SPARE_PIXELS * units_per_pixel;
    for primitive in filter.primitives() {
        reach += match primitive.kind() {
            Kind::GaussianBlur(blur) => {
                BLUR_REACH * blur.std_dev_x().get().max(blur.std_dev_y().get())
            }
            Kind::DropShadow(shadow) => {
                let deviation = shadow.std_dev_x().get().max(shadow.std_dev_y().get());
                BLUR_REACH * deviation + shadow.dx().abs().max(shadow.dy().abs())
            }
            Kind::Offset(offset) => offset.dx().abs().max(offset.dy().abs()),
            Kind::Morphology(morphology) => {
                morphology.radius_x().get().max(morphology.radius_y().get())
            }
            // resvg multiplies the displacement by its scale twice.
            Kind::DisplacementMap(map) => map.scale().abs().max(map.scale() * map.scale()),
            Kind::ConvolveMatrix(convolve) => {
                convolve.matrix().columns().max(convolve.matrix().rows()) as f32 * units_per_pixel
            }
            Kind::Turbulence(noise) if noise.stitch_tiles() => return None,
            Kind::Image(_) | Kind::Tile(_) => return None,
            Kind::Blend(_)
            | Kind::ColorMatrix(_)
            | Kind::ComponentTransfer(_)
            | Kind::Composite(_)
            | Kind::DiffuseLighting(_)
            | Kind::Flood(_)
            | Kind::Merge(_)
            | Kind::SpecularLighting(_)
            | Kind::Turbulence(_) => 0.0,
        };
    }
    Some(reach)
}

/// The steps that one primitive takes for each pixel. `scale` is in pixels to the filter's unit.
fn steps_per_pixel(primitive: &Kind, scale: f32) -> f32 {
    let extra_steps = match primitive {
        Kind::Turbulence(noise) => OCTAVE_STEPS * noise.num_octaves() as f32,
        Kind::Morphology(morphology) => {
            let across = 2.0 * morphology.radius_x().get() * scale;
            across * 2.0 * morphology.radius_y().get() * scale
        }
        Kind::ConvolveMatrix(convolve) => {
            let matrix = convolve.matrix();
            KERNEL_CELL_STEPS * matrix.columns() as f32 * matrix.rows() as f32
        }
        _ => 0.0,
    };
    FILTER_STEPS + extra_steps
}

fn area(rect: Rect) -> f32 {
    rect.width() * rect.height()
}

/// How many pixels of `rect` lie on the canvas or within `margin` of it.
fn pixels_near(rect: Rect, canvas: Rect, margin: f32) -> f32 {
    canvas.outset(margin, margin).and_then(|near| near.intersect(&rect)).map_or(0.0, area)
}

impl Culprit {
    fn keep_if_greater(&mut self, id: &str, kind: CostKind, amount: f32) {
        if amount > self.amount {
            *self = Culprit { id: id.to_owned(), kind, amount };
        }
    }
}

impl Effort {
    /// Estimates the effort of drawing a tree. `onto_piece` maps its units to millimetres.
    pub fn of(tree: &Tree, onto_piece: Transform) -> Effort {
        let mut effort = Effort::default();
        let transform = onto_piece.post_scale(PIXELS_PER_MM, PIXELS_PER_MM);
        let view = tree.size().to_rect(0.0, 0.0);
        if let Some(canvas) = view.and_then(|view| view.transform(transform)) {
            effort.add_group(tree.root(), transform, canvas);
        }
        effort
    }

    fn add_steps(&mut self, id: &str, kind: CostKind, steps: f32) {
        self.steps += steps;
        self.slowest.keep_if_greater(id, kind, steps);
    }

    fn add_group(&mut self, group: &Group, transform: Transform, canvas: Rect) {
        let transform = transform.pre_concat(group.transform());
        if group.should_isolate()
            && let Some(bounds) = group.layer_bounding_box().transform(transform)
        {
            let pixels = pixels_near(bounds.to_rect(), canvas, 0.0);
            self.add_steps("", CostKind::Group, GROUP_STEPS * pixels);
        }
        for filter in group.filters() {
            self.add_filter(filter, transform, canvas);
        }
        let mut mask = group.mask();
        while let Some(current) = mask {
            self.add_group(current.root(), transform, canvas);
            mask = current.mask();
        }
        for node in group.children() {
            self.add_node(node, transform, canvas);
        }
    }

    fn add_node(&mut self, node: &Node, transform: Transform, canvas: Rect) {
        match node {
            Node::Group(group) => self.add_group(group, transform, canvas),
            Node::Text(text) => self.add_group(text.flattened(), transform, canvas),
            Node::Image(image) => {
                if let ImageKind::SVG(tree) = image.kind() {
                    self.add_group(tree.root(), transform, canvas);
                }
            }
            Node::Path(path) => {
                let fill = path.fill().map(usvg::Fill::paint);
                let stroke = path.stroke().map(usvg::Stroke::paint);
                for paint in [fill, stroke] {
                    if let Some(Paint::Pattern(pattern)) = paint {
                        self.add_pattern(pattern, transform);
                    }
                }
            }
        }
    }

    /// resvg draws one whole tile for each shape that the pattern paints.
    fn add_pattern(&mut self, pattern: &Pattern, transform: Transform) {
        let (across, down) = transform.pre_concat(pattern.transform()).get_scale();
        let width = pattern.rect().width() * across;
        let height = pattern.rect().height() * down;
        self.largest.keep_if_greater(pattern.id(), CostKind::Pattern, width * height);
        self.add_steps(pattern.id(), CostKind::Pattern, PATTERN_STEPS * width * height);
        if let Some(tile) = Rect::from_xywh(0.0, 0.0, width, height) {
            self.add_group(pattern.root(), Transform::from_scale(across, down), tile);
        }
    }

    fn add_filter(&mut self, filter: &Filter, transform: Transform, canvas: Rect) {
        let Some(region) = filter.rect().to_rect().transform(transform) else { return };
        let (across, down) = transform.get_scale();
        let scale = across.max(down);
        let (pixels, pixels_at_once) = match filter_reach(filter, 1.0 / scale) {
            Some(reach) => {
                let pixels = pixels_near(region, canvas, reach * scale);
                (pixels, pixels.min((TILE_PIXELS + 2.0 * reach * scale).powi(2)))
            }
            None => (area(region), area(region)),
        };
        self.largest.keep_if_greater(filter.id(), CostKind::Filter, pixels_at_once);
        for primitive in filter.primitives() {
            let steps = pixels * steps_per_pixel(primitive.kind(), scale);
            self.add_steps(filter.id(), CostKind::Filter, steps);
            if let Kind::Image(image) = primitive.kind() {
                self.add_group(image.root(), transform, region);
            }
        }
    }
}
