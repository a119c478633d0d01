// Times every method on a work in turns, so that all meet the same machine.
#include <fnmatch.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench/scenes.h"

enum {
    FEWEST_ROUNDS = 3,
    ENOUGH_ROUNDS = 15,
    FRAMES = 7, // in one timing, each at a different fill
    // Untimed frames before those. One takes the caches back from the other entrants, but the next
    // is still a fifth slower, which would favour an entrant that follows its own code.
    WARM_UP = 2,
    PREPARATIONS = 3,
    MAX_ENTRANTS = 16,
    SMALL = 256,
    LARGE = 1024,
};

// No round starts after this many microseconds, with enough rounds run or with too few.
#define RACE_TIME 4e6
#define SLOW_RACE_TIME 15e6
#define FILL_SPREAD 0.04

typedef struct {
    const peer *peer;
    const method *method;
    task task;
    void *prepared;
    double prepare_time, draw_time; // the best so far, in microseconds
    float round_times[MOST_ROUNDS];
} entrant;

typedef struct {
    entrant entrants[MAX_ENTRANTS]; // ours comes first
    size_t count;
    int rounds;
} race;

static const method *next_method(const peer *library, const work *job, const method *after) {
    if (!is_present(library))
        return NULL;
    const method *way = after ? after + 1 : library->driver->methods;
    while (way->work && fnmatch(way->work, job->key, 0) != 0)
        way++;
    return way->work ? way : NULL;
}

static void prepare(entrant *runner, int times) {
    for (int i = 0; i < times; i++) {
        if (i > 0)
            runner->method->routine->release(runner->prepared);
        const double start = busy_microseconds();
        runner->prepared = runner->method->routine->prepare(&runner->task);
        runner->prepare_time = fmin(runner->prepare_time, busy_microseconds() - start);
    }
}

static void enter(race *field, const peer *library, const work *job, int size) {
    const int columns = sheet_columns(job->frames), rows = sheet_rows(job->frames);
    const int height = job->flatness ? size / job->flatness : rows * size;
    for (const method *way = NULL; (way = next_method(library, job, way));) {
        require(field->count < MAX_ENTRANTS, "too many methods");
        const task todo = {job, size, way->variant, new_canvas(columns * size, height)};
        entrant *runner = &field->entrants[field->count++];
        *runner = (entrant){library, way, todo, NULL, INFINITY, INFINITY, {0}};
        prepare(runner, library == peers[0] && !job->size && !job->fresh ? PREPARATIONS : 1);
    }
}

static double time_frames(const entrant *runner, const double *fills, int count) {
    const routine *steps = runner->method->routine;
    if (steps->time)
        return steps->time(runner->prepared, fills, count);
    const work *job = runner->task.work;
    double (*const now)(void) = job->frames || job->is_threaded ? microseconds : busy_microseconds;
    const double start = now();
    for (int i = 0; i < count; i++)
        steps->draw(runner->prepared, fills[i]);
    return now() - start;
}

static void run_round(entrant *runner, int round) {
    double fills[FRAMES];
    for (int i = 0; i < FRAMES; i++)
        fills[i] = FILL + FILL_SPREAD * (i / (FRAMES - 1.0) - 0.5);
    const int count = runner->task.work->frames ? 1 : FRAMES;
    if (count > 1)
        time_frames(runner, &fills[FRAMES - WARM_UP], WARM_UP);
    runner->round_times[round] = (float)(time_frames(runner, fills, count) / count);
    runner->draw_time = fmin(runner->draw_time, runner->round_times[round]);
}

// What is compared is drawn over grey, or over a fuller bar, so that the clear is no pretence.
static void draw_last_frame(const entrant *runner) {
    const canvas frame = runner->task.frame;
    if (!runner->task.work->frames)
        time_frames(runner, &(double){0.95}, 1);
    memset(frame.pixels, 0x55, bytes_in(frame));
    time_frames(runner, &(double){FILL}, 1);
    if (runner->method->routine->fetch)
        runner->method->routine->fetch(runner->prepared, frame);
}

