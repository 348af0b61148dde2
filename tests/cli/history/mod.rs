//! `diff`, and reprints of what has changed.

mod record;
mod reprint;

use serde_json::{Value, json};

use crate::support::{Project, Run, svg};

const BODY: &str = r#"<rect width="63.5" height="9" fill="gold"/><text data-box="5 20 50 40" font-size="4">{{ name }} {{ cost }}</text>"#;

/// A deck that is read from this CSV text. Each card has a page, and prints its name and cost.
fn fleet(cards: &str) -> Project {
    let game = "[print]\npaper = \"63.5x88.9mm\"\ndpi = 50\n[decks.ships]\ntemplate = \"card.svg\"\nsource = \"ships.csv\"\n";
    Project::new(game).file("card.svg", svg(BODY)).file("ships.csv", cards)
}

const FLEET: &str = "name,cost,note,copies\nCog,2,,3\nHulk,5,,2\nRaft,1,,1\nYawl,3,,4\n";
const NEW_FLEET: &str = "name,cost,note,copies\nYawl,3,,2\nCog,4,,3\nRaft,1,slow,2\nSloop,6,,1\n";

fn diff(project: &Project, flags: &[&str]) -> Run {
    project.run(&[&["diff", "--since", "HEAD"], flags].concat())
}

/// The names of the cards that were added, changed and removed.
#[track_caller]
fn names(project: &Project, flags: &[&str]) -> Value {
    let json = diff(project, &[&["--format", "json"], flags].concat()).succeeds_quietly().json();
    let names = |kind: &str| {
        json[kind].as_array().unwrap().iter().map(|card| card["name"].clone()).collect::<Value>()
    };
    json!([names("added"), names("changed"), names("removed")])
}

#[test]
fn each_change_is_listed_field_by_field() {
    let project = fleet(FLEET).committed().file("ships.csv", NEW_FLEET);
    let expected = "\
ships
  changed  Yawl
             copies: 4 → 2
  changed  Cog
             cost: 2 → 4
  changed  Raft
             note: (left out) → \"slow\"
             copies: 1 → 2
             prints the same
  added    Sloop × 1
  removed  Hulk × 2

1 added, 3 changed and 1 removed since HEAD: 5 copies to print, 7 to pull.
";
    assert_eq!(diff(&project, &[]).succeeds_quietly().stdout, expected);
    let json = diff(&project, &["--format", "json"]).json();
    let cog = json!({
        "component": "ships", "copies": 3, "fields": { "name": "Cog", "cost": 4 }, "name": "Cog",
        "changes": [{ "field": "cost", "from": 2, "to": 4 }], "previous_copies": 3, "look_changed": true,
    });
    assert_eq!(json["changed"][1], cog);
    assert_eq!(json["removed"][0]["fields"]["cost"], 5);
    assert_eq!(names(&project, &["--where", "cost > 4"]), json!([["Sloop"], [], ["Hulk"]]));
}

#[test]
fn a_card_is_known_by_its_id_else_its_name_else_its_content() {
    for (old, new, expected) in [
        (
            "id,name,cost\n1,Cog,2\n2,Hulk,5",
            "id,name,cost\n2,Barge,5\n3,Cog,2",
            json!([["Cog"], ["Barge"], ["Cog"]]),
        ),
        ("name,cost\nCog,2", "id,name,cost\n1,Cog,2", json!([[], ["Cog"], []])),
        ("name,cost\nCog,2\nCog,3", "cost,name\n1,Cog\n2,Cog", json!([[], ["Cog"], []])),
        ("name,cost\n,1\n,2", "name,cost\n,2\n,3", json!([["cost 3"], [], ["cost 1"]])),
    ] {
        assert_eq!(names(&fleet(old).committed().file("ships.csv", new), &[]), expected, "{new}");
    }
}

