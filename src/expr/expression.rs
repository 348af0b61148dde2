//! One expression, as in `where`, `compute` or a bound.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use indexmap::IndexMap;
use tera::{Tera, Value};

use super::error::RenderError;
use super::lexer::{self, Token, TokenKind};
use super::names::Names;
use super::parser::Parser;
use super::render::{self, Lookup, RenderInputs};
use super::usage::{self, Usage};
use super::{engine, syntax, value};
use crate::diag::{Code, Diagnostic, Fallible, Span};

/// Tera runs only templates, so an expression is wrapped in a tag, in a template of this name.
const TEMPLATE_NAME: &str = "expression";
const OPENER: &str = "{{ ";
const CLOSER: &str = "}}";

/// An expression that is ready to evaluate. It is cheap to clone.
#[derive(Clone)]
pub struct Expr(Arc<CompiledExpr>);

struct CompiledExpr {
    text: String,
    span: Span,
    tera: Tera,
    usage: Usage,
    /// The top-level names that it reads.
    roots: Vec<String>,
    /// Parsed the first time that a `where` meets a value that is left out.
    clauses: OnceLock<Option<Clauses>>,
}

/// The parts of a condition.
enum Clauses {
    /// They are joined by `or`.
    Any(Vec<Expr>),
    /// They are joined by `and`.
    All(Vec<Expr>),
}

/// Why an expression has no value for a card.
pub enum EvalFailure {
    /// It orders, searches or looks into a field that the card leaves out.
    LeftOut,
    Error(Diagnostic),
}

fn bad_expression(message: impl Into<String>, span: &Span) -> Diagnostic {
    Diagnostic::new(Code::BadExpression, message.into()).at(span)
}

fn in_tag(code: &str) -> String {
    format!("{OPENER}{code} {CLOSER}")
}

/// The tokens of an expression, which must have some, and must not be written as a tag.
fn bare_tokens<'a>(text: &'a str, span: &Span) -> Fallible<Vec<Token<'a>>> {
    let content = lexer::tag_content(text, 0, CLOSER);
    if content.end < text.len() || text.trim_start().starts_with("{{") {
        let error = bad_expression("an expression cannot hold `{{` or `}}`", span);
        return Err(error.hint("write it bare, like `cost < 3`"));
    }
    if content.tokens.is_empty() {
        let error = bad_expression("this expression is empty", span);
        return Err(error.hint("write one, like `cost < 3`, or remove the key"));
    }
    Ok(content.tokens)
}

impl Expr {
    /// Compiles `text`, which is written at `span`. Its names are checked later, by [`Expr::check`].
    pub fn parse(text: &str, span: &Span) -> Fallible<Expr> {
        let tokens = bare_tokens(text, span)?;
        let locate = |range: Range<usize>| {
            span.within(text, range.start.min(text.len())..range.end.min(text.len()))
        };
        let locate_in_tag = |range: Range<usize>| {
            locate(range.start.saturating_sub(OPENER.len())..range.end.saturating_sub(OPENER.len()))
        };
        syntax::check_syntax(&in_tag(text), Code::BadExpression, &locate_in_tag)?;

        let too_complex = || {
            bad_expression("this expression is too complex", span)
                .hint("move part of it into a computed field")
        };
        let mut usage = Usage::default();
        let code = Parser::new(&tokens, &mut usage).expression().ok_or_else(too_complex)?;
        let unknown_calls = syntax::check_calls(&usage, &[], Code::BadExpression, &locate);
        if let Some(error) = unknown_calls.into_iter().next() {
            return Err(error);
        }

        let mut tera = engine::for_rules();
        let template = in_tag(&code.piped("__keep").text);
        tera.add_raw_template(TEMPLATE_NAME, &template).map_err(|_| too_complex())?;
        Ok(Expr(Arc::new(CompiledExpr {
            text: text.to_owned(),
            span: span.clone(),
            tera,
            roots: usage::roots(&usage.paths),
            usage,
            clauses: OnceLock::new(),
        })))
    }

