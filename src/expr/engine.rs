//! Tera instances with our operators, filters and escaping, and the errors that they raise.

use std::cell::RefCell;
use std::io;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use tera::{Context, Error, ErrorKind, Kwargs, State, Tera, TeraResult, Value};

use super::operators::{self, NEEDS_NUMBERS, Strictness};
use super::usage::Callee;
use super::{Lookup, budget, filters, rich, value};
use crate::diag::{Code, Diagnostic, Span, xml_escaped};

/// Stands for a line break typed in a value, since SVG reads a newline as a space.
pub const LINE_BREAK: char = '\u{2028}';

/// Looked up for a table of how the card's yes-or-no cells were typed, so that they print that way.
pub const AS_TYPED: &str = "__typed";

const TERA_FILTERS: &str = "abs capitalize default escape escape_html escape_xml first float get group_by indent int join last \
    length lower newlines_to_br nth pairs pluralize replace reverse rich round safe sort split str title trim trim_end trim_start \
    truncate unique upper values wordcount";
/// Tera's filters that take only text.
pub const TEXT_FILTERS: [&str; 8] =
    ["upper", "lower", "title", "capitalize", "trim", "truncate", "replace", "split"];
const TESTS: &str = "array bool containing defined divisible_by ending_with even float integer iterable map none number odd \
    starting_with string undefined";
const FUNCTIONS: &str = "range super throw";

/// What a template writes, which decides how values are escaped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Svg,
    Markdown,
    Plain,
}

thread_local! {
    /// Tera only renders text, so an expression's value leaves through here.
    static KEPT: RefCell<Option<Value>> = const { RefCell::new(None) };
    static TYPED: RefCell<Value> = RefCell::new(Value::none());
}

pub fn svg_escaped(text: &str) -> String {
    xml_escaped(text).replace('\n', LINE_BREAK.encode_utf8(&mut [0; 3]))
}

pub fn markdown_escaped(text: &str) -> String {
    let escape = |c: char| {
        [c.is_ascii_punctuation().then_some('\\'), Some(if c.is_control() { ' ' } else { c })]
    };
    text.chars().flat_map(escape).flatten().collect()
}

/// Pays in advance for the filters whose output can dwarf their input.
fn pay_for_growth(filter: &str, input: &Value, args: &Kwargs) -> TeraResult<()> {
    let length = |name: &str| args.get::<&str>(name).ok().flatten().map_or(0, str::len);
    let size = input.as_str().map_or_else(|| input.len().unwrap_or(0), str::len);
    budget::spend_on_text(match filter {
        "replace" => (size / length("from").max(1) + 1).saturating_mul(length("to")),
        "join" => size.saturating_mul(length("sep")),
        "indent" => size.saturating_mul(args.get::<usize>("width").ok().flatten().unwrap_or(4)),
        "split" => size.saturating_mul(16),
        "length" | "first" | "last" | "nth" | "get" | "keys" | "copies" | "default" => {
            return budget::spend(1);
        }
        _ => 0,
    })?;
    budget::spend_on(input)
}

/// Calls the filter that `__filter` names, unless its input is left out.
fn apply(input: &Value, args: Kwargs, state: &State) -> TeraResult<Value> {
    let name = args.must_get::<String>("__filter")?;
    pay_for_growth(&name, input, &args)?;
    let own_args = args.iter().filter(|(key, _)| key.as_str() != Some("__filter"));
    let args =
        Kwargs::new(Arc::new(own_args.map(|(key, value)| (key.clone(), value.clone())).collect()));
    let is_blank = value::is_absent(input) || input.as_str() == Some("");
    let result = match name.as_str() {
        "default" if is_blank => state.call_filter(&name, &Value::undefined(), args)?,
        _ if input.is_undefined() => return Err(operators::no_value()),
        _ if input.is_none() => Value::none(),
        _ if TEXT_FILTERS.contains(&name.as_str()) && (input.is_number() || input.is_bool()) => {
            state.call_filter(&name, &Value::from(value::text(input)), args)?
        }
        _ => state.call_filter(&name, &operators::given_members(input), args)?,
    };
    Ok(result.as_f64().filter(|_| result.is_f64()).map_or(result, value::number))
}

fn show(shown: &Value, _: Kwargs, _: &State) -> TeraResult<Value> {
    budget::spend_on(shown)?;
    match shown {
        _ if shown.is_undefined() => Err(operators::no_value()),
        _ if shown.is_string() => Ok(shown.clone()),
        _ => Ok(Value::from(value::text(shown))),
    }
}

