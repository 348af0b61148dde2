//! What lies behind a card when decks share a sheet, and behind a blank.
