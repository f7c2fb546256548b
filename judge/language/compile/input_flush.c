#include "language/compile/input_flush.h"

/* This bounds the work on a source that is not what it seems. */
enum { MAX_LOOK_AHEAD_TOKENS = 48 };

#define CHARACTER_READS "getchar getc fgetc get"
#define LINE_READS "gets gets_s fgets getline"
#define FORMATTED_READS "scanf scanf_s"
#define NEVER_READS                                                                        \
    "if while for switch return sizeof printf printf_s puts putchar fprintf fputs fflush " \
    "system exit getch _getch strlen malloc"

typedef enum {
    STEP_NONE,
    STEP_FLUSH,
    STEP_READ,
    STEP_DISCARD,
    STEP_JUMP, /* what runs next does not show: a call, or the end of a block */
} InputStep;

typedef struct {
    const Tokens *tokens;
    bool *is_stored;       /* for each token, whether it is a variable that a read fills */
    GHashTable *looked_at; /* the names whose values are used anywhere */
} InputUse;

static bool is_call(const Tokens *tokens, size_t index, const char *names)
{
    return tokens_is(tokens, index, names) && tokens_is(tokens, index + 1, "(");
}

static bool format_begins(const Tokens *tokens, size_t call, const char *start)
{
    if (!is_call(tokens, call, FORMATTED_READS)) {
        return false;
    }
    g_autofree char *format = tokens_string(tokens, call + 2);
    return format && g_str_has_prefix(format, start);
}

/* The token before a call, and before any "std::cin." or cast to a character in front of it. */
static size_t before_call(const Tokens *tokens, size_t call)
{
    size_t before = call - 1;
    if (tokens_is(tokens, before, ".")) {
        before -= 2;
    }
    if (tokens_is(tokens, before, "::")) {
        before -= 2;
    }
    bool is_cast = tokens_is(tokens, before, ")") && tokens_is(tokens, before - 1, "char int");
    return is_cast ? before - 3 : before;
}

/* The plain variable that gets the character or the line which this call reads; or else 0. */
static size_t find_target(const Tokens *tokens, size_t call)
{
    size_t target = 0;
    if (format_begins(tokens, call, "%c") && tokens_is(tokens, call + 4, "&")) {
        target = call + 5;
    } else if (is_call(tokens, call, CHARACTER_READS) &&
               tokens_is(tokens, before_call(tokens, call), "=")) {
        target = before_call(tokens, call) - 1;
    } else if (is_call(tokens, call, LINE_READS " get")) {
        target = call + 2;
        /* getline(std::cin, line) names the stream first. */
        if (tokens_is(tokens, target, "std")) {
            target += 2;
        }
        if (tokens_is(tokens, target, "cin")) {
            target += 2;
        }
    }
    bool is_plain = tokens_is_word(tokens, target) && tokens_is(tokens, target + 1, ", ) =") &&
                    !tokens_is(tokens, target - 1, ". -> *");
    return is_plain ? target : 0;
}

/* As in c != '\n', the condition of a loop that only skips the rest of a line. */
static bool is_compared_with_end(const Tokens *tokens, size_t index)
{
    return tokens_is(tokens, index + 1, "!") && tokens_is(tokens, index + 3, "'\\n' EOF");
}

static void find_variable_uses(InputUse *use)
{
    const Tokens *tokens = use->tokens;
    for (size_t index = 0; index < tokens->count; index++) {
        use->is_stored[find_target(tokens, index)] = true;
    }
    bool in_declaration = false;
    for (size_t index = 0; index < tokens->count; index++) {
        if (tokens_is(tokens, index, "char int string ; ( ) {")) {
            /* The caller may look at a parameter. */
            in_declaration = tokens_is_word(tokens, index) && !tokens_is(tokens, index - 1, "( ,");
        }
        bool is_declared = in_declaration && tokens_is(tokens, index - 1, "char int string ,");
        if (tokens_is_word(tokens, index) && !is_declared && !use->is_stored[index] &&
            !is_compared_with_end(tokens, index)) {
            g_hash_table_add(use->looked_at, tokens_text(tokens, index));
        }
    }
}

/* Whether the variable is never used, or another read fills it before it is. */
static bool is_wasted(const InputUse *use, size_t call, size_t target)
{
    const Tokens *tokens = use->tokens;
    g_autofree char *name = tokens_text(tokens, target);
    if (!g_hash_table_contains(use->looked_at, name)) {
        return true;
    }
    size_t first = tokens_after(tokens, call + 1);
    for (size_t index = first; index < first + MAX_LOOK_AHEAD_TOKENS; index++) {
        if (tokens_is(tokens, index, "} else break")) {
            break;
        }
        if (tokens_are_same(tokens, index, target)) {
            return use->is_stored[index];
        }
    }
    return false;
}

