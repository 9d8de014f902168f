//! Tells a double click from a command that was typed.

use std::env;
use std::ffi::OsString;
use std::io::{IsTerminal, stdin};
use std::path::Path;

/// The arguments, or those that open the page if there are none and the desktop has started miti.
pub fn or_to_open_the_page(mut arguments: Vec<OsString>) -> Vec<OsString> {
    if matches!(&arguments[..], [program] if is_from_desktop(Path::new(program))) {
        arguments.extend(["serve".into(), "--open".into()]);
    }
    arguments
}

/// A desktop names the program by its whole path. Windows gives it a console like any other, so there nothing tells.
fn is_from_desktop(program: &Path) -> bool {
    let is_set = |name| env::var_os(name).is_some();
    let has_screen_but_no_terminal = (is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")) && !is_set("TERM");
    let is_from_finder = cfg!(target_os = "macos") && stdin().is_terminal();
    cfg!(windows) || (program.is_absolute() && (has_screen_but_no_terminal || is_from_finder))
}
