//! Binds sheets into a kit: picks the sides that print, numbers them and puts them in order.

use super::split::FileRole;
use crate::game::{OwnWord, PrintSettings, Sides};
use crate::sheet::{self, Flip, LabelSetter, Page, PaperSheet, Purpose, Rotation};
use crate::units::Point;

/// All that goes into one PDF.
pub struct Kit {
    pub title: String,
    /// The pages in the order in which they print.
    pub pages: Vec<Page>,
    /// Set if the pages are to be printed on both sides of the paper.
    pub flip: Option<Flip>,
    /// How many copies of pieces the pages hold, not counting blanks.
    pub piece_count: usize,
    /// Which of the game's files this is.
    pub role: FileRole,
}

/// Turns each sheet into the pages of a file.
struct Binder<'a> {
    title: &'a str,
    labels: &'a LabelSetter<'a>,
    back_offset: Point,
    page_count: usize,
}

impl Binder<'_> {
    /// The front of a sheet, as page `number`.
    fn front(&self, mut page: Page, is_turned_over: bool, number: usize) -> Page {
        if is_turned_over {
            return self.back(page, number);
        }
        sheet::add_footer(&mut page, self.title, number, self.page_count, self.labels);
        page
    }

    /// A page of backs, as page `number`, moved to make up for the printer's error.
    fn back(&self, mut page: Page, number: usize) -> Page {
        sheet::add_footer(&mut page, self.title, number, self.page_count, self.labels);
        page.place_all(Rotation::None, self.back_offset);
        page
    }
}

/// Takes a sheet's reverse side. If it has none, an empty page keeps the later sheets in step.
fn take_back(sheet: &mut PaperSheet, labels: &LabelSetter) -> Page {
    let Page { size, content_area, purpose, .. } = sheet.front;
    let back = sheet.back.take();
    let purpose = if purpose == Purpose::Unmarked { purpose } else { Purpose::Reading };
    let caption = labels.words.get(OwnWord::EmptySide).to_owned();
    back.unwrap_or_else(|| Page { purpose, ..Page::new(size, content_area, caption) })
}

impl Kit {
    /// The kit of `deckpress calibrate`.
    pub fn calibration(print: &PrintSettings, labels: &LabelSetter) -> Kit {
        let flip = if print.sides == Sides::DuplexShort { Flip::ShortEdge } else { Flip::LongEdge };
        let sheet = sheet::calibration_sheet(print, flip, labels);
        let flip = (print.sides != Sides::Front).then_some(flip);
        Kit::bind("Calibration".to_owned(), vec![sheet], print, flip, labels)
    }

    /// Makes a kit of the sheets. With a `flip` each sheet gives two pages, and otherwise its
    /// front. If the whole game is printed with `sides = "back"`, each gives only its reverse.
    pub(super) fn bind(
        title: String,
        sheets: Vec<PaperSheet>,
        print: &PrintSettings,
        flip: Option<Flip>,
        labels: &LabelSetter,
    ) -> Kit {
        let is_backs_only = print.sides == Sides::Back;
        let flip = if is_backs_only { None } else { flip };
        let pages_per_sheet = pages_per_sheet(flip);
        let page_count = sheets.len() * pages_per_sheet;
        let binder = Binder { title: &title, labels, back_offset: print.back_offset, page_count };

        let mut pages_by_sheet = Vec::new();
        for (index, mut sheet) in sheets.into_iter().enumerate() {
            let number = index * pages_per_sheet + 1;
            let pages = if is_backs_only {
                let mut back = binder.back(take_back(&mut sheet, labels), number);
                back.bookmarks.extend(sheet.front.bookmarks);
                vec![back]
            } else if flip.is_some() {
                let back = binder.back(take_back(&mut sheet, labels), number + 1);
                vec![binder.front(sheet.front, sheet.is_turned_over, number), back]
            } else {
                vec![binder.front(sheet.front, sheet.is_turned_over, number)]
            };
            pages_by_sheet.push(pages);
        }
        if print.reverse {
            pages_by_sheet.reverse();
        }
        let pages = pages_by_sheet.into_iter().flatten().collect();
        Kit { title, pages, flip, piece_count: 0, role: FileRole::Whole }
    }
}

/// How many pages each sheet has in a file that is turned over by `flip`, or not at all.
pub fn pages_per_sheet(flip: Option<Flip>) -> usize {
    if flip.is_some() { 2 } else { 1 }
}

/// Puts pages of text on sheets, on both sides if the file is two-sided.
pub fn text_sheets(pages: Vec<Page>, flip: Option<Flip>) -> Vec<PaperSheet> {
    let mut pages = pages.into_iter();
    let mut sheets = Vec::new();
    while let Some(front) = pages.next() {
        // The reader turns the sheet like a book, on its left edge, whatever the printer did.
        let readers_flip = if front.size.is_landscape() { Flip::ShortEdge } else { Flip::LongEdge };
        let back = match flip {
            None => None,
            Some(flip) if flip == readers_flip => pages.next(),
            Some(_) => pages.next().map(upside_down),
        };
        sheets.push(PaperSheet::new(front, back));
    }
    sheets
}

fn upside_down(mut page: Page) -> Page {
    page.place_all(Rotation::Half, Point::new(page.size.width, page.size.height));
    page
}
