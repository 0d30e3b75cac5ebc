# scripts/run in a tiny project, on a PATH where the package tools are stand-ins that keep a log.
load ../helpers

# stand_in COMMAND BODY
stand_in() {
    rm -f "bin/$1"
    printf '#!/bin/bash\n%s\n' "$2" >"bin/$1"
    chmod +x "bin/$1"
}

setup() {
    in_scratch
    mkdir -p bin project/scripts
    cp "$QUEENS_SOURCE"/scripts/{run,setup.bash} project/scripts
    cat >project/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.18)
project(tiny NONE)
add_custom_command(OUTPUT program COMMAND cp ${PROJECT_SOURCE_DIR}/source queens
                   COMMAND touch program DEPENDS source)
add_custom_target(queens DEPENDS program)
END
    # shellcheck disable=SC2016 # the program expands it
    printf '#!/bin/sh\necho "$# $2"; exit 75\n' >project/source
    chmod +x project/source
    for tool in bash env cmake make cp touch dirname readlink flock grep sort cut nproc uname; do
        ln -s "$(command -v $tool)" bin
    done
    export LOG=$PWD/log
    touch log
    stand_in dpkg-query "[[ \$* == *pasmo ]] || echo installed"
    stand_in apt-get "echo apt-get \"\$*\" >>\"\$LOG\""
    stand_in sudo "echo sudo \"\$*\" >>\"\$LOG\""
}

# as_user ID GROUPS
as_user() {
    stand_in id "if [ \$1 = -u ]; then echo $1; else echo $2; fi"
}

run_script() {
    capture env -u CC -u CMAKE_GENERATOR PATH="$PWD/bin" project/scripts/run count '1 6'
}

@test "root installs only what is missing, says so, and runs the program as it was asked" {
    as_user 0 root
    run_script
    expect_status 75
    expect_output "2 1 6"
    expect_in_stderr "installing pasmo"
    grep -q '^apt-get .* install -y --no-install-recommends pasmo$' log
    run -1 grep sudo log
}

@test "a second call installs and says nothing, but builds what has changed" {
    as_user 0 root
    run_script
    : >log
    printf '#!/bin/sh\necho changed\n' >project/source
    touch -d '1 minute ago' project/build/program
    run_script
    expect_output changed
    [ -z "$stderr$(cat log)" ]
}

@test "another user installs through sudo" {
    as_user 1000 "'ann sudo'"
    run_script
    expect_in_stderr "installing with sudo: pasmo"
    grep -q '^sudo .*apt-get .* install .* pasmo$' log
}

@test "a user who cannot install is told what is missing" {
    as_user 1000 ann
    stand_in sudo "exit 1"
    run_script
    expect_status 3
    expect_in_stderr "cannot install these Debian packages: pasmo"
    [ ! -s log ]
}

@test "software from elsewhere counts, and sudo is then not called" {
    as_user 1000 "'ann sudo'"
    stand_in pasmo true
    run_script
    expect_status 75
    [ ! -s log ]
}

@test "a failed build shows its output and never runs the old program" {
    as_user 0 root
    run_script
    rm project/source
    run_script
    expect_status 3
    expect_in_stderr source
    [ -z "$output" ]
}
