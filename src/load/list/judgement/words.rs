//! The words that lists are judged by. Each is written as a field's name would be.

/// A column with one of these names is the number of copies, whatever it holds.
pub const QUANTITY_NAMES: &[&str] = &["copies", "count", "qty", "quantity"];

/// These plainly mean copies, alone or among `CARD_WORDS` and `JOINING_WORDS`.
#[rustfmt::skip]
pub const QUANTITY_WORDS: &[&str] = &[
    "copies", "count", "qty", "quantity", "quantities", "qnty", "qnt", "quant", "many",
    "duplicates", "duplication", "pcs",
    "anzahl", "stückzahl", "kartenanzahl", "exemplare", "kopien", "anz", "stk", "stück",
    "quantité", "quantite", "qté", "qte", "exemplaires",
    "cantidad", "cant", "copias", "ejemplares", "quantidade", "cópias", "qtd", "quantità", "quantita", "copie",
    "aantal", "antal", "antall", "ilość", "ilosc", "szt", "počet",
    "количество", "кол", "шт", "кількість",
    "枚数", "数量", "數量", "张数", "張數", "수량", "매수",
];

/// These mean copies beside a word for several cards, as in "No. of cards". Alone they are doubtful.
#[rustfmt::skip]
pub const NUMBER_WORDS: &[&str] = &[
    "number", "no", "num", "nr", "nb", "n", "amount", "amt", "frequency", "freq", "repeat", "repeats",
    "menge", "zahl", "nombre", "número", "numero", "liczba",
];

/// A header that starts with one of these may mean copies whatever follows, as "Qty (base)" does.
pub const LEADING_QUANTITY_WORDS: &[&str] = &["copies", "qty", "quantity"];

/// One card. "Card number" tells which card it is, not how many there are.
pub const CARD_WORDS: &[&str] = &["card", "karte", "carte", "carta"];

/// Several cards, or where they go.
#[rustfmt::skip]
pub const DECK_WORDS: &[&str] = &[
    "cards", "deck", "print", "printed", "tokens", "pieces", "karten", "cartes", "cartas", "kaarten",
    "kart",
];

/// Alone, these may mean copies.
pub const DOUBTFUL_NAMES: &[&str] = &["cards", "in_deck", "print", "to_print", "pieces"];

/// These say nothing by themselves.
pub const JOINING_WORDS: &[&str] =
    &["how", "of", "the", "in", "to", "per", "total", "de", "d", "di", "der", "im", "во"];

/// Besides the quantity names, these are so common that they mark a row as the header.
#[rustfmt::skip]
pub const USUAL_NAMES: &[&str] = &[
    "name", "title", "card", "card_name", "id", "type", "kind", "cost", "text", "description", "art",
];

/// A column that numbers the rows. A header of `#` alone has the empty name.
pub const ID_NAMES: &[&str] =
    &["", "id", "card_id", "no", "nr", "card_no", "card_number", "index", "row", "serial", "ref"];

/// Beside a total word, these are still the label of a row of sums. "Total War" is a card.
pub const TOTAL_QUALIFIERS: &[&str] = &["grand", "sub", "all", "count", "copies", "number"];

/// What the label of a row of sums says.
#[rustfmt::skip]
pub const TOTAL_WORDS: &[&str] = &[
    "total", "totals", "sum", "subtotal",
    "summe", "gesamt", "somme", "totale", "totaal", "suma", "soma", "razem", "итого", "合計", "合计",
];

/// What an unused cell shows, in lower case, besides zero: an empty check box.
pub const UNUSED_CELLS: &[&str] = &["false", "falsch", "faux", "falso", "☐"];

/// What a row that only divides two sections is made of.
pub const DIVIDER_MARKS: &str = "-–—=_";

/// What starts a row that was commented out.
pub const COMMENT_MARKS: &[&str] = &["#", "//"];

/// The tags with which other card makers style a text, in lower case.
pub const HTML_TAGS: &[&str] =
    &["<b>", "<i>", "<u>", "<em>", "<strong>", "<p>", "<br>", "<br/>", "<br />"];
