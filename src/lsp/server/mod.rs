//! The main loop: the server's lifecycle, and what it does about each message.

mod watching;

use std::collections::{BTreeSet, VecDeque};
use std::io::{self, Write};
use std::panic::AssertUnwindSafe;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender};
use gen_lsp_types as lsp;
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response, ResponseError};
use rustc_hash::FxHashMap;
use salsa::{CancellationToken, Database};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Ending;
use super::checking::{ByFile, Findings, Ticket, merge};
use super::client::{Abilities, Settings};
use super::convert::path_of;
use super::requests::{self, Concern, Fate, in_background};
use super::transport::Outbox;
use super::workspace::{Open, Workspace};
use crate::project::{Options, Save, Watcher};

pub(super) enum Event {
    Message(Message),
    Unreadable(String),
    Closed,
    Saved(Save),
    Answered(RequestId, Fate<Result<Value, ResponseError>>),
    Checked { project: u32, ticket: Ticket, fate: Fate<Findings> },
}

impl Event {
    /// Whether it changes the document that a request is about.
    fn outdates(&self, request: &Request) -> bool {
        let Event::Message(Message::Notification(notice)) = self else { return false };
        notice.method == "textDocument/didChange"
            && notice.params["textDocument"]["uri"] == request.params["textDocument"]["uri"]
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Serving,
    ShutDown,
}

struct Pending {
    request: Request,
    /// Of its document, when it was asked.
    version: Option<i32>,
    cancellations: Vec<CancellationToken>,
}

/// The notice that a project is being loaded.
#[derive(PartialEq, Eq)]
enum Progress {
    Hidden,
    /// The client has yet to agree to show it.
    Asked(RequestId),
    Shown(RequestId),
}

pub(super) struct Server<W> {
    outbox: Outbox<W>,
    events: Sender<Event>,
    phase: Phase,
    workspace: Workspace,
    /// The client's `initializationOptions`.
    initial_settings: Value,
    /// The server watches for itself, since a client watches only its workspace.
    watcher: Option<Watcher>,
    pending: FxHashMap<RequestId, Pending>,
    published: ByFile,
    /// Documents that were edited, and so are owed diagnostics even if those are as before.
    owed: BTreeSet<lsp::Uri>,
    progress: Progress,
    /// Holds the Inter that was last shown.
    scratch: Option<tempfile::TempDir>,
}

impl<W: Write> Server<W> {
    pub(crate) fn new(outbox: Outbox<W>, events: Sender<Event>, options: Options) -> Self {
        Server {
            outbox,
            events,
            phase: Phase::Starting,
            workspace: Workspace::new(options),
            initial_settings: Value::Null,
            watcher: None,
            pending: FxHashMap::default(),
            published: ByFile::new(),
            owed: BTreeSet::new(),
            progress: Progress::Hidden,
            scratch: None,
        }
    }

    /// Checks start only when no message is waiting, so a burst of edits is checked once.
    pub(crate) fn run(mut self, events: &Receiver<Event>) -> io::Result<Ending> {
        let mut backlog = VecDeque::new();
        loop {
            let due = self.workspace.projects.values().filter_map(|open| open.check.due_at()).min();
            let wait =
                due.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
            let next = backlog.pop_front().map_or_else(|| events.recv_timeout(wait), Ok);
            if let Ok(Event::Message(Message::Request(request))) = &next
                && self.is_overtaken(request, &mut backlog, events)
            {
                self.refuse_as_outdated(request.id.clone())?;
                continue;
            }
            match next {
                Err(RecvTimeoutError::Timeout) => self.start_checks(events)?,
                Err(RecvTimeoutError::Disconnected) | Ok(Event::Closed) => break,
                Ok(Event::Message(Message::Notification(notice))) if notice.method == "exit" => {
                    break;
                }
                Ok(Event::Message(Message::Notification(notice))) => self.notification(notice)?,
                Ok(Event::Message(Message::Request(request))) => self.request(request)?,
                Ok(Event::Message(Message::Response(response))) => self.response(response)?,
                Ok(Event::Unreadable(reason)) => self.outbox.refuse_unreadable(&reason)?,
                Ok(Event::Saved(save)) => self.saved(save)?,
                Ok(Event::Answered(id, fate)) => self.answered(id, fate)?,
                Ok(Event::Checked { project, ticket, fate }) => {
                    self.checked(project, ticket, fate)?
                }
            }
        }
        Ok(if self.phase == Phase::ShutDown { Ending::Orderly } else { Ending::Abrupt })
    }

