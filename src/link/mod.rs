//! Joins packages into a program: plugs to sockets, numbering and story-wide tables.
