//! Tells the format of an art file from its first bytes, whatever its name.

use std::io::Read;
use std::sync::Arc;

use flate2::read::MultiGzDecoder;
use image::ImageFormat;

use crate::diag::{Code, Diagnostic, Fallible};
use crate::limits;
use crate::world::File;

/// Formats that cannot be read: where a signature lies in the file, the signature, and what to call
/// such a file.
const FOREIGN_FORMATS: &[(usize, &[u8], &str)] = &[
    (0, b"II*\0", "a TIFF picture"),
    (0, b"MM\0*", "a TIFF picture"),
    (0, b"II+\0", "a TIFF picture"),
    (0, b"MM\0+", "a TIFF picture"),
    (0, b"8BPS", "a Photoshop (PSD) document"),
    (0, b"gimp xcf", "a GIMP (XCF) document"),
    (0, b"%PDF", "a PDF or Illustrator document"),
    (0, b"%!PS", "a PostScript (EPS) document"),
    (0, b"\xc5\xd0\xd3\xc6", "a PostScript (EPS) document"),
    (0, b"\xff\x0a", "a JPEG XL picture"),
    (4, b"JXL ", "a JPEG XL picture"),
    (4, b"jP  ", "a JPEG 2000 picture"),
    (4, b"ftypavi", "an AVIF picture"),
    (4, b"ftyphei", "a HEIC picture"),
    (4, b"ftyphev", "a HEIC picture"),
    (4, b"ftypmif1", "a HEIC or AVIF picture"),
    (0, b"BM", "a BMP picture"),
];

/// The format of a file, if it is a kind of bitmap that can be used as art.
pub fn raster_format(file: &File) -> Option<ImageFormat> {
    use ImageFormat::{Gif, Jpeg, Png, WebP};
    image::guess_format(&file.bytes).ok().filter(|format| matches!(format, Png | Jpeg | WebP | Gif))
}

/// Whether a file is packed with gzip, as an `.svgz` file is.
pub fn is_packed(file: &File) -> bool {
    file.bytes.starts_with(b"\x1f\x8b")
}

/// The SVG file that `file` is, or unpacks to. The error says what else it is.
pub fn svg_file(file: &Arc<File>) -> Fallible<Arc<File>> {
    let plain = if is_packed(file) { unpacked(file)? } else { Arc::clone(file) };
    let is_xml = plain.source().is_ok_and(|source| source.text.trim_start().starts_with('<'));
    if is_xml { Ok(plain) } else { Err(unreadable(&plain)) }
}

fn unpacked(file: &File) -> Fallible<Arc<File>> {
    let name = &file.name;
    let mut bytes = Vec::new();
    let mut reader = MultiGzDecoder::new(&*file.bytes).take(limits::FILE_BYTES + 1);
    if let Err(reason) = reader.read_to_end(&mut bytes) {
        return Err(damaged(file, reason));
    }
    if bytes.len() as u64 > limits::FILE_BYTES {
        let megabytes = limits::FILE_BYTES / limits::MEGABYTE;
        return Err(Diagnostic::limit(format!("`{name}` unpacks to more than {megabytes} MiB"))
            .hint("simplify the drawing, or link its pictures instead of embedding them"));
    }
    Ok(File::new(name.clone(), file.path.clone(), bytes.into()))
}

/// The error for a picture that cannot be decoded.
pub fn damaged(file: &File, reason: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(Code::BadImage, format!("`{}` is damaged: {reason}", file.name))
        .hint("save or copy the picture again")
}

fn foreign_format(bytes: &[u8]) -> Option<&'static str> {
    FOREIGN_FORMATS.iter().find_map(|(offset, signature, name)| {
        bytes.get(*offset..)?.starts_with(signature).then_some(*name)
    })
}

fn unreadable(file: &File) -> Diagnostic {
    let error = |what: &str| Diagnostic::new(Code::BadImage, format!("`{}` is {what}", file.name));
    if file.is_lfs_pointer() {
        error("a Git LFS pointer, not the picture").hint("run `git lfs pull`")
    } else if let Some(format) = foreign_format(&file.bytes) {
        error(&format!("{format}, which cannot be used as art"))
            .hint("export it as PNG, JPEG or SVG; a new file name is not enough")
    } else {
        error("not a PNG, JPEG, WebP, GIF or SVG picture").hint("save it in one of those formats")
    }
}
