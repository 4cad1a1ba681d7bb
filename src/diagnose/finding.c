#include "diagnose/finding.h"

#include <string.h>

/* What follows whenever the GPU cannot be reached at all. */
#define NO_ACCESS "gpu-hidden fabric-manager-missing container-toolkit-missing"
#define NO_MODULE "no-gpu driver-missing driver-library-mismatch " NO_ACCESS

/* Every id, causes before their effects, with the ids that each one accounts for. */
static const struct {
    const char *id;
    const char *explains;
} KINDS[] = {
    {"cpu-lacks-avx", ""},
    {"driver-dropped-gpu",
     "open-module-unsupported-gpu nouveau-loaded gpu-hardware-fault " NO_MODULE},
    {"driver-needs-open-module", "gpu-hardware-fault " NO_MODULE},
    {"open-module-unsupported-gpu", "nouveau-loaded gpu-hardware-fault " NO_MODULE},
    {"gpu-hardware-fault", "no-gpu gpu-hidden container-lost-gpu out-of-memory"},
    {"secure-boot-blocks-driver", "driver-not-built-for-kernel nouveau-loaded " NO_MODULE},
    {"driver-not-built-for-kernel", "nouveau-loaded " NO_MODULE},
    {"nouveau-loaded", NO_MODULE},
    {"driver-library-mismatch", "no-gpu driver-missing driver-too-old " NO_ACCESS},
    {"container-toolkit-missing", "container-without-gpu no-gpu driver-missing"},
    {"container-lost-gpu", "container-without-gpu no-gpu driver-missing gpu-hidden"},
    {"container-without-gpu", "no-gpu driver-missing gpu-hidden stub-libcuda"},
    {"stub-libcuda", "no-gpu driver-too-old"},
    {"gpu-hidden", "no-gpu"},
    {"no-gpu", "driver-missing"},
    {"repo-key-rotated", ""},
    {"driver-missing", ""},
    {"fabric-manager-missing", ""},
    {"python-unsupported", ""},
    {"cpu-only-build", ""},
    {"gpu-too-old", "driver-too-old ptx-too-new"},
    {"gpu-too-new", ""},
    {"driver-too-old", "ptx-too-new"},
    {"ptx-too-new", ""},
    {"system-library-too-old", ""},
    {"library-shadowed", "library-version-mismatch"},
    {"library-missing", ""},
    {"library-version-mismatch", ""},
    {"toolkit-mismatch", ""},
    {"compiler-unsupported", ""},
    {"bazel-version", ""},
    {"protoc-version", ""},
    {"package-conflict", ""},
    {"lock-drift", ""},
    {"shm-too-small", ""},
    {"out-of-memory", ""},
    {"no-display", ""},
    {"harmless", ""},
};

size_t finding_rank(const char *id)
{
    size_t index = 0;
    while (index < COUNT_OF(KINDS) && !str_equal(KINDS[index].id, id))
        index++;
    return index;
}

bool finding_id_known(const char *id)
{
    return finding_rank(id) < COUNT_OF(KINDS);
}

bool finding_explains(const char *cause_id, const char *effect_id)
{
    const char *effects = finding_id_known(cause_id) ? KINDS[finding_rank(cause_id)].explains : "";
    /* No id is a part of another. */
    return finding_id_known(effect_id) && strstr(effects, effect_id);
}

const char *severity_name(Severity severity)
{
    static const char *const NAMES[] = {
        [SEVERITY_INFO] = "info", [SEVERITY_WARNING] = "warning", [SEVERITY_ERROR] = "error"};
    return NAMES[severity];
}

Finding *findings_add(Arena *arena, Findings *findings, const char *id, Severity severity,
                      const char *summary, ...)
{
    va_list arguments;
    va_start(arguments, summary);
    const char *text = arena_vprintf(arena, summary, arguments);
    va_end(arguments);
    LIST_PUSH(arena, findings, (Finding){.id = id, .severity = severity, .summary = text});
    return &findings->items[findings->count - 1];
}

const Finding *findings_find(const Findings *findings, const char *id)
{
    LIST_EACH (finding, findings)
        if (str_equal(finding->id, id))
            return finding;
    return NULL;
}

bool findings_have_error(const Findings *findings)
{
    LIST_EACH (finding, findings)
        if (finding->severity == SEVERITY_ERROR)
            return true;
    return false;
}

static bool comes_before(const Finding *left, const Finding *right)
{
    if (left->severity != right->severity)
        return left->severity > right->severity;
    return finding_rank(left->id) < finding_rank(right->id);
}

/* By insertion, which keeps equals in the order in which they were found. */
static void sort_findings(Findings *findings)
{
    for (size_t next = 1; next < findings->count; next++) {
        Finding moved = findings->items[next];
        size_t place = next;
        for (; place > 0 && comes_before(&moved, &findings->items[place - 1]); place--)
            findings->items[place] = findings->items[place - 1];
        findings->items[place] = moved;
    }
}

bool findings_differ_in_fix(const Finding *left, const Finding *right)
{
    return left->fix.count && right->fix.count &&
           !str_equal(left->fix.items[0], right->fix.items[0]);
}

static bool absorb(Arena *arena, Finding *kept, const Finding *later)
{
    /* Each harmless message is a matter of its own, and so is a fault with a fix of its own. */
    bool is_apart = kept->severity == SEVERITY_INFO || findings_differ_in_fix(kept, later);
    bool one_fix = kept->fix.count && later->fix.count && !is_apart;
    bool same = str_equal(kept->id, later->id) && (kept->severity == later->severity || one_fix) &&
                (!is_apart || str_equal(kept->summary, later->summary));
    if (same) {
        if (!str_equal(kept->summary, later->summary))
            strlist_add_unique(arena, &kept->evidence, later->summary);
        strlist_extend_unique(arena, &kept->evidence, &later->evidence);
        strlist_extend_unique(arena, &kept->fix, &later->fix);
    } else if (kept->severity == SEVERITY_ERROR && finding_explains(kept->id, later->id)) {
        strlist_add_unique(arena, &kept->consequences, later->summary);
    } else {
        return false;
    }
    strlist_extend_unique(arena, &kept->consequences, &later->consequences);
    return true;
}

void findings_arrange(Arena *arena, Findings *findings)
{
    sort_findings(findings);
    size_t kept = 0;
    LIST_EACH (finding, findings) {
        size_t cause = 0;
        while (cause < kept && !absorb(arena, &findings->items[cause], finding))
            cause++;
        if (cause == kept)
            findings->items[kept++] = *finding;
    }
    findings->count = kept;
}
