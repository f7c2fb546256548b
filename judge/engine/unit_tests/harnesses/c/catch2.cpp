/*
 * The harness for Catch2 2. It follows Catch2's implementation in one source: the suite's own, if
 * that has CATCH_CONFIG_RUNNER and a main. Catch2 makes its listeners just before it runs any test,
 * and this one then runs the planned ones itself.
 */
#ifndef CATCH_VERSION_MAJOR
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

#include "channel.h"

namespace judge_harness
{

static std::string describe(const Catch::AssertionStats &stats)
{
    const Catch::AssertionResult &result = stats.assertionResult;
    std::string text;
    if (result.hasExpression()) {
        text = result.getExpressionInMacro();
    }
    if (result.hasExpandedExpression()) {
        text += "\nwith expansion: " + result.getExpandedExpression();
    }
    if (result.getResultType() == Catch::ResultWas::DidntThrowException) {
        text += "\nbut no exception was thrown";
    }
    for (const Catch::MessageInfo &info : stats.infoMessages) {
        text += (text.empty() ? "" : "\n") + info.message;
    }
    return text;
}

/* Whether a failure counts is only known once its test is over, because of [!mayfail]. */
struct Failure {
    const char *kind;
    Catch::SourceLineInfo place;
    std::string message;
};

class Reporter : public Catch::TestEventListenerBase
{
  public:
    using TestEventListenerBase::TestEventListenerBase;

    std::vector<Failure> failures;

    bool assertionEnded(const Catch::AssertionStats &stats) override
    {
        const Catch::AssertionResult &result = stats.assertionResult;
        if (result.isOk() || failures.size() == MAX_FAILURES) {
            return true;
        }
        if (result.getResultType() == Catch::ResultWas::ThrewException) {
            failures.push_back(
                {"error", result.getSourceInfo(), "unexpected exception: " + result.getMessage()});
        } else {
            failures.push_back({"fail", result.getSourceInfo(), describe(stats)});
        }
        return true;
    }

  private:
    static const size_t MAX_FAILURES = 20;
};

static void run_test(Catch::RunContext &context, Reporter &reporter, const Catch::TestCase &test)
{
    if (test.isHidden() && !judge_harness_runs_disabled()) {
        judge_harness_record("skip", nullptr, 0, "it is hidden");
        return;
    }
    reporter.failures.clear();
    if (context.runTest(test).testCases.failed == 0) {
        return;
    }
    for (const Failure &failure : reporter.failures) {
        judge_harness_record(failure.kind, failure.place.file, failure.place.line,
                             failure.message.c_str());
    }
    if (!judge_harness_has_record()) {
        judge_harness_record("fail", nullptr, 0, "the test was meant to fail");
    }
}

static void run_all(const Catch::ReporterConfig &settings)
{
    Reporter *reporter = new Reporter(settings);
    Catch::RunContext context(settings.fullConfig(), Catch::IStreamingReporterPtr(reporter));
    for (const Catch::TestCase &test : Catch::getAllTestCasesSorted(*settings.fullConfig())) {
        std::string id = test.className.empty() ? test.name : test.className + "::" + test.name;
        if (judge_harness_is_listing()) {
            judge_harness_list(id.c_str(), test.name.c_str(), test.lineInfo.file,
                               std::to_string(test.lineInfo.line).c_str(), "");
        } else if (judge_harness_is_planned(id.c_str())) {
            judge_harness_start(id.c_str());
            run_test(context, *reporter, test);
            judge_harness_finish();
        }
    }
    judge_harness_end();
}

struct Listener : Catch::TestEventListenerBase {
    explicit Listener(const Catch::ReporterConfig &settings) : TestEventListenerBase(settings)
    {
        run_all(settings);
    }
};

CATCH_REGISTER_LISTENER(Listener)

} // namespace judge_harness

int judge_harness_main(int argc, char **argv)
{
    return Catch::Session().run(argc, argv);
}
