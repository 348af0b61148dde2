//! The identity of a card, which rules, faces, diagnostics, history and the preview share.

/// One entry of one component. Two cards may have the same name, but never the same id.
///
/// An id holds for every language and player count of one loaded game. It means nothing in
/// another edition: `history` works out which card became which.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CardId {
    /// The component's index in `Game::components`.
    pub component: usize,
    /// The entry's index in `Component::entries`.
    pub index: usize,
}
