#include "engine/cluster/shipment.h"

#include "engine/cluster/manifest.h"
#include "language/compile/script.h"

static void shipment_free(Shipment *shipment)
{
    g_hash_table_unref(shipment->cargo);
    g_strfreev(shipment->languages);
    g_free(shipment);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shipment, shipment_free)

static GStrv list_languages(const Problem *problem)
{
    g_autoptr(GStrvBuilder) languages = g_strv_builder_new();
    g_autoptr(GPtrArray) tools = problem_judging_tools(problem);
    for (size_t index = 0; index < tools->len; index++) {
        const Tool *tool = tools->pdata[index];
        if (!script_recognises(tool->files)) {
            g_strv_builder_add(languages, tool->program->language->id);
        }
    }
    return g_strv_builder_end(languages);
}

static Shipment *shipment_new(const Problem *problem, GError **error)
{
    g_autoptr(Shipment) shipment = g_new(Shipment, 1);
    *shipment = (Shipment){cargo_new(), .languages = list_languages(problem)};
    shipment->manifest = manifest_pack(problem, shipment->cargo, error);
    return shipment->manifest ? g_steal_pointer(&shipment) : NULL;
}

/* The time limit is the one thing that changes after a first job: once it has been derived. */
const Shipment *shipment_of(const Problem *problem, GError **error)
{
    static GMutex lock;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    g_autofree char *key = g_strdup_printf("shipment %a", problem->limits.seconds);
    Shipment *shipment = g_dataset_get_data(problem, key);
    if (!shipment && (shipment = shipment_new(problem, error))) {
        g_dataset_set_data_full(problem, key, shipment, (GDestroyNotify)shipment_free);
    }
    return shipment;
}
