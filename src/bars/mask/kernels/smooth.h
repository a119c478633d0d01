// Smooths a field along its rows, and then along its columns.
#include "bars/mask/kernels/blur.h"

enum {
    SMALLEST_RADIUS = 4, // enough to level dither
    LARGEST_RADIUS = 128,
    ROWS_AHEAD = 8, // that are fetched while columns are copied
};

// Values with no jump between them.
typedef struct {
    int from, to;
    float range;
} line_stretch;

// One bit for each value that goes on to the next without a jump.
INLINE unsigned links_at(const float *values, float step) {
    return lane_bits(vabs(load(values + 1) - load(values)) < 2.5F * step);
}

// The first stretch of two or more from `from` on, or an empty one at the end.
INLINE line_stretch next_stretch(const float *values, int from, int count, float step) {
    while (from < count && !links_at(values + from, step))
        from += LANES;
    if (from >= count)
        return (line_stretch){count, count, 0};
    from += __builtin_ctz(links_at(values + from, step));
    floats low = splat(values[from]), high = low;
    int at = from;
    for (; links_at(values + at, step) == (1U << LANES) - 1; at += LANES) {
        low = vmin(low, load(values + at));
        high = vmax(high, load(values + at));
    }
    const int rest = __builtin_ctz(~links_at(values + at, step)) + 1;
    const floats last = choose(first_lanes(rest), load(values + at), low);
    return (line_stretch){from, at + rest,
                          highest_lane(vmax(high, last)) - lowest_lane(vmin(low, last))};
}

// Blurs by about the length of the stairs.
static void smooth_stretch(float *values, int count, float stair, const smoothing_memory *memory) {
    const int radius = (int)clampf(stair, SMALLEST_RADIUS, LARGEST_RADIUS);
    const floats after = load(values + count);
    store(values + count, splat(0));
    blur_stretch(values, count, radius, memory->sums);
    store(values + count, after);
}

static void smooth_line(float *values, int count, float step, const smoothing_memory *memory) {
    for (int i = 0; i < LINE_PADDING; i += LANES)
        store(values + count + i, splat(NAN));
    for (line_stretch it = {0}; it.to < count;) {
        it = next_stretch(values, it.to, count, step);
        if (it.range > 0)
            smooth_stretch(values + it.from, it.to - it.from,
                           (float)(it.to - it.from) * step / it.range, memory);
    }
}

typedef struct {
    float *first;
    ptrdiff_t stride;
} float_rows;

typedef float four_floats __attribute__((vector_size(16)));

INLINE void transpose_four(float_rows from, float_rows to) {
    four_floats in[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        memcpy(&in[i], from.first + i * from.stride, sizeof in[i]);
#ifdef X86
    _MM_TRANSPOSE4_PS(in[0], in[1], in[2], in[3]);
#endif
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
#ifdef X86
        const four_floats out = in[i];
#else
        const four_floats out = {in[0][i], in[1][i], in[2][i], in[3][i]};
#endif
        memcpy(to.first + i * to.stride, &out, sizeof out);
    }
}

// Copies `count` columns of a field into lines, or back.
INLINE void copy_columns(float_rows field, int count, int height, float_rows lines, bool back) {
    int y = 0;
    for (; count == LINES_AT_ONCE && y + 4 <= height; y += 4) {
        // No processor foresees steps from row to row.
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++)
            __builtin_prefetch(field.first + mini(y + ROWS_AHEAD + i, height - 1) * field.stride +
                               LINES_AT_ONCE - 1);
#pragma GCC unroll 4
        for (int x = 0; x < LINES_AT_ONCE; x += 4) {
            const float_rows in_field = {field.first + y * field.stride + x, field.stride};
            const float_rows in_lines = {lines.first + x * lines.stride + y, lines.stride};
            transpose_four(back ? in_lines : in_field, back ? in_field : in_lines);
        }
    }
    for (; y < height; y++) {
        for (int x = 0; x < count; x++) {
            float *in_field = field.first + y * field.stride + x;
            float *in_lines = lines.first + x * lines.stride + y;
            *(back ? in_field : in_lines) = *(back ? in_lines : in_field);
        }
    }
}

// memcpy() is several times slower on some processors if the rows are whole pages apart.
INLINE void copy_row(float *to, const float *from, int count) {
    int x = 0;
    for (; x + LANES <= count; x += LANES)
        store(to + x, load(from + x));
    memcpy(to + x, from + x, (size_t)(count - x) * sizeof *to);
}

static void smooth_rows(const order_field *field, const smoothing_memory *memory) {
    const size_t size = (size_t)field->width * sizeof(float);
    for (int y = 0, end; y < field->height; y = end) {
        // A ramp from side to side has the same row many times.
        const float *row = field_texel(field, 0, y);
        end = y + 1;
        while (end < field->height && memcmp(row, field_texel(field, 0, end), size) == 0)
            end++;
        copy_row(memory->lines, row, field->width);
        smooth_line(memory->lines, field->width, field->step, memory);
        for (int same = y; same < end; same++)
            copy_row(field_texel(field, 0, same), memory->lines, field->width);
    }
}

static void smooth_columns(const order_field *field, const smoothing_memory *memory) {
    const float_rows lines = {memory->lines, field->height + LINE_PADDING};
    for (int left = 0; left < field->width; left += LINES_AT_ONCE) {
        const float_rows columns = {field->order + left, field->width};
        const int count = mini(LINES_AT_ONCE, field->width - left);
        copy_columns(columns, count, field->height, lines, false);
        for (int i = 0; i < count; i++)
            smooth_line(lines.first + i * lines.stride, field->height, field->step, memory);
        copy_columns(columns, count, field->height, lines, true);
    }
}

static void smooth(const order_field *field, const smoothing_memory *memory) {
    smooth_rows(field, memory);
    smooth_columns(field, memory);
}
