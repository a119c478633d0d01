// The pictures that have changed on purpose since the release. Each row is a correction that
// CHANGELOG.md names, and the narrowest test of a description that covers it.
#include "released/library/corrections.h"

typedef struct {
    const char *name;
    bool (*may_change)(const rbar_bar_desc *desc);
} correction;

static const correction corrections[] = {
    {NULL, NULL},
};

const char *correction_of(const rbar_bar_desc *desc) {
    const correction *row = corrections;
    while (row->name && !row->may_change(desc))
        row++;
    return row->name;
}
