/* Each paste in tests/pastes must give the id that heads it, as it is and however it is mangled. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "paste/explain.h"
#include "unit.h"

typedef struct {
    const char *label;
    const char *text;
} Paste;

static Arena *lasting;
static Catalog *catalog;
static LIST(Paste) pastes;

static void read_pastes(const char *path)
{
    StrList lines = str_lines(lasting, file_read_text(lasting, path, MIB, NULL));
    const char *label = NULL;
    Text text = {.arena = lasting};
    strlist_add(lasting, &lines, "");
    LIST_EACH (line, &lines) {
        if (str_starts(*line, "== ")) {
            label = *line + strlen("== ");
        } else if (**line) {
            text_addf(&text, "%s\n", *line);
        } else if (text.length) {
            LIST_PUSH(lasting, &pastes, (Paste){label, text_string(&text)});
            text = (Text){.arena = lasting};
        }
    }
}

static bool is_right(const char *label, const char *text)
{
    Arena *arena = arena_new();
    Explanation explanation;
    assert_true(explain_text(arena, catalog, text, NULL, &explanation, NULL));
    Findings findings = explanation.findings;
    const Finding *first = findings.count ? findings.items : NULL;
    bool right = first && str_equal(first->id, label) &&
                 (first->severity == SEVERITY_INFO || first->fix.count) && first->evidence.count;
    if (str_equal(label, "healthy"))
        right = !findings_have_error(&findings);
    else if (str_equal(label, "nothing"))
        right = !first;
    if (!right)
        fprintf(stderr, "expected %s, got %s, for:\n%.600s\n", label, first ? first->id : "nothing",
                text);
    arena_free(arena);
    return right;
}

static void each_paste_gives_its_id(void **state)
{
    (void)state;
    size_t wrong = 0;
    LIST_EACH (paste, &pastes)
        wrong += !is_right(paste->label, paste->text);
    assert_true(pastes.count > 300);
    assert_int_equal(wrong, 0);
}

/* What goes before and after each line. */
static const char *const FRAMES[][2] = {
    {"\033[1;31m", "\033[0m\n"},
    {"", "\r\n"},
    {"> ", "\n>\n"},
    {"    ", "   \n"},
    {"`", "`\n"},
    {"2025-03-04T05:06:07.1234567Z ", "\n"},
    {"[rank3]: ", "\n"},
    {"[1,0]<stderr>:", "\n"},
    {"\033[36m(Worker pid=77)\033[0m ", "\n"},
    {"Mar 04 05:06:07 node7 python[99]: ", "\n"},
    {"[  12.345678] ", "\n"},
    {"[0;31m", "[0m\n"},
    {"", "<br>"},
    {"", "\\n"},
};

static const char *framed(Arena *arena, const char *text, const char *const *frame)
{
    Text out = {.arena = arena};
    StrList lines = str_split(arena, text, "\n");
    LIST_EACH (line, &lines)
        text_addf(&out, "%s%s%s", frame[0], *line, frame[1]);
    return text_string(&out);
}

static const char *as_html(Arena *arena, const char *text)
{
    static const char *const ENTITIES[][2] = {{"&", "&amp;"},   {"<", "&lt;"},  {">", "&gt;"},
                                              {"\"", "&quot;"}, {"'", "&#39;"}, {"  ", " &nbsp;"}};
    for (size_t i = 0; i < COUNT_OF(ENTITIES); i++)
        text = str_replace(arena, text, ENTITIES[i][0], ENTITIES[i][1]);
    return arena_printf(arena, "<pre><code>%s</code></pre>", text);
}

static const char *collapsed(Arena *arena, const char *text)
{
    StrList words = str_split(arena, text, " \t");
    return strlist_join(arena, &words, " ");
}

/* As a terminal does, in the middle of a word. */
static const char *wrapped(Arena *arena, const char *text)
{
    enum { COLUMNS = 80 };
    Text out = {.arena = arena};
    for (size_t column = 0; *text; text++) {
        column = *text == '\n' ? 0 : column % COLUMNS + 1;
        text_addf(&out, "%c%s", *text, column == COLUMNS ? "\n" : "");
    }
    return text_string(&out);
}

static const char *amid_prose(Arena *arena, const char *text)
{
    return arena_printf(
        arena, "\xef\xbb\xbf次のエラーが出ました。\n```text\n%s```\n\xff\xc3(助けて\n", text);
}

static const char *with_curled_quotes(Arena *arena, const char *text)
{
    return str_replace(arena, str_replace(arena, text, "'", "\u2019"), "\"", "\u201d");
}

static const char *(*const MANGLERS[])(Arena *, const char *) = {as_html, collapsed, wrapped,
                                                                 amid_prose, with_curled_quotes};

/* Each paste meets two of the manglings, or with EVERY_MANGLING set, all of them. */
static void mangling_changes_nothing(void **state)
{
    size_t kinds = COUNT_OF(FRAMES) + COUNT_OF(MANGLERS);
    size_t stride = getenv("EVERY_MANGLING") ? 1 : (kinds + 1) / 2;
    size_t wrong = 0;
    LIST_EACH (paste, &pastes)
        for (size_t kind = (size_t)(paste - pastes.items) % stride; kind < kinds; kind += stride)
            wrong += !is_right(paste->label,
                               kind < COUNT_OF(FRAMES)
                                   ? framed(*state, paste->text, FRAMES[kind])
                                   : MANGLERS[kind - COUNT_OF(FRAMES)](*state, paste->text));
    assert_int_equal(wrong, 0);
}

/* The scanner works in blocks of 32 KiB, and in lines of 8 KiB. */
static void a_message_is_found_across_every_boundary(void **state)
{
    static const char MESSAGE[] = "NVRM: API mismatch: the client has the version 550.1, but\n"
                                  "NVRM: this kernel module has the version 535.2.\n";
    for (size_t before = 30 * KIB - 40; before < 32 * KIB + 200; before += 83) {
        Text text = {.arena = *state};
        while (text.length < before)
            text_add(&text, "step\n");
        text_addf(&text, "%s%*s.\n", MESSAGE, 4000, ".");
        assert_true(is_right("driver-library-mismatch", text_string(&text)));
    }
    for (int before = 8 * KIB - 60; before < (int)(8 * KIB); before += 7)
        assert_true(is_right("driver-library-mismatch",
                             arena_printf(*state, "%0*d %s", before, 0, MESSAGE)));
}

/* The prefilter passes over a key that it has seen a moment before. */
static void a_message_is_found_after_its_own_words(void **state)
{
    for (int gap = 0; gap < 2200; gap += 37)
        assert_true(
            is_right("driver-library-mismatch",
                     arena_printf(*state,
                                  "api mismatch, said the client\n%0*d\nNVRM: API mismatch: "
                                  "the client differs\n",
                                  gap, 0)));
}

int main(void)
{
    lasting = arena_new();
    catalog = catalog_open(lasting, NULL, NULL);
    StrList files = path_glob(lasting, getenv("TESTS"), "pastes/*.txt");
    LIST_EACH (file, &files)
        read_pastes(*file);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_paste_gives_its_id),
        ARENA_TEST(mangling_changes_nothing),
        ARENA_TEST(a_message_is_found_after_its_own_words),
        ARENA_TEST(a_message_is_found_across_every_boundary),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(lasting);
    return failed;
}
