/* flow.c: lays code out in a weak topological order (Bourdoncle, 1993), in which every loop is
 * contiguous and comes before the code that it leads to. */
#include "sim/decode/passes.h"

constexpr uint32_t FINISHED = UINT32_MAX;

/* A block is known by its first instruction. */
struct layout {
    GArray *code;
    bool *leads;
    uint32_t *number; /* 0 until visited */
    uint32_t visits;
    GArray *stack;
    GArray *order; /* of struct placement, last first */
};

struct placement {
    uint32_t block;
    bool closes_loop; /* the backward jump to `block`, not the block itself */
};

unsigned successors(const GArray *code, uint32_t pc, uint32_t next[2])
{
    const struct instruction *instruction = instruction_at(code, pc);
    next[0] = instruction_jumps(instruction) ? instruction->target : pc + 1;
    next[1] = instruction->otherwise;
    if (instruction->action == DO_BRANCH)
        return 2;
    return instruction->action == DO_JUMP || !instruction_ends_flow(instruction);
}

static uint32_t past_jumps(const GArray *code, uint32_t pc)
{
    for (int hops = 0; hops < 8 && instruction_at(code, pc)->action == DO_JUMP; hops++)
        pc = instruction_at(code, pc)->target;
    return pc;
}

static void find_blocks(struct layout *layout)
{
    layout->leads[0] = true;
    for (uint32_t pc = 0; pc < layout->code->len; pc++) {
        struct instruction *instruction = instruction_at(layout->code, pc);
        if (instruction_ends_flow(instruction))
            layout->leads[pc + 1] = true;
        if (instruction_jumps(instruction))
            layout->leads[instruction->target = past_jumps(layout->code, instruction->target)] = true;
        if (instruction->action == DO_BRANCH)
            layout->leads[instruction->otherwise = past_jumps(layout->code, instruction->otherwise)] = true;
    }
}

static uint32_t last_of(const struct layout *layout, uint32_t block)
{
    while (!layout->leads[block + 1])
        block++;
    return block;
}

static uint32_t pop(GArray *stack)
{
    uint32_t top = g_array_index(stack, uint32_t, stack->len - 1);
    g_array_set_size(stack, stack->len - 1);
    return top;
}

static void prepend(struct layout *layout, uint32_t block, bool closes_loop)
{
    struct placement step = {block, closes_loop};
    g_array_append_val(layout->order, step);
}

/* Returns the lowest number that the block reaches. */
static uint32_t visit(struct layout *layout, uint32_t block)
{
    uint32_t next[2], head = layout->number[block] = ++layout->visits;
    unsigned count = successors(layout->code, last_of(layout, block), next);
    bool loops = false;
    g_array_append_val(layout->stack, block);
    for (unsigned i = 0; i < count; i++) {
        uint32_t reached = layout->number[next[i]] ? layout->number[next[i]] : visit(layout, next[i]);
        loops |= reached <= head;
        head = MIN(head, reached);
    }
    if (head != layout->number[block])
        return head;
    layout->number[block] = FINISHED;
    for (uint32_t inner; (inner = pop(layout->stack)) != block;)
        layout->number[inner] = 0;
    if (loops) {
        prepend(layout, block, true);
        for (unsigned i = 0; i < count; i++)
            if (!layout->number[next[i]])
                visit(layout, next[i]);
    }
    prepend(layout, block, false);
    return FINISHED;
}

static void append_step(const struct layout *layout, struct placement step, GArray *out)
{
    uint32_t last = last_of(layout, step.block);
    const struct instruction *ending = instruction_at(layout->code, last);
    if (!step.closes_loop)
        g_array_append_vals(out, instruction_at(layout->code, step.block), last + 1 - step.block);
    if (step.closes_loop || !instruction_ends_flow(ending)) {
        struct instruction jump = {
            .action = DO_JUMP, .target = step.closes_loop ? step.block : last + 1, .place = ending->place};
        g_array_append_val(out, jump);
    }
}

void append_in_flow_order(struct program *program, GArray *code)
{
    g_autofree bool *leads = g_new0(bool, code->len + 1);
    g_autofree uint32_t *number = g_new0(uint32_t, code->len);
    g_autoptr(GArray) stack = g_array_new(false, false, sizeof(uint32_t));
    g_autoptr(GArray) order = g_array_new(false, false, sizeof(struct placement));
    struct layout layout = {.code = code, .leads = leads, .number = number, .stack = stack, .order = order};
    find_blocks(&layout);
    visit(&layout, 0);

    g_autofree uint32_t *start = g_new0(uint32_t, code->len);
    g_autofree uint32_t *loop_end = g_new0(uint32_t, code->len);
    uint32_t entry = program->code->len;
    while (order->len) {
        struct placement step = g_array_index(order, struct placement, order->len - 1);
        g_array_set_size(order, order->len - 1);
        (step.closes_loop ? loop_end : start)[step.block] = program->code->len;
        append_step(&layout, step, program->code);
    }
    /* Lanes that go round again first wait at the loop's end for those still in its body. */
    for (uint32_t pc = entry; pc < program->code->len; pc++) {
        struct instruction *jump = instruction_at(program->code, pc);
        uint32_t *targets[] = {&jump->target, &jump->otherwise};
        for (unsigned i = 0; i < (jump->action == DO_BRANCH ? 2 : jump->action == DO_JUMP); i++) {
            uint32_t block = *targets[i];
            *targets[i] = start[block] <= pc && pc < loop_end[block] ? loop_end[block] : start[block];
        }
    }
}

uint32_t *number_stretches(const struct program *program)
{
    const GArray *code = program->code;
    uint32_t *stretch = g_new0(uint32_t, code->len + 1);
    for (uint32_t pc = 0; pc < code->len; pc++) {
        const struct instruction *instruction = instruction_at(code, pc);
        bool waits = instruction->action >= DO_COLLECTIVE && instruction->action <= DO_CALL;
        stretch[pc] |= waits;
        stretch[pc + 1] |= waits || instruction_ends_flow(instruction);
        if (instruction_jumps(instruction))
            stretch[instruction->target] = true;
        if (instruction->action == DO_BRANCH)
            stretch[instruction->otherwise] = true;
    }
    stretch[0] = 1;
    for (uint32_t pc = 1; pc <= code->len; pc++)
        stretch[pc] += stretch[pc - 1];
    return stretch;
}
