//! Snapshots of how projects are read.
