//! The user's locale.

use std::env;

/// In order of precedence. The first may hold a list.
const VARIABLES: [&str; 4] = ["LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"];

/// The variables come first on every system, though on macOS and Windows `sys_locale` asks only the desktop.
pub fn locale() -> String {
    let chosen = VARIABLES.iter().find_map(|name| env::var(name).ok().filter(|value| !value.is_empty()));
    let first = chosen.and_then(|list| list.split(':').next().map(str::to_owned));
    first.or_else(sys_locale::get_locale).unwrap_or_default()
}
