print(math.floor(-2.5), math.ceil(-2.5), math.floor(2 ^ 60), math.floor(1e100), math.abs(math.mininteger)) --> -3	-2	1152921504606846976	1e+100	-9223372036854775808
print(math.fmod(-7, 2), math.fmod(7.5, -2), math.modf(-3.25)) --> -1	1.5	-3	-0.25
print(math.max(1, 2.5, 2), math.min(3, 3.0), math.max("a", "b"), math.tointeger(3.0), math.tointeger(3.5)) --> 2.5	3	b	3	nil
print(math.log(8, 2), math.log(1000, 10), math.exp(1), math.sqrt(2), math.atan(1, -1), math.sin(1e10)) --> 3.0	3.0	2.718281828459	1.4142135623731	2.3561944901923	-0.48750602508751
print(math.type(1), math.type(1.0), math.type("1"), math.ult(1, -1), math.deg(math.pi)) --> integer	float	nil	true	180.0

-- The generator is stock Lua's, draw for draw.
math.randomseed(42)
print(math.random(), math.random(6), math.random(-100, 100), math.random(0), math.random(1 << 62)) --> 0.93081217803957	2	-25	-3807604385970496171	2164128405858571190
print(pcall(math.random, 0, -1)) --> false	bad argument #1 to 'math.random' (interval is empty)
