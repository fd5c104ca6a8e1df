#include "sim/device/byte_set.h"

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

enum { SIZE = 2000, ROUNDS = 3000 };

static void fill(GRand *random, struct byte_set *set, bool plain[SIZE])
{
    for (int runs = g_rand_int_range(random, 1, 5); runs > 0; runs--) {
        int size = g_rand_int_range(random, 1, 140), start = g_rand_int_range(random, 0, SIZE - size + 1);
        byte_set_add(set, (uint64_t)start, (uint64_t)size);
        memset(plain + start, true, (size_t)size);
    }
}

static void sets_agree_with_plain_arrays(void **)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < ROUNDS; round++) {
        struct byte_set a = {}, b = {};
        bool plain_a[SIZE] = {}, plain_b[SIZE] = {};
        fill(random, &a, plain_a);
        fill(random, &b, plain_b);
        uint64_t expected = 0, found = SIZE;
        while (expected < SIZE && !(plain_a[expected] && plain_b[expected]))
            expected++;
        assert_int_equal(byte_set_meet(&a, &b, &found), expected < SIZE);
        assert_int_equal(found, expected);
        assert_int_equal(byte_set_equal(&a, &b), memcmp(plain_a, plain_b, SIZE) == 0);
        byte_set_clear(&a);
        byte_set_clear(&b);
    }
}

static void a_filled_gap_equals_one_run(void **)
{
    struct byte_set pieces = {}, whole = {};
    byte_set_add(&whole, 60, 200);
    byte_set_add(&pieces, 200, 60);
    byte_set_add(&pieces, 60, 4);
    assert_false(byte_set_equal(&pieces, &whole));
    byte_set_add(&pieces, 64, 136);
    assert_true(byte_set_equal(&pieces, &whole));
    byte_set_clear(&pieces);
}

int main()
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(sets_agree_with_plain_arrays),
                                       cmocka_unit_test(a_filled_gap_equals_one_run)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