#[test]
fn a_change_of_look_is_one_that_shows() {
    let art = |colour: &str| svg(&format!(r#"<circle cx="9" cy="9" r="9" fill="{colour}"/>"#));
    let project = fleet("name,cost,art\nCog,2,a.svg\nHulk,5,").file("a.svg", art("red"));
    project.edit("card.svg", "<rect", r#"<image href="{{ art }}" y="60" width="20"/><rect"#);
    let project = project.committed();
    project.edit("card.svg", "<rect", r#"<!-- a band --><g font-size="2"><rect"#);
    project.edit("card.svg", r#""gold"/>"#, r##""#ffd700"/></g>"##);
    assert_eq!(names(&project, &[]), json!([[], [], []]));
    project.write("a.svg", art("blue"));
    assert_eq!(names(&project, &[]), json!([[], ["Cog"], []]));
    project.edit("game.toml", "source", "back = \"card.svg\"\nsource");
    assert_eq!(names(&project, &[]), json!([[], ["Cog", "Hulk"], []]));
    diff(&project, &[]).prints("its template, art or font has changed");
}

#[test]
fn markdown_keeps_card_text_as_text() {
    let project = fleet("name,cost,note\nCog,2,a").committed();
    project.write("ships.csv", "name,cost,note\nCog,2,\"| <img src=x> [a](b) @all\n::error::x\"");
    let markdown = diff(&project, &["--format", "markdown"]).succeeds_quietly().stdout;
    let mut words = String::new();
    for event in pulldown_cmark::Parser::new_ext(&markdown, pulldown_cmark::Options::ENABLE_TABLES)
    {
        use pulldown_cmark::{Event, Tag};
        match event {
            Event::Start(Tag::TableCell) => words += "¦",
            Event::Start(Tag::Link { .. }) => panic!("{markdown}"),
            Event::InlineHtml(tag) => assert_eq!(&*tag, "<br>"),
            Event::Text(text) => words += &text,
            _ => {}
        }
    }
    assert!(
        words.contains(
            "¦changed¦Cog¦note: \"a\" → \"| <img src=x> [a](b) @\u{200b}all\\n::error::x\""
        ),
        "{words}"
    );
}

#[test]
fn the_working_tree_and_the_repository_are_never_touched() {
    let project = fleet(FLEET).committed().file("ships.csv", NEW_FLEET).file("untracked.txt", "x");
    let everything = || {
        let stamp =
            |name: &String| std::fs::metadata(project.path(name)).unwrap().modified().unwrap();
        project.files(".").into_iter().map(|name| (stamp(&name), name)).collect::<Vec<_>>()
    };
    let before = everything();
    diff(&project, &[]).exits(0);
    assert_eq!(everything(), before);
}

#[test]
fn a_project_in_a_subfolder_is_compared_and_a_new_game_is_all_added() {
    let game = |cost: u32| format!("[decks.d]\ncards = [{{ name = \"Cog\", cost = {cost} }}]");
    let project = Project::empty().file("my games/é/data/a.toml", game(1)).committed();
    let project =
        project.file("my games/é/data/a.toml", game(2)).file("my games/é/data/b.toml", game(2));
    assert_eq!(names(&project, &["my games/é/data/a.toml"]), json!([[], ["Cog"], []]));
    diff(&project, &["my games/é/data/b.toml"])
        .exits(0)
        .prints("1 added")
        .complains("did not exist at `HEAD`");
}

#[test]
fn what_cannot_be_compared_is_said() {
    let project = fleet(FLEET);
    project.run(&["diff"]).exits(2);
    diff(&project, &[]).exits(2).complains("--mark-printed");
    let project = project.file("ships.csv", "name,cost\n\"Cog,2\nHulk,3").committed();
    for revision in ["--since=nowhere", "--since=--output=x", "--since=HEAD..HEAD"] {
        project.run(&["diff", revision]).exits(2).complains("git knows no revision");
    }
    assert_eq!(diff(&project, &[]).exits(1).stdout, "");
    project.write("ships.csv", FLEET);
    diff(&project, &[]).exits(1).complains("error[faulty-revision]").complains("HEAD:ships.csv:2");
}

#[test]
fn a_failing_rule_does_not_stop_a_diff() {
    let project = fleet(FLEET).committed().file("ships.csv", NEW_FLEET);
    project.append("game.toml", "[[rules]]\nin = \"ships\"\ncount = 1");
    diff(&project, &[]).succeeds_quietly().prints("Sloop");
}

#[test]
fn art_in_git_lfs_is_read_from_the_clones_own_store() {
    let id = "ab".repeat(32);
    let art = svg(r#"<circle r="30"/>"#);
    let project = fleet("name,cost\nCog,2").file(
        "a.svg",
        format!("version https://git-lfs.github.com/spec/v1\noid sha256:{id}\nsize 9\n"),
    );
    project.edit("card.svg", "<rect", r#"<image href="a.svg"/><rect"#);
    let project = project.committed().file("a.svg", &art);
    diff(&project, &[]).exits(0).complains("warning[faulty-revision]").prints("1 changed");
    project.write(&format!(".git/lfs/objects/ab/ab/{id}"), art);
    assert_eq!(names(&project, &[]), json!([[], [], []]));
}

#[cfg(unix)]
#[test]
fn links_in_a_revision_are_followed_but_not_out_of_the_root() {
    let project = Project::empty().file("p/lists/a.csv", "name\nCog");
    let project = project
        .file("p/game.toml", "[decks.d]\nsource = \"link/a.csv\"")
        .file("out/a.csv", "name\nSecret");
    let link = |to: &str| {
        drop(std::fs::remove_file(project.path("p/link")));
        std::os::unix::fs::symlink(to, project.path("p/link")).unwrap();
    };
    link("../out");
    project.git(&["init"]);
    let commit = || {
        project.git(&["add", "--all"]);
        project.git(&["commit", "-m", "A version"]);
    };
    commit();
    link("lists");
    let run = diff(&project, &["p"]).exits(1).complains("outside the project");
    assert!(!format!("{}{}", run.stdout, run.stderr).contains("Secret"));
    commit();
    assert_eq!(names(&project, &["p"]), json!([[], [], []]));
}
