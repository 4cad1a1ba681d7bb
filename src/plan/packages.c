/* Which Python packages go, and which come. */
#include "plan/planner.h"

#include <fnmatch.h>
#include <string.h>

#include "base/files.h"
#include "plan/requirement.h"

enum { MOST_NAMED = 7 };

static bool is_python_package(const StackItem *item)
{
    return item->provider == PROVIDER_PIP || item->provider == PROVIDER_WHEELS;
}

/* The names under which `release` may be installed. */
static StrList package_names(Arena *arena, const Release *release)
{
    StrList names = STRLIST(arena, release->component->name);
    strlist_extend_unique(arena, &names, &release->component->packages);
    return names;
}

const char *requirement_for(const Planner *planner, const char *name)
{
    LIST_EACH (line, &planner->solution->requirements)
        if (str_equal(requirement_name(planner->arena, *line), name))
            return *line;
    return NULL;
}

/* An installer takes torch 2.5.1+cpu for "torch==2.5.1", and puts tensorflow-gpu over the files of
 * tensorflow. Variants share files, so all go together and the wanted one comes back whole. */
static void remove_variants(const Planner *planner, const StackItem *item, StrList *removed)
{
    Arena *arena = planner->arena;
    StrList names = package_names(arena, item->release);
    StrList installed = {0};
    bool in_the_way = false;
    LIST_EACH (name, &names) {
        const Package *package = environment_package(&planner->machine->environment, *name);
        if (!package)
            continue;
        const char *line = requirement_for(planner, *name);
        strlist_add(arena, &installed, *name);
        in_the_way |= !line || (version_local_tag(package->version) && !strchr(line, '+'));
    }
    LIST_EACH (name, &installed)
        if (in_the_way)
            strlist_add_unique(arena, removed, *name);
}

/* The CUDA major in the name of such a package as nvidia-cudnn-cu12, else NULL. */
static const char *cuda_major_of(const Planner *planner, const Component *cuda, const char *name)
{
    Arena *arena = planner->arena;
    const char *tried = NULL;
    LIST_EACH (toolkit, &cuda->releases) {
        if (tried && version_in_series(toolkit->version, tried))
            continue;
        tried = version_series(arena, toolkit->version, 1);
        LIST_EACH (pattern, &planner->installers->cuda_variants)
            if (fnmatch(str_replace(arena, *pattern, "{major}", tried), name, 0) == 0)
                return tried;
    }
    return NULL;
}

/* The wheels of two CUDA majors share files too. */
static void remove_other_cuda(const Planner *planner, StrList *removed)
{
    Arena *arena = planner->arena;
    const StackItem *cuda = solution_item(planner->solution, "cuda");
    if (!cuda || cuda->provider != PROVIDER_WHEELS || cuda->action == ACTION_KEEP)
        return;
    const Environment *environment = &planner->machine->environment;
    const char *wanted = version_series(arena, cuda->release->version, 1);
    LIST_EACH (package, &environment->packages) {
        const char *major = cuda_major_of(planner, cuda->release->component, package->name);
        if (!major || str_equal(major, wanted))
            continue;
        strlist_add_unique(arena, removed, package->name);
        const char *twin = str_replace(arena, package->name, major, wanted);
        if (environment_package(environment, twin))
            strlist_add_unique(arena, removed, twin);
    }
}

static void remove_stale_extensions(const Planner *planner, StrList *removed)
{
    StrList lines = extensions_are_stale(planner) ? extensions_wanted(planner) : (StrList){0};
    LIST_EACH (line, &lines) {
        const char *name = requirement_name(planner->arena, *line);
        if (name && environment_package(&planner->machine->environment, name))
            strlist_add_unique(planner->arena, removed, name);
    }
    /* uv takes a folder for built as long as its setup.py is unchanged. */
    StrList due = extensions_to_build(planner);
    LIST_EACH (origin, &planner->options->origins)
        if (strlist_has(&due, origin->line))
            strlist_add_unique(planner->arena, removed, origin->package);
}

