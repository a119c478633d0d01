// The plain path, which shades a batch of pixels of any bar.
#ifndef RBAR_BARS_PAINT_KERNELS_PAINT_H
#define RBAR_BARS_PAINT_KERNELS_PAINT_H

#include <float.h>

#include "bars/order/kernels/share.h"
#include "bars/paint/orb/orb.h"
#include "bars/paint/shader.h"
#include "raster/kernels/over.h"
#include "raster/simd.h"

// ---- An orb's moving parts: the drifting textures and the glow of the surface.

// Neighbours in a row mostly read one short stretch of a tile, which a single load fetches.
INLINE pixels tile_entries(const uint32_t *tile, int bits, ints index) {
    if (LANES == 4) // which has no such shuffle
        return gather(tile, index);
    const int first = mini(index[0], (1 << 2 * bits) - LANES);
    return in_all_lanes((pixels)(index - first) < LANES)
               ? (pixels)gather_near((const float *)tile + first, index - first)
               : gather(tile, index);
}

// The red of a tile at 16-bit coordinates, which wrap, from 0 to 255.
INLINE floats sample_tile(const uint32_t *tile, int bits, pixels u, pixels v) {
    const pixels x = (u & 0xffff) << bits, y = (v & 0xffff) << bits;
    const pixels reds = tile_entries(tile, bits, (ints)((y >> 16 << bits) | x >> 16));
    const floats right = to_floats((ints)(x & 0xffff)) * 0x1p-16F;
    const floats lower = to_floats((ints)(y & 0xffff)) * 0x1p-16F;
    const floats a = to_floats((ints)(reds & 255)), b = to_floats((ints)(reds >> 8 & 255));
    const floats c = to_floats((ints)(reds >> 16 & 255)), d = to_floats((ints)(reds >> 24));
    const floats upper = a + (b - a) * right;
    return upper + (c + (d - c) * right - upper) * lower;
}

// One tile drifts sideways, and the other rises against it. Each has a gain of 2.
INLINE floats brightness(const orb_liquid *liquid, pixels globe, float time) {
    const int bits = liquid->tile_bits;
    if (bits == 0)
        return splat(1);
    const uint32_t shift = (uint32_t)(time * 65536);
    const pixels u = globe, v = globe >> 16;
    return sample_tile(liquid->tiles, bits, u - shift, v) *
           sample_tile(liquid->tiles + (1 << 2 * bits), bits, u + shift, v + shift) *
           (4.0F / (255 * 255));
}

// Light beyond what a channel can hold spills into the others, as in a photograph.
INLINE colors brighten(colors color, floats gain) {
    const floats r = color.r * gain, g = color.g * gain, b = color.b * gain;
    const floats spill = 0.3F * vmax(vmax(vmax(r, g), b) - color.a, splat(0));
    return (colors){vmin(r + spill, color.a), vmin(g + spill, color.a), vmin(b + spill, color.a),
                    color.a};
}

// 1 at no distance, falling smoothly to 0 at 1 / `steepness`.
INLINE floats falloff(floats distance, float steepness) {
    const floats near = saturate(1 - distance * steepness);
    return near * near;
}

// Seen from a little above, the surface is a half ellipse that hangs below the level.
INLINE floats surface_share(const bar_shader *shader, floats depth, floats across) {
    const floats aside = across - shader->chord.middle;
    const floats room = shader->chord.half_squared - aside * aside, scaled = depth * 16;
    return saturate((room - scaled * scaled) * 2.5F);
}

// How much the drifting tiles and the surface brighten the liquid.
INLINE floats liquid_gain(const bar_shader *shader, plane_set planes, floats depth, int i) {
    const orb_liquid *liquid = shader->source->liquid;
    floats lift = falloff(vabs(depth), 1 / LIFT_REACH) * 0.5F;
    if (liquid->has_level)
        lift += surface_share(shader, depth, load(planes[PLANE_ACROSS] + i)) * 0.5F;
    return brightness(liquid, load_pixels(planes[PLANE_GLOBE] + i), shader->time) +
           lift * shader->glow;
}

