//! From a target and the flags to a loaded game.

use std::path::PathBuf;

use super::args::{Choice, Reading};
use super::locate::{self, Target};
use super::{Outcome, Stop, terminal, usage};
use crate::diag::{Diagnostics, Source, suggest};
use crate::expr::Expr;
use crate::game::{Game, Language, PrintOptions, Scope, Selection};
use crate::load::{self, Overrides};
use crate::rules;
use crate::world::World;

fn check_players(game: &Game) -> Outcome {
    let about = &game.about;
    match about.chosen_players.zip(about.player_range.as_ref()) {
        Some((count, range)) if !range.contains(&count) => Err(usage(
            format!(
                "{} is for {} to {} players, not {count}",
                about.name,
                range.start(),
                range.end()
            ),
            "give --players a number in that range",
        )),
        _ => Ok(()),
    }
}

fn check_language(game: &Game) -> Outcome {
    let (declared, Some(chosen)) = (&game.about.languages, &game.about.chosen_language) else {
        return Ok(());
    };
    if declared.contains(chosen)
        || game.is_incomplete()
        || (declared.is_empty() && rules::has_translations(game, chosen))
    {
        return Ok(());
    }
    let codes: Vec<String> = declared.iter().map(Language::to_string).collect();
    let hint = match codes.is_empty() {
        true => format!(
            "add fields like `{}`, or leave out --lang for the plain ones",
            chosen.name_for("text")
        ),
        false => {
            format!("add it to `languages`, or {}", suggest("", codes.iter().map(String::as_str)))
        }
    };
    Err(usage(format!("{} has no language `{chosen}`", game.about.name), hint))
}

/// The game, unless nothing of it could be read. Flags that do not suit it are wrong usage.
pub fn game(
    world: &World,
    target: &Target,
    overrides: &Overrides,
    diagnostics: &Diagnostics,
) -> Outcome<Option<Game>> {
    let game = load::load(world, &target.name, overrides, diagnostics);
    game.iter().try_for_each(|game| check_players(game).and_then(|()| check_language(game)))?;
    Ok(game)
}

impl Reading {
    pub fn selection(&self) -> Outcome<Selection> {
        let filter =
            self.filter.as_ref().map(|text| Expr::parse(text, &Source::flag("--where", text)));
        let filter = filter.transpose().map_err(Stop::Usage)?;
        Ok(Selection { only: self.only.clone(), filter, ..Selection::default() })
    }

    pub fn world(&self, target: &Target, diagnostics: &Diagnostics) -> Option<World> {
        let open = || World::new(&target.file, self.root.as_deref());
        diagnostics.keep(target.missing.clone().map_or_else(open, Err))
    }

    pub fn overrides(&self, target: &Target, print: PrintOptions) -> Overrides {
        Overrides {
            print,
            players: self.players,
            language: self.lang.clone(),
            sheet: target.sheet.clone(),
        }
    }

    /// The game, for a command that only asks about its cards. Its rules need not hold.
    pub fn game(&self, typed: Option<&PathBuf>) -> Outcome<Game> {
        let (target, diagnostics) =
            (locate::one_game(typed, self.root.as_deref())?, Diagnostics::default());
        let overrides = self.overrides(&target, PrintOptions::default());
        let world = self.world(&target, &diagnostics);
        let found =
            world.map_or(Ok(None), |world| game(&world, &target, &overrides, &diagnostics))?;
        show(&diagnostics)?;
        found.ok_or(Stop::Failed)
    }
}

impl Choice {
    pub fn selection(&self) -> Outcome<Selection> {
        let copies = self.copies.map(|copies| copies as usize);
        Ok(Selection { copies, is_reprint: self.has_baseline(), ..self.reading.selection()? })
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
