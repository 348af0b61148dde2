//! Advice on a deck's words: likely typos, one sentence in two wordings, and cards that are twins.

use indexmap::IndexMap;

use crate::advice::columns::{Column, DeckTable, Role};
use crate::advice::spelling::misspellings;
use crate::diag::{Code, Diagnostic, counted, excerpt};
use crate::expr::value;
use crate::game::ComponentKind;

const LONGEST_QUOTE: usize = 70;
/// A word is common in a deck if this many cards have it.
const COMMON_WORD: usize = 3;
/// The most common words that each rare one is compared with.
const MOST_COMMON_WORDS: usize = 200;
/// Real words that are a slip away from one that rules often use.
const REAL_WORDS: [&str; 21] = [
    "angel", "angle", "casual", "causal", "diary", "dairy", "expect", "except", "field", "filed",
    "form", "from", "lair", "liar", "quiet", "quite", "sacred", "scared", "trail", "trial",
    "untie",
];
/// The words for the numbers from 1, in English and German, which a sentence may have as figures.
const NUMBER_WORDS: [&[&str]; 10] = [
    &["a", "an", "one", "ein", "eine", "einen"],
    &["two", "zwei"],
    &["three", "drei"],
    &["four", "vier"],
    &["five", "fünf"],
    &["six", "sechs"],
    &["seven", "sieben"],
    &["eight", "acht"],
    &["nine", "neun"],
    &["ten", "zehn"],
];
/// Each pair is a word, and another that rules use for the same.
const SYNONYMS: [(&str, &str); 3] = [("each", "every"), ("pro", "je"), ("gain", "get")];
/// The words that a sentence means the same without.
const FILLER_WORDS: [&str; 2] = ["the", "then"];
/// A sentence of this many words means the same with its first clause moved to its end.
const FEWEST_WORDS_TO_TURN: usize = 6;

/// The rare labels that are a slip away from a common one, in fields that declare no `values`.
pub fn misspelt_values(deck: &DeckTable) -> Vec<Diagnostic> {
    let mut findings = Vec::new();
    let is_undeclared = |column: &&Column| !deck.component.choices.contains_key(column.field());
    for column in deck.with_role(Role::Label).filter(is_undeclared) {
        for slip in misspellings(column) {
            let others = counted(slip.intended_count, "other");
            let message = format!(
                "`{}` is \"{}\", where {others} have \"{}\"",
                column.name(),
                slip.typed,
                slip.intended
            );
            let finding = Diagnostic::new(Code::LikelyTypo, message)
                .hint("correct it, or declare the field's `values` if it is meant");
            for card in &slip.cards {
                findings.push(deck.at_cell(finding.clone(), *card, column));
            }
        }
    }
    findings
}

/// Whether a word is another with two letters swapped, or with an inner letter of a long word
/// dropped or added. Any other change too often gives a real word.
fn is_mistyped(typed: &str, intended: &str) -> bool {
    const SHORTEST_SWAPPED: usize = 4;
    const SHORTEST_WITH_LETTER_LOST: usize = 6;
    let length = intended.chars().count();
    if strsim::osa_distance(typed, intended) != 1 {
        return false;
    }
    if typed.chars().count() == length {
        return length >= SHORTEST_SWAPPED && strsim::levenshtein(typed, intended) == 2;
    }
    // An ending such as -s, -es or -ed makes another form of the word.
    let ends = |word: &str| (word.chars().next(), word.chars().rev().take(2).collect::<String>());
    length >= SHORTEST_WITH_LETTER_LOST && ends(typed) == ends(intended)
}

/// Each word of a deck's prose in lower case, with the card and column of each of its uses.
type WordUses<'a> = IndexMap<String, Vec<(usize, &'a Column)>>;

/// The words of a deck's prose, the commonest first.
fn word_uses<'a>(deck: &'a DeckTable) -> WordUses<'a> {
    let mut uses = WordUses::new();
    for column in deck.with_role(Role::Prose) {
        for (card, cell) in column.filled() {
            for word in value::text(cell).to_lowercase().split(|c: char| !c.is_alphabetic()) {
                uses.entry(word.to_owned()).or_default().push((card, column));
            }
        }
    }
    uses.sort_by_key(|_, places| std::cmp::Reverse(places.len()));
    uses
}

/// The words that are taken to be spelt right: keywords, common words, and the names of kinds.
fn known_words(deck: &DeckTable, uses: &WordUses) -> Vec<String> {
    let keywords = &deck.scope.game.info.wording.keywords;
    let mut known: Vec<String> =
        keywords.iter().map(|keyword| keyword.key.to_lowercase()).collect();
    for (word, places) in uses.iter().take(MOST_COMMON_WORDS) {
        if places.len() >= COMMON_WORD {
            known.push(word.clone());
        }
    }
    let kinds = deck.with_role(Role::Label).filter(|column| column.has_kinds_of(COMMON_WORD));
    let kind_names = kinds
        .flat_map(Column::item_groups)
        .filter(|(_, cards)| cards.len() >= COMMON_WORD)
        .map(|(kind, _)| kind.to_lowercase());
    known.extend(kind_names.take(MOST_COMMON_WORDS));
    known
}

/// The words of the rules texts that occur once, and are a slip away from a common word,
/// a keyword or the name of a kind.
pub fn misspelt_words(deck: &DeckTable) -> Vec<Diagnostic> {
    let uses = word_uses(deck);
    let known = known_words(deck, &uses);
    let mut findings = Vec::new();
    for (typed, places) in &uses {
        if let [(card, column)] = places[..]
            && !known.contains(typed)
            && !REAL_WORDS.contains(&typed.as_str())
            && let Some(intended) = known.iter().find(|intended| is_mistyped(typed, intended))
        {
            let message =
                format!("`{}` has \"{typed}\", where others have \"{intended}\"", column.name());
            let finding =
                Diagnostic::new(Code::LikelyTypo, message).hint("correct it, if it is a slip");
            findings.push(deck.at_cell(finding, card, column));
        }
    }
    findings
}

