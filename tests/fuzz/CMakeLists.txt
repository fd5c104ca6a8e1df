# Each NAME_fuzz.c is one libFuzzer program, linked with all of culab's libraries.
file(GLOB fuzzers CONFIGURE_DEPENDS *_fuzz.c)
foreach(source ${fuzzers})
    cmake_path(GET source STEM name)
    if(CULAB_SANITIZE AND CMAKE_C_COMPILER_ID STREQUAL "Clang")
        add_executable(${name} ${source})
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
        set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    else()
        add_library(${name} OBJECT EXCLUDE_FROM_ALL ${source}) # for the linter's sake
    endif()
    target_link_libraries(${name} PRIVATE culab_grade culab_author culab_student culab_device culab_exec culab_decode
                          culab_ops)
endforeach()
