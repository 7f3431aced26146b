//! Source code and patterns.

use std::cell::RefCell;

use everett_lua::compile::{compile, excerpt};
use everett_lua::{Builder, Error, Host, Outcome, Result, Step, Vm};

const STEPS: i64 = 100_000;

const DRIVERS: [(&str, &str); 2] = [
    ("run.lua", "assert(load(..., '=input'))(1, 2.5, 'three')"),
    (
        "match.lua",
        r#"local pattern, subject, replacement = ...
        local ok, first, last = pcall(string.find, subject, pattern)
        if ok and first and not (first >= 1 and last <= #subject and last >= first - 1) then return "bad span" end
        pcall(string.match, subject, pattern, -3)
        pcall(string.gsub, subject, pattern, replacement)
        local same, text = pcall(string.gsub, subject, pattern, function() end)
        if same and text ~= subject then return "gsub changed what it should keep" end
        pcall(function() for _ in subject:gmatch(pattern) do end end)
        pcall(string.format, pattern, subject, 1, 2.5)
        pcall(string.unpack, pattern, subject)"#,
    ),
];

struct NoFunctions;

impl Host for NoFunctions {
    fn call(&mut self, _: &mut Vm, _: usize) -> Result<Step> {
        Err(Error::corrupt())
    }
}

thread_local! {
    /// A VM and its first state: going back to that is far quicker than building another.
    static FRESH: RefCell<(Vm, Vec<u8>)> = {
        let mut builder = Builder::default();
        for (path, source) in DRIVERS {
            builder.add_file(path, source.as_bytes()).expect("the drivers compile");
        }
        let vm = builder.build(1 << 20).expect("the library starts");
        let mut state = vec![0; vm.state_len()];
        vm.save(&mut state);
        RefCell::new((vm, state))
    };
}

fn drive(driver: &str, arguments: &[&[u8]]) {
    FRESH.with_borrow_mut(|(vm, state)| {
        vm.restore(state).expect("a VM takes back its own state");
        let Ok(arguments) = arguments.iter().map(|bytes| vm.string(bytes)).collect::<Result<Vec<_>>>() else { return };
        let function = vm.file(driver).ok().flatten().expect("the driver is in the ROM");
        let process = vm.new_process(function, &arguments).expect("a process fits");
        vm.set_steps(STEPS + 100 * vm.bytes(arguments[0]).len() as i64);
        match vm.run(process, &mut NoFunctions) {
            Outcome::Returned(complaint) => assert!(complaint.is_nil(), "{}", vm.text(complaint)),
            Outcome::Failed(fault) => assert!(!fault.message.ends_with("the saved state is corrupt"), "{fault}"),
            Outcome::Blocked | Outcome::OutOfSteps => {}
        }
        vm.take_output();
    });
}

/// Compiles the input, and shows the error or runs it for a while.
pub fn compiler(source: &[u8]) {
    match compile(source) {
        Ok(_) => drive("run.lua", &[source]),
        Err(error) => drop((error.render("input", source), excerpt("input", source, error.line))),
    }
}

/// Takes the input for a pattern, a subject and a replacement, with byte 1 between them.
pub fn pattern(input: &[u8]) {
    let mut parts = input.splitn(3, |&byte| byte == 1);
    drive("match.lua", &[(); 3].map(|()| parts.next().unwrap_or_default()));
}
