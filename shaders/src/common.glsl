// ES would otherwise give a fragment shader 16-bit integers. Desktop GL ignores these.
precision highp float;
precision highp int;
precision highp usampler2D;

const ivec2 SCREEN = ivec2(448, 252);

// An instance's kind. The first two are also the base-2 logarithm of its nibbles a texel.
const int ONE_PLANE = 0;
const int TWO_PLANES = 1;
const int BACKDROP = 2;

