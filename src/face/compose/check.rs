//! What is wrong with a template's SVG, which usvg would pass over in silence.

use super::Composer;
use crate::diag::{Code, Diagnostic, excerpt, nearest, suggest};
use crate::face::css::Element;
use crate::face::{Fault, markup};

const OWN_ATTRIBUTES: [&str; 10] = [
    "data-box",
    "data-valign",
    "data-min-size",
    "data-line-height",
    "data-justify",
    "data-same-size",
    "data-line",
    "data-bleed",
    "data-optional",
    "data-icon",
];

pub fn malformed(svg: &str, error: &roxmltree::Error) -> Fault {
    let position = error.pos();
    let line_start: usize =
        svg.split_inclusive('\n').take(position.row as usize - 1).map(str::len).sum();
    let offset = svg[line_start..]
        .char_indices()
        .nth(position.col as usize - 1)
        .map_or(svg.len(), |(at, _)| line_start + at);
    let (offset, hint) = match error {
        roxmltree::Error::UnknownEntityReference(..)
        | roxmltree::Error::MalformedEntityReference(_) => {
            (offset, "write `&` as `&amp;`, and other characters as themselves")
        }
        roxmltree::Error::UnknownNamespace(..) => {
            (offset, "write `href` without a prefix, or declare the prefix on <svg>")
        }
        roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => {
            (svg.rfind('<').unwrap_or(0), "close every element, and end with </svg>")
        }
        _ => (offset, "close every tag and quote, also inside {% if %} blocks"),
    };
    // The position is in the output, which the designer never sees.
    let message = error.to_string().replace(&format!(" at {position}"), "");
    Fault {
        diagnostic: Diagnostic::new(
            Code::BadSvg,
            format!("this is not well-formed SVG: {message}"),
        )
        .hint(hint),
        offset,
        subject: String::new(),
    }
}

impl<'a> Composer<'a> {
    pub(in crate::face) fn check(&mut self, element: &Element<'a>) {
        let is_mesh = |id: &str| {
            self.ids
                .get(id)
                .is_some_and(|paint| matches!(paint.tag_name().name(), "meshgradient" | "hatch"))
        };
        if element.get("fill").into_iter().flat_map(markup::links).any(is_mesh) {
            let warning =
                Diagnostic::new(Code::IgnoredSvg, "mesh gradients and hatches are not drawn");
            self.fault(
                warning.hint("use a linear or radial gradient, or export this part as a picture"),
                element.offset_of("fill"),
                "",
            );
        }
        for &(name, value) in &element.properties {
            if let Some(wanted) = markup::expected(element.name, name, value) {
                let error = Diagnostic::new(
                    Code::BadSvg,
                    format!("`{name}` cannot be \"{}\"", excerpt(value, 40)),
                );
                self.fault(error.hint(format!("write {wanted}")), element.offset_of(name), value);
            }
            let is_unknown =
                name.starts_with("data-") && !OWN_ATTRIBUTES.contains(&name) && name != "data-name";
            if let Some(close) = is_unknown
                .then(|| {
                    nearest(&name["data-".len()..], OWN_ATTRIBUTES.map(|own| &own["data-".len()..]))
                })
                .flatten()
            {
                let warning = Diagnostic::new(Code::IgnoredSvg, format!("`{name}` does nothing"));
                self.fault(
                    warning.hint(format!("did you mean `data-{close}`?")),
                    element.offset_of(name),
                    "",
                );
            }
            let is_followed = !matches!(name, "shape-inside" | "shape-subtract");
            for id in markup::links(value)
                .filter(|id| is_followed && !self.ids.contains_key(id))
                .collect::<Vec<_>>()
            {
                let warning = Diagnostic::new(
                    Code::IgnoredSvg,
                    format!("`{name}` links to `#{id}`, and nothing has that id"),
                );
                self.fault(warning.hint(self.id_hint(id)), element.offset_of(name), id);
            }
        }
    }

    pub(super) fn id_hint(&self, id: &str) -> String {
        suggest(id, self.ids.keys().copied().collect::<std::collections::BTreeSet<_>>())
    }
}
