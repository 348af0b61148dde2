//! Reads the value of a rule's test, such as the `{ of = "cost", max = 9 }` of `sum`.

use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, Span};
use crate::expr::{Expr, Value, value};
use crate::game::{Bound, Game, Measure, RuleField, RuleTest, Want};
use crate::load::keys::{self, Keys, TestName};
use crate::load::node::{Node, TableReader};

/// An error in how a rule is written.
pub fn bad_rule(span: &Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::BadRule, message).at(span)
}

/// Reads the test of one rule. A method that gives `None` has recorded the reason.
pub struct TestReader<'a> {
    pub game: &'a Game,
    /// The indexes of the components that the rule is about.
    pub components: &'a [usize],
    pub diagnostics: &'a Diagnostics,
}

impl TestReader<'_> {
    /// Reads `node`, which is the value of the test's key.
    pub fn test(&self, name: TestName, node: &Node) -> Option<RuleTest> {
        let expression = || self.diagnostics.ok_or_record(node.expression());
        match name {
            TestName::Count => self.bound(node).map(RuleTest::Count),
            TestName::Share => self.bound(node).map(RuleTest::Share),
            TestName::Counts => self.table(node, keys::COUNTS, |table| self.counts(table)),
            TestName::Distinct => {
                self.table(node, keys::DISTINCT, |table| self.measure(table, Measure::Distinct))
            }
            TestName::Sum => {
                self.table(node, keys::MEASURE, |table| self.measure(table, Measure::Sum))
            }
            TestName::Mean => {
                self.table(node, keys::MEASURE, |table| self.measure(table, Measure::Mean))
            }
            TestName::Each => expression().map(RuleTest::Each),
            TestName::EachPair => expression().map(RuleTest::EachPair),
            TestName::Unique => {
                self.diagnostics.ok_or_record(self.fields(node)).map(RuleTest::Unique)
            }
            TestName::Covers => self.table(node, keys::COVERS, |table| self.covers(table)),
            TestName::Refers => self.table(node, keys::REFERS, |table| self.refers(table)),
            TestName::SameBack => self.diagnostics.ok_or_record(same_back(node)),
            TestName::Chance => self.table(node, keys::CHANCE, |table| self.chance(table)),
            TestName::Reachable => self.table(node, keys::REACHABLE, |table| self.reachable(table)),
            TestName::Assert => expression().map(RuleTest::Assert),
        }
    }

    /// Reads one field or expression, or a list of them.
    pub fn fields(&self, node: &Node) -> Fallible<Vec<RuleField>> {
        node.read_each(|item| self.field(item))
    }

    fn field(&self, node: &Node) -> Fallible<RuleField> {
        self.field_of(self.components, &node.text()?, &node.span)
    }

    /// Takes `text` as the name of a field if one of these components has it, even where Tera could
    /// not spell that name or a built-in name would win. Any other text is an expression.
    fn field_of(&self, components: &[usize], text: &str, span: &Span) -> Fallible<RuleField> {
        let mut samples = components.iter().map(|index| &self.game.components[*index].sample);
        let is_field = samples.any(|sample| value::member(sample, text).is_some());
        let can_be_quoted = !text.contains(['\'', '\\']);
        let expr = if is_field && can_be_quoted {
            Expr::parse(&format!("card['{text}']"), span)?
        } else {
            Expr::parse(text, span)?
        };
        Ok(RuleField { name: text.to_owned(), expr })
    }

    /// Reads a table that has these keys, and gives nothing if any of it is wrong.
    fn table<T>(
        &self,
        node: &Node,
        keys: Keys,
        read: impl FnOnce(&TableReader) -> Option<T>,
    ) -> Option<T> {
        let table = TableReader::new(node, keys, self.diagnostics)?;
        let value = read(&table)?;
        (!table.has_failed()).then_some(value)
    }

    /// Reads an exact amount, or a table of `is`, `min` and `max`.
    fn bound(&self, node: &Node) -> Option<Bound> {
        if node.members().is_ok() {
            return self.table(node, keys::BOUND, |table| Some(required_bound(table)));
        }
        let exact = self.diagnostics.ok_or_record(node.amount())?;
        Some(Bound { min: Some(exact.clone()), max: Some(exact) })
    }

    fn measure(&self, table: &TableReader, measure: Measure) -> Option<RuleTest> {
        let top = if table.takes("top") { table.optional("top", Node::amount) } else { None };
        let field = table.required("of", |node| self.field(node));
        let trend = table.optional("trend", Node::keyword);
        // A trend can fail by itself, so it needs no bound.
        let bound = if trend.is_some() { optional_bound(table) } else { required_bound(table) };
        Some(RuleTest::Measure { measure, of: field?, bound, top, trend })
    }

    fn counts(&self, table: &TableReader) -> Option<RuleTest> {
        let field = table.required("of", |node| self.field(node));
        let counts = table.required("is", Node::members);
        let (field, counts) = field.zip(counts)?;
        let mut tally = Vec::new();
        for (value, member) in counts {
            tally.push((value.clone(), self.bound(&member.node)?));
        }
        Some(RuleTest::Counts { of: field, tally })
    }

    fn covers(&self, table: &TableReader) -> Option<RuleTest> {
        let once = Node::scalar(Value::from(1), table.span);
        let times = self.bound(table.node("times").unwrap_or(&once));
        let others = table.is_true("others");
        let values = table.required("values", |node| self.covered_values(node));
        Some(RuleTest::Covers { values: values?, times: times?, others })
    }

    /// Reads the `values` of `covers`: at least one field, each with a list of its values.
    fn covered_values(&self, node: &Node) -> Fallible<Vec<(RuleField, Vec<Value>)>> {
        let mut fields = Vec::new();
        for (name, member) in node.members()? {
            let field = self.field_of(self.components, name, &member.key)?;
            let values = member.node.read_each(|item| Ok(item.value()))?;
            fields.push((field, values));
        }
        if fields.is_empty() {
            return Err(node.expected("a field and its values", "{ suit = [\"S\", \"H\"] }"));
        }
        Ok(fields)
    }

    fn refers(&self, table: &TableReader) -> Option<RuleTest> {
        let field = table.required("field", |node| self.field(node));
        let (component, target) = table.required("to", |node| self.component_and_field(node))?;
        Some(RuleTest::Refers { field: field?, component, target })
    }

    /// Reads text like "ships.name" as the index of a component, and one of its fields. A table's
    /// name alone stands for its key.
    fn component_and_field(&self, node: &Node) -> Fallible<(usize, RuleField)> {
        let text = node.text()?;
        let table = self.game.components.iter().find(|table| table.name == text);
        let by_key = table.and_then(|table| Some((text.as_str(), table.key.as_deref()?)));
        let Some((component_name, field_name)) = by_key.or(text.split_once('.')) else {
            return Err(node.expected("a component and a field", "\"ships.name\""));
        };
        let component =
            self.game.component_named(component_name).map_err(|error| error.at(&node.span))?;
        let field = self.field_of(&[component], field_name, &node.span)?;
        Ok((component, field))
    }

    fn chance(&self, table: &TableReader) -> Option<RuleTest> {
        let draw = table.required("draw", Node::amount);
        let hits = table.optional("hits", Node::amount);
        let hands = table.optional("hands", Node::amount);
        let mulligans = table.optional("mulligans", Node::amount);
        let bound = required_bound(table);
        if table.has("hits") && table.has("want") {
            let error = bad_rule(table.span, "`hits` cannot stand with `want`");
            table.fail(error.hint("give each want its own `min`"));
        }
        let mut wants = Vec::new();
        for node in table.optional("want", Node::one_or_more).unwrap_or_default() {
            wants.push(self.table(node, keys::WANT, want));
        }
        let wants = wants.into_iter().collect::<Option<_>>()?;
        Some(RuleTest::Chance { draw: draw?, hits, hands, wants, mulligans, bound })
    }

    fn reachable(&self, table: &TableReader) -> Option<RuleTest> {
        let needs = table.required("needs", |node| self.field(node));
        let gives = table.required("gives", |node| self.field(node));
        let slots = table.required("slots", Node::amount);
        Some(RuleTest::Reachable { needs: needs?, gives: gives?, slots: slots? })
    }
}

