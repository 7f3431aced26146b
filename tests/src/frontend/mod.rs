//! A libretro frontend that loads the real cdylib, and records all that the core asks of it.

mod callbacks;
mod environment;
mod host;

use std::cell::{RefCell, RefMut};
use std::ffi::{CStr, CString, c_char, c_uint, c_void};
use std::rc::Rc;
use std::{fs, mem, ptr};

use everett_cart::Cart;
use everett_gl::{Dialect, HeadlessContext};
use everett_video::Picture;
pub use host::{DeclaredOption, Host, Tick};
use libloading::Library;
use libretro_rs::sys::*;
use tempfile::TempDir;

/// Software, and each kind of OpenGL. `EVERETT_NO_GL` is for a build that will run under Wine or QEMU, with no EGL.
pub const RENDERERS: [Option<Dialect>; 3] =
    if option_env!("EVERETT_NO_GL").is_some() { [None; 3] } else { [None, Some(Dialect::Core), Some(Dialect::Es)] };

/// Calls one of the core's exports, whose parameters and result are written out as `libretro.h` has them.
macro_rules! call {
    ($frontend:expr, $name:ident($($argument:expr => $type:ty),*) $(-> $result:ty)?) => {{
        $frontend.make_current();
        // SAFETY: the signature is the header's, and each caller passes what the header asks for.
        unsafe {
            let export = $frontend.library.get::<unsafe extern "C" fn($($type),*) $(-> $result)?>(stringify!($name).as_bytes());
            export.unwrap()($($argument),*)
        }
    }};
}

/// One instance of the core, and the host that answers it.
pub struct Frontend {
    library: Library,
    host: Rc<RefCell<Host>>,
    _folder: TempDir,
}

impl Frontend {
    /// A core that has been initialised, and has no content yet.
    pub fn new(host: Host) -> Frontend {
        Frontend::with_host(Rc::new(RefCell::new(host)))
    }

    /// A core that has loaded a cart and not yet run.
    pub fn playing(cart: &Cart, gl: Option<Dialect>) -> Frontend {
        Frontend::new(Host::new(gl)).with_cart(cart)
    }

    /// Loads a cart that must be accepted.
    pub fn with_cart(self, cart: &Cart) -> Frontend {
        assert!(self.load(Some(&cart.to_bytes().unwrap())), "{:?}", self.host().log);
        self
    }

    /// Another core on this host, as run-ahead makes: it is granted the context, but never told of it.
    pub fn second_instance(&self, cart: &Cart) -> Frontend {
        let second = Frontend::with_host(self.host.clone());
        assert!(second.load_without_context(Some(&cart.to_bytes().unwrap())));
        second
    }

    /// Each loads its own copy of the file, and so has statics as fresh as a new process's.
    fn with_host(host: Rc<RefCell<Host>>) -> Frontend {
        let folder = TempDir::new().unwrap();
        let copy = folder.path().join("core").with_extension(std::env::consts::DLL_EXTENSION);
        fs::copy(crate::core_library(), &copy).unwrap();
        // SAFETY: the library is our own, and runs no code on being loaded.
        let this = Frontend { library: unsafe { Library::new(copy) }.unwrap(), host, _folder: folder };
        assert_eq!(call!(this, retro_api_version() -> c_uint), RETRO_API_VERSION);
        call!(this, retro_set_environment(Some(environment::answer) => retro_environment_t));
        call!(this, retro_init());
        call!(this, retro_set_video_refresh(Some(callbacks::video_refresh) => retro_video_refresh_t));
        call!(this, retro_set_audio_sample(None => retro_audio_sample_t));
        call!(this, retro_set_audio_sample_batch(Some(callbacks::audio_batch) => retro_audio_sample_batch_t));
        call!(this, retro_set_input_poll(Some(callbacks::input_poll) => retro_input_poll_t));
        call!(this, retro_set_input_state(Some(callbacks::input_state) => retro_input_state_t));
        this
    }

    fn make_current(&self) {
        callbacks::HOST.set(Rc::downgrade(&self.host));
        self.host().context.as_ref().map(HeadlessContext::gl);
    }

