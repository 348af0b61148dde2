//! The `[[rules]]` tables.

use clap::ValueEnum;

use super::keys::{self, Keys};
use super::node::{Node, Table};
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, Severity, Span};
use crate::expr::{Expr, value};
use crate::game::{Bound, Game, Measure, Rule, RuleField, RuleTest};

#[derive(Clone, Copy, ValueEnum)]
pub enum SeverityWord {
    Error,
    Warning,
}

fn bad_rule(span: &Span, message: impl Into<String>, hint: &str) -> Diagnostic {
    Diagnostic::new(Code::BadRule, message).at(span).hint(hint)
}

struct Reader<'a> {
    game: &'a Game,
    components: &'a [usize],
    diagnostics: &'a Diagnostics,
}

impl Reader<'_> {
    /// A field's name is taken whole, even where Tera could not spell it or a built-in name would win.
    fn key_in(&self, components: &[usize], name: &str, span: &Span) -> Fallible<RuleField> {
        let is_field = components
            .iter()
            .any(|place| value::member(&self.game.components[*place].sample, name).is_some());
        let text = if is_field && !name.contains(['\'', '\\']) {
            format!("card['{name}']")
        } else {
            name.to_owned()
        };
        Ok(RuleField { name: name.to_owned(), expr: Expr::parse(&text, span)? })
    }

    fn key(&self, node: &Node) -> Fallible<RuleField> {
        self.key_in(self.components, &node.text()?, &node.span)
    }

    fn keys(&self, node: &Node) -> Fallible<Vec<RuleField>> {
        node.one_or_more()?.iter().map(|node| self.key(node)).collect()
    }

    /// Reads a table of a test's own, and gives nothing if any of it is wrong.
    fn table<T>(
        &self,
        node: &Node,
        keys: Keys,
        read: impl FnOnce(&Table) -> Option<T>,
    ) -> Option<T> {
        let table = Table::new(node, keys, self.diagnostics)?;
        read(&table).filter(|_| !table.has_failed())
    }

    /// The `is`, `min` and `max` of a table.
    fn limits(table: &Table, is_needed: bool) -> Bound {
        let [is, min, max] = ["is", "min", "max"].map(|key| table.optional(key, Node::amount));
        if is.is_some() && (min.is_some() || max.is_some()) {
            table.fail(bad_rule(
                table.span,
                "`is` cannot stand with `min` or `max`",
                "give an exact number or a range",
            ));
        }
        if is_needed && !table.has_failed() && [&is, &min, &max].iter().all(|end| end.is_none()) {
            table.fail(bad_rule(
                table.span,
                "this test has no bound, so it cannot fail",
                "add `is`, `min` or `max`",
            ));
        }
        Bound { min: min.or(is.clone()), max: max.or(is) }
    }

    fn bound(&self, node: &Node) -> Option<Bound> {
        match node.members() {
            Ok(_) => self.table(node, keys::BOUND, |table| Some(Reader::limits(table, true))),
            Err(_) => self
                .diagnostics
                .keep(node.amount())
                .map(|exact| Bound { min: Some(exact.clone()), max: Some(exact) }),
        }
    }

    fn measure(&self, node: &Node, measure: Measure) -> Option<RuleTest> {
        let keys = if measure == Measure::Distinct { keys::DISTINCT } else { keys::MEASURE };
        self.table(node, keys, |table| {
            let top = table.takes("top").then(|| table.optional("top", Node::amount)).flatten();
            let (of, trend) = (
                table.required("of", |node| self.key(node)),
                table.optional("trend", Node::keyword),
            );
            let bound = Reader::limits(table, trend.is_none());
            Some(RuleTest::Measure { measure, of: of?, bound, top, trend })
        })
    }

    fn counts(&self, node: &Node) -> Option<RuleTest> {
        self.table(node, keys::COUNTS, |table| {
            let (of, members) = table
                .required("of", |node| self.key(node))
                .zip(table.required("is", Node::members))?;
            let tally = members
                .iter()
                .map(|(name, member)| Some((name.clone(), self.bound(&member.node)?)))
                .collect::<Option<_>>()?;
            Some(RuleTest::Counts { of, tally })
        })
    }

    fn covers(&self, node: &Node) -> Option<RuleTest> {
        let axes = |node: &Node| {
            let axis = |(name, member): (&String, &super::node::Member)| {
                Ok((
                    self.key_in(self.components, name, &member.key)?,
                    member.node.one_or_more()?.iter().map(Node::value).collect(),
                ))
            };
            let axes: Vec<_> = node.members()?.iter().map(axis).collect::<Fallible<_>>()?;
            if axes.is_empty() {
                Err(node.expected("a field and its values", "{ suit = [\"S\", \"H\"] }"))
            } else {
                Ok(axes)
            }
        };
        self.table(node, keys::COVERS, |table| {
            let once = Node::scalar(1.into(), &node.span);
            let (times, others) = (
                self.bound(table.node("times").unwrap_or(&once)),
                table.optional("others", Node::boolean) == Some(true),
            );
            Some(RuleTest::Covers {
                values: table.required("values", axes)?,
                times: times?,
                others,
            })
        })
    }

    fn refers(&self, node: &Node) -> Option<RuleTest> {
        let target = |node: &Node| {
            let text = node.text()?;
            let (component, field) = text
                .split_once('.')
                .ok_or_else(|| node.expected("a component and a field", "\"ships.name\""))?;
            let component =
                self.game.component_named(component).map_err(|error| error.at(&node.span))?;
            Ok((component, self.key_in(&[component], field, &node.span)?))
        };
        self.table(node, keys::REFERS, |table| {
            let (field, (component, target)) =
                table.required("field", |node| self.key(node)).zip(table.required("to", target))?;
            Some(RuleTest::Refers { field, component, target })
        })
    }

    fn test(&self, name: &str, node: &Node) -> Option<RuleTest> {
        let expression = || self.diagnostics.keep(node.expression());
        match name {
            "count" => self.bound(node).map(RuleTest::Count),
            "share" => self.bound(node).map(RuleTest::Share),
            "counts" => self.counts(node),
            "distinct" => self.measure(node, Measure::Distinct),
            "sum" => self.measure(node, Measure::Sum),
            "mean" => self.measure(node, Measure::Mean),
            "each" => expression().map(RuleTest::Each),
            "each_pair" => expression().map(RuleTest::EachPair),
            "unique" => self.diagnostics.keep(self.keys(node)).map(RuleTest::Unique),
            "covers" => self.covers(node),
            "refers" => self.refers(node),
            "same_back" => self.diagnostics.keep(node.boolean().and_then(|is_on| match is_on {
                true => Ok(RuleTest::SameBack),
                false => Err(bad_rule(
                    &node.span,
                    "`same_back = false` tests nothing",
                    "write `true`, or remove the rule",
                )),
            })),
            "chance" => self.table(node, keys::CHANCE, |table| {
                let (draw, hits, hands) = (
                    table.required("draw", Node::amount),
                    table.optional("hits", Node::amount),
                    table.optional("hands", Node::amount),
                );
                Some(RuleTest::Chance {
                    bound: Reader::limits(table, true),
                    draw: draw?,
                    hits,
                    hands,
                })
            }),
            "reachable" => self.table(node, keys::REACHABLE, |table| {
                let [needs, gives] =
                    ["needs", "gives"].map(|key| table.required(key, |node| self.key(node)));
                Some(RuleTest::Reachable {
                    slots: table.required("slots", Node::amount)?,
                    needs: needs?,
                    gives: gives?,
                })
            }),
            _ => expression().map(RuleTest::Assert),
        }
    }
}

