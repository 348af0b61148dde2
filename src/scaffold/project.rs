//! The files of a new project, which are those of the starter game or of one of the two examples.

use std::borrow::Cow;
use std::path::PathBuf;

use clap::ValueEnum;
use include_dir::{Dir, include_dir};

use crate::diag::{capitalised, keyword};
use crate::export::slug;
use crate::load;
use crate::text::FontBook;
use crate::world::{GAME_FILE, is_device_name};

const SCHEMA_FILE: &str = "game.schema.json";
const GITIGNORE: &str = include_str!("../../starter/gitignore");
const WORKFLOW: &str = include_str!("../../starter/workflow.yml");
/// The line of `WORKFLOW` that says where deckpress is installed from, before it is filled in.
const EMPTY_SOURCE: &str = "DECKPRESS_SOURCE: \"\"";
/// The address of this release's wheel for Linux. Only the release workflow knows one.
const RELEASE_WHEEL: Option<&str> = option_env!("DECKPRESS_RELEASE_WHEEL");

/// A complete game that a project can start from.
#[derive(Clone, Copy, ValueEnum)]
pub enum Example {
    TuneItUp,
    UrbanRegeneration,
}

/// The two folders of a game that is compiled into the program.
struct BundledGame {
    data: Dir<'static>,
    templates: Dir<'static>,
}

static STARTER: BundledGame = BundledGame {
    data: include_dir!("$CARGO_MANIFEST_DIR/starter/data/starter"),
    templates: include_dir!("$CARGO_MANIFEST_DIR/starter/templates"),
};
static TUNE_IT_UP: BundledGame = BundledGame {
    data: include_dir!("$CARGO_MANIFEST_DIR/data/tune-it-up"),
    templates: include_dir!("$CARGO_MANIFEST_DIR/templates/tune-it-up"),
};
static URBAN_REGENERATION: BundledGame = BundledGame {
    data: include_dir!("$CARGO_MANIFEST_DIR/data/urban-regeneration"),
    templates: include_dir!("$CARGO_MANIFEST_DIR/templates/urban-regeneration"),
};

/// A file that a new project is to have.
pub struct NewFile {
    /// From the project's folder, with `/` between folders.
    pub path: String,
    pub content: Cow<'static, [u8]>,
}

/// A file of the designer's own that a new project is to have a copy of.
pub struct CopiedFile {
    /// From the project's folder, with `/` between folders.
    pub path: String,
    pub original: PathBuf,
}

/// All that goes into the folder of a new project.
pub struct NewProject {
    /// The name of the game's folder under `data/`.
    pub game_name: String,
    /// The game's data and templates.
    pub game_files: Vec<NewFile>,
    pub copied_files: Vec<CopiedFile>,
    /// Files such as `.gitignore`, which the game can do without and the folder may have already.
    pub support_files: Vec<NewFile>,
}

impl NewProject {
    /// The project for a folder of this name. An example keeps its own name and title, and the
    /// starter game takes both from the folder.
    pub fn new(folder_name: &str, example: Option<Example>) -> NewProject {
        let game = match example {
            None => &STARTER,
            Some(Example::TuneItUp) => &TUNE_IT_UP,
            Some(Example::UrbanRegeneration) => &URBAN_REGENERATION,
        };
        let game_name = match example {
            None => game_name(folder_name),
            Some(example) => keyword(&example),
        };
        let templates_folder = match example {
            None => "templates".to_owned(),
            Some(_) => format!("templates/{game_name}"),
        };

        let mut game_files = bundled_files(&game.data, &format!("data/{game_name}"));
        game_files.extend(bundled_files(&game.templates, &templates_folder));
        for file in &mut game_files {
            if file.path.ends_with(GAME_FILE) {
                file.content = adapted_game_file(&file.content, folder_name).into_bytes().into();
            }
        }
        NewProject {
            game_name,
            game_files,
            copied_files: Vec::new(),
            support_files: support_files(),
        }
    }

    /// The project for a folder of this name, whose game file `write` makes from the game's title.
    pub(super) fn with_game_file(
        folder_name: &str,
        write: impl FnOnce(&str) -> String,
    ) -> NewProject {
        let game_name = game_name(folder_name);
        let content = with_schema_line(&write(&title(folder_name))).into_bytes().into();
        let game_files = vec![NewFile { path: format!("data/{game_name}/{GAME_FILE}"), content }];
        NewProject {
            game_name,
            game_files,
            copied_files: Vec::new(),
            support_files: support_files(),
        }
    }
}

/// The name of the game in a folder of this name, which every system can give a folder and a PDF.
fn game_name(folder_name: &str) -> String {
    let name = slug(folder_name);
    if is_device_name(&name) { format!("{name}-game") } else { name }
}

/// The files of a bundled folder and of the folders in it, as they are to lie under `destination`.
fn bundled_files(folder: &'static Dir, destination: &str) -> Vec<NewFile> {
    let mut files = Vec::new();
    for file in folder.files() {
        let segments: Vec<_> = file.path().iter().map(|name| name.to_string_lossy()).collect();
        let path = format!("{destination}/{}", segments.join("/"));
        // The checkout that this program was built in may have held hidden files and print records.
        let is_stray = path.contains("/.") || path.ends_with(".json");
        if !is_stray {
            files.push(NewFile { path, content: file.contents().into() });
        }
    }
    for subfolder in folder.dirs() {
        files.extend(bundled_files(subfolder, destination));
    }
    files
}

/// A bundled game file with a line that points editors to the schema. The starter game is also
/// given its title.
fn adapted_game_file(bundled: &[u8], folder_name: &str) -> String {
    let name_line = format!("name = \"{}\"", title(folder_name));
    let text = String::from_utf8_lossy(bundled).replacen("name = \"Starter\"", &name_line, 1);
    with_schema_line(&text)
}

fn with_schema_line(game_file: &str) -> String {
    format!("#:schema ../../{SCHEMA_FILE}\n{game_file}")
}

/// The title of a game in a folder of this name: "Low Tide" for `low-tide`.
fn title(folder_name: &str) -> String {
    const MOST_CHARS: usize = 40;
    let is_separator = |c: char| !c.is_alphanumeric() && c != '\'';
    let words = folder_name.split(is_separator).filter(|word| !word.is_empty());
    let words: Vec<String> = words.map(capitalised).collect();
    let title: String = words.join(" ").chars().take(MOST_CHARS).collect();
    // A title that no built-in font can show would fail the first build.
    if title.is_empty() || !FontBook::built_in().can_show(&title) {
        "My Game".to_owned()
    } else {
        title
    }
}

fn support_files() -> Vec<NewFile> {
    let file = |path: &str, text: String| NewFile {
        path: path.to_owned(),
        content: text.into_bytes().into(),
    };
    let source = format!("DECKPRESS_SOURCE: \"{}\"", RELEASE_WHEEL.unwrap_or_default());
    let workflow = WORKFLOW.replace(EMPTY_SOURCE, &source);
    vec![
        file(".gitignore", GITIGNORE.to_owned()),
        file(".github/workflows/game.yml", workflow),
        file(SCHEMA_FILE, format!("{:#}\n", load::schema())),
        file("fonts/.gitkeep", String::new()),
        file("output/.gitkeep", String::new()),
    ]
}
