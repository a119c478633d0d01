// Plans an anti-aliased draw: which triangles reach each band of rows, and which edges are open.
//
// An edge is welded if the triangle before or after lies on its other side and has the very same
// two vertices, as in a strip, a fan or a quad. Colour runs on across it, so it needs no
// anti-aliasing. Every other edge is open.
#ifndef RBAR_RASTER_SCHEDULE_H
#define RBAR_RASTER_SCHEDULE_H

#include "raster/triangle.h"

enum {
    NO_TRIANGLE = -1,
    SAMPLE_BAND_PIXELS =
        1 << 15, // bounds the samples in memory at once, however large the target is
};

typedef struct {
    int32_t next; // the next triangle in the same list
    int32_t top, bottom;
    unsigned open_edges; // bit i for edge i
} scheduled_triangle;

typedef struct {
    rbar_rect area; // the part of the clip that the mesh can touch
    int band_height;
    scheduled_triangle *triangles;
    int32_t *arrivals; // for each band, the list of triangles that begin in it
    int32_t active;    // the list of those that reach the current band, in drawing order
    rbar_rect band;
} band_schedule;

rbar_status rbar_priv_schedule_create(band_schedule *schedule, rbar_context *context,
                                      const rbar_mesh *mesh, rbar_rect clip);

// Moves to the first or the next band. False after the last.
bool rbar_priv_schedule_advance(band_schedule *schedule);

#endif