    /// Let go of it before calling the core.
    pub fn host(&self) -> RefMut<'_, Host> {
        self.host.borrow_mut()
    }

    /// Loads a file or no content, and makes the context if the core was granted one.
    pub fn load(&self, file: Option<&[u8]>) -> bool {
        let is_loaded = self.load_without_context(file);
        if is_loaded && self.host().hardware.is_some() {
            self.replace_context();
        }
        is_loaded
    }

    fn load_without_context(&self, file: Option<&[u8]>) -> bool {
        let game = file.map(|file| retro_game_info {
            path: c"game.cart".as_ptr(),
            data: file.as_ptr().cast(),
            size: file.len(),
            meta: ptr::null(),
        });
        call!(self, retro_load_game(game.as_ref() => Option<&retro_game_info>) -> bool)
    }

    /// Unloads the content. The context goes first, as in RetroArch.
    pub fn unload(&self) {
        self.announce_context_destroy();
        self.host().context = None;
        self.host().hardware = None;
        call!(self, retro_unload_game());
    }

    /// Calls `context_destroy`, if there is a context.
    pub fn announce_context_destroy(&self) {
        self.call_back(|hardware| hardware.context_destroy);
    }

    /// Loses the context with no warning, makes another, and calls `context_reset`.
    pub fn replace_context(&self) {
        let dialect = self.host().gl.unwrap();
        self.host().context = None;
        self.host().context = Some(HeadlessContext::new(dialect).unwrap());
        self.call_back(|hardware| hardware.context_reset);
    }

    fn call_back(&self, choose: fn(retro_hw_render_callback) -> retro_hw_context_reset_t) {
        self.make_current();
        let callback = self.host().hardware.and_then(choose);
        if let Some(callback) = callback {
            // SAFETY: the core gave it to us, and the context is current.
            unsafe { callback() }
        }
    }

    /// One `retro_run`, which must poll once and end with one frame.
    pub fn run(&self) -> Tick {
        call!(self, retro_run());
        let tick = mem::take(&mut self.host().tick);
        assert_eq!((tick.polls, tick.refreshes), (1, 1));
        tick
    }

    /// That many ticks.
    pub fn run_for(&self, ticks: usize) -> Vec<Tick> {
        (0..ticks).map(|_| self.run()).collect()
    }

    /// One tick, whose picture the core is told that nobody will see.
    pub fn run_hidden(&self) -> Tick {
        self.host().shows_video = false;
        let tick = self.run();
        self.host().shows_video = true;
        tick
    }

    /// The picture of one more tick.
    pub fn next_picture(&self) -> Picture {
        self.run().picture.expect("the tick drew nothing")
    }

    /// The last line that one more tick logs.
    pub fn next_line(&self) -> String {
        self.host().log.clear();
        self.run();
        self.host().log.pop().expect("the tick logged nothing").1
    }

    /// `retro_reset`.
    pub fn reset(&self) {
        call!(self, retro_reset());
    }

    /// `retro_serialize_size`.
    pub fn state_size(&self) -> usize {
        call!(self, retro_serialize_size() -> usize)
    }

    /// `retro_serialize`.
    pub fn serialize(&self, out: &mut [u8]) -> bool {
        call!(self, retro_serialize(out.as_mut_ptr() => *mut u8, out.len() => usize) -> bool)
    }

    /// The state, saved into a dirty buffer.
    pub fn state(&self) -> Vec<u8> {
        let mut state = vec![0xAA; self.state_size()];
        assert!(self.serialize(&mut state));
        state
    }

    /// `retro_unserialize`.
    pub fn unserialize(&self, state: &[u8]) -> bool {
        call!(self, retro_unserialize(state.as_ptr() => *const u8, state.len() => usize) -> bool)
    }

    /// `retro_cheat_set`.
    pub fn set_cheat(&self, index: u32, enabled: bool, code: &str) {
        let code = CString::new(code).unwrap();
        call!(self, retro_cheat_set(index => c_uint, enabled => bool, code.as_ptr() => *const c_char));
    }

    /// `retro_cheat_reset`.
    pub fn reset_cheats(&self) {
        call!(self, retro_cheat_reset());
    }

    /// `retro_set_controller_port_device`.
    pub fn plug(&self, port: u32, device: u32) {
        call!(self, retro_set_controller_port_device(port => c_uint, device => c_uint));
    }

    /// The address and size of the memory with a `RETRO_MEMORY_*` id.
    pub fn memory(&self, id: u32) -> (*mut c_void, usize) {
        let size = call!(self, retro_get_memory_size(id => c_uint) -> usize);
        (call!(self, retro_get_memory_data(id => c_uint) -> *mut c_void), size)
    }

    /// A copy of that memory.
    pub fn read_memory(&self, id: u32) -> Vec<u8> {
        let (address, size) = self.memory(id);
        assert!(!address.is_null());
        // SAFETY: the core says that it has this many bytes there, and it is not running.
        unsafe { std::slice::from_raw_parts(address.cast(), size) }.to_vec()
    }

    /// Writes straight into that memory, as a frontend's own cheats and its loading of a save do.
    pub fn write_memory(&self, id: u32, offset: usize, bytes: &[u8]) {
        let (address, size) = self.memory(id);
        assert!(offset + bytes.len() <= size);
        // SAFETY: that is within the core's memory, and it is not running.
        unsafe { address.cast::<u8>().add(offset).copy_from(bytes.as_ptr(), bytes.len()) }
    }

    /// The core's name, version and extensions.
    pub fn system_info(&self) -> [String; 3] {
        let mut info = mem::MaybeUninit::uninit();
        call!(self, retro_get_system_info(info.as_mut_ptr() => *mut retro_system_info));
        // SAFETY: the core has filled it, with C strings.
        unsafe {
            let info = info.assume_init();
            [info.library_name, info.library_version, info.valid_extensions].map(|field| text(field))
        }
    }

    /// `retro_get_system_av_info`.
    pub fn av_info(&self) -> retro_system_av_info {
        let mut info = mem::MaybeUninit::uninit();
        call!(self, retro_get_system_av_info(info.as_mut_ptr() => *mut retro_system_av_info));
        // SAFETY: the core has filled it.
        unsafe { info.assume_init() }
    }
}

impl Drop for Frontend {
    fn drop(&mut self) {
        // A failed assertion may have left the host borrowed.
        if !std::thread::panicking() {
            self.unload();
            call!(self, retro_deinit());
        }
    }
}

/// # Safety
/// `pointer` must be a C string.
unsafe fn text(pointer: *const c_char) -> String {
    // SAFETY: our caller's promise.
    unsafe { CStr::from_ptr(pointer) }.to_str().unwrap().into()
}
