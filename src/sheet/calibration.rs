//! A two-sided sheet that shows how far a printer's backs miss its fronts.

use super::{Flip, LabelSetter, Page, PageItem, Stroke};
use crate::face::LineStyle;
use crate::game::PrintSettings;
use crate::units::{Mm, Point, Size, rounded};

/// The scale runs this many millimetres each way.
const RANGE: i32 = 6;
const TEXT_SIZE: Mm = Mm(3.6);

fn cross(centre: Point) -> Vec<PageItem> {
    let (arm, stroke) =
        (Mm(18.0), Stroke { width: Mm(0.3), colour: svgtypes::Color::black(), dashes: None });
    let line = |to: Point| {
        PageItem::line(centre.moved(Point::new(-to.x, -to.y)), centre.moved(to), stroke)
    };
    vec![line(Point::new(arm, Mm::ZERO)), line(Point::new(Mm::ZERO, arm))]
}

/// Two scales, which the arms of the cross on the other side run through.
fn scales(centre: Point, labels: &LabelSetter) -> Vec<PageItem> {
    let at = |x: f64, y: f64| centre.moved(Point::new(Mm(x), Mm(y)));
    let mut items = vec![
        labels.label("right", Mm(2.6), at(8.0, -9.5), 0.0, Mm(10.0)),
        labels.label("down", Mm(2.6), at(-10.5, 10.0), 0.5, Mm(10.0)),
    ];
    for half in -2 * RANGE..=2 * RANGE {
        let (offset, length) =
            (f64::from(half) / 2.0, [4.0, 1.5, 2.8, 1.5][half.rem_euclid(4) as usize]);
        items.push(PageItem::line(at(offset, -9.0), at(offset, -9.0 - length), LineStyle::Cut));
        items.push(PageItem::line(at(-9.0, offset), at(-9.0 - length, offset), LineStyle::Cut));
        if half % 4 == 0 {
            items.push(labels.label(&rounded(offset, 0), Mm(2.0), at(offset, -13.6), 0.5, Mm(1.9)));
            items.push(labels.label(
                &rounded(offset, 0),
                Mm(2.0),
                at(-13.6, offset + 0.65),
                1.0,
                Mm(3.0),
            ));
        }
    }
    items
}

/// The front, which has crosses, and the back, which has scales.
pub fn calibration(print: &PrintSettings, flip: Flip, labels: &LabelSetter) -> [Page; 2] {
    let size = print.paper.portrait();
    let (used, middle) = (size.at_origin().grown(-Mm(14.0)), size.at_origin().centre());
    let [mut front, mut back] =
        ["front", "back"].map(|side| Page::new(size, used, side.to_owned()));
    for centre in used.grown(-Mm(20.0)).corners().into_iter().chain([middle]) {
        front.items.extend(cross(centre));
        back.items.extend(scales(
            flip.axis(size)
                .mirror(size, Size::default().at(centre), super::Rotation::None)
                .0
                .corner(),
            labels,
        ));
    }
    let edge = if flip == Flip::LongEdge { "long" } else { "short" };
    let Point { x, y } = print.back_offset;
    let [right, down] = [x, y].map(|length| rounded(length.0, 2));
    let last_step = match print.back_offset == Point::default() {
        true => "4. Write the readings under [print]:  back_offset = [\"RIGHTmm\", \"DOWNmm\"]"
            .to_owned(),
        false => format!(
            "4. Add the readings to the offset of this sheet, which is [\"{right}mm\", \"{down}mm\"]."
        ),
    };
    let steps = [
        "1. Hold this sheet up to a light, with this side toward you and this text upright."
            .to_owned(),
        "2. On the middle target, read where the upright line crosses the scale named right."
            .to_owned(),
        "3. Read where the level line crosses the scale named down. Both are in millimetres."
            .to_owned(),
        last_step,
        "If the corners disagree, the printer skews or scales: use the middle, and add bleed."
            .to_owned(),
    ];
    let line = |number: usize, text: &str| {
        labels.label(
            text,
            TEXT_SIZE,
            Point::new(used.x + Mm(12.0), middle.y + Mm(30.0) + TEXT_SIZE * 1.7 * number as f64),
            0.0,
            used.width - Mm(24.0),
        )
    };
    back.items.extend(steps.iter().enumerate().map(|(number, step)| line(number, step)));
    let advice = format!(
        "Print both pages on one sheet at 100%, flipped on the {edge} edge. Then read the other side."
    );
    front.items.push(labels.label(
        &advice,
        TEXT_SIZE,
        middle.moved(Point::new(Mm::ZERO, Mm(-72.0))),
        0.5,
        used.width,
    ));
    [front, back]
}
