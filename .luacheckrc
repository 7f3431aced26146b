-- Carts see Lua 5.4 without files, plus the console's devices.
local function fields(names)
  local list = {}
  for name in names:gmatch("%S+") do
    list[#list + 1] = name
  end
  return { fields = list }
end

stds.everett = {
  read_globals = {
    os = fields("thread write post read read1 near exit kill pid frame wait run clock time rumble"),
    enum = fields([[nat int below range of tuple array record either concat list permutations subsets dep map except
      delay big add sub mul pow]]),
    series = fields([[declare menu generate play give_up current check decode encode code versions featured record
      deck]]),
    gfx = fields([[sprite size draw layer clear rect line circle ellipse text measure backdrop animate frames duration
      palette palette_of new_palette color set_color cycle new_sprite pixel invader batch camera project unproject
      map]]),
    map = fields("info get set tile value set_value objects reset"),
    snd = fields("play music set stop pause resume playing duration"),
    save = fields("read write"),
    mem = fields("peek poke WORK_RAM SAVE_RAM PALETTES SPRITE_INFO"),
  },
}

std = "lua54+everett"
max_line_length = 120
exclude_files = { "target", "tests/frozen/*/states" }
files["carts"] = { not_globals = { "io", "dofile", "loadfile" } }
-- The scripts that test the VM misuse Lua on purpose.
files["core/lua/tests/scripts"] = { only = { "0" } }
-- The console's own files name the table that their globals come from.
files["core/console/src"] = { ignore = { "211/_ENV" } }
