// Times every method of every peer on each work, in turns, so that all meet the same machine.
#define _POSIX_C_SOURCE 200809L

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "bench/bench.h"

enum {
    ROUNDS = 100,
    FRAMES = 11, // in one timing, each at a different fill
    MAX_ENTRANTS = 32,
};

#define FILL 0.7
#define FILL_SPREAD 0.04

typedef struct {
    const peer *peer;
    const method *method;
    canvas frame;
    double prepare_time, draw_time; // the best so far, in microseconds
} entrant;

void require(bool condition, const char *complaint) {
    if (condition)
        return;
    fprintf(stderr, "bench: %s\n", complaint);
    exit(EXIT_FAILURE);
}

void *allocate(size_t size) {
    enum {
        CACHE_LINE = 64
    };
    void *memory = aligned_alloc(CACHE_LINE, (size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE);
    require(memory, "out of memory");
    return memset(memory, 0, size);
}

static double microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static size_t bytes_in(canvas frame) {
    return (size_t)frame.size * (size_t)frame.size * 4;
}

static size_t enter_methods(const work *task, int size, entrant *entrants) {
    size_t count = 0;
    for (const peer *const *library = peers; *library; library++) {
        for (const method *way = (*library)->methods; way->work; way++) {
            if (way->work != task)
                continue;
            require(count < MAX_ENTRANTS, "too many methods");
            canvas frame = {.size = size};
            frame.pixels = allocate(bytes_in(frame));
            entrants[count++] = (entrant){*library, way, frame, INFINITY, INFINITY};
        }
    }
    return count;
}

static void run_round(entrant *runner) {
    const method *way = runner->method;
    const double start = microseconds();
    void *prepared = way->prepare(runner->frame);
    runner->prepare_time = fmin(runner->prepare_time, microseconds() - start);

    way->draw(prepared, 1); // warms the caches, and grows any scratch memory
    const double warm = microseconds();
    for (int i = 0; i < FRAMES; i++)
        way->draw(prepared, FILL + FILL_SPREAD * (i / (FRAMES - 1.0) - 0.5));
    runner->draw_time = fmin(runner->draw_time, (microseconds() - warm) / FRAMES);

    // What stays is compared, and is drawn over grey to show that the clear was no pretence.
    memset(runner->frame.pixels, 0x55, bytes_in(runner->frame));
    way->draw(prepared, FILL);
    way->release(prepared);
}

typedef struct {
    int worst;
    double mean;
} difference;

static difference compare(const entrant *ours, const entrant *theirs) {
    static const size_t rgba[4] = {0, 1, 2, 3}, bgra[4] = {2, 1, 0, 3};
    const size_t *place = theirs->peer->blue_first ? bgra : rgba;
    difference found = {0};
    double drawn = 0;
    for (size_t i = 0; i < bytes_in(ours->frame); i += 4) {
        const uint8_t *a = ours->frame.pixels + i, *b = theirs->frame.pixels + i;
        int largest = 0;
        for (size_t c = 0; c < 4; c++) {
            const int gap = abs(a[c] - b[place[c]]);
            largest = gap > largest ? gap : largest;
        }
        found.worst = largest > found.worst ? largest : found.worst;
        found.mean += largest;
        drawn += a[3] || b[3];
    }
    found.mean /= drawn;
    return found;
}

static bool is_peers_best(const entrant *runner, const entrant *entrants, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (entrants[i].peer == runner->peer && entrants[i].draw_time < runner->draw_time)
            return false;
    }
    return true;
}

// Gives false if a peer drew something else.
static bool report(const work *task, const entrant *entrants, size_t count) {
    const entrant *ours = &entrants[0];
    printf("\n%s, %dx%d (pictures may differ by %d at worst and %g on average, of 255)\n",
           task->name, ours->frame.size, ours->frame.size, task->worst_tolerance,
           task->mean_tolerance);
    printf("  %-10s %-8s %8.1f us   and %.1f us once, to prepare\n", ours->peer->name,
           ours->method->name, ours->draw_time, ours->prepare_time);
    bool all_agree = true;
    for (const entrant *theirs = ours + 1; theirs < entrants + count; theirs++) {
        const difference gap = compare(ours, theirs);
        const bool agrees = gap.worst <= task->worst_tolerance && gap.mean <= task->mean_tolerance;
        printf("  %-10s %-8s %8.1f us   ", theirs->peer->name, theirs->method->name,
               theirs->draw_time);
        if (is_peers_best(theirs, entrants, count))
            printf("%5.2fx our time", theirs->draw_time / ours->draw_time);
        else
            printf("%-15s", "not its best");
        printf("   differs by %d and %.2f%s\n", gap.worst, gap.mean, agrees ? "" : ": TOO MUCH");
        all_agree &= agrees;
    }
    return all_agree;
}

static bool race(const work *task, int size) {
    entrant entrants[MAX_ENTRANTS];
    const size_t count = enter_methods(task, size, entrants);
    if (count == 0)
        return false;
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < count; i++)
            run_round(&entrants[i]);
    }
    const bool all_agree = report(task, entrants, count);
    for (size_t i = 0; i < count; i++)
        free(entrants[i].frame.pixels);
    return all_agree;
}

int main(void) {
    for (const peer *const *library = peers; *library; library++)
        printf("%s %s\n", (*library)->name, (*library)->describe());
    printf("Time for one frame with its clear, on one thread: best of %d rounds of %d frames.\n",
           ROUNDS, FRAMES);
    bool all_agree = true;
    for (const work *const *task = works; *task; task++) {
        all_agree &= race(*task, 256);
        all_agree &= race(*task, 1024);
    }
    require(all_agree, "the pictures differ, so the times cannot be compared");
    return EXIT_SUCCESS;
}
