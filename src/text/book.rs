//! Chooses among the fonts that a game can use.

use std::sync::Arc;

use indexmap::IndexSet;
use resvg::usvg::fontdb::{self, Database, FaceInfo, Family, ID, Query, Stretch, Weight};
use rustybuzz::ttf_parser;
use svgtypes::FontFamily;

use super::database::{self, DEFAULT_FAMILY, SERIF_FAMILY, family_of};
use super::font::Font;
use crate::diag::Diagnostics;
use crate::memo::{Digest, Memo};
use crate::world::World;

/// The font that a text asks for.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct FontQuery {
    /// A CSS `font-family` list.
    pub families: String,
    /// A CSS weight, where 400 is regular and 700 is bold.
    pub weight: u16,
    pub is_italic: bool,
    pub stretch: Stretch,
}

impl FontQuery {
    /// Asks for the default family.
    pub fn standard(is_bold: bool, is_italic: bool) -> FontQuery {
        FontQuery {
            families: DEFAULT_FAMILY.to_owned(),
            weight: if is_bold { Weight::BOLD.0 } else { Weight::NORMAL.0 },
            is_italic,
            stretch: Stretch::Normal,
        }
    }
}

/// The fonts that answer a query.
pub struct FontStack {
    /// The best comes first. There is always one.
    pub fonts: Vec<Arc<Font>>,
    /// The family that was asked for, if a built-in font stands in for it.
    pub missing: Option<String>,
    query: FontQuery,
}

/// All the fonts that a game can use. It remembers each choice that it makes among them.
pub struct FontBook {
    /// A digest of the game's own font files. Print records store it.
    pub digest: Digest,
    /// A digest of the fonts that are installed on this computer, if it has those too.
    pub installed_digest: Option<Digest>,
    database: Arc<Database>,
    /// The families, in the order in which to try them for a character that a text's fonts lack.
    families: IndexSet<String>,
    fonts: Memo<Styled<ID>, Option<Arc<Font>>>,
    stacks: Memo<FontQuery, Arc<FontStack>>,
    /// The font for each character that a stack has lacked.
    fallbacks: Memo<Styled<char>, Option<Arc<Font>>>,
}

/// The key of a cache: a font face or a character, at a weight, a slant and a width.
#[derive(PartialEq, Eq, Hash)]
struct Styled<T> {
    subject: T,
    weight: u16,
    is_italic: bool,
    stretch: Stretch,
}

impl<T> Styled<T> {
    fn new(subject: T, query: &FontQuery) -> Styled<T> {
        Styled { subject, weight: query.weight, is_italic: query.is_italic, stretch: query.stretch }
    }
}

