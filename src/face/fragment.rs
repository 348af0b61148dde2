//! The SVG document of one layer, and the art that it shows.
//!
//! The two types share a file because each holds the other: a fragment shows art, and SVG art is a
//! fragment.

use std::sync::{Arc, OnceLock};

use indexmap::IndexSet;
use resvg::tiny_skia::{self, Point, Transform};
use resvg::usvg::{
    self, Group, ImageHrefResolver, ImageKind, ImageRendering, Node, Options, Paint, Tree,
};

use super::art_request::ArtDependency;
use super::effort::Effort;
use super::geometry::{Extent, bounds_on_piece};
use super::opacity::{self, OpacityMap};
use super::raster::RasterArt;
use super::silhouette::Silhouette;
use crate::diag::{Code, Diagnostic, Fallible};
use crate::memo::Digest;
use crate::units::Rect;

/// Supplies the image that usvg is to use for a bitmap, such as a copy scaled to the printed size.
pub type BitmapSupplier<'a> = &'a (dyn Fn(&Arc<RasterArt>) -> Option<ImageKind> + Sync);

/// An art file that has been read.
pub(super) struct Art {
    pub image: ArtImage,
    /// The size at which the art is shown if an `<image>` gives none.
    pub size: Extent,
    /// A digest of everything that decides how the art looks.
    pub digest: Digest,
    /// The number of SVG elements that drawing the art takes.
    pub element_count: usize,
    /// What is wrong inside an SVG file, at that file's own lines.
    pub diagnostics: Vec<Diagnostic>,
    /// The art files that an SVG file shows in its turn.
    pub dependencies: IndexSet<ArtDependency>,
    /// An SVG file shows or leaves out an element by its `systemLanguage`.
    pub depends_on_language: bool,
}

/// What an art file draws.
pub(super) enum ArtImage {
    Raster(Arc<RasterArt>),
    Vector(Arc<SvgFragment>),
}

impl Art {
    /// The name by which a fragment refers to this art. As it holds the art's digest, a fragment's
    /// text changes whenever its art does.
    pub fn href(&self) -> String {
        format!("art-{}", self.digest)
    }

    /// The art itself if it is a bitmap, or else every bitmap inside it.
    pub fn rasters(&self) -> Vec<Arc<RasterArt>> {
        match &self.image {
            ArtImage::Raster(raster) => vec![Arc::clone(raster)],
            ArtImage::Vector(fragment) => fragment.rasters(),
        }
    }

    fn needs_pixels(&self) -> bool {
        matches!(&self.image, ArtImage::Vector(fragment) if fragment.needs_pixels)
    }
}

/// An SVG document that usvg can draw without opening any file.
pub struct SvgFragment {
    svg: String,
    /// The art that the document's `href`s name.
    art: Vec<Arc<Art>>,
    /// Maps the document's units to millimetres on the piece.
    pub transform: Transform,
    /// The area that the document can paint on, in millimetres on the piece.
    pub bounds: Option<Rect>,
    /// The document's viewBox, in millimetres on the piece.
    pub view: Option<Rect>,
    /// The document has a filter or a blend mode, which only a bitmap can show.
    pub needs_pixels: bool,
    /// What drawing the document will cost.
    pub effort: Effort,
    /// Each bitmap as it is shown, with the transform from its pixels to millimetres on the piece.
    pub bitmaps: Vec<(Arc<RasterArt>, Transform)>,
    /// Where the document is opaque. It is found when it is first needed.
    opacity: OnceLock<Option<OpacityMap>>,
    /// The shapes that the document paints. They are found when they are first needed.
    silhouettes: OnceLock<Vec<Silhouette>>,
}

impl SvgFragment {
    /// Parses a document once, to check and to measure it. No bitmap is decoded. `has_blend` tells
    /// whether one of the document's own elements has a blend mode.
    pub(super) fn new(
        svg: String,
        art: Vec<Arc<Art>>,
        has_blend: bool,
        transform: Transform,
    ) -> Fallible<SvgFragment> {
        let mut fragment = SvgFragment {
            svg,
            art,
            transform,
            bounds: None,
            view: None,
            needs_pixels: false,
            effort: Effort::default(),
            bitmaps: Vec::new(),
            opacity: OnceLock::new(),
            silhouettes: OnceLock::new(),
        };
        let tree = fragment.tree(&stand_in, ImageRendering::default()).map_err(unparsable)?;
        if tree.root().has_children() {
            let bounds = tree.root().layer_bounding_box().to_rect();
            fragment.bounds = bounds_on_piece(bounds, transform);
        }
        let view = tree.size().to_rect(0.0, 0.0);
        fragment.view = view.and_then(|view| bounds_on_piece(view, transform));
        fragment.needs_pixels = !tree.filters().is_empty()
            || has_blend
            || fragment.art.iter().any(|art| art.needs_pixels());
        fragment.effort = Effort::of(&tree, transform);
        fragment.bitmaps = fragment.locate_bitmaps(&tree);
        Ok(fragment)
    }

    /// Whether a pattern or a filter may show a part of a picture somewhere else than where it lies.
    pub fn has_patterns_or_filters(&self) -> bool {
        self.needs_pixels || self.effort.largest.amount > 0.0
    }

