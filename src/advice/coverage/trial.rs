//! Makes a slip in a copy of the game, and asks whether anything would notice.

use std::cell::OnceCell;
use std::sync::{Arc, OnceLock};

use super::slip::{Slip, SlipChange};
use crate::advice::columns::{Column, DeckTable};
use crate::expr::{Expr, Value, value};
use crate::game::{Copies, Entry, Game, Rule, RuleTest, Scope};
use crate::odds::DrawPile;
use crate::rules;

/// A deck in which slips can be made, from any thread.
pub struct Bench<'a> {
    pub deck: &'a DeckTable<'a>,
    by_players: OnceLock<Vec<Scope>>,
}

/// The game with one slip in it.
pub struct Trial<'a> {
    bench: &'a Bench<'a>,
    /// The slip breaks a declaration, or keeps a field from being computed.
    is_refused: bool,
    entries: Vec<Arc<Entry>>,
    /// The fields that differ, or `None` if the number of cards does.
    changed_fields: Option<Vec<String>>,
    game: OnceCell<Arc<Game>>,
    plain: OnceCell<Scope>,
    by_players: OnceCell<Vec<Scope>>,
}

fn with_more(copies: &Copies, more: i32) -> Copies {
    match copies {
        Copies::Fixed(count) => Copies::Fixed(count.saturating_add_signed(more)),
        Copies::ByPlayers(counts) => Copies::ByPlayers(
            counts
                .iter()
                .map(|(players, count)| (*players, count.saturating_add_signed(more)))
                .collect(),
        ),
    }
}

impl<'a> Bench<'a> {
    pub fn new(deck: &'a DeckTable<'a>) -> Bench<'a> {
        Bench { deck, by_players: OnceLock::new() }
    }

    fn by_players(&self) -> &[Scope] {
        self.by_players.get_or_init(|| rules::scopes_by_player_count(self.deck.scope))
    }

    /// Whether the game keeps a rule when no slip is made.
    pub fn keeps(&self, rule: &Rule) -> bool {
        let plain = self.deck.scope;
        let scopes = if rules::reads_players(rule, plain) {
            self.by_players()
        } else {
            std::slice::from_ref(plain)
        };
        scopes.iter().all(|scope| rules::holds(rule, scope))
    }

    /// The game's own rules that are about this deck, and that would notice a slip by failing.
    pub fn kept_rules(&self) -> Vec<&'a Rule> {
        let deck = self.deck;
        let reads_deck = |rule: &&Rule| {
            rule.components.contains(&deck.index)
                || matches!(rule.test, RuleTest::Refers { component, .. } if component == deck.index)
                || rule.expressions().any(|expr| expr.mentions(deck.component.kind.section()))
        };
        let mut rules: Vec<&Rule> = deck.scope.game.rules.iter().filter(reads_deck).collect();
        rules.retain(|rule| self.keeps(rule));
        // The first rule to fail ends a trial, so the slow ones come last.
        rules.sort_by_key(|rule| {
            matches!(rule.test, RuleTest::EachPair(_) | RuleTest::Reachable { .. })
        });
        rules
    }

    /// Makes a slip in a copy of the deck's entries.
    pub fn trial(&'a self, slip: &Slip) -> Trial<'a> {
        let mut entries = self.deck.component.entries.clone();
        let at = self.deck.cards[slip.card].id.index;
        let mut changed_fields = None;
        let mut is_refused = false;
        match &slip.change {
            SlipChange::Dropped => Arc::make_mut(&mut entries[at]).copies = Copies::Fixed(0),
            SlipChange::Doubled => entries.push(Arc::clone(&entries[at])),
            SlipChange::Copies(more) => {
                Arc::make_mut(&mut entries[at]).copies = with_more(&entries[at].copies, *more)
            }
            SlipChange::Cell { column, to } => {
                let entry = Arc::make_mut(&mut entries[at]);
                changed_fields = self.set_cell(entry, &self.deck.columns[*column], to);
                is_refused = changed_fields.is_none();
            }
        }
        Trial {
            bench: self,
            is_refused,
            entries,
            changed_fields,
            game: OnceCell::new(),
            plain: OnceCell::new(),
            by_players: OnceCell::new(),
        }
    }

    /// Gives a cell another value, and computes what follows from it. Returns the fields that have
    /// changed, unless reading such a card would be an error.
    fn set_cell(&self, entry: &mut Entry, column: &Column, to: &Value) -> Option<Vec<String>> {
        let component = self.deck.component;
        let field = &mut entry.fields.get_mut(column.field())?.value;
        *field = match &column.path[..] {
            [_, key] => {
                let members = value::members(field).map(|(name, member)| (name, member.clone()));
                value::table(members.chain([(key.as_str(), to.clone())]))
            }
            _ => to.clone(),
        };
        let is_lost_back = component.back_from.as_deref() == Some(column.field())
            && !column.groups().contains_key(&value::text(to));
        if is_lost_back || !self.is_admitted(column.field(), to) {
            return None;
        }
        let mut changed = vec![column.field().to_owned()];
        for (name, formula) in &component.computed {
            let card = value::padded(&entry.values(), &component.sample);
            let lookup = |name: &str| match name {
                "card" => card.clone(),
                _ => value::member(&card, name)
                    .cloned()
                    .unwrap_or_else(|| self.deck.scope.global(name)),
            };
            let computed = formula.value(&lookup).ok()?;
            if !self.is_admitted(name, &computed) {
                return None;
            }
            if let Some(field) = entry.fields.get_mut(name)
                && field.value != computed
            {
                field.value = computed;
                changed.push(name.clone());
            }
        }
        Some(changed)
    }

    /// Whether a field's declaration admits a value of the right type.
    fn is_admitted(&self, field: &str, given: &Value) -> bool {
        let component = self.deck.component;
        let declared = component.declared.get(field).copied().unwrap_or_default();
        value::items(given).iter().all(|item| {
            component.choices.get(field).is_none_or(|choices| choices.contains(item))
                && value::as_number(item).is_none_or(|number| declared.is_in_range(number))
        })
    }
}

