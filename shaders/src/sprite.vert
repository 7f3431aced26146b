// Covers one sprite with a slightly large quad. Floats decide only which pixels are asked; the fragment shader's
// integers decide what they show.

// The 32 bytes of `everett_video::atlas::Instance`, which describes the fields.
layout(location = 0) in ivec4 transform;
layout(location = 1) in ivec4 look;
#ifdef WINDOWS
// The 48 bytes of `everett_video::atlas::Window`.
layout(location = 2) in ivec4 window_start_per_x;
layout(location = 3) in ivec4 window_per_y_size;
layout(location = 4) in ivec4 window_screen;

flat out ivec4 v_window_steps;
flat out ivec4 v_window_start_size;
#endif
#ifdef DETAILS
// The 112 bytes of `everett_video::atlas::Detail`, which go to the fragment shader as they are.
layout(location = 5) in ivec4 edge_per_x_size;
layout(location = 6) in ivec4 edge_per_y_offset;
layout(location = 7) in ivec4 edge_high_shift;
layout(location = 8) in ivec4 edge_low_first;
layout(location = 9) in ivec4 texture_origin_last;
layout(location = 10) in ivec4 texture_per_x;
layout(location = 11) in ivec4 texture_per_y;

flat out ivec4 v_edge_per_x_size;
flat out ivec4 v_edge_per_y_offset;
flat out ivec4 v_edge_high_shift;
flat out ivec4 v_edge_low_first;
flat out ivec4 v_texture_origin_last;
flat out ivec3 v_texture_per_x;
flat out ivec3 v_texture_per_y;
#endif

// Unpacked here, once, for the fragment shader, which says what they are.
flat out ivec4 v_steps;
flat out ivec4 v_origin_shift;
flat out ivec4 v_texels;
flat out ivec4 v_colors;

// In pixels: more than a rasteriser's snapping, and too little to reach the next row of an upright sprite. They differ
// so that the quad's diagonal misses the middle of a pixel, where a rasteriser is likeliest to leave a crack.
const float MARGIN_BEFORE = 0.2;
const float MARGIN_AFTER = 0.3;

void main() {
    ivec2 origin = transform.xy;
    ivec2 per_x = (transform.zw << 16) >> 16;
    ivec2 per_y = transform.zw >> 16;
    ivec2 extents = ivec2(look.z, look.z >> 16);
    ivec2 shift = ((extents >> 12) & 15) | (ivec2(look.w >> 21, look.w >> 22) & 16);
    ivec2 last = extents & 4095;
    ivec2 corner = ivec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 margin = mix(vec2(-MARGIN_BEFORE), vec2(MARGIN_AFTER), vec2(corner));

#ifdef WINDOWS
    vec2 pixel = vec2(window_screen.xy + corner * (window_screen.zw - window_screen.xy)) + margin;

    // GL counts rows from the bottom.
    v_window_steps = ivec4(window_start_per_x.zw, -window_per_y_size.xy);
    v_window_start_size = ivec4(window_start_per_x.xy + window_per_y_size.xy * (SCREEN.y - 1), window_per_y_size.zw);
    v_steps = ivec4(per_x, per_y);
    v_origin_shift = ivec4(origin, shift);
#else
    // This corner in texel space, without the quarters that are hidden. It is cut to what the screen can show, as a huge
    // sprite would exhaust a float's precision.
    ivec2 trim = (ivec2(look.y >> 24, look.y >> 26) >> (corner << 2)) & 3;
    ivec2 side = ((last + 1) << (shift - 2)) * (trim + corner * (4 - 2 * trim));
    ivec2 lowest = min(per_x * SCREEN.x, 0) + min(per_y * SCREEN.y, 0);
    ivec2 highest = max(per_x * SCREEN.x, 0) + max(per_y * SCREEN.y, 0);
    vec2 texel = vec2(clamp(side - origin, lowest, highest));

    vec2 along_x = vec2(per_x);
    vec2 along_y = vec2(per_y);
    texel += margin * (abs(along_x) + abs(along_y));
    vec2 pixel = inverse(mat2(along_x, along_y)) * texel + 0.5;

    // GL counts rows from the bottom.
    v_steps = ivec4(per_x, -per_y);
    v_origin_shift = ivec4(origin + per_y * (SCREEN.y - 1), shift);
#endif

#ifdef DETAILS
    v_edge_per_x_size = edge_per_x_size;
    v_edge_per_y_offset = edge_per_y_offset;
    v_edge_high_shift = edge_high_shift;
    v_edge_low_first = edge_low_first;
    v_texture_origin_last = texture_origin_last;
    v_texture_per_x = texture_per_x.xyz;
    v_texture_per_y = texture_per_y.xyz;
#endif

    gl_Position = vec4((pixel / vec2(SCREEN) * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);

    int kind = (look.w >> 27) & 31;
    int cells_across = (((last.x + 1) << (kind & TWO_PLANES)) + 7) >> 3;
    v_texels = ivec4(last, look.w & 16383, cells_across);
    v_colors = ivec4(look.xy, ((look.w >> 14) & 2047) << 4, kind);
}
