//! CSS variables, which are declared as `--name: value` and read with `var(--name)`.

use bumpalo::Bump;
use cssparser::{ParseError, Parser, Token};

use super::declaration::Declaration;
use super::value::Parsed;

/// The most variables that one value may read, counting those that they read in their turn. It
/// ends a circle of variables too.
const MOST_READS: usize = 100;
/// The longest that a value may grow, in bytes.
const MOST_BYTES: usize = 100_000;

/// The variables that are in force at an element.
#[derive(Clone, Copy, Default)]
pub struct Variables<'a>(Option<&'a VariableScope<'a>>);

/// The variables that one element declares, and those that it inherits.
struct VariableScope<'a> {
    /// The strongest declaration comes last.
    declared: &'a [Declaration<'a>],
    outer: Variables<'a>,
}

impl<'a> Variables<'a> {
    /// These variables, with the ones among `declarations` in front of them.
    pub(super) fn with(self, declarations: &[Declaration<'a>], arena: &'a Bump) -> Variables<'a> {
        let is_variable = |declaration: &&Declaration| {
            declaration.name.starts_with("--") && !declaration.value.is_empty()
        };
        let variables: Vec<Declaration> =
            declarations.iter().filter(is_variable).copied().collect();
        if variables.is_empty() {
            return self;
        }
        let declared = arena.alloc_slice_copy(&variables);
        Variables(Some(arena.alloc(VariableScope { declared, outer: self })))
    }

    /// A variable's value, and the variables that were in force where it was declared.
    fn find(self, name: &str) -> Option<(&'a str, Variables<'a>)> {
        let scope = self.0?;
        match scope.declared.iter().rfind(|declaration| declaration.name == name) {
            Some(declaration) => Some((declaration.value, self)),
            None => scope.outer.find(name),
        }
    }

    /// A value with each `var()` filled in. `None` if one has no value and no fallback.
    pub(super) fn fill_in(self, value: &str) -> Option<String> {
        let mut filler = Filler { output: String::new(), reads: 0 };
        filler.copy(&mut Parser::new(value), self).ok()?;
        Some(filler.output.trim().to_owned())
    }
}

/// Writes a value out again, with its variables filled in.
struct Filler {
    output: String,
    reads: usize,
}

impl Filler {
    fn copy(&mut self, input: &mut Parser, variables: Variables) -> Parsed<()> {
        loop {
            let start = input.position();
            let Ok(token) = input.next_including_whitespace().cloned() else { return Ok(()) };
            match token {
                Token::Function(name) if name.eq_ignore_ascii_case("var") => {
                    input.parse_nested_block(|arguments| self.read(arguments, variables))?;
                }
                Token::Function(_) => {
                    self.output += input.slice_from(start);
                    input.parse_nested_block(|arguments| self.copy(arguments, variables))?;
                    self.output.push(')');
                }
                _ => self.output += input.slice_from(start),
            }
        }
    }

    /// Writes what the arguments of one `var()` stand for.
    fn read(&mut self, arguments: &mut Parser, variables: Variables) -> Parsed<()> {
        self.reads += 1;
        if self.reads > MOST_READS || self.output.len() > MOST_BYTES {
            return Err(ParseError::unexpected_token());
        }
        let Some((value, in_force)) = variables.find(arguments.expect_ident()?) else {
            arguments.expect_comma()?;
            return self.copy(arguments, variables);
        };
        while arguments.next().is_ok() {}
        self.copy(&mut Parser::new(value), in_force)
    }
}
