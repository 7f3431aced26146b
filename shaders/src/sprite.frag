// Finds a pixel's texel with the same integers as the software renderer, and colours it by the same rules.

// 1024x1024 nibbles, two to a byte, in cells of 8x8.
uniform usampler2D atlas;
// Where the cells of this batch's sprites are in the atlas, 128 to a row.
uniform usampler2D cell_table;
// 512 colours to a row: the palettes, the built-in palette, then the backdrop.
uniform sampler2D colors;

// How the fixed-point texel changes with a pixel's x (xy) and y (zw).
flat in ivec4 v_steps;
// The fixed-point texel at pixel 0, 0, and the lengths of its fractions.
flat in ivec4 v_origin_shift;
// The last texel, the sprite's first entry in the cell table, and its cells in a row.
flat in ivec4 v_texels;
// Tint and alpha as bytes, flash as bytes, the first colour, and the kind.
flat in ivec4 v_colors;
#ifdef WINDOWS
// How the pixel of the window's plane, with 16 bits of fraction, changes with the screen's x (xy) and y (zw).
flat in ivec4 v_window_steps;
// That pixel at the screen's 0, 0, and the plane's size.
flat in ivec4 v_window_start_size;
#endif

out vec4 o_color;

const int CART_COLORS = 16384;
const int BACKDROP_ROW = 33;

int color_index(ivec2 texel, int planes) {
    ivec2 nibble = ivec2(texel.x << planes, texel.y);
    int entry = v_texels.z + (nibble.y >> 3) * v_texels.w + (nibble.x >> 3);
    int cell = int(texelFetch(cell_table, ivec2(entry, entry >> 7) & 127, 0).r);
    ivec2 place = ((ivec2(cell, cell >> 7) & 127) << 3) | (nibble & 7);
    int pair = int(texelFetch(atlas, ivec2(place.x >> 1, place.y), 0).r);
    return planes == TWO_PLANES ? pair : (pair >> ((place.x & 1) << 2)) & 15;
}

vec4 bytes(int word) {
    return vec4(ivec4(word, word >> 8, word >> 16, word >> 24) & 255);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    bool is_on_plane = true;
#ifdef WINDOWS
    pixel = (v_window_start_size.xy + v_window_steps.xy * pixel.x + v_window_steps.zw * pixel.y) >> 16;
    is_on_plane = all(lessThan(uvec2(pixel), uvec2(v_window_start_size.zw)));
#endif
    ivec2 wanted = (v_origin_shift.xy + v_steps.xy * pixel.x + v_steps.zw * pixel.y) >> v_origin_shift.zw;
    ivec2 texel = clamp(wanted, ivec2(0), v_texels.xy);

    int kind = v_colors.w;
    int index = color_index(texel, kind & TWO_PLANES);
    // A cart's colours wrap round at the end of its palettes, short of the built-in one.
    int entry = (v_colors.z & CART_COLORS) | ((v_colors.z + index) & (CART_COLORS - 1));
    ivec2 place = kind == BACKDROP ? texel + ivec2(0, BACKDROP_ROW) : ivec2(entry & 511, entry >> 9);

    // A product of bytes over 255 is never within 1/510 of a tie, so floats round it as integers would.
    vec4 color = floor(texelFetch(colors, place, 0) * bytes(v_colors.x) + 0.5);
    color.rgb = min(color.rgb + bytes(v_colors.y).rgb, 255.0);
    // A clear fragment leaves its pixel exactly as it was, and is cheaper than `discard` on tiled GPUs.
    float alpha = is_on_plane && texel == wanted ? color.a * (1.0 / 255.0) : 0.0;
    o_color = vec4(floor(color.rgb * alpha + 0.5) * (1.0 / 255.0), alpha);
}
