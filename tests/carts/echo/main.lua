-- Prints what happens on each device, for the tests of the front ends.

print("seed " .. math.random(1 << 40))
local line, last_sticks = "", nil
os.loop(function()
  local keys, mouse, pad = os.read1("keyboard"), os.read1("mouse"), os.read1("controller")
  if keys.pressed.backspace and line ~= "" then line = line:sub(1, utf8.offset(line, -1) - 1) end
  line = line .. keys.text
  if keys.pressed.enter then
    print("line " .. line)
    line = ""
  end
  for key in pairs(keys.pressed) do print("down " .. key) end
  for key in pairs(keys.released) do print("up " .. key) end
  if mouse.wheel ~= 0 then print("wheel " .. mouse.wheel) end
  if pad.pressed.a then print("button a") end
  local sticks = ("sticks %.1f %.1f %.1f %.1f"):format(pad.lx, pad.ly, pad.rx, pad.ry)
  if sticks ~= (last_sticks or sticks) then print(sticks) end
  last_sticks = sticks
  gfx.text(line, 8, 8)
end)
