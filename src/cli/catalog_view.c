#include "cli/catalog_view.h"

#include "cli/terminal.h"
#include "solve/survey.h"

void catalog_show_components(const Invocation *invocation, const Components *components)
{
    Arena *arena = invocation->arena;
    Table table = {.arena = arena};
    json_t *list = json_array();
    TABLE_ROW(&table, STYLE_BOLD, "component", "kind", "oldest", "newest", "also called");
    LIST_EACH (component, components) {
        const char *kind = component_kind_name(component->kind);
        const char *newest = component->releases.items[0].version;
        const char *oldest = component->releases.items[component->releases.count - 1].version;
        TABLE_ROW(&table, STYLE_PLAIN, component->name, kind, oldest, newest,
                  strlist_join(arena, &component->aliases, ", "));
        json_array_append_new(list, json_pack("{s:s, s:s, s:s, s:s, s:o}", "name", component->name,
                                              "kind", kind, "oldest", oldest, "newest", newest,
                                              "aliases", json_texts(&component->aliases)));
    }
    if (invocation->json)
        command_emit(invocation, json_pack("{s:O}", "components", list));
    else
        table_print(stdout, &table);
    json_decref(list);
}

static StrList target_texts(Arena *arena, const CodeTargets *targets)
{
    StrList texts = {0};
    LIST_EACH (target, targets)
        strlist_add(arena, &texts, code_target_text(arena, *target));
    return texts;
}

static void add_gpu_rules(Arena *arena, const Release *release, StrList *rules)
{
    StrList sass = target_texts(arena, &release->sass);
    StrList ptx = target_texts(arena, &release->ptx);
    if (sass.count)
        strlist_add(arena, rules,
                    arena_printf(arena, "code for %s", strlist_join(arena, &sass, " ")));
    if (ptx.count)
        strlist_add(arena, rules, arena_printf(arena, "PTX %s", strlist_join(arena, &ptx, " ")));
    const char *lowest = capability_text(arena, release->min_capability);
    if (release->max_capability)
        strlist_add(arena, rules,
                    arena_printf(arena, "GPUs %s to %s", lowest,
                                 capability_text(arena, release->max_capability)));
    else if (release->min_capability)
        strlist_add(arena, rules, arena_printf(arena, "GPUs from %s", lowest));
}

static const char *rules_in_words(Arena *arena, const Release *release)
{
    StrList rules = {0};
    LIST_EACH (limit, &release->limits) {
        bool any = !limit->spec.clauses.count;
        if (limit->required && limit->on->kind != KIND_HELPER)
            strlist_add(arena, &rules,
                        any ? limit->on->title
                            : arena_printf(arena, "%s %s", limit->on->title,
                                           spec_prose(arena, &limit->spec)));
    }
    add_gpu_rules(arena, release, &rules);
    if (release->glibc)
        strlist_add(arena, &rules, arena_printf(arena, "glibc %s", release->glibc));
    if (release->avx)
        strlist_add(arena, &rules, "AVX");
    return strlist_join(arena, &rules, "; ");
}

static json_t *release_json(Arena *arena, const Release *release)
{
    json_t *needs = json_object();
    json_t *with = json_object();
    json_t *tested = json_object();
    LIST_EACH (limit, &release->limits)
        json_set_text(limit->required ? needs : with, limit->on->name, limit->spec.text);
    LIST_EACH (limit, &release->tested)
        json_set_text(tested, limit->on->name, limit->spec.text);
    StrList sass = target_texts(arena, &release->sass);
    StrList ptx = target_texts(arena, &release->ptx);
    int lowest = release->min_capability;
    int highest = release->max_capability;
    return json_pack("{s:s, s:s?, s:s, s:o, s:o, s:o, s:o, s:o, s:s?, s:s?, s:s?, s:b, s:o}",
                     "version", release->version, "build", release->build, "method",
                     release->from_source ? "source" : "prebuilt", "needs", needs, "with", with,
                     "tested", tested, "sass", json_texts(&sass), "ptx", json_texts(&ptx), "min_cc",
                     lowest ? capability_text(arena, lowest) : NULL, "max_cc",
                     highest ? capability_text(arena, highest) : NULL, "glibc", release->glibc,
                     "avx", release->avx, "sources", json_texts(&release->sources));
}

/* Versions in a row whose build has the same rules. */
typedef struct {
    const Release *newest;
    const Release *oldest;
    const char *rules;
} Span;

