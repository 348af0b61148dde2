//! Makes the pages of the rulebook and of the contents.

use std::collections::HashMap;
use std::sync::Arc;

use resvg::tiny_skia::Transform;

use super::booklet::{half_of, scale_to_fit};
use super::design::PageDesign;
use super::document::{Document, Phrase};
use super::flow::flow;
use super::strip::{Measure, Strip};
use super::text::{rulebook_file, rulebook_text};
use super::theme::{MUTED, ProseStyle};
use super::typesetter::{TextOrigin, Typesetter};
use super::{imported, markdown, piece_pictures};
use crate::compile::Build;
use crate::diag::{Code, Diagnostic, Diagnostics, Span};
use crate::expr::{Value, Vocabulary, value};
use crate::face::{Face, PageRequest, PageTemplate};
use crate::game::{FileName, OwnWord, RulebookSettings, is_pdf_name, size_members};
use crate::sheet::{ImportedPage, Page, PageItem, PlacedImport, Purpose, Rotation};
use crate::text::Align;
use crate::units::{Mm, Point, Size};

/// The widest column of the rulebook, in ems. Longer lines would be hard to read.
const WIDEST_COLUMN: f64 = 42.0;
/// Paper is refused if its column is narrower or shorter than this.
const SMALLEST_COLUMN: Mm = Mm(40.0);
/// The furthest that text is reduced to fit a booklet, as A5 is on Letter.
const LEAST_BOOKLET_SCALE: f64 = 0.9;

/// Makes a kit's pages of text, with the game's fonts and cards.
pub struct Book<'a> {
    build: &'a Build,
    settings: &'a RulebookSettings,
    diagnostics: &'a Diagnostics,
}

