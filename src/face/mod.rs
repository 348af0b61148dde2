//! A piece into a `Face`: Tera, then text layout, then usvg.

mod art;
mod blame;
mod cache;
mod compose;
mod css;
mod editor;
mod fragment;
mod image;
mod inputs;
mod markup;
mod pieces;

mod state;
mod templates;
mod text;
mod usual;
mod viewport;

use std::sync::Arc;

use resvg::tiny_skia::{self, Transform};
use svgtypes::Color;

pub use art::{Art, RasterArt};
pub use cache::FaceCache;
pub use fragment::SvgFragment;
pub use markup::path_data;
pub use pieces::{Piece, PieceRenderer};
pub use templates::template_text;
pub use text::missing_glyphs;

use crate::diag::{Diagnostic, Fallible, xml_escaped};
use crate::game::ComponentKind;
use crate::memo::{Digest, Memo};
use crate::text::{FontBook, GlyphRun};
use crate::units::{Mm, Rect, Shape, Size};
use crate::world::{File, World};

/// One side of a piece, as an ordered list of layers. Most layers recur across a deck.
pub struct Face {
    pub digest: Digest,
    pub size: Size,
    pub shape: Shape,
    /// Bottom first.
    pub layers: Vec<Layer>,
    /// All of its text, however that is drawn, so that the PDF can be searched.
    pub words: Vec<Arc<Lettering>>,
}

impl Face {
    pub fn blank(size: Size, shape: Shape) -> Arc<Face> {
        Arc::new(Face::new(size, shape, Vec::new(), Vec::new()))
    }

    fn new(size: Size, shape: Shape, layers: Vec<Layer>, words: Vec<Arc<Lettering>>) -> Face {
        let digests: Vec<Digest> = layers.iter().map(|layer| layer.digest).collect();
        Face {
            digest: Digest::of(&(digests, size.width.0.to_bits(), size.height.0.to_bits(), shape)),
            size,
            shape,
            layers,
            words,
        }
    }
}

#[derive(Clone)]
pub struct Layer {
    pub digest: Digest,
    /// What it can paint on, in millimetres on the piece.
    pub bounds: Option<Rect>,
    /// It shows one photograph and nothing else.
    pub is_photo: bool,
    pub content: LayerContent,
}

#[derive(Clone)]
pub enum LayerContent {
    Svg(Arc<SvgFragment>),
    Glyphs(Arc<Lettering>),
}

/// Shaped text in flat colours.
#[derive(Clone)]
pub struct Lettering {
    /// From the runs' units to millimetres on the piece.
    pub transform: Transform,
    pub runs: Vec<(GlyphRun, Color)>,
}

fn transform_bits(transform: Transform) -> [u32; 6] {
    let Transform { sx, ky, kx, sy, tx, ty } = transform;
    [sx, ky, kx, sy, tx, ty].map(f32::to_bits)
}

fn on_piece(bounds: tiny_skia::Rect, transform: Transform) -> Option<Rect> {
    let mapped = bounds.transform(transform)?;
    let [left, top, right, bottom] = [mapped.left(), mapped.top(), mapped.right(), mapped.bottom()]
        .map(|length| Mm(length.into()));
    Some(Rect::between(left, top, right, bottom))
}

impl Lettering {
    /// Whether one of its runs begins within that part of the piece.
    pub fn starts_in(&self, run: &GlyphRun, window: Rect) -> bool {
        run.glyphs.first().is_some_and(|glyph| {
            let mut start = tiny_skia::Point::from_xy(glyph.x, glyph.y);
            self.transform.map_point(&mut start);
            (window.x..=window.right()).contains(&Mm(start.x.into()))
                && (window.y..=window.bottom()).contains(&Mm(start.y.into()))
        })
    }

    fn bounds(&self) -> Option<Rect> {
        let inks = self.runs.iter().flat_map(|(run, _)| run.inks());
        on_piece(inks.reduce(|a, b| a.join(&b).unwrap_or(a))?, self.transform)
    }

    pub fn digest(&self) -> Digest {
        let run = |(run, colour): &(GlyphRun, Color)| {
            let glyphs: Vec<u32> = run
                .glyphs
                .iter()
                .flat_map(|glyph| [u32::from(glyph.id), glyph.x.to_bits(), glyph.y.to_bits()])
                .collect();
            (
                run.font.digest,
                run.size.to_bits(),
                [colour.red, colour.green, colour.blue, colour.alpha],
                glyphs,
            )
        };
        Digest::of(&(transform_bits(self.transform), self.runs.iter().map(run).collect::<Vec<_>>()))
    }
}

