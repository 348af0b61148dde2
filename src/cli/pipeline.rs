//! The one path from files to pages, which `check` and `build` both take.

use std::path::PathBuf;

use super::args::{Preflight, Reading};
use super::locate::{self, Target};
use super::{Outcome, Stop, check, terminal, usage};
use crate::diag::report::Report;
use crate::diag::{Code, Diagnostic, Diagnostics, Source, printable};
use crate::expr::Expr;
use crate::face::{Faces, Studio};
use crate::game::{Game, Print, PrintOptions, Scope, Selection};
use crate::kit::{self, Kit, Makings, Picture};
use crate::load::{self, Overrides};
use crate::rules;
use crate::text::FontBook;
use crate::world::World;

impl Reading {
    pub fn selection(&self) -> Outcome<Selection> {
        let filter = self
            .filter
            .as_ref()
            .map(|text| Expr::parse(text, &Source::flag("--where", text)))
            .transpose()
            .map_err(Stop::Usage)?;
        Ok(Selection { only: self.only.clone(), filter, copies: None })
    }

    fn open(
        &self,
        target: &Target,
        print: &PrintOptions,
        diagnostics: &Diagnostics,
    ) -> Outcome<Option<(World, Game)>> {
        let world = target
            .missing
            .clone()
            .map_or_else(|| World::new(&target.file, self.root.as_deref()), Err);
        let Some(world) = diagnostics.keep(world) else { return Ok(None) };
        let Some(game) = load::load(
            &world,
            &target.name,
            &Overrides { print: print.clone(), players: self.players, sheet: target.sheet.clone() },
            diagnostics,
        ) else {
            return Ok(None);
        };
        if let Some((count, range)) = self
            .players
            .zip(game.about.player_range.as_ref())
            .filter(|(count, range)| !range.contains(count))
        {
            let message = format!(
                "{} is for {} to {} players, not {count}",
                game.about.name,
                range.start(),
                range.end()
            );
            return Err(usage(message, "give --players a number in that range"));
        }
        Ok(Some((world, game)))
    }

    /// The game, for a command that only asks about its cards. Its rules need not hold.
    pub fn game(&self, typed: Option<&PathBuf>) -> Outcome<Game> {
        let diagnostics = Diagnostics::default();
        let opened = self.open(
            &locate::one_game(typed, self.root.as_deref())?,
            &PrintOptions::default(),
            &diagnostics,
        )?;
        show(&diagnostics)?;
        opened.map(|(_, game)| game).ok_or(Stop::Failed)
    }
}

/// Shows what has been found so far, and stops if any of it is an error.
pub fn show(diagnostics: &Diagnostics) -> Outcome {
    let has_errors = diagnostics.has_errors();
    terminal::show(&diagnostics.take());
    if has_errors { Err(Stop::Failed) } else { Ok(()) }
}

pub fn check_selection(selection: &Selection, scope: &Scope) -> Outcome {
    selection.mistakes(scope).into_iter().next().map_or(Ok(()), |mistake| Err(Stop::Usage(mistake)))
}

/// A game, ready to draw.
pub struct Prepared<T> {
    pub made: T,
    pub print: Print,
    pub world: World,
}

pub struct Checked<T = Kit> {
    pub report: Report,
    /// `None` if the game could not be read at all.
    pub prepared: Option<Prepared<T>>,
}

impl<T> Checked<T> {
    /// Its name and findings, for when it is not written.
    pub fn verdict(&self) -> String {
        format!("{} has {}", printable(&self.report.game), check::findings(&self.report))
    }

    pub fn passes(&self, is_strict: bool) -> bool {
        !self.report.diagnostics.iter().any(|diagnostic| is_strict || diagnostic.is_error())
    }
}

/// What a game's pieces are made into.
trait Product: Sized {
    fn make(makings: &Makings) -> Self;
    fn is_empty(&self) -> bool;
}

impl Product for Kit {
    fn make(makings: &Makings) -> Kit {
        Kit::assemble(makings)
    }

    fn is_empty(&self) -> bool {
        self.pages.is_empty()
    }
}

impl Product for Vec<Picture> {
    fn make(makings: &Makings) -> Vec<Picture> {
        kit::pictures(makings)
    }

    fn is_empty(&self) -> bool {
        Vec::is_empty(self)
    }
}

pub fn check(target: &Target, args: &Preflight) -> Outcome<Checked> {
    prepare(target, args)
}

/// Like `check`, but with no sheets, so that a piece need not fit the paper.
pub fn pictures(target: &Target, args: &Preflight) -> Outcome<Checked<Vec<Picture>>> {
    prepare(target, args)
}

fn prepare<T: Product>(target: &Target, args: &Preflight) -> Outcome<Checked<T>> {
    let diagnostics = Diagnostics::default();
    let selection = Selection {
        copies: args.copies.map(|copies| copies as usize),
        ..args.reading.selection()?
    };
    let Some((world, game)) = args.reading.open(target, &args.print, &diagnostics)? else {
        return Ok(Checked {
            report: Report {
                game: target.name.clone(),
                rules: Vec::new(),
                diagnostics: diagnostics.take(),
            },
            prepared: None,
        });
    };
    let scope = Scope::printed(&game);
    check_selection(&selection, &scope)?;
    let fonts = FontBook::new(Some(&world), args.system_fonts, &diagnostics);
    let studio = Studio::new(&world, &fonts);
    let faces = Faces::new(&studio, &scope);
    let blamed =
        rules::check(&scope, &|component, index| faces.back_digest(component, index), &diagnostics);
    let mut pieces = faces.pieces(&selection.choose(&scope, &diagnostics), &diagnostics);
    pieces.iter_mut().for_each(|piece| piece.is_faulty |= blamed.contains(&piece.card.entry.label));
    let made = T::make(&Makings {
        studio: &studio,
        scope: &scope,
        faces: &faces,
        pieces: &pieces,
        selection: &selection,
        diagnostics: &diagnostics,
    });
    if made.is_empty() && !diagnostics.has_errors() {
        let hint = if selection.is_whole_game() {
            "give the game some cards that have copies"
        } else {
            "widen --only or --where"
        };
        diagnostics.push(
            Diagnostic::new(Code::NothingToPrint, "there is nothing to print")
                .at(&game.about.span)
                .hint(hint),
        );
    }
    let report = Report {
        game: target.name.clone(),
        rules: game.rules.iter().map(|rule| rule.name.clone()).collect(),
        diagnostics: diagnostics.take(),
    };
    Ok(Checked { report, prepared: Some(Prepared { made, print: game.print.clone(), world }) })
}
