//! One expression, as in `where`, `compute` or a bound.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use indexmap::IndexSet;
use tera::{Tera, Value};

use super::operators::LEFT_OUT;
use super::parser::Parser;
use super::usage::{Usage, Word};
use super::{Lookup, Names, engine, lexer, syntax, value};
use crate::diag::{Code, Diagnostic, Fallible, Span};

const NAME: &str = "expression";
const OPENER: &str = "{{ ";

#[derive(Clone)]
pub struct Expr(Arc<Compiled>);

struct Compiled {
    text: String,
    span: Span,
    tera: Tera,
    usage: Usage,
    roots: Vec<String>,
    clauses: OnceLock<Option<Clauses>>,
}

enum Clauses {
    Any(Vec<Expr>),
    All(Vec<Expr>),
}
pub enum EvalFailure {
    /// It orders, searches or looks into a field that the card leaves out.
    LeftOut,
    Error(Diagnostic),
}

impl Expr {
    pub fn parse(text: &str, span: &Span) -> Fallible<Expr> {
        let error = |message: &str| Diagnostic::new(Code::BadExpression, message).at(span);
        let (tokens, end) = lexer::tokens(text, 0, "}}");
        if end < text.len() || text.trim_start().starts_with("{{") {
            return Err(error("an expression cannot hold `{{` or `}}`")
                .hint("write it bare, like `cost < 3`"));
        }
        if tokens.is_empty() {
            return Err(error("this expression is empty")
                .hint("write one, like `cost < 3`, or remove the key"));
        }
        let locate = |range: Range<usize>| {
            span.within(text, range.start.min(text.len())..range.end.min(text.len()))
        };
        let in_tag = |range: Range<usize>| {
            locate(range.start.saturating_sub(OPENER.len())..range.end.saturating_sub(OPENER.len()))
        };
        syntax::check_syntax(&format!("{OPENER}{text} }}}}"), Code::BadExpression, &in_tag)?;

        let mut usage = Usage::default();
        let too_complex = || {
            error("this expression is too complex").hint("move part of it into a computed field")
        };
        let code = Parser::new(&tokens, &mut usage).expression().ok_or_else(too_complex)?;
        if let Some(unknown) =
            syntax::check_calls(&usage, &[], Code::BadExpression, &locate).into_iter().next()
        {
            return Err(unknown);
        }
        let mut tera = engine::for_rules();
        tera.add_raw_template(NAME, &format!("{OPENER}{} }}}}", code.piped("__keep").text))
            .map_err(|_| too_complex())?;
        let roots: IndexSet<String> = usage.paths.iter().map(|path| path[0].text.clone()).collect();
        Ok(Expr(Arc::new(Compiled {
            text: text.to_owned(),
            span: span.clone(),
            tera,
            usage,
            roots: roots.into_iter().collect(),
            clauses: OnceLock::new(),
        })))
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    pub fn span(&self) -> &Span {
        &self.0.span
    }

    /// The fields and other top-level names that it reads. `card.x` reads `x`.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.usage.paths.iter().map(|path| match path.as_slice() {
            [root, field, ..] if root.text == "card" => field.text.as_str(),
            _ => path[0].text.as_str(),
        })
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.names().any(|own| own == name)
    }

    /// Whether it reads the player count, as opposed to a field `card.players`.
    pub fn reads_players(&self) -> bool {
        self.0.roots.iter().any(|root| root == "players")
    }

    pub fn check(&self, names: &Names) -> Vec<Diagnostic> {
        let locals: Vec<&str> = self.0.usage.locals.iter().map(String::as_str).collect();
        names.check(&self.0.usage, &locals, &|range| self.0.span.within(&self.0.text, range))
    }

    pub fn evaluate(&self, lookup: Lookup) -> Result<Value, EvalFailure> {
        match engine::render(&self.0.tera, NAME, &self.0.roots, lookup) {
            Ok(_) => Ok(engine::kept()),
            Err(error) => Err(match engine::dissect(&error).0.as_str() {
                LEFT_OUT => EvalFailure::LeftOut,
                message => {
                    EvalFailure::Error(engine::failure(Code::BadExpression, message, &self.0.span))
                }
            }),
        }
    }

    /// The value; `none` if it rests on something left out.
    pub fn value(&self, lookup: Lookup) -> Fallible<Value> {
        match self.evaluate(lookup) {
            Ok(value) => Ok(value),
            Err(EvalFailure::LeftOut) => Ok(Value::none()),
            Err(EvalFailure::Error(error)) => Err(error),
        }
    }

    /// The tokens that are outside all brackets. A closing bracket is one of them.
    fn outermost(&self) -> impl Iterator<Item = lexer::Token<'_>> {
        let mut depth = 0;
        lexer::tokens(self.text(), 0, "}}").0.into_iter().filter(move |token| {
            depth += i32::from(matches!(token.text, "(" | "[" | "?[" | "{"))
                - i32::from(matches!(token.text, ")" | "]" | "}"));
            depth == 0
        })
    }

    /// What the outermost `or`s join, or else the outermost `and`s.
    fn clauses(&self) -> Option<Clauses> {
        let (text, tokens) = (self.text().trim_end(), self.outermost().collect::<Vec<_>>());
        let part = |part: &str| Expr::parse(part.trim(), self.span()).ok();
        let has = |word: &str| tokens.iter().any(|token| token.text == word);
        if let [only] = &tokens[..] {
            let inside = text[..only.range.start].trim_start().strip_prefix('(')?;
            return Some(Clauses::All(vec![part(inside)?]));
        }
        let joint = ["or", "and"].into_iter().find(|joint| has(joint) && !has("if"))?;
        let (mut parts, mut start) = (Vec::new(), 0);
        for token in tokens.iter().filter(|token| token.text == joint) {
            parts.push(part(&text[start..token.range.start])?);
            start = token.range.end;
        }
        parts.push(part(&text[start..])?);
        Some(if joint == "or" { Clauses::Any(parts) } else { Clauses::All(parts) })
    }

    /// Whether a `where` picks the card. A clause that rests on something left out is false, and
    /// another may still pick it.
    pub fn picks(&self, lookup: Lookup) -> Fallible<bool> {
        match self.evaluate(lookup) {
            Ok(found) => return Ok(found.is_truthy()),
            Err(EvalFailure::Error(error)) => return Err(error),
            Err(EvalFailure::LeftOut) => {}
        }
        let (clauses, decisive) = match self.0.clauses.get_or_init(|| self.clauses()) {
            Some(Clauses::Any(clauses)) => (clauses, true),
            Some(Clauses::All(clauses)) => (clauses, false),
            None => return Ok(false),
        };
        for clause in clauses {
            if clause.picks(lookup).map_err(|error| error.at(self.span()))? == decisive {
                return Ok(decisive);
            }
        }
        Ok(!decisive)
    }

    pub fn number(&self, lookup: Lookup) -> Fallible<f64> {
        let found = self.value(lookup)?;
        value::as_number(&found).ok_or_else(|| {
            Diagnostic::new(
                Code::BadExpression,
                format!("`{}` is {}, not a number", self.text(), value::quoted(&found)),
            )
            .at(self.span())
            .hint("write a number, or an expression that gives one")
        })
    }

    /// The two sides and the operator, if the whole expression is one comparison.
    pub fn sides(&self) -> Option<(Expr, &str, Expr)> {
        let text = self.text();
        let mut outermost = self.outermost().filter(|token| {
            matches!(token.text, "==" | "!=" | "<" | "<=" | ">" | ">=")
                || matches!(token.text, "and" | "or" | "not" | "if" | "in" | "is")
        });
        let operator = outermost
            .next()
            .filter(|only| only.kind == lexer::Kind::Symbol && outermost.next().is_none())?;
        let side = |part: &str| Expr::parse(part.trim(), self.span()).ok();
        Some((
            side(&text[..operator.range.start])?,
            operator.text,
            side(&text[operator.range.end..])?,
        ))
    }

    /// Each variable as it is spelt, and its value: what explains the result.
    pub fn inputs(&self, lookup: Lookup) -> Vec<(String, Value)> {
        let paths =
            self.0.usage.paths.iter().filter(|path| !self.0.usage.locals.contains(&path[0].text));
        let inputs = paths.map(|path| {
            let spelt = path.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(".");
            let step = |found: Value, key: &Word| {
                value::member(&found, &key.text).cloned().unwrap_or_else(Value::none)
            };
            (spelt, path[1..].iter().fold(lookup(&path[0].text), step))
        });
        inputs.collect::<indexmap::IndexMap<_, _>>().into_iter().collect()
    }
}
