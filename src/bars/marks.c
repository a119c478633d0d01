#include "bars/bar.h"
#include "bars/order/order.h"
#include "bars/techniques/wheel.h"
#include "core/image.h"
#include "raster/layer.h"

enum {
    PIP_SIDES = 24
};

static double mark_length(const bar_source *source) {
    return source->desc.mark_length > 0 ? source->desc.mark_length : 2 * source->ribbon.half_width;
}

// How far the outer (`side` 1) or the inner (-1) end of a mark lies outward of the centre line.
static double mark_end(const bar_source *source, double side) {
    const double half = mark_length(source) / 2;
    return side * half +
           (abilities_of(&source->desc)->is_wheel ? source->ribbon.half_width - half : 0);
}

static rbar_vertex mark_vertex(const bar_placement *bar, vec2 point) {
    return vertex_at(to_screen(&bar->transform, point), clamp_color(bar->source->desc.mark_color));
}

// A strip's sides lie inside the circle.
static vec2 place_on(const bar_placement *bar, const bar_ribbon *ribbon, double position,
                     double offset) {
    const vec2 point = rbar_priv_ribbon_point(ribbon, position, offset);
    return bar->source->wheel ? vec2_scale(point, rbar_priv_wheel_reach(bar->source, position))
                              : point;
}

static void find_tick(const bar_placement *bar, double position, vec2 corners[4]) {
    const bar_course *course = &bar->source->ribbon.course;
    vec2 across = rbar_priv_course_edge(course, position).vector;
    if (bar->source->desc.skew != 0) // so that its ends lie along the bar's sides
        across = vec2_scale(course->axis, 1 / vec2_dot(across, course->axis));
    const vec2 side = vec2_scale(across, (double)bar->source->desc.mark_width / 2);
    const vec2 inner = place_on(bar, &bar->source->ribbon, position, mark_end(bar->source, -1));
    const vec2 outer = place_on(bar, &bar->source->ribbon, position, mark_end(bar->source, 1));
    corners[0] = vec2_sub(inner, side);
    corners[1] = vec2_sub(outer, side);
    corners[2] = vec2_add(inner, side);
    corners[3] = vec2_add(outer, side);
}

// A split fill has two fronts, and so two marks at each order.
static int positions_at(const bar_course *course, double order, double positions[2]) {
    const course_stretch filled = course_filled(course, order);
    positions[0] = filled.to;
    positions[1] = filled.from;
    return filled.from < 0 && !(order == 1 && course_is_closed(course)) ? 2 : 1;
}

int rbar_priv_find_ticks(const bar_placement *bar, double order, vec2 ticks[2][4]) {
    double positions[2];
    const int count = positions_at(&bar->source->ribbon.course, order, positions);
    for (int i = 0; i < count; i++)
        find_tick(bar, positions[i], ticks[i]);
    return count;
}

static void add_mark(const bar_placement *bar, double order, triangle_list *list) {
    vec2 ticks[2][4];
    for (int i = 0, count = rbar_priv_find_ticks(bar, order, ticks); i < count; i++) {
        rbar_vertex corners[4];
        for (int n = 0; n < 4; n++)
            corners[n] = mark_vertex(bar, ticks[i][n]);
        add_quad(list, corners);
    }
}

static mark_spot spot_at(const bar_placement *bar, double position) {
    const bar_source *source = bar->source;
    const bar_ribbon *ribbon = &source->ribbon;
    const bar_desc *desc = &source->desc;
    const double inner = mind(mark_end(source, -1), -ribbon->half_width);
    const double outer = maxd(mark_end(source, 1), ribbon->half_width);
    // The middle of a strip's side is nearer to the pivot by the cosine of half its angle.
    const double sag =
        desc->sides ? maxd(-rbar_priv_heading((double)desc->span / desc->sides / 2).y, 0) : 1;
    const vec2 across = ribbon->course.type == COURSE_ANGULAR
                            ? rbar_priv_course_heading(&ribbon->course, position)
                            : vec2_turn(ribbon->course.axis);
    const vec2 ends[] = {vec2_scale(rbar_priv_ribbon_point(ribbon, position, inner), sag),
                         rbar_priv_ribbon_point(ribbon, position, outer)};
    return (mark_spot){bar->transform.pivot,
                       {direction_to_screen(&bar->transform, ends[0]),
                        direction_to_screen(&bar->transform, ends[1])},
                       direction_to_screen(&bar->transform, across)};
}

