#include "cli/failure_view.h"

#include <ctype.h>
#include <string.h>

#include "paste/explain.h"

enum { MOST_LINES = 12, LONGEST_LINE = 400 };

static bool reports_error(const char *line)
{
    line += strspn(line, " ");
    return strncasecmp(line, "error", strlen("error")) == 0 || str_starts(line, "critical") ||
           str_starts(line, "\u00d7");
}

/* A compiler's first complaints are the cause, and pages of Python's traceback follow them. */
static StrList compiler_errors(Arena *arena, const StrList *all)
{
    StrList signs = STRLIST(arena, ": fatal error: ", "): error", "): catastrophic error",
                            "nvcc fatal", "undefined reference to", "ld: cannot find");
    StrList errors = {0};
    LIST_EACH (line, all) {
        const char *mark = strstr(*line, ": error: ");
        bool complains = mark && mark > *line && isdigit((unsigned char)mark[-1]);
        LIST_EACH (sign, &signs)
            complains |= str_contains(*line, *sign);
        if (complains && errors.count < MOST_LINES)
            strlist_add_unique(arena, &errors, str_trim(arena, *line));
    }
    return errors;
}

StrList failure_lines(Arena *arena, const char *output)
{
    StrList all = str_split(arena, output ? output : "", "\r\n");
    StrList errors = compiler_errors(arena, &all);
    all = errors.count ? errors : all;
    size_t first = all.count > MOST_LINES ? all.count - MOST_LINES : 0;
    for (size_t i = first; i < all.count; i++) {
        if (reports_error(all.items[i])) {
            /* In a build's log, the cause comes before the line that reports it. */
            first = str_contains(output, "subprocess") ? first : i;
            break;
        }
    }
    StrList lines = {0};
    for (size_t i = first; i < all.count; i++)
        strlist_add(arena, &lines,
                    arena_strndup(arena, all.items[i], strnlen(all.items[i], LONGEST_LINE)));
    return lines;
}

Findings failure_findings(const Invocation *invocation, const char *output, const Machine *machine)
{
    Explanation all;
    Findings causes = {0};
    if (output && explain_text(invocation->arena, invocation->catalog, output, machine, &all, NULL))
        LIST_EACH (finding, &all.findings)
            if (finding->severity == SEVERITY_ERROR)
                LIST_PUSH(invocation->arena, &causes, *finding);
    return causes;
}

const char *failure_package_line(Arena *arena, const char *output)
{
    StrList signs = STRLIST(arena, "Failed to build", "Failed to download and build", "Collecting ",
                            "Processing ", "Obtaining ");
    StrList lines = str_lines(arena, output);
    const char *last = NULL;
    LIST_EACH (line, &lines)
        LIST_EACH (sign, &signs)
            if (str_contains(*line, *sign))
                last = strstr(*line, *sign) + strlen(*sign);
    return last;
}

static const char UNREACHABLE[] =
    "The index cannot be reached. Check the network, https_proxy and the installer's mirror.";

bool failure_is_network(const char *output)
{
    return failure_advice(output) == UNREACHABLE;
}

bool failure_is_unknown_name(const char *output)
{
    return str_contains(output, "was not found in") ||
           (str_contains(output, "(from versions: none)") && !str_contains(output, "Ignored the"));
}

const char *failure_advice(const char *output)
{
    static const struct {
        const char *signs[8];
        const char *advice;
    } KNOWN[] = {
        {{"No space left on device", "Disk quota exceeded"},
         "The disk is full. Free some space, or put --env, TMPDIR and XDG_CACHE_HOME on a larger "
         "disk."},
        {{"Hash mismatch", "DO NOT MATCH THE HASHES"},
         "A file is not the one that was locked. Check the index that served it before you trust "
         "it."},
        {{"CERTIFICATE_VERIFY_FAILED", "invalid peer certificate"},
         "The index's certificate is not trusted. Behind a proxy, name its certificate in "
         "SSL_CERT_FILE and PIP_CERT."},
        {{"dns error", "Failed to establish a new connection", "Failed to resolve",
          "Could not resolve", "Connection refused", "timed out", "error sending request"},
         UNREACHABLE},
        {{"was not found in", "there is no version of", "No matching distribution",
          "does not exist (perhaps"},
         "Check that package's name and version, and that the index serves it for this Python."},
        {{"No solution found", "ResolutionImpossible"},
         "The packages' requirements contradict each other or the stack. Loosen a pin, or install "
         "into a new folder with --env."},
    };
    for (size_t i = 0; i < COUNT_OF(KNOWN); i++)
        for (const char *const *sign = KNOWN[i].signs; *sign; sign++)
            if (str_contains(output, *sign))
                return KNOWN[i].advice;
    return NULL;
}