typedef LIST(Span) Spans;

static void add_to_spans(Arena *arena, Spans *spans, const Release *release,
                         const char *version_above)
{
    const char *rules = rules_in_words(arena, release);
    LIST_EACH (span, spans) {
        if (str_equal(span->oldest->version, version_above) &&
            str_equal(span->oldest->build, release->build) && str_equal(span->rules, rules)) {
            span->oldest = release;
            return;
        }
    }
    LIST_PUSH(arena, spans, (Span){release, release, rules});
}

static void print_releases(Arena *arena, const ReleaseList *releases)
{
    Spans spans = {0};
    StrList sources = {0};
    const char *version = NULL;
    const char *version_above = NULL;
    LIST_EACH (each, releases) {
        const Release *release = *each;
        if (!str_equal(release->version, version)) {
            version_above = version;
            version = release->version;
        }
        if (!release->from_source)
            add_to_spans(arena, &spans, release, version_above);
        strlist_extend_unique(arena, &sources, &release->sources);
    }
    Table table = {.arena = arena};
    TABLE_ROW(&table, STYLE_BOLD, releases->items[0]->component->name,
              releases->items[0]->build ? "build" : "", "needs");
    LIST_EACH (span, &spans)
        TABLE_ROW(
            &table, STYLE_PLAIN,
            span->oldest == span->newest
                ? span->newest->version
                : arena_printf(arena, "%s to %s", span->oldest->version, span->newest->version),
            span->newest->build ? span->newest->build : "", span->rules);
    table_print(stdout, &table);
    say(stdout, STYLE_BOLD, "\nSources:\n");
    LIST_EACH (source, &sources)
        say_wrapped(stdout, STYLE_DIM, "  - ", *source);
}

void catalog_show_releases(const Invocation *invocation, const Wanted *wanted)
{
    Arena *arena = invocation->arena;
    ReleaseList releases = {0};
    LIST_EACH (release, &wanted->component->releases)
        if (candidate_is_wanted(&(Candidate){release}, wanted))
            LIST_PUSH(arena, &releases, release);
    if (invocation->json) {
        json_t *list = json_array();
        LIST_EACH (release, &releases)
            json_array_append_new(list, release_json(arena, *release));
        command_emit(invocation, json_pack("{s:s, s:o}", "component", wanted->component->name,
                                           "releases", list));
    } else if (releases.count) {
        print_releases(arena, &releases);
    } else {
        say(stdout, STYLE_PLAIN, "No listed release matches %s.\n", wanted->text);
    }
}

void catalog_show_gpu(const Invocation *invocation, const Knowledge *knowledge, const Gpu *gpu)
{
    static const ComponentKind order[] = {KIND_DRIVER, KIND_LIBRARY, KIND_FRAMEWORK};
    Arena *arena = invocation->arena;
    Machine machine = {.described = true, .has_gpu = FACT_YES};
    LIST_PUSH(arena, &machine.gpus, *gpu);
    Table table = {.arena = arena};
    json_t *versions = json_object();
    TABLE_ROW(&table, STYLE_BOLD, "component", "prebuilt versions that run on it");
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        LIST_EACH (component, knowledge->components) {
            if (component->kind != order[i])
                continue;
            const char *words = survey_versions(arena, knowledge, &machine, component);
            TABLE_ROW(&table, STYLE_PLAIN, component->name, words ? words : "none");
            json_object_set_new(versions, component->name, json_text(words));
        }
    }
    const char *capability = capability_text(arena, gpu->capability);
    if (invocation->json) {
        command_emit(invocation, json_pack("{s:o, s:o, s:s, s:O}", "gpu", json_text(gpu->name),
                                           "architecture", json_text(gpu->architecture),
                                           "capability", capability, "versions", versions));
    } else {
        say(stdout, STYLE_BOLD, "%s: %s%scompute capability %s\n\n", gpu->name,
            gpu->architecture ? gpu->architecture : "", gpu->architecture ? ", " : "", capability);
        table_print(stdout, &table);
    }
    json_decref(versions);
}

void catalog_show_names(const Invocation *invocation, const char *kind, const StrList *names)
{
    if (invocation->json) {
        command_emit(invocation, json_pack("{s:o}", kind, json_texts(names)));
        return;
    }
    LIST_EACH (name, names)
        say(stdout, STYLE_PLAIN, "%s\n", *name);
}
