//! The terminal. All text leaves through here, where control characters are spelled out.

pub mod format;
mod input;
mod layout;
mod locale;
pub mod numbers;
mod output;
pub mod progress;
pub mod prompt;
pub mod reporter;
pub mod rows;
pub mod signals;
mod wildcards;

pub use input::{is_yes, listed_lines, read_file, read_list, read_prose};
pub use layout::{joined, labelled, records, shortened, table};
pub use locale::locale;
pub use output::{Limit, complain, explain, note, say, say_json, say_json_error, say_through};
pub use wildcards::expand_wildcards;
