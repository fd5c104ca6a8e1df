#include "sim/runtime/curand/generator.h"

#include "sim/ops/xorwow_jump.h"

#include <stdlib.h>

enum { XORWOW_SEQUENCES = 4096, PHILOX_SEQUENCES = 65536, PHILOX_GROUP = 4, MOST_DRAWS = 2 * PHILOX_GROUP };

union sequence {
    struct {
        uint32_t word[XORWOW_WORDS], counter;
    };
    uint64_t place; /* Philox's counter */
};

union group {
    uint32_t bits[MOST_DRAWS];
    float singles[PHILOX_GROUP];
    double doubles[PHILOX_GROUP];
};

static void set_lane(struct xorwow_lanes *lanes, unsigned lane, const uint32_t *word)
{
    for (unsigned i = 0; i < XORWOW_WORDS; i++)
        lanes->word[i][lane] = word[i];
}

static void start_xorwow(curandGenerator_t generator)
{
    uint64_t rounds = generator->cursor / XORWOW_SEQUENCES;
    uint32_t seeded[XORWOW_WORDS];
    uint32_t counter =
        __culab_xorwow_seed(seeded, generator->seed) + (uint32_t)rounds * __culab_xorwow_stride;

    struct jump one = xorwow_jump(1, __culab_xorwow_sequence_log2), reached = xorwow_jump(rounds, 0);
    struct jump stride = xorwow_jump(JUMP_LANES, __culab_xorwow_sequence_log2);
    struct xorwow_lanes states, first_jumps, strides;
    for (unsigned lane = 0; lane < JUMP_LANES; lane++, reached = xorwow_chain(reached, one)) {
        set_lane(&states, lane, seeded);
        set_lane(&first_jumps, lane, reached.word);
        set_lane(&strides, lane, stride.word);
    }
    for (unsigned s = 0; s < XORWOW_SEQUENCES; s++) {
        if (s % JUMP_LANES == 0)
            states = xorwow_apply(&states, s ? &strides : &first_jumps);
        union sequence *sequence = &generator->sequences[s];
        for (unsigned i = 0; i < XORWOW_WORDS; i++)
            sequence->word[i] = states.word[i][s % JUMP_LANES];
        sequence->counter = counter;
        if (s < generator->cursor % XORWOW_SEQUENCES)
            __culab_xorwow_next(sequence->word, &sequence->counter);
    }
}

static void start_philox(curandGenerator_t generator)
{
    uint64_t visits = generator->cursor / PHILOX_GROUP;
    for (unsigned s = 0; s < PHILOX_SEQUENCES; s++)
        generator->sequences[s].place = visits / PHILOX_SEQUENCES + (s < visits % PHILOX_SEQUENCES);
}

bool generator_start(curandGenerator_t generator)
{
    if (generator->sequences)
        return true;
    generator->sequences =
        calloc(generator->philox ? PHILOX_SEQUENCES : XORWOW_SEQUENCES, sizeof(union sequence));
    generator->cursor = generator->started_at = generator->offset;
    if (generator->sequences)
        (generator->philox ? start_philox : start_xorwow)(generator);
    return generator->sequences != nullptr;
}

void generator_reset(curandGenerator_t generator)
{
    free(generator->sequences);
    generator->sequences = nullptr;
}

static void shape_singles(const struct number_format *format, union group *group, unsigned count)
{
    float *values = group->singles;
    for (unsigned i = 0; i < count; i++)
        values[i] = __culab_uniform(group->bits[i]);
    if (format->distribution == UNIFORM)
        return;
    for (unsigned i = 0; i < count; i += 2)
        __culab_normals(values[i], values[i + 1], &values[i], &values[i + 1]);
    for (unsigned i = 0; i < count; i++) {
        float normal = fmaf(values[i], (float)format->stddev, (float)format->mean);
        values[i] = format->distribution == LOG_NORMAL ? expf(normal) : normal;
    }
}

static void shape_doubles(const struct number_format *format, union group *group, unsigned count)
{
    double *values = group->doubles;
    for (size_t i = 0; i < count; i++)
        values[i] = __culab_uniform_double(group->bits[2 * i], group->bits[2 * i + 1]);
    if (format->distribution == UNIFORM)
        return;
    for (unsigned i = 0; i < count; i += 2)
        __culab_normal_doubles(values[i], values[i + 1], &values[i], &values[i + 1]);
    for (unsigned i = 0; i < count; i++) {
        double normal = fma(values[i], format->stddev, format->mean);
        values[i] = format->distribution == LOG_NORMAL ? exp(normal) : normal;
    }
}

static void shape(const struct number_format *format, union group *group, unsigned count)
{
    if (format->doubles)
        shape_doubles(format, group, count);
    else if (format->distribution != BITS)
        shape_singles(format, group, count);
}

/* A result takes `words` draws. A visit returns how many results it stored. */
static size_t visit_xorwow(curandGenerator_t generator, const struct number_format *format, uint32_t *output,
                           size_t words)
{
    union sequence *sequence = &generator->sequences[generator->cursor++ % XORWOW_SEQUENCES];
    generator->offset++;
    unsigned count = format->distribution >= NORMAL ? 2 : 1;
    union group group = {{0}};
    for (size_t i = 0; i < count * words; i++)
        group.bits[i] = __culab_xorwow_next(sequence->word, &sequence->counter);
    shape(format, &group, count);
    for (size_t i = 0; i < count * words; i++)
        output[i] = group.bits[i];
    return count;
}

static size_t visit_philox(curandGenerator_t generator, const struct number_format *format, uint32_t *output,
                           size_t words, size_t wanted)
{
    uint64_t index = generator->cursor / PHILOX_GROUP % PHILOX_SEQUENCES;
    union sequence *sequence = &generator->sequences[index];
    union group group = {{0}};
    for (size_t i = 0; i < words; i++) {
        struct __culab_philox_block block = __culab_philox(generator->seed, index, sequence->place + i);
        memcpy(&group.bits[i * PHILOX_GROUP], block.word, sizeof block);
    }
    shape(format, &group, PHILOX_GROUP);
    size_t used = generator->cursor % PHILOX_GROUP, count = PHILOX_GROUP - used;
    if (count > wanted) {
        count = wanted;
    } else {
        sequence->place += words;
        generator->offset++;
    }
    for (size_t i = 0; i < count * words; i++)
        output[i] = group.bits[used * words + i];
    generator->cursor += count;
    return count;
}

void generator_fill(curandGenerator_t generator, const struct number_format *format, void *output,
                    size_t count)
{
    size_t words = format->doubles ? 2 : 1;
    for (size_t done = 0; done < count;) {
        uint32_t *at = (uint32_t *)output + done * words;
        done += generator->philox ? visit_philox(generator, format, at, words, count - done)
                                  : visit_xorwow(generator, format, at, words);
    }
}
