//! A local page for playing, analysing and watching matches.
//!
//! The page is plain files, embedded in the library. It knows no rule of any game: it sends the
//! whole game with each request, and draws what comes back. So the [`Server`] keeps nothing about
//! its visitors but the last archive that one opened, and a search lives exactly as long as the
//! connection that asked for it.
//!
//! ```no_run
//! use plywood_web::{Options, Server};
//!
//! let options = Options { port: None, match_folders: Vec::new(), threads: 1, seed: 1 };
//! let server = Server::bind(options, Default::default())?;
//! println!("{}", server.url());
//! server.run()?;
//! # Ok::<(), plywood_web::ServerError>(())
//! ```

mod api;
mod assets;
mod guard;
mod limits;
mod refusal;
mod searches;
mod server;
mod watch;

pub use server::{Options, Server, ServerError};
