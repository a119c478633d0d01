// Finds the lines in one island's ridge: a loop or the longest way through it, and then branches.
#include "bars/follow/strokes.h"

// Lengths in radii of the stroke, measured to the outline.
#define CORNER_SPUR 1.5 // the ridge into a square corner is 1.41
#define SHORTEST_BRANCH 1.9
#define SHORTEST_TRUNK 4.2 // anything stubbier is a blob
#define ROUGHNESS 2.0      // cells, on top of those

// An area in squares of its largest radius: a disc is 3.1, a heart or a star about 7.5.
#define LEANEST_BLOB 9

typedef struct {
    stroke_set *set;
    ridge_graph *graph;
    ridge_node *nodes;
    int32_t first, end; // the island's nodes
    const island_entry *entry;
} island_tracer;

// A part of the set's path.
typedef struct {
    int32_t *nodes;
    int32_t count;
} node_path;

static double apart(const ridge_node *node, vec2 point) {
    return vec2_length(vec2_sub(node_point(node), point));
}

// Searches from one node, and returns the farthest end. Thickness counts double, so that the middle
// of a blunt end wins over its corners and spikes.
static int32_t search_from(const island_tracer *tracer, int32_t source) {
    tracer->graph->queue[0] = source;
    rbar_priv_ridge_search(tracer->graph, 1);
    const ridge_node *nodes = tracer->nodes;
    int32_t farthest = source;
    for (int32_t n = tracer->first; n < tracer->end; n++)
        if (nodes[n].distance + 2 * nodes[n].radius >
            nodes[farthest].distance + 2 * nodes[farthest].radius)
            farthest = n;
    return farthest;
}

static void reverse(node_path path) {
    for (int32_t i = 0, j = path.count - 1; i < j; i++, j--) {
        const int32_t node = path.nodes[i];
        path.nodes[i] = path.nodes[j];
        path.nodes[j] = node;
    }
}

// The way that the latest search took to a node, from where it left what is covered.
static node_path way_to(const island_tracer *tracer, int32_t n) {
    node_path path = {tracer->set->path, 0};
    for (; n != NO_NODE && !tracer->nodes[n].covered; n = tracer->nodes[n].parent)
        path.nodes[path.count++] = n;
    reverse(path);
    return path;
}

// How many nodes at one end of a path may only lead into a corner or a bump of the outline.
static int32_t spur_length(const island_tracer *tracer, node_path path, bool at_end) {
    const ridge_node *tip = &tracer->nodes[path.nodes[at_end ? path.count - 1 : 0]];
    int32_t length = 0;
    for (int32_t i = 1; i <= path.count / 3; i++) {
        const ridge_node *node = &tracer->nodes[path.nodes[at_end ? path.count - 1 - i : i]];
        // A spiral comes back near its tip, but only after many nodes.
        if (maxd(apart(node, node_point(tip)), 0.7 * i) + tip->radius <
            CORNER_SPUR * node->radius + ROUGHNESS)
            length = i;
    }
    return length;
}

// Of the line that was added last.
static const stroke_point *nearest_point(const stroke_set *set, const stroke_point *line, vec2 to) {
    const stroke_point *nearest = line;
    double least = INFINITY;
    for (const stroke_point *point = line; point < set->points + set->count; point++) {
        const vec2 offset = vec2_sub(point->point, to);
        if (vec2_dot(offset, offset) < least) {
            least = vec2_dot(offset, offset);
            nearest = point;
        }
    }
    return nearest;
}

static void shift_measures(const stroke_set *set, stroke_point *line, double shift) {
    for (stroke_point *point = line; point < set->points + set->count; point++)
        point->measure += shift;
}

static void cover_node(const island_tracer *tracer, int32_t n, const stroke_point *by) {
    if (n == NO_NODE || tracer->nodes[n].covered)
        return;
    tracer->nodes[n].covered = true;
    tracer->nodes[n].point = (int32_t)(by - tracer->set->points);
    tracer->nodes[n].measure = measure_near(by, node_point(&tracer->nodes[n]));
}

