// Moving and outlining meshes.
#ifndef RBAR_SCENE_PICTURE_MESHES_H
#define RBAR_SCENE_PICTURE_MESHES_H

#include "radialbar/mesh.h"
#include "scene/picture/placing.h"

// Flips the vertices, and then rotates them clockwise by `angle`.
void rbar_priv_pose_vertices(const layer_pose *pose, double angle, const rbar_vertex *from,
                             size_t count, rbar_vertex *to);

// These two take a list of triangles, with or without indices.
static inline size_t count_triangles(const rbar_mesh *mesh) {
    return (mesh->indices ? mesh->index_count : mesh->vertex_count) / 3;
}

// Takes the scratch memory for the wireframe of any mesh of `count` triangles.
rbar_status rbar_priv_reserve_wireframe(rbar_context *context, size_t count, rbar_rect bounds);

// The mesh may live in the context.
rbar_status rbar_priv_draw_wireframe(rbar_context *context, const rbar_target *target,
                                     const rbar_mesh *mesh, float width, bool no_aa);

#endif
