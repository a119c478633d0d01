// Ways of blending a run straight from the spans into the surface, without a batch.
#ifndef RBAR_BARS_PAINT_KERNELS_FAST_PATHS_H
#define RBAR_BARS_PAINT_KERNELS_FAST_PATHS_H

#include "bars/paint/kernels/paint.h"
#include "raster/kernels/over.h"

enum {
    FITS_IN_CACHE = 1 << 17, // pixels
    TWO_LOOKS = 1 << PLANE_SPRITE | 1 << PLANE_EMPTY,
    ORB_FEATURES = 1 << PLANE_SPRITE | 1 << PLANE_GLASS | 1 << PLANE_GLOBE | 1 << PLANE_ACROSS,
};

typedef struct {
    uint8_t *pixels; // the first, in the surface
    int at;          // its place in the spans' planes
    int count;
    pixel_layout layout;
    float opacity;
} direct_run;

INLINE uint8_t *pixel_of(direct_run run, int i) {
    return run.pixels + (ptrdiff_t)i * 4;
}

INLINE pixels load_at(direct_run run, int i) {
    return load_from(pixel_of(run, i), run.layout);
}

INLINE void store_at(direct_run run, int i, pixels value) {
    store_to(pixel_of(run, i), value, run.layout);
}

// Works in whole vectors, with no coverage in the lanes beyond the run, which leaves those as they
// are. The colour is in the order of the surface's bytes.
INLINE void blend_edge(direct_run run, const float *coverage, const float rgba[4]) {
    for (int i = 0; i == 0 || i < run.count; i += LANES) {
        const floats area =
            (floats)((ints)load(coverage + run.at + i) & first_lanes(run.count - i));
        const colors source = faded(colors_scale(splat_color(rgba), area), run.opacity);
        const pixels behind = load_pixels(pixel_of(run, i));
        store_pixels(pixel_of(run, i), in_all_lanes(behind == 0)
                                           ? over_clear(source, run.layout.premultiplied)
                                           : over(source, behind, run.layout.premultiplied));
    }
}

// The runs below are at least a vector long. Their last vector ends with them, and so overlaps the
// one before in its first `done` lanes.
// NOLINTBEGIN(bugprone-macro-parentheses): `i` and `done` are declared here
#define FOR_EACH_VECTOR(run, i, done)                                                              \
    for (int next = 0, i, done;                                                                    \
         (i) = mini(next, (run).count - LANES), (done) = next - (i), next < (run).count;           \
         next += LANES)
// NOLINTEND(bugprone-macro-parentheses)

INLINE void blend_vector(direct_run run, int i, int done, colors source) {
    source = faded(source, run.opacity);
    if (in_all_lanes(source.a == 1)) {
        store_at(run, i, replace(source));
        return;
    }
    const pixels behind = load_at(run, i);
    const pixels blended = in_all_lanes((behind == 0) | first_lanes(done))
                               ? over_clear(source, run.layout.premultiplied)
                               : over(source, behind, run.layout.premultiplied);
    store_at(run, i,
             done ? (pixels)choose(first_lanes(done), (floats)behind, (floats)blended) : blended);
}

INLINE void blend_look_vector(direct_run run, int i, int done, const zone_plan *plan) {
    const pixels texels = load_pixels(plan->look + run.at + i);
    if (plan->tint)
        blend_vector(run, i, done,
                     colors_multiply(splat_color(plan->tint), unpack_premultiplied(texels)));
    else if (run.opacity == 1 && all_opaque(texels))
        store_at(run, i, texels);
    else
        blend_vector(run, i, done, unpack_premultiplied(texels));
}

INLINE void blend_look(direct_run run, zone_plan plan) {
    FOR_EACH_VECTOR (run, i, done)
        blend_look_vector(run, i, done, &plan);
}

// The shares of solid pixels, whose onsets the fill's front has passed by `lead`.
INLINE pixel_shares shares_by_onsets(const bar_shader *shader, plane_set planes,
                                     feature_set features, floats lead, int at) {
    const floats filled = share_after(shader, planes, lead, at);
    return (pixel_shares){
        splat(1), filled,
        .trailed =
            has(features, FEATURE_TRAIL)
                ? share_after(shader, planes, lead_of(shader, planes, &shader->trail, at), at)
                : filled};
}

