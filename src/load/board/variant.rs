//! What the table of one variant of a board is read against.

use std::ops::RangeInclusive;

use crate::diag::{Diagnostics, Fallible};
use crate::expr::{Names, Value, value};
use crate::load::node::Node;
use crate::world::World;

/// Reads the numbers of one variant of a board, which may be expressions.
pub struct VariantReader<'a> {
    /// A table of every name that the expressions can use.
    pub variables: Value,
    pub world: &'a World,
    pub diagnostics: &'a Diagnostics,
}

impl VariantReader<'_> {
    /// The value of a name in this variant.
    pub fn lookup(&self, name: &str) -> Value {
        value::member(&self.variables, name).cloned().unwrap_or_else(Value::none)
    }

    /// The names that `lookup` knows.
    pub fn names(&self) -> Names {
        Names::default().with_members(&self.variables)
    }

    /// A whole number in a range, or an expression that gives one.
    pub fn whole(&self, node: &Node, range: RangeInclusive<i64>) -> Fallible<i64> {
        let expr = node.amount()?;
        if let Some(mistake) = expr.check(&self.names()).into_iter().next() {
            return Err(mistake);
        }
        let number = expr.number(&|name| self.lookup(name))?;
        let result = Node::scalar(value::number(number), &node.span);
        if value::number(number).is_f64() {
            let error = result.bad_value(format!("expected a whole number, found {number}"));
            return Err(error.hint("write a whole number, or use `//` to divide and round down"));
        }
        result.whole(range)
    }

    /// A whole number from 1, or an expression that gives one.
    pub fn count(&self, node: &Node) -> Fallible<usize> {
        let count = self.whole(node, 1..=i64::from(i32::MAX))?;
        Ok(count as usize)
    }
}
