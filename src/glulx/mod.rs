//! Inter to Glulx bytes, one function or array at a time.
