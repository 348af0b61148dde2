//! Draws one sheet of pieces that lie in a grid: their faces, the cut marks and any fold.

use std::sync::Arc;

use indexmap::IndexSet;

use super::batch::{Batch, Construction, PieceCopy, PrintedFaces};
use super::grid::Grid;
use super::label::LabelSetter;
use super::marks::add_marks;
use super::page::{Page, PageItem};
use super::paper_sheet::{Axis, Flip, PaperSheet};
use super::placement::Placement;
use super::rotation::Rotation;
use crate::face::{Face, LineStyle};
use crate::game::Marks;
use crate::units::{Mm, Point, Rect, Shape};

/// How far the line of a fold runs on beyond the pieces.
const FOLD_OVERRUN: Mm = Mm(3.0);

/// What one slot of a grid holds.
#[derive(Clone, Copy)]
pub struct FilledSlot<'a> {
    pub batch: &'a Batch<'a>,
    pub copy: &'a PieceCopy,
}

/// Where a slot lies on the front page.
#[derive(Clone, Copy)]
struct SlotPlace {
    bounds: Rect,
    /// What its picture covers, if edge bleed makes that more than the grid's own bleed does.
    area: Option<Rect>,
}

/// A sheet that is being filled.
struct GridSheet<'a> {
    grid: &'a Grid,
    marks: Marks,
    /// The bleed that every face is drawn with. Edge bleed is clipped off where a neighbour lies.
    drawn_bleed: Mm,
    /// The line in which the backs mirror their fronts.
    mirror: Axis,
    front: Page,
    back: Page,
    /// The bounds of the square faces on the front page, which get cut marks.
    squares: Vec<Rect>,
    /// The lines round tokens.
    outlines: Vec<PageItem>,
    /// What is drawn over the faces and the marks.
    overlays: Vec<PageItem>,
}

/// The sheet that holds `slots`, of which there is at least one. Their batches must be able to
/// share a sheet.
pub fn grid_sheet(
    grid: &Grid,
    slots: &[FilledSlot],
    flip: Flip,
    labels: &LabelSetter,
) -> PaperSheet {
    let first_batch = slots[0].batch;
    let is_turned_over = first_batch.faces == PrintedFaces::Backs;
    // Paper that is fed through again by hand is turned on its long edge.
    let flip = if is_turned_over { Flip::LongEdge } else { flip };
    let caption = caption(slots);
    let edge_bleed = grid.edge_bleed(first_batch.edge_bleed());
    let content_area = grid.content_area().grown(edge_bleed - grid.bleed);
    let mut sheet = GridSheet {
        grid,
        marks: first_batch.print.marks,
        drawn_bleed: edge_bleed,
        mirror: grid.fold.unwrap_or(flip.axis(grid.page)),
        back: Page::new(grid.page, content_area, format!("{caption} (backs)")),
        front: Page::new(grid.page, content_area, caption),
        squares: Vec::new(),
        outlines: Vec::new(),
        overlays: Vec::new(),
    };
    for (index, slot) in slots.iter().enumerate() {
        let has_edge_bleed = edge_bleed > grid.bleed;
        let area =
            has_edge_bleed.then(|| grid.area_with_edge_bleed(index, slots.len(), edge_bleed));
        sheet.fill(SlotPlace { bounds: grid.slot(index), area }, slot, labels);
    }
    if is_turned_over {
        return PaperSheet { front: sheet.back, back: None, is_turned_over };
    }
    sheet.finish()
}

/// The names of the batches on a sheet, each once.
fn caption(slots: &[FilledSlot]) -> String {
    let names: IndexSet<&str> = slots.iter().map(|slot| slot.batch.name.as_str()).collect();
    Vec::from_iter(names).join(", ")
}

fn clipped(placement: Placement, area: Option<Rect>) -> Placement {
    match area {
        Some(area) => placement.clipped_to(area),
        None => placement,
    }
}

