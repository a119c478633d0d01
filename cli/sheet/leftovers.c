// The folder is not listed. Each name that another layout would have given is tried instead, and a
// numbered series ends at its first gap.
#include "sheet/leftovers.h"

#include <stdlib.h>
#include <string.h>

#include "files/input.h"

enum {
    METADATA_LIMIT = 64 << 20,
    PAGES = EXPORT_FORMAT_COUNT, // in the place of a format
};

typedef struct search {
    run_state *run;
    const sheet_files *files;
    const char **own_names; // sorted
    size_t own_count;
    const char *found; // a list, for the note
} search;

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool list_own_names(search *all) {
    const sheet_files *files = all->files;
    const size_t count = (size_t)files->sheet.page_count + (size_t)files->exports.count;
    all->own_names = run_allocate(all->run, count, sizeof *all->own_names);
    NEED(all->own_names);
    for (int i = 0; i < files->sheet.page_count; i++)
        all->own_names[all->own_count++] = files->sheet.pages[i].file;
    for (int i = 0; i < files->exports.count; i++)
        all->own_names[all->own_count++] = files->exports.files[i].name;
    qsort((void *)all->own_names, count, sizeof *all->own_names, compare_names);
    return true;
}

static bool is_planned(const search *all, const char *name) {
    return bsearch((const void *)&name, (const void *)all->own_names, all->own_count,
                   sizeof *all->own_names, compare_names) != NULL;
}

// A file that cannot be read is not worth a word.
static bool holds_outdated(const search *all, const char *path, size_t size, export_file file) {
    char *text = size < METADATA_LIMIT ? calloc(size + 1, 1) : NULL;
    FILE *stream = text ? platform_open(path, "rb") : NULL;
    const bool is_outdated = stream && fread(text, 1, size, stream) == size &&
                             export_is_outdated(&all->files->sheet, &file, text);
    if (stream)
        (void)fclose(stream);
    free(text);
    return is_outdated;
}

typedef enum verdict {
    ABSENT,
    HARMLESS,
    LEFT_OVER,
} verdict;

static verdict judge(const search *all, const char *name, int format, int number) {
    if (is_planned(all, name))
        return HARMLESS;
    const char *path = run_format(all->run, "%s%s", all->files->path.folder, name);
    file_facts facts;
    if (!path || !platform_examine(path, &facts) || facts.kind != FILE_REGULAR)
        return ABSENT;
    if (input_path_of(all->run, &facts))
        return HARMLESS;
    const export_file file = {name, (export_format)format, number};
    return format == PAGES || holds_outdated(all, path, (size_t)facts.size, file) ? LEFT_OVER
                                                                                  : HARMLESS;
}

static bool add_found(search *all, const char *first, const char *last) {
    const bool is_range = first != last;
    all->found = run_format(all->run, "%s%s%s%s%s", all->found, all->found[0] ? ", " : "", first,
                            is_range ? " to " : "", is_range ? last : "");
    return all->found != NULL;
}

static const char *extension_of(const search *all, int format) {
    return format == PAGES ? all->files->path.extension : export_extension((export_format)format);
}

static bool try_plain_name(search *all, int format) {
    const char *name =
        run_format(all->run, "%s%s", all->files->path.name, extension_of(all, format));
    NEED(name);
    return judge(all, name, format, 0) != LEFT_OVER || add_found(all, name, name);
}

static bool try_numbered_names(search *all, int format, char separator, int digits) {
    const char *first = NULL, *last = NULL;
    for (int number = 0;; number++) {
        const char *name = run_format(all->run, "%s%c%0*d%s", all->files->path.name, separator,
                                      digits, number, extension_of(all, format));
        NEED(name);
        const verdict result = judge(all, name, format, number);
        if (result == ABSENT)
            return !first || add_found(all, first, last);
        if (result == LEFT_OVER) {
            first = first ? first : name;
            last = name;
        }
    }
}

bool leftovers_note(run_state *run, const sheet_files *files) {
    search all = {run, files, .found = ""};
    if (!files->path.extension[0])
        return true;
    NEED(list_own_names(&all) && try_plain_name(&all, PAGES) &&
         try_numbered_names(&all, PAGES, '-', 1) && try_numbered_names(&all, PAGES, '_', 3) &&
         try_numbered_names(&all, PAGES, '_', 4));
    for (int format = 0; format < EXPORT_FORMAT_COUNT; format++)
        NEED(try_plain_name(&all, format) && try_numbered_names(&all, format, '-', 1));
    return !all.found[0] ||
           run_note(run, NULL,
                    "an earlier, different bake seems to have left %s beside this sheet; "
                    "delete that, or a game may load it",
                    all.found);
}
