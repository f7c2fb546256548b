/* The harness for GoogleTest. The linker sends RUN_ALL_TESTS() here, from whichever main. */
#include "channel.h"

#include <gtest/gtest.h>
#include <string>
#include <vector>

#ifdef JUDGE_HARNESS_HAS_GMOCK
#include <gmock/gmock.h>
#endif

extern "C" int __real__ZN7testing8UnitTest3RunEv(testing::UnitTest *tests);

namespace
{

std::string id_of(const testing::TestInfo &test)
{
    return std::string(test.test_case_name()) + "." + test.name();
}

bool is_disabled(const std::string &id)
{
    bool is_marked = id.rfind("DISABLED_", 0) == 0 || id.find(".DISABLED_") != std::string::npos ||
                     id.find("/DISABLED_") != std::string::npos;
    return is_marked && !judge_harness_runs_disabled();
}

void record(const testing::TestPartResult &part)
{
    const char *kind = part.failed() ? "fail" : "skip";
    std::string message = part.message();
    if (!part.file_name() && message.find("C++ exception") != std::string::npos) {
        kind = "error";
    }
    judge_harness_record(kind, part.file_name(), part.line_number(), message.c_str());
}

void record_all(const testing::TestResult &result)
{
    for (int index = 0; index < result.total_part_count(); index++) {
        if (!result.GetTestPartResult(index).passed()) {
            record(result.GetTestPartResult(index));
        }
    }
}

/* A suite's own fixtures run within its first test and its last. */
class Listener : public testing::EmptyTestEventListener
{
    void OnTestCaseStart(const testing::TestCase &started) override
    {
        suite = &started;
        int index = 0;
        while (!suite->GetTestInfo(index)->should_run()) {
            index++;
        }
        start(*suite->GetTestInfo(index));
    }

    void OnTestStart(const testing::TestInfo &test) override
    {
        if (&test != current) {
            finish();
            start(test);
        }
    }

    void OnTestCaseEnd(const testing::TestCase &) override
    {
        finish();
    }

    void start(const testing::TestInfo &test)
    {
        current = &test;
        judge_harness_start(id_of(test).c_str());
    }

    void finish()
    {
        record_all(testing::UnitTest::GetInstance()->ad_hoc_test_result());
        record_all(suite->ad_hoc_test_result());
        record_all(*current->result());
        judge_harness_finish();
    }

    const testing::TestCase *suite = nullptr;
    const testing::TestInfo *current = nullptr;
};

std::vector<const testing::TestInfo *> find_tests(const testing::UnitTest &tests)
{
    std::vector<const testing::TestInfo *> found;
    for (int at = 0; at < tests.total_test_case_count(); at++) {
        const testing::TestCase *suite = tests.GetTestCase(at);
        bool is_frameworks_own = std::string(suite->name()) == "GoogleTestVerification";
        for (int index = 0; !is_frameworks_own && index < suite->total_test_count(); index++) {
            found.push_back(suite->GetTestInfo(index));
        }
    }
    return found;
}

void report_disabled(const std::string &id)
{
    judge_harness_start(id.c_str());
    judge_harness_record("skip", nullptr, 0, "it is disabled");
    judge_harness_finish();
}

} // namespace

extern "C" int __wrap__ZN7testing8UnitTest3RunEv(testing::UnitTest *tests)
{
    std::string filter;
    for (const testing::TestInfo *test : find_tests(*tests)) {
        std::string id = id_of(*test);
        if (judge_harness_is_listing()) {
            judge_harness_list(id.c_str(), id.c_str(), test->file(),
                               std::to_string(test->line()).c_str(), "");
        } else if (judge_harness_is_planned(id.c_str()) && is_disabled(id)) {
            report_disabled(id);
        } else if (judge_harness_is_planned(id.c_str())) {
            filter += id + ":";
        }
    }
    if (!filter.empty()) {
        testing::GTEST_FLAG(filter) = filter;
        testing::GTEST_FLAG(also_run_disabled_tests) = true;
        testing::GTEST_FLAG(repeat) = 1;
        testing::GTEST_FLAG(shuffle) = false;
        testing::GTEST_FLAG(death_test_style) = "fast";
        testing::TestEventListeners &listeners = tests->listeners();
        delete listeners.Release(listeners.default_result_printer());
        listeners.Append(new Listener);
        __real__ZN7testing8UnitTest3RunEv(tests);
    }
    judge_harness_end();
}

int judge_harness_main(int argc, char **argv)
{
#ifdef JUDGE_HARNESS_HAS_GMOCK
    testing::InitGoogleMock(&argc, argv);
#else
    testing::InitGoogleTest(&argc, argv);
#endif
    return RUN_ALL_TESTS();
}
