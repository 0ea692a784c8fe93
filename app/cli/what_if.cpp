#include "app/cli/command_table.h"

namespace sandtable::cli {

void addWhatIfCommand(CommandTable& /*table*/) { }

} // namespace sandtable::cli
