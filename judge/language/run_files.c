#include "language/run_files.h"

void run_files_clear(RunFiles *files)
{
    g_clear_pointer(&files->work, g_ptr_array_unref);
    g_clear_pointer(&files->program, g_ptr_array_unref);
    g_clear_pointer(&files->program_id, g_free);
}

/* Whether `name` is a folder among `files`, or one of them is named as a folder of it. */
static bool clashes(const Bundle *files, const char *name)
{
    g_autofree char *as_folder = g_strconcat(name, "/", NULL);
    for (size_t index = 0; index < files->len; index++) {
        const char *other = bundle_file(files, index)->name;
        if (g_str_has_prefix(other, as_folder)) {
            return true;
        }
        if (g_str_has_prefix(name, other) && name[strlen(other)] == '/') {
            return true;
        }
    }
    return false;
}

/* A test's file must not replace a part of the program, or be loaded as one. */
static void put_beside(const Program *program, Bundle *placed, const char *name, GBytes *content)
{
    bool is_built = bundle_find(program->files, name) && !bundle_find(program->data_files, name);
    if (is_built || language_claims(program->language, name) || clashes(placed, name)) {
        return;
    }
    if (!g_str_has_suffix(name, "package.json") && !g_str_has_suffix(name, ".class")) {
        bundle_put(placed, name, content);
    }
}

static void replace_copies(const Program *program, const Bundle *given, RunFiles *files)
{
    for (size_t index = 0; program->authors_files && index < program->data_files->len; index++) {
        const char *name = bundle_file(program->data_files, index)->name;
        const BundleFile *original = NULL;
        for (const char *at = strchr(name, '/'); at && !original; at = strchr(at + 1, '/')) {
            original = bundle_find(given, at + 1);
        }
        if (original && bundle_find(program->authors_files, name)) {
            bundle_put(files->work, name, original->content);
            put_beside(program, files->program, name, original->content);
        }
    }
}

/* That of the entry file, or of the main class's package. */
static char *entry_folder(const Program *program)
{
    char *folder = g_strdup(program->entry ?: "");
    if (program->language->layout == LAYOUT_JAVA) {
        g_strdelimit(folder, ".", '/');
    }
    char *slash = strrchr(folder, '/');
    size_t length = slash ? slash + 1 - folder : 0;
    folder[length] = '\0';
    return folder;
}

static void put_all_beside(const Program *program, Bundle *placed, const char *folder,
                           const Bundle *given)
{
    for (size_t index = 0; index < given->len; index++) {
        const BundleFile *file = bundle_file(given, index);
        g_autofree char *name = g_strconcat(folder, file->name, NULL);
        put_beside(program, placed, name, file->content);
    }
}

static bool is_script(const Language *language)
{
    return language->layout != LAYOUT_JAVA && !g_str_has_prefix(language->run[0], "{program}");
}

/* Only if each file of the working folder is already beside the script, with the same content. */
static void move_script_to_work(RunFiles *files)
{
    for (size_t index = 0; index < files->work->len; index++) {
        const BundleFile *file = bundle_file(files->work, index);
        const BundleFile *placed = bundle_find(files->program, file->name);
        if (!placed || placed->content != file->content) {
            return;
        }
    }
    bundle_put_all(files->work, files->program);
    g_ptr_array_set_size(files->program, 0);
}

RunFiles run_files_place(const Program *program, const Bundle *given, bool must_write)
{
    static gint run_count;
    if (given->len == 0 && !(must_write && is_script(program->language))) {
        return (RunFiles){.work = g_ptr_array_ref(program->data_files)};
    }
    RunFiles files = {
        .work = bundle_new(),
        .program = bundle_new(),
        .program_id = g_strdup_printf("%s+%d", program->id, g_atomic_int_add(&run_count, 1)),
    };
    bundle_put_all(files.work, program->data_files);
    bundle_put_all(files.program, program->files);
    replace_copies(program, given, &files);
    bundle_put_all(files.work, given);
    g_autofree char *folder = entry_folder(program);
    if (*folder) {
        put_all_beside(program, files.program, folder, given);
    }
    put_all_beside(program, files.program, "", given);
    if (must_write && is_script(program->language)) {
        move_script_to_work(&files);
    }
    return files;
}
