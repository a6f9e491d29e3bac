//! Inform 6 notation to Inter.
