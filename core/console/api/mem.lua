---@meta _
-- luacheck: ignore 11 12 212 241
-- The memory map.

--- Bytes at fixed addresses.
---@class everett.mem
mem = {}

-- Section: mem

--- Returns the byte at an address.
---@param address integer
---@return integer
---@nodiscard
function mem.peek(address) end -- native mem::peek, read-only

--- Writes a byte to an address.
---@param address integer
---@param byte integer 0 to 255
function mem.poke(address, byte) end -- native mem::poke

--- The address of work RAM, which is 4 KiB that cheats and achievements can see.
---@type integer
mem.WORK_RAM = 0x00000000 -- native memory::WORK_RAM

--- The address of save RAM. `save.write` overwrites all of it except the practice deck.
---@type integer
mem.SAVE_RAM = 0x00001000 -- native memory::SAVE_RAM

--- The address of the palettes. There are 1,024, each with 16 colours of 4 bytes.
---@type integer
mem.PALETTES = 0x00010000 -- native memory::PALETTES

--- The address of this frame's draws, which are 32 bytes each.
---@type integer
mem.SPRITE_INFO = 0x04000000 -- native memory::SPRITE_INFO
