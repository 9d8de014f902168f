//! The few Engine.IO and Socket.IO packets that the contest uses.
//!
//! A packet is a digit for its Engine.IO type, then perhaps JSON. Type 4 carries a Socket.IO packet,
//! whose own type is a second digit: `42["reply", …]` is a message that holds an event.

use std::time::Duration;

use serde_json::{Value, json};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Frame {
    Open {
        ping_interval: Duration,
    },
    Ping,
    /// The server has closed the connection, or the namespace.
    Close,
    /// It will not let this client in.
    Refused(String),
    Reply(String),
    Error(String),
    /// Pongs, acknowledgements, and whatever else needs no answer.
    Other,
}

const OPEN: &str = "0";
const CLOSE: &str = "1";
pub(super) const PING: &str = "2";
pub(super) const PONG: &str = "3";
pub(super) const JOIN: &str = "40";
const LEAVE: &str = "41";
const EVENT: &str = "42";
const JOIN_REFUSED: &str = "44";

/// The event that makes our move.
pub(super) fn go(idiom: &str) -> String {
    format!("{EVENT}{}", json!(["go", {"data": idiom}]))
}

pub(super) fn parse(text: &str) -> Frame {
    let payload = payload_of(text).unwrap_or(Value::Null);
    let is = |kind: &str| text.starts_with(kind);
    if is(OPEN) {
        Frame::Open { ping_interval: ping_interval(&payload) }
    } else if is(CLOSE) || is(LEAVE) {
        Frame::Close
    } else if is(PING) {
        Frame::Ping
    } else if is(JOIN_REFUSED) {
        Frame::Refused(text_of(&payload))
    } else if is(EVENT) && payload[0] == "reply" {
        Frame::Reply(text_of(&payload[1]))
    } else if is(EVENT) && payload[0] == "error" {
        Frame::Error(text_of(&payload[1]))
    } else {
        Frame::Other
    }
}

fn payload_of(text: &str) -> Option<Value> {
    let start = text.find(['[', '{', '"'])?;
    serde_json::from_str(&text[start..]).ok()
}

/// Servers send text bare, or under one of two keys.
fn text_of(value: &Value) -> String {
    let places = [&value["data"], &value["message"], value];
    places.into_iter().find_map(Value::as_str).unwrap_or_default().to_owned()
}

/// What the server asks for, kept within reason so that it can neither make us spin nor fall silent.
fn ping_interval(handshake: &Value) -> Duration {
    const USUAL: Duration = Duration::from_secs(25);
    const SHORTEST: Duration = Duration::from_millis(50);
    const LONGEST: Duration = Duration::from_secs(60);
    handshake["pingInterval"].as_u64().map_or(USUAL, Duration::from_millis).clamp(SHORTEST, LONGEST)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{cases, noise};

    #[test]
    fn each_packet_is_recognised() {
        for (text, frame) in [
            (r#"0{"sid":"x","pingInterval":500}"#, Frame::Open { ping_interval: Duration::from_millis(500) }),
            (r#"42["reply",{"data":"\u4e00心一意"}]"#, Frame::Reply("一心一意".into())),
            (r#"42["error",{"data":"Invalid token"}]"#, Frame::Error("Invalid token".into())),
            (r#"44{"message":"no"}"#, Frame::Refused("no".into())),
            (r#"40{"sid":"x"}"#, Frame::Other),
            ("41", Frame::Close),
            ("2", Frame::Ping),
        ] {
            assert_eq!(parse(text), frame);
        }
    }

    #[test]
    fn the_ping_interval_stays_within_reason() {
        for (text, milliseconds) in
            [("0", 25_000), (r#"0{"pingInterval":0}"#, 50), (r#"0{"pingInterval":99999}"#, 60_000)]
        {
            assert_eq!(parse(text), Frame::Open { ping_interval: Duration::from_millis(milliseconds) });
        }
    }

    proptest! {
        #![proptest_config(cases(2000))]

        #[test]
        fn any_text_parses_and_survives_being_sent(
            text in noise(&["0", "42", "44", "[", "]", "{", "}", "\"reply\",", "\"data\":", "\"pingInterval\":", "\"", "9", "\\"]),
        ) {
            if let Frame::Open { ping_interval } = parse(&text) {
                prop_assert!(!ping_interval.is_zero());
            }
            prop_assert_eq!(parse(&go(&text).replacen("go", "reply", 1)), Frame::Reply(text));
        }
    }
}
