//! Writes the bold and italic words of a workbook's cell with the stars that `rich` reads.

/// Keeps the stars that end one span apart from those that start the next. It prints nothing.
const WORD_JOINER: char = '\u{2060}';

/// How a part of a cell's text is set.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Emphasis {
    pub is_bold: bool,
    pub is_italic: bool,
}

impl Emphasis {
    fn stars(self) -> &'static str {
        match (self.is_bold, self.is_italic) {
            (true, true) => "***",
            (true, false) => "**",
            (false, true) => "*",
            (false, false) => "",
        }
    }
}

/// The text of one cell, in runs that are each set in one way.
#[derive(Default)]
pub struct EmphasisedText {
    runs: Vec<(Emphasis, String)>,
}

impl EmphasisedText {
    pub fn push(&mut self, text: &str, emphasis: Emphasis) {
        match self.runs.last_mut() {
            Some((last, run)) if *last == emphasis => *run += text,
            _ => self.runs.push((emphasis, text.to_owned())),
        }
    }

    /// The text with stars. `None` if it is all set alike, which is how the sheet looks and not how
    /// the card reads.
    pub fn with_stars(&self) -> Option<String> {
        let mut visible = self.runs.iter().filter(|(_, run)| !run.trim().is_empty());
        let (first, _) = visible.next()?;
        if visible.all(|(emphasis, _)| emphasis == first) {
            return None;
        }
        let mut starred = String::new();
        for (emphasis, run) in &self.runs {
            for line in run.split_inclusive('\n') {
                push_line(line, emphasis.stars(), &mut starred);
            }
        }
        Some(starred.replace("\r\n", "\n"))
    }
}

/// Adds one line between stars. They pair only within a line, and only if they touch its words.
fn push_line(line: &str, stars: &str, starred: &mut String) {
    let words = line.trim();
    if stars.is_empty() || words.is_empty() {
        *starred += line;
        return;
    }
    *starred += &line[..line.len() - line.trim_start().len()];
    if starred.ends_with('*') {
        starred.push(WORD_JOINER);
    }
    *starred += &format!("{stars}{words}{stars}");
    *starred += &line[line.trim_end().len()..];
}
