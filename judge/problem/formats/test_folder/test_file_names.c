#include "problem/formats/test_folder/test_file_names.h"

#include "base/file.h"
#include "base/pattern.h"

#define SEPARATORS "-_. "
#define INPUT_WORDS "inputs?|stdin|inp|in"
#define OUTPUT_WORDS "outputs?|stdout|out|answers?|ans|result"
#define ANSWER_WORDS \
    "(?:expected|correct|exp)[-_. ]?(?:" OUTPUT_WORDS "|results)|expected|expect|" OUTPUT_WORDS

/* A word also ends where a capital follows a small letter, and begins after "test" or "sample". */
#define CAPITAL "(?-i:(?<=[a-z])(?=[A-Z]))"
#define WORD_START "(?:(?<![a-z\\x80-\\xff])|(?<=test|sample|example)|" CAPITAL ")"
#define WORD_END "(?:(?![a-z\\x80-\\xff])|" CAPITAL ")"

/* Group 1 is an input's word. Words that are short or common count only in some places. */
typedef enum { IN_EXTENSION, IN_FOLDER, IN_STEM, PLACE_COUNT } WordPlace;
static const char *const PATTERNS[PLACE_COUNT] = {
    [IN_EXTENSION] = "\\.(?:(" INPUT_WORDS ")|" ANSWER_WORDS "|a|sol|ok|exp|res|correct)\\z",
    [IN_FOLDER] = "\\A(?:tests?[-_ ]?)?(?:(" INPUT_WORDS ")|" ANSWER_WORDS "|sol|exp)"
                  "(?:[-_ ]?files)?\\z",
    [IN_STEM] = WORD_START "(?:(" INPUT_WORDS "|\\Ai(?=\\.[0-9]))|" ANSWER_WORDS
                           "|\\Ao(?=\\.[0-9])|(?:sol|exp)(?=[-_.]?[0-9]))" WORD_END,
};

static const char *const DATA_EXTENSIONS[] = {"txt", "text", "dat", "csv", "json", NULL};
static const char *const DOCUMENT_EXTENSIONS[] = {"rtf", "doc", "docx", "odt", NULL};
static const char *const OTHER_FILES[] = {"license", "makefile", "cmakelists", NULL};

typedef struct {
    TestRole role;
    int start;
    int end;
} RoleWord;

static void *compile_patterns(void *unused G_GNUC_UNUSED)
{
    static Pattern *regexes[PLACE_COUNT];
    for (size_t place = 0; place < PLACE_COUNT; place++) {
        regexes[place] = pattern_compile(PATTERNS[place], PATTERN_BYTES | PATTERN_CASELESS, NULL);
    }
    return regexes;
}

static RoleWord find_word(WordPlace place, const char *text, bool wants_last)
{
    static GOnce once = G_ONCE_INIT;
    Pattern **regexes = g_once(&once, compile_patterns, NULL);
    g_autoptr(PatternMatch) match = pattern_find(regexes[place], text, -1);
    RoleWord word = {ROLE_NONE, 0, 0};
    for (; match; pattern_match_next(&match)) {
        g_autofree char *input_word = pattern_match_group(match, 1);
        word.role = input_word ? ROLE_INPUT : ROLE_ANSWER;
        word.start = (int)pattern_match_start(match, 0);
        word.end = (int)pattern_match_end(match, 0);
        if (!wants_last) {
            break;
        }
    }
    return word;
}

static bool is_among(const char *const *list, const char *text)
{
    g_autofree char *lower = g_ascii_strdown(text, -1);
    return g_strv_contains(list, lower);
}

/* Returns whether there were any. */
static bool remove_extensions(GString *stem, const char *const *extensions)
{
    size_t length = stem->len;
    while (is_among(extensions, file_extension(stem->str))) {
        g_string_truncate(stem, strrchr(stem->str, '.') - stem->str);
    }
    return stem->len < length;
}

/* With the separators on one side of it. */
static void remove_word(GString *stem, RoleWord word)
{
    size_t start = word.start;
    size_t end = word.end;
    bool follows_separator = start > 0 && strchr(SEPARATORS, stem->str[start - 1]);
    if (start == 0 || follows_separator) {
        end += strspn(stem->str + end, SEPARATORS);
    }
    while (end == stem->len && start > 0 && strchr(SEPARATORS, stem->str[start - 1])) {
        start--;
    }
    g_string_erase(stem, (gssize)start, (gssize)(end - start));
}

static TestRole take_extension(GString *stem)
{
    RoleWord word = find_word(IN_EXTENSION, stem->str, false);
    if (word.role != ROLE_NONE) {
        g_string_truncate(stem, word.start);
        remove_extensions(stem, DATA_EXTENSIONS);
    }
    return word.role;
}

/* The folders that say nothing of a role. The innermost of the others sets `role`, if unset. */
static char *take_folders(const char *folder, TestRole *role)
{
    g_auto(GStrv) parts = g_strsplit(folder, "/", -1);
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    TestRole innermost = ROLE_NONE;
    for (char **part = parts; *part; part++) {
        TestRole found = find_word(IN_FOLDER, *part, false).role;
        if (found == ROLE_NONE) {
            g_strv_builder_add(kept, *part);
        } else {
            innermost = found;
        }
    }
    if (*role == ROLE_NONE) {
        *role = innermost;
    }
    g_auto(GStrv) names = g_strv_builder_end(kept);
    return g_build_filenamev(names);
}

