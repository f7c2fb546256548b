#include "engine/order.h"

static void part_clear(Part *part)
{
    g_free(part->name);
    g_free(part->key);
    g_free(part->digest);
}

static void order_clear(void *data)
{
    Order *order = data;
    part_clear(&order->input);
    for (size_t index = 0; index < order->result_count; index++) {
        part_clear(&order->results[index]);
    }
    g_free(order->results);
}

Order *orders_at(const Orders *orders, size_t index)
{
    return &g_array_index(orders, Order, index);
}

bool part_is_settled(const Part *part)
{
    return part->state == FILE_FRESH || part->state == FILE_FOREIGN;
}

void order_follow_input(Order *order, const Kitchen *kitchen)
{
    const Part *input = &order->input;
    g_autofree char *stamp = input->state == FILE_FOREIGN ? ledger_stamp(*input->path) : NULL;
    for (Part *result = order->results; result < order->results + order->result_count; result++) {
        if (result->is_given) {
            continue;
        }
        g_autofree char *old_key = result->key;
        result->key =
            kitchen_answer_key(kitchen, order->test, result->file, stamp ?: input->digest);
        if (result->state == FILE_FRESH && g_strcmp0(old_key, result->key) != 0) {
            result->state = FILE_STALE;
        }
    }
}

static void examine(Part *part, Ledger *ledger)
{
    const LedgerEntry *entry = g_hash_table_lookup(ledger->entries, part->name);
    part->state = part->is_given ? FILE_FOREIGN : ledger_examine(ledger, part->name, part->key);
    g_free(part->digest);
    part->digest = entry && !part->is_given ? g_strdup(entry->digest) : NULL;
}

static Order take(Test *test, const Kitchen *kitchen, Ledger *ledger)
{
    const Recipe *recipe = test->recipe;
    size_t files = test->expected_files->len;
    Order order = {
        .test = test,
        .input = {g_strconcat(test->name, ".in", NULL), &test->input_path,
                  .is_given = !recipe_makes_input(recipe)},
        .result_count = files + 1,
        .results = g_new0(Part, files + 1),
    };
    for (size_t index = 0; index < files; index++) {
        ExpectedFile *file = &g_array_index(test->expected_files, ExpectedFile, index);
        order.results[index] =
            (Part){g_strconcat(test->name, EXPECTED_FOLDER "/", file->name, NULL), &file->path,
                   .file = file->name, .is_given = !recipe->solver};
    }
    order.results[files] = (Part){g_strconcat(test->name, ".ans", NULL), &test->answer_path,
                                  .is_given = recipe->keeps_answer};
    order.input.key = order.input.is_given ? NULL : kitchen_input_key(kitchen, test);
    examine(&order.input, ledger);
    order_follow_input(&order, kitchen);
    for (size_t index = 0; index < order.result_count; index++) {
        examine(&order.results[index], ledger);
    }
    return order;
}

Orders *orders_take(const Problem *problem, const Kitchen *kitchen, Ledger *ledger)
{
    Orders *orders = g_array_new(FALSE, FALSE, sizeof(Order));
    g_array_set_clear_func(orders, order_clear);
    for (size_t index = 0; index < problem->tests->len; index++) {
        Test *test = problem_test(problem, index);
        if (test->recipe) {
            Order order = take(test, kitchen, ledger);
            g_array_append_val(orders, order);
        }
    }
    return orders;
}

static void move(Part *part, Ledger *ledger)
{
    examine(part, ledger);
    part->state = part->state == FILE_FOREIGN ? FILE_STALE : part->state;
    g_free(*part->path);
    *part->path = g_build_filename(ledger->folder, part->name, NULL);
}

void orders_move(Orders *orders, const Kitchen *kitchen, Ledger *ledger)
{
    for (size_t index = 0; index < orders->len; index++) {
        Order *order = orders_at(orders, index);
        bool input_moves = !part_is_settled(&order->input);
        if (input_moves) {
            move(&order->input, ledger);
            order_follow_input(order, kitchen);
        }
        for (Part *part = order->results; part < order->results + order->result_count; part++) {
            if (!part_is_settled(part) || (input_moves && part->state == FILE_FRESH)) {
                move(part, ledger);
            }
        }
    }
}

static void add_digest(GHashTable *digests, const Part *part)
{
    if (part->digest) {
        g_hash_table_insert(digests, part->name, part->digest);
    }
}

GHashTable *orders_digests(const Orders *orders)
{
    GHashTable *digests = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t index = 0; index < orders->len; index++) {
        const Order *order = orders_at(orders, index);
        add_digest(digests, &order->input);
        for (size_t result = 0; result < order->result_count; result++) {
            add_digest(digests, &order->results[result]);
        }
    }
    return digests;
}

static void note_change(const Part *part, Problem *problem, GPtrArray *differences)
{
    if (part->state == FILE_EDITED) {
        problem_warn(problem,
                     "%s: was changed after it was generated, so it is generated again; the "
                     "changed file is kept, with .edited added to its name",
                     *part->path);
        g_ptr_array_add(differences, g_strconcat(part->name, ": was changed", NULL));
    } else if (part->state == FILE_FOREIGN && part->digest) {
        problem_warn(problem,
                     "%s: is not what its recipe gives, and is left as it is; remove it to have "
                     "it generated",
                     *part->path);
        g_ptr_array_add(differences,
                        g_strconcat(part->name, ": is not what its recipe gives", NULL));
    }
}

void orders_note_changes(const Orders *orders, Problem *problem, GPtrArray *differences)
{
    for (size_t index = 0; index < orders->len; index++) {
        const Order *order = orders_at(orders, index);
        note_change(&order->input, problem, differences);
        for (size_t result = 0; result < order->result_count; result++) {
            note_change(&order->results[result], problem, differences);
        }
    }
}
