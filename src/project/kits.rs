//! Reads kits from an installation.
