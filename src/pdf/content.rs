//! One page's drawing operations. They work in millimetres, with y pointing down.

use std::collections::BTreeSet;

use printpdf::{
    CurTransMat, DictItem, LineDashPattern, LinePoint, Op, PaintMode, Polygon, PolygonRing, Pt,
    Rgb, TextMatrix, TextRenderingMode, WindingOrder, XObjectTransform,
};
use resvg::tiny_skia::Transform;
use svgtypes::Color;

use super::fonts::{Fonts, UNITS_PER_EM};
use super::images;
use crate::face::Lettering;
use crate::paint::PaintPlan;
use crate::sheet::{Page, PageItem, Placement, Stroke};
use crate::text::GlyphRun;
use crate::units::{Mm, Point, Rect, Shape};

pub struct Content<'a> {
    pub ops: Vec<Op>,
    /// The plates that the page shows.
    pub plates: BTreeSet<usize>,
    plan: &'a PaintPlan<'a>,
    fonts: &'a mut Fonts,
    stroke: Option<Stroke>,
}

fn numbers(Transform { sx, ky, kx, sy, tx, ty }: Transform) -> [f32; 6] {
    [sx, ky, kx, sy, tx, ty]
}

fn concatenate(transform: Transform) -> Op {
    Op::SetTransformationMatrix { matrix: CurTransMat::Raw(numbers(transform)) }
}

fn colour(colour: Color) -> printpdf::Color {
    let [red, green, blue] =
        [colour.red, colour.green, colour.blue].map(|channel| f32::from(channel) / 255.0);
    printpdf::Color::Rgb(Rgb::new(red, green, blue, None))
}

fn points(points: &[Point]) -> Vec<LinePoint> {
    points
        .iter()
        .map(|point| LinePoint {
            p: printpdf::Point { x: Pt(point.x.0 as f32), y: Pt(point.y.0 as f32) },
            bezier: false,
        })
        .collect()
}

fn polygon(corners: &[Point], mode: PaintMode) -> Op {
    Op::DrawPolygon {
        polygon: Polygon {
            rings: vec![PolygonRing { points: points(corners) }],
            mode,
            winding_order: WindingOrder::NonZero,
        },
    }
}

fn operator(key: &str, value: Vec<DictItem>) -> Op {
    Op::Unknown { key: key.to_owned(), value }
}

