#include "problem/formats/dmoj/dmoj_files.h"

#include "base/file.h"
#include "base/saved_text.h"
#include "problem/formats/lone_source.h"
#include "problem/formats/package_parts.h"

#include <unistd.h>

#define GENERATOR_KEYS "source args flags language time_limit memory_limit compiler_time_limit"

static const Node *inherit(DmojCase settings, const char *key)
{
    return node_get(dmoj_package_map_with(settings, key), key);
}

static GBytes *read_named(const DmojPackage *dmoj, const Node *name, GError **error)
{
    g_autofree char *path = dmoj_package_file(dmoj, name, error);
    return path ? file_read(path, PACKAGE_MAX_TEST_BYTES, error) : NULL;
}

static bool lacks_last_line_end(const char *path)
{
    auto_fd fd = file_open(path, NULL);
    off_t size = fd >= 0 ? lseek(fd, 0, SEEK_END) : 0;
    char last = '\n';
    return size > 0 && pread(fd, &last, 1, size - 1) == 1 && last != '\n' && last != '\r';
}

/* DMOJ ends the last line of a file of text. One that is not named is empty. */
static char *find_file(const DmojPackage *dmoj, const Node *name, GError **error)
{
    if (!name) {
        g_autoptr(GBytes) empty = g_bytes_new_static("", 0);
        return package_parts_store(dmoj->loading, empty, error);
    }
    g_autofree char *path = dmoj_package_file(dmoj, name, error);
    if (!path || dmoj->loading->problem->exact_bytes || !lacks_last_line_end(path)) {
        return g_steal_pointer(&path);
    }
    g_autoptr(GBytes) saved = file_read(path, PACKAGE_MAX_TEST_BYTES, error);
    if (!saved) {
        return NULL;
    }
    GByteArray *text = g_bytes_unref_to_array(saved_text_clean(saved));
    if (text->len > 0 && text->data[text->len - 1] != '\n') {
        g_byte_array_append(text, (const guint8 *)"\n", 1);
    }
    g_autoptr(GBytes) ended = g_byte_array_free_to_bytes(text);
    return package_parts_store(dmoj->loading, ended, error);
}

static bool read_generator(const DmojPackage *dmoj, DmojCase settings, Recipe *recipe,
                           GError **error)
{
    const Node *generator = inherit(settings, "generator");
    const Node *sources = generator->kind == NODE_MAP ? node_get(generator, "source") : generator;
    if (!sources) {
        return node_error(generator, error, "the generator has no source");
    }
    if (!dmoj_package_check_keys(generator, GENERATOR_KEYS, NULL, error) ||
        !dmoj_package_check_flags(generator, error)) {
        return false;
    }
    g_auto(GStrv) paths = dmoj_package_files(dmoj, sources, error);
    if (!paths) {
        return false;
    }
    recipe->generator = g_strdup(paths[0]);
    recipe->parts = paths[1] ? g_strdupv(paths) : lone_source_with_headers(paths[0]);
    const Node *arguments = inherit(settings, "generator_args");
    recipe->arguments =
        setting_words_of(node_length(arguments) > 0 ? arguments : node_get(generator, "args"));
    const Node *input = inherit(settings, "generator_in");
    recipe->generator_input = input ? read_named(dmoj, input, error) : NULL;
    return !input || recipe->generator_input;
}

static bool set_recipe(const DmojPackage *dmoj, DmojCase settings, Test *test, GError **error)
{
    const Node *answer = inherit(settings, "out");
    g_autoptr(Recipe) recipe = recipe_new("%s:%d", settings.own->file, settings.own->line);
    if (!read_generator(dmoj, settings, recipe, error)) {
        return false;
    }
    recipe->generator_answers = !answer;
    g_autofree char *path = answer ? find_file(dmoj, answer, error) : NULL;
    recipe->answer = path ? file_read(path, PACKAGE_MAX_TEST_BYTES, error) : NULL;
    if (answer && !recipe->answer) {
        return false;
    }
    return package_parts_set_recipe(dmoj->loading, test, g_steal_pointer(&recipe), error);
}

bool dmoj_files_set(const DmojPackage *dmoj, DmojCase settings, Test *test, GError **error)
{
    const Node *input = inherit(settings, "in");
    const Node *answer = inherit(settings, "out");
    bool has_generator = inherit(settings, "generator") != NULL;
    if (has_generator && !input) {
        return set_recipe(dmoj, settings, test, error);
    }
    bool directs_generator =
        inherit(settings, "generator_args") || inherit(settings, "generator_in");
    if (has_generator && (!answer || directs_generator)) {
        return node_error(
            settings.own, error,
            "a test with \"in\" cannot use the generator too; give it an \"out\" alone");
    }
    if (!has_generator && directs_generator) {
        return node_error(settings.own, error, "there is no generator for this test");
    }
    test->input_path = find_file(dmoj, input, error);
    test->answer_path = test->input_path ? find_file(dmoj, answer, error) : NULL;
    return test->answer_path != NULL;
}
