//! The manual's examples work.

use pulldown_cmark::{Event, Tag};

use crate::support::{Project, fenced, repository};

#[test]
fn every_game_file_in_the_manual_passes() {
    for page in ["docs/game-file.md", "docs/rules.md", "docs/languages.md", "docs/rich-text.md"] {
        let games = fenced(page, "toml");
        assert!(!games.is_empty(), "{page}");
        for game in &games {
            Project::new(game).passes();
        }
    }
}

#[test]
fn the_template_example_draws_a_card() {
    let card =
        r#"name = "Gull", colour = "navy", art = "icons/star.svg", text = "Take **two** :coin:.""#;
    assert_eq!(
        Project::deck("", &[card])
            .file("card.svg", &fenced("docs/templates.md", "xml")[0])
            .build(&[])
            .lines(0),
        ["Gull", "Take two ."]
    );
}

#[test]
fn the_rulebook_example_suits_the_game_file_example() {
    let game =
        fenced("docs/game-file.md", "toml")[0].replace("[game]", "[game]\nrulebook = \"rules.md\"");
    let pdf = Project::new(&game)
        .file("rules.md", &fenced("docs/rulebook.md", "markdown")[0])
        .build(&["--only", "rulebook"]);
    assert!(pdf.text(0).contains("Deal 3 cards"));
    assert!(pdf.text(0).contains("Steam trader 5"));
}

/// Replaces the lines with a `-` by those with a `+`, in each stretch of a diff.
fn apply_diff(project: &Project, file: &str, diff: &str) {
    for stretch in diff.split("\n\n") {
        let lines_with =
            |sign| stretch.lines().filter_map(|line| line.strip_prefix(sign)).collect::<Vec<_>>();
        project.edit(file, &lines_with('-').join("\n"), &lines_with('+').join("\n"));
    }
}

/// Does what a page says, and sees what it says will be seen. Returns the output of the last commands.
fn follow(page: &str, project: &Project) -> String {
    let mut folder = "";
    let mut output = String::new();
    for part in page.split("```").collect::<Vec<_>>().chunks_exact(2) {
        let (language, block) = part[1].split_once('\n').unwrap();
        // A block belongs in the last file that the words before it name.
        let file = || format!("./{folder}/{}", part[0].rsplit('`').nth(1).unwrap());
        match language {
            "sh" => {
                output.clear();
                for line in block.lines() {
                    if let Some(inner) = line.strip_prefix("cd ") {
                        folder = inner;
                        continue;
                    }
                    let status = i32::from(line.ends_with("# fails"));
                    let (line, appended) = line.split_once(" >> ").unwrap_or((line, ""));
                    let run = project.run_line_in(folder, line).exits(status);
                    if !appended.is_empty() {
                        project.append(appended, &run.stdout);
                    }
                    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
                    output += &(run.stdout + &run.stderr);
                }
            }
            "text" => assert!(output.contains(block.trim()), "{output}"),
            "diff" => apply_diff(project, &file(), block),
            _ if project.path(&file()).exists() => project.append(&file(), block),
            _ => project.write(&file(), block),
        }
    }
    output
}

#[test]
fn the_cookbooks_bare_spreadsheet_gains_rules_that_catch_a_slip() {
    let page = std::fs::read_to_string(repository().join("docs/cookbook.md")).unwrap();
    let project = Project::empty();
    let output = follow(page.split_once("## A bare spreadsheet").unwrap().1, &project);
    assert!(output.contains("found 8, expected 7"), "{output}");
    project.write("game.toml", "[decks.units]\nsource = 'units.csv'");
    project.run(&["suggest"]).prints("\"Pilot\" (units.csv, line 4): cost is 8, not 7");
}

#[test]
fn the_tutorial_can_be_followed_from_its_workbook() {
    let page = std::fs::read_to_string(repository().join("docs/tutorial.md")).unwrap();
    let output = follow(&page, &Project::empty().with_copy("docs/tutorial", ""));
    assert!(output.contains("2 pieces on 2 pages"), "{output}");
    assert!(output.contains("tide.pdf"), "{output}");
}

#[test]
fn every_command_in_the_manual_runs() {
    for page in ["docs/languages.md", "docs/playtesting.md", "docs/exports.md"] {
        let project = Project::new(&fenced("docs/languages.md", "toml")[0]).committed();
        for line in fenced(page, "sh").concat().lines() {
            project.run_line(line);
        }
    }
    let project = Project::empty();
    let mut folder = "";
    let readme = fenced("README.md", "sh").concat();
    for line in readme.lines().filter(|line| !line.starts_with("cargo")) {
        if let Some(inner) = line.strip_prefix("cd ") {
            folder = inner;
        } else {
            project.run_line_in(folder, line).exits(0);
        }
    }
    assert!(project.path("my-game/output/my-game.pdf").is_file());
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let project = Project::empty().with_copy("docs", "docs");
    project.write("README.md", std::fs::read(repository().join("README.md")).unwrap());
    for page in project.files(".").iter().filter(|name| name.ends_with(".md")) {
        for event in pulldown_cmark::Parser::new(&project.read(page)) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
            else {
                continue;
            };
            let (file, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
            let target = if file.is_empty() {
                project.path(page)
            } else {
                project.path(page).with_file_name(file)
            };
            assert!(file.starts_with("https:") || target.is_file(), "{page}: {dest_url}");
            let text = std::fs::read_to_string(target)
                .unwrap_or_default()
                .to_lowercase()
                .replace('-', " ");
            let heading = format!("# {}\n", anchor.replace('-', " "));
            assert!(anchor.is_empty() || text.contains(&heading), "{page}: {dest_url}");
        }
    }
}

#[test]
fn the_gallery_shows_its_own_short_templates_and_they_build() {
    let project = Project::empty().with_copy("docs/gallery", "");
    let shown = fenced("docs/gallery.md", "xml");
    let files = ["trading-card", "abilities", "full-art", "portrait", "token", "dial"];
    assert_eq!(shown, files.map(|name| project.read(&format!("{name}.svg"))));
    assert!(shown.iter().all(|template| template.lines().count() < 40));
    let pdf = project.build(&["--strict", "--dpi=50"]);
    let words: String = (0..pdf.pages()).map(|page| pdf.text(page)).collect();
    for expected in ["Only fliers", "Draw two cards.", "LAST LIGHT", "Old Maren", "this port", "12"]
    {
        assert!(words.contains(expected), "{expected}: {words}");
    }
    assert_eq!(project.build(&["--strict", "--vector"]).pages(), pdf.pages());
}

#[test]
fn the_layout_examples_draw_a_card() {
    let card = "kind = 'Bird', text = 'Steal a fish from the next boat.', lives = 2";
    for example in fenced("docs/layout.md", "xml") {
        assert!(Project::deck(&example, &[card]).build(&[]).text(0).contains("Steal"));
    }
}