/// The components of `in`, and the pile among them.
fn targets(game: &Game, node: &Node) -> Fallible<(Vec<usize>, Option<usize>)> {
    let deck = |node: &Node| game.deck_named(&node.text()?).map_err(|error| error.at(&node.span));
    let decks: Vec<(usize, Option<usize>)> =
        node.one_or_more()?.iter().map(deck).collect::<Fallible<_>>()?;
    let pile = decks.iter().find_map(|(_, pile)| *pile);
    let components: indexmap::IndexSet<usize> =
        decks.iter().map(|(component, _)| *component).collect();
    if components.len() < decks.len() || (pile.is_some() && decks.len() > 1) {
        return Err(bad_rule(
            &node.span,
            "`in` takes different components, or one pile",
            "remove the repeat, or name the pile alone",
        ));
    }
    Ok((components.into_iter().collect(), pile))
}

fn misuse(rule: &Rule) -> Option<Diagnostic> {
    let (message, hint) = match &rule.test {
        RuleTest::Assert(_) if rule.filter.is_some() || !rule.per.is_empty() => (
            "`assert` does not pick cards, so `where` and `per` would be ignored",
            "remove them, or use `each`",
        ),
        RuleTest::Measure { trend: Some(_), .. } if rule.per.is_empty() => {
            ("`trend` compares groups, and this rule has none", "add `per`")
        }
        _ => return None,
    };
    Some(bad_rule(&rule.span, message, hint))
}