// The bright line along the front, and its halo in the empty glass. Both dim with the shade.
INLINE colors glow_color(const bar_shader *shader, colors paint, floats depth, floats shade) {
    const floats strength = saturate(shader->glow * (0.3F + 1.3F * shade));
    const floats line = falloff(vabs(depth), shader->line_steepness) * strength;
    const floats halo = falloff(vabs(depth), 1 / GLOW_REACH) * (0.45F * strength);
    const colors pale = {0.5F * (paint.r + paint.a), 0.5F * (paint.g + paint.a),
                         0.5F * (paint.b + paint.a), paint.a};
    return colors_add(colors_scale(pale, line), colors_scale(paint, halo * (1 - line)));
}

// Brings a batch's values in from the spans, and finds how much of each pixel is filled.
//
// Each run is written in whole vectors, and the next run overwrites what spills.

INLINE void set_values(float *to, float value, int count) {
    for (int i = 0; i < count; i += LANES)
        store(to + i, splat(value));
}

INLINE void load_plane(bar_shader *shader, plane_id plane, const pixel_batch *batch) {
    const float *from = shader->placement->spans.planes[plane];
    float *to = shader->values.planes[plane];
    for (int n = 0, run_count = from ? batch->run_count : 0; n < run_count; n++) {
        const pixel_run run = batch->runs[n];
        const bar_run *source = run.tag;
        const int32_t at = plane < EDGE_PLANES ? source->edge_at : source->at;
        if (at == SOLID)
            set_values(to, solid_value(plane), run.count);
        else
            for (int i = 0; i < run.count; i += LANES)
                store_pixels(to + i, load_pixels(from + at + (run.x - source->x) + i));
        to += run.count;
    }
}

// Sets the shares of spans that a front which is an edge may cross. They come in as 0.
INLINE void edge_shares(const bar_shader *shader, const bar_front *front, const covered_span *spans,
                        int count, float *shares) {
    pixel_bits whole[BATCH_SIZE / WORD_PIXELS + 1] = {0}, edge[COUNT_OF(whole)] = {0};
    shader->geometry->coverage(&front->region, spans, count,
                               &(pixel_coverage){whole, edge, shares});
    for (int i = 0; i < BATCH_SIZE; i += LANES) {
        const unsigned bits = (unsigned)(whole[i / WORD_PIXELS] >> i % WORD_PIXELS);
        store(shares + i, choose(lanes_of_bits(bits), splat(1), load(shares + i)));
    }
}

// A range that only the fronts of an empty and of a full bar are clear of.
#define ANY_ORDER ((order_range){-FLT_MAX, FLT_MAX})

// Sets the shares of the runs that the front is clear of, and of the others too if it is an edge.
// Returns whether any are left for onset_shares().
INLINE bool run_shares(const bar_shader *shader, const bar_front *front, const pixel_batch *batch,
                       float *shares) {
    covered_span crossed[BATCH_SIZE];
    bool is_solid[BATCH_SIZE];
    int count = 0;
    for (int n = 0, slot = 0, run_count = batch->run_count; n < run_count; n++) {
        const pixel_run run = batch->runs[n];
        const bar_run *source = run.tag;
        const order_range range = shader->culls ? source->order : ANY_ORDER;
        const bool is_past = front->threshold >= range.high;
        if (!is_past && front->threshold > range.low) {
            if (shader->by_onsets)
                return true;
            is_solid[count] = source->edge_at == SOLID;
            crossed[count++] = (covered_span){run.y, run.x, run.x + run.count, slot};
        }
        set_values(shares + slot, is_past, run.count);
        slot += run.count;
    }
    if (count > 0)
        edge_shares(shader, front, crossed, count, shares);
    for (int n = 0; n < count; n++)
        if (!is_solid[n])
            rbar_priv_front_meet_edge(front, shader->placement, crossed[n],
                                      shader->values.planes[PLANE_COVERAGE], shares);
    return false;
}

