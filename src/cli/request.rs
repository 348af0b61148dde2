//! What the shared flags mean: which games, what to make of them, and what to compare them with.

use std::path::PathBuf;

use super::args::{PieceFlags, SelectionFlags};
use super::locate::{self, Target};
use super::{Outcome, Stop};
use crate::compile::Request;
use crate::diag::Source;
use crate::expr::Expr;
use crate::game::{PrintOptions, Selection};
use crate::history::Baseline;
use crate::load::Overrides;

impl SelectionFlags {
    /// The one game that was named, or else the only one there is.
    pub fn target(&self, typed: Option<&PathBuf>) -> Outcome<Target> {
        locate::one_game(typed, self.root.as_deref())
    }

    /// The games that were named, or else all that there are.
    pub fn targets(&self, typed: &[PathBuf]) -> Outcome<Vec<Target>> {
        locate::games(typed, self.root.as_deref())
    }

    /// The request for the selected cards of a game. It fails if `--where` is no expression.
    pub fn request(&self, target: &Target) -> Outcome<Request> {
        let parse = |text: &String| Expr::parse(text, &Source::flag("--where", text));
        let filter = self.filter.as_ref().map(parse).transpose().map_err(Stop::Usage)?;
        let overrides = Overrides {
            print: PrintOptions::default(),
            players: self.players,
            language: self.lang.clone(),
            worksheet: target.worksheet.clone(),
        };
        Ok(Request {
            name: target.name.clone(),
            overrides,
            selection: Selection { only: self.only.clone(), filter, ..Selection::default() },
            ..Request::default()
        })
    }
}

impl PieceFlags {
    /// The request for the selected pieces of a game, with `print` over the game's own settings.
    pub fn request(&self, target: &Target, print: &PrintOptions) -> Outcome<Request> {
        let mut request = self.selection.request(target)?;
        request.overrides.print = print.clone();
        request.selection.copies = self.copies.map(|copies| copies as usize);
        request.uses_system_fonts = self.system_fonts;
        Ok(request)
    }

    /// What `--since` or `--changed` compares with, if either is given.
    pub fn baseline(&self) -> Option<Baseline> {
        if let Some(revision) = &self.since {
            Some(Baseline::Revision(revision.clone()))
        } else if self.changed {
            Some(Baseline::Record { may_be_missing: false, reprints_redrawn: self.redrawn })
        } else {
            None
        }
    }
}
