//! Sets the rulebook's pictures, of art, diagrams and pieces: in centred rows, or beside their text.

use std::sync::Arc;

use percent_encoding::percent_decode_str;

use super::document::{Passage, Phrase, PictureLink, PictureSide};
use super::strip::{Measure, Strip};
use super::theme::{GREY_LINE, MUTED, ProseStyle};
use super::typesetter::Typesetter;
use super::{picture_title, piece_pictures};
use crate::diag::Fallible;
use crate::face::{Face, PageRequest, PageTemplate};
use crate::sheet::{PageItem, Placement, Rotation};
use crate::text::Align;
use crate::units::{Mm, Point, Size};
use crate::world::File;

/// A piece is shown at this share of its true size, unless a width is given.
const PIECE_SCALE: f64 = 0.6;
/// A piece that is shown smaller than this is drawn for that size, and not at the kit's resolution.
const SMALLEST_SHARED_SCALE: f64 = 0.3;
/// Art is shown this wide, unless a width is given.
const ART_WIDTH: Mm = Mm(90.0);
const LEAST_WIDTH: Mm = Mm(1.0);
/// A picture stands beside its text if it takes at most this share of the measure.
const MOST_SHARE_BESIDE: f64 = 0.4;
/// The most of a page's height that a picture takes, which leaves room for a heading and a caption.
const MOST_HEIGHT_SHARE: f64 = 0.82;

/// A face, and how the rulebook shows it.
pub struct Illustration {
    face: Arc<Face>,
    pub size: Size,
    /// A piece is outlined, since its edge may be as white as the page.
    has_outline: bool,
    caption: String,
}

/// The size that has this aspect, and is as near to `width` as `room` allows.
fn fitted_size(width: Mm, aspect: f64, room: Size) -> Size {
    let width = width.max(LEAST_WIDTH).min(room.width).min(room.height * aspect);
    Size::new(width, width / aspect)
}

fn given_width(link: &PictureLink) -> Option<Mm> {
    picture_title::read(&link.title).ok()?.0
}