INLINE floats with_ripples(const bar_shader *shader, plane_set planes, const bar_front *front,
                           floats lead, int i) {
    if (front->wave == 0)
        return lead;
    return lead + front->wave * ripple(load(planes[PLANE_ACROSS] + i), shader->time);
}

// How far a front has passed the pixels' onsets.
INLINE floats lead_of(const bar_shader *shader, plane_set planes, const bar_front *front, int i) {
    return with_ripples(shader, planes, front, front->threshold - load(planes[PLANE_ONSET] + i), i);
}

INLINE floats share_after(const bar_shader *shader, plane_set planes, floats lead, int i) {
    return filled_share(shader->source->desc.feather, lead, load(planes[PLANE_RATE] + i));
}

// order/by_area.c counts the same shares, and must change with this.
INLINE void onset_shares(const bar_shader *shader, const bar_front *front, int count,
                         float *shares) {
    const bar_source *source = shader->source;
    const float *const *planes = shader->batch_planes;
    for (int i = 0; i < count; i += LANES) {
        const floats lead = lead_of(shader, planes, front, i);
        floats share = share_after(shader, planes, lead, i);
        if (shader->placement->spans.planes[PLANE_LATE]) {
            const floats late = load(planes[PLANE_LATE] + i);
            // Without a feather to give it room, the late share has to end where it would begin.
            const floats head_start =
                source->desc.feather > 0 ? splat(0) : 1 / load(planes[PLANE_RATE] + i);
            const floats delay = vmax(seam_jump(source) - head_start, splat(0));
            share += (share_after(shader, planes, lead - delay, i) - share) * late;
        }
        store(shares + i, share);
    }
}

INLINE void load_values(bar_shader *shader, const pixel_batch *batch) {
    bar_batch *values = &shader->values;
    for (plane_id plane = 0; plane < PLANE_ONSET; plane++)
        load_plane(shader, plane, batch);
    if (is_lit(&shader->edge)) {
        load_plane(shader, PLANE_ORDER, batch);
        load_plane(shader, PLANE_SLOPE, batch);
    }
    const bool by_onsets =
        run_shares(shader, &shader->fill, batch, values->filled) ||
        (shader->has_trail && run_shares(shader, &shader->trail, batch, values->trailed));
    if (by_onsets || shader->source->liquid)
        load_plane(shader, PLANE_ONSET, batch);
    if (!by_onsets)
        return;
    load_plane(shader, PLANE_RATE, batch);
    onset_shares(shader, &shader->fill, batch->count, values->filled);
    if (shader->has_trail)
        onset_shares(shader, &shader->trail, batch->count, values->trailed);
}

// Takes what lies before the start out of the filled and the trailed shares.
static void skip_to_start(bar_shader *shader, const pixel_batch *batch) {
    bar_batch *values = &shader->values;
    if (run_shares(shader, &shader->start, batch, values->skipped)) {
        load_plane(shader, PLANE_ONSET, batch);
        load_plane(shader, PLANE_RATE, batch);
        onset_shares(shader, &shader->start, batch->count, values->skipped);
    }
    for (int i = 0; i < batch->count; i += LANES) {
        const floats skipped = load(values->skipped + i);
        store(values->filled + i, vmax(load(values->filled + i) - skipped, splat(0)));
        store(values->trailed + i, vmax(load(values->trailed + i) - skipped, splat(0)));
    }
}

static void load_batch(bar_shader *shader, const pixel_batch *batch) {
    load_values(shader, batch);
    if (shader->features >> FEATURE_START & 1 && !has_capsules(&shader->source->ribbon))
        skip_to_start(shader, batch);
}

// ---- Mixes the zones' paints by the area that each has in a pixel, so an edge is counted once.

// A set of planes, and of other things that a draw may have. Where it is a constant, the compiler
// leaves out all that is not in it.
typedef unsigned feature_set;

INLINE bool has(feature_set features, unsigned feature) {
    return features >> feature & 1;
}

INLINE floats value_at(plane_set planes, plane_id plane, int i) {
    return load(planes[plane] + i);
}

INLINE colors look_at(plane_set planes, plane_id plane, int i) {
    return unpack_premultiplied(load_pixels(planes[plane] + i));
}

