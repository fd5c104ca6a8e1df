# Each tests/unit/FOLDER/NAME_test.c is one cmocka program, linked with the library culab_FOLDER.
culab_find(cmocka cmocka.h cmocka)
set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON) # each program is one file
file(GLOB unit_tests CONFIGURE_DEPENDS unit/*/*_test.c)
foreach(source ${unit_tests})
    cmake_path(GET source STEM name)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    add_executable(${folder}_${name} ${source})
    target_link_libraries(${folder}_${name} PRIVATE culab_${folder} dep::cmocka)
    set_target_properties(${folder}_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    add_test(NAME ${folder}_${name} COMMAND ${folder}_${name})
endforeach()
add_subdirectory(fuzz)
