# queens_embed(TARGET TABLE FILE...) compiles files into a target, in the order given, as
#
#   const emu_embedded TABLE[];   /* emu/embedded.h; ends with a NULL name */
#
# A file may itself be made by the build. The build runs this same file as a script.

if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(queens_embed target table)
    set(files)
    foreach(file ${ARGN})
      get_filename_component(file ${file} ABSOLUTE)
      list(APPEND files ${file})
    endforeach()
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${table}.c)
    add_custom_command(
      OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} -DTABLE=${table} "-DFILES=${files}" -DOUTPUT=${output}
              -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${files} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      VERBATIM)
    target_sources(${target} PRIVATE ${output})
  endfunction()
  return()
endif()

set(text "#include \"emu/embedded.h\"\n\nconst emu_embedded ${TABLE}[] = {\n")
foreach(file ${FILES})
  get_filename_component(name ${file} NAME)
  file(SIZE ${file} size)
  file(READ ${file} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND text "    {\"${name}\", (const unsigned char[]){${bytes}0}, ${size}},\n")
endforeach()
file(WRITE ${OUTPUT} "${text}    {0}};\n")
