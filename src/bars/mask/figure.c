// Each row of pixels is cut into slabs in which no edge starts, ends or crosses another. There the
// edges have one order from left to right, so those at which the inside begins or ends bound
// plain trapezoids. Adding up signed areas instead would count overlapping loops twice.
#include "bars/mask/figure.h"

#include <stdlib.h>

#include "core/image.h"

enum {
    STEPS = 256, // in a pixel's height. Edges end on these, and chords stray by at most one.
    // These bound the work for a tangle of curves, which loses only a little accuracy to them.
    MOST_CHORDS = 1 << 16,
    MOST_SLABS_FOR_CROSSINGS = 1 << 15,
};

typedef struct {
    int top, bottom; // in steps
    double x, slope; // at the top, and for each step
    int winding;
} figure_edge;

typedef struct {
    figure_edge *edges; // by their tops
    size_t count, started;
    size_t live;    // the edges in the slab come first, from left to right
    int thinnest;   // slab that is still halved for a crossing
    double *change; // of the coverage, from each pixel of the row to the next
    int width;
    winding_rule rule;
} figure_scan;

static figure_curve placed_curve(const bar_figure *figure, size_t index, local_box place) {
    figure_curve curve = figure->curves[index];
    vec2 *const points[] = {&curve.from, &curve.controls[0], &curve.controls[1], &curve.to};
    for (size_t i = 0; i < 4; i++) {
        const vec2 uv = box_uv(figure->bounds, *points[i]);
        *points[i] =
            (vec2){lerp(place.low.x, place.high.x, uv.x), lerp(place.low.y, place.high.y, uv.y)};
    }
    return curve;
}

static double bend_at(vec2 before, vec2 point, vec2 after) {
    return vec2_length(vec2_sub(vec2_add(before, after), vec2_scale(point, 2)));
}

// How many chords a curve needs besides its first.
static double more_chords(figure_curve curve) {
    const vec2 *controls = curve.controls;
    if (vec2_length(vec2_sub(controls[0], curve.from)) == 0 &&
        vec2_length(vec2_sub(controls[1], curve.to)) == 0)
        return 0;
    const double bend = maxd(bend_at(curve.from, controls[0], controls[1]),
                             bend_at(controls[0], controls[1], curve.to));
    return floor(sqrt(0.75 * bend * STEPS));
}

static void add_edge(figure_scan *scan, vec2 from, vec2 to) {
    const int start = floor_to_int(from.y * STEPS + 0.5), end = floor_to_int(to.y * STEPS + 0.5);
    if (start != end)
        scan->edges[scan->count++] =
            (figure_edge){mini(start, end), maxi(start, end), start < end ? from.x : to.x,
                          (to.x - from.x) / (end - start), start < end ? 1 : -1};
}

static void add_curve(figure_scan *scan, figure_curve curve, double share_of_chords) {
    const int chords = 1 + (int)(more_chords(curve) * share_of_chords);
    vec2 from = curve.from;
    for (int i = 1; i <= chords; i++) {
        const vec2 to = i == chords ? curve.to : curve_point(&curve, (double)i / chords);
        add_edge(scan, from, to);
        from = to;
    }
}

// No two different edges are equal by this, so every qsort() gives the same order.
static int compare_edges(const void *one, const void *other) {
    const figure_edge *a = one, *b = other;
    const double keys[] = {a->top - b->top, a->x - b->x, a->slope - b->slope, a->bottom - b->bottom,
                           a->winding - b->winding};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i] != 0)
            return keys[i] < 0 ? -1 : 1;
    return 0;
}

static rbar_status find_edges(rbar_context *context, const bar_figure *figure, local_box place,
                              figure_scan *scan) {
    double wanted = 0;
    for (size_t i = 0; i < figure->count; i++)
        wanted += more_chords(placed_curve(figure, i, place));
    const size_t room = figure->count + (size_t)mind(wanted, MOST_CHORDS);
    scan->edges = rbar_priv_allocate(context, room * sizeof *scan->edges);
    if (!scan->edges)
        return OUT_OF_MEMORY(context);
    for (size_t i = 0; i < figure->count; i++)
        add_curve(scan, placed_curve(figure, i, place), MOST_CHORDS / maxd(wanted, MOST_CHORDS));
    qsort(scan->edges, scan->count, sizeof *scan->edges, compare_edges);
    return RBAR_OK;
}

static double x_at(const figure_edge *edge, double y) {
    return edge->x + edge->slope * (y - edge->top);
}

// Makes those edges live that go on down from `y`, and gives the next step at which that changes.
static int advance_to(figure_scan *scan, int y) {
    figure_edge *edges = scan->edges;
    while (scan->started < scan->count && edges[scan->started].top <= y)
        edges[scan->live++] = edges[scan->started++];
    int next = scan->started < scan->count ? edges[scan->started].top : INT32_MAX;
    size_t kept = 0;
    for (size_t i = 0; i < scan->live; i++) {
        if (edges[i].bottom > y) {
            next = mini(next, edges[i].bottom);
            edges[kept++] = edges[i];
        }
    }
    scan->live = kept;
    return next;
}

