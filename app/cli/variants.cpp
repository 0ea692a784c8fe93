#include "app/cli/command_table.h"

namespace sandtable::cli {

void addVariantsCommand(CommandTable& /*table*/) { }

} // namespace sandtable::cli
