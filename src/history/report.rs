//! A comparison in words, for a terminal or a pull request, and as JSON.

use serde_json::json;

use super::change::{Change, Edit};
use super::compare::Comparison;
use super::edition::EditionCard;
use crate::diag::markdown_escaped;
use crate::diag::{counted, listed, printable};
use crate::expr::{Value, value};
use crate::game::Selection;

/// If more cards than this differ only in their look, they share one line.
const MOST_RESTYLED: usize = 10;
/// The most redrawn cards that are named.
const MOST_REDRAWN: usize = 5;
const NEW_LOOK: &str = "looks different: its template, art or font has changed";

/// One change in words.
struct ChangeLine {
    /// "added", "changed" or "removed".
    verb: &'static str,
    title: String,
    differences: Vec<Difference>,
    remark: Option<&'static str>,
}

/// A field, or the number of copies, as it was and as it is.
struct Difference {
    name: String,
    from: String,
    to: String,
}

/// A field's value. Characters that cannot be seen are spelt as TOML spells them.
fn spelt_out(field: &Value) -> String {
    match field.as_str() {
        Some(text) => {
            let visible =
                text.replace('\n', "\\n").replace('\u{a0}', "\\u00a0").replace('\u{ad}', "\\u00ad");
            format!("\"{visible}\"")
        }
        None if value::is_absent(field) => "(left out)".to_owned(),
        None => value::text(field),
    }
}

impl ChangeLine {
    fn of(change: &Change) -> ChangeLine {
        match change {
            Change::Added(card) => ChangeLine::of_whole_card("added", card),
            Change::Changed(edit) => ChangeLine::of_edit(edit),
            Change::Removed(card) => ChangeLine::of_whole_card("removed", card),
        }
    }

    fn of_whole_card(verb: &'static str, card: &EditionCard) -> ChangeLine {
        let title = format!("{} × {}", card.title(), card.copies);
        ChangeLine { verb, title, differences: Vec::new(), remark: None }
    }

    fn of_edit(edit: &Edit) -> ChangeLine {
        let mut differences = Vec::new();
        for field in &edit.fields {
            differences.push(Difference {
                name: field.name.clone(),
                from: spelt_out(&field.from),
                to: spelt_out(&field.to),
            });
        }
        if edit.old.copies != edit.new.copies {
            differences.push(Difference {
                name: "copies".to_owned(),
                from: edit.old.copies.to_string(),
                to: edit.new.copies.to_string(),
            });
        }
        let is_printed = edit.old.copies > 0 && edit.new.copies > 0;
        let remark = if edit.fields.is_empty() && edit.looks_different {
            Some(NEW_LOOK)
        } else if !edit.fields.is_empty() && !edit.looks_different && is_printed {
            Some("prints the same")
        } else {
            None
        };
        ChangeLine { verb: "changed", title: edit.new.title(), differences, remark }
    }

    fn is_only_restyled(&self) -> bool {
        self.differences.is_empty() && self.remark == Some(NEW_LOOK)
    }
}

/// The lines for the changes to one component.
fn change_lines(changes: &[Change]) -> Vec<ChangeLine> {
    let mut lines: Vec<ChangeLine> = changes.iter().map(ChangeLine::of).collect();
    if lines.iter().filter(|line| line.is_only_restyled()).count() > MOST_RESTYLED {
        let restyled = lines.extract_if(.., |line| line.is_only_restyled());
        let title = listed(restyled.map(|line| line.title), MOST_RESTYLED);
        let remark = Some("look different: their template, art or font has changed");
        lines.push(ChangeLine { verb: "changed", title, differences: Vec::new(), remark });
    }
    lines
}

/// Each component that has changes, by name, with its lines.
fn by_component<'a>(changes: &'a [Change]) -> impl Iterator<Item = (&'a str, Vec<ChangeLine>)> {
    changes
        .chunk_by(|a, b| a.card().component == b.card().component)
        .map(|changes| (changes[0].card().component.as_str(), change_lines(changes)))
}

fn totals(comparison: &Comparison, changes: &[Change], baseline: &str) -> String {
    let rulebook = if comparison.has_new_rulebook() { " The rulebook has changed." } else { "" };
    if changes.is_empty() {
        return format!("No card has changed since {baseline}.{rulebook}");
    }
    let added = changes.iter().filter(|change| matches!(change, Change::Added(_))).count();
    let removed = changes.iter().filter(|change| matches!(change, Change::Removed(_))).count();
    let changed = changes.len() - added - removed;
    let to_print = counted(comparison.to_print().values().sum(), "copy");
    let to_pull: usize = comparison.to_pull().iter().map(|pull| pull.copies).sum();
    format!(
        "{added} added, {changed} changed and {removed} removed since {baseline}: \
         {to_print} to print, {to_pull} to pull.{rulebook}"
    )
}

/// Names the cards that are left out although they would now be drawn differently, if there are any.
pub fn redrawn_notice(comparison: &Comparison) -> Option<String> {
    let count = comparison.redrawn().len();
    let titles = listed(comparison.redrawn().map(EditionCard::title), MOST_REDRAWN);
    let pronoun = if count == 1 { "it" } else { "them" };
    (count > 0).then(|| {
        format!(
            "This deckpress draws {} differently from the one that printed {pronoun}: {titles}. \
             To print {pronoun} anyway, add --redrawn to --changed.",
            counted(count, "unchanged card")
        )
    })
}

