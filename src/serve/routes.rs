//! Which address gives what. No path of a request is ever looked for on disk.

use std::sync::Arc;

use axum::extract::{Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use maud::Markup;
use serde::Deserialize;

use super::actions::Action;
use super::bench::{Bench, Refusal, lock};
use super::guard::guard;
use super::views::origin::Word;
use super::views::{self, assets};
use crate::debug::Detail;
use crate::index::{Page, Topic, map};

type Shared = State<Arc<Bench>>;

pub(super) fn router(bench: Arc<Bench>, token: &str) -> Router {
    let home = format!("/{token}/");
    let within = Router::new()
        .route("/news", get(news))
        .route("/act", post(act))
        .route(
            "/story",
            get(|it: Shared| view(it, |bench| Ok(views::story::story(lock(&bench.game).as_ref())))),
        )
        .route("/problems", get(|it: Shared| view(it, |bench| Ok(lock(&bench.problems).clone()))))
        .route(
            "/why/{turn}",
            get(|it: Shared, Path(turn)| {
                view(it, move |bench| views::origin::why(bench, turn, Detail::Brief))
            }),
        )
        .route(
            "/why/{turn}/all",
            get(|it: Shared, Path(turn)| {
                view(it, move |bench| views::origin::why(bench, turn, Detail::Full))
            }),
        )
        .route(
            "/origin",
            post(|it: Shared, Json(word): Json<Word>| {
                view(it, move |bench| views::origin::origin(bench, &word))
            }),
        )
        .route("/map", get(|it: Shared| view(it, |bench| Ok(views::map(&lock(&bench.desk))))))
        .route("/map.svg", get(map_file))
        .route("/index/{page}", get(index_page))
        .route("/index/{page}/{key}", get(article))
        .route("/search", get(search))
        .route("/present/{page}", get(present))
        .route("/present/{page}/{key}", get(present_article))
        .route("/source/{file}/{line}", get(source))
        .route("/skein", get(|it: Shared| view(it, |bench| Ok(views::skein::skein(bench)))))
        .route("/skein/{thread}", get(thread))
        .route("/{name}", get(file));
    Router::new()
        .route(&home, get(|it: Shared| view(it, |_| Ok(views::shell::shell()))))
        .route(&format!("/{token}"), get(async move || Redirect::temporary(&home)))
        .nest(&format!("/{token}"), within)
        .with_state(bench)
        .layer(middleware::from_fn_with_state(Arc::from(token), guard))
}

/// Everything that takes a lock is done apart from the thread that serves.
async fn answer<T: IntoResponse>(
    State(bench): Shared,
    work: impl FnOnce(&Bench) -> Result<T, Refusal> + Send + 'static,
) -> Response {
    let worked = tokio::task::spawn_blocking(move || match work(&bench) {
        Ok(answer) => answer.into_response(),
        Err(refusal @ Refusal::Missing(_)) => {
            (StatusCode::NOT_FOUND, refusal.to_string()).into_response()
        }
        Err(refusal) => (StatusCode::CONFLICT, refusal.to_string()).into_response(),
    });
    let fault =
        "Rejoinder met a fault of its own. Where it was started, it has printed what to report.";
    worked.await.unwrap_or_else(|_| (StatusCode::INTERNAL_SERVER_ERROR, fault).into_response())
}

async fn view(
    bench: Shared,
    work: impl FnOnce(&Bench) -> Result<Markup, Refusal> + Send + 'static,
) -> Response {
    answer(bench, |bench| Ok(axum::response::Html(work(bench)?.into_string()))).await
}

/// The news as it stands, and then each time that it changes.
async fn news(State(bench): Shared) -> impl IntoResponse {
    let mut receiver = bench.news.subscribe();
    receiver.mark_changed();
    let events = futures_util::stream::unfold(receiver, async |mut receiver| {
        receiver.changed().await.ok()?;
        let event = Event::default().json_data(&*receiver.borrow_and_update());
        Some((event, receiver))
    });
    Sse::new(events).keep_alive(KeepAlive::default())
}

async fn act(bench: Shared, Json(action): Json<Action>) -> Response {
    answer(bench, |bench| bench.act(action).map(Json)).await
}

async fn map_file(bench: Shared) -> Response {
    answer(bench, |bench| {
        let desk = lock(&bench.desk);
        let headers =
            [(header::CONTENT_TYPE, "image/svg+xml"), (header::CONTENT_DISPOSITION, "attachment")];
        Ok((headers, map::svg_file(&desk.html(), desk.db())))
    })
    .await
}

fn page_named(slug: &str) -> Result<Page, Refusal> {
    Page::named(slug).ok_or(Refusal::Missing("page"))
}

async fn index_page(bench: Shared, Path(page): Path<String>) -> Response {
    view(bench, move |bench| Ok(lock(&bench.desk).html().page(page_named(&page)?))).await
}

async fn article(bench: Shared, Path((page, key)): Path<(String, String)>) -> Response {
    view(bench, move |bench| {
        let desk = lock(&bench.desk);
        let topic =
            Topic::keyed(desk.db(), page_named(&page)?, &key).ok_or(Refusal::Missing("entry"))?;
        Ok(desk.html().article(topic))
    })
    .await
}

#[derive(Deserialize)]
struct Search {
    q: String,
}

async fn search(bench: Shared, Query(Search { q }): Query<Search>) -> Response {
    view(bench, move |bench| Ok(lock(&bench.desk).html().results(&q))).await
}

async fn present(bench: Shared, Path(page): Path<String>) -> Response {
    answer(bench, move |bench| views::present::on_page(bench, &page).map(Json)).await
}

async fn present_article(bench: Shared, Path((page, key)): Path<(String, String)>) -> Response {
    view(bench, move |bench| views::present::article(bench, page_named(&page)?, &key)).await
}

async fn source(bench: Shared, Path((file, line)): Path<(String, u32)>) -> Response {
    view(bench, move |bench| views::source(&lock(&bench.desk), &file, line)).await
}

async fn thread(bench: Shared, Path(key): Path<String>) -> Response {
    view(bench, move |bench| views::thread::thread(&lock(&bench.skein), &key)).await
}

/// One of the page's own files, or a figure or a sound by its number.
async fn file(bench: Shared, Path(name): Path<String>) -> Response {
    if let Some((media_type, text)) = assets::asset(&name) {
        return ([(header::CONTENT_TYPE, media_type)], text).into_response();
    }
    // A link of the Index that has been opened in a tab of its own.
    if let Some(page) = name.strip_suffix(".html") {
        return Redirect::temporary(&format!(
            "./#index/{}",
            Page::named(page).unwrap_or(Page::Contents).slug()
        ))
        .into_response();
    }
    answer(bench, move |bench| {
        let mut media = lock(&bench.desk).media_files().into_iter();
        let medium = media
            .find(|it| name == format!("media-{}", it.number))
            .ok_or(Refusal::Missing("file"))?;
        Ok((
            [(header::CONTENT_TYPE, medium.media_type)],
            std::fs::read(medium.path).map_err(Refusal::because)?,
        ))
    })
    .await
}
