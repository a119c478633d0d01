// What becomes of transparent pixels before an image goes to an engine.
#include "radialbar/io.h"

#include <stdlib.h>
#include <string.h>

#include "core/context.h"
#include "core/image.h"

enum {
    ALPHA = 3,
    BLOCK = 16, // pixels that are passed over at once where they are all alike
    WORD = 64,  // pixels in one word of a row of bits
    REACH = 2,
    WINDOW = 2 * REACH + 1,
};

typedef uint32_t four_pixels __attribute__((vector_size(16)));

static uint8_t *pixel_at(uint8_t *row, int x) {
    return row + (ptrdiff_t)x * 4;
}

static bool is_zero(four_pixels pixels) {
    uint64_t halves[2];
    memcpy(halves, &pixels, sizeof halves);
    return (halves[0] | halves[1]) == 0;
}

typedef enum {
    BLOCK_ZERO, // transparent, and black already
    BLOCK_VISIBLE,
    BLOCK_MIXED,
} block_kind;

static inline block_kind classify_block(const uint8_t *pixels) {
    four_pixels a, b, c, d;
    memcpy(&a, pixels, sizeof a);
    memcpy(&b, pixels + 16, sizeof b);
    memcpy(&c, pixels + 32, sizeof c);
    memcpy(&d, pixels + 48, sizeof d);
    if (is_zero(a | b | c | d))
        return BLOCK_ZERO;
    uint32_t alpha;
    memcpy(&alpha, (const uint8_t[4]){[ALPHA] = 255}, sizeof alpha);
    const four_pixels transparent = (four_pixels)(((a & alpha) == 0) | ((b & alpha) == 0) |
                                                  ((c & alpha) == 0) | ((d & alpha) == 0));
    return is_zero(transparent) ? BLOCK_VISIBLE : BLOCK_MIXED;
}

// Blackens the transparent ones among up to BLOCK pixels, and gives a bit for each visible one.
static inline uint64_t clear_block(uint8_t *pixels, int count) {
    const block_kind kind = count == BLOCK ? classify_block(pixels) : BLOCK_MIXED;
    if (kind != BLOCK_MIXED)
        return kind == BLOCK_VISIBLE ? (1U << BLOCK) - 1 : 0;
    uint64_t visible = 0;
    for (int x = 0; x < count; x++) {
        if (pixel_at(pixels, x)[ALPHA])
            visible |= 1U << x;
        else
            memset(pixel_at(pixels, x), 0, 4);
    }
    return visible;
}

static int words_in_row(const rbar_image *image) {
    return (image->width - 1) / WORD + 1;
}

// The same for the pixels of one word of row `y`.
static uint64_t clear_word(const rbar_image *image, int word, int y) {
    uint8_t *pixels = pixel_at(image_row(image, y), word * WORD);
    const int count = mini(image->width - word * WORD, WORD);
    uint64_t visible = 0;
    for (int x = 0; x < count; x += BLOCK)
        visible |= clear_block(pixel_at(pixels, x), mini(count - x, BLOCK)) << x;
    return visible;
}

static void clear(const rbar_image *image) {
    for (int y = 0; y < image->height; y++) {
        for (int word = 0; word < words_in_row(image); word++)
            (void)clear_word(image, word, y);
    }
}

// Which pixels are visible in one word's columns, for the rows within reach.
typedef struct {
    uint64_t rows[WINDOW]; // the row that is being bled is at REACH
} column_bits;

static uint64_t in_any_row(const column_bits *column) {
    const uint64_t *rows = column->rows;
    return rows[0] | rows[1] | rows[2] | rows[3] | rows[4];
}

// Bit x of the result is the bit of pixel x + step, which may lie in the word to either side.
static inline uint64_t look_across(uint64_t left, uint64_t here, uint64_t right, int step) {
    if (step < 0)
        return here << -step | left >> (WORD + step);
    return step > 0 ? here >> step | right << (WORD - step) : here;
}

// The transparent pixels of a word that have a visible one within reach.
static uint64_t fringe_of(const column_bits *column) {
    const uint64_t left = in_any_row(column - 1), here = in_any_row(column),
                   right = in_any_row(column + 1);
    uint64_t near = here;
    for (int step = 1; step <= REACH; step++)
        near |= look_across(left, here, right, step) | look_across(left, here, right, -step);
    return near & ~column->rows[REACH];
}

