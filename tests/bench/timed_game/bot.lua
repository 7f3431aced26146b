while true do
  os.write("controller", { a = math.random(20) == 1 })
end
