// A work is a picture to draw. A peer is a library, with one or more methods for each work that it
// can do. To add either, see the tables in works.c.
#ifndef TESTS_BENCH_BENCH_H
#define TESTS_BENCH_BENCH_H

#include <stdbool.h>
#include <stdint.h>

#include "property/area.h"
#include "radialbar.h"

#define TURN 6.283185307179586

enum {
    MOST_ROUNDS = 1000
};

typedef struct work work;

// Packed and premultiplied.
typedef struct {
    uint8_t *pixels;
    int width, height;
} canvas;

// What one method is asked to do.
typedef struct {
    const work *work;
    int size;
    int variant;  // the method's own
    canvas frame; // holds the frame before
} task;

// The ways in which a peer's methods run.
typedef struct {
    void *(*prepare)(const task *todo);
    void (*draw)(void *prepared, double fill); // clears the frame first
    void (*release)(void *prepared);
    // Optional: brings the last picture into the frame as R, G, B, A. It is not timed.
    void (*fetch)(void *prepared, canvas frame);
    // Optional: draws at each fill by a clock of its own, and gives the microseconds in all.
    double (*time)(void *prepared, const double *fills, int count);
    // Optional: clears and draws only these parts of the frame.
    void (*draw_within)(void *prepared, double fill, const rbar_rect *rects, size_t count);
} routine;

typedef struct {
    const char *work; // a key, in which * stands for anything
    const char *name;
    const routine *routine;
    int variant;
    bool aside; // it does less than ours, so it has a row of its own and no target
    bool draws_nothing;
} method;

typedef struct {
    const char *(*start)(void); // gives its version, or NULL if it cannot run; may be absent
    const method *methods;      // up to one without a work
    // Optional: draws in white on a clear frame, as FILLED or STROKED.
    void (*draw_arc)(canvas frame, arc shape, int variant);
    // Optional: the heap that one prepared straight bar takes.
    double (*bytes_of_bar)(float width, float height);
} driver;

typedef struct {
    const char *name;
    const driver *driver; // NULL if it was not there to build with
    const char *source;   // what it needs; NULL if it takes part only when asked
} peer;

// What the ratio of two figures should be. Zero is no target.
typedef struct {
    double at_least; // theirs over ours
    double at_most;  // ours over theirs
} target;

typedef struct {
    const peer *peer;
    target target;
    double when_large; // the target's `at_least` at 1024², if that is another
} rival;

// In 255ths of a premultiplied channel, over the pixels that either side has drawn.
typedef struct {
    int worst;
    double mean;
    double spared; // the share that `worst` leaves out, where a hard edge may fall either way
} difference;

// How a ring differs from a plain track and arc. Lengths are shares of the size.
typedef struct {
    bool round_caps, gradient;
    int segments;
    double border;
    double trail;    // how far it is ahead of the fill
    double rotation; // in turns
    double fade;     // 1 minus its opacity
    double halo;     // the blur in pixels, of an arc without a track
    bool spins;      // it turns by its fill, so by a new angle in each frame
} ring_style;

// What of ours is made anew in each timed frame.
typedef enum {
    PREPARED,
    NEW_BAR,
    NEW_CONTEXT, // and a new bar in it
} freshness;

// What the tool is asked, without the output file. The default is the plain ring.
typedef struct {
    const char *words;    // in place of the ring's; the input's path follows them
    const char *input;    // the words that make that input
    const char *compress; // the value of --compress
    const char *palette;  // and that of --palette
    bool packs;
    bool has_one_thread;
} tool_request;

struct work {
    const char *key, *name;
    rival rivals[5];
    double speedup; // the target against another commit, which is meant for release 0.2.0; or 0
    difference tolerance;
    int size;         // 0 is 256 and then 1024
    int frames;       // in the file that a whole process writes; 0 if it draws in memory
    bool is_threaded; // so that it is timed by the clock, like a whole process
    int flatness;     // how many times as wide as high the frame is; 0 is a square
    freshness fresh;
    rbar_format blue_first; // unless 0, ours draws in this format in place of the canvas's
    ring_style ring;
    tool_request tool;
    const char *scenes[2]; // as JSON: ours, and the baseline's
};

extern const work drawing_works[], process_works[]; // each up to one without a key
extern const peer *const peers[];                   // up to NULL; ours comes first
extern const peer other_commit, cairo_peer, skia_peer;

extern const driver radialbar_driver, baseline_driver, bare_loop_driver, memset_driver;
// The build leaves out a peer that is not installed, and its address is then NULL.
__attribute__((weak)) extern const driver cairo_driver, llvmpipe_driver, sdl_driver, skia_driver;
__attribute__((weak)) extern const driver other_commit_driver;
__attribute__((weak)) size_t libpng_size(const rbar_image *image); // it comes with Cairo

extern const routine tool_process, cairo_process, orb_in_bands;
extern const routine scene_frames, scene_creation, dial_frames, dial_creation;

// The variants of tool_process.
enum {
    OUR_TOOL,
    PLAIN_BAKE, // ours, without the request's palette and packing
    OTHER_COMMITS_TOOL
};

// The tables that are printed. Each gives false if a picture was wrong.
bool race_all(const char *title, const work *works);
void print_file_sizes(void); // of what the race of process_works left
void measure_memory(void);
void measure_shader_bakes(void);
bool measure_players(void);
bool measure_following(void);
bool measure_edges(void);

// main.c
bool is_chosen(const char *key);
bool is_present(const peer *library);
int rounds_asked_for(void); // 0 leaves it to each table

// process.c. Runs the tool of a variant with its address space capped, and gives its success.
bool runs_within(int variant, int mebibytes, const char *words);
bool shell_succeeds(char *script);

// race.c
difference compare_pictures(canvas ours, canvas theirs, double spared);
void print_time(double time);                                // one cell
void print_verdict(target goal, double ours, double theirs); // three cells: ratio, target, result

// support.c. What can fail ends the program.
_Noreturn void give_up(const char *complaint);
void check(const rbar_context *context, rbar_status status);
void *allocate(size_t size); // zeroed
size_t heap_in_use(void);
rbar_context *new_context(void);
double microseconds(void);
// Those in which this process ran. A busy machine interrupts a slow entrant more often than a fast
// one, which would flatter the fast one.
double busy_microseconds(void);
canvas new_canvas(int width, int height);
size_t bytes_in(canvas frame);
rbar_image image_of(canvas frame);
void clear_canvas(canvas frame);
void swap_red_and_blue(canvas frame);

static inline void require(bool condition, const char *complaint) {
    if (!condition)
        give_up(complaint);
}

#endif
