//! Decides what each sheet of a workbook is: cards, a table to look things up in, or notes.
//!
//! A sheet is cards unless it plainly is not, since a deck too many is seen at once, and a missing
//! one may not be.

use std::collections::HashSet;

use super::draft::Draft;
use super::look::Look;
use super::plan::{DeckPlan, Reference, Sheet, SheetUse, TablePlan};
use super::reading::Reading;
use crate::diag::toml_text;
use crate::diag::{Code, Diagnostic};
use crate::export::slug;
use crate::face::Assignment;
use crate::game::{ComponentKind, Slot};
use crate::load;
use crate::scaffold::declaration::declaration;

/// The names of sheets in which designers write to themselves.
#[rustfmt::skip]
const NOTE_SHEETS: [&str; 22] = [
    "readme", "read_me", "notes", "design_notes", "playtest_notes", "todo", "to_do", "changelog",
    "change_log", "log", "about", "info", "instructions", "help", "summary", "stats", "statistics",
    "totals", "balance", "analysis", "notizen", "lisez_moi",
];
/// The names of sheets that are looked things up in, whether or not a card refers to them.
#[rustfmt::skip]
const LOOK_UP_SHEETS: [&str; 17] = [
    "glossary", "keywords", "rarities", "rarity", "types", "card_types", "colours", "colors", "icons",
    "symbols", "legend", "lookup", "lookups", "look_up", "config", "variables", "glossar",
];
/// The names of a field that names a card's other face.
const BACK_FIELDS: [&str; 6] =
    ["flips_to", "flip_side", "transforms_into", "other_side", "back_side", "reverse"];
/// The slots that a card can take from the row that it refers to.
const INHERITED_SLOTS: [Slot; 3] = [Slot::Colour, Slot::Font, Slot::Icon];

/// A sheet before it is known what it is.
struct Candidate {
    name: String,
    key: String,
    source: String,
    as_deck: Reading,
    as_table: Reading,
    slots: Assignment,
}

impl Candidate {
    fn read(draft: &Draft, worksheet: Option<&str>, key: String) -> Candidate {
        let list_name = &draft.list_name;
        let source = worksheet.map_or(list_name.clone(), |sheet| format!("{list_name}#{sheet}"));
        let as_deck = Reading::of(draft, ComponentKind::Deck, &source, "");
        Candidate {
            name: worksheet.unwrap_or(list_name).to_owned(),
            key,
            as_table: Reading::of(draft, ComponentKind::Table, &source, ""),
            slots: Assignment::of(as_deck.component(), &as_deck.game.info, &draft.world),
            as_deck,
            source,
        }
    }

    fn has_copies(&self) -> bool {
        self.as_table.fields().count() > self.as_deck.fields().count()
    }

    fn has(&self, slot: Slot) -> bool {
        !self.slots.fields(slot).is_empty()
    }

