//! The names, comparisons and calls that an expression or a template uses.

use std::ops::Range;

use indexmap::IndexSet;

/// A name or the content of a string, and the bytes of the source that spell it.
#[derive(Debug, Clone)]
pub struct CodeWord {
    pub text: String,
    pub range: Range<usize>,
}

/// A variable and the literal keys that follow it, as in `vars.prices['small']`.
#[derive(Debug)]
pub struct VariablePath {
    /// The top-level name that the path starts from.
    pub root: CodeWord,
    pub keys: Vec<CodeWord>,
}

/// A variable that is compared with a string, or searched for it, as in `type == "spell"`.
#[derive(Debug)]
pub struct StringComparison {
    pub variable: String,
    pub string: CodeWord,
}

/// The kinds of thing that code can call by name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Callee {
    Filter,
    Test,
    Function,
    /// A Tera component, which is a reusable part of a template.
    Component,
}

/// One call by name.
#[derive(Debug)]
pub struct Call {
    pub callee: Callee,
    pub name: CodeWord,
}

/// Everything in one expression or one template file that must be checked before it runs.
#[derive(Debug, Default)]
pub struct Usage {
    pub paths: Vec<VariablePath>,
    pub comparisons: Vec<StringComparison>,
    /// The names bound by `set`, by `for` and as the parameters of Tera components.
    pub locals: Vec<String>,
    pub calls: Vec<Call>,
    /// The names of the Tera components that it defines.
    pub components: Vec<CodeWord>,
}

/// The top-level names that these paths start from, each once.
pub fn roots<'a>(paths: impl IntoIterator<Item = &'a VariablePath>) -> Vec<String> {
    let roots: IndexSet<&String> = paths.into_iter().map(|path| &path.root.text).collect();
    roots.into_iter().cloned().collect()
}