fn read_unnamed(game: &Game, table: &Table, name: &str, diagnostics: &Diagnostics) -> Option<Rule> {
    let mut tests: Vec<_> =
        keys::TESTS.iter().filter_map(|test| Some((test.name, table.member(test.name)?))).collect();
    tests.sort_by_key(|(_, member)| member.key.range.start);
    let (test_name, member) = match tests.as_slice() {
        [only] => *only,
        [] if table.has_failed() => return None,
        [] => {
            return diagnostics.keep(Err(bad_rule(
                table.span,
                "this rule has no test",
                &format!(
                    "add one of {}",
                    keys::names(&[keys::TESTS]).collect::<Vec<_>>().join(", ")
                ),
            )));
        }
        [(first, _), (second, member), ..] => {
            return diagnostics.keep(Err(bad_rule(
                &member.key,
                format!("this rule has two tests, `{first}` and `{second}`"),
                "give each test a [[rules]] table of its own",
            )));
        }
    };
    let (components, pile) = match table.node("in") {
        None if test_name == "assert" => (Vec::new(), None),
        _ => table.required("in", |node| targets(game, node))?,
    };
    let reader = Reader { game, components: &components, diagnostics };
    let (filter, per) = (
        table.optional("where", Node::expression),
        table.optional("per", |node| reader.keys(node)).unwrap_or_default(),
    );
    let severity = if let Some(SeverityWord::Warning) = table.optional("severity", Node::keyword) {
        Severity::Warning
    } else {
        Severity::Error
    };
    let because = table.optional("because", Node::text);
    let test = reader.test(test_name, &member.node)?;
    let span = member.key.source.span(member.key.range.start..member.node.span.range.end);
    let rule = Rule {
        name: name.to_owned(),
        span,
        components,
        pile,
        filter,
        per,
        test,
        severity,
        because,
    };
    misuse(&rule).into_iter().for_each(|error| table.fail(error));
    (!table.has_failed()).then_some(rule)
}

pub fn read(
    game: &Game,
    node: &Node,
    broken_piles: &[&str],
    diagnostics: &Diagnostics,
) -> Option<Rule> {
    let own = Diagnostics::default();
    let mut name = format!("rule at line {}", node.span.line());
    let rule = Table::new(node, keys::RULE, &own).and_then(|table| {
        name = table.optional("name", Node::label).unwrap_or_else(|| name.clone());
        let is_in_broken_pile = table
            .node("in")
            .and_then(Node::as_str)
            .is_some_and(|deck| broken_piles.contains(&deck));
        if is_in_broken_pile { None } else { read_unnamed(game, &table, &name, &own) }
    });
    for mut error in own.into_vec() {
        error.rule = Some(name.clone());
        diagnostics.push(error);
    }
    rule
}
