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

/// Ends work at its timeout, or on Ctrl-C.
pub struct Clock {
    timeout: Option<Duration>,
    is_cancelled: AtomicBool,
}

impl Clock {
    /// Starts the timeout anew for `work`.
    pub fn timed<T>(&self, work: impl FnOnce(&Control) -> T) -> T {
        let deadline = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let is_over = || self.is_cancelled() || deadline.is_some_and(|deadline| Instant::now() >= deadline);
        let reason = || format!("not finished within {} s", self.timeout.unwrap_or_default().as_secs_f64());
        work(&Control::new().stop_when(&is_over).stopped_because(&reason))
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

/// The result of one piece of work.
pub fn once<T: Send>(
    py: Python,
    timeout: Option<f64>,
    work: impl FnOnce(&Control) -> Result<T, Error> + Send,
) -> PyResult<T> {
    each(py, timeout, 1, [work].into_iter(), |work, clock| clock.timed(work))?.remove(0).map_err(raised)
}

/// The result for each item, in order.
pub fn each<Item, T: Send>(
    py: Python,
    timeout: Option<f64>,
    jobs: usize,
    items: impl Iterator<Item = Item> + Send,
    work: impl Fn(Item, &Clock) -> T + Sync,
) -> PyResult<Vec<T>> {
    let timeout = timeout.map(Duration::try_from_secs_f64).transpose();
    let timeout = timeout.map_err(|_| PyValueError::new_err("a timeout is a number of seconds from 0"))?;
    let (items, clock) =
        (Mutex::new(items.enumerate().fuse()), Clock { timeout, is_cancelled: false.into() });
    let next = || items.lock().ok()?.next().filter(|_| !clock.is_cancelled());
    let work_through =
        || std::iter::from_fn(next).map(|(number, item)| (number, work(item, &clock))).collect::<Vec<_>>();
    let mut results = Vec::new();
    py.detach(|| {
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            for sender in vec![sender; jobs] {
                let work_through = &work_through;
                thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, move || _ = sender.send(work_through()))?;
            }
            loop {
                match receiver.recv_timeout(TICK) {
                    Ok(done) => results.extend(done),
                    Err(RecvTimeoutError::Disconnected) => return PyResult::Ok(()),
                    Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())
                        .inspect_err(|_| clock.is_cancelled.store(true, Ordering::Relaxed))?,
                }
            }
        })
    })?;
    results.sort_by_key(|&(number, _)| number);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}
