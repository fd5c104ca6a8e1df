#include <culab/lab.h>

static void prepare(struct culab_case *c)
{
    int n = culab_param(c, "n"), hot_percent = culab_param(c, "hot_percent");
    int limit = culab_random_int(c, 30, 40);
    int *readings = culab_input(c, "readings", CULAB_I32, culab_vector(n), CULAB_DEVICE);
    int *count = culab_output(c, "count", CULAB_I32, culab_scalar(), CULAB_DEVICE);
    culab_pass_int(c, "n", n);
    culab_pass_int(c, "limit", limit);
    culab_pass_int(c, "threads", culab_param(c, "threads"));
    for (int i = 0; i < n; i++) {
        /* The last never counts, so that n is never the answer. */
        int is_hot = culab_random_int(c, 1, 100) <= hot_percent && i < n - 1;
        readings[i] = is_hot ? limit + culab_random_int(c, 1, 30) : limit - culab_random_int(c, 0, 30);
        *count += readings[i] > limit;
    }
}

CULAB_LAB(prepare)
