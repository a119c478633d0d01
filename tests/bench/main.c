// Prints the benchmark as Markdown. Arguments choose the rows whose keys start with one of them.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench/bench.h"

enum {
    MAX_PEERS = 16
};

static char **filters;
static bool any_chosen;
static bool present[MAX_PEERS];

bool is_chosen(const char *key) {
    bool chosen = !*filters;
    for (char **filter = filters; *filter; filter++)
        chosen |= strncmp(key, *filter, strlen(*filter)) == 0;
    any_chosen |= chosen;
    return chosen;
}

bool is_present(const peer *library) {
    size_t i = 0;
    while (peers[i] != library)
        i++;
    return present[i];
}

static void print_processor(void) {
    char line[256], name[256] = "unknown";
    FILE *info = fopen("/proc/cpuinfo", "r");
    while (info && fgets(line, sizeof line, info) &&
           sscanf(line, "model name : %255[^\n]", name) != 1) {
    }
    if (info)
        fclose(info);
    printf("- Processor: %s\n", name);
}

static void start_peers(void) {
    for (size_t i = 0; peers[i]; i++) {
        const driver *runner = peers[i]->driver;
        const char *version = runner && runner->start ? runner->start() : NULL;
        present[i] = version || (runner && !runner->start);
        if (version)
            printf("- %s: %s\n", peers[i]->name, version);
        else if (!present[i])
            printf("- %s: MISSING. `make deps bench` installs %s.\n", peers[i]->name,
                   peers[i]->source);
    }
}

int main(int argc, char **argv) {
    filters = argv + (argc > 0);
    setvbuf(stdout, NULL, _IOLBF, 0);
    print_processor();
    start_peers();
    bool all_agree = race_all("One frame with its clear, on one thread", drawing_works);
    all_agree &= race_all("Whole processes, and threads", process_works);
    print_file_sizes();
    all_agree &= measure_following();
    all_agree &= measure_edges();
    require(any_chosen, "no row's key starts like that; a whole run shows each key in brackets");
    require(all_agree, "the pictures differ, so the times cannot be compared");
    return EXIT_SUCCESS;
}