/// The sentences of a text, without their stars and their last stop.
fn sentences(text: &str) -> Vec<String> {
    let text = text.replace('*', "").replace(". ", "\n");
    let words_of = |line: &str| {
        line.trim().trim_end_matches('.').split_whitespace().collect::<Vec<_>>().join(" ")
    };
    text.lines().map(words_of).filter(|sentence| sentence.contains(' ')).collect()
}

/// A number word as its figure, a synonym as the first of its pair, and any other word as it is.
fn canonical_word(word: &str) -> String {
    if let Some(index) = NUMBER_WORDS.iter().position(|names| names.contains(&word)) {
        return (index + 1).to_string();
    }
    let pair = SYNONYMS.iter().find(|(_, synonym)| *synonym == word);
    pair.map_or(word, |(usual, _)| *usual).to_owned()
}

/// What a sentence says, whatever its letter case, commas, number words, synonyms and order of clauses.
fn meaning(sentence: &str) -> Vec<String> {
    let lowercase = sentence.to_lowercase();
    let words =
        lowercase.split([' ', ',']).filter(|word| !word.is_empty() && !FILLER_WORDS.contains(word));
    let mut words: Vec<String> = words.map(canonical_word).collect();
    if words.len() >= FEWEST_WORDS_TO_TURN {
        let first = (0..words.len())
            .min_by_key(|index| (&words[*index], &words[(index + 1) % words.len()]));
        words.rotate_left(first.unwrap_or(0));
    }
    words
}

/// Each sentence that says what a commoner one says, in other words.
pub fn rewordings(deck: &DeckTable) -> Vec<Diagnostic> {
    let mut findings = Vec::new();
    for column in deck.with_role(Role::Prose) {
        let mut by_meaning = IndexMap::<Vec<String>, IndexMap<String, Vec<usize>>>::new();
        for (card, cell) in column.filled() {
            for sentence in sentences(&value::text(cell)) {
                let wordings = by_meaning.entry(meaning(&sentence)).or_default();
                wordings.entry(sentence).or_default().push(card);
            }
        }
        for mut wordings in by_meaning.into_values() {
            wordings.sort_by_key(|_, cards| std::cmp::Reverse(cards.len()));
            let Some((usual, usual_cards)) = wordings.first() else { continue };
            for (other, cards) in wordings.iter().skip(1) {
                let other = excerpt(other, LONGEST_QUOTE);
                let usual = excerpt(usual, LONGEST_QUOTE);
                let message = format!(
                    "\"{other}\" is worded \"{usual}\" on {}",
                    counted(usual_cards.len(), "other card")
                );
                let finding = Diagnostic::new(Code::NearDuplicate, message)
                    .see(deck.span_of(usual_cards[0], column), "the other wording")
                    .hint("word them alike, or players will look for a difference");
                let mut finding = deck.at_cell(finding, cards[0], column);
                finding.card_ids = cards.iter().map(|card| deck.cards[*card].id).collect();
                findings.push(finding);
            }
        }
    }
    findings
}

/// Cards that play alike under different names, in a deck where few do.
pub fn twins(deck: &DeckTable) -> Vec<Diagnostic> {
    /// Cards with no rules text are twins only if they agree in this many fields.
    const FEWEST_FIELDS: usize = 3;
    /// In a deck with more twins than one for this many cards, they are its design.
    const CARDS_PER_TWIN: usize = 6;
    if deck.component.kind != ComponentKind::Deck {
        return Vec::new();
    }
    let Some(names) = deck.identity() else { return Vec::new() };
    let columns: Vec<&Column> =
        deck.columns.iter().filter(|column| column.is_in_play() && !column.is_computed).collect();
    let mut first_by_values = IndexMap::new();
    let mut findings = Vec::new();
    for card in 0..deck.cards.len() {
        let filled = || columns.iter().filter(|column| column.cells[card].is_some());
        if filled().count() < FEWEST_FIELDS && !filled().any(|column| column.role == Role::Prose) {
            continue;
        }
        let values: Vec<Option<String>> = columns.iter().map(|column| column.text(card)).collect();
        let first = *first_by_values.entry(values).or_insert(card);
        // The entries of one `matrix` are alike on purpose.
        if deck.cards[first].entry.span != deck.cards[card].entry.span {
            findings.push(twin_finding(deck, names, first, card));
        }
    }
    let is_by_design = findings.len() > 1 && findings.len() * CARDS_PER_TWIN > deck.cards.len();
    if is_by_design { Vec::new() } else { findings }
}

/// The finding that `twin` plays like the earlier card `first`.
fn twin_finding(deck: &DeckTable, names: &Column, first: usize, twin: usize) -> Diagnostic {
    let other = &deck.cards[first].entry;
    let message = if names.text(first) == names.text(twin) {
        "it is listed twice".to_owned()
    } else {
        format!("it differs from \"{}\" only in name", other.label)
    };
    let finding = Diagnostic::new(Code::NearDuplicate, message)
        .see(&other.span, "the other one")
        .hint("change one if it is a copied row, or make the two one card with more copies");
    let mut finding = deck.at_cell(finding, twin, names);
    finding.card_ids.push(deck.cards[first].id);
    finding
}
