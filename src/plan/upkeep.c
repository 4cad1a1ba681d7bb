/* What keeps an installed stack working: links to its libraries, its variables, and constraints. */
#include "plan/planner.h"

#include <string.h>

#include "base/embedded.h"
#include "base/files.h"
#include "plan/requirement.h"

#define ACTIVATION "gpuenv/activate.sh"

const char *planner_site(const Planner *planner)
{
    const StackItem *python = solution_item(planner->solution, "python");
    return arena_printf(planner->arena, "lib/python%s/site-packages",
                        version_series(planner->arena, python->release->version, 2));
}

const char *planner_path(const Planner *planner, const char *path)
{
    return path_join(planner->arena, planner->plan->environment, path);
}

static bool takes_from_conda(const Planner *planner, ComponentKind kind)
{
    LIST_EACH (item, &planner->solution->stack)
        if (item->provider == PROVIDER_CONDA && item->release->component->kind == kind)
            return true;
    return false;
}

/* NVIDIA's wheels beside a framework that does not look in them. */
static bool has_stray_wheels(const Planner *planner)
{
    bool library = false;
    bool outside = false;
    LIST_EACH (item, &planner->solution->stack) {
        library |= item->provider == PROVIDER_PIP && item->release->component->kind == KIND_LIBRARY;
        outside |= release_uses_outside_cuda(item->release);
    }
    return library && outside;
}

void links_add(Arena *arena, EnvironmentStep *step, const char *under, const StrList *patterns,
               const char *folder)
{
    LIST_EACH (pattern, patterns)
        LIST_PUSH(arena, &step->links,
                  (LinkRule){under ? path_join(arena, under, *pattern) : *pattern, folder});
}

static void plan_links(const Planner *planner, bool optional)
{
    Arena *arena = planner->arena;
    const Installers *known = planner->installers;
    const char *site = planner_site(planner);
    EnvironmentStep step = {.kind = ENV_STEP_LINK,
                            .optional = optional,
                            .text = "Link the CUDA libraries to where they are looked for"};
    LIST_EACH (item, &planner->solution->stack) {
        const char *folder = release_text(arena, item->release, "link_libraries");
        if (!folder)
            continue;
        links_add(arena, &step, site, &known->wheel_libraries, path_join(arena, site, folder));
        links_add(arena, &step, site, &known->wheel_programs, "bin");
    }
    if (takes_from_conda(planner, KIND_LIBRARY))
        links_add(arena, &step, NULL, &known->conda_libraries, LINKED_LIBRARIES);
    if (has_stray_wheels(planner))
        links_add(arena, &step, site, &known->wheel_libraries, LINKED_LIBRARIES);
    compiler_add_links(planner, &step);
    if (step.links.count)
        LIST_PUSH(arena, &planner->plan->steps, step);
}

static void add_folders(Arena *arena, StrList *lines, const char *variable, const StrList *folders)
{
    if (folders->count)
        strlist_add(arena, lines,
                    arena_printf(arena, "%s+=%s", variable, strlist_join(arena, folders, ":")));
}

static StrList stack_variables(const Planner *planner)
{
    Arena *arena = planner->arena;
    const SystemPlan *system = &planner->plan->system;
    StrList lines = {0};
    StrList libraries = {0};
    if (takes_from_conda(planner, KIND_LIBRARY) || has_stray_wheels(planner) ||
        compiler_needs_runtime(planner))
        strlist_add(arena, &libraries, planner_path(planner, LINKED_LIBRARIES));
    strlist_extend(arena, &libraries, &system->library_folders);
    add_folders(arena, &lines, "LD_LIBRARY_PATH", &libraries);
    StrList programs = {0};
    compiler_add_variables(planner, &programs, &lines);
    strlist_extend_unique(arena, &programs, &system->program_folders);
    add_folders(arena, &lines, "PATH", &programs);
    if (system->cuda_home && !compiler_home(planner))
        strlist_add(arena, &lines, arena_printf(arena, "CUDA_HOME=%s", system->cuda_home));

    LIST_EACH (item, &planner->solution->stack) {
        StrList settings = release_texts(arena, item->release, "env");
        strlist_extend_unique(arena, &lines, &settings);
    }
    return lines;
}

/* "jax[cuda12]==0.6.2" gives "jax==0.6.2": a constraint takes no extras. */
static void add_pin(const Planner *planner, const StackItem *item, StrList *lines)
{
    Arena *arena = planner->arena;
    LIST_EACH (name, &item->release->component->packages) {
        const Package *kept = environment_package(&planner->machine->environment, *name);
        const char *line = requirement_for(planner, *name);
        const char *pin = line ? strstr(line, "==") : NULL;
        if (kept && item->action == ACTION_KEEP)
            pin = str_ends(kept->metadata, ".json") ? NULL
                                                    : arena_printf(arena, "==%s", kept->version);
        if (pin)
            strlist_add_unique(arena, lines, arena_printf(arena, "%s%s", *name, pin));
    }
}

/* A torchvision that is added later must come from the same index as its torch. */
static void add_sources(const Planner *planner, const StackItem *item, PackageSources *sources)
{
    const Component *own = item->release->component;
    LIST_EACH (component, planner->components) {
        if (own->follows || (component != own && component->follows != own))
            continue;
        PackageSources more = item_sources(planner, item, component->name);
        LIST_EACH (source, &more)
            LIST_PUSH(planner->arena, sources, *source);
    }
}

