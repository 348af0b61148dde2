//! The one path from files to faces, which `check`, `build`, `export`, `diff` and `watch` all take.

use std::collections::HashSet;

use super::args::{Choice, Gate, Preflight};
use super::locate::Target;
use super::{Outcome, Stop, baseline, check, open, terminal};
use crate::diag::report::Report;
use crate::diag::{Code, Diagnostic, Diagnostics, printable};
use crate::face::{Destination, Faces, Piece, Recall, Studio};
use crate::game::{Chosen, Language, Print, PrintOptions, Scope, Selection};
use crate::history::{Comparison, Edition};
use crate::kit::Makings;
use crate::load::Overrides;
use crate::rules;
use crate::text::FontBook;
use crate::world::World;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Kit,
    /// A kit, which is then marked as printed.
    MarkedKit,
    /// A kit in every language, unless one is chosen.
    Check,
    Export(Destination),
    /// Only a comparison, for which the rules need not hold.
    Survey,
}

/// What a command asks of the pipeline.
pub struct Form<'a> {
    pub purpose: Purpose,
    pub choice: &'a Choice,
    pub print: PrintOptions,
    pub recall: Option<&'a Recall>,
}

impl<'a> Form<'a> {
    pub fn new(purpose: Purpose, args: &'a Preflight) -> Form<'a> {
        Form { purpose, choice: &args.choice, print: args.print.clone(), recall: None }
    }

    pub fn survey(choice: &'a Choice) -> Form<'a> {
        Form { purpose: Purpose::Survey, choice, print: PrintOptions::default(), recall: None }
    }

    pub fn destination(&self) -> Destination {
        if let Purpose::Export(destination) = self.purpose {
            destination
        } else {
            Destination::Paper
        }
    }
}

/// A game, ready to draw.
pub struct Prepared<T> {
    pub made: T,
    pub print: Print,
    /// `None` for the plain fields.
    pub language: Option<Language>,
    /// All that were checked, if more than one was.
    pub languages: Vec<Language>,
    pub selection: Selection,
    /// Set if the game was compared with a revision or with its print record.
    pub comparison: Option<Comparison>,
}

pub struct Checked<T> {
    pub report: Report,
    pub world: Option<World>,
    /// `None` if the game, or what it was to be compared with, could not be read at all.
    pub prepared: Option<Prepared<T>>,
}

impl<T> Checked<T> {
    pub fn passes(&self, is_strict: bool) -> bool {
        !self.report.diagnostics.iter().any(|diagnostic| is_strict || diagnostic.is_error())
    }

    /// What is to be written, or else a line on why nothing is.
    pub fn to_write(&self, verb: &str, gate: &Gate) -> Option<(&World, &Prepared<T>)> {
        let ready = self.world.as_ref().zip(self.prepared.as_ref());
        if ready.is_some() && (gate.force || self.passes(gate.strict)) {
            return ready;
        }
        let is_fatal =
            |found: &Diagnostic| matches!(found.code, Code::BadLayout | Code::NothingToPrint);
        let way_out = if ready.is_some() && !self.report.diagnostics.iter().any(is_fatal) {
            "; --force writes it anyway"
        } else {
            ""
        };
        let (game, findings) = (printable(&self.report.game), check::findings(&self.report));
        terminal::remark(&format!("not {verb}: {game} has {findings}{way_out}"));
        None
    }

    /// Shows what makes a comparison doubtful, and stops if any of it is an error.
    pub fn show_for_survey(&self) -> Outcome {
        let all = self.report.diagnostics.iter();
        let doubts = all.filter(|own| own.is_error() || own.code == Code::FaultyRevision);
        terminal::show(&doubts.cloned().collect::<Vec<_>>());
        if self.passes(false) { Ok(()) } else { Err(Stop::Failed) }
    }
}

/// One game, being made into something.
pub struct Run<'a> {
    pub form: &'a Form<'a>,
    pub target: &'a Target,
    pub overrides: &'a Overrides,
    pub world: &'a World,
    /// The plain fields, which rules and `--where` see in every language.
    pub plain: &'a Scope<'a>,
    pub selection: &'a Selection,
}

impl Run<'_> {
    fn has_rulebook(&self) -> bool {
        matches!(self.form.purpose, Purpose::Kit | Purpose::MarkedKit | Purpose::Check)
            && self.selection.wants_rulebook()
            && self.plain.game.about.rulebook.is_some()
    }

    fn check_not_empty(&self, pieces: &[Piece], diagnostics: &Diagnostics) {
        if pieces.is_empty() && !self.has_rulebook() && !diagnostics.has_errors() {
            let is_narrowed = !self.selection.only.is_empty() || self.selection.filter.is_some();
            let hint = match self.form.destination() {
                Destination::Shop => {
                    "shop files are for decks; for other pieces, use `export png --bleed 3mm`"
                }
                _ if is_narrowed => "widen --only or --where",
                _ => "give the game some cards that have copies",
            };
            let error = Diagnostic::new(Code::NothingToPrint, "there is nothing to print");
            diagnostics.push(error.at(&self.plain.game.about.span).hint(hint));
        }
    }

    /// Keeps only the copies that the designer does not have yet.
    fn keep_changed(&self, pieces: &mut Vec<Piece>, comparison: &Comparison) {
        let wanted = comparison.to_print();
        pieces.retain_mut(|piece| {
            let copies = wanted.get(&(piece.card.component, piece.card.index));
            piece.copies = copies.map_or(0, |copies| self.selection.copies.unwrap_or(*copies));
            piece.copies > 0
        });
    }

