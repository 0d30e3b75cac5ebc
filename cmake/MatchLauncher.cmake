# Debian lets MPICH and Open MPI stand side by side, and chooses `mpicc` and `mpirun` separately.
# A program started by the other MPI's launcher runs as several lone processes. So unless the user
# names an MPI, FindMPI is pointed at the one that `mpirun` belongs to.
if(MPI_C_COMPILER OR MPI_HOME OR DEFINED ENV{MPI_HOME} OR CMAKE_PREFIX_PATH
   OR DEFINED MPI_EXECUTABLE_SUFFIX)
  return()
endif()

find_program(QUEENS_MPIRUN mpirun)
mark_as_advanced(QUEENS_MPIRUN)
foreach(suffix .mpich .openmpi)
  get_filename_component(default ${QUEENS_MPIRUN} REALPATH)
  get_filename_component(candidate ${QUEENS_MPIRUN}${suffix} REALPATH)
  if(default STREQUAL candidate)
    set(MPI_EXECUTABLE_SUFFIX ${suffix})
  endif()
endforeach()
