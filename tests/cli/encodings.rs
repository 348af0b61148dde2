//! Card lists in other encodings than UTF-8.

use crate::support::Project;

const LIST: &str = "name,cost\nCafé,2\n";
const LIST_IN_WINDOWS_1252: &[u8] = b"name,cost\nCaf\xe9,2\n";
const LIST_IN_CP850: &[u8] = b"name,cost\nCaf\x82,2\n";

fn project(file_name: &str, content: &[u8], keys: &str) -> Project {
    Project::new(&format!("[decks.cards]\nsource = \"{file_name}\"\n{keys}"))
        .file(file_name, content)
}

fn csv(content: &[u8]) -> Project {
    project("cards.csv", content, "")
}

fn csv_in(encoding: &str, content: &[u8]) -> Project {
    project("cards.csv", content, &format!("encoding = \"{encoding}\""))
}

fn utf_16le(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn utf_16be(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_be_bytes).collect()
}

/// The name of the only card, in a game that has no errors and no warnings.
fn card_name(project: &Project) -> String {
    assert!(project.findings(&[]).is_empty());
    let cards = project.list(&[]);
    assert_eq!(cards.as_array().unwrap().len(), 1);
    cards[0]["fields"]["name"].as_str().unwrap().to_owned()
}

#[test]
fn a_byte_order_mark_decides_whatever_the_deck_says() {
    let marked = format!("\u{feff}{LIST}");
    for saved in [utf_16le(&marked), utf_16be(&marked), marked.into_bytes()] {
        assert_eq!(card_name(&csv(&saved)), "Café");
        assert_eq!(card_name(&csv_in("windows-1252", &saved)), "Café");
        assert_eq!(card_name(&csv_in("cp850", &saved)), "Café");
    }
}

#[test]
fn the_encodings_that_the_manual_names_are_read() {
    assert_eq!(card_name(&csv_in("utf-8", LIST.as_bytes())), "Café");
    assert_eq!(card_name(&csv_in("Windows-1252", LIST_IN_WINDOWS_1252)), "Café");
    assert_eq!(card_name(&csv_in("macintosh", b"name\nCaf\x8e")), "Café");
    let japanese = csv_in("shift_jis", b"name\n\x91\x44");
    assert_eq!(japanese.list(&[])[0]["fields"]["name"], "船");
}

#[test]
fn a_dos_code_page_goes_by_its_usual_names() {
    for name in ["cp850", "CP-850", "ibm850", "IBM00858", "850", "MS-DOS 850", "cp437"] {
        assert_eq!(card_name(&csv_in(name, LIST_IN_CP850)), "Café", "{name}");
    }
}

#[test]
fn an_unknown_encoding_is_an_error() {
    for name in ["banana850", "utf-850", "cp851", "cp850x", "klingon", ""] {
        let message = format!("there is no encoding `{name}`");
        csv_in(name, LIST_IN_CP850).finds("bad-value").says(&message);
    }
    csv_in("banana850", format!("\u{feff}{LIST}").as_bytes()).finds("bad-value");
}

#[test]
fn a_list_that_is_not_in_its_stated_encoding_is_an_error() {
    csv_in("utf-8", LIST_IN_WINDOWS_1252).finds("unreadable-file").says("not in UTF-8");
    let marked = [b"\xef\xbb\xbf", LIST_IN_WINDOWS_1252].concat();
    csv(&marked).finds("unreadable-file").at("cards.csv", 2);
}

#[test]
fn any_other_encoding_is_guessed_with_a_warning() {
    let project = csv(LIST_IN_WINDOWS_1252);
    project.finds("ambiguous-list").at("cards.csv", 2).says("encoding = \"windows-1252\"");
    let cards = project.run(&["list", "--format", "json"]).exits(0).json();
    assert_eq!(cards[0]["fields"]["name"], "Café");
}

#[test]
fn utf_16_without_a_byte_order_mark_is_an_error_that_names_the_cure() {
    // The first is also valid UTF-8, the second is not, and the third has few zero bytes.
    for list in ["name,cost\nCog,2\n", LIST, "название\nкорабль\n"] {
        for saved in [utf_16le(list), utf_16be(list)] {
            for project in [csv(&saved), csv_in("windows-1252", &saved)] {
                project
                    .finds("unreadable-file")
                    .says("UTF-16 without a byte order mark")
                    .says("encoding = \"utf-16le\"");
            }
        }
    }
    assert_eq!(card_name(&csv_in("utf-16le", &utf_16le(LIST))), "Café");
    assert_eq!(card_name(&csv_in("utf-16be", &utf_16be(LIST))), "Café");
}

#[test]
fn json_and_yaml_in_utf_16_need_a_byte_order_mark() {
    for (file_name, list) in [("a.json", "[{\"name\": \"Cog\"}]"), ("a.yaml", "- name: Cog\n")] {
        let marked = utf_16be(&format!("\u{feff}{list}"));
        assert_eq!(card_name(&project(file_name, &marked, "")), "Cog");
        project(file_name, &utf_16be(list), "").finds("unreadable-file").says("byte order mark");
    }
}

#[test]
fn a_stray_zero_byte_is_pointed_at_unless_it_pads_the_end() {
    csv(b"name\nCog\nHu\0lk\n").finds("unreadable-file").at("cards.csv", 3).says("delete the zero");
    assert_eq!(card_name(&csv("cost,name\n2,Café\0\0\0".as_bytes())), "Café");
}