INLINE void blend_onsets_with(const bar_shader *shader, feature_set features, direct_run run) {
    const float *const *planes = (const float *const *)shader->placement->spans.planes;
    const zone_plan filled = shader->zones[ZONE_FILLED], track = shader->zones[ZONE_TRACK];
    FOR_EACH_VECTOR (run, i, done) {
        const int at = run.at + i;
        const pixel_shares shares = shares_by_onsets(
            shader, planes, features, lead_of(shader, planes, &shader->fill, at), at);
        if (filled.look && in_all_lanes(shares.filled == 1))
            blend_look_vector(run, i, done, &filled);
        else if (track.look && in_all_lanes(shares.trailed == 0))
            blend_look_vector(run, i, done, &track);
        else
            blend_vector(run, i, done, paint_pixels(shader, planes, features, shares, at, 0));
    }
}

// A solid run has nothing in the edge planes.
INLINE feature_set solid_features(const bar_shader *shader) {
    return shader->features >> EDGE_PLANES << EDGE_PLANES;
}

// Where in the planes to prefetch. A front crosses the next rows in much the same place, in pieces
// too short for the processor to guess.
INLINE int rows_ahead(const bar_spans *spans, direct_run run) {
    return mini(run.at + 2 * spans->area.width, spans->pixel_count - run.count);
}

// A solid run that a front by onsets crosses.
static void blend_onsets(const bar_shader *shader, direct_run run) {
    const feature_set features = solid_features(shader);
    const bar_spans *spans = &shader->placement->spans;
    const int ahead = rows_ahead(spans, run);
    for (plane_id plane = EDGE_PLANES; plane < PLANE_COUNT && spans->pixel_count > FITS_IN_CACHE;
         plane++)
        for (int i = 0; i < run.count && spans->planes[plane]; i += 16)
            __builtin_prefetch(spans->planes[plane] + ahead + i);
    if (features == TWO_LOOKS)
        blend_onsets_with(shader, TWO_LOOKS, run);
    else
        blend_onsets_with(shader, features & ~(1U << PLANE_GLOBE), run);
}

// A front by onsets between an opaque sprite and an opaque empty picture. Their shares add up to
// exactly 1, so neither an alpha nor what lies behind is needed.

// `opaque` is that of a solid run.
INLINE bool can_cross_fade(const bar_shader *shader, unsigned opaque) {
    const unsigned copies = shader->zones[ZONE_FILLED].copies | shader->zones[ZONE_TRACK].copies;
    return solid_features(shader) == TWO_LOOKS && (copies & opaque) == TWO_LOOKS;
}

// What paint_pixels() and replace() make of one channel.
INLINE pixels mix_channel(pixels sprite, pixels empty, floats share, int channel) {
    const floats mixed = channel_of(sprite, channel) * (1.0F / 255) * share +
                         channel_of(empty, channel) * (1.0F / 255) * (1 - share);
    return round_to_channel(mixed * 255, channel);
}

INLINE pixels mix_opaque(pixels sprite, pixels empty, floats share) {
    return mix_channel(sprite, empty, share, 0) | mix_channel(sprite, empty, share, 1) |
           mix_channel(sprite, empty, share, 2) | 255U << BYTE_SHIFT(3);
}

// Inside the loop that sorts the runs, this one would be short of registers.
__attribute__((noinline)) static void cross_fade(const bar_shader *shader, direct_run run) {
    const bar_spans *spans = &shader->placement->spans;
    float *const *planes = spans->planes;
    const float *onsets = planes[PLANE_ONSET] + run.at, *rates = planes[PLANE_RATE] + run.at;
    const float *sprite = planes[PLANE_SPRITE] + run.at, *empty = planes[PLANE_EMPTY] + run.at;
    const float threshold = shader->fill.threshold, feather = shader->source->desc.feather;
    const ptrdiff_t ahead = rows_ahead(spans, run) - run.at;
    FOR_EACH_VECTOR (run, i, done) {
        (void)done; // what is written twice is the same both times
        __builtin_prefetch(onsets + ahead + i);
        __builtin_prefetch(rates + ahead + i);
        __builtin_prefetch(sprite + ahead + i);
        __builtin_prefetch(empty + ahead + i);
        const floats lead = threshold - load(onsets + i), rate = load(rates + i);
        if (in_all_lanes(lead * rate >= 1))
            store_at(run, i, load_pixels(sprite + i));
        else if (in_all_lanes(lead * rate <= 0))
            store_at(run, i, load_pixels(empty + i));
        else
            store_at(run, i,
                     mix_opaque(load_pixels(sprite + i), load_pixels(empty + i),
                                filled_share(feather, lead, rate)));
    }
}

// ---- Solid runs that an edge of a front may cross.
//
// Most of such a run is still in one zone. Covering many runs at once finds the few vectors that
// are not, and only those are painted.

