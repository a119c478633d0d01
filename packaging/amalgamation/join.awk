# Joins the sources that are its arguments into one file, or with part=header their public headers.
#
# The file is a row of *pieces*. Each header is one, written once, before its first user. A
# *template* is the exception: a header without a guard, or one that rests on simd.h, means
# something else in each source, so it is written out in each, as part of that source's piece.
#
# A private name that an earlier piece has taken gets a number, as in `load__2`.

BEGIN {
    for (i = 1; i < ARGC; i++)
        read_file(ARGV[i])
    for (i = 1; i < ARGC; i++)
        if (part == "header")
            write_public_headers(ARGV[i])
        else
            write_piece(ARGV[i])
    exit
}

# Reading

# Fills line[path, n], and included[path, n] where that line includes a file of the project.
function read_file(path,    text, n) {
    if (path in line_count)
        return
    while ((getline text <path) > 0)
        line[path, ++n] = text
    close(path)
    line_count[path] = n
    is_template[path] = path ~ /\/simd\.h$/ || !has_guard(path)
    for (n = 1; n <= line_count[path]; n++) {
        if (line[path, n] !~ /^#include "/)
            continue
        included[path, n] = locate(path, line[path, n])
        read_file(included[path, n])
        if (is_template[included[path, n]] && has_guard(included[path, n]))
            is_template[path] = 1
    }
    if (!is_template[path])
        find_opaque_types(path)
}

# Such a type may be completed in a piece that does not include this one, so it keeps its name.
function find_opaque_types(path,    n, words) {
    for (n = 1; n <= line_count[path]; n++)
        if (line[path, n] ~ /^typedef struct [a-z0-9_]+ [a-z0-9_]+;/ && split(line[path, n], words, " "))
            is_opaque[words[3]] = 1
}

function locate(includer, directive,    words, folders, i, path, text) {
    split(directive, words, "\"")
    sub(/[^\/]*$/, "", includer)
    split(includer "|src/|include/", folders, "|")
    for (i = 1; i in folders; i++) {
        path = folders[i] words[2]
        if (path in line_count)
            return path
        if ((getline text <path) > 0) {
            close(path)
            return path
        }
    }
    print "cannot find " words[2] ", which is included from " includer >"/dev/stderr"
    exit 1
}

function has_guard(path,    n) {
    for (n = 1; n <= line_count[path]; n++)
        if (line[path, n] ~ /^#/)
            return line[path, n] ~ /^#ifndef .*_H$/
    return 0
}

function is_public(path) {
    return path ~ /^include\//
}

# The header

function write_public_headers(path,    n) {
    if (is_written[path]++)
        return
    for (n = 1; n <= line_count[path]; n++)
        if ((path, n) in included)
            write_public_headers(included[path, n])
    if (is_public(path))
        printf "\n// ---- %s\n\n%s", path, text_of(path, path)
}

# The source

function write_piece(path,    headers, count, i) {
    if (is_public(path) || is_written[path]++)
        return
    count = split(headers_of(path, path), headers, " ")
    for (i = 1; i <= count; i++)
        write_piece(headers[i])
    tokenize(text_of(path, path))
    find_roles()
    inherit_names(headers, count)
    printf "\n// ---- %s\n\n", path
    write_tokens(path)
}

# The pieces that `path` includes, at any remove.
function headers_of(path, piece,    n, header, list) {
    for (n = 1; n <= line_count[path]; n++) {
        if (!((path, n) in included) || is_listed[piece, included[path, n]]++)
            continue
        header = included[path, n]
        list = list headers_of(header, piece) (is_template[header] ? "" : " " header)
    }
    return list
}

# Its lines, with templates written out and the project's other includes left out.
function text_of(path, piece,    n, header, text) {
    for (n = 1; n <= line_count[path]; n++) {
        header = (path, n) in included ? included[path, n] : ""
        if (header == "")
            text = text line[path, n] "\n"
        else if (is_template[header] && !(has_guard(header) && is_inside[piece, header]++))
            text = text text_of(header, piece)
    }
    return text
}

# spelling[] says how this piece writes each private name that it can see.
function inherit_names(headers, count,    i, names, n) {
    split("", spelling)
    for (i = 1; i <= count; i++)
        for (n = split(names_of[headers[i]], names, " "); n > 0; n--)
            spelling[names[n]] = spelling_in[headers[i], names[n]]
}

function write_tokens(path,    i, name, ending) {
    for (i = 1; i <= token_count; i++) {
        name = token[i]
        if (role[i] !~ /^(macro|declared)$/ || name in spelling || name in is_opaque || name ~ /^rbar_/)
            continue
        spelling[name] = spelling_in[path, name] = uses[name] ? name "__" (uses[name] + 1) : name
        names_of[path] = names_of[path] " " name
        # A source's macros end with it, which leaves their names free.
        if (role[i] == "macro" && path ~ /\.c$/)
            ending = ending "#undef " spelling[name] "\n"
        else
            uses[name]++
    }
    for (i = 1; i <= token_count; i++)
        printf "%s", (token[i] in spelling) && role[i] != "member" ? spelling[token[i]] : token[i]
    printf "%s", ending
}
