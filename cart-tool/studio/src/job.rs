//! Work that should not hold up the window.

use std::sync::mpsc::{self, Receiver, TryRecvError};

use anyhow::{Result, anyhow};

/// A result that is on its way.
pub struct Job<T>(Receiver<Result<T>>);

impl<T: Send + 'static> Job<T> {
    /// Does the work on another thread. A page has none to give, so there it is done at once: work that the maker has
    /// not asked to wait for belongs in `background`.
    pub fn start(context: &egui::Context, work: impl FnOnce() -> Result<T> + Send + 'static) -> Self {
        let (job, finish) = Self::pending(context);
        if cfg!(target_family = "wasm") {
            finish(work());
        } else {
            std::thread::spawn(move || finish(work()));
        }
        job
    }

    /// One that ends when the function is called.
    pub fn pending(context: &egui::Context) -> (Self, impl FnOnce(Result<T>) + Send + use<T>) {
        let ((sender, receiver), context) = (mpsc::channel(), context.clone());
        (Self(receiver), move |result| {
            _ = sender.send(result);
            context.request_repaint();
        })
    }

    /// The result, once there is one. The job is then taken out.
    pub fn finish(job: &mut Option<Self>) -> Option<Result<T>> {
        let result = match job.as_ref()?.0.try_recv() {
            Ok(result) => result,
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => Err(anyhow!("The work stopped with an internal error.")),
        };
        *job = None;
        Some(result)
    }
}