difference compare_pictures(canvas ours, canvas theirs, double spared) {
    double counts[256] = {0}, drawn = 0, sum = 0;
    for (size_t i = 0; i < bytes_in(ours); i += 4) {
        const uint8_t *a = ours.pixels + i, *b = theirs.pixels + i;
        int largest = 0;
        for (size_t c = 0; c < 4; c++)
            largest = abs(a[c] - b[c]) > largest ? abs(a[c] - b[c]) : largest;
        counts[largest]++;
        sum += largest;
        drawn += a[3] || b[3];
    }
    int worst = 255;
    for (double beyond = counts[worst]; worst > 0 && beyond <= spared * drawn;)
        beyond += counts[--worst];
    return (difference){worst, sum / fmax(drawn, 1), spared};
}

void print_verdict(target goal, double ours, double theirs) {
    const double ratio = goal.at_most > 0 ? ours / theirs : theirs / ours;
    if (isnan(ratio))
        printf(" |");
    else
        printf(" %.2f×%s |", ratio, goal.at_most > 0 ? " theirs" : "");
    if (goal.at_most > 0)
        printf(" ≤ %.4g× |", goal.at_most);
    else
        printf(goal.at_least > 0 ? " ≥ %.4g× |" : " |", goal.at_least);
    const bool held = goal.at_most > 0 ? ratio <= goal.at_most : ratio >= goal.at_least;
    const char *result = held ? " held" : " MISSED";
    printf("%s |", isnan(ratio) ? " not run" : goal.at_most + goal.at_least > 0 ? result : "");
}

void print_time(double time) {
    if (time < 1e4)
        printf(" %.*f µs |", (time < 100) + (time < 1), time);
    else
        printf(" %.*f ms |", time < 1e5, time / 1e3);
}

static void print_our_cells(const entrant *ours) {
    const work *job = ours->task.work;
    printf(job->flatness ? "| %s (`%s`) | %d×%d |" : "| %s (`%s`) | %d² |", job->name, job->key,
           ours->task.size, ours->task.frame.height);
    if (job->frames || job->fresh)
        printf(" |");
    else
        print_time(ours->prepare_time);
    print_time(ours->draw_time);
}

static const entrant *fastest_of(const race *field, const peer *library) {
    const entrant *best = NULL;
    for (const entrant *runner = field->entrants; runner < field->entrants + field->count; runner++)
        if (runner->peer == library && !runner->method->aside &&
            (!best || runner->draw_time < best->draw_time))
            best = runner;
    return best;
}

static int by_size(const void *a, const void *b) {
    const float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
}

// On a busy machine, one side's best round may be a quiet moment that the other never had.
static double median_ratio(const entrant *above, const entrant *below, int rounds) {
    float ratios[MOST_ROUNDS];
    for (int i = 0; i < rounds; i++)
        ratios[i] = above->round_times[i] / below->round_times[i];
    qsort(ratios, (size_t)rounds, sizeof *ratios, by_size);
    return ratios[rounds / 2];
}

// A method that is not its peer's best has a row only if it stands aside or drew something else.
static bool report_method(const race *field, const entrant *theirs, target goal) {
    const entrant *ours = &field->entrants[0];
    const difference most = ours->task.work->tolerance;
    const difference gap = compare_pictures(ours->task.frame, theirs->task.frame, most.spared);
    const bool agrees =
        theirs->method->draws_nothing || (gap.worst <= most.worst && gap.mean <= most.mean);
    const bool is_best = theirs == fastest_of(field, theirs->peer);
    if (agrees && !is_best && !theirs->method->aside)
        return true;
    print_our_cells(ours);
    printf(" %s%s%s |", theirs->peer->name, *theirs->method->name ? ", " : "",
           theirs->method->name);
    print_time(theirs->draw_time);
    const target judged = is_best && agrees ? goal : (target){0};
    print_verdict(judged, ours->draw_time, theirs->draw_time);
    printf(" %.2f× |", judged.at_most > 0 ? median_ratio(ours, theirs, field->rounds)
                                          : median_ratio(theirs, ours, field->rounds));
    if (!theirs->method->draws_nothing)
        printf(" %d, %.2f (%d, %g)", gap.worst, gap.mean, most.worst, most.mean);
    if (most.spared > 0)
        printf(", sparing %g%%", 100 * most.spared);
    printf("%s | %d |\n", agrees ? "" : " DIFFERENT", field->rounds);
    return agrees;
}

