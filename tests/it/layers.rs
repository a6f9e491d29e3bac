//! A module uses only those above it in the table in `ARCHITECTURE.md`.

use std::path::{Path, PathBuf};

fn sources(path: &Path) -> Vec<PathBuf> {
    let is_test = path.file_stem().is_some_and(|name| name == "tests" || name == "fixture");
    match std::fs::read_dir(path) {
        _ if is_test => Vec::new(),
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => {
            path.extension().filter(|it| *it == "rs").map(|_| path.into()).into_iter().collect()
        }
    }
}

#[test]
fn modules_use_only_those_above_them() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = std::fs::read_to_string(root.join("ARCHITECTURE.md")).unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with("| `src/`")).skip(2);
    let layers: Vec<&str> = rows.map_while(|row| row.split('`').nth(1)).collect();
    for file in sources(&root.join("src")) {
        let module = file.strip_prefix(root.join("src")).unwrap().iter().next().unwrap();
        let module = module.to_str().unwrap().trim_end_matches(".rs");
        if module == "lib" || module == "main" {
            continue;
        }
        let rank = layers.iter().position(|layer| *layer == module).expect(module);
        let text = std::fs::read_to_string(&file).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        for line in code.lines().filter(|line| !line.trim_start().starts_with("//")) {
            let below =
                layers[rank + 1..].iter().find(|layer| line.contains(&format!("crate::{layer}::")));
            assert_eq!(below, None, "{}: {line}", file.display());
        }
    }
}
