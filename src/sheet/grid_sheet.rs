//! Draws one sheet of pieces that lie in grids: their faces, the cut marks and any fold.

use std::sync::Arc;

use indexmap::IndexSet;

use super::batch::{Construction, PieceCopy, PrintedFaces};
use super::grid::{Grid, origin_in};
use super::label::LabelSetter;
use super::marks::{MarkedBlock, add_marks};
use super::packing::BLOCK_GAP;
use super::page::{Page, PageItem};
use super::paper_sheet::{Axis, Flip, PaperSheet};
use super::placement::Placement;
use super::plan::{Block, FilledSlot, SheetPlan};
use crate::face::{Face, LineStyle};
use crate::game::{Marks, OwnWord};
use crate::units::{Mm, Point, Rect, Shape};

/// How far the line of a fold runs on beyond the pieces.
const FOLD_OVERRUN: Mm = Mm(3.0);

/// Where a slot lies on the front page.
#[derive(Clone, Copy)]
struct SlotPlace {
    bounds: Rect,
    /// What its picture covers, if edge bleed makes that more than the grid's own bleed does.
    area: Option<Rect>,
}

/// A block that is being drawn on a sheet.
struct DrawnBlock<'a> {
    grid: &'a Grid,
    marks: Marks,
    /// The bleed that every face is drawn with. Edge bleed is clipped off where a neighbour lies.
    drawn_bleed: Mm,
    /// The line in which the backs mirror their fronts.
    mirror: Axis,
    front: &'a mut Page,
    back: &'a mut Page,
    /// The bounds of the square faces on the front page, which get cut marks.
    squares: Vec<Rect>,
    /// The lines round tokens.
    outlines: Vec<PageItem>,
    /// What is drawn over the faces and the marks.
    overlays: Vec<PageItem>,
}

/// The bleed round the outside of a block.
fn edge_bleed(block: &Block) -> Mm {
    block.grid.edge_bleed(block.batch().edge_bleed())
}

/// The area that a block's pieces may cover, with all their bleed.
fn covered_area(block: &Block) -> Rect {
    block.grid.content_area().grown(edge_bleed(block) - block.grid.bleed)
}

/// Draws a planned sheet.
pub fn grid_sheet(plan: &SheetPlan, flip: Flip, labels: &LabelSetter) -> PaperSheet {
    let first = &plan.blocks[0];
    let page = first.grid.page;
    let is_turned_over = first.batch().faces == PrintedFaces::Backs;
    // Paper that is fed through again by hand is turned on its long edge.
    let flip = if is_turned_over { Flip::LongEdge } else { flip };
    let caption = caption(plan);
    let content_area = plan.blocks.iter().map(covered_area).fold(covered_area(first), Rect::union);
    let mut back = Page::new(page, content_area, labels.words.about(OwnWord::Backs, &caption));
    let mut front = Page::new(page, content_area, caption);
    for block in &plan.blocks {
        let drawn = DrawnBlock {
            grid: &block.grid,
            marks: block.batch().print.marks,
            drawn_bleed: edge_bleed(block),
            mirror: block.grid.fold.unwrap_or(flip.axis(page)),
            front: &mut front,
            back: &mut back,
            squares: Vec::new(),
            outlines: Vec::new(),
            overlays: Vec::new(),
        };
        drawn.draw(block, labels);
    }
    if is_turned_over {
        return PaperSheet { front: back, back: None, is_turned_over };
    }
    for [from, to] in &plan.dividers {
        front.items.push(PageItem::line(*from, *to, LineStyle::Cut));
    }
    if !plan.dividers.is_empty() {
        front.caption = labels.words.about(OwnWord::GroupsFirst, &front.caption);
    }
    if let Some(fold) = first.grid.fold {
        add_fold(&mut front, fold);
        front.caption = labels.words.about(OwnWord::FoldFirst, &front.caption);
    }
    PaperSheet::new(front, Some(back).filter(|back| !back.items.is_empty()))
}

/// The titles of the batches on a sheet, each once.
fn caption(plan: &SheetPlan) -> String {
    let names: IndexSet<&str> = plan.slots().map(|slot| slot.batch.title.as_str()).collect();
    Vec::from_iter(names).join(", ")
}

fn clipped(placement: Placement, area: Option<Rect>) -> Placement {
    match area {
        Some(area) => placement.clipped_to(area),
        None => placement,
    }
}

impl DrawnBlock<'_> {
    fn draw(mut self, block: &Block, labels: &LabelSetter) {
        let Block { grid, slots } = block;
        let edge_bleed = self.drawn_bleed;
        let has_edge_bleed = edge_bleed > grid.bleed;
        for (index, slot) in slots.iter().enumerate() {
            let area =
                has_edge_bleed.then(|| grid.area_with_edge_bleed(index, slots.len(), edge_bleed));
            self.fill(SlotPlace { bounds: grid.slot(index), area }, slot, labels);
        }
        self.add_lines(covered_area(block));
    }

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
                    self.note_cuts(back.bounds, &back.face.shape);
                    self.front.items.push(PageItem::Picture(back));
                }
            }
        }
        self.note_cuts(bounds, &copy.front.shape);
    }

    /// A back, placed so that it ends up behind the front at `front_bounds`.
    fn behind(&self, front_bounds: Rect, back: &Arc<Face>) -> Placement {
        let bounds = self.mirror.bounds_behind(self.grid.page, front_bounds);
        let turn = self.mirror.turn_behind(self.grid.turn);
        Placement::whole(back, bounds, turn, self.drawn_bleed)
    }

    /// Notes a face on the front page for the cut marks, if its edges are straight cuts.
    fn note_cuts(&mut self, bounds: Rect, shape: &Shape) {
        if shape.is_rectangle() {
            self.squares.push(bounds);
        }
    }

    /// Adds the line along which a token is cut out.
    fn add_outline(&mut self, bounds: Rect, front: &Arc<Face>) {
        if self.marks != Marks::None {
            let cuts = Placement::whole(front, bounds, self.grid.turn, Mm::ZERO).cuts();
            for cut in cuts {
                self.outlines.push(PageItem::outline(cut, LineStyle::Cut));
            }
        }
    }

    /// Adds a net, which has been drawn with its top left at the origin.
    fn add_net(&mut self, bounds: Rect, net: Vec<PageItem>) {
        let turn = self.grid.turn;
        let origin = origin_in(bounds, turn);
        self.front.items.extend(net.into_iter().map(|item| item.placed(turn, origin)));
    }

    /// Adds the lines to cut along, which are on the front page only.
    fn add_lines(self, area: Rect) {
        let front = self.front;
        let bleed = self.grid.bleed;
        let block =
            MarkedBlock { pieces: &self.squares, area, inner_reach: BLOCK_GAP / 2.0, bleed };
        add_marks(front, &block, self.marks);
        // A round token with no bleed and no neighbour has white paper along its outline.
        let has_art_beyond =
            self.grid.bleed > Mm::ZERO || self.grid.is_nested() || !self.squares.is_empty();
        let is_cased = has_art_beyond || self.marks == Marks::Guides;
        front.items.extend(if is_cased { PageItem::cased(self.outlines) } else { self.outlines });
        front.items.extend(self.overlays);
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
}
