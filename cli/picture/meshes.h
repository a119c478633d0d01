// Moving and outlining meshes.
#ifndef CLI_PICTURE_MESHES_H
#define CLI_PICTURE_MESHES_H

#include "picture/placing.h"
#include "radialbar.h"

// Flips the vertices, and then rotates them clockwise by `angle`.
void pose_vertices(const layer_pose *pose, double angle, const rbar_vertex *from, size_t count,
                   rbar_vertex *to);

// These two take a list of triangles, with or without indices.
size_t count_triangles(const rbar_mesh *mesh);

// The mesh may live in the context.
rbar_status draw_wireframe(rbar_context *context, const rbar_target *target, const rbar_mesh *mesh,
                           float width, bool no_aa);

#endif
