//! Draws the sheets for a cutting machine. The cuts of every sheet are centred on its page, since
//! some programs place a cut file by its middle.

use indexmap::IndexSet;

use super::batch::{Batch, PrintedFaces};
use super::cut_out::CutOut;
use super::footer;
use super::grid::origin_in;
use super::label::{Label, LabelAnchor, LabelSetter};
use super::machine::Machine;
use super::machine_plan::MachinePlan;
use super::page::{Page, PageItem, Purpose};
use super::paper_sheet::{Flip, PaperSheet};
use super::placement::Placement;
use super::plan::Block;
use super::rotation::Rotation;
use super::tool_path::ToolPath;
use crate::diag::Diagnostics;
use crate::game::{OwnWord, PrintSettings};
use crate::units::{Mm, Point, Rect, Size};

/// A sheet to print, and the lines to cut and score on its front.
pub struct MachineSheet {
    pub sheet: PaperSheet,
    /// Sheets that are cut alike have the same index into `MachineJob::cut_files`.
    pub cut_file: usize,
    /// The area that its pieces cover, with their bleed.
    pub printed_area: Rect,
}

/// All that a machine is to cut.
pub struct MachineJob {
    pub page: Size,
    pub sheets: Vec<MachineSheet>,
    pub cut_files: Vec<Vec<ToolPath>>,
}

/// What every sheet of a job is made with.
pub struct MachineSetup<'a> {
    pub machine: Machine,
    /// The game's own settings, which give the paper.
    pub print: &'a PrintSettings,
    pub flip: Flip,
    pub labels: &'a LabelSetter<'a>,
}

/// The name of a cut file, without its extension.
pub fn cut_file_name(index: usize) -> String {
    format!("cut-{}", index + 1)
}

/// A piece, and where it lies on its sheet.
struct PlacedCutOut<'a> {
    batch: &'a Batch<'a>,
    cut_out: CutOut,
    bounds: Rect,
    turn: Rotation,
}

impl PlacedCutOut<'_> {
    /// Where the piece's own top left lies on the page.
    fn origin(&self) -> Point {
        origin_in(self.bounds, self.turn)
    }

    fn paths(&self) -> impl Iterator<Item = ToolPath> {
        self.cut_out.paths.iter().map(|path| path.placed(self.turn, self.origin()))
    }
}

/// The index of the cut file that has these paths. It is added unless an equal one is there.
fn cut_file_for(paths: Vec<ToolPath>, cut_files: &mut Vec<Vec<ToolPath>>) -> usize {
    if let Some(index) = cut_files.iter().position(|known| *known == paths) {
        return index;
    }
    cut_files.push(paths);
    cut_files.len() - 1
}

/// The box round all the pieces' lines.
fn cut_area(pieces: &[PlacedCutOut]) -> Rect {
    let paths = pieces.iter().flat_map(PlacedCutOut::paths);
    Rect::around_all(paths.flat_map(|path| path.course.points()))
}

impl MachineSetup<'_> {
    fn page(&self) -> Size {
        self.print.paper.portrait()
    }

    /// Draws the batches' sheets. A batch that the machine cannot cut is reported and left out.
    pub fn lay_out(&self, batches: &[Batch], diagnostics: &Diagnostics) -> MachineJob {
        let plan = MachinePlan::of(batches, self.machine, self.print, diagnostics);
        let mut cut_files = Vec::new();
        let mut sheets = Vec::new();
        for blocks in &plan.sheets {
            sheets.push(self.sheet(blocks, &mut cut_files));
        }
        MachineJob { page: self.page(), sheets, cut_files }
    }

    /// The pieces of a sheet's blocks, moved so that their cuts are in the middle of the page.
    fn centred<'a>(&self, blocks: &[Block<'a>]) -> Vec<PlacedCutOut<'a>> {
        let mut pieces = Vec::new();
        for Block { grid, slots } in blocks {
            for (index, slot) in slots.iter().enumerate() {
                pieces.push(PlacedCutOut {
                    batch: slot.batch,
                    cut_out: CutOut::of(slot.batch, slot.copy, self.labels),
                    bounds: grid.slot(index),
                    turn: grid.turn,
                });
            }
        }
        let offset = self.page().at_origin().centre().minus(cut_area(&pieces).centre());
        for piece in &mut pieces {
            piece.bounds = piece.bounds.moved(offset);
        }
        pieces
    }

    /// Draws one sheet, and adds its cut file unless an equal one is there.
    fn sheet(&self, blocks: &[Block], cut_files: &mut Vec<Vec<ToolPath>>) -> MachineSheet {
        let size = self.page();
        let mirror = self.flip.axis(size);
        let pieces = self.centred(blocks);
        let paths: Vec<ToolPath> = pieces.iter().flat_map(PlacedCutOut::paths).collect();
        let cut_file = cut_file_for(paths, cut_files);
        let bleed = blocks.iter().map(|block| block.grid.bleed).fold(Mm::ZERO, Mm::max);
        let printed_area = cut_area(&pieces).grown(bleed);

        let titles: IndexSet<&str> =
            pieces.iter().map(|piece| piece.batch.title.as_str()).collect();
        let titles = Vec::from_iter(titles).join(", ");
        let mut front = self.blank_page(format!("{}  ·  {titles}", cut_file_name(cut_file)));
        let mut backs = Vec::new();
        for piece in pieces {
            let origin = piece.origin();
            let PlacedCutOut { batch, cut_out, bounds, turn } = piece;
            front.items.extend(cut_out.items.into_iter().map(|item| item.placed(turn, origin)));
            if let Some(face) = cut_out.back.filter(|_| batch.faces != PrintedFaces::Fronts) {
                let behind = mirror.bounds_behind(size, bounds);
                let turn = mirror.turn_behind(turn);
                let back = Placement::whole(&face, behind, turn, batch.print.bleed);
                backs.push(PageItem::Picture(back));
            }
        }
        front.items.extend(self.machine.marks(size));
        let back = (!backs.is_empty()).then(|| {
            let mut back = self.blank_page(self.labels.words.about(OwnWord::Backs, &titles));
            back.items.extend(backs);
            back
        });
        MachineSheet { sheet: PaperSheet::new(front, back), cut_file, printed_area }
    }

    fn blank_page(&self, caption: String) -> Page {
        let area = self.machine.areas(self.page(), self.print.margin)[0];
        let mut page = Page::new(self.page(), area, caption);
        if let Some(position) = self.machine.label_position(page.size) {
            page.purpose = Purpose::Unmarked;
            let print_at_100 = self.labels.words.get(OwnWord::PrintAt100);
            page.items.push(self.labels.set(&Label {
                text: &format!("{}  ·  {print_at_100}", page.caption),
                font_size: footer::FONT_SIZE,
                position,
                anchor: LabelAnchor::Middle,
                max_width: page.size.width / 2.0,
            }));
        }
        page
    }
}
