#include "authoring/export/kattis/kattis_package.h"

#include "base/file.h"
#include "base/gather.h"
#include "base/saved_text.h"
#include "engine/function/function.h"
#include "language/detect.h"

bool kattis_package_refuse(const KattisPackage *package, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return error_input(error, "%s: cannot be exported as %s: %s", package->problem->name,
                       package->options.format_name, reason);
}

char *kattis_package_valid_name(const char *name)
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

void kattis_package_add(KattisPackage *package, const char *name, GBytes *content)
{
    g_autofree char *valid = kattis_package_valid_name(name);
    g_autoptr(GBytes) tidy = tidy_text(name, content);
    if (strcmp(valid, name) != 0) {
        problem_warn(package->problem, "%s: is renamed to %s; mend whatever refers to it", name,
                     valid);
    }
    archive_writer_add(package->files, valid, tidy);
}

void kattis_package_add_bundle(KattisPackage *package, const char *folder, const Bundle *files)
{
    for (size_t index = 0; index < files->len; index++) {
        g_autofree char *name = g_build_filename(folder, bundle_file(files, index)->name, NULL);
        kattis_package_add(package, name, bundle_file(files, index)->content);
    }
}

void kattis_package_add_yaml(KattisPackage *package, const char *folder, const char *name,
                             json_t *map)
{
    if (json_object_size(map) > 0) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autoptr(GBytes) content = yaml_writer_emit(map);
        archive_writer_add(package->files, path, content);
    }
}

/* Byte for byte, since these may be inputs that are malformed on purpose. */
bool kattis_package_copy_folder(KattisPackage *package, const char *source, const char *target,
                                GError **error)
{
    if (!file_is_folder(source)) {
        return true;
    }
    g_autoptr(Bundle) files = gather_folder(source, error);
    if (!files) {
        return false;
    }
    for (size_t index = 0; index < files->len; index++) {
        g_autofree char *name = g_build_filename(target, bundle_file(files, index)->name, NULL);
        g_autofree char *valid = kattis_package_valid_name(name);
        archive_writer_add(package->files, valid, bundle_file(files, index)->content);
    }
    return true;
}

bool kattis_package_is_one_file(const char *path, const Bundle *files)
{
    g_autofree char *name = g_path_get_basename(path);
    return files->len == 1 && bundle_find(files, name) && !file_is_folder(path);
}

char *kattis_package_program_name(const char *path, const Bundle *files)
{
    bool keeps_name = file_is_folder(path) || kattis_package_is_one_file(path, files);
    g_autofree char *name = keeps_name ? g_path_get_basename(path) : file_stem(path);
    return kattis_package_valid_name(name);
}

char *kattis_package_add_program(KattisPackage *package, const char *folder, const char *path,
                                 const Bundle *files)
{
    char *name = kattis_package_program_name(path, files);
    g_autofree char *target = g_build_filename(folder, name, NULL);
    if (kattis_package_is_one_file(path, files)) {
        kattis_package_add(package, target, bundle_file(files, 0)->content);
    } else {
        kattis_package_add_bundle(package, target, files);
    }
    return name;
}

bool kattis_package_is_function(const KattisPackage *package, const Example *example)
{
    const Description *description = package->problem->description;
    if (!description) {
        return false;
    }
    g_autoptr(Bundle) files = gather(example->path, GATHER_TRUSTED, NULL);
    if (!files) {
        return false;
    }
    const Languages *languages = package->engine->languages;
    const Language *language = example->language
                                   ? languages_find(languages, example->language, NULL)
                                   : detect_language(languages, files, NULL);
    return language && function_recognises(description, language, files);
}

bool kattis_package_minimises(const KattisPackage *package)
{
    return package->problem->is_scored && package->problem->minimises;
}

bool kattis_package_is_scored(const KattisPackage *package)
{
    return package->problem->is_scored && !package->for_domjudge;
}

bool kattis_package_validator_mentions(const KattisPackage *package, const char *word)
{
    const Problem *problem = package->problem;
    for (size_t index = 0; index < problem->checkers->len; index++) {
        const Tool *checker = problem->checkers->pdata[index];
        if (bundle_mentions(checker->files, word)) {
            return true;
        }
    }
    return problem->interactor && bundle_mentions(problem->interactor->files, word);
}
