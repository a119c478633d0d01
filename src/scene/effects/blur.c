#include "scene/effects/blur.h"

#include <string.h>

#include "core/context.h"
#include "core/image.h"

#define WIDEST_IN_CELLS 3.6
#define LEAST_VARIANCE 0.02 // below this, a blur gives nothing to a neighbour
#define ROOT_OF_TWO_PI 2.5066282746310002

// e^-x, as (e^(-x / 64))^64. libm's differs from machine to machine.
static double decay(double x) {
    double sum = 1, term = 1;
    for (int n = 1; n <= 10; n++) {
        term *= -x / (64 * n);
        sum += term;
    }
    for (int n = 0; n < 6; n++)
        sum *= sum;
    return sum;
}

static void set_taps(int radius, double variance, float taps[MOST_TAPS]) {
    double weights[MOST_TAPS] = {1}, sum = 1;
    for (int i = 1; i <= radius && variance > LEAST_VARIANCE; i++) {
        weights[i] = decay(i * i / (2 * variance));
        sum += 2 * weights[i];
    }
    for (int i = 0; i <= radius; i++)
        taps[i] = (float)(weights[i] / sum);
}

// Where cells are pixels, an offset with a fraction f is read between two of them. That blurs too,
// by this variance.
static double variance_of_offset(const blur_plan *plan, int axis) {
    const double pixels = (double)plan->offset[axis] / (1 << BLUR_PRECISION),
                 f = pixels - floor(pixels);
    return plan->shift == 0 ? f * (1 - f) : 0;
}

// Variances add up. In cells, a pixel is a square, which adds 1/12 where cells are pixels. Larger
// cells add 1/12 when they average and 1/6 when they are read. A slope over two cells adds 1/3.
blur_plan rbar_priv_plan_blur(const blur_desc *desc) {
    const double fine = 1 << BLUR_PRECISION;
    blur_plan plan = {
        .offset = {(int64_t)round(desc->offset.x * fine), (int64_t)round(desc->offset.y * fine)},
        .has_slope = desc->slope.x != 0 || desc->slope.y != 0,
        .first_channel = desc->has_colors ? 0 : 3};
    double sigma = desc->sigma;
    for (; sigma >= WIDEST_IN_CELLS; plan.shift++)
        sigma /= 2;
    const double added = (plan.shift > 0 ? 0.25 : -1.0 / 12) + (plan.has_slope ? 1.0 / 3 : 0);
    const double variance = sigma > 0 ? maxd(sigma * sigma - added, 0) : 0;
    plan.radius = mini(ceil_to_int(3 * sqrt(variance)), MOST_TAPS - 1);
    for (int axis = 0; axis < 2; axis++)
        set_taps(plan.radius, variance - variance_of_offset(&plan, axis), plan.taps[axis]);
    plan.margin = plan.radius + plan.has_slope;
    // An edge's steepest slope is 1 / (σ √(2π)), and the kernel takes it over two cells.
    const double gain = maxd(sqrt(variance + added) * ROOT_OF_TWO_PI / 2, 1);
    plan.slope[0] = (float)(desc->slope.x * gain);
    plan.slope[1] = (float)(desc->slope.y * gain);
    return plan;
}

static int cell_before(const blur_plan *plan, int axis, int pixel) {
    return floor_to_int((double)blur_place(plan, axis, pixel) /
                        (1 << (BLUR_PRECISION + plan->shift)));
}

static rbar_rect cells_for(const blur_plan *plan, rbar_rect area) {
    const int left = cell_before(plan, 0, area.x), top = cell_before(plan, 1, area.y);
    const int more = 2 + 2 * plan->margin;
    return (rbar_rect){left - plan->margin, top - plan->margin,
                       cell_before(plan, 0, area.x + area.width - 1) - left + more,
                       cell_before(plan, 1, area.y + area.height - 1) - top + more};
}

rbar_rect rbar_priv_blur_source(const blur_plan *plan, rbar_rect area) {
    const rbar_rect cells = cells_for(plan, area);
    const int side = 1 << plan->shift;
    return (rbar_rect){cells.x * side, cells.y * side, cells.width * side, cells.height * side};
}

// A pixel reads the cells whose centres lie on either side of its own.
static row_span reach_along(const blur_plan *plan, int axis, int from, int length) {
    const double side = 1 << plan->shift;
    const double offset = (double)plan->offset[axis] / (1 << BLUR_PRECISION);
    const double first = floor(from / side) - plan->margin - 0.5;
    const double last = floor((from + length - 1) / side) + plan->margin + 1.5;
    return (row_span){floor_to_int(first * side + offset), ceil_to_int(last * side + offset)};
}

rbar_rect rbar_priv_blur_reach(const blur_plan *plan, rbar_rect source) {
    const row_span x = reach_along(plan, 0, source.x, source.width);
    const row_span y = reach_along(plan, 1, source.y, source.height);
    return (rbar_rect){x.from, y.from, x.to - x.from, y.to - y.from};
}

static int most_cells(const blur_plan *plan, int length) {
    return (length >> plan->shift) + 3 + 2 * plan->margin;
}

int rbar_priv_blur_span(const blur_plan *plan, int length) {
    return most_cells(plan, length) << plan->shift;
}

// A plane for each channel, a spare one, and the extents before and after blurring.
size_t rbar_priv_blur_size(const blur_plan *plan, int width, int height) {
    const size_t row =
        (size_t)(5 - plan->first_channel) * (size_t)padded_width(most_cells(plan, width));
    return (row + WIDEST_VECTOR) * (size_t)most_cells(plan, height) * sizeof(float);
}

// Gives the grid its extents after blurring, in the room that follows those of its sums.
static void spread_extents(const blur_plan *plan, blur_grid *grid) {
    const int height = grid->cells.height;
    const row_span *summed = grid->extents;
    grid->extents += height;
    for (int y = 0; y < height; y++) {
        row_span all = NO_EXTENT;
        for (int n = maxi(y - plan->margin - 1, 0); n < mini(y + plan->margin + 2, height); n++)
            all = extent_of_both(all, summed[n]);
        grid->extents[y] = (row_span){maxi(all.from - plan->margin, 0),
                                      mini(all.to + plan->margin, grid->cells.width)};
    }
}

blur_grid rbar_priv_blur(const rbar_context *context, const blur_plan *plan,
                         const placed_image *source, rbar_rect area, float *memory) {
    const effect_kernels *kernels = WIDE_KERNELS_FOR(context->isa, rbar_priv_effects);
    blur_grid grid = {.cells = cells_for(plan, area)};
    grid.stride = padded_width(grid.cells.width);
    const size_t plane_size = (size_t)grid.stride * (size_t)grid.cells.height;
    const size_t planes_size = (size_t)(5 - plan->first_channel) * plane_size;
    float *spare = memory;
    for (int c = plan->first_channel; c < 4; c++)
        grid.planes[c] = memory + (size_t)(4 - c) * plane_size;
    memset(memory, 0, planes_size * sizeof *memory);
    grid.extents = (row_span *)(memory + planes_size);
    for (int y = 0; y < grid.cells.height; y++)
        grid.extents[y] = context->plain_path ? (row_span){0, grid.cells.width} : NO_EXTENT;
    kernels->sum_cells(plan, source, &grid);
    spread_extents(plan, &grid);
    for (int c = plan->first_channel; c < 4; c++)
        kernels->filter(plan, &grid, grid.planes[c], spare);
    if (plan->has_slope) {
        kernels->take_slope(plan, &grid, grid.planes[3], spare);
        grid.planes[3] = spare;
    }
    return grid;
}
