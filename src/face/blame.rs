//! Decides whether a face's fault is the card's or the template's, and reports a shared one once.

use indexmap::{IndexMap, IndexSet};

use crate::diag::{Code, Diagnostic, Span, counted, listed};
use crate::expr::value;
use crate::game::{Card, Scope};

/// The most cards that one diagnostic lists by name.
const MOST_NAMED_CARDS: usize = 5;
/// When one element gives more different messages than this, on most of the cards of a deck, the
/// template is at fault.
const MANY_MESSAGES: usize = 10;
/// A field counts as the source of a text that is at most this many times as long as the field.
const MOST_LENGTH_RATIO: usize = 4;
/// The score of a field that is certainly the source of a fault's subject.
const CERTAIN: usize = usize::MAX;

/// A fault on one card's face.
pub struct CardFault<'s> {
    pub card: &'s Card,
    /// Its span is in the template, or in an art file.
    pub diagnostic: Diagnostic,
    /// The text or file name at fault, which may be empty.
    pub subject: String,
}

/// The faults at one element of a template, grouped by their messages.
type FaultsByMessage<'f> = IndexMap<&'f str, Vec<&'f CardFault<'f>>>;

/// The diagnostics to report for the faults of all the faces.
pub fn diagnostics(faults: Vec<CardFault>, scope: &Scope) -> Vec<Diagnostic> {
    let mut by_element = IndexMap::<_, FaultsByMessage>::new();
    for fault in &faults {
        let diagnostic = &fault.diagnostic;
        let code = diagnostic.code;
        // A missing font is one fault however many texts ask for it.
        let element = if code == Code::MissingFont { None } else { diagnostic.span.as_ref() };
        // A warning that a card's component allows is kept apart, so that the one which is reported
        // neither counts nor names that card.
        let is_allowed = scope.game.allows_in(&[fault.card.id.component], diagnostic);
        let by_message = by_element.entry((code, element, is_allowed)).or_default();
        by_message.entry(&diagnostic.message).or_default().push(fault);
    }
    by_element.values().flat_map(|by_message| diagnostics_of_element(by_message, scope)).collect()
}

fn diagnostics_of_element(by_message: &FaultsByMessage, scope: &Scope) -> Vec<Diagnostic> {
    if by_message.len() > MANY_MESSAGES {
        let faults: Vec<&CardFault> = by_message.values().flatten().copied().collect();
        let first = faults[0];
        let faulty_cards = distinct_cards(&faults).len();
        let cards_in_deck = scope.present(first.card.id.component).count();
        if faulty_cards > 1 && faulty_cards * 2 > cards_in_deck {
            let example = first.source_field().unwrap_or(&first.card.entry.span);
            let diagnostic = first.diagnostic.clone().see(example, "the first of them");
            return vec![naming_cards(diagnostic, &faults)];
        }
    }
    by_message.values().map(|faults| merged(faults, scope)).collect()
}

/// One diagnostic for faults that say the same thing about the same element.
fn merged(faults: &[&CardFault], scope: &Scope) -> Diagnostic {
    let first = faults[0];
    let is_one_card = distinct_cards(faults).len() == 1;
    let mut diagnostic = first.diagnostic.clone();
    if let Some(span) = cause_in_card_list(faults, is_one_card, scope) {
        diagnostic = diagnostic.moved_to(span, "drawn here");
    }
    if is_one_card { first.card.blame(diagnostic) } else { naming_cards(diagnostic, faults) }
}

/// The field or the entry to blame for equal faults, or `None` if the template is to blame.
fn cause_in_card_list<'f>(
    faults: &[&'f CardFault],
    is_one_card: bool,
    scope: &Scope,
) -> Option<&'f Span> {
    let first = faults[0];
    let fields: Option<IndexSet<&Span>> = faults.iter().map(|fault| fault.source_field()).collect();
    let has_other_cards = || scope.present(first.card.id.component).nth(1).is_some();
    match (first.diagnostic.code, fields) {
        (Code::ShapeMismatch, _) => None,
        (Code::NearCut, _) if !is_one_card => None,
        (_, Some(fields)) => fields.first().copied(),
        // The other cards pass, so something about this card is the cause.
        (Code::BadTemplate | Code::TextOverflow, None) if is_one_card && has_other_cards() => {
            Some(&first.card.entry.span)
        }
        (_, None) => None,
    }
}

/// Adds to a diagnostic the number and the names of the cards that have these faults.
fn naming_cards(mut diagnostic: Diagnostic, faults: &[&CardFault]) -> Diagnostic {
    let cards = distinct_cards(faults);
    let names = cards
        .iter()
        .map(|card| format!("\"{}\" (line {})", card.entry.label, card.entry.span.line()));
    diagnostic.message = format!("{} (on {})", diagnostic.message, counted(cards.len(), "card"));
    diagnostic.card = Some(cards[0].entry.label.clone());
    diagnostic.card_ids = cards.iter().map(|card| card.id).collect();
    diagnostic.note(format!("on {}", listed(names, MOST_NAMED_CARDS)))
}

fn distinct_cards<'f>(faults: &[&'f CardFault]) -> Vec<&'f Card> {
    let by_id: IndexMap<_, _> = faults.iter().map(|fault| (fault.card.id, fault.card)).collect();
    by_id.into_values().collect()
}

impl CardFault<'_> {
    /// Where the field that most likely gave the faulty text or name is written.
    fn source_field(&self) -> Option<&Span> {
        if self.subject.is_empty() {
            return None;
        }
        let subject_letters = letters_and_digits(&self.subject);
        // `max_by_key` takes the last of equals, so going backwards makes the first field win.
        let fields = self.card.entry.fields.values().rev();
        let scored = fields.filter_map(|field| {
            let score = self.score(&value::text(&field.value), &subject_letters)?;
            Some((score, &field.span))
        });
        scored.max_by_key(|(score, _)| *score).map(|(_, span)| span)
    }

    /// How likely it is that a field with this text gave the subject, or `None` if it did not.
    fn score(&self, field: &str, subject_letters: &str) -> Option<usize> {
        let code = self.diagnostic.code;
        // A character or an icon is a small part of a field.
        if matches!(code, Code::MissingGlyph | Code::UnknownIcon) {
            return field.contains(&self.subject).then_some(CERTAIN);
        }
        if field == self.subject {
            return Some(CERTAIN);
        }
        // Any other subject holds the field, though filters may have changed its case and markup.
        let field_letters = letters_and_digits(field);
        if field_letters.is_empty() || !subject_letters.contains(&field_letters) {
            return None;
        }
        let is_large_part = field_letters.len() * MOST_LENGTH_RATIO >= subject_letters.len();
        let is_about_file = matches!(
            code,
            Code::MissingFile | Code::BadImage | Code::LowResolution | Code::OutsideRoot
        );
        let is_in_file_name = is_about_file && self.subject.contains(field);
        (is_large_part || is_in_file_name).then_some(field_letters.len())
    }
}

/// The letters and digits of a text, in lower case.
fn letters_and_digits(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
