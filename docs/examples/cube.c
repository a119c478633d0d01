// Software 3D: a glass cube over a grid. The rasterizer knows only x and y, so the example projects
// its own vertices, sorts faces from far to near, and keeps to what lies beyond the near plane.
#include "example.h"

enum {
    WIDTH = 480,
    HEIGHT = 300,
    REACH = 12, // of the grid, from the origin
    FACES = 6,
    MAX_VERTICES = 6 * (2 * (2 * REACH + 1) + FACES),
};

#define NEAR 0.5f
#define FOCAL_LENGTH 420

typedef struct {
    float x, y, z;
} vec3;

typedef struct {
    vec3 corners[4]; // as the camera sees them
    rbar_color color;
} face;

// The camera has turned by a 3-4-5 triangle's angle, and looks down by a 5-12-13 one's.
static vec3 seen(vec3 world) {
    const float x = (4 * world.x - 3 * world.z) / 5, z = (3 * world.x + 4 * world.z) / 5;
    const float y = world.y - 0.9f;
    return (vec3){x, (12 * y + 5 * z) / 13, (12 * z - 5 * y) / 13 + 6.5f};
}

static rbar_point project(vec3 p) {
    return (rbar_point){WIDTH / 2.0f + FOCAL_LENGTH * p.x / p.z,
                        HEIGHT / 2.0f - FOCAL_LENGTH * p.y / p.z};
}

// Moves an end that is too near along its line, up to the near plane.
static vec3 clip_end(vec3 end, vec3 other) {
    const float t = end.z < NEAR ? (NEAR - end.z) / (other.z - end.z) : 0;
    return (vec3){end.x + (other.x - end.x) * t, end.y + (other.y - end.y) * t, fmaxf(end.z, NEAR)};
}

static rbar_vertex *put_line(rbar_vertex *next, vec3 a, vec3 b) {
    if (a.z < NEAR && b.z < NEAR)
        return next;
    return rbar_put_line(next, project(clip_end(a, b)), project(clip_end(b, a)), 1.25f,
                         rgb(0x3d4a66));
}

static rbar_vertex *put_face(rbar_vertex *next, const face *side) {
    for (int i = 0; i < 4; i++)
        if (side->corners[i].z < NEAR)
            return next;
    for (int i = 0; i < 6; i++) {
        const rbar_point at = project(side->corners[(int[]){0, 1, 2, 0, 2, 3}[i]]);
        *next++ = (rbar_vertex){.x = at.x, .y = at.y, .color = side->color};
    }
    return next;
}

// Bits 0, 1 and 2 of a corner's number choose its x, y and z.
static face cube_face(int index) {
    static const int corners[FACES][4] = {{0, 2, 6, 4}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                          {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 5, 7, 6}};
    static const unsigned colors[FACES] = {0x2468d8, 0x9b6ce6, 0x10204a,
                                           0x9fe8ff, 0x2cb5e0, 0x35d98b};
    static const float ends[2] = {-1, 1};
    face side = {.color = rgb(colors[index])};
    side.color.a = 0.8f;
    for (int i = 0; i < 4; i++) {
        const int bits = corners[index][i];
        side.corners[i] = seen((vec3){ends[bits & 1], ends[bits >> 1 & 1] + 1, ends[bits >> 2]});
    }
    return side;
}

static float mean_depth(const face *side) {
    return (side->corners[0].z + side->corners[1].z + side->corners[2].z + side->corners[3].z) / 4;
}

static int farthest_first(const void *a, const void *b) {
    return (mean_depth(a) < mean_depth(b)) - (mean_depth(a) > mean_depth(b));
}

int main(int argc, char **argv) {
    canvas page = open_canvas(argc, argv, WIDTH, HEIGHT);
    rbar_vertex vertices[MAX_VERTICES], *next = vertices;

    for (int i = -REACH; i <= REACH; i++) {
        const float at = (float)i;
        next = put_line(next, seen((vec3){at, 0, -REACH}), seen((vec3){at, 0, REACH}));
        next = put_line(next, seen((vec3){-REACH, 0, at}), seen((vec3){REACH, 0, at}));
    }
    face faces[FACES];
    for (int i = 0; i < FACES; i++)
        faces[i] = cube_face(i);
    qsort(faces, FACES, sizeof *faces, farthest_first);
    for (int i = 0; i < FACES; i++)
        next = put_face(next, &faces[i]);
    draw(&page, (rbar_mesh){.vertices = vertices, .vertex_count = (size_t)(next - vertices)});

    save_and_close(&page);
    return 0;
}
