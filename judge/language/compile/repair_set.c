#include "language/compile/repair_set.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/pattern.h"
#include "base/text.h"
#include "base/words.h"
#include "language/compile/input_flush.h"
#include "language/lexer/directive.h"

FILE_EMBED(REPAIR_FLUSH_INPUT, "judge/language/compile/repairs/flush_input.h");
FILE_EMBED(REPAIR_FORMATS, "judge/language/compile/repairs/formats.h");
FILE_EMBED(REPAIR_GETS, "judge/language/compile/repairs/gets.h");
FILE_EMBED(REPAIR_INT64_FORMATS, "judge/language/compile/repairs/int64_formats.h");
FILE_EMBED(REPAIR_POSIX_HEADERS, "judge/language/compile/repairs/posix_headers.h");
FILE_EMBED(REPAIR_VOID_MAIN, "judge/language/compile/repairs/void_main.h");
FILE_EMBED(REPAIR_WINDOWS_HEADERS, "judge/language/compile/repairs/windows_headers.h");
FILE_EMBED(REPAIR_WINDOWS_LIBRARY, "judge/language/compile/repairs/windows_library.h");

#define FOLDER ".repairs"
#define PREFIX "judge_windows_"

typedef enum { GUESS_VOID_MAIN, GUESS_GETS, GUESS_INT64, GUESS_FLUSH, GUESS_COUNT } RepairGuess;

/*
 * Each is made from the source, since the program would build without it and then misbehave. A
 * wrong one can fail the build, which is then tried without. That of fflush can also change what a
 * right program reads, so input_flush.c looks for signs that the program was written for Linux.
 */
static const struct {
    const char *name;
    const char *header;
} GUESSES[GUESS_COUNT] = {
    [GUESS_VOID_MAIN] = {FOLDER "/void_main.h", REPAIR_VOID_MAIN},
    [GUESS_GETS] = {FOLDER "/gets.h", REPAIR_GETS},
    [GUESS_INT64] = {FOLDER "/int64_formats.h", REPAIR_INT64_FORMATS},
    [GUESS_FLUSH] = {FOLDER "/flush_input.h", REPAIR_FLUSH_INPUT},
};

/* What glibc's standard headers declare beyond the C standard, and authors use for their own. */
#define POSIX_NAMES                                                                               \
    "j0|j1|jn|y0|y1|yn|gamma|finite|drem|exp10|significand|scalb|sincos|index|rindex|ffs|bcmp|"   \
    "bcopy|bzero|basename|strsep|strdup|strndup|strnlen|strcasecmp|strfry|getline|getdelim|getw|" \
    "putw|dprintf|random|srandom|initstate|setstate|valloc|select|uint|ulong|ushort|id_t|key_t|"  \
    "daylight|timezone|timelocal|dysize|kill|stack_t|link|unlink|symlink|read|write|close|dup|"   \
    "dup2|pipe|pipe2|sync|access|pause|alarm|sleep|usleep|nice|brk|fork|truncate|crypt|swab|"     \
    "acct|daemon|revoke|profil|environ|optarg|optind|getpass|getlogin|getpid"

/* Only a line's first "error:" is tried, since a source can have any text printed after it. */
#define ERROR_LINE "^[^ \\n](?>.*?: (?:fatal )?error: )"
#define QUOTED_NAME "'(?<name>\\w+)'"

#define CLASH                                                                              \
    ERROR_LINE "(?=.*(redeclared as different|conflicting (types|decl)|ambiguating new|"   \
               "static declaration of|declared 'extern'|different exception))[^(\\n]*?\\b" \
               "(?<name>" POSIX_NAMES ")\\b"

#define MISSING_HEADER                                                                         \
    ERROR_LINE "(?i:conio|windows|stdafx|pch|tchar|targetver|sdkddkver|process|direct|io|dos)" \
               "\\.h: No such file"

#define MISSING_NAME                                                                         \
    "(?|" ERROR_LINE "(?:implicit declaration of function|unknown type name) " QUOTED_NAME   \
    "|" ERROR_LINE QUOTED_NAME " (?:was not declared|undeclared|does not name|has not been)" \
    "|" ERROR_LINE "there are no arguments to " QUOTED_NAME                                  \
    "|undefined reference to `(?<name>\\w+)'|\\b(?<name>__int64)\\b)"

