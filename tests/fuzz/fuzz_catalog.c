/* One file of a --catalog overlay. The input's first line is the file's name. */
#include <string.h>

#include "base/embedded.h"
#include "base/files.h"
#include "catalog/binaries.h"
#include "catalog/faults.h"
#include "catalog/gpus.h"
#include "catalog/installers.h"
#include "catalog/instances.h"
#include "catalog/tuning.h"
#include "export/rules.h"
#include "fuzz.h"
#include "paste/explain.h"
#include "train/dataset_fetch.h"

static bool solve_with(Arena *arena, Catalog *catalog, const char *name, Error *error)
{
    Knowledge knowledge = {0};
    Request request = {0};
    if (!knowledge_load(catalog, &knowledge, error))
        return false;
    const char *component = arena_strndup(arena, path_name(name), strcspn(path_name(name), "."));
    if (request_add(arena, knowledge.components, component, NULL, &request, NULL))
        solve(arena, &knowledge, &(Machine){.described = true}, &request);
    return true;
}

/* Only the table that the file belongs to: loading them all would be ten times slower. */
static bool load(Arena *arena, Catalog *catalog, const char *name, const char *text, Error *error)
{
    if (str_starts(name, "components/"))
        return solve_with(arena, catalog, name, error);
    if (str_starts(name, "signatures/"))
        return explain_text(arena, catalog, text, NULL, &(Explanation){0}, error);
    if (str_starts(name, "system/"))
        return system_catalog_load(catalog, error);
    if (str_starts(name, "binaries"))
        return binaries_load(catalog, error);
    if (str_starts(name, "datasets"))
        return published_dataset(catalog, DATASET_MNIST, &(PublishedDataset){0}, error);
    if (str_starts(name, "distros"))
        return distros_load(catalog, error);
    if (str_starts(name, "export"))
        return export_rules_load(catalog, error);
    if (str_starts(name, "faults"))
        return faults_load(catalog, error);
    if (str_starts(name, "gpus"))
        return gpus_load(catalog, error);
    if (str_starts(name, "installers"))
        return installers_load(catalog, error);
    if (str_starts(name, "instances"))
        return instances_load(catalog, error);
    if (str_starts(name, "tuning"))
        return tuning_rules_load(catalog, error);
    return true;
}

void fuzz_one(Arena *arena, const char *bytes, size_t size)
{
    size_t length = strcspn(bytes, "\n");
    const char *name = arena_strndup(arena, bytes, length);
    if (!embedded_text(path_join(arena, "catalog", name)) || *name == '/')
        return;
    const char *path =
        fuzz_write(arena, path_join(arena, "overlay", name), bytes + length, size - length);
    Error error = {0};
    fuzz_accepted(load(arena, catalog_open(arena, "overlay", NULL), name, bytes, &error), &error);
    path_remove(path, NULL);
}
