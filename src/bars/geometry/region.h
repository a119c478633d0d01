// Plane geometry for bars, which knows nothing of paint or state.
//
// A bar's shape and its fronts are regions bounded by lines and circles. A pixel's coverage is the
// exact area of it that a region takes, so edges need no sampling. course.h lays a direction over a
// shape, transform.h takes a bar's own coordinates to the screen, and nearest.h is a distance
// transform.
#ifndef RBAR_BARS_GEOMETRY_REGION_H
#define RBAR_BARS_GEOMETRY_REGION_H

#include <stdbool.h>

#include "bars/geometry/nearest.h"
#include "bars/geometry/transform.h"
#include "core/compiler.h"
#include "core/maths.h"
#include "raster/triangle.h"

// ---- A line or a circle, and which side of it is inside.

typedef enum {
    EDGE_LINE, // inside is where point . vector <= extent
    EDGE_DISC, // inside is within `extent` of the centre `vector`
    EDGE_HOLE, // inside is beyond that; a piece has at most one
} edge_type;

typedef struct {
    edge_type type;
    vec2 vector;
    double extent;
} region_edge;

enum {
    MAX_PIECE_EDGES = 6 // that bound one piece of a region
};

// The side of the line through `point` that `normal` points away from.
static inline region_edge line_edge(vec2 point, vec2 normal) {
    const vec2 unit = vec2_unit(normal);
    return (region_edge){EDGE_LINE, unit, vec2_dot(point, unit)};
}

static inline region_edge disc_edge(vec2 centre, double radius) {
    return (region_edge){EDGE_DISC, centre, radius};
}

static inline region_edge other_side(region_edge edge) {
    if (edge.type == EDGE_LINE)
        return (region_edge){EDGE_LINE, vec2_scale(edge.vector, -1), -edge.extent};
    return (region_edge){edge.type == EDGE_DISC ? EDGE_HOLE : EDGE_DISC, edge.vector, edge.extent};
}

// Moves an edge toward its inside.
static inline region_edge inset_edge(region_edge edge, double inset) {
    edge.extent += edge.type == EDGE_HOLE ? inset : -inset;
    return edge;
}

// ---- Regions

// A region is a set of pieces that do not overlap, and a piece is what lies inside all its edges.
// Areas add, so no seam shows between pieces.

// Edges that a pixel's centre could lie exactly on are moved by this many pixels, far more than
// rounding and far less than can be seen. Such a centre then belongs to what starts there.
#define TIE_BREAK 1e-7

typedef struct {
    int count;
    region_edge edges[MAX_PIECE_EDGES];
} region_piece;

typedef struct {
    bar_transform transform;
    bool hard;            // a pixel counts as wholly where its centre is
    region_piece *pieces; // on the screen; the owner provides room for them
    int count;
} bar_region;

// A copy of the piece with one more edge.
static inline region_piece cut_piece(region_piece piece, region_edge edge) {
    if (edge.type != EDGE_HOLE || edge.extent > 0)
        piece.edges[piece.count++] = edge;
    return piece;
}

region_piece rbar_priv_box_piece(local_box box);

// Adds a piece that is given in the transform's coordinates.
void rbar_priv_region_add(bar_region *region, region_piece piece);

// The rows of the screen from `from` up to, but without, `to`.
typedef struct {
    int from, to;
} row_range;

typedef struct {
    row_range touched; // holds all that the piece may touch
    row_range alike;   // it covers each of these as it does the others, to the last bit
} piece_rows;

piece_rows rbar_priv_piece_rows(const region_piece *piece);

// The piece covers the rows from y up to the one that this gives alike.
static inline int piece_alike_until(piece_rows rows, int y) {
    if (y < rows.touched.from)
        return rows.touched.from;
    if (y >= rows.touched.to)
        return INT32_MAX;
    return y >= rows.alike.from && y < rows.alike.to ? rows.alike.to : y + 1;
}

// Whether all of its edges are lines along the screen's axes.
static inline bool is_upright_box(const region_piece *piece) {
    for (const region_edge *edge = piece->edges; edge < piece->edges + piece->count; edge++)
        if (edge->type != EDGE_LINE || (edge->vector.x != 0 && edge->vector.y != 0))
            return false;
    return true;
}

