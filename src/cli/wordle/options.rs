//! The options that several Wordle commands share.

use crate::api::wordle::{Method, Strategy};
use crate::wordle::rules::Rules;

#[derive(clap::Args)]
pub struct MethodOptions {
    /// Whose marking to follow
    #[arg(long, default_value = "handle")]
    rules: Rules,
    /// How to choose a guess
    #[arg(long, default_value = "optimal")]
    strategy: Strategy,
    /// Take all idioms as equally likely, instead of going by their frequencies
    #[arg(long)]
    pub uniform: bool,
    /// Guess only words that can be the answer
    #[arg(long)]
    candidates_only: bool,
}

impl MethodOptions {
    pub fn method(&self) -> Method {
        Method {
            rules: self.rules,
            strategy: self.strategy,
            uniform: self.uniform,
            candidates_only: self.candidates_only,
        }
    }
}