/// Reads one table of a `chance` test's `want`.
fn want(table: &TableReader) -> Option<Want> {
    let filter = table.required("where", Node::expression)?;
    Some(Want { filter, count: optional_bound(table) })
}

fn same_back(node: &Node) -> Fallible<RuleTest> {
    if node.boolean()? {
        Ok(RuleTest::SameBack)
    } else {
        let error = bad_rule(&node.span, "`same_back = false` tests nothing");
        Err(error.hint("write `true`, or remove the rule"))
    }
}

/// Reads the `is`, `min` and `max` of a table, which may give none of them.
fn optional_bound(table: &TableReader) -> Bound {
    let exact = table.optional("is", Node::amount);
    let min = table.optional("min", Node::amount);
    let max = table.optional("max", Node::amount);
    if exact.is_some() && (min.is_some() || max.is_some()) {
        let error = bad_rule(table.span, "`is` cannot stand with `min` or `max`");
        table.fail(error.hint("give an exact number or a range"));
    }
    Bound { min: min.or(exact.clone()), max: max.or(exact) }
}

/// Reads the `is`, `min` and `max` of a table, which must give at least one of them.
fn required_bound(table: &TableReader) -> Bound {
    let bound = optional_bound(table);
    if bound.min.is_none() && bound.max.is_none() && !table.has_failed() {
        let error = bad_rule(table.span, "this test has no bound, so it cannot fail");
        table.fail(error.hint("add `is`, `min` or `max`"));
    }
    bound
}
