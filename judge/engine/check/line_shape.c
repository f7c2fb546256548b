#include "engine/check/line_shape.h"

#include "base/pattern.h"
#include "engine/check/transcript.h"

enum { MAX_PROMPT_BYTES = 500 };

/* What a request begins with, in languages that courses are taught in. */
static const char *const REQUEST_WORDS[] = {
    "enter",    "please",  "type",      "input",   "give",      "choose",     "select",
    "insert",   "provide", "how",       "what",    "which",     "digite",     "informe",
    "insira",   "escolha", "ingrese",   "ingresa", "introduce", "introduzca", "escribe",
    "dame",     "entrez",  "saisissez", "donnez",  "veuillez",  "inserisci",  "bitte",
    "gib",      "geben",   "geef",      "ange",    "podaj",     "zadej",      "zadejte",
    "masukkan", "nhập",    "введите",   "введи",   "введіть",   NULL,
};

static const char *const PRESS_WORDS[] = {
    "press",    "hit",   "pressione", "aperte",  "presione",  "presiona", "pulse",
    "pulsa",    "premi", "appuyez",   "drücken", "drücke",    "druk",     "tryck",
    "naciśnij", "tekan", "nhấn",      "нажмите", "натисніть", NULL,
};

static const char *const KEY_WORDS[] = {
    "enter", "return", "key",   "tecla",   "intro", "touche",  "entrée",  "tasto",
    "invio", "taste",  "toets", "klawisz", "phím",  "клавишу", "клавішу", NULL,
};

static const char *const GOING_ON_WORDS[] = {
    "continue",    "proceed",    "back",        "menu",       "menú",         "continuar",
    "voltar",      "volver",     "continuer",   "continuare", "fortzufahren", "weiter",
    "kontynuować", "продолжить", "продолжения", NULL,
};

static GStrv list_words(const char *text)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    while (*text) {
        const char *end = text;
        while (g_unichar_isalpha(g_utf8_get_char(end)) || g_unichar_ismark(g_utf8_get_char(end))) {
            end = g_utf8_next_char(end);
        }
        if (end > text) {
            g_autofree char *word = g_strndup(text, end - text);
            g_strv_builder_add(words, word);
        }
        text = end > text ? end : g_utf8_next_char(text);
    }
    return g_strv_builder_end(words);
}

LineShape line_shape_read(const char *bytes, size_t length)
{
    LineShape line = {.is_finished = length > 0 && bytes[length - 1] == '\n'};
    if (length > MAX_PROMPT_BYTES) {
        line.text = g_strdup("#");
    } else {
        g_autoptr(GString) visible = g_string_new(NULL);
        transcript_append_visible(visible, bytes, length);
        g_autofree char *valid = g_utf8_make_valid(visible->str, (gssize)visible->len);
        /* Full-width signs become the usual ones. */
        g_autofree char *usual = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC);
        line.text = g_strstrip(g_utf8_strdown(usual, -1));
    }
    line.words = list_words(line.text);
    return line;
}

void line_shape_clear(LineShape *line)
{
    g_clear_pointer(&line->text, g_free);
    g_clear_pointer(&line->words, g_strfreev);
}

static void clear_item(void *line)
{
    line_shape_clear(line);
}

GArray *line_shape_read_all(GBytes *text, size_t max_lines)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(LineShape));
    g_array_set_clear_func(lines, clear_item);
    size_t size = 0;
    const char *bytes = g_bytes_get_data(text, &size);
    for (size_t start = 0; start < size && lines->len < max_lines;) {
        const char *newline = memchr(bytes + start, '\n', size - start);
        size_t end = newline ? (size_t)(newline + 1 - bytes) : size;
        LineShape line = line_shape_read(bytes + start, end - start);
        g_array_append_val(lines, line);
        start = end;
    }
    return lines;
}

static bool has_one_of(const LineShape *line, const char *const *words)
{
    for (char **word = line->words; *word; word++) {
        if (g_strv_contains(words, *word)) {
            return true;
        }
    }
    return false;
}

bool line_shape_has_prompt_sign(const LineShape *line)
{
    /* A finished line of signs alone is more likely a drawing. */
    if (!*line->text || (!line->words[0] && line->is_finished)) {
        return false;
    }
    return strchr(":>=$", line->text[strlen(line->text) - 1]) || strchr(line->text, '?');
}

