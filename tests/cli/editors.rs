//! Templates with the quirks that editors save.

use crate::support::{BLUE, Project, RED, assert_near};

const TEXT: &str = "Pay one coin to move any boat two spaces along the coast";

/// One card whose template is `body` in a file as Inkscape saves it. `body` starts on line 3.
fn inkscape(body: &str) -> Project {
    let template = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"no\"?>\n<svg width=\"63.5mm\" height=\"88.9mm\" viewBox=\"0 0 63.5 88.9\" \
         xmlns:sodipodi=\"http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" xmlns=\"http://www.w3.org/2000/svg\">\
         <sodipodi:namedview id=\"view\"/><defs><rect id=\"frame\" x=\"10\" y=\"20\" width=\"40\" height=\"30\"/></defs>\n{body}</svg>"
    );
    Project::deck("", &[&format!(r#"rules_text = "{TEXT}", art = "gull""#)])
        .file("card.svg", template)
}

#[test]
fn all_three_kinds_of_flowed_text_are_boxes() {
    let split =
        r#"<tspan x="99" y="99">{{ rules_te</tspan><tspan x="99" y="105" dx="0 1 2">xt }}</tspan>"#;
    let style = "font-size:4px;line-height:1.25;-inkscape-font-specification:'Source Sans 3, ';white-space:pre";
    let plain_box = r#"<text data-box="10 20 40 30" font-size="4" data-line-height="1.25">{{ rules_text }}</text>"#;
    let reference = inkscape(plain_box).build(&[]).picture(0, 200);
    for body in [
        format!(
            r#"<text xml:space="preserve" style="{style};shape-inside:url(#frame)">{split}</text>"#
        ),
        format!(
            r#"<flowRoot style="{style}"><flowRegion><rect x="10" y="20" width="40" height="30" fill="red"/></flowRegion><flowPara>{{{{ rules_text }}}}</flowPara></flowRoot>"#
        ),
    ] {
        assert!(inkscape(&body).build(&[]).picture(0, 200) == reference, "{body}");
    }
    let by_width = inkscape(&format!(
        r#"<text x="30" y="40" style="{style};inline-size:40;text-anchor:middle">{split}</text>"#
    ))
    .build(&[]);
    assert_eq!(by_width.lines(0).join(" "), TEXT);
    let lines = by_width.picture(0, 200).lines();
    assert_eq!(lines.len(), 3);
    assert!((lines[0].top..lines[0].bottom).contains(&39.5));
    for line in &lines {
        assert_near(line.centre().0, 30.0, 0.4);
    }
    inkscape(&format!(
        r#"<text x="5" y="40" style="{style};inline-size:0">{{{{ rules_text }}}}</text>"#
    ))
    .finds("text-overflow")
    .says("runs off");
}

#[test]
fn saved_lines_are_kept_apart_in_a_box() {
    let lines = r#"<tspan sodipodi:role="line" x="1" y="2">one</tspan><tspan sodipodi:role="line" x="1" y="7">two</tspan>"#;
    assert_eq!(
        inkscape(&format!(r#"<text data-box="9 9 40 20" font-size="4">{lines}</text>"#))
            .build(&[])
            .lines(0),
        ["one", "two"]
    );
}

#[test]
fn encoded_placeholders_are_read_and_errors_point_at_the_saved_line() {
    let body = "<image xlink:href=\"my%20art/%7B%7B%20art%20%7D%7D.svg\" width=\"9\" height=\"9\"/>\n\
                <text x=\"9\" y=\"30\" font-size=\"4\">{% if art == &quot;gull&quot; and 1 &lt; 2 %}{{ art | replace(from=“g”, to=‘h’) }}{% endif %}</text>";
    let art = r#"<svg viewBox="0 0 1 1"><rect width="1" height="1" fill="red"/></svg>"#;
    let pdf = inkscape(body).file("my art/gull.svg", art).build(&[]);
    assert!(pdf.picture(0, 50).has_at(4.0, 4.0, RED));
    assert_eq!(pdf.text(0), "hull");
    let misspelt = format!(
        "{body}\n<text><tspan\nx=\"9\">{{{{ a</tspan><tspan\ny=\"50\">rt }}}}</tspan>\n{{{{ atr }}}}</text>"
    );
    inkscape(&misspelt)
        .file("my art/gull.svg", art)
        .findings(&[])
        .remove(0)
        .at("card.svg", 8)
        .says("`art`");
}

#[test]
fn a_tag_that_is_split_inside_its_strings_is_mended() {
    let body = r#"<text x="9" y="30" font-size="4"><tspan id="a">{{ art | replace(from=&quot;g</tspan><tspan id="b">u&quot;, to='</tspan><tspan id="c">}} &amp; ba') }}</tspan></text>"#;
    assert_eq!(inkscape(body).build(&[]).text(0), "}} & ball");
}

#[test]
fn illustrator_files_have_a_doctype_classes_and_postscript_names() {
    let template = "<?xml version=\"1.0\"?>\n<!DOCTYPE svg PUBLIC \"-//W3C//DTD SVG 1.1//EN\" \"http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd\" [<!ENTITY ns_svg \"http://www.w3.org/2000/svg\">]>\n\
        <svg xmlns=\"&ns_svg;\" x=\"0px\" y=\"0px\" viewBox=\"0 0 180 252\" xml:space=\"preserve\"><style type=\"text/css\"><![CDATA[.st0{font-family:'FAMILY';}.st1{font-size:24px;}]]></style>\
        <switch><foreignObject requiredExtensions=\"x\"/><g><text transform=\"matrix(1 0 0 1 20 60)\"><tspan class=\"st0 st1\">{{ n</tspan><tspan class=\"st0 st1\">ame }}</tspan></text></g></switch></svg>";
    let project = |family: &str| {
        Project::deck("", &[r#"name = "Gull""#])
            .file("card.svg", template.replace("FAMILY'", family))
    };
    assert!(
        project("Alegreya-BoldItalic'").build(&[]).picture(0, 150)
            == project("Alegreya';font-weight:bold;font-style:italic").build(&[]).picture(0, 150)
    );
    project("MyriadPro-Regular'").finds("missing-font").says("MyriadPro-Regular");
}

#[test]
fn figma_fills_shapes_with_pattern_images() {
    let template = "<svg width=\"750\" height=\"1050\" viewBox=\"0 0 750 1050\" fill=\"none\" xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\">\
        <g clip-path=\"url(#clip0)\"><rect x=\"150\" y=\"150\" width=\"300\" height=\"300\" fill=\"url(#pattern0)\"/></g><defs>\
        <pattern id=\"pattern0\" patternContentUnits=\"objectBoundingBox\" width=\"1\" height=\"1\"><use xlink:href=\"#image0\" transform=\"scale(0.25)\"/></pattern>\
        <clipPath id=\"clip0\"><rect width=\"750\" height=\"1050\" fill=\"white\"/></clipPath><image id=\"image0\" width=\"4\" height=\"4\" xlink:href=\"data:image/png,DATA\"/></defs></svg>";
    let project = |side: u32| {
        let mut png = std::io::Cursor::new(Vec::new());
        image::RgbImage::from_pixel(side, side, image::Rgb(BLUE))
            .write_to(&mut png, image::ImageFormat::Png)
            .unwrap();
        let escaped: String = png.get_ref().iter().map(|byte| format!("%{byte:02X}")).collect();
        Project::deck("", &[""]).file("card.svg", template.replace("DATA", &escaped))
    };
    project(400)
        .build(&[])
        .picture(0, 200)
        .area_of(BLUE)
        .unwrap()
        .assert_is([12.7, 12.7, 38.1, 38.1], 0.2);
    project(100).finds("low-resolution").says("100 dpi");
}