    /// The part of the viewBox that the document can paint on, in millimetres on the piece.
    pub(super) fn painted_area(&self) -> Option<tiny_skia::Rect> {
        let in_floats = |rect: Rect| {
            let [x, y, width, height] =
                [rect.x, rect.y, rect.width, rect.height].map(|length| length.0 as f32);
            tiny_skia::Rect::from_xywh(x, y, width, height)
        };
        in_floats(self.bounds?)?.intersect(&in_floats(self.view?)?)
    }

    /// Whether the document is opaque at a point, which is in millimetres on the piece.
    pub(super) fn hides(&self, point: Point) -> bool {
        let is_around = |area: &tiny_skia::Rect| {
            (area.left()..area.right()).contains(&point.x)
                && (area.top()..area.bottom()).contains(&point.y)
        };
        let Some(area) = self.painted_area().filter(is_around) else { return false };
        let map = self.opacity.get_or_init(|| {
            // A JPEG is opaque all over, so it need not be decoded.
            let picture = |art: &Arc<RasterArt>| {
                if art.is_photo() { stand_in(art) } else { opacity::thumbnail(art) }
            };
            let tree = self.tree(&picture, ImageRendering::default()).ok()?;
            OpacityMap::of(&tree, self.transform, area)
        });
        map.as_ref().is_some_and(|map| map.hides(point))
    }

    /// The shapes that the document paints, in its own units.
    pub(super) fn silhouettes(&self) -> &[Silhouette] {
        self.silhouettes.get_or_init(|| {
            let tree = self.tree(&|_| None, ImageRendering::default());
            tree.map(|tree| Silhouette::all_in(tree.root())).unwrap_or_default()
        })
    }

    /// Parses the document into the tree that resvg and krilla draw.
    pub fn tree(
        &self,
        supply_bitmap: BitmapSupplier,
        image_rendering: ImageRendering,
    ) -> Result<Tree, usvg::Error> {
        // usvg's own resolver would open any path. This one knows only the art that has been read.
        let resolve_href = |href: &str, _: &Options| {
            let art = self.art.iter().find(|art| art.href() == href)?;
            match &art.image {
                ArtImage::Raster(raster) => supply_bitmap(raster),
                ArtImage::Vector(fragment) => {
                    fragment.tree(supply_bitmap, image_rendering).ok().map(ImageKind::SVG)
                }
            }
        };
        let options = Options {
            image_rendering,
            image_href_resolver: ImageHrefResolver {
                resolve_data: Box::new(|_, _, _| None),
                resolve_string: Box::new(resolve_href),
            },
            ..Options::default()
        };
        Tree::from_str(&self.svg, &options)
    }

    fn rasters(&self) -> Vec<Arc<RasterArt>> {
        self.art.iter().flat_map(|art| art.rasters()).collect()
    }

    /// Finds where each bitmap is shown, in a tree that was parsed with stand-ins.
    fn locate_bitmaps(&self, tree: &Tree) -> Vec<(Arc<RasterArt>, Transform)> {
        let rasters = self.rasters();
        let mut bitmaps = Vec::new();
        if rasters.is_empty() {
            return bitmaps;
        }
        visit_paths_with_ids(tree.root(), self.transform, &mut |id, transform| {
            if let Some(raster) = rasters.iter().find(|raster| raster.digest.to_string() == id) {
                bitmaps.push((Arc::clone(raster), transform));
            }
        });
        bitmaps
    }
}

fn unparsable(error: usvg::Error) -> Diagnostic {
    match error {
        usvg::Error::ElementsLimitReached
        | usvg::Error::ParsingFailed(roxmltree::Error::NodesLimitReached) => {
            Diagnostic::limit("this SVG expands to too many elements")
        }
        _ => Diagnostic::new(Code::BadSvg, error.to_string())
            .hint("check the SVG in a browser or an editor"),
    }
}

/// A rectangle that stands in for a bitmap, so that the bitmap's position can be measured without
/// decoding it. The rectangle's id is the bitmap's digest.
fn stand_in(raster: &Arc<RasterArt>) -> Option<ImageKind> {
    let size = format!("width=\"{}\" height=\"{}\"", raster.width, raster.height);
    let svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" {size}><rect id=\"{}\" {size}/></svg>",
        raster.digest
    );
    Tree::from_str(&svg, &Options::default()).ok().map(ImageKind::SVG)
}

/// Calls `visit` with the id and the transform of each path that has an id, also in masks, patterns
/// and SVG art. Only stand-ins are drawn with an id.
fn visit_paths_with_ids(
    group: &Group,
    transform: Transform,
    visit: &mut dyn FnMut(&str, Transform),
) {
    for node in group.children() {
        match node {
            Node::Group(inner) => {
                let transform = transform.pre_concat(inner.transform());
                if let Some(mask) = inner.mask() {
                    visit_paths_with_ids(mask.root(), transform, visit);
                }
                visit_paths_with_ids(inner, transform, visit);
            }
            Node::Path(path) => {
                if !path.id().is_empty() {
                    visit(path.id(), transform);
                }
                let fill = path.fill().map(usvg::Fill::paint);
                let stroke = path.stroke().map(usvg::Stroke::paint);
                for paint in [fill, stroke] {
                    if let Some(Paint::Pattern(pattern)) = paint {
                        let transform = transform.pre_concat(pattern.transform());
                        visit_paths_with_ids(pattern.root(), transform, visit);
                    }
                }
            }
            Node::Image(image) => {
                if let ImageKind::SVG(tree) = image.kind() {
                    visit_paths_with_ids(tree.root(), transform, visit);
                }
            }
            Node::Text(_) => {}
        }
    }
}
