/* culab-ptx LIBLLVM BITCODE PTX SYSTEM_FOLDER...: turns clang's unoptimised device code into PTX to simulate.
 *
 * Plain optimisation erases the mistakes that culab looks for and invents races, and unoptimised code is
 * several times slower. So the code is first brought into registers, then marked, and only then optimised.
 * It is a program of its own so that it can be limited and confined like the compiler.
 */
#include "compile/marker/steps.h"
#include "compile/target.h"

#include <stdio.h>
#include <unistd.h>

static const char *const llvm_options[] = {
    "culab-ptx",
    /* Equal instructions in two branches, barriers above all, must stay two. */
    "-enable-tail-merge=false",
    "-hoist-common-insts=false",
    "-sink-common-insts=false",
    "-disable-nvptx-load-store-vectorizer",
    "-disable-block-placement",
    "-nvptx-fma-level=2",
    /* From LLVM 20 on, a dense switch would become brx.idx, which is not simulated. */
    "-min-jump-table-entries=1000000000",
    /* Unrolling removes most index checks. */
    "-unroll-threshold=1000",
};

static bool run_passes(struct ir *ir, TargetMachine machine, const char *passes, GError **error)
{
    Failure failure = LLVMRunPasses(ir->module, passes, machine, LLVMCreatePassBuilderOptions());
    return !failure || fail(error, STATUS_CANNOT, "%s", LLVMGetErrorMessage(failure));
}

static bool mark_and_optimise(struct ir *ir, TargetMachine machine, GError **error)
{
    reject_host_only(ir);
    ir_visit(ir, mark_user_volatile);
    ir_visit(ir, mark_index);
    ir_visit(ir, excuse_bit_field);
    keep_heap_calls(ir);
    mark_declarations(ir);
    choose_inlining(ir);
    if (!run_passes(ir, machine, "function(mem2reg),always-inline,globaldce", error))
        return false;

    ir_visit(ir, drop_lifetime);
    if (!run_passes(ir, machine, "function(mem2reg)", error))
        return false;

    localise_builtin_variables(ir);
    ir_visit(ir, expand_copy);
    ir_visit(ir, keep_overrun_local);
    if (!run_passes(ir, machine, "function(sroa,sroa)", error))
        return false;

    guard_locals(ir);
    ir_visit(ir, list_unset_reads);
    finish_copy_brackets(ir);
    ir_visit(ir, freeze_access);
    if (!run_passes(ir, machine, "default<O2>", error))
        return false;

    allow_merging_index_checks(ir);
    if (!run_passes(ir, machine, "function(early-cse)", error))
        return false;

    ir_visit(ir, lower_index_check);
    ir_visit(ir, drop_lifetime);
    ir_visit(ir, thaw_local_access);
    ir_visit(ir, lower_unset);
    ir_visit(ir, lower_int128);
    ir_visit(ir, shield_wide_product);
    ir_visit(ir, move_to_user_line);
    return true;
}

static TargetMachine new_machine(const char *triple, GError **error)
{
    LLVMInstallFatalErrorHandler(report_fatal_error);
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
    LLVMParseCommandLineOptions(G_N_ELEMENTS(llvm_options), llvm_options, "");
    Target target;
    char *message;
    if (LLVMGetTargetFromTriple(triple, &target, &message)) {
        fail(error, STATUS_CANNOT, "%s", message);
        return nullptr;
    }
    return LLVMCreateTargetMachine(target, triple, SIM_ARCHITECTURE, SIM_PTX_FEATURE, /* -O2 */ 2, 0, 0);
}

static bool read_module(struct ir *ir, const char *path, GError **error)
{
    Buffer bitcode;
    char *message;
    if (LLVMCreateMemoryBufferWithContentsOfFile(path, &bitcode, &message))
        return fail(error, STATUS_CANNOT, "%s: %s", path, message);
    ir->context = LLVMContextCreate();
    if (LLVMParseBitcodeInContext2(ir->context, bitcode, &ir->module))
        return fail(error, STATUS_CANNOT, "%s is not bitcode", path);
    ir->layout = LLVMGetModuleDataLayout(ir->module);
    ir->builder = LLVMCreateBuilderInContext(ir->context);
    return true;
}

static bool write_ptx(struct ir *ir, TargetMachine machine, const char *path, GError **error)
{
    Buffer buffer;
    char *message;
    if (LLVMTargetMachineEmitToMemoryBuffer(machine, ir->module, /* as text */ 0, &message, &buffer))
        return fail(error, STATUS_CANNOT, "%s", message);
    g_autofree char *tidy = tidy_ptx(LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer));
    g_autofree char *ptx = repair_bit_fields(tidy);
    return g_file_set_contents_full(path, ptx, -1, G_FILE_SET_CONTENTS_NONE, 0644, error);
}

static enum status translate(char **argv, GError **error)
{
    struct ir ir = {.system_folders = (const char *const *)argv + 4,
                    .declarations = g_array_new(false, false, sizeof(struct unset_variable))};
    if (!llvm_load(argv[1], error) || !read_module(&ir, argv[2], error))
        return STATUS_CANNOT;
    TargetMachine machine = new_machine(LLVMGetTarget(ir.module), error);
    if (!machine || !mark_and_optimise(&ir, machine, error))
        return STATUS_CANNOT;
    report_errors(&ir);
    if (ir.rejected)
        return STATUS_FAILS;
    return write_ptx(&ir, machine, argv[3], error) ? STATUS_HOLDS : STATUS_CANNOT;
}

int main(int argc, char **argv)
{
    if (argc < 4) {
        fputs("usage: culab-ptx LIBLLVM BITCODE PTX SYSTEM_FOLDER...\n", stderr);
        return STATUS_USAGE;
    }
    GError *error = nullptr;
    enum status status = translate(argv, &error);
    if (error)
        fprintf(stderr, "%s\n", error->message);
    _exit(status); /* taking LLVM apart would only cost time */
}
