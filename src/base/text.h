/* Strings, string lists and a growing text buffer. Results live in the arena that was passed. */
#pragma once

#include "base/arena.h"

typedef LIST(const char *) StrList;

/* Start with `Text text = {.arena = arena};`. */
typedef struct {
    Arena *arena;
    char *bytes;
    size_t length;
    size_t capacity;
} Text;

void text_add(Text *text, const char *more);
void text_add_bytes(Text *text, const char *bytes, size_t length);
__attribute__((format(printf, 2, 3))) void text_addf(Text *text, const char *format, ...);
const char *text_string(const Text *text);

/* These four accept NULL, which equals only NULL and contains nothing. */
bool str_equal(const char *left, const char *right);
bool str_starts(const char *text, const char *prefix);
bool str_ends(const char *text, const char *suffix);
bool str_contains(const char *text, const char *part);

char *str_trim(Arena *arena, const char *text);
char *str_lower(Arena *arena, const char *text);
const char *str_replace(Arena *arena, const char *text, const char *from, const char *to);
/* Splits at any of `separators`, dropping empty pieces. */
StrList str_split(Arena *arena, const char *text, const char *separators);
/* Keeps empty lines, so that an index is a line number less one. */
StrList str_lines(Arena *arena, const char *text);
/* A whole decimal number and nothing else. */
bool str_to_long(const char *text, long *value);

/* Valid UTF-8 without control characters other than newline and tab: safe for a terminal. */
const char *str_printable(Arena *arena, const char *text);
/* One word for a POSIX shell, quoted only when it must be. */
const char *str_shell_quote(Arena *arena, const char *text);
/* The form in which Python compares package names (PEP 503). */
const char *str_package_name(Arena *arena, const char *name);

/* STRLIST(arena, "pip", "install") */
#define STRLIST(arena, ...) strlist_from(arena, (const char *const[]){__VA_ARGS__, NULL})
#define STRLIST_ADD(arena, list, ...)                                                              \
    strlist_add_all(arena, list, (const char *const[]){__VA_ARGS__, NULL})
StrList strlist_from(Arena *arena, const char *const *until_null);
void strlist_add_all(Arena *arena, StrList *list, const char *const *until_null);
void strlist_add(Arena *arena, StrList *list, const char *text);
void strlist_add_unique(Arena *arena, StrList *list, const char *text);
void strlist_extend(Arena *arena, StrList *list, const StrList *more);
void strlist_extend_unique(Arena *arena, StrList *list, const StrList *more);
bool strlist_has(const StrList *list, const char *text);
void strlist_sort(StrList *list);
const char *strlist_join(Arena *arena, const StrList *list, const char *separator);
/* "a, b and c", with `last` being "and" or "or". */
const char *strlist_prose(Arena *arena, const StrList *list, const char *last);
/* A command line that a person can paste. */
const char *strlist_shell(Arena *arena, const StrList *words);

/* Edits (a swap of neighbours is one) that turn one word into the other, ignoring case. */
size_t str_distance(const char *left, const char *right);
/* Up to `most` of `known` that `typed` could be a slip for, nearest first. */
StrList strlist_nearest(Arena *arena, const StrList *known, const char *typed, size_t most);
/* "; did you mean a or b?", or "" when nothing is near. */
const char *str_suggestion(Arena *arena, const StrList *known, const char *typed);
