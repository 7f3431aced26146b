// ES would otherwise give a fragment shader 16-bit integers. Desktop GL ignores these.
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;

const ivec2 SCREEN = ivec2(448, 252);

// An instance's kind. 0 is one plane, so the low bit is the base-2 logarithm of the nibbles in a texel.
const int TWO_PLANES = 1;
const int BACKDROP = 2;

