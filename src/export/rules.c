#include "export/rules.h"

static const char *const KEYS[] = {"sources",      "source",     "tools",       "without_systemd",
                                   "pip_upgrades", "micromamba", "cuda_images", NULL};
static const char *const TOOL_NAMES[] = {"venv", "headers", "compiler",   "curl",       "gpg",
                                         "tar",  "useradd", "pip-module", "containers", NULL};
static const char *const TOOL_KEYS[] = {"packages", "gives", NULL};
static const char *const UPGRADE_KEYS[] = {"python", "packages", NULL};
static const char *const MICROMAMBA_KEYS[] = {"version", "client", "client_pythons", "files", NULL};
static const char *const FILE_KEYS[] = {"url", "sha256", NULL};
static const char *const IMAGES_KEYS[] = {"name", "systems", NULL};
static const char *const IMAGE_KEYS[] = {"tag", "cuda", NULL};

/* A map with every one of `keys` and no other. */
static bool check_whole(Arena *arena, const YamlNode *map, const char *const *keys, Error *error)
{
    if (!yaml_check_keys(arena, map, keys, error))
        return false;
    for (; *keys; keys++) {
        const YamlNode *value = yaml_get(map, *keys);
        bool is_group = str_equal(*keys, "packages") || str_equal(*keys, "files") ||
                        str_equal(*keys, "systems") || str_equal(*keys, "cuda");
        if (!value || (!is_group && value->kind != YAML_TEXT))
            return YAML_FAIL(error, map, "'%s' is missing", *keys);
    }
    return true;
}

static bool check_spec(Arena *arena, const YamlNode *node, Error *error)
{
    Spec spec;
    Error cause;
    return spec_parse(arena, node->text, SPEC_SERIES, &spec, &cause) ||
           YAML_FAIL(error, node, "%s", cause.message);
}

static bool check_tools(const ExportRules *rules, const YamlNode *tools, Error *error)
{
    YAML_EACH (system, tools) {
        if (!system_entry(&rules->systems->systems, system->key))
            return YAML_FAIL(error, system, "no system has this name");
        if (!yaml_check_keys(rules->arena, system, TOOL_NAMES, error))
            return false;
        YAML_EACH (tool, system)
            if (!yaml_check_keys(rules->arena, tool, TOOL_KEYS, error))
                return false;
    }
    return true;
}

static bool check_micromamba(Arena *arena, const YamlNode *node, Error *error)
{
    if (!check_whole(arena, node, MICROMAMBA_KEYS, error))
        return false;
    YAML_EACH (file, yaml_get(node, "files"))
        if (!check_whole(arena, file, FILE_KEYS, error))
            return false;
    return check_spec(arena, yaml_get(node, "client_pythons"), error);
}

static bool check_images(const ExportRules *rules, const YamlNode *node, Error *error)
{
    if (!check_whole(rules->arena, node, IMAGES_KEYS, error))
        return false;
    YAML_EACH (system, yaml_get(node, "systems")) {
        if (!rules_distro(rules, system->key))
            return YAML_FAIL(error, system, "no distribution has this name");
        if (!check_whole(rules->arena, system, IMAGE_KEYS, error))
            return false;
    }
    return true;
}

static bool check_layer(const ExportRules *rules, const YamlNode *layer, Error *error)
{
    Arena *arena = rules->arena;
    StrList sources = {0};
    if (!yaml_check_keys(arena, layer, KEYS, error) ||
        !catalog_sources(arena, layer, yaml_get(layer, "source"), &sources, error))
        return false;
    YAML_EACH (upgrade, yaml_get(layer, "pip_upgrades"))
        if (!check_whole(arena, upgrade, UPGRADE_KEYS, error) ||
            !check_spec(arena, yaml_get(upgrade, "python"), error))
            return false;
    const YamlNode *micromamba = yaml_get(layer, "micromamba");
    const YamlNode *images = yaml_get(layer, "cuda_images");
    return check_tools(rules, yaml_get(layer, "tools"), error) &&
           (!micromamba || check_micromamba(arena, micromamba, error)) &&
           (!images || check_images(rules, images, error));
}

const ExportRules *export_rules_load(Catalog *catalog, Error *error)
{
    Arena *arena = catalog_arena(catalog);
    ExportRules *rules = ARENA_NEW(arena, ExportRules);
    *rules = (ExportRules){.arena = arena, .systems = system_catalog_load(catalog, error)};
    if (!rules->systems || !catalog_layers(catalog, "export.yaml", &rules->layers, error))
        return NULL;
    LIST_EACH (layer, &rules->layers)
        if (!check_layer(rules, *layer, error))
            return NULL;
    return rules;
}

const YamlNode *rules_get(const ExportRules *rules, const char *key)
{
    LIST_EACH (layer, &rules->layers)
        if (yaml_get(*layer, key))
            return yaml_get(*layer, key);
    return NULL;
}

const Distro *rules_distro(const ExportRules *rules, const char *name)
{
    LIST_EACH (distro, rules->systems->distros)
        if (str_equal(distro->name, name))
            return distro;
    return NULL;
}

/* The system's own name, then those of the systems that it is like. */
static StrList lineage(const ExportRules *rules, const Distro *distro)
{
    StrList names = STRLIST(rules->arena, distro->name);
    for (size_t i = 0; i < names.count; i++) {
        const YamlNode *system = system_entry(&rules->systems->systems, names.items[i]);
        StrList likes = yaml_strings(rules->arena, yaml_get(system, "like"));
        strlist_extend_unique(rules->arena, &names, &likes);
    }
    return names;
}

bool rules_manager(const ExportRules *rules, const Distro *distro, PackageManager *manager)
{
    StrList names = lineage(rules, distro);
    LIST_EACH (name, &names) {
        const char *found = yaml_text(system_entry(&rules->systems->systems, *name), "manager");
        if (found)
            return package_manager_parse(found, manager);
    }
    return false;
}

static const YamlNode *find_tool(const ExportRules *rules, const Distro *distro, const char *tool)
{
    StrList names = lineage(rules, distro);
    LIST_EACH (name, &names) {
        LIST_EACH (layer, &rules->layers) {
            const YamlNode *found = yaml_get(yaml_get(yaml_get(*layer, "tools"), *name), tool);
            if (found)
                return found;
        }
    }
    return NULL;
}

SystemTool rules_tool(const ExportRules *rules, const Distro *distro, const char *name)
{
    Arena *arena = rules->arena;
    const YamlNode *node = find_tool(rules, distro, name);
    const char *python = distro->python ? distro->python : "3";
    SystemTool tool = {yaml_strings(arena, yaml_get(node, "packages")), yaml_text(node, "gives")};
    LIST_EACH (package, &tool.packages)
        *package = str_replace(arena, *package, "{python}", python);
    if (tool.gives)
        tool.gives = str_replace(arena, tool.gives, "{python}", python);
    return tool;
}

bool rules_allow(const ExportRules *rules, const YamlNode *map, const char *key,
                 const char *version)
{
    Spec spec;
    return version && spec_parse(rules->arena, yaml_text(map, key), SPEC_SERIES, &spec, NULL) &&
           spec_allows(&spec, version);
}
