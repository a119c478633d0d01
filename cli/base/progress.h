// Showing on a terminal how far a long bake has come.
#ifndef CLI_BASE_PROGRESS_H
#define CLI_BASE_PROGRESS_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

// A thread of its own keeps the time, since one large page can keep all others busy for seconds.
typedef struct progress {
    atomic_int frames_drawn; // by any thread
    int frame_count;
    bool is_shown, is_over;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t ended;
} progress;

// Nothing shows in the first second, and nothing stays after the end.
void progress_begin(progress *meter, int frame_count);
void progress_add_frame(progress *meter); // from any thread
void progress_end(progress *meter);

#endif
