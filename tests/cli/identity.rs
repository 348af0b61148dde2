//! Cards are told apart by what they are, and not by their names or their spelling.
