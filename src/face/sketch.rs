//! Faces that deckpress draws itself, with no template.

use std::sync::Arc;

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use svgtypes::Color;

use super::compose::{self, Composition, SvgRequest, Trim};
use super::figure::IconDrawing;
use super::languages::Languages;
use super::layers::Face;
use super::line_style::{CROSS_COLOUR, CROSS_WIDTH};
use super::markup;
use super::renderer::FaceRenderer;
use crate::diag::{Diagnostic, Fallible, xml_escaped};
use crate::expr::IconCall;
use crate::game::ComponentKind;
use crate::text::ColourGlyph;
use crate::units::{Mm, Shape, Size};
use crate::world::File;

impl FaceRenderer {
    /// A face that shows nothing but one art file, and what is wrong with the art at that size.
    pub fn face_of_art(&self, file: &File, size: Size) -> (Arc<Face>, Vec<Diagnostic>) {
        let (beside, name) = file.address();
        let href = xml_escaped(name);
        let Mm(width) = size.width;
        let Mm(height) = size.height;
        let image = format!("<image href=\"{href}\" width=\"{width}\" height=\"{height}\"/>");
        self.face_of_sketch(&image, size, &beside)
    }

    /// A face that shows nothing but an art file that deckpress has made itself.
    pub fn face_of_file(&self, file: &Arc<File>, size: Size) -> Arc<Face> {
        let Mm(width) = size.width;
        let Mm(height) = size.height;
        let svg = format!("<svg><image href=\"art\" width=\"{width}\" height=\"{height}\"/></svg>");
        let trim = Trim { size, shape: &Shape::Square, safe_distance: Mm::ZERO };
        let languages = Languages::default();
        let request = SvgRequest {
            piece_pictures: &|_, _| Some(Ok(Arc::clone(file))),
            ..SvgRequest::for_piece(trim, &|_| Vec::new(), &[], &languages)
        };
        let layers = compose::compose(self, &svg, &request).layers;
        Arc::new(Face::new(size, Shape::Square, layers, Vec::new()))
    }

    /// A face of this height that shows nothing but an icon, and what is wrong with it at that size.
    /// It is looked for next to the files `beside`.
    pub fn face_of_icon(
        &self,
        icon: &IconCall,
        colour: Color,
        height: Mm,
        beside: &[String],
    ) -> Fallible<(Arc<Face>, Vec<Diagnostic>)> {
        let file = self.icon_file(&icon.name, beside)?;
        let IconDrawing { elements, size } =
            self.icon_drawing(&icon.name, &file, icon.figure.as_deref(), colour)?;
        let scale = height.0 / f64::from(size.height);
        let group = format!(
            "<g transform=\"scale({scale})\" data-min-size=\"1\" data-allow=\"near-cut\">{elements}</g>"
        );
        let width = Mm(f64::from(size.width) * scale);
        Ok(self.face_of_sketch(&group, Size::new(width, height), beside))
    }

    fn face_of_sketch(
        &self,
        elements: &str,
        size: Size,
        beside: &[String],
    ) -> (Arc<Face>, Vec<Diagnostic>) {
        let composition = self.sketch(elements, size, beside);
        let face = Face::new(size, Shape::Square, composition.layers, composition.words);
        let diagnostics = composition.faults.into_iter().map(|fault| fault.diagnostic).collect();
        (Arc::new(face), diagnostics)
    }

    /// A face that shows nothing but a colour glyph, at a font size.
    pub fn face_of_glyph(&self, glyph: &ColourGlyph, font_size: Mm) -> Arc<Face> {
        let width = font_size * f64::from(glyph.bounds.width());
        let height = font_size * f64::from(glyph.bounds.height());
        let data = percent_encode(&glyph.file, NON_ALPHANUMERIC);
        let image =
            format!("<image href=\"data:,{data}\" width=\"{}\" height=\"{}\"/>", width.0, height.0);
        let size = Size::new(width, height);
        let layers = self.sketch(&image, size, &[]).layers;
        Arc::new(Face::new(size, Shape::Square, layers, Vec::new()))
    }

    /// The face with a red cross over it, for `--force`.
    pub fn crossed_out(&self, face: &Face) -> Arc<Face> {
        let Mm(width) = face.size.width;
        let Mm(height) = face.size.height;
        let thickness = CROSS_WIDTH.0;
        let colour = markup::hex(CROSS_COLOUR);
        let cross = format!(
            "<path d=\"M0 0L{width} {height}M{width} 0L0 {height}\" \
             stroke=\"{colour}\" stroke-width=\"{thickness}\"/>"
        );
        let mut layers = face.layers.clone();
        layers.extend(self.sketch(&cross, face.size, &[]).layers);
        Arc::new(Face::new(face.size, face.shape.clone(), layers, face.words.clone()))
    }

    /// Composes SVG elements whose coordinates are millimetres on a piece of this size.
    fn sketch(&self, elements: &str, size: Size, beside: &[String]) -> Composition {
        let safe_distance = self.destination.safe_distance(ComponentKind::Deck);
        let trim = Trim { size, shape: &Shape::Square, safe_distance };
        let beside = |_: &str| beside.to_vec();
        let languages = Languages::default();
        let request = SvgRequest::for_piece(trim, &beside, &[], &languages);
        compose::compose(self, &format!("<svg>{elements}</svg>"), &request)
    }
}
