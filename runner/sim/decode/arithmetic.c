/* arithmetic.c: decodes the instructions that only compute. */
#include "sim/decode/decoder.h"

#include <stdio.h>
#include <string.h>

enum { COST_PLAIN = 1, COST_DIVISION = 8, COST_FUNCTION = 40 };

static enum flow flow_of(const char *name, const struct op *op)
{
    static const struct {
        const char *prefix;
        enum flow flow;
    } flows[] = {
        {"selp.", FLOW_SELECTS},
        {"and.", FLOW_AND},
        {"or.", FLOW_OR},
        {"shl.", FLOW_MOVES_FIRST},
        {"shr.", FLOW_MOVES_FIRST},
        {"bfe.", FLOW_MOVES_FIRST},
        {"cvt.u", FLOW_MOVES_FIRST},
        {"cvt.s", FLOW_MOVES_FIRST},
        {"prmt.", FLOW_MOVES_FIRST_TWO},
        {"bfi.", FLOW_MOVES_FIRST_TWO},
        {"shf.", FLOW_MOVES_FIRST_TWO},
    };
    for (unsigned i = 0; i < G_N_ELEMENTS(flows); i++)
        if (g_str_has_prefix(name, flows[i].prefix))
            return flows[i].flow == FLOW_MOVES_FIRST &&
                           (ptx_type_is_float(op->source[0]) || strstr(name, ".sat"))
                       ? FLOW_MIXES
                       : flows[i].flow;
    return FLOW_MIXES;
}

static uint16_t cost_of(const char *name)
{
    if (name[0] == '_')
        return COST_FUNCTION;
    bool divides = g_str_has_prefix(name, "div") || g_str_has_prefix(name, "rem") || strstr(name, "sqrt");
    return divides ? COST_DIVISION : COST_PLAIN;
}

static unsigned source_count(const struct op *op)
{
    unsigned count = 0;
    while (op && count < OP_SOURCES && op->source[count] != PTX_NO_TYPE)
        count++;
    return count;
}

uint32_t apply_operation(struct decoder *d, const char *name, const struct op *op, const uint32_t *sources)
{
    if (!op)
        return decoder_refuse(d, nullptr);
    struct instruction instruction = {.action = DO_COMPUTE,
                                      .op = op,
                                      .variant = (uint8_t)flow_of(name, op),
                                      .cost = cost_of(name),
                                      .source_count = (uint8_t)source_count(op)};
    for (unsigned i = 0; i < instruction.source_count; i++)
        instruction.source[i] = resize(d, sources[i], lane_size(op->source[i]));
    return emit_value(d, lane_size(op->result), instruction);
}

/* Applies an operation to the instruction's operands from the second on. */
static uint32_t apply_to_operands(struct decoder *d, const char *name, const struct op *op)
{
    uint32_t sources[OP_SOURCES] = {};
    for (unsigned i = 0; i < source_count(op); i++)
        sources[i] = read_operand(d, operand(d, i + 1), op->source[i]);
    return apply_operation(d, name, op, sources);
}

void decode_operation(struct decoder *d)
{
    if (ptx_has(d->ptx, "cc")) {
        decode_carry(d);
        return;
    }
    const struct op *op = op_find(d->ptx->name);
    if (!op || d->ptx->operand_count != source_count(op) + 1) {
        d->failed = true;
        return;
    }
    write_operand(d, operand(d, 0), apply_to_operands(d, d->ptx->name, op), op->result);
}

/* Like compute(), for a name that ends in a number of bits. */
static uint32_t compute_sized(struct decoder *d, const char *stem, unsigned bits, uint32_t a, uint32_t b,
                              uint32_t c)
{
    char name[32];
    snprintf(name, sizeof name, "%s%u", stem, bits);
    return compute(d, name, a, b, c);
}

static uint32_t pack(struct decoder *d, const struct ptx_operand *parts, unsigned bits)
{
    unsigned part_bits = bits / MAX(parts->item_count, 1), lane_bits = MAX(bits, 32);
    uint32_t whole = 0;
    for (unsigned i = 0; i < MAX(parts->item_count, 1); i++) {
        uint32_t part = read_operand(d, item(d, parts, i),
                                     part_bits == 64   ? PTX_B64
                                     : part_bits == 32 ? PTX_B32
                                                       : PTX_B16);
        if (i > 0)
            part = compute_sized(d, "shl.b", lane_bits, part, constant(d, 4, (uint64_t)i * part_bits), 0);
        whole = i > 0 ? compute_sized(d, "or.b", lane_bits, whole, part, 0) : part;
    }
    return whole;
}

static void unpack(struct decoder *d, const struct ptx_operand *parts, uint32_t whole, unsigned bits)
{
    unsigned part_bits = bits / MAX(parts->item_count, 1);
    for (unsigned i = 0; i < parts->item_count; i++) {
        uint32_t part =
            i ? compute_sized(d, "shr.u", MAX(bits, 32), whole, constant(d, 4, (uint64_t)i * part_bits), 0)
              : whole;
        if (part_bits < 32)
            part = compute_sized(d, "cvt.u32.u", part_bits, part, 0, 0);
        write_operand(d, &parts->items[i], part, PTX_B32);
    }
}

