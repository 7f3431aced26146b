-- Drives nvim-dap through the game that `cart-tool new` makes, with the launch configuration that comes with it.
-- luacheck: globals vim
-- luacheck: std +luajit

local dap = require("dap")
vim.cmd("cd coins")
vim.cmd("edit main.lua")

local stops = 0
dap.listeners.after.scopes.test = function() stops = stops + 1 end

local function go(action)
  local before = stops
  action()
  assert(vim.wait(60000, function() return stops > before end), "no stop")
  vim.wait(100)
  assert(vim.fn.line(".") == dap.session().current_frame.line, "the cursor is not at the stop")
  return vim.trim(vim.fn.getline("."))
end

local function evaluate(expression)
  local result
  dap.session():evaluate(expression, function(failure, response)
    result = failure and tostring(failure) or response.result
  end)
  assert(vim.wait(60000, function() return result ~= nil end), "no result")
  return result
end

local function expect(actual, expected)
  assert(actual:find(expected, 1, true), actual .. " does not have " .. expected)
end

vim.fn.search("os.exit")
dap.toggle_breakpoint()
expect(go(function() dap.run(require("dap.ext.vscode").getconfigs()[2]) end), "os.exit")
expect(dap.session().threads[dap.session().stopped_thread_id].name, "coin (pid")
expect(evaluate("me.r"), "8")
expect(go(dap.step_back), "os.thread(coin)")
expect(go(dap.step_back), "until collide.first")
local frame = tonumber(evaluate("os.frame()"))
expect(go(dap.step_back), 'os.write("gfx", me)')
expect(evaluate("os.frame()"), tostring(frame - 1))
expect(go(function() dap.repl.execute(":who os.read1('hero').x") end), "me.x = ease.clamp")
expect(go(dap.step_over), "me.y = ease.clamp")
expect(go(dap.continue), "os.exit")

vim.fn.search("gfx.clear", "w")
dap.toggle_breakpoint()
expect(go(dap.reverse_continue), "gfx.clear")
dap.terminate()
assert(vim.wait(60000, function() return dap.session() == nil end), "it has not ended")
print("Neovim is done")
