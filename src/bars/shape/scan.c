// Turns a draft's outline and images into the runs and edge planes of its spans.
#include "bars/shape/shape.h"
#include "raster/texture.h"

// Whether it runs along the pixels' edges, as where a ring of an even size starts at 12 o'clock. No
// pixel then has a late share.
static bool lies_between_pixels(const bar_seam *seam) {
    return (seam->along.x == 0 && fabs(seam->later.x) == 1 &&
            seam->origin.x == floor(seam->origin.x)) ||
           (seam->along.y == 0 && fabs(seam->later.y) == 1 &&
            seam->origin.y == floor(seam->origin.y));
}

bar_seam rbar_priv_seam_of(const bar_draft *draft) {
    const bar_placement *placement = draft->placement;
    const bar_source *source = placement->source;
    const bar_course *course = &source->ribbon.course;
    if (!course_is_closed(course) || course->back != 0 || source->field.order || source->desc.no_aa)
        return (bar_seam){.exists = false};
    const bar_transform *transform = &placement->transform;
    const vec2 along = rbar_priv_course_heading(course, 0);
    bar_seam seam = {true, transform->pivot, direction_to_screen(transform, along),
                     direction_to_screen(transform, vec2_scale(vec2_turn(along), course->sign))};
    // A turning bar has the same planes at every angle, and so takes the same blocks.
    seam.exists = !lies_between_pixels(&seam) || draft->unturned || draft->context->plain_path;
    return seam;
}

row_span rbar_priv_seam_crossing(const bar_seam *seam, int y, row_span span) {
    // A row that the ray leads away from, or passes over, has none.
    const double rise = y + 0.5 - seam->origin.y;
    if (!seam->exists || (fabs(rise) > 1 && rise * seam->along.y <= 0))
        return (row_span){span.from, span.from};
    if (fabs(seam->later.x) < 1e-6)
        return span;
    const double middle = seam->origin.x - rise * seam->later.y / seam->later.x;
    const double reach = 1 / fabs(seam->later.x) + 1;
    return (row_span){(int)clampd(middle - reach, span.from, span.to),
                      (int)clampd(middle + reach + 1, span.from, span.to)};
}

float rbar_priv_seam_share(const bar_seam *seam, int x, int y) {
    const vec2 offset = vec2_sub(pixel_centre(x, y), seam->origin);
    const double past = vec2_dot(offset, seam->later);
    if (fabs(past) >= PIXEL_REACH || vec2_dot(offset, seam->along) <= 0)
        return 0;
    const double share = rbar_priv_area_behind(seam->later, -past);
    return share < 0.999 ? (float)share : 0;
}

// ---- Turns a draft's outline and images into the runs and edge planes of its spans.

enum {
    STRIP_ROWS = 16
};

typedef struct {
    shape_scan scan;
    bar_region regions[EDGE_PLANES]; // what covers each plane's strips, but for the seam
    piece_rows *rows[EDGE_PLANES];   // of each of their pieces
    bar_seam seam;
    int32_t run_room, edge_room;
} shape_scanner;

static rbar_status make_outline(const bar_draft *draft, double inset, bar_region *region) {
    const bar_source *source = draft->source;
    const size_t most = (size_t)source->outline_pieces * sizeof(region_piece);
    *region = (bar_region){draft->placement->transform, source->desc.no_aa,
                           rbar_priv_take(draft->scratch, most), 0};
    if (!region->pieces)
        return OUT_OF_MEMORY(draft->context);
    source->outline(source, inset, region);
    return RBAR_OK;
}

// Onsets know nothing of where a span ends, so that goes into the reach. So does a mask beside an
// empty look: it then says where the bar fills, rather than where it is.
static bool has_reach(const bar_source *source) {
    return (fills_by_onsets(source) && source->ends_short) || (source->silhouette && source->empty);
}

static bar_region reach_of(const bar_draft *draft, region_piece pieces[MAX_STRETCH_PIECES]) {
    const bar_source *source = draft->source;
    bar_region reach = {draft->placement->transform, source->desc.no_aa, pieces, 0};
    if (fills_by_onsets(source) && source->ends_short)
        rbar_priv_course_front(&source->ribbon.course, 1, &reach);
    else
        rbar_priv_region_add(&reach, (region_piece){0});
    return reach;
}

