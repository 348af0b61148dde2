//! One piece as a machine takes it: its pictures with their bleed, and apart from those its lines.

use std::sync::Arc;

use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::clip::FloatClip;
use i_overlay::string::clip::ClipRule;

use super::batch::{Batch, Construction, PieceCopy};
use super::label::LabelSetter;
use super::page::{PageItem, Stroke};
use super::placement::Placement;
use super::rotation::Rotation;
use super::tool_path::{Course, ToolPath};
use crate::face::{Face, LineStyle};
use crate::units::{Mm, Point, Shape, Size, as_pairs, from_pairs};

/// The corners that a machine gives a card whose deck states none.
const USUAL_CORNER_RADIUS: Mm = Mm(3.0);

/// A flat piece or a net, with its top left at the origin.
pub struct CutOut {
    pub size: Size,
    /// What is printed on the piece's front.
    pub items: Vec<PageItem>,
    pub back: Option<Arc<Face>>,
    /// Folds and holes come before the outline, which frees the piece.
    pub paths: Vec<ToolPath>,
}

/// The parts of a line that lie on a face. A blade that ran on would cut into the next piece.
fn within_face(line: &[Point], face: &Face) -> Vec<Vec<Point>> {
    const OVERSHOOT: Mm = Mm(0.02);
    let between = line.windows(2).flat_map(|ends| face.shape.probes(ends[0], ends[1]));
    let mut probes = between.chain(line.iter().copied());
    if probes.all(|point| face.shape.depth(face.size, point) > -OVERSHOOT) {
        return vec![line.to_vec()];
    }
    let cuts = face.shape.cuts(face.size);
    let contours: Vec<_> = cuts.iter().map(|cut| as_pairs(cut)).collect();
    let rule = ClipRule { invert: false, boundary_included: false };
    let parts = as_pairs(line).clip_by(&contours, FillRule::EvenOdd, rule);
    parts.iter().map(|part| from_pairs(part)).collect()
}

/// The lines that a face's own template draws.
fn guide_paths(placement: &Placement) -> Vec<ToolPath> {
    let mut paths = Vec::new();
    for line in placement.face.guide_lines.iter().filter(|line| line.points.len() > 1) {
        for part in within_face(&line.points, &placement.face) {
            let points = part.into_iter().map(|point| placement.on_page(point));
            paths.push(ToolPath {
                operation: line.style,
                course: Course::Through(points.collect()),
            });
        }
    }
    paths
}

/// The lines round a flat piece, with its holes first.
fn outline(face: &Face, is_card: bool) -> Vec<Course> {
    let bounds = face.size.at_origin();
    let radius = match face.shape {
        Shape::Circle if face.size.width == face.size.height => {
            return vec![Course::Circle(bounds.centre(), face.size.width / 2.0)];
        }
        // A card that folds needs its corners.
        Shape::Square if is_card && face.guide_lines.is_empty() => {
            USUAL_CORNER_RADIUS.min(face.size.portrait().width / 4.0)
        }
        ref shape => shape.corner_radius(),
    };
    if radius > Mm::ZERO {
        return vec![Course::Rounded(bounds, radius)];
    }
    face.shape.cuts(face.size).into_iter().rev().map(Course::closed).collect()
}

impl CutOut {
    /// One copy of a batch's pieces, with the bleed that the batch has.
    pub fn of(batch: &Batch, copy: &PieceCopy, labels: &LabelSetter) -> CutOut {
        let bleed = batch.print.bleed;
        let front = &copy.front;
        let mut cut_out = if let Construction::Net(net) = &batch.construction {
            let items = net.items(front, copy.back.as_ref().unwrap_or(front), labels);
            CutOut::of_net(net.size(front.size), items, bleed)
        } else {
            let is_card = matches!(batch.construction, Construction::Cards);
            CutOut::of_flat(copy, is_card, bleed)
        };
        cut_out.paths.sort_by_key(|path| path.operation == LineStyle::Cut);
        if copy.is_faulty {
            cut_out.items.extend(PageItem::fault_cross(cut_out.size.at_origin()));
        }
        cut_out
    }

    fn of_flat(copy: &PieceCopy, is_card: bool, bleed: Mm) -> CutOut {
        let placement = Placement::alone(&copy.front, bleed);
        let mut paths = guide_paths(&placement);
        for course in outline(&copy.front, is_card) {
            paths.push(ToolPath { operation: LineStyle::Cut, course });
        }
        let items = vec![PageItem::Picture(placement)];
        CutOut { size: copy.front.size, items, back: copy.back.clone(), paths }
    }

    /// Takes the lines out of a net as it is drawn for scissors. Every panel is drawn with bleed,
    /// and then again without, so that only the bleed beyond the net's own edge shows.
    fn of_net(size: Size, drawn: Vec<PageItem>, bleed: Mm) -> CutOut {
        let mut items = Vec::new();
        let mut on_top = Vec::new();
        let mut paths = Vec::new();
        for item in drawn {
            match item {
                PageItem::Picture(panel) => {
                    paths.extend(guide_paths(&panel));
                    let bled = Placement::whole(&panel.face, panel.bounds, panel.turn, bleed);
                    let trimmed = Placement { clip: Some(panel.window), ..bled.clone() };
                    on_top.push(PageItem::Picture(trimmed));
                    items.push(PageItem::Picture(bled));
                }
                PageItem::Line(points, stroke) => {
                    let mut operations = [LineStyle::Cut, LineStyle::Fold].into_iter();
                    if let Some(operation) = operations.find(|style| Stroke::from(*style) == stroke)
                    {
                        paths.push(ToolPath { operation, course: Course::Through(points) });
                    }
                }
                label => on_top.push(label),
            }
        }
        items.extend(on_top);
        CutOut { size, items, back: None, paths }
    }

    /// The piece's back with this much bleed, to lie at the origin like its front.
    pub fn back_item(&self, bleed: Mm) -> Option<PageItem> {
        let back = self.back.as_ref()?;
        let placement = Placement::whole(back, self.size.at_origin(), Rotation::None, bleed);
        Some(PageItem::Picture(placement))
    }
}
