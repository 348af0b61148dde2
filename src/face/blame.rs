//! Decides whether a face's fault is the card's or the template's, and reports a shared one once.

use indexmap::{IndexMap, IndexSet};

use crate::diag::{Code, Diagnostic, Span, counted, listed};
use crate::expr::value;
use crate::game::{Card, Scope};

const NAMED_CARDS: usize = 5;
/// When more cards than this, and most of their deck, fail at one element, the template is at fault.
const MANY_CARDS: usize = 10;

/// A fault on one card, placed in the template.
pub struct Finding<'s> {
    pub card: &'s Card,
    pub diagnostic: Diagnostic,
    pub subject: String,
}

impl Finding<'_> {
    /// Where the field that gave the faulty text or name is written.
    fn field(&self) -> Option<&Span> {
        let letters = |text: &str| {
            text.chars()
                .filter(|c| c.is_alphanumeric())
                .flat_map(char::to_lowercase)
                .collect::<String>()
        };
        let subject = letters(&self.subject);
        let is_part = matches!(self.diagnostic.code, Code::MissingGlyph | Code::UnknownIcon);
        let is_name = matches!(
            self.diagnostic.code,
            Code::MissingFile | Code::BadImage | Code::LowResolution | Code::OutsideRoot
        );
        let share = |text: String| match letters(&text) {
            _ if self.subject.is_empty() => None,
            _ if text == self.subject || (is_part && text.contains(&self.subject)) => {
                Some(usize::MAX)
            }
            own => (!is_part
                && !own.is_empty()
                && subject.contains(&own)
                && (own.len() * 4 >= subject.len() || (is_name && self.subject.contains(&text))))
            .then_some(own.len()),
        };
        let shares = self
            .card
            .entry
            .fields
            .values()
            .rev()
            .filter_map(|field| Some((share(value::text(&field.value))?, &field.span)));
        shares.max_by_key(|(share, _)| *share).map(|(_, span)| span)
    }
}

fn cards<'f>(findings: &[&'f Finding]) -> Vec<&'f Card> {
    let distinct: IndexMap<_, _> =
        findings.iter().map(|finding| (finding.card.id, finding.card)).collect();
    distinct.into_values().collect()
}

fn shared(mut diagnostic: Diagnostic, findings: &[&Finding]) -> Diagnostic {
    let cards = cards(findings);
    let named = cards
        .iter()
        .map(|card| format!("\"{}\" (line {})", card.entry.label, card.entry.span.line()));
    diagnostic.message = format!("{} (on {})", diagnostic.message, counted(cards.len(), "card"));
    diagnostic.card = Some(cards[0].entry.label.clone());
    diagnostic.card_ids = cards.iter().map(|card| card.id).collect();
    diagnostic.note(format!("on {}", listed(named, NAMED_CARDS)))
}

/// One diagnostic for findings that say the same thing about the same element.
fn merged(findings: &[&Finding], scope: &Scope) -> Diagnostic {
    let first = findings[0];
    let fields: Option<IndexSet<&Span>> = findings.iter().map(|finding| finding.field()).collect();
    let is_alone = cards(findings).len() == 1;
    let place = match (first.diagnostic.code, fields) {
        (Code::ShapeMismatch, _) => None,
        (Code::NearCut, _) if !is_alone => None,
        (_, Some(fields)) => fields.first().copied(),
        // Its neighbours pass, so something about this card is the cause.
        (Code::BadTemplate | Code::TextOverflow, None)
            if is_alone && scope.present(first.card.id.component).nth(1).is_some() =>
        {
            Some(&first.card.entry.span)
        }
        (_, None) => None,
    };
    let diagnostic = place.map_or_else(
        || first.diagnostic.clone(),
        |place| first.diagnostic.clone().moved_to(place, "drawn here"),
    );
    if is_alone { first.card.blame(diagnostic) } else { shared(diagnostic, findings) }
}

pub fn diagnostics(findings: Vec<Finding>, scope: &Scope) -> Vec<Diagnostic> {
    let mut by_element = IndexMap::<_, IndexMap<&str, Vec<&Finding>>>::new();
    for finding in &findings {
        // A missing font is one fault however many texts ask for it.
        let element = finding
            .diagnostic
            .span
            .as_ref()
            .filter(|_| finding.diagnostic.code != Code::MissingFont);
        by_element
            .entry((finding.diagnostic.code, element))
            .or_default()
            .entry(&finding.diagnostic.message)
            .or_default()
            .push(finding);
    }
    let report = |by_message: IndexMap<&str, Vec<&Finding>>| {
        let all: Vec<&Finding> = by_message.values().flatten().copied().collect();
        let is_template_fault = by_message.len() > MANY_CARDS
            && cards(&all).len() * 2 > scope.present(all[0].card.id.component).count()
            && cards(&all).len() > 1;
        if is_template_fault {
            return vec![shared(
                all[0]
                    .diagnostic
                    .clone()
                    .see(all[0].field().unwrap_or(&all[0].card.entry.span), "the first of them"),
                &all,
            )];
        }
        by_message.values().map(|findings| merged(findings, scope)).collect()
    };
    by_element.into_values().flat_map(report).collect()
}
