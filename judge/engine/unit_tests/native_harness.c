#include "engine/unit_tests/native_harness.h"

#include "base/file.h"

#define FOLDER "judge/engine/unit_tests/harnesses/c/"

FILE_EMBED(NATIVE_ABSENCES_C, FOLDER "absences.c");
FILE_EMBED(NATIVE_ABSENCES_H, FOLDER "absences.h");
FILE_EMBED(NATIVE_CATCH2_CPP, FOLDER "catch2.cpp");
FILE_EMBED(NATIVE_CATCH2_NAMES_H, FOLDER "catch2_names.h");
FILE_EMBED(NATIVE_CHANNEL_C, FOLDER "channel.c");
FILE_EMBED(NATIVE_CHANNEL_H, FOLDER "channel.h");
FILE_EMBED(NATIVE_CRITERION_C, FOLDER "criterion.c");
FILE_EMBED(NATIVE_DEFAULT_MAIN_C, FOLDER "default_main.c");
FILE_EMBED(NATIVE_GOOGLETEST_CPP, FOLDER "googletest.cpp");
FILE_EMBED(NATIVE_HOOKS_H, FOLDER "hooks.h");
FILE_EMBED(NATIVE_PLAN_C, FOLDER "plan.c");
FILE_EMBED(NATIVE_PLAN_H, FOLDER "plan.h");
FILE_EMBED(NATIVE_SYSTEM_CALL_H, FOLDER "system_call.h");
FILE_EMBED(NATIVE_UNITY_C, FOLDER "unity.c");
FILE_EMBED(NATIVE_UNITY_LIBRARY_H, FOLDER "unity_library.h");
FILE_EMBED(NATIVE_WEAK_MAIN_H, FOLDER "weak_main.h");

static const struct {
    const char *name;
    const char *text;
    bool is_shared;
} FILES[] = {
    {"absences.c", NATIVE_ABSENCES_C, true},
    {"absences.h", NATIVE_ABSENCES_H, true},
    {"channel.c", NATIVE_CHANNEL_C, true},
    {"channel.h", NATIVE_CHANNEL_H, true},
    {"default_main.c", NATIVE_DEFAULT_MAIN_C, true},
    {"hooks.h", NATIVE_HOOKS_H, true},
    {"plan.c", NATIVE_PLAN_C, true},
    {"plan.h", NATIVE_PLAN_H, true},
    {"system_call.h", NATIVE_SYSTEM_CALL_H, true},
    {"weak_main.h", NATIVE_WEAK_MAIN_H, true},
    {"catch2.cpp", NATIVE_CATCH2_CPP, false},
    {"catch2_names.h", NATIVE_CATCH2_NAMES_H, false},
    {"criterion.c", NATIVE_CRITERION_C, false},
    {"googletest.cpp", NATIVE_GOOGLETEST_CPP, false},
    {"unity.c", NATIVE_UNITY_C, false},
    {"unity_library.h", NATIVE_UNITY_LIBRARY_H, false},
};

Bundle *native_harness_files(const char *framework)
{
    Bundle *files = bundle_new();
    for (size_t index = 0; index < G_N_ELEMENTS(FILES); index++) {
        if (FILES[index].is_shared ||
            (framework && g_str_has_prefix(FILES[index].name, framework))) {
            g_autofree char *name = g_strconcat(NATIVE_HARNESS, FILES[index].name, NULL);
            bundle_put_text(files, name, FILES[index].text);
        }
    }
    return files;
}
