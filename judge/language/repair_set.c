#include "language/repair_set.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/text.h"
#include "base/words.h"

FILE_EMBED(REPAIR_FLUSH_INPUT, "judge/language/repairs/flush_input.h");
FILE_EMBED(REPAIR_FORMATS, "judge/language/repairs/formats.h");
FILE_EMBED(REPAIR_GETS, "judge/language/repairs/gets.h");
FILE_EMBED(REPAIR_INT64_FORMATS, "judge/language/repairs/int64_formats.h");
FILE_EMBED(REPAIR_POSIX_HEADERS, "judge/language/repairs/posix_headers.h");
FILE_EMBED(REPAIR_VOID_MAIN, "judge/language/repairs/void_main.h");
FILE_EMBED(REPAIR_WINDOWS_HEADERS, "judge/language/repairs/windows_headers.h");
FILE_EMBED(REPAIR_WINDOWS_LIBRARY, "judge/language/repairs/windows_library.h");

#define FOLDER ".repairs"
#define PREFIX "judge_windows_"

/* In front of a pattern, keeps it from matching in a comment or, with the second, a literal. */
#define SKIP_COMMENTS "(?://.*|/\\*(?s:.*?)(?:\\*/|\\z))(*SKIP)(*F)|"
#define SKIP_LITERALS "(?:\"(?:[^\"\\\\\\n]|\\\\.)*+\"|'(?:[^'\\\\\\n]|\\\\.)')(*SKIP)(*F)|"
#define IN_CODE SKIP_COMMENTS SKIP_LITERALS

/* A wrong guess changes nothing that the program does, or else makes the build fail. */
static const struct {
    const char *sign;
    const char *name;
    const char *header;
} GUESSES[] = {
    {IN_CODE "\\bvoid\\s+(_t)?main\\s*\\(", FOLDER "/void_main.h", REPAIR_VOID_MAIN},
    {IN_CODE "\\bgets\\s*\\(", FOLDER "/gets.h", REPAIR_GETS},
    {"%[-+ #*.\\d]*+I64[diuoxX]", FOLDER "/int64_formats.h", REPAIR_INT64_FORMATS},
    /* A program that goes on to drop the line's end itself was written for Linux. */
    {IN_CODE "\\bfflush\\s*\\(\\s*stdin\\s*\\)\\s*;"
             "(?!\\s*(getchar|while.*getchar|(std::)?cin\\.ignore|scanf\\s*\\(\"%\\*c))",
     FOLDER "/flush_input.h", REPAIR_FLUSH_INPUT},
};

/* A variable of such a name builds, and libstdc++ then calls it in place of the function. */
#define TAKES_SYSTEM_CALL IN_CODE "\\b(read|write|poll)\\s*[\\[=,;]"

/* What glibc's standard headers declare beyond the C standard, and authors use for their own. */
#define POSIX_NAMES                                                                               \
    "j0|j1|jn|y0|y1|yn|gamma|finite|drem|exp10|significand|scalb|sincos|index|rindex|ffs|bcmp|"   \
    "bcopy|bzero|basename|strsep|strdup|strndup|strnlen|strcasecmp|strfry|getline|getdelim|getw|" \
    "putw|dprintf|random|srandom|initstate|setstate|valloc|select|uint|ulong|ushort|id_t|key_t|"  \
    "daylight|timezone|timelocal|dysize|kill|stack_t|link|unlink|symlink|read|write|close|dup|"   \
    "dup2|pipe|pipe2|sync|access|pause|alarm|sleep|usleep|nice|brk|fork|truncate|crypt|swab|"     \
    "acct|daemon|revoke|profil|environ|optarg|optind|getpass|getlogin|getpid"

#define ERROR_LINE "^[^ \\n].*: (?:fatal )?error: "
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

    bool guessed[G_N_ELEMENTS(GUESSES)];
    bool hides_symbols;
    bool has_windows_headers;
    bool has_lower_standard;
    GHashTable *own_names;     /* that the C library's headers must not declare */
    GHashTable *windows_names; /* that windows_library.h supplies */
};

static GRegex *pattern_of(const char *text)
{
    return g_regex_new(text, G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_NEWLINE_LF, 0, NULL);
}

