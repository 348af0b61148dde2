//! Rewrites each tag of a template, and leaves the text between them alone.

use std::ops::Range;

use super::lexer::{self, Kind, Token};
use super::parser::Parser;
use super::trace;
use super::usage::{Usage, Word};

/// Gives the registered name of a file that is included or extended.
pub type Link<'a> = &'a mut dyn FnMut(&Word) -> String;

#[derive(Default)]
pub struct Rewritten {
    pub code: String,
    /// The same, writing a marker wherever its output can be traced to the source.
    pub traced: String,
    /// Where each tag starts in `code`, and its bytes in the source.
    pub tags: Vec<(usize, Range<usize>)>,
    pub usage: Usage,
}

/// Spends from the budget, for constructs that can repeat without evaluating anything.
fn toll(bytes: usize) -> String {
    format!("{bytes} | __spend")
}

fn statement(tokens: &[Token], usage: &mut Usage, link: Link) -> Option<String> {
    let mut parser = Parser::new(tokens, usage);
    if parser.eat("<") {
        return parser.component_call();
    }
    let keyword = parser.word()?.text;
    let code = match keyword.as_str() {
        "if" | "elif" => format!("{keyword} {}", parser.expression()?.text),
        "for" => parser.loop_head()?,
        "filter" => format!("filter {}", parser.filter_call()?),
        "set" | "set_global" => {
            let name = parser.word()?.text;
            let mut code = format!("{keyword} {name}");
            parser.usage.locals.push(name);
            if parser.eat("=") {
                code += &format!(" = {}", parser.expression()?.text);
            }
            while parser.eat("|") {
                code += &format!(" | {}", parser.filter_call()?);
            }
            code
        }
        "include" | "extends" => {
            let name = tokens.get(1).filter(|name| name.kind == Kind::Text && tokens.len() == 2)?;
            let text = name.text.get(1..name.text.len() - 1)?.replace("\\\\", "\\");
            return Some(format!(
                "{keyword} \"{}\"",
                link(&Word { text, range: name.range.clone() })
            ));
        }
        "component" => {
            let name = parser.dotted_word()?.text;
            let parameters = tokens.windows(2).filter(|pair| {
                matches!(pair[0].text, "(" | "," | "@" | "...") && pair[1].kind == Kind::Name
            });
            usage
                .locals
                .extend(parameters.map(|pair| pair[1].text.to_owned()).chain(["body".to_owned()]));
            usage.components.push(name);
            return None;
        }
        _ => return None,
    };
    parser.peek(0).is_empty().then_some(code)
}

struct Rewriter<'a> {
    text: &'a str,
    part: usize,
    out: Rewritten,
}

impl Rewriter<'_> {
    fn write(&mut self, code: &str) {
        self.out.code += code;
        self.out.traced += code;
    }

    fn mark(&mut self, offset: usize) {
        self.out.traced += &trace::marker(self.part, offset);
    }

    fn literal(&mut self, range: Range<usize>) {
        let mut from = range.start;
        for (at, _) in self.text[range.clone()].match_indices('<') {
            self.write(&self.text[from..range.start + at]);
            from = range.start + at;
            self.mark(from);
        }
        self.write(&self.text[from..range.end]);
    }

    /// The end of the `{% endraw %}` that follows `from`.
    fn end_of_raw(&self, from: usize) -> usize {
        let closers = self.text[from..].match_indices("{%").map(|(at, _)| from + at + 2);
        let closer = closers
            .into_iter()
            .find(|at| self.text[*at..].trim_start_matches('-').trim_start().starts_with("endraw"));
        closer.and_then(|at| Some(at + self.text[at..].find("%}")? + 2)).unwrap_or(self.text.len())
    }

    /// Rewrites the tag at `start`, and returns its end.
    fn tag(&mut self, start: usize, link: Link) -> usize {
        let text = self.text;
        let is_value = text[start..].starts_with("{{");
        let inner = start + if text[start + 2..].starts_with('-') { 3 } else { 2 };
        let (tokens, stop) = lexer::tokens(text, inner, if is_value { "}}" } else { "%}" });
        let end = (stop + if text[stop..].starts_with('-') { 3 } else { 2 }).min(text.len());
        let (opener, closer) = (&text[start..inner], &text[stop..end]);
        let (trims_before, trims_after) =
            (&opener[2..], if closer.starts_with('-') { "-" } else { "" });
        let keyword = tokens.first().map_or("", |token| token.text);
        if !is_value && keyword == "raw" {
            let end = self.end_of_raw(end);
            self.write(&text[start..end]);
            return end;
        }
        self.out.tags.push((self.out.code.len(), start..end));
        let code = if is_value {
            Parser::new(&tokens, &mut self.out.usage).expression().map(|code| code.shown().text)
        } else {
            statement(&tokens, &mut self.out.usage, link)
        };
        if is_value && trims_before.is_empty() {
            self.mark(start);
        }
        if !is_value && matches!(keyword, "include" | "<") {
            self.write(&format!("{{{{{trims_before} {} }}}}", toll(0)));
        }
        self.write(&code.map_or_else(
            || text[start..end].to_owned(),
            |code| format!("{opener} {code} {closer}"),
        ));
        if is_value && trims_after.is_empty() {
            self.mark(end);
        }
        if !is_value && keyword == "for" {
            // Text that a loop writes into a `set` block never reaches the capped output.
            let body = text[end..].find("endfor").unwrap_or(0);
            self.write(&format!("{{{{ {} {trims_after}}}}}", toll(body)));
        }
        end
    }
}

/// Rewrites a template whose syntax Tera has accepted. `part` tells its markers from others'.
pub fn rewrite(text: &str, part: usize, link: Link) -> Rewritten {
    let mut rewriter = Rewriter { text, part, out: Rewritten::default() };
    let mut at = 0;
    let next_tag = |from: usize| {
        text[from..]
            .match_indices('{')
            .map(|(found, _)| from + found)
            .find(|start| text[start + 1..].starts_with(['{', '%', '#']))
    };
    while let Some(start) = next_tag(at) {
        rewriter.literal(at..start);
        at = if text[start..].starts_with("{#") {
            let end = text[start + 2..].find("#}").map_or(text.len(), |found| start + found + 4);
            rewriter.write(&text[start..end]);
            end
        } else {
            rewriter.tag(start, link)
        };
    }
    rewriter.literal(at..text.len());
    rewriter.out
}
