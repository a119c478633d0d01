#define _XOPEN_SOURCE 700

#include "cli/tool.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char scratch[PATH_MAX + 32];

static int run_in_shell(const char *line) {
    const int status = system(line); // NOLINT(cert-env33-c): the shell is the user's way in
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

// An opaque white square, a ramp that rises to the right, and a plain ring.
static void draw_usual_inputs(void) {
    save_picture("square.png", flat_picture(64, 64, 0xffffffff));
    const rbar_image ramp = blank_picture(64, 64, RBAR_RGBA8);
    const rbar_image ring = blank_picture(64, 64, RBAR_RGBA8);
    FOR_EACH_PIXEL(ramp) {
        const int level = 4 * x + 2;
        const bool is_inside = fabs(hypot(x - 31.5, y - 31.5) - 26) < 4;
        set_levels(ramp, x, y, (int[]){level, 255 - level, 4 * y + 2, 255});
        set_levels(ring, x, y, (int[]){255, 255, 255, is_inside ? 255 : 0});
    }
    save_picture("ramp.png", ramp);
    save_picture("ring.png", ring);
}

int enter_scratch_folder(void **state) {
    (void)state;
    char root[PATH_MAX], build[PATH_MAX], samples[PATH_MAX + 32];
    if (!realpath(".", root) || !realpath(BUILD_DIR, build))
        return -1;
    snprintf(samples, sizeof samples, "%s/../shared/samples", root);
    snprintf(scratch, sizeof scratch, "%s/tests/cli/run-XXXXXX", build);
    if (setenv("ROOT", root, 1) || setenv("SAMPLES", samples, 1) || setenv("TOOLS", build, 1) ||
        !mkdtemp(scratch) || setenv("SCRATCH", scratch, 1) || chdir(scratch))
        return -1;
    draw_usual_inputs();
    return 0;
}

int leave_scratch_folder(void **state) {
    (void)state;
    return run_in_shell("rm -r \"${SCRATCH:?}\"");
}

size_t read_file(const char *path, void *bytes, size_t room) {
    FILE *file = fopen(path, "rb");
    EXPECT(file, "%s is missing", path);
    const size_t size = fread(bytes, 1, room, file);
    fclose(file);
    EXPECT(size < room, "%s is longer than the test expects", path);
    return size;
}

const outcome *shell(const char *format, ...) {
    static outcome result;
    result = (outcome){0};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.command, sizeof result.command, format, arguments);
    va_end(arguments);
    char line[sizeof result.command + 128];
    snprintf(line, sizeof line, "PATH=\"$TOOLS:$PATH\"; (%s) >stdout.txt 2>stderr.txt",
             result.command);
    result.status = run_in_shell(line);
    read_file("stdout.txt", result.out, sizeof result.out);
    read_file("stderr.txt", result.err, sizeof result.err);
    return &result;
}

const outcome *expect_status(const outcome *result, int status) {
    EXPECT(result->status == status, "`%s` gave %d, not %d: %s%s", result->command, result->status,
           status, result->out, result->err);
    return result;
}

void expect_in(const char *text, const char *part) {
    EXPECT(strstr(text, part), "`%s` is not in: %s", part, text);
}

int count_lines(const char *text) {
    int count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

void expect_error(const char *command, const char *cause) {
    remove("out.png");
    const outcome *result = expect_status(shell("%s", command), 2);
    expect_in(result->err, cause);
    EXPECT(count_lines(result->err) == 1 && !result->out[0], "`%s` said: %s", command, result->err);
    EXPECT(access("out.png", F_OK) != 0 && access(".radialbar-0.tmp", F_OK) != 0,
           "`%s` left a file", command);
}

void expect_refusal(const char *arguments, const char *cause) {
    char command[1024];
    snprintf(command, sizeof command, "radialbar render -o out.png %s", arguments);
    expect_error(command, cause);
}

rbar_image rendered(const char *arguments) {
    succeed("radialbar render -o out.png %s", arguments);
    return load_picture("out.png");
}

void expect_render(rbar_image picture, const char *format, ...) {
    char options[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(options, sizeof options, format, arguments);
    va_end(arguments);
    EXPECT_SAME_BYTES(picture, rendered(options));
}

void expect_same_render(const char *arguments, const char *other_arguments) {
    succeed("radialbar render -o a.png %s && radialbar render -o b.png %s && cmp a.png b.png",
            arguments, other_arguments);
}

void expect_note(const char *arguments, const char *note) {
    const outcome *result = succeed("radialbar render -o out.png %s", arguments);
    EXPECT(count_lines(result->err) == (note != NULL), "`%s` said: %s", arguments, result->err);
    if (note)
        expect_in(result->err, note);
}

void write_text(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    EXPECT(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
}

static bool write_to_file(const void *bytes, size_t size, void *file) {
    return fwrite(bytes, 1, size, file) == size;
}

void save_picture(const char *path, rbar_image picture) {
    FILE *file = fopen(path, "wb");
    EXPECT(file, "cannot write %s", path);
    const rbar_encode_desc desc = {.write = write_to_file, .user = file};
    EXPECT_OK(rbar_image_encode(test_context(), &picture, &desc));
    fclose(file);
}

rbar_image load_picture(const char *path) {
    static char bytes[1 << 22];
    const size_t size = read_file(path, bytes, sizeof bytes);
    rbar_image decoded;
    EXPECT_OK(rbar_image_decode(test_context(), bytes, size, &decoded));
    const rbar_image copy = copy_of_picture(decoded);
    rbar_image_destroy(&decoded);
    return copy;
}

rbar_image flat_picture(int width, int height, uint32_t rgba) {
    const rbar_image picture = blank_picture(width, height, RBAR_RGBA8);
    FOR_EACH_PIXEL(picture) {
        for (int c = 0; c < 4; c++)
            bytes_of_pixel(picture, x, y)[c] = (uint8_t)(rgba >> (24 - 8 * c));
    }
    return picture;
}

uint32_t rgba_at(rbar_image picture, int x, int y) {
    uint32_t rgba = 0;
    for (int c = 0; c < 4; c++)
        rgba = rgba << 8 | bytes_of_pixel(picture, x, y)[c];
    return rgba;
}

int alpha_at(rbar_image picture, int x, int y) {
    return level_at(picture, x, y, RBAR_CHANNEL_A);
}

double area_of(rbar_image picture) {
    double sum = 0;
    FOR_EACH_PIXEL(picture) {
        sum += alpha_at(picture, x, y);
    }
    return sum / 255;
}
