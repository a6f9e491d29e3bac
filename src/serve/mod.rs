//! The workbench: a page with the story, its map, its Index and its skein, kept up to date.
//!
//! The [`Bench`] holds the project, the game and the skein, each behind a lock of its own, so that a
//! slow game does not hold up the Index. The server renders every view as HTML. The page's scripts
//! hear that something has changed, ask again for what they show, and patch it in.

mod actions;
mod bench;
mod desk;
mod editor;
mod game;
mod guard;
mod memory;
mod routes;
mod skein;
mod views;
mod workers;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use self::bench::Bench;
pub(crate) use self::editor::Editor;
use self::memory::{Address, Memory};
use crate::project::Project;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ServeError {
    #[error("cannot listen on port {port}: {source}; name another with --port, or leave that out")]
    Listen { port: u16, source: io::Error },
    #[error("the server failed: {0}")]
    Run(#[from] io::Error),
    #[error("cannot watch the project: {0}")]
    Watch(#[from] notify::Error),
    #[error(
        "the editor's command must be a program with {{file}} among its arguments, and its quotes must pair"
    )]
    EditorCommand,
}

/// How a project is to be served.
pub(crate) struct Plans {
    /// The `.inform` folder or the source, which the story's files and its tests are beside.
    pub home: PathBuf,
    pub port: Option<u16>,
    pub serial: String,
    /// With none, the game makes the random choices that a test would.
    pub seed: Option<u32>,
    pub editor: Editor,
}

pub(crate) struct Server {
    listener: TcpListener,
    address: Address,
    bench: Arc<Bench>,
}

impl Server {
    /// The address is the one that the project had last if that is free, so that an open page finds
    /// the server again.
    pub(crate) fn bind(project: Project, plans: Plans) -> Result<Server, ServeError> {
        let memory = Memory::of(&plans.home);
        let listen = |port| {
            TcpListener::bind((Ipv4Addr::LOCALHOST, port))
                .map_err(|source| ServeError::Listen { port, source })
        };
        let former = memory.address().filter(|it| plans.port.is_none_or(|port| port == it.port));
        let (listener, address) = match former.and_then(|it| Some((listen(it.port).ok()?, it))) {
            Some(again) => again,
            // Whatever has the old port may have been sent the old token.
            None => {
                let listener = listen(plans.port.unwrap_or(0))?;
                let address = Address::fresh(listener.local_addr()?.port());
                (listener, address)
            }
        };
        memory.keep_address(&address);
        Ok(Server { listener, address, bench: workers::start(project, plans, memory)? })
    }

    pub(crate) fn address(&self) -> String {
        format!("http://{}:{}/{}/", Ipv4Addr::LOCALHOST, self.address.port, self.address.token)
    }

    /// Serves until the process is stopped, or an attached editor goes.
    pub(crate) fn run(self) -> Result<(), ServeError> {
        let mut builder = tokio::runtime::Builder::new_current_thread();
        let runtime = builder.enable_all().thread_stack_size(crate::STACK_SIZE).build()?;
        let (leaving, left) = tokio::sync::oneshot::channel::<()>();
        let (bench, address) = (self.bench.clone(), self.address());
        let _stays = match bench.editor {
            Editor::Attached => {
                crate::spawn(move || (editor::attend(&bench, &address), drop(leaving)));
                None
            }
            _ => Some(leaving),
        };
        self.listener.set_nonblocking(true)?;
        let served = runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            // News is a few bytes at a time, which must not wait for more.
            let listener =
                axum::serve::ListenerExt::tap_io(listener, |stream| _ = stream.set_nodelay(true));
            tokio::spawn(
                axum::serve(listener, routes::router(self.bench, &self.address.token))
                    .into_future(),
            );
            _ = left.await;
            Ok(())
        });
        runtime.shutdown_background();
        served
    }
}
