/* PTX gives an instruction one line, which must be the user's even when it was inlined from a library. */
#include "base/paths.h"
#include "compile/marker/steps.h"

#include <string.h>

const char *file_of_scope(Metadata scope)
{
    unsigned length;
    return LLVMDIFileGetFilename(LLVMDIScopeGetFile(scope), &length);
}

bool is_user_scope(struct ir *ir, Metadata scope)
{
    for (const char *const *folder = ir->system_folders; scope && *folder; folder++)
        if (g_str_has_prefix(file_of_scope(scope), *folder))
            return false;
    return scope != nullptr;
}

void move_to_user_line(struct ir *ir, Value instruction)
{
    Metadata location = LLVMInstructionGetDebugLoc(instruction);
    while (location && !is_user_scope(ir, LLVMDILocationGetScope(location)))
        location = LLVMDILocationGetInlinedAt(location);
    LLVMInstructionSetDebugLoc(instruction, location);
}

/* Drops comments, and the "./" that the compilation folder puts before each relative file name. */
char *tidy_ptx(const char *text, size_t length)
{
    GString *tidy = g_string_sized_new(length);
    for (const char *line = text, *end; (end = memchr(line, '\n', text + length - line)); line = end + 1) {
        const char *start = line + strspn(line, " \t");
        if (start == end || strncmp(start, "//", 2) == 0)
            continue;
        const char *name = strncmp(start, ".file", 5) == 0 ? memchr(start, '"', end - start) : nullptr;
        if (name) {
            g_string_append_len(tidy, line, name + 1 - line);
            line = path_skip_dots(name + 1);
        }
        g_string_append_len(tidy, line, end + 1 - line);
    }
    return g_string_free(tidy, false);
}
