//! How a key of the game file is declared.

/// One key that a table of the game file may have.
#[derive(Clone, Copy)]
pub struct TableKey {
    pub name: &'static str,
    pub value_type: ValueType,
    /// What an editor shows for the key, in whole sentences.
    pub description: &'static str,
    /// Gives the default as it is typed, if the description does not state it.
    pub default: Option<fn() -> String>,
    pub is_required: bool,
    /// The table may also have it with a language's code at its end, as in `title_de`.
    pub is_translated: bool,
}

/// A key that a table may leave out.
pub const fn optional(
    name: &'static str,
    value_type: ValueType,
    description: &'static str,
) -> TableKey {
    TableKey {
        name,
        value_type,
        description,
        default: None,
        is_required: false,
        is_translated: false,
    }
}

/// A key that holds words, which other keys may translate.
pub const fn translated(name: &'static str, description: &'static str) -> TableKey {
    TableKey { is_translated: true, ..optional(name, ValueType::Text, description) }
}

/// A key that a table must have.
pub const fn required(
    name: &'static str,
    value_type: ValueType,
    description: &'static str,
) -> TableKey {
    TableKey { is_required: true, ..optional(name, value_type, description) }
}

/// All the keys of one table.
#[derive(Clone, Copy)]
pub enum Keys {
    /// Keys that are written out, in groups that other tables may share.
    Listed(&'static [&'static [TableKey]]),
    /// Keys that follow from a declaration elsewhere, such as that of the print settings.
    Derived(fn() -> Vec<TableKey>),
}

impl Keys {
    /// The keys, in the order in which hints and the schema list them.
    pub fn to_vec(self) -> Vec<TableKey> {
        match self {
            Keys::Listed(groups) => groups.concat(),
            Keys::Derived(derive) => derive(),
        }
    }

    /// The name of each key, in the same order.
    pub fn names(self) -> Vec<&'static str> {
        self.to_vec().iter().map(|key| key.name).collect()
    }
}

/// What the value of a key may be.
#[derive(Clone, Copy)]
pub enum ValueType {
    Any,
    Text,
    /// Text, or a number that is read as it was typed.
    Label,
    Boolean,
    Number,
    /// A whole number from the first to the second.
    Whole(i64, i64),
    /// Text like "3mm", or a number of millimetres.
    Length,
    /// Two lengths.
    Point,
    /// A number, or an expression that gives one.
    Amount,
    /// One of the words that the function gives.
    Word(fn() -> Vec<String>),
    /// A size, or one of the names of sizes that the function gives.
    NamedSize(fn() -> Vec<String>),
    List(&'static ValueType),
    /// A list that is not empty, or one item without the brackets.
    OneOrMore(&'static ValueType),
    /// A table with these keys and no others.
    Table(Keys),
    /// A table with these keys, which may also have fields of the designer's own.
    OpenTable(Keys),
    /// A table with any keys, whose values are all of one type.
    Map(&'static ValueType),
    /// A table with any keys, whose values are all tables with these keys.
    NamedTables(Keys),
    Either(&'static [ValueType]),
}
