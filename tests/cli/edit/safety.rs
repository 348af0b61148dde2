//! Only the workbench's own page writes, only the game's own files, and no change is lost.

use serde_json::json;

use super::{Bench, text, with_list};
use crate::support::{Project, Watch};

const LIST: &str = "name,cost\nEwe,1\nCow,2\nPig,3\nRam,4\n";

#[test]
fn a_write_needs_the_secret_the_origin_and_the_host() {
    let bench = with_list(LIST, "");
    let Watch { host, secret, .. } = &bench.server;
    let body = json!({ "game": 0, "ask": "change", "operation": bench.setting(0, "cost", "9") })
        .to_string();
    let sound = format!("Host: {host}\r\nOrigin: http://{host}\r\nDeckpress-Secret: {secret}\r\n");
    for headers in [
        sound.replace(secret, &"0".repeat(32)),
        sound.replace("Deckpress-Secret", "Other"),
        sound.replace("Origin", "Other"),
        sound.replace(&format!("http://{host}"), "http://127.0.0.1:1"),
        sound.replace(host, "example.com"),
    ] {
        assert_eq!(bench.server.post(&headers, &body).status, 403, "{headers}");
    }
    assert_eq!(bench.server.post(&sound, "{").status, 400);
    let huge = format!("POST /edit HTTP/1.1\r\n{sound}Content-Length: 999999999\r\n\r\n");
    assert_eq!(bench.server.send(&huge).status, 413);
    assert!(!bench.server.state("").to_string().contains(secret));
    assert_ne!(&Watch::edit(&bench.project, &[]).secret, secret);
    assert_eq!(Watch::start(&bench.project, &[]).post(&sound, &body).status, 405);
    assert_eq!(bench.project.read("d.csv"), LIST);
    assert_eq!(bench.server.post(&sound, &body).status, 200);
    assert_ne!(bench.project.read("d.csv"), LIST);
}

#[test]
fn a_change_from_elsewhere_is_kept_and_so_is_ours() {
    let bench = with_list(LIST, "");
    let ours = bench.setting(3, "cost", "9");
    bench.project.edit("d.csv", "Ewe,1", "Hen,0\nEwe,1");
    bench.change(ours.clone());
    assert_eq!(bench.project.read("d.csv"), "name,cost\nHen,0\nEwe,1\nCow,2\nPig,3\nRam,9\n");
    bench.project.edit("d.csv", "Hen,0", "Hen,10");
    bench.travel("undo");
    assert_eq!(bench.project.read("d.csv"), "name,cost\nHen,10\nEwe,1\nCow,2\nPig,3\nRam,4\n");

    let deletion = bench.deleting(&[4]);
    bench.project.edit("d.csv", "Ram,4", "Ram,55");
    let theirs = bench.project.read("d.csv");
    assert_eq!(bench.try_change(ours)["refusal"]["theirs"], "55");
    assert!(bench.refusal(deletion).contains("changed elsewhere"));
    assert!(text(&bench.travel("redo")["refusal"]["message"]).contains("passed over"));
    assert_eq!(bench.project.read("d.csv"), theirs);
}

#[test]
fn a_value_that_toml_spells_otherwise_is_no_change_from_elsewhere() {
    let game = "[decks.d]\ncards = [{ name = 'Ewe', tags = ['wool'], cost = 1, tame = false }]\n";
    let bench = Bench::new(Project::new(game));
    let typings = [("tags", "wool;milk", "hay"), ("cost", "1.50", "2"), ("tame", "yes", "no")];
    for (field, typed, next) in typings {
        bench.set(0, field, typed);
        let mut change = bench.setting(0, field, next);
        assert_ne!(change["set"][0]["was"], typed);
        change["set"][0]["was"] = json!("3");
        assert!(bench.refusal(change.clone()).contains("changed elsewhere"));
        change["set"][0]["was"] = json!(typed);
        bench.change(change);
    }
    let cards = "[{ name = 'Ewe', tags = ['hay'], cost = 2, tame = false }]";
    assert!(bench.project.read("game.toml").contains(cards));
}

#[test]
fn a_step_that_cannot_write_one_file_leaves_none() {
    let bench = with_list("name,art\nEwe,\n", "");
    let path = bench.project.path("d.csv");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    assert_eq!(bench.refusal(bench.dropping("a.svg")), "Not saved: d.csv is read-only.");
    assert!(bench.project.files("art").is_empty());
}

#[test]
fn only_a_whole_picture_is_saved_and_only_inside_the_root() {
    let bench = with_list("name,art\nEwe,\n", "");
    for data in ["data:,%23!/bin/sh", "data:,%89PNG%0D%0A%1A%0Ahalf", "nothing"] {
        let mut dropping = bench.dropping("a.png");
        dropping["data"] = data.into();
        bench.refusal(dropping);
    }
    for folder in ["../", ".git/", "output/"] {
        let project =
            Project::deck(&format!(r#"<image href="{folder}{{{{ art }}}}"/>"#), &["art = ''"]);
        let bench = Bench::new(project);
        bench.refusal(bench.dropping("a.svg"));
        assert!(!bench.project.path(&format!("{folder}a.svg")).exists());
    }
    assert_eq!(bench.project.files(""), ["d.csv", "game.toml", "watch.log"]);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_a_file_keeps_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let linked_to = |target: &str| {
        let project = Project::new("[decks.d]\nsource = 'd.csv'").file(target, "name,art\nEwe,\n");
        symlink(target, project.path("d.csv")).unwrap();
        Bench::new(project)
    };
    let bench = linked_to("real.csv");
    let real = bench.project.path("real.csv");
    std::fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
    bench.set(0, "name", "Ram");
    assert_eq!(bench.project.read("real.csv"), "name,art\nRam,\n");
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);

    let elsewhere = Project::empty();
    symlink(elsewhere.path(""), bench.project.path("art")).unwrap();
    assert!(bench.refusal(bench.dropping("a.svg")).contains("outside the project"));
    let script = linked_to("run.sh");
    assert!(script.refusal(script.setting(0, "name", "Ram")).contains("no game file"));
}

#[test]
fn a_change_follows_a_card_that_has_no_name() {
    let bench = with_list("text,cost\nfoo,1\nbar,1\n", "");
    let ours = bench.setting(1, "cost", "9");
    bench.project.edit("d.csv", "foo", "new,1\nfoo");
    bench.change(ours.clone());
    assert_eq!(bench.project.read("d.csv"), "text,cost\nnew,1\nfoo,1\nbar,9\n");
    assert!(bench.refusal(ours).contains("changed or removed elsewhere"));
}

#[test]
fn a_dropped_picture_hides_none_that_lies_beside_the_template() {
    let project =
        Project::new("[decks.d]\ntemplate = 'look/t.svg'\ncards = [{ art = '' }, { art = 'x' }]")
            .file(
                "look/t.svg",
                r#"<svg><image href="pics/{{ art }}.svg" width="9" height="9"/></svg>"#,
            )
            .file("look/pics/x.svg", "<svg viewBox='0 0 1 1'/>");
    let bench = Bench::new(project);
    bench.change(bench.dropping("x.svg"));
    assert_eq!(bench.project.files("pics"), ["x-2.svg"]);
}
