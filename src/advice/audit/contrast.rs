//! Measures the contrast between a text's letters and what is drawn around them.

use indexmap::IndexMap;
use resvg::tiny_skia::{
    FillRule, IntRect, Mask, Path, Pixmap, PremultipliedColorU8, Stroke, Transform,
};

use super::colour::Light;
use crate::face::FaceText;

/// A text is faint if this share of its letters is.
const FAINT_SHARE: f32 = 0.3;
/// The width in pixels of the band round a letter that counts as its ground.
const GROUND_WIDTH: f32 = 2.2;
/// The most letters of one text that are measured.
const MOST_LETTERS: usize = 40;
/// A pixel counts as within a mask if it is covered this much, out of 255.
const NEARLY_FULL: u8 = 215;

/// A letter's pixel, and a pixel of its ground that has a middling contrast with it.
#[derive(Clone, Copy)]
pub struct LetterContrast {
    pub contrast: f32,
    pub ink: PremultipliedColorU8,
    pub ground: PremultipliedColorU8,
}

/// How much a path covers of each pixel in an area of the picture.
fn mask_of(path: &Path, area: IntRect) -> Option<Mask> {
    let mut mask = Mask::new(area.width(), area.height())?;
    let to_mask = Transform::from_translate(-area.x() as f32, -area.y() as f32);
    mask.fill_path(path, FillRule::Winding, true, to_mask);
    Some(mask)
}

/// Measures a letter whose outline is given in the picture's pixels, unless it is too thin to fill one.
fn measure_letter(outline: &Path, picture: &Pixmap) -> Option<LetterContrast> {
    let area = outline.bounds().outset(GROUND_WIDTH + 1.0, GROUND_WIDTH + 1.0)?.round_out()?;
    let area = area.intersect(&IntRect::from_xywh(0, 0, picture.width(), picture.height())?)?;
    let inside = mask_of(outline, area)?;
    let stroke = Stroke { width: 2.0 * GROUND_WIDTH, ..Stroke::default() };
    let band = mask_of(&outline.stroke(&stroke, 1.0)?, area)?;
    let pixel = |index: usize| {
        let x = area.x() as u32 + index as u32 % area.width();
        let y = area.y() as u32 + index as u32 / area.width();
        picture.pixel(x, y)
    };
    let (fullest, coverage) =
        inside.data().iter().enumerate().max_by_key(|(_, coverage)| **coverage)?;
    if *coverage < NEARLY_FULL {
        return None;
    }
    let ink = pixel(fullest)?;
    let grounds = (0..band.data().len())
        .filter(|index| inside.data()[*index] == 0 && band.data()[*index] >= NEARLY_FULL);
    let against = |ground| LetterContrast {
        contrast: Light::of(ink).contrast(Light::of(ground)),
        ink,
        ground,
    };
    let mut contrasts: Vec<LetterContrast> = grounds.filter_map(pixel).map(against).collect();
    contrasts.sort_by(|first, second| first.contrast.total_cmp(&second.contrast));
    // The band also meets the next letters, which are no ground, so the better half decides.
    contrasts.get(contrasts.len() * 3 / 5).copied()
}

/// The faint letter of the faintest colour of a text, since a keyword often has its own.
pub fn faint_letter(
    text: &FaceText,
    picture: &Pixmap,
    to_pixels: Transform,
) -> Option<LetterContrast> {
    let mut by_colour = IndexMap::<_, Vec<(&Path, Transform)>>::new();
    for lettering in &text.letterings {
        let to_picture = to_pixels.pre_concat(lettering.transform);
        for (run, colour) in lettering.runs.iter().filter(|(run, _)| !run.font.is_in_colour) {
            let outlines = run.outlines().map(|(path, place)| (path, to_picture.pre_concat(place)));
            by_colour.entry([colour.red, colour.green, colour.blue]).or_default().extend(outlines);
        }
    }
    let faint = by_colour.values().filter_map(|outlines| faint_among(outlines, picture));
    faint.min_by(|first, second| first.contrast.total_cmp(&second.contrast))
}

/// The letter that is fainter than all but `FAINT_SHARE` of these.
fn faint_among(outlines: &[(&Path, Transform)], picture: &Pixmap) -> Option<LetterContrast> {
    let measured = outlines.iter().step_by(outlines.len().div_ceil(MOST_LETTERS).max(1));
    let mut contrasts: Vec<LetterContrast> = measured
        .filter_map(|(path, transform)| {
            measure_letter(&(*path).clone().transform(*transform)?, picture)
        })
        .collect();
    contrasts.sort_by(|first, second| first.contrast.total_cmp(&second.contrast));
    contrasts.get((contrasts.len() as f32 * FAINT_SHARE) as usize).copied()
}
