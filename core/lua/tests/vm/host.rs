//! A small host that runs one script, gently or roughly.

use everett_lua::debug::Trap;
use everett_lua::{Builder, Error, Host, Outcome, Result, Step, Vm};

/// How a script is run. None of this may change what it prints.
#[derive(Clone, Copy, Debug)]
pub struct Treatment {
    pub ram: usize,
    pub steps_per_tick: i64,
    pub collect_at_every_allocation: bool,
    /// Whether the state moves to another VM whenever the script stops.
    pub migrate: bool,
}

impl Treatment {
    pub const GENTLE: Treatment =
        Treatment { ram: 64 << 20, steps_per_tick: 10_000_000, collect_at_every_allocation: false, migrate: false };
    pub const STRESSED: Treatment = Treatment { collect_at_every_allocation: true, ..Treatment::GENTLE };
    pub const INTERRUPTED: Treatment = Treatment { steps_per_tick: 1, migrate: true, ..Treatment::GENTLE };
}

/// Gives scripts the global `block()`, which blocks the process as `os.write` does on the console.
pub struct Blocker;

impl Host for Blocker {
    fn call(&mut self, _: &mut Vm, function: usize) -> Result<Step> {
        if function == 0 { Ok(Step::Block) } else { Err(Error::corrupt()) }
    }
}

const BUILT_IN: &str = "local function fail() error('refused') end return function(callback) callback() fail() end";

/// `files` are paths and sources; the first is the script.
fn build(files: &[(&str, &[u8])], treatment: Treatment) -> Vm {
    let mut builder = Builder::default();
    let block = builder.host_function("block");
    builder.add_built_in_file("built_in.lua", BUILT_IN).unwrap();
    for (path, source) in files {
        builder.add_file(path, source).unwrap_or_else(|error| panic!("{path}: {error}"));
    }
    let mut vm = builder.build(treatment.ram).expect("the library starts");
    vm.set_field(vm.globals(), "block", block).unwrap();
    if treatment.collect_at_every_allocation {
        vm.collect_at_every_allocation();
    }
    vm
}

/// A VM that has run a script up to its first `block()`, and its state.
pub fn blocked(source: &str) -> (Vm, Vec<u8>) {
    let mut vm = build(&[("script.lua", source.as_bytes())], Treatment::GENTLE);
    let main = vm.file("script.lua").unwrap().unwrap();
    let process = vm.new_process(main, &[]).unwrap();
    vm.set_steps(Treatment::GENTLE.steps_per_tick);
    assert!(matches!(vm.run(process, &mut Blocker), Outcome::Blocked));
    let mut state = vec![0; vm.state_len()];
    vm.save(&mut state);
    (vm, state)
}

/// Runs a script in both of the interpreter's loops, with ticks of a few steps, and gives the first tick after which
/// their states differ. Only the loop with no traps has specialised code.
pub fn first_difference(source: &[u8], ticks: i64) -> Option<i64> {
    let mut vms = [(); 2].map(|()| build(&[("script.lua", source)], Treatment::GENTLE));
    for vm in &mut vms {
        let main = vm.file("script.lua").unwrap().unwrap();
        let process = vm.new_process(main, &[]).unwrap();
        vm.select(process);
    }
    for tick in 0..ticks {
        vms.iter_mut().for_each(|vm| vm.set_steps(1 + tick * tick % 9_973));
        let [plain, trapped] = &mut vms;
        let outcome = plain.run(plain.process(), &mut Blocker);
        trapped.run_trapped(trapped.process(), &mut Blocker, &mut Trap::new(&[]));
        let [plain, trapped] = vms.each_ref().map(|vm| {
            let mut state = vec![0; vm.state_len()];
            vm.save(&mut state);
            (state, vm.steps())
        });
        if plain != trapped {
            return Some(tick);
        }
        if matches!(outcome, Outcome::Returned(_) | Outcome::Failed(_)) {
            break;
        }
    }
    None
}

/// What the first of `files` prints, followed by the message of an error that nothing caught.
pub fn run_files(files: &[(&str, &[u8])], treatment: Treatment) -> String {
    let mut vm = build(files, treatment);
    let mut spare = treatment.migrate.then(|| build(files, treatment));
    let main = vm.file(files[0].0).unwrap().unwrap();
    let mut process = vm.new_process(main, &[]).unwrap();
    let (mut output, mut state) = (Vec::new(), Vec::new());
    for tick in 0.. {
        // Ticks lengthen, so that the start of a script is cut at every point and a long one still ends soon.
        vm.set_steps(treatment.steps_per_tick + (tick / 2_000_i64).pow(4));
        let outcome = vm.run(process, &mut Blocker);
        output.extend(vm.take_output());
        match outcome {
            Outcome::Returned(_) => break,
            Outcome::Failed(fault) => {
                output.extend(format!("{}\n", fault.message).bytes());
                break;
            }
            Outcome::Blocked | Outcome::OutOfSteps => {}
        }
        if let Some(spare) = &mut spare {
            state.resize(vm.state_len(), 0);
            vm.save(&mut state);
            spare.restore(&state).unwrap();
            std::mem::swap(&mut vm, spare);
        }
        process = vm.process();
    }
    String::from_utf8_lossy(&output).into_owned()
}
