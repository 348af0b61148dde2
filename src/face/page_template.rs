//! Templates that draw no card: the rulebook's cover, what lies under its pages, and its diagrams.

use std::cell::LazyCell;
use std::sync::Arc;

use svgtypes::ViewBox;

use super::compose::{self, PiecePictures, SvgRequest, Trim};
use super::geometry::absolute_length;
use super::languages::Languages;
use super::layers::Face;
use super::pieces::PieceRenderer;
use super::templates::compile_svg;
use crate::diag::{Diagnostic, Diagnostics};
use crate::expr::{Template, Value};
use crate::units::{Mm, Shape, Size};

/// A compiled template that sees the game's global names, and `page`.
pub struct PageTemplate<'a> {
    renderer: &'a PieceRenderer,
    template: Template,
}

/// What one drawing of such a template is to be.
pub struct PageRequest<'a> {
    /// The value of `page`.
    pub page: Value,
    /// Gives the drawing's size from its width over its height, if it states those.
    pub size_for_aspect: &'a dyn Fn(Option<f64>) -> Size,
    pub piece_pictures: PiecePictures<'a>,
}

/// The width over the height that an SVG document gives itself.
fn stated_aspect(svg: &str) -> Option<f64> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(svg.trim_start(), options).ok()?;
    let root = document.root_element();
    let side = |name| absolute_length(root.attribute(name)?.parse().ok()?).map(f64::from);
    let view = root.attribute("viewBox").and_then(|view| view.parse::<ViewBox>().ok());
    let aspect = match view {
        Some(view) => view.w / view.h,
        None => side("width")? / side("height")?,
    };
    (aspect.is_normal() && aspect > 0.0).then_some(aspect)
}

impl<'a> PageTemplate<'a> {
    /// Reads the template `name`, next to the file `beside`. `page` is a sample of that variable.
    pub fn compile(
        renderer: &'a PieceRenderer,
        name: &str,
        beside: &str,
        page: &Value,
    ) -> Result<PageTemplate<'a>, Vec<Diagnostic>> {
        let template = compile_svg(&renderer.face_renderer.world, name, beside)?;
        let names = || renderer.scope.global_names().with("credits", Value::none());
        let mistakes = template.check(&|_| names().with("page", page.clone()));
        if mistakes.is_empty() { Ok(PageTemplate { renderer, template }) } else { Err(mistakes) }
    }

    /// Whether the template spells these words.
    pub fn mentions(&self, words: &str) -> bool {
        self.template.texts().any(|text| text.contains(words))
    }

    /// Runs the template, and reports what is wrong with its face. `None` if it cannot be run.
    pub fn draw(&self, request: &PageRequest, diagnostics: &Diagnostics) -> Option<Arc<Face>> {
        let PageTemplate { renderer, template } = self;
        let vocabulary = &renderer.lexicon.vocabulary;
        let lookup = |name: &str| match name {
            "page" => request.page.clone(),
            "credits" => renderer.lexicon.credits_value(),
            _ => renderer.scope.global(name),
        };
        let svg = diagnostics.ok_or_record(template.render(&lookup, vocabulary))?;

        let size = (request.size_for_aspect)(stated_aspect(&svg));
        let trim = Trim { size, shape: &Shape::Square, safe_distance: Mm::ZERO };
        let beside = |name: &str| {
            template.paths_with(name).chain(template.paths()).map(str::to_owned).collect()
        };
        let is_in_template = |id: &str| template.paths_with(id).next().is_some();
        let languages = Languages::of(&renderer.scope);
        let svg_request = SvgRequest {
            is_in_template: &is_in_template,
            piece_pictures: request.piece_pictures,
            ..SvgRequest::for_piece(trim, &beside, &[], &languages)
        };
        let composition = compose::compose(&renderer.face_renderer, &svg, &svg_request);
        let trace = LazyCell::new(|| template.trace(&lookup, vocabulary));
        for fault in composition.faults {
            let diagnostic = fault.diagnostic.or_at(&trace.locate(fault.offset));
            if !diagnostics.contains(&diagnostic) {
                diagnostics.push(diagnostic);
            }
        }
        Some(Arc::new(Face::new(size, Shape::Square, composition.layers, composition.words)))
    }
}
