//! Pictures of the kinds that designers use, made from a seed.

use std::io::Cursor;

use image::imageops::{self, FilterType};
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

/// Colours that drift everywhere, as a painting's do. At 300 dpi it is 42 mm square.
pub fn painting(seed: u64) -> RgbaImage {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut dab = |_, _| Rgba([random.u8(40..), random.u8(40..), random.u8(40..), u8::MAX]);
    imageops::resize(&RgbaImage::from_fn(25, 25, &mut dab), 500, 500, FilterType::Triangle)
}

pub fn encoded(picture: RgbaImage, format: ImageFormat) -> Vec<u8> {
    let mut picture = DynamicImage::from(picture);
    if format == ImageFormat::Jpeg {
        picture = picture.into_rgb8().into();
    }
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// A painting as a PNG file.
pub fn painting_png(seed: u64) -> Vec<u8> {
    encoded(painting(seed), ImageFormat::Png)
}
