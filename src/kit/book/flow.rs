//! Stacks strips in the columns of one page after another.
//!
//! A page is filled with bands. A band is either one wide unit, or units in columns, which are made
//! equally long if anything follows them on the page or if the text ends.

use std::ops::Range;

use indexmap::IndexSet;

use super::document::Break;
use super::strip::{Keep, Strip, height_of};
use crate::units::{Mm, Point, Rect};

/// Where text goes on a page.
#[derive(Clone, Copy)]
pub struct TextArea {
    pub bounds: Rect,
    pub columns: usize,
    pub gutter: Mm,
}

impl TextArea {
    pub fn column_width(self) -> Mm {
        (self.bounds.width + self.gutter) / self.columns as f64 - self.gutter
    }
}

/// A strip, and its top left on its page.
pub type PlacedStrip<'a> = (&'a Strip, Point);

/// Strips that go into one column together. There is at least one.
#[derive(Clone, Copy)]
struct Unit<'a>(&'a [Strip]);

impl<'a> Unit<'a> {
    fn is_wide(self) -> bool {
        self.0.iter().any(|strip| strip.is_wide)
    }

    /// The head of its table, if it is at the top of a column.
    fn repeated_head(self, is_at_top: bool) -> Option<&'a Strip> {
        self.0[0].table_head.as_deref().filter(|_| is_at_top)
    }

    fn height(self, is_at_top: bool) -> Mm {
        let above = if is_at_top { Mm::ZERO } else { self.0[0].space_above };
        above
            + self.repeated_head(is_at_top).map_or(Mm::ZERO, |head| head.height)
            + height_of(self.0)
    }
}

/// Divides strips into units, none of which is taller than `height` unless one strip is.
fn units(strips: &[Strip], height: Mm) -> Vec<Unit<'_>> {
    let mut units: Vec<Unit> = vec![Unit(strips)];
    for (round, firmness) in
        [Some(Keep::IfItFits), Some(Keep::Always), None].into_iter().enumerate()
    {
        let holds = |strip: &Strip, next: &Strip| {
            firmness.is_some_and(|firmness| strip.keep >= firmness)
                && next.break_before.is_none()
                && (next.is_wide || !strip.is_wide)
        };
        let mut finer = Vec::new();
        for unit in units {
            if round > 0 && unit.height(true).fits_in(height) {
                finer.push(unit);
            } else {
                finer.extend(unit.0.chunk_by(holds).map(Unit));
            }
        }
        units = finer;
    }
    units
}

struct Flow<'a> {
    area: TextArea,
    /// The footnotes, each set across the page.
    notes: &'a [Strip],
    /// The line above a page's footnotes.
    note_line: &'a Strip,
    pages: Vec<Vec<PlacedStrip<'a>>>,
    page: Vec<PlacedStrip<'a>>,
    /// How much of the page's height its bands take.
    filled: Mm,
    /// The notes that have been referred to. Those from `first_note` on belong to this page.
    notes_met: IndexSet<usize>,
    first_note: usize,
}

impl<'a> Flow<'a> {
    /// The height that this page's notes take, with any new ones of these units.
    fn notes_height(&self, units: &[Unit]) -> Mm {
        let strips = units.iter().flat_map(|unit| unit.0);
        let new =
            strips.flat_map(|strip| &strip.notes).filter(|note| !self.notes_met.contains(*note));
        let notes: IndexSet<&usize> =
            self.notes_met.iter().skip(self.first_note).chain(new).collect();
        let line = if notes.is_empty() { Mm::ZERO } else { self.note_line.height };
        notes.into_iter().fold(line, |sum, note| sum + self.notes[*note].height)
    }

    /// Where a band that starts with this unit would have its top.
    fn band_top(&self, first: Unit) -> Mm {
        if self.page.is_empty() { Mm::ZERO } else { self.filled + first.0[0].space_above }
    }

    /// Deals units into columns of a height. It is `None` if they do not all fit.
    fn columns(&self, units: &[Unit], height: Mm) -> Option<Vec<Range<usize>>> {
        let most = if units[0].is_wide() { 1 } else { self.area.columns };
        let mut starts = vec![0];
        let mut taken = Mm::ZERO;
        for (index, unit) in units.iter().enumerate() {
            let is_broken = unit.0[0].break_before.is_some();
            if index > 0 && (is_broken || !(taken + unit.height(false)).fits_in(height)) {
                starts.push(index);
                taken = Mm::ZERO;
            }
            taken += unit.height(starts.last() == Some(&index));
            if starts.len() > most || !taken.fits_in(height) {
                return None;
            }
        }
        let ends = starts.iter().skip(1).copied().chain([units.len()]);
        Some(starts.iter().zip(ends).map(|(start, end)| *start..end).collect())
    }

    /// The height that is left for a band of these units.
    fn room_for(&self, units: &[Unit]) -> Mm {
        self.area.bounds.height - self.band_top(units[0]) - self.notes_height(units)
    }

