//! Reads a PDF back: pictures through hayro, which shares no code with the writer, and text.

use std::collections::HashMap;
use std::path::Path;

use hayro::vello_cpu::color::palette::css::WHITE;
use lopdf::{Document, Object};

pub type Rgb = [u8; 3];

/// In millimetres.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Area {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Area {
    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub fn centre(self) -> (f64, f64) {
        (f64::midpoint(self.left, self.right), f64::midpoint(self.top, self.bottom))
    }

    #[track_caller]
    pub fn assert_is(self, [left, top, right, bottom]: [f64; 4], tolerance: f64) {
        let misses = [self.left - left, self.top - top, self.right - right, self.bottom - bottom];
        assert!(
            misses.iter().all(|miss| miss.abs() <= tolerance),
            "{self:?} is not {:?}",
            [left, top, right, bottom]
        );
    }
}

#[derive(PartialEq)]
pub struct Picture {
    pub width: usize,
    pub pixels: Vec<Rgb>,
    per_mm: f64,
}

fn is_like(pixel: Rgb, colour: Rgb) -> bool {
    pixel.iter().zip(colour).all(|(own, wanted)| own.abs_diff(wanted) < 110)
}

impl Picture {
    pub fn of(image: &image::RgbaImage, dpi: u16) -> Picture {
        let pixels = image.pixels().map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect();
        Picture { width: image.width() as usize, pixels, per_mm: f64::from(dpi) / 25.4 }
    }

    pub fn at(&self, x: f64, y: f64) -> Rgb {
        self.pixels[(y * self.per_mm) as usize * self.width + (x * self.per_mm) as usize]
    }

    pub fn has_at(&self, x: f64, y: f64, colour: Rgb) -> bool {
        is_like(self.at(x, y), colour)
    }

    fn bounds(&self, places: impl Iterator<Item = usize>) -> Option<Area> {
        let pixel = |place: usize| {
            let (x, y) = ((place % self.width) as f64, (place / self.width) as f64);
            Area {
                left: x / self.per_mm,
                top: y / self.per_mm,
                right: (x + 1.0) / self.per_mm,
                bottom: (y + 1.0) / self.per_mm,
            }
        };
        places.map(pixel).reduce(|a, b| Area {
            left: a.left.min(b.left),
            top: a.top.min(b.top),
            right: a.right.max(b.right),
            bottom: a.bottom.max(b.bottom),
        })
    }

    fn is_inked(&self, place: usize) -> bool {
        !is_like(self.pixels[place], super::WHITE)
    }

    pub fn ink(&self) -> Option<Area> {
        self.bounds((0..self.pixels.len()).filter(|place| self.is_inked(*place)))
    }

    pub fn area_of(&self, colour: Rgb) -> Option<Area> {
        self.bounds((0..self.pixels.len()).filter(|place| is_like(self.pixels[*place], colour)))
    }

    /// Each connected patch of a colour, in reading order of their first pixels.
    pub fn patches(&self, colour: Rgb) -> Vec<Area> {
        let mut unseen: Vec<bool> =
            self.pixels.iter().map(|pixel| is_like(*pixel, colour)).collect();
        let mut patches = Vec::new();
        for start in 0..unseen.len() {
            let mut patch = Vec::from_iter(std::mem::take(&mut unseen[start]).then_some(start));
            let mut done = 0;
            while let Some(&place) = patch.get(done) {
                let neighbours = [
                    place.wrapping_sub(1),
                    place + 1,
                    place.wrapping_sub(self.width),
                    place + self.width,
                ];
                patch.extend(
                    neighbours
                        .into_iter()
                        .filter(|next| unseen.get_mut(*next).is_some_and(std::mem::take)),
                );
                done += 1;
            }
            patches.extend(self.bounds(patch.into_iter()));
        }
        patches
    }

    /// The ink of each line of text, where blank rows part them.
    pub fn lines(&self) -> Vec<Area> {
        let inked = |row: usize| {
            (row * self.width..(row + 1) * self.width)
                .filter(|place| self.is_inked(*place))
                .collect::<Vec<_>>()
        };
        let rows: Vec<Vec<usize>> = (0..self.pixels.len() / self.width).map(inked).collect();
        rows.split(Vec::is_empty)
            .filter_map(|line| self.bounds(line.iter().flatten().copied()))
            .collect()
    }

    /// Averaged over squares of this many pixels, which hides how edges were smoothed.
    pub fn coarser(&self, by: usize) -> Picture {
        let width = self.width / by;
        let mean = |at: usize| {
            let corner = at / width * by * self.width + at % width * by;
            let square =
                || (0..by * by).map(|n| self.pixels[corner + n / by * self.width + n % by]);
            [0, 1, 2].map(|channel| {
                (square().map(|pixel| usize::from(pixel[channel])).sum::<usize>() / (by * by)) as u8
            })
        };
        let pixels = (0..self.pixels.len() / self.width / by * width).map(mean).collect();
        Picture { width, pixels, per_mm: self.per_mm / by as f64 }
    }

