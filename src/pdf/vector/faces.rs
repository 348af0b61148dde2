//! Draws faces on pages. Each patch is stored once, however many faces have it.

use std::sync::Arc;

use krilla::geom::Size;
use krilla::graphic::Graphic;
use krilla::paint::FillRule;
use krilla::surface::Surface;
use krilla_svg::{SurfaceExt, SvgSettings};
use resvg::tiny_skia::Transform;
use resvg::usvg::Tree;

use super::convert;
use super::text::TextWriter;
use crate::face::{Layer, LayerContent, Lettering};
use crate::paint::{PaintPlan, VectorPatch, area_within};
use crate::sheet::Placement;

/// The patches of one PDF file, and the fonts of their text.
pub struct FaceWriter<'a> {
    pub text: TextWriter,
    plan: &'a PaintPlan<'a>,
    patches: Vec<VectorPatch>,
    /// For each patch, the object that stores it, once it has been drawn.
    stored: Vec<Option<Graphic>>,
}

fn draw_tree(tree: &Tree, onto_piece: Transform, surface: &mut Surface) {
    surface.push_transform(&convert::transform(onto_piece));
    if let Some(size) = Size::from_wh(tree.size().width(), tree.size().height()) {
        surface.draw_svg(tree, size, SvgSettings::default());
    }
    surface.pop();
}

/// Whether one of the layers is this very text.
fn has_lettering(layers: &[Layer], wanted: &Arc<Lettering>) -> bool {
    layers.iter().any(|layer| match &layer.content {
        LayerContent::Glyphs(lettering) => Arc::ptr_eq(lettering, wanted),
        LayerContent::Svg(_) => false,
    })
}

impl<'a> FaceWriter<'a> {
    pub fn new(plan: &'a PaintPlan<'a>, patches: Vec<VectorPatch>) -> FaceWriter<'a> {
        FaceWriter { text: TextWriter::default(), plan, stored: vec![None; patches.len()], patches }
    }

    fn draw_patch(&mut self, index: usize, surface: &mut Surface) {
        match &self.patches[index] {
            VectorPatch::Text(lettering) => self.text.draw(lettering, surface),
            // Viewers shift a shared pattern from one copy to the next, so backs could be told apart.
            VectorPatch::Tree(tree, onto_piece) if !tree.patterns().is_empty() => {
                draw_tree(tree, *onto_piece, surface)
            }
            VectorPatch::Tree(tree, onto_piece) => {
                let graphic = self.stored[index].get_or_insert_with(|| {
                    let mut builder = surface.stream_builder();
                    let mut stored_surface = builder.surface();
                    draw_tree(tree, *onto_piece, &mut stored_surface);
                    stored_surface.finish();
                    Graphic::new(builder.finish(), false)
                });
                surface.draw_graphic(graphic.clone());
            }
        }
    }

    pub fn draw(&mut self, placement: &Placement, surface: &mut Surface) {
        let face = &placement.face;
        let outline = area_within(&placement.contours());
        let Some(window) = outline.as_ref().and_then(convert::path) else { return };
        surface.push_transform(&convert::transform(placement.transform()));
        surface.push_clip_path(&window, &FillRule::NonZero);
        for &index in self.plan.patches_of(placement) {
            self.draw_patch(index, surface);
        }

        // Text that became part of a bitmap or of a shape gets an invisible copy, to be searched.
        let above_base = &face.layers[placement.layers_at_edge()..];
        for lettering in &face.words {
            if !has_lettering(above_base, lettering) {
                self.text.draw_invisible(lettering, placement.window, surface);
            }
        }
        surface.pop();
        surface.pop();
    }
}
