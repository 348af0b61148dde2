//! The PDF as a file.

use lopdf::Object;

use crate::support::{Project, fenced};

/// The example game of `docs/game-file.md`.
fn lighthouse() -> Project {
    Project::new(&fenced("docs/game-file.md", "toml")[0])
}

#[test]
fn the_same_game_gives_the_same_bytes_whatever_the_jobs() {
    let [one_job, two_jobs, eight_jobs] =
        ["1", "2", "8"].map(|jobs| lighthouse().build(&["--jobs", jobs, "--dpi", "72"]).bytes);
    assert!(one_job == two_jobs);
    assert!(two_jobs == eight_jobs);
}

#[test]
fn the_summary_gives_pieces_pages_size_and_path() {
    let project = Project::new("[decks.cards]\ncards = [{ copies = 10 }]");
    let run = project.run(&["build", "-o", "out.pdf"]).succeeds_quietly();
    assert_eq!(
        run.stdout,
        format!(
            "10 pieces on 2 pages (A4), {} kB: out.pdf\n",
            project.pdf().bytes.len().div_ceil(1000)
        )
    );
    assert_eq!(project.run(&["build", "--quiet"]).succeeds_quietly().stdout, "");
}

#[test]
fn a_game_with_errors_leaves_the_previous_pdf_whole() {
    let text = r#"<text x="9" y="20" font-size="4">{{ name }}</text>"#;
    let project = Project::deck(text, &[r#"name = "Fine""#]);
    let before = project.build(&[]).bytes;
    let broken =
        Project::deck(text, &[r#"name = "Fine""#, &format!(r#"name = "{}""#, "Long".repeat(20))]);
    let project = project.file("game.toml", std::fs::read(broken.path("game.toml")).unwrap());
    project.run(&["build", "-o", "out.pdf"]).exits(1).complains("not built");
    project.run(&["check"]).exits(1);
    assert!(project.pdf().bytes == before);
    assert_eq!(
        std::fs::read_dir(project.path("")).unwrap().count(),
        3,
        "no temporary file is left, and `check` writes none"
    );

    project.run(&["build", "-o", "out.pdf", "--force"]).exits(1);
    let is_crossed =
        |page: usize| project.pdf().picture(page, 50).has_at(31.75, 44.45, [220, 0, 0]);
    assert!(!is_crossed(0));
    assert!(is_crossed(1));
}

#[test]
fn it_has_a_title_bookmarks_and_print_preferences() {
    let pdf = lighthouse().build(&["--sides", "duplex-short", "--dpi", "36"]);
    let document = &pdf.document;
    let info = document.trailer.get_deref(b"Info", document).and_then(Object::as_dict).unwrap();
    assert_eq!(lopdf::decode_text_string(info.get(b"Title").unwrap()).unwrap(), "Lighthouse 0.2");
    let bookmarks: Vec<_> = document
        .get_toc()
        .unwrap()
        .toc
        .into_iter()
        .map(|entry| (entry.title, entry.page))
        .collect();
    assert_eq!(
        bookmarks,
        [("Boats", 1), ("Oil", 5), ("Coast", 7), ("Boat box", 9)]
            .map(|(name, page)| (name.to_owned(), page))
    );
    assert_eq!(
        [pdf.preference("PrintScaling"), pdf.preference("Duplex")],
        ["None", "DuplexFlipShortEdge"]
    );
    assert!(pdf.text(0).contains("Dinghy"), "cards can be searched");
}

#[test]
fn faces_are_stored_at_the_resolution_asked_for() {
    for (flags, size) in [(&[][..], (750, 1050)), (&["--dpi", "600"], (1500, 2100))] {
        let pdf = Project::deck(r#"<circle cx="9" cy="9" r="5"/>"#, &[""]).build(flags);
        let [image] = pdf.images()[..] else { panic!("expected one picture") };
        let [width, height] = ["Width", "Height"]
            .map(|key| image.dict.get(key.as_bytes()).and_then(Object::as_i64).unwrap());
        assert_eq!((width, height), size);
    }
}
