// The passes over a mask's pixels and over its field. They are written once, in kernels/, and each
// isa_*.c compiles them into one of these tables.
#ifndef RBAR_BARS_MASK_KERNELS_H
#define RBAR_BARS_MASK_KERNELS_H

#include "bars/desc/desc.h"
#include "bars/geometry/nearest.h"
#include "bars/mask/field.h"
#include "core/context.h"

enum {
    CORE_MARGIN = 2, // how far ringing reaches in from an outline
    // Columns are smoothed this many at a time, so that each visit to a row takes several cache
    // lines.
    LINES_AT_ONCE = 64,
    LINE_PADDING = 16, // values after a line that a kernel may use
};

enum {
    WIDE_LEVEL = 257, // one 8-bit level, at 16 bits
    WIDE_MAX = 65535,
    FLAT_TOLERANCE = 3 * WIDE_LEVEL, // dither and noise leave this much
};

// How far resizing may take a level near an outline, as a share of all levels.
#define MOST_RINGING 0.1

// One channel of a mask, where the mask is visible.
typedef struct {
    rbar_channel channel;
    int low, high;
    int least_alpha, most_alpha; // of all pixels
    int64_t all_alpha;           // their sum
    bool coarse;                 // holds no more than 8 bits
    bool bled;                   // its levels go on under its transparent pixels
} mask_survey;

typedef struct {
    rbar_channel channel;
    int outside, inside;
} mask_tones;

// How many pixels are within a tolerance of the inside tone, and how many of neither tone.
typedef struct {
    int64_t inside, between;
} tone_counts;

// Which of a channel's levels have the orders 0 and 1.
typedef struct {
    rbar_channel channel;
    int first, last;
} order_levels;

// Each line has room for LINE_PADDING more values.
typedef struct {
    float *lines; // a row, or the columns that are smoothed at once
    double *sums; // of the longest line, with as much padding before them
} smoothing_memory;

// A dome's cells of one colour of a chessboard, side by side. Its width is odd, so cell i has the
// colour i % 2, and is at i / 2 among those.
typedef struct {
    double *squares, *weights;
} board_half;

typedef struct {
    // Fills in all of a survey but `bled`.
    mask_survey (*survey)(const rbar_image *mask, rbar_channel channel);
    bool (*is_bled)(const rbar_image *mask, rbar_channel channel);
    // Whether more than `count` of the most opaque pixels are below one level, and as many above
    // another. It looks at only some of the rows, so a no tells nothing.
    bool (*spreads_beyond)(const rbar_image *mask, const mask_survey *survey, int low, int high,
                           int64_t count);
    // Sums the square of the alpha for each 8-bit level.
    void (*weigh_levels)(const rbar_image *mask, rbar_channel channel, int64_t weights[256]);
    // The alpha of the pixels that are off a level. This and the counts below stop at `enough`.
    int64_t (*weigh_off_level)(const rbar_image *mask, const mask_survey *survey, int level,
                               int64_t enough);
    // The commonest level within a quarter of the way from the inside tone to the outside one.
    int (*commonest_inside)(const rbar_image *mask, mask_tones tones);
    // Pixels that are further from the outside tone than their neighbours, but within `margin`.
    int64_t (*count_specks)(const rbar_image *mask, mask_tones tones, int margin, int64_t enough);
    tone_counts (*count_tones)(const rbar_image *mask, mask_tones tones, int tolerance,
                               int64_t enough_between);
    // Pixels of neither tone whose slope would take more than `widest_edge` from tone to tone.
    int64_t (*count_gentle)(const rbar_image *mask, mask_tones tones, int tolerance,
                            double widest_edge, int64_t enough);

    // Sets the alpha to the channel's share of the way from the outside tone to the inside one.
    void (*extract_shape)(const rbar_image *mask, mask_tones tones, const rbar_image *shape);
    void (*extract_order)(const rbar_image *mask, order_levels levels, const order_field *field);

    // Seeds each texel that has at least this alpha CORE_MARGIN around it, and flags the other
    // visible ones as on the rim.
    void (*find_core)(const rbar_image *shape, int least_alpha, int32_t *seeds, uint8_t *on_rim);

    // Brings each texel back to within a step of what `rough` holds, or of what the mask gives.
    void (*keep_near_field)(const order_field *field, const float *rough);
    void (*keep_near_mask)(const order_field *field, const rbar_image *mask, order_levels levels);

    // Over-relaxes `count` cells. `left` holds the squares of their left neighbours, among those of
    // the other colour. `half_width` is the dome's, rounded down.
    void (*relax)(board_half cells, const double *left, int count, int half_width, double haste);
} mask_kernels;

extern const mask_kernels rbar_priv_mask_portable, rbar_priv_mask_avx2;

// Smoothing is long runs of arithmetic, and so has a table that is also made for sixteen lanes.
typedef struct {
    // Smooths the rows and then the columns, however far that moves a texel.
    void (*smooth)(const order_field *field, const smoothing_memory *memory);
} smoothing_kernels;

extern const smoothing_kernels rbar_priv_smoothing_portable, rbar_priv_smoothing_avx2,
    rbar_priv_smoothing_avx512;

static inline const mask_kernels *mask_kernels_of(const rbar_context *context) {
    return KERNELS_FOR(context->isa, rbar_priv_mask);
}

#endif
