/* A plugin's variants announce their kernels as it loads. Here nothing runs them, so no runtime listens.
 * A caller may pass more arguments than these take. */
#include <stddef.h>

#define IGNORED(name)                                                                                        \
    void *ignore##name() __asm__(#name);                                                                     \
    void *ignore##name()                                                                                     \
    {                                                                                                        \
        return nullptr;                                                                                      \
    }

IGNORED(__cudaRegisterFatBinary)
IGNORED(__cudaRegisterFatBinaryEnd)
IGNORED(__cudaRegisterFunction)
IGNORED(__cudaRegisterVar)
IGNORED(__cudaRegisterManagedVar)
