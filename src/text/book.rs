//! Chooses among the fonts that a game can use.

use std::sync::Arc;

use indexmap::IndexSet;
use resvg::usvg::fontdb::{self, Database, FaceInfo, Family, ID, Query, Weight};
use rustybuzz::ttf_parser::{self, VariationAxis};
use svgtypes::FontFamily;

use super::colour::has_colour_tables;
use super::database::{self, DEFAULT_FAMILY, SERIF_FAMILY, family_of};
use super::font::{Font, has_legacy_character_map};
use super::query::{FontInstance, FontQuery, FontStyle};
use crate::diag::Diagnostics;
use crate::memo::{Digest, Memo};
use crate::world::World;

/// The fonts that answer a query.
pub struct FontStack {
    /// The best comes first. There is always one.
    pub fonts: Vec<Arc<Font>>,
    /// The family that was asked for, if a built-in font stands in for it.
    pub missing: Option<String>,
    /// The families that the fonts are from.
    pub families: Vec<String>,
    query: FontQuery,
    /// The style of the first family. A PostScript name adds to the query's.
    style: FontStyle,
}

/// A family, and the style to take from it.
type FamilyChoice<'a> = (&'a str, FontStyle);

/// All the fonts that a game can use. It remembers each choice that it makes among them.
pub struct FontBook {
    /// A digest of the game's own font files. Print records store it.
    pub digest: Digest,
    /// A digest of the fonts that are installed on this computer, if it has those too.
    pub installed_digest: Option<Digest>,
    database: Database,
    /// The families, in the order in which to try them for a character that a text's fonts lack.
    families: IndexSet<String>,
    /// The families of the game's own font files.
    own_families: Vec<String>,
    /// The axes of each font face. Only a variable font has any.
    axes: Memo<ID, Vec<VariationAxis>>,
    fonts: Memo<(ID, FontInstance), Option<Arc<Font>>>,
    stacks: Memo<FontQuery, Arc<FontStack>>,
    /// The font for each character that a stack has lacked.
    fallbacks: Memo<(char, FontQuery), Option<Arc<Font>>>,
    /// The colour font for each emoji that a stack has lacked.
    emoji_fonts: Memo<String, Option<Arc<Font>>>,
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

/// Whether a character is one of those to which each font gives a meaning of its own.
fn is_private(character: char) -> bool {
    matches!(character, '\u{e000}'..='\u{f8ff}' | '\u{f0000}'..)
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
            database: loaded.database,
            families: loaded.families,
            own_families: loaded.own_families,
            axes: Memo::default(),
            fonts: Memo::default(),
            stacks: Memo::default(),
            fallbacks: Memo::default(),
            emoji_fonts: Memo::default(),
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

    pub fn family_names(&self) -> impl Iterator<Item = &str> {
        self.families.iter().map(String::as_str)
    }

    /// The families of the game's own font files.
    pub fn own_family_names(&self) -> &[String] {
        &self.own_families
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
        let key = (character, stack.query.clone());
        self.fallbacks.get(key, || self.find_fallback(character, stack))
    }

    /// The font of the whole book that draws an emoji in the fewest colour glyphs, if the stack takes colour.
    pub(super) fn colour_font_with(&self, emoji: &str, stack: &FontStack) -> Option<Arc<Font>> {
        if !stack.query.style.takes_colour {
            return None;
        }
        self.emoji_fonts.get(emoji.to_owned(), || self.find_colour_font(emoji))
    }

    fn find_colour_font(&self, emoji: &str) -> Option<Arc<Font>> {
        let base = emoji.chars().next()?;
        let style = FontStyle { takes_colour: true, ..FontQuery::standard(false, false).style };
        let has_base_in_colour =
            |face: &ttf_parser::Face| has_colour_tables(face) && face.glyph_index(base).is_some();
        let mut candidates = Vec::new();
        for face in self.database.faces() {
            if self.with_face(face.id, has_base_in_colour) == Some(true)
                && let Some(font) = self.font(face.id, &style)
                && let Some(glyph_count) = font.emoji_length(emoji)
            {
                candidates.push((glyph_count, font));
            }
        }
        let (_, font) = candidates.into_iter().min_by_key(|(glyph_count, _)| *glyph_count)?;
        Some(font)
    }

    fn choose_stack(&self, query: &FontQuery) -> FontStack {
        let style = &query.style;
        let mut choices = Vec::new();
        let mut first_missing = None;
        let mut has_named_font = false;
        for listed in query.families.split(',').filter(|name| !name.trim().is_empty()) {
            match parse_family(listed) {
                FontFamily::SansSerif => choices.push((DEFAULT_FAMILY, style.clone())),
                FontFamily::Serif => choices.push((SERIF_FAMILY, style.clone())),
                family => {
                    let name = family.to_string().trim_matches('"').to_owned();
                    if let Some(choice) = self.named(&name, style) {
                        choices.push(choice);
                        has_named_font = true;
                    } else if first_missing.is_none() {
                        first_missing = Some(name);
                    }
                }
            }
        }
        let font_of = |(family, style): &FamilyChoice| self.family_font(family, style);
        let mut fonts: Vec<Arc<Font>> = choices.iter().filter_map(font_of).collect();
        if fonts.is_empty() {
            fonts.extend(self.stand_in(first_missing.as_deref().unwrap_or_default(), style));
        }
        FontStack {
            fonts,
            missing: if has_named_font { None } else { first_missing },
            families: choices.iter().map(|(family, _)| (*family).to_owned()).collect(),
            query: query.clone(),
            style: choices.first().map_or(style, |(_, style)| style).clone(),
        }
    }

    /// The first of the game's own families whose letters all have one width.
    fn own_monospace(&self, style: &FontStyle) -> Option<&str> {
        let is_monospace = |family: &&String| {
            let face = self.best_face(family, style).and_then(|id| self.database.face(id));
            face.is_some_and(|face| face.monospaced && self.may_have(face.id, 'a'))
        };
        self.own_families.iter().find(is_monospace).map(String::as_str)
    }

    /// The font to use for one that is missing. It is bold or italic if the missing name says so.
    fn stand_in(&self, missing_name: &str, style: &FontStyle) -> Option<Arc<Font>> {
        let name = normalised(missing_name);
        let style = FontStyle {
            weight: if name.contains("bold") { Weight::BOLD.0 } else { style.weight },
            is_italic: style.is_italic || name.contains("italic"),
            ..style.clone()
        };
        self.families.iter().find_map(|family| self.family_font(family, &style))
    }

    /// The family with this name, or else that of the font with this PostScript name.
    fn named(&self, name: &str, style: &FontStyle) -> Option<FamilyChoice<'_>> {
        let name = normalised(name);
        if name == "sans" {
            return Some((DEFAULT_FAMILY, style.clone()));
        }
        if name == "monospace"
            && let Some(family) = self.own_monospace(style)
        {
            return Some((family, style.clone()));
        }
        let mut families = self.database.faces().flat_map(|face| &face.families);
        match families.find(|(family, _)| normalised(family) == name) {
            Some((family, _)) => Some((family, style.clone())),
            None => self.post_script_named(&name, style),
        }
    }

