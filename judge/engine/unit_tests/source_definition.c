#include "engine/unit_tests/source_definition.h"

#include "engine/unit_tests/blanking.h"

static void source_definition_clear(void *definition)
{
    g_ptr_array_unref(((SourceDefinition *)definition)->names);
}

GArray *source_definitions_new(void)
{
    GArray *definitions = g_array_new(FALSE, FALSE, sizeof(SourceDefinition));
    g_array_set_clear_func(definitions, source_definition_clear);
    return definitions;
}

SourceDefinition *source_definitions_add(GArray *definitions, const Tokens *tokens,
                                         TokenRange range, size_t name)
{
    SourceDefinition definition = {range, .names = g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(definition.names, tokens_text(tokens, name));
    g_array_append_val(definitions, definition);
    return &g_array_index(definitions, SourceDefinition, definitions->len - 1);
}

void source_definition_add_declarators(SourceDefinition *definition, const Tokens *tokens)
{
    TokenRange range = definition->range;
    bool is_in_type = false;
    for (size_t at = range.first; at < range.end; at = tokens_after(tokens, at)) {
        if (tokens_is(tokens, at, "< > =")) {
            is_in_type = tokens_is(tokens, at, "<");
        }
        bool is_before_comma = tokens_is(tokens, at + 1, ",") && !is_in_type;
        bool is_after_comma = tokens_is(tokens, at - 1, ", * &") &&
                              tokens_is(tokens, at + 1, "= ; [") &&
                              tokens_find(tokens, (TokenRange){range.first, at}, ",") < at;
        if (tokens_is_word(tokens, at) && (is_before_comma || is_after_comma)) {
            g_ptr_array_add(definition->names, tokens_text(tokens, at));
        }
    }
}

void source_definitions_add_items(GArray *definitions, const Tokens *tokens, TokenRange list,
                                  TokenRange statement)
{
    for (TokenRange rest = list; rest.first < rest.end;) {
        TokenRange item = {rest.first, tokens_find(tokens, rest, ",")};
        rest.first = item.end + 1;
        size_t name = tokens_is(tokens, item.end - 2, "as") ? item.end - 1 : item.first;
        if (!tokens_is_word(tokens, name)) {
            continue;
        }
        SourceDefinition *added = source_definitions_add(definitions, tokens, item, name);
        added->list = list;
        added->statement = statement;
        if (tokens_is(tokens, item.end - 2, ":") && tokens_is_word(tokens, item.end - 1)) {
            g_ptr_array_add(added->names, tokens_text(tokens, item.end - 1));
        }
    }
}

void source_definitions_add_growth(GArray *definitions, const Tokens *tokens, TokenRange statement)
{
    size_t name = statement.first;
    bool grows = tokens_is(tokens, name + 1, "= + [") ||
                 (tokens_is(tokens, name + 1, ".") &&
                  tokens_is(tokens, name + 2, "append extend insert update add push put set"));
    for (size_t index = 0; grows && index < definitions->len; index++) {
        const SourceDefinition *earlier = &g_array_index(definitions, SourceDefinition, index);
        if (earlier->list.end == 0 && tokens_is(tokens, name, earlier->names->pdata[0])) {
            bool is_shared = earlier->is_shared;
            source_definitions_add(definitions, tokens, statement, name)->is_shared = is_shared;
            return;
        }
    }
}

/* An item takes the comma after it, or else the last that is left before it. */
static void remove_item(char *text, const Tokens *tokens, const SourceDefinition *item)
{
    size_t comma = item->range.end;
    if (comma == item->list.end) {
        comma = item->range.first - 1;
        while (comma >= item->list.first && blanking_has_removed(text, tokens, comma)) {
            comma--;
        }
    }
    blanking_remove_tokens(text, tokens, item->range);
    if (comma >= item->list.first) {
        blanking_remove_tokens(text, tokens, (TokenRange){comma, comma + 1});
    }
    size_t left = item->list.first;
    while (left < item->list.end && blanking_has_removed(text, tokens, left)) {
        left++;
    }
    if (left == item->list.end && item->statement.end > 0) {
        blanking_remove(text, tokens, item->statement);
    }
}

GBytes *source_definitions_remove(const GPtrArray *removed, const Tokens *tokens)
{
    char *text = g_strdup(tokens->text);
    for (size_t index = 0; index < removed->len; index++) {
        const SourceDefinition *definition = removed->pdata[index];
        if (blanking_has_removed(text, tokens, definition->range.first)) {
            continue;
        }
        if (definition->list.end > 0) {
            remove_item(text, tokens, definition);
        } else if (definition->opens_block) {
            blanking_replace(text, tokens, definition->range, "pass");
        } else {
            blanking_remove(text, tokens, definition->range);
        }
    }
    return blanking_finish(text);
}
