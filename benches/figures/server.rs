//! Friendly games of many clients at once, beside a process for each move.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::measure::{Bench, OWN_BINARY, show, typical};

const CLIENTS: usize = 50;
const TURNS: usize = 10;
const TIME: Duration = Duration::from_secs(5);

pub fn run(bench: &Bench) {
    let common = bench.miti("find * --tier 1 --limit 500").json();
    let openings: Vec<&str> =
        common.as_array().unwrap().iter().map(|entry| entry["word"].as_str().unwrap()).collect();
    let mut command = bench.command(OWN_BINARY, &["serve", "--port", "0"]);
    let mut server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut url = String::new();
    BufReader::new(server.stdout.take().unwrap()).read_line(&mut url).unwrap();
    let address = url.trim().trim_start_matches("http://").trim_end_matches('/');

    let mut times: Vec<Duration> = std::thread::scope(|scope| {
        let clients: Vec<_> = (0..CLIENTS).map(|_| scope.spawn(|| play(address, &openings))).collect();
        clients.into_iter().flat_map(|client| client.join().unwrap()).collect()
    });
    server.kill().and_then(|()| server.wait()).unwrap();
    times.sort_unstable();
    let rate = times.len() as f64 / TIME.as_secs_f64();
    let slow = 1e3 * times[times.len() * 99 / 100].as_secs_f64();
    let process =
        typical(9, |run| bench.miti(&format!("solitaire move {} --player friendly", openings[run])));
    show(
        "friendly games, 50 clients",
        format!("{rate:.0} turns a second; 99th percentile of a reply {slow:.1} ms"),
    );
    show(
        "a process for each move",
        format!("{:.0} a second; the server does {:.0}×", 1.0 / process.seconds, rate * process.seconds),
    );
}

/// Plays saved games over one connection as the page does, and returns how long each `game/reply` took.
fn play(address: &str, openings: &[&str]) -> Vec<Duration> {
    let mut connection = BufReader::new(TcpStream::connect(address).unwrap());
    connection.get_ref().set_nodelay(true).unwrap();
    let mut call = |route: &str, body: Value| -> Value {
        let body = body.to_string();
        let request = format!(
            "POST /api/{route} HTTP/1.1\r\nHost: {address}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        );
        connection.get_mut().write_all(request.as_bytes()).unwrap();
        let head: Vec<String> =
            connection.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        assert!(head[0].contains("200"), "{head:?}");
        let length =
            head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok()).unwrap();
        let mut answer = vec![0; length];
        connection.read_exact(&mut answer).unwrap();
        serde_json::from_slice(&answer).unwrap()
    };
    let start = Instant::now();
    let mut times = Vec::new();
    for opening in openings.iter().cycle().take_while(|_| start.elapsed() < TIME) {
        let mut game = call("game/start", json!({"opening": opening, "second": "friendly"}));
        let number = game["game"].clone();
        for _ in 0..TURNS {
            if !game["winner"].is_null() {
                break;
            }
            let idiom = call("game/hint", json!({"game": number}))["idiom"].clone();
            game = call("game/play", json!({"game": number, "idiom": idiom}));
            if game["winner"].is_null() {
                let asked = Instant::now();
                game = call("game/reply", json!({"game": number}));
                times.push(asked.elapsed());
            }
        }
    }
    times
}
