/* signals.h: the host's faults. One on a guarded page is told to the device, and the program goes on. Any
 * other is left in the mailbox with its line, and ends the process. */
#pragma once

void signals_install();
