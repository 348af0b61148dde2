//! The live preview: what the latest builds made, and the web page that shows it.
//!
//! `watch` turns each build into a `View` and publishes it to the `Preview`. The web page, whose
//! files are in `page/`, asks the server for news, and gets every game's view as JSON.
//!
//! The JSON holds no pictures. Each is named by the digest of what it shows, and is drawn when the
//! web page asks for it. So an edit redraws only the faces that it changed and that are in sight.
//! An `Adviser` adds the findings of `audit` later. `edit` serves the same page, with a `Workbench`.

mod adviser;
mod drawing;
mod problems;
mod routes;
mod server;
mod state;
mod view;
mod workbench;

pub use adviser::Adviser;
pub use server::serve;
pub use state::{EditStatus, Preview, Update};
pub use workbench::{Ask, PendingRequest, Workbench, WorkbenchRequest};