impl<'a> Book<'a> {
    pub fn new(build: &'a Build, diagnostics: &'a Diagnostics) -> Book<'a> {
        Book { build, settings: &build.game().info.rulebook_settings, diagnostics }
    }

    fn word(&self, word: OwnWord) -> String {
        self.build.scope().own_words().get(word).to_owned()
    }

    /// Whether the page has room for text. If not, that is reported at `span`.
    fn has_room(&self, design: &PageDesign, span: &Span) -> bool {
        let area = design.area;
        let has_room = area.column_width().min(area.bounds.height) >= SMALLEST_COLUMN;
        if !has_room {
            let message = format!("paper of {} is too small for a rulebook", design.size);
            let hint = match self.settings.span {
                Some(_) => "use larger `paper`, a smaller `margin`, or one column",
                None => "use larger `paper`, and give small paper to the components that want it",
            };
            self.diagnostics.push(Diagnostic::new(Code::BadLayout, message).at(span).hint(hint));
        }
        has_room
    }

    /// The value of `page` in the rulebook's templates.
    fn page_value(&self, design: &PageDesign, number: usize, count: usize) -> Value {
        let svgtypes::Color { red, green, blue, .. } = design.theme.colour;
        let members = [
            ("number", Value::from(number as u64)),
            ("count", Value::from(count as u64)),
            ("title", self.word(OwnWord::Rules).into()),
            ("colour", format!("#{red:02x}{green:02x}{blue:02x}").into()),
        ];
        value::table(size_members(design.size).into_iter().chain(members))
    }

    fn typesetter<'t>(&'t self, design: &PageDesign, origin: TextOrigin<'t>) -> Typesetter<'t> {
        Typesetter {
            build: self.build,
            origin,
            theme: design.theme.clone(),
            area: design.area,
            page_value: self.page_value(design, 1, 1),
            diagnostics: self.diagnostics,
            headings: Vec::new(),
            icons: HashMap::new(),
        }
    }

    /// The pages of the kit's contents, on the kit's paper. `parts` are the faces that it shows. Any
    /// fault in them is blamed on the game file.
    pub fn contents(&self, markdown: &str, parts: &[Arc<Face>]) -> Vec<Page> {
        /// In ems.
        const WIDEST_TABLE: f64 = 60.0;
        const FONT_POINTS: f64 = 9.0;
        let game = self.build.game();
        let settings = RulebookSettings {
            heading_font: self.settings.heading_font.clone(),
            colour: self.settings.colour,
            size: Some(Mm::POINT * FONT_POINTS),
            ..RulebookSettings::default()
        };
        let design = PageDesign::new(
            game.print.paper.portrait(),
            &settings,
            self.build.scope(),
            WIDEST_TABLE,
        );
        let is_explained =
            self.diagnostics.has_errors() && design.area.column_width() < SMALLEST_COLUMN;
        if is_explained || !self.has_room(&design, &game.info.span) {
            return Vec::new();
        }
        let origin = TextOrigin {
            source: &game.info.span.source,
            locate: &|_| game.info.span.clone(),
            parts,
        };
        let document = markdown::parse(markdown, &Vocabulary::default());
        let title = self.word(OwnWord::Contents);
        let page = |items| Page { items, ..design.page(&title, Purpose::Reading) };
        let items = set_document(&mut self.typesetter(&design, origin), &document, 1);
        with_bookmark(items.into_iter().map(page).collect())
    }

    /// The pages of the rulebook, with its cover. There are none if its text has an error.
    pub fn rulebook(&self, name: &FileName) -> Vec<Page> {
        let paper = self.build.game().print.paper;
        let usual_size = if self.settings.is_booklet { half_of(paper) } else { paper.portrait() };
        let size = self.settings.paper.unwrap_or(usual_size);
        let design = PageDesign::new(size, self.settings, self.build.scope(), WIDEST_COLUMN);
        let first_number = 1 + usize::from(self.settings.cover.is_some());
        let under_pages = self.template(self.settings.page.as_ref(), &design);
        let mut pages = if is_pdf_name(&name.value) {
            self.imported_pages(name, &design)
        } else {
            let is_numbered =
                under_pages.as_ref().is_some_and(|template| template.mentions("page.number"));
            self.set_pages(name, &design, first_number, !is_numbered)
        };
        if pages.is_empty() {
            return pages;
        }

        let count = first_number - 1 + pages.len();
        if let Some(template) = &under_pages {
            for (page, number) in pages.iter_mut().zip(first_number..) {
                let value = self.page_value(&design, number, count);
                page.items.splice(0..0, self.drawn(template, page.size, value));
            }
        }
        if let Some(cover) = self.cover(&design, count) {
            pages.insert(0, cover);
        }
        with_bookmark(pages)
    }

    /// The cover of a rulebook that has `count` pages with it, if there is a template for one.
    fn cover(&self, design: &PageDesign, count: usize) -> Option<Page> {
        let template = self.template(self.settings.cover.as_ref(), design)?;
        let drawing = self.drawn(&template, design.size, self.page_value(design, 1, count));
        let mut page = design.page(&self.word(OwnWord::Rules), Purpose::Unmarked);
        page.items.extend(drawing);
        Some(page)
    }

    /// Compiles the template of the cover or of the pages, if any, and reports its errors.
    fn template(&self, name: Option<&FileName>, design: &PageDesign) -> Option<PageTemplate<'a>> {
        // Its figures would be wrong or missing, because of an error that has been reported.
        let name = name.filter(|_| !self.build.game().is_incomplete())?;
        let sample = self.page_value(design, 1, 1);
        let template = PageTemplate::compile(
            &self.build.renderer,
            &name.value,
            &name.span.source.path,
            &sample,
        );
        match template {
            Ok(template) => Some(template),
            Err(errors) => {
                self.diagnostics.extend(errors.into_iter().map(|error| error.or_at(&name.span)));
                None
            }
        }
    }

    /// A template's drawing, which fills a page of this size.
    fn drawn(&self, template: &PageTemplate, size: Size, page: Value) -> Option<PageItem> {
        let request = PageRequest {
            page,
            size_for_aspect: &|_| size,
            piece_pictures: &|link, side| {
                piece_pictures::linked_art(self.build, link, side, self.diagnostics)
            },
        };
        let face = template.draw(&request, self.diagnostics)?;
        Some(PageItem::trimmed_face(&face, size.at_origin(), Rotation::None))
    }

    /// Each page of a PDF in the middle of one of ours, which it is reduced to fit.
    fn imported_pages(&self, name: &FileName, design: &PageDesign) -> Vec<Page> {
        let Some(file) = rulebook_file(self.build, name, self.diagnostics) else {
            return Vec::new();
        };
        let imported = imported::read(&file).map_err(|error| error.or_at(&name.span));
        let title = self.word(OwnWord::Rules);
        let place = |page: Arc<ImportedPage>| {
            let follows_page = page.size.is_landscape() && !self.settings.is_booklet;
            let size = if follows_page { design.size.landscape() } else { design.size };
            let scale = scale_to_fit(page.size, size);
            let shown = page.size.scaled(scale);
            let corner = shown.around(size.at_origin().centre()).corner();
            let import = PageItem::Import(PlacedImport { page, transform: Transform::identity() });
            Page {
                size,
                items: vec![import.scaled(scale).moved(corner)],
                ..design.page(&title, Purpose::Unmarked)
            }
        };
        let pages = self.diagnostics.ok_or_record(imported).unwrap_or_default();
        pages.into_iter().map(place).collect()
    }

    /// The pages of a rulebook in Markdown. With `has_numbers`, each gets the built-in footer.
    fn set_pages(
        &self,
        name: &FileName,
        design: &PageDesign,
        first_number: usize,
        has_numbers: bool,
    ) -> Vec<Page> {
        let Some(text) = rulebook_text(self.build, name, self.diagnostics) else {
            return Vec::new();
        };
        if !self.has_room(design, self.settings.span.as_ref().unwrap_or(&text.source.start())) {
            return Vec::new();
        }
        self.check_booklet_size(design.size);
        let locate = text.locator(self.build);
        let origin = TextOrigin { source: &text.source, locate: &locate, parts: &[] };
        let mut typesetter = self.typesetter(design, origin);
        let document = markdown::parse(&text.markdown, &self.build.renderer.lexicon.vocabulary);
        for (warning, offset) in &document.unset {
            typesetter.report_at(warning.clone(), *offset);
        }
        let title = self.word(OwnWord::Rules);
        let items_by_page = set_document(&mut typesetter, &document, first_number);
        let mut pages = Vec::new();
        for (mut items, number) in items_by_page.into_iter().zip(first_number..) {
            if has_numbers {
                items.extend(footer(&mut typesetter, design, number));
            }
            pages.push(Page { items, ..design.page(&title, Purpose::Unmarked) });
        }
        pages
    }

    fn check_booklet_size(&self, size: Size) {
        let half = half_of(self.build.game().print.paper);
        if self.settings.is_booklet
            && let Some(span) = &self.settings.span
            && scale_to_fit(size, half) < LEAST_BOOKLET_SCALE
        {
            let message = format!("a page of {size} does not fit on half a sheet, which is {half}");
            let hint = "remove `paper` from [rulebook], or print the kit on larger paper";
            self.diagnostics.push(Diagnostic::new(Code::BadLayout, message).at(span).hint(hint));
        }
    }
}