int rbar_priv_bar_find_marks(const rbar_bar *bar, double order, mark_spot spots[2]) {
    double positions[2];
    const int count = positions_at(&bar->source.ribbon.course, order, positions);
    for (int i = 0; i < count; i++)
        spots[i] = spot_at(&bar->placement, positions[i]);
    return count;
}

static void add_pip(const bar_placement *bar, vec2 centre, double radius, triangle_list *list) {
    const rbar_vertex hub = mark_vertex(bar, centre);
    rbar_vertex from = mark_vertex(bar, vec2_add(centre, (vec2){0, -radius}));
    for (int side = 1; side <= PIP_SIDES; side++) {
        const vec2 spoke = vec2_scale(rbar_priv_heading(360.0 * side / PIP_SIDES), radius);
        const rbar_vertex to = mark_vertex(bar, vec2_add(centre, spoke));
        rbar_priv_add_triangle(list, &hub, &from, &to);
        from = to;
    }
}

static bool is_near(vec2 point, double reach, rbar_rect rect) {
    return point.x + reach >= rect.x && point.x - reach <= (double)rect.x + rect.width &&
           point.y + reach >= rect.y && point.y - reach <= (double)rect.y + rect.height;
}

// Pips line up from the start: inside a ring if it has room, and else on the centre line. Many of
// them shrink to fit.
static void add_pips(const bar_placement *bar, size_t count, const rbar_rect *shown,
                     triangle_list *list) {
    bar_ribbon row = bar->source->ribbon;
    const bool angular = row.course.type == COURSE_ANGULAR;
    double radius = angular ? clampd(row.half_width * 0.4, row.middle / 28, row.middle / 10)
                            : row.half_width * 0.4;
    if (angular && row.middle > 3 * row.half_width)
        row.middle -= maxd(row.half_width, mark_length(bar->source) / 2) + 2 * radius;
    const double roomy = rbar_priv_ribbon_advance(&row, 3 * radius);
    const double pitch = mind(roomy, row.course.ahead / (double)bar->source->gauge.life_count);
    radius *= pitch / roomy;
    for (size_t n = 1; n <= count; n++) {
        const vec2 centre = place_on(bar, &row, pitch * (double)n, 0);
        if (!shown || is_near(to_screen(&bar->transform, centre), fabs(radius) + 1, *shown))
            add_pip(bar, centre, radius, list);
    }
}

static void add_ticks(const bar_placement *bar, size_t life_number, triangle_list *list) {
    for (size_t n = 0; n < bar->source->desc.mark_count; n++)
        add_mark(bar, bar->source->desc.marks[n], list);
    const bar_gauge *gauge = &bar->source->gauge;
    if (!gauge->lives)
        return;
    const gauge_life *life = &gauge->lives[life_number];
    add_mark(bar, 0, list);
    for (size_t phase = life->first_phase + 1; phase < life[1].first_phase; phase++)
        add_mark(bar, gauge->phase_starts[phase], list);
}

rbar_status rbar_priv_make_marks(rbar_context *context, const bar_placement *bar, size_t life,
                                 const rbar_rect *shown, bar_marks *marks) {
    const bar_source *source = bar->source;
    const float alpha = clamp_color(source->desc.mark_color).a;
    const bool is_translucent = alpha > 0 && alpha < 1; // then overlaps count, wherever they are
    triangle_list list = {.context = context};
    add_ticks(bar, life, &list);
    const size_t of_ticks = list.count; // pips keep clear of one another
    if (source->gauge.lives && !source->desc.no_pips)
        add_pips(bar, source->gauge.life_count - 1 - life, is_translucent ? NULL : shown, &list);
    TRY(rbar_priv_triangles_finish(&list, source->desc.no_aa, &marks->mesh));
    marks->needs_layer = is_translucent && rbar_priv_triangles_overlap(&list, of_ticks);
    for (size_t n = 0; n < list.count && marks->needs_layer; n++)
        list.vertices[n].color.a = 1;
    return RBAR_OK;
}

