#include "paste/explain.h"

#include <string.h>

#include "paste/weigh.h"

bool explain_scanned(Arena *arena, Catalog *catalog, Scanner *scanner, const Machine *known,
                     Explanation *explanation, Error *error)
{
    Facts facts = {.arena = arena};
    Tables tables;
    *explanation = (Explanation){0};
    if (!scanner_finish(scanner, &facts.sightings, error) || !tables_load(catalog, &tables, error))
        return false;
    LIST_EACH (sighting, &facts.sightings)
        derive_facts(arena, &tables, sighting);
    Portrait portrait = portrait_draw(&tables, known, &facts);
    /* A command that failed for its own reasons is not to be blamed on the machine's other faults.
     */
    weigh_evidence(&tables, &facts, &portrait, known != NULL, explanation);
    explanation->machine = portrait.machine;
    LIST_EACH (sighting, &facts.sightings)
        if (sighting_value(sighting, "failure") && !findings_have_error(&explanation->findings))
            explanation->unexplained = sighting->lines.items[0];
    return true;
}

bool explain_text(Arena *arena, Catalog *catalog, const char *text, const Machine *known,
                  Explanation *explanation, Error *error)
{
    const Signatures *signatures = signatures_load(catalog, error);
    if (!signatures)
        return false;
    Scanner *scanner = scanner_new(arena, signatures);
    scanner_feed(scanner, text, strlen(text));
    return explain_scanned(arena, catalog, scanner, known, explanation, error);
}
