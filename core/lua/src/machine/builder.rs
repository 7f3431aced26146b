//! Making a VM: first its ROM, then its library.

use std::collections::BTreeMap;

use bytemuck::Zeroable;
use xxhash_rust::xxh3::Xxh3;

use super::{Event, Host, Outcome, Root, Step, Vm};
use crate::compile::{CompileError, Word, compile, literal_argument, strip_preamble, words};
use crate::heap::{CallFrame, Heap, Key, Prototype};
use crate::library::{LIBRARIES, STANDARD_LUA};
use crate::limits::MAX_RAM;
use crate::value::Tag;
use crate::{Error, Random, Result, Table, Thread, Type, Value};

/// The steps that one file of the library may take to start.
const BOOT_STEPS: i64 = 1 << 24;

/// Gives `require` the source at a path such as `lib/queue.lua`, when the ROM does not have it.
pub type FileReader = Box<dyn Fn(&str) -> Option<Vec<u8>> + Send>;

/// Why a VM cannot be built.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// It is not Lua.
    #[error("line {}: {}", .0.line, .0.message)]
    Syntax(CompileError),
    /// The library's Lua raised this error as it started, or did not finish.
    #[error("{0}")]
    Boot(String),
    /// The ROM is full.
    #[error("the compiled code is larger than {} MiB", MAX_RAM >> 20)]
    TooLarge,
}

/// A VM whose ROM is still being written. What it hands out never moves, and needs no root.
pub struct Builder {
    vm: Vm,
    built_in: Vec<Prototype>,
}

impl Default for Builder {
    fn default() -> Builder {
        Builder::new(&STANDARD_LUA).expect("the library is valid Lua")
    }
}

impl Builder {
    /// Starts a ROM with some release's [`STANDARD_LUA`].
    pub fn new(standard_lua: &[(&str, &str)]) -> std::result::Result<Builder, LoadError> {
        let natives = LIBRARIES.iter().flat_map(|library| library.functions.iter().map(|&(_, native)| native));
        let names =
            LIBRARIES.iter().flat_map(|library| library.functions.iter().map(|(name, _)| library.qualify(name)));
        let vm = Vm {
            heap: Heap::new(),
            thread: Thread(0),
            frame: CallFrame::default(),
            extras: super::state::Extras { random: Random::seeded(0, 0), ..Zeroable::zeroed() },
            output: Vec::new(),
            scratch: Vec::new(),
            program_hash: 0,
            natives: natives.collect(),
            native_names: names.collect(),
            events: [Key::integer(0); _],
            type_names: [Value::NIL; _],
            files: BTreeMap::new(),
            file_reader: None,
            joined: Box::default(),
            hints: Default::default(),
            #[cfg(threaded)]
            specialized: Default::default(),
        };
        let mut builder = Builder { vm, built_in: Vec::new() };
        builder.vm.type_names = Type::NAMES.map(|name| builder.string(name));
        builder.vm.events = Event::NAMES.map(|name| {
            let name = builder.string(name);
            Key::of(builder.vm.heap.memory(), name)
        });
        for library in LIBRARIES {
            for (name, _) in library.functions {
                builder.string(name);
            }
            if let Some((name, source)) = standard_lua.iter().find(|(name, _)| library.has_lua && *name == library.name)
            {
                let prototype = builder.link(name, source.as_bytes(), true)?;
                builder.built_in.push(prototype);
            }
        }
        Ok(builder)
    }

    /// A string that can be compared with `==` for as long as the VM lives.
    pub fn string(&mut self, text: &str) -> Value {
        self.vm.string(text).expect("the ROM has room for names")
    }

    /// A function that calls [`Host::call`] with the next number, from 0. Messages call it `name`.
    pub fn host_function(&mut self, name: &str) -> Value {
        self.vm.native_names.push(name.to_owned());
        Value::tagged(Tag::Native, self.vm.native_names.len() - 1)
    }

    /// Compiles a file, such as `main.lua` or `enemies/bat.lua`, for [`Vm::file`] and `require`.
    pub fn add_file(&mut self, path: &str, source: &[u8]) -> std::result::Result<(), LoadError> {
        let prototype = self.link(path, strip_preamble(source), false)?;
        self.vm.files.insert(path.to_owned(), prototype);
        if self.vm.file_reader.is_some() { self.add_modules_of(source) } else { Ok(()) }
    }

