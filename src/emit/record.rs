//! A story's iFiction record, which tells catalogues and interpreters what it is.

use super::Edition;
use crate::db::Db;
use crate::link::blorb::COVER;
use crate::model::model;
use crate::model::world::Value;
use crate::syntax::{Piece, Words, pieces};

/// The record, as the Treaty of Babel lays it out.
pub fn ifiction(db: &dyn Db, edition: &Edition, has_cover: bool) -> String {
    let model = model(db);
    let stated = |name: &str| {
        let variable = model.variables.iter().find(|variable| variable.name.are(name))?;
        match &variable.initial.as_ref()?.value {
            Value::Text(text) => Some(catalogued(text.content(db)?)),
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
        ("language", Some("en".into())),
        ("headline", or_else("story headline", "An Interactive Fiction")),
        ("group", Some("Inform".into())),
        ("genre", stated("story genre")),
        ("firstpublished", stated("story creation year")),
        ("description", stated("story description")),
        ("series", episode.map(|(_, series)| catalogued(series.content(db)))),
        ("seriesnumber", episode.map(|(number, _)| number.to_string())),
    ];
    let glulx = [
        ("release", or_else("release number", "1")),
        ("serial", Some(edition.serial.clone())),
        ("coverpicture", has_cover.then(|| COVER.to_string())),
    ];
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <ifindex version=\"1.0\" xmlns=\"http://babel.ifarchive.org/protocol/iFiction/\">\n<story>\n{}{}{}</story>\n</ifindex>\n",
        section("identification", &identification),
        section("bibliographic", &bibliographic),
        section("glulx", &glulx),
    )
}

/// A text as a catalogue shows it, with a line for each paragraph. No story is running, so only
/// the substitutions that stand for characters are made, and quotes stay as they are written.
pub fn catalogued(content: &str) -> String {
    let pieces = pieces(content, 0).into_iter().map(|piece| match piece {
        Piece::Literal(literal) => {
            literal.split("\n\n").map(|part| part.replace('\n', " ")).collect::<Vec<_>>().join("\n")
        }
        Piece::Substitution(words) if words.are("paragraph/line break") => "\n".into(),
        Piece::Substitution(words) if matches!(words.spelled().as_str(), "'" | "apostrophe") => {
            "'".into()
        }
        Piece::Substitution(words) => {
            let code = words.after("unicode").and_then(|code| code.spelled().parse().ok());
            code.and_then(char::from_u32)
                .map_or_else(|| format!("[{}]", words.spelled()), String::from)
        }
    });
    let text: String = pieces.collect();
    text.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

fn section(name: &str, fields: &[(&str, Option<String>)]) -> String {
    let element = |(tag, text): &(&str, Option<String>)| {
        let lines: Vec<String> = text.as_ref()?.lines().map(escaped).collect();
        // No other element may hold markup.
        Some(format!(
            "  <{tag}>{}</{tag}>\n",
            lines.join(if *tag == "description" { "<br/>" } else { " " })
        ))
    };
    format!("<{name}>\n{}</{name}>\n", fields.iter().filter_map(element).collect::<String>())
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(char::is_control, " ")
}