static const char *constraints_text(const Planner *planner, PackageSources *sources)
{
    Arena *arena = planner->arena;
    StrList lines = STRLIST(
        arena, "# Written by gpuenv, so that an upgrade keeps the builds that fit the machine.",
        "# pip reads this through ../pip.conf, and uv through UV_CONSTRAINT once the",
        "# environment is activated. Delete a line, or every line, to lift its limit.");
    StrList from_catalogue = {0};
    LIST_EACH (item, &planner->solution->stack) {
        StrList constraints = release_texts(arena, item->release, "constraints");
        strlist_extend(arena, &from_catalogue, &constraints);
        if (item->release->component->kind != KIND_FRAMEWORK)
            continue;
        add_sources(planner, item, sources);
        add_pin(planner, item, &lines);
    }
    LIST_EACH (source, sources)
        strlist_add_unique(arena, &lines, arena_printf(arena, "--find-links %s", source->page));
    /* What only a lock or the user's own constraints file says binds this install alone. */
    LIST_EACH (line, &planner->solution->constraints)
        if (strlist_has(&from_catalogue, *line) ||
            !strlist_has(&planner->request->constraints, *line))
            strlist_add_unique(arena, &lines, *line);
    return arena_printf(arena, "%s\n", strlist_join(arena, &lines, "\n"));
}

static void add_file(const Planner *planner, EnvironmentStep *step, FileMode mode, const char *path,
                     const char *text)
{
    LIST_PUSH(planner->arena, &step->files, (EnvironmentFile){path, text, mode});
}

static const char *built_in(const Planner *planner, const char *name)
{
    Arena *arena = planner->arena;
    return str_replace(arena, embedded_text(path_join(arena, "workloads/environment", name)),
                       "'{environment}'", str_shell_quote(arena, planner->plan->environment));
}

static void add_activation(const Planner *planner, EnvironmentStep *step)
{
    Arena *arena = planner->arena;
    const char *script = str_shell_quote(arena, planner_path(planner, ACTIVATION));
    const char *line = arena_printf(arena, "if [ -r %s ]; then . %s; fi\n", script, script);
    add_file(planner, step, FILE_REPLACE, ACTIVATION, built_in(planner, "activate.sh"));
    bool writes_activate = (planner->conda_prefix && planner->creates) || planner->options->copy;
    if (planner->conda_prefix || takes_from_conda(planner, KIND_LIBRARY) ||
        takes_from_conda(planner, KIND_TOOL)) {
        add_file(planner, step, FILE_REPLACE, "etc/conda/activate.d/gpuenv.sh", line);
        add_file(planner, step, FILE_REPLACE, "etc/conda/deactivate.d/gpuenv.sh",
                 "if command -v _gpuenv_restore >/dev/null; then _gpuenv_restore; fi\n");
    }
    if (writes_activate)
        add_file(planner, step, FILE_REPLACE, "bin/activate",
                 built_in(planner, "activate_prefix.sh"));
    if (writes_activate || !planner->conda_python)
        add_file(planner, step, FILE_APPEND, "bin/activate", line);
}

static bool has_framework(const Planner *planner)
{
    LIST_EACH (item, &planner->solution->stack)
        if (item->release->component->kind == KIND_FRAMEWORK)
            return true;
    return false;
}

void plan_upkeep(const Planner *planner, bool packages_change)
{
    Arena *arena = planner->arena;
    plan_links(planner, !packages_change);
    StrList variables = stack_variables(planner);
    if (!variables.count && !packages_change && !has_framework(planner))
        return;

    EnvironmentStep step = {.kind = ENV_STEP_FILES, .optional = !packages_change};
    step.text = variables.count ? "Set the stack's variables, and hold it against upgrades"
                                : "Hold the stack against later upgrades by pip or uv";
    /* What the user has edited since stays, for as long as the stack does. */
    FileMode mode = packages_change || planner->options->drifted ? FILE_REPLACE : FILE_IF_ABSENT;
    const char *site = planner_site(planner);
    const char *address = file_address(arena, planner_path(planner, ENVIRONMENT_CONSTRAINTS));
    strlist_add(arena, &variables, arena_printf(arena, "UV_CONSTRAINT=%s", address));
    add_file(planner, &step, mode, ENVIRONMENT_VARIABLES,
             arena_printf(arena,
                          "# Written by gpuenv. NAME=value sets a variable unless it is set, and\n"
                          "# NAME:=value in any case. NAME+=folders puts folders in front.\n%s\n",
                          strlist_join(arena, &variables, "\n")));
    add_file(planner, &step, mode, ENVIRONMENT_CONSTRAINTS,
             constraints_text(planner, &step.sources));
    add_file(planner, &step, FILE_IF_ABSENT, ENVIRONMENT_PIP_SETTINGS,
             arena_printf(arena,
                          "# Written by gpuenv; safe to delete.\n[install]\nconstraint = %s\n",
                          address));
    add_file(planner, &step, mode, path_join(arena, site, "_gpuenv.py"),
             built_in(planner, "startup.py"));
    add_file(planner, &step, mode, path_join(arena, site, "gpuenv.pth"), "import _gpuenv\n");
    add_activation(planner, &step);
    LIST_PUSH(arena, &planner->plan->steps, step);
}