    /// The share of pixels that plainly differ.
    pub fn difference(&self, other: &Picture) -> f64 {
        assert_eq!((self.width, self.pixels.len()), (other.width, other.pixels.len()));
        let differs =
            |(own, other): &(&Rgb, &Rgb)| own.iter().zip(*other).any(|(a, b)| a.abs_diff(*b) > 40);
        self.pixels.iter().zip(&other.pixels).filter(differs).count() as f64
            / self.pixels.len() as f64
    }
}

pub struct Pdf {
    pub bytes: Vec<u8>,
    pub document: Document,
    drawn: hayro::hayro_syntax::Pdf,
}

impl Pdf {
    pub fn read(path: &Path) -> Pdf {
        let bytes = std::fs::read(path).unwrap();
        Pdf {
            document: Document::load_mem(&bytes).unwrap(),
            drawn: hayro::hayro_syntax::Pdf::new(bytes.clone()).unwrap(),
            bytes,
        }
    }

    pub fn pages(&self) -> usize {
        self.drawn.pages().len()
    }

    /// In millimetres. Pages count from 0.
    pub fn size(&self, page: usize) -> (f64, f64) {
        let (width, height) = self.drawn.pages()[page].render_dimensions();
        let [width, height] =
            [width, height].map(|points| (f64::from(points) / 72.0 * 2540.0).round() / 100.0);
        (width, height)
    }

    pub fn picture(&self, page: usize, dpi: u16) -> Picture {
        let scale = f32::from(dpi) / 72.0 * 1.000_001;
        let settings = hayro::PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE };
        let pixmap = hayro::render(
            &self.drawn.pages()[page],
            &hayro::RenderCache::new(),
            &Default::default(),
            &Default::default(),
            &settings,
        );
        let pixels = pixmap
            .data_as_u8_slice()
            .as_chunks()
            .0
            .iter()
            .map(|[red, green, blue, _]| [*red, *green, *blue])
            .collect();
        Picture { width: pixmap.width().into(), pixels, per_mm: f64::from(dpi) / 25.4 }
    }

    /// The image objects, not counting masks.
    pub fn images(&self) -> Vec<&lopdf::Stream> {
        let streams = self.document.objects.values().filter_map(|object| object.as_stream().ok());
        streams
            .filter(|stream| {
                stream.dict.has(b"Width")
                    && stream.dict.get(b"ColorSpace").and_then(Object::as_name).ok()
                        != Some(b"DeviceGray")
            })
            .collect()
    }

    fn letters(&self, font: &lopdf::Dictionary) -> HashMap<u8, String> {
        let map = font
            .get_deref(b"ToUnicode", &self.document)
            .unwrap()
            .as_stream()
            .unwrap()
            .decompressed_content()
            .unwrap();
        let entry = |line: &str| {
            let (code, text) = line.strip_prefix('<')?.strip_suffix('>')?.split_once("> <")?;
            let units: Vec<u16> = (0..text.len())
                .step_by(4)
                .map(|at| u16::from_str_radix(&text[at..at + 4], 16).unwrap())
                .collect();
            Some((u8::from_str_radix(code, 16).ok()?, String::from_utf16(&units).ok()?))
        };
        String::from_utf8(map).unwrap().lines().filter_map(entry).collect()
    }

    /// The page's text in drawing order, a line to each baseline, with glyphs from left to right.
    pub fn lines(&self, page: usize) -> Vec<String> {
        let id = self.document.page_iter().nth(page).unwrap();
        let fonts: HashMap<_, _> = self
            .document
            .get_page_fonts(id)
            .unwrap()
            .into_iter()
            .map(|(name, font)| (name, self.letters(font)))
            .collect();
        let (mut lines, mut font, mut baseline) = (Vec::<String>::new(), None, None);
        for operation in self.document.get_and_decode_page_content(id).unwrap().operations {
            match operation.operator.as_str() {
                "BT" => baseline = None,
                "Tf" => font = fonts.get(operation.operands[0].as_name().unwrap()),
                "Tm" => {
                    let y = operation.operands[5].as_float().ok();
                    lines.extend((std::mem::replace(&mut baseline, y) != y).then(String::new));
                }
                "TJ" => {
                    let codes = operation.operands[0]
                        .as_array()
                        .unwrap()
                        .iter()
                        .filter_map(|item| item.as_str().ok())
                        .flatten();
                    lines
                        .last_mut()
                        .unwrap()
                        .extend(codes.map(|code| font.unwrap()[code].as_str()));
                }
                _ => {}
            }
        }
        lines
    }

    pub fn text(&self, page: usize) -> String {
        self.lines(page).join("\n")
    }

    /// The value of a key of the catalogue's viewer preferences.
    pub fn preference(&self, key: &str) -> String {
        let preferences =
            self.document.catalog().unwrap().get(b"ViewerPreferences").unwrap().as_dict().unwrap();
        String::from_utf8_lossy(preferences.get(key.as_bytes()).unwrap().as_name().unwrap())
            .into_owned()
    }
}
