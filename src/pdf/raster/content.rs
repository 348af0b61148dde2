//! One page's drawing operations. They work in millimetres, with y pointing down.

use std::collections::{BTreeSet, HashMap};

use printpdf::{
    CurTransMat, LineDashPattern, LinePoint, Op, PaintMode, Polygon, PolygonRing, Pt, Rgb,
    TextRenderingMode, WindingOrder, XObjectTransform,
};
use resvg::tiny_skia::Transform;
use svgtypes::Color;

use super::fonts::Type3Fonts;
use super::images::ImageId;
use super::text;
use crate::face::Lettering;
use crate::paint::{Inset, PaintPlan, PixelBox};
use crate::sheet::{Page, PageItem, Placement, Stroke};
use crate::units::{Contour, Mm, Point, Rect};

/// What one page draws.
pub struct PageContent<'a> {
    pub operations: Vec<Op>,
    /// The images that the page shows.
    pub images: BTreeSet<ImageId>,
    plan: &'a PaintPlan<'a>,
    /// Where each patch that has an inset shows it, by the patch's index.
    insets: &'a HashMap<usize, Inset>,
    fonts: &'a mut Type3Fonts,
    /// The stroke that is in force, which the next line need not set again.
    stroke: Option<Stroke>,
}

fn concatenate(transform: Transform) -> Op {
    Op::SetTransformationMatrix { matrix: CurTransMat::Raw(text::matrix(transform)) }
}

fn pdf_colour(colour: Color) -> printpdf::Color {
    let share = |channel: u8| f32::from(channel) / 255.0;
    printpdf::Color::Rgb(Rgb::new(share(colour.red), share(colour.green), share(colour.blue), None))
}

fn line_points(points: &[Point]) -> Vec<LinePoint> {
    let line_point = |point: &Point| LinePoint {
        p: printpdf::Point { x: Pt(point.x.0 as f32), y: Pt(point.y.0 as f32) },
        bezier: false,
    };
    points.iter().map(line_point).collect()
}

fn polygon(contours: &[Contour], mode: PaintMode) -> Op {
    let rings =
        contours.iter().map(|contour| PolygonRing { points: line_points(contour) }).collect();
    Op::DrawPolygon { polygon: Polygon { rings, mode, winding_order: WindingOrder::NonZero } }
}

