use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::time::Duration;

use crate::sandbox::Sandbox;

const IDIOMS: &str = "一心一意\n画蛇添足\n";
const POLYPHONES: &str = r#"{"一丘之貉": "yi1 qiu1 zhi1 he2"}"#;

fn request_line(stream: &TcpStream) -> String {
    let head: Vec<String> =
        BufReader::new(stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    head.into_iter().next().unwrap_or_default()
}

/// Serves handle's two files on loopback, sending each body through `send`. As a proxy, it
/// answers tunnelled requests itself.
fn serve(send: fn(&mut TcpStream, &[u8])) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().map_while(Result::ok) {
            let mut line = request_line(&stream);
            if line.starts_with("CONNECT") {
                stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
                line = request_line(&stream);
            }
            let body = if line
                .contains("/antfu/handle/78ea2f99959551d9370e6a415701ae39f7ed23d7/src/data/idioms.txt")
            {
                IDIOMS
            } else {
                POLYPHONES
            };
            let status = if line.contains("/absent/") { "404 Not Found" } else { "200 OK" };
            write!(
                stream,
                "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
                body.len()
            )
            .unwrap();
            send(&mut stream, body.as_bytes());
        }
    });
    address
}

fn whole(stream: &mut TcpStream, body: &[u8]) {
    let _ = stream.write_all(body);
}

#[test]
fn a_slow_reply_is_waited_for() {
    let mirror = serve(|stream, body| {
        for piece in body.chunks(8) {
            std::thread::sleep(Duration::from_millis(100));
            whole(stream, piece);
        }
    });
    assert_eq!(
        Sandbox::new().json(&format!("import --dict handle --download handle --mirror {mirror}/"))["imported"],
        3
    );
}

#[test]
fn the_proxy_setting_is_honoured() {
    let (sandbox, mirror, proxy) = (Sandbox::new(), serve(|_, _| ()), serve(whole));
    sandbox
        .script(&format!("HTTP_PROXY={proxy} miti import --dict handle --download handle --mirror {mirror}"))
        .exits(0)
        .prints("imported 3");
}

#[test]
fn a_cut_corrupt_stalled_or_missing_reply_imports_nothing() {
    let sandbox = Sandbox::new();
    let refuses =
        |options: String, cause| sandbox.refuses(&format!("import --dict new --download {options}"), cause);
    refuses(
        format!("handle --mirror {}", serve(|stream, body| whole(stream, &body[..13]))),
        "cannot download idioms.txt",
    );
    refuses(format!("xinhua --mirror {}", serve(whole)), "not the pinned c285f951");
    refuses(
        format!(
            "handle --timeout 0.3 --mirror {}",
            serve(|_, _| std::thread::sleep(Duration::from_secs(60)))
        ),
        "timeout",
    );
    refuses(format!("handle --mirror {}/absent", serve(whole)), "404");
    assert_eq!(sandbox.count("SELECT count(*) FROM dictionaries WHERE dict = 'new'"), 0);
}
