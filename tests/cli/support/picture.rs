//! A drawn page, and measurements of what is on it.

pub type Rgb = [u8; 3];

pub const RED: Rgb = [255, 0, 0];
pub const GREEN: Rgb = [0, 255, 0];
pub const BLUE: Rgb = [0, 0, 255];
pub const WHITE: Rgb = [255, 255, 255];
pub const BLACK: Rgb = [0, 0, 0];

/// A pixel counts as a colour if every channel is nearer than this. It is loose, so that the edge of
/// a shape is found about halfway through its smoothing.
const LIKENESS: u8 = 110;
/// Two pixels plainly differ if some channel is further apart than this.
const PLAIN_DIFFERENCE: u8 = 40;

/// A rectangle on a picture, in millimetres from its top left corner.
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

    fn union(self, other: Area) -> Area {
        Area {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Asserts that each edge is within `tolerance` of the one given.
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

/// Opaque pixels, row by row, that are addressed and measured in millimetres.
#[derive(PartialEq)]
pub struct Picture {
    pub width: usize,
    pub pixels: Vec<Rgb>,
    per_mm: f64,
}

fn is_like(pixel: Rgb, colour: Rgb) -> bool {
    std::iter::zip(pixel, colour).all(|(channel, wanted)| channel.abs_diff(wanted) < LIKENESS)
}

fn plainly_differ(first: Rgb, second: Rgb) -> bool {
    std::iter::zip(first, second).any(|(a, b)| a.abs_diff(b) > PLAIN_DIFFERENCE)
}

impl Picture {
    pub(super) fn new(width: usize, pixels: Vec<Rgb>, dpi: u16) -> Picture {
        Picture { width, pixels, per_mm: f64::from(dpi) / 25.4 }
    }

    /// An image that was drawn at `dpi`, without its alpha.
    pub fn of(image: &image::RgbaImage, dpi: u16) -> Picture {
        let pixels = image.pixels().map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect();
        Picture::new(image.width() as usize, pixels, dpi)
    }

    fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    pub fn to_image(&self) -> image::RgbaImage {
        let bytes = self.pixels.iter().flat_map(|&[red, green, blue]| [red, green, blue, 255]);
        image::RgbaImage::from_vec(self.width as u32, self.height() as u32, bytes.collect())
            .unwrap()
    }

    /// The pixel at a point.
    pub fn at(&self, x: f64, y: f64) -> Rgb {
        self.pixels[(y * self.per_mm) as usize * self.width + (x * self.per_mm) as usize]
    }

    /// Whether the pixel at a point is roughly this colour.
    pub fn has_at(&self, x: f64, y: f64, colour: Rgb) -> bool {
        is_like(self.at(x, y), colour)
    }

    fn pixel_area(&self, index: usize) -> Area {
        let x = (index % self.width) as f64;
        let y = (index / self.width) as f64;
        Area {
            left: x / self.per_mm,
            top: y / self.per_mm,
            right: (x + 1.0) / self.per_mm,
            bottom: (y + 1.0) / self.per_mm,
        }
    }

    /// The smallest area that holds the pixels with these indices.
    fn bounds(&self, indices: impl Iterator<Item = usize>) -> Option<Area> {
        indices.map(|index| self.pixel_area(index)).reduce(Area::union)
    }

    fn is_inked(&self, index: usize) -> bool {
        !is_like(self.pixels[index], WHITE)
    }

    /// The area that holds all that is not white.
    pub fn ink(&self) -> Option<Area> {
        self.bounds((0..self.pixels.len()).filter(|index| self.is_inked(*index)))
    }

    /// The area that holds every pixel of roughly this colour.
    pub fn area_of(&self, colour: Rgb) -> Option<Area> {
        self.bounds((0..self.pixels.len()).filter(|index| is_like(self.pixels[*index], colour)))
    }

    /// The area of each connected region of a colour, in the reading order of their first pixels.
    pub fn patches(&self, colour: Rgb) -> Vec<Area> {
        let mut unseen: Vec<bool> =
            self.pixels.iter().map(|pixel| is_like(*pixel, colour)).collect();
        let mut patches = Vec::new();
        for start in 0..unseen.len() {
            if !unseen[start] {
                continue;
            }
            unseen[start] = false;
            let mut patch = Vec::new();
            let mut pending = vec![start];
            while let Some(index) = pending.pop() {
                patch.push(index);
                let neighbours = [
                    index.wrapping_sub(1),
                    index + 1,
                    index.wrapping_sub(self.width),
                    index + self.width,
                ];
                for neighbour in neighbours {
                    if unseen.get(neighbour) == Some(&true) {
                        unseen[neighbour] = false;
                        pending.push(neighbour);
                    }
                }
            }
            patches.extend(self.bounds(patch.into_iter()));
        }
        patches
    }

    /// The area of each line of text. Blank rows of pixels separate the lines.
    pub fn lines(&self) -> Vec<Area> {
        let inked = |row: usize| {
            (row * self.width..(row + 1) * self.width)
                .filter(|index| self.is_inked(*index))
                .collect::<Vec<_>>()
        };
        let rows: Vec<Vec<usize>> = (0..self.height()).map(inked).collect();
        rows.split(Vec::is_empty)
            .filter_map(|line| self.bounds(line.iter().flatten().copied()))
            .collect()
    }

    /// The picture averaged over squares of `by` pixels a side, which hides how edges were
    /// smoothed.
    pub fn coarser(&self, by: usize) -> Picture {
        let width = self.width / by;
        let mut pixels = Vec::new();
        for row in 0..self.height() / by {
            for column in 0..width {
                pixels.push(self.mean_of_square(column * by, row * by, by));
            }
        }
        Picture { width, pixels, per_mm: self.per_mm / by as f64 }
    }

    fn mean_of_square(&self, left: usize, top: usize, side: usize) -> Rgb {
        let mut sums = [0; 3];
        for y in top..top + side {
            for pixel in &self.pixels[y * self.width + left..][..side] {
                for channel in 0..3 {
                    sums[channel] += usize::from(pixel[channel]);
                }
            }
        }
        sums.map(|sum| (sum / (side * side)) as u8)
    }

    /// The share of pixels that plainly differ.
    pub fn difference(&self, other: &Picture) -> f64 {
        assert_eq!(self.width, other.width);
        assert_eq!(self.pixels.len(), other.pixels.len());
        let pairs = std::iter::zip(&self.pixels, &other.pixels);
        let differing = pairs.filter(|(a, b)| plainly_differ(**a, **b)).count();
        differing as f64 / self.pixels.len() as f64
    }
}
