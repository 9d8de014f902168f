//! The HTTP interface. `tests/web` drives the page, and holds the server to its description.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, signal, wait_until};
use crate::tangle::Tangle;

struct Server {
    process: Child,
    address: String,
}

struct Reply {
    status: u16,
    head: String,
    body: String,
}

impl Server {
    fn start(sandbox: &Sandbox) -> Self {
        let mut process = sandbox.spawn("serve --port 0");
        let url = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let port = url.strip_prefix("http://127.0.0.1:").unwrap().trim_end_matches('/');
        Self { process, address: format!("127.0.0.1:{port}") }
    }

    /// `start` is the request's first line without its version, and `headers` end in line breaks.
    fn send(&self, start: &str, headers: &str, body: &str) -> TcpStream {
        let host =
            if headers.contains("Host:") { String::new() } else { format!("Host: {}\r\n", self.address) };
        let length = if headers.contains("Length:") {
            String::new()
        } else {
            format!("Content-Length: {}\r\n", body.len())
        };
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream
            .write_all(
                format!("{start} HTTP/1.1\r\nConnection: close\r\n{host}{length}{headers}\r\n{body}")
                    .as_bytes(),
            )
            .unwrap();
        stream
    }

    fn ask(&self, start: &str, headers: &str, body: &str) -> Reply {
        let mut text = String::new();
        self.send(start, headers, body).read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Reply {
            status: head.split(' ').nth(1).unwrap().parse().unwrap(),
            head: head.to_owned(),
            body: body.to_owned(),
        }
    }

    fn post(&self, path: &str, body: Value) -> Reply {
        self.ask(&format!("POST {path}"), "", &body.to_string())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

impl Reply {
    fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }

    fn refusal(&self) -> String {
        format!("{} {}", self.status, self.json()["error"]["code"].as_str().unwrap())
    }
}

#[test]
fn a_route_answers_as_its_command_does_and_sees_every_change() {
    let sandbox = Sandbox::new();
    let mut server = Server::start(&sandbox);
    let clue = "春风得意 2022 0000 0020 0000";
    sandbox.ok("word set 一甲一乙");
    for (path, body, command) in [
        ("/api/find", json!({"pattern": "一?一?"}), "find '一?一?'".to_owned()),
        (
            "/api/solitaire/move",
            json!({"history": ["一心一意"], "player": "friendly", "seed": 1}),
            "solitaire move 一心一意 --player friendly --seed 1".to_owned(),
        ),
        ("/api/wordle/next", json!({"clues": [clue]}), format!("wordle next '{clue}'")),
    ] {
        assert_eq!(server.post(path, body).json(), sandbox.json(&command), "{path}");
    }
    let refused = server.post("/api/solitaire/move?lang=zh", json!({"history": ["一心一意", "画蛇添足"]}));
    assert!(refused.refusal() == "400 wrong-link" && refused.body.contains("接不上"));
    if cfg!(unix) {
        signal(&server.process, "TERM");
        assert!(server.process.wait().unwrap().success());
    }
}

#[test]
fn foreign_oversized_and_malformed_requests_are_refused() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox);
    for (start, headers, body, refusal) in [
        ("GET /", "Host: other.example\r\n", "", "403 foreign-request"),
        ("GET /", "Host: localhost.other.example\r\n", "", "403 foreign-request"),
        ("POST /api/find", "Origin: http://other.example\r\n", "{}", "403 foreign-request"),
        ("POST /api/find", "Origin: null\r\n", "{}", "403 foreign-request"),
        ("POST /api/sql", "", "{}", "404 unknown-route"),
        ("GET /../miti.db", "", "", "404 unknown-route"),
        ("GET /api/find", "", "", "405 wrong-method"),
        ("POST /api/find?dict=none", "", "{}", "404 unknown-dictionary"),
        ("POST /api/find", "Content-Length: 1000000000\r\n", "", "413 too-large"),
        ("POST /api/find", "", "[]", "400 usage"),
        ("POST /api/find", "", r#"{"patern": "马"}"#, "400 usage"),
        ("POST /api/solitaire/move", "", r#"{"time_ms": 5001}"#, "400 invalid-request"),
        ("POST /api/solitaire/move", "", r#"{"nodes": 1000000000}"#, "400 invalid-request"),
    ] {
        assert_eq!(server.ask(start, headers, body).refusal(), refusal, "{start} {headers}");
    }
    let page = server.ask("GET /", "Host: localhost:1\r\nOrigin: http://localhost:1\r\n", "");
    assert!(page.status == 200 && page.head.contains("content-security-policy: default-src 'none'"));
    sandbox.refuses(&format!("serve --port {}", server.address.rsplit(':').next().unwrap()), "cannot listen");
}

#[test]
fn searches_past_the_limit_are_refused_while_other_requests_go_on() {
    let sandbox = Sandbox::new();
    Tangle::ENDLESS.import(&sandbox);
    let server = Server::start(&sandbox);
    let path = format!("/api/solitaire/move?dict={}", Tangle::ENDLESS.dictionary());
    let search =
        |time_ms: u64| json!({"history": [Tangle::ENDLESS.history()], "rule": "char", "time_ms": time_ms});
    let mut slow = Vec::new();
    wait_until(|| {
        slow.push(server.send(&format!("POST {path}"), "", &search(5000).to_string()));
        server.post(&path, search(1)).status == 429
    });
    assert!(slow.len() >= 4);
    assert_eq!(
        server.post("/api/solitaire/move", json!({"history": ["一心一意"], "player": "friendly"})).status,
        200
    );
    drop(slow);
    wait_until(|| server.post(&path, search(1)).status == 200);
}
