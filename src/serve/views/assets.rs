//! The page's scripts and styles, which are built into the program as they are written.

use crate::index::{html, map};

macro_rules! scripts {
    ($($name:literal),* $(,)?) => { [$(($name, include_str!(concat!("../../../web/src/", $name)))),*] };
}

const SCRIPTS: &[(&str, &str)] = &scripts![
    "camera.js",
    "dom.js",
    "index.js",
    "main.js",
    "map.js",
    "morph.js",
    "news.js",
    "regions.js",
    "routes.js",
    "server.js",
    "skein.js",
    "source.js",
    "story.js",
    "theme.js",
    "words.js",
];

const STYLES: [&str; 5] = [
    html::STYLE,
    map::STYLE,
    include_str!("../../../web/src/workbench.css"),
    include_str!("../../../web/src/story.css"),
    include_str!("../../../web/src/skein.css"),
];

/// The media type and the text of the file with this name.
pub(in crate::serve) fn asset(name: &str) -> Option<(&'static str, String)> {
    Some(match name {
        "workbench.css" => ("text/css; charset=utf-8", STYLES.concat()),
        "icon.svg" => ("image/svg+xml", include_str!("../../../web/src/icon.svg").into()),
        _ => ("text/javascript; charset=utf-8", SCRIPTS.iter().find(|it| it.0 == name)?.1.into()),
    })
}