    /// Why the sheet is neither cards nor a table, if it is not.
    fn reason_to_leave_out(&self) -> Option<&'static str> {
        let is_usual = |field: &str| Slot::all().any(|slot| slot.usual_names().contains(&field));
        let is_plainly_cards = self.has_copies() || self.as_deck.fields().any(is_usual);
        let mut diagnostics = self.as_deck.diagnostics.iter();
        let is_doubtful = diagnostics.any(|it| it.is_error() || it.code == Code::AmbiguousList);
        if self.as_deck.component().entries.is_empty() && self.as_deck.errors() == 0 {
            Some("it has no rows under a header")
        } else if NOTE_SHEETS.contains(&self.key.as_str())
            && !(self.has(Slot::Text) && self.has_copies())
        {
            Some("its name says that it holds notes")
        } else if is_doubtful && !is_plainly_cards {
            Some("it does not read as a list")
        } else {
            None
        }
    }

    /// The field of a deck that is named after this sheet and mostly holds its keys, with the field
    /// of this sheet that has those keys.
    fn referring_field<'a>(&'a self, deck: &'a Candidate) -> Option<(&'a str, &'a str)> {
        let mut pairs = deck.as_deck.fields().flat_map(|field| {
            let keys = self.as_table.fields().filter(|key| self.as_table.is_key(key));
            keys.map(move |key| (field, key))
        });
        pairs.find(|(field, key)| {
            let subject = field.trim_end_matches("_id");
            let is_named_so =
                is_plural_of(&self.key, subject) || (field == key && !is_own_name(field));
            let values = deck.as_deck.texts(field);
            is_named_so && self.count_keys(key, &values) * 2 > values.len()
        })
    }

    fn count_keys(&self, key: &str, values: &[String]) -> usize {
        let keys: HashSet<String> = self.as_table.texts(key).into_iter().collect();
        values.iter().filter(|value| keys.contains(*value)).count()
    }

    /// The key that another sheet looks this one up by, if this one has no marks of cards.
    fn referred_key<'a>(&'a self, all: &[&'a Candidate]) -> Option<&'a str> {
        let is_cards = self.has_copies() || (self.has(Slot::Text) && self.has(Slot::Cost));
        let is_larger = |other: &&&Candidate| {
            other.as_deck.component().entries.len() > self.as_table.component().entries.len()
        };
        let mut referring =
            all.iter().filter(is_larger).filter_map(|deck| self.referring_field(deck));
        referring.next().filter(|_| !is_cards).map(|(_, key)| key)
    }

    /// What the sheet would be as a table, if it is one.
    fn table_plan(&self, all: &[&Candidate]) -> Option<TablePlan> {
        let is_named_so =
            LOOK_UP_SHEETS.contains(&self.key.as_str()) || self.key.ends_with("settings");
        let referred = self.referred_key(all);
        let is_table = referred.is_some() || (is_named_so && !self.has(Slot::Art));
        let key = referred.or_else(|| self.as_table.fields().find(|it| self.as_table.is_key(it)));
        let rows = self.as_table.component().entries.len();
        is_table.then(|| TablePlan { rows, key: key.map(str::to_owned) })
    }

    fn deck_plan(&self, tables: &[(&Candidate, &TablePlan)]) -> DeckPlan {
        let deck = self.as_deck.component();
        let mut references: Vec<Reference> = Vec::new();
        for (table, plan) in tables {
            let Some((field, key)) = table.referring_field(self) else { continue };
            if plan.key.as_deref() != Some(key) {
                continue;
            }
            let values = self.as_deck.texts(field);
            let holds = table.count_keys(key, &values) == values.len();
            let is_wanted = |slot: &Slot| {
                let mut taken = references.iter().flat_map(|it| &it.inherited);
                let has_field = self.as_deck.fields().any(|field| field == slot.key());
                holds && !self.has(*slot) && !has_field && taken.all(|(other, _)| other != slot)
            };
            let inherited = INHERITED_SLOTS.into_iter().filter(is_wanted);
            let inherited = inherited
                .filter_map(|slot| Some((slot, table.slots.fields(slot).first()?.clone())));
            let inherited = inherited.collect();
            references.push(Reference {
                field: field.to_owned(),
                table: table.key.clone(),
                holds,
                inherited,
            });
        }
        let labels: HashSet<&String> = deck.entries.iter().map(|entry| &entry.label).collect();
        let names_backs = |field: &&str| {
            let names = self.as_deck.texts(field);
            !names.is_empty() && names.iter().all(|name| labels.contains(name))
        };
        DeckPlan {
            entries: deck.entries.len(),
            copies: deck.count(None),
            look: Look::of(deck, &self.slots),
            slots: self.slots.clone(),
            back_from: BACK_FIELDS.into_iter().find(names_backs).map(str::to_owned),
            references,
        }
    }

    fn sheet(&self, draft: &Draft, purpose: SheetUse) -> Sheet {
        let (reading, kind) = match purpose {
            SheetUse::Table(_) => (&self.as_table, ComponentKind::Table),
            SheetUse::Deck(_) | SheetUse::LeftOut(_) => (&self.as_deck, ComponentKind::Deck),
        };
        let declare = |field: &str| (field.to_owned(), declaration(reading.component(), field));
        let mut declarations: Vec<(String, String)> = reading.fields().map(declare).collect();
        let lines = declarations
            .iter()
            .map(|(field, text)| format!("fields.{} = {text}\n", toml_text::key(field)));
        let declared = Reading::of(draft, kind, &self.source, &lines.collect::<String>());
        if reading.errors() + declared.errors() > 0 || declared.contents() != reading.contents() {
            declarations.clear();
        }
        let doubts = reading.diagnostics.iter().filter(|it| it.code == Code::AmbiguousList);
        Sheet {
            name: self.name.clone(),
            key: self.key.clone(),
            source: self.source.clone(),
            purpose,
            declarations,
            doubts: doubts.cloned().collect(),
        }
    }
}

