//! The errors of the API.

use std::fmt::Display;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use plywood_game::IllegalMove;
use plywood_registry::Error;
use serde::Serialize;

/// Why a request was not carried out, as the client is told.
#[derive(Debug, Serialize, derive_more::Display)]
#[display("{message}")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Refusal {
    code: Code,
    #[serde(rename = "error")]
    message: String,
    /// The rule that forbids a move, in a game that has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    rule: Option<&'static str>,
}

// Each has the number of its HTTP status.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Code {
    BadRequest = 400,
    Foreign = 403,
    NotFound = 404,
    WrongMethod = 405,
    TooLarge = 413,
    IllegalMove = 422,
    Busy = 429,
    OutOfTime = 503,
    Failed = 500,
}

impl Refusal {
    pub fn new(code: Code, message: impl Display) -> Self {
        Self { code, message: message.to_string(), rule: None }
    }

    pub fn bad_request(message: impl Display) -> Self {
        Self::new(Code::BadRequest, message)
    }

    /// The request was sound, and the fault is the server's.
    pub fn failed(message: impl Display) -> Self {
        Self::new(Code::Failed, message)
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        match error {
            Error::UnknownGame(name, known) => {
                Self::bad_request(format!("the page has no board for {name:?}, only for {known}"))
            }
            Error::Move(IllegalMove::Unreadable(..)) => Self::bad_request(error),
            Error::Move(_) => Self::new(Code::IllegalMove, error),
            Error::BrokenRule(rule, _) => {
                Self { rule: Some(rule), ..Self::new(Code::IllegalMove, error) }
            }
            Error::TooManyGames(_) => Self::new(Code::TooLarge, error),
            Error::Stopped => Self::new(Code::OutOfTime, error),
            _ => Self::bad_request(error),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.code as u16).expect("each code is a status");
        (status, Json(self)).into_response()
    }
}
