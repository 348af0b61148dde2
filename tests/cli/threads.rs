//! The output does not depend on the number of threads, or on their timing.

use crate::support::{Project, svg};

const DECKS: usize = 6;
const CARDS_PER_DECK: usize = 8;
const RUNS: usize = 5;

/// The line of the deck's template that has the fault. It differs from deck to deck.
fn faulty_line(deck: usize) -> usize {
    deck + 4
}

/// A template that prints a yes-or-no field many times, and then has a fault. An even deck names
/// art that is missing, which shows only in the output. An odd deck fails while it renders.
///
/// A yes prints as the word that was typed, so where the fault stands in the output depends on the
/// card. Each deck has a field of its own, so one deck's words are of no use to another.
fn failing_template(deck: usize) -> String {
    let words = format!("{{{{ flag{deck} }}}}").repeat(100);
    let harmless = "<g/>\n";
    let fault = if deck.is_multiple_of(2) {
        format!("<image href=\"missing{deck}.png\" width=\"9\" height=\"9\"/>")
    } else {
        format!("<desc>{{{{ {deck} / 0 }}}}</desc>")
    };
    let before = harmless.repeat(faulty_line(deck) - 3);
    let after = harmless.repeat(50);
    svg(&format!("<desc>{words}</desc>\n{before}{fault}\n{after}"))
}

fn game_with_failing_templates() -> Project {
    let project = Project::empty();
    let mut game = String::new();
    for deck in 0..DECKS {
        game += &format!("[decks.deck{deck}]\n");
        game += &format!("template = \"deck{deck}.svg\"\nsource = \"deck{deck}.csv\"\n");
        let mut list = format!("name,flag{deck}\n");
        for card in 0..CARDS_PER_DECK {
            list += &format!("Card {card},{}\n", ["yes", "no"][card % 2]);
        }
        project.write(&format!("deck{deck}.csv"), list);
        project.write(&format!("deck{deck}.svg"), failing_template(deck));
    }
    project.file("game.toml", game)
}

#[test]
fn each_failing_template_is_reported_at_its_own_line() {
    let project = game_with_failing_templates();
    let expected: Vec<String> =
        (0..DECKS).map(|deck| format!("deck{deck}.svg:{}", faulty_line(deck))).collect();
    for jobs in ["1", "8"] {
        let mut positions: Vec<String> = project
            .findings(&["--jobs", jobs])
            .iter()
            .map(|finding| format!("{}:{}", finding.text("file"), finding.0["line"]))
            .collect();
        positions.sort();
        positions.dedup();
        assert_eq!(positions, expected, "with --jobs {jobs}");
    }
}

#[test]
fn template_errors_are_the_same_on_any_number_of_threads() {
    let project = game_with_failing_templates();
    let check = |jobs| project.run(&["check", "--format", "json", "--jobs", jobs]).exits(1).stdout;
    let on_one_thread = check("1");
    for _ in 0..RUNS {
        assert_eq!(check("8"), on_one_thread);
    }
}

#[test]
fn of_several_components_that_are_defined_twice_the_first_is_reported() {
    let components = "{% component a() %}{% endcomponent %}\n{% component b() %}{% endcomponent %}";
    let project = Project::deck("{% include \"one.svg\" %}{% include \"two.svg\" %}", &["n = 1"])
        .file("one.svg", components)
        .file("two.svg", components);
    project.finds("bad-template").at("two.svg", 1).says("`a` is also defined in `one.svg`");
}
