//! Opens a game for the commands that only ask about its cards, and so need no faces.

use std::path::PathBuf;

use super::args::SelectionFlags;
use super::{Outcome, Stop, gate, terminal};
use crate::compile::{self, Scopes};
use crate::diag::report::Report;
use crate::diag::{Diagnostic, Diagnostics};
use crate::expr::Expr;
use crate::game::{ChosenCard, Selection};
use crate::world::World;

/// A game that was read without errors, and which of its cards are asked about.
pub struct Query {
    pub scopes: Scopes,
    pub selection: Selection,
    pub world: World,
}

impl Query {
    /// Reads the game, and shows its diagnostics. Its rules are not tested.
    pub fn open(flags: &SelectionFlags, typed: Option<&PathBuf>) -> Outcome<Query> {
        let target = flags.target(typed)?;
        let request = flags.request(&target)?;
        let world = target.world().map_err(show_unreadable)?;
        let loaded = compile::read(&world, &request).map_err(show_unreadable)?;
        loaded.output.check_overrides().map_err(Stop::Usage)?;
        show_and_stop_at_errors(loaded.diagnostics)?;
        Ok(Query { scopes: loaded.output, selection: request.selection, world })
    }

    /// The selected cards, those with no copies too.
    pub fn choose(&self) -> Outcome<Vec<ChosenCard>> {
        self.choose_by(&self.selection)
    }

    /// Like `choose`, with another expression in the place of `--where`.
    pub fn choose_where(&self, filter: Expr) -> Outcome<Vec<ChosenCard>> {
        self.choose_by(&Selection { filter: Some(filter), ..self.selection.clone() })
    }

    fn choose_by(&self, selection: &Selection) -> Outcome<Vec<ChosenCard>> {
        let plain = &self.scopes.plain;
        selection.check(plain).map_err(Stop::Usage)?;
        let diagnostics = Diagnostics::default();
        let chosen = selection.choose(plain, &diagnostics);
        show_and_stop_at_errors(diagnostics.into_vec())?;
        Ok(chosen)
    }
}

pub fn show_unreadable(report: Report) -> Stop {
    terminal::show(&report.diagnostics);
    Stop::Failed
}

pub fn show_and_stop_at_errors(diagnostics: Vec<Diagnostic>) -> Outcome {
    // A report adds the worksheet and cell to each diagnostic that points into a workbook.
    let report = Report::new("", Vec::new(), diagnostics);
    terminal::show(&report.diagnostics);
    gate::verdict(&report, false)
}