impl Typesetter<'_> {
    /// The space between two pictures, or between one and its text.
    fn picture_gap(&self) -> Mm {
        self.theme.space() * 1.8
    }

    /// Sets pictures side by side and centred, in as many rows as they need. If the widths that they
    /// are given do not fit in a column, they run across the page.
    pub fn pictures(&mut self, links: &[PictureLink], mut measure: Measure) -> Vec<Strip> {
        let gap = self.picture_gap();
        let asked_for =
            links.iter().filter_map(given_width).fold(-gap, |sum, width| sum + gap + width);
        let is_wide = self.may_span_columns(measure) && !asked_for.fits_in(measure.width);
        if is_wide {
            measure.width = self.area.bounds.width;
        }
        let shown = self.illustrations(links, measure.width);
        let space = self.theme.space();
        let spaced = |row: Strip| Strip {
            space_above: space * 1.5,
            height: row.height + space / 2.0,
            is_wide,
            ..row
        };
        self.picture_rows(&shown, measure, Align::Centre).into_iter().map(spaced).collect()
    }

    /// The pictures that can be shown. The others are reported.
    pub fn illustrations(&self, links: &[PictureLink], most_width: Mm) -> Vec<Illustration> {
        let room = Size::new(most_width, self.area.bounds.height * MOST_HEIGHT_SHARE);
        let mut shown = Vec::new();
        for link in links {
            match self.illustration(link, room) {
                Ok(illustration) => shown.extend(illustration),
                Err(error) => self.report_at(error, link.offset),
            }
        }
        shown
    }

    /// The width of pictures that stand in one row.
    pub fn row_width(&self, row: &[Illustration]) -> Mm {
        let gap = self.picture_gap();
        row.iter().fold(-gap, |width, shown| width + gap + shown.size.width).max(Mm::ZERO)
    }

    /// Sets pictures side by side, with a strip for each row that they need.
    pub fn picture_rows(
        &mut self,
        mut shown: &[Illustration],
        measure: Measure,
        align: Align,
    ) -> Vec<Strip> {
        let mut strips = Vec::new();
        while !shown.is_empty() {
            let fits = |count: &usize| self.row_width(&shown[..*count]).fits_in(measure.width);
            let count = (2..=shown.len()).take_while(fits).last().unwrap_or(1);
            let (row, rest) = shown.split_at(count);
            let spare = (measure.width - self.row_width(row)).max(Mm::ZERO);
            let share_before = match align {
                Align::Start | Align::Justify => 0.0,
                Align::Centre => 0.5,
                Align::End => 1.0,
            };
            let mut left = measure.left + spare * share_before;
            let mut strip = Strip::default();
            for picture in row {
                let picture_measure =
                    Measure { left, width: picture.size.width.min(measure.width) };
                let caption_measure =
                    if count == 1 && align == Align::Centre { measure } else { picture_measure };
                strip.lay(self.captioned(picture, picture_measure, caption_measure), Mm::ZERO);
                left += picture.size.width + self.picture_gap();
            }
            strips.push(strip);
            shown = rest;
        }
        strips
    }

    /// A picture that fills the width of `picture_measure`, with its caption below it.
    fn captioned(
        &mut self,
        shown: &Illustration,
        picture_measure: Measure,
        caption_measure: Measure,
    ) -> Strip {
        let size = Size::new(
            picture_measure.width,
            shown.size.height * (picture_measure.width / shown.size.width),
        );
        let bounds = size.at(Point::new(picture_measure.left, Mm::ZERO));
        let mut placement = Placement::whole(&shown.face, bounds, Rotation::None, Mm::ZERO);
        placement.finish.rounds_corners = true;
        placement.finish.is_on_paper = shown.has_outline;
        let cuts = if shown.has_outline { placement.cuts() } else { Vec::new() };
        let mut items = vec![PageItem::Picture(placement)];
        items.extend(cuts.into_iter().map(|cut| PageItem::outline(cut, GREY_LINE)));
        let mut strip = Strip { height: size.height, items, ..Strip::default() };
        if !shown.caption.is_empty() {
            let style = ProseStyle { is_italic: true, colour: MUTED, ..self.theme.sized(0.88) };
            let caption = self.prose(&[Phrase::plain(&shown.caption)], style);
            let top = size.height + self.theme.space() / 2.0;
            strip.lay(Strip::stacked(caption.strips(caption_measure, Align::Centre)), top);
        }
        strip
    }

    /// A paragraph with its one small picture beside it. It is `None` for any other paragraph.
    pub fn beside_picture(&mut self, passage: &Passage, measure: Measure) -> Option<Strip> {
        let side = passage.side?;
        let width = given_width(&passage.pictures[0])?.max(LEAST_WIDTH);
        if !width.fits_in(measure.width * MOST_SHARE_BESIDE) {
            return None;
        }
        let taken = width + self.picture_gap();
        let (text_measure, left) = match side {
            PictureSide::Left => (measure.inset(taken, Mm::ZERO), measure.left),
            PictureSide::Right => (measure.inset(Mm::ZERO, taken), measure.right() - width),
        };
        let mut strip =
            Strip::stacked(self.lines(&passage.phrases, self.theme.body(), text_measure));
        if !strip.height.fits_in(self.area.bounds.height * MOST_HEIGHT_SHARE) {
            return None;
        }
        let shown = self.illustrations(&passage.pictures, width);
        let picture = self.picture_rows(&shown, Measure { left, width }, Align::Centre);
        strip.lay(Strip::stacked(picture), self.theme.size * 0.25);
        Some(Strip { space_above: self.theme.space(), ..strip })
    }

    /// A piece's picture, which is `width` wide if that is given and `room` allows. `is_part` is
    /// set for the small pictures of the contents.
    fn piece_illustration(
        &self,
        face: Arc<Face>,
        width: Option<Mm>,
        room: Size,
        is_part: bool,
        caption: &str,
    ) -> Illustration {
        let width = width.unwrap_or(face.size.width * PIECE_SCALE);
        // The pictures of parts are all fitted into one square.
        let room = if is_part { Size::new(width, width) } else { room };
        let size = fitted_size(width, face.size.width / face.size.height, room);
        let scale = size.width / face.size.width;
        let has_outline = scale >= SMALLEST_SHARED_SCALE && !is_part;
        let face = if has_outline {
            face
        } else {
            let art = piece_pictures::art_of(self.build, &face, scale);
            self.build.face_renderer().face_of_file(&art, size)
        };
        Illustration { face, size, has_outline, caption: caption.to_owned() }
    }

    /// The picture that a link shows. It is `None` for a diagram whose errors have been reported.
    fn illustration(&self, link: &PictureLink, room: Size) -> Fallible<Option<Illustration>> {
        let (width, caption) = picture_title::read(&link.title)?;
        let part = link.target.strip_prefix("part:").and_then(|index| index.parse::<usize>().ok());
        let piece = match part.and_then(|index| self.origin.parts.get(index)) {
            Some(face) => Some(Arc::clone(face)),
            None => {
                piece_pictures::linked_face(self.build, &link.target, &link.name, self.diagnostics)
                    .transpose()?
            }
        };
        if let Some(face) = piece {
            return Ok(Some(self.piece_illustration(face, width, room, part.is_some(), caption)));
        }

        let name = percent_decode_str(&link.target).decode_utf8_lossy();
        let face = match name.strip_prefix("diagram:") {
            Some(template) => self.diagram(template, link, width.unwrap_or(room.width), room),
            None => {
                let beside = std::slice::from_ref(&self.origin.source.path);
                let file = self.build.world().find(&name, beside)?;
                Some(self.art(&file, link, width.unwrap_or(ART_WIDTH), room)?)
            }
        };
        let caption = if caption.is_empty() { &link.name } else { caption }.to_owned();
        Ok(face.map(|face| Illustration { size: face.size, face, has_outline: false, caption }))
    }

    fn art(
        &self,
        file: &Arc<File>,
        link: &PictureLink,
        width: Mm,
        room: Size,
    ) -> Fallible<Arc<Face>> {
        let renderer = self.build.face_renderer();
        let (art_width, art_height) = renderer.art_size(file)?;
        let size = fitted_size(width, f64::from(art_width / art_height), room);
        let (face, faults) = renderer.face_of_art(file, size);
        for fault in faults {
            self.report_at(fault, link.offset);
        }
        Ok(face)
    }

    fn diagram(&self, name: &str, link: &PictureLink, width: Mm, room: Size) -> Option<Arc<Face>> {
        /// The shape of a diagram that gives itself none.
        const USUAL_ASPECT: f64 = 1.5;
        let beside = &self.origin.source.path;
        let compiled = PageTemplate::compile(&self.build.renderer, name, beside, &self.page_value);
        let template = match compiled {
            Ok(template) => template,
            Err(errors) => {
                for error in errors {
                    self.report_at(error, link.offset);
                }
                return None;
            }
        };
        let request = PageRequest {
            page: self.page_value.clone(),
            size_for_aspect: &|aspect| fitted_size(width, aspect.unwrap_or(USUAL_ASPECT), room),
            piece_pictures: &|link, side| {
                piece_pictures::linked_art(self.build, link, side, self.diagnostics)
            },
        };
        template.draw(&request, self.diagnostics)
    }
}
