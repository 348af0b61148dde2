//! Parses an expression that Tera has accepted, notes what it uses, and writes it out again with
//! its operators as filters of ours. Precedence follows Tera's parser.
//!
//! Each method returns `None` for a construct that it does not know.

use super::access::Access;
use super::apply::{FILTER_ARGUMENT, TEXT_FILTERS};
use super::lexer::{Token, TokenKind, TokenStream};
use super::operators::BINARY;
use super::tera_code::TeraCode;
use super::usage::{Call, Callee, CodeWord, StringComparison, Usage, VariablePath};

/// These variables stand for cards of several decks, so a field that one lacks is only left out.
const CARD_VARIABLES: [&str; 3] = ["card", "a", "b"];
const CONSTANTS: [&str; 7] = ["true", "True", "false", "False", "none", "None", "null"];

/// The binding power that stops an expression at an `if`.
const ABOVE_TERNARY: u8 = 1;
/// How tightly a leading `not` holds its operand.
const NOT_POWER: u8 = 5;
/// How tightly a leading `-` holds its operand.
const MINUS_POWER: u8 = 20;

/// How tightly an operator holds the operand on each side of it. Higher is tighter.
struct BindingPower {
    left: u8,
    right: u8,
}

fn binding_power(operator: &str) -> Option<BindingPower> {
    let (left, right) = match operator {
        "if" => (0, 0),
        "or" => (1, 2),
        "and" => (3, 4),
        "in" | "not" | "is" => (5, 6),
        "==" | "!=" | "<" | "<=" | ">" | ">=" => (7, 8),
        "+" | "-" => (11, 12),
        "*" | "/" | "//" | "%" | "~" => (13, 14),
        "**" => (16, 15),
        "|" => (17, 18),
        "[" => (u8::MAX, u8::MAX),
        _ => return None,
    };
    Some(BindingPower { left, right })
}

/// A key that is spelt out, as in `.key` or `['key']`.
struct LiteralKey {
    word: CodeWord,
    /// The key as a string in Tera's syntax.
    quoted: String,
}

/// Rewrites the tokens of one tag, and adds what they use to `usage`.
pub struct Parser<'a, 'u> {
    pub tokens: TokenStream<'a>,
    pub usage: &'u mut Usage,
}

