//! Parses YAML into nodes, with its aliases and merge keys resolved.

use std::collections::HashMap;

use saphyr_parser::{Event, Parser, ScalarStyle};

use super::tree::{insert_once, syntax_error};
use super::{cells, size};
use crate::diag::{Diagnostic, Fallible, Span};
use crate::expr::{Value, value};
use crate::limits;
use crate::load::node::{Member, Members, Node, NodeContent};
use crate::world::File;

/// The parser's anchor id for a node that has no `&anchor`.
const NO_ANCHOR: usize = 0;
/// The key under which a mapping takes in the members of others.
const MERGE_KEY: &str = "<<";
/// A cell is a key and a value.
const NODES_PER_CELL: usize = 2;

/// Converts the parser's offsets, which count characters, into bytes, which spans count.
struct ByteOffsets {
    /// The end of each character that takes more than one byte.
    wide_ends: Vec<TextOffset>,
}

struct TextOffset {
    chars: usize,
    bytes: usize,
}

impl ByteOffsets {
    fn new(text: &str) -> ByteOffsets {
        let mut wide_ends = Vec::new();
        for (index, (offset, c)) in text.char_indices().enumerate() {
            if !c.is_ascii() {
                wide_ends.push(TextOffset { chars: index + 1, bytes: offset + c.len_utf8() });
            }
        }
        ByteOffsets { wide_ends }
    }

    fn of(&self, chars: usize) -> usize {
        let wide_before = self.wide_ends.partition_point(|end| end.chars <= chars);
        match self.wide_ends[..wide_before].last() {
            Some(end) => end.bytes + chars - end.chars,
            None => chars,
        }
    }
}

/// A sequence or mapping whose end has not been reached.
#[derive(Default)]
struct OpenCollection {
    /// The byte at which it starts.
    start: usize,
    anchor: usize,
    is_mapping: bool,
    /// In a mapping, keys and values take turns.
    items: Vec<Node>,
    /// How many nodes had been made when it started.
    nodes_before: usize,
}

/// A node that aliases may repeat.
struct AnchoredNode {
    node: Node,
    /// How many nodes each copy of it makes.
    node_count: usize,
}

/// Builds nodes from the parser's events.
struct TreeBuilder {
    /// From the outermost to the innermost. The first collects the file's documents.
    open: Vec<OpenCollection>,
    anchors: HashMap<usize, AnchoredNode>,
    /// The nodes made so far, with every copy. Aliases let a small file expand without end.
    node_count: usize,
}

/// `no` and `007` stay as they were typed, whatever YAML 1.1 made of them.
fn scalar(text: &str, style: ScalarStyle) -> Value {
    if style != ScalarStyle::Plain {
        return text.into();
    }
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Value::none(),
        "true" | "True" | "TRUE" => true.into(),
        "false" | "False" | "FALSE" => false.into(),
        _ => cells::number_or_text(text, false),
    }
}

/// Pairs a mapping's keys with their values. Its own members win over those that it merges in, and
/// of several mappings under one merge key the first wins.
fn mapping(keys_and_values: Vec<Node>) -> Fallible<Members> {
    let mut written = Members::new();
    let mut merged = Members::new();
    let mut items = keys_and_values.into_iter();
    while let Some(key) = items.next()
        && let Some(node) = items.next()
    {
        let name = value::text(&key.value());
        if name == MERGE_KEY {
            for base in node.one_or_more()?.iter().rev() {
                merged.extend(base.members()?.clone());
            }
        } else {
            insert_once(&mut written, name, Member::new(key.span, node))?;
        }
    }
    merged.extend(written);
    Ok(merged)
}

impl TreeBuilder {
    fn new() -> TreeBuilder {
        let documents = OpenCollection::default();
        TreeBuilder { open: vec![documents], anchors: HashMap::new(), node_count: 0 }
    }

