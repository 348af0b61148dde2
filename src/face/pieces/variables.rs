//! The variables that a face's template sees.

use super::PieceRenderer;
use crate::expr::{AS_TYPED, Lookup, Value, value};
use crate::face::job::FaceJob;
use crate::face::{die_corners, usual};
use crate::game::Card;

impl PieceRenderer {
    /// Calls `run` with a function that gives the value of each variable in a job's template.
    pub(super) fn with_variables<T>(&self, job: &FaceJob, run: impl FnOnce(Lookup) -> T) -> T {
        let extra_variables = job.extra_variables(&self.scope);
        run(&|name| match value::member(&extra_variables, name) {
            Some(variable) => variable.clone(),
            None => self.variable(job, name),
        })
    }

    /// A variable that every template has. A field called `usual`, `credits`, `corners` or `side` hides it.
    fn variable(&self, job: &FaceJob, name: &str) -> Value {
        let is_field = || value::member(&job.card.value, name).is_some();
        if name == "deck"
            && let Some(back) = self.back_outline(job)
        {
            return back.deck.clone();
        }
        match name {
            "corners" if !is_field() => {
                let place = job.place_on_die(&self.scope);
                die_corners::variable(&self.scope, job.card, place, |card| {
                    self.usual_variable(card)
                })
            }
            AS_TYPED => job.card.entry.booleans_as_typed(),
            "usual" if !is_field() => self.usual_variable(job.card),
            "credits" if !is_field() => self.lexicon.credits_value(),
            "side" if !is_field() => {
                let side = if job.draws_back() { "back" } else { "front" };
                side.into()
            }
            _ => self.scope.lookup(job.card, name),
        }
    }

    /// The `usual` variable, in which a yes or a no is spelt as the designer typed it.
    fn usual_variable(&self, card: &Card) -> Value {
        let as_typed = card.entry.booleans_as_typed();
        let fields = value::members(&card.value).chain(value::members(&as_typed));
        let fields = value::table(fields.map(|(name, field)| (name, field.clone())));
        let component = card.id.component;
        usual::variable(&fields, &self.scope.game, component, &self.summaries[component])
    }
}