    /// The shortest columns that hold all the units.
    fn balanced(&self, units: &[Unit]) -> Option<Vec<Range<usize>>> {
        const HALVINGS: usize = 12;
        let mut too_short = Mm::ZERO;
        let mut enough = self.room_for(units);
        for _ in 0..HALVINGS {
            let height = (too_short + enough) / 2.0;
            match self.columns(units, height) {
                Some(_) => enough = height,
                None => too_short = height,
            }
        }
        self.columns(units, enough)
    }

    fn place(&mut self, units: &[Unit<'a>], columns: Vec<Range<usize>>) {
        let top = self.band_top(units[0]);
        let pitch = self.area.column_width() + self.area.gutter;
        for (number, column) in columns.into_iter().enumerate() {
            let mut y = top;
            let head = units[column.start].repeated_head(true);
            let strips = head.into_iter().chain(units[column].iter().flat_map(|unit| unit.0));
            for (index, strip) in strips.enumerate() {
                y += if index == 0 { Mm::ZERO } else { strip.space_above };
                let corner = self.area.bounds.corner().moved(Point::new(pitch * number as f64, y));
                self.page.push((strip, corner));
                self.notes_met.extend(&strip.notes);
                y += strip.height;
            }
            self.filled = self.filled.max(y);
        }
    }

    /// Sets the page's notes at its foot. Those that a tall unit leaves no room for wait for the
    /// next page.
    fn place_notes(&mut self) {
        let mut strips = vec![self.note_line];
        let mut height = self.note_line.height;
        for index in self.notes_met.iter().skip(self.first_note) {
            let note = &self.notes[*index];
            let is_alone = self.page.is_empty() && strips.len() == 1;
            if !is_alone && !(self.filled + height + note.height).fits_in(self.area.bounds.height) {
                break;
            }
            height += note.height;
            strips.push(note);
        }
        if strips.len() == 1 {
            return;
        }
        self.first_note += strips.len() - 1;
        let mut y = self.area.bounds.bottom() - height;
        for strip in strips {
            self.page.push((strip, Point::new(self.area.bounds.x, y)));
            y += strip.height;
        }
    }

    fn end_page(&mut self) {
        self.place_notes();
        self.pages.push(std::mem::take(&mut self.page));
        self.filled = Mm::ZERO;
    }

    /// Places as much of a run of units as the page has room for, and returns how many that is.
    /// They are all wide, or none is. `reserved` is the height to leave below the last of them.
    fn add_band(&mut self, run: &[Unit<'a>], reserved: Mm) -> usize {
        let fits = |count: &usize| {
            let reserved = if *count == run.len() { reserved } else { Mm::ZERO };
            self.columns(&run[..*count], self.room_for(&run[..*count]) - reserved).is_some()
        };
        let count = (1..=run.len()).take_while(fits).count();
        // A fresh page would do no better for a unit that an empty one cannot hold.
        let units = &run[..count.max(usize::from(self.page.is_empty()))];
        if !units.is_empty() {
            let columns = match count == run.len() {
                true => self.balanced(units),
                false => self.columns(units, self.room_for(units)),
            };
            self.place(units, columns.unwrap_or_else(|| Vec::from_iter(std::iter::once(0..1))));
        }
        units.len()
    }
}

/// The strips of each page. There is at least one page.
pub fn flow<'a>(
    strips: &'a [Strip],
    notes: &'a [Strip],
    note_line: &'a Strip,
    area: TextArea,
) -> Vec<Vec<PlacedStrip<'a>>> {
    let mut flow = Flow {
        area,
        notes,
        note_line,
        pages: Vec::new(),
        page: Vec::new(),
        filled: Mm::ZERO,
        notes_met: IndexSet::new(),
        first_note: 0,
    };
    let units = units(strips, area.bounds.height);
    let starts_page = |unit: &Unit| unit.0[0].break_before == Some(Break::Page);
    let mut runs = units.chunk_by(|a, b| a.is_wide() == b.is_wide() && !starts_page(b)).peekable();
    while let Some(mut run) = runs.next() {
        if starts_page(&run[0]) && !flow.page.is_empty() {
            flow.end_page();
        }
        // A wide heading needs room for the start of its text.
        let is_kept = run[run.len() - 1].0.last().is_some_and(|strip| strip.keep == Keep::Always);
        let next = runs.peek().map(|next| next[0]).filter(|next| is_kept && !starts_page(next));
        let reserved = next.map_or(Mm::ZERO, |next| next.height(false));
        loop {
            run = &run[flow.add_band(run, reserved)..];
            if run.is_empty() {
                break;
            }
            flow.end_page();
        }
    }
    flow.end_page();
    while flow.first_note < flow.notes_met.len() {
        flow.end_page();
    }
    flow.pages
}
