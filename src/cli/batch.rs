//! Working through a stream on several threads, with answers in input order and memory bounded.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};

use super::ctrl_c;
use super::input::Source;
use super::output::Output;
use super::printout::{Exit, Printout};
use crate::api::STACK_BYTES;

/// Workers pause while this much is held back behind a slow puzzle.
const MOST_BYTES_HELD: usize = 16 << 20;
/// What an answer is counted as beyond its text.
const BYTES_PER_ANSWER: usize = 128;
pub const TICK: Duration = Duration::from_millis(50);
pub const BAR_DELAY: Duration = Duration::from_millis(500);

/// Puts answers back in order.
#[derive(Default)]
struct Queue {
    output: Output,
    written: usize,
    /// The input line of the last answer written.
    line: usize,
    held: BTreeMap<usize, (usize, Printout)>,
    held_bytes: usize,
    /// The input is being waited for, and whoever supplies it may be waiting for an answer.
    is_starved: bool,
    /// A worker waits for its turn to write.
    is_awaited: bool,
}

#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    has_room: Condvar,
    /// The items that are being worked on.
    busy: AtomicUsize,
    /// The number of the item that last reported, and how far it has come.
    news: Mutex<(usize, String)>,
}

/// An item's place in the input, and the way to say how far the work on it has come.
pub struct Turn<'a> {
    /// From 0.
    pub number: usize,
    /// Only a terminal is told.
    news: Option<&'a Mutex<(usize, String)>>,
    shared: &'a Shared,
}

impl Turn<'_> {
    pub fn is_watched(&self) -> bool {
        self.news.is_some()
    }

    /// Writes part of the answer as soon as the earlier items have theirs.
    pub fn stream(&self, text: String) {
        let is_early = |queue: &mut Queue| queue.written < self.number && !ctrl_c::is_pressed();
        let mut queue = lock(&self.shared.queue);
        while is_early(&mut queue) {
            queue.is_awaited = true;
            queue = self.shared.has_room.wait(queue).unwrap_or_else(|poisoned| poisoned.into_inner());
        }
        if queue.written == self.number {
            queue.output.push(Printout::text(text, Exit::Success));
        }
    }

    pub fn report(&self, progress: impl FnOnce() -> String) {
        self.news.inspect(|news| *lock(news) = (self.number, progress()));
    }
}

/// A panic in one worker ends the process, so a poisoned lock is never used for long.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

impl Shared {
    fn deliver(&self, number: usize, line: usize, answer: Printout) {
        let weigh = |answer: &Printout| answer.out.len() + answer.err.len() + BYTES_PER_ANSWER;
        let mut queue = lock(&self.queue);
        if number != queue.written {
            queue.held_bytes += weigh(&answer);
            queue.held.insert(number, (line, answer));
            drop(
                self.has_room
                    .wait_while(queue, |queue| queue.held_bytes > MOST_BYTES_HELD && !ctrl_c::is_pressed()),
            );
            return;
        }
        let was_full = queue.held_bytes > MOST_BYTES_HELD;
        let mut next = Some((line, answer));
        while let Some((line, answer)) = next {
            queue.output.push(answer);
            queue.line = queue.line.max(line);
            queue.written += 1;
            let wanted = queue.written;
            next = queue.held.remove(&wanted).inspect(|(_, answer)| queue.held_bytes -= weigh(answer));
        }
        if queue.is_starved {
            queue.output.flush();
        }
        if std::mem::take(&mut queue.is_awaited) || was_full {
            self.has_room.notify_all();
        }
    }
}

/// A reader that flushes the answers so far before it waits for more.
pub struct Feed {
    reader: Box<dyn Read + Send>,
    shared: Arc<Shared>,
}

impl Read for Feed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut queue = lock(&self.shared.queue);
        queue.is_starved = true;
        queue.output.flush();
        drop(queue);
        let read = self.reader.read(buffer);
        lock(&self.shared.queue).is_starved = false;
        read
    }
}

/// A thread that has the stack for any puzzle.
pub fn worker() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}

/// Writes one answer.
pub fn single(answer: Printout) -> anyhow::Result<Exit> {
    let mut output = Output::default();
    output.push(answer);
    output.flush();
    Ok(output.exit)
}