// Covers the path that the latest line was made from. A ridge can be two cells wide, and the second
// row of them is no branch, so it covers the line's neighbours too.
static void cover(const island_tracer *tracer, node_path path, const stroke_point *line) {
    const stroke_point *end = tracer->set->points + tracer->set->count;
    for (const stroke_point *point = line; point < end; point++)
        cover_node(tracer, point->node, point);
    for (const stroke_point *point = line; point < end; point++)
        for (int side = 0; side < 8 && point->node != NO_NODE; side++)
            cover_node(tracer, neighbour_of(tracer->graph, point->node, side), point);
    for (const int32_t *n = path.nodes; n < path.nodes + path.count; n++)
        if (!tracer->nodes[*n].covered)
            cover_node(tracer, *n,
                       nearest_point(tracer->set, line, node_point(&tracer->nodes[*n])));
}

// Two neighbours that the latest search reached by different ways close a loop. This finds the one
// with the most area, as a path that runs clockwise.
static node_path widest_loop(const island_tracer *tracer) {
    const ridge_node *nodes = tracer->nodes;
    int32_t out = tracer->first, back = tracer->first;
    double widest = 0;
    for (int32_t i = tracer->first * 8; i < tracer->end * 8; i++) {
        const int32_t a = i / 8, b = neighbour_of(tracer->graph, a, i % 8);
        if (b == NO_NODE)
            continue;
        const double area = nodes[a].sweep +
                            vec2_cross(node_point(&nodes[a]), node_point(&nodes[b])) -
                            nodes[b].sweep;
        if (area > widest) {
            widest = area;
            out = a;
            back = b;
        }
    }
    int32_t fork = out;
    for (int32_t other = back; fork != other;) {
        int32_t *deeper = nodes[fork].distance > nodes[other].distance ? &fork : &other;
        *deeper = nodes[*deeper].parent;
    }
    node_path path = {tracer->set->path, 0};
    for (; out != nodes[fork].parent; out = nodes[out].parent)
        path.nodes[path.count++] = out;
    reverse(path);
    for (; back != fork; back = nodes[back].parent)
        path.nodes[path.count++] = back;
    return path;
}

// The measure at which a loop last crosses the ray from its middle at the start angle.
static double measure_at_start(const stroke_point *line, int32_t count, double start) {
    local_box bounds = {line[0].point, line[0].point};
    for (int32_t i = 1; i < count; i++)
        bounds = box_including(bounds, line[i].point);
    const vec2 middle = vec2_lerp(bounds.low, bounds.high, 0.5), ray = rbar_priv_heading(start);
    double farthest = -INFINITY, measure = 0;
    for (int32_t i = 0; i < count; i++) {
        const vec2 from = vec2_sub(line[i].point, middle),
                   to = vec2_sub(line[(i + 1) % count].point, middle);
        const double before = vec2_cross(ray, from), after = vec2_cross(ray, to);
        if ((before <= 0) != (after <= 0) && vec2_dot(from, ray) > farthest) {
            farthest = vec2_dot(from, ray);
            measure = line[i].measure + vec2_length(vec2_sub(to, from)) * before / (before - after);
        }
    }
    return measure;
}

static vec2 add_loop(const island_tracer *tracer, node_path loop) {
    const island_entry *entry = tracer->entry;
    stroke_point *line = rbar_priv_add_stroke(tracer->set, loop.nodes, loop.count, STROKE_LOOP);
    const double cut =
        entry->is_anchor ? measure_near(nearest_point(tracer->set, line, entry->from), entry->from)
                         : measure_at_start(line, loop.count, entry->start);
    shift_measures(tracer->set, line, -cut);
    cover(tracer, loop, line);
    return line[0].point;
}

