#include "bars/geometry/band.h"

vec2 rbar_priv_band_point(const bar_band *band, double position, double offset) {
    const bar_course *course = &band->course;
    const double aside = band->middle + offset;
    if (course->type == COURSE_ANGULAR)
        return vec2_scale(rbar_priv_course_heading(course, position), aside);
    const vec2 right = vec2_turn(course->axis);
    return vec2_add(vec2_scale(course->axis, course->origin + position - aside * course->lean),
                    vec2_scale(right, aside));
}

double rbar_priv_band_advance(const bar_band *band, double distance) {
    if (band->course.type != COURSE_ANGULAR)
        return distance;
    const double adjacent = sqrt(maxd(band->middle * band->middle - distance * distance, 0));
    return rbar_priv_bearing((vec2){distance, -adjacent});
}

// A stretch with round ends that stay inside it. The discs at its ends are `inset` smaller than
// the band is wide.
static void add_capsule(const bar_band *band, course_stretch stretch, region_piece within,
                        double inset, bar_region *region) {
    const bar_course *course = &band->course;
    const double first =
        stretch.from + rbar_priv_band_advance(band, stretch.from_inset + band->half_width);
    const double last =
        stretch.to - rbar_priv_band_advance(band, stretch.to_inset + band->half_width);
    const double radius = band->half_width - inset;
    const region_edge start = disc_edge(rbar_priv_band_point(band, first, 0), radius);
    const region_edge end = disc_edge(rbar_priv_band_point(band, last, 0), radius);
    // Too short for both ends, it is the lens where they overlap, which shrinks to nothing.
    if (first >= last) {
        rbar_priv_region_add(region, (region_piece){2, {start, end}});
        return;
    }
    rbar_priv_region_add(
        region, (region_piece){2, {start, other_side(rbar_priv_course_edge(course, first))}});
    rbar_priv_course_cut(course, (course_stretch){.from = first, .to = last}, within, region);
    rbar_priv_region_add(region, (region_piece){2, {end, rbar_priv_course_edge(course, last)}});
}

static void add_cell(const bar_band *band, course_stretch cell, region_piece within, double inset,
                     bar_region *region) {
    if (band->round_caps) {
        add_capsule(band, cell, within, inset, region);
        return;
    }
    cell.from_inset += inset;
    cell.to_inset += inset;
    rbar_priv_course_cut(&band->course, cell, within, region);
}

void rbar_priv_band_shape(const bar_band *band, region_piece within, double inset,
                          bar_region *region) {
    const bool closed = course_is_closed(&band->course);
    const bool has_ends = band->course.type == COURSE_ANGULAR ? !closed : band->round_caps;
    if (band->segments == 0 && !has_ends) {
        rbar_priv_region_add(region, within);
        return;
    }
    const course_stretch all = course_filled(&band->course, 1);
    const int count = maxi(band->segments, 1);
    for (int n = 0; n < count; n++) {
        const course_stretch cell = {
            .from = lerp(all.from, all.to, (double)n / count),
            .to = lerp(all.from, all.to, (double)(n + 1) / count),
            .from_inset = closed || n > 0 ? band->gap / 2 : 0,
            .to_inset = closed || n + 1 < count ? band->gap / 2 : 0,
        };
        add_cell(band, cell, within, inset, region);
    }
}

void rbar_priv_band_front(const bar_band *band, double order, bar_region *region) {
    if (band->round_caps)
        add_capsule(band, course_filled(&band->course, order), (region_piece){0}, 0, region);
    else
        rbar_priv_course_front(&band->course, order, region);
}

order_range rbar_priv_band_range(const bar_band *band, const vec2 corners[4]) {
    const bar_course *course = &band->course;
    order_range range = rbar_priv_course_range(course, corners);
    if (!band->round_caps)
        return range;
    // A patch is full only once the front's cap has passed it, and never beside the start's cap.
    const double shorter = course->back > 0 ? mind(course->back, course->ahead) : course->ahead;
    const float cap = (float)(rbar_priv_band_advance(band, band->half_width) / shorter);
    range.high = course->back == 0 && range.low < cap ? INFINITY : range.high + cap;
    return range;
}
