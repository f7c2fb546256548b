#include "engine/function/function_lookup.h"
#include "tests/support/described.h"

TestSuite(function_lookup, .timeout = 30);

static const char SUM[] = "{function: sumAll, output: long, input: "
                          "[{name: nums, type: 'int[]', length: [1, 9], range: [-5, 100000]}]}";

/* "a program", "calls OWNER.NAME", or why no function fits. */
static char *search_source(const char *settings, const char *extension, const char *code)
{
    g_setenv("JUDGE_LANGUAGES", "", TRUE);
    g_autoptr(Languages) languages = languages_load(NULL);
    const Language *language = languages_find(languages, extension, NULL);
    g_autoptr(Description) description = described_by(settings);
    g_autoptr(Bundle) files = bundle_new();
    g_autofree char *name = g_strconcat("a.", extension, NULL);
    bundle_put_text(files, name, code);
    g_autoptr(Source) source = source_lay_out(language, files, NULL);
    g_autoptr(FunctionLookup) search = function_lookup_new(description, language, source);
    if (search->is_program) {
        return g_strdup("a program");
    }
    if (search->failure) {
        return g_strdup(search->failure);
    }
    const Definition *definition = search->call.definition;
    return g_strdup_printf("calls %s.%s", definition->owner ?: "", definition->name);
}

static void expect_with(const char *settings, const char *extension, const char *code,
                        const char *wanted)
{
    g_autofree char *found = search_source(settings, extension, code);
    cr_expect(strstr(found, wanted), "%s\nwanted: %s\ngot: %s", code, wanted, found);
}

static void expect_sum(const char *extension, const char *code, const char *wanted)
{
    expect_with(SUM, extension, code, wanted);
}

Test(function_lookup, the_name_may_be_in_snake_case)
{
    expect_sum("py", "def sum_all(nums): pass", "calls .sum_all");
}

Test(function_lookup, a_near_name_is_pointed_out)
{
    expect_sum("py", "\ndef sumAl(nums): pass", "a.py:2: the function is named sumAl, not sumAll");
    expect_sum("c", "int other(void) { return 0; }", "has no function named sumAll");
}

Test(function_lookup, the_class_solution_comes_before_a_free_function_and_other_classes)
{
    static const char OTHER[] = "class Other:\n  def sumAll(self, a): pass\n";
    g_autofree char *with_free = g_strconcat("def sumAll(a): pass\n", OTHER, NULL);
    g_autofree char *with_all =
        g_strconcat("class Solution:\n  def sumAll(self, a): pass\n", with_free, NULL);
    expect_sum("py", OTHER, "calls Other.sumAll");
    expect_sum("py", with_free, "calls .sumAll");
    expect_sum("py", with_all, "calls Solution.sumAll");
}

Test(function_lookup, a_source_is_a_program_only_if_it_also_reads_its_input)
{
    expect_sum("py", "def sumAll(a): pass\nprint(sumAll([1]))", "calls .sumAll");
    expect_sum("py", "def sumAll(a): pass\nprint(sumAll(input()))", "a program");
    expect_sum("c", "int main(void) { return 0; }", "a program");
}

Test(function_lookup, the_number_of_parameters_must_fit)
{
    expect_sum("py", "def sumAll(a, b): pass", "sumAll takes 2 parameters, not 1");
    expect_sum("py", "def sumAll(a, b=0): pass", "calls");
    expect_sum("js", "function sumAll() {}", "takes 0 parameters, not 1");
    expect_sum("js", "function sumAll(...all) {}", "calls");
}

Test(function_lookup, an_array_in_c_has_its_size_before_or_after_it)
{
    expect_sum("c", "long sumAll(const int *a, size_t n) { return 0; }", "calls");
    expect_sum("c", "long sumAll(int n, int a[]) { return 0; }", "calls");
    expect_sum("c", "long sumAll(int *a) { return 0; }", "does not take the size of nums");
}

Test(function_lookup, an_integer_type_must_hold_the_range)
{
    expect_sum("cpp", "long sumAll(vector<short> a) { return 0; }",
               "as short, which is too narrow");
    expect_sum("cpp", "long sumAll(vector<unsigned> a) { return 0; }", "too narrow");
    expect_sum("cpp", "int sumAll(vector<int> a) { return 0; }",
               "returns int, which is too narrow");
    expect_sum("c", "typedef long long ll;\nll sumAll(ll *a, int n) { return 0; }", "calls");
}

Test(function_lookup, a_declared_type_must_have_the_described_dimensions)
{
    expect_sum("java", "class Solution { long sumAll(List<Integer> a) { return 0; } }", "calls");
    expect_sum("java", "class Solution { long sumAll(int[][] a) { return 0; } }",
               "cannot take nums (int[])");
    expect_sum("ts", "function sumAll(a: number[]): number[] { return a; }",
               "wrong return type for its result (long)");
}

