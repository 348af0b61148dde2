//! A self-contained SVG document, and its passage through usvg.

use std::sync::Arc;

use resvg::tiny_skia::Transform;
use resvg::usvg::{
    self, Group, ImageHrefResolver, ImageKind, ImageRendering, Node, Options, Paint, Tree, fontdb,
};

use super::art::{Art, Picture, RasterArt};
use crate::diag::{Code, Diagnostic, Fallible};
use crate::memo::Digest;
use crate::text::DEFAULT_FAMILY;
use crate::units::Rect;

/// Supplies the picture that usvg is to use for a bitmap.
pub type Pixels<'a> = &'a (dyn Fn(&Arc<RasterArt>) -> Option<ImageKind> + Sync);
pub struct SvgFragment {
    svg: String,
    /// What its `href`s name, by digest.
    art: Vec<Arc<Art>>,
    fonts: Arc<fontdb::Database>,
    /// From its own units to millimetres on the piece.
    pub transform: Transform,
    pub bounds: Option<Rect>,
    /// Its viewBox, on the piece.
    pub view: Option<Rect>,
    /// It has filters or blends, which only a bitmap can show.
    pub needs_pixels: bool,
    /// Each bitmap as it is shown, with the transform from its pixels to millimetres on the piece.
    pub bitmaps: Vec<(Arc<RasterArt>, Transform)>,
}

/// Stands in for a bitmap, so that its place can be measured without decoding it.
fn stand_in(raster: &Arc<RasterArt>) -> Option<ImageKind> {
    let size = format!("width=\"{}\" height=\"{}\"", raster.width, raster.height);
    let svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" {size}><rect id=\"{}\" {size}/></svg>",
        raster.digest
    );
    Tree::from_str(&svg, &Options::default()).ok().map(ImageKind::SVG)
}

/// Collects the id and transform of every named path. Only stand-ins are drawn with an id.
fn find_stand_ins(group: &Group, transform: Transform, found: &mut Vec<(String, Transform)>) {
    for node in group.children() {
        match node {
            Node::Group(inner) => {
                let transform = transform.pre_concat(inner.transform());
                inner
                    .mask()
                    .into_iter()
                    .for_each(|mask| find_stand_ins(mask.root(), transform, found));
                find_stand_ins(inner, transform, found);
            }
            Node::Path(path) => {
                found.extend((!path.id().is_empty()).then(|| (path.id().to_owned(), transform)));
                for paint in path
                    .fill()
                    .map(usvg::Fill::paint)
                    .into_iter()
                    .chain(path.stroke().map(usvg::Stroke::paint))
                {
                    if let Paint::Pattern(pattern) = paint {
                        find_stand_ins(
                            pattern.root(),
                            transform.pre_concat(pattern.transform()),
                            found,
                        );
                    }
                }
            }
            Node::Image(image) => {
                if let ImageKind::SVG(tree) = image.kind() {
                    find_stand_ins(tree.root(), transform, found);
                }
            }
            Node::Text(_) => {}
        }
    }
}

impl SvgFragment {
    pub(super) fn digest(svg: &str, transform: Transform) -> Digest {
        Digest::of(&(svg, super::transform_bits(transform)))
    }

    pub(super) fn new(
        svg: String,
        art: Vec<Arc<Art>>,
        fonts: &Arc<fontdb::Database>,
        transform: Transform,
    ) -> Fallible<SvgFragment> {
        let mut fragment = SvgFragment {
            svg,
            art,
            fonts: Arc::clone(fonts),
            transform,
            bounds: None,
            view: None,
            needs_pixels: false,
            bitmaps: Vec::new(),
        };
        let tree =
            fragment.tree(&stand_in, ImageRendering::default()).map_err(|error| match error {
                usvg::Error::ElementsLimitReached
                | usvg::Error::ParsingFailed(roxmltree::Error::NodesLimitReached) => {
                    Diagnostic::limit("this SVG expands to too many elements")
                }
                other => Diagnostic::new(Code::BadSvg, other.to_string())
                    .hint("check the SVG in a browser or an editor"),
            })?;
        fragment.bounds = tree
            .root()
            .has_children()
            .then(|| super::on_piece(tree.root().layer_bounding_box().to_rect(), transform))
            .flatten();
        fragment.view =
            tree.size().to_rect(0.0, 0.0).and_then(|view| super::on_piece(view, transform));
        fragment.needs_pixels = !tree.filters().is_empty()
            || fragment.svg.contains("mix-blend-mode")
            || fragment
                .art
                .iter()
                .any(|art| matches!(&art.picture, Picture::Vector(inner) if inner.needs_pixels));
        let rasters: Vec<Arc<RasterArt>> =
            fragment.art.iter().flat_map(|art| art.rasters()).collect();
        let mut found = Vec::new();
        if !rasters.is_empty() {
            find_stand_ins(tree.root(), transform, &mut found);
        }
        let placed = |(id, at): (String, Transform)| {
            let raster = rasters.iter().find(|raster| raster.digest.to_string() == id)?;
            Some((Arc::clone(raster), at))
        };
        fragment.bitmaps = found.into_iter().filter_map(placed).collect();
        Ok(fragment)
    }

    pub(super) fn art(&self) -> &[Arc<Art>] {
        &self.art
    }

    /// usvg's own resolver would open any path, so it is given only the art that was read already.
    pub fn tree(
        &self,
        pixels: Pixels,
        image_rendering: ImageRendering,
    ) -> Result<Tree, usvg::Error> {
        let resolve = |href: &str, _: &Options| match &self
            .art
            .iter()
            .find(|art| art.href() == href)?
            .picture
        {
            Picture::Raster(raster) => pixels(raster),
            Picture::Vector(fragment) => {
                fragment.tree(pixels, image_rendering).ok().map(ImageKind::SVG)
            }
        };
        let options = Options {
            font_family: DEFAULT_FAMILY.to_owned(),
            fontdb: Arc::clone(&self.fonts),
            image_rendering,
            image_href_resolver: ImageHrefResolver {
                resolve_data: Box::new(|_, _, _| None),
                resolve_string: Box::new(resolve),
            },
            ..Options::default()
        };
        Tree::from_str(&self.svg, &options)
    }
}
