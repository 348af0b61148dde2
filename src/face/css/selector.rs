//! What the `selectors` crate needs to know to match CSS selectors against an SVG document.

use std::fmt;
use std::num::NonZero;
use std::ptr::NonNull;

use cssparser::{ParseError, ParseErrorKind, ToCss};
use precomputed_hash::PrecomputedHash;
use roxmltree::Node;
use selectors::attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint};
use selectors::bloom::BloomFilter;
use selectors::context::{
    MatchingContext, MatchingForInvalidation, MatchingMode, NeedsSelectorFlags, QuirksMode,
    SelectorCaches,
};
use selectors::matching::{ElementSelectorFlags, matches_selector};
use selectors::parser::{self, SelectorParseErrorKind};
use selectors::{OpaqueElement, SelectorImpl};

pub type Selector = parser::Selector<Svg>;

/// Why a selector could not be read.
#[derive(PartialEq)]
pub enum SelectorError {
    /// A browser would drop the rule too.
    Malformed,
    /// The selector has a pseudo-element, or a pseudo-class such as `:lang()`, that is not matched.
    Unsupported,
}

pub fn parse_selector(text: &str) -> Result<Selector, SelectorError> {
    match cssparser::Parser::new(text).parse_entirely(|input| Selector::parse(&Svg, input)) {
        Ok(selector) => Ok(selector),
        Err(ParseError {
            kind: ParseErrorKind::Custom(SelectorParseErrorKind::UnsupportedPseudoClassOrElement),
        }) => Err(SelectorError::Unsupported),
        Err(_) => Err(SelectorError::Malformed),
    }
}

/// Whether a selector picks an element. `caches` must only be used with one document.
pub fn matches(selector: &Selector, node: Node, caches: &mut SelectorCaches) -> bool {
    let mut context = MatchingContext::new(
        MatchingMode::Normal,
        None,
        caches,
        QuirksMode::NoQuirks,
        NeedsSelectorFlags::No,
        MatchingForInvalidation::No,
    );
    matches_selector(selector, 0, None, Selectable(node), &mut context)
}

/// Names the types that selectors for SVG are made of.
#[derive(Debug, Clone)]
pub struct Svg;

/// Any name or value in a selector.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Atom(String);

/// A pseudo-class such as `:hover`, which nothing on paper is ever in.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ScreenState;

impl SelectorImpl for Svg {
    type ExtraMatchingData<'a> = ();
    type AttrValue = Atom;
    type Identifier = Atom;
    type LocalName = Atom;
    type NamespaceUrl = Atom;
    type NamespacePrefix = Atom;
    type BorrowedNamespaceUrl = Atom;
    type BorrowedLocalName = Atom;
    type NonTSPseudoClass = ScreenState;
    type PseudoElement = ScreenState;
}

impl parser::Parser<'_> for Svg {
    type Impl = Svg;
    type Error = SelectorParseErrorKind;

    fn parse_nth_child_of(&self) -> bool {
        true
    }

    fn parse_is_and_where(&self) -> bool {
        true
    }

    fn parse_has(&self) -> bool {
        true
    }

    fn parse_non_ts_pseudo_class(
        &self,
        name: &str,
    ) -> Result<ScreenState, ParseError<Self::Error>> {
        const STATES: [&str; 8] = [
            "hover",
            "active",
            "focus",
            "focus-visible",
            "focus-within",
            "target",
            "link",
            "visited",
        ];
        if STATES.iter().any(|state| state.eq_ignore_ascii_case(name)) {
            return Ok(ScreenState);
        }
        Err(ParseError::custom(SelectorParseErrorKind::UnsupportedPseudoClassOrElement))
    }
}

impl From<&str> for Atom {
    fn from(text: &str) -> Atom {
        Atom(text.to_owned())
    }
}

impl AsRef<str> for Atom {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl ToCss for Atom {
    fn to_css<W: fmt::Write>(&self, output: &mut W) -> fmt::Result {
        output.write_str(&self.0)
    }
}

/// The hash serves only Bloom filters, and none is used.
impl PrecomputedHash for Atom {
    fn precomputed_hash(&self) -> u32 {
        0
    }
}

impl ToCss for ScreenState {
    fn to_css<W: fmt::Write>(&self, output: &mut W) -> fmt::Result {
        output.write_str(":hover")
    }
}

impl parser::NonTSPseudoClass for ScreenState {
    fn is_active_or_hover(&self) -> bool {
        true
    }

    fn is_user_action_state(&self) -> bool {
        true
    }
}

impl parser::PseudoElement for ScreenState {}

/// An XML element that selectors can be matched against.
#[derive(Debug, Clone, Copy)]
struct Selectable<'a>(Node<'a, 'a>);

impl selectors::Element for Selectable<'_> {
    type Impl = Svg;

    fn opaque(&self) -> OpaqueElement {
        let number = NonZero::<usize>::MIN.saturating_add(self.0.id().get_usize());
        OpaqueElement::from_ptr(NonNull::without_provenance(number))
    }

    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Selectable)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Selectable)
    }

    fn next_sibling_element(&self) -> Option<Self> {
        self.0.next_sibling_element().map(Selectable)
    }

    fn first_element_child(&self) -> Option<Self> {
        self.0.first_element_child().map(Selectable)
    }

    fn has_local_name(&self, name: &Atom) -> bool {
        self.0.tag_name().name() == name.0
    }

    fn has_namespace(&self, namespace: &Atom) -> bool {
        self.0.tag_name().namespace().unwrap_or_default() == namespace.0
    }

    fn is_same_type(&self, other: &Self) -> bool {
        self.0.tag_name() == other.0.tag_name()
    }

    fn attr_matches(
        &self,
        _: &NamespaceConstraint<&Atom>,
        name: &Atom,
        operation: &AttrSelectorOperation<&Atom>,
    ) -> bool {
        self.0.attribute(name.as_ref()).is_some_and(|value| operation.eval_str(value))
    }

    fn has_id(&self, id: &Atom, _: CaseSensitivity) -> bool {
        self.0.attribute("id") == Some(id.as_ref())
    }

    fn has_class(&self, name: &Atom, _: CaseSensitivity) -> bool {
        let classes = self.0.attribute("class").unwrap_or_default();
        classes.split_whitespace().any(|class| class == name.0)
    }

    fn is_empty(&self) -> bool {
        !self.0.children().any(|child| child.is_element() || child.is_text())
    }

    fn is_root(&self) -> bool {
        self.0.parent_element().is_none()
    }

    // The rest is about HTML, shadow trees and screens.

    fn parent_node_is_shadow_root(&self) -> bool {
        false
    }

    fn containing_shadow_host(&self) -> Option<Self> {
        None
    }

    fn is_pseudo_element(&self) -> bool {
        false
    }

    fn is_html_element_in_html_document(&self) -> bool {
        false
    }

    fn match_non_ts_pseudo_class(&self, _: &ScreenState, _: &mut MatchingContext<Svg>) -> bool {
        false
    }

    fn match_pseudo_element(&self, _: &ScreenState, _: &mut MatchingContext<Svg>) -> bool {
        false
    }

    fn apply_selector_flags(&self, _: ElementSelectorFlags) {}

    fn is_link(&self) -> bool {
        false
    }

    fn is_html_slot_element(&self) -> bool {
        false
    }

    fn has_custom_state(&self, _: &Atom) -> bool {
        false
    }

    fn imported_part(&self, _: &Atom) -> Option<Atom> {
        None
    }

    fn is_part(&self, _: &Atom) -> bool {
        false
    }

    fn add_element_unique_hashes(&self, _: &mut BloomFilter) -> bool {
        false
    }
}
