//! Counts and times for people, written and read.

use std::time::Duration;

pub fn count(number: impl TryInto<u64>) -> String {
    indicatif::HumanCount(number.try_into().unwrap_or(u64::MAX)).to_string()
}

pub fn duration(seconds: f64) -> String {
    match seconds {
        ..60.0 => format!("{seconds:.2} s"),
        ..7200.0 => format!("{:.1} min", seconds / 60.0),
        _ => format!("{:.1} h", seconds / 3600.0),
    }
}

pub fn rate(per_second: f64) -> String {
    format!("{:.1} million a second", per_second / 1e6)
}

/// Reads an option's value, which may have a fraction.
pub fn parse_seconds(text: &str) -> Result<Duration, String> {
    const A_YEAR: f64 = 365.0 * 86_400.0;
    let seconds = text.parse().ok().filter(|seconds| (0.0..=A_YEAR).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| "expected seconds, from 0 to a year".to_owned())
}
