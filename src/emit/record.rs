//! A story's iFiction record, which tells catalogues and interpreters what it is.

use super::Edition;
use crate::db::Db;
use crate::model::model;
use crate::model::world::Value;
use crate::syntax::{Words, printed};

/// The record, as the Treaty of Babel lays it out.
pub fn ifiction(db: &dyn Db, edition: &Edition) -> String {
    let model = model(db);
    let stated = |name: &str| {
        let variable = model.variables.iter().find(|variable| variable.name.are(name))?;
        match &variable.initial.as_ref()?.value {
            Value::Text(text) => {
                Some(printed(&text.content(db)?.replace("[']", "\u{1}")).replace('\u{1}', "'"))
            }
            Value::Literal(number) => Some(number.value.to_string()),
            _ => None,
        }
    };
    let or_else = |name, otherwise: &str| stated(name).or_else(|| Some(otherwise.to_owned()));
    let episode = model.publication.episode.as_ref();
    let identification = [
        ("ifid", Some(edition.ifid.clone()).filter(|it| !it.is_empty())),
        ("format", Some("glulx".into())),
    ];
    let bibliographic = [
        ("title", or_else("story title", "Untitled")),
        ("author", or_else("story author", "Anonymous")),
        ("headline", stated("story headline")),
        ("genre", stated("story genre")),
        ("firstpublished", stated("story creation year")),
        ("description", stated("story description")),
        ("series", episode.map(|(_, series)| printed(series.content(db)))),
        ("seriesnumber", episode.map(|(number, _)| number.to_string())),
    ];
    let glulx =
        [("release", or_else("release number", "1")), ("serial", Some(edition.serial.clone()))];
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <ifindex version=\"1.0\" xmlns=\"http://babel.ifarchive.org/protocol/iFiction/\">\n<story>\n{}{}{}</story>\n</ifindex>\n",
        section("identification", &identification),
        section("bibliographic", &bibliographic),
        section("glulx", &glulx),
    )
}

fn section(name: &str, fields: &[(&str, Option<String>)]) -> String {
    let element = |(tag, text): &(&str, Option<String>)| {
        Some(format!("  <{tag}>{}</{tag}>\n", escaped(text.as_ref()?)))
    };
    format!("<{name}>\n{}</{name}>\n", fields.iter().filter_map(element).collect::<String>())
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(char::is_control, " ")
}
