//! The fonts that a game can use, and the choice among them.

use std::sync::Arc;

use indexmap::IndexSet;
use resvg::usvg::fontdb::{self, Database, FaceInfo, Family, ID, Query, Stretch, Weight};
use svgtypes::FontFamily;

use super::Font;
use super::font::FontData;
use crate::diag::{Code, Diagnostic, Diagnostics};
use crate::memo::{Digest, Memo};
use crate::world::{BUILT_IN_FONTS, World};

pub const DEFAULT_FAMILY: &str = "Source Sans 3";
const SERIF_FAMILY: &str = "Alegreya";
const SYMBOL_FAMILY: &str = "DejaVu Sans";

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct FontQuery {
    /// A CSS `font-family` list.
    pub families: String,
    pub weight: u16,
    pub is_italic: bool,
    pub stretch: Stretch,
}

impl FontQuery {
    pub fn standard(is_bold: bool, is_italic: bool) -> FontQuery {
        FontQuery {
            families: DEFAULT_FAMILY.to_owned(),
            weight: if is_bold { 700 } else { 400 },
            is_italic,
            stretch: Stretch::Normal,
        }
    }
}

/// The fonts that a query names, best first. There is always one.
pub struct FontStack {
    pub fonts: Vec<Arc<Font>>,
    /// The family that was asked for, if a built-in face stands in for it.
    pub missing: Option<String>,
    query: FontQuery,
}

pub struct FontBook {
    /// A digest of the game's own font files. Print records store it.
    pub digest: Digest,
    /// Whether it also has the fonts that are installed on this computer.
    pub has_system_fonts: bool,
    database: Arc<Database>,
    /// In the order in which they are tried for a character that a text's own fonts lack.
    families: IndexSet<String>,
    fonts: Memo<(ID, u16, bool), Option<Arc<Font>>>,
    stacks: Memo<FontQuery, Arc<FontStack>>,
    fallbacks: Memo<(char, u16, bool), Option<Arc<Font>>>,
}

