//! `median(x)`, as an aggregate and over a window. Like `avg`, it passes over NULL and returns a real.

use rusqlite::Connection;
use rusqlite::functions::{Aggregate, Context, FunctionFlags, WindowAggregate};
use rusqlite::types::ValueRef;

use super::math::real;

pub(super) fn install(connection: &Connection) -> rusqlite::Result<()> {
    connection.create_window_function("median", 1, FunctionFlags::SQLITE_DETERMINISTIC, Median)
}

struct Median;

impl Aggregate<Vec<f64>, Option<f64>> for Median {
    fn init(&self, _: &mut Context<'_>) -> rusqlite::Result<Vec<f64>> {
        Ok(Vec::new())
    }

    fn step(&self, call: &mut Context<'_>, numbers: &mut Vec<f64>) -> rusqlite::Result<()> {
        if call.get_raw(0) != ValueRef::Null {
            let refusal = || rusqlite::Error::UserFunctionError("median takes only numbers".into());
            numbers.push(real(call, 0).ok_or_else(refusal)?);
        }
        Ok(())
    }

    fn finalize(&self, _: &mut Context<'_>, mut numbers: Option<Vec<f64>>) -> rusqlite::Result<Option<f64>> {
        self.value(numbers.as_mut())
    }
}

impl WindowAggregate<Vec<f64>, Option<f64>> for Median {
    fn value(&self, numbers: Option<&mut Vec<f64>>) -> rusqlite::Result<Option<f64>> {
        let Some(numbers) = numbers.filter(|numbers| !numbers.is_empty()) else { return Ok(None) };
        // The stable sort is the quicker when a window has added a few numbers to sorted ones.
        numbers.sort_by(f64::total_cmp);
        let lower = numbers[(numbers.len() - 1) / 2];
        let upper = numbers[numbers.len() / 2];
        Ok(Some(lower.midpoint(upper)))
    }

    fn inverse(&self, call: &mut Context<'_>, numbers: &mut Vec<f64>) -> rusqlite::Result<()> {
        let leaving = real(call, 0);
        if let Some(place) = numbers.iter().position(|number| Some(*number) == leaving) {
            numbers.remove(place);
        }
        Ok(())
    }
}
