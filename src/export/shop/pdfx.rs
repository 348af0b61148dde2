//! The PDF/X-1a files of `export shop`: one for each component, with a side of a piece to a page.

use std::sync::{Arc, Mutex};

use time::OffsetDateTime;

use super::canvas::Shop;
use super::{cards, pdfs};
use crate::diag::{Fallible, counted, keyword, listed};
use crate::export::catalogue::{Catalogue, ExportComponent};
use crate::export::sink::Sink;
use crate::face::Face;
use crate::game::ComponentKind;
use crate::memo::locked;
use crate::paint::Rgb;
use crate::pdf::press::{self, PressJob, PressPage};
use crate::press::{Press, UnreachableColour, unreachable_colours};
use crate::sheet::{Page, PageItem, Rotation};
use crate::units::Point;

/// The most ink that DriveThruCards takes, in percent.
const DRIVE_THRU_INK_LIMIT: u32 = 240;

/// What the flags and the environment say of files for a press.
pub struct PressSettings {
    pub press: Press,
    /// The most that the four inks of one spot may add up to, in percent.
    pub ink_limit: u32,
    /// When the files say that they were made.
    pub time: OffsetDateTime,
}

/// The different pages of a file, and the order in which its copies have them.
#[derive(Default)]
struct PageList {
    pages: Vec<PressPage>,
    order: Vec<usize>,
}

impl PageList {
    fn add(&mut self, sides: Vec<PressPage>, copies: usize) {
        let first = self.pages.len();
        self.pages.extend(sides);
        for _ in 0..copies {
            self.order.extend(first..self.pages.len());
        }
    }
}

/// Whether a deck's template draws a hole, a slot or a fold.
fn needs_die(deck: &ExportComponent) -> bool {
    deck.pieces.iter().any(|piece| !piece.front.guide_lines.is_empty())
}

/// The pages of plain cards, which have no die line. DriveThruCards wants a back for each card, and
/// wants it first.
fn deck_pages(deck: &ExportComponent, shop: Shop) -> PageList {
    let rotations = cards::rotations(deck, shop);
    let backs = cards::backs(deck);
    let blank = (shop == Shop::DriveThruCards).then(|| deck.blank_face());
    let mut list = PageList::default();
    for (index, piece) in deck.pieces.iter().enumerate() {
        let side = |face: &Arc<Face>, rotation| PressPage {
            page: pdfs::page(deck, face, rotation),
            die_lines: Vec::new(),
            name: piece.name.clone(),
        };
        let mut sides = vec![side(&piece.front, rotations.front)];
        if let Some(back) = backs.get(index).or(blank.as_ref()) {
            sides.push(side(back, rotations.back));
        }
        if shop == Shop::DriveThruCards {
            sides.reverse();
        }
        list.add(sides, piece.copies);
    }
    list
}

/// The pages of pieces that have die lines on their fronts. If one piece has a back, all have a
/// page for it.
fn die_cut_pages(component: &ExportComponent) -> PageList {
    let bleed = component.bleed;
    let offset = Point::new(bleed, bleed);
    let has_backs = component.cut_outs.iter().any(|piece| piece.cut_out.back.is_some());
    let mut list = PageList::default();
    for piece in &component.cut_outs {
        let cut_out = &piece.cut_out;
        let trim = cut_out.size.at(offset);
        let listed = component.pieces.iter().find(|other| other.front.digest == piece.front.digest);
        let name = listed.map_or(&piece.title, |listed| &listed.name);
        let side = |items: Vec<PageItem>| PressPage {
            page: Page {
                items: items.into_iter().map(|item| item.moved(offset)).collect(),
                trim: Some(trim),
                ..Page::new(trim.size().grown(bleed), trim, String::new())
            },
            die_lines: Vec::new(),
            name: name.clone(),
        };
        let die_lines =
            cut_out.paths.iter().map(|path| path.placed(Rotation::None, offset)).collect();
        let mut sides = vec![PressPage { die_lines, ..side(cut_out.items.clone()) }];
        if has_backs {
            sides.push(side(Vec::from_iter(cut_out.back_item(bleed))));
        }
        list.add(sides, piece.copies);
    }
    list
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// A line for each of a component's colours that the press cannot reach.
fn colour_notes(component: &str, colours: &[UnreachableColour]) -> Vec<String> {
    const MOST_COLOURS: usize = 6;
    const MOST_CARDS: usize = 6;
    let note = |UnreachableColour { colour, prints_as, cards }: &UnreachableColour| {
        let cards = listed(cards.iter().map(|name| format!("\"{name}\"")), MOST_CARDS);
        format!(
            "{component}: the press cannot reach {}, which prints as {}, on {cards}.",
            hex(*colour),
            hex(*prints_as)
        )
    };
    let mut notes: Vec<String> = colours.iter().take(MOST_COLOURS).map(note).collect();
    if colours.len() > MOST_COLOURS {
        notes.push(format!(
            "{component}: nor can it reach {}.",
            counted(colours.len() - MOST_COLOURS, "rarer colour")
        ));
    }
    notes
}

/// Writes one component's file. Returns a line for each of its colours that the press cannot reach.
fn write_file(
    component: &ExportComponent,
    shop: Shop,
    job: &PressJob,
    sink: &dyn Sink,
) -> Fallible<Vec<String>> {
    let page_colours = Mutex::default();
    sink.put_with(&format!("{}/{}.pdf", keyword(&shop), component.file_name), &|out| {
        *locked(&page_colours) = press::write(job, sink, out)?;
        Ok(())
    })?;
    let page_colours = locked(&page_colours);
    let mut by_card = Vec::new();
    for (page, colours) in job.pages.iter().zip(page_colours.iter()) {
        by_card.push((page.name.as_str(), colours.as_slice()));
    }
    Ok(colour_notes(&component.name, &unreachable_colours(&by_card, job.press)))
}

/// Writes `SHOP/COMPONENT.pdf` for each component that the shop takes. Returns what the designer
/// must know of their colours.
pub fn write(
    catalogue: &Catalogue,
    shop: Shop,
    settings: &PressSettings,
    sink: &dyn Sink,
) -> Fallible<Vec<String>> {
    let ink_limit = match shop {
        Shop::DriveThruCards => settings.ink_limit.min(DRIVE_THRU_INK_LIMIT),
        _ => settings.ink_limit,
    };
    let press = settings.press.limited_to(ink_limit);
    let mut notes = Vec::new();
    for component in catalogue.components.iter().filter(|component| shop.takes(component.kind)) {
        let is_die_cut =
            component.kind != ComponentKind::Deck || (shop == Shop::Pdfx && needs_die(component));
        let PageList { pages, order } =
            if is_die_cut { die_cut_pages(component) } else { deck_pages(component, shop) };
        let title = format!("{}: {}", catalogue.title, component.name);
        let job = PressJob {
            title,
            pages: &pages,
            order: &order,
            press: &press,
            dpi: catalogue.print.dpi,
            time: settings.time,
        };
        notes.extend(write_file(component, shop, &job, sink)?);
    }
    if press.is_newer_than_pdfx() {
        notes.push(
            "The profile is of ICC version 4, and a strict check of PDF/X-1a wants version 2."
                .to_owned(),
        );
    }
    Ok(notes)
}
