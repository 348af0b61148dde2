//! Finds the places at which words may be broken with a hyphen.

use unicode_segmentation::UnicodeSegmentation;

/// A word of fewer letters is never broken.
const SHORTEST_WORD: usize = 5;
/// No language has a word of more letters, so such a one is a code or an address.
const LONGEST_WORD: usize = 100;
const SOFT_HYPHEN: char = '\u{ad}';
const APOSTROPHES: [char; 2] = ['\'', '’'];

/// The rules by which the words of one language are broken.
#[derive(Clone, Copy)]
pub struct Hyphenation(hypher::Lang);

impl Hyphenation {
    /// The rules for a code such as `de` or `pt-BR`, if there are any.
    pub fn of(language: &str) -> Option<Hyphenation> {
        let code = language.trim().split(['-', '_']).next()?.to_ascii_lowercase();
        // The Czech patterns were made for Slovak too.
        let code = if code == "sk" { "cs" } else { &code };
        hypher::Lang::from_iso(code.as_bytes().try_into().ok()?).map(Hyphenation)
    }
}

/// The bytes of a paragraph before which it may be broken with a hyphen, in order. A word in which
/// the designer has typed a soft hyphen breaks only there.
/// `rules_at` gives the rules of the word that starts at a byte.
pub(super) fn break_points(
    text: &str,
    rules_at: impl Fn(usize) -> Option<Hyphenation>,
) -> Vec<usize> {
    let mut points = Vec::new();
    let words = text.unicode_word_indices().filter(|(_, word)| !word.contains(SOFT_HYPHEN));
    for (start, word) in words {
        let Some(Hyphenation(rules)) = rules_at(start) else { continue };
        // The parts of "l'adversaire" are broken each by itself.
        let mut part_start = start;
        for part in word.split_inclusive(APOSTROPHES) {
            for offset in points_in(part.trim_end_matches(APOSTROPHES), rules) {
                points.push(part_start + offset);
            }
            part_start += part.len();
        }
    }
    points
}

/// The bytes of one word before which it may be broken.
fn points_in(word: &str, rules: hypher::Lang) -> impl Iterator<Item = usize> {
    let is_breakable = (SHORTEST_WORD..=LONGEST_WORD).contains(&word.chars().count())
        && word.chars().all(char::is_alphabetic);
    let syllables = is_breakable.then(|| hypher::hyphenate(word, rules)).into_iter().flatten();
    let ends = syllables.scan(0, |end, syllable| {
        *end += syllable.len();
        Some(*end)
    });
    ends.filter(move |end| *end < word.len())
}
