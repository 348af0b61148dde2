//! Reading game files, and finding them.

use serde_json::json;

use crate::support::Project;

/// A deck with these keys and cards. With one line of keys, the first card is on line 4.
fn deck(keys: &str, cards: &str) -> Project {
    Project::new(&format!("[decks.cards]\n{keys}\ncards = [\n{cards}\n]"))
}

#[test]
fn list_gives_each_entry_as_it_was_read() {
    let fields = r#"fields = { name = {}, cost = {}, twice = { compute = "sale * 2" }, sale = { compute = "cost - 1" }, adds = { keys = ["food", "gold"], optional = true } }"#;
    let project = deck(
        &format!("defaults = {{ copies = 2, cost = 5 }}\n{fields}"),
        r#"{ name = "Cog", cost = 2, copies = 0, adds = { gold = 1 } }, { name = "Hulk" }"#,
    );
    let expected = json!([
        { "component": "cards", "copies": 0, "fields": { "name": "Cog", "cost": 2, "adds": { "food": 0, "gold": 1 }, "sale": 1, "twice": 2 } },
        { "component": "cards", "copies": 2, "fields": { "name": "Hulk", "cost": 5, "sale": 4, "twice": 8 } },
    ]);
    assert_eq!(project.list(&[]), expected);
    assert_eq!(project.list(&["--where", "sale > 1"]), json!([expected[1]]));
    let csv = "component,copies,name,cost,adds.food,adds.gold,sale,twice\ncards,0,Cog,2,0,1,1,2\ncards,2,Hulk,5,,,4,8\n";
    assert_eq!(project.run(&["list", "--format", "csv"]).succeeds_quietly().stdout, csv);
    assert!(
        project
            .run(&["list"])
            .succeeds_quietly()
            .stdout
            .starts_with("cards: 2 entries, 2 copies\n  copies  name  cost")
    );
}