// Only transparent pixels are written and only visible ones read, so the order cannot matter.
static void take_nearest_colors(uint8_t *pixels, ptrdiff_t stride, const column_bits *column,
                                uint64_t fringe) {
    // Nearest first, and in reading order among equals.
    static const struct {
        int x, y;
    } neighbors[WINDOW * WINDOW - 1] = {
        {0, -1}, {-1, 0}, {1, 0},  {0, 1}, {-1, -1}, {1, -1}, {-1, 1},  {1, 1},
        {0, -2}, {-2, 0}, {2, 0},  {0, 2}, {-1, -2}, {1, -2}, {-2, -1}, {2, -1},
        {-2, 1}, {2, 1},  {-1, 2}, {1, 2}, {-2, -2}, {2, -2}, {-2, 2},  {2, 2},
    };
#pragma GCC unroll 24
    for (size_t i = 0; i < COUNT_OF(neighbors); i++) {
        const int step = neighbors[i].x, row = REACH + neighbors[i].y;
        uint64_t takers = fringe & look_across(column[-1].rows[row], column->rows[row],
                                               column[1].rows[row], step);
        for (fringe &= ~takers; takers; takers &= takers - 1) {
            uint8_t *pixel = pixel_at(pixels, __builtin_ctzll(takers));
            memcpy(pixel, pixel_at(pixel + neighbors[i].y * stride, step), 3);
        }
        if (!fringe)
            return;
    }
}

static void bleed_row(const rbar_image *image, const column_bits *columns, int y) {
    for (int word = 0; word < words_in_row(image); word++) {
        const int count = mini(image->width - word * WORD, WORD);
        const uint64_t fringe = fringe_of(&columns[word]) & UINT64_MAX >> (WORD - count);
        if (fringe)
            take_nearest_colors(pixel_at(image_row(image, y), word * WORD), image_stride(image),
                                &columns[word], fringe);
    }
}

static void move_down(column_bits *column, uint64_t next_row) {
    const uint64_t *rows = column->rows;
    *column = (column_bits){{rows[1], rows[2], rows[3], rows[4], next_row}};
}

// One pass: rows are cleared REACH ahead of the row that is bled, and leave a bit for each pixel.
// The fringe, and the neighbour that each of its pixels copies, are then found 64 pixels at a time.
static rbar_status bleed(rbar_context *context, const rbar_image *image) {
    const int words = words_in_row(image);
    // An empty column lies to each side of the image.
    column_bits *padded = rbar_priv_allocate_zeros(context, (size_t)words + 2, sizeof *padded);
    if (!padded)
        return OUT_OF_MEMORY(context);
    column_bits *columns = padded + 1;
    for (int y = -REACH; y < image->height; y++) {
        const int ahead = y + REACH;
        for (int word = 0; word < words; word++)
            move_down(&columns[word], ahead < image->height ? clear_word(image, word, ahead) : 0);
        if (y >= 0)
            bleed_row(image, columns, y);
    }
    rbar_priv_release(padded);
    return RBAR_OK;
}

static void premultiply(const rbar_image *image) {
    for (int y = 0; y < image->height; y++) {
        uint8_t *row = image_row(image, y);
        for (int x = 0; x < image->width; x++) {
            uint8_t *pixel = pixel_at(row, x);
            const unsigned alpha = pixel[ALPHA];
            if (alpha == 0)
                memset(pixel, 0, 4);
            else if (alpha < 255)
                for (int c = 0; c < ALPHA; c++)
                    pixel[c] = (uint8_t)((pixel[c] * alpha + 127) / 255);
        }
    }
}

rbar_status rbar_image_finish(rbar_context *context, rbar_image *image, rbar_alpha_mode mode) {
    TRY(rbar_priv_check_image(context, "the image", image));
    if (image->format != RBAR_RGBA8)
        return FAIL(context, RBAR_INVALID, "only an RBAR_RGBA8 image can be finished");
    // A copy that no pixel can alias, so that its fields stay in registers.
    const rbar_image view = *image;
    switch (mode) {
    case RBAR_ALPHA_BLEED:
        return bleed(context, &view);
    case RBAR_ALPHA_CLEAR:
        clear(&view);
        return RBAR_OK;
    case RBAR_ALPHA_PREMULTIPLY:
        premultiply(&view);
        image->format = RBAR_RGBA8_PREMUL;
        return RBAR_OK;
    }
    return FAIL(context, RBAR_INVALID, "the alpha mode is unknown");
}
