//! Pieces onto sheets: which share a sheet, and which side of it each face is on.

use std::sync::Arc;

use super::grid::{Axis, Grid};
use super::tile::Tiling;
use super::tuck_box::Net;
use super::{LabelSetter, Page, PageItem, Placement, Rotation, Stroke, marks};
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, Span};
use crate::face::{CROSS, Face, LineStyle};
use crate::game::{Marks, PrintSettings, Sides};
use crate::limits;
use crate::units::{Mm, Point, Rect, Shape, Size};

/// The edge of the paper that a two-sided sheet is turned over.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flip {
    LongEdge,
    ShortEdge,
}

impl Flip {
    pub(super) fn axis(self, page: Size) -> Axis {
        if (self == Flip::LongEdge) != page.is_landscape() {
            Axis::Vertical
        } else {
            Axis::Horizontal
        }
    }
}

/// One copy of a piece.
#[derive(Clone)]
pub struct Slot {
    pub front: Arc<Face>,
    pub back: Option<Arc<Face>>,
    /// Printed with `--force`, and so crossed out.
    pub is_faulty: bool,
}
pub enum Construction {
    Cards,
    Tokens,
    /// The cells that seams should avoid.
    Board(Vec<Rect>),
    /// The box's depth, and its long side and end.
    Box(Mm, Vec<Arc<Face>>),
}

/// The pieces of one component, or of one variant of a board. There is at least one.
pub struct Batch<'a> {
    pub name: String,
    pub span: &'a Span,
    pub print: &'a PrintSettings,
    pub stock: Construction,
    pub slots: Vec<Slot>,
}
pub struct PaperSheet {
    pub front: Page,
    pub back: Option<Page>,
}

/// Where a batch ended up.
pub struct BatchSheets {
    /// Its place among the batches.
    pub batch: usize,
    pub sheets: std::ops::Range<usize>,
    pub is_folded: bool,
    pub is_tiled: bool,
}

impl Batch<'_> {
    fn size(&self) -> Size {
        self.slots[0].front.size
    }

    /// Whether backs are printed, on the reverse or across a fold.
    pub fn has_backs(&self) -> bool {
        self.print.sides != Sides::Front
            && matches!(self.stock, Construction::Cards | Construction::Tokens)
            && self.slots.iter().any(|slot| slot.back.is_some())
    }

    fn is_folded(&self) -> bool {
        self.print.sides == Sides::Fold && self.has_backs()
    }

    fn grid(&self) -> Option<Grid> {
        match &self.stock {
            Construction::Box(depth, _) => Grid::best(
                Net::new(self.size(), *depth).size(),
                false,
                &PrintSettings {
                    bleed: Mm::ZERO,
                    gap: self.print.gap.max(Mm(2.0)),
                    ..self.print.clone()
                },
            ),
            _ => Grid::best(self.size(), self.is_folded(), self.print),
        }
    }

    /// Equal grids keep every cut straight across the sheet.
    fn can_share_with(&self, other: &Batch) -> bool {
        let is_alike = matches!(
            (&self.stock, &other.stock),
            (Construction::Cards, Construction::Cards)
                | (Construction::Tokens, Construction::Tokens)
        );
        is_alike
            && !self.print.own_sheets
            && !other.print.own_sheets
            && self.print.marks == other.print.marks
            && self.print.blanks == other.print.blanks
            && self.grid() == other.grid()
    }

    fn too_large(&self) -> Diagnostic {
        let print = self.print;
        let (what, size) = match &self.stock {
            Construction::Box(depth, _) => ("unfolded, ", Net::new(self.size(), *depth).size()),
            _ if print.bleed > Mm::ZERO => ("with its bleed, ", self.size().grown(print.bleed)),
            _ => ("", self.size()),
        };
        let room = Size::new(
            (print.paper.width - print.margin * 2.0).max(Mm::ZERO),
            (print.paper.height - print.margin * 2.0).max(Mm::ZERO),
        );
        let fold = if self.is_folded() { ", of which a fold leaves half" } else { "" };
        let hint = match self.stock {
            Construction::Box(..) => "use larger `paper`, or split the cards between two boxes",
            Construction::Board(_) => "use larger `paper`, or a smaller `margin` or `overlap`",
            _ => "use larger `paper` or a smaller `margin`, or make it a board, which is tiled",
        };
        let message = format!(
            "{what}`{}` is {size}, and paper of {} has {room} inside its margins{fold}",
            self.name, print.paper
        );
        Diagnostic::new(Code::BadLayout, message).at(self.span).hint(hint)
    }
}

