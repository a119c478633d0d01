// The pictures that have changed on purpose since the release. Each row is a correction that
// CHANGELOG.md names, and the narrowest test of a case's options that covers it.
#include "released/tool/corrections.h"

typedef struct {
    const char *name;
    bool (*may_change)(const tool_case *one);
} correction;

static const correction corrections[] = {
    {NULL, NULL},
};

const char *correction_of(const tool_case *one) {
    const correction *row = corrections;
    while (row->name && !row->may_change(one))
        row++;
    return row->name;
}