static bool report_rival(const race *field, const rival *other) {
    const bool is_large = field->entrants[0].task.size == LARGE;
    const target goal =
        is_large && other->when_large > 0 ? (target){.at_least = other->when_large} : other->target;
    if (!is_present(other->peer)) {
        print_our_cells(&field->entrants[0]);
        printf(" %s | |", other->peer->name);
        print_verdict(goal, NAN, NAN);
        printf(" | | |\n");
        return true;
    }
    require(fastest_of(field, other->peer), "a peer has no method for its work");
    bool all_agree = true;
    for (size_t i = 1; i < field->count; i++)
        if (field->entrants[i].peer == other->peer)
            all_agree &= report_method(field, &field->entrants[i], goal);
    return all_agree;
}

static bool wants_more(int rounds, double time_taken) {
    if (rounds_asked_for())
        return rounds < rounds_asked_for();
    if (rounds < FEWEST_ROUNDS || rounds == MOST_ROUNDS)
        return rounds < FEWEST_ROUNDS;
    return time_taken < (rounds < ENOUGH_ROUNDS ? SLOW_RACE_TIME : RACE_TIME);
}

static bool run_race(const work *job, int size) {
    race field = {0};
    enter(&field, peers[0], job, size);
    require(field.count == 1, "a work needs just one method of ours");
    for (const rival *other = job->rivals; other->peer; other++)
        enter(&field, other->peer, job, size);
    enter(&field, &other_commit, job, size);

    for (const double start = microseconds(); wants_more(field.rounds, microseconds() - start);
         field.rounds++)
        for (size_t i = 0; i < field.count; i++)
            run_round(&field.entrants[i], field.rounds);
    for (size_t i = 0; i < field.count; i++)
        draw_last_frame(&field.entrants[i]);

    bool all_agree = true;
    for (const rival *other = job->rivals; other->peer; other++)
        all_agree &= report_rival(&field, other);
    if (fastest_of(&field, &other_commit)) {
        all_agree &=
            report_rival(&field, &(rival){&other_commit, .target = {.at_least = job->speedup}});
    } else if (!job->rivals->peer) {
        print_our_cells(&field.entrants[0]);
        printf(" | | | | | | | %d |\n", field.rounds);
    }
    for (size_t i = 0; i < field.count; i++) {
        field.entrants[i].method->routine->release(field.entrants[i].prepared);
        free(field.entrants[i].task.frame.pixels);
    }
    return all_agree;
}

static void print_heading(const char *title) {
    printf("\n### %s\n\n"
           "Each time is the best of N interleaved rounds, and each peer has its fastest method.\n"
           "The ratio is their time over ours, unless it says \"theirs\". The median is that of\n"
           "each round's own ratio. The difference between the pictures is of 255: the worst, the\n"
           "mean, and in brackets what is allowed. A first frame is clear, create, draw and\n"
           "destroy.\n\n"
           "| Work | Size | Preparing | Ours | Peer | Theirs | Ratio | Target | Result | "
           "Median | Difference | N |\n"
           "|---|--:|--:|--:|---|--:|--:|--:|---|--:|---|--:|\n",
           title);
}

bool race_all(const char *title, const work *works) {
    bool all_agree = true;
    for (const work *job = works; job->key; job++) {
        if (!is_chosen(job->key))
            continue;
        if (title)
            print_heading(title);
        title = NULL;
        all_agree &= run_race(job, job->size ? job->size : SMALL);
        if (!job->size)
            all_agree &= run_race(job, LARGE);
    }
    return all_agree;
}
