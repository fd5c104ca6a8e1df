# The build tree has the shape of an installed one, so culab finds its files the same way in both.
set(CULAB_LIB_DIR ${PROJECT_BINARY_DIR}/lib/culab)
set(CULAB_SHARE_DIR ${PROJECT_BINARY_DIR}/share/culab)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CULAB_LIB_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CULAB_LIB_DIR})
file(MAKE_DIRECTORY ${CULAB_SHARE_DIR})
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/labs ${CULAB_SHARE_DIR}/labs SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/configs ${CULAB_SHARE_DIR}/configs SYMBOLIC)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/sim/headers ${CULAB_SHARE_DIR}/headers SYMBOLIC)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/include SYMBOLIC)

# culab_find(NAME HEADER LIBRARY) makes the target dep::NAME.
function(culab_find name header library)
    find_path(${name}_INCLUDE ${header} PATH_SUFFIXES ${ARGN} REQUIRED)
    find_library(${name}_LIBRARY ${library} REQUIRED)
    add_library(dep::${name} INTERFACE IMPORTED GLOBAL)
    target_include_directories(dep::${name} INTERFACE ${${name}_INCLUDE})
    target_link_libraries(dep::${name} INTERFACE ${${name}_LIBRARY})
endfunction()

culab_find(glib glib.h glib-2.0 glib-2.0)
cmake_path(GET glib_LIBRARY PARENT_PATH glib_library_dir)
target_include_directories(dep::glib INTERFACE ${glib_library_dir}/glib-2.0/include)
target_compile_definitions(dep::glib INTERFACE GLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_70
                                               GLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_70)
culab_find(jansson jansson.h jansson)
culab_find(inih ini.h inih)
culab_find(seccomp seccomp.h seccomp)
culab_find(archive archive.h archive)
culab_find(dw elfutils/libdw.h dw)
culab_find(yaml yaml.h yaml)
find_package(Threads REQUIRED)

# culab_library(NAME DEPENDENCY...) makes the static library culab_NAME from this folder's C files.
function(culab_library name)
    file(GLOB sources CONFIGURE_DEPENDS *.c)
    add_library(culab_${name} STATIC ${sources})
    target_include_directories(culab_${name} PUBLIC ${PROJECT_SOURCE_DIR}/runner ${PROJECT_SOURCE_DIR}/runner/include)
    target_link_libraries(culab_${name} PUBLIC ${ARGN})
endfunction()

# The simulator's hot code is built once for each instruction set, and chosen at run time.
set(CULAB_DEVICES baseline)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    list(APPEND CULAB_DEVICES avx2 avx512)
endif()
set(CULAB_ISAS ${CULAB_DEVICES})
if(CULAB_SANITIZE)
    set(CULAB_ISAS baseline) # instrumented loops do not vectorise, so all devices share one build
endif()
set(CULAB_FLAGS_avx2 -march=x86-64-v3 -mprfchw)
set(CULAB_FLAGS_avx512 -march=x86-64-v4 -mprfchw -mprefer-vector-width=512)

# culab_vector_library(NAME DEPENDENCY...) makes culab_NAME_ISA for each instruction set, and culab_NAME
# for the baseline. In a dependency, @ISA@ stands for the instruction set.
function(culab_vector_library name)
    foreach(ISA ${CULAB_ISAS})
        string(CONFIGURE "${ARGN}" dependencies @ONLY)
        culab_library(${name}_${ISA} ${dependencies})
        target_compile_options(culab_${name}_${ISA} PRIVATE ${CULAB_FLAGS_${ISA}} -fno-math-errno -fno-trapping-math
                               -fno-strict-aliasing -Wno-psabi $<$<CONFIG:Debug>:-O1>
                               $<$<C_COMPILER_ID:GNU>:-fvect-cost-model=dynamic>)
    endforeach()
    add_library(culab_${name} ALIAS culab_${name}_baseline)
endfunction()

# Each folder depends only on those before it.
foreach(folder base record sim/ptx sim/ops sim/memory sim/decode sim/checks sim/exec sim/link sim/device sim/runtime
               worker compile course judge report student author grade cli packaging)
    add_subdirectory(${folder})
endforeach()
