//! A two-sided sheet that shows how far a printer's backs miss its fronts.
//!
//! It has five targets. Each is a cross on the front, and two scales behind it that the cross's
//! arms show through when the sheet is held up to a light.

use svgtypes::Color;

use super::label::{Label, LabelAnchor, LabelSetter};
use super::page::{Page, PageItem, Stroke};
use super::paper_sheet::{Flip, PaperSheet};
use crate::face::LineStyle;
use crate::game::PrintSettings;
use crate::units::{Mm, Point, Size, rounded};

const MARGIN: Mm = Mm(14.0);
/// How far inside the margins the centres of the corner targets are.
const TARGET_INSET: Mm = Mm(20.0);
const INSTRUCTION_SIZE: Mm = Mm(3.6);

/// Each scale runs this many millimetres each way from 0.
const SCALE_RANGE_MM: i32 = 6;
/// How far above a target's centre, or to its left, the ticks of a scale start.
const TICK_DISTANCE_MM: f64 = 9.0;
/// How far from a target's centre the numbers of a scale are.
const NUMBER_DISTANCE_MM: f64 = 13.6;

fn cross(centre: Point) -> [PageItem; 2] {
    const ARM: Mm = Mm(18.0);
    let stroke = Stroke { width: Mm(0.3), colour: Color::black(), dashes: None };
    [Point::new(ARM, Mm::ZERO), Point::new(Mm::ZERO, ARM)].map(|tip| {
        let opposite_tip = Point::new(-tip.x, -tip.y);
        PageItem::line(centre.moved(opposite_tip), centre.moved(tip), stroke)
    })
}

/// The point that lies `right` and `down` millimetres from a target's centre.
fn on_target(centre: Point, right: f64, down: f64) -> Point {
    centre.moved(Point::new(Mm(right), Mm(down)))
}

/// The two scales of one target: "right" above its centre, and "down" to the left of it.
fn scales(centre: Point, labels: &LabelSetter) -> Vec<PageItem> {
    /// The lengths of the ticks over two millimetres. The first of them has a number.
    const TICK_LENGTHS_MM: [f64; 4] = [4.0, 1.5, 2.8, 1.5];
    let at = |right: f64, down: f64| on_target(centre, right, down);
    let name = |text, position, anchor| {
        labels.set(&Label { text, font_size: Mm(2.6), position, anchor, max_width: Mm(10.0) })
    };
    let mut items = vec![
        name("right", at(8.0, -9.5), LabelAnchor::Start),
        name("down", at(-10.5, 10.0), LabelAnchor::Middle),
    ];
    for half_millimetres in -2 * SCALE_RANGE_MM..=2 * SCALE_RANGE_MM {
        let reading = f64::from(half_millimetres) / 2.0;
        let tick_index = half_millimetres.rem_euclid(TICK_LENGTHS_MM.len() as i32) as usize;
        let start = -TICK_DISTANCE_MM;
        let end = start - TICK_LENGTHS_MM[tick_index];
        items.push(PageItem::line(at(reading, start), at(reading, end), LineStyle::Cut));
        items.push(PageItem::line(at(start, reading), at(end, reading), LineStyle::Cut));
        if tick_index == 0 {
            items.extend(scale_numbers(centre, reading, labels));
        }
    }
    items
}

/// The number of one reading on each of a target's scales.
fn scale_numbers(centre: Point, reading: f64, labels: &LabelSetter) -> [PageItem; 2] {
    /// Lowers a number so that its middle, and not its baseline, is level with its tick.
    const HALF_DIGIT_MM: f64 = 0.65;
    let above = Label {
        text: &rounded(reading, 0),
        font_size: Mm(2.0),
        position: on_target(centre, reading, -NUMBER_DISTANCE_MM),
        anchor: LabelAnchor::Middle,
        max_width: Mm(1.9),
    };
    let beside = Label {
        position: on_target(centre, -NUMBER_DISTANCE_MM, reading + HALF_DIGIT_MM),
        anchor: LabelAnchor::End,
        max_width: Mm(3.0),
        ..above
    };
    [labels.set(&above), labels.set(&beside)]
}

/// The step that says what to do with the readings, for a sheet that is printed with this offset.
fn last_step(back_offset: Point) -> String {
    if back_offset == Point::default() {
        return "4. Write the readings under [print]:  back_offset = [\"RIGHTmm\", \"DOWNmm\"]"
            .to_owned();
    }
    let right = rounded(back_offset.x.0, 2);
    let down = rounded(back_offset.y.0, 2);
    format!(
        "4. Add the readings to the offset of this sheet, which is [\"{right}mm\", \"{down}mm\"]."
    )
}

fn add_reading_instructions(back: &mut Page, back_offset: Point, labels: &LabelSetter) {
    const INDENT: Mm = Mm(12.0);
    const BELOW_MIDDLE: Mm = Mm(30.0);
    const LINE_HEIGHT: f64 = 1.7;
    let lines = [
        "1. Hold this sheet up to a light, with this side toward you and this text upright.",
        "2. On the middle target, read where the upright line crosses the scale named right.",
        "3. Read where the level line crosses the scale named down. Both are in millimetres.",
        &last_step(back_offset),
        "If the corners disagree, the printer skews or scales: use the middle, and add bleed.",
    ];
    let left = back.content_area.x + INDENT;
    let first_baseline = back.size.at_origin().centre().y + BELOW_MIDDLE;
    for (index, text) in lines.into_iter().enumerate() {
        let baseline = first_baseline + INSTRUCTION_SIZE * LINE_HEIGHT * index as f64;
        back.items.push(labels.set(&Label {
            text,
            font_size: INSTRUCTION_SIZE,
            position: Point::new(left, baseline),
            anchor: LabelAnchor::Start,
            max_width: back.content_area.width - INDENT * 2.0,
        }));
    }
}

fn add_printing_instruction(front: &mut Page, flip: Flip, labels: &LabelSetter) {
    const ABOVE_MIDDLE: Mm = Mm(72.0);
    let edge = match flip {
        Flip::LongEdge => "long",
        Flip::ShortEdge => "short",
    };
    let text = format!(
        "Print both pages on one sheet at 100%, flipped on the {edge} edge. \
         Then read the other side."
    );
    let middle = front.size.at_origin().centre();
    front.items.push(labels.set(&Label {
        text: &text,
        font_size: INSTRUCTION_SIZE,
        position: Point::new(middle.x, middle.y - ABOVE_MIDDLE),
        anchor: LabelAnchor::Middle,
        max_width: front.content_area.width,
    }));
}

/// The sheet of `deckpress calibrate`, for a printer that turns paper over by `flip`.
pub fn calibration_sheet(print: &PrintSettings, flip: Flip, labels: &LabelSetter) -> PaperSheet {
    let size = print.paper.portrait();
    let content_area = size.at_origin().grown(-MARGIN);
    let mut front = Page::new(size, content_area, "front".to_owned());
    let mut back = Page::new(size, content_area, "back".to_owned());

    let corners = content_area.grown(-TARGET_INSET).corners();
    let middle = size.at_origin().centre();
    for centre in corners.into_iter().chain([middle]) {
        let behind = flip.axis(size).bounds_behind(size, Size::default().at(centre));
        front.items.extend(cross(centre));
        back.items.extend(scales(behind.corner(), labels));
    }
    add_reading_instructions(&mut back, print.back_offset, labels);
    add_printing_instruction(&mut front, flip, labels);
    PaperSheet::new(front, Some(back))
}
