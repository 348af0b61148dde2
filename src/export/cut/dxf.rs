//! A cut file as DXF of release 12, which every cutter's program reads. It is in millimetres from
//! the page's bottom left, with y pointing up.

use std::fmt::Display;

use crate::face::LineStyle;
use crate::sheet::{Course, ToolPath};
use crate::units::{Mm, Point, Size, rounded};

// The group codes that are written.
const KIND: u16 = 0;
const TEXT: u16 = 1;
const NAME: u16 = 2;
const LINE_TYPE: u16 = 6;
const LAYER: u16 = 8;
const VARIABLE: u16 = 9;
const X: u16 = 10;
const Y: u16 = 20;
const RADIUS: u16 = 40;
const BULGE: u16 = 42;
const COLOUR: u16 = 62;
const HAS_VERTICES: u16 = 66;
const FLAGS: u16 = 70;

const MILLIMETRES: u8 = 4;

/// The name of an operation's layer, and the number of its colour: red cuts, and blue scores.
fn layer(operation: LineStyle) -> (&'static str, u8) {
    match operation {
        LineStyle::Cut => ("CUT", 1),
        LineStyle::Fold => ("FOLD", 5),
    }
}

struct DxfWriter {
    text: String,
    page_height: Mm,
}

impl DxfWriter {
    fn put(&mut self, code: u16, value: impl Display) -> &mut DxfWriter {
        self.text += &format!("{code:>3}\r\n{value}\r\n");
        self
    }

    fn point(&mut self, point: Point) -> &mut DxfWriter {
        let y = self.page_height - point.y;
        self.put(X, rounded(point.x.0, 4)).put(Y, rounded(y.0, 4))
    }

    fn section(&mut self, name: &str, write: impl FnOnce(&mut DxfWriter)) {
        write(self.put(KIND, "SECTION").put(NAME, name));
        self.put(KIND, "ENDSEC");
    }

    fn layers(&mut self) {
        self.put(KIND, "TABLE").put(NAME, "LAYER").put(FLAGS, 2);
        for (name, colour) in [LineStyle::Fold, LineStyle::Cut].map(layer) {
            self.put(KIND, "LAYER")
                .put(NAME, name)
                .put(FLAGS, 0)
                .put(COLOUR, colour)
                .put(LINE_TYPE, "CONTINUOUS");
        }
        self.put(KIND, "ENDTAB");
    }

    /// One entity for the whole line, since separate lines and arcs join badly.
    fn path(&mut self, ToolPath { operation, course }: &ToolPath) {
        let (name, colour) = layer(*operation);
        if let Course::Circle(centre, radius) = course {
            self.put(KIND, "CIRCLE").put(LAYER, name).put(COLOUR, colour);
            self.point(*centre).put(RADIUS, rounded(radius.0, 4));
            return;
        }
        self.put(KIND, "POLYLINE").put(LAYER, name).put(COLOUR, colour).put(HAS_VERTICES, 1);
        self.put(X, 0).put(Y, 0).put(FLAGS, u8::from(course.is_closed()));
        // It runs anticlockwise, so each vertex has the bulge of the step that led to it.
        let vertices = course.vertices();
        for (index, vertex) in vertices.iter().enumerate().rev() {
            let before = vertices[(index + vertices.len() - 1) % vertices.len()];
            self.put(KIND, "VERTEX").put(LAYER, name).point(vertex.point);
            if before.bulge != 0.0 {
                self.put(BULGE, rounded(before.bulge, 6));
            }
        }
        self.put(KIND, "SEQEND").put(LAYER, name);
    }
}

/// The scores come first, as in the SVG file.
pub fn document(paths: &[ToolPath], page: Size) -> String {
    let mut dxf = DxfWriter { text: String::new(), page_height: page.height };
    dxf.section("HEADER", |dxf| {
        dxf.put(VARIABLE, "$ACADVER").put(TEXT, "AC1009");
        dxf.put(VARIABLE, "$INSUNITS").put(FLAGS, MILLIMETRES);
    });
    dxf.section("TABLES", DxfWriter::layers);
    dxf.section("ENTITIES", |dxf| {
        for operation in [LineStyle::Fold, LineStyle::Cut] {
            paths.iter().filter(|path| path.operation == operation).for_each(|path| dxf.path(path));
        }
    });
    dxf.put(KIND, "EOF");
    dxf.text
}