INLINE colors add_share(colors sum, colors color, floats share) {
    return colors_add(sum, colors_scale(color, share));
}

// Lays a colour over the part of a pixel that the bar covers.
INLINE colors lay_over(colors below, colors above, floats coverage) {
    return add_share(colors_scale(below, 1 - above.a), above, coverage);
}

// A zone's paint. `late` is how much of its `area` lies before the seam, at the gradient's far end.
INLINE colors zone_paint(const bar_shader *shader, plane_set planes, feature_set features,
                         bar_zone zone, floats area, floats late, int i) {
    const plane_id plane = zone == ZONE_FILLED ? PLANE_FILLED_PAINT : PLANE_TRACK_PAINT;
    colors paint = splat_color(shader->zone_colors[zone]);
    if (!has(features, plane))
        return paint;
    paint = colors_multiply(paint, look_at(planes, plane, i));
    if (!has(features, PLANE_LATE) || !shader->has_late_color[zone])
        return paint;
    const floats share = saturate(late / vmax(area, splat(1e-6F)));
    return add_share(colors_scale(paint, 1 - share), splat_color(shader->late_colors[zone]), share);
}

// What the hot edge adds to the filled part's colour, which is `lit`.
INLINE colors heat(const bar_shader *shader, plane_set planes, colors lit, floats alpha, int i) {
    const floats lead = with_ripples(shader, planes, &shader->fill,
                                     shader->edge.front - value_at(planes, PLANE_ORDER, i), i);
    const floats reach = vmax(value_at(planes, PLANE_SLOPE, i) * shader->edge.width, splat(1e-9F));
    const floats t = saturate(1 - lead * shader->edge.sign / reach);
    const colors rgba = colors_scale(splat_color(shader->edge.rgba), t * t * (3 - 2 * t));
    return add_share(colors_scale(rgba, alpha), lit, -rgba.a);
}

// What a flash adds to a colour.
INLINE colors flash_change(const bar_flash *flash, colors color) {
    return (colors){(flash->color.r * color.a - color.r) * flash->strength,
                    (flash->color.g * color.a - color.g) * flash->strength,
                    (flash->color.b * color.a - color.b) * flash->strength, splat(0)};
}

// The area of some pixels that the bar covers, and the shares of that behind each front.
typedef struct {
    floats coverage, filled, trailed;
    floats depth; // in an orb, how far below the front they lie, as a share of the order
    floats gain;  // by which its liquid is brightened
} pixel_shares;

// `lead` is how far the fill's front has passed the pixels' onsets.
INLINE pixel_shares with_liquid(const bar_shader *shader, plane_set planes, pixel_shares shares,
                                floats lead, int i) {
    shares.depth = vclamp(lead - shader->front_middle, -1, 1);
    if (lane_bits(shares.filled > 0))
        shares.gain = liquid_gain(shader, planes, shares.depth, i);
    return shares;
}

