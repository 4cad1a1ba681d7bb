/* What no index serves ready-made: a wheel from source, Horovod and the Object Detection API. */
#include "plan/planner.h"

#include <string.h>
#include <sys/param.h>

#include "base/embedded.h"
#include "base/files.h"
#include "plan/recipe.h"
#include "plan/requirement.h"

#define NCCL_LINKS "gpuenv/nccl"

enum { JOB_MIB = 2048, JOBS_WHEN_UNKNOWN = 4 };

typedef struct {
    const char *toolkit; /* NULL when nothing here can compile for the GPU */
    const char *include; /* NULL without NCCL's headers */
    const char *lib;
    bool from_wheel;
} Collectives;

/* Horovod is bound to the builds of the frameworks that it was compiled against. */
static bool frameworks_change(const Planner *planner, const StackItem *user)
{
    LIST_EACH (item, &planner->solution->stack)
        if (item->action != ACTION_KEEP && item->release->component->kind == KIND_FRAMEWORK &&
            limit_on(&user->release->limits, item->release->component->name))
            return true;
    return false;
}

static const StackItem *horovod_due(const Planner *planner)
{
    const StackItem *item = solution_item(planner->solution, "horovod");
    return item && (item->action != ACTION_KEEP || frameworks_change(planner, item)) ? item : NULL;
}

static const StackItem *detection_due(const Planner *planner)
{
    const StackItem *item = solution_item(planner->solution, "object-detection");
    return item && item->action != ACTION_KEEP ? item : NULL;
}

static const char *find_toolkit(const Planner *planner, const Release *cuda)
{
    if (compiler_home(planner))
        return compiler_home(planner);
    if (planner->plan->system.cuda_home)
        return planner->plan->system.cuda_home;
    LIST_EACH (software, &planner->machine->software)
        if (str_equal(software->component, "cuda") && software->path &&
            version_in_series(software->version, version_series(planner->arena, cuda->version, 1)))
            return software->path;
    return NULL;
}

static Collectives find_collectives(const Planner *planner)
{
    Arena *arena = planner->arena;
    const StackItem *cuda = solution_item(planner->solution, "cuda");
    const StackItem *nccl = solution_item(planner->solution, "nccl");
    Collectives found = {.toolkit = cuda ? find_toolkit(planner, cuda->release) : NULL};
    if (!nccl || nccl->provider == PROVIDER_BUNDLED)
        return found;
    found.from_wheel = nccl->provider == PROVIDER_WHEELS || nccl->provider == PROVIDER_PIP;
    const char *home = found.toolkit ? found.toolkit : "/usr";
    if (found.from_wheel)
        home = planner_path(planner, path_join(arena, planner_site(planner), "nvidia/nccl"));
    else if (nccl->provider == PROVIDER_CONDA)
        home = planner->plan->environment;
    found.include = path_join(arena, home, "include");
    found.lib =
        found.from_wheel ? planner_path(planner, NCCL_LINKS) : path_join(arena, home, "lib");
    return found;
}

static long jobs_for(const Planner *planner)
{
    const PlanOptions *options = planner->options;
    long cores = options->cpu_count ? options->cpu_count : planner->machine->cpu_count;
    long memory = options->cpu_count ? options->memory_mib : planner->machine->memory_mib;
    long jobs = cores ? cores : JOBS_WHEN_UNKNOWN;
    return memory ? MAX(MIN(jobs, memory / JOB_MIB), 1) : jobs;
}

static Recipe recipe_of(const Planner *planner, const StackItem *item)
{
    Arena *arena = planner->arena;
    Collectives collectives = find_collectives(planner);
    RecipeQuestion question = {
        arena,
        planner->recipes,
        planner->solution,
        item->release,
        .on_gpu = collectives.toolkit && collectives.include,
        .values = STRLIST(arena, "jobs", arena_printf(arena, "%ld", jobs_for(planner)))};
    if (question.on_gpu) {
        StrList dotted = capabilities_for(arena, planner->machine,
                                          solution_item(planner->solution, "cuda")->release);
        STRLIST_ADD(arena, &question.values, "toolkit", collectives.toolkit, "nccl_include",
                    collectives.include, "nccl_lib", collectives.lib, "architectures",
                    str_replace(arena, strlist_join(arena, &dotted, ","), ".", ""));
    }
    return recipe_for(&question);
}

