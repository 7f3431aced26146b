local outer
outer = coroutine.create(function(a)
  local inner = coroutine.wrap(function() coroutine.yield(coroutine.status(outer)) end)
  local b = coroutine.yield(inner(), coroutine.status(outer), coroutine.resume(outer))
  return a + b
end)
print(coroutine.resume(outer, 1)) --> true	normal	running	false	cannot resume non-suspended coroutine
print(coroutine.resume(outer, 2)) --> true	3
print(coroutine.resume(outer)) --> false	cannot resume dead coroutine
print(coroutine.isyieldable(), select(2, coroutine.running()), pcall(coroutine.yield)) --> false	true	false	attempt to yield from outside a coroutine
print(pcall(coroutine.wrap(function() error("inside") end))) --> false	coroutine.lua:11: inside
print(coroutine.wrap(pcall)(coroutine.yield, "a native as the body")) --> a native as the body
print(pcall(coroutine.close, coroutine.running())) --> false	cannot close a running coroutine