// An odd number keeps the rows of a strip from sharing a few sets of the processor's cache.
static int words_in_row(int width) {
    return (width / WORD_PIXELS + 1) | 1;
}

// Kernels read on past a strip, by a vector of words and then one more.
static size_t words_in_strip(int width, int height) {
    return (size_t)mini(height, STRIP_ROWS) * (size_t)words_in_row(width) + WORDS_AT_ONCE;
}

// Each class takes a bit for a pixel, and each plane two bits and a float.
static size_t size_of_strips(size_t words, size_t planes) {
    return words * ((5 + 2 * planes) * sizeof(pixel_bits) + planes * WORD_PIXELS * sizeof(float));
}

size_t rbar_priv_most_scan_bytes(const bar_source *source, int side) {
    const size_t pieces = 2 * (size_t)source->outline_pieces + MAX_STRETCH_PIECES;
    return size_of_strips(words_in_strip(side, side), EDGE_PLANES) + pieces * sizeof(piece_rows);
}

static void find_piece_rows(shape_scanner *self, piece_rows *next) {
    const bar_draft *draft = self->scan.draft;
    const piece_rows any = {.touched = {draft->window.y, draft->window.y + draft->window.height}};
    for (plane_id plane = 0; plane < EDGE_PLANES; plane++) {
        self->rows[plane] = next;
        for (int n = 0; n < self->regions[plane].count; n++)
            *next++ = draft->context->plain_path
                          ? any
                          : rbar_priv_piece_rows(&self->regions[plane].pieces[n]);
    }
}

// All of a scan's strips are cut from one block, which ends with the pieces' rows.
static rbar_status take_strips(shape_scanner *self, const bool in_use[EDGE_PLANES]) {
    shape_scan *scan = &self->scan;
    const rbar_rect window = scan->draft->window;
    const size_t words = words_in_strip(window.width, window.height);
    size_t planes = 0, pieces = 0;
    for (plane_id plane = 0; plane < EDGE_PLANES; plane++) {
        planes += in_use[plane];
        pieces += (size_t)self->regions[plane].count;
    }
    float *shares = rbar_priv_take_zeros(scan->draft->scratch, size_of_strips(words, planes) +
                                                                   pieces * sizeof(piece_rows));
    if (!shares)
        return OUT_OF_MEMORY(scan->draft->context);
    pixel_bits *bits = (pixel_bits *)(shares + planes * words * WORD_PIXELS);
    scan->words = words_in_row(window.width);
    scan->is_bare = planes == 1 && !scan->has_cutouts;
    for (plane_id plane = 0; plane < EDGE_PLANES; plane++) {
        if (!in_use[plane])
            continue;
        scan->strips[plane] = (pixel_coverage){bits, bits + words, shares};
        bits += 2 * words;
        shares += words * WORD_PIXELS;
    }
    scan->plain = bits;
    scan->open = bits + words;
    scan->visible = bits + 2 * words;
    scan->solid = bits + 3 * words;
    scan->starts = bits + 4 * words;
    find_piece_rows(self, (piece_rows *)(bits + 5 * words));
    return RBAR_OK;
}

static bool has_plane(const shape_scanner *self, plane_id plane) {
    return self->scan.strips[plane].shares;
}

static void cover_with_seam(const bar_seam *seam, const covered_span *row,
                            const pixel_coverage *late) {
    const row_span near = rbar_priv_seam_crossing(seam, row->y, (row_span){row->from, row->to});
    const int shift = row->at - row->from;
    for (int x = near.from; x < near.to; x++)
        late->shares[x + shift] = rbar_priv_seam_share(seam, x, row->y);
    set_bits(late->edge, near.from + shift, near.to + shift);
}

// Each piece is given only the rows that it may touch.
static void cover_with_region(const shape_scanner *self, plane_id plane, int top,
                              const covered_span *rows, int count) {
    const bar_region *region = &self->regions[plane];
    for (int n = 0; n < region->count; n++) {
        const row_range touched = self->rows[plane][n].touched;
        const int from = maxi(touched.from - top, 0), to = mini(touched.to - top, count);
        if (from < to)
            KERNELS_FOR(self->scan.draft->context->isa, rbar_priv_geometry)
                ->coverage(&(bar_region){.hard = region->hard, region->pieces + n, 1}, rows + from,
                           to - from, &self->scan.strips[plane]);
    }
}

