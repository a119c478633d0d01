// Cuts a classified row into runs.
#include "bars/shape/kernels/classify.h"

enum {
    // A shorter solid stretch costs more as a run of its own than its pixels cost to shade.
    SHORTEST_SOLID = 8
};

_Static_assert((int)MAX_RUN == WORD_PIXELS, "a run's end is found in one word");

INLINE int pixels_before(pixel_bits stops) {
    return stops ? __builtin_ctzll(stops) : WORD_PIXELS;
}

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

// Writes whole vectors, and the next run overwrites what spills.
INLINE void copy_values(scanned_row row, float *const *planes, int at, int from, int count) {
    const pixel_bits plain = bits_from(row.scan->plain, from);
#pragma GCC unroll 4
    for (plane_id plane = 0; plane < EDGE_PLANES; plane++) {
        if (!row_has(row, plane))
            continue;
        for (int i = 0; i < count; i += LANES)
            store(planes[plane] + at + i,
                  choose(lanes_of_bits((unsigned)(plain >> i)), splat(solid_value(plane)),
                         load(row.scan->values[plane] + from + i)));
    }
}

// An edge run goes on until a pixel is invisible or begins a solid run.
INLINE void cut_runs(scanned_row row, bar_spans *spans) {
    const shape_scan *scan = row.scan;
    const int words = scan->words - 1, left = spans->area.x, width = spans->area.width;
    const pixel_bits *visible = scan->visible, *solid = scan->solid;
    pixel_bits *in_edge_run = scan->in_edge_run;
    for (int word = 0; word < words; word += HALF_LANES)
        store_words(in_edge_run + word, load_words(visible + word) & ~solid_starts(solid + word));
    bar_run *run = spans->runs + spans->run_count;
    int32_t at = spans->pixel_count, edge_at = spans->edge_count;
    for (int i = 0; i < width;) {
        const pixel_bits ahead = visible[(unsigned)i / WORD_PIXELS] >> (i & 63);
        if (!(ahead & 1)) {
            i = ahead ? i + __builtin_ctzll(ahead) : (i | 63) + 1;
            continue;
        }
        int count = pixels_before(~bits_from(in_edge_run, i));
        if (count > 0) {
            *run++ = (bar_run){left + i, (int16_t)count, 0, edge_at, at, {0, 0}};
            copy_values(row, spans->planes, edge_at, i, count);
            edge_at += count;
        } else {
            count = pixels_before(~bits_from(solid, i));
            *run++ = (bar_run){left + i, (int16_t)count, 0, SOLID, at, {0, 0}};
        }
        at += count;
        i += count;
    }
    spans->run_count = (int32_t)(run - spans->runs);
    spans->pixel_count = at;
    spans->edge_count = edge_at;
}

INLINE void add_scanned_row(scanned_row row) {
    for (int word = 0; word < row.scan->words - 1; word += HALF_LANES)
        classify_words(row, word);
    cut_runs(row, &row.scan->draft->placement->spans);
}

static void add_row(const shape_scan *shared, int y, int row) {
    const shape_scan copy = *shared, *scan = &copy; // the stores below cannot alias a copy
    const bool has_more = scan->values[PLANE_REACH] || scan->values[PLANE_LATE] ||
                          scan->values[PLANE_BORDER] || scan->draft->sprite.pixels ||
                          scan->draft->silhouette.pixels;
    if (has_more)
        add_scanned_row((scanned_row){scan, y, row * scan->words, false});
    else
        add_scanned_row((scanned_row){scan, y, row * scan->words, true});
}

const shape_kernels KERNEL_TABLE = {.add_row = add_row};
