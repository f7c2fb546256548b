#include "report/html.h"

#include <criterion/criterion.h>

TestSuite(html, .timeout = 30);

/* Takes the reference to `values`. */
static void expect_page(const char *template, json_t *values, const char *expected)
{
    static const HtmlPart PARTS[] = {{"item", "<li>{{name}}</li>"}, {"it", "wrong"}, {0}};
    cr_assert(values);
    g_autoptr(GBytes) page = html_render(template, PARTS, values);
    g_autofree char *text = g_strndup(g_bytes_get_data(page, NULL), g_bytes_get_size(page));
    cr_expect_str_eq(text, expected);
    json_decref(values);
}

static json_t *parsed(const char *json)
{
    return json_loads(json, 0, NULL);
}

Test(html, a_value_cannot_leave_its_text_or_its_quoted_attribute)
{
    expect_page("<p title=\"{{v}}\">{{v}}</p>", json_pack("{ss}", "v", "<a b='c'>\"&"),
                "<p title=\"&lt;a b=&apos;c&apos;&gt;&quot;&amp;\">"
                "&lt;a b=&apos;c&apos;&gt;&quot;&amp;</p>");
}

Test(html, a_value_is_not_read_as_a_template)
{
    expect_page("{{v}}", json_pack("{ss ss}", "v", "{{secret}}{{>item}}", "secret", "42"),
                "{{secret}}{{&gt;item}}");
}

Test(html, controls_and_invalid_bytes_are_shown_and_letters_stay)
{
    expect_page("{{v}}", json_pack("{so}", "v", json_string_nocheck("é\x1b\xff\xe2\x80\xa8\n")),
                "é\\x1b\\xff&lt;U+2028&gt;\n");
}

Test(html, numbers_are_plain_and_what_is_missing_is_empty)
{
    expect_page("{{a}} {{b}} {{c}} [{{none}}{{absent}}]",
                parsed("{\"a\": 3, \"b\": 0.5, \"c\": 7.0, \"none\": null}"), "3 0.5 7 []");
}

Test(html, a_section_repeats_for_a_list_and_sees_the_scopes_around_it)
{
    expect_page("{{#rows}}{{name}}:{{#cells}}{{.}}{{unit}},{{/cells}} {{/rows}}",
                parsed("{\"name\": \"outer\", \"unit\": \"s\", \"rows\": "
                       "[{\"name\": \"a\", \"cells\": [1, \"<\"]}, {\"cells\": []}]}"),
                "a:1s,&lt;s, outer: ");
}

Test(html, what_is_empty_zero_or_false_takes_the_other_branch)
{
    const char *template = "{{#v}}yes{{/v}}{{^v}}no{{/v}}";
    const char *const UNSET[] = {"null", "false", "0", "\"\"", "[]", "{}"};
    const char *const SET[] = {"true", "-1", "0.5", "\"0\"", "[0]", "{\"a\": 0}"};
    for (size_t index = 0; index < G_N_ELEMENTS(SET); index++) {
        json_t *unset = json_loads(UNSET[index], JSON_DECODE_ANY, NULL);
        json_t *set = json_loads(SET[index], JSON_DECODE_ANY, NULL);
        expect_page(template, json_pack("{so}", "v", unset), "no");
        expect_page(template, json_pack("{so}", "v", set), "yes");
    }
}

Test(html, a_list_is_wrapped_once_and_a_part_is_escaped_too)
{
    const char *template = "{{?rows}}<ul>{{#rows}}{{>item}}{{/rows}}</ul>{{/rows}}.";
    expect_page(template, parsed("{\"rows\": [{\"name\": \"a\"}, {\"name\": \"<b>\"}]}"),
                "<ul><li>a</li><li>&lt;b&gt;</li></ul>.");
    expect_page(template, parsed("{\"rows\": []}"), ".");
}
