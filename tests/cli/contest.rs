use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::json;
use tungstenite::Message;

use crate::sandbox::{Ran, Sandbox, in_project, wait_until};

const TOKEN: &str = "7:s3cret+/=";
const NEW_GAME: &str = "服务器给你发送了一个接龙红包:";
/// After 甲一一乙 only 乙一一戊 wins; 乙一一丙 loses to 丙一一丁.
const LIST: &str = r#"{"甲一一乙": {"first": "jia", "last": "yi"}, "乙一一戊": {"first": "yi", "last": "wu"},
    "乙一一丙": {"first": "yi", "last": "bing"}, "丙一一丁": {"first": "bing", "last": "ding"}}"#;

#[derive(Clone, Copy)]
enum Step {
    Reply(&'static str),
    Error(&'static str),
    AwaitMove,
    Hang,
}

use Step::*;

/// An Engine.IO 3 server on loopback that follows a script, then drops the connection.
fn scripted(script: Vec<Step>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let mut socket = tungstenite::accept(listener.accept().unwrap().0).unwrap();
        socket.send(Message::text(r#"0{"pingInterval":25000}"#)).unwrap();
        for step in script {
            let event = |name, text| Message::text(format!("42{}", json!([name, {"data": text}])));
            match step {
                Reply(text) => socket.send(event("reply", text)).unwrap(),
                Error(text) => socket.send(event("error", text)).unwrap(),
                AwaitMove => {
                    assert_eq!(socket.read().unwrap().to_text().unwrap(), r#"42["go",{"data":"乙一一戊"}]"#)
                }
                Hang => std::thread::sleep(Duration::from_secs(60)),
            }
        }
    });
    url
}

fn compete(sandbox: &Sandbox, url: &str, options: &str) -> Ran {
    let ran = sandbox
        .script(&format!("MITI_TOKEN='{TOKEN}' miti --dict contest solitaire contest {url} {options}"));
    assert!(!format!("{ran:?}").contains("s3cret") && !ran.stderr.contains('\u{1b}'), "{ran:?}");
    ran
}

#[test]
fn each_way_that_a_contest_can_end_has_its_message() {
    let sandbox = Sandbox::new();
    sandbox.typing("import --dict contest -", LIST).exits(0);
    let play = |script: &[Step], options| compete(&sandbox, &scripted(script.to_vec()), options);
    let won = [Reply(NEW_GAME), Reply("甲一一乙"), AwaitMove, Reply("成功领取红包! 你已收集 flag 碎片 1/4")];
    let lost = [Reply(NEW_GAME), Reply("丙一一丁 <img src=\"x.png\">")];
    let flag = [Reply("恭喜你, 你成功获得 flag 红包奖励~"), Reply("flag{ok}"), Hang];

    let tally =
        play(&[&lost[..], &won.repeat(4), &flag].concat(), "--json").exits(0).notes("lost the game").json();
    assert_eq!(tally, json!({"flag": "flag{ok}", "wins": 4, "losses": 1}));
    play(&[&lost[..], &[Hang]].concat(), "--max-losses 1").exits(1).notes("gave up after 1");
    play(&[&won[..3], &[Reply("错误的拼音!"), Hang]].concat(), "")
        .exits(2)
        .notes("the server refused \"乙一一戊\"");
    play(&[Reply(NEW_GAME), Reply("天下无双"), Hang], "").exits(2).notes("天下无双 is not in the dictionary");
    play(&[Error("\u{1b}[2Jbad token 7:s3cret+/=")], "").exits(2).notes("check the token");
    play(&won[..3], "").exits(2).notes("the connection was dropped");
    play(&[Hang], "--timeout 0.3").exits(2).notes("made no move");
    assert!(!std::fs::read(sandbox.database()).unwrap().windows(6).any(|bytes| bytes == b"s3cret"));
}

struct Referee(Child);

impl Drop for Referee {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
#[ignore = "needs the Pythons named in MITI_REFEREE_PYTHONS, with Flask-SocketIO"]
fn four_games_are_won_against_old_and_current_flask_socketio() {
    let sandbox = Sandbox::new();
    sandbox.ok("dict export --format contest --output idiom.json");
    sandbox.ok("import --dict contest idiom.json");
    for python in std::env::split_paths(&std::env::var_os("MITI_REFEREE_PYTHONS").unwrap()) {
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let mut command = Command::new(python);
        command
            .arg(in_project("tests/referee/referee.py"))
            .arg(sandbox.path("idiom.json"))
            .args([&address.port().to_string(), TOKEN]);
        let _referee = Referee(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
        wait_until(|| TcpStream::connect(address).is_ok());

        // The first game opens unsolved, and a thought outlasts the referee's patience for pings.
        let url = format!("http://{address}/");
        compete(&sandbox, &url, "--time-ms 4500 --threads 1").exits(0).prints("flag{loopback}");
        sandbox.refuses(&format!("--dict contest solitaire contest {url} --token wrong"), "check the token");
    }
}