/* C++17 put these into std, where `using namespace std` sets them against the author's own. */
#define NEWER_NAME                                                                             \
    ERROR_LINE "reference to '(data|size|ssize|empty|byte|gcd|lcm|clamp|sample|reduce|apply|"  \
               "any|beta|span|numbers|ranges|midpoint|lerp|erase|identity|optional|variant)' " \
               "is ambiguous"

/* As they are commonly written. Windows takes any letter case. */
static const char *const WINDOWS_HEADERS[] = {
    "windows.h",   "Windows.h",   "WINDOWS.H", "stdafx.h", "StdAfx.h", "pch.h", "tchar.h",
    "targetver.h", "SDKDDKVer.h", "process.h", "direct.h", "io.h",     "dos.h",
};
static const char *const CONSOLE_HEADERS[] = {"conio.h", "Conio.h", "CONIO.H"};

/*
 * g++ takes the end of a function that returns nothing for unreachable, and lets it run on into
 * other code. Under these flags it returns, as it does without optimisation and as C does.
 */
static char *const RETURN_AT_END[] = {"-fsanitize=unreachable",
                                      "-fsanitize-undefined-trap-on-error", NULL};

struct RepairSet {
    bool lenient;
    bool returns_at_end;
    bool may_lower_standard;

    bool guessed[GUESS_COUNT];
    bool hides_symbols;
    bool has_windows_headers;
    bool has_lower_standard;
    GHashTable *own_names;     /* that the C library's headers must not declare */
    GHashTable *windows_names; /* that windows_library.h supplies */
};

static Pattern *pattern_of(const char *text)
{
    return pattern_compile(text, PATTERN_MULTILINE | PATTERN_LF_ONLY, NULL);
}

/* To a pattern on bytes, a curly quote would be part of the word before it. */
static char *with_plain_quotes(const char *log)
{
    GString *plain = g_string_new(log);
    text_replace_all(plain, "‘", "'");
    text_replace_all(plain, "’", "'");
    return g_string_free(plain, FALSE);
}

static bool log_has(const char *log, const char *sign)
{
    g_autoptr(Pattern) pattern = pattern_of(sign);
    g_autofree char *plain = with_plain_quotes(log);
    return pattern_is_in(pattern, plain, -1);
}

/* What the sources show, whether or not the problem allows a repair for it. */
typedef struct {
    bool guessed[GUESS_COUNT];
    bool takes_system_call;
} SourceSigns;

static bool has_int64_format(const Tokens *tokens, size_t index)
{
    g_autofree char *string = tokens_string(tokens, index);
    return string && strchr(string, '%') && strstr(string, "I64");
}

static void add_token_signs(SourceSigns *signs, const Tokens *tokens, size_t index)
{
    if (tokens_is(tokens, index + 1, "(")) {
        signs->guessed[GUESS_GETS] |= tokens_is(tokens, index, "gets");
        signs->guessed[GUESS_VOID_MAIN] |=
            tokens_is(tokens, index, "main _tmain") && tokens_is(tokens, index - 1, "void");
    }
    signs->guessed[GUESS_INT64] |= has_int64_format(tokens, index);
    /* A variable of such a name builds, and libstdc++ then calls it in place of the function. */
    signs->takes_system_call |=
        tokens_is(tokens, index, "read write poll") && tokens_is(tokens, index + 1, "[ = , ;");
}

static void add_file_signs(SourceSigns *signs, const Tokens *tokens)
{
    for (size_t index = 0; index < tokens->count; index++) {
        add_token_signs(signs, tokens, index);
        g_autoptr(Tokens) words = tokens_read_directive(tokens, index);
        for (size_t word = 0; words && word < words->count; word++) {
            add_token_signs(signs, words, word);
        }
    }
}

static SourceSigns read_signs(const BuildCommand *build_command)
{
    SourceSigns signs = {0};
    InputFlush flush = {0};
    for (size_t index = 0; index < build_command->files->len; index++) {
        const BundleFile *file = bundle_file(build_command->files, index);
        if (!language_claims(build_command->values.language, file->name) &&
            !g_str_has_prefix(file_extension(file->name), "h")) {
            continue;
        }
        g_autoptr(Outline) outline = outline_new(file->name, file->content, SYNTAX_C);
        outline_c(outline);
        add_file_signs(&signs, outline->tokens);
        input_flush_read(&flush, outline);
    }
    signs.guessed[GUESS_FLUSH] = input_flush_is_relied_on(&flush);
    return signs;
}

