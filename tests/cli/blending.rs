//! Blend modes, and fonts that a face uses without naming them.