static void cover_strip(const shape_scanner *self, int top, int count) {
    const shape_scan *scan = &self->scan;
    const rbar_rect window = scan->draft->window;
    covered_span rows[STRIP_ROWS];
    for (int row = 0; row < count; row++) {
        rows[row] = (covered_span){top + row, window.x, window.x + window.width,
                                   row * scan->words * WORD_PIXELS};
        if (has_plane(self, PLANE_LATE))
            cover_with_seam(&self->seam, &rows[row], &scan->strips[PLANE_LATE]);
    }
    for (plane_id plane = 0; plane < EDGE_PLANES; plane++)
        cover_with_region(self, plane, top, rows, count);
}

static rbar_status grow_spans(shape_scanner *self, int32_t run_room, int32_t edge_room) {
    const bar_draft *draft = self->scan.draft;
    bar_spans *spans = &draft->placement->spans;
    self->run_room = run_room;
    self->edge_room = edge_room;
    spans->runs = rbar_priv_retake(draft->scratch, spans->runs, (size_t)run_room * sizeof(bar_run));
    bool is_taken = spans->runs;
    for (plane_id plane = 0; plane < EDGE_PLANES && is_taken; plane++) {
        if (has_plane(self, plane)) {
            spans->planes[plane] = retake_plane(draft->scratch, spans->planes[plane], edge_room);
            is_taken = spans->planes[plane];
        }
    }
    return is_taken ? RBAR_OK : OUT_OF_MEMORY(draft->context);
}

// The spans grow in scratch memory. A bar keeps copies with no room to spare.
static rbar_status keep_spans(const bar_draft *draft) {
    bar_spans *spans = &draft->placement->spans;
    const size_t plane_size = ((size_t)spans->edge_count + WIDEST_VECTOR) * sizeof(float);
    spans->runs = draft_keep(draft, spans->runs, (size_t)spans->run_count * sizeof(bar_run));
    bool is_kept = spans->runs;
    for (plane_id plane = 0; plane < EDGE_PLANES && is_kept; plane++) {
        if (spans->planes[plane]) {
            memset(spans->planes[plane] + spans->edge_count, 0, WIDEST_VECTOR * sizeof(float));
            spans->planes[plane] = draft_keep(draft, spans->planes[plane], plane_size);
            is_kept = spans->planes[plane];
        }
    }
    return is_kept ? RBAR_OK : OUT_OF_MEMORY(draft->context);
}

// Makes room for all that one more row can add. The first guess is what a ring needs.
static inline rbar_status reserve_row(shape_scanner *self) {
    const bar_spans *spans = &self->scan.draft->placement->spans;
    const int32_t runs = spans->run_count + spans->area.width,
                  edges = spans->edge_count + spans->area.width, rows = spans->area.height;
    if (runs <= self->run_room && edges <= self->edge_room)
        return RBAR_OK;
    return grow_spans(self, runs > self->run_room ? 2 * runs + 8 * rows : self->run_room,
                      edges > self->edge_room ? 2 * edges + 12 * rows : self->edge_room);
}

// Whole rings and discs are the same above and below their middle, to the last bit if that is on a
// pixel's edge or centre.
static bool is_mirrored(const bar_region *region, double middle) {
    return region->count == 1 && is_plain_ring(region->pieces) &&
           region->pieces->edges[0].vector.y == middle;
}

// Rows y and `sum` - y have the same runs. The first row of the window whose twin came before it is
// given, or else the window's end.
static int first_twin(const shape_scanner *self, int *sum) {
    const bar_draft *draft = self->scan.draft;
    const double middle = draft->placement->transform.pivot.y;
    const int end = draft->window.y + draft->window.height;
    *sum = floor_to_int(2 * middle) - 1;
    const bool has_twins =
        !draft->context->plain_path && *sum + 1 == 2 * middle &&
        *sum - draft->window.y >= end - 1 && !has_plane(self, PLANE_REACH) &&
        !has_plane(self, PLANE_LATE) && is_mirrored(&self->regions[PLANE_COVERAGE], middle) &&
        (!has_plane(self, PLANE_BORDER) || is_mirrored(&self->regions[PLANE_BORDER], middle));
    return has_twins ? mini(floor_to_int(middle + 0.5), end) : end;
}

