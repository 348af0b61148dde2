//! What a game is compared with: a git revision, or its print record.

use std::io::Write;

use super::pipeline::{Prepared, Purpose, Run};
use super::{Outcome, Stop, save, table, terminal};
use crate::diag::{Code, Diagnostic, Diagnostics, Severity, counted};
use crate::expr::value;
use crate::face::{Faces, Studio};
use crate::game::{Chosen, Language, Scope, Selection};
use crate::history::{Comparison, Edition, Item, record};
use crate::load;
use crate::text::FontBook;
use crate::world::{World, shown};

/// The first fault of an old revision, as the reason for a diagnostic about the whole of it.
fn faulty_revision(run: &Run, message: String, cause: &Diagnostic) -> Diagnostic {
    let found = Diagnostic::new(Code::FaultyRevision, message).at(&run.plain.game.about.span);
    let found = match &cause.span {
        Some(span) => found.see(span, &cause.message),
        None => found.note(&cause.message),
    };
    found.hint("commit the art and fonts too, name another revision, or use --changed")
}

fn at_revision(run: &Run, revision: &str, diagnostics: &Diagnostics) -> Outcome<Option<Edition>> {
    let (world, own) = (run.world.at(revision).map_err(Stop::Usage)?, Diagnostics::default());
    if !world.has_game_file() {
        let message =
            format!("this game file did not exist at `{revision}`, so every piece counts as added");
        let warning = Diagnostic::new(Code::FaultyRevision, message).at(&run.plain.game.about.span);
        diagnostics.push(warning.hint("if it has been moved or renamed, name a later revision"));
        return Ok(Some(Edition::default()));
    }
    let game = load::load(&world, &run.target.name, run.overrides, &own)
        .filter(|game| !game.is_incomplete());
    let Some(game) = game else {
        let cause = own.into_vec().into_iter().find(|found| found.is_error());
        let cause =
            cause.unwrap_or_else(|| Diagnostic::new(Code::FaultyRevision, "it is incomplete"));
        let message = format!("the game cannot be read as it was at `{revision}`");
        diagnostics.push(faulty_revision(run, message, &cause).severity(Severity::Error));
        return Ok(None);
    };
    let scope = Scope::in_language(&game, game.about.chosen_language.as_ref());
    let fonts = FontBook::new(Some(&world), run.form.choice.system_fonts, &own);
    let studio = Studio::new(&world, &fonts, run.form.destination());
    let mut chosen: Vec<Chosen> = Selection::default().choose(&scope, &own);
    chosen.retain(|own| run.selection.has_component(&game.components[own.card.component].name));
    let pieces = Faces::new(&studio, &scope).pieces(&chosen, &own);
    // A file that the working tree lacks too has been reported already.
    let is_loss = |found: &Diagnostic| {
        matches!(
            found.code,
            Code::MissingFile
                | Code::MissingFont
                | Code::BadImage
                | Code::BadFont
                | Code::UnknownIcon
        ) && !diagnostics.has_code(found.code)
    };
    if let Some(cause) = own.into_vec().into_iter().find(is_loss) {
        let message = format!(
            "some pieces cannot be drawn as they were at `{revision}`, so they count as changed"
        );
        diagnostics.push(faulty_revision(run, message, &cause));
    }
    Ok(Some(Edition::of(&world, &scope, &chosen, &pieces)))
}

fn as_printed(run: &Run, diagnostics: &Diagnostics) -> Option<Edition> {
    let about = &run.plain.game.about;
    let (path, file) = run.world.companion(&record::ending(about.chosen_language.as_ref()));
    diagnostics.keep(match file {
        Some(file) => file.and_then(|file| record::read(&file)),
        None if run.form.purpose == Purpose::MarkedKit => Ok(Edition::default()),
        None => Err(Diagnostic::new(
            Code::MissingFile,
            format!("no build is marked as printed: there is no `{}`", shown(&path)),
        )
        .at(&about.span)
        .hint("add --mark-printed to the build that you print")),
    })
}

/// Whether there is a print record to compare with.
pub fn is_marked(world: &World, language: Option<&Language>) -> bool {
    world.companion(&record::ending(language)).1.is_some()
}

/// `None` if the old edition could not be read.
pub fn compare(run: &Run, now: Edition, diagnostics: &Diagnostics) -> Outcome<Option<Comparison>> {
    let old = match &run.form.choice.since {
        Some(revision) => at_revision(run, revision, diagnostics)?,
        None => as_printed(run, diagnostics),
    };
    let is_wanted = |item: &Item| {
        let lookup = |name: &str| match value::member(item.plain_fields(), name) {
            _ if name == "card" => item.plain_fields().clone(),
            _ if name == "copies" => (item.copies as u64).into(),
            own => own.cloned().unwrap_or_else(|| run.plain.global(name)),
        };
        run.selection.has_component(&item.component)
            && run.selection.filter.as_ref().is_none_or(|filter| filter.picks(&lookup) == Ok(true))
    };
    Ok(old.map(|old| Comparison::new(old, now, is_wanted)))
}

/// Lists the copies to take out of the sleeves.
pub fn say_pulls<T>(prepared: &Prepared<T>) -> Outcome {
    let Some(comparison) = &prepared.comparison else {
        return Ok(());
    };
    let pulls = comparison.to_pull();
    if !pulls.is_empty() {
        let copies = counted(pulls.iter().map(|pull| pull.copies).sum(), "copy");
        let rows = pulls.iter().map(|pull| {
            vec![
                pull.item.component.clone(),
                format!("{} ×", pull.copies),
                pull.title.clone(),
                pull.reason.to_owned(),
            ]
        });
        let list = table::indented(&table::aligned(&rows.collect::<Vec<_>>()));
        terminal::say(&format!("Pull {copies} from the sleeves:\n{list}"))?;
    }
    let elsewhere =
        comparison.to_pull_elsewhere(|component| prepared.selection.has_component(component));
    if elsewhere > 0 && prepared.selection.filter.is_some() {
        let copies = counted(elsewhere, "copy");
        terminal::say_line(&format!(
            "Outside --where, there is more to pull ({copies}): `diff` without it says which."
        ))?;
    }
    if prepared.selection.is_reprint
        && comparison.has_new_rulebook()
        && !prepared.selection.wants_rulebook()
    {
        terminal::say_line("The rulebook has changed too: `--only rulebook` prints it.")?;
    }
    Ok(())
}

/// Writes the print record, and returns its name.
pub fn mark<T>(world: &World, prepared: &Prepared<T>, comparison: &Comparison) -> Outcome<String> {
    let (path, _) = world.companion(&record::ending(prepared.language.as_ref()));
    let edition = comparison.printed(prepared.selection.wants_rulebook());
    save::save(&path, |out| out.write_all(record::text(edition)?.as_bytes()))
        .map_err(terminal::fail)?;
    Ok(shown(&path))
}
