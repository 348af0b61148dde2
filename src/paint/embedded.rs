//! A bitmap inside a vector file, where it can only be PNG and JPEG files in an SVG tree.

use std::sync::Arc;

use resvg::usvg::{ImageHrefResolver, ImageKind, Options, Tree};
use serde::{Deserialize, Serialize};

use super::coding::{CodedColours, CodedPatch};
use super::encode;
use super::inset::{Inset, PixelBox};

/// The files that show one bitmap.
#[derive(Serialize, Deserialize)]
pub enum EmbeddedPicture {
    Png(Vec<u8>),
    Jpeg(Vec<u8>),
    /// JPEG has no alpha, so that is a grey PNG.
    MaskedJpeg {
        jpeg: Vec<u8>,
        mask: Vec<u8>,
    },
    PngWithInset {
        png: Vec<u8>,
        inset: Inset,
    },
}

fn position(area: PixelBox) -> String {
    let PixelBox { left, top, .. } = area;
    format!("x=\"{left}\" y=\"{top}\" width=\"{}\" height=\"{}\"", area.width(), area.height())
}

/// Path data that goes clockwise round each of the boxes.
fn outlines(boxes: &[PixelBox]) -> String {
    let outline = |PixelBox { left, top, right, bottom }: &PixelBox| {
        format!("M{left} {top}H{right}V{bottom}H{left}Z")
    };
    boxes.iter().map(outline).collect()
}

impl EmbeddedPicture {
    /// The files for a patch of this size in pixels. `None` if they cannot be encoded.
    pub fn of(coded: CodedPatch, width: u32, height: u32) -> Option<EmbeddedPicture> {
        Some(match (coded.colours, coded.alpha) {
            (CodedColours::Jpeg(jpeg), None) => EmbeddedPicture::Jpeg(jpeg),
            (CodedColours::Jpeg(jpeg), Some(alpha)) => EmbeddedPicture::MaskedJpeg {
                jpeg,
                mask: encode::plain_png(&alpha, width, height)?,
            },
            (CodedColours::Lossless(rgb, inset), alpha) => {
                let samples = match alpha {
                    Some(alpha) => encode::with_alpha(&rgb, alpha.into_iter()),
                    None => rgb.into_flattened(),
                };
                let png = encode::plain_png(&samples, width, height)?;
                match inset {
                    Some(inset) => EmbeddedPicture::PngWithInset { png, inset },
                    None => EmbeddedPicture::Png(png),
                }
            }
        })
    }

    /// The picture as the content of an `<image>`.
    pub fn into_image(self, size: (u32, u32)) -> Option<ImageKind> {
        match self {
            EmbeddedPicture::Png(png) => Some(ImageKind::PNG(Arc::new(png))),
            EmbeddedPicture::Jpeg(jpeg) => Some(ImageKind::JPEG(Arc::new(jpeg))),
            EmbeddedPicture::MaskedJpeg { .. } | EmbeddedPicture::PngWithInset { .. } => {
                self.into_tree(size).map(ImageKind::SVG)
            }
        }
    }

    /// A tree that shows the picture and nothing else, at one unit to the pixel.
    pub fn into_tree(self, (width, height): (u32, u32)) -> Option<Tree> {
        let size = format!("width=\"{width}\" height=\"{height}\"");
        let (body, png, jpeg) = match self {
            EmbeddedPicture::Png(png) => (format!("<image href=\"png\" {size}/>"), png, Vec::new()),
            EmbeddedPicture::Jpeg(jpeg) => {
                (format!("<image href=\"jpeg\" {size}/>"), Vec::new(), jpeg)
            }
            EmbeddedPicture::MaskedJpeg { jpeg, mask } => {
                let body = format!(
                    "<mask id=\"alpha\"><image href=\"png\" {size}/></mask>\
                     <image href=\"jpeg\" {size} mask=\"url(#alpha)\"/>"
                );
                (body, mask, jpeg)
            }
            EmbeddedPicture::PngWithInset { png, inset } => {
                let body = format!(
                    "<clipPath id=\"windows\"><path d=\"{}\"/></clipPath><image href=\"png\" {size}/>\
                     <image href=\"jpeg\" {} clip-path=\"url(#windows)\"/>",
                    outlines(&inset.windows),
                    position(inset.bounds)
                );
                (body, png, inset.jpeg)
            }
        };
        let png = ImageKind::PNG(Arc::new(png));
        let jpeg = ImageKind::JPEG(Arc::new(jpeg));
        let file_named =
            |name: &str, _: &Options| Some(if name == "png" { png.clone() } else { jpeg.clone() });
        let options = Options {
            image_href_resolver: ImageHrefResolver {
                resolve_data: Box::new(|_, _, _| None),
                resolve_string: Box::new(file_named),
            },
            ..Options::default()
        };
        let svg = format!("<svg xmlns=\"http://www.w3.org/2000/svg\" {size}>{body}</svg>");
        Tree::from_str(&svg, &options).ok()
    }
}
