//! `diff`.

use serde_json::json;

use super::args::{Diff, DiffFormat};
use super::pipeline::{self, Form};
use super::{Outcome, Stop, locate, terminal, usage};
use crate::diag::{counted, listed, printable};
use crate::expr::{Value, markdown_escaped, value};
use crate::history::{Change, Comparison, Edit, Item};

/// More cards than this that differ only in their look share one line.
const MOST_RESTYLED: usize = 10;

/// A change in words.
struct Line {
    kind: &'static str,
    title: String,
    /// What differs, as it was and as it is.
    differences: Vec<[String; 3]>,
    remark: Option<&'static str>,
}

const NEW_LOOK: &str = "looks different: its template, art or font has changed";

/// Characters that cannot be seen are spelt as TOML spells them.
fn shown(field: &Value) -> String {
    match field.as_str() {
        Some(text) => format!(
            "\"{}\"",
            text.replace('\n', "\\n").replace('\u{a0}', "\\u00a0").replace('\u{ad}', "\\u00ad")
        ),
        None if value::is_absent(field) => "(left out)".to_owned(),
        None => value::text(field),
    }
}

fn edited(Edit { old, new, fields, looks_different }: &Edit) -> Line {
    let copies = ["copies".to_owned(), old.copies.to_string(), new.copies.to_string()];
    let own = fields.iter().map(|(name, from, to)| [name.clone(), shown(from), shown(to)]);
    let is_printed = old.copies.min(new.copies) > 0;
    Line {
        kind: "changed",
        title: new.title(),
        differences: own.chain((old.copies != new.copies).then_some(copies)).collect(),
        remark: match (fields.is_empty(), looks_different) {
            (true, true) => Some(NEW_LOOK),
            (false, false) if is_printed => Some("prints the same"),
            _ => None,
        },
    }
}

fn lines(changes: &[Change]) -> Vec<Line> {
    let whole = |kind, item: &Item| Line {
        kind,
        title: format!("{} × {}", item.title(), item.copies),
        differences: Vec::new(),
        remark: None,
    };
    let line = |change: &Change| match change {
        Change::Added(item) => whole("added", item),
        Change::Changed(edit) => edited(edit),
        Change::Removed(item) => whole("removed", item),
    };
    let mut lines: Vec<Line> = changes.iter().map(line).collect();
    let is_restyled = |line: &Line| line.differences.is_empty() && line.remark == Some(NEW_LOOK);
    if lines.iter().filter(|line| is_restyled(line)).count() > MOST_RESTYLED {
        let restyled = lines.extract_if(.., |line| is_restyled(line));
        let title = listed(restyled.map(|line| line.title), MOST_RESTYLED);
        let remark = Some("look different: their template, art or font has changed");
        lines.push(Line { kind: "changed", title, differences: Vec::new(), remark });
    }
    lines
}

fn by_component<'a>(changes: &'a [Change]) -> impl Iterator<Item = (&'a str, Vec<Line>)> {
    let chunks = changes.chunk_by(|a, b| a.item().component == b.item().component);
    chunks.map(|own| (own[0].item().component.as_str(), lines(own)))
}

fn summary(comparison: &Comparison, changes: &[Change], baseline: &str) -> String {
    let rulebook = if comparison.has_new_rulebook() { " The rulebook has changed." } else { "" };
    if changes.is_empty() {
        return format!("No card has changed since {baseline}.{rulebook}");
    }
    let added = changes.iter().filter(|change| matches!(change, Change::Added(_))).count();
    let removed = changes.iter().filter(|change| matches!(change, Change::Removed(_))).count();
    format!(
        "{added} added, {} changed and {removed} removed since {baseline}: {} to print, {} to pull.{rulebook}",
        changes.len() - added - removed,
        counted(comparison.to_print().values().sum(), "copy"),
        comparison.to_pull().iter().map(|pull| pull.copies).sum::<usize>(),
    )
}

