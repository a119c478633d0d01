# Cuts C into tokens. Comments and spaces are kept, so the tokens can be joined into the same text.

# Fills token[1..token_count] and, for each, kind[]: "name", "blank" or "other".
function tokenize(text,    lines, count, i) {
    token_count = 0
    count = split(text, lines, "\n")
    for (i = 1; i < count; i++) {
        tokenize_line(lines[i])
        add_token("\n", lines[i] ~ /\\$/ ? "blank" : "other")
    }
}

function tokenize_line(rest,    its_kind) {
    while (rest != "") {
        if (match(rest, /^([ \t\r]+|\/\/.*|\/\*([^*]|\*+[^*\/])*\*+\/|\\$)/))
            its_kind = "blank"
        else if (match(rest, /^[A-Za-z_][A-Za-z0-9_]*/))
            its_kind = "name"
        else if (match(rest, /^(#[ \t]*(include|pragma|error).*|#[a-z]+|"([^"\\]|\\.)*"|'([^'\\]|\\.)*')/) ||
                 match(rest, /^([0-9][A-Za-z0-9_.]*|->|\.\.\.)/) || match(rest, /^./))
            its_kind = "other"
        add_token(substr(rest, 1, RLENGTH), its_kind)
        rest = substr(rest, RLENGTH + 1)
    }
}

function add_token(text, its_kind) {
    token[++token_count] = text
    kind[token_count] = its_kind
}

# The nearest token of code before (-1) or after (1) the one at `i`.
function beside(i, step) {
    for (i += step; i >= 1 && i <= token_count; i += step)
        if (kind[i] != "blank" && token[i] != "\n")
            return token[i]
    return ""
}
