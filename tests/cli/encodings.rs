//! Card lists in other encodings than UTF-8.
