//! Runs a script in the VM alone, with no console: `cargo run --release -p everett-lua --example lua FILE`.
//!
//! This is the smallest host, and the way to profile the VM by itself.

use std::io::Write;
use std::process::ExitCode;

use everett_lua::{Builder, Error, Host, Outcome, Result, Step, Vm, limits};

struct NoFunctions;

impl Host for NoFunctions {
    fn call(&mut self, _: &mut Vm, _: usize) -> Result<Step> {
        Err(Error::corrupt())
    }
}

fn main() -> std::result::Result<ExitCode, Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("usage: lua FILE")?;
    let mut builder = Builder::default();
    builder.read_files_with(Box::new(|path| std::fs::read(path).ok()));
    builder.add_file(&path, &std::fs::read(&path)?)?;
    let mut vm = builder.build(limits::MAX_RAM).expect("the library starts");

    let main = vm.file(&path).ok().flatten().ok_or("out of memory")?;
    let mut process = vm.new_process(main, &[]).map_err(|_| "out of memory")?;
    loop {
        vm.set_steps(10_000_000);
        let outcome = vm.run(process, &mut NoFunctions);
        std::io::stdout().write_all(&vm.take_output())?;
        match outcome {
            Outcome::Returned(_) => return Ok(ExitCode::SUCCESS),
            Outcome::Failed(fault) => {
                eprintln!("{fault}");
                return Ok(ExitCode::FAILURE);
            }
            Outcome::Blocked | Outcome::OutOfSteps => process = vm.process(),
        }
    }
}
