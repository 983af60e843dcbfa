use std::io;

/// Every `url` here is redacted: see [`Location`](crate::Location).
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot download {url}: {reason}")]
    InvalidUrl { url: String, reason: String },

    #[error("cannot download {url}: the downloader failed")]
    Downloader { url: String, source: io::Error },

    /// The downloader's own message, which names the URL and the cause.
    #[error("{0}")]
    Download(String),

    #[error(transparent)]
    Jvm(#[from] nestjar_jvm::Error),
}
