//! The words that a player types instead of a move.

use serde::{Deserialize, Serialize};

use crate::reading::simplified;
use crate::text::half_width;

/// What a player may ask for at a prompt or in a chat, in either language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumString)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Command {
    /// `hint` or 提示.
    #[strum(serialize = "hint", serialize = "提示")]
    Hint,
    /// `undo`, 悔棋 or 撤销.
    #[strum(
        serialize = "undo",
        serialize = "u",
        serialize = "悔棋",
        serialize = "撤销",
        serialize = "撤消",
        serialize = "撤回"
    )]
    Undo,
    /// `help`, `?` or 帮助.
    #[strum(serialize = "help", serialize = "?", serialize = "帮助")]
    Help,
    /// `quit` or 退出.
    #[strum(serialize = "quit", serialize = "exit", serialize = "q", serialize = "退出")]
    Quit,
    /// `resign` or 认输.
    #[strum(serialize = "resign", serialize = "认输", serialize = "放弃")]
    Resign,
    /// `list` or 列表.
    #[strum(serialize = "list", serialize = "列表")]
    List,
    /// `restart` or 重来.
    #[strum(serialize = "restart", serialize = "重来", serialize = "重新开始")]
    Restart,
}

impl Command {
    /// The command that a whole line is, in either script and width, with any closing punctuation.
    pub fn of(line: &str) -> Option<Self> {
        let line = plain_line(line);
        line.parse().or_else(|_| line.trim_end_matches(['.', '。', '!', '?', ',', ' ']).parse()).ok()
    }
}

/// The start of a line, trimmed, simplified, and in narrow lower-case letters.
pub(super) fn plain_line(line: &str) -> String {
    const LONGEST_LINE_BYTES: usize = 64;
    let line = half_width(&line[..line.floor_char_boundary(LONGEST_LINE_BYTES)]).to_lowercase();
    line.trim().chars().map(|character| *simplified(character).first().unwrap_or(&character)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_may_come_from_an_input_method() {
        for line in ["undo", "　ＵＮＤＯ　", "撤銷。", "悔棋！"] {
            assert_eq!(Command::of(line), Some(Command::Undo), "{line}");
        }
        assert_eq!(["？", "提示 马", "退出江湖"].map(Command::of), [Some(Command::Help), None, None]);
    }
}