impl GridSheet<'_> {
    fn fill(&mut self, place: SlotPlace, slot: &FilledSlot, labels: &LabelSetter) {
        let bounds = place.bounds;
        let FilledSlot { batch, copy } = *slot;
        if copy.is_faulty {
            self.overlays.extend(PageItem::fault_cross(bounds));
        }
        match &batch.construction {
            Construction::Cards | Construction::Board { .. } => {
                self.add_faces(place, copy, batch.faces);
            }
            Construction::Tokens => {
                self.add_faces(place, copy, batch.faces);
                self.add_outline(bounds, &copy.front);
            }
            Construction::Net(net) => {
                let back = copy.back.as_ref().unwrap_or(&copy.front);
                self.add_net(bounds, net.items(&copy.front, back, labels));
            }
        }
    }

    fn add_faces(&mut self, place: SlotPlace, copy: &PieceCopy, faces: PrintedFaces) {
        let SlotPlace { bounds, area } = place;
        if faces != PrintedFaces::Backs {
            let front = Placement::whole(&copy.front, bounds, self.grid.turn, self.drawn_bleed);
            self.front.items.push(PageItem::Picture(clipped(front, area)));
        }
        if let Some(back) = &copy.back {
            let area_behind = area.map(|area| self.mirror.bounds_behind(self.grid.page, area));
            let back = clipped(self.behind(bounds, back), area_behind);
            match faces {
                PrintedFaces::Fronts => {}
                PrintedFaces::BothSides | PrintedFaces::Backs => {
                    self.back.items.push(PageItem::Picture(back));
                }
                PrintedFaces::Folded => {
                    self.note_cuts(back.bounds, back.face.shape);
                    self.front.items.push(PageItem::Picture(back));
                }
            }
        }
        self.note_cuts(bounds, copy.front.shape);
    }

    /// A back, placed so that it ends up behind the front at `front_bounds`.
    fn behind(&self, front_bounds: Rect, back: &Arc<Face>) -> Placement {
        let bounds = self.mirror.bounds_behind(self.grid.page, front_bounds);
        let turn = self.mirror.turn_behind(self.grid.turn);
        Placement::whole(back, bounds, turn, self.drawn_bleed)
    }

    /// Notes a face on the front page for the cut marks, if its edges are straight cuts.
    fn note_cuts(&mut self, bounds: Rect, shape: Shape) {
        if shape == Shape::Square {
            self.squares.push(bounds);
        }
    }

    /// Adds the line along which a token is cut out.
    fn add_outline(&mut self, bounds: Rect, front: &Face) {
        if self.marks != Marks::None {
            let corners = front.shape.outline(front.size.around(Point::default()));
            let outline = PageItem::outline(corners, LineStyle::Cut);
            self.outlines.push(outline.placed(self.grid.turn, bounds.centre()));
        }
    }

    /// Adds a net, which has been drawn with its top left at the origin.
    fn add_net(&mut self, bounds: Rect, net: Vec<PageItem>) {
        let turn = self.grid.turn;
        // A grid only ever turns pieces to the right, which takes their top left to the top right.
        let origin = if turn == Rotation::None {
            bounds.corner()
        } else {
            Point::new(bounds.right(), bounds.y)
        };
        self.front.items.extend(net.into_iter().map(|item| item.placed(turn, origin)));
    }

    /// Adds the lines to cut and to fold along, which are on the front page only.
    fn finish(self) -> PaperSheet {
        let mut front = self.front;
        add_marks(&mut front, &self.squares, self.marks, self.grid.bleed);
        // A round token with no bleed and no neighbour has white paper along its outline.
        let has_art_beyond =
            self.grid.bleed > Mm::ZERO || self.grid.is_nested() || !self.squares.is_empty();
        let is_cased = has_art_beyond || self.marks == Marks::Guides;
        front.items.extend(if is_cased { PageItem::cased(self.outlines) } else { self.outlines });
        front.items.extend(self.overlays);
        if let Some(fold) = self.grid.fold {
            add_fold(&mut front, fold);
        }
        let back = if self.back.items.is_empty() { None } else { Some(self.back) };
        PaperSheet::new(front, back)
    }
}

fn add_fold(page: &mut Page, fold: Axis) {
    let middle = page.size.at_origin().centre();
    let area = page.content_area.grown(FOLD_OVERRUN);
    let [from, to] = match fold {
        Axis::Vertical => [area.y, area.bottom()].map(|y| Point::new(middle.x, y)),
        Axis::Horizontal => [area.x, area.right()].map(|x| Point::new(x, middle.y)),
    };
    page.items.push(PageItem::line(from, to, LineStyle::Fold));
    page.caption += " (fold on the dashes, glue, then cut)";
}
