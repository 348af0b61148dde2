//! Icons, art and pictures of cards in the rulebook.

use std::sync::Arc;

use percent_encoding::percent_decode_str;

use super::Strip;
use super::markdown::Picture;
use super::set::{PARAGRAPH_SPACE, RULE, Setter};
use crate::diag::{Code, Diagnostic, Fallible, suggest};
use crate::face::Face;
use crate::game::Card;
use crate::sheet::{PageItem, Placement, Rotation};
use crate::units::{Mm, Point, Size};
use crate::world::File;

const GAP: Mm = Mm(4.0);
const ICON_HEIGHT: Mm = Mm(6.0);
/// Of a piece's true size, unless a width is given.
const PIECE_SCALE: f64 = 0.6;
const WIDEST_ART: Mm = Mm(90.0);

impl Setter<'_, '_> {
    /// A picture as a face, at the size that `size_for` gives for its width over its height.
    fn art(
        &self,
        file: &Arc<File>,
        subject: &str,
        size_for: impl Fn(f64) -> Size,
    ) -> Fallible<Arc<Face>> {
        let (width, height) = self.book.renderer.art_size(file)?;
        let size = size_for(f64::from(width / height));
        let (face, faults) = self.book.renderer.picture(file, size);
        faults.into_iter().for_each(|fault| self.report(fault, subject));
        Ok(face)
    }

    pub fn icon(&mut self, name: &str) -> Option<Arc<Face>> {
        if !self.icons.contains_key(name) {
            let subject = format!(":{name}:");
            let file = self.book.renderer.icon_file(name, std::slice::from_ref(&self.source.path));
            let face = file.and_then(|file| {
                self.art(&file, &subject, |aspect| Size::new(ICON_HEIGHT * aspect, ICON_HEIGHT))
            });
            self.icons
                .insert(name.to_owned(), face.map_err(|error| self.report(error, &subject)).ok());
        }
        self.icons[name].clone()
    }

    /// The face of the piece that `caption` names, or of the component's first.
    fn piece(&self, component: &str, caption: &str, is_back: bool) -> Fallible<Arc<Face>> {
        let scope = self.book.scope;
        let place =
            scope.game.component_named(&percent_decode_str(component).decode_utf8_lossy())?;
        let cards = || scope.present(place).chain(scope.cards(place));
        let is_named = |card: &Card| {
            let mut names = std::iter::once(card.entry.label.clone()).chain(card.name());
            names.any(|name| name.replace(['‘', '’'], "'") == caption)
        };
        let card = cards().find(|card| caption.is_empty() || is_named(card)).ok_or_else(|| {
            let hint = suggest(caption, cards().map(|card| card.entry.label.as_str()));
            Diagnostic::new(
                Code::BadValue,
                format!("`{component}` has nothing named \"{caption}\""),
            )
            .hint(hint)
        })?;
        let piece = self.book.faces.shown(card.id, self.book.diagnostics);
        let face = piece.and_then(|piece| if is_back { piece.back } else { Some(piece.front) });
        face.ok_or_else(|| {
            Diagnostic::new(Code::BadValue, format!("`{component}` has no back to show"))
                .hint("give it a `back`")
        })
    }

    /// The face, the size at which it is shown, and whether it is a piece, which gets an outline.
    fn picture(&self, picture: &Picture, room: Size) -> Fallible<(Arc<Face>, Size, bool)> {
        let bad_width = |complaint: String| {
            Diagnostic::new(Code::BadValue, complaint)
                .hint("a picture's title is its width, like \"40mm\"")
        };
        let asked = picture
            .width
            .starts_with(|c: char| c.is_ascii_digit())
            .then(|| picture.width.parse::<Mm>())
            .transpose()
            .map_err(bad_width)?;
        let size_for = |usual: Mm, aspect: f64| {
            let width =
                asked.unwrap_or(usual).max(Mm(1.0)).min(room.width).min(room.height * aspect);
            Size::new(width, width / aspect)
        };
        if let Some((side @ ("card" | "back"), component)) = picture.target.split_once(':') {
            let face = self.piece(component, &picture.caption, side == "back")?;
            let size = size_for(face.size.width * PIECE_SCALE, face.size.width / face.size.height);
            return Ok((face, size, true));
        }
        let file = self.book.renderer.world.find(
            &percent_decode_str(&picture.target).decode_utf8_lossy(),
            std::slice::from_ref(&self.source.path),
        )?;
        let face = self.art(&file, &picture.target, |aspect| size_for(WIDEST_ART, aspect))?;
        Ok((Arc::clone(&face), face.size, false))
    }

    /// Side by side and centred, in as many rows as they need.
    pub fn pictures(&mut self, pictures: &[Picture], left: Mm) -> Vec<Strip> {
        let room = Size::new(self.column.width - left, self.column.height - PARAGRAPH_SPACE * 3.0);
        let mut rows = vec![(Strip::default(), -GAP)];
        for picture in pictures {
            let subject = if self.source.text.contains(&format!("[{}]", picture.caption)) {
                format!("[{}]({}", picture.caption, picture.target)
            } else {
                picture.target.clone()
            };
            let Ok((face, size, is_piece)) =
                self.picture(picture, room).map_err(|error| self.report(error, &subject))
            else {
                continue;
            };
            if rows
                .last()
                .is_some_and(|(_, width)| !(*width + GAP + size.width).fits_in(room.width))
            {
                rows.push((Strip::default(), -GAP));
            }
            let Some((strip, width)) = rows.last_mut() else { continue };
            let bounds = size.at(Point::new(*width + GAP, Mm::ZERO));
            strip.items.push(PageItem::Picture(Placement::whole(
                &face,
                bounds,
                Rotation::None,
                Mm::ZERO,
            )));
            strip
                .items
                .extend(is_piece.then(|| PageItem::outline(face.shape.outline(bounds), RULE)));
            (strip.height, *width) =
                (strip.height.max(size.height + PARAGRAPH_SPACE / 2.0), bounds.right());
        }
        let centred = |(strip, width): (Strip, Mm)| {
            let by = Point::new(left + (room.width - width) / 2.0, Mm::ZERO);
            Strip {
                space_above: PARAGRAPH_SPACE * 1.5,
                items: strip
                    .items
                    .into_iter()
                    .map(|item| item.placed(Rotation::None, by))
                    .collect(),
                ..strip
            }
        };
        rows.into_iter().map(centred).collect()
    }
}
