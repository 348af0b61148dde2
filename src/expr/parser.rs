//! Parses an expression that Tera has accepted, notes what it uses, and writes it out again with
//! its operators as the filters in `operators`. Precedence follows Tera's parser.

use super::code::Code;
use super::engine::TEXT_FILTERS;
use super::lexer::{Kind, Token};
use super::operators::BINARY;
use super::usage::{Callee, Usage, Word};

/// Cards of several decks stand behind these, so a field that one lacks is only left out.
const CARD_NAMES: [&str; 3] = ["card", "a", "b"];
const CONSTANTS: [&str; 7] = ["true", "True", "false", "False", "none", "None", "null"];
const ABOVE_TERNARY: u8 = 1;
const NOT_POWER: u8 = 5;
const MINUS_POWER: u8 = 20;

fn binding_powers(operator: &str) -> Option<(u8, u8)> {
    Some(match operator {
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
    })
}

pub struct Parser<'a, 'u> {
    tokens: &'a [Token<'a>],
    pub usage: &'u mut Usage,
}

impl<'a, 'u> Parser<'a, 'u> {
    pub fn new(tokens: &'a [Token<'a>], usage: &'u mut Usage) -> Self {
        Parser { tokens, usage }
    }

    pub fn peek(&self, ahead: usize) -> &'a str {
        self.tokens.get(ahead).map_or("", |token| token.text)
    }

    fn next(&mut self) -> Option<&'a Token<'a>> {
        self.tokens.split_off_first()
    }

    pub fn eat(&mut self, text: &str) -> bool {
        self.peek(0) == text && self.next().is_some()
    }

    pub fn expect(&mut self, text: &str) -> Option<()> {
        self.eat(text).then_some(())
    }

    pub fn word(&mut self) -> Option<Word> {
        let token = self.next().filter(|token| token.kind == Kind::Name)?;
        Some(Word { text: token.text.to_owned(), range: token.range.clone() })
    }

    pub fn dotted_word(&mut self) -> Option<Word> {
        let mut word = self.word()?;
        while self.eat(".") {
            let part = self.word()?;
            word = Word {
                text: format!("{}.{}", word.text, part.text),
                range: word.range.start..part.range.end,
            };
        }
        Some(word)
    }

    pub fn expression(&mut self) -> Option<Code> {
        self.binding(0)
    }

    /// `x in items` or `key, value in table`, after a `for`.
    pub fn loop_head(&mut self) -> Option<String> {
        let mut names = vec![self.word()?.text];
        if self.eat(",") {
            names.push(self.word()?.text);
        }
        self.expect("in")?;
        let filter = if names.len() == 2 { "__pairs" } else { "__items" };
        let head = format!(
            "for {} in {}",
            names.join(", "),
            self.binding(ABOVE_TERNARY)?.piped(filter).text
        );
        self.usage.locals.extend(names);
        Some(head)
    }

    fn binding(&mut self, least_power: u8) -> Option<Code> {
        let mut left = self.operand()?;
        while let Some((power, right_power)) = binding_powers(self.peek(0)) {
            if power < least_power {
                break;
            }
            left = match self.next()?.text {
                "[" => self.subscript(left)?,
                "|" => self.filter(&left)?,
                "is" => self.test(&left)?,
                "if" => {
                    let condition = self.expression()?.text;
                    self.expect("else")?;
                    Code::loose(format!(
                        "{} if {condition} else {}",
                        left.text,
                        self.expression()?.text
                    ))
                }
                "not" => {
                    self.expect("in")?;
                    let right = self.binding(right_power)?;
                    Code::loose(format!("not {}", self.binary(left, "in", right)?.text))
                }
                operator @ ("and" | "or") => Code::loose(format!(
                    "{} {operator} {}",
                    left.text,
                    self.binding(right_power)?.text
                )),
                operator => {
                    let right = self.binding(right_power)?;
                    self.binary(left, operator, right)?
                }
            };
        }
        Some(left)
    }

    fn binary(&mut self, left: Code, operator: &str, right: Code) -> Option<Code> {
        let (_, filter) = BINARY.iter().find(|(symbol, _)| *symbol == operator)?;
        let code = match operator {
            "~" => left.as_typed().piped(&format!("{filter}(right={})", right.as_typed().text)),
            _ => left.piped(&format!("{filter}(right={})", right.text)),
        };
        if matches!(operator, "==" | "!=" | "in") {
            let backwards = right.name.zip(left.string);
            if let Some(name) = left.name.as_ref().filter(|_| operator == "in") {
                self.usage
                    .comparisons
                    .extend(right.listed.into_iter().map(|item| (name.clone(), item)));
            }
            let forwards = left.name.zip(right.string).filter(|_| operator != "in");
            self.usage.comparisons.extend(backwards.or(forwards));
        }
        Some(code)
    }

    fn operand(&mut self) -> Option<Code> {
        let token = self.next()?;
        let word = |text: &str| Word { text: text.to_owned(), range: token.range.clone() };
        Some(match (token.kind, token.text) {
            (Kind::Text, text) => {
                Code { string: token.plain_string().map(word), ..Code::tight(text.to_owned()) }
            }
            (Kind::Number, text) => Code::tight(text.to_owned()),
            (Kind::Name, text) if CONSTANTS.contains(&text) => Code::tight(text.to_owned()),
            (Kind::Name, "not") => {
                Code::loose(format!("not {}", self.binding(NOT_POWER)?.bracketed()))
            }
            (Kind::Name, "loop") if self.eat(".") => {
                Code::tight(format!("loop.{}", self.word()?.text))
            }
            (Kind::Name, name) if self.peek(0) == "(" => {
                self.usage.calls.push((Callee::Function, word(name)));
                // A range up to a value that is left out is empty.
                let counted = |argument: &String| match argument.split_once('=') {
                    Some((key @ "end", end)) if name == "range" => {
                        format!("{key}=({end}) | __or_zero")
                    }
                    _ => argument.clone(),
                };
                let arguments: Vec<String> = self.arguments()?.iter().map(counted).collect();
                Code::tight(format!("{name}({})", arguments.join(", ")))
            }
            (Kind::Name, name) => self.path(word(name))?,
            (_, "-") => self.binding(MINUS_POWER)?.piped("__multiply(right=-1)"),
            (_, "(") => {
                let inner = self.expression()?;
                self.expect(")")?;
                Code::tight(inner.bracketed())
            }
            (_, "[") => self.list()?,
            (_, "{") => self.table()?,
            (_, "<") => Code::tight(self.component_call()?),
            _ => return None,
        })
    }

    fn path(&mut self, root: Word) -> Option<Code> {
        let mut code = Code { name: Some(root.text.clone()), ..Code::tight(root.text.clone()) };
        let is_guarded = self.is_guarded();
        let mut is_card = CARD_NAMES.contains(&root.text.as_str());
        let mut path = vec![root];
        let mut is_literal = true;
        while let opener @ ("." | "?." | "[" | "?[") = self.peek(0) {
            self.next();
            let is_lenient = std::mem::take(&mut is_card) || is_guarded;
            let filter = match opener {
                "?." | "?[" => "__maybe",
                _ if is_lenient => "__field",
                _ => "__member",
            };
            let literal = self.tokens.first().and_then(|token| {
                Some(Word { text: token.plain_string()?.to_owned(), range: token.range.clone() })
            });
            let (key, key_code) = match literal {
                _ if opener.ends_with('.') => {
                    self.word().map(|key| (key.clone(), format!("\"{}\"", key.text)))?
                }
                Some(key) if self.peek(1) == "]" => (key, self.next()?.text.to_owned()),
                _ => {
                    code = self.subscript(code)?;
                    is_literal = false;
                    continue;
                }
            };
            if opener.ends_with('[') {
                self.expect("]")?;
            }
            code = code.piped(&format!("{filter}(key={key_code})"));
            is_literal &= filter != "__maybe";
            if is_literal {
                path.push(key);
            }
        }
        code.field = match &path[..] {
            [name] => Some(name),
            [card, name] if card.text == "card" => Some(name),
            _ => None,
        }
        .filter(|name| is_literal && !name.text.contains('"'))
        .map(|name| name.text.clone());
        self.usage.paths.push(path);
        Some(code)
    }

    /// Whether the dotted path ahead is followed by `| default` or `is defined`.
    fn is_guarded(&self) -> bool {
        let end = (0..).step_by(2).find(|at| self.peek(*at) != ".").unwrap_or(0);
        let word =
            if self.peek(end + 1) == "not" { self.peek(end + 2) } else { self.peek(end + 1) };
        matches!(
            (self.peek(end), word),
            ("|", "default") | ("is", "defined" | "undefined" | "none")
        )
    }

    /// After a `[`: an index or a slice.
    fn subscript(&mut self, target: Code) -> Option<Code> {
        let mut inside = String::new();
        let mut is_slice = false;
        while !self.eat("]") {
            if self.eat(":") {
                is_slice = true;
                inside.push(':');
            } else {
                inside += &self.expression()?.text;
            }
        }
        Some(if is_slice {
            Code::tight(format!("({})[{inside}]", target.piped("__items").text))
        } else {
            target.piped(&format!("__index(key={inside})"))
        })
    }

    fn arguments(&mut self) -> Option<Vec<String>> {
        let mut arguments = Vec::new();
        if self.eat("(") {
            while !self.eat(")") {
                let name = self.word()?.text;
                self.expect("=")?;
                arguments.push(format!("{name}={}", self.expression()?.text));
                self.eat(",");
            }
        }
        Some(arguments)
    }

    /// A filter's name and arguments, as a call of `__apply`.
    pub fn filter_call(&mut self) -> Option<String> {
        let name = self.word()?;
        let mut arguments = vec![format!("__filter=\"{}\"", name.text)];
        arguments.extend(self.arguments()?);
        self.usage.calls.push((Callee::Filter, name));
        Some(format!("__apply({})", arguments.join(", ")))
    }

    fn filter(&mut self, input: &Code) -> Option<Code> {
        let (name, call) = (self.peek(0), self.filter_call()?);
        Some(match name {
            "default" => Code { field: input.field.clone(), ..input.piped(&call) },
            _ if name == "rich" || TEXT_FILTERS.contains(&name) => input.as_typed().piped(&call),
            _ => input.piped(&call),
        })
    }

    fn test(&mut self, input: &Code) -> Option<Code> {
        let not = if self.eat("not") { "not " } else { "" };
        let name = self.word()?;
        let code = Code::loose(format!(
            "{} is {not}{}({})",
            input.bracketed(),
            name.text,
            self.arguments()?.join(", ")
        ));
        self.usage.calls.push((Callee::Test, name));
        Some(code)
    }

    fn list(&mut self) -> Option<Code> {
        let (mut items, mut listed) = (Vec::new(), Vec::new());
        while !self.eat("]") {
            let mut item = if self.eat("...") {
                format!("...{}", self.expression()?.piped("__items").text)
            } else {
                let item = self.expression()?;
                listed.extend(item.string);
                item.text
            };
            if self.eat("for") {
                item = format!("{item} {}", self.loop_head()?);
                if self.eat("if") {
                    item = format!("{item} if {}", self.binding(ABOVE_TERNARY)?.text);
                }
            }
            items.push(item);
            self.eat(",");
        }
        Some(Code { listed, ..Code::tight(format!("[{}]", items.join(", "))) })
    }

    fn table(&mut self) -> Option<Code> {
        let mut entries = Vec::new();
        while !self.eat("}") {
            entries.push(if self.eat("...") {
                format!("...{}", self.expression()?.piped("__pairs").text)
            } else {
                let key = self.next()?.text;
                self.expect(":")?;
                format!("{key}: {}", self.expression()?.text)
            });
            self.eat(",");
        }
        Some(Code::tight(format!("{{ {} }}", entries.join(", "))))
    }

    /// After a `<`: the name and attributes of a component, through its `>` or `/>`.
    pub fn component_call(&mut self) -> Option<String> {
        let name = self.dotted_word()?;
        let mut call = format!("<{}", name.text);
        self.usage.calls.push((Callee::Component, name));
        while !matches!(self.peek(0), "/" | ">") {
            if self.eat("{") {
                self.expect("...")?;
                call += &format!(" {{...{} }}", self.expression()?.text);
                self.expect("}")?;
                continue;
            }
            let attribute = self.word()?;
            call += &format!(" {}", attribute.text);
            if !self.eat("=") {
                self.usage.paths.push(vec![attribute]);
            } else if self.eat("{") {
                call += &format!("={{ {} }}", self.expression()?.text);
                self.expect("}")?;
            } else {
                call += &format!("={}", self.next()?.text);
            }
        }
        call += if self.eat("/") { " />" } else { " >" };
        self.expect(">").map(|()| call)
    }
}
