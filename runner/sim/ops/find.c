#include "sim/ops/scalar/resolve.h"

const struct op *op_find(const char *name)
{
    static const struct op_row *const tables[] = {
        integer_ops,      compare_ops,   real_ops,   convert_ops, maths_ops,  bit_ops, half_ops,
        rare_integer_ops, rare_real_ops, xorwow_ops, mrg_ops,     int128_ops, nullptr,
    };
    return op_resolve(name, tables);
}