Test(function_lookup, only_strings_of_one_character_may_be_taken_as_chars)
{
    static const char CODE[] = "class Solution { int f(char[][] g) { return 0; } }";
    expect_with("{function: f, output: int, input: "
                "[{name: g, type: 'string[][]', length: 2, word_length: 1}]}",
                "java", CODE, "calls Solution.f");
    expect_with("{function: f, output: int, input: "
                "[{name: g, type: 'string[][]', length: 2, word_length: 2}]}",
                "java", CODE, "cannot take g (string[][])");
}

Test(function_lookup, go_may_name_its_result_its_types_and_a_receiver)
{
    expect_sum("go", "func sumAll(a []int32) (total int) { return }", "calls .sumAll");
    expect_sum("go", "type Row []ll\ntype ll = int64\nfunc sumAll(a Row) ll { return 0 }", "calls");
    expect_sum("go", "func (s *Solution) sumAll(a []int) int { return 0 }", "calls Solution.");
    expect_sum("go", "var sumAll = func(a []int) int { return 0 }", "calls .sumAll");
    expect_with("{function: f, output: int, input: [{name: a, type: bool}, {name: b, type: bool}]}",
                "go", "func f(a, b bool) int { return 0 }", "calls .f");
}

Test(function_lookup, a_go_signature_that_does_not_fit_is_explained)
{
    expect_sum("go", "\nfunc sumAll(a []byte) int { return 0 }",
               "a.go:2: sumAll takes nums as byte, which is too narrow");
    expect_sum("go", "func sumAll(a [9]int) int { return 0 }", "\"a [9]int\", which cannot take");
    expect_sum("go", "func sumAll(a []int, n int) int { return 0 }", "takes 2 parameters, not 1");
    expect_sum("go", "func sumAll(a []int) (int, error) { return 0, nil }", "wrong return type");
    expect_sum("go", "func sumAll(a []int) {}", "wrong return type");
    expect_sum("go", "func sumAll(a []int) int32 { return 0 }", "returns int32, which is too");
    expect_sum("go", "func SumAll(a []int) int { return 0 }", "is named SumAll, not sumAll");
    expect_sum("go", "type A B\ntype B A\nfunc sumAll(a A) int { return 0 }", "cannot take");
}

Test(function_lookup, rust_takes_vectors_slices_and_references)
{
    expect_sum("rs", "impl Solution { pub fn sum_all(mut a: Vec<i32>) -> i64 { 0 } }",
               "calls Solution.sum_all");
    expect_sum("rs", "fn sum_all<'a>(a: &'a mut [i64],) -> i128 { 0 }", "calls .sum_all");
    expect_sum("rs", "type Row = std::vec::Vec<isize>;\nfn sum_all(a: &Row) -> u64 { 0 }", "calls");
    expect_sum("rs", "impl<T> Sum for Adder<T> { fn sum_all(&mut self, a: &[i32]) -> i64 { 0 } }",
               "calls Adder.sum_all");
    expect_sum("rs", "fn f() -> impl Copy { fn sum_all(a: &[i32]) -> i64 { 0 } }", "no function");
}

Test(function_lookup, a_rust_signature_that_does_not_fit_is_explained)
{
    expect_sum("rs", "\nfn sum_all(a: Vec<usize>) -> i64 { 0 }",
               "a.rs:2: sum_all takes nums as usize, which is too narrow for values from -5");
    expect_sum("rs", "fn sum_all(a: &[i32; 9]) -> i64 { 0 }", "cannot take nums (int[])");
    expect_sum("rs", "fn sum_all(a: Vec<i32>) -> Option<i64> { None }", "wrong return type");
    expect_sum("rs", "fn sum_all(a: Vec<i32>) -> i32 { 0 }", "returns i32, which is too narrow");
    expect_sum("rs", "impl S { fn sum_all(&self) -> i64 { 0 } }", "takes 0 parameters, not 1");
}

Test(function_lookup, go_and_rust_are_programs_if_they_have_a_main_and_read)
{
    expect_sum("go", "func sumAll(a []int) int { return 0 }\nfunc main() { fmt.Scan(&n) }",
               "a program");
    expect_sum("go", "func sumAll(a []int) int { return 0 }\nfunc main() { f(`Scan`) }", "calls");
    expect_sum("go", "package main\nfunc main() {}", "a program");
    expect_sum("rs", "fn sum_all(a: &[i32]) -> i64 { 0 }\nfn main() { io::stdin(); }", "a program");
    expect_sum("rs", "fn sum_all(a: &[i32]) -> i64 { 0 }\nfn main() {} // stdin", "calls");
    expect_sum("rs", "fn main() {}", "a program");
}
