# An installed tree has the shape of the build tree and holds no absolute path, so it can be moved.
install(TARGETS culab DESTINATION bin)
install(DIRECTORY ${CULAB_LIB_DIR}/ DESTINATION lib/culab USE_SOURCE_PERMISSIONS)
install(DIRECTORY ../include/culab DESTINATION include)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/labs ${PROJECT_SOURCE_DIR}/configs ../sim/headers ../author/template
        DESTINATION share/culab)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION share/doc/culab/docs)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION share/doc/culab OPTIONAL)

# install_printed(PATH ARGUMENT...) installs what `culab ARGUMENT...` prints as share/PATH.
function(install_printed path)
    cmake_path(GET path FILENAME name)
    cmake_path(GET path PARENT_PATH folder)
    add_custom_command(OUTPUT ${path} DEPENDS culab
                       COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
                       COMMAND culab ${ARGN} > ${path})
    add_custom_target(print_${name} ALL DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/${path})
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${path} DESTINATION share/${folder})
endfunction()
install_printed(man/man1/culab.1 man)
install_printed(bash-completion/completions/culab completion bash)
install_printed(zsh/vendor-completions/_culab completion zsh)
install_printed(fish/vendor_completions.d/culab.fish completion fish)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(culab-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES culab-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/culab-config-version.cmake DESTINATION lib/cmake/culab)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The culab project")
set(CPACK_PACKAGE_DESCRIPTION
    "Labs that show a buggy and a fixed CUDA kernel side by side, on a GPU or on a
simulator that names the wrong line, with tools for instructors and graders.")
set(CPACK_PACKAGE_FILE_NAME culab-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# culab compiles each lab when it first runs it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang (>= 1:14) | clang-19 | clang-14, g++, binutils")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "nvidia-cuda-toolkit, clangd")
include(CPack)
