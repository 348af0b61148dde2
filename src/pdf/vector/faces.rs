//! Draws a face on a page. Each of its shapes is stored once, however many faces have it.

use std::sync::Arc;

use krilla::geom::Size;
use krilla::graphic::Graphic;
use krilla::paint::FillRule;
use krilla::surface::Surface;
use krilla_svg::{SurfaceExt, SvgSettings};

use super::letters::Letters;
use super::{matrix, path};
use crate::face::{LayerContent, Lettering};
use crate::paint::{PaintPlan, VectorPatch};
use crate::sheet::Placement;

pub struct Faces<'a> {
    pub letters: Letters,
    plan: &'a PaintPlan<'a>,
    shapes: Vec<VectorPatch>,
    stored: Vec<Option<Graphic>>,
}

impl<'a> Faces<'a> {
    pub fn new(plan: &'a PaintPlan<'a>, shapes: Vec<VectorPatch>) -> Faces<'a> {
        Faces { letters: Letters::default(), plan, stored: vec![None; shapes.len()], shapes }
    }

    fn plate(&mut self, plate: usize, surface: &mut Surface) {
        let (tree, transform) = match &self.shapes[plate] {
            VectorPatch::Text(lettering) => return self.letters.draw(lettering, surface),
            VectorPatch::Tree(tree, transform) => (tree, *transform),
        };
        let draw = |surface: &mut Surface| {
            surface.push_transform(&matrix(transform));
            if let Some(size) = Size::from_wh(tree.size().width(), tree.size().height()) {
                surface.draw_svg(tree, size, SvgSettings::default());
            }
            surface.pop();
        };
        // Viewers shift a shared pattern from one copy to the next, so backs could be told apart.
        if !tree.patterns().is_empty() {
            return draw(surface);
        }
        let graphic = self.stored[plate].get_or_insert_with(|| {
            let mut builder = surface.stream_builder();
            let mut own = builder.surface();
            draw(&mut own);
            own.finish();
            Graphic::new(builder.finish(), false)
        });
        surface.draw_graphic(graphic.clone());
    }

    pub fn draw(&mut self, picture: &Placement, surface: &mut Surface) {
        let (face, plan) = (&picture.face, self.plan);
        let Some(window) = path(&face.shape.outline(picture.window), true) else { return };
        surface.push_transform(&matrix(picture.transform()));
        surface.push_clip_path(&window, &FillRule::NonZero);
        plan.plates_of(picture).iter().for_each(|plate| self.plate(*plate, surface));
        // Text that is part of a bitmap or of a shape gets an unseen copy, to be searched.
        let apart = &face.layers[picture.layers_at_edge()..];
        let is_real = |word: &Arc<Lettering>| {
            apart.iter().any(
                |layer| matches!(&layer.content, LayerContent::Glyphs(own) if Arc::ptr_eq(own, word)),
            )
        };
        for word in face.words.iter().filter(|word| !is_real(word)) {
            self.letters.draw_unseen(word, picture.window, surface);
        }
        surface.pop();
        surface.pop();
    }
}
