//! Plain HTTP requests to a server on loopback. An error status is a response, not a failure.

use std::time::Duration;

use ureq::Agent;

#[derive(Clone, Debug)]
pub struct Response {
    pub status: u16,
    pub body: String,
}

impl Response {
    /// Asserts a 2xx status, and gives the body.
    #[track_caller]
    pub fn ok(self) -> String {
        assert!((200..300).contains(&self.status), "{self:#?}");
        self.body
    }
}

pub fn get(url: &str) -> Response {
    read(url, agent().get(url).call())
}

pub fn post(url: &str, content_type: &str, body: &str) -> Response {
    read(url, agent().post(url).content_type(content_type).send(body))
}

fn agent() -> Agent {
    Agent::config_builder()
        .http_status_as_error(false)
        .proxy(None)
        .timeout_global(Some(Duration::from_secs(300)))
        .build()
        .into()
}

fn read(url: &str, result: Result<ureq::http::Response<ureq::Body>, ureq::Error>) -> Response {
    let mut response = result.unwrap_or_else(|error| panic!("{url}: {error}"));
    let bytes = response.body_mut().read_to_vec().unwrap();
    Response {
        status: response.status().as_u16(),
        body: String::from_utf8_lossy(&bytes).into_owned(),
    }
}
