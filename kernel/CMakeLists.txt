file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(queens_kernel STATIC ${sources})
set_target_properties(queens_kernel PROPERTIES OUTPUT_NAME queens POSITION_INDEPENDENT_CODE ON)
queens_strict(queens_kernel)
