// Cuts across a stroke to see what hangs on it there: a tail on a loop, or a head on a shaft.
#include "bars/order/follow/tracer.h"

// Searches from a node without passing the neck. Returns the number of nodes reached.
static int32_t search_up_to(const island_tracer *tracer, int32_t source, const ridge_node *neck) {
    ridge_graph *graph = tracer->graph;
    // The search takes these for nodes that it has already seen.
    for (int32_t n = tracer->first; n < tracer->end; n++)
        if (apart(&tracer->nodes[n], node_point(neck)) < neck->radius + 1.5)
            tracer->nodes[n].visit = graph->visit + 1;
    return rbar_priv_ridge_search(graph, source);
}

// Whether the latest search got to a node. One on a neck was only marked.
static bool has_reached(const island_tracer *tracer, int32_t reached, int32_t n) {
    for (int32_t i = 0; i < reached; i++)
        if (tracer->graph->queue[i] == n)
            return true;
    return false;
}

// Four times the area over the length: a circle's diameter, or twice the width of a slot.
static double width_of_loop(const island_tracer *tracer, node_path loop) {
    double twice_area = 0, length = 0;
    for (int32_t i = 0; i < loop.count; i++) {
        const ridge_node *from = &tracer->nodes[loop.nodes[i]];
        const vec2 to = node_point(&tracer->nodes[loop.nodes[(i + 1) % loop.count]]);
        twice_area += vec2_cross(node_point(from), to);
        length += apart(from, to);
    }
    return 2 * fabs(twice_area) / length;
}

bool rbar_priv_is_tail(const island_tracer *tracer, node_path loop, int32_t end) {
    const ridge_node *nodes = tracer->nodes;
    rbar_priv_ridge_search(tracer->graph, end);
    int32_t root = 0; // the place in the loop that is nearest
    for (int32_t i = 1; i < loop.count; i++)
        root = nodes[loop.nodes[i]].distance < nodes[loop.nodes[root]].distance ? i : root;
    int32_t neck = loop.nodes[root];
    const double width = width_of_loop(tracer, loop);
    if (nodes[neck].distance <= width)
        return false;
    while (nodes[neck].distance > width)
        neck = nodes[neck].parent;
    // If there is a way round the neck, this is no end but the far side of another loop.
    return !has_reached(tracer, search_up_to(tracer, end, &nodes[neck]),
                        loop.nodes[(root + loop.count / 2) % loop.count]);
}

static vec2 heading_into(const ridge_node *hub, const ridge_node *neck) {
    return vec2_unit(vec2_sub(node_point(hub), node_point(neck)));
}

// Whether a node is outside a hub, and more to one side of it than straight on from the neck.
static bool lies_aside(const ridge_node *node, const ridge_node *hub, const ridge_node *neck) {
    const vec2 heading = heading_into(hub, neck),
               offset = vec2_sub(node_point(node), node_point(hub));
    return fabs(vec2_cross(heading, offset)) > maxd(vec2_dot(heading, offset), hub->radius);
}

// Places in a path.
typedef struct {
    int32_t hub, neck;
} swelling;

// Going back from a path's end, the hub is the thickest node of late. The neck is the first one
// just clear of it where the path has narrowed or turned, or 0 if there is none.
static swelling last_swelling(const island_tracer *tracer, node_path path) {
    const ridge_node *tip = &tracer->nodes[path.nodes[path.count - 1]];
    swelling found = {path.count - 1, path.count - 1};
    for (; found.neck > 0; found.neck--) {
        const ridge_node *hub = &tracer->nodes[path.nodes[found.hub]],
                         *node = &tracer->nodes[path.nodes[found.neck]];
        const bool is_clear = apart(node, node_point(hub)) > CORNER_SPUR * hub->radius;
        if (node->radius >= hub->radius)
            found.hub = found.neck;
        else if (is_clear && (node->radius < hub->radius - roughness(tracer->set) ||
                              lies_aside(tip, hub, node)))
            break;
        else if (is_clear)
            found.hub--;
    }
    return found;
}

// Whether what the search from a hub reached sticks out alike on both sides, but not so far as to
// be strokes of its own. A barb, which ends in a point, may be longer than a blunt side.
static bool is_head(const island_tracer *tracer, int32_t reached, const ridge_node *hub,
                    const ridge_node *neck, const ridge_node *tip) {
    const vec2 heading = heading_into(hub, neck);
    double left = 0, right = 0, farthest = 0; // to the outline
    for (int32_t i = 0; i < reached; i++) {
        const ridge_node *node = &tracer->nodes[tracer->graph->queue[i]];
        const double aside = vec2_cross(heading, vec2_sub(node_point(node), node_point(hub)));
        left = maxd(left, node->radius - aside);
        right = maxd(right, node->radius + aside);
        farthest = maxd(farthest, node->radius + node->distance);
    }
    const bool is_pointed = tip->radius < roughness(tracer->set);
    return mind(left, right) > CORNER_SPUR * hub->radius && fabs(left - right) < hub->radius &&
           farthest < (is_pointed ? LONGEST_BLOB : SHORTEST_TRUNK) * hub->radius;
}

int32_t rbar_priv_stop_at_head(const island_tracer *tracer, node_path trunk, int32_t door) {
    const swelling at = last_swelling(tracer, trunk);
    const ridge_node *nodes = tracer->nodes, *tip = &nodes[trunk.nodes[trunk.count - 1]],
                     *hub = &nodes[trunk.nodes[at.hub]], *neck = &nodes[trunk.nodes[at.neck]];
    const bool has_shaft = at.neck > neck->radius + roughness(tracer->set);
    const bool runs_on = apart(tip, node_point(hub)) > hub->radius && !lies_aside(tip, hub, neck);
    // A hairline swells and narrows with its texels.
    const bool is_thick = (double)hub->radius > tracer->set->shape->zoom;
    if (!has_shaft || runs_on || !is_thick)
        return trunk.count;
    const int32_t reached = search_up_to(tracer, trunk.nodes[at.hub], neck);
    if (has_reached(tracer, reached, trunk.nodes[0]) ||
        (has_reached(tracer, reached, door) && lies_aside(&nodes[door], hub, neck)) ||
        !is_head(tracer, reached, hub, neck, tip))
        return trunk.count;
    for (int32_t i = 0; i < reached; i++)
        tracer->nodes[tracer->graph->queue[i]].is_in_head = true;
    return at.neck + 1;
}
