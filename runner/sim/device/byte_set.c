#include "sim/device/byte_set.h"

#include <glib.h>
#include <string.h>

enum { WORD_BITS = 64 };

/* The bits of one word that lie from `start` to `end`, which must reach it. */
static uint64_t mask_of(uint64_t word, uint64_t start, uint64_t end)
{
    uint64_t from_start = word == start / WORD_BITS ? UINT64_MAX << start % WORD_BITS : UINT64_MAX;
    return word == end / WORD_BITS ? from_start & ~(UINT64_MAX << end % WORD_BITS) : from_start;
}

static uint64_t words_until(uint64_t end)
{
    return (end + WORD_BITS - 1) / WORD_BITS;
}

static uint64_t word_at(const struct byte_set *set, uint64_t word)
{
    return set->words ? set->words[word - set->first_word] : mask_of(word, set->start, set->end);
}

static void set_bits(struct byte_set *set, uint64_t start, uint64_t end)
{
    for (uint64_t word = start / WORD_BITS; word < words_until(end); word++)
        set->words[word - set->first_word] |= mask_of(word, start, end);
}

/* Leaves room on both sides, so that growing takes linear time. */
static void make_room(struct byte_set *set, uint64_t start, uint64_t end)
{
    uint64_t first = start / WORD_BITS, last = words_until(end), spare = (last - first) / 2;
    if (set->words && first >= set->first_word && last <= set->first_word + set->word_count)
        return;
    struct byte_set old = *set;
    set->first_word = first - MIN(first, spare);
    set->word_count = last + spare - set->first_word;
    set->words = g_new0(uint64_t, set->word_count);
    for (uint64_t word = old.start / WORD_BITS; word < words_until(old.end); word++)
        set->words[word - set->first_word] = word_at(&old, word);
    g_free(old.words);
}

void byte_set_add(struct byte_set *set, uint64_t start, uint64_t size)
{
    uint64_t end = start + size;
    if (set->start == set->end)
        set->start = set->end = start;
    if (set->words || start > set->end || end < set->start) {
        make_room(set, MIN(start, set->start), MAX(end, set->end));
        set_bits(set, start, end);
    }
    set->start = MIN(start, set->start);
    set->end = MAX(end, set->end);
}

void byte_set_clear(struct byte_set *set)
{
    g_free(set->words);
    *set = (struct byte_set){};
}

bool byte_set_equal(const struct byte_set *a, const struct byte_set *b)
{
    if (a->start != b->start || a->end != b->end)
        return false;
    for (uint64_t word = a->start / WORD_BITS; (a->words || b->words) && word < words_until(a->end); word++)
        if (word_at(a, word) != word_at(b, word))
            return false;
    return true;
}

bool byte_set_meet(const struct byte_set *a, const struct byte_set *b, uint64_t *offset)
{
    uint64_t start = MAX(a->start, b->start), end = MIN(a->end, b->end);
    for (uint64_t word = start / WORD_BITS; start < end && word < words_until(end); word++) {
        uint64_t both = word_at(a, word) & word_at(b, word);
        if (both) {
            *offset = word * WORD_BITS + (unsigned)__builtin_ctzll(both);
            return true;
        }
    }
    return false;
}
