#include "sim/runtime/stand_ins.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

struct stand_in {
    const struct symbol *variable;
    size_t size;
    bool is_assigned;              /* and that is not yet reported or excused */
    uint64_t frames[FAULT_FRAMES]; /* of the first access */
    struct stand_in *next;
};

static struct stand_in *stand_ins;
static _Atomic unsigned assigned_count;

static void protect(const struct stand_in *stand_in, int protection)
{
    mprotect((void *)stand_in->variable->host, stand_in->size, protection);
}

void stand_in_watch(const struct symbol *variable, size_t size)
{
    /* Those are the ones that compile/stand_ins.c gives pages. The rest are constants, or managed. */
    if (!program_has_zeroed((uintptr_t)variable->host) || (uintptr_t)variable->host % page_size() != 0)
        return;
    struct stand_in *stand_in = malloc(sizeof *stand_in);
    if (!stand_in)
        abort();
    *stand_in = (struct stand_in){.variable = variable, .size = page_ceiling(size), .next = stand_ins};
    stand_ins = stand_in;
    protect(stand_in, PROT_NONE);
}

/* Opens the stand-in that holds `address`, if one does. */
static struct stand_in *open_at(uintptr_t address)
{
    struct stand_in *stand_in = program_has_zeroed(address) ? stand_ins : nullptr;
    while (stand_in && address - (uintptr_t)stand_in->variable->host >= stand_in->size)
        stand_in = stand_in->next;
    if (stand_in)
        protect(stand_in, PROT_READ | PROT_WRITE);
    return stand_in;
}

static void set_assigned(struct stand_in *stand_in, bool is_assigned)
{
    connection_lock();
    assigned_count += is_assigned - stand_in->is_assigned;
    stand_in->is_assigned = is_assigned;
    connection_unlock();
}

static void report(const struct stand_in *stand_in, struct api_call call)
{
    const struct symbol *variable = stand_in->variable;
    struct request request = {.kind = REQUEST_USED_BY_HOST,
                              .symbol = {.unit = variable->unit, .is_assigned = stand_in->is_assigned}};
    memcpy(request.symbol.frames, stand_in->frames, sizeof stand_in->frames);
    ask_with(call, request, variable->name, strlen(variable->name), nullptr);
}

bool stand_in_touched(uintptr_t address, bool is_read)
{
    struct stand_in *stand_in = open_at(address);
    if (!stand_in || connection_is_mine())
        return stand_in;
    sites_on_stack(stand_in->frames);
    if (is_read)
        report(stand_in, (struct api_call){"", 0});
    else
        set_assigned(stand_in, true);
    return true;
}

void stand_in_copied(const void *pointer)
{
    struct stand_in *stand_in = open_at((uintptr_t)pointer);
    if (stand_in)
        set_assigned(stand_in, false);
}

void stand_ins_report_assigned(struct api_call launch)
{
    for (struct stand_in *stand_in = stand_ins; stand_in && assigned_count > 0; stand_in = stand_in->next) {
        if (stand_in->is_assigned)
            report(stand_in, launch);
        set_assigned(stand_in, false);
    }
}