    fn make<T>(
        &self,
        studio: &Studio,
        scope: &Scope,
        diagnostics: &Diagnostics,
        make: impl Fn(&Makings) -> T,
    ) -> Outcome<Option<(T, Option<Comparison>)>> {
        let (selection, purpose) = (self.selection, self.form.purpose);
        let faces = Faces::new(studio, scope);
        let is_other_language = scope.language != self.plain.game.about.chosen_language.as_ref();
        let mut blamed = HashSet::new();
        if purpose != Purpose::Survey && !is_other_language {
            let backs = |component, index| faces.back_digest(component, index);
            blamed = rules::check(self.plain, &backs, diagnostics);
        }
        if let Some((language, components)) =
            scope.language.zip(selection.components(self.plain).ok())
        {
            diagnostics.extend(rules::missing_translations(self.plain, &components, language));
        }
        let chosen = selection.choose(self.plain, diagnostics);
        let is_taken = |own: &&Chosen| {
            studio.destination.takes(&scope.game.components[own.card.component].kind)
        };
        let chosen: Vec<Chosen> =
            chosen.iter().filter(is_taken).map(|own| own.within(scope)).collect();
        let mut pieces = faces.pieces(&chosen, diagnostics);
        pieces
            .iter_mut()
            .for_each(|piece| piece.is_faulty |= blamed.contains(&piece.card.entry.label));
        if purpose != Purpose::Survey {
            self.check_not_empty(&pieces, diagnostics);
        }
        let mut comparison = None;
        if (selection.is_reprint || purpose == Purpose::MarkedKit) && !is_other_language {
            let now = Edition::of(self.world, scope, &chosen, &pieces);
            let Some(found) = baseline::compare(self, now, diagnostics)? else { return Ok(None) };
            comparison = Some(found);
        }
        comparison
            .iter()
            .filter(|_| selection.is_reprint)
            .for_each(|own| self.keep_changed(&mut pieces, own));
        let makings =
            Makings { studio, scope, faces: &faces, pieces: &pieces, selection, diagnostics };
        Ok(Some((make(&makings), comparison)))
    }

    /// Adds what is wrong only in a translation.
    fn check_translations<T>(
        &self,
        studio: &Studio,
        diagnostics: &Diagnostics,
        make: impl Fn(&Makings) -> T,
    ) -> Outcome {
        let game = self.plain.game;
        for language in game.about.translations() {
            let own = Diagnostics::default();
            self.make(studio, &Scope::in_language(game, Some(language)), &own, &make)?;
            for mut found in own.into_vec().into_iter().filter(|found| !diagnostics.contains(found))
            {
                if found.code != Code::MissingTranslation {
                    found.message += &format!(" (in `{language}`)");
                }
                diagnostics.push(found);
            }
        }
        Ok(())
    }

    fn prepare<T>(
        &self,
        diagnostics: &Diagnostics,
        make: impl Fn(&Makings) -> T,
    ) -> Outcome<Option<Prepared<T>>> {
        let (form, game) = (self.form, self.plain.game);
        let fonts = FontBook::new(Some(self.world), form.choice.system_fonts, diagnostics);
        let studio = Studio::new(self.world, &fonts, form.destination()).recalling(form.recall);
        let translated = Scope::translation(game);
        let made =
            self.make(&studio, translated.as_ref().unwrap_or(self.plain), diagnostics, &make)?;
        let mut languages = Vec::new();
        if form.purpose == Purpose::Check && form.choice.reading.lang.is_none() {
            languages.clone_from(&game.about.languages);
            self.check_translations(&studio, diagnostics, &make)?;
        }
        Ok(made.map(|(made, comparison)| Prepared {
            made,
            print: game.print.clone(),
            language: game.about.chosen_language.clone(),
            languages,
            selection: self.selection.clone(),
            comparison,
        }))
    }
}

pub fn prepare<T>(
    target: &Target,
    form: &Form,
    make: impl Fn(&Makings) -> T,
) -> Outcome<Checked<T>> {
    let (reading, diagnostics) = (&form.choice.reading, Diagnostics::default());
    let mut selection = form.choice.selection()?;
    let overrides = reading.overrides(target, form.print.clone());
    let world = reading.world(target, &diagnostics);
    let game = world
        .as_ref()
        .map_or(Ok(None), |world| open::game(world, target, &overrides, &diagnostics))?;
    let mut prepared = None;
    if let Some((world, game)) = world.as_ref().zip(game.as_ref()) {
        // The first build to be marked is the whole kit, with its rulebook.
        selection.is_reprint &= form.purpose != Purpose::MarkedKit
            || baseline::is_marked(world, game.about.chosen_language.as_ref());
        let plain = Scope::printed(game);
        open::check_selection(&selection, &plain)?;
        let run = Run {
            form,
            target,
            overrides: &overrides,
            world,
            plain: &plain,
            selection: &selection,
        };
        prepared = run.prepare(&diagnostics, make)?;
    }
    let rules = game.iter().flat_map(|game| &game.rules).map(|rule| rule.name.clone()).collect();
    let report = Report { game: target.name.clone(), rules, diagnostics: diagnostics.take() };
    Ok(Checked { report, world, prepared })
}
