#include "problem/recipe.h"

Recipe *recipe_new(const char *origin, ...)
{
    Recipe *recipe = g_new0(Recipe, 1);
    va_list arguments;
    va_start(arguments, origin);
    recipe->origin = g_strdup_vprintf(origin, arguments);
    va_end(arguments);
    recipe->includers_bounds = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    return recipe;
}

void recipe_free(Recipe *recipe)
{
    g_free(recipe->origin);
    g_free(recipe->generator);
    g_strfreev(recipe->parts);
    g_strfreev(recipe->arguments);
    g_bytes_unref(recipe->input);
    g_bytes_unref(recipe->answer);
    g_free(recipe->solver);
    g_strfreev(recipe->solver_parts);
    g_free(recipe->written_file);
    g_free(recipe->seed);
    g_strfreev(recipe->bounds);
    g_ptr_array_unref(recipe->includers_bounds);
    g_strfreev(recipe->draw);
    g_bytes_unref(recipe->generator_input);
    g_bytes_unref(recipe->header);
    g_bytes_unref(recipe->footer);
    g_clear_pointer(&recipe->input_patterns, g_ptr_array_unref);
    g_clear_pointer(&recipe->answer_patterns, g_ptr_array_unref);
    g_free(recipe);
}

bool recipe_makes_input(const Recipe *recipe)
{
    return recipe->generator || recipe->input || recipe->draw || recipe->drawn_count > 0;
}
