//! Every code can be raised and explained, and mistakes are reported together.

use crate::audit::{ADVICE_CODES, advised};
use crate::support::{Project, Run, repository};

const DECK: &str = "[decks.cards]\ncards = [{ name = \"Ewe\", cost = 1 }]\n";

/// A one-card deck, followed by more lines of the game file.
fn deck_with(more: &str) -> Project {
    Project::new(&format!("{DECK}{more}"))
}

/// That deck with one rule about it.
fn rule(keys: &str) -> Project {
    deck_with(&format!("[[rules]]\nin = \"cards\"\n{keys}"))
}

/// A `reachable` rule with too many combinations to search: forty cards each give a different
/// amount to one of two tracks, and the last card needs nearly the most that twenty can give.
fn hopeless_search() -> Project {
    let givers: String = (1..=40)
        .map(|n| {
            format!(
                "{{ gives = {{ a = {}, b = {} }} }},",
                n % 2 * (100 + n),
                (1 - n % 2) * (100 + n)
            )
        })
        .collect();
    Project::new(&format!(
        "[decks.cards]\ncards = [{givers} {{ needs = {{ a = 1300, b = 1300 }} }}]\n[[rules]]\nin = \"cards\"\nreachable = {{ needs = \"needs\", gives = \"gives\", slots = 20 }}"
    ))
}

