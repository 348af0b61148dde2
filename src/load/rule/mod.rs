//! Reads a `[[rules]]` table: which cards the rule picks, and which test it makes of them.

mod test_reader;

use indexmap::IndexSet;

use super::keys::{self, SeverityWord, TestName};
use super::node::{Member, Node, TableReader};
use crate::diag::{Diagnostic, Diagnostics, Fallible, Severity};
use crate::game::{Game, Rule, RuleTest};
use test_reader::{TestReader, bad_rule};

/// The rule, or `None` with its errors recorded under its name. A rule about one of `broken_piles`
/// is dropped without a further error.
pub fn read(
    game: &Game,
    node: &Node,
    broken_piles: &[&str],
    diagnostics: &Diagnostics,
) -> Option<Rule> {
    let rule_errors = Diagnostics::default();
    let table = TableReader::new(node, keys::RULE, &rule_errors);
    let given_name = table.as_ref().and_then(|table| table.optional("name", Node::label));
    let name = given_name.unwrap_or_else(|| format!("rule at line {}", node.span.line()));
    let rule = match table {
        Some(table) if !is_in_any(&table, broken_piles) => {
            read_table(game, &table, &name, &rule_errors)
        }
        _ => None,
    };
    for mut error in rule_errors.into_vec() {
        error.rule = Some(name.clone());
        diagnostics.push(error);
    }
    rule
}

/// Whether the rule's `in` is one of these names.
fn is_in_any(table: &TableReader, names: &[&str]) -> bool {
    table.node("in").and_then(Node::as_str).is_some_and(|name| names.contains(&name))
}

fn read_table(
    game: &Game,
    table: &TableReader,
    name: &str,
    diagnostics: &Diagnostics,
) -> Option<Rule> {
    let (test_name, test_member) = only_test(table)?;
    let subject = if test_name == TestName::Assert && !table.has("in") {
        RuleSubject::default()
    } else {
        table.required("in", |node| read_subject(game, node))?
    };

    let reader = TestReader { game, components: &subject.components, diagnostics };
    let filter = table.optional("where", Node::expression);
    let per = table.optional("per", |node| reader.fields(node)).unwrap_or_default();
    let severity = match table.optional("severity", Node::keyword) {
        Some(SeverityWord::Warning) => Severity::Warning,
        Some(SeverityWord::Error) | None => Severity::Error,
    };
    let because = table.optional("because", Node::text);
    let test = reader.test(test_name, &test_member.node)?;

    let Member { key, node, .. } = test_member;
    let rule = Rule {
        name: name.to_owned(),
        span: key.source.span(key.range.start..node.span.range.end),
        components: subject.components,
        pile: subject.pile,
        filter,
        per,
        test,
        severity,
        because,
    };
    if let Some(error) = unsuited_keys(&rule, game) {
        table.fail(error);
    }
    (!table.has_failed()).then_some(rule)
}

/// The one test that the rule gives. It is an error to give none, or several.
fn only_test<'a>(table: &TableReader<'a>) -> Option<(TestName, &'a Member)> {
    let mut tests: Vec<(TestName, &Member)> =
        TestName::all().filter_map(|test| Some((test, table.member(test.key().name)?))).collect();
    tests.sort_by_key(|(_, member)| member.key.range.start);
    let error = match tests[..] {
        [only] => return Some(only),
        // The test may be the unknown key that has been reported already.
        [] if table.has_failed() => return None,
        [] => {
            let names: Vec<&str> = TestName::all().map(|test| test.key().name).collect();
            bad_rule(table.span, "this rule has no test")
                .hint(format!("add one of {}", names.join(", ")))
        }
        [(first, _), (second, member), ..] => {
            let first = first.key().name;
            let second = second.key().name;
            bad_rule(&member.key, format!("this rule has two tests, `{first}` and `{second}`"))
                .hint("give each test a [[rules]] table of its own")
        }
    };
    table.fail(error);
    None
}

/// What a rule's `in` names, by index: some components, or a pile and its component.
#[derive(Default)]
struct RuleSubject {
    components: Vec<usize>,
    pile: Option<usize>,
}

fn read_subject(game: &Game, node: &Node) -> Fallible<RuleSubject> {
    let names = node.one_or_more()?;
    let mut components = IndexSet::new();
    let mut pile = None;
    for name in names {
        let (component, named_pile) =
            game.deck_named(&name.text()?).map_err(|error| error.at(&name.span))?;
        components.insert(component);
        pile = pile.or(named_pile);
    }
    let has_repeat = components.len() < names.len();
    if has_repeat || (pile.is_some() && names.len() > 1) {
        let error = bad_rule(&node.span, "`in` takes different components, or one pile");
        return Err(error.hint("remove the repeat, or name the pile alone"));
    }
    Ok(RuleSubject { components: components.into_iter().collect(), pile })
}

/// The error for a rule whose `in`, `where` or `per` does not suit its test.
fn unsuited_keys(rule: &Rule, game: &Game) -> Option<Diagnostic> {
    let is_table = |index: &usize| !game.components[*index].kind.is_printed();
    match &rule.test {
        RuleTest::SameBack if rule.components.iter().any(is_table) => {
            Some(bad_rule(&rule.span, "the rows of a table have no backs").hint("name only decks"))
        }
        RuleTest::Assert(_) if rule.filter.is_some() || !rule.per.is_empty() => {
            let message = "`assert` does not pick cards, so `where` and `per` would be ignored";
            Some(bad_rule(&rule.span, message).hint("remove them, or use `each`"))
        }
        RuleTest::Measure { trend: Some(_), .. } if rule.per.is_empty() => {
            let message = "`trend` compares groups, and this rule has none";
            Some(bad_rule(&rule.span, message).hint("add `per`"))
        }
        _ => None,
    }
}