/// Whether a field is what any sheet calls its own rows by.
fn is_own_name(field: &str) -> bool {
    field == "id" || Slot::Name.usual_names().contains(&field)
}

/// Whether a sheet's name is a word, or its plural in one of several languages.
fn is_plural_of(name: &str, word: &str) -> bool {
    const LONGEST_ENDING: usize = 3;
    let stem = word.strip_suffix('y').unwrap_or(word);
    name.strip_prefix(stem).is_some_and(|ending| ending.len() <= LONGEST_ENDING)
}

/// A name for a deck or a table that is not among those `taken`.
fn unused_key(worksheet: Option<&str>, taken: &[Candidate]) -> String {
    let stem = worksheet.map_or("cards".to_owned(), |name| slug(name).replace('-', "_"));
    let mut keys =
        (1..).map(|number| if number == 1 { stem.clone() } else { format!("{stem}_{number}") });
    keys.find(|key| taken.iter().all(|other| other.key != *key)).unwrap_or_default()
}

/// What to make of each sheet of the list, or of the one that is named. It fails with the list's
/// errors if no sheet has a card.
pub fn read(draft: &Draft, worksheet: Option<&str>) -> Result<Vec<Sheet>, Vec<Diagnostic>> {
    let list = draft.world.find(&draft.list_name, &[]).map_err(|error| vec![error])?;
    let names = load::list_names(&list);
    let worksheets: Vec<Option<&str>> = match worksheet {
        None if names.len() > 1 => names.iter().map(|name| Some(name.as_str())).collect(),
        _ => vec![worksheet],
    };
    let mut candidates = Vec::new();
    for worksheet in worksheets {
        let key = unused_key(worksheet.filter(|name| *name != load::EVERY_LIST), &candidates);
        candidates.push(Candidate::read(draft, worksheet, key));
    }
    if candidates.iter().all(|sheet| sheet.as_deck.component().entries.is_empty()) {
        let diagnostics = candidates.into_iter().flat_map(|sheet| sheet.as_deck.diagnostics);
        let mut errors: Vec<Diagnostic> = diagnostics.filter(Diagnostic::is_error).collect();
        if errors.is_empty() {
            let error =
                Diagnostic::new(Code::NothingToPrint, format!("`{}` has no cards", list.name));
            errors.push(error.hint("give it a header, and a row for each card below that"));
        }
        return Err(errors.into_iter().map(|error| Draft::about_list(error, &list)).collect());
    }

    let kept: Vec<&Candidate> =
        candidates.iter().filter(|it| it.reason_to_leave_out().is_none()).collect();
    let plans: Vec<(&Candidate, TablePlan)> =
        kept.iter().filter_map(|sheet| Some((*sheet, sheet.table_plan(&kept)?))).collect();
    // If nothing looks like cards, then all that has rows is taken for them.
    let has_deck = kept.len() > plans.len();
    let tables: Vec<(&Candidate, &TablePlan)> =
        plans.iter().filter(|_| has_deck).map(|(sheet, plan)| (*sheet, plan)).collect();
    let purpose = |sheet: &Candidate| {
        let has_rows = !sheet.as_deck.component().entries.is_empty();
        match (sheet.reason_to_leave_out(), sheet.table_plan(&kept)) {
            (Some(reason), _) if has_deck || !has_rows => SheetUse::LeftOut(reason),
            (_, Some(plan)) if has_deck => SheetUse::Table(plan),
            _ => SheetUse::Deck(sheet.deck_plan(&tables)),
        }
    };
    Ok(candidates.iter().map(|sheet| sheet.sheet(draft, purpose(sheet))).collect())
}
