//! Rewrites each tag of a template file, and leaves the text between the tags alone.

use std::ops::Range;

use super::lexer::{self, Token, TokenKind};
use super::parser::Parser;
use super::trace;
use super::usage::{CodeWord, Usage};

/// The length of each of `{{`, `}}`, `{%`, `%}`, `{#` and `#}`.
const DELIMITER_LENGTH: usize = 2;

/// Takes the name of a file that is included or extended, and gives the name that Tera knows it by.
pub type ResolveFile<'a> = &'a mut dyn FnMut(&CodeWord) -> String;

/// One template file, rewritten.
#[derive(Default)]
pub struct Rewritten {
    /// The code that Tera runs.
    pub code: String,
    /// The same code, which also writes a marker wherever its output can be traced to the source.
    pub traced_code: String,
    pub usage: Usage,
    origins: Vec<TagOrigin>,
}

/// Where one tag of the rewritten code came from.
struct TagOrigin {
    start_in_code: usize,
    range_in_source: Range<usize>,
}

impl Rewritten {
    /// The bytes of the source tag that became the code at `offset`.
    pub fn source_tag(&self, offset: usize) -> Option<Range<usize>> {
        let origin = self.origins.iter().rfind(|origin| origin.start_in_code <= offset)?;
        Some(origin.range_in_source.clone())
    }
}

/// Rewrites a file whose syntax Tera has accepted. `file_index` tells its markers from those of the
/// template's other files.
pub fn rewrite(source: &str, file_index: usize, resolve: ResolveFile) -> Rewritten {
    let mut rewriter = Rewriter { source, file_index, output: Rewritten::default() };
    let mut position = 0;
    while let Some(start) = next_opener(source, position) {
        rewriter.copy_text(position..start);
        position = if source[start..].starts_with("{#") {
            rewriter.copy_comment(start)
        } else {
            rewriter.rewrite_tag(&SourceTag::read(source, start), resolve)
        };
    }
    rewriter.copy_text(position..source.len());
    rewriter.output
}

/// Where the next tag or comment starts, at or after `from`.
fn next_opener(source: &str, from: usize) -> Option<usize> {
    let mut braces = source[from..].match_indices('{').map(|(offset, _)| from + offset);
    braces.find(|brace| source[brace + 1..].starts_with(['{', '%', '#']))
}

/// The position after the next `closer` from `from` on, or else the end of the source.
fn end_of(closer: &str, source: &str, from: usize) -> usize {
    source[from..].find(closer).map_or(source.len(), |offset| from + offset + closer.len())
}

/// The position after the next `{% endraw %}` from `from` on, or else the end of the source.
fn end_of_raw(source: &str, from: usize) -> usize {
    for (offset, opener) in source[from..].match_indices("{%") {
        let inside = from + offset + opener.len();
        if source[inside..].trim_start_matches('-').trim_start().starts_with("endraw") {
            return end_of("%}", source, inside);
        }
    }
    source.len()
}

/// A `{{ }}` or `{% %}` tag as the designer wrote it.
struct SourceTag<'a> {
    range: Range<usize>,
    /// Whether it is a `{{ }}`, which prints a value.
    prints: bool,
    /// The delimiters, each with its `-` if it has one.
    opener: &'a str,
    closer: &'a str,
    /// Whether a `-` strips the white space before the tag.
    trims_before: bool,
    /// Whether a `-` strips the white space after the tag.
    trims_after: bool,
    tokens: Vec<Token<'a>>,
}

impl<'a> SourceTag<'a> {
    fn read(source: &'a str, start: usize) -> SourceTag<'a> {
        let prints = source[start..].starts_with("{{");
        let trims_before = source[start + DELIMITER_LENGTH..].starts_with('-');
        let inside = start + DELIMITER_LENGTH + usize::from(trims_before);
        let content = lexer::tag_content(source, inside, if prints { "}}" } else { "%}" });
        let trims_after = source[content.end..].starts_with('-');
        let end = (content.end + DELIMITER_LENGTH + usize::from(trims_after)).min(source.len());
        SourceTag {
            range: start..end,
            prints,
            opener: &source[start..inside],
            closer: &source[content.end..end],
            trims_before,
            trims_after,
            tokens: content.tokens,
        }
    }

    /// The first token of a `{% %}` tag.
    fn keyword(&self) -> Option<&'a str> {
        if self.prints { None } else { self.tokens.first().map(|token| token.text) }
    }
}

struct Rewriter<'a> {
    source: &'a str,
    file_index: usize,
    output: Rewritten,
}

