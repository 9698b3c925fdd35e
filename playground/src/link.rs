//! Share links: `#v1.`, then JSON that is compressed with zlib and written in URL-safe base64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use leptos::prelude::window;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use wasm_bindgen::JsValue;

const MAX_FRAGMENT: usize = 1_000_000;
/// The compiler's own limit, which also stops a small link from unpacking to gigabytes.
const MAX_UNPACKED: usize = 4 << 20;

const DAMAGED: &str = "This link is damaged, perhaps cut short when it was copied.";
const OVERSIZED: &str = "This link holds more than the playground can open.";
const NEWER: &str = "This link comes from a newer playground than this one.";
const TOO_LONG: &str = "This contract is too long for a link. Download it instead.";

#[derive(Serialize, Deserialize)]
pub struct Link {
    pub text: String,
    #[serde(default)]
    pub tab: String,
    /// Which of the text's dialogues is shown.
    #[serde(default)]
    pub dialogue: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resume: Option<Resume>,
}

/// A dialogue in flight, for another browser to finish.
#[derive(Clone, Serialize, Deserialize)]
pub struct Resume {
    pub arguments: Value,
    /// Whether the client declares forms.
    pub forms: bool,
    /// The server's last result, which holds the sealed state and the open questions.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sealed: Option<Value>,
    /// The server's address, unless it serves the page.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub server: Option<String>,
    /// With no server, no key is shared: these are each round's answers, to play again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub answers: Vec<Value>,
}

impl Link {
    /// The link in the address bar, if there is one.
    pub fn current() -> Option<Result<Self, &'static str>> {
        let hash = window().location().hash().ok()?;
        hash.strip_prefix('#').map(Self::decode)
    }

    fn decode(fragment: &str) -> Result<Self, &'static str> {
        if fragment.len() > MAX_FRAGMENT {
            return Err(OVERSIZED);
        }
        let (version, body) = fragment.split_once('.').ok_or(DAMAGED)?;
        match version.strip_prefix('v').and_then(|n| n.parse().ok()) {
            Some(1_u32) => {}
            Some(2..) => return Err(NEWER),
            _ => return Err(DAMAGED),
        }
        let packed = URL_SAFE_NO_PAD.decode(body).map_err(|_| DAMAGED)?;
        match decompress_to_vec_zlib_with_limit(&packed, MAX_UNPACKED) {
            Ok(json) => {
                let json = str::from_utf8(&json).map_err(|_| DAMAGED)?;
                serde_json::from_str(json).map_err(|_| DAMAGED)
            }
            Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(OVERSIZED),
            Err(_) => Err(DAMAGED),
        }
    }

    /// The whole address, on this page.
    pub fn url(&self) -> Result<String, &'static str> {
        let json = serde_json::to_string(self).map_err(|_| TOO_LONG)?;
        let packed = compress_to_vec_zlib(json.as_bytes(), 9);
        let fragment = format!("v1.{}", URL_SAFE_NO_PAD.encode(packed));
        if json.len() > MAX_UNPACKED || fragment.len() > MAX_FRAGMENT {
            return Err(TOO_LONG);
        }
        Ok(format!("{}#{fragment}", page_url()))
    }
}

/// The page's address without its fragment.
pub fn page_url() -> String {
    let href = window().location().href().unwrap_or_default();
    href.split('#').next().unwrap_or_default().into()
}

/// Changes the address bar, without adding to the history.
pub fn show_address(url: &str) {
    let window = window();
    if let Ok(history) = window.history()
        && window.location().href().is_ok_and(|shown| shown != url)
    {
        let _ = history.replace_state_with_url(&JsValue::NULL, "", Some(url));
    }
}

/// The address, if it is an http or https one. Nothing else may become a link or get a request.
pub fn web_url(address: &str) -> Option<web_sys::Url> {
    let url = web_sys::Url::new(address).ok()?;
    matches!(&*url.protocol(), "http:" | "https:").then_some(url)
}
