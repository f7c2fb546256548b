#include "engine/generate.h"

#include "base/cache.h"
#include "base/digest.h"
#include "base/file.h"
#include "engine/attempt.h"
#include "engine/order.h"
#include "engine/pantry.h"
#include "engine/workshop.h"

#include <errno.h>
#include <unistd.h>

static const Delivery NO_DELIVERY = {.fd = -1};

typedef struct {
    Problem *problem;
    GenerateMode mode;
    GenerateProgress *progress;
    Kitchen *kitchen;
    Gate *gate;
    Pantry *pantry;
    Orders *orders;
    gint done;
    size_t wanted;
} Generation;

void generated_clear(Generated *generated)
{
    g_clear_pointer(&generated->folder, g_free);
    g_clear_pointer(&generated->differences, g_ptr_array_unref);
}

static bool can_write(const char *folder)
{
    g_autofree char *parent = g_path_get_dirname(folder);
    return access(folder, W_OK | X_OK) == 0 ||
           (errno == ENOENT && strcmp(parent, folder) != 0 && can_write(parent));
}

/* A copy of a test that judge.yaml makes is recorded, so that it follows later edits there. */
static bool is_to_be_claimed(const Generation *generation, const Order *order)
{
    return order->test->listed_place && order->input.state == FILE_FOREIGN &&
           can_write(generation->problem->data_folder);
}

/* A stored file may turn out to be just what the recipe gives. */
static bool is_part_wanted(const Generation *generation, const Part *part)
{
    bool unclaimed = part->state == FILE_FOREIGN && !part->is_given;
    return generation->mode == GENERATE_AND_CHECK || !part_is_settled(part) ||
           (generation->mode == GENERATE_AND_LIST && unclaimed);
}

static bool is_wanted(const Generation *generation, const Order *order)
{
    bool wanted = is_part_wanted(generation, &order->input) || is_to_be_claimed(generation, order);
    for (size_t index = 0; index < order->result_count; index++) {
        wanted = wanted || is_part_wanted(generation, &order->results[index]);
    }
    return wanted;
}

static size_t count_wanted(const Generation *generation)
{
    size_t wanted = 0;
    for (size_t index = 0; index < generation->orders->len; index++) {
        wanted += is_wanted(generation, orders_at(generation->orders, index));
    }
    return wanted;
}

static bool may_keep(const Generation *generation, const Part *part)
{
    return part->is_given || (part->state == FILE_FRESH && generation->mode != GENERATE_AND_CHECK);
}

/* Notes the new content's digest. The user's own file is replaced only by its equal. */
static Delivery deliver(Part *part, int fd)
{
    g_free(part->digest);
    part->digest = digest_fd(fd);
    g_autofree char *present = part_is_settled(part) ? digest_file(*part->path, NULL) : NULL;
    bool same = present && g_strcmp0(present, part->digest) == 0;
    bool keep = part->state == FILE_FOREIGN ? !same : part->state == FILE_FRESH && same;
    part->state = part->state == FILE_FOREIGN && same ? FILE_STALE : part->state;
    return (Delivery){part->name, part->key, part->digest, keep ? -1 : fd};
}

/* `new_input` is -1 if the stored input stands. `input` is stored along with the result. */
static bool make_result(const Generation *generation, Crew *crew, const Test *test, Part *part,
                        int new_input, Delivery input, GError **error)
{
    if (may_keep(generation, part)) {
        return pantry_store(generation->pantry, input, NO_DELIVERY, error);
    }
    auto_fd stored =
        new_input < 0 ? attempt_open_input(generation->problem, test->input_path, error) : -1;
    int input_fd = new_input < 0 ? stored : new_input;
    auto_fd made = input_fd < 0 ? -1
                                : kitchen_make_answer(generation->kitchen, crew, test, part->file,
                                                      input_fd, error);
    return made >= 0 && pantry_store(generation->pantry, input, deliver(part, made), error);
}

static bool make(const Generation *generation, Crew *crew, Order *order, GError **error)
{
    Delivery input = NO_DELIVERY;
    auto_fd input_fd = -1;
    if (!may_keep(generation, &order->input)) {
        input_fd = kitchen_make_input(generation->kitchen, crew, order->test, error);
        if (input_fd < 0) {
            return false;
        }
        input = deliver(&order->input, input_fd);
        order_follow_input(order, generation->kitchen);
    }
    for (size_t index = 0; index < order->result_count; index++) {
        bool is_last = index + 1 == order->result_count;
        if (!make_result(generation, crew, order->test, &order->results[index], input.fd,
                         is_last ? input : NO_DELIVERY, error)) {
            return false;
        }
    }
    return true;
}

