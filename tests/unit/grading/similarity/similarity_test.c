#include "grading/similarity/pair_ranking.h"

#include "base/file.h"
#include "grading/similarity/shared_passages.h"

#include <criterion/criterion.h>

#define CORPUS "tests/programs/similar/"

static const char *const INDEPENDENT[] = {"c/01.c", "c/02.c", "c/03.c", "c/04.c",
                                          "c/05.c", "c/06.c", "c/07.c", "c/08.c"};

static Languages *languages;
static GPtrArray *submissions;
static GPtrArray *starters;
static PairRanking *ranking;

static void set_up(void)
{
    g_setenv("JUDGE_LANGUAGES", "", TRUE);
    languages = languages_load(NULL);
    cr_assert_not_null(languages);
    submissions = g_ptr_array_new_with_free_func((GDestroyNotify)fingerprints_free);
    starters = g_ptr_array_new_with_free_func((GDestroyNotify)fingerprints_free);
}

static void tear_down(void)
{
    g_clear_pointer(&ranking, pair_ranking_free);
    g_clear_pointer(&submissions, g_ptr_array_unref);
    g_clear_pointer(&starters, g_ptr_array_unref);
    g_clear_pointer(&languages, g_ptr_array_unref);
}

TestSuite(similarity, .init = set_up, .fini = tear_down, .timeout = 30);

static char *corpus_text(const char *name)
{
    g_autofree char *path = g_strconcat(CORPUS, name, NULL);
    char *text = NULL;
    cr_assert(g_file_get_contents(path, &text, NULL, NULL), "cannot read %s", path);
    return text;
}

static void put_text(Bundle *files, const char *name, const char *text)
{
    g_autoptr(GBytes) content = g_bytes_new(text, strlen(text));
    bundle_put(files, name, content);
}

static Fingerprints *fingerprints_of(const char *name, const char *text)
{
    g_autoptr(Bundle) files = bundle_new();
    put_text(files, name, text);
    size_t index = 0;
    while (!language_claims(languages->pdata[index], name)) {
        index++;
    }
    return fingerprints_take(files, languages->pdata[index]);
}

static void submit(const char *name, const char *text)
{
    g_ptr_array_add(submissions, fingerprints_of(name, text));
}

static void submit_after(const char *preface, const char *name)
{
    g_autofree char *own = corpus_text(name);
    g_autofree char *text = g_strconcat(preface, own, NULL);
    submit(name, text);
}

static void submit_corpus(const char *name)
{
    submit_after("", name);
}

static const GArray *rank(void)
{
    g_clear_pointer(&ranking, pair_ranking_free);
    ranking = pair_ranking_new(submissions, starters, NULL);
    return ranking->pairs;
}

static SimilarPair pair_at(size_t place)
{
    cr_assert_lt(place, ranking->pairs->len);
    return g_array_index(ranking->pairs, SimilarPair, place);
}

/* 0 if the pair is not listed. */
static double similarity_of(size_t first, size_t second)
{
    for (size_t place = 0; place < ranking->pairs->len; place++) {
        if (pair_at(place).first == first && pair_at(place).second == second) {
            return pair_at(place).similarity;
        }
    }
    return 0;
}

/* Statements that differ from seed to seed. */
static char *random_code(guint32 seed, unsigned line_count)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    GString *text = g_string_new("");
    for (unsigned line = 0; line < line_count; line++) {
        guint32 bits = g_rand_int(random);
        g_string_append_printf(text, "v%u = v%u %c %u - v%u[%u];\n", bits & 7, bits >> 3 & 7,
                               "+*/%"[bits >> 6 & 3], bits >> 8 & 63, bits >> 14 & 7, bits >> 26);
    }
    return g_string_free(text, FALSE);
}

static void submit_random(const char *preface, guint32 seed, unsigned line_count)
{
    g_autofree char *own = random_code(seed, line_count);
    g_autofree char *text = g_strconcat(preface, own, NULL);
    submit("main.c", text);
}

/* As "file:first-last=file:first-last", with a space between passages. */
static void expect_passages(SimilarPair pair, const char *expected)
{
    g_autoptr(GArray) passages = shared_passages_find(ranking, pair);
    g_autoptr(GString) text = g_string_new("");
    for (size_t index = 0; index < 2 * passages->len; index++) {
        SharedPassage passage = g_array_index(passages, SharedPassage, index / 2);
        g_string_append_printf(text, "%s%u:%u-%u", index % 2 ? "=" : " ",
                               passage.sides[index % 2].file, passage.sides[index % 2].first_line,
                               passage.sides[index % 2].last_line);
    }
    cr_expect_str_eq(g_strchug(text->str), expected);
}

