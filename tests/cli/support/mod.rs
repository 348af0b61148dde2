//! A project in a temporary folder, and what the binary does with it.

pub mod font;
mod pdf;
pub mod workbook;

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

pub use pdf::{Area, Pdf, Picture, Rgb};

pub const RED: Rgb = [255, 0, 0];
pub const GREEN: Rgb = [0, 255, 0];
pub const BLUE: Rgb = [0, 0, 255];
pub const WHITE: Rgb = [255, 255, 255];
pub const BLACK: Rgb = [0, 0, 0];

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// A poker card's template around `body`.
pub fn svg(body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 63.5 88.9\">\n{body}\n</svg>\n"
    )
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!(
        (found - expected).abs() <= tolerance,
        "found {found}, expected {expected} ± {tolerance}"
    );
}

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(folder: &Path, args: &[&str]) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_deckpress"));
        let output =
            command.args(args).current_dir(folder).env_remove("CLICOLOR_FORCE").output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!stderr.contains("panicked"), "{stderr}");
        Run { status: output.status.code().expect("the program was killed"), stdout, stderr }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Run {
        assert_eq!(self.status, status, "{}{}", self.stdout, self.stderr);
        self
    }

    /// It succeeded, with no diagnostics.
    #[track_caller]
    pub fn succeeds_quietly(self) -> Run {
        assert_eq!(self.stderr, "");
        self.exits(0)
    }

    #[track_caller]
    pub fn complains(self, words: &str) -> Run {
        assert!(self.stderr.contains(words), "no {words:?} in:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("not JSON: {}{}", self.stdout, self.stderr))
    }
}

/// One diagnostic of `check --format json`.
#[derive(Debug)]
pub struct Found(pub Value);

impl Found {
    pub fn text(&self, key: &str) -> &str {
        self.0[key].as_str().unwrap_or_default()
    }

    #[track_caller]
    pub fn at(self, file: &str, line: u64) -> Found {
        assert_eq!(
            (self.text("file"), self.0["line"].as_u64()),
            (file, Some(line)),
            "{:#}",
            self.0
        );
        self
    }

    /// The words are in its message, notes or hint.
    #[track_caller]
    pub fn says(self, words: &str) -> Found {
        let notes = self.0["notes"].as_array().unwrap().iter().filter_map(Value::as_str);
        let texts: Vec<&str> =
            [self.text("message"), self.text("hint")].into_iter().chain(notes).collect();
        assert!(texts.iter().any(|text| text.contains(words)), "no {words:?} in {:#}", self.0);
        self
    }

    #[track_caller]
    pub fn on(self, card: &str) -> Found {
        assert_eq!(self.text("card"), card, "{:#}", self.0);
        self
    }
}

pub struct Project {
    folder: tempfile::TempDir,
}

impl Project {
    pub fn empty() -> Project {
        Project { folder: tempfile::tempdir().unwrap() }
    }

    pub fn new(game: &str) -> Project {
        Project::empty().file("game.toml", game)
    }

    /// The deck `cards` on the template `card.svg`, a card to each page and each page a card. The
    /// first card is on line 6 of the game file, and `body` starts on line 2 of the template.
    pub fn deck(body: &str, cards: &[&str]) -> Project {
        let cards: String = cards.iter().map(|fields| format!("{{ {fields} }},\n")).collect();
        let game = format!(
            "[print]\npaper = \"63.5x88.9mm\"\n[decks.cards]\ntemplate = \"card.svg\"\ncards = [\n{cards}]\n"
        );
        Project::new(&game).file("card.svg", svg(body))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn file(self, name: &str, content: impl AsRef<[u8]>) -> Project {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn run(&self, args: &[&str]) -> Run {
        Run::of(self.folder.path(), args)
    }

    /// Every diagnostic of `check`, whose exit status must agree with them.
    #[track_caller]
    pub fn findings(&self, flags: &[&str]) -> Vec<Found> {
        let run = self.run(&[&["check", "--format", "json"], flags].concat());
        let json = run.json();
        assert_eq!(run.status, i32::from(json["errors"] != 0), "{json:#}");
        json["diagnostics"].as_array().unwrap().iter().cloned().map(Found).collect()
    }

    #[track_caller]
    pub fn passes(&self) {
        self.run(&["check", "--strict"]).succeeds_quietly();
    }

    /// The only diagnostic, which must have this code and offer a cure.
    #[track_caller]
    pub fn finds(&self, code: &str) -> Found {
        let mut all = self.findings(&[]);
        assert!(
            all.len() == 1 && all[0].text("code") == code && !all[0].text("hint").is_empty(),
            "expected one {code}: {all:#?}"
        );
        all.remove(0)
    }

    /// The PDF of a build that has no diagnostics.
    #[track_caller]
    pub fn build(&self, flags: &[&str]) -> Pdf {
        self.run(&[&["build", "-o", "out.pdf"], flags].concat()).succeeds_quietly();
        self.pdf()
    }

    pub fn pdf(&self) -> Pdf {
        Pdf::read(&self.path("out.pdf"))
    }

    #[track_caller]
    pub fn list(&self, flags: &[&str]) -> Value {
        self.run(&[&["list", "--format", "json"], flags].concat()).succeeds_quietly().json()
    }
}

/// The fenced blocks of one language in a page of the manual.
pub fn fenced(page: &str, language: &str) -> Vec<String> {
    let text = std::fs::read_to_string(repository().join(page)).unwrap().replace("\r\n", "\n");
    text.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .map(str::to_owned)
        .collect()
}
