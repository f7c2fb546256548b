#include "problem/description/kinds/string.h"

#include "base/yaml/setting.h"
#include "problem/description/kinds/bounds.h"
#include "problem/description/kinds/shrink_steps.h"

static InputValue new_string(const char *text, size_t length)
{
    return (InputValue){.string = g_ref_string_new_len(text, (gssize)length)};
}

static size_t length_of(const InputValue *value)
{
    return g_ref_string_length(value->string);
}

static bool takes_key(const ValueType *type, const char *key)
{
    return (type->kind != TYPE_CHAR && strcmp(key, "length") == 0) || strcmp(key, "alphabet") == 0;
}

char *string_expand_alphabet(const char *text)
{
    g_autoptr(GString) letters = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        char first = *at;
        if (at[1] == '-' && at[2]) {
            at += 2;
        }
        char last = *at;
        if (!g_ascii_isprint(first) || !g_ascii_isprint(last) || first > last) {
            return NULL;
        }
        for (char letter = first; letter <= last; letter++) {
            if (!strchr(letters->str, letter)) {
                g_string_append_c(letters, letter);
            }
        }
    }
    return letters->len > 0 ? g_strdup(letters->str) : NULL;
}

static bool read_bounds(const Node *entry, const ValueType *type, Parameter *parameter,
                        GError **error)
{
    /* Within a container, "length" is the container's. */
    const char *key = type == parameter->type ? "length" : "word_length";
    IntervalLinks links = type == parameter->type ? parameter->length_links : (IntervalLinks){0};
    const char *alphabet = "a-z";
    if (type->kind == TYPE_CHAR) {
        parameter->word_length = (Interval){1, 1};
    } else if (!bounds_read_linked(entry, key, (Interval){0, BOUNDS_MAX_LENGTH}, links,
                                   &parameter->word_length, error)) {
        return false;
    }
    if (!setting_text(entry, "alphabet", &alphabet, error)) {
        return false;
    }
    parameter->alphabet = string_expand_alphabet(alphabet);
    if (!parameter->alphabet) {
        return node_mismatch(node_get(entry, "alphabet"), "alphabet",
                             "ASCII characters and ranges, such as a-z0-9", error);
    }
    return true;
}

static Interval cell_bounds(const Parameter *parameter)
{
    return parameter->word_length;
}

static bool is_valid(const Parameter *parameter, const InputValue *value)
{
    size_t length = length_of(value);
    return interval_contains(parameter->word_length, length) &&
           strspn(value->string, parameter->alphabet) == length;
}

static bool reject(const Parameter *parameter, const TokenReader *reader, GError **error)
{
    g_autoptr(GString) wanted = g_string_new("one");
    if (parameter->type->kind != TYPE_CHAR) {
        g_string_printf(wanted, "%.0Lf to %.0Lf", parameter->word_length.least,
                        parameter->word_length.most);
    }
    g_string_append_printf(wanted, " of the characters %s%s", parameter->alphabet,
                           parameter->type->kind == TYPE_STRING ? "" : ", in double quotes");
    return token_reader_reject_value(reader, parameter->name, wanted->str, error);
}

