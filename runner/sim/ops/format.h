/* format.h: device-side printf. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* Reads `size` bytes at a device address. Returns false when the thread may not. */
typedef bool format_reader(void *context, uint64_t address, void *bytes, unsigned size);

/* Appends what vprintf(format, arguments) prints on a card. Returns printf's result there: the number
 * of arguments used, or -1 for a null format. Stops at the first read that fails. */
int format_device_text(GString *text, uint64_t format, uint64_t arguments, format_reader *read,
                       void *context);
