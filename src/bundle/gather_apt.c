/* This machine's apt, set up in a folder of its own as a system with nothing installed, downloads
 * each package with all that it depends on. It needs no root. */
#include "bundle/gather.h"

#include <string.h>
#include <sys/stat.h>

#include "apply/download.h"
#include "apply/environment_steps.h"
#include "apply/signing_key.h"
#include "base/files.h"
#include "base/process.h"

#define PREFERENCES "/etc/apt/preferences.d/"

typedef struct {
    Gathering *gathering;
    Arena *arena;
    EnvironmentRun *run;
    const SystemSteps *steps;
    const char *folder;
    StrList sources;
} Apt;

static const char *apt_path(const Apt *apt, const char *name)
{
    return path_join(apt->arena, apt->folder, name);
}

/* apt would leave a package where it is, if that is a "file:". */
static const char *copying(const Apt *apt, const char *url)
{
    return str_starts(url, "file:") ? arena_printf(apt->arena, "copy%s", strchr(url, ':')) : url;
}

static const char *codename_of(const Apt *apt, const OperatingSystem *os)
{
    const Distro *distro = distro_find(apt->gathering->distros, os->id, os->release);
    return distro ? distro->codename : NULL;
}

static const char *components_of(const Apt *apt)
{
    StrList components = STRLIST(apt->arena, "main");
    /* Ubuntu has them on from the start, and keeps dkms and the drivers there. */
    if (str_equal(apt->gathering->here.id, "ubuntu"))
        STRLIST_ADD(apt->arena, &components, "restricted", "universe", "multiverse");
    LIST_EACH (step, apt->steps)
        if (step->kind == SYSTEM_ENABLE_COMPONENTS)
            strlist_extend_unique(apt->arena, &components, &step->names);
    return strlist_join(apt->arena, &components, " ");
}

/* This machine's own mirrors and keys, for the other machine's release. */
static bool add_distribution(Apt *apt)
{
    Arena *arena = apt->arena;
    const OperatingSystem *here = &apt->gathering->here;
    const OperatingSystem *there = &apt->gathering->machine->os;
    const char *ours = codename_of(apt, here);
    const char *theirs = codename_of(apt, there);
    if (!ours || !theirs || !str_equal(here->id, there->id))
        return FAIL(&apt->run->error,
                    "%s's packages can be fetched only on %s; a container of it will do", there->id,
                    there->id);
    if (!tool_run(apt->run,
                  STRLIST(arena, "apt-get", "indextargets", "--no-release-info", "--format",
                          "$(REPO_URI) $(RELEASE)", "Created-By: Packages", "Component: main"),
                  NULL))
        return false;
    StrList pockets = STRLIST(arena, "", "-updates", "-security");
    StrList lines = str_split(arena, apt->run->output, "\n");
    LIST_EACH (line, &lines) {
        StrList words = str_split(arena, *line, " ");
        LIST_EACH (pocket, &pockets)
            if (words.count == 2 &&
                str_equal(words.items[1], arena_printf(arena, "%s%s", ours, *pocket)))
                strlist_add_unique(
                    arena, &apt->sources,
                    arena_printf(arena,
                                 "deb [signed-by=/usr/share/keyrings/%s-archive-keyring.gpg] "
                                 "%s %s%s %s\n",
                                 here->id, copying(apt, words.items[0]), theirs, *pocket,
                                 components_of(apt)));
    }
    apt->run->output = NULL;
    return apt->sources.count ||
           FAIL(&apt->run->error, "this machine's apt has no source for %s", ours);
}

static bool add_repository(Apt *apt, const SystemStep *step)
{
    Arena *arena = apt->arena;
    EnvironmentRun *run = apt->run;
    const char *key = apt_path(apt, path_name(step->download.path));
    Download request = {step->download.urls, key, NULL, run->on_line, run->context};
    const char *text = download_file(arena, &request, &run->error)
                           ? file_read(arena, key, MIB, NULL, &run->error)
                           : NULL;
    Error cause;
    if (text && step->download.fingerprint &&
        !signing_key_check(arena, text, step->download.fingerprint, &cause))
        return FAIL(&run->error, "the signing key of %s is not the expected one: %s", step->name,
                    cause.message);
    strlist_add_unique(
        arena, &apt->sources,
        arena_printf(arena, "deb [signed-by=%s] %s /\n", key, copying(apt, step->url)));
    return text;
}

/* It is read after the machine's own settings, whose proxies stay and whose hooks must not run. */
static bool write_settings(const Apt *apt)
{
    Error *error = &apt->run->error;
    const char *settings = arena_printf(apt->arena,
                                        "Dir::Etc::sourcelist \"%1$s/sources.list\";\n"
                                        "Dir::Etc::sourceparts \"%1$s/none\";\n"
                                        "Dir::Etc::preferences \"%1$s/none/preferences\";\n"
                                        "Dir::Etc::preferencesparts \"%1$s/pins\";\n"
                                        "Dir::State \"%1$s\";\n"
                                        "Dir::State::status \"%1$s/status\";\n"
                                        "Dir::Cache \"%1$s\";\n"
                                        "Dir::Cache::pkgcache \"pkgcache.bin\";\n"
                                        "APT::Default-Release \"\";\n"
                                        "APT::Sandbox::User \"root\";\n"
                                        "Acquire::Languages \"none\";\n"
                                        "Debug::NoLocking \"true\";\n"
                                        "#clear APT::Architectures;\n"
                                        "#clear APT::Update;\n"
                                        "#clear DPkg;\n",
                                        apt->folder);
    return file_write_text(apt_path(apt, "apt.conf"), settings, error) &&
           file_write_text(apt_path(apt, "status"), "", error) &&
           file_write_text(apt_path(apt, "sources.list"),
                           strlist_join(apt->arena, &apt->sources, ""), error);
}

