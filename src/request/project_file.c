/* pyproject.toml: the standard tables, and what uv, Poetry and setuptools add to them. */
#include "request/reader.h"

#include <string.h>

#include "base/toml.h"

/* toml11 takes quadratic time on some files. */
#define LARGEST_PROJECT_FILE (128 * KIB)

typedef struct {
    RequestReader *reader;
    const YamlNode *document;
    StrList groups; /* the extras and groups to read; one may name more */
} Project;

/* `path` is dotted keys. */
static const YamlNode *find(const Project *project, const char *path)
{
    const YamlNode *node = project->document;
    StrList keys = str_split(project->reader->arena, path, ".");
    LIST_EACH (key, &keys)
        node = yaml_get(node, *key);
    return node;
}

static bool same_package(Arena *arena, const char *left, const char *right)
{
    return left && right &&
           str_equal(str_package_name(arena, left), str_package_name(arena, right));
}

static const YamlNode *entry_named(Arena *arena, const YamlNode *table, const char *name)
{
    YAML_EACH (entry, table)
        if (same_package(arena, entry->key, name))
            return entry;
    return NULL;
}

const char *requirement_at_source(const RequestReader *reader, const char *package,
                                  const YamlNode *source)
{
    static const char *const revisions[] = {"rev", "tag", "branch"};
    Arena *arena = reader->arena;
    const char *path = yaml_text(source, "path");
    if (path) {
        bool editable = yaml_flag(source, "editable") || yaml_flag(source, "develop");
        return arena_printf(arena, "%s%s%s", editable ? "-e " : "",
                            path_absolute(arena, reader_beside(reader, path)),
                            package + strcspn(package, "["));
    }
    if (yaml_text(source, "url"))
        return arena_printf(arena, "%s @ %s", package, yaml_text(source, "url"));
    if (!yaml_text(source, "git"))
        return NULL;
    Text text = {.arena = arena};
    text_addf(&text, "%s @ git+%s", package, yaml_text(source, "git"));
    for (size_t i = 0; i < COUNT_OF(revisions); i++)
        if (yaml_text(source, revisions[i]))
            text_addf(&text, "@%s", yaml_text(source, revisions[i]));
    if (yaml_text(source, "subdirectory"))
        text_addf(&text, "#subdirectory=%s", yaml_text(source, "subdirectory"));
    return text_string(&text);
}

static bool read_requirement(Project *project, const YamlNode *entry, bool only_limits)
{
    RequestReader *reader = project->reader;
    Arena *arena = reader->arena;
    const char *text = str_trim(arena, entry->text);
    const char *name = arena_strndup(arena, text, strcspn(text, "[ =<>!~;@("));
    const char *rest = text + strlen(name);
    const char *extras = *rest == '[' ? arena_strndup(arena, rest, strcspn(rest, "]") + 1) : "";
    if (same_package(arena, name, yaml_text(find(project, "project"), "name"))) {
        StrList own = str_split(arena, extras, "[, ]");
        strlist_extend_unique(arena, &project->groups, &own);
        return true;
    }
    /* A package that uv takes from elsewhere must not be looked up on the index under its name. */
    const YamlNode *source = entry_named(arena, find(project, "tool.uv.sources"), name);
    source = source && source->kind == YAML_LIST ? source->first_child : source;
    if (yaml_flag(source, "workspace") && !only_limits) {
        strlist_add(
            arena, &reader->request->notes,
            arena_printf(arena, "%s is a member of the workspace; 'uv sync' installs it.", name));
        return true;
    }
    const char *placed =
        requirement_at_source(reader, arena_printf(arena, "%s%s", name, extras), source);
    if (placed && !only_limits)
        text =
            arena_printf(arena, "%s %s", placed, *placed == '-' ? "" : text + strcspn(text, ";"));
    return read_requirements_line(reader, str_trim(arena, text), reader_origin(reader, entry),
                                  only_limits);
}

static bool read_list(Project *project, const YamlNode *list, bool only_limits)
{
    RequestReader *reader = project->reader;
    if (list && list->kind != YAML_LIST)
        return YAML_FAIL(reader->error, list, "'%s' takes a list of requirements", list->key);
    YAML_EACH (entry, list) {
        if (yaml_text(entry, "include-group"))
            strlist_add_unique(reader->arena, &project->groups, yaml_text(entry, "include-group"));
        else if (!entry->text)
            return YAML_FAIL(reader->error, entry, "expected a requirement in quotes");
        else if (!read_requirement(project, entry, only_limits))
            return false;
    }
    return true;
}

