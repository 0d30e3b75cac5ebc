#!/usr/bin/env bats
# The quick subset of scripts/kill-test: each kind of victim twice.
load ../helpers

@test "seeded kills of a lone count, a worker, rank 0 and all ranks lose and miscount nothing" {
    QUEENS=$QUEENS QUEENS_MPIEXEC=$QUEENS_MPIEXEC TEST_SECONDS=400 \
        capture "$QUEENS_SOURCE/scripts/kill-test" 8 1 17
    expect_status 0
    expect_in_output "8 kills"
    expect_in_output "resumed to 95815104"
}