static bool set_up(Apt *apt)
{
    Error *error = &apt->run->error;
    StrList folders = STRLIST(apt->arena, "none", "pins", "lists/partial", "archives/partial");
    LIST_EACH (name, &folders)
        if (!folder_create(apt_path(apt, *name), error))
            return false;
    if (!add_distribution(apt))
        return false;
    LIST_EACH (step, apt->steps) {
        if (step->kind == SYSTEM_ADD_REPOSITORY && !add_repository(apt, step))
            return false;
        if (step->kind == SYSTEM_WRITE_FILE && str_starts(step->path, PREFERENCES) &&
            !file_write_text(path_join(apt->arena, apt_path(apt, "pins"), path_name(step->path)),
                             step->content, error))
            return false;
    }
    return write_settings(apt);
}

static bool apt_get(const Apt *apt, StrList argv)
{
    StrList ours = STRLIST(apt->arena, argv.items[0], "-c", apt_path(apt, "apt.conf"));
    StrList settings = STRLIST(apt->arena, "LC_ALL=C");
    strlist_extend(apt->arena, &ours, &(StrList){argv.items + 1, argv.count - 1});
    return tool_run(apt->run, ours, &settings);
}

static bool fetch_step(const Apt *apt, const SystemStep *step)
{
    Arena *arena = apt->arena;
    const char *names = strlist_prose(arena, &step->names, "and");
    if (str_contains(names, SYSTEM_KERNEL)) {
        strlist_add_unique(arena, &apt->gathering->notes,
                           "The machine's kernel is not known, so it must have that kernel's "
                           "headers already. With --facts they are packed too.");
        return true;
    }
    apt->run->on_step(apt->run->context, arena_printf(arena, "Fetch %s", names));
    StrList argv = system_step_command(arena, step);
    STRLIST_ADD(arena, &argv, "--download-only");
    if (apt_get(apt, argv))
        return true;
    if (!step->unless || process_interrupted())
        return false;
    strlist_add(arena, &apt->gathering->notes,
                arena_printf(arena, "The archive does not serve %s, so the machine must have %s.",
                             names, step->unless));
    return true;
}

static bool index_package(const Apt *apt, const char *path, Text *index)
{
    Arena *arena = apt->arena;
    /* apt writes an epoch's colon as %3a, and would read that as a colon again. */
    const char *name = str_replace(arena, path_name(path), "%", "_");
    Process process = {.argv = STRLIST(arena, "dpkg-deb", "--field", path),
                       .separate_stderr = true};
    ProcessResult result;
    struct stat status;
    const char *hash = file_sha256(arena, path, &apt->run->error);
    if (!hash || !process_run(arena, &process, &result, &apt->run->error))
        return false;
    if (result.exit_code != 0 || stat(path, &status) != 0)
        return FAIL(&apt->run->error, "dpkg-deb cannot read %s", name);
    text_addf(index, "%s\nFilename: ./%s\nSize: %lld\nSHA256: %s\n\n",
              str_trim(arena, result.output), name, (long long)status.st_size, hash);
    return gather_file(apt->gathering, path, path_join(arena, BUNDLE_APT, name));
}

static bool write_repository(const Apt *apt)
{
    Arena *arena = apt->arena;
    const char *folder = path_join(arena, apt->gathering->folder, BUNDLE_APT);
    StrList paths = path_glob(arena, apt->folder, "archives/*.deb");
    Text index = {.arena = arena};
    apt->run->output = NULL;
    LIST_EACH (path, &paths)
        if (!index_package(apt, *path, &index))
            return false;
    return folder_create(folder, &apt->run->error) &&
           file_write_text(path_join(arena, folder, "Packages"), text_string(&index),
                           &apt->run->error);
}

bool gather_apt_packages(Gathering *gathering)
{
    Arena *arena = gathering->arena;
    EnvironmentRun *run = &gathering->run;
    Apt apt = {gathering, arena, run, &run->plan->system.steps,
               path_join(arena, run->scratch, "apt")};
    run->on_step(run->context, "Read the package lists of the machine's system");
    if (!set_up(&apt))
        return false;
    /* A source may be someone else's, or lack that release. What we need is asked for next. */
    apt_get(&apt, STRLIST(arena, "apt-get", "update"));
    LIST_EACH (step, apt.steps)
        if (step->kind == SYSTEM_INSTALL_PACKAGES && !fetch_step(&apt, step))
            return false;
    return write_repository(&apt);
}