// A boss's marks change with its life bar.
rbar_status rbar_priv_keep_marks(const bar_draft *draft) {
    if (!has_marks(draft->source) || draft->source->gauge.lives)
        return RBAR_OK;
    bar_marks marks;
    TRY(rbar_priv_make_marks(draft->context, draft->placement, 0, NULL, &marks));
    if (marks.mesh.vertex_count == 0)
        return RBAR_OK;
    marks.mesh.vertices = rbar_priv_take_copy(draft->kept, marks.mesh.vertices,
                                              marks.mesh.vertex_count * sizeof(rbar_vertex));
    draft->placement->marks = rbar_priv_take_copy(draft->kept, &marks, sizeof marks);
    return marks.mesh.vertices && draft->placement->marks ? RBAR_OK : OUT_OF_MEMORY(draft->context);
}

static rbar_status draw_mesh(rbar_context *context, const rbar_target *target, const void *mesh) {
    return rbar_mesh_draw(context, target, mesh);
}

// A tick's corners lie no further out than half its width beyond its end.
static bool misses_ticks(rbar_rect shown, const bar_placement *bar) {
    const bar_source *source = bar->source;
    const double middle = source->ribbon.middle;
    return source->desc.kind == RBAR_KIND_RING && !source->wheel && !source->gauge.lives &&
           source->ribbon.course.type == COURSE_ANGULAR && middle + mark_end(source, -1) >= 0 &&
           misses_ring(shown, bar, middle + mark_end(source, -1),
                       middle + mark_end(source, 1) + source->desc.mark_width / 2);
}

// A target without a clip takes all the marks, so that the first frame takes the memory for them.
rbar_status rbar_priv_draw_marks(rbar_context *context, const rbar_target *target,
                                 const bar_placement *bar, const gauge_reading *reading) {
    if (!has_marks(bar->source))
        return RBAR_OK;
    draw_surface surface;
    TRY(rbar_priv_open_surface(context, target, &surface));
    const rbar_rect *shown = target->clip && !context->plain_path ? &surface.clip : NULL;
    if (shown && misses_ticks(*shown, bar))
        return RBAR_OK;
    bar_marks marks;
    if (bar->marks)
        marks = *bar->marks;
    else
        TRY(rbar_priv_make_marks(context, bar, reading->life, shown, &marks));
    if (!marks.needs_layer)
        return marks.mesh.vertex_count ? draw_mesh(context, target, &marks.mesh) : RBAR_OK;
    const faded_layer layer = {rbar_priv_area_with_marks(bar),
                               clamp_color(bar->source->desc.mark_color).a, draw_mesh, &marks.mesh,
                               SCRATCH_MARKS_LAYER};
    return rbar_priv_draw_layer(context, target, &layer);
}

rbar_rect rbar_priv_area_with_marks(const bar_placement *bar) {
    const bar_source *source = bar->source;
    const rbar_rect area = bar->area;
    if (!has_marks(source))
        return area;
    const bar_ribbon *ribbon = &source->ribbon;
    const double length = mark_length(source), width = source->desc.mark_width;
    const double square = length + width + ribbon->half_width + fabs(ribbon->middle) / 3;
    // A mark leans like the front, and so can reach far beyond an end.
    const double leaning = fabs(ribbon->course.lean) * (length / 2 + ribbon->half_width) + width;
    return rect_grown(area, ceil_to_int(maxd(square, leaning)));
}

typedef struct {
    const bar_placement *placement;
    float order;
    int side;      // 1 for the way ahead, -1 for the way back, 0 for both
    double least;  // the distance of the nearest pixel
    vec2 sum;      // of the pixels' centres, each times its weight
    double weight; // the sum of those
} front_search;

