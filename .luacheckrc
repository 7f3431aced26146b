-- Carts see Lua 5.4 without files, plus all that the API declares.
local globals = {}
for path in io.popen("grep -l '^---@meta _' core/console/api/*.lua cart-tool/library/types/*.lua"):lines() do
  for line in io.lines(path) do
    local library, member = line:gsub("^function ", ""):match("^(%l+)%.([%w_]+)")
    if library and library ~= "internal" then
      globals[library] = globals[library] or { fields = {} }
      table.insert(globals[library].fields, member)
    end
  end
end
stds.everett = { read_globals = globals }

std = "lua54+everett"
max_line_length = 120
exclude_files = { "target", "tests/frozen/*/states" }
files["carts"] = { not_globals = { "io", "dofile", "loadfile" } }
-- The scripts that test the VM misuse Lua on purpose.
files["core/lua/tests/scripts"] = { only = { "0" } }
-- The library's own files name the table that their globals come from.
files["cart-tool/library/lua"] = { ignore = { "211/_ENV" } }
