//! Sets the rulebook's pictures, of art and of pieces, in centred rows.

use std::sync::Arc;

use percent_encoding::percent_decode_str;

use super::markdown::{PictureLink, with_straight_apostrophes};
use super::strip::Strip;
use super::style::{GREY_LINE, PARAGRAPH_SPACE};
use super::typesetter::Typesetter;
use crate::diag::{Code, Diagnostic, Fallible, suggest};
use crate::face::{Face, Piece};
use crate::game::Card;
use crate::sheet::{PageItem, Placement, Rotation};
use crate::units::{Mm, Point, Size};

/// The space between the pictures of a row.
const GAP: Mm = Mm(4.0);
/// A piece is shown at this share of its true size, unless a width is given.
const PIECE_SCALE: f64 = 0.6;
/// Art is shown this wide, unless a width is given.
const ART_WIDTH: Mm = Mm(90.0);
const LEAST_WIDTH: Mm = Mm(1.0);

/// A face, and how the rulebook shows it.
struct Illustration {
    face: Arc<Face>,
    size: Size,
    /// A piece is outlined, since its edge may be as white as the page.
    has_outline: bool,
}

/// A row of pictures that is being filled from the left.
struct IllustrationRow {
    items: Vec<PageItem>,
    /// Where the last picture ends. It starts one gap short of 0, so the first has none before it.
    right: Mm,
    height: Mm,
}

impl IllustrationRow {
    fn new() -> IllustrationRow {
        IllustrationRow { items: Vec::new(), right: -GAP, height: Mm::ZERO }
    }

    fn has_room_for(&self, illustration: &Illustration, width: Mm) -> bool {
        (self.right + GAP + illustration.size.width).fits_in(width)
    }

    fn add(&mut self, illustration: &Illustration) {
        let Illustration { face, size, has_outline } = illustration;
        let bounds = size.at(Point::new(self.right + GAP, Mm::ZERO));
        let mut placement = Placement::whole(face, bounds, Rotation::None, Mm::ZERO);
        placement.finish.rounds_corners = true;
        let cuts = if *has_outline { placement.cuts() } else { Vec::new() };
        self.items.push(PageItem::Picture(placement));
        self.items.extend(cuts.into_iter().map(|cut| PageItem::outline(cut, GREY_LINE)));
        self.height = self.height.max(size.height + PARAGRAPH_SPACE / 2.0);
        self.right = bounds.right();
    }

    /// The row in the middle of a column of `width` that starts at `left`.
    fn centred(self, left: Mm, width: Mm) -> Strip {
        let offset = Point::new(left + (width - self.right) / 2.0, Mm::ZERO);
        Strip {
            space_above: PARAGRAPH_SPACE * 1.5,
            height: self.height,
            items: self.items.into_iter().map(|item| item.moved(offset)).collect(),
            ..Strip::default()
        }
    }
}

/// The width that a link's title gives. A title that does not start with a digit is not a width.
fn given_width(link: &PictureLink) -> Fallible<Option<Mm>> {
    if !link.title.starts_with(|first: char| first.is_ascii_digit()) {
        return Ok(None);
    }
    match link.title.parse::<Mm>() {
        Ok(width) => Ok(Some(width)),
        Err(complaint) => Err(Diagnostic::new(Code::BadValue, complaint)
            .hint("a picture's title is its width, like \"40mm\"")),
    }
}

/// The size that has this aspect, and is as near to `width` as `room` allows.
fn fitted_size(width: Mm, aspect: f64, room: Size) -> Size {
    let width = width.max(LEAST_WIDTH).min(room.width).min(room.height * aspect);
    Size::new(width, width / aspect)
}

fn is_named(card: &Card, caption: &str) -> bool {
    let is_caption = |name: &str| with_straight_apostrophes(name) == caption;
    is_caption(&card.entry.label) || card.name().is_some_and(|name| is_caption(&name))
}

impl Typesetter<'_> {
    /// Sets pictures side by side and centred, in as many rows as they need. One that cannot be
    /// shown is reported and left out.
    pub fn pictures(&self, links: &[PictureLink], left: Mm) -> Vec<Strip> {
        let room = Size::new(self.column.width - left, self.column.height - PARAGRAPH_SPACE * 3.0);
        let mut strips = Vec::new();
        let mut row = IllustrationRow::new();
        for link in links {
            let illustration = match self.illustration(link, room) {
                Ok(illustration) => illustration,
                Err(error) => {
                    self.report(error, &self.text_of(link));
                    continue;
                }
            };
            if !row.has_room_for(&illustration, room.width) {
                strips.push(row.centred(left, room.width));
                row = IllustrationRow::new();
            }
            row.add(&illustration);
        }
        strips.push(row.centred(left, room.width));
        strips
    }

    /// The text by which a link is found in the file. A caption that Tera made is not there.
    fn text_of(&self, link: &PictureLink) -> String {
        let caption = format!("[{}]", link.caption);
        if self.source.text.contains(&caption) {
            format!("{caption}({}", link.target)
        } else {
            link.target.clone()
        }
    }

    fn illustration(&self, link: &PictureLink, room: Size) -> Fallible<Illustration> {
        let given_width = given_width(link)?;
        let Some((side @ ("card" | "back"), component)) = link.target.split_once(':') else {
            return self.art_illustration(link, given_width.unwrap_or(ART_WIDTH), room);
        };
        let piece = self.piece(component, &link.caption)?;
        let face = piece.and_then(|piece| match side {
            "back" => piece.back,
            _ => Some(piece.front),
        });
        let Some(face) = face else {
            let message = format!("`{component}` has no back to show");
            return Err(Diagnostic::new(Code::BadValue, message).hint("give it a `back`"));
        };
        let width = given_width.unwrap_or(face.size.width * PIECE_SCALE);
        let size = fitted_size(width, face.size.width / face.size.height, room);
        Ok(Illustration { face, size, has_outline: true })
    }

    fn art_illustration(
        &self,
        link: &PictureLink,
        width: Mm,
        room: Size,
    ) -> Fallible<Illustration> {
        let name = percent_decode_str(&link.target).decode_utf8_lossy();
        let file = self.build.world().find(&name, std::slice::from_ref(&self.source.path))?;
        let face = self.art_face(&file, &link.target, |aspect| fitted_size(width, aspect, room))?;
        Ok(Illustration { size: face.size, face, has_outline: false })
    }

    /// The piece that `caption` names, or with no caption the component's first. Cards that have
    /// copies are tried before those that have none.
    fn piece(&self, component: &str, caption: &str) -> Fallible<Option<Piece>> {
        let scope = self.build.scope();
        let name = percent_decode_str(component).decode_utf8_lossy();
        let index = scope.game.printed_component_named(&name)?;
        let cards = || scope.present(index).chain(scope.cards(index));
        let Some(card) = cards().find(|card| caption.is_empty() || is_named(card, caption)) else {
            let message = format!("`{component}` has nothing named \"{caption}\"");
            let hint = suggest(caption, cards().map(|card| card.entry.label.as_str()));
            return Err(Diagnostic::new(Code::BadValue, message).hint(hint));
        };
        Ok(self.build.renderer.piece_for_picture(card.id, self.diagnostics))
    }
}
