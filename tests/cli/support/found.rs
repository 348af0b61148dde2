//! A diagnostic, and assertions about it that can be chained.

use serde_json::Value;

/// One diagnostic of `check --format json`.
#[derive(Debug)]
pub struct Found(pub Value);

impl Found {
    /// The text under a key, or "" if there is none.
    pub fn text(&self, key: &str) -> &str {
        self.0[key].as_str().unwrap_or_default()
    }

    /// Asserts the file and the line that the diagnostic points at.
    #[track_caller]
    pub fn at(self, file: &str, line: u64) -> Found {
        assert_eq!(self.text("file"), file, "{:#}", self.0);
        assert_eq!(self.0["line"].as_u64(), Some(line), "{:#}", self.0);
        self
    }

    /// Asserts that the message, a note or the hint holds these words.
    #[track_caller]
    pub fn says(self, words: &str) -> Found {
        let notes = self.0["notes"].as_array().unwrap().iter().filter_map(Value::as_str);
        let texts: Vec<&str> =
            [self.text("message"), self.text("hint")].into_iter().chain(notes).collect();
        assert!(texts.iter().any(|text| text.contains(words)), "no {words:?} in {:#}", self.0);
        self
    }

    /// Asserts the name of the card that the diagnostic is about.
    #[track_caller]
    pub fn on(self, card: &str) -> Found {
        assert_eq!(self.text("card"), card, "{:#}", self.0);
        self
    }
}