    /// Adds the files that a source requires by name, and those that they do, since code runs faster in the ROM.
    fn add_modules_of(&mut self, source: &[u8]) -> std::result::Result<(), LoadError> {
        let mut paths = required_paths(source);
        while let Some(path) = paths.pop() {
            let reader = self.vm.file_reader.as_ref().filter(|_| !self.vm.files.contains_key(&path));
            let Some(source) = reader.and_then(|read| read(&path)) else { continue };
            match self.link(&path, strip_preamble(&source), false) {
                Ok(prototype) => _ = self.vm.files.insert(path, prototype),
                // It may never be required, and if it is, `require` raises this.
                Err(LoadError::Syntax(_)) => continue,
                Err(error) => return Err(error),
            }
            paths.extend(required_paths(&source));
        }
        Ok(())
    }

    /// Compiles a file of the host's own. Messages and tracebacks show a call into it as they would a native, so
    /// `error("...")` there blames the caller's line.
    pub fn add_built_in_file(&mut self, path: &str, source: &str) -> std::result::Result<(), LoadError> {
        let prototype = self.link(path, source.as_bytes(), true)?;
        self.vm.files.insert(path.to_owned(), prototype);
        Ok(())
    }

    /// Lets `require` load files beyond those added. Call it before [`Builder::add_file`].
    pub fn read_files_with(&mut self, reader: FileReader) {
        self.vm.file_reader = Some(reader);
    }

    fn link(&mut self, path: &str, source: &[u8], built_in: bool) -> std::result::Result<Prototype, LoadError> {
        let function = compile(source).map_err(LoadError::Syntax)?;
        let heap = &mut self.vm.heap;
        let name = heap.intern(format!("@{path}").as_bytes());
        let linked = name.and_then(|name| Prototype::link(heap, &function, name, built_in));
        linked.ok().filter(|_| size_of_val(heap.used()) <= MAX_RAM).ok_or(LoadError::TooLarge)
    }

    /// The VM, with its library open and room for `ram` bytes of live data, from 1 MiB to [`MAX_RAM`].
    pub fn build(self, ram: usize) -> std::result::Result<Vm, LoadError> {
        let Builder { mut vm, built_in } = self;
        let mut hash = Xxh3::new();
        hash.update(bytemuck::cast_slice(vm.heap.used()));
        hash.update(vm.native_names.join(" ").as_bytes());
        vm.program_hash = hash.digest();
        vm.heap.seal(ram.clamp(1 << 20, MAX_RAM));
        #[cfg(threaded)]
        {
            vm.specialized = crate::interpreter::SpecializedCode::of_rom(&vm.heap);
        }
        crate::library::open(&mut vm).expect("the natives fit the least RAM");
        for prototype in built_in {
            let chunk = vm.instantiate(prototype).map_err(|_| LoadError::TooLarge)?;
            vm.run_at_boot(chunk, &[vm.own_root(Root::Internal)])?;
        }
        vm.set_steps(0);
        Ok(vm)
    }
}

/// The files that each `require "name"` in a source may mean.
pub fn required_paths(source: &[u8]) -> Vec<String> {
    let (mut words, mut paths) = (words(strip_preamble(source)).peekable(), Vec::new());
    while words.any(|word| word == Word::Name(b"require")) {
        if let Some(name) = literal_argument(&mut words) {
            let stem = String::from_utf8_lossy(&name).replace('.', "/");
            paths.extend([format!("{stem}.lua"), format!("{stem}/init.lua")]);
        }
    }
    paths
}

impl Vm {
    /// Runs a function that sets the VM up. It must return soon, and cannot call a host's functions.
    pub fn run_at_boot(&mut self, function: Value, arguments: &[Value]) -> std::result::Result<(), LoadError> {
        let process = self.new_process(function, arguments).map_err(|_| LoadError::TooLarge)?;
        self.set_steps(BOOT_STEPS);
        let outcome = self.run(process, &mut NoHost);
        self.set_steps(0);
        match outcome {
            Outcome::Returned(_) => Ok(()),
            Outcome::Failed(fault) => Err(LoadError::Boot(fault.message)),
            Outcome::Blocked | Outcome::OutOfSteps => Err(LoadError::Boot("it does not finish".into())),
        }
    }

    /// The global table.
    pub fn globals(&self) -> Table {
        Table(self.own_root(Root::Globals).address())
    }

    /// A function that runs a file of the ROM.
    pub fn file(&mut self, path: &str) -> Result<Option<Value>> {
        self.files.get(path).copied().map(|prototype| self.instantiate(prototype)).transpose()
    }

    pub(crate) fn instantiate(&mut self, chunk: Prototype) -> Result<Value> {
        let globals = self.globals().into();
        chunk.instantiate(&mut self.heap, globals)
    }
}

struct NoHost;

impl Host for NoHost {
    fn call(&mut self, _: &mut Vm, _: usize) -> Result<Step> {
        Err(Error::fatal("a device was used before the machine had started"))
    }
}
