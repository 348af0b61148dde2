//! The templates, icons and fonts that are compiled into the program.

use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::file::{BUILT_IN, File};

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates/builtin");
static ICONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates/icons");

macro_rules! fonts {
    ($($name:literal),*) => { &[$(include_bytes!(concat!("../../fonts/", $name, ".ttf"))),*] };
}

/// The content of each built-in font file.
pub static FONTS: &[&[u8]] = fonts![
    "SourceSans3-Regular",
    "SourceSans3-Bold",
    "SourceSans3-Italic",
    "SourceSans3-BoldItalic",
    "DejaVuSans",
    "DejaVuSans-Bold",
    "Alegreya-Regular",
    "Alegreya-Bold",
    "Alegreya-Italic",
    "Alegreya-BoldItalic",
    "BarlowCondensed-Bold",
    "BarlowCondensed-BoldItalic"
];

fn folder(name: &str) -> Option<&'static Dir<'static>> {
    match name {
        "builtin" => Some(&TEMPLATES),
        "icons" => Some(&ICONS),
        _ => None,
    }
}

/// The built-in file with a name such as `icons/star.svg`, if there is one.
pub fn file(name: &str) -> Option<Arc<File>> {
    let (folder_name, file_name) = name.split_once('/')?;
    let bytes = folder(folder_name)?.get_file(file_name)?.contents();
    let path = format!("{BUILT_IN}/{name}");
    Some(File::new(path.clone(), path, bytes.into()))
}

/// The names of the files in a built-in folder. Any other folder has none.
pub fn names_in(folder_name: &str) -> Vec<String> {
    let Some(folder) = folder(folder_name) else { return Vec::new() };
    folder.files().map(|file| file.path().display().to_string()).collect()
}