// The share of a pixel that both regions cover.
double rbar_priv_region_overlap(const bar_region *a, const bar_region *b, int x, int y);

// ---- The area of one pixel that lies inside some edges.

// Just over half a pixel's diagonal: the farthest that an edge can be from its centre and cut it.
#define PIXEL_REACH 0.7072

// A circle passes for its tangent in a square that is this many times smaller than its radius.
#define FLAT_RADIUS 8

// Whether it is a disc, or a ring around one centre, of which no pixel is cut by two circles or by
// a small one.
static inline bool is_plain_ring(const region_piece *piece) {
    const region_edge *disc = &piece->edges[0], *hole = &piece->edges[1];
    if (piece->count == 0 || piece->count > 2 || disc->type != EDGE_DISC ||
        disc->extent < FLAT_RADIUS)
        return false;
    return piece->count == 1 || (hole->type == EDGE_HOLE && hole->vector.x == disc->vector.x &&
                                 hole->vector.y == disc->vector.y && hole->extent >= FLAT_RADIUS &&
                                 disc->extent - hole->extent > 2 * PIXEL_REACH + TIE_BREAK);
}

// 1 if a circle's inside is its disc, and else -1.
static inline double edge_side(const region_edge *circle) {
    return circle->type == EDGE_DISC ? 1 : -1;
}

// Across a square of side s, an arc falls away from its tangent by s / (24 r) of s on average.
static inline double edge_sag(const region_edge *circle, double size) {
    return size / (24 * maxd(circle->extent, size));
}

// The share of a pixel behind a line that lies `distance` ahead of its centre.
double rbar_priv_area_behind(vec2 normal, double distance);

// For up to twice MAX_PIECE_EDGES edges.
double rbar_priv_area_inside(const region_edge *edges, int count, vec2 centre);

// How far a point is outside an edge; negative inside.
static inline double edge_distance(const region_edge *edge, vec2 point) {
    if (edge->type == EDGE_LINE)
        return vec2_dot(point, edge->vector) - edge->extent;
    const double beyond = vec2_length(vec2_sub(point, edge->vector)) - edge->extent;
    return edge->type == EDGE_DISC ? beyond : -beyond;
}

// How much of each of some pixels a region covers.
//
// Nearly all pixels are wholly in or out, and take one bit. Only those on an edge have a number.

typedef uint64_t pixel_bits; // of 64 pixels, the first in the lowest bit

enum {
    WORD_PIXELS = 64
};

// All zero where nothing is covered.
typedef struct {
    pixel_bits *whole; // a piece covers all of the pixel
    pixel_bits *edge;  // a piece's edge may cross it
    float *shares;     // the sum of what those pieces cover
} pixel_coverage;

// Some pixels of a row, and the place of the first in a coverage.
typedef struct {
    int y, from, to, at;
} covered_span;

typedef struct {
    // Adds a region to the coverage of some spans.
    void (*coverage)(const bar_region *region, const covered_span *spans, int count,
                     const pixel_coverage *coverage);
    // Spreads the seeds as rbar_priv_spread_seeds() would, and sets each pixel's squared distance
    // from its seed, in rows of the map's width.
    void (*spread_points)(const point_map *map, float *distances);
} geometry_kernels;

extern const geometry_kernels rbar_priv_geometry_portable, rbar_priv_geometry_avx2;

static inline void set_bits(pixel_bits *words, int from, int to) {
    if (from == to)
        return;
    pixel_bits *word = words + (unsigned)from / WORD_PIXELS, bits = UINT64_MAX << (from & 63);
    for (pixel_bits *last = words + (unsigned)(to - 1) / WORD_PIXELS; word < last; word++) {
        *word |= bits;
        bits = UINT64_MAX;
    }
    *word |= bits & UINT64_MAX >> (-to & 63);
}

// The bits of 64 pixels from any one on. It reads the word after that pixel's too.
static inline pixel_bits bits_from(const pixel_bits *words, int first) {
    const pixel_bits *word = words + (unsigned)first / WORD_PIXELS;
    return word[0] >> (first & 63) | word[1] << 1 << (63 - (first & 63));
}

#endif
