//! A server of the Debug Adapter Protocol, over [`everett_debugger`]. `docs/debugging.md` describes it for makers.
//!
//! | module | job |
//! | --- | --- |
//! | `client` | the protocol's framing, and what the editor has said of itself |
//! | `launch` | the requests before there is a game, and opening it |
//! | `adapter` | running and stopping, and the events that tell of it |
//! | `breakpoints`, `inspection`, `console` | the requests about those; the commands of the debug console |

mod adapter;
mod breakpoints;
mod client;
mod console;
mod inspection;
mod launch;

use std::io::{BufRead, Write};
use std::time::{Duration, Instant};

use anyhow::Result;

use self::adapter::Adapter;
use self::client::Client;
pub use self::client::read_message;
pub use self::launch::{DebuggedPlay, open};

/// How long a search goes on before the editor is listened to again.
const SLICE: Duration = Duration::from_millis(20);

/// Serves one editor until it disconnects.
pub fn serve(input: impl BufRead + Send + 'static, output: impl Write + 'static) -> Result<()> {
    launch::serve(Client::new(input, output))
}

fn serve_headless(mut adapter: Adapter, mut debugger: everett_debugger::Debugger) -> Result<()> {
    loop {
        let start = Instant::now();
        if !adapter.exchange(&mut debugger, || start.elapsed() < SLICE)? {
            return Ok(());
        } else if !adapter.has_work(&debugger) {
            adapter.client.wait();
        }
    }
}

#[cfg(feature = "window")]
impl everett_player::Editor for Adapter {
    fn exchange(&mut self, debugger: &mut everett_debugger::Debugger, has_time: &dyn Fn() -> bool) -> Result<bool> {
        Adapter::exchange(self, debugger, has_time)
    }

    fn note_new_play(&mut self, debugger: &everett_debugger::Debugger) {
        self.report_new_play(debugger);
    }

    fn finish(&mut self) {
        // If the editor has gone, there is nobody to tell.
        self.terminate(0);
        _ = self.client.flush();
    }
}
