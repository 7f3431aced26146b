// ES would otherwise give a fragment shader 16-bit integers. GLSL 3.30 allows no default precision for a sampler.
#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;
#endif

const ivec2 SCREEN = ivec2(448, 252);

// The bits of an instance's kind. With none it has one plane, so the lowest is the base-2 logarithm of the nibbles in a
// texel. Its blend is above them.
const int TWO_PLANES = 1;
const int BACKDROP = 2;
const int CANVAS = 4;
const int BLEND_SHIFT = 3;

