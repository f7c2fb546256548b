/* The end of the source that compiles the suite's unity.c: what unity.c here needs of its state. */

unsigned long judge_harness_unity_failures(void)
{
    return Unity.TestFailures;
}

unsigned long judge_harness_unity_ignores(void)
{
    return Unity.TestIgnores;
}