/// The word that the card has for a yes or a no in the field `name`.
fn as_typed(field: &Value, args: &Kwargs) -> Option<Value> {
    let (truth, name) = (field.as_bool()?, args.get::<&str>("name").ok()??);
    let typed = TYPED.with_borrow(|all| value::member(all, name).cloned())?;
    (typed.as_str().and_then(value::truth) == Some(truth)).then_some(typed)
}

fn build(strictness: Strictness, dialect: Dialect) -> Tera {
    let mut tera = Tera::new();
    operators::register(&mut tera, strictness);
    filters::register(&mut tera);
    tera.register_filter("__apply", apply);
    tera.register_filter("__show", show);
    tera.register_filter("__typed", move |field: &Value, args: Kwargs, _: &State| {
        as_typed(field, &args)
            .filter(|_| strictness == Strictness::Template)
            .unwrap_or_else(|| field.clone())
    });
    tera.register_filter("__keep", |kept: &Value, _: Kwargs, _: &State| {
        if kept.is_undefined() {
            Err(operators::no_value())
        } else {
            Ok(KEPT.replace(Some(kept.clone())).is_some())
        }
    });
    tera.register_filter("__spend", |bytes: usize, _: Kwargs, _: &State| {
        budget::spend_on_text(bytes).map(|()| "")
    });
    tera.register_filter("rich", move |text: &Value, _: Kwargs, _: &State| match dialect {
        Dialect::Svg => Value::safe_string(&rich::markup(&value::text(text))),
        Dialect::Markdown => Value::safe_string(
            &value::text(text).replace('|', "\\|").replace('<', "\\<").replace('\n', " "),
        ),
        Dialect::Plain => text.clone(),
    });
    // The empty suffix matches every template's name.
    tera.autoescape_on([""]);
    tera.set_escape_fn(match dialect {
        Dialect::Svg => |text, out: &mut dyn io::Write| out.write_all(svg_escaped(text).as_bytes()),
        Dialect::Markdown => {
            |text, out: &mut dyn io::Write| out.write_all(markdown_escaped(text).as_bytes())
        }
        Dialect::Plain => |text, out: &mut dyn io::Write| out.write_all(text.as_bytes()),
    });
    tera
}

pub fn for_templates(dialect: Dialect) -> Tera {
    build(Strictness::Template, dialect)
}

pub fn for_rules() -> Tera {
    static RULES: LazyLock<Tera> = LazyLock::new(|| build(Strictness::Rule, Dialect::Plain));
    RULES.clone()
}

/// The names that can be called, other than components.
pub fn callable(callee: Callee) -> Vec<&'static str> {
    match callee {
        Callee::Filter => {
            TERA_FILTERS.split_whitespace().chain(filters::ADDED.map(|(name, _)| name)).collect()
        }
        Callee::Test => TESTS.split_whitespace().collect(),
        Callee::Function => FUNCTIONS.split_whitespace().collect(),
        Callee::Component => Vec::new(),
    }
}

pub fn render(tera: &Tera, name: &str, roots: &[String], lookup: Lookup) -> TeraResult<String> {
    let mut context = Context::new();
    for root in roots {
        context.insert_value(root.clone(), lookup(root));
    }
    budget::reset();
    let mut output = budget::Output::default();
    tera.render_to(name, &context, &mut output)?;
    Ok(String::from_utf8(output.0)?)
}

pub fn set_typed(cells: Value) {
    TYPED.set(cells);
}

/// The value that the last render passed to `__keep`.
pub fn kept() -> Value {
    KEPT.take().unwrap_or_else(Value::none)
}

/// An error's message, and the template and bytes that it points at.
pub fn dissect(error: &Error) -> (String, Option<(&str, Range<usize>)>) {
    match error.kind() {
        ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) => {
            (report.message().to_owned(), Some((report.filename(), report.span().range.clone())))
        }
        ErrorKind::Io(_) => (budget::EXHAUSTED.to_owned(), None),
        other => (
            other
                .to_string()
                .lines()
                .next()
                .unwrap_or_default()
                .trim_start_matches("error: ")
                .to_owned(),
            None,
        ),
    }
}

/// A failure to evaluate the tag or expression at `span`.
pub fn failure(code: Code, message: &str, span: &Span) -> Diagnostic {
    if message == budget::EXHAUSTED {
        return Diagnostic::limit(message).at(span);
    }
    let hint = match message.contains(NEEDS_NUMBERS) {
        true if span.text().contains('|') => {
            "a filter binds tighter than arithmetic: write `(a + b) | filter`"
        }
        true => "write numbers without quotes, and join text with `~`",
        false if message.contains("`integer`") => {
            "a default of 0 allows only whole numbers; declare the argument as `x: number = 0`"
        }
        false => "correct the expression, or the value that it is given",
    };
    Diagnostic::new(code, message).at(span).hint(hint)
}