impl<'a> Content<'a> {
    pub fn of(page: &Page, plan: &'a PaintPlan<'a>, fonts: &'a mut Fonts) -> Content<'a> {
        let per_mm = Mm(1.0).points() as f32;
        let to_points =
            Transform::from_row(per_mm, 0.0, 0.0, -per_mm, 0.0, page.size.height.points() as f32);
        let mut content = Content {
            ops: vec![concatenate(to_points)],
            plates: BTreeSet::new(),
            plan,
            fonts,
            stroke: None,
        };
        for item in &page.items {
            match item {
                PageItem::Picture(picture) => content.picture(picture),
                PageItem::Line(line, stroke) => content.line(line, *stroke),
                PageItem::Fill(corners, fill) => content.ops.extend([
                    Op::SetFillColor { col: colour(*fill) },
                    polygon(corners, PaintMode::Fill),
                ]),
                PageItem::Text(lettering) => content.text(lettering, None),
            }
        }
        content
    }

    fn line(&mut self, line: &[Point], stroke: Stroke) {
        if self.stroke.replace(stroke) != Some(stroke) {
            let pattern = stroke.dashes.iter().flatten().map(|length| length.0 as f32).collect();
            self.ops.push(Op::SetOutlineColor { col: colour(stroke.colour) });
            self.ops.push(Op::SetOutlineThickness { pt: Pt(stroke.width.0 as f32) });
            self.ops
                .push(Op::SetLineDashPattern { dash: LineDashPattern { offset: 0.0, pattern } });
        }
        self.ops.push(Op::DrawLine {
            line: printpdf::Line {
                points: points(line),
                is_closed: line.len() > 2 && line.first() == line.last(),
            },
        });
    }

    fn picture(&mut self, picture: &Placement) {
        let (face, window) = (&picture.face, picture.window);
        self.ops.extend([Op::SaveGraphicsState, concatenate(picture.transform())]);
        // Bitmaps end on whole pixels, a hair beyond the bleed or the tile.
        if face.shape != Shape::Square || window != face.size.at_origin() {
            self.ops.push(polygon(&face.shape.outline(window), PaintMode::Clip));
        }
        for &plate in self.plan.plates_of(picture) {
            let bounds = self.plan.plates[plate].bounds();
            let onto_piece = Transform::from_row(
                bounds.width.0 as f32,
                0.0,
                0.0,
                -bounds.height.0 as f32,
                bounds.x.0 as f32,
                bounds.bottom().0 as f32,
            );
            let show = Op::UseXobject {
                id: images::id(plate),
                transform: XObjectTransform { no_auto_scale: true, ..XObjectTransform::default() },
            };
            self.ops.extend([
                Op::SaveGraphicsState,
                concatenate(onto_piece),
                show,
                Op::RestoreGraphicsState,
            ]);
            self.plates.insert(plate);
        }
        if !face.words.is_empty() {
            self.ops.push(Op::SetTextRenderingMode { mode: TextRenderingMode::Invisible });
        }
        face.words.iter().for_each(|lettering| self.text(lettering, Some(window)));
        self.ops.push(Op::RestoreGraphicsState);
    }

    fn run(&mut self, run: &GlyphRun, transform: Transform, is_visible: bool) {
        // Text that is only there to be searched can drift a little within a word.
        let tolerance = if is_visible { 0.5 } else { 90.0 };
        let mut open: Option<(usize, f32)> = None;
        let (mut shown, mut pen) = (Vec::new(), 0.0);
        for (glyph, text) in run.letters().filter(|(_, text)| is_visible || !text.is_empty()) {
            let code = self.fonts.code(run, glyph, text, is_visible);
            let line =
                (code.font, if is_visible { glyph.y } else { open.map_or(glyph.y, |(_, y)| y) });
            if open.replace(line) != Some(line) {
                self.ops
                    .extend((!shown.is_empty()).then(|| {
                        operator("TJ", vec![DictItem::Array(std::mem::take(&mut shown))])
                    }));
                self.ops.push(operator(
                    "Tf",
                    vec![images::name(&Fonts::name(code.font)), DictItem::Int(1)],
                ));
                self.ops.push(Op::SetTextMatrix {
                    matrix: TextMatrix::Raw(numbers(transform.pre_concat(Transform::from_row(
                        run.size, 0.0, 0.0, -run.size, glyph.x, glyph.y,
                    )))),
                });
                pen = glyph.x;
            }
            let back = ((pen - glyph.x) / run.size * UNITS_PER_EM).round();
            if back.abs() > tolerance {
                shown.push(DictItem::Int(back as i64));
                pen -= back / UNITS_PER_EM * run.size;
            }
            match shown.last_mut() {
                Some(DictItem::String { data, .. }) => data.push(code.byte),
                _ => shown.push(DictItem::String { data: vec![code.byte], literal: false }),
            }
            pen += code.width / UNITS_PER_EM * run.size;
        }
        self.ops.extend((!shown.is_empty()).then(|| operator("TJ", vec![DictItem::Array(shown)])));
    }

    /// With a window, the text is invisible and lies over a picture of itself.
    fn text(&mut self, lettering: &Lettering, window: Option<Rect>) {
        self.ops.push(Op::StartTextSection);
        for (run, fill) in lettering.runs.iter().filter(|(run, _)| run.size > 0.0) {
            if window.is_none() {
                self.ops.push(Op::SetFillColor { col: colour(*fill) });
            }
            if window.is_none_or(|window| lettering.starts_in(run, window)) {
                self.run(run, lettering.transform, window.is_none());
            }
        }
        self.ops.push(Op::EndTextSection);
    }
}