static bool make_step(Crew *crew, size_t index, void *context, GError **error)
{
    Generation *generation = context;
    Order *order = orders_at(generation->orders, index);
    if (!is_wanted(generation, order)) {
        return true;
    }
    gate_enter(generation->gate, CHORE_ROOM_KIB);
    bool made = make(generation, crew, order, error);
    gate_leave(generation->gate, CHORE_ROOM_KIB);
    if (!made) {
        g_prefix_error(error, "%s: %s: ", order->test->recipe->origin, order->test->name);
        return false;
    }
    if (generation->progress) {
        generation->progress(generation->problem, g_atomic_int_add(&generation->done, 1) + 1,
                             generation->wanted);
    }
    return true;
}

static bool can_write_all(const Generation *generation)
{
    for (size_t index = 0; index < generation->orders->len; index++) {
        const Order *order = orders_at(generation->orders, index);
        g_autofree char *folder = g_path_get_dirname(order->test->answer_path);
        if (is_wanted(generation, order) && !can_write(folder)) {
            return false;
        }
    }
    return can_write(generation->problem->data_folder);
}

static Pantry *open_cache_pantry(const Problem *problem, GError **error)
{
    g_autofree char *place = g_canonicalize_filename(problem->data_folder, NULL);
    g_autofree char *key = g_compute_checksum_for_string(G_CHECKSUM_SHA256, place, -1);
    g_autofree char *folder = cache_folder(key);
    if (!folder) {
        error_system(error,
                     "%s is read-only, and there is no cache folder to generate tests in; "
                     "set XDG_CACHE_HOME to a folder that you can write",
                     place);
    }
    return folder ? pantry_open(folder, error) : NULL;
}

static bool make_all(Engine *engine, Generation *generation, Ledger *found, Generated *generated,
                     GError **error)
{
    Problem *problem = generation->problem;
    bool in_place = can_write_all(generation);
    g_autoptr(Pantry) pantry =
        in_place ? pantry_open(problem->data_folder, error) : open_cache_pantry(problem, error);
    if (!pantry) {
        return false;
    }
    generation->pantry = pantry;
    Ledger *ledger = pantry_ledger(pantry);
    if (in_place) {
        /* Another judge may have done the work while this one waited for the folder. */
        g_array_unref(generation->orders);
        generation->orders = orders_take(problem, generation->kitchen, ledger);
    } else {
        orders_move(generation->orders, generation->kitchen, ledger);
    }
    g_free(generated->folder);
    generated->folder = g_strdup(ledger->folder);
    generated->made = generation->wanted = count_wanted(generation);
    if (generation->wanted > 0 &&
        (!kitchen_build(generation->kitchen, error) ||
         !pool_for_each(engine->pool, generation->orders->len, make_step, generation, error))) {
        return false;
    }
    orders_note_changes(generation->orders, problem, generated->differences);
    g_autoptr(GHashTable) digests = orders_digests(generation->orders);
    if (generation->mode == GENERATE_AND_CHECK) {
        ledger_compare_checksums(found, digests, generated->differences);
    }
    bool lists = in_place && generation->mode == GENERATE_AND_LIST;
    return pantry_finish(pantry, digests, error) &&
           (!lists || ledger_save_checksums(ledger, digests, error));
}

static void follow_shared_files(const Problem *problem)
{
    for (size_t index = 0; index < problem->tests->len; index++) {
        Test *test = problem_test(problem, index);
        if (test->files_of) {
            g_free(test->input_path);
            g_free(test->answer_path);
            test->input_path = g_strdup(test->files_of->input_path);
            test->answer_path = g_strdup(test->files_of->answer_path);
        }
    }
}

static size_t count_recipes(const Problem *problem)
{
    size_t recipes = 0;
    for (size_t index = 0; index < problem->tests->len; index++) {
        recipes += problem_test(problem, index)->recipe != NULL;
    }
    return recipes;
}

bool generate_tests(Engine *engine, Problem *problem, GenerateMode mode, GenerateProgress *progress,
                    Generated *generated, GError **error)
{
    *generated = (Generated){count_recipes(problem), 0, g_strdup(problem->data_folder),
                             g_ptr_array_new_with_free_func(g_free)};
    if (generated->tests == 0) {
        return true;
    }
    g_autoptr(Ledger) ledger = ledger_load(problem->data_folder);
    if (mode == GENERATE_AND_CHECK && g_hash_table_size(ledger->checksums) == 0) {
        return error_input(error,
                           "%s/" CHECKSUM_FILE ": there is no checksum list to compare with; "
                           "`judge gen` without --check writes one",
                           problem->data_folder);
    }
    g_autoptr(Kitchen) kitchen = kitchen_new(engine, problem, NULL, error);
    if (!kitchen) {
        return false;
    }
    Generation generation = {problem,       mode,
                             progress,      kitchen,
                             &engine->gate, .orders = orders_take(problem, kitchen, ledger)};
    bool has_work = count_wanted(&generation) > 0 || mode != GENERATE_AS_NEEDED ||
                    (ledger->restamped && can_write(problem->data_folder));
    bool made = !has_work || make_all(engine, &generation, ledger, generated, error);
    g_array_unref(generation.orders);
    follow_shared_files(problem);
    return made;
}