static bool read_quoted(const Parameter *parameter, TokenReader *reader, InputValue *value,
                        GError **error)
{
    token_reader_next_quoted(reader);
    const char *token = reader->token;
    if (reader->length < 2 || token[0] != '"') {
        return reject(parameter, reader, error);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    size_t last = reader->length - 1;
    size_t at = 1;
    for (; at < last && token[at] != '"'; at++) {
        if (token[at] == '\\' && token[++at] != '\\' && token[at] != '"') {
            return reject(parameter, reader, error);
        }
        g_string_append_c(text, token[at]);
    }
    *value = new_string(text->str, text->len);
    if (at != last || token[last] != '"' || !is_valid(parameter, value)) {
        return reject(parameter, reader, error);
    }
    return true;
}

static bool read_string(const Parameter *parameter, TokenReader *reader, InputValue *value,
                        GError **error)
{
    token_reader_next(reader);
    *value = new_string(reader->token, reader->length);
    if (is_valid(parameter, value)) {
        return true;
    }
    return reject(parameter, reader, error);
}

static void print(const Parameter *parameter G_GNUC_UNUSED, const InputValue *value, GString *text)
{
    g_string_append(text, value->string);
}

static void show(const Parameter *parameter G_GNUC_UNUSED, const InputValue *value, GString *text)
{
    g_autofree char *escaped = g_strescape(value->string, NULL);
    g_string_append_printf(text, "\"%s\"", escaped);
}

/* A character is drawn as its index in the alphabet. */
static void sample(const Parameter *parameter, const RandomSource *source, InputValue *values,
                   size_t count)
{
    Interval letters = {0, strlen(parameter->alphabet) - 1};
    SampleStyle style = random_source_style(source);
    long double reach = g_rand_int_range(source->random, 1, 3);
    /* As one character of many, a space would seldom come first, last or twice in a row. */
    bool adds_spaces =
        strchr(parameter->alphabet, ' ') && style != SAMPLE_LEAST && style != SAMPLE_MOST;
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t index = 0; index < count; index++) {
        g_string_set_size(text,
                          random_source_length(source, parameter->word_length, source->cells));
        for (size_t place = 0; place < text->len; place++) {
            SampleStyle own = random_source_item_style(source, style, place, text->len);
            Interval part = random_source_narrow(source, own, letters, reach);
            text->str[place] = parameter->alphabet[(size_t)random_source_integer(source, part)];
            if (adds_spaces && g_rand_int_range(source->random, 0, 4) == 0) {
                text->str[place] = ' ';
            }
        }
        values[index] = new_string(text->str, text->len);
    }
}

static bool try_without(const Parameter *parameter, ShrinkState *state, InputValue *value,
                        size_t first, size_t end)
{
    g_autoptr(GString) text = g_string_new(value->string);
    g_string_erase(text, (gssize)first, (gssize)(end - first));
    return shrink_steps_replace(parameter, state, value, new_string(text->str, text->len));
}

/* Tries the alphabet's first character in each place. */
static void simplify_characters(const Parameter *parameter, ShrinkState *state, InputValue *value)
{
    size_t length = length_of(value);
    for (size_t place = 0; place < length; place++) {
        if (value->string[place] != parameter->alphabet[0]) {
            InputValue candidate = new_string(value->string, length);
            candidate.string[place] = parameter->alphabet[0];
            shrink_steps_replace(parameter, state, value, candidate);
        }
    }
}

static void simplify(const Parameter *parameter, ShrinkState *state, InputValue *values,
                     size_t count)
{
    if (count > SHRINK_SMALL_CELLS) {
        return;
    }
    for (size_t index = 0; index < count && !state->stopped; index++) {
        InputValue *value = &values[index];
        shrink_steps_slices(parameter, state, value, length_of(value), try_without,
                            SLICE_IS_REMOVED);
        if (length_of(value) <= SHRINK_SMALL_CELLS) {
            simplify_characters(parameter, state, value);
        }
    }
}

static ValueSize measure(const Parameter *parameter, const InputValue *value)
{
    return (ValueSize){
        .tokens = 1,
        .longest_string = length_of(value),
        .length = length_of(value),
        .least_length = (size_t)parameter->word_length.least,
        .cells = length_of(value),
        .label = "length of",
    };
}

static InputValue scale_string(const Parameter *parameter, const InputValue *value,
                               ValueScale scale)
{
    double length = ceil((double)length_of(value) * scale.length_share);
    size_t wanted = (size_t)interval_clamp(parameter->word_length, length);
    return new_string(value->string, MIN(wanted, length_of(value)));
}

static InputValue copy(const Parameter *parameter G_GNUC_UNUSED, const InputValue *value)
{
    return (InputValue){.string = g_ref_string_acquire(value->string)};
}

static void clear(const Parameter *parameter G_GNUC_UNUSED, InputValue *value)
{
    g_clear_pointer(&value->string, g_ref_string_release);
}

#define COMMON_OPERATIONS                                                           \
    .takes_key = takes_key, .read_bounds = read_bounds, .cell_bounds = cell_bounds, \
    .is_valid = is_valid, .show = show, .sample = sample, .simplify = simplify,     \
    .measure = measure, .scale = scale_string, .copy = copy, .clear = clear

const ValueOperations STRING_OPERATIONS = {
    .name = "string", .read = read_string, .print = print, COMMON_OPERATIONS};
const ValueOperations TEXT_OPERATIONS = {
    .name = "text", .read = read_quoted, .print = show, COMMON_OPERATIONS};
const ValueOperations CHAR_OPERATIONS = {
    .name = "char", .read = read_quoted, .print = show, COMMON_OPERATIONS};