/// A project for which `check` reports this code and nothing else.
fn example(code: &str) -> Project {
    let face = |body: &str| Project::deck(body, &[""]);
    let pixel = "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
    match code {
        "ambiguous-list" => deck_with(r#"source = "more.csv""#).file("more.csv", b"name\nCaf\xe9"),
        "bad-expression" => rule(r#"each = "cost = 1""#),
        "bad-font" => deck_with("").file("fonts/a.ttf", "text"),
        "bad-image" => face(r#"<image href="game.toml"/>"#),
        "bad-layout" => deck_with(r#"size = "a3""#),
        "bad-pile" => deck_with(
            "[piles.p]\nfrom = \"cards\"\npacks = [{ name = \"1\", where = \"cost > 1\" }]\nstack = [\"1\"]",
        ),
        "bad-rule" => rule(""),
        "bad-svg" => face("<g>"),
        "bad-template" => face("{% if %}"),
        "bad-value" => deck_with(r#"size = "pokre""#),
        "covered-text" => face(r#"<text x="9" y="20">a</text><rect width="40" height="40"/>"#),
        "duplicate-name" => deck_with("[tokens.cards]\nsize = \"20mm\"\npieces = [{}]"),
        "empty-component" => deck_with("[decks.more]"),
        "empty-rule" => rule("where = \"cost > 1\"\neach = \"cost > 5\""),
        "empty-value" => face(r#"<rect x="" width="9" height="9"/>"#),
        "ignored-markdown" => {
            deck_with("[game]\nrulebook = 'rules.md'").file("rules.md", "A <marquee>b</marquee>")
        }
        "ignored-svg" => face("<rectangle/>"),
        "limit" => deck_with(r#"size = "4m""#),
        "low-resolution" => face(&format!(r#"<image href="{pixel}" width="9"/>"#)),
        "missing-field" => deck_with("fields = { name = {}, cost = {}, wool = {} }"),
        "missing-file" => deck_with(r#"template = "card.svg""#),
        "missing-font" => face(r#"<text x="9" y="20" font-family="Nowhere">a</text>"#),
        "missing-glyph" => face(r#"<text x="9" y="20">羊</text>"#),
        "missing-key" => deck_with("[tokens.coins]\npieces = [{}]"),
        "missing-translation" => deck_with("[game]\nlanguages = [\"en\", \"de\"]"),
        "near-cut" => face(r#"<text x="1" y="20">a</text>"#),
        "newer-format" => Project::new("format = 2\nnovelty = 1"),
        "nothing-to-print" => Project::new(""),
        "outside-root" => deck_with(r#"template = "../card.svg""#),
        "rule-failed" => rule("count = 2"),
        "rule-undecided" => hopeless_search(),
        "shape-mismatch" => face("").file("card.svg", r#"<svg viewBox="0 0 1 1"/>"#),
        "syntax" => deck_with("size = poker"),
        "text-overflow" => face(r#"<text x="60" y="20">wide</text>"#),
        "unknown-component" => deck_with("[[rules]]\nin = \"card\"\ncount = 1"),
        "unknown-field" => rule(r#"each = "cots > 0""#),
        "unknown-icon" => face("<text>{{ ':nothing:' | rich }}</text>"),
        "unknown-key" => deck_with(r#"sise = "poker""#),
        "unreadable-file" => Project::empty().file("game.toml", b"[game]\nname = \"Caf\xe9\""),
        "unused-row" => Project::new(
            "[decks.a]\nsource = \"l.csv\"\nwhere = \"k == 'a'\"\n[decks.b]\nsource = \"l.csv\"\nwhere = \"k == 'b'\"",
        )
        .file("l.csv", "name,k,copies\nEwe,a,1\nRam,b,1\nLamb,bb,1\nIdea,c,0"),
        other => panic!("no example of {other}"),
    }
}

#[test]
fn every_code_has_an_example_and_an_explanation() {
    let listed = Run::of(repository(), &["explain"]).succeeds_quietly().stdout;
    for (code, severity) in listed.lines().map(|line| line.split_once(' ').unwrap()) {
        assert!(
            Run::of(repository(), &["explain", code]).succeeds_quietly().stdout.contains("Cure: ")
        );
        let (project, args): (_, &[&str]) = match code {
            _ if ADVICE_CODES.contains(&code) => (advised(code), &["audit", "--strict"]),
            "write-failed" => (deck_with(""), &["build", "-o", "game.toml/out.pdf"]),
            "download-failed" => {
                (deck_with("[downloads]\n\"a.csv\" = \"http://127.0.0.1/a.csv\""), &["fetch"])
            }
            "shop-size" => (deck_with(r#"size = "20mm""#), &["export", "shop", "--strict"]),
            "bad-profile" => {
                (deck_with(""), &["export", "shop", "--shop", "pdfx", "--profile", "game.toml"])
            }
            "faulty-revision" => {
                let old = deck_with(r#"back = "back.svg""#).committed();
                (old.file("back.svg", "<svg/>"), &["check", "--since", "HEAD", "--strict"])
            }
            _ => {
                assert_eq!(example(code).finds(code).text("severity"), severity.trim());
                continue;
            }
        };
        project.run(args).exits(1).complains(&format!("{}[{code}]", severity.trim()));
    }
    Run::of(repository(), &["explain", "text-overflw"]).exits(2).complains("`text-overflow`");
}

#[test]
fn a_diagnostic_shows_the_line_the_card_and_a_hint() {
    let game = "[decks.cards]\nfields = { name = {}, cost = {} }\n\n[[decks.cards.cards]]\nname = \"Ember\"\ncots = 3\n";
    let expected = "\
error[unknown-field]: \"Ember\": `cots` is not a declared field
 --> game.toml:6:1
  |
6 | cots = 3
  | ^^^^
  |
  = hint: did you mean `cost`?

";
    assert_eq!(Project::new(game).run(&["check"]).exits(1).stderr, expected);
}

#[test]
fn faults_in_every_phase_are_reported_in_one_run() {
    let game = "[game]\nnmae = \"x\"\n[decks.cards]\ntemplate = \"card.svg\"\nfields = { name = {}, cost = { max = 5 } }\n\
                cards = [\n{ name = \"A\", cost = 9 },\n{ name = \"B\" },\n{ name = \"羊\", cost = 1 },\n]\n[[rules]]\nin = \"cards\"\ncount = 4\n[[rules]]\nin = \"cards\"\neach = \"cost > 0\"";
    let findings = Project::new(game)
        .file("card.svg", crate::support::svg(r#"<text x="9" y="20">{{ name }}</text>"#))
        .findings(&[]);
    let reported: Vec<_> = findings
        .iter()
        .map(|found| (found.text("code"), found.0["line"].as_u64().unwrap()))
        .collect();
    assert_eq!(
        reported,
        [
            ("unknown-key", 2),
            ("bad-value", 7),
            ("missing-field", 8),
            ("rule-failed", 13),
            ("missing-glyph", 9)
        ]
    );
}

#[test]
fn damaged_game_files_and_templates_never_panic() {
    let game = crate::support::fenced("docs/game-file.md", "toml")[0]
        .replace(r#"size = "poker""#, r#"template = "card.svg""#);
    let template =
        std::fs::read_to_string(repository().join("templates/builtin/token.svg")).unwrap();
    let splices = [
        "0",
        "-1",
        "99999999999",
        "1e308",
        r#""""#,
        "[]",
        "{}",
        "é",
        "\"",
        "{{",
        "%}",
        "true",
        "\n",
        "0.0001",
        ".",
    ];
    let mut random = fastrand::Rng::with_seed(11);
    let mut damaged = |text: &str| {
        let mut words: Vec<&str> = text.split_inclusive([' ', '"', '\n']).collect();
        let index = random.u32(..words.len() as u32) as usize;
        let splice = splices[random.u32(..splices.len() as u32) as usize];
        let separator = &words[index][words[index].len() - 1..];
        let replacement = format!("{splice}{separator}");
        words[index] = &replacement;
        words.concat()
    };
    let mut failures = 0;
    for _ in 0..40 {
        for (game, template) in
            [(damaged(&game), template.clone()), (game.clone(), damaged(&template))]
        {
            let findings =
                Project::new(&game).file("card.svg", template).findings(&["--where", "index == 1"]);
            assert!(
                findings
                    .iter()
                    .all(|found| found.0["line"].is_u64() && !found.text("hint").is_empty()),
                "{findings:#?}"
            );
            failures += usize::from(!findings.is_empty());
        }
    }
    assert!(failures > 40);
}
