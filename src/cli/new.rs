//! `new`: a project folder, from the starter game or one of the two examples.

use std::borrow::Cow;
use std::path::Path;

use include_dir::{Dir, include_dir};

use super::args::{Example, NewArgs};
use super::locate::GAME_FILE;
use super::{Outcome, save, terminal};
use crate::diag::{Code, Diagnostic, keyword, listed};
use crate::export::slug;
use crate::load;
use crate::text::FontBook;
use crate::world::{full, shown};

const SCHEMA: &str = "game.schema.json";
const IGNORED: &str = include_str!("../../starter/gitignore");
const WORKFLOW: &str = include_str!("../../starter/workflow.yml");

/// A game's data, and its templates.
type Source = [Dir<'static>; 2];

static STARTER: Source = [
    include_dir!("$CARGO_MANIFEST_DIR/starter/data/starter"),
    include_dir!("$CARGO_MANIFEST_DIR/starter/templates"),
];
static TUNE_IT_UP: Source = [
    include_dir!("$CARGO_MANIFEST_DIR/data/tune-it-up"),
    include_dir!("$CARGO_MANIFEST_DIR/templates/tune-it-up"),
];
static URBAN_REGENERATION: Source = [
    include_dir!("$CARGO_MANIFEST_DIR/data/urban-regeneration"),
    include_dir!("$CARGO_MANIFEST_DIR/templates/urban-regeneration"),
];

/// A path from the project's root, and its content.
type NewFile = (String, Cow<'static, [u8]>);

/// A checkout that this program was built in may have held print records and hidden files.
fn files_in(folder: &'static Dir, home: &str) -> Vec<NewFile> {
    let own = folder.files().map(|file| {
        let parts: Vec<_> = file.path().iter().map(|part| part.to_string_lossy()).collect();
        (format!("{home}/{}", parts.join("/")), file.contents().into())
    });
    let wanted = own.filter(|(path, _): &NewFile| !path.contains("/.") && !path.ends_with(".json"));
    wanted.chain(folder.dirs().flat_map(|inner| files_in(inner, home))).collect()
}

/// "Low Tide", for the folder `low-tide`.
fn title(folder: &str) -> String {
    const LONGEST: usize = 40;
    let capital = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    let words =
        folder.split(|c: char| !c.is_alphanumeric() && c != '\'').filter(|word| !word.is_empty());
    let title: String =
        words.map(capital).collect::<Vec<_>>().join(" ").chars().take(LONGEST).collect();
    // A title that no built-in font can show would fail the first build.
    if title.is_empty() || !FontBook::built_in().can_show(&title) {
        "My Game".to_owned()
    } else {
        title
    }
}

/// The game's files, and its name under `data/`.
fn game(args: &NewArgs) -> (Vec<NewFile>, String) {
    let real = dunce::canonicalize(&args.folder)
        .or_else(|_| std::path::absolute(&args.folder))
        .unwrap_or_default();
    let folder = real.file_name().unwrap_or_default().to_string_lossy();
    let name = args.from.map_or_else(|| slug(&folder), |example| keyword(&example));
    let ([data, templates], home) = match args.from {
        None => (&STARTER, "templates".to_owned()),
        Some(Example::TuneItUp) => (&TUNE_IT_UP, format!("templates/{name}")),
        Some(Example::UrbanRegeneration) => (&URBAN_REGENERATION, format!("templates/{name}")),
    };
    let mut files = [files_in(data, &format!("data/{name}")), files_in(templates, &home)].concat();
    for (_, content) in files.iter_mut().filter(|(path, _)| path.ends_with(GAME_FILE)) {
        let own_name = format!("name = \"{}\"", title(&folder));
        let text = String::from_utf8_lossy(content).replacen("name = \"Starter\"", &own_name, 1);
        *content = format!("#:schema ../../{SCHEMA}\n{text}").into_bytes().into();
    }
    (files, name)
}

/// The files that a folder may well have already.
fn surroundings() -> [NewFile; 5] {
    let workflow = WORKFLOW.replace("0.0.0", env!("CARGO_PKG_VERSION"));
    [
        (".gitignore", IGNORED.to_owned()),
        (".github/workflows/game.yml", workflow),
        (SCHEMA, format!("{:#}\n", load::schema())),
        ("fonts/.gitkeep", String::new()),
        ("output/.gitkeep", String::new()),
    ]
    .map(|(path, text)| (path.to_owned(), text.into_bytes().into()))
}

fn next_steps(folder: &Path, name: &str) -> Vec<String> {
    let typed = folder.display().to_string();
    let is_plain = typed.chars().all(|c| c.is_alphanumeric() || "-_./\\:".contains(c));
    let quoted = if is_plain { typed } else { format!("\"{typed}\"") };
    vec![
        format!("Made a game in {}. Next:", shown(&full(folder, &format!("data/{name}")))),
        format!("  cd {quoted}"),
        "  deckpress watch    # see it in a browser while you edit".to_owned(),
        format!("  deckpress build    # write output/{name}.pdf"),
    ]
}

pub fn new(args: &NewArgs, is_quiet: bool) -> Outcome {
    let exists = |(path, _): &NewFile| full(&args.folder, path).symlink_metadata().is_ok();
    let name_of = |(path, _): &NewFile| format!("`{}`", shown(&full(&args.folder, path)));
    let (files, name) = game(args);
    if files.iter().any(exists) {
        let message = format!(
            "there is {} already",
            listed(files.iter().filter(|own| exists(own)).map(name_of), 3)
        );
        let error = Diagnostic::new(Code::WriteFailed, message);
        return Err(terminal::fail(error.hint("nothing was written; name another folder")));
    }
    let (kept, wanted): (Vec<_>, Vec<_>) = surroundings().into_iter().partition(exists);
    for (path, content) in files.iter().chain(&wanted) {
        save::save_new(&full(&args.folder, path), content).map_err(terminal::fail)?;
    }
    let kept = kept.iter().map(|own| format!("Kept your own {}.", name_of(own)));
    kept.chain(next_steps(&args.folder, &name))
        .try_for_each(|line| terminal::say_summary(&line, is_quiet))
}
