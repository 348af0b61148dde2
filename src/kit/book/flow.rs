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
pub struct ColumnArea {
    pub bounds: Rect,
    pub columns: usize,
    pub gutter: Mm,
}

impl ColumnArea {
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
    fn first(self) -> &'a Strip {
        &self.0[0]
    }

    fn starts_page(self) -> bool {
        self.first().break_before == Some(Break::Page)
    }

    /// Whether the unit must be on one page with what follows it, as a heading must.
    fn is_kept_with_next(self) -> bool {
        self.0.last().is_some_and(|strip| strip.keep == Keep::Always)
    }

    fn is_wide(self) -> bool {
        self.0.iter().any(|strip| strip.is_wide)
    }

    /// The head of the unit's table, if the unit is at the top of a column.
    fn repeated_head(self, is_at_top: bool) -> Option<&'a Strip> {
        self.first().table_head.as_deref().filter(|_| is_at_top)
    }

    fn height(self, is_at_top: bool) -> Mm {
        let above = if is_at_top { Mm::ZERO } else { self.first().space_above };
        let head = self.repeated_head(is_at_top).map_or(Mm::ZERO, |head| head.height);
        above + head + height_of(self.0)
    }
}

/// Divides strips wherever they are kept together less firmly than `firmness`.
fn divided(strips: &[Strip], firmness: Keep) -> impl Iterator<Item = Unit<'_>> {
    let holds = move |strip: &Strip, next: &Strip| {
        strip.keep >= firmness && next.break_before.is_none() && (next.is_wide || !strip.is_wide)
    };
    strips.chunk_by(holds).map(Unit)
}

/// Divides strips into units, none of which is taller than `height` unless one strip is.
fn units(strips: &[Strip], height: Mm) -> Vec<Unit<'_>> {
    let fits = |unit: Unit| unit.height(true).fits_in(height);
    let mut units = Vec::new();
    for unit in divided(strips, Keep::IfItFits) {
        if fits(unit) {
            units.push(unit);
            continue;
        }
        for part in divided(unit.0, Keep::Always) {
            if fits(part) {
                units.push(part);
            } else {
                units.extend(part.0.chunks(1).map(Unit));
            }
        }
    }
    units
}

/// The pages that are full, and the one that is being filled.
struct PageFiller<'a> {
    area: ColumnArea,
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

impl<'a> PageFiller<'a> {
    /// The height that this page's notes take, with any new ones of these units.
    fn notes_height(&self, units: &[Unit]) -> Mm {
        let mut notes: IndexSet<&usize> = self.notes_met.iter().skip(self.first_note).collect();
        for strip in units.iter().flat_map(|unit| unit.0) {
            notes.extend(strip.notes.iter().filter(|note| !self.notes_met.contains(*note)));
        }
        let line = if notes.is_empty() { Mm::ZERO } else { self.note_line.height };
        notes.into_iter().fold(line, |sum, note| sum + self.notes[*note].height)
    }

    /// Where a band that starts with this unit would have its top.
    fn band_top(&self, unit: Unit) -> Mm {
        if self.page.is_empty() { Mm::ZERO } else { self.filled + unit.first().space_above }
    }

    /// Deals units into columns of a height. It is `None` if they do not all fit.
    fn columns(&self, units: &[Unit], height: Mm) -> Option<Vec<Range<usize>>> {
        let most = if units[0].is_wide() { 1 } else { self.area.columns };
        let mut starts = vec![0];
        let mut taken = Mm::ZERO;
        for (index, unit) in units.iter().enumerate() {
            let is_broken = unit.first().break_before.is_some();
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

    /// Puts a band on the page. `columns` has the indexes of the units in each column.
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
        let least = if self.page.is_empty() { 1 } else { 0 };
        let units = &run[..count.max(least)];
        if units.is_empty() {
            return 0;
        }
        let columns = if count == run.len() {
            self.balanced(units)
        } else {
            self.columns(units, self.room_for(units))
        };
        let first_unit_alone = 0..1;
        self.place(units, columns.unwrap_or_else(|| vec![first_unit_alone]));
        units.len()
    }

    /// Places all of a run of units, on as many pages as it takes.
    fn add_run(&mut self, mut run: &[Unit<'a>], reserved: Mm) {
        if run[0].starts_page() && !self.page.is_empty() {
            self.end_page();
        }
        loop {
            let placed = self.add_band(run, reserved);
            run = &run[placed..];
            if run.is_empty() {
                return;
            }
            self.end_page();
        }
    }

    /// Ends the last page, and adds as many more as the notes that are still waiting need.
    fn finish(mut self) -> Vec<Vec<PlacedStrip<'a>>> {
        self.end_page();
        while self.first_note < self.notes_met.len() {
            self.end_page();
        }
        self.pages
    }
}

/// The strips of each page. There is at least one page.
pub fn flow<'a>(
    strips: &'a [Strip],
    notes: &'a [Strip],
    note_line: &'a Strip,
    area: ColumnArea,
) -> Vec<Vec<PlacedStrip<'a>>> {
    let mut filler = PageFiller {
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
    let mut runs = units.chunk_by(|a, b| a.is_wide() == b.is_wide() && !b.starts_page()).peekable();
    while let Some(run) = runs.next() {
        // A wide heading needs room for the start of its text.
        let is_kept = run[run.len() - 1].is_kept_with_next();
        let reserved = match runs.peek() {
            Some(next) if is_kept && !next[0].starts_page() => next[0].height(false),
            _ => Mm::ZERO,
        };
        filler.add_run(run, reserved);
    }
    filler.finish()
}
