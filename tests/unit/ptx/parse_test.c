#include "sim/ptx/module.h"

#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

static const char sample[] =
    ".version 7.0\n.target sm_75, debug\n.address_size 64\n"
    ".func (.param .b32 r) twice(.param .b32 x);\n"
    ".extern .shared .align 16 .b8 pool[];\n"
    ".visible .const .align 4 .b8 table[8] = {1, 0, 255};\n"
    ".global .f32 half = -0.5;\n"
    ".global .align 8 .u64 links[3] = {7, generic(table)+4, twice};\n"
    ".visible .entry main(.param .u64 .ptr .global .align 1 out) .maxntid 32, 4, 1 .minnctapersm 2 {\n"
    "  .reg .pred %p<2>; .reg .b32 %r<12>;\n"
    "  .loc 2 10 3\n"
    "  mov.u32 %r11, %tid.x; // 0\n"
    "  .loc 2 0 3\n"
    "again: @!%p1 ld.volatile.shared.v2.f32 {%r1, _}, [pool+-8]; /* 1 */\n"
    "  { .reg.pred p; .reg .b32 %r1; bra again; setp.lt.s32 p|%p0, %r1, -0x10; again: }\n"
    "  { .param .b32 a; shape: .callprototype ()_ (.param .b32 _); call %r2,\n(a),\nshape; }\n"
    "  bra again;\n"
    "}\n"
    ".func (.param .b32 r) twice(.param .b32 x) { st.param.f32 [r+0], 0f3F800000; ret; }\n"
    ".file 2 \"/a b\" \"caf\\303\\251.cu\"\n"
    ".section .debug_loc { .b8 1\n.b64 $L__tmp0 }\n";

static int parse_sample(void **state)
{
    *state = ptx_parse(sample, sizeof sample, nullptr);
    return *state ? 0 : -1;
}

static int free_sample(void **state)
{
    ptx_module_free(*state);
    return 0;
}

static const struct ptx_variable *variable(const struct ptx_module *module, const char *name)
{
    unsigned i = 0;
    while (strcmp(module->variables[i].name, name) != 0)
        i++;
    return &module->variables[i];
}

static void initialisers_become_bytes_and_relocations(void **state)
{
    assert_true(variable(*state, "pool")->external);
    assert_int_equal(variable(*state, "pool")->size, 0);
    assert_int_equal(variable(*state, "table")->size, 8);
    assert_int_equal(variable(*state, "table")->initial_size, 3);
    assert_memory_equal(variable(*state, "table")->initial, "\1\0\377", 3);
    assert_memory_equal(variable(*state, "half")->initial, "\0\0\0\277", 4);
    assert_int_equal(variable(*state, "out")->align, 8);

    const struct ptx_relocation *links = variable(*state, "links")->relocations;
    assert_true(links[0].offset == 8 && links[0].target.value == 4);
    assert_true(links[1].target.kind == PTX_FUNCTION && links[1].target.index == 0);
}

static void a_definition_replaces_its_declaration(void **state)
{
    const struct ptx_module *module = *state;
    const struct ptx_function *twice = &module->functions[0];
    assert_int_equal(module->function_count, 2);
    assert_true(twice->defined && !twice->kernel);
    assert_int_equal(twice->instructions[0].operands[0].index, twice->result);
    assert_int_equal(twice->instructions[0].operands[1].value, 0x3f800000);
    assert_int_equal(module->functions[1].max_threads, 128);
}

static void instructions_keep_their_parts_and_lines(void **state)
{
    const struct ptx_instruction *code = ((struct ptx_module *)*state)->functions[1].instructions;
    assert_int_equal(code[0].operands[0].index, 13);
    assert_int_equal(code[0].operands[1].kind, PTX_SPECIAL);
    assert_string_equal(code[1].opcode, "ld");
    assert_true(code[1].space == PTX_SHARED && code[1].types[0] == PTX_F32);
    assert_true(ptx_has(&code[1], "v2") && !ptx_has(&code[1], "v") && !ptx_has(&code[1], "ld"));
    assert_true(code[1].guarded && code[1].guard.negated && code[1].guard.index == 1);
    assert_int_equal(code[1].operands[0].items[1].kind, PTX_SINK);
    assert_true(code[1].operands[1].bracketed && code[1].operands[1].value == -8);
    assert_int_equal(code[1].place.line, 10);
    assert_string_equal(code[1].place.file, "/a b/caf\303\251.cu");
    assert_int_equal(code[4].operands[2].kind, PTX_SINK);
}

static void inner_scopes_hide_outer_names(void **state)
{
    const struct ptx_instruction *code = ((struct ptx_module *)*state)->functions[1].instructions;
    assert_int_equal(code[2].operands[0].index, 4);
    assert_int_equal(code[5].operands[0].index, 1);
    assert_int_equal(code[3].operands[0].items[0].index, 14);
    assert_int_equal(code[3].operands[1].index, 15);
    assert_int_equal(code[3].operands[2].value, -16);
}

static void bad_text_is_refused_with_its_reason(void **)
{
    const char *cases[][2] = {
        {".entry k { bra nowhere; }", "'nowhere' is not declared"},
        {".entry k { .loc 1 7 1\n add.s32 %r1 %r2; }", "source line 7: expected ','"},
        {".entry k { @%p1 ret; }", "guard"},
        {".entry k { .reg .b32 r<99999999>; }", "whole number"},
        {".global .b8 v[1] = {1, 2};", "too many"},
        {".global .b64 v[4294967296][4294967296];", "whole number"},
        {".global .u64 v = %tid.x;", "no address"},
        {".entry k {} .entry k {}", "twice"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = nullptr;
        assert_null(ptx_parse(cases[i][0], strlen(cases[i][0]), &error));
        if (!strstr(error->message, cases[i][1]))
            fail_msg("%s: %s", cases[i][0], error->message);
    }
}

static void text_cut_anywhere_gives_a_module_or_an_error(void **)
{
    for (size_t length = 1; length < sizeof sample; length++) {
        g_autofree char *cut = g_memdup2(sample, length);
        g_autoptr(GError) error = nullptr;
        struct ptx_module *module = ptx_parse(cut, length, &error);
        assert_true(!module != !error);
        ptx_module_free(module);
    }
}

static void symbols_get_the_names_in_the_source(void **)
{
    const char *cases[][2] = {
        {"_ZZ7reversePiE4tile", "tile"},
        {"_Z5scaleIfEvPT_", "scale<float>"},
        {"_ZN12_GLOBAL__N_11kEPi", "k"},
        {"_ZNK3FooclEi", "operator()"},
        {"_ZltRK1AS1_", "operator<"},
        {"_ZZ3sumIiLi4EEvPT_E4part_$_0", "part"},
        {"__const_$__Z1kPi_$_lut", "lut"},
        {"counter", "counter"},
        {"f", "f"},
        {"", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_string_equal(ptx_source_name(cases[i][0]), cases[i][1]);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(initialisers_become_bytes_and_relocations),
        cmocka_unit_test(a_definition_replaces_its_declaration),
        cmocka_unit_test(instructions_keep_their_parts_and_lines),
        cmocka_unit_test(inner_scopes_hide_outer_names),
        cmocka_unit_test(bad_text_is_refused_with_its_reason),
        cmocka_unit_test(text_cut_anywhere_gives_a_module_or_an_error),
        cmocka_unit_test(symbols_get_the_names_in_the_source),
    };
    return cmocka_run_group_tests(tests, parse_sample, free_sample);
}
