// SDL2's software renderer.
#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>

#include "bench/scenes.h"

typedef struct {
    SDL_Surface *surface;
    SDL_Renderer *renderer;
    model *model;
    SDL_Color colors[MAX_VERTICES];
} job;

static Uint8 level(float share) {
    return (Uint8)(share * 255 + 0.5f);
}

// ARGB8888 is the format that SDL's blitters are fastest in.
static void *prepare(const task *todo) {
    job *self = allocate(sizeof *self);
    self->surface = SDL_CreateRGBSurfaceWithFormatFrom(
        todo->frame.pixels, todo->size, todo->size, 32, 4 * todo->size, SDL_PIXELFORMAT_ARGB8888);
    self->renderer = SDL_CreateSoftwareRenderer(self->surface);
    require(self->renderer, SDL_GetError());
    SDL_SetRenderDrawBlendMode(self->renderer, (SDL_BlendMode)todo->variant);
    SDL_SetRenderDrawColor(self->renderer, 0, 0, 0, 0);
    self->model = new_model(todo);
    for (int i = 0; i < self->model->count; i++) {
        const rbar_color color = self->model->vertices[i].color;
        self->colors[i] =
            (SDL_Color){level(color.r), level(color.g), level(color.b), level(color.a)};
    }
    return self;
}

static void draw(void *prepared, double fill) {
    const job *self = prepared;
    turn_model(self->model, fill);
    SDL_RenderClear(self->renderer);
    SDL_RenderGeometryRaw(self->renderer, NULL, &self->model->vertices->x, sizeof(rbar_vertex),
                          self->colors, sizeof(SDL_Color), NULL, 0, self->model->count, NULL, 0, 0);
    SDL_RenderFlush(self->renderer);
}

static void fetch(void *prepared, canvas frame) {
    (void)prepared;
    swap_red_and_blue(frame);
}

static void release(void *prepared) {
    job *self = prepared;
    SDL_DestroyRenderer(self->renderer);
    SDL_FreeSurface(self->surface);
    free_model(self->model);
    free(self);
}

static const char *start(void) {
    static char text[32];
    SDL_version version;
    SDL_GetVersion(&version);
    snprintf(text, sizeof text, "%d.%d.%d", version.major, version.minor, version.patch);
    return text;
}

static const routine mesh = {prepare, draw, release, .fetch = fetch};

static const method methods[] = {
    {"wheel", "", &mesh, .variant = SDL_BLENDMODE_BLEND},
    {"wheel", "without blending", &mesh, SDL_BLENDMODE_NONE, .aside = true},
    {0},
};

const driver sdl_driver = {start, .methods = methods};