/// A font's name in a form in which "Source Sans 3 Bold" and "SourceSans3-Bold" are equal.
fn normalised(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Reads one name of a `font-family` list. CSS forbids an unquoted name with a number in it, like
/// Source Sans 3, but people write them.
fn parse_family(name: &str) -> FontFamily {
    match svgtypes::parse_font_families(name).as_deref() {
        Ok([family]) => family.clone(),
        _ => FontFamily::Named(name.trim().trim_matches(['\'', '"']).to_owned()),
    }
}

impl FontBook {
    /// The built-in fonts, those of the world's `fonts/`, and the computer's if asked.
    pub fn new(
        world: Option<&World>,
        with_system_fonts: bool,
        diagnostics: &Diagnostics,
    ) -> FontBook {
        let loaded = database::load(world, with_system_fonts, diagnostics);
        FontBook {
            digest: loaded.digest,
            installed_digest: loaded.installed_digest,
            database: Arc::new(loaded.database),
            families: loaded.families,
            fonts: Memo::default(),
            stacks: Memo::default(),
            fallbacks: Memo::default(),
        }
    }

    /// The built-in fonts alone.
    pub fn built_in() -> FontBook {
        FontBook::new(None, false, &Diagnostics::default())
    }

    /// Whether each character of `text` is in some font.
    pub fn can_show(&self, text: &str) -> bool {
        let stack = self.stack(&FontQuery::standard(false, false));
        text.chars().all(|character| self.font_with(character, &stack).is_some())
    }

    /// The same fonts, for resvg.
    pub fn database(&self) -> &Arc<Database> {
        &self.database
    }

    pub fn family_names(&self) -> impl Iterator<Item = &str> {
        self.families.iter().map(String::as_str)
    }

    /// The fonts that answer a query.
    pub fn stack(&self, query: &FontQuery) -> Arc<FontStack> {
        self.stacks.get(query.clone(), || Arc::new(self.choose_stack(query)))
    }

    /// The first font of the stack, or else of the whole book, that has the character.
    pub(super) fn font_with(&self, character: char, stack: &FontStack) -> Option<Arc<Font>> {
        if let Some(font) = stack.fonts.iter().find(|font| font.has(character)) {
            return Some(Arc::clone(font));
        }
        let key = Styled::new(character, &stack.query);
        self.fallbacks.get(key, || self.find_fallback(character, &stack.query))
    }

    fn choose_stack(&self, query: &FontQuery) -> FontStack {
        let mut fonts = Vec::new();
        let mut first_missing = None;
        let mut has_named_font = false;
        for listed in query.families.split(',').filter(|name| !name.trim().is_empty()) {
            match parse_family(listed) {
                FontFamily::SansSerif => fonts.extend(self.family_font(DEFAULT_FAMILY, query)),
                FontFamily::Serif => fonts.extend(self.family_font(SERIF_FAMILY, query)),
                family => {
                    let name = family.to_string().trim_matches('"').to_owned();
                    if let Some(font) = self.named_font(&name, query) {
                        fonts.push(font);
                        has_named_font = true;
                    } else if first_missing.is_none() {
                        first_missing = Some(name);
                    }
                }
            }
        }
        if fonts.is_empty() {
            fonts.extend(self.stand_in(first_missing.as_deref().unwrap_or_default(), query));
        }
        let missing = if has_named_font { None } else { first_missing };
        FontStack { fonts, missing, query: query.clone() }
    }

    /// The font to use for one that is missing. It is bold or italic if the missing name says so.
    fn stand_in(&self, missing_name: &str, query: &FontQuery) -> Option<Arc<Font>> {
        let name = normalised(missing_name);
        let query = FontQuery {
            weight: if name.contains("bold") { Weight::BOLD.0 } else { query.weight },
            is_italic: query.is_italic || name.contains("italic"),
            ..query.clone()
        };
        self.families.iter().find_map(|family| self.family_font(family, &query))
    }

    /// The font with this family name, or else with this PostScript name.
    fn named_font(&self, name: &str, query: &FontQuery) -> Option<Arc<Font>> {
        let name = normalised(name);
        if name == "sans" {
            return self.family_font(DEFAULT_FAMILY, query);
        }
        let mut families = self.database.faces().flat_map(|face| &face.families);
        match families.find(|(family, _)| normalised(family) == name) {
            Some((family, _)) => self.family_font(family, query),
            None => self.post_script_font(&name, query),
        }
    }

    /// The font with this normalised PostScript name, which is how Illustrator names a font. Such a
    /// name implies a weight and a slant, and the query can only add to them.
    fn post_script_font(&self, name: &str, query: &FontQuery) -> Option<Arc<Font>> {
        let abbreviated = name.replace("italic", "it");
        let has_name = |face: &&FaceInfo| {
            let post_script_name = normalised(&face.post_script_name);
            post_script_name == name || post_script_name == abbreviated
        };
        let face = self.database.faces().find(has_name)?;
        let weight = if query.weight == Weight::NORMAL.0 {
            face.weight.0
        } else {
            query.weight.max(face.weight.0)
        };
        let is_italic = query.is_italic || face.style != fontdb::Style::Normal;
        let query = FontQuery { weight, is_italic, stretch: face.stretch, ..query.clone() };
        self.family_font(family_of(face)?, &query)
    }

    /// The font face of a family that is nearest to the query's weight, slant and stretch.
    fn best_face(&self, family: &str, query: &FontQuery) -> Option<ID> {
        let style = if query.is_italic { fontdb::Style::Italic } else { fontdb::Style::Normal };
        self.database.query(&Query {
            families: &[Family::Name(family)],
            weight: Weight(query.weight),
            stretch: query.stretch,
            style,
        })
    }

    /// The font of a family that best answers the query.
    fn family_font(&self, family: &str, query: &FontQuery) -> Option<Arc<Font>> {
        self.font(self.best_face(family, query)?, query)
    }

    /// A font face at the query's weight and slant, which is parsed only once.
    fn font(&self, id: ID, query: &FontQuery) -> Option<Arc<Font>> {
        self.fonts.get(Styled::new(id, query), || {
            let (source, index) = self.database.face_source(id)?;
            let data = match source {
                fontdb::Source::Binary(data) => data,
                _ => Arc::new(self.database.with_face_data(id, |data, _| data.to_vec())?),
            };
            Font::new(data, index, query.weight, query.is_italic).map(Arc::new)
        })
    }

    /// The first font of the whole book that has the character.
    fn find_fallback(&self, character: char, query: &FontQuery) -> Option<Arc<Font>> {
        // A bold font often has fewer symbols than its regular one.
        let regular = FontQuery { weight: Weight::NORMAL.0, is_italic: false, ..query.clone() };
        for family in &self.families {
            for query in [query, &regular] {
                if let Some(id) = self.best_face(family, query)
                    && self.maps_character(id, character)
                    && let Some(font) = self.font(id, query)
                    && font.has(character)
                {
                    return Some(font);
                }
            }
        }
        None
    }

    /// Whether a font face has a glyph for the character. This is cheaper than loading the font.
    fn maps_character(&self, id: ID, character: char) -> bool {
        let glyph = self.database.with_face_data(id, |data, index| {
            ttf_parser::Face::parse(data, index).ok()?.glyph_index(character)
        });
        glyph.flatten().is_some()
    }
}