typedef void pixel_visitor(front_search *search, vec2 point, double distance, double coverage);

static double fillable_share(const bar_spans *spans, const bar_run *run, int i) {
    const float *sprite = spans->planes[PLANE_SPRITE];
    const double alpha = sprite ? ((const uint8_t *)(sprite + run->at + i))[3] / 255.0 : 1;
    return alpha * edge_value(spans, PLANE_COVERAGE, run, i) *
           edge_value(spans, PLANE_REACH, run, i);
}

// Visits what can fill, up to a pixel further from the front than the nearest so far.
static void visit_pixels(front_search *search, pixel_visitor *visit) {
    const bar_spans *spans = &search->placement->spans;
    const bar_course *course = &search->placement->source->ribbon.course;
    FOR_EACH_RUN (spans, y, run) {
        for (int i = 0; i < run->count; i++) {
            const double lead = fabsf(spans->planes[PLANE_ORDER][run->at + i] - search->order);
            const double slope = maxd(spans->planes[PLANE_SLOPE][run->at + i], 1e-5);
            const double coverage =
                lead < (search->least + 1) * slope ? fillable_share(spans, run, i) : 0;
            if (coverage == 0)
                continue;
            const vec2 point = to_local(&search->placement->transform, pixel_centre(run->x + i, y));
            if (search->side == 0 || search->side * rbar_priv_course_position(course, point) >= 0)
                visit(search, point, lead / slope, coverage);
        }
    }
}

static void note_nearest(front_search *search, vec2 point, double distance, double coverage) {
    (void)point;
    (void)coverage;
    search->least = mind(search->least, distance);
}

// Weights that fall to 0 one pixel from the front interpolate between the rows on either side of
// it. Where it lies in a gap or beyond an end, the nearest pixels stand for it.
static void add_to_middle(front_search *search, vec2 point, double distance, double coverage) {
    const double weight = coverage * maxd(maxd(search->least + 0.5, 1) - distance, 0);
    search->sum = vec2_add(search->sum, vec2_scale(point, weight));
    search->weight += weight;
}

static vec2 middle_of_pixels(const bar_placement *placement, float order, int side) {
    front_search search = {placement, order, side, .least = INFINITY};
    visit_pixels(&search, note_nearest);
    visit_pixels(&search, add_to_middle);
    return vec2_scale(search.sum, search.weight > 0 ? 1 / search.weight : 0);
}

static vec2 on_centre_line(const bar_source *source, double position) {
    const vec2 point = rbar_priv_ribbon_point(&source->ribbon, position, 0);
    return source->wheel ? vec2_scale(point, rbar_priv_wheel_reach(source, position)) : point;
}

static float order_of_front(const bar_placement *placement, const gauge_reading *reading) {
    const double value = reading_value(reading);
    if (value <= 0 || value >= 1)
        return (float)value;
    bar_front front;
    rbar_priv_front_place(&front, placement, value, (float)reading->time);
    return clampf(half_filled_order(placement->source, front.threshold), 0, 1);
}

int rbar_priv_find_tips(const bar_placement *placement, const gauge_reading *reading,
                        bar_transform tips[MOST_TIPS]) {
    const bar_source *source = placement->source;
    const bar_course *course = &source->ribbon.course;
    const float order = order_of_front(placement, reading);
    const bool has_course = !source->field.order;
    const int count = has_course && course->back > 0 && order > 0 ? 2 : 1;
    for (int n = 0; n < count; n++) {
        const double position = n == 0 ? order * course->ahead : -order * course->back;
        const vec2 at = has_centre_line(source)
                            ? on_centre_line(source, position)
                            : middle_of_pixels(placement, order, count == 1 ? 0 : 1 - 2 * n);
        const vec2 up =
            has_course && course->type == COURSE_ANGULAR ? vec2_unit(at) : (vec2){0, -1};
        tips[n] = (bar_transform){at, vec2_turn(up), vec2_scale(up, -1)};
    }
    return count;
}
