/* Stands in for libFuzzer in ordinary builds: gives a harness each file of a folder once. */
#include <glob.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The buffer has the file's exact size, so that AddressSanitizer sees a read past its end. */
static void replay(const char *path) {
    struct stat about;
    FILE *file = fopen(path, "rb");
    if (!file || fstat(fileno(file), &about) != 0) abort();
    size_t size = (size_t)about.st_size;
    uint8_t *data = malloc(size);
    if (fread(data, 1, size, file) != size) abort();
    fclose(file);
    fprintf(stderr, "%s\n", path);
    LLVMFuzzerTestOneInput(data, size);
    free(data);
}

int main(int argc, char **argv) {
    glob_t seeds;
    if (argc != 2 || chdir(argv[1]) != 0 || glob("*", 0, NULL, &seeds) != 0) {
        fprintf(stderr, "usage: %s FOLDER, which holds at least one input\n", argv[0]);
        return EXIT_FAILURE;
    }
    for (size_t i = 0; i < seeds.gl_pathc; i++) replay(seeds.gl_pathv[i]);
    globfree(&seeds);
    return EXIT_SUCCESS;
}