// The pixels of one run that lie behind a front.
typedef struct {
    pixel_bits whole, edge;
    const float *shares;
} run_coverage;

// Each run has a word of the coverage to itself.
INLINE void cover_crossed(const bar_shader *shader, const bar_front *front,
                          const crossed_runs *runs, crossed_coverage *covered) {
    memset(covered->whole, 0, sizeof covered->whole);
    memset(covered->edge, 0, sizeof covered->edge);
    memset(covered->shares, 0, (size_t)runs->count * WORD_PIXELS * sizeof(float));
    if (isfinite(front->threshold))
        shader->geometry->coverage(
            &front->region, runs->spans, runs->count,
            &(pixel_coverage){covered->whole, covered->edge, covered->shares});
}

// With a trail, one front may be clear of the run. As in run_shares(), it then covers all or
// nothing, even beside the start of a sweep, where its region leaves a sliver of TIE_BREAK.
INLINE run_coverage coverage_of(const bar_front *front, const crossed_coverage *covered,
                                const crossed_runs *runs, int n) {
    static const float none[WORD_PIXELS];
    if (front->threshold >= runs->orders[n].high)
        return (run_coverage){~(pixel_bits)0, 0, none};
    if (front->threshold <= runs->orders[n].low)
        return (run_coverage){0, 0, none};
    return (run_coverage){covered->whole[n], covered->edge[n] & ~covered->whole[n],
                          covered->shares + (ptrdiff_t)n * WORD_PIXELS};
}

INLINE floats shares_from(run_coverage run, int i) {
    return choose(lanes_of_bits((unsigned)(run.whole >> i)), splat(1), load(run.shares + i));
}

INLINE void blend_flat_vector(direct_run run, int i, int done, const flat_color *flat) {
    const pixels behind = load_pixels(pixel_of(run, i));
    const pixels blended = flat->color[3] == 1 || in_all_lanes((behind == 0) | first_lanes(done))
                               ? (pixels){0} + flat->on_clear
                               : over(splat_color(flat->color), behind, run.layout.premultiplied);
    store_pixels(pixel_of(run, i),
                 (pixels)choose(first_lanes(done), (floats)behind, (floats)blended));
}

INLINE void blend_crossed_run(const bar_shader *shader, feature_set features, direct_run run,
                              run_coverage fill, run_coverage trail) {
    const float *const *planes = (const float *const *)shader->placement->spans.planes;
    const pixel_bits lanes = (1U << LANES) - 1;
    const pixel_bits touched = fill.whole | fill.edge | trail.whole | trail.edge;
    FOR_EACH_VECTOR (run, i, done) {
        const zone_plan *plan = (fill.whole >> i & lanes) == lanes ? &shader->zones[ZONE_FILLED]
                                : (touched >> i & lanes) == 0      ? &shader->zones[ZONE_TRACK]
                                                                   : NULL;
        const pixel_shares shares = {splat(1), shares_from(fill, i),
                                     .trailed = shares_from(trail, i)};
        if (plan && plan->is_hidden)
            continue;
        if (plan && plan->is_flat)
            blend_flat_vector(run, i, done, &plan->color);
        else if (plan && plan->look)
            blend_look_vector(run, i, done, plan);
        else
            blend_vector(run, i, done,
                         paint_pixels(shader, planes, features, shares, run.at + i, 0));
    }
}

static void blend_crossed(bar_shader *shader, const draw_surface *surface) {
    crossed_runs *runs = &shader->crossed;
    if (runs->count == 0)
        return;
    const feature_set features = solid_features(shader) & ~(1U << PLANE_GLOBE);
    cover_crossed(shader, &shader->fill, runs, &runs->fill);
    if (shader->has_trail)
        cover_crossed(shader, &shader->trail, runs, &runs->trail);
    for (int n = 0; n < runs->count; n++) {
        const covered_span span = runs->spans[n];
        const direct_run run = {surface_pixel(surface, span.from, span.y), runs->places[n],
                                span.to - span.from, surface->layout, shader->opacity};
        const run_coverage fill = coverage_of(&shader->fill, &runs->fill, runs, n);
        const run_coverage trail =
            shader->has_trail ? coverage_of(&shader->trail, &runs->trail, runs, n) : fill;
        if (features == 0)
            blend_crossed_run(shader, 0, run, fill, fill);
        else if (features == 1U << FEATURE_TRAIL)
            blend_crossed_run(shader, 1U << FEATURE_TRAIL, run, fill, trail);
        else
            blend_crossed_run(shader, features, run, fill, trail);
    }
    runs->count = 0;
}

