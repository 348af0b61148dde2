//! A cut file as SVG, in millimetres on the whole page: red hairlines cut, and blue ones score.

use crate::face::LineStyle;
use crate::sheet::{Course, ToolPath, Vertex};
use crate::units::{Mm, Point, Size, rounded};

fn number(length: Mm) -> String {
    const DECIMALS: usize = 4;
    rounded(length.0, DECIMALS)
}

fn pair(point: Point) -> String {
    format!("{} {}", number(point.x), number(point.y))
}

/// The path data that leads from a vertex to the next.
fn step(from: Vertex, to: Point) -> String {
    if from.bulge == 0.0 {
        return format!("L{}", pair(to));
    }
    let half_angle = 2.0 * from.bulge.atan();
    let radius = number(to.minus(from.point).length() / 2.0 / half_angle.sin());
    format!("A{radius} {radius} 0 0 1 {}", pair(to))
}

fn path_data(course: &Course) -> String {
    let vertices = course.vertices();
    let mut data = format!("M{}", pair(vertices[0].point));
    for ends in vertices.windows(2) {
        data += &step(ends[0], ends[1].point);
    }
    if course.is_closed() {
        let last = vertices[vertices.len() - 1];
        if last.bulge != 0.0 {
            data += &step(last, vertices[0].point);
        }
        data += "Z";
    }
    data
}

/// A `<g>` element with the paths of one operation, or nothing if there are none.
fn group(paths: &[ToolPath], operation: LineStyle) -> String {
    let (id, colour) = match operation {
        LineStyle::Fold => ("fold", "#0000ff"),
        LineStyle::Cut => ("cut", "#ff0000"),
    };
    let mut elements = String::new();
    for path in paths.iter().filter(|path| path.operation == operation) {
        elements += &format!("  <path d=\"{}\"/>\n", path_data(&path.course));
    }
    if elements.is_empty() {
        return String::new();
    }
    format!(
        "<g id=\"{id}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"0.025\">\n{elements}</g>\n"
    )
}

/// The text of the file that cuts and scores these paths.
///
/// The scores come first, since a piece that has been cut out would slip under the tool.
pub fn document(paths: &[ToolPath], page: Size) -> String {
    let width = number(page.width);
    let height = number(page.height);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}mm\" height=\"{height}mm\" \
         viewBox=\"0 0 {width} {height}\">\n"
    );
    svg += &group(paths, LineStyle::Fold);
    svg += &group(paths, LineStyle::Cut);
    svg + "</svg>\n"
}
