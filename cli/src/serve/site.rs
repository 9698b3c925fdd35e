//! Serves the static site, from a folder or from the files built into the command.

use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use axum::Router;
use axum::body::Bytes;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;
use percent_encoding::percent_decode_str;

/// Each file's path, bytes and version.
type Files = &'static [(&'static str, &'static [u8], u64)];

static BUILT_IN: Files = include!(concat!(env!("OUT_DIR"), "/site.rs"));

/// Content codings, best first, with the suffix of a file that is stored in each.
const CODINGS: [(&str, &str); 3] = [("br", ".br"), ("gzip", ".gz"), ("identity", "")];

/// Answers every path: from `folder`, else from the built-in site, else with a page that says
/// how to get one.
pub fn router(folder: Option<&Path>) -> Router {
    let site = match folder {
        Some(folder) => Site::Folder(folder.to_owned()),
        None if BUILT_IN.is_empty() => {
            let page = Html(include_str!("no_site.html"));
            return Router::new().route("/", get(page));
        }
        None => Site::BuiltIn(BUILT_IN),
    };
    Router::new().fallback_service(get(async move |uri: Uri, headers: HeaderMap| {
        tokio::task::spawn_blocking(move || site.respond(&uri, &headers))
            .await
            .map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
    }))
}

#[derive(Clone)]
enum Site {
    Folder(PathBuf),
    BuiltIn(Files),
}

impl Site {
    fn respond(&self, uri: &Uri, headers: &HeaderMap) -> Response {
        let Some(path) = file_path(uri.path()) else {
            return not_found();
        };
        if let Some(response) = self.file(&path, headers) {
            return response;
        }
        if self.read(&format!("{path}/index.html")).is_none() {
            return not_found();
        }
        // A folder's page has relative links, which need the slash.
        let name = uri.path().rsplit('/').next().unwrap_or_default();
        let query = uri.query().map(|query| format!("?{query}"));
        Redirect::temporary(&format!("./{name}/{}", query.unwrap_or_default())).into_response()
    }

    fn file(&self, path: &str, headers: &HeaderMap) -> Option<Response> {
        let (coding, (bytes, version)) = CODINGS
            .into_iter()
            .filter(|(coding, suffix)| suffix.is_empty() || accepts(headers, coding))
            .find_map(|(coding, suffix)| Some((coding, self.read(&format!("{path}{suffix}"))?)))?;
        let tag = format!("\"{version:x}-{:x}\"", bytes.len());
        let is_fresh =
            list(headers, header::IF_NONE_MATCH).any(|known| known.trim_start_matches("W/") == tag);
        let caching = [
            (header::ETAG, tag.as_str()),
            (header::CACHE_CONTROL, cache_control(path)),
            (header::VARY, "accept-encoding"),
        ];
        if is_fresh {
            return Some((StatusCode::NOT_MODIFIED, caching).into_response());
        }
        let content = [
            (header::CONTENT_TYPE, content_type(path)),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff".to_owned()),
        ];
        let encoding = (coding != "identity").then_some([(header::CONTENT_ENCODING, coding)]);
        Some((caching, content, encoding, bytes).into_response())
    }

    /// A file's bytes, and a number that changes with them.
    fn read(&self, path: &str) -> Option<(Bytes, u128)> {
        match self {
            Self::BuiltIn(files) => {
                let &(_, bytes, version) = files.iter().find(|file| file.0 == path)?;
                Some((Bytes::from_static(bytes), version.into()))
            }
            Self::Folder(folder) => {
                let file = folder.join(path);
                let modified = file.metadata().ok()?.modified().ok()?;
                let version = modified.duration_since(UNIX_EPOCH).unwrap_or_default();
                Some((std::fs::read(file).ok()?.into(), version.as_nanos()))
            }
        }
    }
}

fn not_found() -> Response {
    (StatusCode::NOT_FOUND, "There is no such page.\n").into_response()
}

/// The file that a URL's path names, unless it is hidden or could lie outside the site.
fn file_path(url_path: &str) -> Option<String> {
    let decoded = percent_decode_str(url_path).decode_utf8().ok()?;
    let mut path = decoded.strip_prefix('/')?.to_owned();
    if decoded.ends_with('/') {
        path.push_str("index.html");
    }
    let is_plain =
        |part: &str| !part.is_empty() && !part.starts_with('.') && !part.contains(['\\', ':']);
    path.split('/').all(is_plain).then_some(path)
}

/// The items of a comma-separated header.
fn list(headers: &HeaderMap, name: header::HeaderName) -> impl Iterator<Item = &str> {
    let values = headers.get_all(name).into_iter();
    values
        .filter_map(|value| value.to_str().ok())
        .flat_map(|value| value.split(',').map(str::trim))
}

