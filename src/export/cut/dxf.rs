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

/// The value of `$INSUNITS` that stands for millimetres.
const MILLIMETRES: u8 = 4;
// The numbers of the layers' colours.
const RED: u8 = 1;
const BLUE: u8 = 5;

const LENGTH_DECIMALS: usize = 4;
const BULGE_DECIMALS: usize = 6;

/// Scores come first, since a piece that has been cut out would slip under the tool.
const OPERATIONS: [LineStyle; 2] = [LineStyle::Fold, LineStyle::Cut];

/// The name of an operation's layer, and the number of its colour.
fn layer(operation: LineStyle) -> (&'static str, u8) {
    match operation {
        LineStyle::Cut => ("CUT", RED),
        LineStyle::Fold => ("FOLD", BLUE),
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
        self.put(X, rounded(point.x.0, LENGTH_DECIMALS)).put(Y, rounded(y.0, LENGTH_DECIMALS))
    }

    fn section(&mut self, name: &str, write: impl FnOnce(&mut DxfWriter)) {
        self.put(KIND, "SECTION").put(NAME, name);
        write(self);
        self.put(KIND, "ENDSEC");
    }

    fn layers(&mut self) {
        self.put(KIND, "TABLE").put(NAME, "LAYER").put(FLAGS, OPERATIONS.len());
        for (name, colour) in OPERATIONS.map(layer) {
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
            self.point(*centre).put(RADIUS, rounded(radius.0, LENGTH_DECIMALS));
            return;
        }
        self.put(KIND, "POLYLINE").put(LAYER, name).put(COLOUR, colour).put(HAS_VERTICES, 1);
        self.put(X, 0).put(Y, 0).put(FLAGS, u8::from(course.is_closed()));
        // The line runs anticlockwise, so each vertex has the bulge of the step that led to it.
        let vertices = course.vertices();
        for (index, vertex) in vertices.iter().enumerate().rev() {
            let before = vertices[(index + vertices.len() - 1) % vertices.len()];
            self.put(KIND, "VERTEX").put(LAYER, name).point(vertex.point);
            if before.bulge != 0.0 {
                self.put(BULGE, rounded(before.bulge, BULGE_DECIMALS));
            }
        }
        self.put(KIND, "SEQEND").put(LAYER, name);
    }
}

/// The text of the file that cuts and scores these paths.
pub fn document(paths: &[ToolPath], page: Size) -> String {
    let mut dxf = DxfWriter { text: String::new(), page_height: page.height };
    dxf.section("HEADER", |dxf| {
        dxf.put(VARIABLE, "$ACADVER").put(TEXT, "AC1009");
        dxf.put(VARIABLE, "$INSUNITS").put(FLAGS, MILLIMETRES);
    });
    dxf.section("TABLES", DxfWriter::layers);
    dxf.section("ENTITIES", |dxf| {
        for operation in OPERATIONS {
            for path in paths.iter().filter(|path| path.operation == operation) {
                dxf.path(path);
            }
        }
    });
    dxf.put(KIND, "EOF");
    dxf.text
}
