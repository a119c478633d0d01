#include "bars/order/follow/route.h"

// The route goes on from the latest piece, unless one is this many times nearer to an earlier
// piece. So few are left behind, and a ring of dashes still runs one way round.
#define GOING_BACK 1.5

static vec2 middle_of(local_box box) {
    return vec2_lerp(box.low, box.high, 0.5);
}

// The gap between two boxes, and a little of the distance between their middles to settle ties.
static double separation(local_box a, local_box b) {
    const vec2 gap = {maxd(maxd(a.low.x - b.high.x, b.low.x - a.high.x), 0),
                      maxd(maxd(a.low.y - b.high.y, b.low.y - a.high.y), 0)};
    return vec2_length(gap) + vec2_length(vec2_sub(middle_of(a), middle_of(b))) / 4;
}

// The nearest piece, if this one is small beside it, as the dot of an i is. Otherwise -1.
static int32_t host_of(const island_map *map, int32_t guest) {
    int32_t nearest = guest;
    double least = INFINITY;
    for (int32_t n = 0; n < map->count; n++) {
        const double distance = separation(map->islands[guest].bounds, map->islands[n].bounds);
        if (n != guest && distance < least) {
            least = distance;
            nearest = n;
        }
    }
    return map->islands[guest].area * 3 < map->islands[nearest].area ? nearest : -1;
}

// A guest comes straight after its host, unless the route has met it before. Returns the first
// dead end, from which the route has to go back, or -1.
static int32_t choose_route(route_stop *route, const island_map *map, local_box latest) {
    for (int32_t n = 0; n < map->count; n++)
        route[n] = (route_stop){n, host_of(map, n), INFINITY};
    int32_t dead_end = -1;
    for (int32_t done = 0; done < map->count; done++) {
        double best = INFINITY;
        bool goes_back = false;
        for (int32_t n = done; n < map->count; n++) {
            route_stop stop = route[n];
            const double distance = separation(latest, map->islands[stop.island].bounds);
            const bool is_guest = done > 0 && stop.host == route[done - 1].island;
            const double cost =
                is_guest ? -1 / (1 + distance) : mind(distance, stop.nearness * GOING_BACK);
            route[n].nearness = stop.nearness = done > 0 ? mind(stop.nearness, distance) : INFINITY;
            if (cost < best) {
                best = cost;
                goes_back = !is_guest && cost < distance;
                route[n] = route[done];
                route[done] = stop;
            }
        }
        if (goes_back && dead_end < 0)
            dead_end = route[done - 1].island;
        latest = map->islands[route[done].island].bounds;
    }
    return dead_end;
}

// A route that meets a dead end may have begun in the middle of a chain. It has, if the route from
// that end meets no other. Then it starts at whichever end of the chain is nearer.
static void choose_route_from_an_end(route_stop *route, const island_map *map, local_box from) {
    const int32_t dead_end = choose_route(route, map, from);
    if (dead_end < 0)
        return;
    const local_box one = map->islands[dead_end].bounds;
    const bool is_chain = choose_route(route, map, one) < 0;
    const local_box other = map->islands[route[map->count - 1].island].bounds;
    const local_box nearer = separation(from, one) < separation(from, other) ? one : other;
    choose_route(route, map, is_chain ? nearer : from);
}

// Nearly level or upright counts as exactly so, since a row's icons are seldom the same height.
static vec2 heading_between(local_box from, local_box to) {
    const vec2 heading = vec2_unit(vec2_sub(middle_of(to), middle_of(from)));
    return vec2_unit(
        (vec2){fabs(heading.x) < 0.3 ? 0 : heading.x, fabs(heading.y) < 0.3 ? 0 : heading.y});
}

void rbar_priv_trace_route(route_stop *route, stroke_set *set, const island_map *map,
                           const vec2 *anchor, double start) {
    // Left to right, or else upward, with the other as the tie-break.
    const local_box all = bounds_of_all(map);
    const bool is_tall = box_size(all).y * 1.2 > box_size(all).x;
    const bool upward = map->count == 1 ? is_tall : box_size(all).y > box_size(all).x * 1.2;
    const vec2 behind =
        vec2_scale(upward ? (vec2){-0.3, 1} : (vec2){-1, -0.01}, 100 * vec2_length(box_size(all)));
    island_entry entry = {anchor ? *anchor : vec2_add(middle_of(all), behind), anchor != NULL,
                          map->count > 1, upward ? (vec2){0, -1} : (vec2){1, 0}, start};
    if (anchor)
        choose_route(route, map, (local_box){entry.from, entry.from});
    else
        choose_route_from_an_end(route, map, (local_box){entry.from, entry.from});

    for (int32_t n = 0; n < map->count; n++) {
        const island_info *island = &map->islands[route[n].island];
        if (map->count > 1) {
            const int32_t earlier = maxi(n - 1, 0);
            entry.heading = heading_between(map->islands[route[earlier].island].bounds,
                                            map->islands[route[earlier + 1].island].bounds);
        }
        // The first of several is entered on the side away from the second.
        if (n == 0 && map->count > 1 && !anchor)
            entry.from =
                vec2_sub(middle_of(island->bounds), vec2_scale(entry.heading, vec2_length(behind)));
        entry.from = rbar_priv_trace_island(set, route[n].island, island, &entry);
        entry.is_anchor = false;
    }
}
