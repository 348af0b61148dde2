//! How different two colours look, to different eyes.

use std::sync::LazyLock;

use resvg::tiny_skia::PremultipliedColorU8;

/// Red, green and blue as amounts of light, from 0 to 1.
#[derive(Clone, Copy)]
pub struct Light(pub [f32; 3]);

/// A way to see a print.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Vision {
    Full,
    /// The two common kinds of red-green colour blindness.
    Deuteranopia,
    Protanopia,
    /// A print in grey.
    Grey,
}

const LUMINANCE: [f32; 3] = [0.2126, 0.7152, 0.0722];
/// What the light of a colour is to an eye that lacks one kind of cone, in Machado's model.
const DEUTERANOPIA: [[f32; 3]; 3] =
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]];
const PROTANOPIA: [[f32; 3]; 3] =
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]];
/// CIE XYZ from sRGB, with white scaled to 1 in each.
const XYZ: [[f32; 3]; 3] = [[0.4339, 0.3762, 0.1899], LUMINANCE, [0.0178, 0.1095, 0.8727]];

static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|channel| crate::expr::linear_light(channel as f64 / 255.0) as f32)
});

impl Light {
    /// A pixel as it looks on white paper.
    pub fn of(pixel: PremultipliedColorU8) -> Light {
        Light(on_paper(pixel).map(|channel| LINEAR[usize::from(channel)]))
    }

    fn weighted(self, weights: [f32; 3]) -> f32 {
        self.0
            .iter()
            .zip(weights)
            .map(|(light, weight)| light * weight)
            .sum::<f32>()
            .clamp(0.0, 1.0)
    }

    /// WCAG's contrast ratio, from 1 to 21.
    pub fn contrast(self, other: Light) -> f32 {
        const FLARE: f32 = 0.05;
        let ratio = (self.weighted(LUMINANCE) + FLARE) / (other.weighted(LUMINANCE) + FLARE);
        ratio.max(1.0 / ratio)
    }

    fn seen_with(self, vision: Vision) -> Light {
        let matrix = match vision {
            Vision::Full => return self,
            Vision::Deuteranopia => DEUTERANOPIA,
            Vision::Protanopia => PROTANOPIA,
            Vision::Grey => [LUMINANCE; 3],
        };
        Light(matrix.map(|row| self.weighted(row)))
    }

    /// The colour's L*, a* and b*, by the formulas of CIELAB.
    fn lab(self) -> [f32; 3] {
        let curved =
            |share: f32| if share > 0.008856 { share.cbrt() } else { 7.787 * share + 16.0 / 116.0 };
        let [x, y, z] = XYZ.map(|row| curved(self.weighted(row)));
        [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
    }

    /// The distance between two colours in CIELAB, where black and white are 100 apart.
    pub fn difference(self, other: Light, vision: Vision) -> f32 {
        let first = self.seen_with(vision).lab();
        let second = other.seen_with(vision).lab();
        let squares = first.iter().zip(second).map(|(first, second)| (first - second).powi(2));
        squares.sum::<f32>().sqrt()
    }
}

/// The red, green and blue of a pixel that is drawn over white.
pub fn on_paper(pixel: PremultipliedColorU8) -> [u8; 3] {
    [pixel.red(), pixel.green(), pixel.blue()]
        .map(|channel| channel.saturating_add(u8::MAX - pixel.alpha()))
}
