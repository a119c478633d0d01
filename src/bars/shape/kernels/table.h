// Finds which pixels of a strip are visible and which are solid, and the values of those between.
//
// Only the vectors that hold an edge, a border or an image are looked at. The bits tell the rest.
#ifndef RBAR_BARS_SHAPE_KERNELS_TABLE_H
#define RBAR_BARS_SHAPE_KERNELS_TABLE_H

#include "bars/shape/shape.h"
#include "raster/doubles.h"

// Far below one level of 255, and far above the rounding where two pieces of a region meet.
#define NEGLIGIBLE 1e-4F

typedef pixel_bits bit_words __attribute__((vector_size(8 * HALF_LANES)));

_Static_assert(WORDS_AT_ONCE % HALF_LANES == 0, "a strip is whole vectors of words");

INLINE bit_words load_words(const pixel_bits *from) {
    return (bit_words)load_pixels(from);
}

INLINE void store_words(pixel_bits *to, bit_words value) {
    store_pixels(to, (pixels)value);
}

// Where `is_bare` is a constant, the compiler leaves out the planes that are not there.
INLINE bool scan_has(const shape_scan *scan, plane_id plane) {
    return plane == PLANE_COVERAGE || (!scan->is_bare && scan->strips[plane].shares);
}

// A kernel works on a copy, which its stores cannot alias, and in which `is_bare` is a constant.
INLINE shape_scan *copy_scan(shape_scan *copy, const shape_scan *scan, bool is_bare) {
    *copy = *scan;
    copy->is_bare = is_bare;
    return copy;
}

// A vector of pixels.
typedef struct {
    int at;   // in the strips
    int i, y; // `i` counts from the window's left side
} scanned_vector;

INLINE floats coverage_at(const shape_scan *scan, plane_id plane, int at) {
    const pixel_coverage *strip = &scan->strips[plane];
    const pixel_bits whole = strip->whole[(unsigned)at / WORD_PIXELS] >> (at & 63);
    return choose(lanes_of_bits((unsigned)whole), splat(1), load(strip->shares + at));
}

INLINE floats alphas_of(const bar_draft *draft, const rbar_image *image, scanned_vector place) {
    const uint8_t *first = window_pixel(draft, image, draft->window.x + place.i, place.y);
    return channel_of(load_first(first, image->width - place.i), 3);
}

// The share of the pixels' cover that the border lies over.
INLINE floats border_shares(const shape_scan *scan, floats coverage, scanned_vector place) {
    const bar_draft *draft = scan->draft;
    if (!draft->depths) {
        const floats inside = coverage_at(scan, PLANE_BORDER, place.at);
        return choose(coverage > inside, 1 - inside / coverage, splat(0));
    }
    const rbar_rect window = draft->window;
    const float width = draft->source->desc.border;
    const float *depths = draft->depths + (ptrdiff_t)(place.y - window.y) * window.width + place.i;
    const floats shares =
        saturate(width + 0.5F - (floats)load_first(depths, window.width - place.i));
    if (draft->source->desc.no_aa)
        return choose(shares >= 0.5F, splat(1), splat(0));
    // Out where the shape fades, a border thinner than a pixel still only tints it.
    return vmin(shares, splat(2 * width));
}

INLINE void apply_images(const bar_draft *draft, floats *coverage, floats *reach,
                         scanned_vector place) {
    if (draft->silhouette.pixels)
        *(draft->empty.pixels ? reach : coverage) *=
            alphas_of(draft, &draft->silhouette, place) / 255;
    if (!draft->sprite.pixels)
        return;
    // The sprite multiplies every paint, so only an empty look can show where it is transparent.
    floats alphas = alphas_of(draft, &draft->sprite, place);
    if (draft->empty.pixels)
        alphas += alphas_of(draft, &draft->empty, place);
    *coverage = choose(alphas > 0, *coverage, splat(0));
}

// Stores a plane's values, and gives the lanes in which they are as in a solid run.
INLINE ints keep_values(const shape_scan *scan, plane_id plane, floats values, int at) {
    if (!scan_has(scan, plane))
        return ~(ints){0};
    store(scan->strips[plane].shares + at, values);
    return vabs(values - solid_value(plane)) < NEGLIGIBLE;
}

typedef struct {
    pixel_bits visible, solid;
} pixel_classes;