// With a `fold`, it is measured both ways from the place nearest that.
static vec2 add_trunk(const island_tracer *tracer, node_path trunk, const vec2 *fold) {
    const int32_t skipped = spur_length(tracer, trunk, false);
    const int32_t count = trunk.count - skipped - spur_length(tracer, trunk, true);
    stroke_point *line =
        rbar_priv_add_stroke(tracer->set, trunk.nodes + skipped, count, STROKE_TRUNK);
    if (fold)
        shift_measures(tracer->set, line,
                       -measure_near(nearest_point(tracer->set, line, *fold), *fold));
    stroke_point *end = tracer->set->points + tracer->set->count;
    for (stroke_point *point = line; point < end; point++)
        point->is_folded = fold != NULL;
    cover(tracer, trunk, line);
    return end[-1].point;
}

// Whether a tip lies clear of the stroke that it forks from, rather than in a corner or a bump of
// it.
static bool sticks_out(const stroke_set *set, const ridge_node *fork, const ridge_node *tip) {
    const int32_t around = (int32_t)(4 * set->points[fork->point].radius + 4 * ROUGHNESS);
    for (int32_t i = maxi(fork->point - around, 0); i < mini(fork->point + around, set->count); i++)
        if (apart(tip, set->points[i].point) + tip->radius <
            SHORTEST_BRANCH * set->points[i].radius + ROUGHNESS)
            return false;
    return true;
}

// A branch's line begins well outside the stroke that it leaves, which so keeps its whole width.
static void add_branch(const island_tracer *tracer, node_path branch) {
    const ridge_node *nodes = tracer->nodes, *tip = &nodes[branch.nodes[branch.count - 1]];
    const ridge_node *fork = &nodes[nodes[branch.nodes[0]].parent];
    if (branch.count < 3 || !sticks_out(tracer->set, fork, tip)) {
        for (int32_t i = 0; i < branch.count; i++) {
            tracer->nodes[branch.nodes[i]].covered = true;
            tracer->nodes[branch.nodes[i]].measure = fork->measure;
            tracer->nodes[branch.nodes[i]].point = fork->point;
        }
        return;
    }
    const int32_t end = branch.count - spur_length(tracer, branch, true);
    int32_t skipped = 0;
    while (skipped < end / 2 &&
           apart(&nodes[branch.nodes[skipped]], node_point(fork)) < 1.5 * fork->radius)
        skipped++;
    stroke_point *line =
        rbar_priv_add_stroke(tracer->set, branch.nodes + skipped, end - skipped, STROKE_BRANCH);
    shift_measures(tracer->set, line, fork->measure + apart(fork, line->point));
    cover(tracer, branch, line);
}

// The longest come first, so that each runs through to its own tip.
static void add_branches(const island_tracer *tracer) {
    int32_t sources = 0;
    for (int32_t n = tracer->first; n < tracer->end; n++)
        if (tracer->nodes[n].covered)
            tracer->graph->queue[sources++] = n;
    for (int32_t i = rbar_priv_ridge_search(tracer->graph, sources) - 1; i >= sources; i--)
        if (!tracer->nodes[tracer->graph->queue[i]].covered)
            add_branch(tracer, way_to(tracer, tracer->graph->queue[i]));
}

// Every node carries the same rule, so that it reaches all of the blob.
static vec2 add_blob(const island_tracer *tracer, const ridge_node *middle) {
    const island_entry *entry = tracer->entry;
    const vec2 heading = entry->is_anchor ? (vec2){0, 0} : entry->heading;
    for (int32_t n = tracer->first; n < tracer->end; n++) {
        const vec2 point = entry->is_anchor ? entry->from : node_point(&tracer->nodes[n]);
        tracer->set->points[tracer->set->count++] =
            (stroke_point){point, heading, vec2_dot(point, heading),
                           .rough = node_point(&tracer->nodes[n]), .node = n};
    }
    return node_point(middle);
}

