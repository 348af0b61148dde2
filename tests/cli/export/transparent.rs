//! `--transparent`.

use crate::support::Project;

const CLEAR: u8 = 0;

#[test]
fn what_the_template_does_not_paint_is_clear() {
    let body = r#"<rect width="63.5" height="60" rx="3" fill="navy"/>
        <rect y="60" width="63.5" height="10" fill="red" fill-opacity="0.4"/>"#;
    let project = Project::deck(body, &[""]);
    project.edit("game.toml", "[print]", "[print]\nbleed = \"3mm\"");
    for format in ["png", "svg"] {
        let picture = project.exported(format, &["--transparent"]);
        assert_eq!(picture.dimensions(), (750, 1050));
        assert_eq!(picture[(2, 2)][3], CLEAR);
        assert_eq!(picture[(300, 300)].0, [0, 0, 128, 255]);
        assert_eq!(picture[(300, 770)].0, [255, 0, 0, 102]);

        let bled = project.exported(format, &["--transparent", "--bleed", "0.1in"]);
        assert_eq!(bled[(2, 2)].0, [0, 0, 128, 255]);
        assert_eq!(bled[(300, 1000)][3], CLEAR);
        assert_eq!(project.exported(format, &[])[(300, 1000)].0, [255; 4]);
    }
}

#[test]
fn a_token_is_clear_inside_its_outline_too() {
    let game = "[tokens.coins]\nshape = \"circle\"\nsize = \"1in\"\ntemplate = \"coin.svg\"\npieces = [{}]";
    let half = r#"<svg viewBox="0 0 2 2"><rect width="1" height="2" fill="red"/></svg>"#;
    let project = Project::new(game).file("coin.svg", half);
    for format in ["png", "svg"] {
        let picture = project.exported(format, &["--transparent"]);
        assert_eq!(picture[(100, 150)].0, [255, 0, 0, 255]);
        assert_eq!([picture[(200, 150)][3], picture[(5, 5)][3]], [CLEAR; 2]);
    }
}

#[test]
fn it_is_refused_for_other_formats() {
    let project = Project::deck("", &[""]);
    project.run(&["export", "shop", "--transparent"]).exits(2).complains("only for `export png`");
}
