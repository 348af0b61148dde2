//! `completions`, `licences`, `--help`, `--quiet` and colour.

use crate::support::{BINARY, Project, command, repository};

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
    let groups = help.split_once("Start a game:\n").unwrap().1.split_once("Options:").unwrap().0;
    let commands: Vec<&str> =
        groups.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(commands.len() > 20);
    for command in commands {
        let help = project.run(&[command, "--help"]).succeeds_quietly().stdout;
        let example = help.split("Example: ").nth(1).unwrap();
        assert!(example.starts_with(&format!("deckpress {command}")));
        project.run_line(example.trim());
    }
}

#[test]
fn the_help_groups_the_commands_and_fits_a_narrow_terminal() {
    let help = Project::empty().run(&["--help"]).succeeds_quietly().stdout;
    let group = help.split("\n\n").find(|group| group.starts_with("Print and share:")).unwrap();
    let names = group.lines().skip(1).map(|line| line.split_whitespace().next().unwrap());
    assert_eq!(names.collect::<Vec<_>>(), ["build", "export", "calibrate"]);
    for line in help.lines().filter(|line| line.starts_with("  ")) {
        assert!(line.len() <= 80, "{line}");
    }
}

#[test]
fn licences_prints_every_notice_that_ships() {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let printed = words(&Project::empty().run(&["licences"]).succeeds_quietly().stdout);
    let mut notices = vec![repository().join("LICENSE"), repository().join("profiles/README.md")];
    for folder in ["fonts", "licences", "src/preview/page/lib"] {
        let files = repository().join(folder).read_dir().unwrap().map(|file| file.unwrap().path());
        notices.extend(files.filter(|path| path.extension().is_some_and(|ending| ending == "txt")));
    }
    assert!(notices.len() >= 10);
    for notice in notices {
        let text = words(&std::fs::read_to_string(&notice).unwrap());
        assert!(printed.contains(&text), "{}", notice.display());
    }
    for part in ["resvg v", "printpdf v", "hyph-de-1996", "Mozilla Public License"] {
        assert!(printed.contains(part), "{part}");
    }
}

#[test]
fn the_program_holds_no_profile_of_adobes() {
    let program = std::fs::read(BINARY).unwrap();
    assert!(memchr::memmem::find(&program, b"Coated FOGRA39").is_none());
    assert!(memchr::memmem::find(&program, b"SWOP coated grade 3").is_some());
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
