//! Plates as the vector writer takes them.

use std::sync::Arc;

use resvg::tiny_skia::Transform;
use resvg::usvg::{ImageHrefResolver, ImageKind, Options, Tree};

use super::plan::{Kind, Patch};
use super::resample::Resampler;
use super::{encode, pixels};
use crate::face::{LayerContent, Lettering};
pub enum VectorPatch {
    /// With the transform from its units to millimetres on the piece.
    Tree(Box<Tree>, Transform),
    Text(Arc<Lettering>),
}

/// A plate that has to be a bitmap, as a document that shows nothing else.
fn bitmap(plate: &Patch, resampler: &Resampler) -> Option<VectorPatch> {
    let pixmap = pixels(plate, resampler)?;
    let png = Arc::new(encode::png(&pixmap, plate.kind == Kind::Base, None)?);
    let options = Options {
        image_href_resolver: ImageHrefResolver {
            resolve_data: Box::new(|_, _, _| None),
            resolve_string: Box::new(|_, _| Some(ImageKind::PNG(Arc::clone(&png)))),
        },
        ..Options::default()
    };
    let size = format!("width=\"{}\" height=\"{}\"", pixmap.width(), pixmap.height());
    let svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" {size}><image href=\"it\" {size}/></svg>"
    );
    let onto_piece = plate.grid.onto_piece(plate.area)?;
    Some(VectorPatch::Tree(Box::new(Tree::from_str(&svg, &options).ok()?), onto_piece))
}

pub(super) fn of(plate: &Patch, resampler: &Resampler) -> Option<VectorPatch> {
    if plate.kind != Kind::Shapes {
        return bitmap(plate, resampler);
    }
    Some(match &plate.layers.first()?.content {
        LayerContent::Glyphs(lettering) => VectorPatch::Text(Arc::clone(lettering)),
        LayerContent::Svg(fragment) => VectorPatch::Tree(
            Box::new(resampler.tree_to_embed(fragment, plate.grid)?),
            fragment.transform,
        ),
    })
}
