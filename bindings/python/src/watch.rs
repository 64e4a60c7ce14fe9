//! Long work without the GIL, which Ctrl-C stops.
//!
//! Python's signal handlers run only on its main thread, and only when that asks. So the calling thread asks now and
//! then, and a handler's exception tells every thread of the work to stop.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use crate::convert::OrRaise;

const BETWEEN_LOOKS: Duration = Duration::from_millis(50);
/// That of a main thread.
const STACK_BYTES: usize = 8 << 20;

pub struct Watch {
    caller: ThreadId,
    last_look: Mutex<Instant>,
    is_stopped: AtomicBool,
    exception: Mutex<Option<PyErr>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Watch {
    pub fn new() -> Arc<Self> {
        let (caller, last_look) = (thread::current().id(), Mutex::new(Instant::now()));
        Arc::new(Self { caller, last_look, is_stopped: false.into(), exception: None.into() })
    }

    /// `program`, stopping when this does.
    pub fn over(self: &Arc<Self>, program: gcn_emu::Program) -> gcn_emu::Program {
        let watch = self.clone();
        program.interrupted_when(move || watch.look())
    }

    /// Stops the work, which then raises the first exception that was given.
    pub fn stop(&self, exception: PyErr) {
        lock(&self.exception).get_or_insert(exception);
        self.is_stopped.store(true, Relaxed);
    }

    /// Whether the work is to stop. On the calling thread, this runs the handlers of signals that have come.
    pub fn look(&self) -> bool {
        if thread::current().id() == self.caller && lock(&self.last_look).elapsed() >= BETWEEN_LOOKS {
            *lock(&self.last_look) = Instant::now();
            Python::attach(|py| py.check_signals()).unwrap_or_else(|exception| self.stop(exception));
        }
        self.is_stopped.load(Relaxed)
    }

    /// What the work gave, unless it was stopped.
    pub fn finish<T>(&self, result: gcn_emu::Result<T>) -> PyResult<T> {
        let exception = lock(&self.exception).take();
        exception.map_or_else(|| result.or_raise(), Err)
    }

    /// Does work that has threads or processes of its own, and so would not look often enough from the calling thread.
    /// `on_stop` is called if it is to stop.
    pub fn aside<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce() -> gcn_emu::Result<T> + Send,
        on_stop: impl Fn() + Send + Sync,
    ) -> PyResult<T> {
        let result = py.detach(|| {
            thread::scope(|scope| {
                // Nothing is sent: the channel closes as the work ends or panics.
                let (alive, ended) = mpsc::channel::<()>();
                let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                    let _alive = alive;
                    work()
                })?;
                while ended.recv_timeout(BETWEEN_LOOKS) == Err(RecvTimeoutError::Timeout) {
                    if self.look() {
                        on_stop();
                    }
                }
                std::io::Result::Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            })
        });
        self.finish(result?)
    }
}