/// The lines of `diff` for a terminal. `baseline` follows the word "since".
pub fn human(comparison: &Comparison, baseline: &str) -> Vec<String> {
    const DETAIL_INDENT: &str = "             ";
    let changes = comparison.changes();
    let mut text = Vec::new();
    for (component, lines) in by_component(&changes) {
        text.push(component.to_owned());
        for line in lines {
            text.push(format!("  {:<8} {}", line.verb, line.title));
            for Difference { name, from, to } in line.differences {
                text.push(format!("{DETAIL_INDENT}{name}: {from} → {to}"));
            }
            if let Some(remark) = line.remark {
                text.push(format!("{DETAIL_INDENT}{remark}"));
            }
        }
        text.push(String::new());
    }
    text.push(totals(comparison, &changes, baseline));
    text.extend(redrawn_notice(comparison));
    text
}

/// A user's text in Markdown. A space of no width after `@` keeps it from mentioning anyone.
fn markdown_text(text: &str) -> String {
    markdown_escaped(&printable(text)).replace('@', "@\u{200b}")
}

/// The lines of `diff` as Markdown, with a table for each component.
pub fn markdown(comparison: &Comparison, baseline: &str) -> Vec<String> {
    let changes = comparison.changes();
    let mut text = Vec::new();
    for (component, lines) in by_component(&changes) {
        text.push(format!("### {}", markdown_text(component)));
        text.extend(["", "| | Card | Changes |", "|---|---|---|"].map(str::to_owned));
        for line in lines {
            let mut details = Vec::new();
            for difference in &line.differences {
                let name = markdown_text(&difference.name);
                let from = markdown_text(&difference.from);
                let to = markdown_text(&difference.to);
                details.push(format!("**{name}**: {from} → {to}"));
            }
            details.extend(line.remark.map(str::to_owned));
            let title = markdown_text(&line.title);
            text.push(format!("| {} | {title} | {} |", line.verb, details.join("<br>")));
        }
        text.push(String::new());
    }
    text.push(totals(comparison, &changes, &markdown_text(baseline)));
    if let Some(notice) = redrawn_notice(comparison) {
        text.push(String::new());
        text.push(markdown_text(&notice));
    }
    text
}

fn card_json(card: &EditionCard, copies: usize) -> serde_json::Value {
    json!({
        "component": card.component,
        "copies": copies,
        "fields": card.fields,
        "name": card.title(),
    })
}

fn edit_json(edit: &Edit) -> serde_json::Value {
    let mut card = card_json(edit.new, edit.new.copies);
    card["changes"] = edit
        .fields
        .iter()
        .map(|field| json!({ "field": field.name, "from": field.from, "to": field.to }))
        .collect();
    card["previous_copies"] = json!(edit.old.copies);
    card["look_changed"] = json!(edit.looks_different);
    card
}

/// The output of `diff --format json`.
pub fn json(comparison: &Comparison) -> serde_json::Value {
    let mut added = Vec::new();
    let mut changed = Vec::new();
    let mut removed = Vec::new();
    for change in comparison.changes() {
        match change {
            Change::Added(card) => added.push(card_json(card, card.copies)),
            Change::Changed(edit) => changed.push(edit_json(&edit)),
            Change::Removed(card) => removed.push(card_json(card, card.copies)),
        }
    }
    let pulls = comparison.to_pull();
    let pull: Vec<_> = pulls.iter().map(|pull| card_json(pull.card, pull.copies)).collect();
    let redrawn: Vec<_> = comparison.redrawn().map(|card| card_json(card, card.copies)).collect();
    json!({
        "added": added,
        "changed": changed,
        "removed": removed,
        "pull": pull,
        "rulebook_changed": comparison.has_new_rulebook(),
        "redrawn": redrawn,
    })
}

/// The copies to take out of the sleeves after a reprint.
pub struct PullList {
    pub copies: usize,
    /// For each card: its component, its copies, its title and the reason.
    pub rows: Vec<Vec<String>>,
}

pub fn pull_list(comparison: &Comparison) -> PullList {
    let mut list = PullList { copies: 0, rows: Vec::new() };
    for pull in comparison.to_pull() {
        list.copies += pull.copies;
        list.rows.push(vec![
            pull.card.component.clone(),
            format!("{} ×", pull.copies),
            pull.title,
            pull.reason.to_owned(),
        ]);
    }
    list
}

/// What a designer must still know after a reprint: a line for each thing that it leaves undone.
pub fn reminders(comparison: &Comparison, selection: &Selection) -> Vec<String> {
    let mut lines = Vec::new();
    let elsewhere = comparison.to_pull_elsewhere(|component| selection.has_component(component));
    if elsewhere > 0 && selection.filter.is_some() {
        let copies = counted(elsewhere, "copy");
        lines.push(format!(
            "Outside --where, there is more to pull ({copies}): `diff` without it says which."
        ));
    }
    if selection.is_reprint && comparison.has_new_rulebook() && !selection.wants_rulebook() {
        lines.push("The rulebook has changed too: `--only rulebook` prints it.".to_owned());
    }
    lines.extend(redrawn_notice(comparison));
    lines
}