static bool have_one_origin(const char *first, const char *second)
{
    size_t length = strcspn(first, "-.");
    return length == strcspn(second, "-.") && strncmp(first, second, length) == 0;
}

static void expect_copies_first(const char *folder, size_t copy_count)
{
    g_autofree char *path = g_strconcat(CORPUS, folder, NULL);
    g_auto(GStrv) names = file_list(path, NULL);
    for (char **name = names; *name; name++) {
        g_autofree char *relative = g_build_filename(folder, *name, NULL);
        submit_corpus(relative);
    }
    cr_assert_gt(rank()->len, copy_count);
    for (size_t place = 0; place < ranking->pairs->len; place++) {
        SimilarPair pair = pair_at(place);
        bool is_copy = have_one_origin(names[pair.first], names[pair.second]);
        g_autoptr(GArray) passages = shared_passages_find(ranking, pair);
        cr_expect(is_copy ? place < copy_count && pair.similarity > 0.6
                          : place >= copy_count && pair.similarity < 0.4,
                  "%s and %s: %.2f", names[pair.first], names[pair.second], pair.similarity);
        cr_expect_gt(passages->len, 0, "%s and %s", names[pair.first], names[pair.second]);
    }
}

Test(similarity, disguised_copies_in_c_rank_above_all_independent_pairs)
{
    expect_copies_first("c", 7);
}

Test(similarity, disguised_copies_in_python_rank_above_all_independent_pairs)
{
    expect_copies_first("python", 3);
}

Test(similarity, disguised_copies_in_other_languages_rank_above_all_independent_pairs)
{
    expect_copies_first("languages", 5);
}

Test(similarity, names_layout_and_the_kind_of_loop_make_no_difference)
{
    static const char *const COPIES[][2] = {{"c/01.c", "c/01-renamed.c"},
                                            {"c/02.c", "c/02-reformatted.c"},
                                            {"c/03.c", "c/03-loops.c"},
                                            {"python/11.py", "python/11-renamed.py"}};
    for (size_t index = 0; index < G_N_ELEMENTS(COPIES); index++) {
        submit_corpus(COPIES[index][0]);
        submit_corpus(COPIES[index][1]);
        rank();
        cr_expect_eq(similarity_of(2 * index, 2 * index + 1), 1, "%s", COPIES[index][1]);
    }
}

Test(similarity, three_who_copied_come_first_in_a_class_of_any_small_size)
{
    submit_corpus("c/01.c");
    submit_corpus("c/01-combined.c");
    submit_after("int spare(int x) { return x * 7 + 3; }\n", "c/01-renamed.c");
    for (size_t others = 0; others < G_N_ELEMENTS(INDEPENDENT); others++) {
        if (others > 0) {
            submit_corpus(INDEPENDENT[others]);
        }
        rank();
        for (size_t place = 0; place < 3; place++) {
            cr_expect_lt(pair_at(place).second, 3);
            cr_expect_gt(pair_at(place).similarity, 0.6, "with %zu others", others);
        }
    }
}

Test(similarity, identical_submissions_score_one_even_as_a_whole_small_class)
{
    submit_corpus("c/01.c");
    for (size_t count = 2; count <= 30; count++) {
        submit_corpus("c/01.c");
        cr_assert_eq(rank()->len, count * (count - 1) / 2);
        cr_assert_eq(pair_at(count * (count - 1) / 2 - 1).similarity, 1);
    }
}

Test(similarity, identical_submissions_are_all_listed_until_they_are_most_of_a_large_class)
{
    for (guint32 seed = 0; seed < 100; seed++) {
        submit_random("", seed < 50 ? 0 : seed, 20);
    }
    cr_expect_lt(rank()->len, 4 * submissions->len);
    for (size_t index = 1; index < 50; index++) {
        cr_expect_eq(similarity_of(index - 1, index), 1);
    }
    submit_random("", 0, 20);
    cr_expect(rank()->len == 0 || pair_at(0).similarity < 0.2);
}

Test(similarity, starter_code_counts_for_nothing_and_is_in_no_passage)
{
    g_autofree char *starter = random_code(1, 60);
    submit_after(starter, "c/01.c");
    submit_after(starter, "c/04.c");
    submit_after(starter, "c/01-renamed.c");
    rank();
    cr_expect_gt(similarity_of(0, 1), 0.5);
    g_ptr_array_add(starters, fingerprints_of("main.c", starter));
    rank();
    cr_expect_lt(similarity_of(0, 1), 0.1);
    cr_expect_eq(similarity_of(0, 2), 1);
    expect_passages(pair_at(0), "0:71-75=0:71-75 0:78-81=0:78-81 0:85-111=0:85-111");
}

