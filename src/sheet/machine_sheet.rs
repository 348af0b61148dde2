//! Lays pieces out for a cutting machine. The cuts of every sheet are centred on its page, since
//! some programs place a cut file by its middle.

use indexmap::IndexSet;

use super::batch::{Batch, Construction, PrintedFaces};
use super::cut_out::CutOut;
use super::grid::Grid;
use super::label::{Label, LabelAnchor, LabelSetter};
use super::machine::Machine;
use super::page::{Page, PageItem, Purpose};
use super::paper_sheet::{Flip, PaperSheet};
use super::placement::Placement;
use super::plan::FilledSlot;
use super::rotation::Rotation;
use super::tool_path::ToolPath;
use crate::diag::{Code, Diagnostic, Diagnostics};
use crate::game::{OwnWord, PrintSettings};
use crate::limits;
use crate::units::{Mm, Rect, Shape, Size};

/// The least paper between two cuts, so that no edge is cut twice.
const LEAST_WEB: Mm = Mm(1.0);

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
    /// The names of the boards that are larger than the machine's area.
    pub left_out: Vec<String>,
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

impl MachineSetup<'_> {
    fn page(&self) -> Size {
        self.print.paper.portrait()
    }

    fn area(&self) -> Rect {
        self.machine.area(self.page(), self.print.margin)
    }

    fn size_of(batch: &Batch) -> Size {
        match &batch.construction {
            Construction::Net(net) => net.size(batch.piece_size()),
            _ => batch.piece_size(),
        }
    }

    fn grid(&self, batch: &Batch) -> Option<Grid> {
        let is_net = matches!(batch.construction, Construction::Net(_));
        let shape = if is_net { &Shape::Square } else { &batch.copies[0].front.shape };
        let gap = batch.print.gap.max(LEAST_WEB - batch.print.bleed * 2.0);
        let print = PrintSettings { gap, ..batch.print.clone() };
        Grid::best_within(self.area(), self.page(), MachineSetup::size_of(batch), shape, &print)
    }

    fn too_large(&self, batch: &Batch) -> Diagnostic {
        let size = MachineSetup::size_of(batch).grown(batch.print.bleed);
        let area = self.area().size();
        let message =
            format!("with its bleed, `{}` is {size}, and the machine cuts {area}", batch.name);
        let hint = "use larger `paper` if the machine takes it, or leave this out with --only";
        Diagnostic::new(Code::BadLayout, message).at(batch.span).hint(hint)
    }

    /// Lays the batches out. Those whose pieces take equal slots share sheets.
    pub fn lay_out(&self, batches: &[Batch], diagnostics: &Diagnostics) -> MachineJob {
        let mut job = MachineJob {
            page: self.page(),
            sheets: Vec::new(),
            cut_files: Vec::new(),
            left_out: Vec::new(),
        };
        let mut runs: Vec<(Grid, Vec<FilledSlot>)> = Vec::new();
        for batch in batches {
            let Some(grid) = self.grid(batch) else {
                match batch.construction {
                    Construction::Board { .. } => job.left_out.push(batch.name.clone()),
                    _ => diagnostics.push(self.too_large(batch)),
                }
                continue;
            };
            let slots = batch.copies.iter().map(|copy| FilledSlot { batch, copy });
            let suits = |(own, slots): &&mut (Grid, Vec<FilledSlot>)| {
                let first = slots[0].batch;
                *own == grid
                    && !grid.is_nested()
                    && first.stock == batch.stock
                    && !first.print.own_sheets
                    && !batch.print.own_sheets
            };
            match runs.iter_mut().find(suits) {
                Some((_, run)) => run.extend(slots),
                None => runs.push((grid, slots.collect())),
            }
        }
        for (grid, slots) in &runs {
            if job.sheets.len() + slots.len().div_ceil(grid.capacity()) > limits::SHEETS {
                let error =
                    Diagnostic::limit(format!("that would be more than {} sheets", limits::SHEETS));
                diagnostics.push(error.at(slots[0].batch.span).hint("export a part with --only"));
                break;
            }
            for slots in slots.chunks(grid.capacity()) {
                let sheet = self.sheet(grid, slots, &mut job.cut_files);
                job.sheets.push(sheet);
            }
        }
        job
    }

    /// Draws one sheet, and adds its cut file unless an equal one is there.
    fn sheet(
        &self,
        grid: &Grid,
        slots: &[FilledSlot],
        cut_files: &mut Vec<Vec<ToolPath>>,
    ) -> MachineSheet {
        let size = self.page();
        let mirror = self.flip.axis(size);
        let cut_outs: Vec<CutOut> =
            slots.iter().map(|it| CutOut::of(it.batch, it.copy, self.labels)).collect();
        // A grid only ever turns pieces to the right, which takes their top left to the top right.
        let origin = |slot: Rect| {
            if grid.turn == Rotation::None { slot.corner() } else { slot.corners()[1] }
        };
        let paths_in = |grid: &Grid| -> Vec<ToolPath> {
            let placed =
                cut_outs.iter().enumerate().map(|(index, it)| (it, origin(grid.slot(index))));
            placed
                .flat_map(|(it, at)| it.paths.iter().map(move |path| path.placed(grid.turn, at)))
                .collect()
        };
        let cuts = Rect::around_all(paths_in(grid).iter().flat_map(|path| path.course.points()));
        let grid = grid.moved(size.at_origin().centre().minus(cuts.centre()));
        let paths = paths_in(&grid);
        let cut_file = cut_files.iter().position(|known| *known == paths).unwrap_or_else(|| {
            cut_files.push(paths);
            cut_files.len() - 1
        });

        let titles: IndexSet<&str> = slots.iter().map(|slot| slot.batch.title.as_str()).collect();
        let titles = Vec::from_iter(titles).join(", ");
        let mut front = self.blank_page(format!("{titles}  ·  {}", cut_file_name(cut_file)));
        let mut back = self.blank_page(self.labels.words.about(OwnWord::Backs, &titles));
        let mut has_backs = false;
        for (index, (cut_out, slot)) in cut_outs.into_iter().zip(slots).enumerate() {
            let bounds = grid.slot(index);
            front
                .items
                .extend(cut_out.items.into_iter().map(|it| it.placed(grid.turn, origin(bounds))));
            if let Some(face) = cut_out.back.filter(|_| slot.batch.faces != PrintedFaces::Fronts) {
                let behind = mirror.bounds_behind(size, bounds);
                let turn = mirror.turn_behind(grid.turn);
                back.items
                    .push(PageItem::Picture(Placement::whole(&face, behind, turn, grid.bleed)));
                has_backs = true;
            }
        }
        front.items.extend(self.machine.marks(size));
        MachineSheet {
            sheet: PaperSheet::new(front, has_backs.then_some(back)),
            cut_file,
            printed_area: cuts.size().around(size.at_origin().centre()).grown(grid.bleed),
        }
    }

    fn blank_page(&self, caption: String) -> Page {
        let mut page = Page::new(self.page(), self.area(), caption);
        if let Some(position) = self.machine.label_position(page.size) {
            page.purpose = Purpose::Unmarked;
            page.items.push(self.labels.set(&Label {
                text: &format!(
                    "{}  ·  {}",
                    page.caption,
                    self.labels.words.get(OwnWord::PrintAt100)
                ),
                font_size: Mm(2.6),
                position,
                anchor: LabelAnchor::Middle,
                max_width: page.size.width / 2.0,
            }));
        }
        page
    }
}
