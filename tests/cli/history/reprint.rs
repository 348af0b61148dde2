//! `build --since`.

use super::{FLEET, NEW_FLEET, fleet};
use crate::support::{Project, repository};

/// Builds with these flags. Returns the text of each printed card, and the lines that say which
/// copies to pull from the old deck.
#[track_caller]
pub fn reprint(project: &Project, flags: &[&str]) -> (Vec<String>, Vec<String>) {
    drop(std::fs::remove_file(project.path("out.pdf")));
    let run =
        project.run(&[&["build", "--quiet", "-o", "out.pdf"], flags].concat()).succeeds_quietly();
    let mut cards = Vec::new();
    if project.path("out.pdf").exists() {
        let pdf = project.pdf();
        for page in 0..pdf.pages() {
            cards.extend(pdf.lines(page));
        }
    }
    let mut pulls = Vec::new();
    for line in run.stdout.lines().filter(|line| line.starts_with("  ")) {
        pulls.push(line.split_whitespace().collect::<Vec<_>>().join(" "));
    }
    (cards, pulls)
}

const SINCE: [&str; 2] = ["--since", "HEAD"];

#[test]
fn only_new_and_changed_copies_print_and_the_rest_are_pulled() {
    let project = fleet(FLEET).committed().file("ships.csv", NEW_FLEET);
    let (cards, pulls) = reprint(&project, &SINCE);
    assert_eq!(cards, ["Cog 4", "Cog 4", "Cog 4", "Raft 1", "Sloop 6"]);
    assert_eq!(
        pulls,
        ["ships 2 × Yawl fewer copies", "ships 3 × Cog changed", "ships 2 × Hulk removed"]
    );
    assert_eq!(
        reprint(&project, &["--since", "HEAD", "--copies", "1"]).0,
        ["Cog 4", "Raft 1", "Sloop 6"]
    );
    let listed = project.list(&SINCE);
    assert_eq!(
        listed.as_array().unwrap().iter().map(|entry| &entry["copies"]).collect::<Vec<_>>(),
        [3, 1, 1]
    );
    project.run(&["export", "png", "--since", "HEAD", "-o", "out"]).succeeds_quietly();
    assert_eq!(project.files("out"), ["ships_cog.png", "ships_raft.png", "ships_sloop.png"]);
}

#[test]
fn a_copy_that_looks_right_is_kept_whichever_card_it_was() {
    let project = fleet("id,name,cost,copies\n1,Cog,2,3").committed();
    project.write("ships.csv", "id,name,cost,copies\n7,Cog,2,2\n8,Cog,2,2");
    assert_eq!(reprint(&project, &SINCE), (vec!["Cog 2".to_owned()], vec![]));
}

#[test]
fn with_no_change_nothing_is_written_and_it_says_so() {
    let project = fleet(FLEET).committed().file("out.pdf", "the last one");
    project
        .run(&["build", "--since", "HEAD", "-o", "out.pdf"])
        .succeeds_quietly()
        .prints("Nothing to print");
    assert_eq!(project.read("out.pdf"), "the last one");
}

#[test]
fn a_changed_rulebook_is_mentioned_and_not_printed() {
    let game = "[game]\nrulebook = \"r.md\"\n[decks.d]\ncards = [{ name = \"Cog\" }]";
    let project = Project::new(game).file("r.md", "{{ decks.d.count }} cards.").committed();
    project.edit("game.toml", r#""Cog""#, r#""Cog", copies = 2"#);
    project.run(&["build", "--since", "HEAD", "-o", "out.pdf"]).prints("The rulebook has changed");
    assert_eq!(project.pdf().pages(), 1);
}

#[test]
fn a_new_font_file_changes_text_on_a_path() {
    let body = r##"<path id="p" d="M9 40H60"/><text font-family="Alegreya" font-size="5"><textPath href="#p">Cog</textPath></text>"##;
    let mut font = std::fs::read(repository().join("fonts/Alegreya-Regular.ttf")).unwrap();
    let mut tables =
        rustybuzz::ttf_parser::RawFace::parse(&font, 0).unwrap().table_records.into_iter();
    let head = tables.find(|table| table.tag.to_bytes() == *b"head").unwrap().offset as usize;
    // Byte 18 of `head` starts the units per em. Doubling them halves every letter.
    font[head + 18] *= 2;
    let project = Project::deck(body, &[""]).committed().file("fonts/own.ttf", font);
    project.run(&["diff", "--since", "HEAD"]).prints("1 changed");
}

#[test]
fn a_card_to_pull_is_told_from_its_namesake() {
    let project = fleet("name,cost,note\nCog,1,a\nCog,2,a")
        .committed()
        .file("ships.csv", "name,cost,note\nCog,1,a\nCog,3,a");
    assert_eq!(reprint(&project, &SINCE).1, ["ships 1 × Cog (cost 2) changed"]);
}

#[test]
fn copies_to_pull_that_a_where_hides_are_counted() {
    let project = fleet(FLEET).committed().file("ships.csv", NEW_FLEET);
    project
        .run(&["build", "--since", "HEAD", "--where", "name == 'Sloop'"])
        .prints("more to pull (4 copies)");
}
