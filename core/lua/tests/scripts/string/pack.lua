local function hex(bytes) return (bytes:gsub(".", function(byte) return ("%02x"):format(byte:byte()) end)) end

print(hex(string.pack("<i2 >I3 b", -2, 0x010203, -128))) --> feff01020380
print(hex(string.pack(">f <d", 1.5, -2))) --> 3fc0000000000000000000c0
print(hex(string.pack("z s1 c3 x", "a", "bc", "d"))) --> 610002626364000000
print(hex(string.pack("!4 b i8 b Xh", 1, 2, 3))) --> 0100000002000000000000000300
print(hex(string.pack(">i9 I9", -1, -1))) --> ffffffffffffffffff00ffffffffffffffff
print(string.packsize("h i l j T f d n"), string.packsize("! b i16")) --> 50	24
print(string.unpack("<i2 >I3 z s1 c2 f", string.pack("<i2 >I3 z s1 c2 f", -2, 66051, "a", "bc", "de", 0.25)))
--> -2	66051	a	bc	de	0.25	17
print(string.unpack("B", "abc", -1)) --> 99	4

print(pcall(string.pack, "b", 128)) --> false	bad argument #2 to 'string.pack' (integer overflow)
print(pcall(string.pack, "B", -1)) --> false	bad argument #2 to 'string.pack' (unsigned overflow)
print(pcall(string.pack, "i17", 1)) --> false	integral size (17) out of limits [1,16]
print(pcall(string.pack, "!4 i3", 1))
--> false	bad argument #1 to 'string.pack' (format asks for alignment not power of 2)
print(pcall(string.pack, "c1", "ab")) --> false	bad argument #2 to 'string.pack' (string longer than given size)
print(pcall(string.packsize, "z")) --> false	bad argument #1 to 'string.packsize' (variable-length format)
print(pcall(string.unpack, "s1", "\3ab")) --> false	bad argument #2 to 'string.unpack' (data string too short)
print(pcall(string.unpack, "z", "ab"))
--> false	bad argument #2 to 'string.unpack' (unfinished string for format 'z')
print(pcall(string.unpack, "<i9", ("\1"):rep(9))) --> false	9-byte integer does not fit into Lua Integer