/// Cuts `source` into groups of items, prepares each group, and writes the answer to each item. `answer` also
/// returns the item's line.
pub fn run<Item, Groups: Iterator<Item = Vec<Item>> + Send>(
    source: Source,
    jobs: usize,
    cut: impl FnOnce(Feed) -> Groups,
    prepare: impl Fn(&mut [Item]) + Sync,
    answer: impl Fn(Turn, Item) -> (usize, Printout) + Sync,
) -> anyhow::Result<Exit> {
    let shared = Arc::new(Shared::default());
    let feed = Feed { reader: source.reader, shared: Arc::clone(&shared) };
    let numbered =
        |count: &mut usize, group: Vec<Item>| Some((std::mem::replace(count, *count + group.len()), group));
    let groups = Mutex::new(cut(feed).scan(0, numbered).fuse());
    let (running, all_done) = mpsc::channel::<()>();
    let is_watched = io::stderr().is_terminal();
    ctrl_c::listen();
    thread::scope(|scope| {
        for job in 0..jobs {
            let (running, shared, groups, prepare, answer) =
                (running.clone(), &shared, &groups, &prepare, &answer);
            let work = move || {
                let _exit_on_panic = ExitOnPanic(shared);
                let _running = running;
                let next = || lock(groups).next();
                while let Some((first, mut group)) = next().filter(|_| !ctrl_c::is_pressed()) {
                    shared.busy.fetch_add(1, Ordering::Relaxed);
                    prepare(&mut group);
                    for (number, item) in (first..).zip(group) {
                        let (line, answer) =
                            answer(Turn { number, news: is_watched.then_some(&shared.news), shared }, item);
                        if answer.has_steps || !ctrl_c::is_pressed() {
                            shared.deliver(number, line, answer);
                        }
                    }
                    shared.busy.fetch_sub(1, Ordering::Relaxed);
                }
            };
            let spawned = worker().spawn_scoped(scope, work);
            // Fewer threads than asked for still do the work.
            if job == 0 {
                spawned.context("cannot start a thread")?;
            }
        }
        drop(running);
        let start = Instant::now();
        while all_done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            tick(&shared, is_watched && start.elapsed() > BAR_DELAY, source.file.as_deref());
            if ctrl_c::is_pressed() {
                shared.has_room.notify_all();
                // A worker may be waiting for input that will never come.
                if shared.busy.load(Ordering::Relaxed) == 0 {
                    finish(&shared);
                }
            }
        }
        anyhow::Ok(())
    })?;
    Ok(finish(&shared))
}

/// Writes what is left. After Ctrl-C it ends the process.
fn finish(shared: &Shared) -> Exit {
    let output = &mut lock(&shared.queue).output;
    output.bar.take().inspect(|bar| bar.finish_and_clear());
    output.flush();
    if ctrl_c::is_pressed() {
        ctrl_c::end_process();
    }
    output.exit
}

/// The answer that a panicking worker owed will never come, and the others would wait for it.
struct ExitOnPanic<'a>(&'a Shared);

impl Drop for ExitOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            lock(&self.0.queue).output.flush();
            std::process::exit(101);
        }
    }
}

/// Keeps slow work visibly moving: flushes the answers, and shows progress while a puzzle is worked on.
fn tick(shared: &Shared, may_show: bool, file: Option<&Path>) {
    let is_busy = shared.busy.load(Ordering::Relaxed) > 0;
    let (written, length) = {
        let queue = lock(&shared.queue);
        (queue.written, queue.output.bar.as_ref().map(ProgressBar::length))
    };
    // A spinner gives way to a bar once a file has shown itself to be a batch.
    let is_wanted = length.is_none_or(|length| length.is_none() && written > 0 && file.is_some());
    let new_bar = (may_show && is_busy && is_wanted).then(|| progress_bar(file.filter(|_| written > 0)));
    let mut queue = lock(&shared.queue);
    if new_bar.is_some() || !is_busy && queue.is_starved {
        std::mem::replace(&mut queue.output.bar, new_bar).inspect(ProgressBar::finish_and_clear);
    }
    queue.output.flush();
    if let Some(bar) = &queue.output.bar {
        let (number, news) = &*lock(&shared.news);
        let done = (written > 0).then(|| format!("{written} done"));
        let parts = done.into_iter().chain((*number >= written && !news.is_empty()).then(|| news.clone()));
        bar.set_message(parts.reduce(|done, news| format!("{done}; {news}")).unwrap_or("working".to_owned()));
        bar.set_position(queue.line as u64);
        bar.tick();
    }
}

fn progress_bar(file: Option<&Path>) -> ProgressBar {
    let lines = file
        .and_then(|path| File::open(path).ok())
        .map(|file| BufReader::new(file).split(b'\n').map_while(Result::ok).count());
    let (bar, template) = match lines {
        Some(lines) => (ProgressBar::new(lines as u64), "{bar:30} {percent}%, {eta} left, {wide_msg}"),
        None => (ProgressBar::new_spinner(), "{spinner} {elapsed}: {wide_msg}"),
    };
    bar.with_style(ProgressStyle::with_template(template).expect("the templates are valid"))
}
