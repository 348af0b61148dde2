//! The keys of rules and piles.

use super::Type::{
    self, Amount, Any, Boolean, Either, Label, Map, OneOrMore, Table, Text, Whole, Word,
};
use super::{Key, Keys, key, needed, words};
use crate::game::{Pack, Trend};
use crate::load::rule::SeverityWord;

const LIMITS: &[Key] = &[
    key("is", Amount, "Exactly this."),
    key("min", Amount, "At least this."),
    key("max", Amount, "At most this."),
];
const OF: &[Key] = &[needed("of", Text, "A field, or an expression.")];
const TREND: &[Key] =
    &[key("trend", Word(words::<Trend>), "How each group of `per` compares with the last.")];
const WITHIN: Type = Either(&[Amount, Table(BOUND)]);

pub const BOUND: Keys = &[LIMITS];
pub const DISTINCT: Keys = &[OF, LIMITS, TREND];
pub const MEASURE: Keys =
    &[OF, LIMITS, TREND, &[key("top", Amount, "Take only this many of the largest copies.")]];
pub const COUNTS: Keys = &[OF, &[needed("is", Map(&WITHIN), "The copies of each value.")]];

pub const COVERS: Keys = &[&[
    needed("values", Map(&Any), "Fields, each with a list of its values."),
    key("times", WITHIN, "How often each combination occurs. The default is once."),
    key("others", Boolean, "Other combinations may occur too."),
]];

pub const REFERS: Keys = &[&[
    needed("field", Text, "The field that names another card."),
    needed("to", Text, "Where the name must be found, like \"ships.name\"."),
]];

pub const CHANCE: Keys = &[
    &[
        needed("draw", Amount, "How many cards are drawn."),
        key("hits", Amount, "How many picked cards are wanted, at least. The default is 1."),
        key("hands", Amount, "Test the worst of this many hands."),
    ],
    LIMITS,
];

pub const REACHABLE: Keys = &[&[
    needed("needs", Text, "The table field of what a card requires."),
    needed("gives", Text, "The table field of what a card adds."),
    needed("slots", Amount, "How many cards can be in play."),
]];

/// A rule has exactly one.
pub const TESTS: &[Key] = &[
    key("count", WITHIN, "The number of picked copies."),
    key("share", WITHIN, "The picked copies' share of the component, from 0 to 1."),
    key("counts", Table(COUNTS), "The exact tally of a field."),
    key("distinct", Table(DISTINCT), "The number of different values."),
    key("sum", Table(MEASURE), "The total of a field."),
    key("mean", Table(MEASURE), "The average of a field."),
    key("each", Text, "An expression that is true of every card."),
    key("each_pair", Text, "An expression in a and b that is true of every two entries."),
    key("unique", OneOrMore(&Text), "No two entries agree on all these fields."),
    key("covers", Table(COVERS), "Every combination of these values occurs."),
    key("refers", Table(REFERS), "Every value of a field is found in a component."),
    key("same_back", Boolean, "The picked cards cannot be told apart face down."),
    key("chance", Table(CHANCE), "The odds of drawing the picked cards."),
    key("reachable", Table(REACHABLE), "Each card's needs can be met by other cards."),
    key("assert", Text, "An expression about the whole game that is true."),
];

pub const RULE: Keys = &[
    &[
        key("name", Label, "Shown when the rule fails."),
        key("in", OneOrMore(&Text), "A component, a list of them, or a pile."),
        key("where", Text, "An expression that picks the cards."),
        key("per", OneOrMore(&Text), "Test each group of cards with equal values of these fields."),
        key("severity", Word(words::<SeverityWord>), "The default is error."),
        key("because", Text, "The reason, shown when the rule fails."),
    ],
    TESTS,
];

pub const PACK: Keys = &[&[
    needed("name", Label, "What `stack` calls it. Its parts add a, b and so on."),
    needed("where", Text, "An expression that picks its cards."),
    key("split", Whole(1, Pack::MOST_PARTS as i64), "Deal it at random into this many parts."),
]];

pub const PILE: Keys = &[&[
    needed("from", Text, "The deck that it is made of."),
    needed("packs", OneOrMore(&Table(PACK)), "Every card is in exactly one."),
    needed(
        "stack",
        OneOrMore(&OneOrMore(&Label)),
        "Layers of parts, top first. Each layer is shuffled.",
    ),
]];
