// Page faults are most of the cost of filling a large new block once.
#ifndef RBAR_IO_PAGES_H
#define RBAR_IO_PAGES_H

#include <stddef.h>

// Asks the system to map a block, which is about to be written whole, in few steps. Gives it back,
// and takes NULL.
void *rbar_priv_will_fill(void *memory, size_t size);

#endif
