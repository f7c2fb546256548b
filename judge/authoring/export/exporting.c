#include "authoring/export/exporting.h"

#include "base/file.h"
#include "base/gather.h"
#include "base/saved_text.h"
#include "engine/function/function.h"
#include "language/detect.h"

bool exporting_refuse(const Exporting *exporting, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return error_input(error, "%s: cannot be exported as %s: %s", exporting->problem->name,
                       exporting->options.format_name, reason);
}

char *exporting_valid_name(const char *name)
{
    char *valid = g_strcanon(g_strdup(name), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.-/", '_');
    for (char *at = valid; *at; at++) {
        if ((at == valid || at[-1] == '/') && (*at == '.' || *at == '-')) {
            *at = '_';
        }
    }
    return valid;
}

static GBytes *tidy_text(const char *name, GBytes *content)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(content, &size);
    if (size == 0 || !g_utf8_validate_len(data, size, NULL) || g_str_has_suffix(name, ".pdf")) {
        return g_bytes_ref(content);
    }
    GByteArray *text = g_bytes_unref_to_array(saved_text_clean(content));
    if (text->len > 0 && text->data[text->len - 1] != '\n') {
        g_byte_array_append(text, (const guint8 *)"\n", 1);
    }
    return g_byte_array_free_to_bytes(text);
}

void exporting_add(Exporting *exporting, const char *name, GBytes *content)
{
    g_autofree char *valid = exporting_valid_name(name);
    g_autoptr(GBytes) tidy = tidy_text(name, content);
    if (strcmp(valid, name) != 0) {
        problem_warn(exporting->problem, "%s: is renamed to %s; mend whatever refers to it", name,
                     valid);
    }
    archive_writer_add(exporting->parcel, valid, tidy);
}

void exporting_add_bundle(Exporting *exporting, const char *folder, const Bundle *files)
{
    for (size_t index = 0; index < files->len; index++) {
        g_autofree char *name = g_build_filename(folder, bundle_file(files, index)->name, NULL);
        exporting_add(exporting, name, bundle_file(files, index)->content);
    }
}

void exporting_add_yaml(Exporting *exporting, const char *folder, const char *name, json_t *map)
{
    if (json_object_size(map) > 0) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autoptr(GBytes) content = yaml_writer_emit(map);
        archive_writer_add(exporting->parcel, path, content);
    }
}

/* Byte for byte, since these may be inputs that are malformed on purpose. */
bool exporting_copy_folder(Exporting *exporting, const char *source, const char *target,
                           GError **error)
{
    g_autoptr(Bundle) files = file_is_folder(source) ? gather_folder(source, error) : bundle_new();
    for (size_t index = 0; files && index < files->len; index++) {
        g_autofree char *name = g_build_filename(target, bundle_file(files, index)->name, NULL);
        g_autofree char *valid = exporting_valid_name(name);
        archive_writer_add(exporting->parcel, valid, bundle_file(files, index)->content);
    }
    return files != NULL;
}

static bool is_one_file(const char *path, const Bundle *files)
{
    g_autofree char *name = g_path_get_basename(path);
    return files->len == 1 && bundle_find(files, name) && !file_is_folder(path);
}

char *exporting_program_name(const char *path, const Bundle *files)
{
    bool keeps_name = file_is_folder(path) || is_one_file(path, files);
    g_autofree char *name = keeps_name ? g_path_get_basename(path) : file_stem(path);
    return exporting_valid_name(name);
}

char *exporting_add_program(Exporting *exporting, const char *folder, const char *path,
                            const Bundle *files)
{
    char *name = exporting_program_name(path, files);
    g_autofree char *target = g_build_filename(folder, name, NULL);
    if (is_one_file(path, files)) {
        exporting_add(exporting, target, bundle_file(files, 0)->content);
    } else {
        exporting_add_bundle(exporting, target, files);
    }
    return name;
}

bool exporting_is_function(const Exporting *exporting, const Example *example)
{
    const Description *description = exporting->problem->description;
    g_autoptr(Bundle) files = description ? gather(example->path, GATHER_TRUSTED, NULL) : NULL;
    if (!files) {
        return false;
    }
    const Languages *languages = exporting->engine->languages;
    const Language *language = example->language
                                   ? languages_find(languages, example->language, NULL)
                                   : detect_language(languages, files, NULL);
    return language && function_recognises(description, language, files);
}

bool exporting_minimises(const Exporting *exporting)
{
    const Node *metadata = exporting->problem->metadata;
    const Node *objective =
        node_get(node_get(metadata, "grading") ?: node_get(metadata, "scoring"), "objective");
    return exporting->problem->is_scored && objective &&
           g_ascii_strcasecmp(objective->text, "min") == 0;
}
