//! Progress bars, drawn on standard error if that is a terminal.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{numbers, signals};
use crate::error::Result;
use crate::store::job::{Control, Progress};

fn styled(length: Option<u64>, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is fixed").progress_chars("=> ");
    length
        .map_or_else(ProgressBar::no_length, ProgressBar::new)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
}

/// Appears at its first step, so work that turns out to be cached shows nothing.
pub fn bar(message: &'static str) -> impl Fn(u64, u64) + Sync {
    let bar = OnceLock::new();
    move |done, total| {
        let bar =
            bar.get_or_init(|| styled(Some(total), "{msg} [{bar:30}] {percent}%").with_message(message));
        bar.set_position(done);
        if done == total {
            bar.finish_and_clear();
        }
    }
}

pub fn download_bar(name: &str, length: Option<u64>) -> ProgressBar {
    styled(length, "{msg} [{bar:30}] {bytes}/{total_bytes}, {bytes_per_sec}").with_message(name.to_owned())
}

/// Runs a job under a progress bar, pausing it on Ctrl-C, SIGTERM or after `limit`.
pub fn watch_job<T>(
    unit: &'static str,
    limit: Option<Duration>,
    job: impl FnOnce(Control<'_>) -> Result<T>,
) -> Result<T> {
    let bar = styled(None, "{wide_msg}");
    let report = |progress: Progress| {
        const WIDTH: u64 = 20;
        let gauge = progress
            .total
            .map(|total| format!("[{:<20}] ", "=".repeat((WIDTH * progress.done / total.max(1)) as usize)));
        bar.set_message(format!("{}{}", gauge.unwrap_or_default(), describe(progress, unit)));
    };
    job(Control {
        interrupted: signals::catch_termination()?,
        deadline: limit.map(|limit| Instant::now() + limit),
        report: &report,
    })
}

pub fn describe(progress: Progress, unit: &str) -> String {
    let mut parts = vec![match progress.total {
        Some(total) => format!("{} of {} {unit}", numbers::count(progress.done), numbers::count(total)),
        None => format!("{} {unit}", numbers::count(progress.done)),
    }];
    parts[0] += &format!(" in {}", numbers::duration(progress.seconds));
    parts.extend(progress.rate().map(numbers::rate));
    parts.extend(
        progress
            .seconds_left()
            .filter(|left| *left > 0.0)
            .map(|left| format!("{} left", numbers::duration(left))),
    );
    parts.join(", ")
}
