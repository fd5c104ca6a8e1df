/* cuRAND's host API: checks each call, and sends the numbers where they belong. */
#include "sim/runtime/curand/generator.h"
#include "sim/runtime/runtime.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static curandGenerator_t live;

static curandStatus_t report(const char *call, curandStatus_t status, const char *name, const char *reason,
                             const char *help)
{
    char message[256];
    snprintf(message, sizeof message, "%s failed with %s: %s", call, name, reason);
    runtime_report_error(message, help);
    return status;
}

#define REFUSE(call, status, reason, help) report(call, status, #status, reason, help)

/* Returns whether the generator is live, and takes it off the list if asked. */
static bool find(curandGenerator_t generator, bool remove)
{
    pthread_mutex_lock(&lock);
    curandGenerator_t *link = &live;
    while (*link && *link != generator)
        link = &(*link)->next;
    bool found = *link != nullptr;
    if (found && remove)
        *link = generator->next;
    pthread_mutex_unlock(&lock);
    return found;
}

static curandStatus_t refuse_generator(const char *call)
{
    return REFUSE(call, CURAND_STATUS_NOT_INITIALIZED, "the generator was never created, or is destroyed",
                  "use it between curandCreateGenerator and curandDestroyGenerator");
}

static curandStatus_t refuse_memory(const char *call)
{
    return REFUSE(call, CURAND_STATUS_ALLOCATION_FAILED, "there is not enough memory", nullptr);
}

