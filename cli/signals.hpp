#pragma once

namespace assay::cli {

/// Ctrl-C, SIGTERM and SIGHUP ask the work to stop, so that a report can still be printed. A second Ctrl-C or SIGTERM
/// ends the program at once.
/// A closed pipe and a file-size limit become errors of `write`, which have a message and an exit code.
void handle_signals();

}  // namespace assay::cli
