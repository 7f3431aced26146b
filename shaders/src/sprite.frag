// Finds a pixel's texel with the same integers as the software renderer, and colours it by the same rules.

// 1024x1024 nibbles, two to a byte, in cells of 8x8.
uniform usampler2D atlas;
// Where the cells of this batch's sprites are in the atlas, 128 to a row.
uniform usampler2D cell_table;
// 512 colours to a row: the palettes, the built-in palette, then the backdrop.
uniform usampler2D colors;

flat in ivec4 v_transform;
flat in ivec4 v_look;

out vec4 o_color;

const int BUILT_IN_PALETTE = 1024;
const int BACKDROP_ROW = 33;

int color_index(ivec2 texel, int width, int planes, int first_cell) {
    ivec2 nibble = ivec2(texel.x << planes, texel.y);
    int cells_across = ((width << planes) + 7) >> 3;
    int entry = first_cell + (nibble.y >> 3) * cells_across + (nibble.x >> 3);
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
    ivec2 per_x = (v_transform.zw << 16) >> 16;
    ivec2 per_y = v_transform.zw >> 16;
    ivec2 extents = ivec2(v_look.z, v_look.z >> 16);
    ivec2 shift = ((extents >> 12) & 15) | ((ivec2(v_look.w >> 10, v_look.w >> 11)) & 16);
    ivec2 last = extents & 4095;

    ivec2 wanted = (v_transform.xy + per_x * pixel.x + per_y * (SCREEN.y - 1 - pixel.y)) >> shift;
    ivec2 texel = clamp(wanted, ivec2(0), last);

    int kind = v_look.y >> 24;
    int palette = v_look.w & 2047;
    int index = color_index(texel, last.x + 1, kind & 1, (v_look.w >> 16));
    // A cart's colours wrap round at the end of its palettes, short of the built-in one.
    int entry = ((palette & BUILT_IN_PALETTE) << 4) | (((palette << 4) + index) & 16383);
    ivec2 place = kind == BACKDROP ? texel + ivec2(0, BACKDROP_ROW) : ivec2(entry & 511, entry >> 9);
    vec4 color = vec4(texelFetch(colors, place, 0));

    // A product over 255 is never within 1/510 of a tie, so floats round it as integers would.
    color = floor(color * bytes(v_look.x) * (1.0 / 255.0) + 0.5);
    color.rgb = min(color.rgb + bytes(v_look.y).rgb, 255.0);
    // A clear fragment leaves its pixel exactly as it was, and is cheaper than `discard` on tiled GPUs.
    o_color = vec4(color.rgb, texel == wanted ? color.a : 0.0) * (1.0 / 255.0);
}
