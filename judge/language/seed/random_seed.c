#include "language/seed/random_seed.h"

#include "base/file.h"
#include "base/notebook.h"
#include "base/text.h"
#include "base/words.h"
#include "language/detect.h"
#include "language/seed/java_random.h"

FILE_EMBED(SEED_C, "judge/language/seed/seed.inc");
FILE_EMBED(SEED_JAVA, "judge/language/seed/SeededRandom.java");
FILE_EMBED(SEED_PYTHON, "judge/language/seed/sitecustomize.py");
FILE_EMBED(SEED_JAVASCRIPT, "judge/language/seed/seed.cjs");

#define CPP_ENGINES "mt19937 mt19937_64 default_random_engine minstd_rand minstd_rand0"

static const struct {
    const char *name;
    const char *text;
    char *variable;      /* that makes the runtime load it */
    const char *usual;   /* what is fixed */
    const char *unfixed; /* names of what is not */
} SUPPORT[SYNTAX_UNKNOWN + 1] = {
    [SYNTAX_C] = {RANDOM_SEED_HEADER, SEED_C, NULL, "rand",
                  "random_device arc4random arc4random_uniform getrandom"},
    [SYNTAX_JAVA] = {"judgeseed/SeededRandom.java", SEED_JAVA, NULL, "Random and Math.random",
                     "SecureRandom SplittableRandom RandomGeneratorFactory"},
    [SYNTAX_PYTHON] = {RANDOM_SEED_FOLDER "/sitecustomize.py", SEED_PYTHON,
                       "PYTHONPATH={program}/" RANDOM_SEED_FOLDER, "random and numpy.random",
                       "SystemRandom randbelow randbits"},
    [SYNTAX_JAVASCRIPT] = {RANDOM_SEED_FOLDER "/seed.cjs", SEED_JAVASCRIPT,
                           "NODE_OPTIONS=--require={program}/" RANDOM_SEED_FOLDER "/seed.cjs",
                           "Math.random", "getRandomValues"},
};

/* A member of Python's secrets or Node's crypto, whose name alone may well be the author's. */
static bool is_secure_member(const Tokens *tokens, size_t index)
{
    return tokens_is(tokens, index - 2, "secrets crypto") && tokens_is(tokens, index - 1, ".") &&
           tokens_is(tokens, index, "choice randomInt randomBytes");
}

/* One of NumPy's generators, made with no seed. */
static bool is_unseeded(const Tokens *tokens, size_t index)
{
    return tokens_is(tokens, index, "RandomState PCG64 MT19937 SeedSequence") &&
           tokens_is(tokens, index + 1, "(") && tokens_is(tokens, index + 2, ")");
}

static bool check_file(const BundleFile *file, Syntax syntax, GError **error)
{
    g_autoptr(Tokens) tokens = tokens_read_saved(file->content, syntax);
    bool has_clock = syntax == SYNTAX_C && tokens_mention(tokens, "chrono time clock");
    size_t unfixed = syntax == SYNTAX_JAVA ? java_random_find_unfixed(tokens) : tokens->count;
    for (size_t index = 0; index < tokens->count; index++) {
        if (index == unfixed || tokens_is(tokens, index, SUPPORT[syntax].unfixed) ||
            is_secure_member(tokens, index) ||
            (syntax == SYNTAX_PYTHON && is_unseeded(tokens, index)) ||
            (has_clock && tokens_is(tokens, index, CPP_ENGINES))) {
            g_autofree char *place = notebook_name_line(file, tokens_line(tokens, index));
            g_autofree char *name = tokens_text(tokens, index);
            return error_input(error,
                               "%s: this problem's random_seed can fix %s, but not this use of %s",
                               place, SUPPORT[syntax].usual, name);
        }
    }
    return true;
}

bool random_seed_check(const Language *language, const Bundle *files, GError **error)
{
    Syntax syntax = detect_syntax(language);
    if (!SUPPORT[syntax].name) {
        return error_input(error, "random_seed cannot fix the numbers of %s", language->name);
    }
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (tokens_syntax_of(file->name) == syntax && !check_file(file, syntax, error)) {
            return false;
        }
    }
    return true;
}

char *const *random_seed_flags(const char *seed, const Language *language)
{
    static char *const FLAGS[] = {"-include", RANDOM_SEED_HEADER,
                                  "-Wl,--wrap=srand,--wrap=srandom,--wrap=srand48", NULL};
    return seed && language_is_c_or_cpp(language) ? FLAGS : NULL;
}

void random_seed_add_files(const char *seed, const Language *language, Bundle *files)
{
    Syntax syntax = detect_syntax(language);
    if (seed && SUPPORT[syntax].name) {
        g_autoptr(GString) text = g_string_new(SUPPORT[syntax].text);
        text_replace_all(text, "{seed}", seed);
        bundle_put_text(files, SUPPORT[syntax].name, text->str);
    }
}

void random_seed_amend_source(const char *seed, const Language *language, Source *source)
{
    Syntax syntax = detect_syntax(language);
    if (seed && syntax == SYNTAX_JAVA) {
        java_random_redirect(source->files);
        g_auto(GStrv) own = source->sources;
        source->sources = words_concat(own, (char *[]){(char *)SUPPORT[syntax].name, NULL});
    }
    random_seed_add_files(seed, language, source->files);
}

void random_seed_amend_program(const char *seed, Program *program)
{
    Syntax syntax = detect_syntax(program->language);
    if (seed && SUPPORT[syntax].name) {
        bundle_remove(program->data_files, SUPPORT[syntax].name);
        program->seed_variable = SUPPORT[syntax].variable;
    }
}
