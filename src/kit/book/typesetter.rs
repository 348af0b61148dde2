//! The state that all kinds of block share while one Markdown text is set.

use std::collections::HashMap;
use std::sync::Arc;

use svgtypes::Color;

use super::document::Phrase;
use super::flow::ColumnArea;
use super::strip::Measure;
use super::theme::Theme;
use crate::compile::Build;
use crate::diag::{Diagnostic, Diagnostics, Source, Span};
use crate::expr::{IconCall, Value};
use crate::face::Face;
use crate::units::Mm;

/// The height at which an icon is drawn. It is then scaled to the text around it.
const ICON_HEIGHT: Mm = Mm(6.0);

/// Where a text came from.
#[derive(Clone, Copy)]
pub struct TextOrigin<'a> {
    /// Its file. Art is looked for beside it.
    pub source: &'a Arc<Source>,
    /// Gives the place in a file that wrote a byte of the Markdown.
    pub locate: &'a dyn Fn(usize) -> Span,
    /// The faces that the links `part:0`, `part:1` and so on show. Only the contents has any.
    pub parts: &'a [Arc<Face>],
}

/// Sets the blocks of one Markdown text as strips. Its methods for each kind of block are in
/// `blocks`, `callout`, `prose`, `table`, `toc` and `pictures`.
pub struct Typesetter<'a> {
    pub build: &'a Build,
    pub origin: TextOrigin<'a>,
    pub theme: Theme,
    pub area: ColumnArea,
    /// The value of `page` in a diagram.
    pub page_value: Value,
    pub diagnostics: &'a Diagnostics,
    /// The level and the words of each heading that lies in no list or quote.
    pub headings: Vec<(usize, Vec<Phrase>)>,
    /// The icons that have been looked for in each colour. One that is faulty is `None`.
    pub icons: HashMap<(IconCall, [u8; 3]), Option<Arc<Face>>>,
}

impl Typesetter<'_> {
    /// Whether a block in this measure may run across all the page's columns, if it needs to.
    pub fn may_span_columns(&self, measure: Measure) -> bool {
        self.area.columns > 1 && measure.is_outermost()
    }
    /// Reports a fault at the first place where the file has the text `subject`, or at its start.
    pub fn report(&self, fault: Diagnostic, subject: &str) {
        let source = self.origin.source;
        let span = match source.text.find(subject) {
            Some(start) => source.span(start..start + subject.len()),
            None => source.start(),
        };
        self.diagnostics.push(fault.or_at(&span));
    }

    /// Reports a fault at what wrote this byte of the Markdown.
    pub fn report_at(&self, fault: Diagnostic, offset: usize) {
        self.diagnostics.push(fault.or_at(&(self.origin.locate)(offset)));
    }

    /// An icon in a text of this colour. If it cannot be drawn, that is reported once.
    pub fn icon(&mut self, icon: &IconCall, colour: Color) -> Option<Arc<Face>> {
        let key = (icon.clone(), [colour.red, colour.green, colour.blue]);
        if let Some(known) = self.icons.get(&key) {
            return known.clone();
        }
        let beside = std::slice::from_ref(&self.origin.source.path);
        let drawn = self.build.face_renderer().face_of_icon(icon, colour, ICON_HEIGHT, beside);
        let (face, faults) = match drawn {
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
