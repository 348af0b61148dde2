//! A project in a temporary folder, and what the binary does with it.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use super::{Found, Pdf, Run, repository};

/// A poker card's template around `body`.
pub fn svg(body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 63.5 88.9\">\n{body}\n</svg>\n"
    )
}

fn copy_folder(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        let copy = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &copy);
        } else {
            std::fs::copy(entry.path(), copy).unwrap();
        }
    }
}

/// A temporary folder, which is deleted when this is dropped. File names are relative to it.
pub struct Project {
    folder: tempfile::TempDir,
}

impl Project {
    pub fn empty() -> Project {
        Project { folder: tempfile::tempdir().unwrap() }
    }

    /// A project whose `game.toml` is this text.
    pub fn new(game: &str) -> Project {
        Project::empty().file("game.toml", game)
    }

    /// A project with the deck `cards` on the template `card.svg`, printed one card to a card-sized
    /// page. Each of `cards` is the inside of an inline table. The first card is on line 6 of the
    /// game file, and `body` starts on line 2 of the template.
    pub fn deck(body: &str, cards: &[&str]) -> Project {
        let cards: String = cards.iter().map(|fields| format!("{{ {fields} }},\n")).collect();
        let game = format!(
            "[print]\npaper = \"63.5x88.9mm\"\n[decks.cards]\ntemplate = \"card.svg\"\ncards = [\n{cards}]\n"
        );
        Project::new(&game).file("card.svg", svg(body))
    }

    /// Like `deck`, for cards that a test generates.
    pub fn generated_deck(body: &str, cards: &[String]) -> Project {
        Project::deck(body, &cards.iter().map(String::as_str).collect::<Vec<_>>())
    }

    /// A copy of one of the games in `data/`, with its templates.
    pub fn shipped(game: &str) -> Project {
        let data = format!("data/{game}");
        let templates = format!("templates/{game}");
        Project::empty().with_copy(&data, &data).with_copy(&templates, &templates)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Like `write`, for chaining.
    pub fn file(self, name: &str, content: impl AsRef<[u8]>) -> Project {
        self.write(name, content);
        self
    }

    /// Adds a copy of one of the repository's folders.
    pub fn with_copy(self, from: &str, to: &str) -> Project {
        copy_folder(&repository().join(from), &self.path(to));
        self
    }

    /// Writes a file, and makes the folders that it needs.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    /// Adds text to the end of a file.
    pub fn append(&self, name: &str, text: &str) {
        self.write(name, self.read(name) + text);
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Replaces the first `from` in a file.
    #[track_caller]
    pub fn edit(&self, name: &str, from: &str, to: &str) {
        let text = self.read(name);
        assert!(text.contains(from), "no {from:?} in {name}");
        self.write(name, text.replacen(from, to, 1));
    }

    /// The sorted paths of all the files under a folder, from that folder.
    pub fn files(&self, folder: &str) -> Vec<String> {
        let mut paths = Vec::new();
        for entry in std::fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            if entry.path().is_dir() {
                for inner in self.files(&format!("{folder}/{name}")) {
                    paths.push(format!("{name}/{inner}"));
                }
            } else {
                paths.push(name);
            }
        }
        paths.sort();
        paths
    }

    pub fn image(&self, name: &str) -> image::RgbaImage {
        image::open(self.path(name)).unwrap().into_rgba8()
    }

    /// Runs git with a made-up author and none of this computer's settings, and returns its stdout.
    #[track_caller]
    pub fn git(&self, args: &[&str]) -> String {
        let mut git = Command::new("git");
        git.env("GIT_CONFIG_GLOBAL", self.path("no-settings")).env("GIT_CONFIG_NOSYSTEM", "1");
        git.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]);
        let output = git.args(args).current_dir(self.path("")).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Makes the project a git repository, with all its files in one commit.
    pub fn committed(self) -> Project {
        self.git(&["init"]);
        self.git(&["add", "--all"]);
        self.git(&["commit", "--allow-empty", "--message", "A version"]);
        self
    }

    /// Runs the binary in the project's folder.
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

    /// Asserts that `check` finds no error and no warning.
    #[track_caller]
    pub fn passes(&self) {
        self.run(&["check", "--strict"]).succeeds_quietly();
    }

    /// The only diagnostic of `check`, which must have this code and a hint.
    #[track_caller]
    pub fn finds(&self, code: &str) -> Found {
        let mut findings = self.findings(&[]);
        assert!(findings.len() == 1, "expected one {code}: {findings:#?}");
        assert!(findings[0].text("code") == code, "expected one {code}: {findings:#?}");
        assert!(!findings[0].text("hint").is_empty(), "expected one {code}: {findings:#?}");
        findings.remove(0)
    }

    /// Builds `out.pdf`, asserts that there are no diagnostics, and reads it back.
    #[track_caller]
    pub fn build(&self, flags: &[&str]) -> Pdf {
        self.run(&[&["build", "-o", "out.pdf"], flags].concat()).succeeds_quietly();
        self.pdf()
    }

    /// Reads `out.pdf`.
    pub fn pdf(&self) -> Pdf {
        Pdf::read(&self.path("out.pdf"))
    }

    /// The entries, as `list --format json` gives them.
    #[track_caller]
    pub fn list(&self, flags: &[&str]) -> Value {
        self.run(&[&["list", "--format", "json"], flags].concat()).succeeds_quietly().json()
    }
}
