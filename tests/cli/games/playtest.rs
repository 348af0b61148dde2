//! The playtest loop, on both games.

use super::copy_of;
use crate::support::Watch;

/// `edit` is a card list, and a card's name in it.
fn goes_round_the_loop(game: &str, (list, name): (&str, &str), german: &str) {
    let project = copy_of(game).committed();
    for kind in ["png", "svg", "tts", "shop"] {
        project.run(&["export", kind, "--dpi", "40", "-o", kind]).exits(0);
        assert!(project.files(kind).len() > 10, "{kind}");
    }
    let in_german =
        project.build(&["--lang", "de", "--strict", "--only", "rulebook", "--dpi", "40"]);
    assert!(in_german.text(0).contains(german), "{}", in_german.text(0));

    let watch = Watch::start(&project, &[]);
    project.edit(&format!("data/{game}/{list}"), &format!("\"{name}\""), "\"Novelty\"");
    let shown = watch.until(|game| {
        game["pieces"].as_array().unwrap().iter().any(|own| own["name"] == "Novelty")
    });
    assert!(watch.picture("pictures", &shown["sheets"][0]["picture"]).width() > 500);

    let diff = project.run(&["diff", "--since", "HEAD", "--format", "json"]).exits(0).json();
    assert_eq!(
        (&diff["added"][0]["name"], &diff["removed"][0]["name"]),
        (&"Novelty".into(), &name.into())
    );
    let run = project
        .run(&["build", "--since", "HEAD", "--dpi", "40", "-o", "out.pdf"])
        .succeeds_quietly();
    run.prints(name);
    assert_eq!(project.pdf().pages(), 2);
}

#[test]
fn tune_it_up_goes_round_the_loop() {
    goes_round_the_loop("tune-it-up", ("costs.toml", "Long Lunch"), "Spiel");
}

#[test]
fn urban_regeneration_goes_round_the_loop() {
    goes_round_the_loop("urban-regeneration", ("buildings.toml", "Launderette"), "Spiel");
}
