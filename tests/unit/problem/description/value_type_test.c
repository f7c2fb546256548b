#include "problem/description/value_type.h"

#include <criterion/criterion.h>
#include <glib.h>

TestSuite(value_type, .timeout = 30);

Test(value_type, every_type_reads_back_from_its_text)
{
    static const char *const SCALARS[] = {"int", "long", "double", "bool", "string"};
    static const char *const BRACKETS[] = {"", "[]", "[][]"};
    for (size_t scalar = 0; scalar < G_N_ELEMENTS(SCALARS); scalar++) {
        for (int dimensions = 0; dimensions <= 2; dimensions++) {
            g_autofree char *text = g_strconcat(SCALARS[scalar], BRACKETS[dimensions], NULL);
            const ValueType *type = value_type_parse(text);
            cr_assert(type, "%s", text);
            cr_expect_str_eq(value_type_text(type), text);
            cr_expect_eq(value_type_dimensions(type), dimensions);
            cr_expect_eq(value_type_scalar(type), value_type_parse(SCALARS[scalar]));
        }
    }
}

Test(value_type, letter_case_is_ignored)
{
    cr_expect_str_eq(value_type_text(value_type_parse("String[]")), "string[]");
}

Test(value_type, other_text_names_no_type)
{
    static const char *const WRONG[] = {NULL, "", "[]", "integer", "int[", "int []", "int[][][]"};
    for (size_t index = 0; index < G_N_ELEMENTS(WRONG); index++) {
        cr_expect_null(value_type_parse(WRONG[index]), "%zu", index);
    }
}

Test(value_type, only_scalars_are_numbers)
{
    cr_expect(value_type_is_integer(value_type_parse("long")));
    cr_expect(value_type_is_number(value_type_parse("double")));
    cr_expect_not(value_type_is_integer(value_type_parse("double")));
    cr_expect_not(value_type_is_number(value_type_parse("bool")));
    cr_expect_not(value_type_is_number(value_type_parse("int[]")));
}