/* To a pattern on bytes, a curly quote would be part of the word before it. */
static char *with_plain_quotes(const char *log)
{
    GString *plain = g_string_new(log);
    g_string_replace(plain, "‘", "'", 0);
    g_string_replace(plain, "’", "'", 0);
    return g_string_free(plain, FALSE);
}

static bool log_has(const char *log, const char *sign)
{
    g_autoptr(GRegex) pattern = pattern_of(sign);
    g_autofree char *plain = with_plain_quotes(log);
    return g_regex_match(pattern, plain, 0, NULL);
}

static bool sources_have(const Builder *builder, const char *sign)
{
    g_autoptr(GRegex) pattern = pattern_of(sign);
    for (size_t index = 0; index < builder->files->len; index++) {
        const BundleFile *file = bundle_file(builder->files, index);
        size_t size = 0;
        const char *text = g_bytes_get_data(file->content, &size) ?: "";
        bool is_code = language_claims(builder->values.language, file->name) ||
                       g_str_has_prefix(file_extension(file->name), "h");
        if (is_code && g_regex_match_full(pattern, text, (gssize)size, 0, 0, NULL, NULL)) {
            return true;
        }
    }
    return false;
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

RepairSet *repair_set_guess(const Builder *builder, bool lenient)
{
    char *const *flags = builder->values.flags;
    bool is_cpp = strcmp(builder->values.language->id, "cpp") == 0;
    RepairSet *set = g_new0(RepairSet, 1);
    set->lenient = lenient;
    set->own_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    set->windows_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    set->hides_symbols = is_cpp && sources_have(builder, TAKES_SYSTEM_CALL);
    if (!lenient) {
        return set;
    }
    set->returns_at_end = is_cpp && !has_flag(flags, "-fsanitize");
    set->may_lower_standard = is_cpp && !has_flag(flags, "-std=");
    for (size_t index = 0; index < G_N_ELEMENTS(GUESSES); index++) {
        set->guessed[index] = sources_have(builder, GUESSES[index].sign);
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

static bool is_in_library(const char *name)
{
    g_autofree char *own = name_in_library(name);
    g_autofree char *word = g_strconcat(own, "\\b", NULL);
    return g_regex_match_simple(word, REPAIR_WINDOWS_LIBRARY, G_REGEX_RAW, 0);
}

/* Adds the names that `sign` finds and `accepts` (may be NULL) takes. Returns whether any is new.
 */
static bool add_names(GHashTable *names, const char *log, const char *sign,
                      bool (*accepts)(const char *name))
{
    g_autoptr(GRegex) pattern = pattern_of(sign);
    g_autofree char *plain = with_plain_quotes(log);
    g_autoptr(GMatchInfo) match = NULL;
    bool added = false;
    g_regex_match(pattern, plain, 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch_named(match, "name");
        if (!accepts || accepts(name)) {
            added |= g_hash_table_add(names, g_steal_pointer(&name));
        }
    }
    return added;
}

bool repair_set_answer(RepairSet *set, const char *log)
{
    bool changed = add_names(set->own_names, log, CLASH, NULL);
    if (!set->lenient) {
        return changed;
    }
    if (!set->has_windows_headers && log_has(log, MISSING_HEADER)) {
        set->has_windows_headers = changed = true;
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
    for (size_t index = 0; index < G_N_ELEMENTS(GUESSES); index++) {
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
        words_add(all, flags + (speed_flags ? g_strv_length((GStrv)speed_flags) : 0));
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
    for (size_t index = 0; index < G_N_ELEMENTS(GUESSES); index++) {
        if (set->guessed[index]) {
            read_first(all, files, GUESSES[index].name, GUESSES[index].header);
        }
    }
    return g_strv_builder_end(all);
}

char *repair_set_tidy_log(const char *log)
{
    GString *tidy = g_string_new(log);
    g_string_replace(tidy, PREFIX, "", 0);
    return g_string_free(tidy, FALSE);
}

void repair_set_add_headers_to_digest(GChecksum *digest)
{
    digest_add_text(digest, REPAIR_FORMATS);
    digest_add_text(digest, REPAIR_POSIX_HEADERS);
    digest_add_text(digest, REPAIR_WINDOWS_HEADERS);
    digest_add_text(digest, REPAIR_WINDOWS_LIBRARY);
    for (size_t index = 0; index < G_N_ELEMENTS(GUESSES); index++) {
        digest_add_text(digest, GUESSES[index].header);
    }
}
