//! `deckpress edit`, asked as its page asks it. `tests/browser` has the page itself.

mod cards;
mod random;
mod safety;
mod templates;

use serde_json::{Value, json};

use crate::support::{Project, Watch};

/// A project and its running workbench.
struct Bench {
    project: Project,
    server: Watch,
}

/// A game whose one deck, `d`, comes from `d.csv`.
fn with_list(list: impl AsRef<[u8]>, more: &str) -> Bench {
    Bench::new(Project::new(&format!("[decks.d]\nsource = 'd.csv'\n{more}")).file("d.csv", list))
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

impl Bench {
    fn new(project: Project) -> Bench {
        Bench { server: Watch::edit(&project, &[]), project }
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.project.path(name)).unwrap()
    }

    fn list(&self) -> Value {
        self.server.game()["lists"][0].take()
    }

    fn try_change(&self, operation: Value) -> Value {
        self.server.ask(json!({ "ask": "change", "operation": operation }))
    }

    #[track_caller]
    fn change(&self, operation: Value) {
        let answer = self.try_change(operation.clone());
        assert!(answer["refusal"].is_null(), "{operation}: {answer}");
    }

    #[track_caller]
    fn refusal(&self, operation: Value) -> String {
        let answer = self.try_change(operation);
        answer["refusal"]["message"].as_str().unwrap_or_else(|| panic!("{answer}")).to_owned()
    }

    /// The operation that sets a field of the card at an index, from what it has now.
    fn setting(&self, index: usize, field: &str, text: &str) -> Value {
        let list = self.list();
        let column = list["columns"].as_array().unwrap().iter().position(|it| it["field"] == field);
        let row = &list["rows"][index];
        let was = column.map_or(json!(""), |column| row["cells"][column].clone());
        let cell = json!({ "card": row["key"], "stamp": row["stamp"], "field": field, "was": was, "text": text });
        json!({ "kind": "cards", "component": list["component"], "set": [cell], "add": [] })
    }

    #[track_caller]
    fn set(&self, index: usize, field: &str, text: &str) {
        self.change(self.setting(index, field, text));
    }

    fn adding(&self, card: Value) -> Value {
        json!({ "kind": "cards", "component": self.list()["component"], "set": [], "add": [card] })
    }

    fn duplicating(&self, index: usize) -> Value {
        json!({ "kind": "duplicate", "cards": self.deleting(&[index])["cards"] })
    }

    fn deleting(&self, indexes: &[usize]) -> Value {
        let rows = &self.list()["rows"];
        let seen =
            |index: &usize| json!({ "card": rows[index]["key"], "stamp": rows[index]["stamp"] });
        json!({ "kind": "delete", "cards": Vec::from_iter(indexes.iter().map(seen)) })
    }

    fn travel(&self, direction: &str) -> Value {
        self.server.ask(json!({ "ask": "travel", "direction": direction }))
    }

    fn front(&self) -> Value {
        json!({ "card": self.list()["rows"][0]["key"], "side": 0 })
    }

    /// The parts of the first card's front.
    fn parts(&self) -> Vec<Value> {
        let answer = self.server.ask(json!({ "ask": "layout", "face": self.front() }));
        answer["result"]["parts"].as_array().unwrap_or_else(|| panic!("{answer}")).clone()
    }

    fn changing(&self, part: &Value, change: Value) -> Value {
        json!({ "kind": "part", "face": self.front(), "part": part, "change": change })
    }

    /// The operation that drops a red picture, three times as wide as high, on the first card.
    fn dropping(&self, name: &str) -> Value {
        let svg = "<svg viewBox='0 0 3 1'><rect width='3' height='1' fill='red'/></svg>";
        json!({ "kind": "picture", "card": self.front()["card"], "name": name, "data": format!("data:,{svg}") })
    }
}
