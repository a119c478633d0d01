# Tells what each name among the tokens is. It reads declarations only as far as this project writes
# them; what it misreads, the compiler refuses in `make test`.

# Sets role[i] to "macro" or "declared" where a name of the file's scope is introduced, and to
# "member" where the name belongs to a struct.
function find_roles(    i, is_directive) {
    depth = is_initializer = 0
    split("", role)
    for (i = 1; i <= token_count; i++) {
        if (token[i] ~ /^#./ || token[i] == "\n" && kind[i] != "blank")
            is_directive = token[i] != "\n"
        else if (kind[i] == "name")
            role[i] = role_of(i, is_directive)
        else if (kind[i] == "other" && !is_directive)
            follow_nesting(i)
    }
}

# opened[1..depth] holds the open brackets. A type's braces go by its keyword.
function follow_nesting(i) {
    if (token[i] ~ /^[[({]$/)
        opened[++depth] = token[i] == "{" ? keyword_before(i) : token[i]
    else if (token[i] ~ /^[])}]$/)
        depth--
    else if (depth == 0 && token[i] ~ /^[=,;]$/)
        is_initializer = token[i] == "="
}

function keyword_before(i,    names) {
    while (--i >= 1 && names < 2 && (kind[i] != "other" || token[i] == "\n")) {
        if (token[i] ~ /^(struct|union|enum)$/)
            return token[i] == "enum" ? "enum" : "struct"
        names += kind[i] == "name"
    }
    return "{"
}

function role_of(i, is_directive,    before, level) {
    before = beside(i, -1)
    if (before == "." || before == "->")
        return "member"
    if (is_directive)
        return before == "#define" ? "macro" : ""
    if (depth > 0 && opened[depth] == "enum")
        return opened[1] != "{" && before ~ /^[{,]$/ ? "declared" : ""
    if (depth == 1 && is_first_argument_of_definer(i))
        return "declared"
    if (is_function_pointer(i))
        level = depth - 1
    else if (beside(i, 1) ~ /^([[(=,;:{]|__attribute__)$/ && !is_reserved(token[i]))
        level = depth
    else
        return ""
    if (level == 0)
        return is_initializer || is_type_of_function_pointer(i) ? "" : "declared"
    return opened[level] == "struct" && beside(i, 1) !~ /^[({]$/ ? "member" : ""
}

# As in (*name) and (*const name).
function is_function_pointer(i,    star) {
    star = token[i - 2] == "const" ? i - 3 : i - 1
    return token[star - 1] == "(" && token[star] == "*" && token[i + 1] ~ /^[[)]$/
}

# As in `type (*name)`.
function is_type_of_function_pointer(i) {
    return token[i + 2] == "(" && token[i + 3] == "*"
}

# A macro named DEFINE_* declares its first argument.
function is_first_argument_of_definer(i) {
    return token[i - 1] == "(" && token[i - 2] ~ /^DEFINE_/
}

function is_reserved(name) {
    return name ~ /^(_.*|struct|union|enum|static|extern|typedef|inline|const|void|int)$/
}
