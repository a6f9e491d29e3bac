//! Snapshots of what source text is read as.