/* Also cvta: all state spaces share one address space. */
void decode_move(struct decoder *d)
{
    const struct ptx_operand *to = operand(d, 0), *from = operand(d, 1);
    enum ptx_type type = d->ptx->types[0];
    unsigned bits = 8 * ptx_type_size(type);
    uint32_t value = from->kind == PTX_LIST ? pack(d, from, bits) : read_operand(d, from, type);
    if (to->kind == PTX_LIST)
        unpack(d, to, value, bits);
    else
        write_operand(d, to, value, type);
}

/* setp, with its optional second result and its optional third source. */
void decode_compare(struct decoder *d)
{
    static const char *const suffixes[] = {"and", "or", "xor", nullptr};
    int joining = which_suffix(d, suffixes);
    g_autoptr(GString) name = g_string_new(d->ptx->name);
    char joiner[16] = "";
    if (joining >= 0) {
        snprintf(joiner, sizeof joiner, ".%s.", suffixes[joining]);
        g_string_replace(name, joiner, ".", 1);
        snprintf(joiner, sizeof joiner, "%s.pred", suffixes[joining]);
    }
    const struct ptx_operand *to = operand(d, 0);
    unsigned count = to->kind == PTX_LIST ? 2 : 1;
    uint32_t results[2] = {apply_to_operands(d, name->str, op_find(name->str))};
    d->failed |= count == 2 && d->ptx->types[0] == PTX_F16X2;
    if (count == 2)
        results[1] = compute(d, "not.pred", results[0], 0, 0);
    for (unsigned i = 0; i < count && joining >= 0; i++)
        results[i] = compute(d, joiner, results[i], read_operand(d, operand(d, 3), PTX_PRED), 0);
    for (unsigned i = 0; i < count; i++)
        write_operand(d, item(d, to, i), results[i], PTX_PRED);
}

static uint32_t lies_within(struct decoder *d, uint32_t address, uint64_t base, uint64_t size)
{
    uint32_t offset = compute(d, "sub.s64", address, constant(d, 8, base), 0);
    return compute(d, "setp.lt.u64", offset, constant(d, 8, size), 0);
}

void decode_space_test(struct decoder *d)
{
    uint32_t address = read_operand(d, operand(d, 1), PTX_U64), inside = 0;
    if (d->ptx->space == PTX_SHARED)
        inside = lies_within(d, address, SHARED_ADDRESS_BASE, SHARED_SLOTS * SHARED_SLOT_BYTES);
    else if (d->ptx->space == PTX_LOCAL)
        inside = lies_within(d, address, LOCAL_ADDRESS_BASE, PARAMETER_ADDRESS_BASE - LOCAL_ADDRESS_BASE);
    else if (d->ptx->space == PTX_GLOBAL)
        inside = compute(d, "setp.ge.u64", address, constant(d, 8, DEVICE_ADDRESS_BASE), 0);
    else
        d->failed = true;
    write_operand(d, operand(d, 0), inside, PTX_PRED);
}

/* add.cc, addc, sub.cc, subc, mad.cc and madc. The flag is a predicate, and for sub it is the borrow. */
void decode_carry(struct decoder *d)
{
    enum ptx_type type = d->ptx->types[0];
    unsigned bits = 8 * ptx_type_size(type), size = lane_size(type);
    bool subtracts = d->ptx->opcode[0] == 's';
    const char *step = subtracts ? "sub.s" : "add.s", *wrapped = subtracts ? "setp.gt.u" : "setp.lt.u";
    uint32_t a = read_operand(d, operand(d, 1), type), b = read_operand(d, operand(d, 2), type);
    if (d->ptx->opcode[0] == 'm') {
        const char *product = !ptx_has(d->ptx, "hi")     ? "mul.lo.s"
                              : ptx_type_is_signed(type) ? "mul.hi.s"
                                                         : "mul.hi.u";
        a = compute_sized(d, product, bits, a, b, 0);
        b = read_operand(d, operand(d, 3), type);
    }
    uint32_t sum = compute_sized(d, step, bits, a, b, 0);
    uint32_t carry = compute_sized(d, wrapped, bits, sum, a, 0);
    if (g_str_has_suffix(d->ptx->opcode, "c")) {
        uint32_t partial = sum;
        uint32_t incoming =
            compute_sized(d, "selp.b", bits, constant(d, size, 1), constant(d, size, 0), d->carry);
        sum = compute_sized(d, step, bits, partial, incoming, 0);
        carry = compute(d, "or.pred", carry, compute_sized(d, wrapped, bits, sum, partial, 0), 0);
    }
    if (ptx_has(d->ptx, "cc"))
        emit(d, move_instruction(d->carry, carry));
    write_operand(d, operand(d, 0), sum, type);
}