static bool has_flag(char *const *flags, const char *prefix)
{
    for (char *const *flag = flags; flag && *flag; flag++) {
        if (g_str_has_prefix(*flag, prefix)) {
            return true;
        }
    }
    return false;
}

RepairSet *repair_set_guess(const BuildCommand *build_command, bool lenient)
{
    char *const *flags = build_command->values.flags;
    bool is_cpp = strcmp(build_command->values.language->id, "cpp") == 0;
    RepairSet *set = g_new0(RepairSet, 1);
    set->lenient = lenient;
    set->own_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    set->windows_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    SourceSigns signs = read_signs(build_command);
    set->hides_symbols = is_cpp && signs.takes_system_call;
    if (!lenient) {
        return set;
    }
    set->returns_at_end = is_cpp && !has_flag(flags, "-fsanitize");
    set->may_lower_standard = is_cpp && !has_flag(flags, "-std=");
    for (size_t index = 0; index < GUESS_COUNT; index++) {
        set->guessed[index] = signs.guessed[index];
    }
    return set;
}

void repair_set_free(RepairSet *set)
{
    g_hash_table_unref(set->own_names);
    g_hash_table_unref(set->windows_names);
    g_free(set);
}

static char *name_in_library(const char *name)
{
    return g_strconcat(PREFIX, name + strspn(name, "_"), NULL);
}

static void add_library_names(GHashTable *names, const Tokens *tokens)
{
    for (size_t index = 0; index < tokens->count; index++) {
        char *name = directive_defined_macro(tokens, index);
        if (name) {
            g_hash_table_add(names, name);
        } else if (tokens_is_word(tokens, index)) {
            g_hash_table_add(names, tokens_text(tokens, index));
        }
    }
}

static void *list_library_names(void *unused G_GNUC_UNUSED)
{
    g_autoptr(Tokens) tokens =
        tokens_read(REPAIR_WINDOWS_LIBRARY, strlen(REPAIR_WINDOWS_LIBRARY), SYNTAX_C);
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    add_library_names(names, tokens);
    return names;
}

static bool is_in_library(const char *name)
{
    static GOnce once = G_ONCE_INIT;
    g_autofree char *own = name_in_library(name);
    return g_hash_table_contains(g_once(&once, list_library_names, NULL), own);
}

/* Adds the names that `sign` finds and `accepts`, if given, takes. Returns whether any is new. */
static bool add_names(GHashTable *names, const char *log, const char *sign,
                      bool (*accepts)(const char *name))
{
    g_autoptr(Pattern) pattern = pattern_of(sign);
    g_autofree char *plain = with_plain_quotes(log);
    g_autoptr(PatternMatch) match = pattern_find(pattern, plain, -1);
    bool added = false;
    for (; match; pattern_match_next(&match)) {
        g_autofree char *name = pattern_match_named(match, "name");
        if (!accepts || accepts(name)) {
            added |= g_hash_table_add(names, g_steal_pointer(&name));
        }
    }
    return added;
}

bool repair_set_add_for_errors(RepairSet *set, const char *log)
{
    bool changed = add_names(set->own_names, log, CLASH, NULL);
    if (!set->lenient) {
        return changed;
    }
    if (!set->has_windows_headers && log_has(log, MISSING_HEADER)) {
        set->has_windows_headers = true;
        changed = true;
    }
    changed |= add_names(set->windows_names, log, MISSING_NAME, is_in_library);
    return changed;
}

bool repair_set_lower_standard(RepairSet *set, const char *log)
{
    set->has_lower_standard = set->may_lower_standard && log_has(log, NEWER_NAME);
    return set->has_lower_standard;
}

bool repair_set_drop_guesses(RepairSet *set)
{
    bool had_any = false;
    for (size_t index = 0; index < GUESS_COUNT; index++) {
        had_any |= set->guessed[index];
        set->guessed[index] = false;
    }
    return had_any;
}

bool repair_set_was_contradicted(const char *log)
{
    return log_has(log, "^\\./" FOLDER "/.*: note: (previous|old) declaration");
}

static void read_first(GStrvBuilder *flags, Bundle *files, const char *name, const char *header)
{
    bundle_put_text(files, FOLDER "/formats.h", REPAIR_FORMATS);
    bundle_put_text(files, name, header);
    g_strv_builder_add_many(flags, "-include", name, NULL);
}