/// How the kit draws lines to cut and to fold along.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LineStyle {
    Cut,
    Fold,
}

/// The width and colour of the cross over a faulty piece.
pub const CROSS: (Mm, Color) = (Mm(0.8), Color { red: 220, green: 0, blue: 0, alpha: 255 });

impl LineStyle {
    pub const WIDTH: Mm = Mm(0.18);
    pub const COLOUR: Color = Color { red: 50, green: 50, blue: 50, alpha: 255 };

    /// The lengths of a dash and of the gap after it.
    pub fn dashes(self) -> Option<[Mm; 2]> {
        (self == LineStyle::Fold).then_some([Mm(1.8), Mm(1.2)])
    }
}

/// Something wrong with a face, not yet traced to a template's line or a card.
#[derive(Clone)]
struct Fault {
    diagnostic: Diagnostic,
    /// The byte of the template's output that it is about.
    offset: usize,
    /// The text or file name at fault, by which the field that gave it is found.
    subject: String,
}

/// Where faces are going.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Destination {
    /// To be cut by hand, so lines to cut and fold along are drawn.
    #[default]
    Paper,
    Shop,
    Tabletop,
}

impl Destination {
    /// Whether components of this kind are sent there.
    pub fn takes(self, kind: ComponentKind) -> bool {
        match kind {
            ComponentKind::Deck => true,
            ComponentKind::Tokens | ComponentKind::Board => self != Destination::Shop,
            ComponentKind::Box => self == Destination::Paper,
        }
    }

    /// How far a cut may stray.
    pub fn safe_distance(self) -> Mm {
        match self {
            Destination::Paper => Mm(2.0),
            Destination::Shop => Mm::INCH / 8.0,
            Destination::Tabletop => Mm::ZERO,
        }
    }
}

/// Turns SVG into faces. It holds the files and fonts that they are made with, and the art that
/// has been read so far.
pub struct FaceRenderer {
    pub world: World,
    pub fonts: FontBook,
    pub destination: Destination,
    /// The faces of an earlier build, if any are kept.
    cache: Option<Arc<FaceCache>>,
    art: Memo<art::Key, Fallible<Arc<Art>>>,
    fragments: Memo<Digest, Fallible<Arc<SvgFragment>>>,
}

impl FaceRenderer {
    pub fn new(
        world: World,
        fonts: FontBook,
        destination: Destination,
        cache: Option<Arc<FaceCache>>,
    ) -> FaceRenderer {
        FaceRenderer {
            world,
            fonts,
            destination,
            cache,
            art: Memo::default(),
            fragments: Memo::default(),
        }
    }

    /// `body` is in millimetres.
    fn sketch(&self, body: &str, size: Size, beside: &[String]) -> compose::Composition {
        let request = compose::SvgRequest {
            piece: Some((size, Shape::Square)),
            beside: &|_| beside.to_vec(),
            size_caps: &[],
            colour: None,
            depth: 0,
        };
        compose::compose(self, &format!("<svg>{body}</svg>"), &request)
    }

    /// A face that shows nothing but one picture, and what is wrong with it at that size.
    pub fn picture(&self, file: &File, size: Size) -> (Arc<Face>, Vec<Diagnostic>) {
        let (beside, name) = file.address();
        let (href, width, height) = (xml_escaped(name), size.width.0, size.height.0);
        let body = format!("<image href=\"{href}\" width=\"{width}\" height=\"{height}\"/>");
        let composition = self.sketch(&body, size, &beside);
        let face = Face::new(size, Shape::Square, composition.layers, composition.words);
        (Arc::new(face), composition.faults.into_iter().map(|fault| fault.diagnostic).collect())
    }

    /// The face with a red cross over it, for `--force`.
    pub fn crossed_out(&self, face: &Face) -> Arc<Face> {
        let (width, height) = (face.size.width.0, face.size.height.0);
        let (Mm(thickness), colour) = (CROSS.0, markup::hex(CROSS.1));
        let cross = format!(
            "<path d=\"M0 0L{width} {height}M{width} 0L0 {height}\" stroke=\"{colour}\" stroke-width=\"{thickness}\"/>"
        );
        let layers = [face.layers.clone(), self.sketch(&cross, face.size, &[]).layers].concat();
        Arc::new(Face::new(face.size, face.shape, layers, face.words.clone()))
    }
}
