# Only the machine differs between instruction sets, so each program links this one library with its own.
culab_library(device culab_link dep::dw)
foreach(isa ${CULAB_DEVICES})
    add_executable(culab-device-${isa} program/main.c)
    target_link_libraries(culab-device-${isa} PRIVATE culab_device culab_exec$<$<TARGET_EXISTS:culab_exec_${isa}>:_${isa}>)
endforeach()
