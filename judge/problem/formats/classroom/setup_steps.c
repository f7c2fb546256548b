#include "problem/formats/classroom/setup_steps.h"

#include "base/pattern.h"

#define MAVEN "(mvn|\\./mvnw)"
#define GRADLE "(gradle|\\./gradlew)"

/* Each is matched against the start of a step's words, every one of which is followed by a space.
 */
static const char *const OURS[] = {
    "(pip3?|python[0-9.]* -m pip) install ",
    "apt(-get)? (-\\S+ )*(install|update) ",
    "npm (install|ci|i) ",
    "(chmod|mkdir|javac) ",
    "cd \\./? $",
    "make clean $",
    MAVEN " ((-\\S+|clean|compile|test-compile|dependency:resolve) )+$",
    MAVEN " (?=.*-DskipTests )((-\\S+|clean|package|install) )+$",
    GRADLE " ((-\\S+|clean|assemble|classes|testClasses|compile\\w+|wrapper|build -x test) )+$",
};

bool setup_steps_is_ours(const ShellStep *step)
{
    g_autofree char *joined = g_strjoinv(" ", step->words);
    g_autofree char *words = g_strconcat(joined, " ", NULL);
    for (size_t index = 0; index < G_N_ELEMENTS(OURS); index++) {
        g_autofree char *anchored = g_strconcat("^", OURS[index], NULL);
        if (pattern_matches(anchored, 0, words)) {
            return true;
        }
    }
    return false;
}

bool setup_steps_builds_native(const ShellStep *step)
{
    static const char *const TOOLS[] = {"make", "gcc", "cc",      "clang",
                                        "g++",  "c++", "clang++", NULL};
    return g_strv_contains(TOOLS, step->words[0]) && !setup_steps_is_ours(step);
}

bool setup_steps_only_install(const char *line)
{
    g_autoptr(GArray) steps = shell_line_split(line, NULL);
    for (size_t index = 0; steps && index < steps->len; index++) {
        if (!setup_steps_is_ours(&g_array_index(steps, ShellStep, index))) {
            return false;
        }
    }
    return steps != NULL;
}
