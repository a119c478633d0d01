// The ridges of a silhouette, as a graph of cells with the same loops as its pieces.
#ifndef RBAR_BARS_SKELETON_H
#define RBAR_BARS_SKELETON_H

#include "bars/order/follow/silhouette.h"

enum {
    NO_NODE = -1
};

typedef struct {
    int x, y;
    float radius;    // the distance to the outline
    bool is_in_head; // of an arrow or the like, which has no branches
    // Of the latest search:
    int32_t visit, parent;
    double distance; // along the ridge
    double sweep;    // twice the area that the way here has swept around the origin
    // Once a stroke passes through or beside it:
    bool covered;
    double measure;
    int32_t point; // that stroke's
} ridge_node;

typedef struct {
    int width;
    int32_t *node_at;  // for each cell, or NO_NODE
    ridge_node *nodes; // island by island
    int32_t node_count;
    int32_t *island_starts; // each island's first node, and the end of the last
    int32_t *queue;         // the nodes that the latest search reached, nearest first
    int32_t visit;          // the number of that search
} ridge_graph;

static inline vec2 node_point(const ridge_node *node) {
    return pixel_centre(node->x, node->y);
}

// Sides 0 to 3 share an edge, and 4 to 7 a corner. May give NO_NODE.
static inline int32_t neighbour_of(const ridge_graph *graph, int32_t n, int side) {
    static const int dx[8] = {1, 0, -1, 0, 1, -1, -1, 1}, dy[8] = {0, 1, 0, -1, 1, 1, -1, -1};
    const ridge_node *node = &graph->nodes[n];
    return graph->node_at[(ptrdiff_t)(node->y + dy[side]) * graph->width + node->x + dx[side]];
}

// Destroy the graph whether or not this succeeds.
rbar_status rbar_priv_skeleton(ridge_graph *graph, rbar_context *context, const silhouette *shape);

// Searches breadth first through the nodes that are not covered. Returns the number reached.
int32_t rbar_priv_ridge_search(ridge_graph *graph, int32_t source);

void rbar_priv_ridge_destroy(ridge_graph *graph);

#endif
