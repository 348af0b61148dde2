//! One run of the binary, and assertions about it that can be chained.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// The path of the `deckpress` under test.
pub const BINARY: &str = env!("CARGO_BIN_EXE_deckpress");
/// A path under a file.
pub const NO_CACHE: &str = concat!(env!("CARGO_BIN_EXE_deckpress"), "/cache");

/// The exit status and the output of a finished run.
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// The binary, with a cache folder that cannot be made. So no test depends on another, and none
/// writes to the user's cache.
pub fn command() -> Command {
    let mut command = Command::new(BINARY);
    command.env("DECKPRESS_CACHE", NO_CACHE);
    // A test's own server is on this computer, where no proxy would find it.
    command.env("NO_PROXY", "127.0.0.1").env("no_proxy", "127.0.0.1");
    command
}

impl Run {
    /// Runs the binary in a folder. A panic in it fails the test.
    pub fn of(folder: &Path, args: &[&str]) -> Run {
        Run::of_command(command().args(args).current_dir(folder))
    }

    /// Runs a command that `command` has made. A panic in it fails the test.
    pub fn of_command(command: &mut Command) -> Run {
        let output = command.env_remove("CLICOLOR_FORCE").output().unwrap();
        let stdout = String::from_utf8(output.stdout).unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(!stderr.contains("panicked"), "{stderr}");
        Run { status: output.status.code().expect("the program was killed"), stdout, stderr }
    }

    /// Asserts the exit status.
    #[track_caller]
    pub fn exits(self, status: i32) -> Run {
        assert_eq!(self.status, status, "{}{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that the run succeeded, with no diagnostics.
    #[track_caller]
    pub fn succeeds_quietly(self) -> Run {
        assert_eq!(self.stderr, "");
        self.exits(0)
    }

    /// Asserts that stderr holds these words.
    #[track_caller]
    pub fn complains(self, words: &str) -> Run {
        assert!(self.stderr.contains(words), "no {words:?} in:\n{}", self.stderr);
        self
    }

    /// Asserts that stdout holds these words.
    #[track_caller]
    pub fn prints(self, words: &str) -> Run {
        assert!(self.stdout.contains(words), "no {words:?} in:\n{}", self.stdout);
        self
    }

    /// Parses stdout.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("not JSON: {}{}", self.stdout, self.stderr))
    }
}