INLINE pixel_classes classify_vector(const shape_scan *scan, scanned_vector place) {
    const int at = place.at;
    // The shares of a bare outline are its values, since each pixel that it covers wholly is plain.
    if (scan->is_bare) {
        const floats shares = load(scan->strips[PLANE_COVERAGE].shares + at);
        return (pixel_classes){lane_bits(shares >= NEGLIGIBLE), lane_bits(1 - shares < NEGLIGIBLE)};
    }
    const floats none = splat(0);
    floats coverage = coverage_at(scan, PLANE_COVERAGE, at);
    floats reach = scan_has(scan, PLANE_REACH) ? coverage_at(scan, PLANE_REACH, at) : none;
    const floats late = scan_has(scan, PLANE_LATE) ? coverage_at(scan, PLANE_LATE, at) : none;
    const floats border =
        scan_has(scan, PLANE_BORDER) ? border_shares(scan, coverage, place) : none;
    apply_images(scan->draft, &coverage, &reach, place);
    const ints solid = keep_values(scan, PLANE_COVERAGE, coverage, at) &
                       keep_values(scan, PLANE_REACH, reach, at) &
                       keep_values(scan, PLANE_LATE, late, at) &
                       keep_values(scan, PLANE_BORDER, border, at);
    return (pixel_classes){lane_bits(coverage >= NEGLIGIBLE), lane_bits(solid)};
}

// Finds the plain and the open pixels in a vector of words.
INLINE void classify_by_bits(const shape_scan *scan, int word) {
    const bit_words none = {0}, whole = load_words(scan->strips[PLANE_COVERAGE].whole + word);
    bit_words plain = !scan->is_bare && scan->has_cutouts ? none : whole, edges = none;
#pragma GCC unroll 4
    for (plane_id plane = 0; plane < EDGE_PLANES; plane++) {
        if (!scan_has(scan, plane))
            continue;
        const pixel_coverage *strip = &scan->strips[plane];
        plain &=
            plane == PLANE_LATE ? ~load_words(strip->edge + word) : load_words(strip->whole + word);
        edges |= load_words(strip->edge + word);
    }
    store_words(scan->plain + word, plain);
    store_words(scan->visible + word, plain);
    store_words(scan->solid + word, plain);
    store_words(scan->open + word, edges | (whole & ~plain));
}

// One bit for each word from this one on that has an open pixel, for up to 64 words.
INLINE pixel_bits open_words(const shape_scan *scan, int first, int end) {
    pixel_bits words = 0;
    for (int word = first; word < mini(end, first + WORD_PIXELS); word += HALF_LANES)
        words |= (pixel_bits)dlane_bits((longs)(load_words(scan->open + word) != 0))
                 << (word - first);
    return words;
}

// Takes the first vector that has any bits out of a word, and gives its first pixel.
INLINE int take_vector(pixel_bits *bits) {
    const int first = __builtin_ctzll(*bits) & -LANES;
    *bits &= ~(pixel_bits)0 << LANES << first;
    return first;
}

INLINE void classify_by_values(const shape_scan *scan, int top, int word) {
    const int i = word % scan->words * WORD_PIXELS, y = top + word / scan->words;
    pixel_classes classes = {scan->plain[word], scan->plain[word]};
    pixel_bits open = scan->open[word];
    do {
        const int first = take_vector(&open);
        const pixel_classes some =
            classify_vector(scan, (scanned_vector){word * WORD_PIXELS + first, i + first, y});
        classes.visible |= some.visible << first;
        classes.solid |= some.solid << first;
    } while (open);
    scan->visible[word] = classes.visible;
    scan->solid[word] = classes.solid;
}

enum {
    // A shorter solid stretch costs more as a run of its own than its pixels cost to shade.
    SHORTEST_SOLID = 8
};

// The pixels of some words at which SHORTEST_SOLID solid ones begin. Each step doubles the length.
INLINE bit_words solid_starts(const pixel_bits *solid) {
    bit_words here = load_words(solid), next = load_words(solid + 1);
#pragma GCC unroll 3
    for (int length = 1; length < SHORTEST_SOLID; length *= 2) {
        here &= here >> length | next << (WORD_PIXELS - length);
        next &= next >> length;
    }
    return here;
}

INLINE void classify_strip(const shape_scan *scan, int top, int count) {
    const int end = count * scan->words;
    for (int word = 0; word < end; word += HALF_LANES)
        classify_by_bits(scan, word);
    for (int first = 0; first < end; first += WORD_PIXELS)
        for (pixel_bits words = open_words(scan, first, end); words; words &= words - 1)
            classify_by_values(scan, top, first + __builtin_ctzll(words));
    for (int word = 0; word < end; word += HALF_LANES)
        store_words(scan->starts + word, solid_starts(scan->solid + word));
}

static void classify(const shape_scan *scan, int top, int count) {
    shape_scan copy;
    if (scan->is_bare)
        classify_strip(copy_scan(&copy, scan, true), top, count);
    else
        classify_strip(copy_scan(&copy, scan, false), top, count);
}

