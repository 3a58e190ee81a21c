//! Work runs on threads of its own, with stack enough for any proof. The caller's thread lets go of the GIL,
//! and only wakes to look for Ctrl-C.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use coverset::api::{Control, Error, STACK_BYTES};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

const TICK: Duration = Duration::from_millis(50);

pyo3::import_exception!(coverset._error, CoversetError);

pub fn raised(error: Error) -> PyErr {
    CoversetError::new_err((error.to_string(), error.to_json()))
}

/// The result of one piece of work.
pub fn once<T: Send>(
    py: Python,
    timeout: Option<f64>,
    work: impl FnOnce(&Control) -> Result<T, Error> + Send,
) -> PyResult<T> {
    each(py, timeout, 1, [work].into_iter(), |work, control| work(control))?.remove(0).map_err(raised)
}

/// The result for each item, in order. Each has `timeout` seconds.
pub fn each<Item, T: Send>(
    py: Python,
    timeout: Option<f64>,
    jobs: usize,
    items: impl Iterator<Item = Item> + Send,
    work: impl Fn(Item, &Control) -> T + Sync,
) -> PyResult<Vec<T>> {
    let limit = timeout.map(Duration::try_from_secs_f64).transpose();
    let limit = limit.map_err(|_| PyValueError::new_err("a timeout is a number of seconds from 0"))?;
    let (items, is_cancelled) = (Mutex::new(items.enumerate().fuse()), AtomicBool::new(false));
    let is_stopped = || is_cancelled.load(Ordering::Relaxed);
    let timed = |(number, item)| {
        let deadline = limit.and_then(|limit| Instant::now().checked_add(limit));
        let is_over = || is_stopped() || deadline.is_some_and(|deadline| Instant::now() >= deadline);
        let reason = || format!("not finished within {} s", timeout.unwrap_or_default());
        (number, work(item, &Control::new().stop_when(&is_over).stopped_because(&reason)))
    };
    let next = || items.lock().ok()?.next().filter(|_| !is_stopped());
    let mut results = py.detach(|| {
        thread::scope(|scope| {
            let (running, all_done) = mpsc::channel::<()>();
            let spawn = |running| {
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
                    let _running = running;
                    std::iter::from_fn(next).map(timed).collect::<Vec<_>>()
                })
            };
            let workers = vec![running; jobs.max(1)].into_iter().map(spawn).collect::<Result<Vec<_>, _>>()?;
            while all_done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals())
                    .inspect_err(|_| is_cancelled.store(true, Ordering::Relaxed))?;
            }
            let joined = workers.into_iter().map(|worker| worker.join());
            PyResult::Ok(
                joined
                    .flat_map(|done| done.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                    .collect::<Vec<_>>(),
            )
        })
    })?;
    results.sort_by_key(|&(number, _)| number);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}
