/* From pasted text to findings: the facts and symptoms in it, judged by doctor's rules. */
#pragma once

#include "catalog/catalog.h"
#include "diagnose/finding.h"
#include "machine/machine.h"
#include "paste/scan.h"

typedef struct {
    Findings findings;
    StrList candidates; /* when the text does not decide the first finding: its id and the others */
    const char *deciding_command;
    Machine machine;         /* as far as the text shows it */
    const char *unexplained; /* a line that reports a failure, when no finding is an error */
} Explanation;

/* `known` is the machine that printed `text`, or NULL; what it knows wins over the text. No
 * finding means that nothing was recognised. False only when the catalogue is faulty. */
bool explain_text(Arena *arena, Catalog *catalog, const char *text, const Machine *known,
                  Explanation *explanation, Error *error);

/* The same for text that was fed to a scanner, which this ends. */
bool explain_scanned(Arena *arena, Catalog *catalog, Scanner *scanner, const Machine *known,
                     Explanation *explanation, Error *error);