impl Rewriter<'_> {
    fn write(&mut self, code: &str) {
        self.output.code += code;
        self.output.traced_code += code;
    }

    /// Makes the traced code say that its next output comes from this byte of the source.
    fn mark(&mut self, offset: usize) {
        self.output.traced_code += &trace::marker(self.file_index, offset);
    }

    /// Copies text that has no Tera tags, and marks the start of each XML tag in it.
    fn copy_text(&mut self, range: Range<usize>) {
        let mut copied_to = range.start;
        for (offset, _) in self.source[range.clone()].match_indices('<') {
            let bracket = range.start + offset;
            self.write(&self.source[copied_to..bracket]);
            self.mark(bracket);
            copied_to = bracket;
        }
        self.write(&self.source[copied_to..range.end]);
    }

    /// Copies the comment at `start`, and returns its end.
    fn copy_comment(&mut self, start: usize) -> usize {
        let end = end_of("#}", self.source, start + DELIMITER_LENGTH);
        self.write(&self.source[start..end]);
        end
    }

    /// Rewrites a tag, or copies a whole `raw` block, and returns its end.
    fn rewrite_tag(&mut self, tag: &SourceTag, resolve: ResolveFile) -> usize {
        if tag.keyword() == Some("raw") {
            let end = end_of_raw(self.source, tag.range.end);
            self.write(&self.source[tag.range.start..end]);
            return end;
        }
        self.output.origins.push(TagOrigin {
            start_in_code: self.output.code.len(),
            range_in_source: tag.range.clone(),
        });
        if tag.prints {
            self.rewrite_printing_tag(tag);
        } else {
            self.rewrite_statement_tag(tag, resolve);
        }
        tag.range.end
    }

    fn rewrite_printing_tag(&mut self, tag: &SourceTag) {
        let expression = Parser::new(&tag.tokens, &mut self.output.usage).expression();
        // A marker beside a `-` would stand between it and the white space that it strips.
        if !tag.trims_before {
            self.mark(tag.range.start);
        }
        self.write_tag(tag, expression.map(|code| code.shown().text));
        if !tag.trims_after {
            self.mark(tag.range.end);
        }
    }

    /// Includes, Tera components and loops can repeat without evaluating anything, so each gets a
    /// tag beside it that spends from the budget. That tag takes over the `-` on its side.
    fn rewrite_statement_tag(&mut self, tag: &SourceTag, resolve: ResolveFile) {
        let code = statement(&tag.tokens, &mut self.output.usage, resolve);
        if matches!(tag.keyword(), Some("include" | "<")) {
            let opener = if tag.trims_before { "{{-" } else { "{{" };
            self.write(&format!("{opener} 0 | __spend }}}}"));
        }
        self.write_tag(tag, code);
        if tag.keyword() == Some("for") {
            // Each turn pays for the loop's body, since text that a loop writes into a `set` block
            // never reaches the limit on output.
            let body_length = self.source[tag.range.end..].find("endfor").unwrap_or(0);
            let closer = if tag.trims_after { "-}}" } else { "}}" };
            self.write(&format!("{{{{ {body_length} | __spend {closer}"));
        }
    }

    /// Writes a tag with `code` inside it. With no code, the tag is copied as it is.
    fn write_tag(&mut self, tag: &SourceTag, code: Option<String>) {
        match code {
            Some(code) => self.write(&format!("{} {code} {}", tag.opener, tag.closer)),
            None => self.write(&self.source[tag.range.clone()]),
        }
    }
}

/// Rewrites the inside of a `{% %}` tag. It returns `None` if the tag is to stay as it is.
fn statement(tokens: &[Token], usage: &mut Usage, resolve: ResolveFile) -> Option<String> {
    let mut parser = Parser::new(tokens, usage);
    if parser.tokens.eat("<") {
        return parser.component_call();
    }
    let keyword = parser.tokens.name()?.text;
    let code = match keyword.as_str() {
        "if" | "elif" => format!("{keyword} {}", parser.expression()?.text),
        "for" => parser.loop_head()?,
        "filter" => format!("filter {}", parser.filter_call()?),
        "set" | "set_global" => format!("{keyword} {}", assignment(&mut parser)?),
        "include" | "extends" => format!("{keyword} \"{}\"", resolve(&file_name(&mut parser)?)),
        "component" => {
            let name = parser.tokens.dotted_name()?;
            note_component(name, tokens, usage);
            return None;
        }
        _ => return None,
    };
    parser.tokens.is_empty().then_some(code)
}

/// Parses what follows `set`: a name, and then a value, or the filters for a block.
fn assignment(parser: &mut Parser) -> Option<String> {
    let mut code = parser.tokens.name()?.text;
    parser.usage.locals.push(code.clone());
    if parser.tokens.eat("=") {
        code += &format!(" = {}", parser.expression()?.text);
    }
    while parser.tokens.eat("|") {
        code += &format!(" | {}", parser.filter_call()?);
    }
    Some(code)
}

/// Parses what follows `include` or `extends`, which must be a string and nothing more.
fn file_name(parser: &mut Parser) -> Option<CodeWord> {
    let string = parser.tokens.take()?;
    if !parser.tokens.is_empty() {
        return None;
    }
    Some(CodeWord { text: string.unquoted()?.replace("\\\\", "\\"), range: string.range.clone() })
}

/// Notes the definition of a Tera component. Its parameters and its `body` are local names.
fn note_component(name: CodeWord, tokens: &[Token], usage: &mut Usage) {
    for (before, token) in tokens.iter().zip(&tokens[1..]) {
        if matches!(before.text, "(" | "," | "@" | "...") && token.kind == TokenKind::Name {
            usage.locals.push(token.text.to_owned());
        }
    }
    usage.locals.push("body".to_owned());
    usage.components.push(name);
}
