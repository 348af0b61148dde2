//! The rules of a document's `<style>` elements.

use std::cell::RefCell;

use bumpalo::Bump;
use cssparser::{Delimiter, Parser, Token};
use roxmltree::{Document, Node};
use selectors::context::SelectorCaches;

use super::declaration::{Declaration, declarations};
use super::selector::{self, Selector, SelectorError};
use super::value::{Parsed, components, rest, url};
use crate::diag::{Code, Diagnostic, excerpt};
use crate::expr::LINE_BREAK;
use crate::face::fault::{Fault, QUOTED_CHARS};

/// One selector of a rule, with the rule's declarations.
struct StyleRule<'a> {
    selector: Selector,
    declarations: &'a [Declaration<'a>],
}

/// All the rules of a document.
pub struct StyleSheet<'a> {
    /// The weakest rule comes first.
    rules: Vec<StyleRule<'a>>,
    /// A warning for each part that a browser would apply, and that is not applied here.
    pub faults: Vec<Fault>,
    caches: RefCell<SelectorCaches>,
    arena: &'a Bump,
}

impl<'a> StyleSheet<'a> {
    pub fn of(document: &'a Document<'a>, arena: &'a Bump) -> StyleSheet<'a> {
        let mut sheet =
            StyleSheet { rules: Vec::new(), faults: Vec::new(), caches: RefCell::default(), arena };
        for node in document.descendants() {
            if let Some(instruction) = node.pi()
                && instruction.target == "xml-stylesheet"
            {
                sheet.faults.push(Fault::new(other_file("<?xml-stylesheet?>"), node.range().start));
            } else if is_style_for_print(node) {
                let texts = node.children().filter(Node::is_text).filter_map(|text| text.text());
                let css = arena.alloc_str(&texts.collect::<String>().replace(LINE_BREAK, " "));
                sheet.read_rules(&mut Parser::new(css), node.range().start);
            }
        }
        sheet.rules.sort_by_key(|rule| rule.selector.specificity());
        sheet
    }

    /// The declarations of each rule that picks the element, the weakest first.
    pub fn declarations_for(&self, node: Node) -> Vec<Declaration<'a>> {
        let caches = &mut *self.caches.borrow_mut();
        let matching =
            self.rules.iter().filter(|rule| selector::matches(&rule.selector, node, caches));
        matching.flat_map(|rule| rule.declarations).copied().collect()
    }

    /// Reads rules to the end of `input`. `offset` is that of their `<style>` element.
    fn read_rules(&mut self, input: &mut Parser<'a>, offset: usize) {
        loop {
            skip_html_comment_marks(input);
            let ends = Delimiter::CurlyBracketBlock | Delimiter::Semicolon;
            let prelude: Parsed<_> = input.parse_until_before(ends, |input| Ok(rest(input)));
            let Ok(prelude) = prelude else { return };
            let warning = match input.next() {
                Ok(Token::CurlyBracketBlock) => {
                    let read: Parsed<_> = input.parse_nested_block(|block| {
                        let warning = self.read_rule(prelude, block, offset);
                        rest(block);
                        Ok(warning)
                    });
                    read.unwrap_or_default()
                }
                Ok(_) => warn_of_import(prelude),
                Err(_) => return,
            };
            if let Some(warning) = warning {
                self.faults.push(Fault::new(warning, offset));
            }
        }
    }

    /// Reads a rule that has a block. Returns a warning if it cannot be applied.
    fn read_rule(
        &mut self,
        prelude: &str,
        block: &mut Parser<'a>,
        offset: usize,
    ) -> Option<Diagnostic> {
        if !prelude.starts_with('@') {
            return self.read_style_rule(prelude, block);
        }
        let keyword = *components(prelude).first()?;
        match keyword.to_ascii_lowercase().as_str() {
            "@media" if is_for_print(&prelude[keyword.len()..]) => self.read_rules(block, offset),
            "@supports" | "@layer" | "@scope" | "@container" => {
                return Some(not_applied(prelude).hint("move its rules out of it"));
            }
            _ => {}
        }
        None
    }

    fn read_style_rule(&mut self, prelude: &str, block: &mut Parser<'a>) -> Option<Diagnostic> {
        let mut selectors = Vec::new();
        let mut unsupported = None;
        // A browser drops the whole list for one bad selector. A loop in a template easily leaves one.
        let texts = Parser::new(prelude)
            .parse_comma_separated_ignoring_errors::<_, _, ()>(|input| Ok(rest(input)));
        for text in texts {
            match selector::parse_selector(text) {
                Ok(selector) => selectors.push(selector),
                Err(SelectorError::Malformed) => {}
                Err(SelectorError::Unsupported) => {
                    unsupported = Some(not_applied(text).hint("select the elements by a class"));
                }
            }
        }
        let nested = has_nested_rule(block).then(|| {
            let message =
                format!("the rules inside `{}` are not applied", excerpt(prelude, QUOTED_CHARS));
            Diagnostic::new(Code::IgnoredSvg, message).hint("write each as a rule of its own")
        });
        let mut declarations = declarations(block, self.arena);
        declarations.retain(|declaration| !declaration.value.is_empty());
        let declarations = &*self.arena.alloc_slice_copy(&declarations);
        self.rules
            .extend(selectors.into_iter().map(|selector| StyleRule { selector, declarations }));
        unsupported.or(nested)
    }
}

/// Whether a rule's block holds another. The block is left unread.
fn has_nested_rule(block: &mut Parser) -> bool {
    let start = block.state();
    let mut has_block = false;
    while let Ok(token) = block.next() {
        has_block |= *token == Token::CurlyBracketBlock;
    }
    block.reset(&start);
    has_block
}

/// Old files wrap their CSS in `<!--` and `-->`.
fn skip_html_comment_marks(input: &mut Parser) {
    let skip_one = |input: &mut Parser| match input.next() {
        Ok(Token::CDO | Token::CDC) => Ok(()),
        _ => Err(()),
    };
    while input.try_parse(skip_one).is_ok() {}
    input.skip_whitespace();
}

fn is_style_for_print(node: Node) -> bool {
    node.tag_name().name() == "style"
        && node.attribute("type").is_none_or(|kind| matches!(kind, "" | "text/css"))
        && node.attribute("media").is_none_or(|media| media == "screen" || is_for_print(media))
}

/// Whether a list of media queries holds on paper. One that tests a screen's features does not.
fn is_for_print(queries: &str) -> bool {
    queries.to_ascii_lowercase().split(',').any(|query| {
        let words: Vec<&str> = query.split_whitespace().collect();
        matches!(words[..], [] | ["all" | "print"] | ["only", "all" | "print"] | ["not", "screen"])
    })
}

/// An import from the web is for a font, and a font that is missing has a warning of its own.
fn warn_of_import(prelude: &str) -> Option<Diagnostic> {
    let ["@import", file, ..] = components(prelude)[..] else { return None };
    let file = url(file).unwrap_or(file.trim_matches(['\'', '"']));
    let is_on_web = ["http:", "https:", "//"].iter().any(|start| file.starts_with(start));
    (!is_on_web).then(|| other_file(prelude))
}

fn other_file(link: &str) -> Diagnostic {
    not_applied(link).hint("bring the file in with <style>{% include \"FILE.css\" %}</style>")
}

fn not_applied(css: &str) -> Diagnostic {
    let message = format!("`{}` is not applied", excerpt(css, QUOTED_CHARS));
    Diagnostic::new(Code::IgnoredSvg, message)
}
