//! A digest of what a piece is made from, for the print record.
//!
//! A new release may draw the same inputs a little differently. The digest lets `--changed` tell
//! that from an edit. Records store it, so it holds nothing that depends on how a face is drawn,
//! and the way in which it is computed must not change.

use indexmap::IndexSet;

use super::art_request::ArtDependency;
use super::destination::Destination;
use super::layers::Face;
use super::rendered::GroupFontSize;
use super::renderer::FaceRenderer;
use crate::expr::EMPHASIS_MARK;
use crate::memo::Digest;

/// Everything that a designer can change about one face.
pub(super) struct FaceInputs<'a> {
    /// The template's output. It holds whatever the face shows of fields, variables and settings,
    /// and nothing of those that it does not show.
    pub svg: &'a str,
    pub face: &'a Face,
    /// The font sizes that the rest of the deck forces on `data-same-size` boxes.
    pub size_caps: &'a [GroupFontSize],
    /// The art and icons that the face shows.
    pub dependencies: &'a IndexSet<ArtDependency>,
    /// The codes of the languages by which the face chooses among its elements, if it does.
    pub language: Option<String>,
}

impl FaceInputs<'_> {
    /// `None` with the computer's own fonts, which may change unseen.
    pub fn digest(&self, renderer: &FaceRenderer) -> Option<Digest> {
        if renderer.fonts.installed_digest.is_some() {
            return None;
        }
        let destination = match renderer.destination {
            Destination::Paper => "paper",
            Destination::Shop | Destination::Press => "shop",
            Destination::Cutter => "cutter",
            Destination::Tabletop => "tabletop",
        };
        let size = self.face.size;
        let shape = self.face.shape.identity();
        let mut geometry =
            format!("{:.3} {:.3} {shape} {destination}", size.width.0, size.height.0);
        for GroupFontSize { group, font_size } in self.size_caps {
            geometry += &format!(" {group}={font_size:.3}");
        }

        // The mark is no choice of the designer's, and stored digests were taken without it.
        let svg = self.svg.replace(EMPHASIS_MARK, "");
        let mut parts = vec![
            Digest::of_bytes(svg.as_bytes()),
            Digest::of_bytes(geometry.as_bytes()),
            renderer.fonts.digest,
        ];
        parts.extend(self.dependencies.iter().map(|dependency| dependency.file_digest));
        parts.extend(self.language.as_ref().map(|language| Digest::of_bytes(language.as_bytes())));
        Some(Digest::of_parts(&parts))
    }
}

/// One digest for all the faces of a piece, if that of each is known.
pub(super) fn of_piece(faces: impl Iterator<Item = Option<Digest>>) -> Option<Digest> {
    let faces: Vec<Digest> = faces.collect::<Option<_>>()?;
    Some(Digest::of_parts(&faces))
}
