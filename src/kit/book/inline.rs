//! Gathers the words and pictures of one paragraph, heading or cell.

use std::collections::HashMap;

use super::document::{Passage, Phrase, PhraseStyle, PictureLink, PictureSide, Script};
use super::html::Effect;
use crate::expr::{RichPart, RichReader, RichStyle, Vocabulary};

const TAB_AS_SPACES: &str = "    ";

/// A passage so far, and the emphasis that is open at its end.
pub struct PassageCollector<'v> {
    vocabulary: &'v Vocabulary,
    reader: RichReader<'v>,
    passage: Passage,
    /// How many spans of each effect are open.
    open: HashMap<Effect, usize>,
    /// How many phrases came before the last picture.
    before_picture: usize,
    /// The address to print after the link that is open, since paper cannot be clicked.
    pub link_address: Option<String>,
}

impl<'v> PassageCollector<'v> {
    pub fn new(vocabulary: &'v Vocabulary) -> PassageCollector<'v> {
        PassageCollector {
            vocabulary,
            reader: RichReader::new(vocabulary),
            passage: Passage::default(),
            open: HashMap::new(),
            before_picture: 0,
            link_address: None,
        }
    }

    pub fn start(&mut self, effect: Effect) {
        *self.open.entry(effect).or_default() += 1;
    }

    pub fn end(&mut self, effect: Effect) {
        self.open.entry(effect).and_modify(|count| *count = count.saturating_sub(1));
    }

    fn has(&self, effect: Effect) -> bool {
        self.open.get(&effect).is_some_and(|count| *count > 0)
    }

    fn style(&self, mut rich: RichStyle) -> PhraseStyle {
        rich.is_bold |= self.has(Effect::Bold);
        rich.is_italic |= self.has(Effect::Italic);
        rich.is_underlined |= self.has(Effect::Underlined);
        let script = if self.has(Effect::Raised) {
            Script::Raised
        } else if self.has(Effect::Lowered) {
            Script::Lowered
        } else {
            Script::Normal
        };
        PhraseStyle { rich, is_struck: self.has(Effect::Struck), script, note: None }
    }

    pub fn push(&mut self, phrase: Phrase) {
        if !self.has(Effect::Hidden) {
            self.passage.phrases.push(phrase);
        }
    }

    pub fn push_text(&mut self, text: &str) {
        self.push_styled(text, RichStyle::default());
    }

    fn push_styled(&mut self, text: &str, style: RichStyle) {
        if !text.is_empty() {
            self.push(Phrase::Text(text.replace('\t', TAB_AS_SPACES), self.style(style)));
        }
    }

    /// Adds text in which icons, keywords, symbols and styles are read.
    pub fn push_rich_text(&mut self, text: &str) {
        let replaced = self.vocabulary.with_symbols_replaced(text);
        for part in self.reader.read(replaced.as_deref().unwrap_or(text)) {
            match part {
                RichPart::Text(text, style) => self.push_styled(&text, style),
                RichPart::Icon(icon, rich) => {
                    self.push(Phrase::Icon(icon, PhraseStyle { rich, ..PhraseStyle::default() }));
                }
            }
        }
    }

    /// Adds text whose line breaks are kept.
    pub fn push_lines(&mut self, text: &str) {
        for line in text.split_inclusive('\n') {
            self.push_text(line.trim_end_matches('\n'));
            if line.ends_with('\n') {
                self.push(Phrase::LineBreak);
            }
        }
    }

    pub fn push_picture(&mut self, link: PictureLink) {
        self.before_picture = self.passage.phrases.len();
        self.passage.pictures.push(link);
    }

    /// What has been gathered. The collector starts afresh.
    pub fn take(&mut self) -> Passage {
        let PassageCollector { mut passage, before_picture, .. } =
            std::mem::replace(self, PassageCollector::new(self.vocabulary));
        let (before, after) = passage.phrases.split_at(before_picture);
        let is_picture_first = before.iter().all(Phrase::is_blank);
        let is_picture_last = after.iter().all(Phrase::is_blank);
        if passage.pictures.len() == 1 && is_picture_first != is_picture_last {
            passage.side =
                Some(if is_picture_first { PictureSide::Left } else { PictureSide::Right });
        }
        while passage.phrases.last().is_some_and(Phrase::is_blank) {
            passage.phrases.pop();
        }
        if is_picture_first && !passage.pictures.is_empty() {
            trim_start(&mut passage.phrases);
        }
        passage
    }
}

/// Takes the spaces and line breaks off the start of some phrases.
pub fn trim_start(phrases: &mut Vec<Phrase>) {
    let blank_count = phrases.iter().take_while(|phrase| phrase.is_blank()).count();
    phrases.drain(..blank_count);
    if let Some(Phrase::Text(text, _)) = phrases.first_mut() {
        *text = text.trim_start().to_owned();
    }
}
