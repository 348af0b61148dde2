//! The cache between runs saves time, and never changes what is written.

use std::path::Path;

use crate::support::painting::painting_png;
use crate::support::{Project, Run, command};

const BODY: &str = r#"<image href="{{ art }}" width="42" height="42"/><text x="4" y="60" font-size="5">{{ name }}</text>"#;

fn deck() -> Project {
    let project = Project::deck(
        BODY,
        &["name = \"Ibis\", art = \"a.png\"", "name = \"Tern\", art = \"b.png\""],
    )
    .file("a.png", painting_png(1))
    .file("b.png", painting_png(2));
    // Without a name, the PDF would be titled after the temporary folder.
    project.append("game.toml", "\n[game]\nname = \"Waders\"\n");
    project
}

fn run_with(project: &Project, cache: &Path, args: &[&str]) -> Run {
    Run::of_command(
        command().args(args).current_dir(project.path("")).env("DECKPRESS_CACHE", cache),
    )
}

fn built(project: &Project, cache: &Path, flags: &[&str]) -> Vec<u8> {
    let args = [&["build", "--quiet", "-o", "out.pdf"], flags].concat();
    run_with(project, cache, &args).succeeds_quietly();
    std::fs::read(project.path("out.pdf")).unwrap()
}

#[test]
fn the_bytes_are_the_same_cold_warm_and_without_it() {
    let project = deck();
    let cache = Project::empty();
    let bleed = ["--bleed", "2mm", "--paper", "a6"];
    // One cache serves them all, so an entry that left a setting out of its key would show.
    for flags in
        [&[][..], &["--vector"], &["--flatten"], &["--quality", "50"], &["--dpi", "150"], &bleed]
    {
        let without = built(&project, &cache.path(""), &[flags, &["--no-cache"]].concat());
        assert!(built(&project, &cache.path(""), flags) == without, "cold, {flags:?}");
        assert!(built(&project, &cache.path(""), flags) == without, "warm, {flags:?}");
    }
}

#[test]
fn new_text_adds_nothing_and_new_art_is_drawn() {
    let project = deck();
    let cache = Project::empty();
    built(&project, &cache.path(""), &["--no-cache"]);
    assert_eq!(cache.files(""), [""; 0]);

    built(&project, &cache.path(""), &[]);
    let entries = cache.files("");
    assert!(entries.len() >= 2);
    project.edit("game.toml", "Ibis", "Egret");
    built(&project, &cache.path(""), &[]);
    assert_eq!(cache.files(""), entries);

    project.write("a.png", painting_png(3));
    assert!(
        built(&project, &cache.path(""), &[]) == built(&project, &cache.path(""), &["--no-cache"])
    );
}

#[test]
fn damaged_and_swapped_entries_are_made_again() {
    let project = deck();
    let cache = Project::empty();
    let sound = built(&project, &cache.path(""), &[]);
    let names = cache.files("");
    let entries: Vec<Vec<u8>> =
        names.iter().map(|name| std::fs::read(cache.path(name)).unwrap()).collect();
    let flipped = |index: usize| {
        let mut entry = entries[index].clone();
        let middle = entry.len() / 2;
        entry[middle] ^= 1;
        entry
    };
    let cut = |index: usize| entries[index][..entries[index].len() / 2].to_vec();
    let swapped = |index: usize| entries[(index + 1) % entries.len()].clone();
    let damages: [&dyn Fn(usize) -> Vec<u8>; 4] = [&flipped, &cut, &swapped, &|_| Vec::new()];
    for damage in damages {
        for (index, name) in names.iter().enumerate() {
            cache.write(name, damage(index));
        }
        assert!(built(&project, &cache.path(""), &[]) == sound);
    }
}

#[test]
fn runs_at_the_same_time_share_one_cache() {
    let cache = Project::empty();
    let expected = built(&deck(), &cache.path(""), &["--no-cache"]);
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| assert!(built(&deck(), &cache.path(""), &[]) == expected));
        }
    });
}

#[test]
fn a_warm_cache_hides_neither_damage_nor_a_change_of_look() {
    let project = deck();
    let cache = Project::empty();
    built(&project, &cache.path(""), &["--mark-printed"]);
    run_with(&project, &cache.path(""), &["diff", "--changed"]).prints("No card has changed");
    project.write("b.png", painting_png(9));
    run_with(&project, &cache.path(""), &["diff", "--changed"]).prints("changed  Tern");
    project.write("b.png", &painting_png(9)[..100_000]);
    run_with(&project, &cache.path(""), &["check"]).exits(1).complains("bad-image");
}