// The run is at least a vector long.
INLINE void add_crossed(bar_shader *shader, const draw_surface *surface, pixel_span span, int at,
                        order_range orders) {
    crossed_runs *runs = &shader->crossed;
    runs->spans[runs->count] =
        (covered_span){span.y, span.from, span.to, runs->count * WORD_PIXELS};
    runs->places[runs->count] = at;
    runs->orders[runs->count] = orders;
    if (++runs->count == MOST_CROSSED)
        blend_crossed(shader, surface);
}

// ---- Runs whose paint is worked out for each pixel.

INLINE bar_zone zone_of(const bar_shader *shader, const zone_plan *plan) {
    return (bar_zone)(plan - shader->zones);
}

INLINE pixel_shares shares_in(bar_zone zone) {
    return (pixel_shares){splat(1), splat(zone == ZONE_FILLED ? 1 : 0),
                          .trailed = splat(zone == ZONE_TRACK ? 0 : 1)};
}

static void blend_zone(const bar_shader *shader, bar_zone zone, direct_run run) {
    const feature_set features = solid_features(shader) & ~(1U << PLANE_GLOBE);
    const float *const *planes = (const float *const *)shader->placement->spans.planes;
    FOR_EACH_VECTOR (run, i, done)
        blend_vector(run, i, done,
                     paint_pixels(shader, planes, features, shares_in(zone), run.at + i, 0));
}

// The same for a run on an edge, in whole vectors. `run.at` is its place in the edges' planes.
INLINE void blend_zone_edge_with(const bar_shader *shader, feature_set features, bar_zone zone,
                                 direct_run run, int at) {
    const float *const *planes = (const float *const *)shader->placement->spans.planes;
    pixel_shares shares = shares_in(zone);
    for (int i = 0; i < run.count; i += LANES) {
        shares.coverage = load(planes[PLANE_COVERAGE] + run.at + i);
        const colors source =
            faded(paint_pixels(shader, planes, features, shares, at + i, run.at + i), run.opacity);
        const pixels behind = load_at(run, i);
        const pixels blended = over(source, behind, run.layout.premultiplied);
        store_at(run, i,
                 (pixels)choose(first_lanes(run.count - i), (floats)blended, (floats)behind));
    }
}

static void blend_zone_edge(const bar_shader *shader, bar_zone zone, direct_run run, int at) {
    const feature_set features = shader->features & ~(1U << PLANE_GLOBE);
    if (features == 1U << PLANE_BORDER)
        blend_zone_edge_with(shader, 1U << PLANE_BORDER, zone, run, at);
    else
        blend_zone_edge_with(shader, features, zone, run, at);
}

// Where in the planes a run's nth vector starts.
INLINE int vector_at(direct_run run, int n) {
    return run.at + mini(n * LANES, run.count - LANES);
}

// An orb's pixel takes a long chain of steps. Each goes over the whole run before the next, since
// short loops keep more vectors under way than one long one.
INLINE void blend_liquid_with(const bar_shader *shader, feature_set features, const zone_plan *plan,
                              direct_run run) {
    const float *const *planes = (const float *const *)shader->placement->spans.planes;
    const int count = (run.count + LANES - 1) / LANES;
    floats leads[MAX_RUN / LANES];
    pixel_shares shares[MAX_RUN / LANES];
    colors painted[MAX_RUN / LANES];
    for (int n = 0; n < count; n++)
        leads[n] = lead_of(shader, planes, &shader->fill, vector_at(run, n));
    for (int n = 0; n < count; n++) {
        shares[n] = plan ? shares_in(zone_of(shader, plan))
                         : shares_by_onsets(shader, planes, features, leads[n], vector_at(run, n));
        shares[n] = with_liquid(shader, planes, shares[n], leads[n], vector_at(run, n));
    }
    for (int n = 0; n < count; n++) {
        pixel_shares solid = shares[n];
        solid.coverage = splat(1); // as a constant
        painted[n] = paint_pixels(shader, planes, features, solid, vector_at(run, n), 0);
    }
    FOR_EACH_VECTOR (run, i, done)
        blend_vector(run, i, done, painted[(i + done) / LANES]);
}

// `plan` is that of the zone in which the run lies, or NULL if a front crosses it.
static void blend_liquid(const bar_shader *shader, const zone_plan *plan, direct_run run) {
    const feature_set features = solid_features(shader);
    if (features == ORB_FEATURES)
        blend_liquid_with(shader, ORB_FEATURES, plan, run);
    else
        blend_liquid_with(shader, features, plan, run);
}

#endif
