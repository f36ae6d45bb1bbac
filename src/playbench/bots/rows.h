/* Sums of sparse rows of 64 floats, where the networks spend most of their time. Wide registers are
   used where the processor has them. Each lane adds in the same order, so the results are equal. */

#include <string.h>

typedef struct { int id; float x; } Feature;

#define ROW(at) (weights + (size_t)features[at].id * 64)
#define ROW_FUNCTIONS(prefix, target) \
    target static void prefix##add_rows(float* weights, Feature* features, int count, float* out) { \
        float total[64] = {0}; \
        for (int at = 0; at < count; at++) { \
            const float x = features[at].x, *row = ROW(at); \
            for (int line = 0; line < 64 && at + 4 < count; line += 16) \
                __builtin_prefetch(ROW(at + 4) + line); \
            _Pragma("GCC unroll 64") for (int unit = 0; unit < 64; unit++) total[unit] += x * row[unit]; \
        } \
        memcpy(out, total, sizeof total); \
    } \
    target static void prefix##add_to_rows(float* weights, Feature* features, int count, float* by) { \
        float change[64]; \
        memcpy(change, by, sizeof change); \
        for (int at = 0; at < count; at++) { \
            float x = features[at].x, *row = ROW(at); \
            for (int unit = 0; unit < 64; unit++) row[unit] += x * change[unit]; \
        } \
    }

ROW_FUNCTIONS(plain_, )
static void (*add_rows)(float*, Feature*, int, float*) = plain_add_rows;
static void (*add_to_rows)(float*, Feature*, int, float*) = plain_add_to_rows;

#ifdef __x86_64__
#include <cpuid.h>

ROW_FUNCTIONS(wide_, __attribute__((target("avx2"))))

static void choose_row_functions(void) {
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE)) return;
    __asm__("xgetbv" : "=a"(a), "=d"(d) : "c"(0));  /* whether the system saves wide registers */
    if ((a & 6) == 6 && __get_cpuid_count(7, 0, &a, &b, &c, &d) && b & bit_AVX2)
        add_rows = wide_add_rows, add_to_rows = wide_add_to_rows;
}
#else
static void choose_row_functions(void) {}
#endif
