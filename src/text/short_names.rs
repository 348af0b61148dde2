//! Lets a font that calls its family "Lato Light" be found as a weight of "Lato".
//!
//! Old programs knew only a regular and a bold in each family, so many files put any other weight
//! into the family's name. The web's font services do so too.

use resvg::usvg::fontdb::{Database, FaceInfo, Weight};

/// The words for weights below the regular one. A file that was cut from a variable font keeps the
/// word of that font's lightest weight, whatever its own weight is.
const LIGHT_WORDS: [&str; 7] =
    ["hairline", "thin", "extralight", "ultralight", "light", "book", "regular"];
const HEAVY_WORDS: [&str; 8] =
    ["medium", "semibold", "demibold", "bold", "extrabold", "ultrabold", "black", "heavy"];

/// A face's family without the words for weights at its end, if it has any.
fn short_name(face: &FaceInfo) -> Option<&str> {
    // "Archivo Black", at the regular weight, is a family of its own.
    let is_weight = |word: &str| {
        let word = word.to_lowercase();
        LIGHT_WORDS.contains(&&*word)
            || (face.weight.0 > Weight::NORMAL.0 && HEAVY_WORDS.contains(&&*word))
    };
    let (full_name, _) = face.families.first()?;
    let mut name = full_name.as_str();
    while let Some((before, word)) = name.rsplit_once(' ')
        && is_weight(word)
    {
        name = before;
    }
    (name != full_name).then_some(name)
}

/// Gives each face its short name as a second family, unless that family has such a face already.
pub fn add_short_names(database: &mut Database) {
    let faces: Vec<FaceInfo> = database.faces().cloned().collect();
    let mut renamed = Database::new();
    for face in &faces {
        let is_taken = |name: &str| {
            let mut alike = faces
                .iter()
                .filter(|other| other.weight == face.weight && other.style == face.style);
            alike.any(|other| other.families.iter().any(|(family, _)| family == name))
        };
        let mut with_name = face.clone();
        if let Some(name) = short_name(face).filter(|name| !is_taken(name)) {
            let (_, language) = face.families[0];
            with_name.families.push((name.to_owned(), language));
        }
        renamed.push_face_info(with_name);
    }
    *database = renamed;
}
