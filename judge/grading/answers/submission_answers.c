#include "grading/answers/submission_answers.h"

SubmissionAnswers submission_answers_make(const Assignment *assignment, const Languages *languages,
                                          const Submitter *submitter)
{
    size_t attempt_count = submitter ? submitter->attempts->len : 0;
    return (SubmissionAnswers){
        .assignment = assignment,
        .languages = languages,
        .submitter = submitter,
        .attempt_count = attempt_count,
        .by_attempt = g_new0(GArray *, attempt_count),
    };
}

void submission_answers_clear(SubmissionAnswers *answers)
{
    for (size_t attempt = 0; attempt < answers->attempt_count; attempt++) {
        g_clear_pointer(&answers->by_attempt[attempt], g_array_unref);
    }
    g_free(answers->by_attempt);
    g_free(answers->unused_files);
}

const StudentAnswer *submission_answers_get(SubmissionAnswers *answers, size_t attempt, size_t task)
{
    if (!answers->by_attempt[attempt]) {
        bool is_last = attempt + 1 == answers->attempt_count;
        answers->by_attempt[attempt] = student_answer_read_all(
            answers->assignment, answers->languages, submitter_attempt(answers->submitter, attempt),
            is_last ? &answers->unused_files : NULL);
    }
    return &g_array_index(answers->by_attempt[attempt], StudentAnswer, task);
}
