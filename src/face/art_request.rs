//! The art files that a face asks for by name.

use crate::memo::Digest;

/// The name of an art file, and the paths of the files beside which it is looked for, in order.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum ArtRequest {
    /// The `href` of an `<image>`.
    Image { href: String, beside: Vec<String> },
    /// The `:name:` of an icon in text, without its colons.
    Icon { name: String, beside: Vec<String> },
}

/// An art file that a face shows. The face is out of date once the request finds another file,
/// or other bytes.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ArtDependency {
    pub request: ArtRequest,
    /// The file's path from the root. A large bitmap is read from there again when it is drawn.
    pub path: String,
    pub file_digest: Digest,
}