// The copies share the originals' values in the edge planes.
static void copy_row(bar_spans *spans, const bar_spans *from, int y) {
    const bar_run *run = row_begin(from, y), *end = row_begin(from, y + 1);
    bar_run *copy = spans->runs + spans->run_count;
    int32_t at = spans->pixel_count;
    spans->run_count += (int32_t)(end - run);
    for (; run < end; at += run->count, run++, copy++) {
        *copy = *run;
        copy->at = at;
        copy->opaque = 0;
    }
    spans->pixel_count = at;
}

static rbar_status begin_spans(const bar_draft *draft) {
    const rbar_rect window = draft->window;
    bar_spans *spans = &draft->placement->spans;
    *spans = (bar_spans){window,
                         rbar_priv_take(draft->kept, ((size_t)window.height + 1) * sizeof(int32_t)),
                         .runs = NULL};
    if (!spans->row_starts)
        return OUT_OF_MEMORY(draft->context);
    spans->row_starts[0] = 0;
    return RBAR_OK;
}

// The rows from y up to the one that this gives have the same runs, as along a straight bar.
static int alike_until(const shape_scanner *self, int y) {
    const bar_draft *draft = self->scan.draft;
    if (draft->context->plain_path || self->scan.has_cutouts || draft->depths || self->seam.exists)
        return y + 1;
    int until = draft->window.y + draft->window.height;
    for (plane_id plane = 0; plane < EDGE_PLANES && until > y + 1; plane++)
        for (int n = 0; n < self->regions[plane].count && until > y + 1; n++)
            until = mini(until, piece_alike_until(self->rows[plane][n], y));
    return until;
}

static void end_row(bar_spans *spans, int y) {
    spans->row_starts[y - spans->area.y + 1] = spans->run_count;
}

static rbar_status scan_strip(shape_scanner *self, int top, int count, bool is_last) {
    const bar_draft *draft = self->scan.draft;
    const shape_kernels *kernels = KERNELS_FOR(draft->context->isa, rbar_priv_shape);
    cover_strip(self, top, count);
    kernels->classify(&self->scan, top, count);
    for (int row = 0; row < count; row++) {
        TRY(reserve_row(self));
        kernels->add_row(&self->scan, row);
        end_row(&draft->placement->spans, top + row);
    }
    if (!is_last)
        kernels->clear(&self->scan, count);
    return RBAR_OK;
}

static rbar_status repeat_row(shape_scanner *self, int y, int original) {
    bar_spans *spans = &self->scan.draft->placement->spans;
    TRY(reserve_row(self));
    copy_row(spans, spans, original);
    end_row(spans, y);
    return RBAR_OK;
}

static rbar_status add_rows(shape_scanner *self) {
    const rbar_rect window = self->scan.draft->window;
    int twin_sum, y = window.y;
    const int twins = first_twin(self, &twin_sum);
    while (y < twins) {
        // A strip ends early with a row that the next ones repeat.
        int last = y, until = alike_until(self, y);
        while (until == last + 1 && until < mini(y + STRIP_ROWS, twins))
            until = alike_until(self, ++last);
        TRY(scan_strip(self, y, last + 1 - y, until >= twins));
        for (y = last + 1; y < until; y++)
            TRY(repeat_row(self, y, last));
    }
    for (; y < window.y + window.height; y++)
        TRY(repeat_row(self, y, twin_sum - y));
    return keep_spans(self->scan.draft);
}

static bool circles_pivot(const bar_region *region) {
    const vec2 pivot = region->transform.pivot;
    for (int n = 0; n < region->count; n++) {
        const region_piece *piece = &region->pieces[n];
        for (const region_edge *edge = piece->edges; edge < piece->edges + piece->count; edge++)
            if (edge->type == EDGE_LINE || edge->vector.x != pivot.x || edge->vector.y != pivot.y)
                return false;
    }
    return true;
}

