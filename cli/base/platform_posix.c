// The process, its memory, its terminal and its files, on POSIX systems.
#define _GNU_SOURCE

#include "base/platform.h"

#ifndef _WIN32
#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "base/links.h"

enum {
    HUGE_PAGE = 2 << 20,
    LARGEST_HEAP_BLOCK = 32 << 20, // glibc allows no more
};

char *const *platform_start(char *const *arguments) {
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    return arguments;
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

void platform_defer_interrupts(bool defers) {
    (void)defers;
}

void platform_pause(int milliseconds) {
    (void)nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000L}, NULL);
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

// Blending reads a pixel before it writes it, so a page left to itself would fault twice.
void platform_will_use(void *memory, size_t size) {
#if defined MADV_HUGEPAGE && defined MADV_POPULATE_WRITE
    const bool is_huge = size >= 2 * (size_t)HUGE_PAGE;
    const size_t page = is_huge ? HUGE_PAGE : (size_t)sysconf(_SC_PAGESIZE);
    const size_t lead = -(uintptr_t)memory % page;
    if (size >= lead + page)
        (void)madvise((uint8_t *)memory + lead, (size - lead) / page * page,
                      is_huge ? MADV_HUGEPAGE : MADV_POPULATE_WRITE);
#else
    (void)memory, (void)size;
#endif
}

void platform_reuse_large_blocks(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, LARGEST_HEAP_BLOCK);
    mallopt(M_TRIM_THRESHOLD, 2 * LARGEST_HEAP_BLOCK);
    // Later blocks are cut from this one, and so lie in huge pages. None is touched until then.
    const size_t size = LARGEST_HEAP_BLOCK - HUGE_PAGE;
    void *heap = malloc(size);
    if (heap)
        platform_will_use(heap, size);
    free(heap);
#endif
}

void platform_return_large_blocks(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, HUGE_PAGE);
    mallopt(M_TRIM_THRESHOLD, 2 * HUGE_PAGE);
#endif
}

bool platform_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

bool platform_terminal_size(int *columns, int *rows) {
    struct winsize window;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0)
        return false;
    *columns = window.ws_col;
    *rows = window.ws_row;
    return true;
}

// Files and paths

static file_facts facts_of(const struct stat *status) {
    const file_kind special = S_ISDIR(status->st_mode) ? FILE_FOLDER : FILE_DEVICE;
    return (file_facts){
        .kind = S_ISREG(status->st_mode) ? FILE_REGULAR : special,
        .volume = (uint64_t)status->st_dev,
        .number = (uint64_t)status->st_ino,
        .size = (uint64_t)status->st_size,
        .modified = (uint64_t)status->st_mtime,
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

bool platform_create_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

void platform_remove_folder(const char *path) {
    (void)rmdir(path);
}

bool platform_list_folder(const char *path, bool (*visit)(const char *name, void *user),
                          void *user) {
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    const struct dirent *entry;
    do {
        errno = 0;
        entry = readdir(folder);
    } while (entry && visit(entry->d_name, user));
    const int cause = errno;
    (void)closedir(folder);
    errno = cause;
    return !entry && cause == 0;
}

static bool read_link(const char *path, char **target) {
    char text[PATH_MAX] = {0};
    if (readlink(path, text, sizeof text - 1) < 0)
        return false;
    *target = strdup(text);
    return true;
}

char *platform_follow_links(const char *path) {
    return follow_each_link(path, read_link);
}

#endif
