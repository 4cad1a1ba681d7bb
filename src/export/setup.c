#include "export/setup.h"

#include <string.h>

#include "export/quote.h"

bool setup_begin(Export *export, const char *system, Setup *setup, Error *error)
{
    Arena *arena = export->arena;
    const OperatingSystem *os = &export->machine->os;
    *setup = (Setup){.arena = arena,
                     .export = export,
                     .rules = export_rules_load(export->catalog, error),
                     .solution = export->solution};
    if (!setup->rules)
        return false;
    if (!system && os->id && os->release)
        system = arena_printf(arena, "%s-%s", os->id, os->release);
    setup->distro = rules_distro(setup->rules, system);
    return (setup->distro && rules_manager(setup->rules, setup->distro, &setup->manager)) ||
           FAIL(error,
                "gpuenv does not know how %s installs packages; name a system with --os, such as "
                "ubuntu-24.04",
                system ? system : "this system");
}

void setup_need_tool(Setup *setup, const char *name)
{
    SystemTool tool = rules_tool(setup->rules, setup->distro, name);
    strlist_extend_unique(setup->arena, &setup->tools, &tool.packages);
    if (tool.gives)
        strlist_add_unique(setup->arena, &setup->tool_paths, tool.gives);
}

/* What the plan removes by series would be removed again on a second run, if its successor is of
 * the same series. */
static void narrow_removal(const Setup *setup, SystemStep *step)
{
    const StackItem *item = solution_item(setup->solution, step->component);
    if (item && item->previous && version_in_series(item->release->version, step->series))
        step->series = item->previous;
}

/* What only makes HTTPS work goes in with the export's own tools. */
static bool is_https_support(const SystemStep *step)
{
    return step->kind == SYSTEM_INSTALL_PACKAGES && strlist_has(&step->names, "ca-certificates");
}

static void take_system_steps(Setup *setup, const SystemPlan *plan)
{
    LIST_EACH (planned, &plan->steps) {
        SystemStep step = *planned;
        if (is_https_support(&step)) {
            strlist_extend_unique(setup->arena, &setup->tools, &step.names);
            continue;
        }
        if (step.download.urls.count)
            setup_need_tool(setup, "curl");
        if (step.download.fingerprint)
            setup_need_tool(setup, "gpg");
        if (step.kind == SYSTEM_UNPACK)
            setup_need_tool(setup, "tar");
        if (step.kind == SYSTEM_REMOVE_PACKAGES)
            narrow_removal(setup, &step);
        if (step.kind == SYSTEM_ENABLE_SERVICE)
            strlist_add(setup->arena, &setup->services, step.name);
        LIST_PUSH(setup->arena, &setup->steps, step);
    }
    strlist_extend(setup->arena, &setup->notes, &plan->notes);
}

static bool make_plan(const Setup *setup, const Machine *machine, bool without_driver, Plan *plan,
                      Error *error)
{
    const Export *export = setup->export;
    PlanOptions options = {.environment = export->folder,
                           .locked = export->locked,
                           .with_upkeep = true,
                           .wheel_folder = without_driver ? IMAGE_WHEEL : NULL,
                           .system = {.without_driver = without_driver}};
    if (!plan_make(setup->arena, export->catalog, machine, export->request, setup->solution,
                   &options, plan, error))
        return false;
    StrList obstacles = plan_obstacles(setup->arena, plan);
    return !obstacles.count || FAIL(error, "%s", strlist_join(setup->arena, &obstacles, "\n"));
}

/* An export makes the whole environment, whatever is in it today. Only what has to make way is
 * taken from the plan for the environment as it is. */
bool setup_fill(Setup *setup, const Machine *machine, bool without_driver, Error *error)
{
    Machine emptied = *machine;
    emptied.environment = (Environment){0};
    Plan whole;
    Plan change;
    if (!make_plan(setup, &emptied, without_driver, &whole, error) ||
        !make_plan(setup, machine, without_driver, &change, error))
        return false;
    take_system_steps(setup, &whole.system);
    setup->cuda_home = whole.system.cuda_home;
    if (whole.compiling)
        strlist_add(setup->arena, &setup->notes,
                    arena_printf(setup->arena, "One step is long. %s.", whole.compiling));
    strlist_extend(setup->arena, &setup->notes, &whole.notes);
    LIST_EACH (step, &change.steps)
        if (step->kind == ENV_STEP_REMOVE)
            strlist_extend(setup->arena, &setup->environment.removed, &step->packages);
    return !whole.steps.count || setup_environment(setup, &whole, error);
}