// A whole ring or a disc that turns about its centre covers the same pixels at every angle.
static bool keeps_shape(const shape_scanner *self) {
    const bar_draft *draft = self->scan.draft;
    const bar_placement *unturned = draft->unturned;
    if (!unturned || draft->context->plain_path || abilities_of(&draft->source->desc)->has_images)
        return false;
    return !self->seam.exists && !has_reach(draft->source) &&
           memcmp(&unturned->area, &draft->placement->area, sizeof unturned->area) == 0 &&
           unturned->outline.count > 0 && circles_pivot(&unturned->outline) &&
           circles_pivot(&self->regions[PLANE_COVERAGE]) &&
           circles_pivot(&self->regions[PLANE_BORDER]);
}

static rbar_status copy_rows(const bar_draft *draft, const bar_spans *from) {
    const rbar_rect window = draft->window;
    bar_spans *spans = &draft->placement->spans;
    spans->runs = rbar_priv_take(draft->kept, (size_t)from->run_count * sizeof(bar_run));
    if (!spans->runs)
        return OUT_OF_MEMORY(draft->context);
    for (int row = 0; row < window.height; row++) {
        copy_row(spans, from, window.y + row);
        end_row(spans, window.y + row);
    }
    spans->edge_count = from->edge_count;
    memcpy(spans->planes, from->planes, EDGE_PLANES * sizeof *spans->planes);
    return RBAR_OK;
}

// A draw asks for the outline only in runs that are not solid, which a bar on the grid is without.
static rbar_status keep_outline(const bar_draft *draft, bar_region outline) {
    if (draft->placement->spans.edge_count == 0)
        return RBAR_OK;
    outline.pieces =
        draft_keep(draft, outline.pieces, (size_t)outline.count * sizeof(region_piece));
    draft->placement->outline = outline;
    return outline.pieces ? RBAR_OK : OUT_OF_MEMORY(draft->context);
}

static bool has_cutouts(const bar_draft *draft, const rbar_texture *image) {
    return image && (!image->is_opaque || draft->context->plain_path);
}

rbar_status rbar_priv_scan_shape(bar_draft *draft) {
    const bar_source *source = draft->source;
    shape_scanner self = {.scan.draft = draft};
    self.scan.has_cutouts =
        has_cutouts(draft, source->sprite) || has_cutouts(draft, source->silhouette);
    if (draft_needs_orders(draft))
        self.seam = rbar_priv_seam_of(draft);
    const bool in_use[EDGE_PLANES] = {[PLANE_COVERAGE] = true,
                                      [PLANE_REACH] = has_reach(source),
                                      [PLANE_LATE] = self.seam.exists,
                                      [PLANE_BORDER] = source->desc.border > 0};
    TRY(make_outline(draft, 0, &self.regions[PLANE_COVERAGE]));
    region_piece pieces[MAX_STRETCH_PIECES];
    if (in_use[PLANE_REACH])
        self.regions[PLANE_REACH] = reach_of(draft, pieces);
    if (in_use[PLANE_BORDER] && !draft->depths)
        TRY(make_outline(draft, source->desc.border, &self.regions[PLANE_BORDER]));
    TRY(begin_spans(draft));
    if (keeps_shape(&self)) {
        TRY(copy_rows(draft, &draft->unturned->spans));
    } else {
        TRY(take_strips(&self, in_use));
        TRY(add_rows(&self));
    }
    return keep_outline(draft, self.regions[PLANE_COVERAGE]);
}

void rbar_priv_keep_columns(bar_spans *spans, row_span columns) {
    if (columns.from <= spans->area.x && columns.to >= spans->area.x + spans->area.width)
        return;
    const bar_run *run = spans->runs;
    spans->run_count = spans->pixel_count = 0;
    for (int y = spans->area.y; y < spans->area.y + spans->area.height; y++) {
        for (const bar_run *end = row_begin(spans, y + 1); run < end; run++) {
            if (run->x + run->count <= columns.from || run->x >= columns.to)
                continue;
            bar_run *kept = &spans->runs[spans->run_count++];
            *kept = *run;
            kept->at = spans->pixel_count;
            spans->pixel_count += kept->count;
        }
        end_row(spans, y);
    }
}