    fn request(&mut self, request: Request) -> io::Result<()> {
        match (self.phase, request.method.as_str()) {
            (Phase::Starting, "initialize") => {
                self.initialize(&request.params);
                self.outbox
                    .respond(Response::new_ok(request.id, self.workspace.abilities.greeting()))
            }
            (Phase::Starting, _) => self.outbox.refuse(
                request.id,
                ErrorCode::ServerNotInitialized,
                "send `initialize` first",
            ),
            (Phase::Serving, "shutdown") => {
                self.phase = Phase::ShutDown;
                self.workspace.projects.clear();
                self.outbox.respond(Response::new_ok(request.id, ()))
            }
            (Phase::ShutDown, _) | (_, "initialize") => {
                self.outbox.refuse(request.id, ErrorCode::InvalidRequest, "it is too late for that")
            }
            (Phase::Serving, _) => {
                self.start_request(request);
                Ok(())
            }
        }
    }

    fn initialize(&mut self, params: &Value) {
        self.phase = Phase::Serving;
        self.workspace.abilities = Abilities::of(&params["capabilities"]);
        self.initial_settings = params["initializationOptions"].clone();
        self.workspace.settings = Settings::of(&self.initial_settings, None).unwrap_or_default();
        let folders = params["workspaceFolders"]
            .as_array()
            .map(|all| all.iter().map(|folder| &folder["uri"]).collect());
        let uris: Vec<&Value> = folders.unwrap_or_else(|| vec![&params["rootUri"]]);
        self.workspace.folders = uris
            .into_iter()
            .filter_map(|uri| Some(path_of(&uri.as_str()?.parse().ok()?)))
            .collect();
    }

    fn concern_of(&self, request: &Request) -> Concern {
        let workspace = &self.workspace;
        match requests::document_of(request).map(|uri| workspace.home_of(&uri)) {
            Some(Some((project, file))) => Concern::Document {
                view: workspace.view(project),
                file,
                nests: project.nests().to_vec(),
            },
            Some(None) => Concern::Nothing,
            None => Concern::Workspace(
                workspace.projects.values().map(|open| workspace.view(&open.project)).collect(),
            ),
        }
    }

    fn start_request(&mut self, request: Request) {
        if requests::needs_latest_model(&request, &self.concern_of(&request)) {
            self.workspace.catch_up();
        }
        let subject = self.concern_of(&request);
        let views = match &subject {
            Concern::Document { view, .. } => std::slice::from_ref(view),
            Concern::Workspace(views) => views,
            Concern::Nothing => &[],
        };
        let cancellations =
            views.iter().map(|view| view.snapshot.db().cancellation_token()).collect();
        let version = requests::document_of(&request).and_then(|uri| self.workspace.version(&uri));
        let (id, events) = (request.id.clone(), self.events.clone());
        self.pending
            .insert(id.clone(), Pending { request: request.clone(), version, cancellations });
        in_background(
            move || requests::answer(&request, &subject),
            move |fate| _ = events.send(Event::Answered(id, fate)),
        );
    }

    fn answered(
        &mut self,
        id: RequestId,
        fate: Fate<Result<Value, ResponseError>>,
    ) -> io::Result<()> {
        let Some(Pending { request, version, .. }) = self.pending.remove(&id) else {
            return Ok(());
        };
        let unchanged =
            requests::document_of(&request).and_then(|uri| self.workspace.version(&uri)) == version;
        match fate {
            Fate::Done(result) => {
                if let (true, Ok(Value::String(inter))) = (requests::shows_inter(&request), &result)
                {
                    self.show_inter(inter)?;
                }
                self.outbox.respond(Response { id, response_result: result })
            }
            Fate::Cancelled if unchanged => {
                self.start_request(request);
                Ok(())
            }
            Fate::Cancelled => self.refuse_as_outdated(id),
            Fate::Panicked => {
                self.outbox.refuse(id, ErrorCode::InternalError, "Rejoinder failed on this request")
            }
        }
    }

    /// Whether a request would have the model built, though an edit that outdates it is waiting.
    /// That would only put the server further behind the typing.
    fn is_overtaken(
        &self,
        request: &Request,
        backlog: &mut VecDeque<Event>,
        events: &Receiver<Event>,
    ) -> bool {
        self.workspace.projects.values().any(|open| open.project.is_behind()) && {
            backlog.extend(events.try_iter());
            backlog.iter().any(|later| later.outdates(request))
        }
    }

    fn refuse_as_outdated(&mut self, id: RequestId) -> io::Result<()> {
        self.outbox.refuse(id, ErrorCode::ContentModified, "the document has changed")
    }

