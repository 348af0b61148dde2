//! Loads the font files that a game can use: its own, the built-in ones and those of the computer.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use indexmap::IndexSet;
use resvg::usvg::fontdb::{self, Database, FaceInfo, ID};
use rustybuzz::ttf_parser;

use super::short_names::add_short_names;
use crate::diag::{Code, Diagnostic, Diagnostics, Severity};
use crate::memo::Digest;
use crate::world::{BUILT_IN_FONTS, File, World};

/// The built-in family that serves for `sans-serif`, and for text that names no font.
pub const DEFAULT_FAMILY: &str = "Source Sans 3";
/// The built-in family that serves for `serif`.
pub const SERIF_FAMILY: &str = "Alegreya";
/// The built-in family that has the most symbols.
const SYMBOL_FAMILY: &str = "DejaVu Sans";

/// The bytes of a font file.
pub type FontData = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// Every font face that could be loaded.
pub struct LoadedFonts {
    pub database: Database,
    /// The families, in the order in which to try them for a character that a text's fonts lack.
    pub families: IndexSet<String>,
    /// The families of the game's own font files.
    pub own_families: Vec<String>,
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
    add_short_names(&mut database);
    let own_families: IndexSet<&str> = database.faces().filter_map(family_of).collect();
    let own_families = own_families.into_iter().map(str::to_owned).collect();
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
    LoadedFonts {
        database,
        families,
        own_families,
        digest: Digest::of_parts(&digests),
        installed_digest,
    }
}

/// A digest of the installed fonts. They are too many to read, so each is known by its path, size
/// and date.
fn installed_fonts_digest(database: &Database) -> Digest {
    let mut files = BTreeSet::new();
    for face in database.faces() {
        if let fontdb::Source::File(path) = &face.source {
            let metadata = path.metadata().ok();
            let size_and_date = metadata.map(|metadata| (metadata.len(), metadata.modified().ok()));
            files.insert((path, size_and_date));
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
    let files = world.fonts().into_iter().filter_map(|file| diagnostics.ok_or_record(file));
    let (web_fonts, plain_fonts): (Vec<_>, Vec<_>) = files.partition(|file| is_for_web(file));
    for file in plain_fonts.into_iter().filter(|file| !BUILT_IN_FONTS.contains(&&*file.bytes)) {
        digests.push(file.digest());
        if add_faces(database, unpacked(&file)).is_empty() {
            diagnostics.push(damaged(&file));
        }
    }
    // A download often holds each font in several formats. Only the first of those counts.
    let mut known: HashSet<_> =
        database.faces().filter_map(|face| identity(database, face.id)).collect();
    for file in web_fonts {
        let faces = add_faces(database, unpacked(&file));
        if faces.is_empty() {
            diagnostics.push(damaged(&file).severity(Severity::Warning));
        }
        for id in faces {
            if identity(database, id).is_some_and(|identity| known.insert(identity)) {
                digests.push(file.digest());
            } else {
                database.remove_face(id);
            }
        }
    }
    digests
}

/// What two files of one font have in common: its name and its characters. The name alone would
/// not do, since the web splits a font into many files, each with some of the characters.
fn identity(database: &Database, id: ID) -> Option<Digest> {
    let digest_of_character_map = |data: &[u8], index| {
        let face = ttf_parser::RawFace::parse(data, index).ok()?;
        face.table(ttf_parser::Tag::from_bytes(b"cmap")).map(Digest::of)
    };
    let face = database.face(id)?;
    let characters = database.with_face_data(id, digest_of_character_map).flatten()?;
    Some(Digest::of(&(&face.post_script_name, face.weight.0, characters)))
}

fn is_for_web(file: &File) -> bool {
    let path = file.path.to_lowercase();
    path.ends_with(".woff") || path.ends_with(".woff2")
}

/// The bytes of a font as TrueType or OpenType. A WOFF file holds such a font, compressed.
fn unpacked(file: &Arc<File>) -> Option<FontData> {
    let unpack = match file.bytes.first_chunk()? {
        b"wOFF" => wuff::decompress_woff1,
        b"wOF2" => wuff::decompress_woff2,
        _ => return Some(Arc::clone(file) as FontData),
    };
    Some(Arc::new(unpack(&file.bytes).ok()?))
}

/// Adds the font faces of one file, or none of them if any is damaged.
fn add_faces(database: &mut Database, data: Option<FontData>) -> Vec<ID> {
    let Some(data) = data else { return Vec::new() };
    let faces = database.load_font_source(fontdb::Source::Binary(data));
    if faces.iter().all(|id| is_usable(database, *id)) {
        return faces.to_vec();
    }
    for id in faces {
        database.remove_face(id);
    }
    Vec::new()
}

fn damaged(file: &File) -> Diagnostic {
    let message = format!("`{}` is damaged, or is not a TTF, OTF, TTC or WOFF font", file.name);
    Diagnostic::new(Code::BadFont, message).hint("copy the font again, or remove the file")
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
