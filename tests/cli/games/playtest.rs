//! The playtest loop, on both games.

use crate::support::{Project, Watch};

/// Exports a game, builds its German rulebook, which must hold the word `german`, and then renames
/// the card `name` in the file `list` and follows that through `watch`, `diff` and a reprint.
fn goes_round_the_loop(game: &str, list: &str, name: &str, german: &str) {
    let project = Project::shipped(game).committed();
    for kind in ["png", "svg", "tts", "shop"] {
        project.run(&["export", kind, "--dpi", "40", "-o", kind]).exits(0);
        assert!(project.files(kind).len() > 10, "{kind}");
    }
    let in_german =
        project.build(&["--lang", "de", "--strict", "--only", "rulebook", "--dpi", "40"]);
    assert!(in_german.text(0).contains(german), "{}", in_german.text(0));

    let watch = Watch::start(&project, &[]);
    project.edit(&format!("data/{game}/{list}"), &format!(r#""{name}""#), r#""Novelty""#);
    let shown = watch.until(|game| {
        game["pieces"].as_array().unwrap().iter().any(|piece| piece["name"] == "Novelty")
    });
    assert!(watch.picture("pictures", &shown["sheets"][0]["picture"]).width() > 500);

    let diff = project.run(&["diff", "--since", "HEAD", "--format", "json"]).exits(0).json();
    assert_eq!(diff["added"][0]["name"], "Novelty");
    assert_eq!(diff["removed"][0]["name"], name);
    let run = project
        .run(&["build", "--since", "HEAD", "--dpi", "40", "-o", "out.pdf"])
        .succeeds_quietly();
    run.prints(name);
    assert_eq!(project.pdf().pages(), 2);
}

#[test]
fn tune_it_up_goes_round_the_loop() {
    goes_round_the_loop("tune-it-up", "costs.toml", "Long Lunch", "Spiel");
}

#[test]
fn urban_regeneration_goes_round_the_loop() {
    goes_round_the_loop("urban-regeneration", "buildings.toml", "Launderette", "Spiel");
}
