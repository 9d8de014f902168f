//! The HTTP interface. `tests/web` drives the page, and holds the server to its description.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, signal};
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
        Self::start_with(sandbox, "")
    }

    fn start_with(sandbox: &Sandbox, options: &str) -> Self {
        let mut process = sandbox.spawn(&format!("serve --port 0 {options}"));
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
    let in_words = server.ask("GET /", "Host: other.example\r\nAccept: text/html,*/*\r\n", "");
    assert!(
        in_words.status == 403
            && in_words.head.contains("text/html")
            && in_words.body.contains("<p lang=en>")
    );
    let page = server.ask("GET /", "Host: localhost:1\r\nOrigin: http://localhost:1\r\n", "");
    assert!(page.status == 200 && page.head.contains("content-security-policy: default-src 'none'"));
    sandbox.refuses(&format!("serve --port {}", server.address.rsplit(':').next().unwrap()), "cannot listen");
}

/// The replies to fifty requests that are sent at once.
fn from_a_class(server: &Server, path: &str, body: impl Fn(usize) -> Value + Sync) -> Vec<Reply> {
    std::thread::scope(|scope| {
        let body = &body;
        let pupils: Vec<_> =
            (0..50).map(|pupil| scope.spawn(move || server.post(path, body(pupil)))).collect();
        pupils.into_iter().map(|pupil| pupil.join().unwrap()).collect()
    })
}

#[test]
fn a_whole_class_gets_its_replies_and_its_searches() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox);
    for second in ["friendly", "best"] {
        let start = json!({"opening": "画蛇添足", "first": second, "second": "manual"});
        let games = from_a_class(&server, "/api/game/start", |_| start.clone());
        let ask = |pupil: usize| json!({"game": games[pupil].json()["game"], "time_ms": 10});
        for reply in from_a_class(&server, "/api/game/reply", ask) {
            assert_eq!(reply.json()["chain"].as_array().map(Vec::len), Some(2), "{}", reply.body);
        }
    }
}

#[test]
fn searches_hold_up_no_other_request_and_end_with_their_clients() {
    let sandbox = Sandbox::new();
    Tangle::ENDLESS.import(&sandbox);
    let server = Server::start(&sandbox);
    let path = format!("/api/solitaire/move?dict={}", Tangle::ENDLESS.dictionary());
    let search =
        |time_ms: u64| json!({"history": [Tangle::ENDLESS.history()], "rule": "char", "time_ms": time_ms});
    // More than the queue could clear in the time that it lets a request wait.
    let slow: Vec<_> =
        (0..40).map(|_| server.send(&format!("POST {path}"), "", &search(5000).to_string())).collect();
    assert_eq!(
        server.post("/api/solitaire/move", json!({"history": ["一心一意"], "player": "friendly"})).status,
        200
    );
    drop(slow);
    assert_eq!(server.post(&path, search(1)).status, 200);
}

#[test]
fn no_game_can_be_changed_by_guessing_its_number() {
    let sandbox = Sandbox::new();
    let own_game =
        || sandbox.typing("solitaire play --opening 一心一意 --json", "").exits(3).json()["game"].clone();
    assert_eq!(own_game(), 1);
    let server = Server::start(&sandbox);
    let [first, second] =
        [0, 1].map(|_| server.post("/api/game/start", json!({})).json()["game"].as_i64().unwrap());
    assert!(first.abs_diff(second) > 1 && first.max(second) < 1 << 53);
    assert_eq!(own_game(), 2);
    for route in ["resign", "undo", "reply"] {
        assert_eq!(
            server.post(&format!("/api/game/{route}"), json!({"game": 1})).refusal(),
            "403 foreign-game"
        );
    }
    assert_eq!(server.post("/api/game/resign", json!({"game": first + 1})).refusal(), "404 unknown-game");

    let adopt = |game: &Value| server.post("/api/game/adopt", json!({"game": game})).json();
    let copy = adopt(&json!(1));
    assert_eq!((&copy["chain"], &adopt(&copy["game"])), (&json!(["一心一意"]), &copy));
    assert_eq!(server.post("/api/game/play", json!({"game": copy["game"], "idiom": "意气风发"})).status, 200);
    let resigned = server.post("/api/game/resign", json!({"game": copy["game"]})).json();
    assert_eq!((&resigned["winner"], &resigned["ending"]), (&json!(2), &json!("resigned")));
    assert_eq!(sandbox.rows("SELECT status, idioms FROM games WHERE id = 1"), ["paused,1"]);
}

#[test]
fn a_proxy_may_stand_in_front_and_leave_its_path_on_or_take_it_off() {
    let sandbox = Sandbox::new();
    let server = Server::start_with(&sandbox, "--origin https://school.example/games/miti");
    let body = r#"{"word": "马"}"#;
    for host in ["", "Host: school.example\r\n"] {
        for path in ["", "/games/miti"] {
            let from = |origin: &str| {
                server.ask(&format!("POST {path}/api/show"), &format!("{host}Origin: {origin}\r\n"), body)
            };
            assert_eq!(from("https://school.example").status, 200);
            assert_eq!(from("https://other.example").refusal(), "403 foreign-request");
            assert!(server.ask(&format!("GET {path}/"), host, "").body.contains("main.js"));
        }
    }
    assert!(server.ask("GET /games/miti?a=1", "", "").head.contains("location: /games/miti/?a=1"));
    assert_eq!(server.ask("GET /", "Host: other.example\r\n", "").refusal(), "403 foreign-request");
    sandbox.refuses("serve --origin school.example", "such as https://");
}

#[test]
#[ignore = "waits for the server's timeout"]
fn a_socket_that_stalls_is_closed() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox);
    let stalled = ["", "GET / HTTP/1.1\r\nHost: loc"].map(|sent| {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        stream.write_all(sent.as_bytes()).unwrap();
        stream.set_read_timeout(Some(std::time::Duration::from_secs(120))).unwrap();
        stream
    });
    for mut stream in stalled {
        stream.read_to_end(&mut Vec::new()).unwrap();
    }
}
