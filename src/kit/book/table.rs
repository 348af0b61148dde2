//! Tables.

use std::sync::Arc;

use super::Strip;
use super::markdown::Word;
use super::set::{BODY_SIZE, Prose, RULE, Setter};
use crate::diag::{Code, Diagnostic, excerpt};
use crate::sheet::{PageItem, Rotation, Stroke};
use crate::text::{Align, Wrap};
use crate::units::{Mm, Point};

const COLUMN_GAP: Mm = Mm(4.0);
const PADDING: Mm = Mm(0.7);

/// Each column gets its longest word, and the rest is shared by how much more each could use.
fn widths(cells: &[Vec<Prose>], columns: usize, room: Mm) -> Vec<Mm> {
    let widest = |column: usize, room: f32| {
        let lines = cells
            .iter()
            .filter_map(|row| row.get(column))
            .flat_map(|cell| cell.shaped.lines(room, Wrap::BetweenWords));
        f64::from(lines.map(|line| line.extent()).fold(0.0, f32::max)) + 0.05
    };
    let (least, most): (Vec<f64>, Vec<f64>) =
        (0..columns).map(|column| (widest(column, 0.0), widest(column, f32::INFINITY))).unzip();
    // A short column is never wrapped to make room for a long one.
    let fair = room.0 / columns as f64;
    let least: Vec<f64> = least
        .iter()
        .zip(&most)
        .map(|(least, most)| if *most <= fair { *most } else { *least })
        .collect();
    let (all_least, all_most) = (least.iter().sum::<f64>(), most.iter().sum::<f64>());
    let share = ((room.0 - all_least) / (all_most - all_least).max(1e-6)).clamp(0.0, 1.0);
    least
        .iter()
        .zip(most)
        .map(|(least, most)| Mm((least + (most - least) * share) * (room.0 / all_least).min(1.0)))
        .collect()
}

impl Setter<'_, '_> {
    pub fn table(&mut self, aligns: &[Align], rows: &[Vec<Vec<Word>>], left: Mm) -> Vec<Strip> {
        let mut cells: Vec<Vec<Prose>> = Vec::new();
        for (number, row) in rows.iter().enumerate() {
            cells.push(
                row.iter()
                    .map(|words| self.prose(words, BODY_SIZE * 0.95, None, number == 0))
                    .collect(),
            );
        }
        let room = self.column.width - left;
        let gap = COLUMN_GAP.min(room * 0.3 / aligns.len() as f64);
        let widths = widths(&cells, aligns.len(), room - gap * (aligns.len() - 1) as f64);
        let right = widths.iter().fold(left - gap, |right, width| right + *width + gap);
        let mut strips: Vec<Strip> = Vec::new();
        let mut head = None;
        for (number, row) in cells.iter().enumerate() {
            let (mut strip, mut x) = (
                Strip {
                    head: head.clone(),
                    keeps_with_next: number + 1 < cells.len()
                        && (number <= 1 || number + 2 == cells.len()),
                    ..Strip::default()
                },
                left,
            );
            for ((cell, width), align) in row.iter().zip(&widths).zip(aligns) {
                let mut y = PADDING;
                for line in cell.strips(x, *width, *align) {
                    strip.items.extend(
                        line.items
                            .into_iter()
                            .map(|item| item.placed(Rotation::None, Point::new(Mm::ZERO, y))),
                    );
                    y += line.height;
                }
                strip.height = strip.height.max(y + PADDING);
                x += *width + gap;
            }
            let stroke = if number == 0 {
                Stroke { colour: svgtypes::Color::black(), ..RULE }
            } else {
                Stroke { width: RULE.width / 2.0, ..RULE }
            };
            strip.items.push(PageItem::line(
                Point::new(left, strip.height),
                Point::new(right, strip.height),
                stroke,
            ));
            if !(strip.height + strips.first().map_or(Mm::ZERO, |head| head.height))
                .fits_in(self.column.height)
            {
                let start = row.first().map_or(String::new(), |cell| {
                    excerpt(&cell.shaped.text(), 20).replace('…', "")
                });
                self.report(
                    Diagnostic::new(
                        Code::TextOverflow,
                        "a row of this table is taller than a page",
                    )
                    .hint("split the row, or make it a list"),
                    &start,
                );
            }
            head = head.or_else(|| Some(Arc::new(strip.clone())));
            strips.push(strip);
        }
        strips
    }
}
