//! A line on the terminal that says what a command is doing, once it has taken a second.

use partwise_message::{Message, msg};
use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

const DELAY: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

struct Line {
    stage: Option<Message>,
    is_shown: bool,
}

static LINE: Mutex<Line> = Mutex::new(Line { stage: None, is_shown: false });

fn line() -> MutexGuard<'static, Line> {
    LINE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts the clock, if standard error is a terminal.
pub fn watch() {
    let start = Instant::now();
    let show = move || {
        thread::sleep(DELAY);
        loop {
            let mut line = line();
            let stage = line.stage.clone().unwrap_or_else(|| msg!("cli.working"));
            _ = write!(
                io::stderr(),
                "\r{}\x1b[K",
                msg!("cli.elapsed", stage = stage, seconds = start.elapsed().as_secs())
            );
            line.is_shown = true;
            drop(line);
            thread::sleep(TICK);
        }
    };
    io::stderr().is_terminal().then(|| thread::spawn(show));
}

pub fn stage(stage: Message) {
    line().stage = Some(stage);
}

fn cleared() -> MutexGuard<'static, Line> {
    let mut line = line();
    if std::mem::take(&mut line.is_shown) {
        _ = write!(io::stderr(), "\r\x1b[K");
    }
    line
}

/// Takes the line away while `work` uses the terminal.
pub fn hidden<T>(work: impl FnOnce() -> T) -> T {
    let _held = cleared();
    work()
}

/// Takes it away for good.
pub fn finish() {
    std::mem::forget(cleared());
}
