#include "problem/formats/cms/cms_gen.h"

#include "base/file.h"
#include "base/yaml/setting.h"
#include "problem/formats/package_parts.h"

static void test_clear(void *data)
{
    g_free(((CmsGenTest *)data)->text);
}

void cms_gen_clear(CmsGen *gen)
{
    g_free(gen->path);
    g_clear_pointer(&gen->tests, g_array_unref);
    g_clear_pointer(&gen->subtasks, g_array_unref);
}

static void add_test(CmsGen *gen, int line, const char *text, bool is_copy)
{
    CmsGenTest test = {line, g_strstrip(g_strdup(text)), is_copy};
    g_array_append_val(gen->tests, test);
    if (gen->subtasks->len > 0) {
        g_array_index(gen->subtasks, CmsGenSubtask, gen->subtasks->len - 1).tests++;
    }
}

static bool add_subtask(CmsGen *gen, int line, char *points, GError **error)
{
    CmsGenSubtask subtask = {0};
    if (!setting_parse_number(g_strstrip(points), PACKAGE_POINTS, &subtask.points)) {
        return error_input(error, "%s:%d: ST must be a number of points, not \"%.40s\"", gen->path,
                           line, points);
    }
    if (gen->subtasks->len == 0 && gen->tests->len > 0) {
        return error_input(error, "%s:%d: there are tests before the first subtask", gen->path,
                           line);
    }
    g_array_append_val(gen->subtasks, subtask);
    return true;
}

static bool read_line(CmsGen *gen, int line, const char *text, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, "#", 2);
    const char *command = parts[0] ? g_strstrip(parts[0]) : "";
    char *comment = parts[0] && parts[1] ? g_strstrip(parts[1]) : "";
    bool is_copy = g_str_has_prefix(comment, "COPY:");
    bool is_subtask = g_str_has_prefix(comment, "ST:");
    if (*command && (is_copy || is_subtask)) {
        return error_input(error, "%s:%d: has both a test and COPY or ST; give each its own line",
                           gen->path, line);
    }
    if (is_subtask) {
        return add_subtask(gen, line, comment + strlen("ST:"), error);
    }
    if (is_copy || *command) {
        add_test(gen, line, is_copy ? comment + strlen("COPY:") : command, is_copy);
    }
    return true;
}

bool cms_gen_read(const Loading *loading, CmsGen *gen, GError **error)
{
    gen->path = loading_path(loading, CMS_GEN_FILE);
    gen->tests = g_array_new(FALSE, FALSE, sizeof(CmsGenTest));
    gen->subtasks = g_array_new(FALSE, FALSE, sizeof(CmsGenSubtask));
    g_array_set_clear_func(gen->tests, test_clear);
    if (!file_is_regular(gen->path)) {
        return true;
    }
    g_auto(GStrv) lines = package_parts_read_lines(gen->path, error);
    for (int index = 0; lines && lines[index]; index++) {
        if (!read_line(gen, index + 1, lines[index], error)) {
            return false;
        }
    }
    return lines != NULL;
}