static void apply_own_names(GHashTable *names, GStrvBuilder *flags, Bundle *files)
{
    g_autoptr(GString) before = g_string_new(NULL);
    g_autoptr(GString) after = g_string_new(NULL);
    g_autoptr(GList) sorted = text_sorted_keys(names);
    for (const GList *item = sorted; item; item = item->next) {
        const char *name = item->data;
        g_autofree char *flag = g_strconcat("-fno-builtin-", name, NULL);
        g_strv_builder_add(flags, flag);
        g_string_append_printf(before, "#define %s judge_posix_%s\n", name, name);
        g_string_append_printf(after, "#undef %s\n", name);
    }
    g_autofree char *header = g_strconcat(before->str, REPAIR_POSIX_HEADERS, after->str, NULL);
    read_first(flags, files, FOLDER "/posix_headers.h", header);
}

static void apply_windows_names(GHashTable *names, GStrvBuilder *flags, Bundle *files)
{
    g_autoptr(GString) header = g_string_new(REPAIR_WINDOWS_LIBRARY);
    g_autoptr(GList) sorted = text_sorted_keys(names);
    for (const GList *item = sorted; item; item = item->next) {
        g_autofree char *own = name_in_library(item->data);
        g_string_append_printf(header, "#define %s %s\n", (const char *)item->data, own);
    }
    read_first(flags, files, FOLDER "/windows_library.h", header->str);
}

static void put_header(Bundle *files, const char *name, const char *text)
{
    g_autofree char *path = g_strconcat(FOLDER "/include/", name, NULL);
    bundle_put_text(files, path, text);
}

/* They are searched last, so a program's own "stdafx.h" is still found. */
static void apply_windows_headers(GStrvBuilder *flags, Bundle *files)
{
    for (size_t index = 0; index < G_N_ELEMENTS(WINDOWS_HEADERS); index++) {
        put_header(files, WINDOWS_HEADERS[index], REPAIR_WINDOWS_HEADERS);
    }
    for (size_t index = 0; index < G_N_ELEMENTS(CONSOLE_HEADERS); index++) {
        put_header(files, CONSOLE_HEADERS[index], "");
    }
    g_strv_builder_add_many(flags, "-idirafter", FOLDER "/include", NULL);
}

GStrv repair_set_apply(const RepairSet *set, char *const *flags, char *const *speed_flags,
                       Bundle *files)
{
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    bool has_own_names = g_hash_table_size(set->own_names) > 0;
    /* Only a library that is linked dynamically can be kept from seeing the program's names. */
    if (set->hides_symbols || has_own_names) {
        size_t speed_count = speed_flags ? g_strv_length((GStrv)speed_flags) : 0;
        words_add(all, flags + speed_count); /* the flags for speed come first */
        g_strv_builder_add(all, "-fvisibility=hidden");
    } else {
        words_add(all, flags);
    }
    if (set->returns_at_end) {
        words_add(all, RETURN_AT_END);
    }
    if (set->has_lower_standard) {
        g_strv_builder_add(all, "-std=gnu++14");
    }
    if (has_own_names) {
        apply_own_names(set->own_names, all, files);
    }
    if (g_hash_table_size(set->windows_names) > 0) {
        apply_windows_names(set->windows_names, all, files);
    }
    if (set->has_windows_headers) {
        apply_windows_headers(all, files);
    }
    for (size_t index = 0; index < GUESS_COUNT; index++) {
        if (set->guessed[index]) {
            read_first(all, files, GUESSES[index].name, GUESSES[index].header);
        }
    }
    return g_strv_builder_end(all);
}

char *repair_set_tidy_log(const char *log)
{
    GString *plain = g_string_new(log);
    text_replace_all(plain, PREFIX, "");
    return g_string_free(plain, FALSE);
}

void repair_set_add_headers_to_digest(GChecksum *digest)
{
    digest_add_text(digest, REPAIR_FORMATS);
    digest_add_text(digest, REPAIR_POSIX_HEADERS);
    digest_add_text(digest, REPAIR_WINDOWS_HEADERS);
    digest_add_text(digest, REPAIR_WINDOWS_LIBRARY);
    for (size_t index = 0; index < GUESS_COUNT; index++) {
        digest_add_text(digest, GUESSES[index].header);
    }
}