/// "Source Sans 3 Bold" and "SourceSans3-Bold" are one name.
fn squashed(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn family_of(face: &FaceInfo) -> Option<&str> {
    face.families.first().map(|(name, _)| name.as_str())
}

impl FontBook {
    /// The built-in fonts, and those of the world's `fonts/`.
    pub fn new(
        world: Option<&World>,
        with_system_fonts: bool,
        diagnostics: &Diagnostics,
    ) -> FontBook {
        let mut database = Database::new();
        let files = world
            .map(World::fonts)
            .unwrap_or_default()
            .into_iter()
            .filter_map(|file| diagnostics.keep(file));
        let mut digests = Vec::new();
        for file in files.filter(|file| !BUILT_IN_FONTS.contains(&&*file.bytes)) {
            digests.push(file.digest());
            let faces =
                database.load_font_source(fontdb::Source::Binary(Arc::clone(&file) as FontData));
            let is_usable = |id: &ID| {
                database.with_face_data(*id, |data, index| {
                    rustybuzz::Face::from_slice(data, index)
                        .is_some_and(|face| is_whole(&face, data.len()))
                })
            };
            if faces.is_empty() || !faces.iter().all(|id| is_usable(id) == Some(true)) {
                faces.into_iter().for_each(|id| database.remove_face(id));
                let error = Diagnostic::new(
                    Code::BadFont,
                    format!("`{}` is damaged, or is not a TTF, OTF or TTC font", file.name),
                );
                diagnostics.push(error.hint("copy the font again, or remove the file"));
            }
        }
        let own_faces = database.len();
        for font in BUILT_IN_FONTS {
            database.load_font_source(fontdb::Source::Binary(Arc::new(*font)));
        }
        let mut families: IndexSet<String> =
            [DEFAULT_FAMILY, SYMBOL_FAMILY].map(str::to_owned).into();
        families.extend(
            database
                .faces()
                .take(own_faces)
                .chain(database.faces())
                .filter_map(family_of)
                .map(str::to_owned),
        );
        if with_system_fonts {
            database.load_system_fonts();
            families.extend(
                database
                    .faces()
                    .filter_map(family_of)
                    .map(str::to_owned)
                    .collect::<std::collections::BTreeSet<_>>(),
            );
        }
        database.set_sans_serif_family(DEFAULT_FAMILY);
        database.set_serif_family(SERIF_FAMILY);
        FontBook {
            digest: Digest::of_parts(&digests),
            has_system_fonts: with_system_fonts,
            database: Arc::new(database),
            families,
            fonts: Memo::default(),
            stacks: Memo::default(),
            fallbacks: Memo::default(),
        }
    }

    pub fn built_in() -> FontBook {
        FontBook::new(None, false, &Diagnostics::default())
    }

    pub fn can_show(&self, text: &str) -> bool {
        let stack = self.stack(&FontQuery::standard(false, false));
        text.chars().all(|character| self.font_with(character, &stack).is_some())
    }

    pub fn database(&self) -> &Arc<Database> {
        &self.database
    }

    pub fn family_names(&self) -> impl Iterator<Item = &str> {
        self.families.iter().map(String::as_str)
    }

    fn best_of(&self, family: &str, query: &FontQuery) -> Option<ID> {
        let style = if query.is_italic { fontdb::Style::Italic } else { fontdb::Style::Normal };
        self.database.query(&Query {
            families: &[Family::Name(family)],
            weight: Weight(query.weight),
            stretch: query.stretch,
            style,
        })
    }

    fn font(&self, family: &str, query: &FontQuery) -> Option<Arc<Font>> {
        let id = self.best_of(family, query)?;
        self.fonts.get((id, query.weight, query.is_italic), || {
            let (source, index) = self.database.face_source(id)?;
            let data = match source {
                fontdb::Source::Binary(data) => data,
                _ => Arc::new(self.database.with_face_data(id, |data, _| data.to_vec())?),
            };
            Font::new(data, index, query.weight, query.is_italic).map(Arc::new)
        })
    }

    /// The font with this family name, or with this PostScript name, as Illustrator writes it.
    fn named(&self, name: &str, query: &FontQuery) -> Option<Arc<Font>> {
        let name = squashed(name);
        let mut all_families = self.database.faces().flat_map(|face| &face.families);
        if let Some((family, _)) = all_families.find(|(family, _)| squashed(family) == name) {
            return self.font(family, query);
        }
        let is_named = |face: &&FaceInfo| {
            [name.as_str(), &name.replace("italic", "it")]
                .contains(&squashed(&face.post_script_name).as_str())
        };
        let face = self.database.faces().find(is_named)?;
        let weight = if query.weight == Weight::NORMAL.0 {
            face.weight.0
        } else {
            query.weight.max(face.weight.0)
        };
        let is_italic = query.is_italic || face.style != fontdb::Style::Normal;
        self.font(
            family_of(face)?,
            &FontQuery { weight, is_italic, stretch: face.stretch, ..query.clone() },
        )
    }

    fn choose(&self, query: &FontQuery) -> FontStack {
        // CSS forbids an unquoted name with a number in it, like Source Sans 3, but people write them.
        let family = |name: &str| match svgtypes::parse_font_families(name).as_deref() {
            Ok([family]) => family.clone(),
            _ => FontFamily::Named(name.trim().trim_matches(['\'', '"']).to_owned()),
        };
        let (mut fonts, mut missing, mut has_named) = (Vec::new(), None, false);
        for family in query.families.split(',').filter(|name| !name.trim().is_empty()).map(family) {
            match family {
                FontFamily::SansSerif => fonts.extend(self.font(DEFAULT_FAMILY, query)),
                FontFamily::Serif => fonts.extend(self.font(SERIF_FAMILY, query)),
                other => {
                    let name = other.to_string().trim_matches('"').to_owned();
                    let found = if squashed(&name) == "sans" {
                        self.font(DEFAULT_FAMILY, query)
                    } else {
                        self.named(&name, query)
                    };
                    has_named |= found.is_some();
                    missing = missing.or(found.is_none().then_some(name));
                    fonts.extend(found);
                }
            }
        }
        if fonts.is_empty() {
            let says =
                |word: &str| missing.as_ref().is_some_and(|name| squashed(name).contains(word));
            let weight = if says("bold") { Weight::BOLD.0 } else { query.weight };
            let stand_in =
                FontQuery { weight, is_italic: query.is_italic || says("italic"), ..query.clone() };
            fonts.extend(self.families.iter().find_map(|family| self.font(family, &stand_in)));
        }
        FontStack { fonts, missing: missing.filter(|_| !has_named), query: query.clone() }
    }

    pub fn stack(&self, query: &FontQuery) -> Arc<FontStack> {
        self.stacks.get(query.clone(), || Arc::new(self.choose(query)))
    }

    /// The first font of the stack, or else of the whole book, that has the character.
    pub fn font_with(&self, character: char, stack: &FontStack) -> Option<Arc<Font>> {
        let query = &stack.query;
        let in_book = || {
            let maps_it = |id: ID| {
                self.database
                    .with_face_data(id, |data, index| {
                        rustybuzz::ttf_parser::Face::parse(data, index).ok()?.glyph_index(character)
                    })
                    .flatten()
                    .is_some()
            };
            // A bold face often has fewer symbols than its regular one.
            let regular = FontQuery { weight: Weight::NORMAL.0, is_italic: false, ..query.clone() };
            let candidates =
                self.families.iter().flat_map(|family| [(family, query), (family, &regular)]);
            candidates
                .filter(|(family, query)| self.best_of(family, query).is_some_and(maps_it))
                .filter_map(|(family, query)| self.font(family, query))
                .find(|font| font.has(character))
        };
        stack
            .fonts
            .iter()
            .find(|font| font.has(character))
            .cloned()
            .or_else(|| self.fallbacks.get((character, query.weight, query.is_italic), in_book))
    }
}

/// A file that was cut short still parses, and then draws some letters blank.
fn is_whole(face: &rustybuzz::Face, length: usize) -> bool {
    face.raw_face()
        .table_records
        .into_iter()
        .all(|table| table.offset as usize + table.length as usize <= length)
}
