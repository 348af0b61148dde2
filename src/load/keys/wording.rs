//! The keys of a style and of a keyword.

use super::key::ValueType::{Boolean, Number, OneOrMore, Text};
use super::key::{Keys, optional};

pub const STYLE: Keys = Keys::Listed(&[&[
    optional("fill", Text, "The colour of the words and icons."),
    optional("bold", Boolean, "Set the words in bold."),
    optional("italic", Boolean, "Set the words in italics."),
    optional("underline", Boolean, "Draw a line under the words."),
    optional("small_caps", Boolean, "Set the words in small capitals."),
    optional("font", Text, "A family of fonts."),
    optional("size", Number, "A multiple of the size of the text around it."),
]]);

pub const KEYWORD: Keys = Keys::Listed(&[&[
    optional("name", Text, "The keyword as cards write it, if that is not its key."),
    optional("also", OneOrMore(&Text), "Other forms of it, such as a plural."),
    optional("style", Text, "The name of one of [styles]. Without it, the keyword is bold."),
    optional("reminder", Text, "What it means. {n} is the number that follows the keyword."),
]]);
