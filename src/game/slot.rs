//! The places on a built-in card, and the names of the fields that usually fill them.

use clap::ValueEnum;
use indexmap::IndexMap;

/// A place on a built-in card. Templates see each as a member of `usual`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, ValueEnum)]
pub enum Slot {
    Name,
    Cost,
    Type,
    Art,
    Text,
    Flavour,
    Colour,
    Subtype,
    Icon,
    Font,
    Suit,
    Rank,
    Footer,
    Focus,
    Zoom,
    Figures,
}

/// What a component's `slots` and `hide` say.
#[derive(Clone, Default)]
pub struct StatedSlots {
    /// The fields of each slot that is stated. A slot with none is to stay empty.
    pub fields: IndexMap<Slot, Vec<String>>,
    /// The fields that no built-in template prints.
    pub hidden: Vec<String>,
}

impl Slot {
    /// Every slot, in the order in which they take their fields.
    pub fn all() -> impl Iterator<Item = Slot> {
        Slot::value_variants().iter().copied()
    }

    /// The slot's key in `slots` and in `usual`.
    pub fn key(self) -> &'static str {
        match self {
            Slot::Name => "name",
            Slot::Cost => "cost",
            Slot::Type => "type",
            Slot::Art => "art",
            Slot::Text => "text",
            Slot::Flavour => "flavour",
            Slot::Colour => "colour",
            Slot::Subtype => "subtype",
            Slot::Icon => "icon",
            Slot::Font => "font",
            Slot::Suit => "suit",
            Slot::Rank => "rank",
            Slot::Footer => "footer",
            Slot::Focus => "focus",
            Slot::Zoom => "zoom",
            Slot::Figures => "figures",
        }
    }

    /// Whether every built-in card has the slot. The fields of the others stay in `usual.others`,
    /// so that a template which does not know the slot still prints them.
    pub fn is_on_every_card(self) -> bool {
        matches!(
            self,
            Slot::Name | Slot::Cost | Slot::Type | Slot::Art | Slot::Text | Slot::Flavour
        )
    }

    /// The names of the fields that fill the slot whatever they hold. The likeliest comes first.
    #[rustfmt::skip]
    pub fn usual_names(self) -> &'static [&'static str] {
        match self {
            Slot::Name => &["name", "title", "card_name", "card_title", "label", "nom", "nombre", "nome"],
            Slot::Cost => &["cost", "price", "mana_cost", "mana", "value"],
            Slot::Type => &["type", "kind", "card_type", "category", "class", "suit", "faction", "types"],
            Slot::Art => &["art", "image", "picture", "illustration", "img", "artwork"],
            Slot::Text => &[
                "text", "rules", "rules_text", "card_text", "effect", "description", "ability", "body",
            ],
            Slot::Flavour => &["flavour", "flavor", "flavour_text", "flavor_text", "quote"],
            Slot::Colour => &["colour", "color"],
            Slot::Font => &["font", "font_family", "typeface"],
            Slot::Suit => &["suit", "farbe", "enseigne", "couleur", "palo", "seme", "naipe"],
            Slot::Subtype | Slot::Icon | Slot::Rank | Slot::Footer | Slot::Focus | Slot::Zoom
            | Slot::Figures => &[],
        }
    }

    /// The names of the fields that fill the slot only if what they hold suits it.
    #[rustfmt::skip]
    pub fn likely_names(self) -> &'static [&'static str] {
        match self {
            Slot::Name => &["titre", "titel", "titulo", "título", "titolo", "naam", "nazwa"],
            Slot::Cost => &["coût", "cout", "kosten", "coste", "costo", "custo", "koszt", "prix", "preis"],
            Slot::Type => &["typ", "tipo", "catégorie", "categorie", "kategorie", "categoria", "categoría"],
            Slot::Text => &[
                "rule", "effects", "abilities", "effect_text", "ability_text", "card_effect", "desc",
                "texte", "effet", "règle", "pouvoir", "wirkung", "effekt", "beschreibung", "regeltext",
                "texto", "efecto", "efeito", "descripción", "descripcion", "descrição", "testo",
                "effetto", "descrizione", "tekst", "efekt", "opis",
            ],
            Slot::Flavour => &["lore", "fluff", "citation", "ambiance", "zitat", "cita"],
            Slot::Subtype => &[
                "subtype", "sub_type", "subtypes", "subtitle", "sub_title", "traits", "tags", "tag",
            ],
            Slot::Icon => &["icon", "symbol", "emblem"],
            Slot::Rank => &["rank", "rang", "value", "wert", "valeur", "valor", "valore", "number"],
            Slot::Footer => &[
                "id", "number", "no", "nr", "code", "card_id", "card_number", "card_no", "set",
                "expansion", "rarity", "artist", "illustrator",
            ],
            Slot::Focus => &["art_focus", "image_focus", "focus"],
            Slot::Zoom => &["art_zoom", "image_zoom", "zoom"],
            Slot::Art | Slot::Colour | Slot::Font | Slot::Suit | Slot::Figures => &[],
        }
    }
}

impl StatedSlots {
    /// The fields that are stated to hold a card's name.
    pub fn name_fields(&self) -> &[String] {
        self.fields.get(&Slot::Name).map_or(&[], Vec::as_slice)
    }

    /// The fields that hold the rules, among those for which `has_field` is true.
    pub fn text_fields(&self, has_field: impl Fn(&str) -> bool) -> Vec<String> {
        if let Some(stated) = self.fields.get(&Slot::Text) {
            return stated.clone();
        }
        let mut names = Slot::Text.usual_names().iter().chain(Slot::Text.likely_names());
        let name = names.find(|name| has_field(name) && !self.is_spoken_for(name));
        Vec::from_iter(name.map(|name| (*name).to_owned()))
    }

    /// Whether a field is hidden or is given a slot, so that its name does not decide its place.
    pub fn is_spoken_for(&self, field: &str) -> bool {
        self.fields.values().flatten().chain(&self.hidden).any(|stated| stated == field)
    }
}
