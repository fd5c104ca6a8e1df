/* What a worker controls: its replies, and the memory of its case. The runner must make a record of any. */
#include "worker/arguments.h"
#include "worker/symptoms.h"
#include "worker/worker.h"

static const float given[4] = {1, 2, 3, 4};
static const struct argument arguments[] = {
    {{"n", CULAB_VALUE, CULAB_HOST, CULAB_I32, 0, {0, 1, 1}, nullptr}, given},
    {{"in", CULAB_INPUT, CULAB_DEVICE, CULAB_F32, 0, {1, 1, 4}, nullptr}, given},
    {{"none", CULAB_INPUT, CULAB_HOST, CULAB_F32, 0, {1, 1, 0}, nullptr}, nullptr},
    {{"out", CULAB_OUTPUT, CULAB_HOST, CULAB_U8, 0, {2, 3, 5}, nullptr}, nullptr},
    {{"both", CULAB_INOUT, CULAB_DEVICE, CULAB_U8, 8, {1, 1, 2}, nullptr}, given},
};
static const struct case_call call = {arguments, G_N_ELEMENTS(arguments)};

static void unpack(const struct worker_reply *reply, const uint8_t *memory, size_t size,
                   struct outcome *outcome)
{
    struct parcel parcel;
    g_assert_true(parcel_init(&parcel, &call, nullptr));
    for (size_t i = 0; size && i < parcel.size; i++)
        parcel.memory[i] = (char)memory[i % size];
    parcel_unpack(&parcel, reply->came_back, outcome->arguments);
    g_assert_null(outcome->arguments[0].bytes);
    g_assert_true(outcome->arguments[1].changed == (outcome->arguments[1].bytes != nullptr));
    parcel_clear(&parcel);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct worker_reply reply;
    if (!reply_parse(data, MIN(size, sizeof reply), &reply))
        return 0;
    g_assert_true(g_str_is_ascii(reply.text) && !strchr(reply.text, '\x1b') && reply.milliseconds >= -1);

    struct outcome outcome = {.arguments = g_new0(struct argument_after, call.argument_count),
                              .argument_count = call.argument_count};
    execution_init(&outcome.execution, BACKEND_GPU);
    unpack(&reply, data + sizeof reply, size - sizeof reply, &outcome);
    outcome.execution.cuda_status = g_strdup(reply.text);
    outcome.execution.ending = reply.reusable % (ENDING_STALLED + 1);
    outcome.execution.exit_code = 128 + (int)(reply.came_back >> 58);
    add_symptoms(&outcome.execution, &(struct run_spec){.backend = BACKEND_GPU, .source = "a.cu"});
    for (unsigned i = 0; i < outcome.execution.findings->len; i++) {
        json_t *json = finding_to_json(outcome.execution.findings->pdata[i]);
        g_assert_nonnull(json);
        json_decref(json);
    }
    outcome_clear(&outcome);
    return 0;
}
