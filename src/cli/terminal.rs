//! Results go to stdout; progress and diagnostics to stderr.

use std::io::{ErrorKind, Write};

use indicatif::{ProgressBar, ProgressStyle};

use super::{Outcome, Stop};
use crate::diag::{Code, Diagnostic, printable, report};
use crate::paint::Progress;

/// A closed pipe is not an error: the reader has all that it wants.
pub fn say(text: &str) -> Outcome {
    let mut out = std::io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(fail(
            Diagnostic::new(Code::WriteFailed, format!("cannot write the output: {error}"))
                .hint("check that the disk has room"),
        )),
        _ => Ok(()),
    }
}

/// A line that holds a user's text.
pub fn say_line(text: &str) -> Outcome {
    say(&format!("{}\n", defused(text)))
}

pub fn say_lines(lines: &[String]) -> Outcome {
    for line in lines {
        say_line(line)?;
    }
    Ok(())
}

/// The line that `--quiet` drops.
pub fn say_summary(text: &str, is_quiet: bool) -> Outcome {
    if is_quiet { Ok(()) } else { say_line(text) }
}

/// A CI runner obeys any line that starts with `::`.
pub fn defused(line: &str) -> String {
    let line = printable(line);
    if line.trim_start().starts_with("::") {
        line.replacen("::", "∷", 1)
    } else {
        line.into_owned()
    }
}

pub fn say_json(json: &serde_json::Value) -> Outcome {
    // `##[` is a command to a CI runner wherever it stands, and JSON can spell it another way.
    let is_unsafe = |c: char| matches!(c, '\u{7f}'..='\u{9f}');
    let mut text = format!("{json:#}\n").replace("##[", "#\\u0023[");
    if text.contains(is_unsafe) {
        text = text
            .chars()
            .map(|c| if is_unsafe(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() })
            .collect();
    }
    say(&text)
}

pub fn remark(text: &str) {
    // With stderr gone, there is nowhere left to complain.
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub fn show(diagnostics: &[Diagnostic]) {
    diagnostics.iter().for_each(|diagnostic| remark(&format!("{}\n", report::human(diagnostic))));
}

pub fn fail(error: Diagnostic) -> Stop {
    show(&[error]);
    Stop::Failed
}

/// It shows only on a terminal.
pub fn progress(name: &str, is_quiet: bool) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = if is_quiet { ProgressBar::hidden() } else { ProgressBar::new(0) };
    bar.with_style(style).with_message(format!("Drawing {}", printable(name)))
}

impl Progress for ProgressBar {
    fn expect(&self, steps: usize) {
        self.inc_length(steps as u64);
    }

    fn step(&self) {
        self.inc(1);
    }
}
