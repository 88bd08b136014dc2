//! Listening, and sending each request to its handler.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;

use axum::serve::ListenerExt;
use axum::{Router, middleware};
use plywood_files::FileError;
use plywood_othello_explorer::Explorer;

use crate::refusal::{Code, Refusal};
use crate::watch::Watch;
use crate::{api, assets, guard};

/// Where a [`Server`] listens, and what it shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    /// The port on 127.0.0.1, where 0 is any free one. With none it is
    /// [`USUAL_PORT`](Self::USUAL_PORT), or any free one if that is taken.
    pub port: Option<u16>,
    /// The folder of a match to show, or those of its shards: finished, running or still to come.
    pub match_folders: Vec<PathBuf>,
    /// How many threads one analysis uses.
    pub threads: usize,
    /// The seed of a player's random choices, where a request gives none.
    pub seed: u64,
}

impl Options {
    /// The port that is tried first, so that bookmarks keep working.
    pub const USUAL_PORT: u16 = 7590;
}

/// Why a [`Server`] cannot run.
#[derive(Debug, thiserror::Error)]
pub enum ServerError {
    /// The match's folder cannot be read.
    #[error(transparent)]
    Match(#[from] FileError),
    /// This port is taken or forbidden.
    #[error("cannot listen on port {0} of 127.0.0.1")]
    Listen(u16, #[source] io::Error),
    /// The system failed the server in some other way.
    #[error("cannot serve the page")]
    Serve(#[from] io::Error),
}

/// The page and its API, on a port that only this machine can reach.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    busy_port: Option<u16>,
    router: Router,
}

impl Server {
    /// Reads the match, if there is one, and takes the port. Visitors wait until [`run`](Self::run).
    /// The `explorer` has the book, the names and the archive that the page explores.
    pub fn bind(options: Options, explorer: Explorer) -> Result<Self, ServerError> {
        let watch = Some(options.match_folders.clone())
            .filter(|it| !it.is_empty())
            .map(Watch::new)
            .transpose()?;
        let listener = match options.port {
            Some(port) => listen(port)?,
            None => listen(Options::USUAL_PORT).or_else(|_| listen(0))?,
        };
        let address = listener.local_addr()?;
        let busy_port = Some(Options::USUAL_PORT)
            .filter(|&usual| options.port.is_none() && address.port() != usual);
        let router = assets::routes()
            .nest("/api/v1", api::routes(&options, busy_port, watch, explorer))
            .fallback(async || Refusal::new(Code::NotFound, "there is no such page or route"))
            .layer(middleware::from_fn(guard::admit_own_page));
        Ok(Self { address, busy_port, listener, router })
    }

    /// Where to point a browser.
    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// The usual port, if another had to be taken in its place.
    pub fn busy_port(&self) -> Option<u16> {
        self.busy_port
    }

    /// Serves on this thread until the process ends. Each search gets a thread of its own.
    pub fn run(self) -> Result<(), ServerError> {
        self.listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            // Each line of an analysis goes out at once; failing that, it is only a little late.
            let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
            Ok(axum::serve(listener, self.router).await?)
        })
    }
}

fn listen(port: u16) -> Result<TcpListener, ServerError> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .map_err(|source| ServerError::Listen(port, source))
}