bool built_has_own_step(const Planner *planner, const char *name)
{
    const Component *component = name ? component_find(planner->components, name) : NULL;
    const StackItem *item = component ? solution_item(planner->solution, component->name) : NULL;
    return item && (item->release->from_source || item == horovod_due(planner) ||
                    item == detection_due(planner));
}

bool built_is_due(const Planner *planner)
{
    return horovod_due(planner) || detection_due(planner);
}

void built_add_removals(const Planner *planner, StrList *removed)
{
    const StackItem *compiled = solution_to_compile(planner->solution);
    const StackItem *const items[] = {compiled, horovod_due(planner)};
    for (size_t i = 0; i < COUNT_OF(items); i++) {
        if (!items[i])
            continue;
        LIST_EACH (name, &items[i]->release->component->packages)
            if (environment_package(&planner->machine->environment, *name))
                strlist_add_unique(planner->arena, removed, *name);
    }
}

/* A source build loads the system's CUDA, so the extra that brings NVIDIA's wheels is left out. */
static const char *pin_of(Arena *arena, const Release *release)
{
    return arena_printf(arena, "%s==%s", release_package(arena, release), release->version);
}

StrList built_first_requirements(const Planner *planner, const StrList *lines)
{
    Arena *arena = planner->arena;
    StrList first = {0};
    LIST_EACH (line, lines) {
        const char *name = requirement_name(arena, *line);
        const Component *component = name ? component_find(planner->components, name) : NULL;
        const StackItem *item =
            component ? solution_item(planner->solution, component->name) : NULL;
        if (!item || item != horovod_due(planner))
            strlist_add(arena, &first,
                        item && item->release->from_source ? pin_of(arena, item->release) : *line);
    }
    const StackItem *const items[] = {horovod_due(planner), detection_due(planner)};
    for (size_t i = 0; i < COUNT_OF(items); i++) {
        StrList needs = items[i] ? recipe_of(planner, items[i]).requires : (StrList){0};
        strlist_extend_unique(arena, &first, &needs);
    }
    return first;
}

/* Alone and with no index, or the installer would prefer the published wheel of that version. The
 * next step finds it installed, and brings its dependencies. */
void plan_compiled_wheel(const Planner *planner)
{
    Arena *arena = planner->arena;
    const StackItem *item = solution_to_compile(planner->solution);
    if (!item)
        return;
    const char *folder = planner->options->wheel_folder;
    if (!folder)
        folder = planner_path(planner, ENVIRONMENT_WHEEL);
    LIST_PUSH(arena, &planner->plan->steps,
              (EnvironmentStep){.kind = ENV_STEP_INSTALL,
                                .text = "Install the wheel that was built",
                                .packages = STRLIST(arena, pin_of(arena, item->release)),
                                .options = STRLIST(arena, "--no-index", "--no-deps", "--find-links",
                                                   file_address(arena, folder))});
}

static void link_nccl(const Planner *planner)
{
    Arena *arena = planner->arena;
    EnvironmentStep step = {.kind = ENV_STEP_LINK, .text = "Link NCCL to where Horovod looks"};
    const char *pattern = path_join(arena, planner_site(planner), "nvidia/nccl/lib/libnccl.so.*");
    LIST_PUSH(arena, &step.links, (LinkRule){pattern, NCCL_LINKS});
    LIST_PUSH(arena, &step.links, (LinkRule){pattern, NCCL_LINKS, .unversioned = true});
    LIST_PUSH(arena, &planner->plan->steps, step);
}

static void note_cpu_collectives(const Planner *planner, const Collectives *collectives)
{
    Arena *arena = planner->arena;
    const StackItem *cuda = solution_item(planner->solution, "cuda");
    if (!cuda)
        return;
    const Component *nvcc = component_find(planner->components, "nvcc");
    const char *series = version_series(arena, cuda->release->version, 2);
    const char *remedy = arena_printf(arena, "Install the CUDA %s toolkit first", series);
    LIST_EACH (release, &nvcc->releases)
        if (str_equal(release->version, series))
            remedy = "Add nvcc to the request";
    if (collectives->toolkit)
        remedy = solution_item(planner->solution, "nccl") ? "Choose a framework that has NCCL apart"
                                                          : "Add nccl to the request";
    strlist_add(arena, &planner->plan->notes,
                arena_printf(arena,
                             "Horovod will exchange gradients through the CPU, as the stack has "
                             "no %s. %s to have it use NCCL.",
                             collectives->toolkit ? "headers of NCCL" : "CUDA compiler", remedy));
}