    fn show_inter(&mut self, inter: &str) -> io::Result<()> {
        let mut write = || {
            let folder = self.scratch.take().map_or_else(tempfile::tempdir, Ok)?;
            let path = self.scratch.insert(folder).path().join("item.intert");
            std::fs::write(&path, inter).map(|()| path)
        };
        match write().map(|path| (lsp::Uri::from_file_path(&path), path)) {
            Ok((Ok(uri), _)) if self.workspace.abilities.shows_documents => self
                .outbox
                .request::<lsp::ShowDocumentRequest>(json!({"uri": uri, "takeFocus": true}))
                .map(drop),
            Ok((_, path)) => self
                .outbox
                .show(lsp::MessageType::Info, format!("The Inter is in {}", path.display())),
            Err(error) => self
                .outbox
                .show(lsp::MessageType::Error, format!("cannot write the Inter: {error}")),
        }
    }

    fn notification(&mut self, notice: Notification) -> io::Result<()> {
        if self.phase != Phase::Serving {
            return Ok(());
        }
        match notice.method.as_str() {
            "$/cancelRequest" => return self.cancel(&notice.params["id"]),
            "initialized" => self.start_watching()?,
            _ => {}
        }
        self.update(&notice.method, |server| server.apply(&notice))
    }

    /// Makes a change to the workspace, and tells the user of whatever went wrong with it.
    fn update(
        &mut self,
        cause: &str,
        change: impl FnOnce(&mut Self) -> serde_json::Result<()>,
    ) -> io::Result<()> {
        let before: Vec<u32> = self.workspace.projects.keys().copied().collect();
        let message = match std::panic::catch_unwind(AssertUnwindSafe(|| change(self))) {
            Ok(result) => {
                result.err().map(|error| format!("`{cause}` was not understood: {error}"))
            }
            Err(_) => {
                Some(format!("Rejoinder failed on `{cause}`; restart it if its answers go astray"))
            }
        };
        let failures = self.workspace.failures.drain(..).map(|failure| failure.to_string());
        for message in failures.chain(message).collect::<Vec<_>>() {
            self.outbox.show(lsp::MessageType::Error, message)?;
        }
        match before.iter().all(|id| self.workspace.projects.contains_key(id)) {
            true => Ok(()),
            false => self.publish(BTreeSet::new()),
        }
    }

    fn apply(&mut self, Notification { method, params }: &Notification) -> serde_json::Result<()> {
        let workspace = &mut self.workspace;
        let uri = || lsp::Uri::deserialize(&params["textDocument"]["uri"]);
        match method.as_str() {
            "initialized" => workspace.reopen(),
            "textDocument/didOpen" => {
                workspace.open(Deserialize::deserialize(&params["textDocument"])?)
            }
            "textDocument/didChange" => workspace.change(Deserialize::deserialize(params)?),
            "textDocument/didClose" => workspace.close(&uri()?),
            "textDocument/didSave" => workspace.refresh(&[path_of(&uri()?)]),
            "workspace/didChangeWatchedFiles" => {
                let changes = lsp::DidChangeWatchedFilesParams::deserialize(params)?.changes;
                workspace.refresh(
                    &changes.iter().map(|change| path_of(&change.uri)).collect::<Vec<_>>(),
                );
            }
            "workspace/didChangeWorkspaceFolders" => {
                let event = lsp::DidChangeWorkspaceFoldersParams::deserialize(params)?.event;
                workspace.folders.retain(|folder| {
                    event.removed.iter().all(|gone| path_of(&gone.uri) != *folder)
                });
                workspace.folders.extend(event.added.iter().map(|added| path_of(&added.uri)));
                workspace.reopen();
            }
            // Some clients send no settings, to say only that they have started, or another tool's.
            "workspace/didChangeConfiguration"
                if let Some(section) = Settings::section_of(&params["settings"]) =>
            {
                let settings = Settings::of(&self.initial_settings, Some(section))?;
                if std::mem::replace(&mut workspace.settings, settings) != workspace.settings {
                    workspace.reopen();
                }
            }
            _ => {}
        }
        if matches!(method.as_str(), "textDocument/didOpen" | "textDocument/didChange") {
            self.owed.extend(Some(uri()?).filter(|uri| workspace.version(uri).is_some()));
        }
        Ok(())
    }

    fn cancel(&mut self, id: &Value) -> io::Result<()> {
        let pending = RequestId::deserialize(id).ok().and_then(|id| self.pending.remove(&id));
        let Some(Pending { request, cancellations, .. }) = pending else { return Ok(()) };
        cancellations.iter().for_each(CancellationToken::cancel);
        self.outbox.refuse(request.id, ErrorCode::RequestCanceled, "cancelled")
    }