bool line_shape_is_request(const LineShape *line)
{
    if (strstr(line->text, "输入") || strstr(line->text, "入力") || strstr(line->text, "입력")) {
        return true;
    }
    g_auto(GStrv) clauses = g_strsplit_set(line->text, ",.!", -1);
    for (char **clause = clauses; *clause; clause++) {
        g_auto(GStrv) words = list_words(*clause);
        if (!words[0] || !words[1]) {
            continue;
        }
        /* As in "Now enter the second". */
        bool has_enter = g_strv_contains((const char *const *)words, "enter");
        if (has_enter || g_strv_contains(REQUEST_WORDS, words[0])) {
            return true;
        }
    }
    return false;
}

bool line_shape_is_counter(const LineShape *line)
{
    return !line->is_finished &&
           pattern_matches("\\A(#\\d+|[[(]?\\d+(/\\d+)?[]).])\\z", PATTERN_UNICODE, line->text);
}

/* The index of the word that "press Enter" or "hit any key" starts at, or -1. */
static int find_press(const LineShape *line)
{
    for (int index = 0; line->words[index]; index++) {
        if (!g_strv_contains(PRESS_WORDS, line->words[index])) {
            continue;
        }
        for (int next = index + 1; line->words[next] && next <= index + 3; next++) {
            if (g_strv_contains(KEY_WORDS, line->words[next])) {
                return index;
            }
        }
    }
    return -1;
}

bool line_shape_asks_for_key(const LineShape *line)
{
    static const char *const CHOICE_WORDS[] = {"or", "ctrl", "o", "ou", "oder", "или", NULL};
    int press = find_press(line);
    if (press < 0) {
        return g_str_has_prefix(line->text, "enter to ");
    }
    /* "Type a name, and press Enter" asks for the name. */
    for (int index = 0; index < press; index++) {
        const char *word = line->words[index];
        if (g_strv_contains(REQUEST_WORDS, word) && index + 1 < press) {
            return false;
        }
    }
    return !has_one_of(line, CHOICE_WORDS);
}

bool line_shape_asks_to_go_on(const LineShape *line)
{
    return line_shape_asks_for_key(line) && has_one_of(line, GOING_ON_WORDS);
}

size_t line_shape_find_press(const char *bytes, size_t length)
{
    g_autofree char *lower = g_ascii_strdown(bytes, (gssize)length);
    const char *first = NULL;
    for (const char *const *word = PRESS_WORDS; *word; word++) {
        const char *found = strstr(lower, *word);
        bool starts_word = found && (found == lower || !g_ascii_isalpha(found[-1]));
        if (starts_word && (!first || found < first)) {
            first = found;
        }
    }
    return first ? (size_t)(first - lower) : 0;
}

bool line_shape_opens_with_statement(const LineShape *line)
{
    g_auto(GStrv) clauses = g_strsplit_set(line->text, ",.!", 2);
    if (!clauses[0] || !clauses[1]) {
        return false;
    }
    g_auto(LineShape) first = line_shape_read(clauses[0], strlen(clauses[0]));
    g_auto(GStrv) later_words = list_words(clauses[1]);
    return first.words[0] && later_words[0] && !line_shape_is_request(&first) &&
           !g_strv_contains(REQUEST_WORDS, first.words[0]);
}

bool line_shape_shows_value(const LineShape *line)
{
    return pattern_matches("[:=] *\\D?\\d|\\d\\W?\\z", PATTERN_UNICODE, line->text);
}

bool line_shape_is_heading(const LineShape *line)
{
    return line->words[0] && strspn(line->text, "-=*#~") >= 2;
}

bool line_shape_is_menu_option(const LineShape *line)
{
    const char *at = line->text + strspn(line->text, "[(");
    size_t label = g_ascii_isalpha(*at) ? 1 : strspn(at, G_CSET_DIGITS);
    at += label;
    at += strspn(at, " ");
    bool has_label = label > 0 && label <= 2;
    bool has_separator = *at && strchr(".)]:-=", *at);
    return has_label && has_separator && line->words[0];
}

bool line_shape_is_menu_frame(const LineShape *line)
{
    if (line->words[0]) {
        return strstr(line->text, "menu") || strstr(line->text, "menú");
    }
    return line->text[strspn(line->text, "-=*_+| ")] == '\0';
}
