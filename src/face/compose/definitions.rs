//! Writes the gradients, clips and other definitions that a layer links to.

use indexmap::IndexSet;
use roxmltree::Node;

use super::composer::Composer;
use crate::face::css::{Property, is_inherited};
use crate::face::markup::SvgMarkup;

impl<'a> Composer<'a> {
    /// Appends the definitions with these ids, and those that they link to in their turn.
    pub(super) fn append_definitions(&mut self, ids: &[&'a str], document: &mut SvgMarkup<'a>) {
        let mut ids: IndexSet<&str> = ids.iter().copied().collect();
        // Definitions inherit from the root element, so they stand in its group.
        ids.extend(&self.root_group.links);
        let mut definitions = Vec::new();
        while let Some(&id) = ids.get_index(definitions.len()) {
            let definition = self.definition(id);
            ids.extend(&definition.links);
            let place_in_document = self.nodes_by_id.get(id).map(|node| node.id().get());
            definitions.push((place_in_document, definition));
        }
        // Where definitions link to each other in a circle, their order decides where usvg breaks it.
        definitions.sort_by_key(|(place_in_document, _)| *place_in_document);

        document.append(&self.root_group);
        document.svg += "<defs>";
        for (_, definition) in &definitions {
            document.append(definition);
        }
        document.svg += "</defs></g>";
    }

    /// The markup of the element with this id. Writing it leaves the current layer as it was.
    fn definition(&mut self, id: &'a str) -> SvgMarkup<'a> {
        if let Some(definition) = self.definitions.get(id) {
            return definition.clone();
        }
        let Some(&node) = self.nodes_by_id.get(id) else { return SvgMarkup::default() };
        let layer = std::mem::take(&mut self.body);
        let is_photo = self.is_photo;
        self.in_one_layer(|composer| composer.draw_with_ancestors(node, id));
        self.is_photo = is_photo;
        let definition = std::mem::replace(&mut self.body, layer);
        self.definitions.insert(id, definition.clone());
        definition
    }

    /// Draws a node inside groups that hand it all that it inherits in the document.
    fn draw_with_ancestors(&mut self, node: Node<'a, 'a>, id: &str) {
        let ancestors: Vec<Node> = node.ancestors().skip(1).filter(Node::is_element).collect();
        let element = self.resolve(node, &self.root_state);
        let is_handed_on =
            |(name, _): &Property| is_inherited(name) || element.get(name) == Some("inherit");
        let mut state = self.root_state;
        let mut groups = 0;
        for (depth, ancestor) in ancestors.into_iter().rev().enumerate() {
            let ancestor = self.resolve(ancestor, &state);
            state = state.inside(&ancestor);
            let handed_on: Vec<Property> =
                ancestor.properties.into_iter().filter(is_handed_on).collect();
            if depth > 0 && !handed_on.is_empty() {
                self.body.start_tag("g", handed_on, None);
                self.body.svg.push('>');
                groups += 1;
            }
        }
        state.is_on_piece = false;
        self.draw_node(node, &state, Some(id));
        self.body.svg += &"</g>".repeat(groups);
    }
}
