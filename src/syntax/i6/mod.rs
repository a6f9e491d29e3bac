//! Inform 6 notation to trees.