static bool add_tuning(Setup *setup, Error *error)
{
    Arena *arena = setup->arena;
    StrList without_systemd = yaml_strings(arena, rules_get(setup->rules, "without_systemd"));
    if (strlist_has(&without_systemd, setup->distro->name))
        return FAIL(error,
                    "--tune writes a systemd unit, and %s has no systemd; run `gpuenv tune` there",
                    setup->distro->name);
    LIST_PUSH(arena, &setup->steps,
              (SystemStep){.kind = SYSTEM_WRITE_FILE,
                           .reason = "Fixed clocks make training times steady.",
                           .path = TUNING_UNIT_PATH,
                           .content = tuning_unit(arena, setup->export->tuning)});
    LIST_PUSH(arena, &setup->steps,
              (SystemStep){.kind = SYSTEM_ENABLE_SERVICE,
                           .reason = "The driver forgets its settings at every boot.",
                           .name = TUNING_UNIT});
    strlist_add(arena, &setup->services, TUNING_UNIT);
    return true;
}

bool setup_for_host(Export *export, Setup *setup, Error *error)
{
    return setup_begin(export, NULL, setup, error) &&
           setup_fill(setup, export->machine, false, error) &&
           (!solution_to_compile(export->solution) || setup_containers(setup, error)) &&
           (!export->tuning || add_tuning(setup, error));
}

const char *setup_new_driver(const Setup *setup)
{
    const StackItem *driver = solution_item(setup->solution, "driver");
    if (!driver || driver->action == ACTION_KEEP)
        return NULL;
    LIST_EACH (step, &setup->steps)
        if (step->kind == SYSTEM_INSTALL_PACKAGES && step->expect.count)
            return step->series;
    return driver->release->version;
}

bool setup_keeps_cuda_link(const Setup *setup, const SystemStep *step)
{
    const StackItem *cuda = solution_item(setup->solution, "cuda");
    return step->keep_links.count && str_equal(step->component, "cuda") && cuda && cuda->previous;
}

bool setup_changes_sources(const SystemStep *step)
{
    return step->prepares && step->kind != SYSTEM_WRITE_FILE;
}

const char *setup_bare_address(const SystemStep *step)
{
    const char *slashes = strstr(step->url, "//");
    return slashes ? slashes : step->url;
}

static const char *hardware(const Setup *setup)
{
    const Machine *machine = setup->export->machine;
    StrList names = {0};
    LIST_EACH (gpu, &machine->gpus)
        strlist_add_unique(setup->arena, &names, gpu->name ? gpu->name : "a GPU");
    return arena_printf(setup->arena, "%s%s",
                        names.count ? strlist_prose(setup->arena, &names, "and") : "the CPU",
                        machine->avx == FACT_NO ? ", without AVX," : "");
}

void setup_describe(const Setup *setup, Text *text)
{
    Arena *arena = setup->arena;
    StrList asked = {0};
    LIST_EACH (item, &setup->solution->stack)
        if (item->requested)
            strlist_add(arena, &asked, release_label(arena, item->release));
    add_comment(text, 0,
                arena_printf(arena, "%s for %s on %s.",
                             asked.count ? strlist_prose(arena, &asked, "and") : "Python packages",
                             hardware(setup), setup->distro->name));
    if (setup->export->command)
        add_comment(text, 0, arena_printf(arena, "Written by: %s", setup->export->command));
    add_comment_line(text, "");
    LIST_EACH (item, &setup->solution->stack)
        if (!setup->base || item->release->component->kind != KIND_DRIVER)
            add_comment_line(text, arena_printf(arena, "  %-28s %s",
                                                release_label(arena, item->release), item->why));
    const StrList *lists[] = {&setup->solution->notes, &setup->notes};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        LIST_EACH (note, lists[i]) {
            add_comment_line(text, "");
            add_comment(text, 0, *note);
        }
    }
    add_comment_line(text, "");
}
