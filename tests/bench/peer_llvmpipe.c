// Mesa's llvmpipe on one thread. It draws into a texture, because OSMesa copies its own buffer out
// after every frame, and that is no part of drawing.
#define _POSIX_C_SOURCE 200809L
#define GL_GLEXT_PROTOTYPES

#include <GL/osmesa.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench/scenes.h"

// A variant is a set of these. Both byte orders race, since either may be the faster.
enum {
    BLUE_FIRST = 1,
    UNBLENDED = 2,
    MAX_TEXTURES = 4,
};

typedef struct {
    task task;
    GLuint program, framebuffer, textures[MAX_TEXTURES]; // the first texture is the frame
    GLsizei texture_count;
    GLint fill;
    model *model; // or else the quad
    rbar_vertex quad[6];
} job;

static void attach_shader(GLuint program, GLenum type, const char *path) {
    char source[8192] = "", log[1024] = "";
    FILE *file = fopen(path, "r");
    require(file, "a shader is missing: run the benchmark from the project's root");
    require(fread(source, 1, sizeof source, file) < sizeof source, "a shader is too long");
    fclose(file);
    const GLuint shader = glCreateShader(type);
    glShaderSource(shader, 1, &(const char *){source}, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    require(compiled, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static void set_number(const job *self, const char *name, double value) {
    glUniform1f(glGetUniformLocation(self->program, name), (float)value);
}

static void set_color(const job *self, const char *name, rbar_color c) {
    glUniform4f(glGetUniformLocation(self->program, name), c.r * c.a, c.g * c.a, c.b * c.a, c.a);
}

// Mesa stores a texture in the byte order in which it first gets it.
static void add_texture(job *self, canvas image, GLint filter, GLint wrap) {
    GLuint *texture = &self->textures[self->texture_count];
    glGenTextures(1, texture);
    glBindTexture(GL_TEXTURE_2D, *texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, image.width, image.height, 0,
                 self->task.variant & BLUE_FIRST ? GL_BGRA : GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE,
                    image.pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
    char name[32];
    snprintf(name, sizeof name, "image%d", self->texture_count - 1);
    glUniform1i(glGetUniformLocation(self->program, name), self->texture_count++ - 1);
}

static job *prepare_job(const task *todo, const char *fragment_shader) {
    job *self = allocate(sizeof *self);
    self->task = *todo;
    self->program = glCreateProgram();
    attach_shader(self->program, GL_VERTEX_SHADER, "tests/bench/shaders/place.vert");
    attach_shader(self->program, GL_FRAGMENT_SHADER, fragment_shader);
    glLinkProgram(self->program);
    glUseProgram(self->program);
    self->fill = glGetUniformLocation(self->program, "fill");
    set_number(self, "size", todo->size);

    add_texture(self, todo->frame, GL_NEAREST, GL_CLAMP_TO_EDGE);
    glGenFramebuffers(1, &self->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, self->textures[0],
                           0);
    glBindTexture(GL_TEXTURE_2D, 0);
    glViewport(0, 0, todo->size, todo->size);
    rbar_put_quad(self->quad, (rbar_box){0, 0, (float)todo->size, (float)todo->size},
                  (rbar_color[4]){{0}});
    return self;
}

static void *prepare_mask(const task *todo) {
    job *self = prepare_job(todo, "tests/bench/shaders/mask.frag");
    const mask_textures *textures = mask_textures_for(todo);
    // At one texel to a pixel, the cheapest filter is exact.
    add_texture(self, textures->filled, GL_NEAREST, GL_CLAMP_TO_EDGE);
    add_texture(self, textures->empty, GL_NEAREST, GL_CLAMP_TO_EDGE);
    add_texture(self, textures->mask, GL_NEAREST, GL_CLAMP_TO_EDGE);
    set_number(self, "feather", MASK_FEATHER);
    return self;
}

static void *prepare_orb(const task *todo) {
    job *self = prepare_job(todo, "tests/bench/shaders/orb.frag");
    canvas clouds[2];
    new_orb_clouds(todo->size, clouds);
    for (int i = 0; i < 2; i++) {
        add_texture(self, clouds[i], GL_LINEAR, GL_REPEAT);
        free(clouds[i].pixels);
    }
    const rbar_bar_desc orb =
        rbar_bar_defaults(RBAR_KIND_ORB, (float)todo->size, (float)todo->size);
    const float length = hypotf(hypotf(orb.light[0], orb.light[1]), orb.light[2]);
    glUniform3f(glGetUniformLocation(self->program, "light"), orb.light[0] / length,
                orb.light[1] / length, orb.light[2] / length);
    set_number(self, "half_texel", 0.5 / clouds[0].width);
    set_number(self, "radius", orb.radius);
    set_number(self, "rim", orb.border);
    set_number(self, "gloss", orb.gloss);
    set_number(self, "glow", orb.glow);
    set_color(self, "paint", orb.filled.color);
    set_color(self, "track", orb.track.color);
    set_color(self, "metal", orb.border_color);
    return self;
}

static void *prepare_model(const task *todo) {
    model *shape = new_model(todo);
    job *self = prepare_job(todo, shape->texture.pixels ? "tests/bench/shaders/quad.frag"
                                                        : "tests/bench/shaders/wheel.frag");
    self->model = shape;
    if (shape->texture.pixels)
        add_texture(self, shape->texture, GL_LINEAR, GL_CLAMP_TO_EDGE);
    return self;
}

static void bind(const job *self) {
    const rbar_vertex *vertices = self->model ? self->model->vertices : self->quad;
    glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffer);
    glUseProgram(self->program);
    for (GLsizei i = 1; i < self->texture_count; i++) {
        glActiveTexture(GL_TEXTURE0 + (GLenum)i - 1);
        glBindTexture(GL_TEXTURE_2D, self->textures[i]);
    }
    (self->task.variant & UNBLENDED ? glDisable : glEnable)(GL_BLEND);
    glVertexPointer(2, GL_FLOAT, sizeof *vertices, &vertices->x);
    glTexCoordPointer(2, GL_FLOAT, sizeof *vertices, &vertices->u);
    glColorPointer(4, GL_FLOAT, sizeof *vertices, &vertices->color);
}

static void draw(void *prepared, double fill) {
    const job *self = prepared;
    bind(self);
    if (self->model)
        turn_model(self->model, fill);
    glUniform1f(self->fill, (float)fill);
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawArrays(GL_TRIANGLES, 0, self->model ? self->model->count : 6);
    glFinish();
}

static void fetch(void *prepared, canvas frame) {
    bind(prepared);
    glReadPixels(0, 0, frame.width, frame.height, GL_RGBA, GL_UNSIGNED_BYTE, frame.pixels);
    require(glGetError() == GL_NO_ERROR, "OpenGL reported an error");
}

static void release(void *prepared) {
    job *self = prepared;
    glDeleteFramebuffers(1, &self->framebuffer);
    glDeleteTextures(self->texture_count, self->textures);
    glDeleteProgram(self->program);
    free_model(self->model);
    free(self);
}

static const char *start(void) {
    static uint32_t window;
    static char text[256];
    setenv("LP_NUM_THREADS", "0", 1);
    setenv("GALLIUM_DRIVER", "llvmpipe", 1);
    OSMesaContext context = OSMesaCreateContextExt(OSMESA_RGBA, 0, 0, 0, NULL);
    if (!context || !OSMesaMakeCurrent(context, &window, GL_UNSIGNED_BYTE, 1, 1))
        return NULL;
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDisable(GL_DITHER);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    snprintf(text, sizeof text, "%s, OpenGL %s", (const char *)glGetString(GL_RENDERER),
             (const char *)glGetString(GL_VERSION));
    return strstr(text, "llvmpipe") ? text : NULL;
}

static const routine mask = {prepare_mask, draw, release, .fetch = fetch};
static const routine orb = {prepare_orb, draw, release, .fetch = fetch};
static const routine mesh = {prepare_model, draw, release, .fetch = fetch};

static const method methods[] = {
    {"mask*", "RGBA", .routine = &mask},
    {"mask*", "BGRA", &mask, .variant = BLUE_FIRST},
    {"orb", "RGBA", .routine = &orb},
    {"orb", "BGRA", &orb, .variant = BLUE_FIRST},
    {"wheel", "RGBA", .routine = &mesh},
    {"wheel", "BGRA", &mesh, .variant = BLUE_FIRST},
    {"wheel", "without blending", &mesh, BLUE_FIRST | UNBLENDED, .aside = true},
    {"quad", "RGBA", .routine = &mesh},
    {"quad", "BGRA", &mesh, .variant = BLUE_FIRST},
    {0},
};

const driver llvmpipe_driver = {start, .methods = methods};
