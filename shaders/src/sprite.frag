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
#ifdef DETAILS
// Every canvas's pixels, end to end, 2048 to a row.
uniform sampler2D canvases;

// `everett_video::atlas::Detail` describes these.
flat in ivec4 v_edge_per_x_size;
flat in ivec4 v_edge_per_y_offset;
flat in ivec4 v_edge_high_shift;
flat in ivec4 v_edge_low_first;
flat in ivec4 v_texture_origin_last;
flat in ivec3 v_texture_per_x;
flat in ivec3 v_texture_per_y;
#endif

out vec4 o_color;

const int CART_COLORS = 16384;
const int BACKDROP_ROW = 33;
const int ADD = 1;
const int MULTIPLY = 2;
const int ERASE = 3;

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

#ifdef DETAILS
ivec2 halves(int word) {
    return ivec2(word, word >> 16) & 65535;
}

// An edge function needs more than 32 bits, so its low twelve are added up apart.
bool is_in_triangle(ivec2 pixel) {
    ivec3 per_x = v_edge_per_x_size.xyz;
    ivec3 per_y = v_edge_per_y_offset.xyz;
    ivec3 high = (per_x >> 12) * pixel.x + (per_y >> 12) * pixel.y + v_edge_high_shift.xyz;
    ivec3 low = (per_x & 4095) * pixel.x + (per_y & 4095) * pixel.y + v_edge_low_first.xyz;
    return all(greaterThanEqual(high + (low >> 12), ivec3(0)));
}

// The exact quotient, if it is below 2^17. Many GPUs divide integers slowly. A float's guess is off by one at most, and
// the remainder shows which way.
ivec2 divide(ivec2 value, ivec2 divisor) {
    ivec2 guess = ivec2(min(vec2(value) / vec2(divisor), 131072.0));
    ivec2 remainder = value - guess * divisor;
    return guess + (remainder >> 31) - ((divisor - 1 - remainder) >> 31);
}

// `TextureMap::texel`. Only unsigned integers are sure to wrap.
ivec2 texel_of_triangle(ivec2 pixel) {
    uvec3 sum = uvec3(v_texture_per_x) * uint(pixel.x) + uvec3(v_texture_per_y) * uint(pixel.y);
    ivec3 values = clamp(ivec3(sum + uvec3(v_texture_origin_last.xyz)), 0, (1 << 30) - 1);
    ivec2 quotient = divide(values.xy, ivec2(max(values.z >> v_edge_high_shift.w, 1)));
    ivec2 texel = halves(v_edge_low_first.w) + min(quotient, halves(v_texture_origin_last.w));
    ivec2 size = halves(v_edge_per_x_size.w);
    return texel - divide(texel, size) * size;
}
#endif

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    bool is_inside = true;
#ifdef WINDOWS
    pixel = (v_window_start_size.xy + v_window_steps.xy * pixel.x + v_window_steps.zw * pixel.y) >> 16;
    is_inside = all(lessThan(uvec2(pixel), uvec2(v_window_start_size.zw)));
#endif
    ivec2 wanted = (v_origin_shift.xy + v_steps.xy * pixel.x + v_steps.zw * pixel.y) >> v_origin_shift.zw;
#ifdef DETAILS
    if (v_edge_high_shift.w >= 0) {
        wanted = texel_of_triangle(pixel);
    }
    is_inside = is_inside && is_in_triangle(pixel) && all(lessThan(uvec2(wanted), uvec2(halves(v_edge_per_x_size.w))));
    wanted += ivec2(v_edge_per_y_offset.w << 16, v_edge_per_y_offset.w) >> 16;
#endif
    ivec2 texel = clamp(wanted, ivec2(0), v_texels.xy);

    int kind = v_colors.w;
    int index = color_index(texel, kind & TWO_PLANES);
    // A cart's colours wrap round at the end of its palettes, short of the built-in one.
    int entry = (v_colors.z & CART_COLORS) | ((v_colors.z + index) & (CART_COLORS - 1));
    ivec2 place = (kind & BACKDROP) != 0 ? texel + ivec2(0, BACKDROP_ROW) : ivec2(entry & 511, entry >> 9);
    vec4 unshaded = texelFetch(colors, place, 0);
#ifdef DETAILS
    if ((kind & CANVAS) != 0) {
        int offset = texel.y * (v_texels.x + 1) + texel.x;
        unshaded = texelFetch(canvases, ivec2(offset & 2047, v_texels.z + (offset >> 11)), 0);
    }
#endif

    // A product of bytes over 255 is never within 1/510 of a tie, so floats round it as integers would.
    vec4 color = floor(unshaded * bytes(v_colors.x) + 0.5);
    color.rgb = min(color.rgb + bytes(v_colors.y).rgb, 255.0);
    // A clear fragment leaves its pixel exactly as it was, and is cheaper than `discard` on tiled GPUs.
    float alpha = is_inside && texel == wanted ? color.a * (1.0 / 255.0) : 0.0;
    int blend = kind >> BLEND_SHIFT;
    vec3 weighted = floor(color.rgb * (blend == ERASE ? 0.0 : alpha) + 0.5) * (1.0 / 255.0);
    // The GPU adds this to what the alpha leaves of the pixel, or when multiplying takes this share of the pixel.
    o_color = vec4(weighted + (blend == MULTIPLY ? 1.0 - alpha : 0.0), blend == ADD ? 0.0 : alpha);
}
