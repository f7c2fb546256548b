#include "language/compile/quick_link.h"

#include "base/words.h"

#define SPECS_FILE ".quick-link.specs"

/* It starts ld without collect2, and names what the script libc.so would lead to. */
#define SPECS                                                \
    "*linker:\nld\n\n*link_gcc_c_sequence:\n"                \
    "-lgcc --no-as-needed -l:libc.so.6 -l:libc_nonshared.a " \
    "--allow-shlib-undefined\n\n"

/* The tools' heaps then grow in one step, by huge pages where the system has them. */
#define LARGE_HEAP_STEPS "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=8388608"

/* What ld says, or gcc of ld or of the specs. */
#define LINKER_MESSAGE "^(\\S*/)?(ld|gcc): |: warning: the `"

/* The words of a command that cannot change what is linked, besides those that are no option. */
#define USUAL_WORD                                                                             \
    "^([^-]|-[DUIOgw]|-W(?!l)|-std=|-(pipe|o|x|include|lm|pedantic|static-libgcc)$|-mcmodel=|" \
    "-fvisibility=)"

static bool are_usual(char *const *words, const Pattern *usual)
{
    for (char *const *word = words; word && *word; word++) {
        if (!pattern_is_in(usual, *word, -1)) {
            return false;
        }
    }
    return true;
}

bool quick_link_suits(const BuildCommand *build_command G_GNUC_UNUSED)
{
#ifdef __x86_64__
    const Placeholders *values = &build_command->values;
    if (strcmp(values->language->compile[0], "gcc") != 0) {
        return false;
    }
    g_autoptr(Pattern) usual = pattern_compile(USUAL_WORD, 0, NULL);
    return are_usual(values->language->compile, usual) && are_usual(values->flags, usual);
#else
    return false; /* elsewhere, many programs need a symbol of the dynamic loader's */
#endif
}

static GStrv shorten_command(const BuildCommand *build_command)
{
    bool may_use_math = bundle_mentions(build_command->files, "math.h");
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    for (char **word = build_command->values.language->compile; *word; word++) {
        if (may_use_math || strcmp(*word, "-lm") != 0) {
            g_strv_builder_add(command, *word);
        }
    }
    g_strv_builder_add_many(command, "-fno-use-linker-plugin", "-specs=" SPECS_FILE, NULL);
    return g_strv_builder_end(command);
}

static bool build_quickly(const BuildCommand *build_command, Box *box, char **log, GError **error)
{
    Language language = *build_command->values.language;
    g_auto(GStrv) command = shorten_command(build_command);
    language.compile = command;
    g_autoptr(Bundle) files = bundle_new();
    bundle_put_all(files, build_command->files);
    bundle_put_text(files, SPECS_FILE, SPECS);
    g_auto(GStrv) environment =
        words_concat(build_command->environment, (char *[]){LARGE_HEAP_STEPS, NULL});
    BuildCommand quick = *build_command;
    quick.values.language = &language;
    quick.files = files;
    quick.environment = environment;
    return build_command_run(&quick, box, log, error);
}

bool quick_link_build(const BuildCommand *build_command, Box *box, char **log, GError **error)
{
    g_autoptr(GError) cause = NULL;
    bool built = build_quickly(build_command, box, log, &cause);
    if (*log && pattern_matches(LINKER_MESSAGE, PATTERN_MULTILINE, *log)) {
        g_clear_pointer(log, g_free);
        return build_command_run(build_command, box, log, error);
    }
    if (!built) {
        g_propagate_error(error, g_steal_pointer(&cause));
    }
    return built;
}