fn human(changes: &[Change]) -> Vec<String> {
    let mut text = Vec::new();
    for (component, lines) in by_component(changes) {
        text.push(component.to_owned());
        for Line { kind, title, differences, remark } in lines {
            text.push(format!("  {kind:<8} {title}"));
            let own = differences.iter().map(|[name, from, to]| format!("{name}: {from} → {to}"));
            text.extend(
                own.chain(remark.map(str::to_owned)).map(|detail| format!("{:13}{detail}", "")),
            );
        }
        text.push(String::new());
    }
    text
}

/// The space of no width keeps a card from mentioning someone in a pull request.
fn markdown_text(text: &str) -> String {
    markdown_escaped(&printable(text)).replace('@', "@\u{200b}")
}

fn markdown(changes: &[Change]) -> Vec<String> {
    let mut text = Vec::new();
    for (component, lines) in by_component(changes) {
        text.push(format!("### {}", markdown_text(component)));
        text.extend(["", "| | Card | Changes |", "|---|---|---|"].map(str::to_owned));
        for Line { kind, title, differences, remark } in lines {
            let own = differences.iter().map(|words| {
                let [name, from, to] = words.each_ref().map(|word| markdown_text(word));
                format!("**{name}**: {from} → {to}")
            });
            let details: Vec<String> = own.chain(remark.map(str::to_owned)).collect();
            text.push(format!("| {kind} | {} | {} |", markdown_text(&title), details.join("<br>")));
        }
        text.push(String::new());
    }
    text
}

fn as_json(comparison: &Comparison, changes: &[Change]) -> serde_json::Value {
    let entry = |item: &Item, copies: usize| json!({ "component": item.component, "copies": copies, "fields": item.fields, "name": item.title() });
    let (mut added, mut changed, mut removed) = (Vec::new(), Vec::new(), Vec::new());
    for change in changes {
        let mut own = entry(change.item(), change.item().copies);
        match change {
            Change::Added(_) => added.push(own),
            Change::Removed(_) => removed.push(own),
            Change::Changed(edit) => {
                let fields = edit
                    .fields
                    .iter()
                    .map(|(name, from, to)| json!({ "field": name, "from": from, "to": to }));
                own["changes"] = fields.collect();
                own["previous_copies"] = json!(edit.old.copies);
                own["look_changed"] = json!(edit.looks_different);
                changed.push(own);
            }
        }
    }
    let pulls = comparison.to_pull().into_iter().map(|pull| entry(pull.item, pull.copies));
    json!({
        "added": added, "changed": changed, "removed": removed,
        "pull": pulls.collect::<Vec<_>>(), "rulebook_changed": comparison.has_new_rulebook(),
    })
}

pub fn diff(args: &Diff) -> Outcome {
    let target = locate::one_game(args.game.as_ref(), args.choice.reading.root.as_deref())?;
    if args.choice.copies.is_some() {
        return Err(usage(
            "`diff` compares the real copies, so it takes no --copies",
            "leave it out",
        ));
    }
    let mut form = Form::survey(&args.choice);
    form.print.ink = args.ink;
    let checked = pipeline::prepare(&target, &form, |makings| !makings.scope.game.is_incomplete())?;
    let outcome = checked.show_for_survey();
    // A list that could not be read would show as cards removed.
    let whole = checked.prepared.filter(|prepared| prepared.made);
    let comparison = whole.and_then(|prepared| prepared.comparison).ok_or(Stop::Failed)?;
    let changes = comparison.changes();
    let baseline = args.choice.since.as_deref().unwrap_or("the last print");
    let summary = |baseline: &str| vec![summary(&comparison, &changes, baseline)];
    let lines = match args.format {
        DiffFormat::Json => {
            return terminal::say_json(&as_json(&comparison, &changes)).and(outcome);
        }
        DiffFormat::Human => [human(&changes), summary(baseline)].concat(),
        DiffFormat::Markdown => [markdown(&changes), summary(&markdown_text(baseline))].concat(),
    };
    lines.iter().try_for_each(|line| terminal::say_line(line)).and(outcome)
}
