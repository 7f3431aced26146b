//! The console's limits. `docs/machine.md` lists them for makers; the VM's own are in `everett_lua::limits`.

pub use everett_video::{MAX_EXPANSION, MAX_FILL_COST};

/// Ticks a second, and frames a second when none is late.
pub const FRAME_RATE: u64 = 60;
/// The steps of one tick. A step is about a nanosecond of a desktop processor.
pub const STEPS_PER_TICK: u32 = 20_000_000;
/// The ticks that one frame may take.
pub const MAX_TICKS_PER_FRAME: u32 = 300;
/// Worlds that are running or suspended at once, the outermost included.
pub const MAX_WORLD_DEPTH: u32 = 1_000;
/// The sprites of one frame, for each MiB of `ram`: sprite-info is a quarter of it.
pub const SPRITES_PER_MIB: usize = (1 << 20) / 4 / size_of::<everett_video::SpriteInfo>();
/// The prefixes of one frame, for each sprite that it holds. A `z` or a clip takes one, and a texture one or two.
pub const PREFIXES_PER_SPRITE: usize = 2;
/// The corners of a `gfx.polygon`.
pub const MAX_POLYGON_CORNERS: usize = 1024;
/// The bytes of one `gfx.text`.
pub const MAX_TEXT_BYTES: usize = 1 << 16;
/// The `scale` of `gfx.text`.
pub const MAX_TEXT_SCALE: i64 = 64;
/// The `__index` tables that are searched for a field of a draw or its options.
pub const MAX_INHERITANCE: usize = 16;
/// The cells, objects and frames of animated tiles that one frame's maps look at.
pub const MAX_MAP_CELLS: usize = 1 << 22;
/// The columns or the rows of a `map.new`.
pub const MAX_MADE_MAP_SIDE: u32 = 4096;
/// The layers of a `map.new`.
pub const MAX_MADE_MAP_LAYERS: usize = 64;
/// The tiles that one frame's maps show.
pub const MAX_VISIBLE_TILES: usize = 1 << 20;
/// The pixels after which a layer repeats.
pub const MAX_WRAP: i64 = 1 << 30;
/// The frames of a sound's fade: an hour.
pub const MAX_FADE_FRAMES: i64 = 216_000;
/// The frames of one `os.rumble`.
pub const MAX_RUMBLE_FRAMES: i64 = 600;
/// How deep tables may nest in a save.
pub const MAX_SAVE_DEPTH: usize = 100;
/// The bytes of an error's report or a result's text. A longer one is cut.
pub const MAX_REPORT_BYTES: usize = 16 << 10;
/// The bytes of the journal. A button that goes down or up takes little more than one.
pub const JOURNAL_BYTES: usize = 704 << 10;
/// The bits of a big. The slowest operation on one, writing it in decimal, then takes a fraction of a tick.
pub const MAX_BIG_BITS: usize = 1 << 16;
/// The heads that an `enum.dep` with finite tails counts through.
pub const MAX_DEP_HEADS: usize = 1 << 16;
/// The versions of a series.
pub const MAX_VERSIONS: u32 = 1_000;
/// The bytes at the end of save RAM that hold the practice deck, in a cart with a series.
pub const DECK_BYTES: usize = 8 << 10;
/// The most bytes that the cards of the practice deck may take: all but its header.
pub const DECK_CARD_BYTES: usize = DECK_BYTES - 18;
