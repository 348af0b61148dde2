//! What the page can ask to have changed. `preview/page/types.d.ts` describes the same JSON.

use indexmap::IndexMap;
use serde::Deserialize;

use crate::memo::Digest;

/// The text of each of a card's fields, by its name.
pub type FieldTexts = IndexMap<String, String>;

/// One step, which is undone as a whole. A card goes by its key.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Operation {
    /// Sets cells of one component, and adds cards after its last.
    Cards {
        component: String,
        set: Vec<CellEdit>,
        add: Vec<FieldTexts>,
    },
    Duplicate {
        cards: Vec<SeenCard>,
    },
    Delete {
        cards: Vec<SeenCard>,
    },
    /// Saves the picture of a `data:` URL, and makes it a card's art.
    Picture {
        card: String,
        field: Option<String>,
        name: String,
        data: String,
    },
    Part {
        face: FaceOfCard,
        part: SeenPart,
        change: PartChange,
    },
    NewPart {
        face: FaceOfCard,
        content: PartContent,
    },
    NewDeck {
        name: String,
    },
}

#[derive(Deserialize)]
pub struct CellEdit {
    #[serde(flatten)]
    pub card: SeenCard,
    pub field: String,
    /// What the page showed. If the file has something else by now, the edit is refused.
    pub was: String,
    pub text: String,
}

/// A card, and a digest of its text as the page last saw it.
#[derive(Deserialize)]
pub struct SeenCard {
    pub card: String,
    pub stamp: Digest,
}

#[derive(Deserialize)]
pub struct FaceOfCard {
    pub card: String,
    /// The face's index among those of the card. 0 is the front.
    pub side: usize,
}

/// A part's place among those of its face, and a digest of its tag as the page last saw it.
#[derive(Deserialize)]
pub struct SeenPart {
    pub index: usize,
    pub stamp: Digest,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum PartChange {
    /// Adds to the left, the top, the width and the height, in the part's own units.
    Place {
        by: [f64; 4],
    },
    Style {
        property: String,
        value: String,
    },
    /// The point of this card's picture to centre on, as shares of its width and its height.
    Focus {
        at: [f64; 2],
    },
    Remove,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum PartContent {
    Text {
        field: String,
    },
    Art {
        field: String,
    },
    /// The same picture on every card.
    Picture {
        name: String,
    },
    Rectangle,
}

impl Operation {
    /// What the buttons to undo and redo call this operation.
    pub fn label(&self) -> String {
        match self {
            Operation::Cards { set, add, .. } => match (&set[..], add.len()) {
                ([only], 0) => format!("change {}", only.field),
                ([], _) => "add a card".to_owned(),
                _ => "change several cells".to_owned(),
            },
            Operation::Duplicate { .. } => "duplicate".to_owned(),
            Operation::Delete { .. } => "delete".to_owned(),
            Operation::Picture { .. } => "add a picture".to_owned(),
            Operation::Part { change: PartChange::Focus { .. }, .. } => "move the focus".to_owned(),
            Operation::Part { .. } | Operation::NewPart { .. } => "change the template".to_owned(),
            Operation::NewDeck { .. } => "add a deck".to_owned(),
        }
    }
}