fn crossed_out(bounds: Rect) -> [PageItem; 2] {
    let (corners, stroke) =
        (bounds.corners(), Stroke { width: CROSS.0, colour: CROSS.1, dashes: None });
    [PageItem::line(corners[0], corners[2], stroke), PageItem::line(corners[1], corners[3], stroke)]
}

/// The part of a run that one sheet holds, each slot with its batch.
type Fill<'a> = [(&'a Batch<'a>, Slot)];

fn grid_sheet(grid: &Grid, fill: &Fill, flip: Flip, labels: &LabelSetter) -> PaperSheet {
    let names: indexmap::IndexSet<&str> =
        fill.iter().map(|(batch, _)| batch.name.as_str()).collect();
    let caption = names.into_iter().collect::<Vec<_>>().join(", ");
    let (mut front, mut back) = (
        Page::new(grid.page, grid.used(), caption.clone()),
        Page::new(grid.page, grid.used(), format!("{caption} (backs)")),
    );
    let (print, axis) = (fill[0].0.print, grid.fold.unwrap_or(flip.axis(grid.page)));
    let (mut straight_cuts, mut overlays) = (Vec::new(), Vec::new());
    for (number, (batch, slot)) in fill.iter().enumerate() {
        let (bounds, shape) = (grid.slot(number), slot.front.shape);
        overlays.extend(slot.is_faulty.then(|| crossed_out(bounds)).into_iter().flatten());
        if let Construction::Box(depth, narrow) = &batch.stock {
            let origin = if grid.turn == Rotation::None {
                bounds.corner()
            } else {
                Point::new(bounds.right(), bounds.y)
            };
            let net = Net::new(slot.front.size, *depth).items(
                [&slot.front, slot.back.as_ref().unwrap_or(&slot.front)],
                narrow,
                labels,
            );
            front.items.extend(net.into_iter().map(|item| item.placed(grid.turn, origin)));
            continue;
        }
        front.items.push(PageItem::Picture(Placement::whole(
            &slot.front,
            bounds,
            grid.turn,
            print.bleed,
        )));
        if let Some(face) = slot.back.as_ref().filter(|_| batch.has_backs()) {
            let (behind, turn) = axis.mirror(grid.page, bounds, grid.turn);
            let page = if grid.fold.is_some() { &mut front } else { &mut back };
            page.items.push(PageItem::Picture(Placement::whole(face, behind, turn, print.bleed)));
            straight_cuts.extend((grid.fold.is_some() && shape == Shape::Square).then_some(behind));
        }
        if matches!(batch.stock, Construction::Tokens) && print.marks != Marks::None {
            let outline = PageItem::outline(
                shape.outline(slot.front.size.around(Point::default())),
                LineStyle::Cut,
            );
            overlays.push(outline.placed(grid.turn, bounds.centre()));
        }
        straight_cuts.extend((shape == Shape::Square).then_some(bounds));
    }
    marks::add_marks(&mut front, &straight_cuts, print.marks, print.bleed);
    front.items.extend(overlays);
    if let Some(axis) = grid.fold {
        let (middle, used) = (grid.page.at_origin().centre(), front.used.grown(Mm(3.0)));
        let (from, to) = match axis {
            Axis::Vertical => (Point::new(middle.x, used.y), Point::new(middle.x, used.bottom())),
            Axis::Horizontal => (Point::new(used.x, middle.y), Point::new(used.right(), middle.y)),
        };
        front.items.push(PageItem::line(from, to, LineStyle::Fold));
        front.caption += " (fold on the dashes, glue, then cut)";
    }
    PaperSheet { front, back: Some(back).filter(|back| !back.items.is_empty()) }
}

fn too_many_pages(batch: &Batch) -> Diagnostic {
    Diagnostic::limit(format!("`{}` takes the game past {} sheets", batch.name, limits::SHEETS))
        .at(batch.span)
}

struct Imposer<'a> {
    batches: &'a [Batch<'a>],
    flip: Flip,
    labels: &'a LabelSetter<'a>,
    sheets: Vec<PaperSheet>,
    sections: Vec<BatchSheets>,
}