static bool read_dynamic(Project *project)
{
    RequestReader *reader = project->reader;
    const YamlNode *dynamic = find(project, "project.dynamic");
    StrList fields = yaml_strings(reader->arena, dynamic);
    if (!strlist_has(&fields, "dependencies") || find(project, "tool.poetry.dependencies"))
        return true;
    StrList files =
        yaml_strings(reader->arena, find(project, "tool.setuptools.dynamic.dependencies.file"));
    LIST_EACH (file, &files)
        if (!read_requirements_file(reader, reader_beside(reader, *file), false))
            return false;
    return files.count ||
           YAML_FAIL(
               reader->error, dynamic,
               "the dependencies are worked out at build time; give -r the file that lists them");
}

static bool read_python(Project *project)
{
    RequestReader *reader = project->reader;
    const YamlNode *python = find(project, "project.requires-python");
    if (python && !python->text)
        return YAML_FAIL(reader->error, python, "'requires-python' takes a specifier in quotes");
    return !python ||
           read_requirements_line(reader, arena_printf(reader->arena, "python%s", python->text),
                                  reader_origin(reader, python), true);
}

static bool read_indexes(Project *project, const char *path)
{
    RequestReader *reader = project->reader;
    YAML_EACH (index, find(project, path)) {
        const char *option = yaml_flag(index, "default") ? "--index-url" : "--extra-index-url";
        if (yaml_text(index, "url") &&
            !read_requirements_line(
                reader, arena_printf(reader->arena, "%s %s", option, yaml_text(index, "url")),
                reader_origin(reader, index), false))
            return false;
    }
    return true;
}

static const char *const GROUP_TABLES[] = {"project.optional-dependencies", "dependency-groups",
                                           "tool.poetry.group", "tool.poetry.extras"};

static StrList group_names(const Project *project)
{
    StrList names = {0};
    for (size_t i = 0; i < COUNT_OF(GROUP_TABLES); i++)
        YAML_EACH (group, find(project, GROUP_TABLES[i]))
            if (group->key)
                strlist_add_unique(project->reader->arena, &names, group->key);
    return names;
}

/* Poetry's extras only name dependencies that are marked optional: those go to `optional`. */
static bool read_group(Project *project, const char *name, StrList *optional)
{
    RequestReader *reader = project->reader;
    Arena *arena = reader->arena;
    const YamlNode *found[COUNT_OF(GROUP_TABLES)];
    for (size_t i = 0; i < COUNT_OF(GROUP_TABLES); i++)
        found[i] = entry_named(arena, find(project, GROUP_TABLES[i]), name);
    if (!found[0] && !found[1] && !found[2] && !found[3]) {
        StrList names = group_names(project);
        return YAML_FAIL(reader->error, project->document, "no extra or group is named '%s'%s%s",
                         name, names.count ? "; it has " : "", strlist_prose(arena, &names, "and"));
    }
    StrList named = yaml_strings(arena, found[3]);
    strlist_extend(arena, optional, &named);
    return read_list(project, found[0], false) && read_list(project, found[1], false) &&
           read_poetry_table(reader, yaml_get(found[2], "dependencies"), &(StrList){0});
}

static void note_unread_groups(const Project *project, const char *path)
{
    Arena *arena = project->reader->arena;
    StrList names = group_names(project);
    if (names.count && !project->groups.count)
        strlist_add(
            arena, &project->reader->request->notes,
            arena_printf(
                arena, "The project's optional %s %s left out. To add one: -r %s",
                strlist_prose(arena, &names, "and"), names.count > 1 ? "are" : "is",
                str_shell_quote(arena, arena_printf(arena, "%s[%s]", path, names.items[0]))));
}

bool read_project_file(RequestReader *reader, const char *path, const StrList *groups)
{
    const char *text = reader_open(reader, path, LARGEST_PROJECT_FILE);
    Project project = {reader, text ? toml_parse(reader->arena, path, text, reader->error) : NULL};
    if (!project.document)
        return false;
    if (!find(&project, "project") && !find(&project, "tool.poetry") &&
        !find(&project, "dependency-groups"))
        return FAIL(reader->error,
                    "%s:1: it has no [project] or [tool.poetry] table, so it lists no dependencies",
                    path);
    strlist_extend(reader->arena, &project.groups, groups);
    note_unread_groups(&project, path);
    bool ok = read_python(&project) && read_indexes(&project, "tool.uv.index") &&
              read_indexes(&project, "tool.poetry.source") && read_dynamic(&project) &&
              read_list(&project, find(&project, "project.dependencies"), false) &&
              read_list(&project, find(&project, "tool.uv.constraint-dependencies"), true);
    StrList optional = {0};
    for (size_t i = 0; ok && i < project.groups.count; i++)
        ok = read_group(&project, project.groups.items[i], &optional);
    ok = ok && read_poetry_table(reader, find(&project, "tool.poetry.dependencies"), &optional);
    reader_close(reader);
    return ok;
}
