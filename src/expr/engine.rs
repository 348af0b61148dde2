//! Makes Tera instances that have our operators, filters, tests and escaping.

use std::io::Write;
use std::sync::LazyLock;

use tera::{Kwargs, State, Tera, Value};

use super::access::{self, Access};
use super::error::{RenderError, RenderResult};
use super::escape::{Dialect, svg_escaped};
use super::render_state::{RenderState, for_tera};
use super::strictness::Strictness;
use super::{apply, budget, filters, is_tests, markup, operators, value};
use crate::diag::markdown_escaped;

/// An instance to add a template's files to.
pub fn for_templates(dialect: Dialect) -> Tera {
    build(Strictness::Template, dialect)
}

/// An instance to add one expression to.
pub fn for_rules() -> Tera {
    static RULES: LazyLock<Tera> = LazyLock::new(|| build(Strictness::Rule, Dialect::Plain));
    RULES.clone()
}

fn build(strictness: Strictness, dialect: Dialect) -> Tera {
    let mut tera = Tera::new();
    add_operators(&mut tera, strictness, dialect);
    add_tests(&mut tera, strictness, dialect);
    for (name, filter) in filters::ADDED {
        add_filter(&mut tera, name, filter);
    }
    add_filter(&mut tera, "rich", move |text, args| markup::rich_text(text, args, dialect));
    add_filter(&mut tera, "__show", move |shown, _| show(shown, dialect));
    add_filter(&mut tera, "__keep", keep);
    add_filter(&mut tera, "__typed", |field, args| {
        Ok(typed_word(field, args).unwrap_or_else(|| field.clone()))
    });
    tera.register_filter("__apply", move |input: &Value, args: Kwargs, state: &State| {
        for_tera(apply::apply(input, &args, state, dialect))
    });
    tera.register_filter("__spend", |bytes: usize, _: Kwargs, _: &State| {
        for_tera(budget::spend_on_text(bytes)).map(|()| "")
    });
    set_escaping(&mut tera, dialect);
    tera
}

fn add_filter(
    tera: &mut Tera,
    name: &'static str,
    filter: impl Fn(&Value, &Kwargs) -> RenderResult<Value> + Send + Sync + 'static,
) {
    tera.register_filter(name, move |input: &Value, args: Kwargs, _: &State| {
        for_tera(filter(input, &args))
    });
}

/// Adds the filters that rewritten code calls in place of operators, keys and loops.
fn add_operators(tera: &mut Tera, strictness: Strictness, dialect: Dialect) {
    for (operator, filter) in operators::BINARY {
        add_filter(tera, filter, move |left, args| {
            operators::binary(operator, left, &only_argument(args), strictness, dialect)
        });
    }
    for access in Access::ALL {
        add_filter(tera, access.filter(), move |target, args| {
            access.look_into(&letters_or_items(target, dialect)?, &only_argument(args), strictness)
        });
    }
    add_filter(tera, "__items", move |list, _| {
        access::loop_items(&letters_or_items(list, dialect)?, strictness)
    });
    add_filter(tera, "__pairs", move |table, _| access::loop_pairs(table, strictness));
    add_filter(tera, "__or_zero", move |end, _| access::range_end(end, strictness));
}

/// A value that is about to be indexed, sliced or looped over. Rich text cannot keep its tags.
fn letters_or_items(value: &Value, dialect: Dialect) -> RenderResult<Value> {
    let action = "bold text or icons cannot be taken apart letter by letter";
    markup::refuse_tags(value, dialect, action, "text[:10] | rich")?;
    markup::for_comparing(value, dialect)
}

/// A filter's only argument, even if it is `none` or undefined.
fn only_argument(args: &Kwargs) -> Value {
    args.iter().next().map_or_else(Value::undefined, |(_, argument)| argument.clone())
}

fn add_tests(tera: &mut Tera, strictness: Strictness, dialect: Dialect) {
    for (name, test) in is_tests::REPLACED {
        tera.register_test(name, move |input: &Value, args: Kwargs, _: &State| {
            if input.is_none() {
                return for_tera(strictness.left_out(false));
            }
            for_tera(markup::for_comparing(input, dialect).and_then(|input| test(&input, &args)))
        });
    }
    tera.register_test("defined", |input: &Value, _: Kwargs, _: &State| !value::is_absent(input));
    tera.register_test("undefined", |input: &Value, _: Kwargs, _: &State| value::is_absent(input));
}

fn set_escaping(tera: &mut Tera, dialect: Dialect) {
    // The empty suffix matches every template's name.
    tera.autoescape_on([""]);
    tera.set_escape_fn(match dialect {
        Dialect::Svg => |text, out: &mut dyn Write| out.write_all(svg_escaped(text).as_bytes()),
        Dialect::Markdown => {
            |text, out: &mut dyn Write| out.write_all(markdown_escaped(text).as_bytes())
        }
        Dialect::Plain => |text, out: &mut dyn Write| out.write_all(text.as_bytes()),
    });
}

/// The `__show` filter, which ends every `{{ }}` tag, so that values print our way and not Tera's.
fn show(shown: &Value, dialect: Dialect) -> RenderResult<Value> {
    budget::spend_on_value(shown)?;
    if shown.is_undefined() {
        Err(RenderError::NoValue)
    } else if shown.is_string() {
        Ok(markup::settled(shown, dialect))
    } else if let Some(items) = shown.as_array() {
        markup::listed(items, dialect)
    } else {
        Ok(Value::from(value::text(shown)))
    }
}

/// The `__keep` filter, which ends an expression and hands its value to the caller of the render.
fn keep(kept: &Value, _: &Kwargs) -> RenderResult<Value> {
    if kept.is_undefined() {
        return Err(RenderError::NoValue);
    }
    RenderState::with_current(|state| state.kept = Some(kept.clone()));
    // Tera must print something, but nobody reads it.
    Ok(Value::from(false))
}

/// The word that the card's yes or no was typed as, in the field that the argument `name` names.
fn typed_word(field: &Value, args: &Kwargs) -> Option<Value> {
    let truth = field.as_bool()?;
    let name = args.get::<&str>("name").ok()??;
    let word = RenderState::with_current(|state| value::member(&state.typed_words, name).cloned())?;
    // A local variable may have the field's name, and the opposite value.
    let agrees = word.as_str().and_then(value::truth) == Some(truth);
    agrees.then_some(word)
}
