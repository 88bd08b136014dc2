//! The bodies of requests.

use std::fmt::Display;

use axum::body::Bytes;
use axum::extract::multipart::MultipartError;
use axum::extract::{FromRequest, Multipart, Request};
use axum::http::StatusCode;
use plywood_files::MIB;
use serde::de::DeserializeOwned;

use crate::limits;
use crate::refusal::{Code, Refusal};

/// A body, whatever it holds.
pub(super) struct Upload(pub Bytes);

/// A body as JSON, whatever type it claims to have.
pub(super) struct Given<T>(pub T);

/// The name and the bytes of each file of a form, which its route limits to `LIMIT` bytes.
pub(super) struct Files<const LIMIT: usize>(pub Vec<(String, Bytes)>);

impl<S: Send + Sync> FromRequest<S> for Upload {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        let bytes = Bytes::from_request(request, state).await;
        bytes.map(Self).map_err(|cause| refusal(cause.status(), limits::BODY_BYTES, cause))
    }
}

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Given<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        let Upload(bytes) = Upload::from_request(request, state).await?;
        let unreadable =
            |cause| Refusal::bad_request(format_args!("cannot read the JSON: {cause}"));
        serde_json::from_slice(&bytes).map(Self).map_err(unreadable)
    }
}

impl<S: Send + Sync, const LIMIT: usize> FromRequest<S> for Files<LIMIT> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        let mut form =
            Multipart::from_request(request, state).await.map_err(Refusal::bad_request)?;
        let unreadable = |cause: MultipartError| refusal(cause.status(), LIMIT, cause);
        let mut files = Vec::new();
        while let Some(field) = form.next_field().await.map_err(unreadable)? {
            if files.len() == limits::FILES {
                let message = format!("the limit is {} files at once", limits::FILES);
                return Err(Refusal::new(Code::TooLarge, message));
            }
            let name = field.file_name().unwrap_or("the file").to_owned();
            files.push((name, field.bytes().await.map_err(unreadable)?));
        }
        Ok(Self(files))
    }
}

fn refusal(status: StatusCode, limit: usize, cause: impl Display) -> Refusal {
    if status == StatusCode::PAYLOAD_TOO_LARGE {
        let most = limit as u64 / MIB;
        Refusal::new(Code::TooLarge, format!("the body is over the limit of {most} MiB"))
    } else {
        Refusal::bad_request(cause)
    }
}
