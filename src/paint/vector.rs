//! Patches as a vector PDF or an SVG export takes them.

use std::io;
use std::sync::Arc;

use resvg::tiny_skia::Transform;
use resvg::usvg::{ImageHrefResolver, ImageKind, Options, Tree};

use super::draw::{self, Progress};
use super::encode;
use super::plan::{PaintPlan, Patch, PatchKind};
use super::resample::Resampler;
use crate::face::{LayerContent, Lettering};

/// What a vector file draws for one patch.
pub enum VectorPatch {
    /// Shapes and pictures, with the transform from their units to millimetres on the piece.
    Tree(Box<Tree>, Transform),
    Text(Arc<Lettering>),
}

/// A vector patch for each patch of a plan that was made in `PaintMode::Vector`.
pub fn vector_patches(plan: &PaintPlan, progress: &dyn Progress) -> io::Result<Vec<VectorPatch>> {
    draw::each_patch(plan, progress, vector_patch)
}

fn vector_patch(patch: &Patch, resampler: &Resampler) -> Option<VectorPatch> {
    if patch.kind != PatchKind::Shapes {
        return rasterised(patch, resampler);
    }
    Some(match &patch.layers.first()?.content {
        LayerContent::Glyphs(lettering) => VectorPatch::Text(Arc::clone(lettering)),
        LayerContent::Svg(fragment) => {
            let tree = resampler.tree_to_embed(fragment, patch.grid)?;
            VectorPatch::Tree(Box::new(tree), fragment.transform)
        }
    })
}

/// A patch that has to be a bitmap, as a tree that shows that bitmap and nothing else.
fn rasterised(patch: &Patch, resampler: &Resampler) -> Option<VectorPatch> {
    let pixmap = draw::pixels(patch, resampler)?;
    let png = Arc::new(encode::png(&pixmap, patch.kind == PatchKind::Base, None)?);
    let options = Options {
        image_href_resolver: ImageHrefResolver {
            resolve_data: Box::new(|_, _, _| None),
            resolve_string: Box::new(|_, _| Some(ImageKind::PNG(Arc::clone(&png)))),
        },
        ..Options::default()
    };
    let size = format!("width=\"{}\" height=\"{}\"", pixmap.width(), pixmap.height());
    let svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" {size}><image href=\"patch\" {size}/></svg>"
    );
    let tree = Tree::from_str(&svg, &options).ok()?;
    Some(VectorPatch::Tree(Box::new(tree), patch.grid.onto_piece(patch.area)?))
}
