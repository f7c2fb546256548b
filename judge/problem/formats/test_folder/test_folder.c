#include "problem/formats/test_folder/test_folder.h"

#include "problem/formats/judge_yaml/judge_yaml.h"
#include "problem/formats/judge_yaml/own_checker.h"
#include "problem/formats/kattis/domjudge.h"
#include "problem/formats/kattis/included_files.h"
#include "problem/formats/kattis/submissions.h"
#include "problem/formats/kattis/validators.h"
#include "problem/formats/test_folder/answer_sources.h"
#include "problem/formats/test_folder/test_list.h"
#include "problem/formats/test_folder/test_tree.h"

bool test_folder_load(Loading *loading, GError **error)
{
    if (!validators_load(loading, error) || !included_files_load(loading, error)) {
        return false;
    }
    /* judge.yaml comes after the others, so that its settings override theirs. */
    if (!domjudge_load(loading, error) || !judge_yaml_load(loading, error)) {
        return false;
    }
    answer_sources_find_solver(loading);
    if (!test_list_load(loading, error) || !test_tree_choose_rules(loading, error)) {
        return false;
    }
    /* A tag in a submission can decide how the groups are scored. */
    if (!submissions_load(loading, error) || !test_tree_build(loading, error)) {
        return false;
    }
    own_checker_apply(loading->problem);
    return answer_sources_choose(loading, error);
}
