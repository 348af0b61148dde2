//! `watch`, without a browser. `tests/browser` has the page's own tests.

use serde_json::{Value, json};

use crate::support::{Picture, Project, Watch, repository, svg};

const BODY: &str = r#"<text data-box="5 5 50 12" font-size="4">{{ name }} {{ text }}</text><image href="{{ art }}" y="30" width="20"/>"#;

fn project() -> Project {
    Project::deck(BODY, &[r#"name = "Cog", text = "Sail.""#, r#"name = "Hulk", art = """#])
}

/// The id of each piece's front, which changes when its picture does.
fn fronts(game: &Value) -> Vec<&Value> {
    game["pieces"].as_array().unwrap().iter().map(|piece| &piece["faces"][0]["id"]).collect()
}

fn has_code(game: &Value, code: &str) -> bool {
    game["diagnostics"].as_array().unwrap().iter().any(|diagnostic| diagnostic["code"] == code)
}

#[test]
fn an_edit_gives_a_new_picture_to_the_changed_card_alone() {
    let project = project();
    let watch = Watch::start(&project, &[]);
    let before = watch.game();
    // Many editors save by writing a new file, and renaming it over the old one.
    project.write("game.toml.new", project.read("game.toml").replace("Sail", "Sink"));
    std::fs::rename(project.path("game.toml.new"), project.path("game.toml")).unwrap();
    let after = watch.until(|game| fronts(game)[0] != fronts(&before)[0]);
    assert_eq!(fronts(&after)[1], fronts(&before)[1]);
    assert_eq!(after["sheets"][1], before["sheets"][1]);
    assert_ne!(after["sheets"][0], before["sheets"][0]);
    assert!(!project.path("output").exists());
}

#[test]
fn it_watches_the_files_that_were_read_or_missed_and_no_others() {
    let project = project();
    project.edit("game.toml", r#"art = """#, r#"art = "art/new/hulk.svg""#);
    let watch = Watch::start(&project, &[]);
    assert!(has_code(&watch.game(), "missing-file"));
    project.write("notes.txt", "unrelated");
    project.run(&["build", "--force"]).exits(1);
    std::thread::sleep(std::time::Duration::from_millis(600));
    assert_eq!(project.read("watch.log").matches(" ms)").count(), 1);
    project.write("art/new/hulk.svg", svg(r#"<circle r="9"/>"#));
    let with_art = watch.until(|game| game["diagnostics"] == json!([]));
    project.write("art/new/hulk.svg", svg(r#"<circle r="8"/>"#));
    watch.until(|game| fronts(game)[1] != fronts(&with_art)[1] && game["diagnostics"] == json!([]));
    project.write("fonts/bad.ttf", "text");
    watch.until(|game| has_code(game, "bad-font"));
}

#[test]
fn a_broken_save_keeps_the_last_good_pictures() {
    let project = project();
    let watch = Watch::start(&project, &[]);
    let good = watch.game();
    for (file, from, to, code) in [
        ("game.toml", "cards = [", "cards = [[[", "syntax"),
        ("card.svg", "{{ name }}", "{{ name", "bad-template"),
        ("card.svg", "{{ name }}", "{{ nmae }}", "unknown-field"),
        ("card.svg", "</text>", "</txt>", "bad-svg"),
        (
            "card.svg",
            "{{ name }}",
            "{% for a in range(end=99999) %}{% for b in range(end=99999) %}x{% endfor %}{% endfor %}",
            "limit",
        ),
    ] {
        let replace = |text: String| {
            project.write("next", text);
            std::fs::rename(project.path("next"), project.path(file)).unwrap();
        };
        let whole = project.read(file);
        replace(whole.replace(from, to));
        let broken = watch.until(|game| has_code(game, code));
        assert_eq!(fronts(&broken), fronts(&good), "{code}");
        assert_eq!(broken["sheets"], good["sheets"], "{code}");
        assert!(broken["is_stale"] == true || broken["pieces"][0]["is_stale"] == true);
        assert!(
            watch
                .picture("pictures", &broken["pieces"][0]["faces"][0])
                .iter()
                .any(|byte| *byte < 50)
        );
        replace(whole);
        watch.until(|game| *game == good);
    }
}

#[test]
fn a_diagnostic_names_the_cards_that_it_concerns() {
    let long = format!(r#"name = "Cog", text = "{}""#, "Sail on. ".repeat(60));
    let art = |name: &str| format!(r#"name = "{name}", art = "no.png""#);
    let project = Project::deck(BODY, &[r#"name = "Cog""#, &long, &art("Hulk"), &art("Raft")]);
    let game = Watch::start(&project, &[]).game();
    let diagnostics = game["diagnostics"].as_array().unwrap();
    let concerned = diagnostics.iter().map(|diagnostic| diagnostic["pieces"].clone());
    assert_eq!(
        concerned.collect::<Value>(),
        json!([["cards/Cog/1"], ["cards/Hulk/0", "cards/Raft/0"]])
    );
}

#[test]
fn long_text_has_the_same_lines_in_the_preview_and_in_the_pdf() {
    let body = r#"<text data-box="5 5 53 78" font-size="6">{{ text }}</text>"#;
    let words =
        "When this ship sinks, every neighbouring harbourmaster may salvage one cargo. ".repeat(4);
    let project = Project::deck(body, &[&format!(r#"text = "{words}""#)]);
    let printed = project.build(&[]).picture(0, 450).lines();
    let watch = Watch::start(&project, &[]);
    let game = watch.game();
    for (picture, bleed) in
        [(&game["pieces"][0]["faces"][0], 3.0), (&game["sheets"][0]["picture"], 0.0)]
    {
        let shown = Picture::of(&watch.picture("zoomed", picture), 450).lines();
        assert!(printed.len() > 8);
        assert_eq!(shown.len(), printed.len());
        for (shown_line, line) in shown.into_iter().zip(&printed) {
            shown_line.assert_is(
                [line.left, line.top, line.right, line.bottom].map(|at| at + bleed),
                0.25,
            );
        }
    }
}

#[test]
fn it_serves_only_what_it_built_and_only_to_this_computer() {
    let project = project();
    let watch = Watch::start(&project, &[]);
    let page = watch.get("/");
    assert!(watch.host.starts_with("127.0.0.1:"));
    assert_eq!(page.status, 200);
    assert!(page.head.contains("default-src 'self'"));
    assert!(!page.head.contains("Access-Control"));
    for path in [
        "/game.toml",
        "/card.svg",
        "/../game.toml",
        "/pictures/../card.svg",
        "/%2e%2e/card.svg",
        "/pictures/0.png",
    ] {
        assert_eq!(watch.get(path).status, 404, "{path}");
    }
    let with_host = |line: &str| watch.send(&format!("GET /state HTTP/1.1\r\n{line}\r\n")).status;
    assert_eq!(with_host("Host: localhost:1\r\n"), 200);
    for line in [
        "",
        "Host: example.com\r\n",
        "Host: localhost.example.com\r\n",
        "Host: localhost:1@example.com\r\n",
    ] {
        assert_eq!(with_host(line), 403, "{line}");
    }
    assert_eq!(watch.send("POST / HTTP/1.1\r\nHost: localhost\r\n\r\n").status, 405);
    assert_eq!(watch.send("\0\r\n\r\n").status, 400);
    project
        .run(&["watch", "--port", watch.host.rsplit(':').next().unwrap()])
        .exits(1)
        .complains("--port");
}

#[test]
fn it_shows_every_game_and_outlives_an_edit_that_makes_a_flag_wrong() {
    let game = "[decks.d]\ncards = [{ name = \"Cog\", cost = 1 }]";
    let project = Project::empty().file("data/a.toml", game).file("data/b.toml", game);
    project.run(&["watch", "--port", "0", "--only", "e"]).exits(2);
    project.run(&["watch", "c"]).exits(1).complains("there is no game `c`");
    let watch = Watch::start(&project, &["--only", "d"]);
    assert_eq!(watch.state("")["games"][1]["stats"][0]["charts"][1]["bars"], json!([["1", 1]]));
    project.write("data/a.toml", game.replace("decks.d", "decks.e"));
    watch.until(|game| has_code(game, "unknown-component"));
    project.write("data/a.toml", game.replace("Cog", "Hulk"));
    watch.until(|game| game["pieces"][0]["name"] == "Hulk");
}

#[test]
fn a_face_that_is_kept_between_builds_follows_its_art_its_icons_and_its_fonts() {
    let dot = |radius: u32| svg(&format!(r#"<circle r="{radius}"/>"#));
    let project = Project::deck(BODY, &[r#"name = "Cog", text = ":coin:", art = "outer.svg""#]);
    let project = project
        .file("outer.svg", svg(r#"<image href="inner.svg"/>"#))
        .file("templates/inner.svg", dot(1));
    project.edit("card.svg", "{{ text }}", "{{ text | rich }}");
    let watch = Watch::start(&project, &[]);
    let mut font = std::fs::read(repository().join("fonts/SourceSans3-Regular.ttf")).unwrap();
    font.push(0);
    let saves = [
        ("templates/inner.svg", dot(2).into_bytes()),
        ("inner.svg", dot(3).into_bytes()),
        ("icons/coin.svg", dot(4).into_bytes()),
        ("fonts/own.ttf", font),
    ];
    for (number, (file, content)) in saves.into_iter().enumerate() {
        // An unused field forces a build that takes the face from the cache. That build must still
        // watch the face's files.
        project.edit("game.toml", "\n{ ", &format!("\n{{ n{number} = 1, "));
        let before = watch.until(|game| game["pieces"][0]["fields"][0][0] == format!("n{number}"));
        project.write(file, content);
        watch.until(|game| fronts(game) != fronts(&before) && game["diagnostics"] == json!([]));
    }
}

#[test]
fn with_since_a_commit_empties_the_page() {
    let project = project().committed();
    project.edit("game.toml", "Sail", "Sink");
    let watch = Watch::start(&project, &["--since", "HEAD"]);
    assert_eq!(fronts(&watch.game()).len(), 1);
    project.git(&["commit", "--all", "--message", "Sink"]);
    watch.until(|game| fronts(game).is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn no_browser_opens_without_a_terminal() {
    use std::os::unix::fs::PermissionsExt;
    let project = project().file("bin/xdg-open", "#!/bin/sh\n: > opened\n");
    std::fs::set_permissions(project.path("bin/xdg-open"), PermissionsExt::from_mode(0o755))
        .unwrap();
    let watch = Watch::start(&project, &[]);
    project.edit("game.toml", "Cog", "Sloop");
    watch.until(|game| game["pieces"][0]["name"] == "Sloop");
    assert!(!project.path("opened").exists());
}

#[test]
fn a_slow_save_in_place_is_never_read_as_empty() {
    let project = project();
    let watch = Watch::start(&project, &[]);
    let before = watch.game();
    let saved = project.read("card.svg").replace("</svg>", "<circle r='9'/></svg>");
    project.write("card.svg", "");
    // The watcher looks at every file more than once in this time.
    std::thread::sleep(std::time::Duration::from_millis(900));
    project.write("card.svg", saved);
    watch.until(|game| fronts(game) != fronts(&before));
    assert!(!project.read("watch.log").contains("bad-svg"));
}

#[test]
fn a_file_that_is_emptied_for_good_is_noticed() {
    let project = project();
    let watch = Watch::start(&project, &[]);
    project.write("card.svg", "");
    watch.until(|game| has_code(game, "bad-svg"));
}
