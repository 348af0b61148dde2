//! Finds the pieces that the rulebook shows, and draws them as art for its templates.

use std::sync::Arc;

use indexmap::IndexSet;
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, percent_encode};

use crate::cache;
use crate::compile::Build;
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, suggest};
use crate::face::Face;
use crate::game::Card;
use crate::memo::Digest;
use crate::paint::{Flattener, dpi_within};
use crate::sheet::Placement;
use crate::units::{Mm, path_data};
use crate::world::File;

/// The longest side at which a piece is drawn. It fills a page of A3 at 300 dpi.
const MOST_PIXELS: u32 = 5000;

/// Undoes smart punctuation in a piece's name, so that it matches however it was typed.
fn with_straight_apostrophes(name: &str) -> String {
    name.replace(['‘', '’'], "'")
}

fn is_named(card: &Card, wanted: &str) -> bool {
    let is_wanted =
        |name: &str| with_straight_apostrophes(name) == with_straight_apostrophes(wanted);
    is_wanted(&card.entry.label) || card.name().is_some_and(|name| is_wanted(&name))
}

/// The face that a link such as `card:units` shows, or `None` for any other link. The piece's name
/// follows a `/`, or else is `name`. With none it is the component's first, and cards that have
/// copies are tried before those that have none.
pub fn linked_face(
    build: &Build,
    link: &str,
    name: &str,
    diagnostics: &Diagnostics,
) -> Option<Fallible<Arc<Face>>> {
    let (side @ ("card" | "back"), path) = link.split_once(':')? else { return None };
    let path = percent_decode_str(path).decode_utf8_lossy();
    let is_component = build.game().component_named(&path).is_ok();
    let (component, name) = match path.split_once('/') {
        Some(component_and_name) if !is_component => component_and_name,
        _ => (path.as_ref(), name),
    };
    Some(face_of(build, component, name, side == "back", diagnostics))
}

fn face_of(
    build: &Build,
    component: &str,
    name: &str,
    is_back: bool,
    diagnostics: &Diagnostics,
) -> Fallible<Arc<Face>> {
    let scope = build.scope();
    let index = scope.game.printed_component_named(component)?;
    let cards = || scope.present(index).chain(scope.cards(index));
    let Some(card) = cards().find(|card| name.is_empty() || is_named(card, name)) else {
        let message = format!("`{component}` has nothing named \"{name}\"");
        let labels: IndexSet<&str> = cards().map(|card| card.entry.label.as_str()).collect();
        let hint = suggest(name, labels);
        return Err(Diagnostic::new(Code::BadValue, message).hint(hint));
    };
    let piece = build.renderer.piece_for_picture(card.id, diagnostics);
    let face = piece.and_then(|piece| if is_back { piece.back } else { Some(piece.front) });
    face.ok_or_else(|| {
        let message = format!("`{component}` has no back to show");
        Diagnostic::new(Code::BadValue, message).hint("give it a `back`")
    })
}

/// An SVG file that shows a face with a fine outline. Its units are the piece's millimetres, and it
/// is sharp at `scale` times its true size.
pub fn art_of(build: &Build, face: &Arc<Face>, scale: f64) -> Arc<File> {
    /// Resolutions are rounded up to a multiple of this, so that near sizes share a picture.
    const DPI_STEP: u32 = 30;
    /// The width of the outline on the page.
    const OUTLINE: Mm = Mm(0.15);
    let page_dpi = build.game().print.dpi;
    let wanted_dpi = (f64::from(page_dpi) * scale).min(f64::from(u16::MAX)) as u32;
    let dpi = dpi_within(face.size, (wanted_dpi + 1).next_multiple_of(DPI_STEP), MOST_PIXELS);
    let draw = || {
        let mut placement = Placement::alone(face, Mm::ZERO);
        placement.finish.rounds_corners = true;
        Flattener::alone(&placement, dpi)?.png(None)
    };
    // A face that cannot be drawn has been reported, or will be when it is printed.
    let png = if build.request.skips_piece_pictures {
        None
    } else {
        cache::get_or_make(&("piece", face.digest, dpi), draw)
    };
    let Mm(width) = face.size.width;
    let Mm(height) = face.size.height;
    let image = png.map(|png| {
        let data = percent_encode(&png, NON_ALPHANUMERIC);
        format!(
            "<image href=\"data:,{data}\" width=\"{width}\" height=\"{height}\" \
             preserveAspectRatio=\"none\"/>"
        )
    });
    let line_width = OUTLINE * (f64::from(page_dpi) / f64::from(dpi));
    let outline = path_data(&face.shape.offset_cuts(face.size, -line_width / 2.0));
    let svg = format!(
        "<svg width=\"{width}\" height=\"{height}\">{}\
         <path d=\"{outline}\" fill=\"none\" stroke=\"#888\" stroke-width=\"{}\"/></svg>",
        image.unwrap_or_default(),
        line_width.0
    );
    let path = format!("piece-{}.svg", Digest::of(&(face.digest, dpi)));
    File::new("a picture of a piece".to_owned(), path, svg.into_bytes().into())
}

/// The art for an `<image>` of one of the rulebook's templates, if it links to a piece.
pub fn linked_art(
    build: &Build,
    link: &str,
    shown_side: Option<Mm>,
    diagnostics: &Diagnostics,
) -> Option<Fallible<Arc<File>>> {
    let art = |face: Arc<Face>| {
        // The side that is given may be the shorter one.
        let scale = shown_side.map_or(1.0, |side| side / face.size.portrait().width);
        art_of(build, &face, scale)
    };
    Some(linked_face(build, link, "", diagnostics)?.map(art))
}
