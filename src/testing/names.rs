//! What the transcripts of tests, and the folders of examples, are called.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::db::Label;

/// A different path in `folder` for each name. A name goes by its plain letters and digits, unless
/// another has the same ones, or once did.
pub(crate) fn paths_for(names: &[&str], folder: &Path, ending: &str) -> Vec<PathBuf> {
    let path = |stem: &str| folder.join(format!("{stem}{ending}"));
    let mut claims = FxHashMap::<Label, FxHashSet<String>>::default();
    for name in names {
        claims.entry(Label::new(name)).or_default().insert(in_full(name));
    }
    let mut uses = FxHashMap::<String, u32>::default();
    let paths = names.iter().map(|name| {
        let (label, full) = (Label::new(name), in_full(name));
        let is_plain = claims[&label].len() == 1 && !path(&full).exists();
        let stem = if is_plain { label.to_string() } else { full };
        match *uses.entry(stem.clone()).and_modify(|uses| *uses += 1).or_insert(1) {
            1 => path(&stem),
            ordinal => path(&format!("{stem}~{ordinal}")),
        }
    });
    paths.collect()
}

/// Keeps all of a name but its case, in characters that any system allows in a file's name.
fn in_full(name: &str) -> String {
    let mut full = String::new();
    for character in name.to_lowercase().chars() {
        match character {
            ' ' => full.push('_'),
            '-' | '_' => full.push(character),
            _ if character.is_alphanumeric() => full.push(character),
            _ => _ = write!(full, "%{:02x}", u32::from(character)),
        }
    }
    full
}