fn accepts(headers: &HeaderMap, coding: &str) -> bool {
    list(headers, header::ACCEPT_ENCODING).any(|item| {
        let (name, weight) = item.split_once(';').unwrap_or((item, "q=1"));
        let weight = weight.trim().trim_start_matches("q=").parse::<f32>();
        name.trim().eq_ignore_ascii_case(coding) && weight.is_ok_and(|weight| weight > 0.0)
    })
}

fn content_type(path: &str) -> String {
    let mime = mime_guess::from_path(path).first_or_octet_stream();
    if mime.type_() == mime_guess::mime::TEXT {
        format!("{mime}; charset=utf-8")
    } else {
        mime.to_string()
    }
}

/// Trunk and mdBook put a digest in the name of a file that never changes.
fn cache_control(path: &str) -> &'static str {
    let digest = path
        .rsplit_once('.')
        .and_then(|(stem, _)| stem.trim_end_matches("_bg").rsplit_once('-'))
        .map_or("", |(_, digest)| digest);
    let is_date = digest.bytes().all(|byte| byte.is_ascii_digit());
    if digest.len() >= 8 && !is_date && digest.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        "public, max-age=31536000, immutable"
    } else {
        "no-cache"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILES: Files = &[
        ("index.html", b"home", 1),
        ("book/index.html", b"book", 2),
        ("app-0123456789abcdef_bg.wasm", b"plain", 3),
        ("app-0123456789abcdef_bg.wasm.gz", b"small", 4),
        ("gen/editor.js", b"editor", 5),
    ];

    fn fetch(site: &Site, path: &str, headers: &[(header::HeaderName, &str)]) -> Response {
        let parse =
            |(name, value): &(header::HeaderName, &str)| (name.clone(), value.parse().unwrap());
        site.respond(&path.parse().unwrap(), &headers.iter().map(parse).collect())
    }

    #[test]
    fn names_each_file_s_type_and_lifetime() {
        let forever = "public, max-age=31536000, immutable";
        for (path, kind, lifetime) in [
            ("/", "text/html; charset=utf-8", "no-cache"),
            ("/book/", "text/html; charset=utf-8", "no-cache"),
            (
                "/gen/editor.js",
                "text/javascript; charset=utf-8",
                "no-cache",
            ),
            ("/app-0123456789abcdef_bg.wasm", "application/wasm", forever),
        ] {
            let response = fetch(&Site::BuiltIn(FILES), path, &[]);
            assert_eq!(response.headers()[header::CONTENT_TYPE], kind);
            assert_eq!(response.headers()[header::CACHE_CONTROL], lifetime);
        }
    }

    #[test]
    fn compresses_only_for_a_client_that_accepts_it() {
        for (accepted, is_compressed) in [("br, gzip", true), ("gzip;q=0", false), ("br", false)] {
            let headers = [(header::ACCEPT_ENCODING, accepted)];
            let path = "/app-0123456789abcdef_bg.wasm";
            let response = fetch(&Site::BuiltIn(FILES), path, &headers);
            let coding = response.headers().get(header::CONTENT_ENCODING);
            assert_eq!(coding.is_some_and(|coding| coding == "gzip"), is_compressed);
            assert_eq!(response.headers()[header::CONTENT_TYPE], "application/wasm");
        }
    }

    #[test]
    fn a_folder_gains_its_slash() {
        let response = fetch(&Site::BuiltIn(FILES), "/book?search=once", &[]);
        assert_eq!(response.headers()[header::LOCATION], "./book/?search=once");
    }

    #[test]
    fn a_folder_s_file_is_fresh_until_it_changes() {
        let folder = tempfile::tempdir().unwrap();
        let site = Site::Folder(folder.path().to_owned());
        std::fs::write(folder.path().join("index.html"), "one").unwrap();
        let first = fetch(&site, "/", &[]);
        let tag = first.headers()[header::ETAG].to_str().unwrap();
        let known = [(header::IF_NONE_MATCH, tag)];
        assert_eq!(fetch(&site, "/", &known).status(), StatusCode::NOT_MODIFIED);
        std::fs::write(folder.path().join("index.html"), "three").unwrap();
        assert_eq!(fetch(&site, "/", &known).status(), StatusCode::OK);
    }

    #[test]
    fn nothing_outside_the_folder_is_served() {
        let outer = tempfile::tempdir().unwrap();
        let folder = outer.path().join("site");
        std::fs::create_dir(&folder).unwrap();
        std::fs::write(outer.path().join("note"), "private").unwrap();
        std::fs::write(folder.join(".hidden"), "private").unwrap();
        let absolute = format!("/{}/note", outer.path().display());
        for path in ["/../note", "/%2e%2e%2fnote", "/.hidden", "/%ff", &absolute] {
            let response = fetch(&Site::Folder(folder.clone()), path, &[]);
            assert_eq!(response.status(), StatusCode::NOT_FOUND, "{path}");
        }
    }
}
