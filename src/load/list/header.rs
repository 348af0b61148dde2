//! Finds a sheet's header among title rows, and turns headers into field names.

use unicode_normalization::UnicodeNormalization;

pub const QUANTITY_NAMES: [&str; 4] = ["copies", "count", "qty", "quantity"];
const USUAL_NAMES: [&str; 11] = [
    "name",
    "title",
    "card",
    "card_name",
    "id",
    "type",
    "kind",
    "cost",
    "text",
    "description",
    "art",
];
/// A header is looked for in this many rows, and judged by as many below it.
pub const SEARCHED_ROWS: usize = 20;

/// `Card Name` is `card_name`, and `Adds.Food` is the key `food` of the table `adds`.
pub fn field_path(header: &str) -> Vec<String> {
    let is_break = |c: char| {
        c.is_whitespace()
            || c.is_control()
            || c == '\u{feff}'
            || (!c.is_alphanumeric() && (c.is_ascii() || ('\u{2000}'..'\u{3040}').contains(&c)))
    };
    let name = |part: &str| {
        part.nfkc()
            .collect::<String>()
            .to_lowercase()
            .split(is_break)
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join("_")
    };
    match header.trim().split_once('.') {
        Some((table, key))
            if table.ends_with(char::is_alphabetic)
                && key.starts_with(char::is_alphabetic)
                && !key.contains('.') =>
        {
            vec![name(table), name(key)]
        }
        _ => vec![name(header)],
    }
}

pub fn is_usual_name(header: &str) -> bool {
    matches!(&field_path(header)[..], [name] if QUANTITY_NAMES.contains(&name.as_str()) || USUAL_NAMES.contains(&name.as_str()))
}

#[derive(Debug, PartialEq, Eq)]
pub enum Header {
    /// The row, and whether it is beyond doubt.
    At(usize, bool),
    /// No row looks like one.
    Unseen,
}

/// Each row is its cells that are not blank, with their columns. There are no blank rows.
pub fn find(rows: &[Vec<(usize, &str)>]) -> Header {
    let is_words = |row: &[(usize, &str)]| {
        row.iter().all(|(_, text)| {
            text.chars().any(char::is_alphabetic) || text.chars().all(|c| !c.is_numeric())
        })
    };
    let coverage = |place: usize| {
        let below = || rows.iter().skip(place + 1).take(SEARCHED_ROWS).flatten();
        let covered = below()
            .filter(|(column, _)| rows[place].binary_search_by_key(column, |(own, _)| *own).is_ok())
            .count();
        if below().next().is_none() { 1.0 } else { covered as f64 / below().count() as f64 }
    };
    let usual_names =
        |place: usize| rows[place].iter().filter(|(_, text)| is_usual_name(text)).count();
    // "Title,My game" above the table has a usual name too, but covers little of it.
    let is_named = |place: usize| {
        usual_names(place) > 0 && coverage(place) > if usual_names(place) > 1 { 0.3 } else { 0.6 }
    };
    let searched = || 0..rows.len().min(SEARCHED_ROWS);
    let Some(first) = searched()
        .find(|place| is_named(*place) || (is_words(&rows[*place]) && coverage(*place) >= 0.8))
    else {
        return if rows.first().is_some_and(|row| is_words(row)) {
            Header::At(0, true)
        } else {
            Header::Unseen
        };
    };
    // Rows that are nearly as full as the header may be cards, or may be the real header.
    let is_title = |row: &Vec<(usize, &str)>| row.len() == 1 || row.len() * 2 <= rows[first].len();
    let has_cards_above = rows[..first].iter().any(|row| !is_title(row) && !is_words(row));
    match first {
        0 => Header::At(0, true),
        _ if has_cards_above && usual_names(first) < 2 => Header::Unseen,
        _ => Header::At(
            first,
            is_named(first) && (usual_names(first) > 1 || rows[..first].iter().all(is_title)),
        ),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;

    fn found(text: &str) -> Header {
        let cells =
            |line| str::split(line, ',').enumerate().filter(|(_, text)| !text.is_empty()).collect();
        find(&text.lines().map(cells).collect::<Vec<_>>())
    }

    #[test]
    fn headers_become_names() {
        for (header, path) in [
            (" Card  Name ", "card_name"),
            ("Ilość", "ilość"),
            ("No.", "no"),
            ("Adds.Food", "adds/food"),
            ("Cost (£)", "cost_£"),
            ("名前", "名前"),
            ("नाम", "नाम"),
            ("v1.2", "v1_2"),
        ] {
            assert_eq!(field_path(header).join("/"), path);
        }
    }

    #[test]
    fn doubt_is_admitted() {
        assert_eq!(found(",name,cost\n0,Cog,2\n1,Hulk,3"), Header::At(0, true));
        assert_eq!(found("name,2,3\nCog,1,1"), Header::At(0, true));
        assert_eq!(
            found("Title,My game\nname,cost,kind,art\nCog,2,war,a\nHulk,3,war,b"),
            Header::At(1, true)
        );
        assert_eq!(found("Flota\nnombre,valor\nCog,2"), Header::At(1, false));
        assert_eq!(found("Cog,2\nHulk,3\nRaft,none\nYawl,4"), Header::Unseen);
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn a_header_is_found_below_any_titles(titles in prop::collection::vec("[A-Z][a-z0-9 ]{5,12}", 0..5), cards in prop::collection::vec("[a-z]{6},[0-9]{1,2},([a-z]{7})?,[0-9]", 1..30)) {
            let lines = [titles.clone(), vec!["Name,Cost,Note,Qty".to_owned()], cards].concat();
            prop_assert_eq!(found(&lines.join("\n")), Header::At(titles.len(), true));
        }
    }
}
