/* String lists, and finding the entry that a mistyped word was meant to be. */
#include "base/text.h"

#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { LONGEST_COMPARED_WORD = 96 };

void strlist_add(Arena *arena, StrList *list, const char *text)
{
    LIST_PUSH(arena, list, text);
}

void strlist_add_all(Arena *arena, StrList *list, const char *const *until_null)
{
    while (*until_null)
        strlist_add(arena, list, *until_null++);
}

StrList strlist_from(Arena *arena, const char *const *until_null)
{
    StrList list = {0};
    strlist_add_all(arena, &list, until_null);
    return list;
}

void strlist_add_unique(Arena *arena, StrList *list, const char *text)
{
    if (!strlist_has(list, text))
        strlist_add(arena, list, text);
}

void strlist_extend(Arena *arena, StrList *list, const StrList *more)
{
    LIST_EACH (text, more)
        strlist_add(arena, list, *text);
}

void strlist_extend_unique(Arena *arena, StrList *list, const StrList *more)
{
    LIST_EACH (text, more)
        strlist_add_unique(arena, list, *text);
}

bool strlist_has(const StrList *list, const char *text)
{
    LIST_EACH (item, list)
        if (str_equal(*item, text))
            return true;
    return false;
}

static int compare_strings(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void strlist_sort(StrList *list)
{
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, compare_strings);
}

static const char *join(Arena *arena, const StrList *list, const char *separator, const char *last)
{
    Text text = {.arena = arena};
    for (size_t i = 0; i < list->count; i++) {
        if (i)
            text_add(&text, i + 1 == list->count ? last : separator);
        text_add(&text, list->items[i]);
    }
    return text_string(&text);
}

const char *strlist_join(Arena *arena, const StrList *list, const char *separator)
{
    return join(arena, list, separator, separator);
}

const char *strlist_prose(Arena *arena, const StrList *list, const char *last)
{
    return join(arena, list, ", ", arena_printf(arena, " %s ", last));
}

const char *strlist_shell(Arena *arena, const StrList *words)
{
    StrList quoted = {0};
    LIST_EACH (word, words)
        strlist_add(arena, &quoted, str_shell_quote(arena, *word));
    return strlist_join(arena, &quoted, " ");
}

static bool same_letter(char left, char right)
{
    return tolower((unsigned char)left) == tolower((unsigned char)right);
}

size_t str_distance(const char *left, const char *right)
{
    size_t rows = strlen(left);
    size_t columns = strlen(right);
    if (rows >= LONGEST_COMPARED_WORD || columns >= LONGEST_COMPARED_WORD)
        return SIZE_MAX;

    unsigned char cost[LONGEST_COMPARED_WORD][LONGEST_COMPARED_WORD];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            int best = (int)(i + j);
            if (i && j)
                best = MIN(cost[i - 1][j - 1] + !same_letter(left[i - 1], right[j - 1]),
                           MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(left[i - 1], right[j - 2]) &&
                same_letter(left[i - 2], right[j - 1]))
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (unsigned char)best;
        }
    }
    return cost[rows][columns];
}

StrList strlist_nearest(Arena *arena, const StrList *known, const char *typed, size_t most)
{
    size_t *distances = ARENA_ARRAY(arena, size_t, known->count);
    for (size_t i = 0; i < known->count; i++)
        distances[i] = strlen(typed) > 2 && str_starts(known->items[i], typed)
                           ? 1
                           : str_distance(typed, known->items[i]);

    StrList nearest = {0};
    size_t farthest = MIN(1 + strlen(typed) / 4, 4);
    for (size_t distance = 0; distance <= farthest; distance++)
        for (size_t i = 0; i < known->count && nearest.count < most; i++)
            if (distances[i] == distance)
                strlist_add_unique(arena, &nearest, known->items[i]);
    return nearest;
}

const char *str_suggestion(Arena *arena, const StrList *known, const char *typed)
{
    StrList nearest = strlist_nearest(arena, known, typed, 3);
    if (!nearest.count)
        return "";
    return arena_printf(arena, "; did you mean %s?", strlist_prose(arena, &nearest, "or"));
}
