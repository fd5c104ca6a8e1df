cmake_minimum_required(VERSION 4.4)
project(culab VERSION 0.2.1 LANGUAGES C DESCRIPTION "Learn CUDA through real mistakes")

set(oldest_GNU 16)
set(oldest_Clang 22)
if(CMAKE_C_COMPILER_VERSION VERSION_LESS oldest_${CMAKE_C_COMPILER_ID})
    message(FATAL_ERROR "culab needs GCC ${oldest_GNU} or clang ${oldest_Clang}, but ${CMAKE_C_COMPILER} has version "
                        "${CMAKE_C_COMPILER_VERSION}. Name a newer one in CC, and delete ${PROJECT_BINARY_DIR}.")
endif()

set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2")

option(CULAB_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(CULAB_TESTS "Build the unit tests" OFF)

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -ffp-contract=off)
# An initializer clears all of a union, and padding too: such structs are compared, and sent to other processes.
add_compile_options($<$<C_COMPILER_ID:GNU>:-fzero-init-padding-bits=all>)
# Tables leave trailing fields zero, and lane loops join conditions with & and | to stay free of branches.
add_compile_options(-Wno-missing-field-initializers $<$<C_COMPILER_ID:Clang>:-Wno-bitwise-conditional-parentheses>)
add_link_options(-Wl,--as-needed)
if(CULAB_SANITIZE)
    add_compile_options(-g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
    add_link_options(-fsanitize=address,undefined)
endif()

add_subdirectory(runner)
if(CULAB_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