// The pixels are at `edge_at` in the planes that only edges have, and at `i` in the others.
INLINE colors paint_pixels(const bar_shader *shader, plane_set planes, feature_set features,
                           pixel_shares shares, int i, int edge_at) {
    const floats coverage = shares.coverage;
    const floats reach =
        has(features, PLANE_REACH) ? coverage * value_at(planes, PLANE_REACH, edge_at) : coverage;
    const floats late =
        has(features, PLANE_LATE) ? reach * value_at(planes, PLANE_LATE, edge_at) : splat(0);
    const floats filled = reach * shares.filled;
    const floats trailed =
        has(features, FEATURE_TRAIL) ? vmax(reach * shares.trailed, filled) : filled;
    const floats unfilled = vmax(coverage - trailed, splat(0));

    // A fill that starts at an origin reaches the seam only from its late side.
    const floats late_filled =
        has(features, FEATURE_START) ? vmin(filled, late) : filled - (reach - late);
    const floats late_track = has(features, FEATURE_START) ? late - late_filled : late;
    colors paint = zone_paint(shader, planes, features, ZONE_FILLED, filled, late_filled, i);
    if (has(features, PLANE_SHEEN))
        paint = lay_over(paint, look_at(planes, PLANE_SHEEN, i), splat(1));
    colors color = colors_scale(
        zone_paint(shader, planes, features, ZONE_TRACK, unfilled, late_track, i), unfilled);
    if (has(features, FEATURE_TRAIL))
        color = add_share(color, splat_color(shader->zone_colors[ZONE_TRAIL]), trailed - filled);
    const colors lit =
        has(features, PLANE_GLOBE) && lane_bits(filled > 0) ? brighten(paint, shares.gain) : paint;

    const colors sprite = has(features, PLANE_SPRITE) ? look_at(planes, PLANE_SPRITE, i)
                                                      : splat_color((float[4]){1, 1, 1, 1});
    if (has(features, FEATURE_FLAT_TINT))
        color = add_share(colors_scale(color, sprite.a), colors_multiply(lit, sprite), filled);
    else
        color = colors_multiply(add_share(color, lit, filled), sprite);
    if (has(features, FEATURE_HOT_EDGE))
        color = add_share(color, heat(shader, planes, colors_multiply(lit, sprite), sprite.a, i),
                          filled);
    if (has(features, FEATURE_FLASH)) {
        colors own = colors_multiply(lit, sprite);
        if (has(features, FEATURE_HOT_EDGE))
            own = colors_add(own, heat(shader, planes, own, sprite.a, i));
        color = add_share(color, flash_change(&shader->flash, own), filled);
    }
    if (has(features, PLANE_EMPTY))
        color = add_share(color, look_at(planes, PLANE_EMPTY, i), unfilled);
    if (has(features, PLANE_BORDER)) {
        const colors border = colors_scale(splat_color(shader->zone_colors[ZONE_BORDER]),
                                           value_at(planes, PLANE_BORDER, edge_at));
        color = lay_over(color, border, coverage * sprite.a);
    }
    if (has(features, PLANE_GLOBE)) {
        if (lane_bits(vabs(shares.depth) < GLOW_REACH))
            color = lay_over(color, glow_color(shader, paint, shares.depth, sprite.r), coverage);
        if (!all_clear(load_pixels(planes[PLANE_GLASS] + i)))
            color = lay_over(color, look_at(planes, PLANE_GLASS, i), coverage);
    }
    color.a = vmin(color.a, splat(1));
    return color;
}

INLINE void paint_with(const bar_shader *shader, feature_set features, pixel_batch *batch) {
    const bar_batch *values = &shader->values;
    for (int i = 0, count = batch->count; i < count; i += LANES) {
        pixel_shares shares = {load(values->planes[PLANE_COVERAGE] + i), load(values->filled + i),
                               .trailed = load(values->trailed + i)};
        if (has(features, PLANE_GLOBE))
            shares = with_liquid(shader, shader->batch_planes, shares,
                                 lead_of(shader, shader->batch_planes, &shader->fill, i), i);
        store_colors(batch->color, i,
                     paint_pixels(shader, shader->batch_planes, features, shares, i, i));
    }
}

static void paint_batch(bar_shader *shader, pixel_batch *batch) {
    const feature_set rare = 1U << FEATURE_FLASH | 1U << FEATURE_START;
    if (shader->features == 0)
        paint_with(shader, 0, batch);
    else if (shader->features == 1U << PLANE_BORDER)
        paint_with(shader, 1U << PLANE_BORDER, batch);
    else if (shader->features & rare)
        paint_with(shader, shader->features, batch);
    else
        paint_with(shader, shader->features & ~rare, batch);
    for (int i = 0; i < batch->count && shader->opacity < 1; i += LANES)
        store_colors(batch->color, i, faded(load_colors(batch->color, i), shader->opacity));
}

static void fade_color(const bar_shader *shader, const float rgba[4], float result[4]) {
    const colors color = faded(splat_color(rgba), shader->opacity);
    memcpy(result, (float[4]){color.r[0], color.g[0], color.b[0], color.a[0]}, sizeof(float[4]));
}

#endif
