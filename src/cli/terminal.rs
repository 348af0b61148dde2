//! All that is printed. The `say` functions put results on stdout, and the rest put progress and
//! diagnostics on stderr.

use std::io::{ErrorKind, Write};

use indicatif::{ProgressBar, ProgressStyle};

use super::{Outcome, Stop};
use crate::diag::{Code, Diagnostic, printable, report};
use crate::paint::Progress;

/// Prints text as it is, so whatever a user wrote in it must be `defused` already.
pub fn say(text: &str) -> Outcome {
    let mut out = std::io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Ok(()) => Ok(()),
        // Whoever closed the pipe has read all that they want.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        Err(error) => {
            let message = format!("cannot write the output: {error}");
            let error = Diagnostic::new(Code::WriteFailed, message);
            Err(fail(error.hint("check that the disk has room")))
        }
    }
}

/// Prints a line, which may hold a user's text.
pub fn say_line(text: &str) -> Outcome {
    say(&format!("{}\n", defused(text)))
}

/// Prints lines, which may hold a user's text.
pub fn say_lines(lines: &[String]) -> Outcome {
    for line in lines {
        say_line(line)?;
    }
    Ok(())
}

/// Prints a line, unless `--quiet` is given.
pub fn say_summary(text: &str, is_quiet: bool) -> Outcome {
    if is_quiet { Ok(()) } else { say_line(text) }
}

/// The line, changed so that neither a terminal nor a CI runner takes any of it for a command. A
/// runner obeys any line that starts with `::`.
pub fn defused(line: &str) -> String {
    let line = printable(line);
    if line.trim_start().starts_with("::") {
        line.replacen("::", "∷", 1)
    } else {
        line.into_owned()
    }
}

/// Prints indented JSON. What a terminal or a CI runner would obey is spelt with `\u` escapes,
/// which leaves the value the same.
pub fn say_json(json: &serde_json::Value) -> Outcome {
    // A CI runner obeys `##[` wherever it stands in a line.
    let text = format!("{json:#}\n").replace("##[", "#\\u0023[");
    say(&escape_high_controls(text))
}

/// Escapes the control characters that JSON allows in a string: U+007F to U+009F.
fn escape_high_controls(json: String) -> String {
    let is_high_control = |c: char| matches!(c, '\u{7f}'..='\u{9f}');
    if !json.contains(is_high_control) {
        return json;
    }
    let mut escaped = String::new();
    for c in json.chars() {
        if is_high_control(c) {
            escaped += &format!("\\u{:04x}", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    escaped
}

/// Prints a line on stderr. Its colours are dropped unless that is a terminal.
pub fn remark(text: &str) {
    // With stderr gone, there is nowhere left to complain.
    let _ = writeln!(anstream::stderr(), "{text}");
}

/// Prints diagnostics on stderr, with an empty line after each.
pub fn show(diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        remark(&format!("{}\n", report::human(diagnostic)));
    }
}

/// Shows an error, and gives the `Stop` that ends the command.
pub fn fail(error: Diagnostic) -> Stop {
    show(&[error]);
    Stop::Failed
}

/// A progress bar for drawing the game of this title. It shows only on a terminal.
pub fn progress(title: &str, is_quiet: bool) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = if is_quiet { ProgressBar::hidden() } else { ProgressBar::new(0) };
    bar.with_style(style).with_message(format!("Drawing {}", printable(title)))
}

impl Progress for ProgressBar {
    fn expect(&self, steps: usize) {
        self.inc_length(steps as u64);
    }

    fn step(&self) {
        self.inc(1);
    }
}
