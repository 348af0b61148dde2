//! `[downloads]` and `fetch`, against a server on this computer.

use crate::support::painting::painting_png;
use crate::support::workbook::{plain_xlsx, xlsx_row, xlsx_with};
use crate::support::{Project, Run, Server, Watch};

const OLD_LIST: &str = "name\nOld\n";

/// A game whose deck is `file`, which comes from a path on the server. The address is on line 2.
fn game(server: &Server, file: &str, path: &str) -> Project {
    let address = &server.address;
    Project::new(&format!(
        "[downloads]\n'{file}' = '{address}{path}'\n[decks.cards]\nsource = '{file}'"
    ))
}

fn fetch(project: &Project) -> Run {
    project.run(&["fetch", "--allow-http"])
}

#[test]
fn a_link_to_a_sheet_gives_a_file_that_builds_without_the_server() {
    let server = Server::start();
    let project = game(&server, "book.xlsx", "/spreadsheets/d/ID/edit#gid=0");
    project.finds("missing-file").says("deckpress fetch");

    let export = "/spreadsheets/d/ID/export?format=xlsx";
    server.reply(export, "307 Temporary Redirect\r\nLocation: /files/1", "");
    server.file("/files/1", plain_xlsx(&[("Cards", "name|cost\nGull|2")]));
    fetch(&project).succeeds_quietly().prints("book.xlsx: downloaded");
    server.reply(export, "500 Broken", "");
    assert!(project.build(&[]).text(0).contains("Gull"));
}

#[test]
fn a_workbook_that_differs_only_in_its_dates_is_not_written_again() {
    let server = Server::start();
    let project = game(&server, "book.xlsx", "/book");
    let saved_on = |date| {
        let rows = xlsx_row(1, &["name"]) + &xlsx_row(2, &["Gull"]);
        xlsx_with(&[("Cards", &rows)], &[("docProps/core.xml", date)])
    };
    server.file("/book", saved_on("<a>Monday</a>"));
    fetch(&project).succeeds_quietly();
    server.file("/book", saved_on("<a>Tuesday</a>"));
    fetch(&project).succeeds_quietly().prints("book.xlsx: unchanged");
    assert_eq!(std::fs::read(project.path("book.xlsx")).unwrap(), saved_on("<a>Monday</a>"));
}

#[test]
fn each_failure_is_named_and_leaves_the_old_file() {
    let server = Server::start();
    server.reply("/private", "401 Unauthorized", "");
    server.reply("/sign-in", "200 OK\r\nContent-Type: text/html; charset=utf-8", "Sign in");
    server.file("/page", "\n<!DOCTYPE html><title>Sign in</title>");
    server.reply("/circle", "302 Found\r\nLocation: /circle", "");
    server.reply("/to-a-file", "302 Found\r\nLocation: file:///cards.csv", "");
    server.reply("/busy", "503 Service Unavailable", "");
    server.file("/empty", "");
    server.file("/excuse", "Access denied\n");
    server.reply("/json", "200 OK\r\nContent-Type: application/json", "{\n\"error\": 1\n}");
    server.file("/picture", painting_png(1));
    server.raw_reply("/cut", "HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\nname\nGu");
    server.raw_reply(
        "/chunk",
        "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n5\r\nname\n\r\n",
    );
    server.raw_reply("/huge", "HTTP/1.1 200 OK\r\nContent-Length: 99999999999\r\n\r\n");
    for (path, words) in [
        ("/private", "anyone with the link"),
        ("/sign-in", "a web page"),
        ("/page", "a web page"),
        ("/gone", "nothing at that address"),
        ("/circle", "redirects more than 10 times"),
        ("/to-a-file", "not https"),
        ("/busy", "503"),
        ("/empty", "it is empty"),
        ("/excuse", "is not a header with rows"),
        ("/json", "is not a header with rows"),
        ("/picture", "is not text"),
        ("/cut", "the connection was cut"),
        ("/chunk", "the connection was cut"),
        ("/huge", "larger than 64 MB"),
    ] {
        let project = game(&server, "cards.csv", path).file("cards.csv", OLD_LIST);
        fetch(&project)
            .exits(1)
            .complains("download-failed")
            .complains("game.toml:2")
            .complains(words);
        assert_eq!(project.read("cards.csv"), OLD_LIST);
        assert_eq!(project.files("."), ["cards.csv", "game.toml"]);
    }
}

#[test]
fn one_failure_does_not_stop_the_other_downloads() {
    let server = Server::start();
    server.file("/map", painting_png(1));
    let project = game(&server, "cards.csv", "/gone");
    project.edit(
        "game.toml",
        "[decks",
        &format!("'art/map.png' = '{}/map'\n[decks", server.address),
    );
    fetch(&project).exits(1).prints("art/map.png: downloaded");
    assert_eq!(project.image("art/map.png").width(), 500);
}

#[test]
fn an_address_that_is_not_encrypted_needs_its_flag() {
    let server = Server::start();
    server.file("/cards", OLD_LIST);
    let project = game(&server, "cards.csv", "/cards");
    project.run(&["fetch"]).exits(1).complains("--allow-http");
    assert_eq!(project.files("."), ["game.toml"]);
}

#[test]
fn only_lists_and_pictures_inside_the_root_are_written() {
    let server = Server::start();
    server.file("/cards", OLD_LIST);
    let outside = Project::empty();
    let absolute = outside.path("cards.csv").display().to_string();
    for name in [
        "../cards.csv",
        &absolute,
        "linked/cards.csv",
        "run.sh",
        ".github/workflows/game.yml",
        "game.toml",
        "Cargo.toml",
        "other-game.toml",
        "game.printed.json",
        "aux.csv",
        "Con/cards.csv",
        "cards:old.csv",
        "C:cards.csv",
        "lists./cards.csv",
    ] {
        let game = game(&server, name, "/cards").read("game.toml");
        let project =
            Project::empty().file("root/game.toml", &game).file("root/other-game.toml", "[game]");
        #[cfg(unix)]
        std::os::unix::fs::symlink(outside.path(""), project.path("root/linked")).unwrap();
        project.run(&["fetch", "root", "--allow-http"]).exits(1).complains("game.toml:2");
        assert_eq!(project.files("."), ["root/game.toml", "root/other-game.toml"], "{name}");
        assert_eq!(project.read("root/game.toml"), game);
        assert_eq!(project.read("root/other-game.toml"), "[game]");
    }
}

#[test]
fn watch_downloads_only_when_it_is_asked_to() {
    let server = Server::start();
    server.file("/cards", "name\nNew\nNewer\n");
    let project = game(&server, "cards.csv", "/cards").file("cards.csv", OLD_LIST);
    let pieces = |flags| Watch::start(&project, flags).game()["pieces"].as_array().unwrap().len();
    assert_eq!(pieces(&["--no-open"]), 1);
    assert_eq!(pieces(&["--no-open", "--fetch", "--allow-http"]), 2);
}
