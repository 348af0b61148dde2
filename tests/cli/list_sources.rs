//! Decks that come from several lists, sheets or groups.

use serde_json::{Value, json};

use crate::list_rows::counts;
use crate::lists::{deck, rows};
use crate::support::Project;
use crate::support::workbook::{xlsx, xlsx_row};

fn grouped_rows() -> Value {
    json!([[3, { "name": "Rope", "group": "tools" }], [1, { "name": "Fog", "group": "weather" }]])
}

fn book() -> Vec<u8> {
    let tools = xlsx_row(1, &["Name", "Qty"]) + &xlsx_row(2, &["Rope", "3"]);
    let weather = xlsx_row(1, &["Name"]) + &xlsx_row(2, &["Fog"]);
    xlsx(&[("tools", &tools), ("weather", &weather)])
}

#[test]
fn every_sheet_or_group_is_read_with_its_name() {
    let arrays = "tools: [{name: Rope, copies: 3}]\nweather: [{name: Fog}]";
    for (name, saved) in [
        ("a.yaml", "tools: {Rope: {copies: 3}}\nweather: {Fog: {}}".into()),
        ("a.yaml#*", arrays.into()),
        ("a.toml", "[tools.Rope]\ncopies = 3\n[weather.Fog]".into()),
        ("a.toml#*", "[[tools]]\nname = \"Rope\"\ncopies = 3\n[[weather]]\nname = \"Fog\"".into()),
        ("a.xlsx#*", book()),
    ] {
        let project = deck(name, saved, "");
        assert_eq!(rows(&project), grouped_rows(), "{name}");
        assert_eq!(project.list(&[name]), project.list(&[]), "{name}");
    }
    deck("a.yaml", arrays, "").finds("ambiguous-list").says("`a.yaml#*`");
}

#[test]
fn cards_whose_fields_are_all_tables_are_no_groups() {
    let list = "Hut: {needs: {wood: 1}, gives: {food: 1}}\nMill: {needs: {wood: 2}, gives: {}}";
    assert_eq!(rows(&deck("a.yaml", list, ""))[1][1]["name"], "Mill");
}

#[test]
fn a_toml_file_of_cards_is_a_list_and_a_misspelt_game_is_not() {
    for list in ["[[card]]\nname = \"Rope\"\ncopies = 3", "[Rope]\ncopies = 3"] {
        let listed = Project::empty().file("a.toml", list).list(&["a.toml"]);
        assert_eq!(
            listed,
            json!([{ "component": "cards", "copies": 3, "fields": { "name": "Rope" } }])
        );
    }
    let misspelt = Project::empty().file("a.toml", "[deck.ships]\nsource = \"b.csv\"");
    misspelt.run(&["check", "a.toml"]).exits(1).complains("did you mean `decks`");
}

#[test]
fn several_sources_follow_one_another() {
    let project = Project::new("[decks.cards]\nsource = [\"a.xlsx#weather\", \"b.csv\"]")
        .file("a.xlsx", book())
        .file("b.csv", "Name,How many\nRope,3");
    assert_eq!(rows(&project), json!([[1, { "name": "Fog" }], [3, { "name": "Rope" }]]));
    assert_eq!(counts(&project), (2, 4));
    project.write("b.csv", "Name,Copies\nRope,x");
    project.finds("bad-value").at("b.csv", 2);
}

#[test]
fn each_sheet_prints_to_a_file_of_its_own() {
    let project = Project::empty().file("a.xlsx", book());
    project.run(&["build", "a.xlsx#tools", "a.xlsx#weather"]).succeeds_quietly();
    assert_eq!(project.files("output"), ["a-tools.pdf", "a-weather.pdf"]);
}

#[test]
fn a_git_lfs_pointer_is_no_list() {
    for name in ["a.csv", "a.xlsx", "a.ods", "a.yaml"] {
        let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n";
        deck(name, pointer, "").finds("unreadable-file").says("git lfs pull");
    }
}
