//! Stores reference pictures, and compares new drawings with them.

use std::path::{Path, PathBuf};

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{Rgb, RgbImage};

use crate::support::{Project, repository};

const MAX_FILE_BYTES: usize = 20 * 1024;
/// A stored channel is a multiple of this, which makes the file much smaller.
const LEVEL_STEP: u8 = 5;
/// How far a channel may be from the stored one: the error of storing it, and three levels for
/// another processor's rounding.
const CHANNEL_TOLERANCE: u8 = LEVEL_STEP / 2 + 3;
/// How many pixels may be further off than that. Rounding can tip the smoothing of an edge.
const STRAY_PIXELS: usize = 3;
const HOW_TO_UPDATE: &str = "If that is intended, run `UPDATE=1 cargo test pictures`.";

/// The error is the message for whoever ran the tests.
pub type Outcome = Result<(), String>;

/// A folder of reference pictures.
pub struct References {
    folder: PathBuf,
    /// Where the new picture and the difference picture of a failure are written.
    failures: PathBuf,
    /// Whether a reference that is wrong, missing or stray is mended instead of reported.
    is_updating: bool,
}

impl References {
    /// `tests/pictures`, which `UPDATE=1` updates.
    pub fn of_repository() -> References {
        References {
            folder: repository().join("tests/pictures"),
            failures: Path::new(env!("CARGO_TARGET_TMPDIR")).join("pictures"),
            is_updating: std::env::var_os("UPDATE").is_some_and(|value| value == "1"),
        }
    }

    /// References in a temporary folder, for tests of the comparison itself.
    pub fn scratch(project: &Project, is_updating: bool) -> References {
        References {
            folder: project.path("references"),
            failures: project.path("failures"),
            is_updating,
        }
    }

    /// Compares a drawing with its reference. An update leaves a reference that still matches
    /// alone, so that only a change of looks shows in a diff.
    pub fn check(&self, name: &str, drawn: &RgbImage) -> Outcome {
        let path = self.folder.join(format!("{name}.png"));
        let reference = image::open(&path).ok().map(image::DynamicImage::into_rgb8);
        let Some(fault) = describe_mismatch(reference.as_ref(), drawn) else {
            return Ok(());
        };
        if self.is_updating {
            return store(&path, drawn);
        }

        let new_path = self.failures.join(format!("{name}.new.png"));
        write(&new_path, &encode(drawn));
        let mut message = format!("{}: {fault}.\n", path.display());
        message += &format!("  new picture: {}\n", new_path.display());
        if let Some(reference) = &reference {
            let difference_path = self.failures.join(format!("{name}.difference.png"));
            write(&difference_path, &encode(&difference_picture(reference, drawn)));
            message += &format!("  difference:  {}\n", difference_path.display());
        }
        Err(message + HOW_TO_UPDATE)
    }

    /// Looks for references that are not among `names`. An update deletes them.
    pub fn check_for_strays(&self, names: &[&str]) -> Outcome {
        let mut strays = Vec::new();
        for entry in std::fs::read_dir(&self.folder).unwrap() {
            let path = entry.unwrap().path();
            let is_png = path.extension().is_some_and(|extension| extension == "png");
            if is_png && !names.iter().any(|name| path.file_stem().unwrap() == *name) {
                strays.push(path);
            }
        }
        if !self.is_updating && !strays.is_empty() {
            return Err(format!("No test draws {strays:?}.\n{HOW_TO_UPDATE}"));
        }
        for stray in strays {
            std::fs::remove_file(stray).unwrap();
        }
        Ok(())
    }
}

/// What is wrong with a drawing, or `None` if it matches the reference.
fn describe_mismatch(reference: Option<&RgbImage>, drawn: &RgbImage) -> Option<String> {
    let Some(reference) = reference else {
        return Some("there is no reference that can be read".to_owned());
    };
    if reference.dimensions() != drawn.dimensions() {
        let size = |image: &RgbImage| format!("{} × {}", image.width(), image.height());
        return Some(format!("it is drawn at {} pixels, not {}", size(drawn), size(reference)));
    }
    let count = count_differences(reference, drawn);
    (count > STRAY_PIXELS).then(|| format!("{count} pixels are drawn differently"))
}

fn is_alike(first: &Rgb<u8>, second: &Rgb<u8>) -> bool {
    std::iter::zip(first.0, second.0).all(|(a, b)| a.abs_diff(b) <= CHANNEL_TOLERANCE)
}

/// The number of pixels that differ by more than rounding, in two pictures of one size.
pub fn count_differences(reference: &RgbImage, drawn: &RgbImage) -> usize {
    std::iter::zip(reference.pixels(), drawn.pixels()).filter(|(a, b)| !is_alike(a, b)).count()
}

/// The drawing, faded, with each pixel that differs from the reference in magenta.
fn difference_picture(reference: &RgbImage, drawn: &RgbImage) -> RgbImage {
    RgbImage::from_fn(drawn.width(), drawn.height(), |x, y| {
        let pixel = drawn.get_pixel(x, y);
        if reference.get_pixel_checked(x, y).is_some_and(|stored| is_alike(stored, pixel)) {
            Rgb(pixel.0.map(|channel| 192 + channel / 4))
        } else {
            Rgb([255, 0, 255])
        }
    })
}

/// The picture as it is stored, with each channel rounded to a multiple of `LEVEL_STEP`.
pub fn with_fewer_levels(image: &RgbImage) -> RgbImage {
    let mut rounded = image.clone();
    for channel in rounded.iter_mut() {
        *channel = channel.saturating_add(LEVEL_STEP / 2) / LEVEL_STEP * LEVEL_STEP;
    }
    rounded
}

fn store(path: &Path, drawn: &RgbImage) -> Outcome {
    let png = encode(&with_fewer_levels(drawn));
    if png.len() > MAX_FILE_BYTES {
        return Err(format!(
            "{} would be {} bytes, and the limit is {MAX_FILE_BYTES}. Lower its dpi, or crop it.",
            path.display(),
            png.len()
        ));
    }
    write(path, &png);
    Ok(())
}

/// Flat colours and text compress best with no filter.
fn encode(image: &RgbImage) -> Vec<u8> {
    let mut png = Vec::new();
    let encoder =
        PngEncoder::new_with_quality(&mut png, CompressionType::Best, FilterType::NoFilter);
    image.write_with_encoder(encoder).unwrap();
    png
}

fn write(path: &Path, bytes: &[u8]) {
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, bytes).unwrap();
}