    /// The expression as the designer wrote it.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    pub fn span(&self) -> &Span {
        &self.0.span
    }

    /// The fields and other top-level names that it reads. `card.x` reads `x`.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.usage.paths.iter().map(|path| match path.keys.first() {
            Some(field) if path.root.text == "card" => field.text.as_str(),
            _ => path.root.text.as_str(),
        })
    }

    /// Whether `name` is among its [`Expr::names`].
    pub fn mentions(&self, name: &str) -> bool {
        self.names().any(|mentioned| mentioned == name)
    }

    /// Whether it reads the player count, as opposed to a field `card.players`.
    pub fn reads_players(&self) -> bool {
        self.0.roots.iter().any(|root| root == "players")
    }

    /// Reports the names that it uses and that are not among `names`.
    pub fn check(&self, names: &Names) -> Vec<Diagnostic> {
        let locals: Vec<&str> = self.0.usage.locals.iter().map(String::as_str).collect();
        names.check(&self.0.usage, &locals, &|range| self.span().within(self.text(), range))
    }

    /// Computes the value, with the names that `lookup` gives.
    pub fn evaluate(&self, lookup: Lookup) -> Result<Value, EvalFailure> {
        // Only a template prints a yes or a no as it was typed.
        let inputs = RenderInputs {
            roots: &self.0.roots,
            lookup,
            typed_words: Value::none(),
            vocabulary: Arc::default(),
        };
        match render::render(&self.0.tera, TEMPLATE_NAME, inputs) {
            Ok(output) => Ok(output.kept.unwrap_or_else(Value::none)),
            Err(failure) => Err(match failure.error {
                RenderError::LeftOut => EvalFailure::LeftOut,
                error => EvalFailure::Error(error.diagnostic(Code::BadExpression, self.span())),
            }),
        }
    }

    /// The value, which is `none` if it rests on something left out.
    pub fn value(&self, lookup: Lookup) -> Fallible<Value> {
        match self.evaluate(lookup) {
            Ok(value) => Ok(value),
            Err(EvalFailure::LeftOut) => Ok(Value::none()),
            Err(EvalFailure::Error(error)) => Err(error),
        }
    }

    /// The value, which must be a number.
    pub fn number(&self, lookup: Lookup) -> Fallible<f64> {
        let result = self.value(lookup)?;
        value::as_number(&result).ok_or_else(|| {
            let message = format!("`{}` is {}, not a number", self.text(), value::quoted(&result));
            bad_expression(message, self.span())
                .hint("write a number, or an expression that gives one")
        })
    }

    /// Whether a `where` picks the card. A clause that rests on something left out is false, and
    /// another clause may still pick the card.
    pub fn picks(&self, lookup: Lookup) -> Fallible<bool> {
        match self.evaluate(lookup) {
            Ok(result) => Ok(result.is_truthy()),
            Err(EvalFailure::Error(error)) => Err(error),
            Err(EvalFailure::LeftOut) => {
                self.picks_by_clauses(lookup).map_err(|error| error.at(self.span()))
            }
        }
    }

    fn picks_by_clauses(&self, lookup: Lookup) -> Fallible<bool> {
        match self.0.clauses.get_or_init(|| self.split_into_clauses()) {
            Some(Clauses::Any(clauses)) => {
                for clause in clauses {
                    if clause.picks(lookup)? {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
            Some(Clauses::All(clauses)) => {
                for clause in clauses {
                    if !clause.picks(lookup)? {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
            None => Ok(false),
        }
    }

    /// What the outermost `or`s join, or else the outermost `and`s. An expression that is all in
    /// brackets has their content as its only clause.
    fn split_into_clauses(&self) -> Option<Clauses> {
        let tokens = self.outermost_tokens();
        if let [closing_bracket] = tokens.as_slice() {
            let before = &self.text()[..closing_bracket.range.start];
            let inside = before.trim_start().strip_prefix('(')?;
            return Some(Clauses::All(vec![self.parse_part(inside)?]));
        }
        let has = |keyword: &str| tokens.iter().any(|token| token.text == keyword);
        if has("if") {
            None
        } else if has("or") {
            self.split_at(&tokens, "or").map(Clauses::Any)
        } else if has("and") {
            self.split_at(&tokens, "and").map(Clauses::All)
        } else {
            None
        }
    }

    /// The parts between those of `tokens` that are `keyword`.
    fn split_at(&self, tokens: &[Token], keyword: &str) -> Option<Vec<Expr>> {
        let mut parts = Vec::new();
        let mut start = 0;
        for token in tokens.iter().filter(|token| token.text == keyword) {
            parts.push(self.parse_part(&self.text()[start..token.range.start])?);
            start = token.range.end;
        }
        parts.push(self.parse_part(&self.text()[start..])?);
        Some(parts)
    }

    /// Compiles a part of this expression's text as an expression of its own.
    fn parse_part(&self, text: &str) -> Option<Expr> {
        Expr::parse(text.trim(), self.span()).ok()
    }

    /// The tokens that are outside all brackets. An outermost closing bracket is one of them.
    fn outermost_tokens(&self) -> Vec<Token<'_>> {
        let mut outermost = Vec::new();
        let mut depth = 0;
        for token in lexer::tag_content(self.text(), 0, CLOSER).tokens {
            match token.text {
                "(" | "[" | "?[" | "{" => depth += 1,
                ")" | "]" | "}" => depth -= 1,
                _ => {}
            }
            if depth == 0 {
                outermost.push(token);
            }
        }
        outermost
    }

    /// The left side, the operator and the right side, if the whole expression is one comparison.
    pub fn sides(&self) -> Option<(Expr, &str, Expr)> {
        let mut operators = self.outermost_tokens();
        operators.retain(|token| {
            matches!(token.text, "==" | "!=" | "<" | "<=" | ">" | ">=")
                || matches!(token.text, "and" | "or" | "not" | "if" | "in" | "is")
        });
        let [operator] = operators.as_slice() else { return None };
        if operator.kind != TokenKind::Symbol {
            return None;
        }
        let left = self.parse_part(&self.text()[..operator.range.start])?;
        let right = self.parse_part(&self.text()[operator.range.end..])?;
        Some((left, operator.text, right))
    }

    /// Each variable that it reads, with its keys, and its value. These explain a result.
    pub fn inputs(&self, lookup: Lookup) -> Vec<(String, Value)> {
        let usage = &self.0.usage;
        let mut inputs = IndexMap::new();
        for path in usage.paths.iter().filter(|path| !usage.locals.contains(&path.root.text)) {
            let mut spelt = path.root.text.clone();
            let mut input = lookup(&path.root.text);
            for key in &path.keys {
                spelt.push('.');
                spelt += &key.text;
                input = value::member(&input, &key.text).cloned().unwrap_or_else(Value::none);
            }
            inputs.insert(spelt, input);
        }
        inputs.into_iter().collect()
    }
}