impl<'a, 'u> Parser<'a, 'u> {
    pub fn new(tokens: &'a [Token<'a>], usage: &'u mut Usage) -> Self {
        Parser { tokens: TokenStream::new(tokens), usage }
    }

    /// Parses a whole expression.
    pub fn expression(&mut self) -> Option<TeraCode> {
        self.expression_above(0)
    }

    /// Parses `item in list` or `key, value in table`, after a `for`.
    pub fn loop_head(&mut self) -> Option<String> {
        let mut variables = vec![self.tokens.name()?.text];
        let mut filter = "__items";
        if self.tokens.eat(",") {
            variables.push(self.tokens.name()?.text);
            filter = "__pairs";
        }
        self.tokens.require("in")?;
        let collection = self.expression_above(ABOVE_TERNARY)?.piped(filter);
        let head = format!("for {} in {}", variables.join(", "), collection.text);
        self.usage.locals.extend(variables);
        Some(head)
    }

    /// Parses up to the first operator that binds less tightly than `least_power`.
    fn expression_above(&mut self, least_power: u8) -> Option<TeraCode> {
        let mut left = self.operand()?;
        while let Some(power) = binding_power(self.tokens.peek(0))
            && power.left >= least_power
        {
            let operator = self.tokens.take()?.text;
            left = self.operation(left, operator, power.right)?;
        }
        Some(left)
    }

    /// Parses what follows an operator, and joins it to `left`.
    fn operation(&mut self, left: TeraCode, operator: &str, right_power: u8) -> Option<TeraCode> {
        match operator {
            "[" => self.subscript(&left),
            "|" => self.filter(&left),
            "is" => self.test(&left),
            "if" => {
                let condition = self.expression()?.text;
                self.tokens.require("else")?;
                let otherwise = self.expression()?.text;
                Some(TeraCode::loose(format!("{} if {condition} else {otherwise}", left.text)))
            }
            "not" => {
                self.tokens.require("in")?;
                let search = self.operation(left, "in", right_power)?;
                Some(TeraCode::loose(format!("not {}", search.text)))
            }
            "and" | "or" => {
                let right = self.expression_above(right_power)?;
                Some(TeraCode::loose(format!("{} {operator} {}", left.text, right.text)))
            }
            _ => {
                let right = self.expression_above(right_power)?;
                let code = operator_as_filter(&left, operator, &right)?;
                self.note_comparisons(left, operator, right);
                Some(code)
            }
        }
    }

    /// Notes each string that a variable is compared with, to be checked against a field's choices.
    fn note_comparisons(&mut self, left: TeraCode, operator: &str, right: TeraCode) {
        if !matches!(operator, "==" | "!=" | "in") {
            return;
        }
        let comparisons = &mut self.usage.comparisons;
        if let (Some(string), Some(variable)) = (left.string, right.variable) {
            comparisons.push(StringComparison { variable, string });
        } else if let Some(variable) = left.variable {
            if operator == "in" {
                for string in right.listed_strings {
                    comparisons.push(StringComparison { variable: variable.clone(), string });
                }
            } else if let Some(string) = right.string {
                comparisons.push(StringComparison { variable, string });
            }
        }
    }

    fn operand(&mut self) -> Option<TeraCode> {
        let token = self.tokens.take()?;
        let unchanged = || TeraCode::tight(token.text.to_owned());
        Some(match (token.kind, token.text) {
            (TokenKind::String, _) => TeraCode { string: token.plain_string(), ..unchanged() },
            (TokenKind::Number, _) => unchanged(),
            (TokenKind::Name, name) if CONSTANTS.contains(&name) => unchanged(),
            (TokenKind::Name, "not") => {
                let negated = self.expression_above(NOT_POWER)?;
                TeraCode::loose(format!("not {}", negated.bracketed()))
            }
            (TokenKind::Name, "loop") if self.tokens.eat(".") => {
                TeraCode::tight(format!("loop.{}", self.tokens.name()?.text))
            }
            (TokenKind::Name, _) if self.tokens.peek(0) == "(" => self.function_call(token)?,
            (TokenKind::Name, _) => self.variable(token.word())?,
            (_, "-") => self.expression_above(MINUS_POWER)?.piped("__multiply(right=-1)"),
            (_, "(") => {
                let inner = self.expression()?;
                self.tokens.require(")")?;
                TeraCode::tight(inner.bracketed())
            }
            (_, "[") => self.list()?,
            (_, "{") => self.table()?,
            (_, "<") => TeraCode::tight(self.component_call()?),
            _ => return None,
        })
    }

    fn function_call(&mut self, name: &Token) -> Option<TeraCode> {
        self.usage.calls.push(Call { callee: Callee::Function, name: name.word() });
        let mut arguments = self.arguments()?;
        if name.text == "range" {
            // A range up to a value that is left out is empty.
            for argument in &mut arguments {
                if let Some(end) = argument.strip_prefix("end=") {
                    *argument = format!("end=({end}) | __or_zero");
                }
            }
        }
        Some(TeraCode::tight(format!("{}({})", name.text, arguments.join(", "))))
    }

    /// Parses the keys and subscripts that follow the variable `root`.
    fn variable(&mut self, root: CodeWord) -> Option<TeraCode> {
        let mut code = TeraCode::tight(root.text.clone());
        code.variable = Some(root.text.clone());
        let is_guarded = self.is_guarded();
        let mut is_card = CARD_VARIABLES.contains(&root.text.as_str());
        let mut path = VariablePath { root, keys: Vec::new() };
        // Keys can be checked only up to the first that is computed or optional.
        let mut is_literal = true;
        while let opener @ ("." | "?." | "[" | "?[") = self.tokens.peek(0) {
            self.tokens.take();
            let access = match opener {
                "?." | "?[" => Access::Optional,
                _ if is_card || is_guarded => Access::Field,
                _ => Access::Member,
            };
            is_card = false;
            let is_in_table = is_literal && path.root.text == "tables" && path.keys.len() == 1;
            if is_in_table && opener == "." && self.is_at_computed_row() {
                code = self.row(&code)?;
                is_literal = false;
                continue;
            }
            let key = if opener.ends_with('.') {
                self.key_after_dot()?
            } else if let Some(key) = self.key_in_brackets() {
                key
            } else {
                code = self.subscript(&code)?;
                is_literal = false;
                continue;
            };
            code = code.piped(&format!("{}(key={})", access.filter(), key.quoted));
            is_literal &= access != Access::Optional;
            if is_literal {
                path.keys.push(key.word);
            }
        }
        if is_literal {
            code.field = field_name(&path);
        }
        self.usage.paths.push(path);
        Some(code)
    }

    /// Whether `row[` comes next, with anything in the brackets but a plain string.
    fn is_at_computed_row(&self) -> bool {
        let is_string =
            self.tokens.peek(2).starts_with(['"', '\'', '`']) && self.tokens.peek(3) == "]";
        self.tokens.peek(0) == "row" && self.tokens.peek(1) == "[" && !is_string
    }

    /// Parses `row[key]`, which follows one of `[tables]`.
    fn row(&mut self, table: &TeraCode) -> Option<TeraCode> {
        self.tokens.require("row")?;
        self.tokens.require("[")?;
        let key = self.expression()?.text;
        self.tokens.require("]")?;
        Some(table.piped(&format!("{}(key={key})", Access::Row.filter())))
    }

    fn key_after_dot(&mut self) -> Option<LiteralKey> {
        let word = self.tokens.name()?;
        Some(LiteralKey { quoted: format!("\"{}\"", word.text), word })
    }

    /// Takes a plain string and its `]`, if those come next. Otherwise it takes nothing.
    fn key_in_brackets(&mut self) -> Option<LiteralKey> {
        if self.tokens.peek(1) != "]" {
            return None;
        }
        let word = self.tokens.first()?.plain_string()?;
        let quoted = self.tokens.take()?.text.to_owned();
        self.tokens.require("]")?;
        Some(LiteralKey { word, quoted })
    }

    /// Whether the dotted keys ahead are followed by `| default` or by a test like `is defined`.
    fn is_guarded(&self) -> bool {
        let mut end = 0;
        while self.tokens.peek(end) == "." {
            end += 2;
        }
        let guard = match self.tokens.peek(end + 1) {
            "not" => self.tokens.peek(end + 2),
            name => name,
        };
        matches!(
            (self.tokens.peek(end), guard),
            ("|", "default") | ("is", "defined" | "undefined" | "none")
        )
    }

    /// Parses an index or a slice, after its `[`.
    fn subscript(&mut self, target: &TeraCode) -> Option<TeraCode> {
        let mut inside = String::new();
        let mut is_slice = false;
        while !self.tokens.eat("]") {
            if self.tokens.eat(":") {
                is_slice = true;
                inside.push(':');
            } else {
                inside += &self.expression()?.text;
            }
        }
        Some(if is_slice {
            TeraCode::tight(format!("({})[{inside}]", target.piped("__items").text))
        } else {
            target.piped(&format!("{}(key={inside})", Access::Index.filter()))
        })
    }

    /// Parses the arguments of a call, if it has any, each into `name=value`.
    fn arguments(&mut self) -> Option<Vec<String>> {
        let mut arguments = Vec::new();
        if self.tokens.eat("(") {
            while !self.tokens.eat(")") {
                let name = self.tokens.name()?.text;
                self.tokens.require("=")?;
                arguments.push(format!("{name}={}", self.expression()?.text));
                self.tokens.eat(",");
            }
        }
        Some(arguments)
    }

    /// Parses a filter's name and arguments into a call of `__apply`.
    pub fn filter_call(&mut self) -> Option<String> {
        let name = self.tokens.name()?;
        let mut arguments = vec![format!("{FILTER_ARGUMENT}=\"{}\"", name.text)];
        arguments.extend(self.arguments()?);
        self.usage.calls.push(Call { callee: Callee::Filter, name });
        Some(format!("__apply({})", arguments.join(", ")))
    }

    /// Parses a filter, after its `|`.
    fn filter(&mut self, input: &TeraCode) -> Option<TeraCode> {
        let name = self.tokens.peek(0);
        let call = self.filter_call()?;
        Some(if name == "default" {
            TeraCode { field: input.field.clone(), ..input.piped(&call) }
        } else if name == "rich" || TEXT_FILTERS.contains(&name) {
            input.as_typed().piped(&call)
        } else {
            input.piped(&call)
        })
    }

    /// Parses a test, after its `is`.
    fn test(&mut self, input: &TeraCode) -> Option<TeraCode> {
        let not = if self.tokens.eat("not") { "not " } else { "" };
        let name = self.tokens.name()?;
        let arguments = self.arguments()?.join(", ");
        let text = format!("{} is {not}{}({arguments})", input.bracketed(), name.text);
        self.usage.calls.push(Call { callee: Callee::Test, name });
        Some(TeraCode::loose(text))
    }

    /// Parses a list or a list comprehension, after its `[`.
    fn list(&mut self) -> Option<TeraCode> {
        let mut items = Vec::new();
        let mut listed_strings = Vec::new();
        while !self.tokens.eat("]") {
            let mut item = if self.tokens.eat("...") {
                format!("...{}", self.expression()?.piped("__items").text)
            } else {
                let item = self.expression()?;
                listed_strings.extend(item.string);
                item.text
            };
            if self.tokens.eat("for") {
                item += &format!(" {}", self.loop_head()?);
                if self.tokens.eat("if") {
                    item += &format!(" if {}", self.expression_above(ABOVE_TERNARY)?.text);
                }
            }
            items.push(item);
            self.tokens.eat(",");
        }
        Some(TeraCode { listed_strings, ..TeraCode::tight(format!("[{}]", items.join(", "))) })
    }

    /// Parses a table, after its `{`.
    fn table(&mut self) -> Option<TeraCode> {
        let mut members = Vec::new();
        while !self.tokens.eat("}") {
            if self.tokens.eat("...") {
                members.push(format!("...{}", self.expression()?.piped("__pairs").text));
            } else {
                let key = self.tokens.take()?.text;
                self.tokens.require(":")?;
                members.push(format!("{key}: {}", self.expression()?.text));
            }
            self.tokens.eat(",");
        }
        Some(TeraCode::tight(format!("{{ {} }}", members.join(", "))))
    }

    /// Parses the call of a Tera component, after its `<` and through its `>` or `/>`.
    pub fn component_call(&mut self) -> Option<String> {
        let name = self.tokens.dotted_name()?;
        let mut call = format!("<{}", name.text);
        self.usage.calls.push(Call { callee: Callee::Component, name });
        while !matches!(self.tokens.peek(0), "/" | ">") {
            call.push(' ');
            call += &self.attribute()?;
        }
        call += if self.tokens.eat("/") { " />" } else { " >" };
        self.tokens.require(">")?;
        Some(call)
    }

    /// Parses `{...table}`, `name`, `name={expression}` or `name="text"`.
    fn attribute(&mut self) -> Option<String> {
        if self.tokens.eat("{") {
            self.tokens.require("...")?;
            let table = self.expression()?.text;
            self.tokens.require("}")?;
            return Some(format!("{{...{table} }}"));
        }
        let name = self.tokens.name()?;
        if !self.tokens.eat("=") {
            // A bare attribute passes the variable of the same name.
            let attribute = name.text.clone();
            self.usage.paths.push(VariablePath { root: name, keys: Vec::new() });
            Some(attribute)
        } else if self.tokens.eat("{") {
            let argument = self.expression()?.text;
            self.tokens.require("}")?;
            Some(format!("{}={{ {argument} }}", name.text))
        } else {
            Some(format!("{}={}", name.text, self.tokens.take()?.text))
        }
    }
}

/// Writes `left operator right` as a call of the operator's filter.
fn operator_as_filter(left: &TeraCode, operator: &str, right: &TeraCode) -> Option<TeraCode> {
    let (_, filter) = BINARY.iter().find(|(symbol, _)| *symbol == operator)?;
    Some(if operator == "~" {
        left.as_typed().piped(&format!("{filter}(right={})", right.as_typed().text))
    } else {
        left.piped(&format!("{filter}(right={})", right.text))
    })
}

/// The card's field that a path may name, as `cost` and `card.cost` both do.
fn field_name(path: &VariablePath) -> Option<String> {
    let name = match path.keys.as_slice() {
        [] => &path.root.text,
        [key] if path.root.text == "card" => &key.text,
        _ => return None,
    };
    // The rewritten code puts the name between double quotes.
    if name.contains('"') { None } else { Some(name.clone()) }
}