INLINE void clear_plane(const shape_scan *scan, pixel_coverage strip, int end) {
    for (int first = 0; first < end; first += WORD_PIXELS) {
        for (pixel_bits words = open_words(scan, first, end); words; words &= words - 1) {
            const ptrdiff_t word = first + __builtin_ctzll(words);
            for (pixel_bits open = scan->open[word]; open;)
                store(strip.shares + word * WORD_PIXELS + take_vector(&open), splat(0));
        }
    }
    memset(strip.whole, 0, (size_t)end * sizeof(pixel_bits));
    memset(strip.edge, 0, (size_t)end * sizeof(pixel_bits));
}

static void clear(const shape_scan *shared, int count) {
    const shape_scan scan = *shared;
    for (plane_id plane = 0; plane < EDGE_PLANES; plane++)
        if (scan_has(&scan, plane))
            clear_plane(&scan, scan.strips[plane], count * scan.words);
}

// ---- Cuts a classified row into runs.

_Static_assert((int)MAX_RUN == WORD_PIXELS, "the bits of a run fit one word");

// Writes whole vectors, and the next run overwrites what spills.
INLINE void copy_values(const shape_scan *scan, float *const *planes, int at, int from, int count) {
    const pixel_bits plain = bits_from(scan->plain, from);
#pragma GCC unroll 4
    for (plane_id plane = 0; plane < EDGE_PLANES; plane++) {
        if (!scan_has(scan, plane))
            continue;
        for (int i = 0; i < count; i += LANES)
            store(planes[plane] + at + i,
                  choose(lanes_of_bits((unsigned)(plain >> i)), splat(solid_value(plane)),
                         load(scan->strips[plane].shares + from + i)));
    }
}

typedef struct {
    bar_run *run;        // the next
    int32_t at, edge_at; // where its values go
    int from;            // in the strips, the first pixel that is in no run yet
    int left;            // from a place in the strips to the screen
} run_cutter;

INLINE void cut_run(run_cutter *self, int count, int32_t edge_at) {
    *self->run++ = (bar_run){self->left + self->from, (int16_t)count, 0, edge_at, self->at, {0, 0}};
    self->at += count;
    self->from += count;
}

// Solid runs may begin at any pixel before `to`, so the solid pixels go on beyond that.
INLINE void cut_solid_runs(run_cutter *self, int to) {
    while (self->from < to)
        cut_run(self, mini(to + SHORTEST_SOLID - 1 - self->from, MAX_RUN), SOLID);
}

INLINE void cut_edge_runs(run_cutter *self, const shape_scan *scan, float *const *planes, int to) {
    while (self->from < to) {
        const int count = mini(to - self->from, MAX_RUN);
        copy_values(scan, planes, self->edge_at, self->from, count);
        cut_run(self, count, self->edge_at);
        self->edge_at += count;
    }
}

// Goes from one change of class to the next, so that no run waits for the length of the last.
INLINE void cut_runs(const shape_scan *scan, int row) {
    bar_spans *spans = &scan->draft->placement->spans;
    const int first = row * scan->words;
    run_cutter cutter = {spans->runs + spans->run_count, spans->pixel_count, spans->edge_count,
                         .left = spans->area.x - first * WORD_PIXELS};
    pixel_bits visible = 0, starts = 0;
    for (int word = first; word < first + scan->words; word++) {
        // The classes of the pixels to the left of the word's.
        const pixel_bits was_visible = scan->visible[word] << 1 | visible >> 63,
                         was_start = scan->starts[word] << 1 | starts >> 63;
        visible = scan->visible[word];
        starts = scan->starts[word];
        for (pixel_bits changes = (visible ^ was_visible) | (starts ^ was_start); changes;
             changes &= changes - 1) {
            const int bit = __builtin_ctzll(changes), to = word * WORD_PIXELS + bit;
            if (was_start >> bit & 1)
                cut_solid_runs(&cutter, to);
            else if (was_visible >> bit & 1)
                cut_edge_runs(&cutter, scan, spans->planes, to);
            else
                cutter.from = to;
        }
    }
    spans->run_count = (int32_t)(cutter.run - spans->runs);
    spans->pixel_count = cutter.at;
    spans->edge_count = cutter.edge_at;
}

static void add_row(const shape_scan *scan, int row) {
    shape_scan copy;
    if (scan->is_bare)
        cut_runs(copy_scan(&copy, scan, true), row);
    else
        cut_runs(copy_scan(&copy, scan, false), row);
}

const shape_kernels KERNEL_TABLE = {.classify = classify, .add_row = add_row, .clear = clear};

#endif