    /// The font with this normalised PostScript name, which is how Illustrator names a font. Such a
    /// name implies a weight and a slant, and the style can only add to them.
    fn post_script_named(&self, name: &str, style: &FontStyle) -> Option<FamilyChoice<'_>> {
        let abbreviated = name.replace("italic", "it");
        let has_name = |face: &&FaceInfo| {
            let post_script_name = normalised(&face.post_script_name);
            post_script_name == name || post_script_name == abbreviated
        };
        let face = self.database.faces().find(has_name)?;
        let weight = if style.weight == Weight::NORMAL.0 {
            face.weight.0
        } else {
            style.weight.max(face.weight.0)
        };
        let is_italic = style.is_italic || face.style != fontdb::Style::Normal;
        let style = FontStyle { weight, is_italic, ..style.clone() };
        Some((family_of(face)?, style.with_stretch(face.stretch)))
    }

    /// The font face of a family that is nearest to a style's weight, slant and width.
    fn best_face(&self, family: &str, style: &FontStyle) -> Option<ID> {
        self.database.query(&Query {
            families: &[Family::Name(family)],
            weight: Weight(style.weight),
            stretch: style.stretch(),
            style: if style.is_italic { fontdb::Style::Italic } else { fontdb::Style::Normal },
        })
    }

    /// The font of a family that best answers a style.
    fn family_font(&self, family: &str, style: &FontStyle) -> Option<Arc<Font>> {
        self.font(self.best_face(family, style)?, style)
    }

    /// A font face in a style. It is parsed only once for all the styles that draw it alike.
    fn font(&self, id: ID, style: &FontStyle) -> Option<Arc<Font>> {
        let axes = self.axes.get(id, || {
            let axes = self.with_face(id, |face| face.variation_axes().into_iter().collect());
            axes.unwrap_or_default()
        });
        let instance = style.instance(&axes);
        self.fonts.get((id, instance.clone()), || {
            let (source, index) = self.database.face_source(id)?;
            let data = match source {
                fontdb::Source::Binary(data) => data,
                _ => Arc::new(self.database.with_face_data(id, |data, _| data.to_vec())?),
            };
            Font::new(data, index, &instance).map(Arc::new)
        })
    }

    /// The first font of the whole book that has the character.
    fn find_fallback(&self, character: char, stack: &FontStack) -> Option<Arc<Font>> {
        let style = &stack.style;
        // A bold font often has fewer symbols than its regular one.
        let regular = FontStyle { weight: Weight::NORMAL.0, is_italic: false, ..style.clone() };
        let font_with = |id: ID, style: &FontStyle| {
            if !self.may_have(id, character) {
                return None;
            }
            self.font(id, style).filter(|font| font.has(character))
        };
        let in_nearest_faces = || {
            self.families.iter().find_map(|family| {
                let in_style = |style| font_with(self.best_face(family, style)?, style);
                in_style(style).or_else(|| in_style(&regular))
            })
        };
        let faces_of_stack = || {
            let is_of_stack = |face: &&FaceInfo| {
                face.families.iter().any(|(family, _)| stack.families.contains(family))
            };
            self.database.faces().filter(is_of_stack)
        };
        // The web splits a font into a file for each script.
        let in_sister_files = || {
            let best = self.database.face(self.best_face(stack.families.first()?, style)?)?;
            let is_alike =
                |face: &&FaceInfo| face.weight == best.weight && face.style == best.style;
            faces_of_stack().filter(is_alike).find_map(|face| font_with(face.id, style))
        };
        let in_stack_families = || faces_of_stack().find_map(|face| font_with(face.id, style));
        let in_any_face = || self.database.faces().find_map(|face| font_with(face.id, style));
        in_sister_files()
            .or_else(|| if is_private(character) { in_stack_families() } else { None })
            .or_else(in_nearest_faces)
            .or_else(in_stack_families)
            .or_else(in_any_face)
    }

    /// Whether a font face is worth loading for a character that a text's own fonts lack. A dingbat
    /// font draws pictures for letters, so it stands in only for its private characters.
    fn may_have(&self, id: ID, character: char) -> bool {
        let may_have = self.with_face(id, |face| {
            face.glyph_index(character).is_some()
                || (is_private(character) && has_legacy_character_map(face))
        });
        may_have == Some(true)
    }

    fn with_face<T>(&self, id: ID, read: impl FnOnce(&ttf_parser::Face) -> T) -> Option<T> {
        let read_data =
            |data: &[u8], index| Some(read(&ttf_parser::Face::parse(data, index).ok()?));
        self.database.with_face_data(id, read_data).flatten()
    }
}
