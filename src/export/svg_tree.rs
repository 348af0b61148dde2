//! Writes a usvg tree as a group, in which its SVG art is shapes too.
//!
//! usvg writes such art as an embedded file, which some programs draw as a bitmap. It also writes the
//! art's definitions among those of the tree around it, where their ids collide.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use data_url::DataUrl;
use resvg::tiny_skia::Transform;
use resvg::usvg::{Group, ImageKind, Indent, Node, Tree, WriteOptions};

use crate::memo::Digest;
use crate::text::matrix;

/// A `<g>` element that holds all that is inside a tree's `<svg>` element.
pub fn tree_group(tree: &Tree, transform: Transform) -> String {
    let mut content = content_of(tree, "");
    if content.contains(" id=") {
        // The ids must differ from those of the face's other patches, and be the same in every
        // export, so they start with a digest of the patch.
        let digest = Digest::of(&content).to_string();
        content = content_of(tree, &format!("p{digest:.8}-"));
    }
    format!("<g transform=\"{}\">{content}</g>\n", matrix(transform))
}

/// What lies between a tree's `<svg …>` and `</svg>`, with `id_prefix` before each id.
fn content_of(tree: &Tree, id_prefix: &str) -> String {
    let options = WriteOptions {
        indent: Indent::None,
        id_prefix: Some(id_prefix.to_owned()),
        ..WriteOptions::default()
    };
    let mut markup = tree.to_string(&options);
    let mut art = Vec::new();
    visit_art(tree.root(), &mut |inner| art.push(inner.clone()));
    if !art.is_empty() {
        for (range, replacement) in art_edits(&markup, tree, &art, id_prefix).into_iter().rev() {
            markup.replace_range(range, &replacement);
        }
    }
    let inside =
        markup.split_once('>').and_then(|(_, rest)| rest.trim_end().strip_suffix("</svg>"));
    inside.unwrap_or_default().to_owned()
}

/// Calls `visit` with each piece of SVG art that a group shows, also in its masks and patterns.
fn visit_art(group: &Group, visit: &mut dyn FnMut(&Tree)) {
    for node in group.children() {
        match node {
            Node::Image(image) => {
                if let ImageKind::SVG(tree) = image.kind() {
                    visit(tree);
                }
                continue;
            }
            Node::Group(inner) => visit_art(inner, visit),
            Node::Path(_) | Node::Text(_) => {}
        }
        node.subroots(|root| visit_art(root, visit));
    }
}

/// The address of each of a tree's definitions, by its tag, in the order in which usvg writes them.
fn definitions(tree: &Tree) -> HashMap<&'static str, Vec<*const ()>> {
    fn addresses<T>(definitions: &[Arc<T>]) -> Vec<*const ()> {
        definitions.iter().map(|definition| Arc::as_ptr(definition).cast()).collect()
    }
    HashMap::from([
        ("linearGradient", addresses(tree.linear_gradients())),
        ("radialGradient", addresses(tree.radial_gradients())),
        ("pattern", addresses(tree.patterns())),
        ("clipPath", addresses(tree.clip_paths())),
        ("mask", addresses(tree.masks())),
        ("filter", addresses(tree.filters())),
    ])
}

/// The edits, in order, that take the definitions of the `art` out of a tree's markup, and put each
/// piece of it in the place of its `<image>`.
fn art_edits(
    markup: &str,
    tree: &Tree,
    art: &[Tree],
    id_prefix: &str,
) -> Vec<(Range<usize>, String)> {
    let Ok(document) = roxmltree::Document::parse(markup) else { return Vec::new() };
    let mut art_definitions = HashSet::new();
    for inner in art {
        art_definitions.extend(definitions(inner).into_values().flatten());
    }
    // For each tag, the definitions that are still to be met in the markup.
    let mut upcoming: HashMap<_, _> =
        definitions(tree).into_iter().map(|(tag, all)| (tag, all.into_iter())).collect();
    let by_file: HashMap<Vec<u8>, &Tree> = art
        .iter()
        .map(|inner| (inner.to_string(&WriteOptions::default()).into_bytes(), inner))
        .collect();
    let art_in = |image: roxmltree::Node| {
        let link = image.attributes().find(|attribute| attribute.name() == "href")?.value();
        let url = DataUrl::process(link).ok().filter(|url| url.mime_type().subtype == "svg+xml")?;
        by_file.get(&url.decode_to_vec().ok()?.0)
    };

    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    for element in document.descendants() {
        let tag = element.tag_name().name();
        if edits.last().is_some_and(|(edited, _)| edited.contains(&element.range().start)) {
            continue;
        }
        let definition = upcoming.get_mut(tag).and_then(Iterator::next);
        if definition.is_some_and(|address| art_definitions.contains(&address)) {
            edits.push((element.range(), String::new()));
        } else if tag == "image"
            && let Some(inner) = art_in(element)
        {
            let content = content_of(inner, &format!("{id_prefix}{}-", edits.len()));
            let is_visible = matches!(element.attribute("visibility"), None | Some("visible"));
            let replacement = if is_visible { content } else { String::new() };
            edits.push((element.range(), replacement));
        }
    }
    edits
}