impl Trial<'_> {
    /// One of the game's scopes, with the slip made in it.
    fn changed(&self, scope: &Scope) -> Scope {
        let deck = self.bench.deck;
        let game = self.game.get_or_init(|| {
            Arc::new(deck.scope.game.with_entries(deck.index, self.entries.clone()))
        });
        scope.with_changed(game, deck.index)
    }

    fn plain(&self) -> &Scope {
        self.plain.get_or_init(|| self.changed(self.bench.deck.scope))
    }

    /// Whether the slip may change what an expression gives. To look for the names is much quicker
    /// than to test a rule.
    fn may_affect(&self, expr: &Expr) -> bool {
        let is_read =
            |field: &String| expr.text().contains(field.as_str()) || expr.mentions("card");
        self.changed_fields.as_ref().is_none_or(|fields| fields.iter().any(is_read))
    }

    /// Whether a rule that the game keeps fails once the slip is made.
    pub fn breaks(&self, rule: &Rule) -> bool {
        let plain = self.bench.deck.scope;
        let packs = rule.pile.iter().flat_map(|pile| &plain.game.piles[*pile].packs);
        let mut expressions: Vec<&Expr> =
            rule.expressions().chain(packs.map(|pack| &pack.filter)).collect();
        if let RuleTest::Refers { target, .. } = &rule.test {
            expressions.push(&target.expr);
        }
        if self.changed_fields.is_some() && !expressions.iter().any(|expr| self.may_affect(expr)) {
            return false;
        }
        if !rules::reads_players(rule, plain) {
            return !rules::holds(rule, self.plain());
        }
        let changed = || self.bench.by_players().iter().map(|scope| self.changed(scope)).collect();
        self.by_players.get_or_init(changed).iter().any(|scope| !rules::holds(rule, scope))
    }

    /// Whether a declaration, a pile or one of these rules would notice the slip.
    pub fn is_caught_by(&self, rules: &[&Rule]) -> bool {
        let deck = self.bench.deck;
        let mut piles = deck.scope.game.piles.iter().filter(|pile| {
            pile.component == deck.index
                && self.changed_fields.is_some()
                && pile.packs.iter().any(|pack| self.may_affect(&pack.filter))
        });
        self.is_refused
            || rules.iter().any(|rule| self.breaks(rule))
            || piles.any(|pile| DrawPile::staged(self.plain(), pile).is_err())
    }
}