Test(similarity, what_most_of_the_class_shares_counts_for_nothing)
{
    g_autofree char *shared = random_code(1, 60);
    for (size_t index = 0; index < 5; index++) {
        submit_after(shared, INDEPENDENT[index]);
    }
    submit("main.c", shared);
    submit("main.c", shared);
    rank();
    cr_expect_lt(pair_at(0).similarity, 0.2);
}

Test(similarity, untouched_starters_and_near_empty_files_are_no_pair)
{
    g_autofree char *starter = corpus_text("c/01.c");
    g_ptr_array_add(starters, fingerprints_of("main.c", starter));
    cr_expect_eq(rank()->len, 0);
    for (unsigned twice = 0; twice < 2; twice++) {
        submit_corpus("c/01.c");
        submit_after("int answer = 42;\n", "c/01.c");
        submit("main.c", "int main(void) { int n; scanf(\"%d\", &n); puts(\"0\"); return 0; }");
        submit("main.py", "n = int(input())\nprint(n)\n");
        submit("main.c", "");
        g_ptr_array_add(submissions, NULL);
    }
    cr_expect_eq(rank()->len, 0);
}

Test(similarity, a_large_class_of_few_templates_has_few_pairs_and_its_copy_first)
{
    for (guint32 seed = 0; seed < 600; seed++) {
        g_autofree char *template = corpus_text(INDEPENDENT[seed % 4]);
        submit_random(template, seed, 8);
    }
    g_autofree char *template = corpus_text("c/02-reformatted.c");
    submit_random(template, 301, 10);
    g_autoptr(GArray) before = g_array_copy((GArray *)rank());
    cr_expect_leq(before->len, 3 * submissions->len);
    cr_expect(pair_at(0).first == 301 && pair_at(0).second == 600);
    cr_expect_gt(pair_at(0).similarity, pair_at(1).similarity + 0.2);
    cr_assert_eq(rank()->len, before->len);
    for (size_t place = 0; place < before->len; place++) {
        SimilarPair pair = g_array_index(before, SimilarPair, place);
        cr_assert(pair.first < pair.second && pair.first == pair_at(place).first &&
                  pair.second == pair_at(place).second &&
                  pair.similarity == pair_at(place).similarity);
    }
}

Test(similarity, passages_follow_code_that_was_moved_to_other_files)
{
    g_autofree char *first = random_code(1, 10);
    g_autofree char *second = random_code(2, 12);
    submit_random(first, 2, 12);
    g_autoptr(Bundle) files = bundle_new();
    put_text(files, "a.txt", first);
    put_text(files, "b.c", second);
    put_text(files, "c.h", first);
    g_ptr_array_add(submissions, fingerprints_take(files, languages_find(languages, "c", NULL)));
    rank();
    expect_passages(pair_at(0), "0:1-10=2:1-10 0:11-22=1:1-12");
}

Test(similarity, functions_that_changed_places_are_a_passage_each)
{
    submit_corpus("c/06.c");
    submit_corpus("c/06-reordered.c");
    rank();
    expect_passages(pair_at(0), "0:9-10=0:48-49 0:13-19=0:39-45 0:22-46=0:12-36");
}

Test(similarity, lines_count_the_same_with_crlf_and_a_byte_order_mark)
{
    g_autofree char *plain = corpus_text("python/10.py");
    g_autoptr(GString) saved = g_string_new("\xef\xbb\xbf'''Two\nlines'''\n");
    g_string_append(saved, plain);
    g_string_replace(saved, "\n", "\r\n", 0);
    submit("main.py", plain);
    submit("main.py", saved->str);
    rank();
    cr_expect_eq(pair_at(0).similarity, 1);
    expect_passages(pair_at(0), "0:1-22=0:3-24");
}

Test(similarity, a_huge_or_broken_ending_does_not_hide_what_is_before_it)
{
    static const char *const FILLERS[] = {"x = y + 1;\n", "(", "a<", "-", "for ", "/*", "\xff}"};
    submit_corpus("c/01.c");
    for (size_t index = 0; index < G_N_ELEMENTS(FILLERS); index++) {
        g_autofree char *own = corpus_text("c/01.c");
        g_autoptr(GString) text = g_string_new(own);
        while (text->len < (index == 0 ? 4 * 1024 * 1024 : 20000)) {
            g_string_append(text, FILLERS[index]);
        }
        submit("main.c", text->str);
        rank();
        cr_expect_gt(similarity_of(0, 1), 0.4, "%s", FILLERS[index]);
        g_ptr_array_set_size(submissions, 1);
    }
}
