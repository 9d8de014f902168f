//! The few Engine.IO and Socket.IO packets that the contest uses.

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

pub(super) const PING: &str = "2";
pub(super) const PONG: &str = "3";
pub(super) const JOIN: &str = "40";

pub(super) fn go(idiom: &str) -> String {
    format!("42{}", json!(["go", {"data": idiom}]))
}

pub(super) fn parse(text: &str) -> Frame {
    let payload = text
        .find(['[', '{', '"'])
        .and_then(|start| serde_json::from_str(&text[start..]).ok())
        .unwrap_or(Value::Null);
    let text_of = |value: &Value| {
        [&value["data"], &value["message"], value]
            .into_iter()
            .find_map(Value::as_str)
            .unwrap_or_default()
            .to_owned()
    };
    match text.as_bytes() {
        [b'0', ..] => Frame::Open {
            ping_interval: Duration::from_millis(
                payload["pingInterval"].as_u64().unwrap_or(25_000).clamp(50, 60_000),
            ),
        },
        [b'1', ..] | [b'4', b'1', ..] => Frame::Close,
        [b'2', ..] => Frame::Ping,
        [b'4', b'4', ..] => Frame::Refused(text_of(&payload)),
        [b'4', b'2', ..] if payload[0] == "reply" => Frame::Reply(text_of(&payload[1])),
        [b'4', b'2', ..] if payload[0] == "error" => Frame::Error(text_of(&payload[1])),
        _ => Frame::Other,
    }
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
