//! Passes the core's events to a Python function, as JSON.

use miti::Event;
use pyo3::prelude::*;
use serde_json::{Value, json};

pub fn tell(listener: &Py<PyAny>, event: Event<'_>) {
    let Some(event) = describe(event) else { return };
    // Nobody is left to tell once the interpreter is shutting down.
    Python::try_attach(|py| {
        // The core cannot be unwound from here, so the exception is printed and the work goes on.
        if let Err(exception) = listener.call1(py, (event.to_string(),)) {
            exception.write_unraisable(py, Some(listener.bind(py)));
        }
    });
}

fn describe(event: Event<'_>) -> Option<Value> {
    Some(match event {
        Event::Building => json!({"kind": "building"}),
        Event::UpgradingACopy => json!({"kind": "upgrading-a-copy"}),
        Event::WaitingForWriter => json!({"kind": "waiting-for-writer"}),
        Event::NotStarted => json!({"kind": "not-started"}),
        Event::NotSaved => json!({"kind": "not-saved"}),
        Event::Progress(progress) => json!({
            "kind": "progress", "done": progress.done, "total": progress.total, "seconds": progress.seconds,
        }),
        Event::RankingOpeners { done, total, .. } => {
            json!({"kind": "ranking-openers", "done": done, "total": total})
        }
        Event::Warning(warning) => json!({"kind": "warning", "warning": warning}),
        _ => return None,
    })
}