static void plan_removals(const Planner *planner)
{
    Arena *arena = planner->arena;
    EnvironmentStep step = {.kind = ENV_STEP_REMOVE};
    LIST_EACH (item, &planner->solution->stack)
        if (item->provider == PROVIDER_PIP && item->action != ACTION_KEEP &&
            item->release->component->kind == KIND_FRAMEWORK)
            remove_variants(planner, item, &step.packages);
    remove_other_cuda(planner, &step.packages);
    remove_stale_extensions(planner, &step.packages);
    built_add_removals(planner, &step.packages);
    step.text = arena_printf(arena, "Remove %s, to make way for another build",
                             strlist_prose(arena, &step.packages, "and"));
    if (step.packages.count)
        LIST_PUSH(arena, &planner->plan->steps, step);
}

static bool conda_owns(const Package *package)
{
    return package && str_equal(package->installer, "conda");
}

static void refuse_changing_condas(const Planner *planner, const StackItem *item)
{
    Arena *arena = planner->arena;
    StrList names = package_names(arena, item->release);
    LIST_EACH (name, &names) {
        const Package *package = environment_package(&planner->machine->environment, *name);
        if (!conda_owns(package))
            continue;
        strlist_add(arena, &planner->plan->obstacles,
                    arena_printf(arena,
                                 "conda owns %s %s, and this stack needs %s. Change or "
                                 "remove it with conda first, or name a new folder with --env.",
                                 package->name, package->version,
                                 release_label(arena, item->release)));
        return;
    }
}

bool planner_has(const Planner *planner, const char *line)
{
    return strlist_has(&planner->options->met, line) ||
           requirement_met(planner->arena, line, &planner->machine->environment);
}

PackageSources item_sources(const Planner *planner, const StackItem *item, const char *package)
{
    Arena *arena = planner->arena;
    const Component *component = item->release->component;
    const StackItem *leader =
        component->follows ? solution_item(planner->solution, component->follows->name) : NULL;
    const Release *release = leader ? leader->release : item->release;
    PackageSources sources = {0};
    const char *index = release_text(arena, release, "index");
    if (index)
        LIST_PUSH(
            arena, &sources,
            (PackageSource){package, arena_printf(arena, "%s/", path_join(arena, index, package))});
    StrList pages = release_texts(arena, release, "find_links");
    LIST_EACH (page, &pages)
        LIST_PUSH(arena, &sources, (PackageSource){package, *page});
    return sources;
}

/* The address of a wheel that no index serves takes the place of its requirement. */
static void use_address(const Planner *planner, const StackItem *item, StrList *requirements)
{
    Arena *arena = planner->arena;
    const Release *release = item->release;
    const StackItem *python = solution_item(planner->solution, "python");
    const char *address = python ? yaml_text(release_field(release, "urls"),
                                             version_series(arena, python->release->version, 2))
                                 : NULL;
    if (!address)
        return;
    address = str_replace(arena, address, "{version}", release->version);
    address = str_replace(arena, address, "{build}", release->build ? release->build : "");
    StrList names = package_names(arena, release);
    LIST_EACH (line, requirements)
        if (strlist_has(&names, requirement_name(arena, *line)))
            *line = address;
}

/* What the installer has to bring, for the step's text. */
static StrList missing_packages(const Planner *planner, const StrList *requirements)
{
    Arena *arena = planner->arena;
    StrList missing = {0};
    StrList solved = {0};
    bool only_dependencies = false;
    LIST_EACH (item, &planner->solution->stack) {
        if (!is_python_package(item))
            continue;
        StrList names = package_names(arena, item->release);
        strlist_extend(arena, &solved, &names);
        if (item->release->from_source && item->action != ACTION_KEEP)
            only_dependencies = true;
        if (item->action == ACTION_KEEP || built_has_own_step(planner, names.items[0]))
            continue;
        if (item->requested || item->release->component->kind == KIND_FRAMEWORK)
            strlist_add(arena, &missing, release_label(arena, item->release));
        else
            only_dependencies = true;
    }
    LIST_EACH (line, requirements) {
        const char *name = requirement_name(arena, *line);
        bool is_solved =
            name ? strlist_has(&solved, name) : !strlist_has(&planner->request->packages, *line);
        if (!is_solved && !planner_has(planner, *line))
            strlist_add(arena, &missing, *line);
    }
    if (!missing.count && only_dependencies)
        strlist_add(arena, &missing, "the libraries that the stack needs");
    return missing;
}

static bool is_built_later(const Planner *planner, const char *name)
{
    StrList lines = extensions_wanted(planner);
    LIST_EACH (line, &lines)
        if (str_equal(requirement_name(planner->arena, *line), name))
            return true;
    return built_has_own_step(planner, name);
}

