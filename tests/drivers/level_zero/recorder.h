/* What the generated entry points record with, and fill their outputs from. */
#pragma once
#include <stddef.h>
#include <stdint.h>

#define EXPORT __attribute__((visibility("default")))

/* KERNELBIND_TEST_DRIVER=record chooses RECORD, in which nothing runs. IDLE records nothing either. */
extern enum mode { EXECUTE, RECORD, IDLE } mode;

void begin_call(const char *function);
void begin_outputs(void);
uint32_t end_call(const char *function, uint32_t status);

void open_part(const char *bracket);
void close_part(const char *bracket);
void show_key(const char *key);
void show_null(void);
void show_signed(int64_t value);
void show_unsigned(uint64_t value);
void show_real(double value);
void show_text(const char *text, size_t room);
void show_bytes(const void *bytes, size_t count);

uint32_t fresh_number(void);
void *fresh_handle(void);
void *fresh_memory(void);
size_t listed(size_t room, int of_bytes);
void fill_text(char *text, size_t room, const char *name);
void fill_bytes(void *bytes, size_t count);
