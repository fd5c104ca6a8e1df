#include "base/pattern.h"

GRegex *pattern_new(const char *pattern)
{
    return g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW | G_REGEX_DUPNAMES, 0, nullptr);
}

char *text_find(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = pattern_new(pattern);
    g_autoptr(GMatchInfo) match = nullptr;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : nullptr;
}
