#include "problem/formats/classroom/keyword_expression.h"

#include "base/pattern.h"
#include "base/text.h"
#include "base/yaml/setting.h"

enum { MAX_DEPTH = 20 };

typedef struct {
    const Bundle *test_files;
    char **word;
    GString *regex;
    const char *mark; /* a word that is a part of some mark's name */
} KeywordParser;

static bool take(KeywordParser *parser, const char *word)
{
    bool is_next = g_strcmp0(*parser->word, word) == 0;
    parser->word += is_next;
    return is_next;
}

static bool read_keyword(KeywordParser *parser)
{
    const char *word = *parser->word;
    if (!word ||
        !pattern_matches("^(?!(and|or)\\z)[\\w:+.\\[\\]\\\\/-]+\\z", PATTERN_UNICODE, word)) {
        return false;
    }
    g_autofree char *escaped = command_regex_for(word, NULL);
    g_autofree char *in_mark = g_strdup_printf("\\bmark\\.\\w*(?i:%s)", escaped);
    for (size_t index = 0; index < parser->test_files->len; index++) {
        if (command_file_has(bundle_file(parser->test_files, index), in_mark)) {
            parser->mark = word;
        }
    }
    g_string_append_printf(parser->regex, "(?=.*(?i:%s))", escaped);
    parser->word++;
    return true;
}

static bool read_expression(KeywordParser *parser, int depth);

static bool read_operand(KeywordParser *parser, int depth)
{
    if (depth > MAX_DEPTH) {
        return false;
    }
    if (take(parser, "not")) {
        g_string_append(parser->regex, "(?!");
        bool is_read = read_operand(parser, depth + 1);
        g_string_append_c(parser->regex, ')');
        return is_read;
    }
    if (take(parser, "(")) {
        return read_expression(parser, depth + 1) && take(parser, ")");
    }
    return read_keyword(parser);
}

/* Operands side by side must all match, and that binds more tightly than |. */
static bool read_expression(KeywordParser *parser, int depth)
{
    g_string_append(parser->regex, "(?:");
    while (read_operand(parser, depth)) {
        if (take(parser, "or")) {
            g_string_append_c(parser->regex, '|');
        } else if (!take(parser, "and")) {
            g_string_append_c(parser->regex, ')');
            return true;
        }
    }
    return false;
}

char *keyword_expression_translate(const EntryCommand *command, const char *expression,
                                   GError **error)
{
    g_autoptr(GString) spaced = g_string_new(expression);
    text_replace_all(spaced, "(", " ( ");
    text_replace_all(spaced, ")", " ) ");
    g_auto(GStrv) words = setting_split(spaced->str);
    g_autoptr(GString) regex = g_string_new(NULL);
    KeywordParser parser = {command->test_files, words, regex, NULL};
    if (*words && (!read_expression(&parser, 0) || *parser.word)) {
        error_input(error, "what follows -k is not an expression of at most %d levels", MAX_DEPTH);
        return NULL;
    }
    if (parser.mark) {
        error_input(error, "-k %s would select by a mark, and the judge knows only names",
                    parser.mark);
        return NULL;
    }
    return g_strdup(regex->str);
}
