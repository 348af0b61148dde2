//! One face as each kind of output shows it.

use resvg::{tiny_skia, usvg};

use super::{Picture, Project, Rgb};

/// Draws an SVG file with resvg, on nothing, at 300 dpi.
fn drawn_svg(text: &str) -> image::RgbaImage {
    const SCALE: f32 = 300.0 / 96.0;
    let tree = usvg::Tree::from_str(text, &usvg::Options::default()).unwrap();
    let [width, height] =
        [tree.size().width(), tree.size().height()].map(|side| (side * SCALE).round() as u32);
    let mut pixmap = tiny_skia::Pixmap::new(width, height).unwrap();
    resvg::render(&tree, tiny_skia::Transform::from_scale(SCALE, SCALE), &mut pixmap.as_mut());
    image::RgbaImage::from_raw(width, height, pixmap.take_demultiplied()).unwrap()
}

#[track_caller]
pub fn assert_colour(found: Rgb, expected: Rgb, tolerance: u8, what: &str) {
    let is_near = std::iter::zip(found, expected).all(|(a, b)| a.abs_diff(b) <= tolerance);
    assert!(is_near, "{what}: found {found:?}, expected {expected:?} ± {tolerance}");
}

impl Project {
    /// The first file of `export png` or `export svg`, at 300 dpi.
    #[track_caller]
    pub fn exported(&self, format: &str, flags: &[&str]) -> image::RgbaImage {
        self.run(&[&["export", format, "-o", format], flags].concat()).succeeds_quietly();
        let name = format!("{format}/{}", self.files(format)[0]);
        if format == "svg" { drawn_svg(&self.read(&name)) } else { self.image(&name) }
    }

    /// The first face in each kind of PDF and each kind of picture, with that output's name. The
    /// paper must be the size of the face and its bleed.
    #[track_caller]
    pub fn in_every_output(&self, flags: &[&str]) -> Vec<(&'static str, Picture)> {
        let pdf = |mode: &[&str]| self.build(&[flags, mode].concat()).picture(0, 300);
        let export = |format: &str| Picture::of(&self.exported(format, flags), 300);
        vec![
            ("raster", pdf(&[])),
            ("--flatten", pdf(&["--flatten"])),
            ("--vector", pdf(&["--vector"])),
            ("png", export("png")),
            ("svg", export("svg")),
        ]
    }
}
