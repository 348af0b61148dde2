//! What the workbench's page can ask for, and how that reaches the thread that builds and writes.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Value, json};
use subtle::ConstantTimeEq;

use crate::edit::{FaceOfCard, Operation, Planned, UndoDirection};

/// One request, about the game at index `game`.
#[derive(Deserialize)]
pub struct WorkbenchRequest {
    pub game: usize,
    #[serde(flatten)]
    pub ask: Ask,
}

/// What a request asks for.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
pub enum Ask {
    /// Makes a new step. `gesture` names it, if the page may amend it.
    Change { operation: Operation, gesture: Option<String> },
    /// Replaces the last step, if it is still that of this gesture.
    Amend { operation: Operation, gesture: String },
    /// Undoes or redoes one step.
    Travel { direction: UndoDirection },
    /// Gives the parts of a face.
    Layout { face: FaceOfCard },
    /// Gives the names of the game's icons, keywords and fonts.
    Words,
    /// Gives the name and the address of each of the project's pictures.
    Pictures,
    /// Runs `build`. The flags have no dashes, and a switch has an empty value.
    Build { flags: IndexMap<String, String> },
}

/// A request that waits for its answer.
pub struct PendingRequest {
    pub request: WorkbenchRequest,
    pub reply: Sender<Planned<Value>>,
}

/// The server's way to the workbench.
#[derive(Clone)]
pub struct Workbench {
    /// The secret of this run, which only the page that `edit` opened knows.
    pub secret: Arc<str>,
    /// Hands a request to the thread that builds and writes.
    pub submit: Arc<dyn Fn(PendingRequest) + Send + Sync>,
}

impl Workbench {
    pub(super) fn has_secret(&self, given: &str) -> bool {
        given.as_bytes().ct_eq(self.secret.as_bytes()).into()
    }

    /// The JSON that answers a request's body, unless that is no request.
    pub(super) fn answer(&self, body: &[u8]) -> Option<String> {
        let request = serde_json::from_slice(body).ok()?;
        let (reply, answer) = mpsc::channel();
        (self.submit)(PendingRequest { request, reply });
        let answer = match answer.recv().ok()? {
            Ok(result) => json!({ "result": result }),
            Err(refusal) => json!({ "refusal": refusal }),
        };
        Some(answer.to_string())
    }
}
