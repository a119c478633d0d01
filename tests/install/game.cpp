// A game in C++. It calls a function of every header, so each must give C linkage.
#include <radialbar.h>

#include <cstdio>

int main(int argc, char **argv) {
    std::FILE *file = argc == 2 ? std::fopen(argv[1], "wb") : nullptr;
    std::puts(rbar_version());

    const rbar_bar_desc desc = rbar_bar_defaults(RBAR_KIND_RING, 64, 64);
    rbar_state state{};
    state.fill = 0.7;
    rbar_encode_desc tga{};
    tga.type = RBAR_FILE_TGA;
    tga.user = file;
    tga.write = [](const void *bytes, size_t size, void *user) {
        return std::fwrite(bytes, 1, size, static_cast<std::FILE *>(user)) == size;
    };

    rbar_context *context = nullptr;
    rbar_bar *bar = nullptr;
    rbar_target target{};
    const rbar_mesh nothing{};
    const bool done = file && rbar_context_create(nullptr, &context) == RBAR_OK &&
                      rbar_image_create(context, 64, 64, RBAR_RGBA8, &target.image) == RBAR_OK &&
                      rbar_mesh_draw(context, &target, &nothing) == RBAR_OK &&
                      rbar_bar_create(context, &desc, &bar) == RBAR_OK &&
                      rbar_bar_draw(context, &target, bar, &state) == RBAR_OK &&
                      rbar_image_encode(context, &target.image, &tga) == RBAR_OK;
    rbar_texture_destroy(nullptr);
    rbar_bar_destroy(bar);
    rbar_image_destroy(&target.image);
    rbar_context_destroy(context);
    return !done || std::fclose(file) != 0;
}