static void plan_horovod(const Planner *planner, const StackItem *item)
{
    Arena *arena = planner->arena;
    Collectives collectives = find_collectives(planner);
    bool with_nccl = collectives.toolkit && collectives.include;
    Recipe recipe = recipe_of(planner, item);
    StrList against = {0};
    LIST_EACH (other, &planner->solution->stack)
        if (other->release->component->kind == KIND_FRAMEWORK &&
            limit_on(&item->release->limits, other->release->component->name))
            strlist_add(arena, &against, other->release->component->title);
    if (with_nccl)
        strlist_add(arena, &against, "NCCL");
    else
        note_cpu_collectives(planner, &collectives);
    if (with_nccl && collectives.from_wheel)
        link_nccl(planner);

    if (strchr(planner->plan->environment, ' '))
        strlist_add(arena, &planner->plan->obstacles,
                    "Horovod's build splits paths at spaces. Name another folder with --env.");

    const char *asked = requirement_for(planner, "horovod");
    EnvironmentStep step = {
        .kind = ENV_STEP_INSTALL,
        .text = arena_printf(arena, "Build %s against %s", release_label(arena, item->release),
                             strlist_prose(arena, &against, "and")),
        .packages = STRLIST(arena, asked ? asked : pin_of(arena, item->release)),
        .constraints = planner->solution->constraints,
        .variables = recipe.variables,
        .activated = true};
    strlist_extend(arena, &step.options, &planner->request->pip_options);
    STRLIST_ADD(arena, &step.options, "--no-build-isolation", "--no-cache-dir");
    LIST_PUSH(arena, &planner->plan->steps, step);
    strlist_extend(arena, &planner->plan->notes, &recipe.notes);
}

static void plan_detection(const Planner *planner, const StackItem *item)
{
    Arena *arena = planner->arena;
    Recipe recipe = recipe_of(planner, item);
    const char *version = item->release->version;
    const StackItem *protoc = solution_item(planner->solution, "protoc");
    const char *program = protoc && protoc->path ? protoc->path : "protoc";
    LIST_PUSH(
        arena, &planner->plan->steps,
        (EnvironmentStep){
            .kind = ENV_STEP_RUN,
            .text = arena_printf(arena, "Fetch %s, compile its protos and put it on Python's path",
                                 release_label(arena, item->release)),
            .program = embedded_text("workloads/environment/object_detection.py"),
            .arguments = STRLIST(arena, version, program, recipe.archive),
            .creates = arena_printf(arena, "%s/object_detection-%s.dist-info",
                                    planner_site(planner), version)});
    strlist_extend(arena, &planner->plan->notes, &recipe.notes);
}

void plan_addons(const Planner *planner)
{
    if (horovod_due(planner))
        plan_horovod(planner, horovod_due(planner));
    if (detection_due(planner))
        plan_detection(planner, detection_due(planner));
}

static void note_container_toolkit(const Planner *planner)
{
    const Machine *machine = planner->machine;
    if (machine->has_gpu == FACT_YES && !machine_software(machine, "container-toolkit") &&
        !solution_item(planner->solution, "container-toolkit"))
        strlist_add(planner->arena, &planner->plan->notes,
                    "A container reaches the GPU through the NVIDIA Container Toolkit, which this "
                    "machine lacks. Add container-toolkit to the request to install it.");
}

void plan_containers(const Planner *planner)
{
    Arena *arena = planner->arena;
    Plan *plan = planner->plan;
    const StackItem *item = solution_to_compile(planner->solution);
    const char *system = planner->solution->container_os;
    if (item) {
        Recipe recipe = recipe_of(planner, item);
        plan->compiling = arena_printf(
            arena, "Build %s from source in a container%s%s", release_label(arena, item->release),
            recipe.cost ? ", which takes " : "", recipe.cost ? recipe.cost : "");
        strlist_extend(arena, &plan->notes, &recipe.notes);
    }
    if (!item || !system)
        return;
    plan->imaging = arena_printf(arena, "Build an image of %s that holds the stack, for %s", system,
                                 plan->environment);
    note_container_toolkit(planner);
}