fn with_bookmark(mut pages: Vec<Page>) -> Vec<Page> {
    if let Some(first) = pages.first_mut() {
        first.bookmarks.push(first.caption.clone());
    }
    pages
}

/// The items of each page that a document fills.
fn set_document(
    typesetter: &mut Typesetter,
    document: &Document,
    first_number: usize,
) -> Vec<Vec<PageItem>> {
    let strips = typesetter.text(&document.blocks);
    let mut notes = Vec::new();
    for (index, (label, blocks)) in document.notes.iter().enumerate() {
        let note = typesetter.note(index, blocks);
        if !note.height.fits_in(typesetter.area.bounds.height / 2.0) || !note.notes.is_empty() {
            let message = "a footnote takes more than half a page, or has one of its own";
            let fault = Diagnostic::new(Code::TextOverflow, message).hint("make it a call-out");
            typesetter.report(fault, &format!("[^{label}]:"));
        }
        notes.push(note);
    }
    let note_line = typesetter.note_line();
    let pages = flow(&strips, &notes, &note_line, typesetter.area);
    typesetter.page_items(&pages, first_number)
}

/// The page's number at its outer corner, and the game's title at the inner one.
fn footer(typesetter: &mut Typesetter, design: &PageDesign, number: usize) -> Vec<PageItem> {
    /// From the paper's lower edge to the top of the footer.
    const RAISE: Mm = Mm(12.0);
    let is_left_page = number.is_multiple_of(2);
    let outer = if is_left_page { Align::Start } else { Align::End };
    let inner = if is_left_page { Align::End } else { Align::Start };
    let number_style = design.theme.display(1.05);
    let title_style = ProseStyle { colour: MUTED, line_height: 1.6, ..design.theme.sized(0.78) };
    let title = typesetter.build.game().info.title();
    let measure = Measure::whole(design.area.bounds.width);
    let mut strip = Strip::default();
    let mut add_first_line = |text: String, style: ProseStyle, align: Align| {
        let mut lines = typesetter.prose(&[Phrase::plain(text)], style).strips(measure, align);
        lines.truncate(1);
        strip.lay(Strip::stacked(lines), Mm::ZERO);
    };
    add_first_line(title, title_style, inner);
    add_first_line(number.to_string(), number_style, outer);
    let corner = Point::new(design.area.bounds.x, design.size.height - RAISE);
    strip.items.into_iter().map(|item| item.moved(corner)).collect()
}