static curandStatus_t create(const char *call, curandGenerator_t *generator, curandRngType_t type,
                             bool on_host)
{
    switch (type) {
    case CURAND_RNG_PSEUDO_DEFAULT:
    case CURAND_RNG_PSEUDO_XORWOW:
    case CURAND_RNG_PSEUDO_PHILOX4_32_10:
        break;
    case CURAND_RNG_PSEUDO_MRG32K3A:
        runtime_not_simulated("MRG32k3a in cuRAND's host API");
    case CURAND_RNG_PSEUDO_MTGP32:
    case CURAND_RNG_PSEUDO_MT19937:
        runtime_not_simulated("cuRAND's Mersenne Twister");
    default:
        if (type >= CURAND_RNG_QUASI_DEFAULT && type <= CURAND_RNG_QUASI_SCRAMBLED_SOBOL64)
            runtime_not_simulated("cuRAND's Sobol generator");
        return REFUSE(call, CURAND_STATUS_TYPE_ERROR, "there is no generator of this type",
                      "ask for CURAND_RNG_PSEUDO_DEFAULT");
    }
    curandGenerator_t made = calloc(1, sizeof *made);
    if (!made)
        return refuse_memory(call);
    made->philox = type == CURAND_RNG_PSEUDO_PHILOX4_32_10;
    made->ordering = CURAND_ORDERING_PSEUDO_DEFAULT;
    made->on_host = on_host;
    pthread_mutex_lock(&lock);
    made->next = live;
    live = made;
    pthread_mutex_unlock(&lock);
    *generator = made;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandCreateGenerator(curandGenerator_t *generator, curandRngType_t type)
{
    return create(__func__, generator, type, false);
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t *generator, curandRngType_t type)
{
    return create(__func__, generator, type, true);
}

curandStatus_t curandDestroyGenerator(curandGenerator_t generator)
{
    if (!find(generator, true))
        return refuse_generator(__func__);
    generator_reset(generator);
    free(generator);
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandGetVersion(int *version)
{
    *version = CURAND_VERSION;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream)
{
    if (!find(generator, false))
        return refuse_generator(__func__);
    generator->stream = stream;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator, unsigned long long seed)
{
    if (!find(generator, false))
        return refuse_generator(__func__);
    if (seed != generator->seed)
        generator_reset(generator);
    generator->seed = seed;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset)
{
    if (!find(generator, false))
        return refuse_generator(__func__);
    generator_reset(generator);
    generator->offset = offset;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering_t order)
{
    if (!find(generator, false))
        return refuse_generator(__func__);
    if (order == CURAND_ORDERING_PSEUDO_SEEDED && !generator->philox)
        runtime_not_simulated("CURAND_ORDERING_PSEUDO_SEEDED");
    if (order == CURAND_ORDERING_PSEUDO_DYNAMIC && !generator->on_host)
        runtime_not_simulated("CURAND_ORDERING_PSEUDO_DYNAMIC");
    if (order != CURAND_ORDERING_PSEUDO_DEFAULT && order != CURAND_ORDERING_PSEUDO_BEST &&
        order != CURAND_ORDERING_PSEUDO_LEGACY)
        return REFUSE(__func__, CURAND_STATUS_OUT_OF_RANGE, "this generator has no such ordering", nullptr);
    if (order != generator->ordering)
        generator_reset(generator);
    generator->ordering = order;
    return CURAND_STATUS_SUCCESS;
}

static curandStatus_t refuse_quasi_call(const char *call, curandGenerator_t generator)
{
    if (!find(generator, false))
        return refuse_generator(call);
    return REFUSE(call, CURAND_STATUS_TYPE_ERROR, "it is only for Sobol generators", nullptr);
}

curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t generator, unsigned int)
{
    return refuse_quasi_call(__func__, generator);
}

curandStatus_t curandGenerateLongLong(curandGenerator_t generator, unsigned long long *, size_t count)
{
    return count ? refuse_quasi_call(__func__, generator) : CURAND_STATUS_SUCCESS;
}

static curandStatus_t start(const char *call, curandGenerator_t generator)
{
    if (!find(generator, false))
        return refuse_generator(call);
    return generator_start(generator) ? CURAND_STATUS_SUCCESS : refuse_memory(call);
}

curandStatus_t curandGenerateSeeds(curandGenerator_t generator)
{
    if (find(generator, false) && generator->offset != generator->started_at)
        generator_reset(generator);
    return start(__func__, generator);
}

static curandStatus_t generate(const char *call, curandGenerator_t generator, void *output, size_t count,
                               struct number_format format)
{
    curandStatus_t status = start(call, generator);
    if (status != CURAND_STATUS_SUCCESS || count == 0)
        return status;
    if (format.distribution >= NORMAL && count % 2 && !generator->philox)
        return REFUSE(call, CURAND_STATUS_LENGTH_NOT_MULTIPLE,
                      "normal numbers come in pairs, but the count is odd",
                      "round the count, and the array's size, up to an even number");
    if (generator->on_host) {
        generator_fill(generator, &format, output, count);
        return CURAND_STATUS_SUCCESS;
    }
    size_t size = format.doubles ? sizeof(double) : sizeof(float);
    void *numbers = reallocarray(nullptr, count, size);
    if (!numbers)
        return refuse_memory(call);
    generator_fill(generator, &format, numbers, count);
    cudaError_t error = runtime_fill(call, output, numbers, count * size, generator->stream);
    free(numbers);
    return error == cudaSuccess ? CURAND_STATUS_SUCCESS : CURAND_STATUS_LAUNCH_FAILURE;
}

curandStatus_t curandGenerate(curandGenerator_t generator, unsigned int *output, size_t count)
{
    return generate(__func__, generator, output, count, (struct number_format){.distribution = BITS});
}

curandStatus_t curandGenerateUniform(curandGenerator_t generator, float *output, size_t count)
{
    return generate(__func__, generator, output, count, (struct number_format){.distribution = UNIFORM});
}

curandStatus_t curandGenerateUniformDouble(curandGenerator_t generator, double *output, size_t count)
{
    return generate(__func__, generator, output, count,
                    (struct number_format){.distribution = UNIFORM, .doubles = true});
}

curandStatus_t curandGenerateNormal(curandGenerator_t generator, float *output, size_t count, float mean,
                                    float stddev)
{
    return generate(__func__, generator, output, count, (struct number_format){NORMAL, false, mean, stddev});
}

curandStatus_t curandGenerateNormalDouble(curandGenerator_t generator, double *output, size_t count,
                                          double mean, double stddev)
{
    return generate(__func__, generator, output, count, (struct number_format){NORMAL, true, mean, stddev});
}

curandStatus_t curandGenerateLogNormal(curandGenerator_t generator, float *output, size_t count, float mean,
                                       float stddev)
{
    return generate(__func__, generator, output, count,
                    (struct number_format){LOG_NORMAL, false, mean, stddev});
}

curandStatus_t curandGenerateLogNormalDouble(curandGenerator_t generator, double *output, size_t count,
                                             double mean, double stddev)
{
    return generate(__func__, generator, output, count,
                    (struct number_format){LOG_NORMAL, true, mean, stddev});
}

curandStatus_t curandGeneratePoisson(curandGenerator_t, unsigned int *, size_t, double)
{
    runtime_not_simulated(__func__);
}
