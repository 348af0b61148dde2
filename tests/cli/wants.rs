//! The odds of several things in one hand. `src/odds` tests them against enumeration.

use crate::support::Project;

const DECK: &str = "[decks.cards]\ncards = [{ kind = 'land', copies = 3 }, \
    { kind = 'beast', cost = 1 }, { kind = 'beast', cost = 4, copies = 2 }]\n";
const WANTS: [&str; 4] = ["--want", "1..2: kind == 'land'", "--want", "1: cost <= 2"];
/// Of the 20 hands of three, 10 have the cheap beast, and all but one of those have a land.
const ODDS: f64 = 9.0 / 20.0;

fn odds(flags: &[&str]) -> f64 {
    let args = [&["odds", "--draw", "3", "--format", "json"], &WANTS[..], flags].concat();
    Project::new(DECK).run(&args).exits(0).json()["probability"].as_f64().unwrap()
}

#[test]
fn all_wants_hold_at_once_and_a_mulligan_is_a_second_try() {
    assert!((odds(&[]) - ODDS).abs() < 1e-12);
    assert!((odds(&["--mulligans", "1"]) - (1.0 - (1.0 - ODDS).powi(2))).abs() < 1e-12);
}

#[test]
fn a_rule_has_the_same_odds() {
    let with_min = |min: f64| {
        let wants =
            r#"[{ where = "kind == 'land'", min = 1, max = 2 }, { where = "cost <= 2", min = 1 }]"#;
        let chance = format!("{{ draw = 3, want = {wants}, mulligans = 1, min = {min} }}");
        Project::new(&format!("{DECK}[[rules]]\nin = 'cards'\nchance = {chance}"))
    };
    with_min(0.69).passes();
    with_min(0.7).finds("rule-failed").says("0.6975");
}

#[test]
fn a_want_that_cannot_be_read_is_refused_with_its_cure() {
    for (want, cure) in
        [("kind == 'land'", "2..4"), ("4..2: cost > 0", "swap"), ("1: cots > 0", "`cost`")]
    {
        let run = Project::new(DECK).run(&["odds", "--draw", "3", "--want", want]);
        assert_ne!(run.status, 0);
        run.complains(cure);
    }
}

#[test]
fn a_bound_whose_min_is_above_its_max_says_so() {
    let want =
        "chance = { draw = 3, want = [{ where = 'cost > 0', min = 2, max = 1 }], min = 0.1 }";
    for test in ["count = { min = 5, max = 3 }", "share = { min = 0.5, max = 0.3 }", want] {
        Project::new(&format!("{DECK}[[rules]]\nin = 'cards'\n{test}"))
            .finds("bad-rule")
            .says("above");
    }
}
