//! Progress bars, drawn on standard error if that is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::numbers;
use crate::api::jobs::JobKind;
use crate::watch::Progress;

fn styled(length: Option<u64>, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is fixed").progress_chars("=> ");
    length
        .map_or_else(ProgressBar::no_length, ProgressBar::new)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
}

pub fn percent_bar(message: &'static str, total: u64) -> ProgressBar {
    styled(Some(total), "{msg} [{bar:30}] {percent}%").with_message(message)
}

pub fn download_bar(name: &str, length: Option<u64>) -> ProgressBar {
    styled(length, "{msg} [{bar:30}] {bytes}/{total_bytes}, {bytes_per_sec}").with_message(name.to_owned())
}

/// A line that [`show_job`] fills.
pub fn job_bar() -> ProgressBar {
    styled(None, "{wide_msg}")
}

pub fn show_job(bar: &ProgressBar, progress: Progress, kind: JobKind) {
    const WIDTH: usize = 20;
    let gauge = progress.total.map(|total| {
        let filled = WIDTH as u64 * progress.done / total.max(1);
        format!("[{:<WIDTH$}] ", "=".repeat(filled as usize))
    });
    bar.set_message(format!("{}{}", gauge.unwrap_or_default(), describe(progress, kind)));
}

pub fn describe(progress: Progress, kind: JobKind) -> String {
    let unit = match kind {
        JobKind::Hand => "hands",
        JobKind::Solitaire => "positions",
        JobKind::Solve if progress.total == Some(0) => return "no node needs a search".to_owned(),
        JobKind::Solve => "open nodes",
    };
    let of_total = progress.total.map(|total| format!(" of {}", numbers::count(total))).unwrap_or_default();
    let done = numbers::count(progress.done);
    let mut parts = vec![format!("{done}{of_total} {unit} in {}", numbers::duration(progress.seconds))];
    // The easy nodes come first, so their pace says nothing of the rest.
    if kind == JobKind::Solve {
        return parts.concat();
    }
    parts.extend(progress.rate().map(numbers::rate));
    if let Some(left) = progress.seconds_left().filter(|left| *left > 0.0) {
        parts.push(format!("{} left", numbers::duration(left)));
    }
    parts.join(", ")
}
