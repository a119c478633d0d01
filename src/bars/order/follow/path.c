// The image is halved again and again, and each block keeps only the stations that can be nearest
// to one of its texels. That is exact, and most blocks soon have very few.
#include "bars/order/follow/path.h"

#include "bars/order/follow/spline.h"
#include "core/image.h"
#include "core/memory.h"

enum {
    FEW_TEXELS = 16 // trying every station for so few is quicker than halving
};

typedef struct {
    const path_desc *desc;
    const order_field *field;
    spline curve;
    int32_t *candidates; // all stations, with those of the current block first
    bool has_seen;       // a visible texel
    double zero;         // the length to that one, from which the field's floats count
    double low, high;    // of the visible texels' corners
} path_survey;

static vec2 in_pixels(const path_survey *self, double x, double y) {
    return (vec2){x * self->desc->texel.x, y * self->desc->texel.y};
}

static double squared_distance_to(const path_survey *self, int32_t station, vec2 point) {
    const vec2 offset = vec2_sub(self->curve.stations[station].point, point);
    return vec2_dot(offset, offset);
}

static int32_t nearest_of(const path_survey *self, int32_t count, vec2 point) {
    int32_t nearest = 0;
    double least = INFINITY;
    for (int32_t i = 0; i < count; i++) {
        const double distance = squared_distance_to(self, self->candidates[i], point);
        nearest = distance < least ? self->candidates[i] : nearest;
        least = mind(distance, least);
    }
    return nearest;
}

// How far a box of this size reaches along a vector, from side to side.
static double extent_along(vec2 size, vec2 way) {
    return fabs(way.x) * size.x + fabs(way.y) * size.y;
}

// A station stays if its bisector with the one nearest to the middle crosses the block.
static int32_t keep_candidates(const path_survey *self, rbar_rect block, int32_t count) {
    const vec2 middle = in_pixels(self, block.x + block.width / 2.0, block.y + block.height / 2.0);
    const vec2 size = in_pixels(self, block.width - 1, block.height - 1);
    const spline_station *stations = self->curve.stations;
    const int32_t best = nearest_of(self, count, middle);
    const double least = squared_distance_to(self, best, middle);
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        const int32_t rival = self->candidates[i];
        const double most_gain =
            extent_along(size, vec2_sub(stations[rival].point, stations[best].point));
        if (rival == best || squared_distance_to(self, rival, middle) - least < most_gain) {
            self->candidates[i] = self->candidates[kept];
            self->candidates[kept++] = rival;
        }
    }
    return kept;
}

static float measure_texel(path_survey *self, int32_t count, int x, int y) {
    const vec2 point = in_pixels(self, x + 0.5, y + 0.5);
    const int32_t nearest = nearest_of(self, count, point);
    const double length = rbar_priv_spline_length_to(&self->curve, nearest, point);
    const double reach = extent_along(self->desc->texel, self->curve.stations[nearest].heading) / 2;
    self->zero = self->has_seen ? self->zero : length;
    self->has_seen = true;
    self->low = mind(self->low, length - self->zero - reach);
    self->high = maxd(self->high, length - self->zero + reach);
    return (float)(length - self->zero);
}

// NOLINTNEXTLINE(misc-no-recursion): at most 26 deep
static void measure_block(path_survey *self, rbar_rect block, int32_t count) {
    count = keep_candidates(self, block, count);
    if (count == 1 || block.width * block.height <= FEW_TEXELS) {
        for (int y = block.y; y < block.y + block.height; y++)
            for (int x = block.x; x < block.x + block.width; x++)
                *field_texel(self->field, x, y) =
                    read_alpha(self->desc->image, x, y) ? measure_texel(self, count, x, y) : NAN;
        return;
    }
    rbar_rect first = block, second = block;
    if (block.width > block.height) {
        first.width /= 2;
        second.x += first.width;
        second.width -= first.width;
    } else {
        first.height /= 2;
        second.y += first.height;
        second.height -= first.height;
    }
    measure_block(self, first, count);
    measure_block(self, second, count);
}

static rbar_status survey(path_survey *self, rbar_context *context) {
    const path_desc *desc = self->desc;
    const order_field *field = self->field;
    if (field->order && rbar_priv_spline_through(&self->curve, context, desc->points, desc->count,
                                                 2 * mind(desc->texel.x, desc->texel.y)))
        self->candidates = rbar_priv_allocate(context, (size_t)self->curve.count * sizeof(int32_t));
    if (!self->candidates)
        return OUT_OF_MEMORY(context);
    for (int32_t i = 0; i < self->curve.count; i++)
        self->candidates[i] = i;
    measure_block(self, (rbar_rect){0, 0, field->width, field->height}, self->curve.count);
    if (!self->has_seen)
        return FAIL(context, RBAR_INVALID,
                    "there is no shape to follow: the image is wholly transparent");
    for (size_t i = 0, count = (size_t)field->width * (size_t)field->height; i < count; i++)
        field->order[i] = (float)((field->order[i] - self->low) / (self->high - self->low));
    return RBAR_OK;
}

rbar_status rbar_priv_follow_path(order_field *field, rbar_context *context,
                                  const path_desc *desc) {
    const int width = desc->image->width, height = desc->image->height;
    *field = (order_field){
        .width = width,
        .height = height,
        .order = rbar_priv_allocate(context, (size_t)width * (size_t)height * sizeof(float))};
    path_survey self = {.desc = desc, .field = field};
    const rbar_status status = survey(&self, context);
    rbar_priv_release(self.curve.stations);
    rbar_priv_release(self.candidates);
    return status;
}