impl<'a> PageContent<'a> {
    pub fn of(
        page: &Page,
        plan: &'a PaintPlan<'a>,
        insets: &'a HashMap<usize, Inset>,
        fonts: &'a mut Type3Fonts,
    ) -> PageContent<'a> {
        let points_per_mm = Mm(1.0).points() as f32;
        let top = page.size.height.points() as f32;
        let onto_page = Transform::from_row(points_per_mm, 0.0, 0.0, -points_per_mm, 0.0, top);
        let mut content = PageContent {
            operations: vec![concatenate(onto_page)],
            images: BTreeSet::new(),
            plan,
            insets,
            fonts,
            stroke: None,
        };
        for item in &page.items {
            match item {
                PageItem::Picture(placement) => content.draw_face(placement),
                PageItem::Line(points, stroke) => content.draw_line(points, *stroke),
                PageItem::Fill(corners, colour) => content.draw_fill(corners, *colour),
                PageItem::Text(lettering) => content.draw_text(lettering),
                // `pdf::imported` adds it to the finished file.
                PageItem::Import(_) => {}
            }
        }
        content
    }

    fn draw_fill(&mut self, corners: &[Point], colour: Color) {
        self.operations.push(Op::SetFillColor { col: pdf_colour(colour) });
        self.operations.push(polygon(&[corners.to_vec()], PaintMode::Fill));
    }

    fn draw_line(&mut self, points: &[Point], stroke: Stroke) {
        if self.stroke != Some(stroke) {
            self.stroke = Some(stroke);
            let pattern = stroke.dashes.iter().flatten().map(|length| length.0 as f32).collect();
            self.operations.extend([
                Op::SetOutlineColor { col: pdf_colour(stroke.colour) },
                Op::SetOutlineThickness { pt: Pt(stroke.width.0 as f32) },
                Op::SetLineDashPattern { dash: LineDashPattern { offset: 0.0, pattern } },
            ]);
        }
        let is_closed = points.len() > 2 && points.first() == points.last();
        let line = printpdf::Line { points: line_points(points), is_closed };
        self.operations.push(Op::DrawLine { line });
    }

    fn draw_face(&mut self, placement: &Placement) {
        let face = &placement.face;
        let window = placement.shown();
        self.operations.extend([Op::SaveGraphicsState, concatenate(placement.transform())]);
        // Bitmaps end on whole pixels, a hair beyond the bleed or the tile.
        if !placement.is_rectangle() || placement.window != face.size.at_origin() {
            self.operations.push(polygon(&placement.contours(), PaintMode::Clip));
        }
        for &patch in self.plan.patches_of(placement) {
            self.draw_patch(patch);
        }
        if !face.words.is_empty() {
            self.operations.push(Op::SetTextRenderingMode { mode: TextRenderingMode::Invisible });
        }
        for lettering in &face.words {
            self.add_searchable_text(lettering, window);
        }
        self.operations.push(Op::RestoreGraphicsState);
    }

    fn draw_patch(&mut self, index: usize) {
        let patch = &self.plan.patches[index];
        let bounds = patch.bounds();
        self.draw_image(ImageId::Patch(index), bounds);
        let Some(inset) = self.insets.get(&index) else { return };

        let on_piece = |pixels: PixelBox| {
            let x = |pixel: usize| bounds.x + Mm(pixel as f64 / patch.grid.across);
            let y = |pixel: usize| bounds.y + Mm(pixel as f64 / patch.grid.down);
            Rect::between(x(pixels.left), y(pixels.top), x(pixels.right), y(pixels.bottom))
        };
        let corners = |window: &PixelBox| on_piece(*window).corners().to_vec();
        let windows: Vec<Contour> = inset.windows.iter().map(corners).collect();
        self.operations.extend([Op::SaveGraphicsState, polygon(&windows, PaintMode::Clip)]);
        self.draw_image(ImageId::Inset(index), on_piece(inset.bounds));
        self.operations.push(Op::RestoreGraphicsState);
    }

    fn draw_image(&mut self, id: ImageId, bounds: Rect) {
        // PDF draws every image into a square of side 1, with y pointing up.
        let onto_piece = Transform::from_row(
            bounds.width.0 as f32,
            0.0,
            0.0,
            -bounds.height.0 as f32,
            bounds.x.0 as f32,
            bounds.bottom().0 as f32,
        );
        let transform = XObjectTransform { no_auto_scale: true, ..XObjectTransform::default() };
        self.operations.extend([
            Op::SaveGraphicsState,
            concatenate(onto_piece),
            Op::UseXobject { id: id.name(), transform },
            Op::RestoreGraphicsState,
        ]);
        self.images.insert(id);
    }

    fn draw_text(&mut self, lettering: &Lettering) {
        self.operations.push(Op::StartTextSection);
        for (run, colour) in &lettering.runs {
            if run.size > 0.0 {
                self.operations.push(Op::SetFillColor { col: pdf_colour(*colour) });
                text::show_run(run, lettering.transform, true, self.fonts, &mut self.operations);
            }
        }
        self.operations.push(Op::EndTextSection);
    }

    /// Lays invisible text over the picture of it, for the runs that start within the window.
    fn add_searchable_text(&mut self, lettering: &Lettering, window: Rect) {
        self.operations.push(Op::StartTextSection);
        for (run, _) in &lettering.runs {
            if run.size > 0.0 && lettering.starts_in(run, window) {
                text::show_run(run, lettering.transform, false, self.fonts, &mut self.operations);
            }
        }
        self.operations.push(Op::EndTextSection);
    }
}
