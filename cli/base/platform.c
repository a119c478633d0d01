#define _GNU_SOURCE

#include "base/platform.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum {
    MAX_LINK_DEPTH = 40,
    HUGE_PAGE = 2 << 20,
};

void platform_start(void) {
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
}

static struct {
    sigset_t signals;
    void (*clean_up)(void);
} interrupts;

static void *await_interrupt(void *unused) {
    int number;
    if (sigwait(&interrupts.signals, &number) == 0) {
        interrupts.clean_up();
        // Dying of the signal itself tells a shell to stop its script.
        pthread_sigmask(SIG_UNBLOCK, &interrupts.signals, NULL);
        (void)raise(number);
    }
    return unused;
}

void platform_on_interrupt(void (*clean_up)(void)) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    if (interrupts.clean_up)
        return;
    interrupts.clean_up = clean_up;
    sigemptyset(&interrupts.signals);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        // What the caller ignores, as nohup does, stays ignored.
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&interrupts.signals, numbers[i]);
    }
    sigset_t before;
    pthread_t thread;
    pthread_sigmask(SIG_BLOCK, &interrupts.signals, &before);
    if (pthread_create(&thread, NULL, await_interrupt, NULL) == 0)
        pthread_detach(thread);
    else
        pthread_sigmask(SIG_SETMASK, &before, NULL);
}

int platform_core_count(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 1 ? (int)online : 1;
}

void *platform_allocate_large(size_t size) {
    uint8_t *memory = calloc(size, 1);
#ifdef MADV_HUGEPAGE
    const size_t lead = -(uintptr_t)memory % HUGE_PAGE;
    if (memory && size >= lead + HUGE_PAGE)
        (void)madvise(memory + lead, (size - lead) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
    return memory;
}

void platform_return_large_blocks(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, HUGE_PAGE);
    mallopt(M_TRIM_THRESHOLD, 2 * HUGE_PAGE);
#endif
}

static file_facts facts_of(const struct stat *status) {
    const file_kind special = S_ISDIR(status->st_mode) ? FILE_FOLDER : FILE_DEVICE;
    return (file_facts){
        .kind = S_ISREG(status->st_mode) ? FILE_REGULAR : special,
        .volume = (uint64_t)status->st_dev,
        .number = (uint64_t)status->st_ino,
        .size = (uint64_t)status->st_size,
        .permissions = status->st_mode & 0777U,
    };
}

bool platform_examine(const char *path, file_facts *facts) {
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    *facts = facts_of(&status);
    return true;
}

bool platform_examine_stream(FILE *stream, file_facts *facts) {
    struct stat status;
    if (fstat(fileno(stream), &status) != 0)
        return false;
    *facts = facts_of(&status);
    return true;
}

bool platform_same_file(const file_facts *a, const file_facts *b) {
    return a->volume == b->volume && a->number == b->number;
}

bool platform_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

bool platform_may_write(const char *path) {
    return access(path, W_OK) == 0;
}

FILE *platform_open(const char *path, const char *mode) {
    return fopen(path, mode);
}

FILE *platform_create(const char *path, const file_facts *like) {
    FILE *stream = fopen(path, "wbx");
    // A file system without permissions refuses this, and has none to keep.
    if (stream && like)
        (void)fchmod(fileno(stream), (mode_t)like->permissions);
    return stream;
}

bool platform_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

void platform_remove(const char *path) {
    (void)remove(path);
}

char *platform_follow_links(const char *path) {
    char *current = strdup(path);
    for (int depth = 0; current && depth < MAX_LINK_DEPTH; depth++) {
        char target[PATH_MAX] = {0};
        if (readlink(current, target, sizeof target - 1) < 0)
            return current;
        const int kept = platform_is_absolute(target) ? 0 : platform_folder_length(current);
        char *next;
        if (asprintf(&next, "%.*s%s", kept, current, target) < 0)
            next = NULL;
        free(current);
        current = next;
    }
    const int cause = current ? ELOOP : ENOMEM;
    free(current);
    errno = cause;
    return NULL;
}

bool platform_is_absolute(const char *path) {
    return path[0] == '/';
}

int platform_folder_length(const char *path) {
    const char *separator = strrchr(path, '/');
    return separator ? (int)(separator - path) + 1 : 0;
}