// The lower, the better a place to start. In a row, the near side counts for more than nearness.
static double entry_cost(const island_tracer *tracer, int32_t n) {
    const island_entry *entry = tracer->entry;
    const ridge_node *node = &tracer->nodes[n];
    const double distance = apart(node, entry->from);
    return entry->in_row && !entry->is_anchor
               ? vec2_dot(node_point(node), entry->heading) + distance / 4
               : distance;
}

static double thinness(const island_tracer *tracer, int32_t n) {
    return -tracer->nodes[n].radius;
}

static int32_t best_node(const island_tracer *tracer,
                         double (*cost)(const island_tracer *, int32_t)) {
    int32_t best = tracer->first;
    for (int32_t n = best; n < tracer->end; n++)
        best = cost(tracer, n) < cost(tracer, best) ? n : best;
    return best;
}

static bool passes_by(const island_tracer *tracer, node_path path, const ridge_node *node) {
    for (int32_t i = 0; i < path.count; i++)
        if (apart(&tracer->nodes[path.nodes[i]], node_point(node)) <= ROUGHNESS)
            return true;
    return false;
}

// The trunk runs between two ends. It starts at the better one, unless that is far from the anchor,
// or on the wrong side of a letter such as E.
static vec2 enter_trunk(const island_tracer *tracer, const int32_t ends[2],
                        const island_info *info) {
    const island_entry *entry = tracer->entry;
    const int32_t tip = ends[entry_cost(tracer, ends[1]) < entry_cost(tracer, ends[0])];
    const int32_t door = best_node(tracer, entry_cost);
    const ridge_node *at_door = &tracer->nodes[door];
    const double depth = fabs(
        vec2_dot(box_size(info->bounds), (vec2){fabs(entry->heading.x), fabs(entry->heading.y)}));
    const bool at_tip =
        entry->is_anchor
            ? apart(&tracer->nodes[tip], node_point(at_door)) <=
                  CORNER_SPUR * maxf(at_door->radius, tracer->nodes[tip].radius) + ROUGHNESS
            : !entry->in_row || entry_cost(tracer, tip) - entry_cost(tracer, door) < depth / 2;
    const node_path trunk = way_to(tracer, search_from(tracer, tip));
    if (at_tip)
        return add_trunk(tracer, trunk, NULL);
    const vec2 fold = entry->is_anchor ? entry->from : node_point(at_door);
    if (passes_by(tracer, trunk, at_door))
        return add_trunk(tracer, trunk, &fold);
    return add_trunk(tracer, way_to(tracer, search_from(tracer, door)), NULL);
}

static vec2 add_lines(const island_tracer *tracer, const island_info *info) {
    const ridge_node *nodes = tracer->nodes, *thickest = &nodes[best_node(tracer, thinness)];
    int32_t ends[2] = {search_from(tracer, tracer->first)};
    ends[1] = search_from(tracer, ends[0]);
    const double between = nodes[ends[1]].distance, radius = thickest->radius;

    // A loop that is a small part of the whole, like an eye, is filled as two branches.
    const node_path loop = info->has_hole ? widest_loop(tracer) : (node_path){0};
    const bool is_loop = loop.count >= 8 && loop.count > 0.8 * between;
    const double length = nodes[ends[0]].radius + between + nodes[ends[1]].radius;
    if (!is_loop && (length < SHORTEST_TRUNK * radius + ROUGHNESS ||
                     info->area < LEANEST_BLOB * radius * radius))
        return add_blob(tracer, thickest);
    const vec2 exit = is_loop ? add_loop(tracer, loop) : enter_trunk(tracer, ends, info);
    add_branches(tracer);
    return exit;
}

vec2 rbar_priv_trace_island(stroke_set *set, int32_t island, const island_info *info,
                            const island_entry *entry) {
    ridge_graph *graph = set->graph;
    const island_tracer tracer = {
        set,  graph, graph->nodes, graph->island_starts[island], graph->island_starts[island + 1],
        entry};
    const int32_t first_point = set->count;
    const vec2 exit = add_lines(&tracer, info);
    for (int32_t i = first_point; i < set->count; i++)
        set->points[i].island = island;
    return exit;
}
