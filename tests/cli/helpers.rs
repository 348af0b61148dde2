//! `completions`, `--help`, `--quiet` and colour.

use crate::support::{Project, command};

#[test]
fn every_shell_gets_its_completions() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        Project::empty()
            .run(&["completions", shell])
            .succeeds_quietly()
            .prints("calibrate")
            .prints("mark-printed");
    }
}

#[test]
fn every_commands_help_has_an_example_that_runs() {
    let game = "[game]\nplayers = 3\n[decks.ships]\ncards = [{ name = \"Cog\", kind = \"war\", cost = 4, copies = 6 }]";
    let project =
        Project::empty().file("data/harbour.toml", game).file("cards.csv", "name\nCog").committed();
    project.git(&["branch", "--move", "main"]);
    let help = project.run(&["--help"]).stdout;
    let commands =
        help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let commands: Vec<&str> =
        commands.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(commands.len() > 14);
    for command in commands.into_iter().filter(|name| !matches!(*name, "" | "help")) {
        let help = project.run(&[command, "--help"]).succeeds_quietly().stdout;
        let example = help.split("Example: ").nth(1).unwrap();
        assert!(example.starts_with(&format!("deckpress {command}")));
        project.run_line(example.trim());
    }
}

#[test]
fn colour_is_only_for_those_who_want_it() {
    let project = Project::new("nonsense");
    let has_colour = |settings: &[(&str, &str)], args: &[&str]| {
        let mut command = command();
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").envs(settings.iter().copied());
        command.args(args).current_dir(project.path("")).output().unwrap().stderr.contains(&0x1b)
    };
    let forced = ("CLICOLOR_FORCE", "1");
    let refused = ("NO_COLOR", "1");
    for args in [["check"], ["--nonsense"]] {
        assert!(!has_colour(&[], &args));
        assert!(has_colour(&[forced], &args));
        assert!(!has_colour(&[forced, refused], &args));
    }
}

#[test]
fn quiet_drops_summaries_and_keeps_results() {
    let project = Project::deck("", &[r#"name = "Cog""#]);
    for args in [&["check"][..], &["build"], &["export", "tts"], &["calibrate"]] {
        assert_eq!(project.run(&[args, &["--quiet"]].concat()).succeeds_quietly().stdout, "");
    }
    project.run(&["list", "--quiet"]).prints("Cog");
}
