#include "sim/ops/scalar/resolve.h"

#include <fenv.h>

typedef const struct op_row *const *table_list;

static bool lists(const char *names, const char *name)
{
    size_t length = strlen(name);
    for (const char *at = strstr(names, name); at; at = strstr(at + 1, name))
        if ((at == names || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

static const struct op *listed(const char *name, table_list tables)
{
    for (; *tables; tables++)
        for (const struct op_row *row = *tables; row->names; row++)
            if (lists(row->names, name))
                return &row->op;
    return nullptr;
}

static bool read_rounding(struct op_name *name, const char *suffix)
{
    static const int modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
    static const char letters[] = "nzmp";
    if (!lists("rn rz rm rp rni rzi rmi rpi", suffix))
        return false;
    name->rounding = modes[strchr(letters, suffix[1]) - letters];
    name->integral = suffix[2] == 'i';
    return true;
}

/* An approximate form gives the nearest result, which lies within the error that it may have. */
static bool read_suffix(struct op_name *name, const char *suffix)
{
    enum ptx_type type = ptx_type_named(suffix, strlen(suffix));
    if (type != PTX_NO_TYPE && name->type_count < G_N_ELEMENTS(name->types))
        name->types[name->type_count++] = type;
    else if (strcmp(suffix, "ftz") == 0)
        name->ftz = true;
    else if (strcmp(suffix, "sat") == 0)
        name->sat = true;
    else
        return read_rounding(name, suffix) || lists("approx full", suffix);
    return true;
}

static bool take_apart(const char *text, struct op_name *name)
{
    *name = (struct op_name){.rounding = FE_TONEAREST};
    g_auto(GStrv) parts = g_strsplit(text, ".", -1);
    for (char **part = parts; *part; part++) {
        if (!**part)
            return false;
        if (part > parts && read_suffix(name, *part))
            continue;
        if (part > parts)
            g_strlcat(name->stem, ".", sizeof name->stem);
        if (g_strlcat(name->stem, *part, sizeof name->stem) >= sizeof name->stem)
            return false;
    }
    return name->type_count > 0;
}

static const struct op *listed_as(const char *stem, enum ptx_type type, table_list tables)
{
    g_autofree char *plain = g_strconcat(stem, ".", ptx_type_name(type), nullptr);
    return listed(plain, tables);
}

static const struct op *with_modifiers(const struct op_name *name, table_list tables)
{
    bool is_set = g_str_has_prefix(name->stem, "set.");
    if (name->type_count != (is_set ? 2 : 1))
        return nullptr;
    g_autofree char *stem = is_set ? g_strconcat("setp", name->stem + 3, nullptr) : g_strdup(name->stem);
    enum ptx_type type = name->types[name->type_count - 1];
    bool halves = type == PTX_F16 || type == PTX_F16X2;
    bool adjusted = name->ftz || name->sat || name->rounding != FE_TONEAREST;
    if (adjusted && !ptx_type_is_float(type))
        return nullptr;

    const struct op *base = listed_as(stem, halves ? PTX_F64 : type, tables);
    if (!base && halves)
        base = listed_as(stem, PTX_F32, tables);
    return base && (is_set || halves || adjusted) ? modified_op_new(base, name) : base;
}

static const struct op *resolve(const char *text, table_list tables)
{
    const struct op *op = listed(text, tables);
    if (op)
        return op;
    g_autofree char *meaning = alias_expand(text);
    if (meaning)
        return resolve(meaning, tables);
    struct op_name name;
    if (!take_apart(text, &name))
        return libm_op_new(text);
    if ((op = conversion_new(&name)) || (op = video_op_new(&name)))
        return op;
    return with_modifiers(&name, tables);
}

const struct op *op_resolve(const char *name, table_list tables)
{
    static GMutex lock;
    static GHashTable *known;
    if (!*name || strchr(name, ' '))
        return nullptr;

    g_mutex_lock(&lock);
    if (!known)
        known = g_hash_table_new(g_str_hash, g_str_equal);
    void *op = nullptr;
    if (!g_hash_table_lookup_extended(known, name, nullptr, &op)) {
        op = (void *)resolve(name, tables);
        g_hash_table_insert(known, g_strdup(name), op);
    }
    g_mutex_unlock(&lock);
    return op;
}
