# Every test_*.c is a cmocka program and every *.bats a test of the command line. A *.cmake file
# beside them adds what they need. Tests find their inputs through the environment:
#   QUEENS         the program
#   QUEENS_BUILD   the build folder
#   QUEENS_SOURCE  the checkout
#   QUEENS_SHARED  the folder of published texts and data, which a checkout may lack
queens_find_library(cmocka cmocka.h libcmocka-dev)
find_program(BATS bats REQUIRED)
get_filename_component(shared ${PROJECT_SOURCE_DIR}/../shared ABSOLUTE)

function(queens_add_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set(environment QUEENS=${PROJECT_BINARY_DIR}/queens QUEENS_BUILD=${PROJECT_BINARY_DIR}
      QUEENS_SOURCE=${PROJECT_SOURCE_DIR} QUEENS_SHARED=${shared}
      QUEENS_EMU=$<BOOL:${QUEENS_EMU}> QUEENS_SANITIZE=$<BOOL:${QUEENS_SANITIZE}>)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 600
                       SKIP_RETURN_CODE 77)
endfunction()

file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
     test_*.c *.bats *.cmake)
if(NOT QUEENS_EMU)
  list(FILTER files EXCLUDE REGEX "^emu/")
endif()

foreach(file ${files})
  string(REGEX REPLACE "test_|\\.c$" "" name ${file})
  if(file MATCHES "\\.c$")
    string(MAKE_C_IDENTIFIER test_${name} target)
    add_executable(${target} ${file})
    target_link_libraries(${target} PRIVATE queens_cli cmocka)
    queens_add_test(${name} ${target})
  elseif(file MATCHES "\\.bats$")
    queens_add_test(${name} ${BATS} ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  endif()
endforeach()

list(FILTER files INCLUDE REGEX "\\.cmake$")
foreach(file ${files})
  include(${CMAKE_CURRENT_SOURCE_DIR}/${file})
endforeach()
