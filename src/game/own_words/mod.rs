//! deckpress's own words on the contents page, in footers and on tabs, in the printed language.

mod table;

use std::collections::HashMap;
use std::fmt::Display;

use super::{Language, TranslatedText};
use table::LANGUAGES;

pub use table::OwnWord;

/// A game's `[words]`.
pub type ReplacedWords = HashMap<OwnWord, TranslatedText>;

/// The names between braces in a wording.
pub fn gaps_in(wording: &str) -> impl Iterator<Item = &str> {
    wording.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
}

/// The wording of every phrase in one language. The default is English.
#[derive(Default)]
pub struct OwnWords {
    /// An index into `LANGUAGES`.
    language: usize,
    replaced: HashMap<OwnWord, String>,
}

impl OwnWords {
    /// `printed` is the language of the kit, and `translation` the same unless it is the game's
    /// first. A word that the game replaces only in its first language is ours in a translation.
    pub fn new(
        replaced: &ReplacedWords,
        printed: Option<&Language>,
        translation: Option<&Language>,
    ) -> OwnWords {
        let known = printed
            .and_then(|language| LANGUAGES.iter().position(|code| language.is_form_of(code)));
        let mut words = OwnWords { language: known.unwrap_or(0), replaced: HashMap::new() };
        for (word, text) in replaced {
            let wording = match translation {
                Some(language) if known.is_some() => text.translation(language),
                _ => text.in_language(translation),
            };
            if let Some(wording) = wording {
                words.replaced.insert(*word, wording.to_owned());
            }
        }
        words
    }

    /// The game's wording of a phrase, or else ours, with any gaps still open.
    pub fn get(&self, word: OwnWord) -> &str {
        self.replaced.get(&word).map_or(word.wordings()[self.language], String::as_str)
    }

    /// The wording with each of its gaps filled. What fills one is not searched for further gaps.
    pub fn fill(&self, word: OwnWord, fillings: &[(&str, &dyn Display)]) -> String {
        let mut parts = self.get(word).split('{');
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let filled = part.split_once('}').and_then(|(gap, rest)| {
                let (_, filling) = fillings.iter().find(|(name, _)| *name == gap)?;
                Some(format!("{filling}{rest}"))
            });
            text += &filled.unwrap_or_else(|| format!("{{{part}"));
        }
        text
    }

    /// A wording whose only gap is the title of a part.
    pub fn about(&self, word: OwnWord, part: &str) -> String {
        self.fill(word, &[("part", &part)])
    }

    /// Such as "1 player" or "4 players".
    pub fn players(&self, count: u32) -> String {
        let word = if count == 1 { OwnWord::OnePlayer } else { OwnWord::Players };
        self.fill(word, &[("count", &count)])
    }

    /// Such as "1 sheet" or "4 sheets".
    pub fn sheets(&self, count: usize) -> String {
        let word = if count == 1 { OwnWord::OneSheet } else { OwnWord::Sheets };
        self.fill(word, &[("count", &count)])
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_translation_has_the_gaps_of_the_english() {
        for word in OwnWord::ALL {
            let gaps = word.wordings().map(|wording| BTreeSet::from_iter(gaps_in(wording)));
            assert!(gaps.iter().all(|found| *found == gaps[0]), "{word:?}");
        }
    }
}