#[test]
fn csv_output_keeps_formulas_as_text() {
    let run = deck("", r#"{ a = "=1+1", b = "@x", c = "-2 life", d = -2, e = "+1" }"#)
        .run(&["list", "--format", "csv"]);
    assert_eq!(run.stdout.lines().nth(1), Some("cards,1,'=1+1,'@x,'-2 life,-2,+1"));
}

#[test]
fn a_matrix_makes_every_combination_and_only_it_is_filled_in() {
    let listed = deck("", r#"{ matrix = { kind = ["a", "b"], n = [1, 2] }, name = "{{ kind }} <{{ n }}>", worth = "{{ n * 2 }}", copies = "n" }, { name = "{{ n }}" }"#).list(&[]);
    let rows: Vec<_> = listed
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| json!([entry["fields"]["name"], entry["fields"]["worth"], entry["copies"]]))
        .collect();
    assert_eq!(
        json!(rows),
        json!([
            ["a <1>", 2, 1],
            ["a <2>", 4, 2],
            ["b <1>", 2, 1],
            ["b <2>", 4, 2],
            ["{{ n }}", null, 1]
        ])
    );
    deck("", r#"{ matrix = { n = [1] }, name = "{{ nn }}" }"#)
        .finds("unknown-field")
        .at("game.toml", 4);
}

#[test]
fn copies_follow_the_player_count() {
    let project = Project::new(
        "[game]\nplayers = { min = 2, max = 4 }\n[tokens.coins]\nsize = \"20mm\"\npieces = [{ copies = \"8 * players\" }]",
    );
    assert_eq!(project.list(&[])[0]["copies"], 32);
    assert_eq!(project.list(&["--players", "3"])[0]["copies"], 24);
    deck("", r#"{ copies = "2 * players" }"#).finds("unknown-field").says("[game]");
}

#[test]
fn impossible_copies_are_errors_at_their_row() {
    for (copies, code) in [
        ("1000000", "limit"),
        ("-1", "bad-value"),
        ("2.5", "bad-value"),
        (r#""x""#, "unknown-field"),
        ("true", "bad-value"),
    ] {
        deck("", &format!("{{ name = \"Fine\" }},\n{{ name = \"Odd\", copies = {copies} }}"))
            .finds(code)
            .at("game.toml", 5)
            .on("Odd");
    }
    for slip in ["copys", "Copies", "copise", "templat"] {
        deck("", &format!("{{ {slip} = 3 }}")).finds("unknown-field").at("game.toml", 4);
    }
    deck("", "{ black = 1, pack = 2, temple = 3, cookies = 4 }").passes();
}

#[test]
fn declared_fields_are_checked_at_the_value() {
    let fields = "fields = { n = { type = \"integer\", min = 0, max = 9 }, kind = { values = [\"war\"] }, tags = { type = \"list\", values = [\"a\"] }, adds = { keys = [\"food\"], max = 3 } }\n\
                  defaults = { n = 1, kind = \"war\", tags = [], adds = {} }";
    for (card, code, words) in [
        ("n = 10", "bad-value", "from 0 to 9"),
        ("n = 1.5", "bad-value", "a whole number"),
        (r#"n = "1""#, "bad-value", "without quotes"),
        (r#"kind = "wra""#, "bad-value", "`war`"),
        (r#"tags = "a""#, "bad-value", "a list"),
        (r#"tags = ["a", "b"]"#, "bad-value", r#""b""#),
        ("adds = { fod = 1 }", "unknown-field", "`food`"),
        ("adds = { food = 4 }", "bad-value", "at most 3"),
    ] {
        deck(fields, &format!("{{}},\n{{ {card} }}")).finds(code).at("game.toml", 6).says(words);
    }
    deck("fields = { n = { max = 1 } }\ndefaults = { n = 2 }", "{}, {}, {}")
        .finds("bad-value")
        .at("game.toml", 3);
}

#[test]
fn computed_fields_are_left_out_with_their_inputs_and_cannot_loop() {
    let listed =
        deck(r#"fields = { cost = { optional = true }, sale = { compute = "cost - 1" } }"#, "{}")
            .list(&[]);
    assert_eq!(listed[0]["fields"], json!({}));
    deck(r#"fields = { a = { compute = "b" }, b = { compute = "a" } }"#, "{}")
        .finds("bad-expression")
        .says("itself");
    deck(
        r#"fields = { cost = {}, sale = { compute = "cots - 1" } }"#,
        "{ cost = 1 }, { cost = 2 }",
    )
    .finds("unknown-field")
    .at("game.toml", 2);
    deck(r#"fields = { cost = {}, sale = { compute = "cost - 1", min = 1 } }"#, "{ cost = 1 }")
        .finds("bad-value")
        .at("game.toml", 4);
}

#[test]
fn one_list_can_feed_several_decks_and_errors_point_into_it() {
    let game = "[decks.cheap]\nsource = \"all.toml\"\nwhere = \"cost < 3\"\nfields = { cost = {} }\n[decks.dear]\nsource = \"all.toml\"\nwhere = \"cost >= 3\"\ncards = [{ cost = 0 }]";
    let project = Project::new(game)
        .file("all.toml", "[[cards]]\ncost = 1\n[[cards]]\ncost = 5\nrare = true\n[[cards]]\n");
    project.finds("unused-row").at("all.toml", 6);
    project.edit("all.toml", "true\n[[cards]]\n", "true\n[[cards]]\ncopies = 0");
    let rows: Vec<_> = project
        .list(&[])
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| json!([entry["component"], entry["fields"]["cost"]]))
        .collect();
    assert_eq!(json!(rows), json!([["cheap", 1], ["dear", 5], ["dear", 0]]));
    project
        .file("all.toml", "[[cards]]\ncost = 5\n[[cards]]\ncost = 1\nrare = true")
        .finds("unknown-field")
        .at("all.toml", 5);
}

#[test]
fn unknown_keys_offer_the_nearest() {
    for (game, key) in [
        ("[gaem]", "game"),
        ("[print]\nblead = 1", "bleed"),
        ("[decks.a]\ntempalte = \"x\"", "template"),
        ("[boards.b]\ngrid = { colums = 1, rows = 1, cell = \"20mm\" }", "columns"),
    ] {
        Project::new(&format!("{game}\n[decks.z]\ncards = [{{}}]"))
            .finds("unknown-key")
            .says(&format!("`{key}`"));
    }
}

#[test]
fn toml_as_windows_saves_it_works_or_gets_a_hint() {
    let game = "[decks.cards]\r\ncards = [{ name = \"Café\", text = \"\"\"\r\na\r\nb\"\"\" }]\r\n";
    let utf16: Vec<u8> =
        format!("\u{feff}{game}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [format!("\u{feff}{game}").into_bytes(), utf16] {
        assert_eq!(
            Project::empty().file("game.toml", saved).list(&[])[0]["fields"],
            json!({ "name": "Café", "text": "a\nb" })
        );
    }
    deck("template = \"art\\cards\\front.svg\"", "{}")
        .finds("syntax")
        .at("game.toml", 2)
        .says("backslash");
    deck("size = “poker”", "{}").finds("syntax").at("game.toml", 2).says("straight quotes");
}

#[test]
fn games_are_found_by_file_folder_or_name() {
    let game = "[decks.cards]\ncards = [{}]";
    let project = Project::empty()
        .file("data/kite.toml", game)
        .file("data/gull/game.toml", game)
        .file("data/list.toml", "[[cards]]")
        .file("loose/game.toml", game);
    for (typed, written) in [
        ("kite", "output/kite.pdf"),
        ("data/kite.toml", "output/kite.pdf"),
        ("gull", "output/gull.pdf"),
        ("data/gull", "output/gull.pdf"),
        ("loose", "loose/output/loose.pdf"),
    ] {
        assert!(
            project
                .run(&["build", typed])
                .succeeds_quietly()
                .stdout
                .ends_with(&format!(": {written}\n"))
        );
        std::fs::remove_file(project.path(written)).unwrap();
    }
    assert_eq!(
        project.run(&["check"]).succeeds_quietly().stdout,
        "gull: passed (1 piece, 1 page, 0 rules)\nkite: passed (1 piece, 1 page, 0 rules)\n"
    );
    project.run(&["check", "kiet"]).exits(1).complains("`kite`");
    project.run(&["build", "-o", "both.pdf"]).exits(2);
    project.run(&["list"]).exits(2);
}

#[test]
fn wrong_usage_exits_with_2() {
    let project = deck("", "{ cost = 1 }");
    for args in [
        &["bild"][..],
        &["build", "--paper", "a99"],
        &["check", "--only", "crads"],
        &["list", "--where", "cots > 1"],
        &["check", "--where", "cost >"],
        &["build", "--jobs", "0"],
    ] {
        project.run(args).exits(2);
    }
    Project::empty().run(&["check"]).exits(2);
}
