//! `ply-web` as its page, or any other client, sees it. The page itself is tested by `.ci/web`.

mod games;
mod limits;
mod matches;
mod records;
mod server;
