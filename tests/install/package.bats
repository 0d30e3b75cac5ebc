load ../helpers

setup() {
    [ "$QUEENS_SANITIZE" = 0 ] || skip "a sanitized build is not packaged"
    in_scratch
}

@test "the .deb names the libraries that it needs, and its program counts and validates" {
    command -v dpkg-shlibdeps || skip "this is not a Debian system"
    cpack --config "$QUEENS_BUILD/CPackConfig.cmake" -B .
    capture dpkg-deb --field queens_*.deb Depends
    expect_in_output libhwloc
    expect_in_output libsqlite3
    dpkg-deb --extract queens_*.deb root
    ls root/usr/{include/queens.h,share/{man/man1/queens.1,bash-completion/completions/queens}}
    capture root/usr/bin/queens count 10
    expect_output 724
    needs_emulators
    capture root/usr/bin/queens validate --max-n 6
    expect_status 0
}

@test "the source archive has every tracked file and the commit, and nothing that was built" {
    git -C "$QUEENS_SOURCE" ls-files --error-unmatch CMakeLists.txt || skip "this is not a clone"
    cpack --config "$QUEENS_BUILD/CPackSourceConfig.cmake" -B .
    mkdir source
    tar -xf queens-*.tar.gz -C source --strip-components=1
    git -C "$QUEENS_SOURCE" ls-files | while read -r file; do
        [ ! -e "$QUEENS_SOURCE/$file" ] || ls "source/$file" >/dev/null
    done
    [ -x source/scripts/run ]
    [ -z "$(find source -name CMakeCache.txt -o -name .git)" ]
    grep "^$(git -C "$QUEENS_SOURCE" rev-parse --short=12 HEAD)" source/cmake/commit.txt
}
