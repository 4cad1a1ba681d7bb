/* What the Python installer is told: what to install, and what it may not undo. */
#include "solve/stack.h"

#include <string.h>

static const char *with_extras(Arena *arena, const char *requirement, const StrList *extras)
{
    if (!extras->count)
        return requirement;
    size_t name = strcspn(requirement, "[=<>");
    bool has_own = requirement[name] == '[';
    return arena_printf(arena, "%.*s[%s%s%s", (int)name, requirement,
                        strlist_join(arena, extras, ","), has_own ? "," : "]",
                        requirement + name + has_own);
}

static StrList requirements_of(const Model *model, const Solution *solution, const StackItem *item)
{
    Arena *arena = model->arena;
    const Component *component = item->release->component;
    StrList requirements = release_texts(arena, item->release, "pip");
    if (!requirements.count)
        return requirements;

    const StackItem *leader =
        component->follows ? solution_item(solution, component->follows->name) : NULL;
    const char *tag =
        leader ? version_local_tag(release_text(arena, leader->release, "pip")) : NULL;
    if (tag && item->action != ACTION_KEEP)
        requirements.items[0] = arena_printf(arena, "%s+%s", requirements.items[0], tag);
    LIST_EACH (wanted, &model->request->wanted)
        if (wanted->component == component)
            requirements.items[0] = with_extras(arena, requirements.items[0], &wanted->extras);
    return requirements;
}

static void add_range(Arena *arena, StrList *ranges, const Spec *spec)
{
    StrList clauses = str_split(arena, spec_for_pip(arena, spec), ",");
    strlist_extend_unique(arena, ranges, &clauses);
}

/* A range, not a pin: packages that the solver knows nothing of have their say too. */
static void add_helper(const Search *search, const Variable *variable, Solution *solution)
{
    const Model *model = search->model;
    Arena *arena = model->arena;
    const Component *component = variable->component;
    const Candidate *chosen = search_value(search, variable);
    StrList ranges = {0};
    LIST_EACH (item, &solution->stack)
        if (limit_on(&item->release->limits, component->name))
            add_range(arena, &ranges, &limit_on(&item->release->limits, component->name)->spec);
    LIST_EACH (wanted, &model->request->wanted)
        if (wanted->component == component && chosen->release &&
            candidate_is_wanted(chosen, wanted))
            add_range(arena, &ranges, &wanted->spec);

    /* Newer ones have no wheel for this Python or glibc, and pip would try to compile them. */
    const Release *newest = component->releases.items;
    if (chosen->release && !chosen->installed &&
        version_order_within(&chosen->release->parsed, &newest->parsed, 2) < 0) {
        Spec ceiling;
        spec_parse(arena,
                   arena_printf(arena, "<=%s", version_series(arena, chosen->release->version, 2)),
                   SPEC_SERIES, &ceiling, NULL);
        add_range(arena, &ranges, &ceiling);
    }
    if (chosen->installed && strlist_has(&model->request->keep, component->name))
        strlist_add(arena, &ranges, arena_printf(arena, "==%s", variable->installed_version));

    const char *limited =
        arena_printf(arena, "%s%s", component->name, strlist_join(arena, &ranges, ","));
    if (ranges.count)
        strlist_add(arena, &solution->constraints, limited);
    const StackItem *item = solution_item(solution, component->name);
    if (item || (!chosen->installed && stack_user_of(solution, component)))
        strlist_add(arena, &solution->requirements, item ? limited : component->name);
}

/* The pins of a framework that is newer than the catalogue are unknown, so its wheels stay free. */
static bool holds_nvidia_wheels(const Solution *solution)
{
    bool any = false;
    LIST_EACH (item, &solution->stack) {
        if (item->release->cuda_from != CUDA_FROM_WHEELS)
            continue;
        if (item->release->unlisted)
            return false;
        any = true;
    }
    return any;
}

/* One that is only kept is held in place without being asked for. */
static void add_framework(const Model *model, Solution *solution, const StackItem *item)
{
    Arena *arena = model->arena;
    StrList requirements = requirements_of(model, solution, item);
    if (item->requested || item->action != ACTION_KEEP) {
        strlist_extend_unique(arena, &solution->requirements, &requirements);
        return;
    }
    LIST_EACH (name, &item->release->component->packages) {
        const Package *package = environment_package(&model->machine->environment, *name);
        if (package)
            strlist_add(arena, &solution->constraints,
                        arena_printf(arena, "%s==%s", *name, package->version));
    }
}

void stack_add_requirements(const Search *search, Solution *solution)
{
    const Model *model = search->model;
    Arena *arena = model->arena;
    bool hold_wheels = holds_nvidia_wheels(solution);
    LIST_EACH (item, &solution->stack) {
        ComponentKind kind = item->release->component->kind;
        if (kind == KIND_HELPER)
            continue;
        if (item->provider == PROVIDER_PIP)
            add_framework(model, solution, item);
        StrList constraints = release_texts(arena, item->release, "constraints");
        if (kind != KIND_LIBRARY || hold_wheels)
            strlist_extend_unique(arena, &solution->constraints, &constraints);
    }
    LIST_EACH (variable, &model->variables)
        if (variable->component->kind == KIND_HELPER && solution_item(solution, "python"))
            add_helper(search, variable, solution);
    strlist_extend_unique(arena, &solution->requirements, &model->request->packages);
    strlist_extend_unique(arena, &solution->constraints, &model->request->constraints);
}
