# Each emulator's folder adds its own sources and programs to this library.
add_library(queens_emu INTERFACE)
target_compile_definitions(queens_emu INTERFACE QUEENS_EMU)
file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part ${parts})
  get_filename_component(folder ${part} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
