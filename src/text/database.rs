//! Loads the font files that a game can use: its own, the built-in ones and those of the computer.

use std::collections::BTreeSet;
use std::sync::Arc;

use indexmap::IndexSet;
use resvg::usvg::fontdb::{self, Database, FaceInfo, ID};

use super::font::FontData;
use crate::diag::{Code, Diagnostic, Diagnostics};
use crate::memo::Digest;
use crate::world::{BUILT_IN_FONTS, World};

/// The built-in family that serves for `sans-serif`, and for text that names no font.
pub const DEFAULT_FAMILY: &str = "Source Sans 3";
/// The built-in family that serves for `serif`.
pub const SERIF_FAMILY: &str = "Alegreya";
/// The built-in family that has the most symbols.
const SYMBOL_FAMILY: &str = "DejaVu Sans";

/// Every font face that could be loaded.
pub struct LoadedFonts {
    pub database: Database,
    /// The families, in the order in which to try them for a character that a text's fonts lack.
    pub families: IndexSet<String>,
    /// A digest of the game's own font files.
    pub digest: Digest,
    /// A digest of the fonts that are installed on this computer, if they are used.
    pub installed_digest: Option<Digest>,
}

/// The main name of a font face's family.
pub fn family_of(face: &FaceInfo) -> Option<&str> {
    face.families.first().map(|(name, _)| name.as_str())
}

/// Loads the fonts of the world's `fonts/`, then the built-in ones, then the system's if asked.
pub fn load(
    world: Option<&World>,
    with_system_fonts: bool,
    diagnostics: &Diagnostics,
) -> LoadedFonts {
    let mut database = Database::new();
    let digests = match world {
        Some(world) => load_game_fonts(world, &mut database, diagnostics),
        None => Vec::new(),
    };
    let mut families = IndexSet::from([DEFAULT_FAMILY.to_owned(), SYMBOL_FAMILY.to_owned()]);
    for font in BUILT_IN_FONTS {
        database.load_font_source(fontdb::Source::Binary(Arc::new(*font)));
    }
    families.extend(database.faces().filter_map(family_of).map(str::to_owned));
    let mut installed_digest = None;
    if with_system_fonts {
        database.load_system_fonts();
        installed_digest = Some(installed_fonts_digest(&database));
        let sorted: BTreeSet<&str> = database.faces().filter_map(family_of).collect();
        families.extend(sorted.into_iter().map(str::to_owned));
    }
    database.set_sans_serif_family(DEFAULT_FAMILY);
    database.set_serif_family(SERIF_FAMILY);
    LoadedFonts { database, families, digest: Digest::of_parts(&digests), installed_digest }
}

/// There are too many installed fonts to read, so each is known by its path, size and date.
fn installed_fonts_digest(database: &Database) -> Digest {
    let mut files = BTreeSet::new();
    for face in database.faces() {
        if let fontdb::Source::File(path) = &face.source {
            let metadata = path.metadata().ok();
            files.insert((
                path,
                metadata.map(|metadata| (metadata.len(), metadata.modified().ok())),
            ));
        }
    }
    Digest::of(&files)
}

/// Adds the game's fonts to the database, and reports those that are damaged. Returns the digest of
/// each file. A copy of a built-in font is skipped.
fn load_game_fonts(
    world: &World,
    database: &mut Database,
    diagnostics: &Diagnostics,
) -> Vec<Digest> {
    let mut digests = Vec::new();
    for file in world.fonts() {
        let Some(file) = diagnostics.ok_or_record(file) else { continue };
        if BUILT_IN_FONTS.contains(&&*file.bytes) {
            continue;
        }
        digests.push(file.digest());
        let data = Arc::clone(&file) as FontData;
        let faces = database.load_font_source(fontdb::Source::Binary(data));
        if faces.is_empty() || !faces.iter().all(|id| is_usable(database, *id)) {
            for id in faces {
                database.remove_face(id);
            }
            let message = format!("`{}` is damaged, or is not a TTF, OTF or TTC font", file.name);
            let error = Diagnostic::new(Code::BadFont, message);
            diagnostics.push(error.hint("copy the font again, or remove the file"));
        }
    }
    digests
}

fn is_usable(database: &Database, id: ID) -> bool {
    database.with_face_data(id, is_whole) == Some(true)
}

/// Whether a font face parses, and all its tables lie inside the file. A file that was cut short
/// still parses, and then draws some letters blank.
fn is_whole(file: &[u8], face_index: u32) -> bool {
    let Some(face) = rustybuzz::Face::from_slice(file, face_index) else { return false };
    let mut tables = face.raw_face().table_records.into_iter();
    tables.all(|table| table.offset as usize + table.length as usize <= file.len())
}
