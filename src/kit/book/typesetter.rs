//! The state that all kinds of block share while one Markdown text is set.

use std::collections::HashMap;
use std::sync::Arc;

use svgtypes::Color;

use crate::compile::Build;
use crate::diag::{Diagnostic, Diagnostics, Fallible, Source};
use crate::expr::IconCall;
use crate::face::Face;
use crate::units::{Mm, Size};
use crate::world::File;

/// The height at which an icon is drawn. It is then scaled to the text around it.
const ICON_HEIGHT: Mm = Mm(6.0);

/// Sets the blocks of one Markdown text as strips. Its methods for each kind of block are in
/// `blocks`, `prose`, `table` and `pictures`. Where they take `left`, it is the block's indent.
pub struct Typesetter<'a> {
    pub build: &'a Build,
    /// The file that the Markdown came from. Art is looked for beside it.
    pub source: &'a Arc<Source>,
    /// The room for text on one page.
    pub column: Size,
    pub diagnostics: &'a Diagnostics,
    /// The icons that have been looked for in each colour. One that is faulty is `None`.
    icons: HashMap<(IconCall, [u8; 3]), Option<Arc<Face>>>,
}

impl<'a> Typesetter<'a> {
    pub fn new(
        build: &'a Build,
        source: &'a Arc<Source>,
        column: Size,
        diagnostics: &'a Diagnostics,
    ) -> Typesetter<'a> {
        Typesetter { build, source, column, diagnostics, icons: HashMap::new() }
    }

    /// Reports a fault at the first place where the file has the text `subject`, or at its start.
    pub fn report(&self, fault: Diagnostic, subject: &str) {
        let span = match self.source.text.find(subject) {
            Some(start) => self.source.span(start..start + subject.len()),
            None => self.source.start(),
        };
        self.diagnostics.push(fault.or_at(&span));
    }

    /// Art as a face. `size_for_aspect` gives its size from its width over its height. Faults that
    /// still leave something to show are reported at `subject`.
    pub fn art_face(
        &self,
        file: &Arc<File>,
        subject: &str,
        size_for_aspect: impl Fn(f64) -> Size,
    ) -> Fallible<Arc<Face>> {
        let renderer = self.build.face_renderer();
        let (width, height) = renderer.art_size(file)?;
        let size = size_for_aspect(f64::from(width / height));
        let (face, faults) = renderer.face_of_art(file, size);
        for fault in faults {
            self.report(fault, subject);
        }
        Ok(face)
    }

    /// An icon in a text of this colour. If it cannot be drawn, that is reported once.
    pub fn icon(&mut self, icon: &IconCall, colour: Color) -> Option<Arc<Face>> {
        let key = (icon.clone(), [colour.red, colour.green, colour.blue]);
        if let Some(known) = self.icons.get(&key) {
            return known.clone();
        }
        let beside = std::slice::from_ref(&self.source.path);
        let (face, faults) =
            match self.build.face_renderer().face_of_icon(icon, colour, ICON_HEIGHT, beside) {
                Ok((face, faults)) => (Some(face), faults),
                Err(error) => (None, vec![error]),
            };
        for fault in faults {
            self.report(fault, &icon.to_string());
        }
        self.icons.insert(key, face.clone());
        face
    }
}
