//! The first page of `--help`, which groups the commands by what one is doing.

use clap::{Command, CommandFactory};

use super::Cli;

/// Each heading, with the names of its commands.
const GROUPS: [(&str, &[&str]); 6] = [
    ("Start a game", &["new", "import"]),
    ("Design cards", &["edit", "watch", "fetch", "icons", "eject"]),
    ("Find mistakes", &["check", "audit", "suggest", "coverage", "explain"]),
    ("Study the decks", &["list", "stats", "odds", "deal", "diff"]),
    ("Print and share", &["build", "export", "calibrate"]),
    ("About deckpress", &["schema", "completions", "licences"]),
];

/// The command line's parser. clap lists all commands under one heading, so its list is replaced.
pub fn parser() -> Command {
    let parser = Cli::command();
    let header = *parser.get_styles().get_header();
    let template = format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n\
         {{before-help}}{header}Options:{header:#}\n{{options}}{{after-help}}"
    );
    let groups: Vec<String> =
        GROUPS.iter().map(|(heading, names)| group(&parser, heading, names)).collect();
    parser.before_help(groups.join("\n\n")).help_template(template)
}

/// A heading, and under it a line for each of its commands.
fn group(parser: &Command, heading: &str, names: &[&str]) -> String {
    let styles = parser.get_styles();
    let header = styles.get_header();
    let literal = styles.get_literal();
    let width = parser.get_subcommands().map(|command| command.get_name().len()).max().unwrap_or(0);

    let mut lines = vec![format!("{header}{heading}:{header:#}")];
    for command in names.iter().filter_map(|name| parser.find_subcommand(name)) {
        let name = command.get_name();
        let about = command.get_about().unwrap_or_default();
        lines.push(format!("  {literal}{name:width$}{literal:#}  {about}"));
    }
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_is_in_one_group() {
        let parser = Cli::command();
        let mut declared: Vec<&str> = parser.get_subcommands().map(Command::get_name).collect();
        let mut grouped = GROUPS.map(|(_, names)| names).concat();
        declared.sort();
        grouped.sort();
        assert_eq!(grouped, declared);
    }
}
