//! A project in a temporary folder, and what the binary does with it.

pub mod font;
mod pdf;
mod watch;
pub mod workbook;

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

pub use pdf::{Area, Pdf, Picture, Rgb};
pub use watch::Watch;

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
    pub fn prints(self, words: &str) -> Run {
        assert!(self.stdout.contains(words), "no {words:?} in:\n{}", self.stdout);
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
        self.write(name, content);
        self
    }

    /// Adds a copy of one of the repository's folders.
    pub fn with_copy(self, from: &str, to: &str) -> Project {
        fn copy(from: &Path, to: &Path) {
            std::fs::create_dir_all(to).unwrap();
            for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
                match entry.path().is_dir() {
                    true => copy(&entry.path(), &to.join(entry.file_name())),
                    false => drop(std::fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
                }
            }
        }
        copy(&repository().join(from), &self.path(to));
        self
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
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
        let mut all = Vec::new();
        for entry in std::fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            match entry.path().is_dir() {
                true => all.extend(
                    self.files(&format!("{folder}/{name}"))
                        .iter()
                        .map(|own| format!("{name}/{own}")),
                ),
                false => all.push(name),
            }
        }
        all.sort();
        all
    }

    pub fn image(&self, name: &str) -> image::RgbaImage {
        image::open(self.path(name)).unwrap().into_rgba8()
    }

    /// Runs git as nobody in particular, whatever this computer's settings.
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

    pub fn committed(self) -> Project {
        self.git(&["init"]);
        self.git(&["add", "--all"]);
        self.git(&["commit", "--allow-empty", "--message", "A version"]);
        self
    }

    pub fn run(&self, args: &[&str]) -> Run {
        Run::of(self.folder.path(), args)
    }

    /// Runs a `deckpress` line of the manual as a shell would, and expects it to succeed.
    #[track_caller]
    pub fn run_line(&self, line: &str) {
        self.run_line_in("", line).exits(0);
    }

    pub fn run_line_in(&self, folder: &str, line: &str) -> Run {
        let command = line.split(" #").next().unwrap().split(" > ").next().unwrap();
        let words = command.split('"').enumerate().flat_map(|(place, part)| match place % 2 {
            0 => part.split_whitespace().collect(),
            _ => vec![part],
        });
        let args: Vec<&str> = words.skip(1).collect();
        if args[0] == "watch" {
            let watch = Watch::start_in(self, folder, &args[1..]);
            let status = i32::from(watch.game()["pieces"][0].is_null());
            return Run { status, stdout: String::new(), stderr: self.read("watch.log") };
        }
        Run::of(&self.path(folder), &args)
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
