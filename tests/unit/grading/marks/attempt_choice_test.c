#include "grading/marks/attempt_choice.h"

#include <criterion/criterion.h>

TestSuite(attempt_choice, .timeout = 30);

static const Task OUT_OF_TEN = {.points = 10};

static Mark sure(double score)
{
    return (Mark){.status = MARK_GRADED, .earned = score, .score = score};
}

/* `earned` is NAN if it could not be judged, and known if only its lateness is in doubt. */
static Mark doubtful(double earned)
{
    return (Mark){.status = MARK_NEEDS_A_LOOK, .earned = earned, .score = NAN};
}

static void expect_best(Mark best, Mark other)
{
    cr_expect(attempt_choice_prefers(&OUT_OF_TEN, &best, &other), "%g over %g", best.earned,
              other.earned);
    cr_expect_not(attempt_choice_prefers(&OUT_OF_TEN, &other, &best), "%g under %g", other.earned,
                  best.earned);
}

Test(attempt_choice, any_attempt_beats_none_and_the_later_of_two_equal_ones_stays)
{
    Mark earlier = sure(5);
    Mark later = sure(5);
    expect_best(sure(0), (Mark){.status = MARK_MISSING});
    expect_best(sure(6), sure(5));
    cr_expect_not(attempt_choice_prefers(&OUT_OF_TEN, &earlier, &later));
}

Test(attempt_choice, an_attempt_in_doubt_counts_unless_it_could_not_be_the_best)
{
    expect_best(doubtful(NAN), sure(9.99));
    expect_best(sure(10), doubtful(NAN));
    expect_best(doubtful(7), sure(6));
    expect_best(sure(7), doubtful(7));
}

Test(attempt_choice, of_two_attempts_in_doubt_the_one_that_could_be_worth_more_counts)
{
    expect_best(doubtful(NAN), doubtful(3));
    expect_best(doubtful(8), doubtful(3));
}