/* A kept framework's own version may say more than the catalogue's, as "2.5.1.post303" does. */
static const char *as_installed(const Planner *planner, const char *line)
{
    const char *name = requirement_name(planner->arena, line);
    const Package *package =
        name ? environment_package(&planner->machine->environment, name) : NULL;
    const StackItem *item = package ? solution_item(planner->solution, name) : NULL;
    const char *pin = strstr(line, "==");
    if (!pin || !item || item->action != ACTION_KEEP ||
        item->release->component->kind != KIND_FRAMEWORK)
        return line;
    return arena_printf(planner->arena, "%.*s==%s", (int)(pin - line), line, package->version);
}

/* A release's own take the place of the usual ones of that name. */
static StrList build_tools(const Planner *planner)
{
    Arena *arena = planner->arena;
    StrList tools = {0};
    StrList names = {0};
    LIST_EACH (item, &planner->solution->stack) {
        StrList own = release_texts(arena, item->release, "build_tools");
        strlist_extend(arena, &tools, &own);
    }
    LIST_EACH (tool, &tools)
        strlist_add(arena, &names, requirement_name(arena, *tool));
    LIST_EACH (tool, &planner->installers->build_tools)
        if (!strlist_has(&names, *tool))
            strlist_add(arena, &tools, *tool);
    return tools;
}

/* Extensions wait for a later step, and the tools that build them come now. */
static StrList first_requirements(const Planner *planner)
{
    Arena *arena = planner->arena;
    StrList later = extensions_wanted(planner);
    StrList lines = {0};
    LIST_EACH (line, &planner->solution->requirements)
        if (!strlist_has(&later, *line))
            strlist_add(arena, &lines, as_installed(planner, *line));
    bool compiles = extensions_to_build(planner).count || solution_item(planner->solution, "nvcc");
    StrList tools = compiles ? build_tools(planner) : (StrList){0};
    strlist_extend_unique(arena, &lines, &tools);
    return built_first_requirements(planner, &lines);
}

static LockedPackages missing_from_lock(const Planner *planner)
{
    LockedPackages missing = {0};
    if (!planner->options->locked)
        return missing;
    const EnvironmentSteps *steps = &planner->plan->steps;
    LIST_EACH (locked, planner->options->locked) {
        const Package *package = environment_package(&planner->machine->environment, locked->name);
        bool stays = package && str_equal(package->version, locked->version);
        LIST_EACH (step, steps)
            stays &= step->kind != ENV_STEP_REMOVE || !strlist_has(&step->packages, locked->name);
        if (!stays && !conda_owns(package) && !is_built_later(planner, locked->name))
            LIST_PUSH(planner->arena, &missing, *locked);
    }
    return missing;
}

const char *names_in_brief(Arena *arena, const StrList *names)
{
    if (names->count <= MOST_NAMED + 1)
        return strlist_prose(arena, names, "and");
    StrList first = {names->items, MOST_NAMED};
    return arena_printf(arena, "%s and %zu more", strlist_join(arena, &first, ", "),
                        names->count - MOST_NAMED);
}

void plan_python_packages(const Planner *planner)
{
    Arena *arena = planner->arena;
    const Solution *solution = planner->solution;
    plan_removals(planner);
    plan_compiled_wheel(planner);
    EnvironmentStep step = {.kind = ENV_STEP_INSTALL,
                            .packages = first_requirements(planner),
                            .constraints = solution->constraints,
                            .options = planner->request->pip_options,
                            .locked = missing_from_lock(planner)};
    StrList missing = missing_packages(planner, &step.packages);
    if (!missing.count && !step.locked.count)
        return;
    LIST_EACH (item, &solution->stack) {
        if (!is_python_package(item) || item->action == ACTION_KEEP)
            continue;
        const Component *component = item->release->component;
        if (component->kind != KIND_HELPER)
            refuse_changing_condas(planner, item);
        use_address(planner, item, &step.packages);
        PackageSources sources = item_sources(planner, item, component->name);
        LIST_EACH (source, &sources)
            LIST_PUSH(arena, &step.sources, *source);
    }
    step.text = step.locked.count
                    ? arena_printf(arena, "Install %zu locked package%s", step.locked.count,
                                   step.locked.count == 1 ? "" : "s")
                    : arena_printf(arena, "Install %s", names_in_brief(arena, &missing));
    LIST_PUSH(arena, &planner->plan->steps, step);
}