    fn start_checks(&mut self, events: &Receiver<Event>) -> io::Result<()> {
        let now = Instant::now();
        let is_due = |at: Instant| at <= now;
        for Open { project, check, .. } in self.workspace.projects.values_mut() {
            if check.due_at().is_some_and(is_due) && check.needs_model() {
                project.catch_up();
                // A trial would cut short any request, which would then cut short the trials.
                let is_idle = self.pending.is_empty();
                check.mend_if_due(|| is_idle && project.mend_unless(&|| !events.is_empty()));
            }
        }
        let due = self
            .workspace
            .projects
            .iter()
            .filter(|(_, open)| open.check.due_at().is_some_and(is_due));
        for (project, view) in
            due.map(|(&id, open)| (id, self.workspace.view(&open.project))).collect::<Vec<_>>()
        {
            let started =
                self.workspace.projects.get_mut(&project).and_then(|open| open.check.start(view));
            if let Some((ticket, work)) = started {
                let events = self.events.clone();
                in_background(work, move |fate| {
                    _ = events.send(Event::Checked { project, ticket, fate })
                });
            }
        }
        self.update_progress()
    }

    fn checked(&mut self, project: u32, ticket: Ticket, fate: Fate<Findings>) -> io::Result<()> {
        if let Some(open) = self.workspace.projects.get_mut(&project) {
            match fate {
                Fate::Done(findings) => {
                    if open.check.finish(ticket, findings) {
                        let reads = |uri: &lsp::Uri| open.reads(&path_of(uri)).is_some();
                        let owed = self.owed.extract_if(.., reads).collect();
                        self.publish(owed)?;
                        if ticket.may_widen_reading() {
                            self.follow()?;
                        }
                    }
                }
                Fate::Cancelled => open.check.retry(ticket),
                Fate::Panicked => {
                    open.check.give_up();
                    self.outbox.show(
                        lsp::MessageType::Error,
                        "Rejoinder failed while checking this story".into(),
                    )?;
                }
            }
        }
        self.update_progress()
    }

    /// Sends the diagnostics of `owed` documents, and of any others whose diagnostics have changed.
    fn publish(&mut self, owed: BTreeSet<lsp::Uri>) -> io::Result<()> {
        let current = merge(self.workspace.projects.values().map(|open| &open.check));
        let before = std::mem::replace(&mut self.published, current);
        let changed = before
            .keys()
            .chain(self.published.keys())
            .filter(|uri| before.get(uri) != self.published.get(uri));
        let others: BTreeSet<&lsp::Uri> = changed.filter(|uri| !owed.contains(uri)).collect();
        for uri in owed.iter().chain(others) {
            self.outbox.notify::<lsp::PublishDiagnosticsNotification>(
                lsp::PublishDiagnosticsParams {
                    version: self.workspace.version(uri),
                    diagnostics: self.published.get(uri).cloned().unwrap_or_default(),
                    uri: uri.clone(),
                },
            )?;
        }
        Ok(())
    }

    fn is_loading(&self) -> bool {
        self.workspace.projects.values().any(|open| open.check.is_cold())
    }

    fn update_progress(&mut self) -> io::Result<()> {
        match (&self.progress, self.is_loading()) {
            (Progress::Hidden, true) if self.workspace.abilities.shows_progress => {
                let token = self.outbox.next_id().to_string();
                let id = self
                    .outbox
                    .request::<lsp::WorkDoneProgressCreateRequest>(json!({"token": token}))?;
                self.progress = Progress::Asked(id);
            }
            (Progress::Shown(id), false) => {
                self.report_progress(&id.clone(), json!({"kind": "end"}))?;
                self.progress = Progress::Hidden;
            }
            _ => {}
        }
        Ok(())
    }

    fn response(&mut self, Response { id, response_result }: Response) -> io::Result<()> {
        if self.progress != Progress::Asked(id.clone()) || response_result.is_err() {
            return Ok(());
        }
        self.report_progress(&id, json!({"kind": "begin", "title": "Reading the story"}))?;
        self.progress = Progress::Shown(id);
        self.update_progress()
    }

    /// The token is the id of the request that made it.
    fn report_progress(&mut self, id: &RequestId, value: Value) -> io::Result<()> {
        self.outbox.notify::<lsp::ProgressNotification>(lsp::ProgressParams {
            token: id.to_string().into(),
            value,
        })
    }
}
