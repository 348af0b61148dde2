//! The names, comparisons and calls that an expression or a template uses.

use std::ops::Range;

/// A word in the source, and where it stands.
#[derive(Debug, Clone)]
pub struct Word {
    pub text: String,
    pub range: Range<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Callee {
    Filter,
    Test,
    Function,
    Component,
}

#[derive(Debug, Default)]
pub struct Usage {
    /// Each variable, with the literal keys that follow it: `vars`, `prices`, `small`.
    pub paths: Vec<Vec<Word>>,
    /// A name, and the string that it is compared with or searched for.
    pub comparisons: Vec<(String, Word)>,
    /// Names bound by `set`, `for` and components.
    pub locals: Vec<String>,
    pub calls: Vec<(Callee, Word)>,
    pub components: Vec<String>,
}
