/* A question's test cases, and how they are marked. */
#pragma once

#include "problem/formats/coderunner/question_type.h"
#include "problem/problem.h"

/*
 * Adds them to `problem`. Their inputs and answers go into `files`, under the paths that the tests
 * are given, which do not have the folder yet. Each test gets `data_files`.
 */
bool question_tests_add(Problem *problem, const XmlElement *question, const QuestionType *type,
                        const Bundle *data_files, Bundle *files, GError **error);
