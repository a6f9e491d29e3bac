//! The errors and warnings of a build.

use maud::{Markup, html};

use crate::debug::{capitalised, counted};
use crate::diagnostic::Severity;
use crate::index::html::Html;
use crate::project::{Diagnostic, Span};
use crate::serve::desk::Desk;

/// The most errors, and the most warnings, that are shown.
const LIMIT: usize = 50;
/// The most characters of a line that are quoted on each side of what is marked.
const CONTEXT: usize = 100;

pub(in crate::serve) fn problems(
    html: &Html<'_>,
    desk: &Desk,
    diagnostics: &[Diagnostic],
) -> Markup {
    let (warnings, errors): (Vec<_>, Vec<_>) =
        diagnostics.iter().partition(|it| it.message.severity.is_warning());
    let list = |all: &[&Diagnostic]| {
        html! {
            ul { @for diagnostic in all.iter().take(LIMIT) { (problem(html, desk, diagnostic)) } }
            @if all.len() > LIMIT { p.aside { "For the rest, run " code { "rejoinder check" } "." } }
        }
    };
    let count = errors.iter().filter(|it| it.is_error()).count();
    html! {
        @if let Some(error) = &desk.deafness {
            div.banner role="alert" { "Saves may go unnoticed, as the project cannot be watched: " (error) }
        }
        @if count > 0 {
            details.errors data-key="errors" open {
                summary { strong role="alert" { (counted(count, "error")) } span.aside.if-playing { " The game goes on with the last build that worked." } }
                (list(&errors))
            }
        } @else if !warnings.is_empty() {
            details.warnings data-key="warnings" { summary { (counted(warnings.len(), "warning")) } (list(&warnings)) }
        }
    }
}

pub(in crate::serve) fn fault() -> Markup {
    html! {
        div.banner role="alert" {
            "Rejoinder met a fault of its own, and has printed what to report where it was started. Undo the last edit, and save."
        }
    }
}

fn problem(
    html: &Html<'_>,
    desk: &Desk,
    Diagnostic { message, span, related, fixes, .. }: &Diagnostic,
) -> Markup {
    let has_place = message.severity != Severity::Note;
    html! {
        li {
            p.headline { (sentence(&message.headline)) @if has_place { " " (html.link_to(*span)) } }
            @if has_place { (excerpt(desk, *span)) }
            p.aside {
                (sentence(&message.help))
                @if let Some(related) = related { " · see also " (html.link_to(*related)) }
                @for fix in fixes { " · Fix: " (with_code(&fix.title)) }
            }
        }
    }
}

/// A message starts with a capital, unless it starts with a path or with the source's own words.
fn sentence(message: &str) -> Markup {
    let is_word =
        message.split([' ', ',']).next().is_some_and(|it| it.chars().all(char::is_alphabetic));
    with_code(&if is_word { capitalised(message) } else { message.to_owned() })
}

/// A message quotes the source between backticks.
fn with_code(message: &str) -> Markup {
    html! { @for (place, piece) in message.split('`').enumerate() { @if place % 2 == 1 { code { (piece) } } @else { (piece) } } }
}

/// The first line of a span, with the span's part of it marked.
fn excerpt(desk: &Desk, span: Span) -> Markup {
    let file = desk.file(span.file);
    let line = file.line_range(file.line_at(span.range.start()).0).unwrap_or(span.range);
    let Some(marked) = span.range.intersect(line) else { return html! {} };
    let text = file.text();
    let (before, after) = (
        &text[line.start().into()..marked.start().into()],
        &text[marked.end().into()..line.end().into()],
    );
    let before = &before[before.ceil_char_boundary(before.len().saturating_sub(CONTEXT))..];
    let marked = &text[marked];
    let shown = marked.floor_char_boundary(3 * CONTEXT);
    let after =
        if shown < marked.len() { "…" } else { &after[..after.floor_char_boundary(CONTEXT)] };
    html! { pre { (before.trim_start()) mark { (marked[..shown]) } (after) } }
}