// By insertion, since the order of the slab before is nearly right.
static void sort_live(figure_scan *scan, double y) {
    for (size_t i = 1; i < scan->live; i++) {
        const figure_edge edge = scan->edges[i];
        size_t place = i;
        for (; place > 0 && x_at(&scan->edges[place - 1], y) > x_at(&edge, y); place--)
            scan->edges[place] = scan->edges[place - 1];
        scan->edges[place] = edge;
    }
}

static bool keeps_order_at(const figure_scan *scan, int y) {
    for (size_t i = 1; i < scan->live; i++)
        if (x_at(&scan->edges[i - 1], y) > x_at(&scan->edges[i], y) + 1e-9)
            return false;
    return true;
}

// Adds all that lies to the right of a line, which is `height` high and runs between two x's.
static void add_right_of(const figure_scan *scan, double one_x, double other_x, double height) {
    const double left = clampd(mind(one_x, other_x), 0, scan->width);
    const double right = clampd(maxd(one_x, other_x), 0, scan->width);
    for (int x = (int)left; x <= (int)right; x++) {
        const double from = maxd(left, x), to = mind(right, x + 1);
        const double part = right > left ? height * (to - from) / (right - left) : height;
        const double left_out = part * ((from + to) / 2 - x);
        scan->change[x] += part - left_out;
        scan->change[x + 1] += left_out;
    }
}

static bool is_inside(winding_rule rule, int winding) {
    return (rule == WINDING_EVEN_ODD ? winding % 2 : winding) != 0;
}

// 1 if the inside begins at an edge, -1 if it ends there, and else 0.
static int pass_edge(winding_rule rule, const figure_edge *edge, int *winding) {
    const bool was_inside = is_inside(rule, *winding);
    *winding += edge->winding;
    return is_inside(rule, *winding) - was_inside;
}

// Gives its bottom, which is higher than the one asked for if edges cross on the way.
static int add_slab(figure_scan *scan, int top, int bottom) {
    sort_live(scan, top + 0.5);
    while (bottom - top > scan->thinnest &&
           !(keeps_order_at(scan, top) && keeps_order_at(scan, bottom)))
        bottom = top + maxi((bottom - top) / 2, scan->thinnest);
    sort_live(scan, (top + bottom) / 2.0);
    int winding = 0;
    for (const figure_edge *edge = scan->edges; edge < scan->edges + scan->live; edge++) {
        const double height =
            pass_edge(scan->rule, edge, &winding) * (double)(bottom - top) / STEPS;
        if (height != 0)
            add_right_of(scan, x_at(edge, top), x_at(edge, bottom), height);
    }
    return bottom;
}

static void add_areas(figure_scan *scan, int row) {
    for (int y = row * STEPS, end = y + STEPS; y < end;)
        y = add_slab(scan, y, mini(advance_to(scan, y), end));
}

static void add_centres(figure_scan *scan, int row) {
    const int y = row * STEPS + STEPS / 2;
    advance_to(scan, y);
    sort_live(scan, y);
    int winding = 0;
    for (const figure_edge *edge = scan->edges; edge < scan->edges + scan->live; edge++)
        scan->change[ceil_to_int(clampd(x_at(edge, y) - 0.5, 0, scan->width))] +=
            pass_edge(scan->rule, edge, &winding);
}

static void write_row(const figure_scan *scan, uint8_t *pixels) {
    double coverage = 0;
    uint8_t pixel[4] = {255, 255, 255, 0};
    for (ptrdiff_t x = 0, width = scan->width; x < width;) {
        coverage += scan->change[x];
        pixel[3] = (uint8_t)(clampd(coverage, 0, 1) * 255 + 0.5);
        do // most pixels have no edge in them
            memcpy(pixels + 4 * x++, pixel, 4);
        while (x < width && scan->change[x] == 0);
    }
    memset(scan->change, 0, ((size_t)scan->width + 2) * sizeof *scan->change);
}

rbar_status rbar_priv_draw_figure(rbar_context *context, const bar_figure *figure,
                                  winding_rule rule, local_box place, bool no_aa,
                                  const rbar_image *image) {
    figure_scan scan = {
        .thinnest = maxi(image->height * STEPS / MOST_SLABS_FOR_CROSSINGS, 1),
        .change = rbar_priv_allocate_zeros(context, (size_t)image->width + 2, sizeof(double)),
        .width = image->width,
        .rule = rule,
    };
    if (!scan.change)
        return OUT_OF_MEMORY(context);
    const rbar_status status = find_edges(context, figure, place, &scan);
    for (int y = 0; y < image->height && status == RBAR_OK; y++) {
        (no_aa ? add_centres : add_areas)(&scan, y);
        write_row(&scan, image_row(image, y));
    }
    rbar_priv_release(scan.edges);
    rbar_priv_release(scan.change);
    return status;
}