static NameReading make_reading(TestRole role, const char *folder, const char *stem)
{
    return (NameReading){role, g_build_filename(folder, stem, NULL)};
}

/* A word in the stem does not overrule the extension or the folder. */
static NameReading read_stem(TestRole role, const char *folder, const char *stem, bool wants_last)
{
    g_autoptr(GString) rest = g_string_new(stem);
    RoleWord word = find_word(IN_STEM, stem, wants_last);
    if (word.role != ROLE_NONE) {
        remove_word(rest, word);
    }
    return make_reading(role == ROLE_NONE ? word.role : role, folder, rest->str);
}

TestFile *test_file_new(const char *path)
{
    const char *slash = strrchr(path, '/');
    g_autofree char *folder = g_strndup(path, slash ? slash - path : 0);
    g_autoptr(GString) stem = g_string_new(slash ? slash + 1 : path);
    bool is_document = remove_extensions(stem, DOCUMENT_EXTENSIONS);
    bool is_data = remove_extensions(stem, DATA_EXTENSIONS);
    TestRole role = take_extension(stem);
    bool is_doubtful = false;
    if (role == ROLE_NONE) {
        const char *extension = file_extension(stem->str);
        if (!is_data && *extension && !g_ascii_isdigit(*extension)) {
            g_string_truncate(stem, extension - 1 - stem->str);
            is_doubtful = true;
        }
        if (g_ascii_strcasecmp(stem->str, "readme") == 0) {
            return NULL;
        }
        is_doubtful = is_doubtful || is_among(OTHER_FILES, stem->str);
    }
    g_autoptr(TestFile) file = g_new(TestFile, 1);
    file->path = g_strdup(path);
    file->is_document = is_document;
    file->is_doubtful = is_doubtful;
    file->readings[READING_EXTENSION] = make_reading(role, folder, stem->str);
    g_autofree char *kept = take_folders(folder, &role);
    file->readings[READING_FOLDERS] = make_reading(role, kept, stem->str);
    file->readings[READING_FIRST_WORD] = read_stem(role, kept, stem->str, false);
    file->readings[READING_LAST_WORD] = read_stem(role, kept, stem->str, true);
    if (is_doubtful && test_file_reading(file)->role == ROLE_NONE) {
        return NULL;
    }
    return g_steal_pointer(&file);
}

void test_file_free(TestFile *file)
{
    for (size_t kind = 0; kind < READING_COUNT; kind++) {
        g_free(file->readings[kind].name);
    }
    g_free(file->path);
    g_free(file);
}

const NameReading *test_file_reading(const TestFile *file)
{
    if (file->readings[READING_EXTENSION].role != ROLE_NONE) {
        return &file->readings[READING_FOLDERS];
    }
    return &file->readings[READING_FIRST_WORD];
}

bool test_file_is_numbered(const TestFile *file)
{
    return strpbrk(test_file_reading(file)->name, G_CSET_DIGITS) != NULL;
}

char *test_file_place(const TestFile *file)
{
    const char *name = file->readings[READING_FOLDERS].name;
    const char *slash = strrchr(name, '/');
    return g_strndup(name, slash ? slash - name : 0);
}

/* As with big/input.txt, the file's own name is nothing but the word for its role. */
static bool is_named_by_folder(const TestFile *file)
{
    g_autofree char *place = test_file_place(file);
    return strcmp(file->readings[READING_FIRST_WORD].name, place) == 0;
}

bool test_file_is_surely_input(const TestFile *file)
{
    const NameReading *reading = test_file_reading(file);
    if (reading->role != ROLE_INPUT || file->readings[READING_LAST_WORD].role != ROLE_INPUT) {
        return false;
    }
    if (file->readings[READING_FOLDERS].role == ROLE_INPUT) {
        return true;
    }
    return (*reading->name && is_named_by_folder(file)) || test_file_is_numbered(file);
}

bool test_file_is_in_tests_folder(const TestFile *file)
{
    g_autofree char *place = test_file_place(file);
    return g_ascii_strncasecmp(place, "test", strlen("test")) == 0 ||
           g_ascii_strncasecmp(place, "secret", strlen("secret")) == 0;
}

bool test_file_is_in_role_folder(const TestFile *file)
{
    return strcmp(file->readings[READING_FOLDERS].name, file->readings[READING_EXTENSION].name) !=
           0;
}

unsigned test_file_shape(const TestFile *file)
{
    unsigned marked_by = 0;
    while (marked_by < READING_COUNT && file->readings[marked_by].role == ROLE_NONE) {
        marked_by++;
    }
    unsigned depth = 1;
    for (const char *at = file->readings[READING_FOLDERS].name; *at; at++) {
        depth += *at == '/';
    }
    return (depth * 2 + is_named_by_folder(file)) * (READING_COUNT + 1) + marked_by;
}
