// Launches in which nearly every cell has one thread. Spare blocks make them worth several cores.
#include "support.h"

#define ONLY_BELOW(count)                                                                                    \
    if (ITEM >= (count))                                                                                     \
    return

enum { BLOCKS = 4096 };

__global__ void update_at_random(int *in, int *out)
{
    ONLY_BELOW(WORDS);
    out[ITEM * 40503U % WORDS] += ITEM;
}

__global__ void update_with_one_repeat(int *in, int *out)
{
    ONLY_BELOW(WORDS);
    out[(ITEM == WORDS - 1 ? 3 : ITEM) * 40503U % WORDS] += ITEM; // finds: race
}

__global__ void swap_pairs(int *in, int *out)
{
    ONLY_BELOW(WORDS / 2);
    int *pair = in + 2 * (ITEM * 40503U % (WORDS / 2)), first = pair[0];
    pair[0] = pair[1];
    pair[1] = first;
    out[ITEM] = pair[0] - pair[1];
}

__global__ void same_thread_of_the_next_block(int *in, int *out)
{
    ONLY_BELOW(WORDS);
    out[blockIdx.x == 21 ? ITEM - 256 : ITEM] = ITEM; // finds: race
}

__global__ void own_byte_then_the_whole_word(int *in, int *out)
{
    ONLY_BELOW(WORDS);
    char *own = (char *)out + ITEM;
    *own = 1; // finds: race
    if (ITEM == 40000)
        in[0] = *(int *)own;
}

__global__ void own_place_in_another_array(int *in, int *out)
{
    ONLY_BELOW(WORDS);
    in[ITEM] = 0;
    out[ITEM == 40000 ? ITEM : (ITEM + 1) % WORDS] = ITEM; // finds: race
}

int main()
{
    run(update_at_random, BLOCKS, 256);
    run(update_with_one_repeat, BLOCKS, 256);
    run(swap_pairs, BLOCKS, 256);
    run(same_thread_of_the_next_block, BLOCKS, 256);
    run(own_byte_then_the_whole_word, BLOCKS, 256);
    run(own_place_in_another_array, BLOCKS, 256);
}
