// WASI has no threads. None ever starts, so the tool works alone and needs no lock.
#ifndef WEB_WASM_PTHREAD_H
#define WEB_WASM_PTHREAD_H

#include <errno.h>
#include <sys/types.h>

#define PTHREAD_MUTEX_INITIALIZER                                                                  \
    { 0 }
#define PTHREAD_COND_INITIALIZER                                                                   \
    { 0 }

#define pthread_create(thread, attributes, start, argument) ((void)(start), EAGAIN)
#define pthread_join(thread, result) (void)0
#define pthread_mutex_lock(mutex) (void)(mutex)
#define pthread_mutex_unlock(mutex) (void)(mutex)
#define pthread_cond_signal(condition) (void)0
#define pthread_cond_broadcast(condition) (void)0
#define pthread_cond_wait(condition, mutex) (void)0
#define pthread_cond_timedwait(condition, mutex, until) ETIMEDOUT

#endif