impl Imposer<'_> {
    fn tiled(&mut self, place: usize, cells: &[Rect]) -> Fallible<()> {
        let (batch, first) = (&self.batches[place], self.sheets.len());
        let tiling =
            Tiling::best(batch.size(), cells, batch.print).ok_or_else(|| batch.too_large())?;
        if first + tiling.count() * batch.slots.len() > limits::SHEETS {
            return Err(too_many_pages(batch));
        }
        for slot in &batch.slots {
            for mut front in tiling.pages(&slot.front, &batch.name, batch.print.marks, self.labels)
            {
                front
                    .items
                    .extend(slot.is_faulty.then(|| crossed_out(front.used)).into_iter().flatten());
                self.sheets.push(PaperSheet { front, back: None });
            }
        }
        self.sections.push(BatchSheets {
            batch: place,
            sheets: first..self.sheets.len(),
            is_folded: false,
            is_tiled: tiling.count() > 1,
        });
        Ok(())
    }

    /// Lays out batches one after another, with no fresh sheet between them.
    fn run(&mut self, places: &[usize]) -> Fallible<()> {
        let batch = &self.batches[places[0]];
        let grid = match (batch.grid(), &batch.stock) {
            (Some(grid), _) => grid,
            (None, Construction::Board(cells)) => return self.tiled(places[0], cells),
            (None, _) => return Err(batch.too_large()),
        };
        let (first, capacity) = (self.sheets.len(), grid.capacity());
        let mut fill = Vec::new();
        for place in places {
            let (own, start) = (&self.batches[*place], fill.len());
            fill.extend(own.slots.iter().map(|slot| (own, slot.clone())));
            self.sections.push(BatchSheets {
                batch: *place,
                sheets: first + start / capacity..first + fill.len().div_ceil(capacity),
                is_folded: grid.fold.is_some(),
                is_tiled: false,
            });
        }
        if first + fill.len().div_ceil(capacity) > limits::SHEETS {
            return Err(too_many_pages(batch));
        }
        if let Some((last, slot)) = fill
            .last()
            .cloned()
            .filter(|_| batch.print.blanks && matches!(batch.stock, Construction::Cards))
        {
            fill.resize(
                fill.len().next_multiple_of(capacity),
                (
                    last,
                    Slot {
                        front: Face::blank(slot.front.size, slot.front.shape),
                        is_faulty: false,
                        ..slot
                    },
                ),
            );
        }
        self.sheets.extend(
            fill.chunks(capacity).map(|fill| grid_sheet(&grid, fill, self.flip, self.labels)),
        );
        Ok(())
    }
}

/// Runs of batches in file order. Those of one size join the first of them, if that saves a sheet.
fn runs(batches: &[Batch]) -> Vec<Vec<usize>> {
    let mut alike: Vec<Vec<usize>> = Vec::new();
    for (place, batch) in batches.iter().enumerate() {
        match alike.iter_mut().find(|places| batches[places[0]].can_share_with(batch)) {
            Some(places) => places.push(place),
            None => alike.push(vec![place]),
        }
    }
    let split = |places: Vec<usize>| {
        let capacity = batches[places[0]].grid().map_or(1, |grid| grid.capacity());
        let counts = || places.iter().map(|place| batches[*place].slots.len());
        let saves_paper = counts().sum::<usize>().div_ceil(capacity)
            < counts().map(|count| count.div_ceil(capacity)).sum();
        if saves_paper { vec![places] } else { places.iter().map(|place| vec![*place]).collect() }
    };
    let mut runs: Vec<Vec<usize>> = alike.into_iter().flat_map(split).collect();
    runs.sort();
    runs
}

pub fn impose<'a>(
    batches: &'a [Batch<'a>],
    flip: Flip,
    labels: &'a LabelSetter<'a>,
    diagnostics: &Diagnostics,
) -> (Vec<PaperSheet>, Vec<BatchSheets>) {
    let mut imposer = Imposer { batches, flip, labels, sheets: Vec::new(), sections: Vec::new() };
    for run in runs(batches) {
        let sections = imposer.sections.len();
        if diagnostics.keep(imposer.run(&run)).is_none() {
            imposer.sections.truncate(sections);
        }
    }
    (imposer.sheets, imposer.sections)
}
