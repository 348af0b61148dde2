//! The keys of rules and piles.

use clap::ValueEnum;

use super::key::ValueType::{
    self, Amount, Any, Boolean, Either, Label, Map, OneOrMore, Table, Text, Whole, Word,
};
use super::key::{Keys, TableKey, optional, required};
use super::words::SeverityWord;
use crate::game::{Pack, Trend, words_of};

const BOUND_ENDS: &[TableKey] = &[
    optional("is", Amount, "Exactly this."),
    optional("min", Amount, "At least this."),
    optional("max", Amount, "At most this."),
];
const OF: &[TableKey] = &[required("of", Text, "A field, or an expression.")];
const TREND: &[TableKey] = &[optional(
    "trend",
    Word(words_of::<Trend>),
    "How each group of `per` compares with the last.",
)];

/// An exact amount, or a table that gives a range.
const AMOUNT_OR_BOUND: ValueType = Either(&[Amount, Table(BOUND)]);

pub const BOUND: Keys = Keys::Listed(&[BOUND_ENDS]);
pub const DISTINCT: Keys = Keys::Listed(&[OF, BOUND_ENDS, TREND]);

/// The keys of `sum` and of `mean`.
pub const MEASURE: Keys = Keys::Listed(&[
    OF,
    BOUND_ENDS,
    TREND,
    &[optional("top", Amount, "Take only this many of the largest copies.")],
]);

pub const COUNTS: Keys =
    Keys::Listed(&[OF, &[required("is", Map(&AMOUNT_OR_BOUND), "The copies of each value.")]]);

pub const COVERS: Keys = Keys::Listed(&[&[
    required("values", Map(&Any), "Fields, each with a list of its values."),
    optional("times", AMOUNT_OR_BOUND, "How often each combination occurs. The default is once."),
    optional("others", Boolean, "Other combinations may occur too."),
]]);

pub const REFERS: Keys = Keys::Listed(&[&[
    required("field", Text, "The field that names another card."),
    required("to", Text, "Where the name must be found, like \"ships.name\"."),
]]);

pub const WANT: Keys = Keys::Listed(&[
    &[required("where", Text, "An expression that picks the cards. With no bound, one is wanted.")],
    BOUND_ENDS,
]);

pub const CHANCE: Keys = Keys::Listed(&[
    &[
        required("draw", Amount, "How many cards are drawn."),
        optional("hits", Amount, "How many picked cards are wanted, at least. The default is 1."),
        optional("hands", Amount, "Test the worst of this many hands."),
        optional(
            "want",
            OneOrMore(&Table(WANT)),
            "Kinds of card that a hand must have all at once.",
        ),
        optional("mulligans", Amount, "How often a hand may be shuffled back and drawn again."),
    ],
    BOUND_ENDS,
]);

pub const REACHABLE: Keys = Keys::Listed(&[&[
    required("needs", Text, "The table field of what a card requires."),
    required("gives", Text, "The table field of what a card adds."),
    required("slots", Amount, "How many cards can be in play."),
]]);

/// The tests that a rule can make. A rule has the key of exactly one.
///
/// The keys of a rule and the schema follow from this enum, and the reader matches on all of it.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum TestName {
    Count,
    Share,
    Counts,
    Distinct,
    Sum,
    Mean,
    Each,
    EachPair,
    Unique,
    Covers,
    Refers,
    SameBack,
    Chance,
    Reachable,
    Assert,
}

impl TestName {
    /// Every test, in the order of declaration.
    pub fn all() -> impl Iterator<Item = TestName> {
        TestName::value_variants().iter().copied()
    }

    /// The key that a rule gives to make this test.
    pub fn key(self) -> TableKey {
        match self {
            TestName::Count => optional("count", AMOUNT_OR_BOUND, "The number of picked copies."),
            TestName::Share => optional(
                "share",
                AMOUNT_OR_BOUND,
                "The picked copies' share of the component, from 0 to 1.",
            ),
            TestName::Counts => optional("counts", Table(COUNTS), "The exact tally of a field."),
            TestName::Distinct => {
                optional("distinct", Table(DISTINCT), "The number of different values.")
            }
            TestName::Sum => optional("sum", Table(MEASURE), "The total of a field."),
            TestName::Mean => optional("mean", Table(MEASURE), "The average of a field."),
            TestName::Each => optional("each", Text, "An expression that is true of every card."),
            TestName::EachPair => optional(
                "each_pair",
                Text,
                "An expression in a and b that is true of every two entries.",
            ),
            TestName::Unique => {
                optional("unique", OneOrMore(&Text), "No two entries agree on all these fields.")
            }
            TestName::Covers => {
                optional("covers", Table(COVERS), "Every combination of these values occurs.")
            }
            TestName::Refers => {
                optional("refers", Table(REFERS), "Every value of a field is found in a component.")
            }
            TestName::SameBack => {
                optional("same_back", Boolean, "The picked cards cannot be told apart face down.")
            }
            TestName::Chance => {
                optional("chance", Table(CHANCE), "The odds of drawing the picked cards.")
            }
            TestName::Reachable => optional(
                "reachable",
                Table(REACHABLE),
                "Each card's needs can be met by other cards.",
            ),
            TestName::Assert => {
                optional("assert", Text, "An expression about the whole game that is true.")
            }
        }
    }
}

/// The keys that a rule may have beside that of its test.
const ANY_RULE: &[TableKey] = &[
    optional("name", Label, "Shown when the rule fails."),
    optional("in", OneOrMore(&Text), "A component, a list of them, or a pile."),
    optional("where", Text, "An expression that picks the cards."),
    optional(
        "per",
        OneOrMore(&Text),
        "Test each group of cards with equal values of these fields.",
    ),
    optional("severity", Word(words_of::<SeverityWord>), "The default is error."),
    optional("because", Text, "The reason, shown when the rule fails."),
];

pub const RULE: Keys = Keys::Derived(rule_keys);

fn rule_keys() -> Vec<TableKey> {
    let tests = TestName::all().map(TestName::key);
    ANY_RULE.iter().copied().chain(tests).collect()
}

pub const PACK: Keys = Keys::Listed(&[&[
    required("name", Label, "What `stack` calls it. Its parts add a, b and so on."),
    required("where", Text, "An expression that picks its cards."),
    optional("split", Whole(1, Pack::MOST_PARTS as i64), "Deal it at random into this many parts."),
]]);

pub const PILE: Keys = Keys::Listed(&[&[
    required("from", Text, "The deck that it is made of."),
    required("packs", OneOrMore(&Table(PACK)), "Every card is in exactly one."),
    required(
        "stack",
        OneOrMore(&OneOrMore(&Label)),
        "Layers of parts, top first. Each layer is shuffled.",
    ),
]]);
