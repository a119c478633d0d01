// same_pixels FOLDER PICTURE... compares each picture with its namesake in the folder. Unlike in
// `radialbar diff`, the colour of transparent pixels counts, since engines show it.
#include <stb_image.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool have_same_pixels(const char *a_path, const char *b_path) {
    int a_width, a_height, b_width, b_height;
    stbi_us *a = stbi_load_16(a_path, &a_width, &a_height, NULL, 4);
    stbi_us *b = stbi_load_16(b_path, &b_width, &b_height, NULL, 4);
    const bool are_same = a && b && a_width == b_width && a_height == b_height &&
                          memcmp(a, b, (size_t)a_width * (size_t)a_height * 4 * sizeof *a) == 0;
    stbi_image_free(a);
    stbi_image_free(b);
    return are_same;
}

int main(int argc, char **argv) {
    int status = argc > 2 ? EXIT_SUCCESS : EXIT_FAILURE;
    for (int i = 2; i < argc; i++) {
        const char *slash = strrchr(argv[i], '/');
        char namesake[FILENAME_MAX];
        snprintf(namesake, sizeof namesake, "%s/%s", argv[1], slash ? slash + 1 : argv[i]);
        if (!have_same_pixels(argv[i], namesake)) {
            fprintf(stderr, "%s differs from %s\n", namesake, argv[i]);
            status = EXIT_FAILURE;
        }
    }
    return status;
}
