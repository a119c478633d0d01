// Plays a scene file in a window: the bar takes four hits, flashes at each, and fades away.
//
//     game SCENE.json                  until the window is closed
//     game SCENE.json FRAME OUT.bmp    up to that frame, which is saved
#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <radialbar.h>
#include <stdio.h>
#include <stdlib.h>

// The files that a scene names must stay in memory until it has been created.
typedef struct file {
    void *bytes;
    struct file *next;
} file;

static void quit_if(bool has_failed, const char *message) {
    if (has_failed) {
        fprintf(stderr, "%s\n", message);
        exit(EXIT_FAILURE);
    }
}

static void check(const rbar_context *context, rbar_status status) {
    quit_if(status != RBAR_OK, context ? rbar_context_error(context) : rbar_status_string(status));
}

static bool load_file(const char *name, const void **bytes, size_t *size, void *user) {
    file **files = user, *loaded = malloc(sizeof *loaded);
    if (!loaded)
        return false;
    *loaded = (file){SDL_LoadFile(name, size), *files};
    *files = loaded;
    *bytes = loaded->bytes;
    return loaded->bytes != NULL;
}

static rbar_scene *load_scene(rbar_context *context, const char *path) {
    SDL_RWops *stream = SDL_RWFromFile(path, "rb");
    char *json = stream ? SDL_LoadFile_RW(stream, NULL, SDL_TRUE) : NULL;
    quit_if(!json, SDL_GetError());
    file *files = NULL;
    const rbar_scene_desc desc = {.json = json, .name = path, .load = load_file, .user = &files};
    rbar_scene *scene;
    check(context, rbar_scene_create(context, &desc, &scene));
    for (size_t i = 0; rbar_context_note(context, i); i++)
        fprintf(stderr, "note: %s\n", rbar_context_note(context, i));

    for (file *next; files; files = next) {
        next = files->next;
        SDL_free(files->bytes);
        free(files);
    }
    SDL_free(json);
    return scene;
}

// A hit lands every 40 frames, and the story starts again after 240.
static rbar_state state_at(long frame) {
    static const rbar_color white = {1, 1, 1, 1};
    const int now = (int)(frame % 240), hits = SDL_min(now / 40, 4), since_hit = now - 40 * hits;
    rbar_state state = {.fill = 1 - hits / 4.0, .time = now / 240.0};
    if (hits > 0 && since_hit < 32)
        state.trail = state.fill + (32 - since_hit) / 128.0;
    if (hits > 0 && since_hit < 4)
        state.color = &white;
    state.fade = (float)SDL_max(now - 208, 0) / 32;
    return state;
}

static rbar_target target_of(const SDL_Surface *surface) {
    const Uint32 format = surface->format->format;
    const bool is_565 = format == SDL_PIXELFORMAT_RGB565;
    quit_if(!is_565 && format != SDL_PIXELFORMAT_RGB888 && format != SDL_PIXELFORMAT_ARGB8888,
            "The window's pixels are neither BGRX nor RGB565.");
    return (rbar_target){.image = {.pixels = surface->pixels,
                                   .width = surface->w,
                                   .height = surface->h,
                                   .stride = surface->pitch,
                                   .format = is_565 ? RBAR_RGB565 : RBAR_BGRX8}};
}

int main(int argc, char **argv) {
    quit_if(argc != 2 && argc != 4, "Usage: game SCENE.json [FRAME OUT.bmp]");
    rbar_context *context;
    check(NULL, rbar_context_create(NULL, &context));
    rbar_scene *scene = load_scene(context, argv[1]);

    const rbar_rect bounds = rbar_scene_bounds(scene);
    SDL_Window *window = SDL_CreateWindow(argv[1], SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          bounds.width, bounds.height, 0);
    quit_if(!window, SDL_GetError());

    for (long frame = 0; !SDL_QuitRequested(); frame++) {
        SDL_Surface *surface = SDL_GetWindowSurface(window);
        quit_if(!surface, SDL_GetError());
        SDL_FillRect(surface, NULL, SDL_MapRGB(surface->format, 0x16, 0x1a, 0x23));
        const rbar_target target = target_of(surface);
        const rbar_state state = state_at(frame);
        check(context, rbar_scene_draw(context, &target, scene, &state));
        SDL_UpdateWindowSurface(window);

        if (argc == 2) {
            SDL_Delay(16);
        } else if (frame >= strtol(argv[2], NULL, 10)) {
            quit_if(SDL_SaveBMP(surface, argv[3]) != 0, SDL_GetError());
            break;
        }
    }
    SDL_Quit();
    rbar_scene_destroy(scene);
    rbar_context_destroy(context);
    return 0;
}
