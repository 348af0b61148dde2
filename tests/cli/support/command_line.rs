//! Runs a command line as the manual or `--help` prints it.

use super::{Project, Run, Watch};

/// The arguments after `deckpress`, without any comment or redirection. Double quotes group words.
fn arguments(line: &str) -> Vec<&str> {
    let without_comment = line.split(" #").next().unwrap();
    let command = without_comment.split(" > ").next().unwrap();
    let mut words = Vec::new();
    for (index, stretch) in command.split('"').enumerate() {
        let is_quoted = index % 2 == 1;
        if is_quoted {
            words.push(stretch);
        } else {
            words.extend(stretch.split_whitespace());
        }
    }
    words.split_off(1)
}

impl Project {
    /// Runs a `deckpress` line as a shell would, and expects it to succeed.
    #[track_caller]
    pub fn run_line(&self, line: &str) {
        self.run_line_in("", line).exits(0);
    }

    /// Runs a `deckpress` line in one of the project's folders. A `watch` or an `edit` is stopped
    /// after its first build, and counts as a success if that shows a piece.
    pub fn run_line_in(&self, folder: &str, line: &str) -> Run {
        let args = arguments(line);
        if ["watch", "edit"].contains(&args[0]) {
            let watch = Watch::run(args[0], self, folder, &args[1..]);
            let status = i32::from(watch.game()["pieces"][0].is_null());
            return Run { status, stdout: String::new(), stderr: self.read("watch.log") };
        }
        Run::of(&self.path(folder), &args)
    }
}
