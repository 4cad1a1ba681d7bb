#include "verify/cause.h"

#include "diagnose/diagnose.h"
#include "machine/health_read.h"
#include "paste/explain.h"

typedef struct {
    Reach reach;
    bool needs_gpu;
    const char *ids;
} Stopper;

/* What doctor may find that can stop a run, by the lowest layer that it stops. It also finds much
 * that cannot, such as a repository's stale key. */
static const Stopper STOPPERS[] = {
    {REACH_DRIVER, true,
     "no-gpu gpu-hardware-fault driver-missing driver-not-built-for-kernel nouveau-loaded "
     "secure-boot-blocks-driver driver-library-mismatch driver-dropped-gpu fabric-manager-missing "
     "driver-needs-open-module open-module-unsupported-gpu gpu-hidden container-without-gpu "
     "container-lost-gpu stub-libcuda"},
    {REACH_LIBRARIES, true, "driver-too-old gpu-too-old gpu-too-new ptx-too-new"},
    {REACH_LIBRARIES, false,
     "library-missing library-shadowed library-version-mismatch system-library-too-old"},
    {REACH_FRAMEWORK, true, "cpu-only-build"},
    {REACH_FRAMEWORK, false, "cpu-lacks-avx python-unsupported package-conflict"},
};

static const Stopper *stopper_of(Arena *arena, const Finding *finding)
{
    for (size_t i = 0; i < COUNT_OF(STOPPERS); i++) {
        StrList ids = str_split(arena, STOPPERS[i].ids, " ");
        if (strlist_has(&ids, finding->id))
            return &STOPPERS[i];
    }
    return NULL;
}

/* A framework complains of the GPU that it lacks also on its way to the CPU. */
static bool is_beside_the_point(const Stopper *stopper, const Failure *failure)
{
    return stopper && stopper->needs_gpu && !failure->on_gpu;
}

static bool could_stop(const Stopper *stopper, const Failure *failure)
{
    return stopper && stopper->reach <= failure->reach && !is_beside_the_point(stopper, failure);
}

/* Doctor's finding that the message only repeats or guesses at, or NULL. There is one driver, but a
 * higher layer can have two faults of one id. */
static Finding *settled_by_doctor(Arena *arena, Findings *diagnosed, const Explanation *read,
                                  const Finding *finding)
{
    bool is_first = finding == read->findings.items;
    LIST_EACH (cause, diagnosed)
        if (stopper_of(arena, cause)->reach == REACH_DRIVER &&
            (str_equal(cause->id, finding->id) ||
             (is_first && strlist_has(&read->candidates, cause->id))))
            return cause;
    return NULL;
}

static void add_causes_in_message(Arena *arena, const Explanation *read, const Failure *failure,
                                  Findings *causes)
{
    Findings more = {0};
    LIST_EACH (finding, &read->findings) {
        if (finding->severity != SEVERITY_ERROR ||
            is_beside_the_point(stopper_of(arena, finding), failure))
            continue;
        Finding *settled = settled_by_doctor(arena, causes, read, finding);
        if (settled)
            strlist_extend_unique(arena, &settled->evidence, &finding->evidence);
        else
            LIST_PUSH(arena, &more, *finding);
    }
    LIST_EACH (finding, &more)
        LIST_PUSH(arena, causes, *finding);
}

/* When neither the message nor the machine names a cause. A GPU that gets our own kernels wrong is
 * faulty; a library's wrong result could be the library's fault too. */
static void add_plain_finding(Arena *arena, const Knowledge *knowledge, const Machine *machine,
                              const Health *health, const Failure *failure, Findings *causes)
{
    bool wrong = str_contains(failure->detail, WRONG_RESULT);
    Finding *finding;
    if (wrong && failure->reach == REACH_DRIVER) {
        finding = findings_add(arena, causes, "gpu-hardware-fault", SEVERITY_ERROR,
                               "The GPU gives wrong results with no library involved.");
        finding->fix = diagnose_fix(arena, knowledge, machine, health, finding->id);
    } else if (wrong) {
        finding = findings_add(arena, causes, "wrong-result", SEVERITY_ERROR,
                               "In %s the GPU's numbers differ from the CPU's. Do not trust what "
                               "is trained here.",
                               failure->subject);
        finding->fix = STRLIST(arena,
                               "# Run it again: a result that changes, or that is wrong on "
                               "one GPU alone, points to the hardware.",
                               "# If it stays the same, install that library again.");
    } else {
        finding = findings_add(arena, causes, "check-failed", SEVERITY_ERROR,
                               "No known cause accounts for the failure of %s.", failure->subject);
        finding->fix = STRLIST(arena, "# Look for warnings that bear on it:");
        const Environment *environment = &machine->environment;
        strlist_add(arena, &finding->fix,
                    environment->interpreter
                        ? arena_printf(arena, "gpuenv doctor --env %s",
                                       str_shell_quote(arena, environment->path))
                        : "gpuenv doctor");
    }
    finding->evidence = STRLIST(arena, failure->detail);
}

bool failure_find_cause(Arena *arena, Catalog *catalog, const Machine *machine,
                        const Failure *failure, Findings *findings, Error *error)
{
    const char *text =
        arena_printf(arena, "%s\n%s\n", failure->output ? failure->output : "", failure->detail);
    Knowledge knowledge;
    Health health;
    Explanation read;
    if (!knowledge_load(catalog, &knowledge, error) ||
        !health_read(arena, catalog, machine, machine->described ? HEALTH_OF_FILES : HEALTH_OF_ALL,
                     &health, error) ||
        !explain_text(arena, catalog, text, machine, &read, error))
        return false;

    /* Doctor's come first and so win a merge: they rest on this machine's files. */
    Findings causes = {0};
    Findings diagnosed = diagnose(arena, &knowledge, machine, &health);
    LIST_EACH (finding, &diagnosed)
        if (finding->severity == SEVERITY_ERROR && could_stop(stopper_of(arena, finding), failure))
            LIST_PUSH(arena, &causes, *finding);
    add_causes_in_message(arena, &read, failure, &causes);
    if (causes.count == 0)
        add_plain_finding(arena, &knowledge, machine, &health, failure, &causes);
    findings_arrange(arena, &causes);
    LIST_EACH (finding, findings)
        LIST_PUSH(arena, &causes, *finding);
    *findings = causes;
    return true;
}