    fn handle(&mut self, event: Event, span: &Span) -> Fallible<()> {
        match event {
            Event::Scalar(text, style, anchor, _) => {
                self.add(Node::scalar(scalar(&text, style), span), anchor, self.node_count, span)
            }
            Event::Alias(anchor) => self.add_alias(anchor, span),
            Event::SequenceStart(anchor, _) => self.start_collection(false, anchor, span),
            Event::MappingStart(anchor, _) => self.start_collection(true, anchor, span),
            Event::SequenceEnd | Event::MappingEnd => self.end_collection(span),
            _ => Ok(()),
        }
    }

    fn add_alias(&mut self, anchor: usize, span: &Span) -> Fallible<()> {
        let Some(anchored) = self.anchors.get(&anchor) else {
            return Err(syntax_error(span, "this alias refers to itself"));
        };
        let nodes_before = self.node_count;
        self.node_count += anchored.node_count;
        size::check_cells(self.node_count, span)?;
        self.add(anchored.node.clone(), NO_ANCHOR, nodes_before, span)
    }

    fn start_collection(&mut self, is_mapping: bool, anchor: usize, span: &Span) -> Fallible<()> {
        if self.open.len() > limits::NESTING {
            let message = format!("this is nested more than {} deep", limits::NESTING);
            let hint = "look for unclosed brackets, or for indentation that grows with each line";
            return Err(Diagnostic::limit(message).at(span).hint(hint));
        }
        self.open.push(OpenCollection {
            start: span.range.start,
            anchor,
            is_mapping,
            items: Vec::new(),
            nodes_before: self.node_count,
        });
        Ok(())
    }

    fn end_collection(&mut self, end: &Span) -> Fallible<()> {
        let Some(collection) = self.open.pop() else { return Ok(()) };
        let content = if collection.is_mapping {
            NodeContent::Table(mapping(collection.items)?)
        } else {
            NodeContent::List(collection.items)
        };
        let node = Node { span: end.source.span(collection.start..end.range.end), content };
        self.add(node, collection.anchor, collection.nodes_before, end)
    }

    /// Adds a finished node to the innermost collection. `nodes_before` is how many nodes had been
    /// made when it started, and `span` is where to report that the file is too large.
    fn add(&mut self, node: Node, anchor: usize, nodes_before: usize, span: &Span) -> Fallible<()> {
        self.node_count += 1;
        if anchor != NO_ANCHOR {
            let node_count = self.node_count - nodes_before;
            self.anchors.insert(anchor, AnchoredNode { node: node.clone(), node_count });
            self.node_count += node_count;
        }
        size::check_cells(self.node_count / NODES_PER_CELL, span)?;
        if let Some(parent) = self.open.last_mut() {
            let nodes_per_row = if parent.is_mapping { NODES_PER_CELL } else { 1 };
            size::check_rows(parent.items.len() / nodes_per_row, span)?;
            parent.items.push(node);
        }
        Ok(())
    }

    /// The file's documents, but for those that are empty or only a number or the like.
    fn into_documents(mut self) -> Vec<Node> {
        let mut documents = self.open.swap_remove(0).items;
        documents.retain(|document| {
            document.as_str().is_some() || !matches!(document.content, NodeContent::Scalar(_))
        });
        documents
    }
}

/// The file's one document. Several documents are a card each, and come back as a list.
pub fn parse(file: &File) -> Fallible<Node> {
    let source = file.source()?;
    let offsets = ByteOffsets::new(&source.text);
    let span_of_chars = |start: usize, end: usize| source.span(offsets.of(start)..offsets.of(end));
    let mut builder = TreeBuilder::new();
    for parsed in Parser::new_from_str(&source.text) {
        let (event, chars) = parsed.map_err(|error| {
            let start = error.marker().index();
            syntax_error(&span_of_chars(start, start + 1), error.info())
        })?;
        builder.handle(event, &span_of_chars(chars.start.index(), chars.end.index()))?;
    }
    let mut documents = builder.into_documents();
    if documents.len() == 1 {
        return Ok(documents.swap_remove(0));
    }
    Ok(Node { span: source.start(), content: NodeContent::List(documents) })
}
