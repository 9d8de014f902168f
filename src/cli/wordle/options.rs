//! The options that several Wordle commands share.

use crate::api::wordle::Rules;
use crate::api::wordle::{Method, Strategy, Symbols};

#[derive(clap::Args)]
pub struct MethodOptions {
    /// Whose marking to follow
    #[arg(long, default_value = "handle")]
    rules: Rules,
    /// What the game is set to show above each character
    #[arg(long, default_value = "pinyin")]
    symbols: Symbols,
    /// How to choose a guess
    #[arg(long, default_value = "optimal")]
    strategy: Strategy,
    /// Take all idioms as equally likely, instead of going by their frequencies
    #[arg(long)]
    pub uniform: bool,
    /// Guess only words that can be the answer
    #[arg(long)]
    candidates_only: bool,
    /// Guess only idioms that 汉兜 accepts in its strict mode
    #[arg(long)]
    strict: bool,
}

impl MethodOptions {
    pub fn method(&self) -> Method {
        Method {
            rules: self.rules,
            symbols: self.symbols,
            strict: self.strict,
            strategy: self.strategy,
            uniform: self.uniform,
            candidates_only: self.candidates_only,
        }
    }
}
