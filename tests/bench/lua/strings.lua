-- Building, slicing, formatting and searching strings.
local lines = {}
for i = 1, 60000 do
  lines[#lines + 1] = string.format("%05d,%s,%.2f", i, "name" .. i % 97, i / 7)
end
local text = table.concat(lines, "\n")

local total = 0
for number, name in text:gmatch("(%d+),(%w+)") do total = total + tonumber(number) + #name:upper() end
for i = 1, #text do
  if text:byte(i) == 44 or text:sub(i, i) == "." then total = total + 1 end
end
local swapped = text:gsub("name(%d+)", function(digits) return digits:reverse() end)
for _, line in ipairs(lines) do
  if line:find("name9", 1, true) then total = total + #line:match("^%d+") end
end
print(total, #swapped, #text:gsub("%d", "#"))