/* The `while` whose condition begins with this call, as in while ((c = getchar()); or else 0. */
static size_t find_loop(const Tokens *tokens, size_t call)
{
    size_t before = before_call(tokens, call);
    if (tokens_is(tokens, before, "=")) {
        before -= 2;
    }
    if (tokens_is(tokens, before - 1, "(")) {
        before--;
    }
    return is_call(tokens, before - 1, "while") ? before - 1 : 0;
}

static bool has_empty_body(const Tokens *tokens, size_t loop)
{
    size_t body = tokens_after(tokens, loop + 1);
    if (tokens_is(tokens, body, "{")) {
        body++;
    }
    return body >= tokens->count || tokens_is(tokens, body, "; } continue");
}

/* As in puts(gets(line)). */
static bool is_passed_on(const Tokens *tokens, size_t call)
{
    size_t before = before_call(tokens, call);
    return tokens_is(tokens, call, LINE_READS) && tokens_is(tokens, before, "( , = < return") &&
           !tokens_is(tokens, before - 1, "if");
}

static bool is_discard(const InputUse *use, size_t call)
{
    const Tokens *tokens = use->tokens;
    if (tokens_is(tokens, call, "ignore") || format_begins(tokens, call, "%*")) {
        return true;
    }
    size_t loop = find_loop(tokens, call);
    if (loop) {
        return has_empty_body(tokens, loop);
    }
    size_t target = find_target(tokens, call);
    if (target) {
        return !is_passed_on(tokens, call) && is_wasted(use, call, target);
    }
    bool fills_nothing = tokens_is(tokens, call + 2, ") stdin");
    return fills_nothing && tokens_is(tokens, before_call(tokens, call), "; { } ) : else");
}

static InputStep read_step(const InputUse *use, size_t index)
{
    const Tokens *tokens = use->tokens;
    if (is_call(tokens, index, "fflush") && tokens_is(tokens, index + 2, "stdin")) {
        return STEP_FLUSH;
    }
    if (is_call(tokens, index, CHARACTER_READS " " LINE_READS " " FORMATTED_READS " ignore")) {
        return is_discard(use, index) ? STEP_DISCARD : STEP_READ;
    }
    if (tokens_is(tokens, index, "cin") && tokens_is(tokens, index + 1, ">")) {
        return STEP_READ;
    }
    bool calls = tokens_is_word(tokens, index) && tokens_is(tokens, index + 1, "(") &&
                 !tokens_is(tokens, index, NEVER_READS);
    if (calls || tokens_is(tokens, index, "} continue break goto")) {
        return STEP_JUMP;
    }
    return STEP_NONE;
}

/* The end of main's body, where a read can only keep the window open. */
static TokenRange find_closing_pause(const InputUse *use, const Definition *main)
{
    if (!main) {
        return (TokenRange){0};
    }
    TokenRange body = tokens_inside(use->tokens, main->parameters.end + 1);
    size_t first = body.end;
    for (; first > body.first; first--) {
        InputStep step = read_step(use, first - 1);
        if (step == STEP_READ || step == STEP_JUMP) {
            break;
        }
    }
    return (TokenRange){first, body.end + 1};
}

static void read_steps(InputFlush *flush, const Tokens *tokens, const Definition *main)
{
    g_autofree bool *is_stored = g_new0(bool, tokens->count + 1);
    g_autoptr(GHashTable) looked_at = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    InputUse use = {tokens, is_stored, looked_at};
    find_variable_uses(&use);
    TokenRange pause = find_closing_pause(&use, main);
    bool is_after_flush = false;
    for (size_t index = 0; index < tokens->count; index++) {
        InputStep step = read_step(&use, index);
        if (step == STEP_NONE || (index >= pause.first && index < pause.end)) {
            continue;
        }
        flush->flushes |= step == STEP_FLUSH;
        flush->discards |= step == STEP_DISCARD;
        flush->may_precede_discard |= is_after_flush && (step == STEP_DISCARD || step == STEP_JUMP);
        is_after_flush = step == STEP_FLUSH;
    }
}

/* The lexer does not expand macros, so anything may come before or after one. */
static void read_macro(InputFlush *flush, const Tokens *words)
{
    InputFlush own = {0};
    read_steps(&own, words, NULL);
    flush->flushes |= own.flushes;
    flush->discards |= own.discards;
    flush->may_precede_discard |= own.flushes || own.discards;
}

void input_flush_read(InputFlush *flush, const Outline *outline)
{
    read_steps(flush, outline->tokens, outline_find_main(outline));
    for (size_t index = 0; index < outline->tokens->count; index++) {
        g_autoptr(Tokens) words = tokens_read_directive(outline->tokens, index);
        if (words) {
            read_macro(flush, words);
        }
    }
}

bool input_flush_is_relied_on(const InputFlush *flush)
{
    return flush->flushes && !(flush->discards && flush->may_precede_discard);
}
